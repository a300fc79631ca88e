use anyhow::Result;
use satdoku::{Answer, Engine, Grid, Puzzle, Solver, Verdict};

use crate::{
    options::{Clauses, Input, Printing, Work},
    report::{Entry, Field, Format, Page, Report, Subject},
    session::{JOB, Session, sat_effort},
    status::Status,
};

/// Print a solution, with a warning if there are others
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku solve puzzle.txt")]
pub struct Solve {
    #[command(flatten)]
    input: Input,
    /// Print every solution, each as soon as it is found
    #[arg(long)]
    all: bool,
    /// Stop after this many solutions; implies --all, and 0 means no limit
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
    #[command(flatten)]
    clauses: Clauses,
    #[command(flatten)]
    printing: Printing,
}

const ONE: Report = Report {
    command: "solve",
    formats: Format::ALL,
    results: &["verdict", "solutions", "complete"],
    has_totals: true,
    subject: Subject::Grid,
};
const ALL: Report = Report {
    command: "solve --all",
    // A picture shows one grid.
    formats: Format::ALL.split_last().unwrap().1,
    results: &["solutions", "verdict", "count", "complete"],
    has_totals: true,
    subject: Subject::Grid,
};

impl Solve {
    pub fn run(self, work: &Work) -> Result<Status> {
        let solver = self.clauses.solver(work);
        let batch = work.batch(solver);
        if self.all || self.limit.is_some() {
            let limit = self.limit.filter(|&limit| limit > 0).unwrap_or(u64::MAX);
            return Session::open(&self.input, &self.printing, work, ALL)?.run(
                Some(&batch),
                |_| JOB,
                |chunk, page| {
                    page.each(chunk, |page, entry, puzzle| stream(page, entry, puzzle, &solver, limit));
                },
            );
        }
        let session = Session::open(&self.input, &self.printing, work, ONE)?;
        let batch = if session.has_several() { batch } else { batch.engine(Engine::Sat) };
        let effort = |puzzle: &Puzzle| if batch.accelerates(puzzle) { 1 } else { sat_effort(puzzle) };
        session.run(Some(&batch), effort, |chunk, page| {
            let answers = batch.check(chunk.puzzles());
            let mut answers = answers.iter();
            page.each(chunk, |page, entry, puzzle| {
                report(page, entry, puzzle, answers.next().expect("one for each puzzle"))
            });
        })
    }
}

#[inline]
fn report(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, answer: &Answer) {
    let verdict = answer.verdict();
    page.totals.count(verdict);
    page.totals.raise(Status::unless_solvable(verdict));
    match verdict {
        Verdict::Unique => {}
        Verdict::Multiple => page.warn(entry, "this is one of several solutions; --all lists them"),
        Verdict::None => page.note_no_solution(entry, puzzle),
        Verdict::Unknown if answer.solution().is_some() => page.time_ran_out(entry, "so there may be other solutions"),
        Verdict::Unknown => page.time_ran_out(entry, "and no solution was found so far"),
    }
    if let Some(stated) = entry.record.and_then(|record| record.stated_solution())
        && stated.as_ref().ok() != answer.solution()
        && let Some(fault) = super::check::fault_of_stated(puzzle, &stated, entry)
    {
        page.warn(entry, &fault);
    }
    if page.format().has_fields() {
        let solutions = Field::Grids(answer.solution().into_iter().collect());
        let complete = Field::of(verdict != Verdict::Unknown);
        page.fields(
            entry,
            Some(puzzle),
            &[("verdict", Field::of(verdict.name())), ("solutions", solutions), ("complete", complete)],
        );
    } else if let Some(solution) = answer.solution() {
        page.grid(entry, puzzle, solution);
    } else {
        page.no_grid(verdict.name());
    }
}

fn stream(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, solver: &Solver, limit: u64) {
    let format = page.format();
    let (opening, separator, closing) = match format {
        Format::Json => (",\"solutions\":[", ",", "]"),
        Format::Csv => (",\"", " ", "\""),
        Format::Array => ("[", ",\n\n ", "]\n"),
        Format::Line => ("", "", ""),
        _ => ("", "\n", ""),
    };
    if format.has_fields() {
        page.open_fields(entry, Some(puzzle));
    }
    page.out.extend(opening.bytes());
    let mut count = 0;
    let mut solutions = solver.solutions(puzzle);
    // One more than the limit is sought, to tell whether the limit cut anything off.
    let has_more = loop {
        match solutions.next().transpose() {
            Ok(Some(solution)) if count < limit => {
                page.out.extend(separator.bytes().filter(|_| count > 0));
                write_solution(page, entry, puzzle, &solution);
                page.send();
                count += 1;
            }
            other => break other.map(|next| next.is_some()),
        }
    };
    page.out.extend(closing.bytes());

    let verdict = match (count, has_more) {
        (2.., _) | (_, Ok(true)) => Verdict::Multiple,
        (_, Err(_)) => Verdict::Unknown,
        (1, Ok(false)) => Verdict::Unique,
        (0, Ok(false)) => Verdict::None,
    };
    page.totals.count(verdict);
    page.totals.raise(Status::unless_solvable(verdict));
    match has_more {
        Err(_) => page.time_ran_out(entry, &format!("with {count} found so far")),
        Ok(true) => page.warn(entry, &format!("stopped at --limit {limit}; there are more solutions")),
        Ok(false) if count == 0 => page.note_no_solution(entry, puzzle),
        Ok(false) => {}
    }
    if format.has_fields() {
        let (verdict, complete) = (Field::of(verdict.name()), Field::of(has_more == Ok(false)));
        page.close_fields(
            entry,
            &[("solutions", Field::Pending), ("verdict", verdict), ("count", Field::of(count)), ("complete", complete)],
        );
    } else if count == 0 && format != Format::Array {
        page.no_grid(verdict.name());
    }
}

fn write_solution(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, solution: &Grid) {
    match page.format() {
        Format::Json => page.json(&solution.numbers().into()),
        Format::Csv => solution.write_line(entry.symbols, &mut page.out),
        Format::Array => page.out.extend(solution.to_array().replace('\n', "\n ").bytes()),
        _ => page.grid(entry, puzzle, solution),
    }
}
