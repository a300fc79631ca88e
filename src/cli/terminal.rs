//! Messages on standard error.

use std::io::Write;

use anstyle::{AnsiColor, Style};

use crate::{input::BadInput, progress, status::Status};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Whether a character could move the cursor, or reorder the text around it.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that a terminal shows, and does not obey. Each character keeps its place.
pub fn inert(text: &str) -> String {
    text.replace('\t', " ").replace(is_unsafe, "\u{fffd}")
}

/// JSON escapes the ASCII control characters, but a terminal obeys some others too.
pub fn inert_json(json: &str) -> String {
    json.chars().map(|c| if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }).collect()
}

pub fn warning_line(text: &str) -> String {
    format!("{WARNING}warning:{WARNING:#} {}\n", inert(text))
}

pub fn note_line(text: &str) -> String {
    inert(text) + "\n"
}

/// The error, and under it the offending line if there is one.
pub fn error_lines(error: &anyhow::Error) -> String {
    let mut lines = format!("{ERROR}error:{ERROR:#} {}\n", inert(&format!("{error:#}")));
    if let Some(place) = error.downcast_ref::<BadInput>().and_then(|bad| bad.error.place()) {
        let (number, excerpt) = (place.line.to_string(), inert(&place.excerpt));
        let (gutter, indent) = (" ".repeat(number.len()), " ".repeat(place.offset));
        lines += &format!(" {number} | {excerpt}\n {gutter} | {indent}{ERROR}^{ERROR:#}\n");
    }
    lines
}

/// Writes finished lines. Their colours are dropped unless a terminal wants them.
pub fn write(lines: &str) {
    if lines.is_empty() {
        return;
    }
    let plain = anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never;
    // If standard error is gone, there is nobody left to tell.
    progress::around(|| match plain {
        true => _ = std::io::stderr().write_all(anstream::adapter::strip_str(lines).to_string().as_bytes()),
        false => _ = anstream::stderr().write_all(lines.as_bytes()),
    });
}

pub fn note(text: &str) {
    write(&note_line(text));
}

pub fn warn(text: &str) {
    write(&warning_line(text));
}

pub fn fail(error: &anyhow::Error) -> Status {
    write(&error_lines(error));
    Status::Failed
}
