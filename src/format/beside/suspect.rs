//! Notices fields that may state a rule, though their names are not ones that we read.
//!
//! A field is suspect if its name or its items have a word for a rule, and its value could state
//! that rule: a true flag, some cells, or a list of clues. So `"even_cells": ["r1c1"]` is suspect,
//! while `"fill_ratio": 0.4` and a list of moves are not.

use serde_json::Value;

use super::value::{flag, labels, may_be_region_map, names_cells, text_of};
use crate::puzzle::{
    Puzzle,
    rule::vocabulary::{Evidence, Name, look_up, names_among, plain_name, words_of},
};

/// The word for a rule in a field's name that is the surest.
pub fn rule_in_name(name: &str) -> Option<&'static Name> {
    if ["isx", "hasx", "usex"].contains(&plain_name(name).as_str()) {
        return look_up("Sudoku X");
    }
    let words = words_of(name);
    // `clue_positions` and `x_wing` are common, and have nothing to do with these rules.
    let is_harmless = |word: &str| word.len() == 1 || plain_name(word) == "position";
    let names = names_among(&words)
        .into_iter()
        .filter(|(place, _)| place.len() > 1 || !is_harmless(words[place.start]));
    names.map(|(_, name)| name).max_by_key(|name| name.evidence)
}

/// Whether a field could be suspect for its value alone. This takes no parsing, and is mostly
/// false.
pub fn may_hold_rules(text: &str) -> bool {
    let is_bracketed = text.trim_start_matches('"').starts_with(['[', '{']);
    (is_bracketed && text.contains(|c: char| c.is_ascii_alphabetic())) || may_be_region_map(text)
}

/// Whether the field may state a rule that the puzzle lacks.
pub fn is_suspect(name: &str, value: &Value, puzzle: &Puzzle) -> bool {
    if flag(value) == Some(false) {
        return false;
    }
    let is_named_rule =
        rule_in_name(name).is_some_and(|rule| could_state(rule, name, value, puzzle));
    is_named_rule || has_suspect_item(value, puzzle) || is_other_region_map(value, puzzle)
}

fn could_state(rule: &Name, name: &str, value: &Value, puzzle: &Puzzle) -> bool {
    let text = text_of(value);
    let is_list = text.starts_with(['[', '{']);
    match rule.evidence {
        // A count such as `num_cages: 1` is spelt like a flag, but `cages` beside it states the
        // rule.
        Evidence::Sure if flag(value) == Some(true) => !rule.is_in(puzzle),
        Evidence::Sure => {
            is_list || names_cells(&text) || text.len() >= puzzle.shape().cell_count()
        }
        Evidence::Everyday => is_list || names_cells(&text),
        // A flat list under such a name is more likely a series of measurements.
        Evidence::Incidental => {
            let is_container = |item: &Value| item.is_array() || item.is_object();
            let is_nested = value.as_array().is_some_and(|items| items.iter().any(is_container));
            let is_of_cells =
                words_of(name).iter().any(|word| ["cell", "clue"].contains(&&*plain_name(word)));
            let lists_sums = is_list && is_of_cells && name.to_lowercase().contains("sum");
            is_nested || names_cells(&text) || lists_sums
        }
    }
}

fn has_suspect_item(value: &Value, puzzle: &Puzzle) -> bool {
    let Some(items) = value.as_array() else { return false };
    items.iter().any(|item| is_suspect_item(item, puzzle))
}

/// Whether one item of a list may state a rule that the puzzle lacks.
fn is_suspect_item(item: &Value, puzzle: &Puzzle) -> bool {
    if let Value::String(tag) = item {
        let Some(rule) = look_up(tag) else { return false };
        // A tag such as "killer" is accounted for if the puzzle has cages.
        return rule.evidence_in_text == Evidence::Sure && !rule.is_in(puzzle);
    }
    let Value::Object(fields) = item else { return has_suspect_item(item, puzzle) };
    let has_field =
        |names: &[&str]| fields.keys().any(|key| names.contains(&plain_name(key).as_str()));
    if has_field(&["cell"]) && has_field(&["total", "sum"]) {
        return true;
    }
    let least = if names_cells(&item.to_string()) { Evidence::Everyday } else { Evidence::Sure };
    let is_rule = |label: &str| {
        look_up(label).is_some_and(|rule| rule.evidence >= least) && !is_technique(label)
    };
    for (name, value) in fields {
        if value.as_str().is_some_and(is_rule) || is_suspect(name, value, puzzle) {
            return true;
        }
    }
    false
}

/// Whether the word names a rule only in the name of a field, as `skyscraper` does. In a list it is
/// a technique.
fn is_technique(word: &str) -> bool {
    look_up(word).is_some_and(|rule| rule.evidence_in_text < rule.evidence)
}

/// Whether the value divides the grid into regions that the puzzle does not have.
pub fn is_other_region_map(value: &Value, puzzle: &Puzzle) -> bool {
    if !may_be_region_map(&text_of(value)) {
        return false;
    }
    let mut mapped = puzzle.clone();
    mapped.set_region_map(&labels(value)).is_ok() && mapped.regions() != puzzle.regions()
}
