use anyhow::Result;
use satdoku::Puzzle;

use crate::{
    options::{Clauses, Input, Printing, Work},
    report::{Field, Format, Report, Subject},
    session::{JOB, Session, sat_effort},
    status::Status,
};

/// Count the solutions
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku count puzzle.txt --limit 0", mut_arg("format", Format::help_without_grid))]
pub struct Count {
    #[command(flatten)]
    input: Input,
    /// Stop at this many, and print it with a +; 0 means no limit
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: u64,
    #[command(flatten)]
    clauses: Clauses,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report = Report {
    command: "count",
    formats: Format::WITHOUT_GRID,
    results: &["count", "complete"],
    has_totals: true,
    subject: Subject::Word,
};

impl Count {
    pub fn run(self, work: &Work) -> Result<Status> {
        let batch = work.batch(self.clauses.solver(work));
        let effort = |puzzle: &Puzzle| match puzzle.givens().open_count() {
            // With fewer than 17 givens there are always several solutions, and often millions.
            65.. => JOB,
            _ if batch.accelerates(puzzle) => 2,
            _ => sat_effort(puzzle),
        };
        Session::open(&self.input, &self.printing, work, REPORT)?.run(Some(&batch), effort, |chunk, page| {
            let mut counts = batch.count(chunk.puzzles(), Some(self.limit).filter(|&limit| limit > 0)).into_iter();
            page.each(chunk, |page, entry, puzzle| {
                let count = counts.next().expect("one for each puzzle");
                if count.timed_out {
                    page.time_ran_out(entry, "so there may be more");
                } else if count.found == 0 {
                    page.note_no_solution(entry, puzzle);
                }
                if page.format().has_fields() {
                    page.fields(
                        entry,
                        Some(puzzle),
                        &[("count", Field::of(count.found)), ("complete", Field::of(count.complete))],
                    );
                } else {
                    page.line(&count.to_string());
                }
            });
        })
    }
}
