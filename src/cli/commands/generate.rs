use std::{
    hash::{BuildHasher, RandomState},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Result, bail};
use satdoku::{GenerateError, Grid, Level, Puzzle, Recipe, Shape, Symbols, Symmetry};

use crate::{
    options::{Frame, Printing, Work, choice},
    output::Output,
    progress::Extent,
    report::{Entry, Format, Layout, Report, Subject},
    session,
    status::Status,
    terminal,
};

/// Without --timeout, how long one puzzle may take before the request counts as one that cannot be met.
const PATIENCE: Duration = Duration::from_secs(90);

/// Make new puzzles with one solution and no spare given
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku generate --count 10 --needs locked --seed 1")]
pub struct Generate {
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The pattern of the givens
    #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
    /// The weakest level that solves each puzzle
    #[arg(long, value_name = "LEVEL", value_parser = choice(Level::ALL, Level::name))]
    needs: Option<Level>,
    #[command(flatten)]
    frame: Frame,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report =
    Report { command: "generate", formats: Format::ALL, results: &[], has_totals: false, subject: Subject::Puzzle };

impl Generate {
    pub fn run(self, work: &Work) -> Result<Status> {
        if self.count > 1 && self.printing.format == Some(Format::Svg) {
            bail!("svg output takes one puzzle, and --count asks for several");
        }
        let symbols = self.frame.symbols.clone().unwrap_or(Symbols::STANDARD);
        let recipe = self.recipe()?;
        let setter = work.setter(work.solver().timeout(work.timeout.unwrap_or(PATIENCE)));
        let mut output = Output::open(self.printing.destination.path.as_deref())?;
        // A grid without its rules would be another puzzle.
        let format = self.printing.format.or(recipe.frame.is_variant().then_some(Format::Rules));
        let layout = Layout::new(REPORT, format, self.count > 1, None, &output);

        let first_failure = AtomicU64::new(u64::MAX);
        let numbers = (0..self.count).take_while(|&number| number < first_failure.load(Relaxed));
        let progress = (Extent::Puzzles(self.count), None);
        let totals = session::deliver(numbers, work.threads(), &layout, &mut output, progress, |number, page| {
            let entry = Entry { index: number + 1, source: "", record: None, symbols: &symbols };
            match setter.generate(&recipe, number) {
                Ok(puzzle) => {
                    page.begin(entry);
                    page.puzzle(entry, &puzzle);
                }
                Err(error) => {
                    first_failure.fetch_min(number, Relaxed);
                    let (status, why) = match error {
                        GenerateError::TimedOut(_) if work.timeout.is_some() => (Status::TimedOut, error.to_string()),
                        GenerateError::TimedOut(_) => {
                            (Status::Negative, format!("gave up after {PATIENCE:?}; --timeout allows longer"))
                        }
                        _ => (Status::Negative, error.to_string()),
                    };
                    page.note(entry, &format!("cannot make puzzle {}: {why}", entry.index));
                    page.stop(status);
                }
            }
        });
        if totals.status == Status::Success {
            output.finish()?;
        }
        Ok(totals.status)
    }

    fn recipe(&self) -> Result<Recipe> {
        let shape = self.frame.shape.unwrap_or(Shape::CLASSIC);
        if let Some(symbols) = self.frame.symbols.as_ref().filter(|symbols| symbols.count() != Some(shape.size())) {
            bail!("--symbols names {} digits, and {shape} boxes need {}", symbols.count().unwrap_or(0), shape.size());
        }
        let mut frame = Puzzle::new(Grid::empty(shape));
        self.frame.rules.iter().try_for_each(|rule| frame.add_rule(rule.clone()))?;
        let seed = self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            terminal::note(&format!("seed: {seed}"));
            seed
        });
        let mut recipe = Recipe::new(frame, seed);
        (recipe.symmetry, recipe.needs) = (self.symmetry, self.needs);
        Ok(recipe)
    }
}
