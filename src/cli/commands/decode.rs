//! The `decode` command, which turns an outside SAT solver's model into a grid, and checks it.

use std::{path::PathBuf, slice};

use anyhow::{Context, Result};
use satdoku::{Numbering, Puzzle, Solver, Stop, Symbols, cnf::Decoded, rules::Violation};

use crate::cli::{
    driver::drive,
    input,
    options::{Printing, Reading, Work},
    output::Output,
    print::{Field, Heading, Outcome, Page, Subject},
    progress::Extent,
    status::Status,
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The solver's output: competition format or MiniSat's result file
    #[arg(default_value = "-")]
    model: PathBuf,
    /// Check the grid against this puzzle, and take its size
    #[arg(long, value_name = "INPUT")]
    puzzle: Option<PathBuf>,
    /// The numbering that the formula was written in: dense, rcd, or a formula such as
    /// 289*r+17*c+d
    #[arg(long, default_value = "dense", allow_hyphen_values = true)]
    numbering: Numbering,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Arguments { model, puzzle: source, numbering, reading, printing } = arguments;
    // Without --puzzle, the grid must still obey the houses.
    let (record, puzzle, symbols) = match &source {
        Some(source) => {
            let (record, puzzle) = input::only(slice::from_ref(source), &reading, "--puzzle")?;
            let symbols = record.symbols().clone();
            (Some(record), puzzle, symbols)
        }
        None => {
            let (puzzle, symbols) = reading.options().empty_puzzle()?;
            (None, puzzle, symbols.unwrap_or(Symbols::STANDARD))
        }
    };
    // The output is about the model, so it repeats the puzzle's record only to name unapplied
    // parts.
    let record = record.filter(|record| !record.unapplied().is_empty());

    let (name, text) = input::text(&model, &reading)?;
    let answers = numbering.decode_all(&text, puzzle.shape());
    if !answers.as_ref().is_ok_and(|answers| keeps_houses(&answers[0])) {
        suggest_options(&text, numbering);
    }
    let answers = answers.context(name)?;

    let sources: Vec<PathBuf> = source.into_iter().chain([model]).collect();
    let output = Output::open_beside(printing.destination.path.as_deref(), &sources)?;
    drive(work.printer(printing.format), output, Extent::Unknown, |printer, deliver| {
        let layout =
            printer.layout(Subject::Grid, answers.len() > 1, record.as_ref(), Judged::HEADING);
        Ok(printer.run((1..).zip(&answers), &layout, deliver, |(index, answer), emit| {
            let mut page = Page::new(&layout, "", emit);
            page.begin(index, record.as_ref(), &symbols);
            page.print(&puzzle, &Judged::new(answer, &puzzle, &layout.solver));
            page.send();
        }))
    })
}

fn keeps_houses(answer: &Decoded) -> bool {
    match answer {
        Decoded::Grid(grid) => Puzzle::new(grid.clone()).clash().is_none(),
        Decoded::Unsatisfiable | Decoded::Unknown => true,
    }
}

/// Names the shape and the numbering under which the model makes sense, if there are any.
fn suggest_options(text: &str, numbering: Numbering) {
    let Some((shape, likely)) = Numbering::likely(text) else { return };
    let option = match shape.layout() {
        Some(layout) => format!("--layout {layout}"),
        None => format!("--box {shape}"),
    };
    let mut note = format!("the model is a solved {} under {option}", shape.noun());
    if likely != numbering {
        note += &format!(" --numbering '{likely}'");
    }
    terminal::note(note);
}

/// A solver's answer, and whether its grid obeys the rules.
struct Judged<'a> {
    answer: &'a Decoded,
    violation: Option<Violation>,
    /// Why the grid could not be checked.
    stop: Option<Stop>,
}

impl<'a> Judged<'a> {
    fn new(answer: &'a Decoded, puzzle: &Puzzle, solver: &Solver) -> Self {
        let mut judged = Self { answer, violation: None, stop: None };
        if let Decoded::Grid(grid) = answer {
            match solver.judge(puzzle, grid) {
                Ok(judgement) => judged.violation = judgement.err(),
                Err(stop) => judged.stop = Some(stop),
            }
        }
        judged
    }
}

impl Outcome for Judged<'_> {
    const HEADING: Heading = Heading::of(&["grid", "grid_ok", "complete"]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        match self.answer {
            Decoded::Grid(grid) if self.stop.is_some() => {
                [Field::Grid(grid), Field::Absent, Field::Flag(false)]
            }
            Decoded::Grid(grid) => {
                [Field::Grid(grid), Field::Flag(self.violation.is_none()), Field::Flag(true)]
            }
            Decoded::Unsatisfiable => [Field::Null, Field::Absent, Field::Flag(true)],
            Decoded::Unknown => [Field::Null, Field::Absent, Field::Flag(false)],
        }
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        if let Some(stop) = &self.stop {
            page.stopped(stop, "so the grid was not checked");
        }
        if let Some(violation) = &self.violation {
            page.warn(&format!("this is not a solution: {}", violation.describe(page.symbols)));
            page.raise(Status::Negative);
        }
        match self.answer {
            Decoded::Grid(_) => {}
            Decoded::Unsatisfiable => {
                page.note("no solution: the solver says that the formula is unsatisfiable");
                page.raise(Status::Negative);
            }
            Decoded::Unknown => {
                page.note("unknown: the solver gave up");
                page.raise(Status::Incomplete);
            }
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match self.answer {
            Decoded::Grid(grid) => page.grid(puzzle, grid),
            Decoded::Unsatisfiable => page.no_grid("none"),
            Decoded::Unknown => page.no_grid("unknown"),
        }
    }
}
