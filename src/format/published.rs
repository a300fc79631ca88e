//! Reads the JSON in which setters publish puzzles, bare or packed in a link: that of f-puzzles,
//! and that of SudokuMaker.
//!
//! The two share a row of the table of formats, because their links are compressed in the same way,
//! and the format shows only once the JSON is unpacked. f-puzzles data has the key `grid`.
//! SudokuMaker data has `constraints` or `puzzle`, which its first versions called `sudoku`.

use serde_json::{Map, Value};

use super::{
    Draft, Problem, fpuzzles,
    json::{Fields, Node, get},
    link, sudokumaker,
};

/// Whether an object with these fields is in one of the two formats.
pub fn is_data(fields: &Fields<'_>) -> bool {
    is_fpuzzles(fields) || is_sudokumaker(fields)
}

fn is_fpuzzles(fields: &Fields<'_>) -> bool {
    let first_cell = get(fields, "grid").and_then(|grid| grid.items()?.first()?.items()?.first());
    // Apps save rows of cell objects too, but mostly without the size.
    first_cell.is_some_and(|cell| cell.fields().is_some()) && get(fields, "size").is_some()
}

fn is_sudokumaker(fields: &Fields<'_>) -> bool {
    let inner = get(fields, "puzzle").or_else(|| get(fields, "sudoku")).and_then(Node::fields);
    let puzzle = match inner {
        Some(inner) if get(fields, "formatVersion").is_some() => inner,
        _ => fields,
    };
    let Some(cells) = get(puzzle, "cells").and_then(Node::items) else { return false };
    let has_constraints = get(puzzle, "constraints").and_then(Node::items).is_some();
    has_constraints && cells.iter().all(|cell| cell.fields().is_some() || cell.text == "null")
}

pub fn read_link(text: &str) -> Result<Draft, Problem> {
    read_json(&link::unpack(text)?)
}

pub fn read_json(text: &str) -> Result<Draft, Problem> {
    let top: Map<String, Value> = serde_json::from_str(text)
        .map_err(|error| format!("the puzzle's data is damaged: {error}"))?;
    if top.contains_key("grid") {
        return fpuzzles::read(&top);
    }
    let inner = top.get("puzzle").or_else(|| top.get("sudoku"));
    match inner.and_then(Value::as_object) {
        Some(puzzle) => sudokumaker::read(puzzle),
        None if top.contains_key("constraints") => sudokumaker::read(&top),
        None => fpuzzles::read(&top),
    }
}
