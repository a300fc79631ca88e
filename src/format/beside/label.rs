//! Finds the rules that a label such as `Killer Sudoku (hard)` names.

use crate::puzzle::{
    Rule,
    rule::vocabulary::{Evidence, Name, keywords_for, look_up, names_among, words_of},
};

/// Words to skip in a label, because they name no variant.
const ASIDES: &str = "sudoku puzzle easy medium hard expert";

/// The keywords that the whole label may stand for.
pub fn named_rules(label: &str) -> Vec<&'static str> {
    let is_aside = |word: &str| {
        word.starts_with(char::is_numeric) || ASIDES.split(' ').any(|aside| aside == word)
    };
    let label = label.to_lowercase();
    let name: String =
        label.split(|c: char| !c.is_alphanumeric()).filter(|word| !is_aside(word)).collect();
    if name == "x" {
        keywords_for("diagonal")
    } else if look_up(&name).is_some_and(|rule| rule.evidence == Evidence::Sure) {
        keywords_for(&name)
    } else {
        Vec::new()
    }
}

/// The rules that any part of a label names. Under a name such as `variant`, everyday words count
/// too.
pub fn mentioned_rules(label: &str, field: &str) -> Vec<&'static Name> {
    let is_of_variant = field.to_lowercase().contains("varia");
    let words = words_of(label);
    let mut names = Vec::new();
    for (place, name) in names_among(&words) {
        let is_more_than_letter = place.len() > 1 || words[place.start].len() > 1;
        if is_more_than_letter && (is_of_variant || name.evidence == Evidence::Sure) {
            names.push(name);
        }
    }
    if let Some(keyword) = named_rules(label).first() {
        names.extend(look_up(keyword));
    }
    names
}

/// The rule line for the first keyword, if that rule covers the whole grid and so needs no cells,
/// as `diagonal` does.
pub fn whole_grid_rule(keywords: &[&str]) -> Option<String> {
    let rule: Rule = keywords.first()?.parse().ok()?;
    rule.kind().is_whole_grid().then(|| rule.to_string())
}
