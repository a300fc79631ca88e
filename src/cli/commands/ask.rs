//! Asks one [`Question`] of every puzzle in the input, and prints the results in order.
//!
//! This module checks that the question suits the input and the output format, opens both, and
//! chooses the engine and the use of threads.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use satdoku::{Batch, Encoding, Puzzle, Record, cnf::Engine, io::InputFormat};

use super::question::{Answerer, Question};
use crate::cli::{
    driver::{OnClosedPipe, drive_until},
    input,
    options::{Input, Printing, Reading, Work},
    output::Output,
    print::{Format, Layout, Printer, Subject},
    progress::Extent,
    records::Inputs,
    status::Status,
};

pub struct Request {
    pub question: Question,
    pub input: Input,
    pub printing: Printing,
    /// The encoding that the user chose, in place of the fastest.
    pub encoding: Option<Encoding>,
    /// The argument of `--attempt`.
    pub attempt: Option<PathBuf>,
}

impl Request {
    pub fn new(question: Question, input: Input, printing: Printing) -> Self {
        Self { question, input, printing, encoding: None, attempt: None }
    }

    pub fn run(self, work: &Work) -> Result<Status> {
        let Self { question, input, printing, encoding, attempt: attempt_file } = self;
        let Input { sources, reading } = input;
        let path = printing.destination.path.as_deref();

        let is_live = input::is_live(&sources);
        let has_line_per_record = printing.format.is_some_and(Format::has_line_per_record);
        let mut options = reading.options();
        options.lockstep =
            is_live && has_line_per_record && attempt_file.is_none() && path.is_none();
        // Another program may be sending one puzzle at a time, and waiting for each answer. Reading
        // ahead to a second puzzle would then block forever.
        let is_dialogue = has_line_per_record
            && (options.format == Some(InputFormat::Line) || options.is_in_lockstep());
        let mut inputs = input::open_with(&sources, options)?;

        if let Some(format) = printing.format {
            check_format(&question, format)?;
            format.check_room(|most| inputs.peek(most + 1).len() > most)?;
        }
        let several = is_dialogue || inputs.peek(2).len() > 1;
        let attempt = match &attempt_file {
            Some(_) if several => {
                bail!("--attempt goes with one puzzle, and the input has several")
            }
            Some(argument) => read_attempt(argument, &mut inputs, &reading)?,
            None => None,
        };

        let output = Output::open_while_reading(path, &sources, attempt_file.as_ref())?;
        let mut printer = work.printer(printing.format);
        printer.replaces_input = output.replaces(&sources);
        printer.batch = batch_for(&question, &printer, several, encoding);
        let extent = match input::total_bytes(&sources) {
            Some(bytes) if several => Extent::Bytes(bytes),
            _ => Extent::Unknown,
        };
        let on_closed_pipe = match question {
            Question::Check if several && is_live => OnClosedPipe::GiveUp,
            Question::Check => OnClosedPipe::Finish,
            _ => OnClosedPipe::Stop,
        };

        drive_until(on_closed_pipe, printer, output, extent, |printer, deliver| {
            let first = inputs.peek(if is_dialogue { 1 } else { 2 });
            let mut layout = layout_for(&question, printer, several, &first);
            layout.names_inputs = inputs.source_count > 1;
            let answerer = Answerer { batch: printer.batch.clone(), attempt };
            let effort = |puzzle: &Puzzle| question.effort(&printer.batch, puzzle);
            let mut totals =
                printer.run_over(inputs.chunks(), &layout, deliver, effort, |chunk, page| {
                    answerer.answer(&question, chunk, page);
                });
            totals.is_lossy |= !keeps_puzzle(&question, &layout);
            if let Question::Solve | Question::SolveAll(_) | Question::Check | Question::Count(_) =
                question
            {
                totals.by_kernel = Some(printer.batch.answered_by_kernel());
            }
            Ok(totals)
        })
    }
}

fn check_format(question: &Question, format: Format) -> Result<()> {
    if !question.suits(format) {
        let (command, ..) = question.describe();
        let names = Format::names_where(|other| question.suits(other));
        bail!("the result of {command} cannot be written as {format}; choose one of {names}");
    }
    Ok(())
}

/// Reads the attempt in the shape and the symbols of the input's puzzle. If that is a bad record
/// there is no way to, and the record's own error is reported in its turn.
fn read_attempt(argument: &Path, inputs: &mut Inputs, reading: &Reading) -> Result<Option<Puzzle>> {
    let Some(record) = inputs.peek(1).pop() else { return Ok(None) };
    let Ok(puzzle) = record.puzzle() else { return Ok(None) };
    let positions = input::positions(argument, record, reading).context("--attempt")?;
    let Ok([attempt]) = <[Puzzle; 1]>::try_from(positions) else {
        bail!("--attempt takes one grid, and its input has several")
    };
    if !attempt.shape().has_cells_of(puzzle.shape()) {
        bail!("--attempt must have the puzzle's size");
    }
    Ok(Some(attempt))
}

/// The printer's batch, set up for this question.
fn batch_for(
    question: &Question,
    printer: &Printer,
    several: bool,
    encoding: Option<Encoding>,
) -> Batch {
    let mut solver = printer.batch.solver().clone();
    if let Some(encoding) = encoding {
        solver = solver.encoding(encoding);
    }
    let batch = printer.batch.with_solver(solver);
    match question {
        // These come through SAT for a single puzzle, whatever the engine.
        Question::Solve | Question::Check | Question::Forced(_) if !several => {
            batch.engine(Engine::Sat)
        }
        _ => batch,
    }
}

/// The layout of the output, which the `first` records of the input decide.
fn layout_for(question: &Question, printer: &Printer, several: bool, first: &[&Record]) -> Layout {
    let (_, subject, heading) = question.describe();
    let model = first.iter().find(|record| record.puzzle().is_ok()).or(first.first()).copied();
    let mut layout = printer.layout(subject, several, model, heading);
    // A grid without its rules would be another puzzle.
    let has_rules = |record: &Record| {
        record.puzzle().is_ok_and(Puzzle::is_variant) || !record.unapplied().is_empty()
    };
    if printer.format.is_none() && subject == Subject::Puzzle && model.is_some_and(has_rules) {
        layout.format = Format::Rules;
    }
    layout
}

/// Whether the puzzle can be read back from the output: it is shown, or stands in a field beside
/// its result.
fn keeps_puzzle(question: &Question, layout: &Layout) -> bool {
    let is_shown = *question == Question::Show && !layout.format.is_picture();
    let is_beside_result = layout.format.has_fields() && layout.subject != Subject::Puzzle;
    is_shown || is_beside_result
}
