use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use anyhow::Result;
use clap::ValueEnum;
use satdoku::{AtMostOne, Comparison, Encoding};

use crate::{
    in_order::in_order,
    input::{BadInput, Chunk, Chunks},
    options::{Destination, Input, Work, choice},
    output::Output,
    progress::{self, Extent},
    session,
    status::Status,
    terminal,
};

/// Measure the encodings side by side over a file of puzzles
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku compare puzzles.txt --at-most-one pairwise,binary")]
pub struct Compare {
    #[command(flatten)]
    input: Input,
    /// Which encodings to measure [default: all]
    #[arg(long, value_delimiter = ',', value_parser = choice(Encoding::ALL, Encoding::name))]
    encoding: Vec<Encoding>,
    /// How "at most one" becomes clauses; name several to compare them too
    #[arg(long, value_name = "METHOD", value_delimiter = ',', default_value = "pairwise", value_parser = choice(AtMostOne::ALL, AtMostOne::name))]
    at_most_one: Vec<AtMostOne>,
    /// A table to read, or data
    #[arg(long, short, help_heading = "Output", default_value = "table")]
    format: Tabulation,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, ValueEnum)]
enum Tabulation {
    #[value(alias = "grid")]
    Table,
    Csv,
}

impl Compare {
    pub fn run(self, work: &Work) -> Result<Status> {
        let encodings = if self.encoding.is_empty() { Encoding::ALL } else { &self.encoding };
        let blank: Vec<Comparison> = encodings
            .iter()
            .flat_map(|&encoding| self.at_most_one.iter().map(move |&method| Comparison::new(encoding, method)))
            .collect();
        let chunks = Chunks::open(&self.input.sources, self.input.reading.options())?;
        let mut output = Output::open(self.destination.path.as_deref())?;
        let extent = chunks.total_bytes().map_or(Extent::Unknown, Extent::Bytes);

        let (mut rows, mut status) = (blank.clone(), Status::Success);
        let measure = |chunk: Chunk, emit: &mut dyn FnMut((Chunk, Vec<Comparison>), usize)| {
            let mut part = blank.clone();
            part.iter_mut().for_each(|row| chunk.puzzles().for_each(|puzzle| row.measure(puzzle, &work.solver())));
            let bytes = size_of_val(&chunk.records[..]);
            emit((chunk, part), bytes);
        };
        let add = |(chunk, part): (Chunk, Vec<Comparison>)| {
            rows.iter_mut().zip(&part).for_each(|(row, more)| row.merge(more));
            progress::PUZZLES_DONE.fetch_add(chunk.records.len() as u64, Relaxed);
            let bad = chunk.records.iter().filter_map(|record| record.puzzle().err());
            let bad = bad.map(|error| BadInput { name: chunk.source.clone(), error: error.clone() }.into());
            bad.chain(chunk.error).for_each(|error| status = terminal::fail(&error));
        };
        let jobs = chunks.flat_map(|chunk| session::cut(chunk, session::sat_effort));
        progress::during(extent, None, || in_order(jobs, work.threads(), measure, add));

        if rows[0].puzzles == 0 {
            return Ok(status);
        }
        output.put(
            match self.format {
                Tabulation::Table => table(&rows),
                Tabulation::Csv => csv(&rows),
            }
            .as_bytes(),
        );
        output.finish()?;
        for row in rows.iter().filter(|row| row.timed_out > 0) {
            terminal::warn(&format!(
                "incomplete: time ran out on {} puzzles under {}",
                row.timed_out,
                row.encoding.name()
            ));
            status = status.max(Status::TimedOut);
        }
        Ok(status)
    }
}

fn milliseconds(time: Duration, over: u64) -> String {
    format!("{:.3}", 1e3 * time.as_secs_f64() / over as f64)
}

fn table(rows: &[Comparison]) -> String {
    let line = |[encoding, method, rest @ ..]: [String; 8]| {
        let figures: String =
            rest.iter().zip([10, 10, 17, 17, 10, 10]).map(|(text, width)| format!("{text:>width$}")).collect();
        format!("{encoding:<10}{method:<11}{figures}\n")
    };
    let head =
        ["encoding", "at most one", "variables", "clauses", "by propagation", "by probing", "mean ms", "worst ms"];
    let body = rows.iter().map(|row| {
        let share = |solved: u64| format!("{solved} {:>5.1}%", 100.0 * solved as f64 / row.puzzles as f64);
        line([
            row.encoding.name().to_owned(),
            row.at_most_one.name().to_owned(),
            (row.variables / row.puzzles).to_string(),
            (row.clauses / row.puzzles).to_string(),
            share(row.by_propagation),
            share(row.by_probing),
            milliseconds(row.total_time, row.puzzles),
            milliseconds(row.worst_time, 1),
        ])
    });
    [line(head.map(str::to_owned))].into_iter().chain(body).collect()
}

fn csv(rows: &[Comparison]) -> String {
    let mut text =
        "encoding,at_most_one,puzzles,variables,clauses,by_propagation,by_probing,timed_out,mean_ms,worst_ms\n"
            .to_owned();
    for row in rows {
        let counts = [
            row.puzzles,
            row.variables / row.puzzles,
            row.clauses / row.puzzles,
            row.by_propagation,
            row.by_probing,
            row.timed_out,
        ];
        let (mean, worst) = (milliseconds(row.total_time, row.puzzles), milliseconds(row.worst_time, 1));
        let counts = counts.map(|count| count.to_string()).join(",");
        text += &format!("{},{},{counts},{mean},{worst}\n", row.encoding.name(), row.at_most_one.name());
    }
    text
}
