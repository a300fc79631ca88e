//! Finds variant rules in the JSON fields, table columns and YAML lines that stand beside a grid.
//!
//! A data set may say `"diagonal": true`, or have a column `cages`. To ignore that would be to
//! solve the wrong puzzle. So each field that suggests a rule is either applied to the puzzle or
//! reported as unapplied.

mod suspect;
mod value;

use serde_json::Value;

use super::{Draft, Record, prose, quoted, rules};
use crate::puzzle::{
    Puzzle, Rule, Shape,
    rule::vocabulary::{Evidence, Name, keywords_for, look_up, names_among, plain_name, words_of},
};
pub use suspect::may_hold_rules;
pub use value::may_be_region_map;
use value::{flag, labels, names_cells, text_of, unpacked};

/// The names of fields that hold free text.
const REMARKS: &str = "title name caption label category description comment note remark instruction prompt system \
                       task game subset dataset context text info hint extra tag style family warning";

/// Words to skip in a label such as `Killer Sudoku (hard)`, because they name no variant.
const ASIDES: &str = "sudoku puzzle easy medium hard expert";

/// What a field's name says about its value.
enum Sense {
    /// Rule lines, names of rules, or prose.
    Rules,
    /// A label, which may name a variant.
    Label,
    /// More fields, which in a table are JSON text.
    Nested,
    /// The name is that of a rule. The value is a flag or a list of clues.
    Named(&'static Name),
    /// The shape of the boxes. The function gives the value that the field should have for a given
    /// shape.
    Boxes(fn(Shape) -> String),
    /// Text about rules, under a name such as `special_rules` that does not promise rule lines.
    RuleText,
    /// The unapplied parts that our own output lists.
    Unapplied,
}

/// The last part of a dotted name, such as `variant` in `meta.variant`.
fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

fn sense(name: &str) -> Option<Sense> {
    let words = words_of(last_part(name));
    let name = plain_name(last_part(name));
    let unprefixed = ["is", "has", "use"].iter().find_map(|prefix| name.strip_prefix(prefix));
    let ends_in_rules =
        words.last().is_some_and(|last| ["rule", "constraint"].contains(&&*plain_name(last)));
    Some(match name.as_str() {
        "rule" | "ruleset" | "constraint" | "extrarule" => Sense::Rules,
        "ruletext" | "rulestext" | "ruledescription" | "rulesdescription" => Sense::RuleText,
        "unapplied" | "satdokuunapplied" => Sense::Unapplied,
        "meta" | "metadata" | "option" | "setting" => Sense::Nested,
        _ if ["variant", "variation", "type", "kind", "mode"]
            .iter()
            .any(|ending| name.ends_with(ending)) =>
        {
            Sense::Label
        }
        "box" | "boxshape" => Sense::Boxes(|shape| shape.to_string()),
        "boxrow" | "boxheight" => Sense::Boxes(|shape| shape.box_rows().to_string()),
        "boxcol" | "boxcolumn" | "boxwidth" => {
            Sense::Boxes(|shape| shape.box_columns().to_string())
        }
        "x" | "v" | "isx" | "hasx" | "usex" => return None,
        _ => match look_up(&name).or_else(|| look_up(unprefixed?)) {
            Some(rule) if !rule.keywords.is_empty() => Sense::Named(rule),
            _ if ends_in_rules && suspect::rule_in_name(&words.join(" ")).is_none() => {
                Sense::RuleText
            }
            _ => return None,
        },
    })
}

/// Whether a field of this name could change the puzzle beside it, with some value or other.
pub fn may_state_rules(name: &str) -> bool {
    sense(name).is_some()
        || suspect::rule_in_name(last_part(name))
            .is_some_and(|rule| rule.evidence > Evidence::Incidental)
}

/// Whether a field of this name holds free text, which now and then names a variant.
pub fn is_remark(name: &str) -> bool {
    let words = words_of(name);
    words
        .last()
        .is_some_and(|last| REMARKS.split_whitespace().any(|remark| remark == plain_name(last)))
        && !words.iter().any(|word| {
            ["author", "setter", "user", "player", "model"].contains(&&*plain_name(word))
        })
}

/// Whether a field needs a closer look. `text` is its value, as the input wrote it.
pub fn needs_a_look(name: &str, text: &str) -> bool {
    may_hold_rules(text)
        || is_remark(name)
        || sense(name).is_some()
        || suspect::rule_in_name(last_part(name)).is_some()
}

/// The key and value of a line of YAML. The key must be in lower case, which tells it from a title
/// such as `Note: ...`.
fn setting(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().trim_start_matches("- ").split_once(':')?;
    name.chars()
        .all(|c| c.is_ascii_lowercase() || c == '_' || c == '-')
        .then_some((name, value.trim()))
}

/// Whether a line such as `diagonal: true` or `- diagonal` states a rule, as YAML would.
pub fn is_rule_setting(line: &str) -> bool {
    let Some((name, value)) = setting(line) else {
        return line.strip_prefix("- ").is_some_and(|item| {
            !item.contains(char::is_uppercase) && !named_rules(item).is_empty()
        });
    };
    match sense(name) {
        Some(Sense::Rules) => value.split(',').any(|item| !named_rules(item).is_empty()),
        Some(Sense::Label) => !mentioned_rules(value, name).is_empty(),
        Some(Sense::Named(rule)) if rule.evidence == Evidence::Sure => {
            value.is_empty() || flag(&value.into()) != Some(false)
        }
        _ => suspect::rule_in_name(name).is_some_and(|rule| {
            let is_sure = rule.evidence == Evidence::Sure && flag(&value.into()) == Some(true);
            let has_clues =
                value.is_empty() || names_cells(value) || (value.starts_with('[') && value != "[]");
            is_sure || (rule.evidence > Evidence::Incidental && has_clues)
        }),
    }
}

/// The part of a line of words that is free text. In a line of YAML, only some keys have any.
pub fn remark_in(line: &str) -> &str {
    match setting(line) {
        Some((name, text)) if is_remark(name) => text,
        Some((name, _)) if may_state_rules(name) || name == "author" => "",
        _ => line,
    }
}

/// The text after `rules:`, in a line of YAML that is no [rule setting](is_rule_setting).
pub fn rule_text(line: &str) -> Option<&str> {
    setting(line)
        .filter(|(name, _)| matches!(sense(name), Some(Sense::Rules)))
        .map(|(_, text)| text)
}

fn words(label: &str) -> Vec<String> {
    label
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// The keywords that a whole label such as `Killer Sudoku (hard)` may stand for.
fn named_rules(label: &str) -> Vec<&'static str> {
    let is_aside = |word: &str| {
        word.starts_with(char::is_numeric) || ASIDES.split(' ').any(|aside| aside == word)
    };
    match String::from_iter(words(label).into_iter().filter(|word| !is_aside(word))).as_str() {
        "x" => keywords_for("diagonal"),
        name if look_up(name).is_some_and(|rule| rule.evidence == Evidence::Sure) => {
            keywords_for(name)
        }
        _ => Vec::new(),
    }
}

/// The rules that any part of a label names. Under a name such as `variant`, everyday words count
/// too.
fn mentioned_rules(label: &str, field: &str) -> Vec<&'static Name> {
    let is_of_variant = field.to_lowercase().contains("varia");
    let words = words_of(label);
    let names = names_among(&words)
        .into_iter()
        .filter(|(place, _)| place.len() > 1 || words[place.start].len() > 1);
    let names =
        names.map(|(_, name)| name).filter(|name| is_of_variant || name.evidence == Evidence::Sure);
    names.chain(named_rules(label).first().and_then(|keyword| look_up(keyword))).collect()
}

/// The rule line for the first keyword, if that rule covers the whole grid and so needs no cells,
/// as `diagonal` does.
fn whole_grid_rule(keywords: &[&str]) -> Option<String> {
    let rule: Rule = keywords.first()?.parse().ok()?;
    rule.kind().is_whole_grid().then(|| rule.to_string())
}

/// What the fields of one record say.
#[derive(Default)]
struct Stated {
    /// Rule lines to apply.
    lines: Vec<String>,
    /// Fields that name a rule without giving its clues, such as `variant: killer`, each with the
    /// rules that it may mean.
    mentions: Vec<(String, Vec<&'static Name>)>,
    /// Rule text in plain English.
    prose: Vec<String>,
    remarks: Vec<String>,
    /// The names of fields that state a rule in a form that we cannot read.
    unread: Vec<String>,
    /// Other fields, which are looked at once the rules have been applied.
    others: Vec<(String, Value)>,
    unapplied: Vec<String>,
    /// The unapplied parts that our CSV output mentions among the warnings, where it has no column
    /// for them.
    warned_of: Option<String>,
}

impl Stated {
    fn field(&mut self, name: &str, value: &Value, puzzle: &mut Puzzle) {
        let value = &unpacked(value);
        let text = text_of(value);
        let Some(sense) = sense(name) else { return self.other_field(name, value, puzzle) };
        match (sense, value) {
            _ if flag(value) == Some(false) => {}
            (Sense::Rules | Sense::Label | Sense::Unapplied, Value::Array(items)) => {
                items.iter().for_each(|item| self.field(name, item, puzzle))
            }
            (Sense::Rules, Value::Object(fields))
                if fields.keys().all(|key| may_state_rules(key)) =>
            {
                fields.iter().for_each(|(name, value)| self.field(name, value, puzzle))
            }
            (Sense::Label, Value::Object(fields)) => {
                fields.values().for_each(|value| self.field(name, value, puzzle))
            }
            (Sense::Rules, Value::Object(_)) => self.unread.push(name.to_owned()),
            (Sense::Rules, Value::String(_)) => {
                text.split(['\n', ';']).for_each(|item| self.item(name, item, true))
            }
            (Sense::Label, Value::String(_)) => self.item(name, &text, false),
            (Sense::RuleText, Value::String(_)) if text.parse::<f64>().is_err() => {
                self.prose.push(text)
            }
            (Sense::RuleText, Value::Array(_) | Value::Object(_)) => {
                self.unapplied.push(described(name, value))
            }
            (Sense::Unapplied, _) => self.unapplied.push(text),
            (Sense::Boxes(spell), _) => {
                let is_stated = text.parse::<Shape>().is_ok()
                    || (!name.eq_ignore_ascii_case("box") && text.len() < 3);
                self.unread
                    .extend((is_stated && text != spell(puzzle.shape())).then(|| name.to_owned()));
            }
            (Sense::Named(rule), _) => self.named_field(name, rule, value, puzzle),
            _ => self.other_field(name, value, puzzle),
        }
    }

    /// A field whose name is that of a rule.
    fn named_field(&mut self, name: &str, rule: &'static Name, value: &Value, puzzle: &mut Puzzle) {
        let text = text_of(value);
        let has_clues = text.starts_with(['[', '{'])
            || names_cells(&text)
            || text.len() >= puzzle.shape().cell_count();
        match (whole_grid_rule(&rule.keywords), flag(value)) {
            _ if rule.keywords == ["region"] && puzzle.set_region_map(&labels(value)).is_ok() => {}
            _ if rule.evidence < Evidence::Sure && !has_clues => {}
            (Some(line), Some(true)) => self.lines.push(line),
            (None, Some(true)) => self.mentions.push((name.to_owned(), vec![rule])),
            _ => self.unread.push(name.to_owned()),
        }
    }

    fn other_field(&mut self, name: &str, value: &Value, puzzle: &mut Puzzle) {
        match value {
            Value::Object(fields) if suspect::rule_in_name(last_part(name)).is_none() => {
                fields.iter().for_each(|(name, value)| self.field(name, value, puzzle));
            }
            Value::String(text) if plain_name(name).ends_with("warning") => {
                self.warned_of =
                    text.split_once(prose::NOT_APPLIED).map(|(_, parts)| parts.to_owned());
            }
            Value::String(text) if is_remark(name) && !may_hold_rules(text) => {
                self.remarks.push(text.clone())
            }
            _ => self.others.push((name.to_owned(), value.clone())),
        }
    }

    fn item(&mut self, name: &str, text: &str, may_be_prose: bool) {
        let text = text.trim();
        if rules::is_rule_line(text) {
            return self.lines.push(text.to_owned());
        }
        let labels: Vec<(&str, _)> = text
            .split([',', '+', '|', '&', '/'])
            .map(|label| (label, named_rules(label)))
            .collect();
        if may_be_prose && labels.iter().any(|(_, keywords)| keywords.is_empty()) {
            return self.prose.push(text.to_owned());
        }
        for (label, keywords) in labels {
            match (whole_grid_rule(&keywords), mentioned_rules(label, name)) {
                (Some(line), _) => self.lines.push(line),
                (None, mentioned) if mentioned.is_empty() => {}
                (None, mentioned) => self.mentions.push((name.to_owned(), mentioned)),
            }
        }
    }
}

/// A field as an unapplied part: its name, and the start of its value.
fn described(name: &str, value: &Value) -> String {
    const MOST_CHARACTERS: usize = 200;
    let text = text_of(value);
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("the field {}: {}[...]", quoted(name), &text[..end]),
        None => format!("the field {}: {text}", quoted(name)),
    }
}

impl Draft {
    /// Reports what could be a rule in a field of a table without a header.
    pub(crate) fn weigh_unnamed_field(&mut self, text: &str) {
        let is_map = |word: &&str| {
            self.puzzle().is_ok_and(|puzzle| suspect::is_other_region_map(&(*word).into(), puzzle))
        };
        if let Some(map) =
            text.split([' ', ';', ':']).filter(|word| may_hold_rules(word)).find(is_map)
        {
            self.leave_unapplied(format!("a map of regions: {map}"));
        }
        let words = text.split_whitespace().filter(|word| !word.contains("://"));
        self.weigh_remark(
            words.collect::<Vec<_>>().join(" ").trim_matches(['"', ':', ';', '/', ' ']),
        );
    }

    /// Reports a field of a setter's metadata, if it could state a rule that the puzzle lacks.
    pub(super) fn weigh_metadata(&mut self, name: &str, value: &Value) {
        if self.puzzle().is_ok_and(|puzzle| suspect::is_suspect(name, value, puzzle)) {
            self.leave_unapplied(described(name, value));
        }
    }

    /// Reports a field of a single cell, such as `"cage": 3` or `"is_even": true`, if it names a
    /// rule.
    pub(crate) fn weigh_field_of_cell(&mut self, name: &str, value: &Value) {
        let names_rule =
            suspect::rule_in_name(name).is_some_and(|rule| rule.evidence > Evidence::Incidental);
        // Cages and regions are often numbered from 0.
        if names_rule && (flag(value) != Some(false) || *value == 0) {
            self.leave_unapplied(format!("the field {} of the cells", quoted(name)));
        }
    }

    /// Applies the rules that the fields state. Whatever else could be a rule is reported as
    /// unapplied.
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
        let usual = |line: &String| {
            line.parse::<Rule>().map_or_else(|_| line.clone(), |rule| rule.to_string())
        };
        stated.lines.retain(|line| known.insert(usual(line)));
        rules::apply(puzzle, &rules::Line::list(&stated.lines))
            .map_err(|error| error.problem.text)?;

        if stated.unapplied.is_empty() {
            stated.unapplied.extend(stated.warned_of.take());
        }
        let suspects = stated
            .others
            .iter()
            .filter(|(name, value)| suspect::is_suspect(last_part(name), value, puzzle));
        stated.unapplied.extend(suspects.map(|(name, value)| described(name, value)));
        stated.mentions.retain(|(_, rules)| !rules.iter().all(|rule| rule.is_in(puzzle)));
        stated.unread.extend(stated.mentions.into_iter().map(|(name, _)| name));
        stated.unread.dedup();
        for name in stated.unread {
            self.leave_out(format!(
                "{} states a rule, but not as rule lines under \"rules\"",
                quoted(&name)
            ));
        }
        stated.prose.iter().for_each(|text| self.weigh_rule_text(text));
        stated.remarks.iter().for_each(|text| self.weigh_remark(text));
        stated.unapplied.into_iter().for_each(|part| self.leave_unapplied(part));
        Ok(())
    }
}

impl Record {
    /// Adds to the puzzle the rules that the fields state, and reports nothing else about them. A
    /// writer uses this to test whether its output would read back as the same puzzle.
    pub(crate) fn apply_fields(&mut self, fields: &[(String, Value)]) -> Result<(), String> {
        let mut draft = Draft::new(self.line, self.puzzle.clone());
        draft.apply_fields(fields)?;
        self.puzzle = draft.into_puzzle();
        Ok(())
    }
}
