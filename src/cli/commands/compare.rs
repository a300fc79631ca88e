//! The `compare` command, which measures encodings over many puzzles, and prints a [`Comparison`]
//! for each combination of settings.

use std::sync::Mutex;

use anyhow::Result;
use satdoku::{
    Comparison, Encoding, Puzzle, Solver,
    cnf::{AtMostOne, Strategy},
    internal::counted,
};
use serde_json::{Map, Value, json};

use crate::{
    advice,
    driver::drive,
    input,
    message::Failure,
    options::{Destination, Input, Work, choice, words_or},
    output::Output,
    print::{Deliver, Format, Gist, Page, Printer, Totals, plain_text},
    progress::Extent,
    records::{Chunk, Inputs, sat_effort},
    status::Status,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Which encodings to measure [default: minimal, efficient, extended and triad]
    #[arg(long, value_delimiter = ',', value_parser = choice(Encoding::ALL))]
    encoding: Vec<Encoding>,
    /// How "at most one" becomes clauses; name several to compare them too
    #[arg(long, value_name = "METHOD", value_delimiter = ',', default_value = "pairwise")]
    #[arg(value_parser = choice(AtMostOne::ALL))]
    at_most_one: Vec<AtMostOne>,
    /// How the teaching solver searches; name both to compare them too
    #[arg(long, value_name = "STRATEGY", value_delimiter = ',', default_value = "cdcl")]
    #[arg(value_parser = choice(Strategy::ALL))]
    search: Vec<Strategy>,
    /// A table to read, data, or a chart
    #[arg(long, short, help_heading = "Output", default_value = "table")]
    #[arg(value_parser = words_or("table", &[Format::Csv, Format::Json, Format::Svg]))]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Arguments { input, encoding, at_most_one, search, format, destination } = arguments;
    let encodings = if encoding.is_empty() { Encoding::LADDER } else { &encoding };
    let mut rows = Vec::new();
    for &encoding in encodings {
        for &method in &at_most_one {
            for &strategy in &search {
                rows.push(Comparison::new(encoding, method).searching(strategy));
            }
        }
    }
    let inputs = input::open(&input.sources, &input.reading)?;
    let output = Output::open_beside(destination.path.as_deref(), &input.sources)?;
    if format == Format::Grid {
        output.warn_of_extension(&["csv", "json", "svg"]);
    }
    let extent = input::total_bytes(&input.sources).map_or(Extent::Unknown, Extent::Bytes);
    drive(work.printer(Some(format)), output, extent, |printer, deliver| {
        Ok(compare(printer, &rows, inputs, deliver))
    })
}

/// Measures every puzzle with the settings of each of the `blank` rows, and prints the sums.
fn compare(
    printer: &Printer,
    blank: &[Comparison],
    inputs: Inputs,
    deliver: Deliver<'_>,
) -> Totals {
    let layout = printer.own_layout(true);
    let sums = Mutex::new(blank.to_vec());
    let mut totals = printer.run_over(inputs, &layout, deliver, sat_effort, |chunk, page| {
        let mut rows = blank.to_vec();
        let too_large = measure(&mut rows, chunk, &layout.solver);
        for (sum, row) in sums.lock().expect("adding does not panic").iter_mut().zip(&rows) {
            sum.merge(row);
        }
        remark(page, chunk, too_large);
    });
    let rows = sums.into_inner().expect("adding does not panic");
    totals.is_stopped = totals.is_broken() || rows.is_empty();
    if !totals.is_stopped {
        let last = printer.run([rows].into_iter(), &layout, deliver, |rows, emit| {
            print_rows(&mut Page::new(&layout, "", emit), &rows, printer.format);
        });
        totals.add(&last);
    }
    totals
}

/// Adds the chunk's puzzles to each row, and returns a failure for each that is too large.
fn measure(rows: &mut [Comparison], chunk: &Chunk, solver: &Solver) -> Vec<Failure> {
    let records = chunk.records.iter();
    let mut puzzles: Vec<(u64, &Puzzle)> =
        records.filter_map(|record| Some((record.line(), record.puzzle().ok()?))).collect();
    let mut failures = Vec::new();
    // The rows share a puzzle's time limit, so they must take it together. Without a limit, one row
    // at a time lets all classic puzzles share that row's cached clauses.
    let together = if solver.time_limit().is_some() { rows.len().max(1) } else { 1 };
    for rows in rows.chunks_mut(together) {
        puzzles.retain(|&(line, puzzle)| match Comparison::measure_all(rows, puzzle, solver) {
            Ok(()) => true,
            Err(stop) => {
                failures.push(Failure::of_record(line, stop));
                false
            }
        });
    }
    failures
}

/// Reports the chunk's records that were read in part, or were not measured.
fn remark<'a>(page: &mut Page<'a>, chunk: &'a Chunk, too_large: Vec<Failure>) {
    for record in chunk.records.iter().filter(|record| !record.unapplied().is_empty()) {
        page.record = Some(record);
        for warning in record.other_warnings() {
            page.warn(&advice::warning(warning));
        }
        page.qualify(Gist::Other, false);
    }
    let unread = chunk.records.iter().filter_map(|record| record.puzzle().err());
    for failure in unread.map(Failure::of_reading).chain(too_large) {
        page.fail(failure.in_input(&chunk.source));
        page.totals.invalid += 1;
    }
    page.totals.records = chunk.records.len() as u64;
}

fn print_rows(page: &mut Page<'_>, rows: &[Comparison], format: Option<Format>) {
    match format {
        Some(Format::Json) => {
            for row in rows {
                page.line(&json!(row).to_string());
            }
        }
        Some(Format::Csv) => {
            let names: Vec<String> = fields(&rows[0]).keys().cloned().collect();
            page.line(&names.join(","));
            for row in rows {
                let cells: Vec<String> = fields(row).values().map(plain_text).collect();
                page.line(&cells.join(","));
            }
        }
        Some(Format::Svg) => page.write(&Comparison::chart(rows)),
        _ => {
            print_encodings(page, rows);
            page.line("");
            print_searches(page, rows);
        }
    }
    for row in rows.iter().filter(|row| row.timed_out > 0) {
        page.raise(Status::Incomplete);
        let puzzles = counted(row.timed_out as usize, "puzzle");
        page.warn(&format!("incomplete: time ran out on {puzzles} under {}", row.encoding));
    }
    page.send();
}

fn fields(row: &Comparison) -> Map<String, Value> {
    serde_json::from_value(json!(row)).expect("it is an object")
}

fn print_encodings(page: &mut Page<'_>, rows: &[Comparison]) {
    let line = |[encoding, method, vars, clauses, propagation, probing, mean, worst]: [&str; 8]| {
        format!(
            "{encoding:<11}{method:<11} {vars:>5} {clauses:>7} {propagation:>12} {probing:>12} \
             {mean:>8} {worst:>8}"
        )
    };
    page.line(&line([
        "encoding",
        "at most one",
        "vars",
        "clauses",
        "propagation",
        "probing",
        "mean ms",
        "worst ms",
    ]));
    // These figures do not depend on the search, so each encoding gets one row.
    for row in rows.iter().filter(|row| row.search == rows[0].search) {
        let fields = fields(row);
        let share = |solved: u64| {
            let percent = 100.0 * solved as f64 / row.puzzles as f64;
            format!("{solved} {percent:>5.1}%")
        };
        let time = |name: &str| format!("{:.3}", fields[name].as_f64().unwrap_or(0.0));
        page.line(&line([
            row.encoding.name(),
            row.at_most_one.name(),
            &plain_text(&fields["variables"]),
            &plain_text(&fields["clauses"]),
            &share(row.by_propagation),
            &share(row.by_probing),
            &time("mean_ms"),
            &time("worst_ms"),
        ]));
    }
}

fn print_searches(page: &mut Page<'_>, rows: &[Comparison]) {
    let line =
        |[encoding, method, search, decisions, conflicts, propagations, unfinished]: [&str; 7]| {
            format!(
                "{encoding:<11}{method:<12}{search:<6} {decisions:>11} {conflicts:>11} \
             {propagations:>13} {unfinished:>11}"
            )
        };
    page.line(&line([
        "encoding",
        "at most one",
        "search",
        "decisions",
        "conflicts",
        "propagations",
        "unfinished",
    ]));
    for row in rows {
        page.line(&line([
            row.encoding.name(),
            row.at_most_one.name(),
            row.search.name(),
            &row.decisions.to_string(),
            &row.conflicts.to_string(),
            &row.propagations.to_string(),
            &row.unfinished.to_string(),
        ]));
    }
}
