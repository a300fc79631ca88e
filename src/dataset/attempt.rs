//! Reads somebody's attempt at a puzzle, which is a grid or a list of moves.
//!
//! A language model may put either among words, and may name a cell or a digit that the grid does
//! not have. That is a mistake to be scored, and no error in the input.

use std::{borrow::Cow, fmt, sync::LazyLock};

use regex_lite::Regex;
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{
    format::{ReadError, Record},
    puzzle::{Cell, Digit, Grid, Puzzle, Shape, Symbols},
    read::{grid_in, solution_column},
};

static MOVE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?i)\br ?(\d{1,4}) ?c ?(\d{1,4})\s*=\s*(\d{1,4}\b|[a-z]\b|[._])";
    Regex::new(pattern).expect("the pattern is valid")
});

/// One entry of an attempt. It displays as `r1c2=6`, and need not fit the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The row, from 1.
    pub row: u16,
    /// The column, from 1.
    pub column: u16,
    /// The digit, or `None` for a move that erases the cell.
    pub digit: Option<u16>,
}

impl Move {
    pub(super) fn placing(cell: Cell, digit: Digit) -> Self {
        let digit = Some(digit.get().into());
        Self { row: cell.row() as u16, column: cell.column() as u16, digit }
    }

    pub(super) fn cell_in(self, shape: Shape) -> Option<Cell> {
        Cell::new(self.row.into(), self.column.into()).ok().filter(|&cell| shape.contains(cell))
    }

    pub(super) fn digit_in(self, shape: Shape) -> Option<Digit> {
        shape.digit(self.digit?.into()).ok()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}=", self.row, self.column)?;
        match self.digit {
            Some(digit) => write!(f, "{digit}"),
            None => f.write_str("."),
        }
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What somebody has made of a puzzle, for [`Batch::grade`](crate::Batch::grade).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attempt {
    /// A grid, which may have empty cells, and need not repeat the givens.
    Grid(Grid),
    /// Moves, in order. A later one replaces an earlier one in the same cell.
    Moves(Vec<Move>),
}

impl Attempt {
    /// The attempt of somebody who entered nothing.
    pub fn blank(puzzle: &Puzzle) -> Self {
        Self::Grid(Grid::empty(puzzle.shape()))
    }

    /// Reads a grid, or moves such as `r1c2=6`, from a text that may have words too. If it has both,
    /// its last grid counts, unless that only repeats the puzzle.
    ///
    /// # Errors
    /// If the text has neither, and is not empty.
    pub fn read(text: &str, puzzle: &Puzzle, symbols: &Symbols) -> Result<Self, ReadError> {
        let text = text.trim();
        if text.is_empty() {
            return Ok(Self::blank(puzzle));
        }
        let shape = puzzle.shape();
        let moves = moves_in(text, shape, symbols);
        let has_room_for_grid = || MOVE.replace_all(text, "").len() >= shape.cell_count();
        if !moves.is_empty() && !has_room_for_grid() {
            return Ok(Self::Moves(moves));
        }
        match grid_in(text, shape, symbols).map(|found| found.grid) {
            Ok(grid) if moves.is_empty() || grid.numbers() != puzzle.givens().numbers() => {
                Ok(Self::Grid(grid))
            }
            Err(error) if moves.is_empty() => Err(error),
            _ => Ok(Self::Moves(moves)),
        }
    }

    pub(super) fn has_moves(text: &str) -> bool {
        text.contains('=') && MOVE.is_match(text)
    }

    /// A column's value as text. A list of texts, such as moves or rows, gets a line for each.
    pub(super) fn text_of(value: &Value) -> Cow<'_, str> {
        match value {
            Value::Null => "".into(),
            Value::String(text) => text.into(),
            Value::Array(items) if items.iter().all(Value::is_string) => {
                Vec::from_iter(items.iter().filter_map(Value::as_str)).join("\n").into()
            }
            other => other.to_string().into(),
        }
    }
}

fn moves_in(text: &str, shape: Shape, symbols: &Symbols) -> Vec<Move> {
    if !text.contains('=') {
        return Vec::new();
    }
    let read = |found: regex_lite::Captures<'_>| {
        let digit = digit_of(&found[3], shape, symbols)?;
        Some(Move { row: found[1].parse().ok()?, column: found[2].parse().ok()?, digit })
    };
    MOVE.captures_iter(text).filter_map(read).collect()
}

/// What follows the `=` of a move: a digit, or `None` to erase. A letter that is no digit, as in
/// "let r1c2=x", makes no move at all.
fn digit_of(word: &str, shape: Shape, symbols: &Symbols) -> Option<Option<u16>> {
    let alphabet = symbols.alphabet(shape).unwrap_or_default();
    let spells = |symbol: &u8| word.as_bytes().eq_ignore_ascii_case(&[*symbol]);
    if let Some(position) = alphabet.iter().position(spells) {
        return Some(Some(shape.digit_at(position).get().into()));
    }
    match word {
        "0" | "." | "_" => Some(None),
        number => number.parse().ok().map(Some),
    }
}

impl Record {
    /// The attempt in the column with this name or dotted path, or by default the stated solution.
    /// It is `None` if the record has no such column, or is a bad one.
    pub fn attempt(&self, field: Option<&str>) -> Option<Result<Attempt, ReadError>> {
        let puzzle = self.puzzle().ok()?;
        let stated = if field.is_none() { self.stated_solution() } else { None };
        // A grid that adds nothing may only be the puzzle, repeated above some moves.
        if let Some(Ok(grid)) = &stated
            && grid != puzzle.givens()
        {
            return Some(Ok(Attempt::Grid(grid.clone())));
        }
        let columns = self.columns();
        let value = match field {
            Some(path) => value_at(path, &columns),
            None => solution_column(&columns).map(|position| &columns[position].1),
        };
        match value {
            Some(value) => Some(Attempt::read(&Attempt::text_of(value), puzzle, self.symbols())),
            None => stated.map(|stated| stated.map(Attempt::Grid)),
        }
    }
}

/// The column of this name, in any case, or the value that a dotted path leads to.
fn value_at<'a>(path: &str, columns: &'a [(String, Value)]) -> Option<&'a Value> {
    let column = |wanted: &str| {
        let is_wanted = |(name, _): &&(String, Value)| name.trim().eq_ignore_ascii_case(wanted);
        columns.iter().find(is_wanted).map(|(_, value)| value)
    };
    column(path).or_else(|| {
        let (first, rest) = path.split_once('.')?;
        column(first)?.pointer(&format!("/{}", rest.replace('.', "/")))
    })
}
