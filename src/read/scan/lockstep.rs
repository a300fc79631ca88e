//! Reads for a program that sends one line, and waits for its answer before it sends the next.
//!
//! Looking ahead, or passing over a line in silence, would leave both programs waiting for ever. So
//! every line but a comment or a table's header becomes a record here, a bad one if need be.

use std::sync::Arc;

use super::Scanner;
use crate::{
    format::{Passage, ReadError, Record, Remedy, csv::Table},
    read::{
        classify::{Kind, classify},
        line,
        options::InputFormat,
        structured,
    },
};

impl Scanner<'_> {
    pub(super) fn read_in_lockstep(&mut self, line: &Passage) -> Result<(), ReadError> {
        let plain = line.plain();
        let is_json = self.context.options.format == Some(InputFormat::Json);
        let kind = classify(&plain, self.context.options.symbols.as_ref());
        if kind == Kind::Comment {
            self.remarks.add(line.line, &plain);
            return Ok(());
        }
        if !is_json && !self.has_records() && self.heading.is_none() && line::is_header(&plain) {
            self.heading = Some(line.clone());
            return Ok(());
        }
        if let Some(heading) = self.heading.take() {
            self.table = Table::headed(&heading, &plain, self.context.options.field.as_deref())
                .map(Arc::new);
        }

        let before = self.batch.len();
        let refusal =
            |problem: &str| Record::new(line.line, Err(plain.error(plain.trim(), problem)));
        let headed_table = self.table.clone().filter(|table| table.has_header());
        match (kind, headed_table) {
            _ if is_json && !plain.trim_start().starts_with(['[', '{', '"']) => {
                self.batch.push(refusal("expected JSON"))
            }
            _ if is_json => self.read_json_in_lockstep(line)?,
            (_, Some(table)) => {
                let record = self.record_of_row(line.clone(), &table);
                self.batch.push(record);
            }
            (Kind::Structure(start), _) if line.is_char_boundary(start) => {
                structured::read(line, start, &mut self.context, &mut self.batch)?;
            }
            (Kind::Rule, _) => {
                let error = plain.error(plain.trim(), "this is a rule, and no puzzle");
                self.batch.push(Record::new(line.line, Err(error.with(Remedy::AddRuleToEach))));
            }
            (Kind::Empty | Kind::Prose, _) => {}
            _ => {
                self.expect_field(&plain, Kind::Puzzle)?;
                self.read_puzzle_line(line, &plain);
            }
        }
        if self.batch.len() == before {
            self.batch.push(refusal("expected a puzzle: through a pipe, each line gets an answer"));
        }
        Ok(())
    }

    /// A value goes on in the next line only if its first breaks off where indented JSON would.
    fn read_json_in_lockstep(&mut self, line: &Passage) -> Result<(), ReadError> {
        let is_indented = line.trim_end().ends_with(['[', '{']) || line.trim_end().ends_with("],");
        let value =
            if is_indented { structured::gather(line, 0, &mut self.lines)? } else { line.clone() };
        structured::read(&value, 0, &mut self.context, &mut self.batch)
    }
}
