//! Tells what kind of value a field beside a grid has: a flag, a list of clues, a map of regions.
//!
//! In a table every value arrives as text, so each test here accepts both the value and its text.

use serde_json::Value;

use crate::puzzle::Cell;

/// A string without the space around it, or any other value as JSON.
pub fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        other => other.to_string(),
    }
}

/// The list, object or string that a text spells in JSON or in Python, or else the value itself.
pub fn unpacked(value: &Value) -> Value {
    let text = value.as_str().unwrap_or_default().trim();
    if !text.starts_with(['[', '{', '"']) {
        return value.clone();
    }
    if let Ok(parsed) = serde_json::from_str(text) {
        return parsed;
    }
    serde_json::from_str(&python_as_json(text)).unwrap_or_else(|_| value.clone())
}

/// The text with Python's quotes, tuples and booleans spelt as in JSON.
fn python_as_json(text: &str) -> String {
    text.replace('\'', "\"")
        .replace('(', "[")
        .replace(')', "]")
        .replace("True", "true")
        .replace("False", "false")
}

/// The value as a boolean, in any common spelling. An empty value is false, and anything else is
/// `None`.
pub fn flag(value: &Value) -> Option<bool> {
    match text_of(value).to_lowercase().as_str() {
        "true" | "yes" | "y" | "t" | "1" | "1.0" | "on" => Some(true),
        "false" | "no" | "n" | "f" | "0" | "0.0" | "off" | "" | "null" | "none" | "nan" | "-"
        | "[]" | "{}" => Some(false),
        _ => None,
    }
}

/// Whether the text names a cell anywhere, as in `r1c2`.
pub fn names_cells(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric()).any(|word| Cell::coordinates(word).is_some())
}

/// The labels of a map of regions: a list, a list of rows, or a character each.
pub fn labels(value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(labels).collect(),
        Value::String(text) => {
            text.chars().filter(|c| c.is_alphanumeric()).map(String::from).collect()
        }
        _ => vec![value.to_string()],
    }
}

/// Whether the text could be a map of jigsaw regions with a character for each cell.
///
/// A solution also has each of n labels n times, but there no label stands beside itself.
pub fn may_be_region_map(text: &str) -> bool {
    const LONGEST: usize = 16 * 16 * 4;
    if !(16..=LONGEST).contains(&text.len()) {
        return false;
    }
    let mut counts = [0_usize; 128];
    let mut repeats = 0;
    let mut previous = 0;
    for label in text.bytes().filter(u8::is_ascii_alphanumeric) {
        counts[usize::from(label)] += 1;
        repeats += usize::from(label == previous);
        previous = label;
    }
    let size = counts.iter().filter(|&&count| count > 0).count();
    size >= 4 && repeats >= size && counts.iter().all(|&count| count == 0 || count == size)
}
