use anyhow::Result;
use satdoku::{Grid, Level, Puzzle, Solver};

use crate::{
    options::{Input, Printing, Work, choice},
    report::{Entry, Field, Format, Page, Report, Subject, counted},
    session::{Session, sat_effort},
    status::Status,
};

/// Fill in the cells that inference forces, and no others
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku forced puzzle.txt --by locked --format candidates")]
pub struct Forced {
    #[command(flatten)]
    input: Input,
    /// How hard to look; each level finds all that the one before it finds
    #[arg(long = "by", value_name = "LEVEL", default_value = "singles", value_parser = choice(Level::ALL, Level::name))]
    level: Level,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report = Report {
    command: "forced",
    formats: Format::ALL,
    results: &["grid", "complete"],
    has_totals: false,
    subject: Subject::Grid,
};

impl Forced {
    pub fn run(self, work: &Work) -> Result<Status> {
        let solver = work.solver();
        Session::open(&self.input, &self.printing, work, REPORT)?.run(None, sat_effort, |chunk, page| {
            page.each(chunk, |page, entry, puzzle| self.report(page, entry, puzzle, &solver));
        })
    }

    fn report(&self, page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, solver: &Solver) {
        let forced = match page.format() {
            Format::Candidates => solver.candidates(puzzle, self.level).map(|marks| (marks.singles(), Some(marks))),
            _ => solver.forced(puzzle, self.level).map(|grid| (grid, None)),
        };
        match &forced {
            satdoku::Forced::Found((grid, _)) => self.advise(page, entry, grid),
            satdoku::Forced::TimedOut(_) => page.time_ran_out(entry, "so more cells may be forced"),
            satdoku::Forced::Contradiction => {
                page.totals.raise(Status::Negative);
                page.note_no_solution(entry, puzzle);
            }
        }
        let complete = !matches!(forced, satdoku::Forced::TimedOut(_));
        match forced.known() {
            known if page.format().has_fields() => {
                let grid = Field::Grid(known.as_ref().map(|(grid, _)| grid));
                page.fields(entry, Some(puzzle), &[("grid", grid), ("complete", Field::of(complete))]);
            }
            Some((grid, marks)) => {
                match marks {
                    Some(marks) => page.marks(entry, &marks),
                    None => page.grid(entry, puzzle, &grid),
                }
                // What is left is a puzzle, and another one without its rules.
                if !grid.is_complete() {
                    page.warn_of_losses(entry, puzzle);
                }
            }
            None => page.no_grid("none"),
        }
    }

    fn advise(&self, page: &mut Page<'_>, entry: Entry<'_>, grid: &Grid) {
        if grid.is_complete() {
            return;
        }
        let open = counted(grid.open_count(), "cell");
        match Level::ALL.iter().find(|&&level| level > self.level) {
            Some(Level::Exact) => page.note(entry, &format!("{open} left open; --by exact goes further")),
            Some(next) => {
                page.note(entry, &format!("{open} left open; --by {next} goes further, and --by exact all the way"))
            }
            None => page
                .note(entry, &format!("{open} left open, as they differ between solutions; `solve --all` lists those")),
        }
    }
}
