//! The `generate` command, which prints new puzzles.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use satdoku::{
    Level, Setter, Stop, Symbols, Verdict,
    report::{Difficulty, Technique},
    setting::{ClueKind, GenerateError, Recipe, Symmetry},
};

use crate::cli::{
    driver::drive,
    message::Failure,
    options::{Frame, PATIENCE, Printing, Work, choice, random_seed},
    output::Output,
    print::{Deliver, Format, Outcome, Page, Printer, Subject, Totals},
    progress::Extent,
    results::Generated,
    status::Status,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL))]
    symmetry: Symmetry,
    /// The weakest level that solves each puzzle
    #[arg(long, value_name = "LEVEL", value_parser = choice(Level::ALL))]
    needs: Option<Level>,
    /// How `rate` is to rate each puzzle; spare givens stay if that is the only way
    #[arg(long, value_name = "WORD", value_parser = choice(Difficulty::ALL))]
    difficulty: Option<Difficulty>,
    /// A technique that the hints are to use, with nothing harder, such as x-wing or naked-pair
    #[arg(long, value_name = "NAME", conflicts_with = "difficulty")]
    technique: Option<Technique>,
    /// Draw clues of these kinds in place of givens, such as thermometer,ratio
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    #[arg(conflicts_with_all = ["killer", "givens"])]
    clues: Vec<ClueKind>,
    /// Cover the grid with cages, in place of givens
    #[arg(long, conflicts_with = "symmetry")]
    killer: bool,
    /// How many givens, such as 30, or a range such as 25-40 [default: no spare one]
    #[arg(long, value_name = "N", conflicts_with = "killer", value_parser = number_or_range)]
    givens: Option<RangeInclusive<usize>>,
    /// Make test cases with several solutions, or with none and yet no givens that clash
    #[arg(long, default_value = "unique")]
    #[arg(value_parser = choice(&[Verdict::Unique, Verdict::Multiple, Verdict::None]))]
    verdict: Verdict,
    #[command(flatten)]
    frame: Frame,
    #[command(flatten)]
    printing: Printing,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let (empty, symbols) = arguments.frame.options().empty_puzzle()?;
    let shape = empty.shape();
    if let Some(named) = symbols.as_ref().and_then(Symbols::count)
        && named != shape.size()
    {
        bail!("--symbols names {named} digits, and {shape} boxes need {}", shape.size());
    }
    let symbols = symbols.unwrap_or(Symbols::STANDARD);
    let mut recipe = Recipe::new(empty, arguments.seed.unwrap_or_else(random_seed));
    recipe.symmetry = arguments.symmetry;
    recipe.needs = arguments.needs;
    recipe.difficulty = arguments.difficulty;
    recipe.technique = arguments.technique;
    recipe.clues = arguments.clues.clone();
    recipe.is_killer = arguments.killer;
    recipe.givens = arguments.givens.clone();
    recipe.verdict = arguments.verdict;

    let Arguments { count, printing, .. } = arguments;
    let output = Output::open(printing.destination.path.as_deref())?;
    drive(work.printer(printing.format), output, Extent::Puzzles(count), |printer, deliver| {
        print(printer, &recipe, count, &symbols, deliver)
    })
}

fn number_or_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (fewest, most) = text.split_once('-').unwrap_or((text, text));
    match (fewest.trim().parse(), most.trim().parse()) {
        (Ok(fewest), Ok(most)) if fewest <= most => Ok(fewest..=most),
        _ => Err("expected a number such as 30, or a rising range such as 25-40"),
    }
}

/// Prints the first `count` different puzzles of a recipe, and stops at one that cannot be made.
fn print(
    printer: &Printer,
    recipe: &Recipe,
    count: u64,
    symbols: &Symbols,
    deliver: Deliver<'_>,
) -> Result<Totals, Failure> {
    let mut layout = printer.layout(Subject::Puzzle, count > 1, None, Generated::HEADING);
    layout.format.check_room(|most| count > most as u64)?;
    // A grid without its rules would be another puzzle.
    if printer.format.is_none() && recipe.makes_variants() {
        layout.format = Format::Rules;
    }
    let time_limit = layout.solver.time_limit();
    let solver = layout.solver.clone().timeout(time_limit.unwrap_or(PATIENCE));
    let setter = Setter::from(printer.batch.with_solver(solver));
    let series = setter.series(recipe, count, printer.threads_for(&layout));
    Ok(printer.run((1..).zip(series), &layout, deliver, |(index, made), emit| {
        let mut page = Page::new(&layout, "", emit);
        match made {
            Ok(puzzle) => {
                page.begin(index, None, symbols);
                if layout.format.has_fields() {
                    page.print(&puzzle, &Generated::new(setter.solver(), &puzzle));
                } else {
                    page.puzzle(&puzzle);
                }
            }
            Err(error) => {
                let (status, reason) = shortfall(&error, time_limit.is_some());
                page.note(&format!("cannot make puzzle {index}: {reason}"));
                page.totals.status = status;
                page.totals.is_stopped = true;
            }
        }
        page.send();
    }))
}

/// The exit status and the words for a puzzle that was not made.
fn shortfall(error: &GenerateError, has_own_time_limit: bool) -> (Status, String) {
    match error {
        GenerateError::Stopped(Stop::TooLarge)
        | GenerateError::Asymmetric(_)
        | GenerateError::Impossible(_) => (Status::Failed, error.to_string()),
        GenerateError::Stopped(Stop::TimedOut) if !has_own_time_limit => {
            (Status::Negative, format!("gave up after {PATIENCE:?}; --timeout allows longer"))
        }
        GenerateError::Stopped(_) => (Status::Incomplete, error.to_string()),
        _ => (Status::Negative, error.to_string()),
    }
}
