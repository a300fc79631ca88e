//! The notes, warnings and errors that go to standard error beside the results.
//!
//! Messages often quote the input, which may contain escape sequences. Such characters are
//! replaced, so that a file cannot control the user's terminal.

use super::advice;
use crate::{
    draw::counted,
    format::{Place, ReadError},
};

/// A request that cannot be met, or a fault in a named input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text}")]
pub struct Failure {
    /// What is wrong.
    pub text: String,
    /// Where, if the fault is in a line of input.
    pub place: Option<Place>,
}

impl Failure {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), place: None }
    }

    pub(super) fn in_input(name: &str, error: &ReadError) -> Self {
        Self { text: format!("{name}: {}", advice::error(error)), place: error.place().cloned() }
    }
}

/// Something for standard error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A remark.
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
                let pointer = place.as_ref().map(|Place { line, excerpt, offset, .. }| {
                    let gutter = " ".repeat(line.to_string().len());
                    let indent = " ".repeat(*offset);
                    format!(
                        " {line} | {}\n {gutter} | {indent}{}\n",
                        inert(excerpt),
                        styled(RED, "^", has_colour)
                    )
                });
                format!(
                    "{} {}\n{}",
                    styled(RED, "error:", has_colour),
                    inert(text),
                    pointer.unwrap_or_default()
                )
            }
        }
    }
}

/// Limits the messages about individual records: the first few are shown, and the rest are only
/// counted.
#[derive(Default)]
pub struct Ration {
    /// Whether the results repeat the warnings, so that those need not all be shown either.
    has_fields: bool,
    errors: u64,
    remarks: u64,
}

impl Ration {
    const SHOWN: u64 = 5;

    pub fn new(has_fields: bool) -> Self {
        Self { has_fields, ..Self::default() }
    }

    /// Removes the messages beyond the limit. If `ends_input`, the last one says why the input
    /// ended early, and stays.
    pub fn thin(&mut self, messages: &mut Vec<Message>, ends_input: bool) {
        let last = messages.pop_if(|_| ends_input);
        messages.retain(|message| {
            let count = match message {
                Message::Error(_) => &mut self.errors,
                _ if self.has_fields => &mut self.remarks,
                _ => return true,
            };
            *count += 1;
            *count <= Self::SHOWN
        });
        messages.extend(last);
    }

    /// How many were held back, if any.
    pub fn count(&self) -> Option<Message> {
        let held = [(self.errors, "more error"), (self.remarks, "more remark")]
            .into_iter()
            .filter(|held| held.0 > Self::SHOWN);
        let held: Vec<String> =
            held.map(|(count, what)| counted((count - Self::SHOWN) as usize, what)).collect();
        let place = if self.has_fields { "the results hold" } else { "--format json lists" };
        (!held.is_empty()).then(|| {
            Message::Note(format!(
                "{} not shown; {place} every error and warning",
                held.join(" and ")
            ))
        })
    }
}

pub const RED: &str = "\x1b[1m\x1b[31m";
pub const CYAN: &str = "\x1b[36m";
const YELLOW: &str = "\x1b[1m\x1b[33m";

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
