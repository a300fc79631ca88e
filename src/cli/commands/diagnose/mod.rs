mod sentences;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use satdoku::{Cell, Clue, Diagnosis, Finding, Grid, Level, Puzzle, Setter, TimedOut};

use crate::{
    input::read_grids,
    options::{Input, Printing, Work},
    report::{Entry, Field, Format, Page, Report, Subject},
    session::{Session, one_per_job},
    status::Status,
};

/// Say why a puzzle is not proper, and what to change
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku diagnose broken.txt", mut_arg("format", Format::help_without_grid))]
pub struct Diagnose {
    #[command(flatten)]
    input: Input,
    /// Also find the wrong entries in a player's grid
    #[arg(long, value_name = "GRID")]
    attempt: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report = Report {
    command: "diagnose",
    formats: Format::WITHOUT_GRID,
    results: &[
        "verdict",
        "reason",
        "conflict",
        "remove",
        "suspects",
        "open_cells",
        "single_fixes",
        "add",
        "redundant",
        "level",
        "wrong_entries",
        "complete",
    ],
    has_totals: false,
    subject: Subject::Grid,
};

/// A player's grid, and which of its entries are wrong, if that could be judged.
struct Attempt {
    grid: Grid,
    wrong: Result<Option<Vec<Clue>>, TimedOut>,
}

impl Diagnose {
    pub fn run(self, work: &Work) -> Result<Status> {
        let session = Session::open(&self.input, &self.printing, work, REPORT)?;
        if self.attempt.is_some() && session.has_several() {
            bail!("--attempt goes with one puzzle, and the input has several");
        }
        let setter = work.setter(work.solver());
        session.run(None, one_per_job, |chunk, page| {
            page.each(chunk, |page, entry, puzzle| match self.attempt(entry, puzzle, &setter) {
                Ok(attempt) => report(page, entry, puzzle, &setter.diagnose(puzzle), attempt.as_ref()),
                Err(error) => page.input_failed(&error),
            });
        })
    }

    fn attempt(&self, entry: Entry<'_>, puzzle: &Puzzle, setter: &Setter) -> Result<Option<Attempt>> {
        let Some((argument, record)) = self.attempt.as_ref().zip(entry.record) else { return Ok(None) };
        let Ok([grid]) = <[Grid; 1]>::try_from(read_grids(argument, record).context("--attempt")?) else {
            bail!("--attempt takes one grid, and its input has several");
        };
        let grid = Grid::with_shape(puzzle.shape(), grid.numbers()).context("--attempt must have the puzzle's size")?;
        Ok(Some(Attempt { wrong: setter.wrong_entries(puzzle, &grid), grid }))
    }
}

fn report(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, diagnosis: &Diagnosis, attempt: Option<&Attempt>) {
    let verdict = diagnosis.answer.verdict();
    let wrong = attempt.and_then(|attempt| attempt.wrong.as_ref().ok()?.as_deref());
    let complete = diagnosis.complete && attempt.is_none_or(|attempt| attempt.wrong.is_ok());
    page.totals.raise(Status::unless_unique(verdict));
    if wrong.is_some_and(|wrong| !wrong.is_empty()) {
        page.totals.raise(Status::Negative);
    }
    if !complete {
        page.time_ran_out(entry, "so a list may lack members, and a set may not be the smallest");
    }
    if !page.format().has_fields() {
        page.totals.is_lossy = true;
        return sentences::tell(page, entry, puzzle, diagnosis, attempt);
    }
    let mut results = vec![("verdict", Field::of(verdict.name()))];
    match &diagnosis.finding {
        Finding::Unsolvable { conflict, reason, remove, suspects, .. } => results.extend([
            ("reason", Field::optional(reason.as_ref().map(|reason| reason.describe(entry.symbols)))),
            ("conflict", Field::Clues(conflict)),
            ("remove", Field::Clues(remove)),
            ("suspects", Field::Clues(suspects)),
        ]),
        Finding::Ambiguous { open_cells, single_fixes, add, .. } => results.extend([
            ("open_cells", Field::of(open_cells.iter().map(Cell::to_string).collect::<Vec<_>>())),
            ("single_fixes", Field::Clues(single_fixes)),
            ("add", Field::Clues(add)),
        ]),
        Finding::Proper { redundant, level, .. } => {
            results
                .extend([("redundant", Field::Clues(redundant)), ("level", Field::optional(level.map(Level::name)))]);
        }
        Finding::Unknown => {}
    }
    results.extend([("wrong_entries", wrong.map_or(Field::Absent, Field::Clues)), ("complete", Field::of(complete))]);
    page.fields(entry, Some(puzzle), &results);
}
