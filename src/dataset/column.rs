//! Finds what in a column of a record has to follow its puzzle into a disguise, at any depth.
//!
//! Each grid keeps the form in which the input wrote it, as far as that is a line or a list.

use serde_json::Value;

use super::{Attempt, Disguise};
use crate::{
    puzzle::{Grid, Shape, Symbols},
    read::grids_in_answer,
};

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
        if let Some(grid) = found.filter(|found| found.is_whole).and_then(|found| found.last.ok())
            && value.as_array().is_none_or(|items| items.len() >= shape.rows())
        {
            return Self::Grid(grid);
        }
        match value {
            Value::Object(fields) => parts(&mut fields.values()),
            // Such numbers may be a row, a column and a digit, or a score for each cell.
            Value::Array(items) if items.len() > 2 && items.iter().all(Value::is_number) => {
                Self::Stuck
            }
            Value::Array(items) => parts(&mut items.iter()),
            _ if has_grid || Attempt::has_moves(&text) => Self::Stuck,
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
                    Value::Array(items) => listed_like(items, cells(), shape),
                    _ => grid.to_line_like(model.as_str().unwrap_or_default(), symbols).into(),
                };
            }
            _ => {}
        }
    }
}

/// The characters of a text, or the items of a flat or nested list, if there is one for each cell.
fn cells_of(value: &Value, shape: Shape) -> Option<Vec<Value>> {
    let cells: Vec<Value> = match value {
        Value::String(text) if text.len() == shape.cell_count() => {
            text.chars().map(|symbol| symbol.to_string().into()).collect()
        }
        Value::Array(items) if items.len() == shape.cell_count() => items.clone(),
        Value::Array(rows) => rows.iter().filter_map(Value::as_array).flatten().cloned().collect(),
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
