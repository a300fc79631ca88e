//! Chooses between the two JSON formats in which setters publish puzzles: f-puzzles and
//! SudokuMaker.
//!
//! Their links are compressed in the same way, so the format shows only once the JSON is unpacked.
//! f-puzzles data has the key `grid`, and SudokuMaker data has `constraints` or `puzzle`, which its
//! first versions called `sudoku`. The JSON text goes in, and a record comes out.

use serde_json::{Map, Value};

use super::{Record, fpuzzles, sudokumaker};

pub fn read_json(text: &str) -> Result<Record, String> {
    let top: Map<String, Value> = serde_json::from_str(text)
        .map_err(|error| format!("the puzzle's data is damaged: {error}"))?;
    let inner = top.get("puzzle").or_else(|| top.get("sudoku"));
    match (inner.and_then(Value::as_object), top.contains_key("grid")) {
        (Some(puzzle), false) => sudokumaker::read(puzzle),
        (None, false) if top.contains_key("constraints") => sudokumaker::read(&top),
        _ => fpuzzles::read(&top),
    }
}
