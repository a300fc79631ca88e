//! Finds what in a column of a record has to follow its puzzle into a disguise, at any depth.
//!
//! Each grid keeps the form in which the input wrote it, as far as that is a line or a list.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde_json::Value;

use super::{Attempt, Disguise};
use crate::{
    puzzle::{Grid, Shape, Symbols},
    read::grids_in_answer,
};

static CELL_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\br\d+ ?c\d+\b").expect("the pattern is valid"));

/// What a value holds.
pub enum Content {
    /// Nothing about the cells.
    Unrelated,
    Grid(Grid),
    /// A 0 or a 1, or a flag, for each cell. It moves with the cells, and is not relabelled.
    Mask,
    /// A list or an object, with what each of its values holds.
    Parts(Vec<Content>),
    /// Something that may be about the cells and cannot follow them, such as moves.
    Stuck,
}

impl Content {
    pub fn of(value: &Value, shape: Shape, symbols: &Symbols) -> Self {
        let parts = |values: &mut dyn Iterator<Item = &Value>| {
            Self::Parts(values.map(|value| Self::of(value, shape, symbols)).collect())
        };
        if cells_of(value, shape).is_some_and(|cells| cells.iter().all(is_flag)) {
            return Self::Mask;
        }
        let text = Attempt::text_of(value);
        let is_long = text.len() >= shape.cell_count() && !value.is_object();
        let found = is_long.then(|| grids_in_answer(&text, shape, symbols));
        let has_grid = found.as_ref().is_some_and(|found| found.last.is_ok());
        if let Some(grid) = found.and_then(|found| found.last.ok())
            && is_nothing_but(&grid, value, &text)
        {
            return Self::Grid(grid);
        }
        match value {
            Value::Object(fields) if fields.keys().any(|key| key.eq_ignore_ascii_case("row")) => {
                Self::Stuck
            }
            Value::Object(fields) => parts(&mut fields.values()),
            // Numbers may be a row and a column, and a list may have something for each cell.
            Value::Array(items) if items.len() > 1 && items.iter().all(Value::is_number) => {
                Self::Stuck
            }
            Value::Array(items) if items.len() == shape.cell_count() && !has_grid => Self::Stuck,
            Value::Array(items) => parts(&mut items.iter()),
            _ if has_grid || CELL_NAME.is_match(&text) => Self::Stuck,
            _ => Self::Unrelated,
        }
    }

    /// Whether some of it will go on telling of the cells as they were.
    pub fn is_left_behind(&self) -> bool {
        match self {
            Self::Stuck => true,
            Self::Parts(parts) => parts.iter().any(Self::is_left_behind),
            Self::Unrelated | Self::Grid(_) | Self::Mask => false,
        }
    }

    /// Puts the disguise on the value that this is the content of.
    pub fn disguise(&self, value: &mut Value, disguise: &Disguise, symbols: &Symbols) {
        let shape = disguise.shape();
        match (self, &mut *value) {
            (Self::Parts(parts), Value::Array(items)) => {
                for (part, item) in parts.iter().zip(items) {
                    part.disguise(item, disguise, symbols);
                }
            }
            (Self::Parts(parts), Value::Object(fields)) => {
                for (part, field) in parts.iter().zip(fields.values_mut()) {
                    part.disguise(field, disguise, symbols);
                }
            }
            (Self::Mask, model) => {
                let cells = disguise.moved(&cells_of(model, shape).expect("it is a mask"));
                *model = match model {
                    Value::Array(items) => listed_like(items, cells, shape),
                    _ => String::from_iter(cells.iter().filter_map(Value::as_str)).into(),
                };
            }
            (Self::Grid(grid), model) => {
                let grid = disguise.grid(grid).expect("it was read in the puzzle's shape");
                let cells = || grid.numbers().iter().map(|&number| number.into()).collect();
                *model = match model {
                    Value::Array(rows) if rows.len() == shape.rows() && rows[0].is_string() => {
                        let line = grid.to_line_like(
                            &String::from_iter(rows.iter().filter_map(Value::as_str)),
                            symbols,
                        );
                        let mut cells = line.split_inclusive(|c| c == ',' || !line.contains(','));
                        let mut row = || String::from_iter(cells.by_ref().take(shape.columns()));
                        rows.iter().map(|_| row().trim_end_matches(',').to_owned()).collect()
                    }
                    Value::Array(items) => listed_like(items, cells(), shape),
                    _ => grid.to_line_like(model.as_str().unwrap_or_default(), symbols).into(),
                };
            }
            _ => {}
        }
    }
}

/// Whether the value holds no digit or word besides the grid that was found in its text, so that
/// nothing is lost when it is written again.
fn is_nothing_but(grid: &Grid, value: &Value, text: &str) -> bool {
    let shape = grid.shape();
    let has_layout = match value {
        Value::Array(rows) if rows.len() == shape.rows() && rows.iter().all(Value::is_string) => {
            true
        }
        Value::Array(_) => cells_of(value, shape).is_some(),
        _ => true,
    };
    let words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "0", "null"].contains(word));
    let symbol_count = text.chars().filter(|c| c.is_alphanumeric()).count();
    let zero_count = text.matches('0').count();
    let filled = grid.filled_count();
    let is_of_numbers = shape.size() > 9 || value.is_array();
    has_layout
        && ([symbol_count, symbol_count - zero_count].contains(&filled)
            || (is_of_numbers && words.count() == filled))
}

/// The characters of a text, or the items of a flat or nested list, if there is one for each cell.
fn cells_of(value: &Value, shape: Shape) -> Option<Vec<Value>> {
    let cells: Vec<Value> = match value {
        Value::String(text) if text.len() == shape.cell_count() => {
            text.chars().map(|symbol| symbol.to_string().into()).collect()
        }
        Value::Array(items) if items.len() == shape.cell_count() => items.clone(),
        Value::Array(rows) if rows.len() == shape.rows() => {
            let whole =
                rows.iter().filter_map(Value::as_array).filter(|row| row.len() == shape.columns());
            whole.flatten().cloned().collect()
        }
        _ => return None,
    };
    (cells.len() == shape.cell_count()).then_some(cells)
}

fn is_flag(value: &Value) -> bool {
    let is_bit = |number: f64| number == 0.0 || number == 1.0;
    value.is_boolean() || value.as_f64().is_some_and(is_bit) || *value == "0" || *value == "1"
}

/// The cells as a flat list if the model is one, and otherwise as rows.
fn listed_like(model: &[Value], cells: Vec<Value>, shape: Shape) -> Value {
    if model.len() == cells.len() { cells.into() } else { cells.chunks(shape.size()).collect() }
}
