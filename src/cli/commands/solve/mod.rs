mod all;

use anyhow::Result;
use satdoku::{Answer, Puzzle, Verdict};

use crate::{
    options::{Clauses, Input, Printing, Work},
    report::{Entry, Field, Format, Page, Report, Subject},
    session::{Session, one_per_job},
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

const REPORT: Report = Report {
    command: "solve",
    formats: Format::ALL,
    results: &["verdict", "solutions", "complete"],
    has_totals: true,
    subject: Subject::Grid,
};

impl Solve {
    pub fn run(self, work: &Work) -> Result<Status> {
        let solver = self.clauses.solver(work);
        let batch = work.batch(solver);
        if self.all || self.limit.is_some() {
            let limit = self.limit.filter(|&limit| limit > 0).unwrap_or(u64::MAX);
            let session = Session::open(&self.input, &self.printing, work, all::REPORT)?;
            return session.run(Some(&batch), one_per_job, |chunk, page| {
                page.each(chunk, |page, entry, puzzle| all::stream(page, entry, puzzle, &solver, limit));
            });
        }
        Session::open(&self.input, &self.printing, work, REPORT)?.run_batch(batch, |batch, chunk, page| {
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
