//! Prints notes, warnings and errors on standard error, in colour where that is supported.
//!
//! The progress bar is hidden while a message is written.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use satdoku::{ReadError, Stop};

use crate::cli::{
    advice,
    message::{Failure, Message},
    progress,
    status::Status,
};

pub fn write(messages: &[Message]) {
    if messages.is_empty() {
        return;
    }
    let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let lines: String = messages.iter().map(|message| message.to_lines(has_colour)).collect();
    // If standard error is gone, there is nobody left to tell.
    progress::around(|| {
        let _ = if has_colour {
            anstream::stderr().write_all(lines.as_bytes())
        } else {
            io::stderr().write_all(lines.as_bytes())
        };
    });
}

pub fn note(text: impl Into<String>) {
    write(&[Message::Note(text.into())]);
}

pub fn warn(text: impl Into<String>) {
    write(&[Message::Warning(text.into())]);
}

/// Warns that work stopped early, and of the `consequence`.
pub fn incomplete(stop: &Stop, consequence: &str) -> Status {
    warn(format!("incomplete: {stop}, and {consequence}"));
    Status::Incomplete
}

pub fn fail(error: &anyhow::Error) -> Status {
    let place = error.downcast_ref::<Failure>().and_then(|failure| failure.place.clone());
    let remedies = error.downcast_ref::<ReadError>().map_or(&[][..], ReadError::remedies);
    let text = advice::advised(&format!("{error:#}"), remedies);
    write(&[Message::Error(Failure { text, place })]);
    Status::Failed
}
