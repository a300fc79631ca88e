use anyhow::Result;
use satdoku::{Answer, Grid, Puzzle, ReadError, Verdict};

use crate::{
    options::{Input, Printing, Work},
    report::{Entry, Field, Format, Page, Report, Subject},
    session::Session,
    status::Status,
};

/// Say whether each puzzle has one solution, several or none
#[derive(clap::Args)]
#[command(
    after_help = "Example: satdoku check dataset.csv --format csv -o audit.csv",
    mut_arg("format", Format::help_without_grid)
)]
pub struct Check {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report = Report {
    command: "check",
    formats: Format::WITHOUT_GRID,
    results: &["verdict", "stated_solution_ok", "solutions", "complete"],
    has_totals: true,
    subject: Subject::Word,
};

impl Check {
    pub fn run(self, work: &Work) -> Result<Status> {
        let session = Session::open(&self.input, &self.printing, work, REPORT)?;
        session.run_batch(work.batch(work.solver()), |batch, chunk, page| {
            // Naming two solutions takes the SAT path, so they are sought only where they are printed.
            if page.format().has_fields() {
                let mut answers = batch.check(chunk.puzzles()).into_iter();
                page.each(chunk, |page, entry, puzzle| {
                    in_full(page, entry, puzzle, &answers.next().expect("one for each puzzle"))
                });
            } else {
                let mut verdicts = batch.verdicts(chunk.puzzles()).into_iter();
                page.each(chunk, |page, entry, puzzle| {
                    in_brief(page, entry, puzzle, verdicts.next().expect("one for each puzzle"))
                });
            }
        })
    }
}

#[inline]
fn in_brief(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, verdict: Verdict) {
    audit(page, entry, puzzle, verdict);
    if page.format() == Format::Line {
        page.out.extend_from_slice(verdict.name().as_bytes());
        page.out.push(b'\t');
        page.grid(entry, puzzle, puzzle.givens());
        page.warn_of_losses(entry, puzzle);
    } else {
        page.line(verdict.name());
    }
}

fn in_full(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, answer: &Answer) {
    let stated_is_ok = audit(page, entry, puzzle, answer.verdict());
    let results = [
        ("verdict", Field::of(answer.verdict().name())),
        ("stated_solution_ok", Field::optional(stated_is_ok)),
        ("solutions", Field::Grids(answer.solutions().collect())),
        ("complete", Field::of(answer.verdict() != Verdict::Unknown)),
    ];
    page.fields(entry, Some(puzzle), &results);
}

/// Counts the verdict, and returns whether the input's own solution is right, if it has one.
#[inline]
fn audit(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, verdict: Verdict) -> Option<bool> {
    page.totals.count(verdict);
    page.totals.raise(Status::unless_unique(verdict));
    match verdict {
        Verdict::None => page.note_no_solution(entry, puzzle),
        Verdict::Unknown => page.time_ran_out(entry, "so the verdict is unknown"),
        _ => {}
    }
    let fault = fault_of_stated(puzzle, &entry.record?.stated_solution()?, entry);
    page.totals.stated_solutions += 1;
    if let Some(fault) = &fault {
        page.totals.wrong_solutions += 1;
        page.totals.raise(Status::Negative);
        page.warn(entry, fault);
    }
    Some(fault.is_none())
}

pub(super) fn fault_of_stated(puzzle: &Puzzle, stated: &Result<Grid, ReadError>, entry: Entry<'_>) -> Option<String> {
    match stated {
        Ok(grid) => {
            puzzle.judge(grid).err().map(|why| format!("the stated solution is wrong: {}", why.describe(entry.symbols)))
        }
        Err(error) => Some(format!("the stated solution cannot be read: {}", error.message())),
    }
}
