//! The `duplicates` command, which finds puzzles that are the same up to symmetry and relabelling
//! of the digits.
//!
//! Every puzzle's fingerprint is kept, so unlike most commands this one needs more memory as the
//! input grows.

mod register;

use std::{path::PathBuf, slice};

use anyhow::Result;
use satdoku::{Puzzle, Symbols, setting::Likeness};
use serde::Serialize;
use serde_json::json;

use crate::cli::{
    driver::drive,
    input,
    message::{Failure, inert},
    options::{Input, Printing, Work, choice},
    output::Output,
    print::{
        Deliver, Field, Format, Gist, Heading, Outcome, Page, Printer, Sheet, Shown, Subject,
        Totals,
    },
    progress::Extent,
    records::Inputs,
    status::Status,
};
use register::{Original, Register};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Look for each puzzle in this file instead
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// What must be the same in disguise; solution also finds a copy with a given more or less
    #[arg(long = "by", value_name = "WHAT", default_value = "puzzle")]
    #[arg(value_parser = choice(Likeness::ALL))]
    likeness: Likeness,
    /// Print the other puzzles instead, with their columns
    #[arg(long)]
    drop: bool,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Arguments { input, against, likeness, drop, printing } = arguments;
    let Input { sources, reading } = input;
    let known = match &against {
        Some(file) => Some(input::open(slice::from_ref(file), &reading)?),
        None => None,
    };
    let mut inputs = input::open(&sources, &reading)?;
    let path = printing.destination.path.as_deref();
    let output = Output::open_while_reading(path, &sources, against.as_ref())?;
    let model = inputs.peek(2).into_iter().find(|record| record.puzzle().is_ok());
    let own_format = if drop { model.and_then(Format::that_keeps_columns) } else { None };
    let mut printer = work.printer(printing.format.or(own_format));
    printer.replaces_input = output.replaces(&sources);

    drive(printer, output, Extent::Unknown, |printer, deliver| {
        if let Some(format) = printer.format
            && (format.is_picture() || !(drop || format.holds_words()))
        {
            let problem = format!("the result of duplicates cannot be written as {format}");
            return Err(Failure::new(problem));
        }
        let mut register = Register::new(printer.batch.clone(), likeness, drop);
        let mut status = Status::Success;
        if let Some(known) = known {
            let loaded = load(printer, &register, known, deliver);
            // If the known puzzles could not be read to the end, a duplicate could pass for new.
            if loaded.is_broken() {
                return Ok(loaded);
            }
            status = loaded.status;
            register.close();
        }
        let mut totals = print(printer, &register, inputs, drop, deliver);
        totals.status = totals.status.max(status);
        totals.is_lossy |= !drop;
        Ok(totals)
    })
}

/// Enters the puzzles of `--against`, and prints nothing but the messages about them.
fn load(printer: &Printer, register: &Register, known: Inputs, deliver: Deliver<'_>) -> Totals {
    let only_messages = &mut |sheet: &Sheet, totals: &Totals| {
        deliver(&Sheet::of_messages(sheet.messages.clone()), totals);
    };
    let mut layout = printer.own_layout(true);
    layout.replaces_input = false;
    printer.run_over(
        known.chunks(),
        &layout,
        only_messages,
        |puzzle| register.effort(puzzle),
        |chunk, page| {
            register.each(chunk, page, |page, _, _, _| page.qualify(Gist::Other, false));
        },
    )
}

/// Prints each puzzle that repeats another or, with `drops`, all the others.
fn print(
    printer: &Printer,
    register: &Register,
    mut inputs: Inputs,
    drops: bool,
    deliver: Deliver<'_>,
) -> Totals {
    let model = inputs.peek(2).into_iter().find(|record| record.puzzle().is_ok());
    let mut layout = if drops {
        printer.layout(Subject::Grid, true, model, Shown::HEADING)
    } else {
        printer.layout(Subject::Word, true, model, Repeat::HEADING)
    };
    layout.needs_header = drops;
    layout.names_inputs = inputs.source_count > 1;
    printer.run_over(
        inputs.chunks(),
        &layout,
        deliver,
        |puzzle| register.effort(puzzle),
        |chunk, page| {
            register.each(chunk, page, |page, record, puzzle, original| {
                *page.totals.repeats.get_or_insert(0) += u64::from(original.is_some());
                match original {
                    None if drops => page.print(puzzle, &Shown),
                    Some(same_as) if !drops => {
                        page.print(
                            puzzle,
                            &Repeat { index: page.index, line: record.line(), same_as },
                        );
                    }
                    _ => page.qualify(Gist::Other, false),
                }
            });
        },
    )
}

/// A puzzle that repeats an earlier one.
struct Repeat {
    index: u64,
    line: u64,
    same_as: Original,
}

impl Outcome for Repeat {
    const HEADING: Heading =
        Heading::of(&["index", "line", "same_as_file", "same_as_index", "same_as_line"]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        [
            Field::Number(self.index),
            Field::Number(self.line),
            Field::Text(self.same_as.file.clone()),
            Field::Number(self.same_as.index),
            Field::Number(self.same_as.line),
        ]
    }

    fn json(&self, _: &Symbols) -> impl Serialize {
        json!({ "same_as": self.same_as })
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.raise(Status::Negative);
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        let Original { file, line, .. } = &self.same_as;
        let text = format!("{}: line {}: the same as {file}, line {line}", page.source, self.line);
        page.line(&inert(&text));
    }
}
