//! The error that every reader returns when its input is not a puzzle.
//!
//! A [`ReadError`] has a message and, if the fault lies at one spot, a [`Place`] with the line, the
//! column and an excerpt of the text. That is enough for a caller to print the line and point at
//! the mistake.

use std::{fmt, io};

/// Ends a message about text with bytes that could not be decoded.
pub const NAME_THE_ENCODING: &str =
    "; if the input is not UTF-8, name its encoding, as in --input-encoding windows-1252";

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
    message: String,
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
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), place: None, io_kind: None }))
    }

    /// A fault with the whole record that starts on this line.
    pub(crate) fn of_record(line: u64, problem: impl fmt::Display) -> Self {
        Self::new(format!("line {line}: {problem}"))
    }

    pub(crate) fn at(place: Place, message: impl Into<String>) -> Self {
        let mut message = message.into();
        if place.excerpt.contains(char::REPLACEMENT_CHARACTER)
            && !message.ends_with(NAME_THE_ENCODING)
        {
            message += NAME_THE_ENCODING;
        }
        Self(Box::new(Details { message, place: Some(place), io_kind: None }))
    }

    pub(crate) fn of_io(error: &io::Error) -> Self {
        Self(Box::new(Details {
            message: format!("cannot read: {error}"),
            place: None,
            io_kind: Some(error.kind()),
        }))
    }

    /// How reading failed, if the fault lies with the stream and not with its text.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// What is wrong and what was expected. It may quote the input.
    pub fn message(&self) -> &str {
        &self.0.message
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
