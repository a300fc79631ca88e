//! Tells what of a record would be lost if it were written out and read again.
//!
//! A front end asks this before it lets its results replace an input, and to warn of a format that
//! drops something.

use super::{ReadOptions, Reader};
use crate::{format::Record, puzzle::Puzzle};

impl Record {
    /// Whether the input had nothing but the puzzle: no column, title, solution or warning.
    #[inline]
    pub fn is_bare(&self) -> bool {
        self.row.is_none() && self.notes.is_none()
    }

    /// Whether it is a row of a table, such as a CSV file.
    pub fn is_table_row(&self) -> bool {
        self.row.is_some()
    }

    /// Whether the input holds more than any output keeps, such as rule text or a saved game.
    pub fn has_unread_parts(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| notes.has_unread_parts)
    }

    /// Whether a row of a table would be read as `puzzle` again. The row has `text` in the puzzle's
    /// column, or else the givens, and those of this record's columns that `is_kept` accepts.
    ///
    /// Rules may survive there, in a link or in other columns.
    pub fn survives_as_row(
        &self,
        puzzle: &Puzzle,
        text: Option<&str>,
        is_kept: impl Fn(&str) -> bool,
    ) -> bool {
        if text.is_none() && !puzzle.shape().is_usual() {
            return false;
        }
        let read = |text: &str| Reader::new(text.as_bytes(), ReadOptions::default()).next()?.ok();
        // A line of cells does not tell every board, nor all its digits, so it is really read.
        let line = puzzle.givens().to_string();
        let Some(mut again) = text.and_then(read).or_else(|| read(&line)) else { return false };
        let mut columns = self.columns();
        columns.retain(|(name, _)| is_kept(name));
        again.apply_fields(&columns).is_ok() && again.puzzle() == Ok(puzzle)
    }
}
