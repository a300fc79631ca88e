//! Reads for a program that sends one line, and waits for its answer before it sends the next.
//!
//! Looking ahead, or passing over a line in silence, would leave both programs waiting for ever. So
//! every line but a comment or a table's header becomes a record here, a bad one if need be.

use std::sync::Arc;

use super::{
    tables::{self, Tables},
    work::Work,
};
use crate::{
    format::{Passage, Problem, ReadError, Remedy, csv::Table},
    read::{
        classify::{Kind, classify},
        line,
        options::InputFormat,
        structured,
    },
};

/// Reads one line of the input, and adds at least one record unless it is a comment or a header.
pub fn read(line: &Passage, tables: &mut Tables, work: &mut Work<'_>) -> Result<(), ReadError> {
    let plain = line.plain();
    let options = &work.context.options;
    let kind = classify(&plain, options.symbols.as_ref());
    if kind == Kind::Comment {
        work.output.remarks.add(line.line, &plain);
        return Ok(());
    }
    let is_json = options.format == Some(InputFormat::Json);
    let is_first = !work.output.has_records() && tables.heading.is_none();
    if !is_json && is_first && line::is_header(&plain) {
        tables.heading = Some(line.clone());
        return Ok(());
    }
    if let Some(heading) = tables.heading.take() {
        tables.current = Table::headed(&heading, &plain, options.field.as_deref()).map(Arc::new);
    }

    let before = work.output.pending.len();
    if is_json {
        read_json(line, &plain, work)?;
    } else if let Some(table) = tables.headed() {
        let record = tables::record_of_row(line.clone(), table, &mut work.context);
        work.output.pending.push(record);
    } else {
        match kind {
            Kind::Structure(start) if line.is_char_boundary(start) => {
                structured::read(line, start, &mut work.context, &mut work.output.pending)?;
            }
            Kind::Rule => {
                let problem = Problem::new("this is a rule, and no puzzle");
                work.output.refuse(&plain, problem.with(Remedy::AddRuleToEach));
            }
            Kind::Empty | Kind::Prose => {}
            _ => {
                tables::expect_field(&plain, Kind::Puzzle, &mut work.context)?;
                tables.read_puzzle_line(line, &plain, work);
            }
        }
    }
    if work.output.pending.len() == before {
        work.output.refuse(&plain, "expected a puzzle: through a pipe, each line gets an answer");
    }
    Ok(())
}

/// A value goes on in the next line only if its first breaks off where indented JSON would.
fn read_json(line: &Passage, plain: &Passage, work: &mut Work<'_>) -> Result<(), ReadError> {
    if !plain.trim_start().starts_with(['[', '{', '"']) {
        work.output.refuse(plain, "expected JSON");
        return Ok(());
    }
    let is_indented = line.trim_end().ends_with(['[', '{']) || line.trim_end().ends_with("],");
    let value =
        if is_indented { structured::gather(line, 0, &mut work.lines)? } else { line.clone() };
    structured::read(&value, 0, &mut work.context, &mut work.output.pending)
}
