//! The notes, warnings and errors that go to standard error beside the results.
//!
//! Messages often quote the input, which may contain escape sequences. Such characters are
//! replaced, so that a file cannot control the user's terminal.

use satdoku::{ReadError, io::Place};

use crate::cli::advice;

pub const RED: &str = "\x1b[1m\x1b[31m";
pub const CYAN: &str = "\x1b[36m";
const YELLOW: &str = "\x1b[1m\x1b[33m";

/// A request that cannot be met, or a fault in a named input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Failure {
    pub text: String,
    /// Where the fault is, if it is in a line of input.
    pub place: Option<Place>,
}

impl Failure {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), place: None }
    }

    /// A fault that the library found while reading.
    pub fn of_reading(error: &ReadError) -> Self {
        Self { text: advice::error(error), place: error.place().cloned() }
    }

    /// A fault with the whole record that starts on this line.
    pub fn of_record(line: u64, problem: impl std::fmt::Display) -> Self {
        Self::new(format!("line {line}: {problem}"))
    }

    /// The same fault, with the name of its input in front.
    pub fn in_input(self, name: &str) -> Self {
        Self { text: format!("{name}: {}", self.text), place: self.place }
    }
}

/// Something for standard error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Note(String),
    /// Something that could make a result misleading.
    Warning(String),
    /// Why a result is missing.
    Error(Failure),
}

impl Message {
    /// The lines to show, with control characters from the input replaced.
    pub fn to_lines(&self, has_colour: bool) -> String {
        match self {
            Self::Note(text) => inert(text) + "\n",
            Self::Warning(text) => {
                format!("{} {}\n", styled(YELLOW, "warning:", has_colour), inert(text))
            }
            Self::Error(Failure { text, place }) => {
                let mut lines = format!("{} {}\n", styled(RED, "error:", has_colour), inert(text));
                if let Some(place) = place {
                    lines += &point_at(place, has_colour);
                }
                lines
            }
        }
    }
}

/// The line of input, with a `^` below the fault.
fn point_at(Place { line, excerpt, offset, .. }: &Place, has_colour: bool) -> String {
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(*offset);
    let pointer = styled(RED, "^", has_colour);
    format!(" {line} | {}\n {gutter} | {indent}{pointer}\n", inert(excerpt))
}

pub fn styled(colour: &str, text: &str, has_colour: bool) -> String {
    if has_colour { format!("{colour}{text}\x1b[0m") } else { text.to_owned() }
}

/// Whether a character could move the cursor, or reorder the text around it.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces the characters that a terminal would act on. It replaces one for one, so a `^` below
/// stays aligned.
pub fn inert(text: &str) -> String {
    text.replace('\t', " ").replace(is_unsafe, "\u{fffd}")
}
