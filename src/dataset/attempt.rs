//! Reads somebody's attempt at a puzzle, which is a grid or a list of moves.
//!
//! A language model may put either among words, and may name a cell or a digit that the grid does
//! not have. That is a mistake to be scored, and no error in the input.

use std::{borrow::Cow, fmt, sync::LazyLock};

use regex_lite::{Captures, Regex};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::{
    format::{ReadError, Record},
    puzzle::{Cell, Digit, Grid, Puzzle, Shape, Symbols},
    read::{grids_in_answer, solution_column},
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

    /// Reads a grid, or moves such as `r1c2=6`, from a text that may have words too.
    ///
    /// Of several grids, the last counts that could be an answer: it is not just the puzzle, and has
    /// not changed most of the givens. Moves count only if there is no such grid.
    ///
    /// # Errors
    /// If the text has neither a grid nor moves, and is not empty.
    pub fn read(text: &str, puzzle: &Puzzle, symbols: &Symbols) -> Result<Self, ReadError> {
        let text = without_markdown(text.trim());
        if text.is_empty() {
            return Ok(Self::blank(puzzle));
        }
        let givens = puzzle.givens();
        let shape = puzzle.shape();
        // Twenty-seven moves of three numbers each would pass for the cells of a 9x9.
        if let Ok(lists) = serde_json::from_str::<Vec<[u8; 3]>>(&text)
            && !lists.is_empty()
            && shape.columns() != 3
        {
            return Err(ReadError::new(
                "lists of three numbers are not read; write moves as r1c2=6",
            ));
        }
        let moves = moves_in(&text, shape, symbols);
        let rest = if moves.is_empty() { Cow::from(&*text) } else { MOVE.replace_all(&text, "\n") };
        if !moves.is_empty() && rest.len() < shape.cell_count() {
            return Ok(Self::Moves(moves));
        }
        let found = grids_in_answer(rest.trim(), shape, symbols);
        let mut grids = found.earlier.iter().chain(&found.last);
        match grids.rfind(|grid| could_answer(grid, givens)) {
            Some(grid) => Ok(Self::Grid(grid.clone())),
            None if moves.is_empty() => found.last.map(Self::Grid),
            None => Ok(Self::Moves(moves)),
        }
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

/// The text without the bold type, headings, quotes and JSON in which replies are often dressed.
fn without_markdown(text: &str) -> Cow<'_, str> {
    static DRESSING: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = concat!(
            r"(?m)^[ \t]*(?:#+|>+)[ \t]*",
            r"|^[ \t]*[-*] (?<bullet>\**[A-Za-z]{3})",
            r#"|\{\s*"\w+":\s*(?<field>"[^"]*")\s*\}"#,
        );
        Regex::new(pattern).expect("the pattern is valid")
    });
    static BOLD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(^|[^*0-9.])\*\*([^*\n]+)\*\*($|[^*0-9])").expect("the pattern is valid")
    });
    if !text.contains(['#', '>', '-', '*', '{']) {
        return text.into();
    }
    let plain = DRESSING.replace_all(text, |found: &Captures<'_>| match found.name("field") {
        Some(field) => serde_json::from_str(field.as_str()).unwrap_or_default(),
        None => found.name("bullet").map_or("", |word| word.as_str()).to_owned(),
    });
    // A match uses up the space after it, which the next one may need.
    let once = BOLD.replace_all(&plain, "$1$2$3");
    BOLD.replace_all(&once, "$1$2$3").into_owned().into()
}

fn could_answer(grid: &Grid, givens: &Grid) -> bool {
    let pairs = grid.numbers().iter().zip(givens.numbers());
    let changed = pairs.filter(|&(&own, &given)| own != 0 && given != 0 && own != given).count();
    grid.numbers() != givens.numbers() && 2 * changed <= givens.filled_count()
}

fn moves_in(text: &str, shape: Shape, symbols: &Symbols) -> Vec<Move> {
    if !text.contains('=') {
        return Vec::new();
    }
    let read = |found: Captures<'_>| {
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
        let columns = self.columns();
        let value = match field {
            Some(path) => value_at(path, &columns),
            None => solution_column(&columns).map(|position| &columns[position].1),
        };
        match value {
            Some(value) => Some(Attempt::read(&Attempt::text_of(value), puzzle, self.symbols())),
            None if field.is_none() => {
                self.stated_solution().map(|stated| stated.map(Attempt::Grid))
            }
            None => None,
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
