//! The `shuffle` command, which prints random disguises of each puzzle.
//!
//! Each record of the input becomes so many new ones, which are then printed as `show` would print
//! them.

use std::{iter, sync::Arc};

use anyhow::{Result, bail};
use satdoku::{Grid, Puzzle, Record, Symbols};
use serde::Serialize;

use crate::cli::{
    driver::drive,
    input,
    options::{Input, Printing, Work, random_seed},
    output::Output,
    print::{Field, Format, Gist, Heading, Outcome, Page, Subject},
    progress::Extent,
    records::{Chunk, JOB},
    status::Status,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How many disguises of each puzzle to print
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// The same seed gives the same disguises [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(Arguments { input, count, seed, printing }: Arguments, work: &Work) -> Result<Status> {
    let Input { sources, reading } = input;
    let mut inputs = input::open(&sources, &reading)?;
    let count = count as usize;
    if let Some(format) = printing.format {
        format.check_room(|most| inputs.peek(most + 1).len().saturating_mul(count) > most)?;
    }
    let output = Output::open_while_reading(printing.destination.path.as_deref(), &sources, None)?;
    if output.replaces(&sources) {
        bail!(
            "the disguises cannot replace their input, as that would lose the puzzles themselves"
        );
    }
    let seed = seed.unwrap_or_else(random_seed);

    let names_inputs = inputs.source_count > 1;
    let first = inputs.peek(2);
    let model = first.iter().copied().find(|record| record.puzzle().is_ok());
    let printer = work.printer(printing.format.or(model.and_then(Format::that_keeps_columns)));
    let several = count > 1 || first.len() > 1;
    let mut layout = printer.layout(Subject::Grid, several, model, Disguised::HEADING);
    layout.names_inputs = names_inputs;

    drive(printer, output, Extent::Unknown, |printer, deliver| {
        let mut next_index = 1;
        let chunks = inputs.chunks().flat_map(|chunk| in_disguises(chunk, count, seed));
        let numbered = chunks.map(move |chunk| {
            let first_index = next_index;
            next_index += chunk.records.len() as u64;
            Chunk { first_index, ..chunk }
        });
        Ok(printer.run_over(
            numbered,
            &layout,
            deliver,
            |_| 1,
            |chunk, page| page.each(chunk, print),
        ))
    })
}

/// Chunks of the disguises of a chunk's records. A record that has none is passed on as it is.
fn in_disguises(mut chunk: Chunk, count: usize, seed: u64) -> impl Iterator<Item = Chunk> {
    let originals = (chunk.first_index..).zip(std::mem::take(&mut chunk.records));
    let mut records = originals.flat_map(move |(number, record)| {
        let disguises = record.disguises(seed, number).ok();
        let refused = disguises.is_none().then_some(record);
        disguises.into_iter().flatten().take(count).chain(refused)
    });
    let source = Arc::clone(&chunk.source);
    let disguised = iter::from_fn(move || {
        let records = Vec::from_iter(records.by_ref().take(JOB));
        (!records.is_empty()).then(|| Chunk::of(Arc::clone(&source), records))
    });
    // What is left of the chunk tells of an error that ended its input.
    disguised.chain([chunk])
}

fn print(page: &mut Page<'_>, record: &Record, puzzle: &Puzzle) {
    if let Some(problem) = record.why_no_disguise() {
        return page.refuse_record(problem);
    }
    let solution = record.stated_solution().and_then(Result::ok);
    page.print(puzzle, &Disguised { solution });
}

/// A puzzle in disguise, with its stated solution. In CSV, that stands in its own column.
#[derive(Serialize)]
struct Disguised {
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Grid>,
}

impl Outcome for Disguised {
    const HEADING: Heading = Heading::NONE;

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        []
    }

    fn json(&self, _: &Symbols) -> impl Serialize {
        self
    }

    fn gist(&self) -> Gist {
        Gist::Nothing
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.puzzle(puzzle);
    }
}
