//! Splitting a row of a table into fields.
//!
//! The fields are slices of the line, so that a million rows need no allocation
//! and an error can point at its column; a CSV crate gives neither.

use std::borrow::Cow;

/// What parts the columns. A space stands for any run of white space.
pub const DELIMITERS: [u8; 6] = [b',', b'\t', b';', b'|', b':', b' '];

/// The fields of a line, with their quotes but without the space around them.
#[derive(Clone)]
pub struct Fields<'a> {
    rest: Option<&'a str>,
    delimiter: u8,
}

impl<'a> Fields<'a> {
    #[inline]
    pub fn new(line: &'a str, delimiter: u8) -> Self {
        let line = match delimiter {
            b' ' => line.trim(),
            b'|' => line.trim().strip_prefix('|').map_or(line, |inner| inner.strip_suffix('|').unwrap_or(inner)),
            _ => line,
        };
        Self { rest: Some(line), delimiter }
    }

    /// All that is left, as one field.
    pub fn rest(self) -> Option<&'a str> {
        self.rest.map(str::trim)
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.rest?;
        let rest = if self.delimiter == b' ' { rest.trim_ascii_start() } else { rest.trim_start_matches(' ') };
        let quoted = quoted_length(rest).unwrap_or(0);
        let after = &rest.as_bytes()[quoted..];
        let end = match self.delimiter {
            b' ' => memchr::memchr2(b' ', b'\t', after),
            delimiter => memchr::memchr(delimiter, after),
        };
        self.rest = end.map(|end| &rest[quoted + end + 1..]);
        Some(rest[..end.map_or(rest.len(), |end| quoted + end)].trim_ascii_end())
    }
}

/// The length of the quoted text that a field starts with, if it is closed.
#[inline]
fn quoted_length(field: &str) -> Option<usize> {
    let mut rest = field.strip_prefix('"')?;
    loop {
        rest = &rest[rest.find('"')? + 1..];
        match rest.strip_prefix('"') {
            Some(after_doubled_quote) => rest = after_doubled_quote,
            None => return Some(field.len() - rest.len()),
        }
    }
}

/// Whether the line ends inside a quoted field.
pub fn is_open(line: &str, delimiter: u8) -> bool {
    memchr::memchr(b'"', line.as_bytes()).is_some()
        && Fields::new(line, delimiter).any(|field| field.starts_with('"') && quoted_length(field).is_none())
}

/// The text that a field stands for.
pub fn unquoted(field: &str) -> Cow<'_, str> {
    match quoted_length(field) {
        Some(length) if length == field.len() => field[1..length - 1].replace("\"\"", "\"").into(),
        _ => field.into(),
    }
}

/// A grid's field without quotes, or the `'` and `="..."` that keep it text in a spreadsheet.
#[inline]
pub fn bare(field: &str) -> &str {
    field.trim_matches(['"', '\'', '=', '`', ' '])
}
