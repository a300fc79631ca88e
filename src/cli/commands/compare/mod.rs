//! The `compare` command, which measures encodings over many puzzles, and prints a [`Comparison`]
//! for each combination of settings.

mod tables;

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex},
};

use anyhow::{Result, bail};
use satdoku::{
    Comparison, Encoding, Puzzle, Record, Solver,
    cnf::{AtMostOne, OwnClauses, Strategy},
    internal::counted,
    report::Mark,
};

use crate::cli::{
    advice,
    driver::drive,
    input,
    message::Failure,
    numbers::Numbers,
    options::{Destination, Input, PATIENCE, Work, choice, words_or},
    output::Output,
    print::{Deliver, Format, Gist, Page, Printer, Totals},
    progress::Extent,
    records::{Chunk, Inputs, JOB, sat_effort},
    status::Status,
    terminal,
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
    /// Measure the clauses of this DIMACS file too, with each puzzle's givens in place of its own;
    /// may be repeated
    #[arg(long, value_name = "FILE")]
    cnf: Vec<PathBuf>,
    #[command(flatten)]
    numbers: Numbers,
    /// A row for each puzzle, or a chart of effort against givens
    #[arg(long)]
    each: bool,
    /// A table to read, data, or a chart
    #[arg(long, short, help_heading = "Output", default_value = "table")]
    #[arg(value_parser = words_or("table", &[Format::Csv, Format::Json, Format::Svg]))]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Arguments { input, format, destination, each, .. } = &arguments;
    let mut inputs = input::open(&input.sources, &input.reading)?;
    let read = input::all_read(&input.sources, arguments.cnf.iter().chain(&arguments.numbers.map));
    let output = Output::open_beside(destination.path.as_deref(), &read)?;
    if *format == Format::Grid {
        output.warn_of_extension(&["csv", "json", "svg"]);
    }
    let own_clauses = match inputs.peek(1).first().map(|first| first.puzzle()) {
        Some(Ok(puzzle)) => adopt(&arguments, puzzle, work)?,
        Some(Err(error)) if !arguments.cnf.is_empty() => {
            return Err(Failure::of_reading(error).into());
        }
        _ => Vec::new(),
    };
    let mut status = Status::Success;
    for own in own_clauses.iter().filter(|own| own.verdict != Mark::Correct) {
        let OwnClauses { name, verdict, .. } = &**own;
        terminal::warn(format!("{name} is {verdict} as an encoding; `satdoku audit` tells more"));
        status = status.max(if *verdict == Mark::Unknown {
            Status::Incomplete
        } else {
            Status::Negative
        });
    }

    let experiment = Experiment { blank: blank_rows(&arguments, own_clauses, work), each: *each };
    let extent = input::total_bytes(&input.sources).map_or(Extent::Unknown, Extent::Bytes);
    let mut printer = work.printer(Some(*format));
    // An outside solver has rows of its own, and must not answer for the others.
    let solver = work.timeout.map_or(Solver::new(), |limit| Solver::new().timeout(limit));
    printer.batch = printer.batch.with_solver(solver);
    let measured = drive(printer, output, extent, |printer, deliver| {
        Ok(experiment.run(printer, inputs, deliver))
    })?;
    Ok(status.max(measured))
}

/// The clauses of each `--cnf`, as encodings of this puzzle's rules.
fn adopt(arguments: &Arguments, puzzle: &Puzzle, work: &Work) -> Result<Vec<Arc<OwnClauses>>> {
    let reading = &arguments.input.reading;
    let mut auditor = arguments.numbers.auditor(reading)?;
    auditor.solver = Solver::new().timeout(work.timeout.unwrap_or_default().max(PATIENCE));
    let mut adopted = Vec::new();
    for file in &arguments.cnf {
        let (name, text) = input::text(file, reading)?;
        match auditor.adopt(&name, &text, puzzle) {
            Ok(own) => adopted.push(Arc::new(own)),
            Err(audit) => {
                let problem = audit.error.or(audit.stop.map(|stop| stop.to_string()));
                bail!("{name}: {}{}", problem.unwrap_or_default(), advice::of_audit(audit.remedy));
            }
        }
    }
    Ok(adopted)
}

/// A row for each set of clauses with each search, and then with each outside solver.
fn blank_rows(arguments: &Arguments, own: Vec<Arc<OwnClauses>>, work: &Work) -> Vec<Comparison> {
    let Arguments { encoding, at_most_one, search, .. } = arguments;
    let encodings = if encoding.is_empty() { Encoding::LADDER } else { encoding };
    let mut formulas = Vec::new();
    for &encoding in encodings {
        formulas.extend(at_most_one.iter().map(|&method| Comparison::new(encoding, method)));
    }
    formulas.extend(own.into_iter().map(Comparison::of));
    let mut rows = Vec::new();
    for formula in formulas {
        rows.extend(search.iter().map(|&strategy| formula.clone().searching(strategy)));
        rows.extend(
            work.outside.iter().map(|solver| formula.clone().solved_by(Arc::clone(solver))),
        );
    }
    rows
}

struct Experiment {
    blank: Vec<Comparison>,
    each: bool,
}

/// One puzzle's own rows.
struct Measured<'a> {
    index: u64,
    record: &'a Record,
    puzzle: &'a Puzzle,
    rows: Vec<Comparison>,
}

impl Experiment {
    /// Measures every puzzle, and prints the rows of each, or their sums.
    fn run(&self, printer: &Printer, inputs: Inputs, deliver: Deliver<'_>) -> Totals {
        let layout = printer.own_layout(true);
        let format = printer.format.unwrap_or(Format::Grid);
        let prints_each = self.each && format != Format::Svg;
        let starts_programs = self.blank.iter().any(|row| row.solver.is_some());
        let effort = |puzzle: &Puzzle| if starts_programs { JOB } else { sat_effort(puzzle) };
        let by_givens = Mutex::new(BTreeMap::new());
        let mut totals =
            printer.run_over(inputs.chunks(), &layout, deliver, effort, |chunk, page| {
                if prints_each && chunk.first_index == 1 && !chunk.records.is_empty() {
                    tables::print_header_of_each(page, &self.blank, format);
                }
                let (measured, failures) = self.measure(chunk, &layout.solver);
                for Measured { index, puzzle, rows, .. } in measured {
                    let givens = puzzle.givens().filled_count();
                    if prints_each {
                        tables::print_each(page, index, givens, &rows, format);
                    }
                    let mut sums = by_givens.lock().expect("adding does not panic");
                    add(sums.entry(givens).or_insert_with(|| self.blank.clone()), &rows);
                }
                remark(page, chunk, failures);
            });
        let by_givens = by_givens.into_inner().expect("adding does not panic");
        totals.is_stopped = totals.is_broken();
        if !totals.is_stopped {
            let last = printer.run([by_givens].into_iter(), &layout, deliver, |by_givens, emit| {
                self.conclude(&mut Page::new(&layout, "", emit), &by_givens, format);
            });
            totals.add(&last);
        }
        totals
    }

    /// The rows of the chunk's puzzles, and a failure for each that cannot be measured.
    fn measure<'a>(&self, chunk: &'a Chunk, solver: &Solver) -> (Vec<Measured<'a>>, Vec<Failure>) {
        let mut all = Vec::new();
        for (index, record) in (chunk.first_index..).zip(&chunk.records) {
            if let Ok(puzzle) = record.puzzle() {
                all.push(Measured { index, record, puzzle, rows: self.blank.clone() });
            }
        }
        let mut failures = Vec::new();
        // The rows share a puzzle's time limit, so they must take it together. Without a limit, one
        // row at a time lets all classic puzzles share that row's cached clauses.
        let together = if solver.time_limit().is_some() { self.blank.len() } else { 1 };
        for first in (0..self.blank.len()).step_by(together) {
            all.retain_mut(|Measured { record, puzzle, rows, .. }| {
                let measured =
                    Comparison::measure_all(&mut rows[first..first + together], puzzle, solver);
                measured
                    .map_err(|stop| failures.push(Failure::of_record(record.line(), stop)))
                    .is_ok()
            });
        }
        (all, failures)
    }

    fn conclude(
        &self,
        page: &mut Page<'_>,
        by_givens: &BTreeMap<usize, Vec<Comparison>>,
        format: Format,
    ) {
        let mut sums = self.blank.clone();
        for rows in by_givens.values() {
            add(&mut sums, rows);
        }
        match (format, self.each) {
            (Format::Svg, true) => page.write(&Comparison::chart_by_givens(by_givens)),
            (Format::Svg, false) => page.write(&Comparison::chart(&sums)),
            (_, true) => {}
            (_, false) => tables::print_totals(page, &sums, format),
        }
        for row in sums.iter().filter(|row| row.timed_out > 0) {
            page.raise(Status::Incomplete);
            let puzzles = counted(row.timed_out as usize, "puzzle");
            page.warn(&format!(
                "incomplete: time ran out on {puzzles} under {}",
                row.clauses_name()
            ));
        }
        page.send();
    }
}

fn add(sums: &mut [Comparison], rows: &[Comparison]) {
    for (sum, row) in sums.iter_mut().zip(rows) {
        sum.merge(row);
    }
}

/// Reports the chunk's records that were read in part, or were not measured.
fn remark<'a>(page: &mut Page<'a>, chunk: &'a Chunk, unmeasured: Vec<Failure>) {
    for record in chunk.records.iter().filter(|record| !record.unapplied().is_empty()) {
        page.record = Some(record);
        for warning in record.other_warnings() {
            page.warn(&advice::warning(warning));
        }
        page.qualify(Gist::Other, false);
    }
    let unread = chunk.records.iter().filter_map(|record| record.puzzle().err());
    for failure in unread.map(Failure::of_reading).chain(unmeasured) {
        page.fail(failure.in_input(&chunk.source));
        page.totals.invalid += 1;
    }
    page.totals.records = chunk.records.len() as u64;
}
