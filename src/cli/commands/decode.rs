use std::{num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, Result};
use satdoku::{Decoded, Grid, Numbering, Puzzle, Shape, Symbols};

use crate::{
    input::{Single, read_text},
    options::{Printing, Reading, choice},
    output::Output,
    progress::Extent,
    report::{Entry, Field, Format, Layout, Page, Report, Subject},
    session,
    status::Status,
};

/// Print the grid in a SAT solver's output
#[derive(clap::Args)]
#[command(after_help = "Example: cadical puzzle.cnf | satdoku decode - --puzzle puzzle.txt")]
pub struct Decode {
    /// The solver's output: competition format or MiniSat's result file
    #[arg(default_value = "-")]
    model: PathBuf,
    /// Check the grid against this puzzle, and take its size
    #[arg(long, value_name = "INPUT")]
    puzzle: Option<PathBuf>,
    /// The numbering that the formula was written in
    #[arg(long, default_value = "dense", value_parser = choice(Numbering::ALL, Numbering::name))]
    numbering: Numbering,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report = Report {
    command: "decode",
    formats: Format::ALL,
    results: &["grid", "grid_ok", "complete"],
    has_totals: false,
    subject: Subject::Grid,
};

impl Decode {
    pub fn run(self) -> Result<Status> {
        let (puzzle, symbols) = self.puzzle()?;
        let decoded = self.numbering.decode(&read_text(&self.model)?, puzzle.shape());
        let decoded = decoded.with_context(|| {
            if self.model.as_os_str() == "-" { "standard input".into() } else { self.model.display().to_string() }
        })?;
        let inputs = Vec::from_iter(self.puzzle.iter().chain([&self.model]).cloned());
        let mut output = Output::open_beside(self.printing.destination.path.as_deref(), &inputs)?;
        let layout = Layout::new(REPORT, self.printing.format, false, None, &output);
        let entry = Entry { index: 1, source: "", record: None, symbols: &symbols };
        let totals = session::deliver(
            [decoded].into_iter(),
            NonZeroUsize::MIN,
            &layout,
            &mut output,
            (Extent::Unknown, None),
            |decoded, page| {
                report(page, entry, &puzzle, &decoded);
            },
        );
        output.finish().map(|()| totals.status)
    }

    /// Without --puzzle, the grid must still obey the houses.
    fn puzzle(&self) -> Result<(Puzzle, Symbols)> {
        if let Some(source) = &self.puzzle {
            let single = Single::read(std::slice::from_ref(source), self.reading.options(), "--puzzle")?;
            return Ok((single.puzzle().clone(), single.record().symbols().clone()));
        }
        let frame = &self.reading.frame;
        let mut puzzle = Puzzle::new(Grid::empty(frame.shape.unwrap_or(Shape::CLASSIC)));
        frame.rules.iter().try_for_each(|rule| puzzle.add_rule(rule.clone()))?;
        Ok((puzzle, frame.symbols.clone().unwrap_or(Symbols::STANDARD)))
    }
}

fn report(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, decoded: &Decoded) {
    let (grid, word) = match decoded {
        Decoded::Grid(grid) => {
            if let Err(violation) = puzzle.judge(grid) {
                page.totals.raise(Status::Negative);
                page.warn(entry, &format!("this is not a solution: {}", violation.describe(entry.symbols)));
            }
            (Some(grid), "")
        }
        Decoded::Unsatisfiable => {
            page.totals.raise(Status::Negative);
            page.note(entry, "no solution: the solver says that the formula is unsatisfiable");
            (None, "none")
        }
        Decoded::Unknown => {
            page.totals.raise(Status::TimedOut);
            page.note(entry, "unknown: the solver gave up");
            (None, "unknown")
        }
    };
    if page.format().has_fields() {
        page.fields(
            entry,
            Some(puzzle),
            &[
                ("grid", Field::Grid(grid)),
                ("grid_ok", Field::optional(grid.map(|grid| puzzle.judge(grid).is_ok()))),
                ("complete", Field::of(*decoded != Decoded::Unknown)),
            ],
        );
    } else if let Some(grid) = grid {
        page.grid(entry, puzzle, grid);
    } else {
        page.no_grid(word);
    }
}
