//! A record is what every reader produces: a puzzle, with whatever else the input said about it.
//!
//! That may be a title, a solution, other columns or a player's progress. A *bad* record holds an
//! error in place of the puzzle, so that one faulty entry can be reported while the rest of the
//! file is still read.

use std::sync::Arc;

use serde_json::Value;

use super::{Passage, ReadError, Warning, csv::Table};
use crate::puzzle::{Grid, Puzzle, Symbols};

/// One entry of the input: a puzzle, or the reason why it is not one.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) line: u64,
    pub(super) puzzle: Result<Puzzle, ReadError>,
    /// A table's row stays text until someone asks for its other columns.
    pub(crate) row: Option<(Passage, Arc<Table>)>,
    pub(crate) notes: Option<Box<Notes>>,
}

/// The details that most records lack. They are boxed, to keep a plain record small.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    pub symbols: Option<Symbols>,
    pub title: Option<String>,
    pub author: Option<String>,
    pub columns: Vec<(String, Value)>,
    /// The column in `columns` that holds the puzzle.
    pub puzzle_column: Option<usize>,
    pub stated_solution: Option<Result<Grid, ReadError>>,
    pub warnings: Vec<Warning>,
    /// The puzzle with a player's digits as givens, and the player's pencil marks.
    pub position: Option<Puzzle>,
    /// Whether the input holds more than any output keeps, such as rules in prose or a saved game.
    pub has_unread_parts: bool,
    /// Whether the puzzle's field holds more than the puzzle, as a prompt does, and so stays an
    /// ordinary column.
    pub is_in_prompt: bool,
    pub unapplied: Unapplied,
    pub drawings: Option<Box<Drawings>>,
}

/// What could be a rule and did not become one. The module `unapplied` fills it in.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Unapplied {
    /// What the readers have reported, until the draft is concluded.
    pub doubts: Vec<Doubt>,
    pub parts: Vec<String>,
    /// Whether the caller vouches that the parts do not matter.
    pub is_vouched: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// A sentence that is no known wording of the rules so far.
    Sentence(String),
    /// A title, which counts if it names a variant that the puzzle lacks.
    Title(String),
    /// The input states no shape for the boxes, and the givens clash in the usual one alone.
    Boxes,
    /// Something that may be a rule, such as a drawing.
    Possible(String),
    /// Something that is surely a rule, so that solving without it makes sense only on request.
    Certain(String),
}

/// The drawings that no clue explains, as f-puzzles writes them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drawings {
    /// Each with the key of the list that it was in.
    pub shapes: Vec<(String, Value)>,
    /// Each with the index of its cell, and its key there.
    pub marks: Vec<(usize, &'static str, Value)>,
}

#[derive(Default)]
pub(crate) struct Credits {
    pub title: Option<String>,
    pub author: Option<String>,
}

impl Record {
    /// A record of nothing but the puzzle. Readers make a `Draft` instead.
    #[inline]
    pub(crate) fn new(line: u64, puzzle: Result<Puzzle, ReadError>) -> Self {
        Self { line, puzzle, row: None, notes: None }
    }

    /// The same notes and columns, beside another puzzle.
    pub(crate) fn with_puzzle(self, puzzle: Puzzle) -> Self {
        Self { puzzle: Ok(puzzle), ..self }
    }

    /// For a saved game, the givens with the player's digits and pencil marks. Otherwise, the
    /// puzzle.
    ///
    /// # Errors
    /// If this is a bad record.
    pub fn position(&self) -> Result<&Puzzle, &ReadError> {
        let puzzle = self.puzzle()?;
        let position = self.notes.as_ref().and_then(|notes| notes.position.as_ref());
        Ok(position.unwrap_or(puzzle))
    }

    /// The line of the input on which the record starts.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The puzzle, with the rules that were applied. See also [`Record::unapplied`].
    ///
    /// # Errors
    /// If this is a bad record.
    #[inline]
    pub fn puzzle(&self) -> Result<&Puzzle, &ReadError> {
        self.puzzle.as_ref()
    }

    /// The puzzle, without the rest, and so without any [unapplied](Record::unapplied) parts.
    ///
    /// # Errors
    /// If this is a bad record.
    pub fn into_puzzle(self) -> Result<Puzzle, ReadError> {
        self.puzzle
    }

    /// How the input wrote its digits.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        const STANDARD: &Symbols = &Symbols::STANDARD;
        self.notes.as_ref().and_then(|notes| notes.symbols.as_ref()).unwrap_or(STANDARD)
    }

    /// The puzzle's title, in formats that have one.
    pub fn title(&self) -> Option<&str> {
        self.notes.as_ref()?.title.as_deref()
    }

    /// Who set the puzzle, in formats that say so.
    pub fn author(&self) -> Option<&str> {
        self.notes.as_ref()?.author.as_deref()
    }

    /// The title and the author to pass on, which a data set has among its columns.
    pub(crate) fn credits(&self) -> Credits {
        let columns = self.columns();
        let own_or_column = |own: Option<&str>, wanted: &str| {
            let column = columns.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
            let text = own.or(column.and_then(|(_, value)| value.as_str()));
            text.map(one_line).filter(|text| !text.is_empty())
        };
        Credits {
            title: own_or_column(self.title(), "title"),
            author: own_or_column(self.author(), "author"),
        }
    }

    /// Things that the user should know of, such as a cage in two pieces, or unapplied parts.
    #[inline]
    pub fn warnings(&self) -> &[Warning] {
        self.notes.as_ref().map_or(&[], |notes| &notes.warnings)
    }

    /// The input's own columns or fields by name, the puzzle's among them. A bare grid has none.
    pub fn columns(&self) -> Vec<(String, Value)> {
        if let Some((row, table)) = &self.row {
            return table.columns(row);
        }
        let Some(notes) = &self.notes else { return Vec::new() };
        let mut columns = notes.columns.clone();
        // A list of 81 values is slow to build, so the fast path for JSON Lines leaves a null in
        // its place.
        if let Some(index) = notes.puzzle_column
            && let Some((_, value @ Value::Null)) = columns.get_mut(index)
            && let Ok(puzzle) = &self.puzzle
        {
            *value = puzzle.givens().numbers().into();
        }
        columns
    }

    /// Which of the [`columns`](Record::columns) holds the puzzle.
    pub fn puzzle_column(&self) -> Option<usize> {
        if self.is_in_prompt() {
            return None;
        }
        match &self.row {
            Some((_, table)) => Some(table.puzzle),
            None => self.notes.as_ref()?.puzzle_column,
        }
    }

    /// Whether the puzzle stands in a longer text, such as a prompt, which stays an ordinary
    /// column.
    pub fn is_in_prompt(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.is_in_prompt)
    }

    /// The value of the column named `id`, in any case.
    pub fn id(&self) -> Option<Value> {
        let columns = self.columns();
        let (_, id) = columns.into_iter().find(|(name, _)| name.eq_ignore_ascii_case("id"))?;
        Some(id)
    }

    /// Whether the title or a column holds U+FFFD, which stands in for bytes that could not be
    /// decoded.
    pub fn has_undecodable_text(&self) -> bool {
        let is_damaged =
            |text: &str| !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
        let is_damaged_column =
            |(name, value): &(String, Value)| is_damaged(name) || is_damaged(&value.to_string());
        if let Some((row, table)) = &self.row
            && (is_damaged(row) || table.names.iter().any(|name| is_damaged(name)))
        {
            return true;
        }
        let Some(notes) = &self.notes else { return false };
        notes.columns.iter().any(is_damaged_column) || self.title().is_some_and(is_damaged)
    }
}

/// The text as one line without control characters, so that every format can hold it unchanged.
pub(crate) fn one_line(text: &str) -> String {
    let sets_direction = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || sets_direction(c);
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ")
}
