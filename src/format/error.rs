//! Defines the error that every reader returns when its input is not a puzzle.
//!
//! A [`ReadError`] has a message and, if the fault lies at one spot, a [`Place`] with the line, the
//! column and an excerpt of the text. That is enough for a caller to print the line and point at
//! the mistake.

use std::{fmt, io};

use super::problem::{Problem, Remedy};

/// Input that is not a puzzle.
///
/// ```
/// let error = ".124.43..3Q21..3".parse::<satdoku::Puzzle>().unwrap_err();
/// assert_eq!(error.place().map(|place| (place.line, place.column)), Some((1, 11)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

/// The contents of a `ReadError`. They are boxed because every record has room for an error, and
/// should stay small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    problem: Problem,
    place: Option<Place>,
    io_kind: Option<io::ErrorKind>,
}

/// Where in the input something is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character within the line, from 1.
    pub column: usize,
    /// The line's text, or the part of a long line around the column.
    pub excerpt: String,
    /// How many characters of the excerpt come before the column.
    pub offset: usize,
}

impl ReadError {
    pub(crate) fn new(problem: impl Into<Problem>) -> Self {
        Self(Box::new(Details { problem: problem.into(), place: None, io_kind: None }))
    }

    /// A fault with the whole record that starts on this line.
    pub(crate) fn of_record(line: u64, problem: impl fmt::Display) -> Self {
        Self::new(format!("line {line}: {problem}"))
    }

    pub(crate) fn at(place: Place, problem: impl Into<Problem>) -> Self {
        let mut problem = problem.into();
        if place.excerpt.contains(char::REPLACEMENT_CHARACTER) {
            problem = problem.with(Remedy::NameTheEncoding);
        }
        Self(Box::new(Details { problem, place: Some(place), io_kind: None }))
    }

    pub(crate) fn of_io(error: &io::Error) -> Self {
        let problem = Problem::new(format!("cannot read: {error}"));
        Self(Box::new(Details { problem, place: None, io_kind: Some(error.kind()) }))
    }

    /// Adds a remedy.
    pub(crate) fn with(mut self, remedy: Remedy) -> Self {
        self.0.problem = self.0.problem.with(remedy);
        self
    }

    /// The error without its place. That is all that is of use if it was found in a copy of the
    /// input, whose lines and columns the user never saw.
    pub(crate) fn problem(&self) -> Problem {
        self.0.problem.clone()
    }

    /// How reading failed, if the fault lies with the stream and not with its text.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// What is wrong and what was expected. It may quote the input.
    pub fn message(&self) -> &str {
        &self.0.problem.text
    }

    /// All that the caller could do about it. There are two remedies if the fault has one of its
    /// own, and its line also has bytes that could not be decoded.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.problem.remedies
    }

    /// Where the fault is, or `None` if it lies with a whole record or the whole input.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for ReadError {}

/// A piece of input in quotes, short enough for a message.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}", format!("{}...", &text[..end])),
        None => format!("{text:?}"),
    }
}
