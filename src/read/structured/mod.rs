//! Reads puzzles from nested lists and objects, such as JSON or a Python literal.
//!
//! The text of one value is gathered (`extent`) and parsed into a tree (`parse`). The tree is then
//! searched for puzzles (`locate`), and each becomes a [`Draft`] (`grid`, `object`). One document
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

use super::{cells::Context, classify::opening, words::without_comment};
use crate::format::{
    Draft, Passage, ReadError,
    document::Collector,
    json::{Fields, Form, Node},
    quoted,
};
use grid::{is_collection, read_grid};
use locate::Location;
use parse::parse;

/// Reads the values that follow one another in a passage, from the byte `start`.
///
/// # Errors
/// If too many of its records are bad to go on.
pub fn read(
    passage: &Passage,
    start: usize,
    context: &mut Context,
    records: &mut Vec<Draft>,
) -> Result<(), ReadError> {
    let path = context.options.field.clone().unwrap_or_default();
    let mut document = Document { passage, context, found: Collector::new(passage, records) };
    let mut rest = &passage[start..];
    loop {
        match parse(rest, passage) {
            Ok((node, after)) => {
                document.collect(&node, &path)?;
                rest = after.trim_start_matches([' ', ',', '\t']);
            }
            Err(error) => return document.found.push(rest, Err(error)),
        }
        if !rest.starts_with(['[', '{']) {
            // Another statement may follow on the same line.
            let statement = if rest.contains(';') { without_comment(rest) } else { "" };
            let Some(start) = opening(statement) else { return Ok(()) };
            rest = &rest[start..];
        }
    }
}

struct Document<'a> {
    passage: &'a Passage,
    context: &'a mut Context,
    found: Collector<'a>,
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
                self.context.has_skipped_text |=
                    read.as_ref().is_ok_and(|record| record.is_in_prompt());
                read
            }
            _ => {
                let problem = format!("expected an object with the field {}", quoted(path));
                Err(self.passage.error(node.text, problem))
            }
        };
        self.found.push(node.text, read)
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
            return self.found.push(inner.text, Err(self.passage.error(setting, problem)));
        }
        self.context.has_skipped_text |= wrapper.len() > 1;
        let before = self.found.records.len();
        self.collect(inner, path)?;
        let beside = object::stating_rules(wrapper, &|_, node| std::ptr::eq(node, inner));
        if !beside.is_empty() {
            for record in &mut self.found.records[before..] {
                object::apply_beside(record, &beside, inner.text, self.passage);
            }
        }
        // Round a single object, the wrapper's other fields are that puzzle's own.
        if let (Form::Object(_), [only]) = (&inner.form, &mut self.found.records[before..]) {
            object::keep_outer_fields(only, wrapper, inner);
        }
        if let Some(first) = self.found.records.get_mut(before)
            && object::has_solutions(wrapper)
        {
            first.warn(
                "the solutions beside the puzzles were not read; \
                 put each in an object with its puzzle",
            );
        }
        Ok(())
    }
}
