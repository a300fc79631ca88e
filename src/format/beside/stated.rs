//! Sorts the fields beside a grid by what they state, applies their rules, and reports the rest.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    label::{mentioned_rules, named_rules, whole_grid_rule},
    name::{Sense, is_remark, last_part, may_state_rules, sense},
    suspect::{self, may_hold_rules},
    value::{flag, labels, names_cells, text_of, unpacked},
};
use crate::{
    format::{
        Draft, Problem, Record, prose, quoted,
        rules::{self, Line},
    },
    puzzle::{
        Puzzle, Rule, Shape,
        rule::vocabulary::{Evidence, Name, plain_name},
    },
};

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
    warned_of: Vec<String>,
}

impl Stated {
    fn field(&mut self, name: &str, value: &Value, puzzle: &mut Puzzle) {
        let value = &unpacked(value);
        let text = text_of(value);
        let Some(sense) = sense(name) else {
            self.other_field(name, value, puzzle);
            return;
        };
        if flag(value) == Some(false) {
            return;
        }
        match (sense, value) {
            (Sense::Label, _) if suspect::is_other_region_map(value, puzzle) => {
                self.other_field(name, value, puzzle)
            }
            (Sense::Rules | Sense::Label | Sense::Unapplied, Value::Array(items)) => {
                for item in items {
                    self.field(name, item, puzzle);
                }
            }
            (Sense::Rules, Value::Object(fields))
                if fields.keys().all(|key| may_state_rules(key)) =>
            {
                for (name, value) in fields {
                    self.field(name, value, puzzle);
                }
            }
            (Sense::Label, Value::Object(fields)) => {
                for (key, value) in fields {
                    self.field(if may_state_rules(key) { key } else { name }, value, puzzle);
                }
            }
            (Sense::Rules, Value::Object(_)) => self.unread.push(name.to_owned()),
            (Sense::Rules, Value::String(_)) => {
                for item in text.split(['\n', ';']) {
                    self.item(name, item, true);
                }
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
                if is_stated && text != spell(puzzle.shape()) {
                    self.unread.push(name.to_owned());
                }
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
        if rule.keywords == ["region"] && puzzle.set_region_map(&labels(value)).is_ok() {
            return;
        }
        // An everyday word is taken for a rule only if it comes with clues.
        if rule.evidence < Evidence::Sure && !has_clues {
            return;
        }
        match (whole_grid_rule(&rule.keywords), flag(value)) {
            (Some(line), Some(true)) => self.lines.push(line),
            (None, Some(true)) => self.mentions.push((name.to_owned(), vec![rule])),
            _ => self.unread.push(name.to_owned()),
        }
    }

    fn other_field(&mut self, name: &str, value: &Value, puzzle: &mut Puzzle) {
        match value {
            Value::Object(fields) if suspect::rule_in_name(last_part(name)).is_none() => {
                for (name, value) in fields {
                    self.field(name, value, puzzle);
                }
            }
            Value::String(text) if plain_name(name).ends_with("warning") => {
                let parts = text.split_once(prose::NOT_APPLIED).map(|(_, parts)| parts.to_owned());
                self.warned_of.extend(parts);
            }
            Value::String(text) if is_remark(name) && !may_hold_rules(text) => {
                self.remarks.push(text.clone())
            }
            _ => self.others.push((name.to_owned(), value.clone())),
        }
    }

    /// One text in a field of rules or of labels: a rule line, names of rules, or else prose.
    fn item(&mut self, name: &str, text: &str, may_be_prose: bool) {
        let text = text.trim();
        if rules::is_rule_line(text) {
            self.lines.push(text.to_owned());
            return;
        }
        let parts = text.split([',', '+', '|', '&', '/']);
        let labels: Vec<(&str, _)> = parts.map(|label| (label, named_rules(label))).collect();
        if may_be_prose && labels.iter().any(|(_, keywords)| keywords.is_empty()) {
            self.prose.push(text.to_owned());
            return;
        }
        for (label, keywords) in labels {
            if let Some(line) = whole_grid_rule(&keywords) {
                self.lines.push(line);
                continue;
            }
            let mentioned = mentioned_rules(label, name);
            if !mentioned.is_empty() {
                self.mentions.push((name.to_owned(), mentioned));
            }
        }
    }
}

/// Drops the lines whose rules the puzzle has already. Our own JSON states a rule twice: in its own
/// field, and among the input's columns.
fn drop_known(lines: &mut Vec<String>, puzzle: &Puzzle) {
    if lines.is_empty() {
        return;
    }
    let mut known: HashSet<String> = puzzle.rule_lines().into_iter().collect();
    lines.retain(|line| {
        let as_we_write_it = match line.parse::<Rule>() {
            Ok(rule) => rule.to_string(),
            Err(_) => line.clone(),
        };
        known.insert(as_we_write_it)
    });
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
        let is_map = |word: &str| {
            let Ok(puzzle) = self.puzzle() else { return false };
            may_hold_rules(word) && suspect::is_other_region_map(&word.into(), puzzle)
        };
        if let Some(map) = text.split([' ', ';', ':']).find(|word| is_map(word)) {
            self.leave_unapplied(format!("a map of regions: {map}"));
        }
        let words = text.split_whitespace().filter(|word| !word.contains("://"));
        let remark = words.collect::<Vec<_>>().join(" ");
        self.weigh_remark(remark.trim_matches(['"', ':', ';', '/', ' ']));
    }

    /// Reports a field of a setter's metadata, if it could state a rule that the puzzle lacks.
    pub(crate) fn weigh_metadata(&mut self, name: &str, value: &Value) {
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
    pub(crate) fn apply_fields(&mut self, fields: &[(String, Value)]) -> Result<(), Problem> {
        let Some(puzzle) = self.puzzle_mut() else { return Ok(()) };
        let mut stated = Stated::default();
        for (name, value) in fields {
            stated.field(name, value, puzzle);
        }
        drop_known(&mut stated.lines, puzzle);
        rules::apply(puzzle, &Line::list(&stated.lines)).map_err(|error| error.problem)?;

        if stated.unapplied.is_empty() {
            stated.unapplied.append(&mut stated.warned_of);
        }
        for (name, value) in &stated.others {
            if suspect::is_suspect(last_part(name), value, puzzle) {
                stated.unapplied.push(described(name, value));
            }
        }
        stated.mentions.retain(|(_, rules)| !rules.iter().all(|rule| rule.is_in(puzzle)));
        stated.unread.extend(stated.mentions.into_iter().map(|(name, _)| name));
        stated.unread.dedup();
        for name in stated.unread {
            self.leave_out(format!(
                "{} states a rule, but not as rule lines under \"rules\"",
                quoted(&name)
            ));
        }
        for text in &stated.prose {
            self.weigh_rule_text(text);
        }
        for text in &stated.remarks {
            self.weigh_remark(text);
        }
        for part in stated.unapplied {
            self.leave_unapplied(part);
        }
        Ok(())
    }
}

impl Record {
    /// Adds to the puzzle the rules that the fields state, and reports nothing else about them. A
    /// writer uses this to test whether its output would read back as the same puzzle.
    pub(crate) fn apply_fields(&mut self, fields: &[(String, Value)]) -> Result<(), Problem> {
        let mut draft = Draft::new(self.line, self.puzzle.clone());
        draft.apply_fields(fields)?;
        self.puzzle = draft.into_puzzle();
        Ok(())
    }
}
