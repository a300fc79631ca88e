//! Reads puzzles from text in whatever layout it comes. A stream of bytes goes in, and a [`Record`]
//! comes out for each puzzle. All guessing about layouts happens here.
//!
//! [`decode`] and [`lines`] turn bytes into lines. [`classify`] says what each looks like, and
//! [`scan`] hands it on. A format with a grammar goes to its row of [`crate::format::table`]. For
//! anything else, one of these readers guesses at the layout:
//!
//! | Reader | Reads |
//! |---|---|
//! | [`mod@line`] | one puzzle per line, alone or in a column of a table |
//! | [`grid`] | one row per line: bare, framed, or from a spreadsheet |
//! | [`structured`] | puzzles somewhere in nested lists and objects: JSON, Python, C |
//!
//! These readers only find which pieces of text are the cells, and [`cells`] decides what they
//! mean. None of them simply collects digits until it has 81, because one lost or stray character
//! would then shift every later cell.

mod cells;
mod classify;
mod decode;
mod documents;
mod embedded;
mod grid;
mod joining;
mod line;
mod lines;
mod numbers;
mod options;
mod round_trip;
mod scan;
mod sdk;
mod stated;
mod structured;
mod words;

use std::{fmt, io::Read, str::FromStr};

pub use decode::TextEncoding;
pub use numbers::NumberReader;
pub use options::{InputFormat, ReadOptions};
pub(crate) use stated::{grids_in_answer, solution_column};

use crate::{
    format::{ReadError, Record},
    puzzle::Puzzle,
};
use scan::Scanner;

/// Reads puzzles from a stream, without holding all of it.
///
/// A bad record is an `Ok` item whose [`Record::puzzle`] is an error, and does
/// not disturb the others. An `Err` item ends the input: it could not be read,
/// it passed a limit, or it held no puzzle.
///
/// ```
/// use satdoku::{ReadOptions, Reader};
///
/// let text = "id,puzzle\n7,.124.43..3121..3\n8,.124.43..3121..\n";
/// let reader = Reader::new(text.as_bytes(), ReadOptions::default());
/// let records = reader.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].id(), Some("7".into()));
/// assert!(records[0].puzzle().is_ok() && records[1].puzzle().is_err());
/// # Ok::<(), satdoku::ReadError>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    ready: std::vec::IntoIter<Record>,
}

impl<'a> Reader<'a> {
    /// A reader of text in the encoding of the options. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self { scanner: Scanner::new(Box::new(source), options), ready: Vec::new().into_iter() }
    }

    /// The records that have arrived so far: at least one, or none at the end.
    ///
    /// Unless the format is [`InputFormat::Line`], the first record is held back until a second
    /// arrives or the input ends, because a rule on a later line could still belong to it.
    ///
    /// # Errors
    /// As for the iterator.
    pub fn next_batch(&mut self) -> Result<Vec<Record>, ReadError> {
        if self.ready.len() > 0 {
            Ok(self.ready.by_ref().collect())
        } else {
            self.scanner.next_batch()
        }
    }

    /// Whether the input so far has had text that no record keeps, such as a comment.
    pub fn has_skipped_text(&self) -> bool {
        self.scanner.has_skipped_text()
    }

    /// Whether the text seems meant as a puzzle, valid or not, rather than as a file name.
    pub fn looks_like_puzzle(text: &str) -> bool {
        classify::looks_like_puzzle(text)
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            match self.scanner.next_batch() {
                Ok(batch) => self.ready = batch.into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.next().map(Ok)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    /// Reads exactly one puzzle in any layout.
    ///
    /// A puzzle with [unapplied](Record::unapplied) parts is an error, since a `Puzzle` cannot
    /// carry them. Use a [`Reader`] for those, and to see warnings.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let record = Record::only(text.as_bytes(), &ReadOptions::default())?;
        if record.is_partial() {
            return Err(ReadError::new(format!(
                "the puzzle was read in part. Not applied: {}",
                record.unapplied_in_brief()
            )));
        }
        record.into_puzzle()
    }
}

impl Record {
    /// Reads a text that holds exactly one puzzle, in any layout.
    ///
    /// # Errors
    /// If it has no puzzle, a bad one, or several.
    pub fn only(text: &[u8], options: &ReadOptions) -> Result<Self, ReadError> {
        // Setting up a reader takes longer than solving a 9x9.
        if let Some(grid) = cells::classic_line(text)
            && options.are_default()
        {
            return Ok(Self::new(1, Ok(Puzzle::new(grid))));
        }
        let mut records = Reader::new(text, options.clone());
        let record = records.next().ok_or_else(|| ReadError::new("no puzzle found"))??;
        record.puzzle().map_err(ReadError::clone)?;
        let Some(second) = records.next() else { return Ok(record) };
        // If what follows is no puzzle, its own error says more.
        second?.into_puzzle()?;
        Err(ReadError::new("expected one puzzle, found several"))
    }
}
