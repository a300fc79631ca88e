//! The Solve view's questions. Verdicts and files come from the same printer as the command line's.

use std::num::NonZeroUsize;

use satdoku::{
    Batch, Dimacs, Encoding, Solver,
    internal::{Inputs, Message, Printer, Question, Telling, unapplied_comments},
};
use serde_json::json;

use crate::source::{Reply, Source, failure};

pub fn read(source: &Source) -> Reply {
    let (record, count) = source.record()?;
    let mut reply = match record.puzzle() {
        Ok(puzzle) => {
            json!({
                "board": satdoku::internal::board(puzzle, record.symbols()),
                "title": record.title(),
                "warnings": record.warnings(),
                "unapplied": if record.is_partial() { record.unapplied() } else { &[] },
            })
        }
        Err(error) => failure(error),
    };
    reply["count"] = count.into();
    Ok(reply)
}

/// The text of the puzzle with another given. Cells and digits count from 0.
pub fn edit(source: &Source, cell: usize, digit: Option<usize>) -> Reply {
    let (puzzle, record) = source.puzzle()?;
    let shape = puzzle.shape();
    let mut givens = puzzle.givens().clone();
    givens.set(
        shape.cells().nth(cell).ok_or("there is no such cell")?,
        digit.and_then(|digit| shape.all_digits().iter().nth(digit)),
    );
    Ok(json!({ "text": record.to_rules(&puzzle.with_givens(givens), record.symbols()) }))
}

/// What a command prints: `out`, and its `warnings`.
pub fn run(source: &Source, command: &str, format: &str) -> Reply {
    let (puzzle, record) = source.puzzle()?;
    let mut out = Vec::new();
    let mut warnings = Vec::new();
    let mut printer = Printer::new(Batch::new(Solver::new()));
    printer.threads = Some(NonZeroUsize::MIN);
    let question = match command.split_once(" --by ") {
        Some((_, level)) => Question::Forced(level.parse()?),
        None if command == "check" => Question::Check,
        None if command == "diagnose" => Question::Diagnose(None),
        None if command == "encode" => {
            out.extend(unapplied_comments(&record).bytes());
            Dimacs::default().write(&puzzle, &mut out)?;
            return Ok(json!({ "out": String::from_utf8(out)? }));
        }
        None if command == "explain" => {
            printer.explain(
                &record,
                None,
                Encoding::default(),
                None,
                Telling::Html,
                &mut |sheet, _| out.extend(&sheet.out),
            )?;
            return Ok(json!({ "out": String::from_utf8(out)? }));
        }
        None => Question::Show,
    };
    // A lone puzzle keeps its own text, with its title and its rules in prose.
    let text = if source.record()?.1 == 1 {
        source.text.clone()
    } else {
        record.to_rules(&puzzle, record.symbols())
    };
    let inputs =
        Inputs::new([("the puzzle".to_owned(), Ok(text.as_bytes()))].into_iter(), source.options());
    printer.format = Some(format.parse()?);
    let mut errors = Vec::new();
    printer.answer(&question, inputs, &mut |sheet, _| {
        out.extend(&sheet.out);
        errors.extend(sheet.messages.iter().filter_map(|message| match message {
            Message::Error(failure) => Some(failure.clone()),
            _ => None,
        }));
        warnings.extend(sheet.messages.iter().filter_map(|message| {
            if let Message::Warning(text) = message { Some(text.clone()) } else { None }
        }));
    })?;
    if let Some(error) = errors.pop() {
        return Err(error.into());
    }
    Ok(json!({ "out": String::from_utf8(out)?, "warnings": warnings }))
}

/// The step with this number, from 1, and its picture. There is no step once the grid is full.
pub fn hint(source: &Source, number: usize) -> Reply {
    let (puzzle, record) = source.puzzle()?;
    let mut hints = Solver::new().hints(&puzzle, record.position().ok(), record.symbols())?;
    let step = hints.nth(number.saturating_sub(1)).transpose()?;
    Ok(
        json!({ "picture": step.as_ref().and_then(|_| hints.to_svg(record.caption())), "step": step }),
    )
}
