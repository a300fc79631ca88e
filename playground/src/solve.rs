//! The Solve view's questions. Each reply is the library's own value, as JSON.

use satdoku::{Level, Setter, Solver, Stop};
use serde_json::{Value, json};

use crate::source::{Reply, Source, failure};

pub fn read(source: &Source) -> Reply {
    let (record, count) = source.record()?;
    let mut reply = match record.puzzle() {
        Ok(puzzle) => {
            let warnings = record.other_warnings().iter().map(|warning| warning.message());
            json!({
                "board": satdoku::internal::board(puzzle, record.symbols()),
                "title": record.title(),
                "warnings": Value::from_iter(warnings),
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
    let cell = shape.cells().nth(cell).ok_or("there is no such cell")?;
    let digit = digit.and_then(|digit| shape.all_digits().iter().nth(digit));
    let mut givens = puzzle.givens().clone();
    givens.set(cell, digit)?;
    let edited = puzzle.with_givens(givens)?;
    Ok(json!({ "text": record.to_rules(&edited, record.symbols()) }))
}

/// The answer by the rules that were applied. The page knows from `read` whether those are all.
pub fn check(source: &Source) -> Reply {
    let (puzzle, _) = source.puzzle()?;
    Ok(json!(Solver::new().check(&puzzle).known()?))
}

pub fn forced(source: &Source, level: &str) -> Reply {
    let (puzzle, _) = source.puzzle()?;
    let forced = match level.parse()? {
        Level::Exact => Solver::new().candidates(&puzzle, Level::Exact),
        level => Solver::new().forced(&puzzle, level),
    };
    finished(forced.stop.as_ref())?;
    Ok(json!(forced))
}

/// The diagnosis in `sentences`, and the indices of the `cells` that they are about.
pub fn diagnose(source: &Source) -> Reply {
    let (puzzle, record) = source.puzzle()?;
    let diagnosis = Setter::new(Solver::new()).diagnose(&puzzle);
    finished(diagnosis.stop.as_ref())?;
    let told = diagnosis.explain(&puzzle, record.symbols(), record.is_partial());
    let sentences = told.sentences.iter().map(|sentence| sentence.text.as_str());
    let cells = puzzle.shape().cells().enumerate();
    let cells = cells.filter(|(_, cell)| told.cells.contains(cell)).map(|(index, _)| index);
    Ok(json!({ "sentences": Value::from_iter(sentences), "cells": Value::from_iter(cells) }))
}

/// The step with this number, from 1, and its picture. There is no step once the grid is full.
pub fn hint(source: &Source, number: usize) -> Reply {
    let (puzzle, record) = source.puzzle()?;
    let mut hints = Solver::new().hints(&puzzle, record.position().ok(), record.symbols())?;
    let step = hints.nth(number.saturating_sub(1)).transpose()?;
    let picture = if step.is_some() { hints.to_svg(record.caption()) } else { None };
    Ok(json!({ "picture": picture, "step": step }))
}

/// The page sets no time limit, so work stops only for a reason that it must show as an error.
fn finished(stop: Option<&Stop>) -> Result<(), Stop> {
    stop.cloned().map_or(Ok(()), Err)
}
