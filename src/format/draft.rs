//! A draft is a record that is still being read.
//!
//! Readers return a [`Draft`], and only a draft can be changed. It may hold doubts, such as a
//! sentence that could be a rule. The only way to turn it into a [`Record`] is to
//! [conclude](Draft::conclude_all) it, which settles those. So no record can reach a caller with a
//! doubt that was never weighed.

use std::{ops::Deref, sync::Arc};

use super::{Passage, Problem, ReadError, Record, Remedy, Warning, csv::Table, record::Notes};
use crate::puzzle::Puzzle;

pub struct Draft(pub(super) Record);

/// A draft answers the same questions as a record, but lists no unapplied parts yet.
impl Deref for Draft {
    type Target = Record;

    #[inline]
    fn deref(&self) -> &Record {
        &self.0
    }
}

impl Draft {
    /// A reader that does not know its line gives 0, and its caller uses [`Draft::or_invalid`].
    #[inline]
    pub fn new(line: u64, puzzle: Result<Puzzle, ReadError>) -> Self {
        Self(Record::new(line, puzzle))
    }

    /// The draft that was read at this line, or a bad one.
    pub fn or_invalid(line: u64, read: Result<Self, ReadError>) -> Self {
        match read {
            Ok(Self(record)) => Self(Record { line, ..record }),
            Err(error) => Self::new(line, Err(error)),
        }
    }

    /// A saved game, in which only the givens are clues.
    pub fn played(puzzle: Puzzle, position: Puzzle) -> Self {
        let mut draft = Self::new(0, Ok(puzzle));
        draft.set_position(position);
        draft
    }

    #[inline]
    pub fn in_row(self, row: Passage, table: &Arc<Table>) -> Self {
        Self(Record { row: Some((row, Arc::clone(table))), ..self.0 })
    }

    /// Notes that the puzzle was found in a prompt. The other words on its line are then no columns
    /// of the input.
    pub fn set_in_prompt(&mut self) {
        self.0.row = None;
        self.notes().is_in_prompt = true;
    }

    pub(crate) fn notes(&mut self) -> &mut Notes {
        self.0.notes.get_or_insert_default()
    }

    pub fn warn(&mut self, warning: impl Into<Problem>) {
        self.notes().warnings.push(Warning::new(warning));
    }

    /// Changes the puzzle, if there is one. If the change fails, the record becomes a bad one.
    pub fn amend(&mut self, change: impl FnOnce(&mut Puzzle) -> Result<(), ReadError>) {
        if let Ok(puzzle) = &mut self.0.puzzle
            && let Err(error) = change(puzzle)
        {
            self.0.puzzle = Err(error);
        }
    }

    pub(super) fn puzzle_mut(&mut self) -> Option<&mut Puzzle> {
        self.0.puzzle.as_mut().ok()
    }

    pub fn into_puzzle(self) -> Result<Puzzle, ReadError> {
        self.0.puzzle
    }

    /// Keeps the position that a player has reached, if it holds more than the givens.
    pub fn set_position(&mut self, position: Puzzle) {
        let Ok(puzzle) = self.puzzle() else { return };
        if puzzle.givens() == position.givens() && position.marks().is_none() {
            return;
        }
        let text = "this is a game in progress, and only its givens are clues";
        self.warn(Problem::new(text).with(Remedy::UseThePosition));
        self.notes().position = Some(position);
        self.notes().has_unread_parts = true;
    }
}
