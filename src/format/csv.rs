//! Splits a row of CSV or a similar table into fields, and writes fields with the quoting that they
//! need.
//!
//! The fields are slices of the line, so a million rows need no allocation, and an error can point
//! at its column. That is why no CSV crate is used.

use std::borrow::Cow;

use serde_json::Value;

/// The characters that may separate columns. A space stands for any run of white space.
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
            // A row of a Markdown table has a bar at each end.
            b'|' => match line.trim().strip_prefix('|') {
                Some(inner) => inner.strip_suffix('|').unwrap_or(inner),
                None => line,
            },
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
        let rest = if self.delimiter == b' ' {
            rest.trim_ascii_start()
        } else {
            rest.trim_start_matches(' ')
        };
        let quoted = quoted_length(rest).unwrap_or(0);
        let after = &rest.as_bytes()[quoted..];
        let end = match self.delimiter {
            b' ' => memchr::memchr2(b' ', b'\t', after),
            delimiter => memchr::memchr(delimiter, after),
        };
        let Some(end) = end else {
            self.rest = None;
            return Some(rest.trim_ascii_end());
        };
        let length = quoted + end;
        self.rest = Some(&rest[length + 1..]);
        Some(rest[..length].trim_ascii_end())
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
    let has_quote = memchr::memchr(b'"', line.as_bytes()).is_some();
    let is_unclosed = |field: &str| field.starts_with('"') && quoted_length(field).is_none();
    has_quote && Fields::new(line, delimiter).any(is_unclosed)
}

/// Whether every field with a line break is quoted from end to end.
pub fn is_well_quoted(row: &str, delimiter: u8) -> bool {
    Fields::new(row, delimiter)
        .all(|field| !field.contains('\n') || quoted_length(field) == Some(field.len()))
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

/// The columns of a table that has a puzzle in each row.
#[derive(Debug)]
pub struct Table {
    pub delimiter: u8,
    /// The names of the columns. It is empty if the table has no header.
    pub names: Vec<String>,
    pub puzzle: usize,
    pub solution: Option<usize>,
    /// Whether the name of some other column, or its first value, says that it may state rules.
    pub may_state_rules: bool,
    /// The columns that hold free text, such as a title.
    pub remarks: Vec<usize>,
    /// How many columns the header or the first row has.
    pub width: usize,
}

impl Table {
    pub fn name(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => name.clone(),
            _ if column == self.puzzle => "puzzle".to_owned(),
            _ if Some(column) == self.solution => "solution".to_owned(),
            _ => format!("column_{}", column + 1),
        }
    }

    pub fn columns(&self, line: &str) -> Vec<(String, Value)> {
        let mut fields = Fields::new(line, self.delimiter);
        let separate =
            if self.delimiter == b' ' { (self.width - 1).max(self.puzzle + 1) } else { usize::MAX };
        let mut row: Vec<&str> = fields.by_ref().take(separate).collect();
        row.extend(fields.rest());
        row.resize(row.len().max(self.width).max(self.puzzle + 1), "");
        let named = |(column, field)| (self.name(column), unquoted(field).into());
        row.into_iter().enumerate().map(named).collect()
    }
}

/// Whether a spreadsheet would evaluate the text as a formula. A plain number such as -1.5 is
/// harmless.
pub fn is_formula(text: &str) -> bool {
    let is_number = || text.parse::<f64>().is_ok_and(f64::is_finite) && text.len() < 25;
    let starts_as_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    starts_as_formula && !is_number()
}

/// Appends a field, quoted if necessary. Text that a spreadsheet would evaluate as a formula gets a
/// `'` before it.
pub fn write_field(text: &str, out: &mut Vec<u8>) {
    let text: Cow<'_, str> = if is_formula(text) { format!("'{text}").into() } else { text.into() };
    // Semicolons and tabs too, for spreadsheets that would split on those.
    let needs_quotes = text.contains([',', ';', '\t', '"', '\n', '\r'])
        || text.starts_with([' ', '#'])
        || text.ends_with(' ');
    if needs_quotes {
        out.push(b'"');
        out.extend_from_slice(text.replace('"', "\"\"").as_bytes());
        out.push(b'"');
    } else {
        out.extend_from_slice(text.as_bytes());
    }
}
