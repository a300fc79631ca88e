//! Fields and columns beside a grid that state rules. Each is applied, or else named.

use serde_json::Value;

use super::{Record, quoted, rules};
use crate::puzzle::{
    Puzzle, Rule, Shape,
    rule::vocabulary::{keywords_for, plain_name},
};

/// Names of rules that a data set may as well use for a figure or a label.
const EVERYDAY: &str = "region sum pair ratio difference minimum min maximum max odd even parity clone between \
                        white black dot circle position window german dutch consecutive entropy modular irregular";

/// What a field's name says about its value.
enum Sense {
    /// Rule lines, names of rules, or prose.
    Rules,
    /// A label, which may name a variant.
    Label,
    /// A rule, as a flag or with clues.
    Named(Vec<&'static str>),
    /// The boxes, as this spells them.
    Boxes(fn(Shape) -> String),
}

fn sense(name: &str) -> Option<Sense> {
    let name = plain_name(name);
    let unprefixed = ["is", "has", "use"].iter().find_map(|prefix| name.strip_prefix(prefix));
    Some(match name.as_str() {
        "rule" | "ruleset" | "constraint" | "extrarule" => Sense::Rules,
        "variant" | "variation" | "type" | "kind" | "mode" | "puzzletype" | "gametype" => Sense::Label,
        "box" | "boxshape" => Sense::Boxes(|shape| shape.to_string()),
        "boxrow" | "boxheight" => Sense::Boxes(|shape| shape.box_rows().to_string()),
        "boxcol" | "boxcolumn" | "boxwidth" => Sense::Boxes(|shape| shape.box_columns().to_string()),
        "x" | "v" => return None,
        _ => Sense::Named(
            [&name]
                .into_iter()
                .map(String::as_str)
                .chain(unprefixed)
                .map(keywords_for)
                .find(|found| !found.is_empty())?,
        ),
    })
}

/// Whether a field of this name could change the puzzle beside it.
pub fn may_state_rules(name: &str) -> bool {
    sense(name).is_some()
}

/// Whether a line such as `diagonal: true` states a rule, as YAML would.
pub fn is_rule_setting(line: &str) -> bool {
    let is_key = |name: &str| name.chars().all(|c| c.is_ascii_lowercase() || c == '_' || c == '-');
    let Some((name, value)) = line.split_once(':').filter(|(name, _)| is_key(name)) else {
        return false;
    };
    let value = value.trim().trim_matches(['"', '\'', '[', ']']);
    match sense(name) {
        Some(Sense::Rules | Sense::Label) => value.split(',').any(|item| !named_rules(item).is_empty()),
        Some(Sense::Named(_)) => !is_everyday(name) && (value.is_empty() || flag(&value.into()) != Some(false)),
        _ => false,
    }
}

fn is_everyday(name: &str) -> bool {
    let name = plain_name(name);
    EVERYDAY.split(' ').any(|word| word == name)
}

/// `Some(false)` for an empty value too.
fn flag(value: &Value) -> Option<bool> {
    match text_of(value).to_lowercase().as_str() {
        "true" | "yes" | "y" | "t" | "1" | "1.0" | "on" => Some(true),
        "false" | "no" | "n" | "f" | "0" | "0.0" | "off" | "" | "null" | "none" | "nan" | "-" | "[]" | "{}" => {
            Some(false)
        }
        _ => None,
    }
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned())
}

/// The keywords that a label such as `Killer Sudoku` may stand for.
fn named_rules(label: &str) -> Vec<&'static str> {
    let label = label.to_lowercase();
    let names = [label.clone(), label.replace("sudoku", "")].into_iter().filter(|name| !is_everyday(name));
    names.map(|name| keywords_for(&name)).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The rule that needs no more than its name, if the likeliest of the keywords is one.
fn whole_grid_rule(keywords: &[&str]) -> Option<String> {
    let rule: Rule = keywords.first()?.parse().ok()?;
    rule.kind().is_whole_grid().then(|| rule.to_string())
}

/// What the fields of one record say.
#[derive(Default)]
struct Stated {
    lines: Vec<String>,
    /// The fields that only name a rule whose clues must come from elsewhere.
    mentions: Vec<(String, Vec<&'static str>)>,
    prose: Vec<String>,
    unread: Vec<String>,
}

impl Stated {
    fn field(&mut self, name: &str, value: &Value, puzzle: &mut Puzzle) {
        let Some(sense) = sense(name) else {
            return value.as_object().into_iter().flatten().for_each(|(name, value)| self.field(name, value, puzzle));
        };
        // In a table, a list is text. Python writes it with other quotes.
        let text = text_of(value);
        let parsed = |text: &str| serde_json::from_str::<Value>(text).ok().filter(|_| text.starts_with(['[', '{']));
        let value = &parsed(&text).or_else(|| parsed(&text.replace('\'', "\""))).unwrap_or_else(|| value.clone());
        let has_clues = text.starts_with(['[', '{']) || rules::names_a_cell(&text);
        match (sense, value) {
            _ if flag(value) == Some(false) => {}
            (Sense::Rules | Sense::Label, Value::Array(items)) => {
                items.iter().for_each(|item| self.field(name, item, puzzle))
            }
            (Sense::Rules, Value::Object(fields)) if fields.keys().all(|key| may_state_rules(key)) => {
                fields.iter().for_each(|(name, value)| self.field(name, value, puzzle))
            }
            (Sense::Rules, Value::Object(_)) => self.unread.push(name.to_owned()),
            (Sense::Rules, Value::String(_)) => text.split(['\n', ';']).for_each(|item| self.item(name, item, true)),
            (Sense::Label, Value::String(_)) => self.item(name, &text, false),
            (Sense::Boxes(spell), _) => {
                let is_stated = text.parse::<Shape>().is_ok() || (!name.eq_ignore_ascii_case("box") && text.len() < 3);
                self.unread.extend((is_stated && text != spell(puzzle.shape())).then(|| name.to_owned()));
            }
            (Sense::Named(keywords), _) => match (whole_grid_rule(&keywords), flag(value)) {
                (Some(line), Some(true)) => self.lines.push(line),
                _ if keywords == ["region"] && puzzle.set_region_map(&labels(value)).is_ok() => {}
                _ if is_everyday(name) && !has_clues && text.len() < puzzle.shape().cell_count() => {}
                (None, Some(true)) => self.mentions.push((name.to_owned(), keywords)),
                _ => self.unread.push(name.to_owned()),
            },
            _ => {}
        }
    }

    fn item(&mut self, name: &str, text: &str, may_be_prose: bool) {
        let text = text.trim();
        if rules::is_rule_line(text) {
            return self.lines.push(text.to_owned());
        }
        let labels: Vec<_> = text.split([',', '+', '|', '&', '/']).map(named_rules).collect();
        if labels.iter().any(Vec::is_empty) && may_be_prose {
            return self.prose.push(text.to_owned());
        }
        for keywords in labels.into_iter().filter(|keywords| !keywords.is_empty()) {
            match whole_grid_rule(&keywords) {
                Some(line) => self.lines.push(line),
                None => self.mentions.push((name.to_owned(), keywords)),
            }
        }
    }
}

/// The labels of a map of regions: a list, a list of rows, or a character each.
fn labels(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(labels).collect(),
        Value::String(text) => text.chars().filter(|c| c.is_alphanumeric()).map(String::from).collect(),
        _ => vec![value.to_string()],
    }
}

impl Record {
    /// Applies the rules that the fields state. Those that cannot be read are [left out](Record::leave_out).
    ///
    /// # Errors
    /// If a rule line does not fit the puzzle.
    pub(crate) fn apply_fields(&mut self, fields: &[(String, Value)]) -> Result<(), String> {
        let Some(puzzle) = self.puzzle_mut() else { return Ok(()) };
        let mut stated = Stated::default();
        fields.iter().for_each(|(name, value)| stated.field(name, value, puzzle));
        // Our own JSON states a rule twice: in its own field, and among the input's columns.
        let known = if stated.lines.is_empty() { Default::default() } else { puzzle.rule_lines() };
        let mut known: std::collections::HashSet<String> = known.into_iter().collect();
        let usual = |line: &String| line.parse::<Rule>().map_or_else(|_| line.clone(), |rule| rule.to_string());
        stated.lines.retain(|line| known.insert(usual(line)));
        rules::apply(puzzle, &stated.lines).map_err(|(_, problem)| problem)?;

        stated.mentions.retain(|(_, keywords)| !keywords.iter().any(|keyword| puzzle.has_rule(keyword)));
        stated.unread.extend(stated.mentions.into_iter().map(|(name, _)| name));
        stated.unread.dedup();
        for name in stated.unread {
            self.leave_out(format!("{} states a rule in a way that is not supported", quoted(&name)));
        }
        self.weigh_rule_text(&stated.prose.join("\n"));
        Ok(())
    }
}
