//! Writes a result as one line of JSON.
//!
//! The object has the record's place in the input, the puzzle, the input's own columns, the fields
//! of the result and any warnings, in that order.

use std::{io, mem};

use satdoku::{Puzzle, Record};
use serde::Serialize;
use serde_json::{Map, Value, ser::Formatter};

use super::Page;
use crate::cli::message::is_unsafe;

#[derive(Serialize)]
pub struct Line<'a, T> {
    pub index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<&'a str>,
    #[serde(flatten)]
    pub puzzle: Option<&'a Puzzle>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub unapplied: &'a [String],
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub columns: Map<String, Value>,
    #[serde(flatten)]
    pub end: End<'a, T>,
}

#[derive(Serialize)]
pub struct End<'a, T> {
    #[serde(flatten)]
    pub result: T,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub warnings: &'a [String],
}

/// A JSON formatter that also escapes the characters that a terminal would act on, beyond those
/// that JSON requires.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte <= b'~') {
            return out.write_all(text.as_bytes());
        }
        for c in text.chars() {
            if is_unsafe(c) {
                write!(out, "\\u{:04x}", c as u32)?;
            } else {
                write!(out, "{c}")?;
            }
        }
        Ok(())
    }
}

pub fn write(out: &mut Vec<u8>, value: &impl Serialize) {
    let mut serializer = serde_json::Serializer::with_formatter(out, Inert);
    value.serialize(&mut serializer).expect("results have only plain values");
}

impl Page<'_> {
    /// Writes the current entry with its warnings, as one line.
    pub(super) fn json_line(&mut self, puzzle: Option<&Puzzle>, result: impl Serialize) {
        let warnings = mem::take(&mut self.warnings);
        self.json(puzzle, result, &warnings);
        self.out.push(b'\n');
    }

    /// Writes the current entry without its line end. A bad record has no puzzle.
    pub fn json(&mut self, puzzle: Option<&Puzzle>, result: impl Serialize, warnings: &[String]) {
        let mut id = None;
        let mut columns = Map::new();
        // A bad record keeps its puzzle's text, so that nothing is lost.
        let puzzle_column = puzzle.and(self.record).and_then(Record::puzzle_column);
        let own = self.record.map(Record::columns).unwrap_or_default();
        for (column, (mut name, value)) in own.into_iter().enumerate() {
            if id.is_none() && name.eq_ignore_ascii_case("id") {
                id = Some(value);
            } else if Some(column) != puzzle_column {
                if columns.contains_key(&name) {
                    name = format!("{name}_{}", column + 1);
                }
                columns.insert(name, value);
            }
        }
        let file = self.layout.names_inputs.then_some(self.source);
        let line = self.record.map(|record| record.line());
        let entry = Line {
            index: self.index,
            file,
            line,
            id,
            title: self.record.and_then(Record::title),
            author: self.record.and_then(Record::author),
            puzzle,
            unapplied: self.record.map_or(&[], Record::unapplied),
            columns,
            end: End { result, warnings },
        };
        write(&mut self.out, &entry);
    }
}
