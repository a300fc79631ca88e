//! From the files that people have to puzzles.
//!
//! [`lines`] decodes the text once. [`classify`] says what each line looks
//! like, and [`scan`] hands it to one of a few general readers:
//!
//! | Reader | Reads |
//! |---|---|
//! | [`mod@line`] | one puzzle per line, alone or in a column of a table |
//! | [`grid`] | one row per line: bare, framed, or from a spreadsheet |
//! | [`structured`] | nested lists and objects: JSON, Python, C |
//! | [`xml`], [`fpuzzles`], [`rules`] | those formats |
//!
//! The readers only find which pieces of text are the cells; [`cells`] decides
//! what they mean. None of them gathers digits until it has enough.

mod cells;
mod classify;
mod error;
mod fpuzzles;
mod grid;
mod limits;
mod line;
mod lines;
mod passage;
mod record;
mod rules;
mod scan;
mod sdk;
mod structured;
mod xml;

use std::{fmt, io::Read, str::FromStr};

pub use error::{Place, ReadError};
pub use record::Record;

pub(crate) use {rules::apply as apply_rules, structured::apply_candidates};

use crate::puzzle::{Puzzle, Rule, Shape, Symbols};
use scan::Scanner;

/// A family of layouts, for input that detection cannot settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// One puzzle per line. Each is returned without waiting for the next.
    Line,
    /// One row per line.
    Grid,
    /// Separated fields: a table of puzzles, or a sheet with a field per cell.
    Csv,
    /// JSON or JSON Lines.
    Json,
    /// Text that starts with `satdoku 1`.
    Rules,
}

impl InputFormat {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Line, Self::Grid, Self::Csv, Self::Json, Self::Rules];

    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Rules => "rules",
        }
    }
}

/// What the caller knows about the input. By default everything is detected.
///
/// ```
/// use satdoku::{ReadOptions, Reader};
///
/// let mut options = ReadOptions::default();
/// options.symbols = Some("WORD".parse()?);
/// options.rules.push("diagonal".parse()?);
/// let record = Reader::new("WORD............".as_bytes(), options).next().expect("there is a record")?;
/// assert_eq!(record.into_puzzle()?.givens().numbers()[..4], [1, 2, 3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The layout.
    pub format: Option<InputFormat>,
    /// The shape of the boxes, and so the size.
    pub shape: Option<Shape>,
    /// The characters that stand for the digits.
    pub symbols: Option<Symbols>,
    /// Rules to add to every puzzle.
    pub rules: Vec<Rule>,
}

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
/// let records = Reader::new(text.as_bytes(), ReadOptions::default()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(records[0].id(), Some("7".into()));
/// assert!(records[0].puzzle().is_ok() && records[1].puzzle().is_err());
/// # Ok::<(), satdoku::ReadError>(())
/// ```
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    ready: std::vec::IntoIter<Record>,
}

impl<'a> Reader<'a> {
    /// A reader of UTF-8, UTF-16 or Windows-1252 text. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a, options: ReadOptions) -> Self {
        Self { scanner: Scanner::new(Box::new(source), options), ready: Vec::new().into_iter() }
    }

    /// The records that have arrived so far: at least one, or none at the end.
    ///
    /// # Errors
    /// As for the iterator.
    pub fn next_batch(&mut self) -> Result<Vec<Record>, ReadError> {
        if self.ready.len() > 0 { Ok(self.ready.by_ref().collect()) } else { self.scanner.next_batch() }
    }

    /// Whether text seems meant as a puzzle, sound or not, and not as a file name.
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

    /// Reads exactly one puzzle in any layout. Use a [`Reader`] to see warnings too.
    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut puzzles = Reader::new(text.as_bytes(), ReadOptions::default()).map(|record| record?.into_puzzle());
        match (puzzles.next().transpose()?, puzzles.next().transpose()?) {
            (Some(puzzle), None) => Ok(puzzle),
            _ => Err(ReadError::new("expected one puzzle, found several")),
        }
    }
}
