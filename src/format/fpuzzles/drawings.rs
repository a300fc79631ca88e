//! Finds the drawings in f-puzzles data that may stand for rules.
//!
//! When the editor lacks a rule, setters draw it with plain lines, circles or shading and explain
//! it in words. We cannot apply such a rule, so the drawings are an unapplied part. They are kept,
//! so that a link that we write still shows them. A drawing does not count if it is flagged as the
//! picture of a real clue, and lies on that clue's cells.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::value::is_set;
use crate::{draw::counted, format::record::Drawings, puzzle::Cell};

pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// How editors flag a drawing that only illustrates a real clue.
const ECHO_FLAGS: [&str; 3] = ["fromConstraint", "isNewConstraint", "fromRangskSolver"];

/// The keys with which a cell is shaded, and the one with which it is marked as odd or even.
const SHADING: [&str; 2] = ["c", "cArray"];
const PARITY: [&str; 1] = ["parity"];

/// The drawings and the marks on cells that no clue explains.
pub fn find(top: &Map<String, Value>, cells: &[&Map<String, Value>]) -> Drawings {
    let mut drawings = Vec::new();
    let mut clues = Vec::new();
    for (key, list) in top {
        let Some(entries) = list.as_array() else { continue };
        if KEYS.contains(&key.as_str()) {
            drawings.extend(entries.iter().map(|drawing| (key, drawing)));
        } else if key != "grid" {
            clues.extend(entries.iter().map(cell_names).filter(|names| !names.is_empty()));
        }
    }
    let mut shapes = Vec::new();
    for (key, drawing) in drawings {
        if !is_echo(drawing, &clues) {
            shapes.push((key.clone(), drawing.clone()));
        }
    }

    let mut marks = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        for key in SHADING.into_iter().chain(PARITY) {
            if let Some(mark) = cell.get(key)
                && is_set(mark)
            {
                marks.push((index, key, mark.clone()));
            }
        }
    }
    Drawings { shapes, marks }
}

/// Whether the drawing only illustrates one of the clues, which are given by their cells' names.
fn is_echo(drawing: &Value, clues: &[BTreeSet<&str>]) -> bool {
    let is_flagged = ECHO_FLAGS.iter().any(|flag| drawing.get(flag).is_some_and(is_set));
    let names = cell_names(drawing);
    is_flagged && (names.is_empty() || clues.iter().any(|clue| names.is_subset(clue)))
}

impl Drawings {
    /// The text of the unapplied part, such as `drawings (2 lines, 1 circle)`, if there are any.
    pub fn in_words(&self) -> Option<String> {
        let shapes =
            KEYS.map(|key| (self.shapes.iter().filter(|(own, _)| own == key).count(), key));
        let cells_with = |keys: &[&str]| {
            let marks = self.marks.iter().filter(|(_, key, _)| keys.contains(key));
            marks.map(|(index, ..)| index).collect::<BTreeSet<_>>().len()
        };
        let marks = [(cells_with(&SHADING), "shaded cell"), (cells_with(&PARITY), "parity mark")];
        let found = shapes.into_iter().chain(marks).filter(|(count, _)| *count > 0);
        let found: Vec<String> = found.map(|(count, what)| counted(count, what)).collect();
        (!found.is_empty()).then(|| format!("drawings ({})", found.join(", ")))
    }
}

/// Every cell name anywhere in a value.
fn cell_names(value: &Value) -> BTreeSet<&str> {
    match value {
        Value::String(text) if Cell::coordinates(text).is_some() => BTreeSet::from([text.as_str()]),
        Value::Array(items) => items.iter().flat_map(cell_names).collect(),
        Value::Object(fields) => fields.values().flat_map(cell_names).collect(),
        _ => BTreeSet::new(),
    }
}
