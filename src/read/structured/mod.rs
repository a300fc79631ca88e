//! Reads puzzles from nested lists and objects, such as JSON or a Python literal, and from
//! OpenSudoku's XML.
//!
//! The text of one value is gathered (`extent`) and parsed into a tree (`parse`). The tree is then
//! searched for puzzles (`locate`), and each becomes a [`Record`] (`grid`, `object`). One document
//! may hold any number of them.

mod cell_objects;
mod chat;
mod extent;
mod grid;
mod locate;
mod object;
mod parse;
mod template;

pub use extent::gather;
pub use template::Template;

use super::{cells::Context, classify::opening, line, lines::Lines, words::without_comment};
use crate::format::{
    Passage, ReadError, Record,
    json::{Form, Node},
    limits, opensudoku, quoted,
};
use grid::{is_collection, read_grid};
use locate::{Fields, Location};
use parse::parse;

/// Reads the values that follow one another in a passage, from the byte `start`.
///
/// # Errors
/// If too many of its records are bad to go on.
pub fn read(
    passage: &Passage,
    start: usize,
    context: &mut Context,
    records: &mut Vec<Record>,
) -> Result<(), ReadError> {
    let path = context.options.field.clone().unwrap_or_default();
    let mut document =
        Document { passage, context, records, counted: (0, passage.line), errors: 0 };
    let mut rest = &passage[start..];
    loop {
        match parse(rest, passage) {
            Ok((node, after)) => {
                document.collect(&node, &path)?;
                rest = after.trim_start_matches([' ', ',', '\t']);
            }
            Err(error) => return document.push(rest, Err(error)),
        }
        if !rest.starts_with(['[', '{']) {
            // Another statement may follow on the same line.
            let statement = if rest.contains(';') { without_comment(rest) } else { "" };
            let Some(start) = opening(statement) else { return Ok(()) };
            rest = &rest[start..];
        }
    }
}

/// Reads the rest of the input as one OpenSudoku document.
pub fn read_xml(
    first: &Passage,
    lines: &mut Lines<'_>,
    context: &mut Context,
    records: &mut Vec<Record>,
) -> Result<(), ReadError> {
    let mut text = first.trim_start().to_owned();
    while let Some(line) = lines.next()? {
        text.extend(["\n", &line]);
        if text.len() > limits::DOCUMENT {
            return Err(first.error(first, limits::exceeded("this XML document", limits::DOCUMENT)));
        }
    }
    context.has_skipped_text = true;
    let passage = &Passage::new(text, first.line);
    let mut document =
        Document { passage, context, records, counted: (0, passage.line), errors: 0 };
    opensudoku::games(passage)?.into_iter().try_for_each(|(start, data)| {
        let data = data.ok_or_else(|| passage.error(start, "this game has no data attribute"));
        let read = data.and_then(|cells| match opensudoku::read_saved(cells) {
            Some(saved) => passage.place(cells, saved),
            None => line::read_text(cells, passage, document.context),
        });
        document.push(start, read)
    })
}

struct Document<'a> {
    passage: &'a Passage,
    context: &'a mut Context,
    records: &'a mut Vec<Record>,
    /// The byte offset and line number of the latest record. Counting on from there avoids
    /// rescanning the document.
    counted: (usize, u64),
    errors: usize,
}

impl Document<'_> {
    /// Adds a record for the node if it is a puzzle, or else for each puzzle inside it. `path` is
    /// what remains of the caller's dotted path, and is empty if the puzzles are to be found
    /// by their names and form.
    fn collect(&mut self, node: &Node<'_>, path: &str) -> Result<(), ReadError> {
        let read = match &node.form {
            Form::Object(fields) => match locate::locate(fields, path, self.passage) {
                Location::Inside(wrapper, inner, rest) => {
                    return self.collect_wrapped(inner, wrapper, rest);
                }
                location => Ok(object::read(node, fields, location, self.passage, self.context)),
            },
            Form::List(items) if is_collection(items, self.passage) => {
                return items.iter().try_for_each(|item| self.collect(item, path));
            }
            _ if path.is_empty() => {
                let read = read_grid(node, self.passage, None, self.context);
                // A bare chat or prompt has no field in which its words could be kept.
                self.context.has_skipped_text |= read.as_ref().is_ok_and(Record::is_in_prompt);
                read
            }
            _ => Err(self
                .passage
                .error(node.text, format!("expected an object with the field {}", quoted(path)))),
        };
        self.push(node.text, read)
    }

    /// Adds the puzzles in `inner`, a field of a wrapper object such as `{"puzzles": [...]}`.
    fn collect_wrapped(
        &mut self,
        inner: &Node<'_>,
        wrapper: &Fields<'_>,
        path: &str,
    ) -> Result<(), ReadError> {
        if let Some(setting) = object::setting_beside(wrapper) {
            let problem = "this field stands beside the puzzles; put it in an object with each one";
            return self.push(inner.text, Err(self.passage.error(setting, problem)));
        }
        self.context.has_skipped_text |= wrapper.len() > 1;
        let before = self.records.len();
        self.collect(inner, path)?;
        let beside = object::stating_rules(wrapper, &|_, node| std::ptr::eq(node, inner));
        for record in self.records[before..].iter_mut().filter(|_| !beside.is_empty()) {
            object::apply_beside(record, &beside, inner.text, self.passage);
        }
        if let Some(first) = self.records.get_mut(before).filter(|_| object::has_solutions(wrapper))
        {
            first.warn("the solutions beside the puzzles were not read; put each in an object with its puzzle");
        }
        Ok(())
    }

    fn push(&mut self, start: &str, read: Result<Record, ReadError>) -> Result<(), ReadError> {
        let (from, line) = self.counted;
        let to = self.passage.offset_of(start).max(from);
        self.counted = (
            to,
            line + memchr::memchr_iter(b'\n', self.passage[from..to].as_bytes()).count() as u64,
        );
        let record = Record::or_invalid(self.counted.1, read);
        self.errors += usize::from(record.puzzle().is_err());
        self.records.push(record);
        if self.errors < limits::ERRORS_PER_DOCUMENT {
            return Ok(());
        }
        Err(self
            .passage
            .error(start, format!("giving up after {} bad records in one document", self.errors)))
    }
}
