use anyhow::Result;
use satdoku::{Symmetry, Verdict};

use crate::{
    options::{Input, Printing, Work, choice},
    report::{Field, Format, Report, Subject},
    session::{Session, sat_effort},
    status::Status,
};

/// Remove givens while the puzzle stays unique
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku minimize puzzle.txt --symmetry rotate180")]
pub struct Minimize {
    #[command(flatten)]
    input: Input,
    /// Remove givens only in sets with this symmetry
    #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report = Report {
    command: "minimize",
    formats: Format::ALL,
    results: &["verdict", "complete"],
    has_totals: false,
    subject: Subject::Puzzle,
};

impl Minimize {
    pub fn run(self, work: &Work) -> Result<Status> {
        let setter = work.setter(work.solver());
        Session::open(&self.input, &self.printing, work, REPORT)?.run(None, sat_effort, |chunk, page| {
            page.each(chunk, |page, entry, puzzle| {
                let outcome = setter.minimize(puzzle, self.symmetry);
                let verdict = outcome.as_ref().map_or_else(|not_unique| not_unique.verdict, |_| Verdict::Unique);
                let complete = outcome.as_ref().map_or(verdict != Verdict::Unknown, |minimized| minimized.complete);
                page.totals.raise(Status::unless_unique(verdict));
                match verdict {
                    Verdict::Multiple => {
                        page.note(entry, "the puzzle has several solutions; `satdoku diagnose` tells what to add")
                    }
                    Verdict::None => page.note_no_solution(entry, puzzle),
                    _ if !complete => page.time_ran_out(entry, "so givens may still be spare"),
                    _ => {}
                }
                let result = outcome.as_ref().ok().map(|minimized| &minimized.puzzle);
                if page.format().has_fields() {
                    let results = [("verdict", Field::of(verdict.name())), ("complete", Field::of(complete))];
                    page.fields(entry, result.or(Some(puzzle)), &results);
                } else if let Some(result) = result {
                    page.puzzle(entry, result);
                } else {
                    page.no_grid(if complete { "none" } else { "unknown" });
                }
            });
        })
    }
}
