//! Runs `generate`: makes puzzles from a recipe on several threads, skips repeats, and prints the
//! rest.
//!
//! The recipe's puzzles are numbered and taken in order, so the output does not depend on the
//! number of threads.

use std::{
    collections::{HashSet, VecDeque},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{
    Deliver, Failure, Format, Printer, Status, Totals, answers::Generated, layout::Subject,
    outcome::Outcome, page::Page, players::check_room, printer::PATIENCE,
};
use crate::{
    batch::in_order,
    puzzle::{Puzzle, Symbols},
    sat::Stop,
    setter::{GenerateError, Recipe, Setter},
};

/// After so many repeats in a row, the recipe is taken to have no more puzzles.
const MOST_REPEATS: usize = 1_000;

enum Shortfall {
    Failed(GenerateError),
    Exhausted,
}

/// An iterator over the next `wanted` distinct puzzles of a recipe. It makes them in batches, on
/// several threads.
struct Series<'a> {
    setter: &'a Setter,
    recipe: &'a Recipe,
    threads: NonZeroUsize,
    wanted: u64,
    next_number: u64,
    ready: VecDeque<Result<Puzzle, GenerateError>>,
    /// Hashes are enough: a collision only skips a new puzzle.
    seen: HashSet<u64>,
}

impl Series<'_> {
    fn make_batch(&mut self) {
        let per_thread = if self.recipe.frame.shape().size() <= 9 { 32 } else { 1 };
        let numbers = self.next_number
            ..self.next_number + self.wanted.min(per_thread * self.threads.get() as u64);
        self.next_number = numbers.end;
        let setter = self.setter;
        let recipe = self.recipe;
        let first_failure = AtomicU64::new(u64::MAX);
        let numbers = numbers.take_while(|&number| number < first_failure.load(Relaxed));
        let make = |number, emit: &mut dyn FnMut(_, usize)| {
            emit(
                setter
                    .generate(recipe, number)
                    .inspect_err(|_| _ = first_failure.fetch_min(number, Relaxed)),
                0,
            );
        };
        in_order(numbers, self.threads, make, |made| self.ready.push_back(made));
    }
}

impl Iterator for Series<'_> {
    type Item = Result<Puzzle, Shortfall>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut repeats = 0;
        let next = loop {
            match self.ready.pop_front() {
                _ if self.wanted == 0 => return None,
                _ if repeats == MOST_REPEATS => break Err(Shortfall::Exhausted),
                None => self.make_batch(),
                Some(Err(error)) => break Err(Shortfall::Failed(error)),
                Some(Ok(puzzle))
                    if self
                        .seen
                        .insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&puzzle)) =>
                {
                    break Ok(puzzle);
                }
                Some(Ok(_)) => repeats += 1,
            }
        };
        self.wanted = if next.is_ok() { self.wanted - 1 } else { 0 };
        Some(next)
    }
}

impl Printer {
    /// Prints the first `count` different puzzles of a recipe, and stops at one that cannot be
    /// made.
    ///
    /// # Errors
    /// If the format cannot hold them.
    pub fn generate(
        &self,
        recipe: &Recipe,
        count: u64,
        symbols: &Symbols,
        deliver: Deliver<'_>,
    ) -> Result<Totals, Failure> {
        check_room(self.format, |most| count > most as u64)?;
        let mut layout = self.layout(Subject::Puzzle, count > 1, None, Generated::COLUMNS);
        // A grid without its rules would be another puzzle.
        if self.format.is_none() && (recipe.frame.is_variant() || recipe.is_killer) {
            layout.format = Format::Rules;
        }
        let solver = self.batch.solver();
        let setter = &Setter {
            batch: self
                .batch
                .with_solver(solver.clone().timeout(solver.timeout.unwrap_or(PATIENCE))),
        };
        let threads = self.threads_for(&layout);
        let ready = VecDeque::new();
        let seen = HashSet::new();
        let series = Series { setter, recipe, threads, wanted: count, next_number: 0, ready, seen };
        Ok(self.run((1..).zip(series), &layout, deliver, |(index, made), emit| {
            let mut page = Page::new(&layout, "", emit);
            match made {
                Ok(puzzle) => {
                    page.begin(index, None, symbols);
                    match layout.format.has_fields() {
                        true => {
                            page.print(&puzzle, &Generated::new(setter.batch.solver(), &puzzle))
                        }
                        false => page.puzzle(&puzzle),
                    }
                }
                Err(shortfall) => {
                    let (status, why) = match shortfall {
                        Shortfall::Failed(error @ GenerateError::Stopped(Stop::TooLarge)) => {
                            (Status::Failed, error.to_string())
                        }
                        Shortfall::Failed(error @ GenerateError::Stopped(_))
                            if solver.deadline().is_set() =>
                        {
                            (Status::Incomplete, error.to_string())
                        }
                        Shortfall::Failed(GenerateError::Stopped(_)) => (
                            Status::Negative,
                            format!("gave up after {PATIENCE:?}; --timeout allows longer"),
                        ),
                        Shortfall::Failed(error) => (Status::Negative, error.to_string()),
                        Shortfall::Exhausted => (
                            Status::Negative,
                            format!("the last {MOST_REPEATS} were all repeats of earlier ones"),
                        ),
                    };
                    page.note(&format!("cannot make puzzle {index}: {why}"));
                    page.totals.status = status;
                    page.totals.is_stopped = true;
                }
            }
            page.send();
        }))
    }
}
