use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use anyhow::Result;
use clap::ValueEnum;
use satdoku::{AtMostOne, Comparison, Encoding};
use serde_json::{Map, Value};

use crate::{
    in_order::in_order,
    input::{BadInput, Chunk, Chunks},
    options::{Destination, Input, Work, choice},
    output::Output,
    progress::{self, Extent},
    report::plain_text,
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Tabulation {
    #[value(alias = "grid")]
    Table,
    Csv,
    Json,
}

impl Compare {
    pub fn run(self, work: &Work) -> Result<Status> {
        let encodings = if self.encoding.is_empty() { Encoding::ALL } else { &self.encoding };
        let blank: Vec<Comparison> = encodings
            .iter()
            .flat_map(|&encoding| self.at_most_one.iter().map(move |&method| Comparison::new(encoding, method)))
            .collect();
        let chunks = Chunks::open(&self.input.sources, self.input.reading.options())?;
        let mut output = Output::open_beside(self.destination.path.as_deref(), &self.input.sources)?;
        if self.format == Tabulation::Table {
            output.warn_of_extension(&["csv", "json"]);
        }
        let extent = chunks.total_bytes().map_or(Extent::Unknown, Extent::Bytes);

        let (mut rows, mut status, mut is_cut_short) = (blank.clone(), Status::Success, false);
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
            is_cut_short |= chunk.error.is_some();
            bad.chain(chunk.error).for_each(|error| status = terminal::fail(&error));
        };
        let jobs = chunks.flat_map(|chunk| session::cut(chunk, session::sat_effort));
        progress::during(extent, None, || in_order(jobs, work.threads(), measure, add));

        if rows[0].puzzles == 0 || is_cut_short {
            return Ok(status);
        }
        let text = match self.format {
            Tabulation::Table => table(&rows),
            Tabulation::Csv => csv(&rows),
            Tabulation::Json => rows.iter().map(|row| format!("{}\n", Value::from(fields(row)))).collect(),
        };
        output.put(text.as_bytes());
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

/// To the microsecond.
fn milliseconds(time: Duration, over: u64) -> f64 {
    (1e6 * time.as_secs_f64() / over as f64).round() / 1e3
}

fn table(rows: &[Comparison]) -> String {
    let line = |[encoding, method, rest @ ..]: [String; 8]| {
        let figures = rest.iter().zip([5, 7, 12, 12, 8, 8]).map(|(text, width)| format!(" {text:>width$}"));
        format!("{encoding:<10}{method:<11}{}\n", figures.collect::<String>())
    };
    let head = ["encoding", "at most one", "vars", "clauses", "propagation", "probing", "mean ms", "worst ms"];
    let body = rows.iter().map(|row| {
        let share = |solved: u64| format!("{solved} {:>5.1}%", 100.0 * solved as f64 / row.puzzles as f64);
        line([
            row.encoding.name().to_owned(),
            row.at_most_one.name().to_owned(),
            (row.variables / row.puzzles).to_string(),
            (row.clauses / row.puzzles).to_string(),
            share(row.by_propagation),
            share(row.by_probing),
            format!("{:.3}", milliseconds(row.total_time, row.puzzles)),
            format!("{:.3}", milliseconds(row.worst_time, 1)),
        ])
    });
    [line(head.map(str::to_owned))].into_iter().chain(body).collect()
}

fn fields(row: &Comparison) -> Map<String, Value> {
    let fields: [(&str, Value); 10] = [
        ("encoding", row.encoding.name().into()),
        ("at_most_one", row.at_most_one.name().into()),
        ("puzzles", row.puzzles.into()),
        ("variables", (row.variables / row.puzzles).into()),
        ("clauses", (row.clauses / row.puzzles).into()),
        ("by_propagation", row.by_propagation.into()),
        ("by_probing", row.by_probing.into()),
        ("timed_out", row.timed_out.into()),
        ("mean_ms", milliseconds(row.total_time, row.puzzles).into()),
        ("worst_ms", milliseconds(row.worst_time, 1).into()),
    ];
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn csv(rows: &[Comparison]) -> String {
    let header = fields(&rows[0]).keys().cloned().collect();
    let body = rows.iter().map(|row| fields(row).values().map(plain_text).collect());
    [header].into_iter().chain(body).map(|cells: Vec<String>| cells.join(",") + "\n").collect()
}
