//! The two commands that read files from other SAT tools.
//!
//! `decode` turns a SAT solver's model into a grid. `audit` checks whether a DIMACS file from
//! another encoder expresses the rules correctly.

use std::{
    path::{Path, PathBuf},
    slice,
};

use anyhow::{Context, Result};
use satdoku::{
    Auditor, Numbering, Puzzle, Symbols,
    internal::{Format, Judged, Status},
};

use crate::{
    driver::drive,
    input,
    options::{Printing, Reading, Work},
    output::Output,
    progress::Extent,
    terminal,
};

pub fn decode(
    model: &Path,
    source: Option<PathBuf>,
    numbering: Numbering,
    reading: &Reading,
    printing: Printing,
    work: &Work,
) -> Result<Status> {
    // Without --puzzle, the grid must still obey the houses.
    let read =
        source.as_ref().map(|source| input::only(slice::from_ref(source), reading, "--puzzle"));
    let read = read.transpose()?;
    let with_parts =
        read.as_ref().map(|(record, _)| record).filter(|record| !record.unapplied().is_empty());
    let (puzzle, symbols) = match &read {
        Some((record, puzzle)) => (puzzle.clone(), Some(record.symbols().clone())),
        None => reading.options().empty_puzzle()?,
    };
    let (name, text) = input::text(model, reading)?;
    let answers = numbering.decode_all(&text, puzzle.shape());
    let answers = answers.map(|answers| {
        Vec::from_iter(
            answers.into_iter().map(|answer| Judged::new(&work.solver(), answer, &puzzle)),
        )
    });
    let breaks_houses = |answer: &Judged| {
        answer.grid.clone().is_some_and(|grid| Puzzle::new(grid).clash().is_some())
    };
    if answers.as_ref().map_or(true, |answers| breaks_houses(&answers[0]))
        && let Some((shape, likely)) = Numbering::likely(&text)
    {
        let size = shape.size();
        let renumbered =
            if likely == numbering { String::new() } else { format!(" --numbering '{likely}'") };
        terminal::note(format!(
            "the model is a solved {size}x{size} grid under --box {shape}{renumbered}"
        ));
    }
    let answers = answers.context(name)?;
    let sources = Vec::from_iter(source.into_iter().chain([model.to_owned()]));
    let output = Output::open_beside(printing.destination.path.as_deref(), &sources)?;
    drive(work.printer(printing.format, None), output, Extent::Unknown, |printer, deliver| {
        Ok(printer.judged(
            &answers,
            &puzzle,
            with_parts,
            &symbols.unwrap_or(Symbols::STANDARD),
            deliver,
        ))
    })
}

pub fn audit(
    files: &[PathBuf],
    source: Option<PathBuf>,
    numbering: Option<Numbering>,
    reading: &Reading,
    printing: Printing,
    work: &Work,
) -> Result<Status> {
    let options = reading.options();
    let mut auditor = Auditor::default();
    auditor.shape = options.shape;
    auditor.numbering = numbering;
    let wanted = source
        .as_ref()
        .map(|source| input::only(slice::from_ref(source), reading, "--puzzle"))
        .transpose()?;
    let record = wanted.as_ref().map(|(record, _)| record);
    match &wanted {
        Some((_, puzzle)) => auditor.puzzle = Some(puzzle.clone()),
        None => auditor.lines = options.lines,
    }
    let output = Output::open_beside(
        printing.destination.path.as_deref(),
        &[files, source.as_slice()].concat(),
    )?;
    output.warn_of_extension(if printing.format == Some(Format::Grid) {
        &["csv", "json"]
    } else {
        &[]
    });
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    let read = |position: usize| {
        let text = input::text(&files[position], reading)
            .map(|(_, text)| text)
            .map_err(|error| error.root_cause().to_string());
        text.map_err(|problem| {
            problem.strip_prefix(&format!("{}: ", names[position])).unwrap_or(&problem).to_owned()
        })
    };
    drive(
        work.printer(printing.format, None),
        output,
        Extent::Puzzles(files.len() as u64),
        |printer, deliver| Ok(printer.audit(&auditor, record, &names, read, deliver)),
    )
}
