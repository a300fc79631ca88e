//! Parses and prints the names of cells in rules.
//!
//! A word names one cell (`r4c7`), a straight run along a row, column or diagonal (`r1c1-r1c9`), or
//! a rectangle (`r1c1:r3c3`). A prefix such as `s.` puts the cells in a layer of extra cells.

use std::str::FromStr;

use crate::puzzle::{Cell, PuzzleError};

impl FromStr for Cell {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        let (layer, place) = match name.as_bytes() {
            [letter, b'.', ..] if letter.is_ascii_alphabetic() => {
                (Some(letter.to_ascii_lowercase().into()), &name[2..])
            }
            _ => (None, name),
        };
        let not_a_cell = || PuzzleError::CellName(name.to_owned());
        let (row, column) = Self::coordinates(place).ok_or_else(not_a_cell)?;
        let cell = Self::new(row, column).map_err(|_| not_a_cell())?;
        match layer {
            Some(letter) => cell.in_layer(letter),
            None => Ok(cell),
        }
    }
}

impl Cell {
    /// The cells that words name: each `r4c7`, a straight run such as `r1c1-r1c9`, or a rectangle
    /// such as `r1c1:r3c3`.
    pub(crate) fn parse_all(words: &[&str]) -> Result<Vec<Cell>, String> {
        const MOST: usize = 1 << 16;
        let cell = |name: &str| name.parse::<Cell>().map_err(|error| error.to_string());
        let mut cells = Vec::new();
        for word in words {
            let Some((first, last)) = word.split_once(['-', ':']) else {
                cells.push(cell(word)?);
                continue;
            };
            if last.contains('-') {
                return Err(format!(
                    "{word} has more than two ends; write a bent line as several runs that share no \
                     cell, such as r1c1-r1c3 r2c3-r3c3"
                ));
            }
            let first = cell(first)?;
            let last = cell(last)?;
            if last.layer().is_some() && last.layer() != first.layer() {
                return Err(format!("{word} leaves its layer"));
            }
            if word.contains(':') {
                let block = first.block_to(last);
                if block.is_empty() {
                    return Err(format!("{word} does not go from top left to bottom right"));
                }
                cells.extend(block);
            } else {
                let Some(run) = first.run_to(last) else {
                    return Err(format!("{word} is not along a row, column or diagonal"));
                };
                cells.extend(run);
            }
            if cells.len() > MOST {
                return Err(format!("it has more than the limit of {MOST} cells"));
            }
        }
        Ok(cells)
    }

    /// The cells in few words, which [`Cell::parse_all`] reads back.
    pub(crate) fn write_all(cells: &[Cell]) -> String {
        if let [first, _, .., last] = *cells {
            let place = Cell::at(last.row(), last.column());
            if first.run_to(last).is_some_and(|run| run == cells) {
                return format!("{first}-{place}");
            } else if first.block_to(last) == cells {
                return format!("{first}:{place}");
            }
        }
        Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
    }
}
