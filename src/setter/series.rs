//! Makes many different puzzles from one recipe, on several threads.
//!
//! The recipe's puzzles are numbered and taken in order, so the series does not depend on the
//! number of threads.

use std::{
    collections::{HashSet, VecDeque},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use super::{GenerateError, Recipe, Setter, draft::Turn, recipe::MOST_REPEATS};
use crate::{batch::in_order, puzzle::Puzzle};

impl Setter {
    /// The first `count` different puzzles of a recipe. The series ends early with an error at the
    /// first puzzle that cannot be made. The time limit holds for each puzzle.
    pub fn series<'a>(
        &'a self,
        recipe: &'a Recipe,
        count: u64,
        threads: NonZeroUsize,
    ) -> impl Iterator<Item = Result<Puzzle, GenerateError>> + 'a {
        Series {
            setter: self,
            recipe,
            threads,
            wanted: count,
            next_number: 0,
            ready: VecDeque::new(),
            seen: HashSet::new(),
        }
    }
}

struct Series<'a> {
    setter: &'a Setter,
    recipe: &'a Recipe,
    threads: NonZeroUsize,
    /// How many more puzzles to hand out.
    wanted: u64,
    next_number: u64,
    ready: VecDeque<Result<Puzzle, GenerateError>>,
    /// Hashes are enough: a collision only skips a new puzzle.
    seen: HashSet<u64>,
}

impl Series<'_> {
    /// Has the threads make the next few puzzles.
    fn make_batch(&mut self) {
        let Self { setter, recipe, threads, .. } = *self;
        // How many puzzles a job has, and how many jobs a thread gets. A slow recipe gets few, so
        // that its first puzzles are not held back.
        let (job_size, jobs) = if setter.drafts_together(recipe) && recipe.is_undemanding() {
            (256, 8)
        } else if recipe.frame.shape().size() <= 9 {
            (1, 32)
        } else {
            (1, 1)
        };
        let count = self.wanted.min(job_size * jobs * threads.get() as u64);
        let job_size = job_size.min(count.div_ceil(threads.get() as u64));
        let numbers = self.next_number..self.next_number + count;
        self.next_number = numbers.end;

        // The series ends at its first failure, so no puzzle after that one need be begun.
        let first_failure = AtomicU64::new(u64::MAX);
        let is_needed = |&number: &u64| number < first_failure.load(Relaxed);
        let make = |start: u64, emit: &mut dyn FnMut(_, usize)| {
            let own = start..numbers.end.min(start + job_size);
            let turns = own.clone().map(|number| Turn { number, attempt: 0 });
            // If this fails, each puzzle meets the failure again, within its own time limit.
            let firsts = (job_size > 1).then(|| setter.started().drafts(recipe, turns));
            let mut firsts = firsts.and_then(Result::ok).unwrap_or_default().into_iter();
            for number in own.take_while(is_needed) {
                let made = setter.generate_from(recipe, number, firsts.next());
                if made.is_err() {
                    first_failure.fetch_min(number, Relaxed);
                }
                emit(made, 0);
            }
        };
        let starts = numbers.clone().step_by(job_size as usize).take_while(is_needed);
        in_order(starts, threads, make, |made| self.ready.push_back(made));
    }

    fn next_new_puzzle(&mut self) -> Result<Puzzle, GenerateError> {
        let mut repeats = 0;
        while repeats < MOST_REPEATS {
            let Some(made) = self.ready.pop_front() else {
                self.make_batch();
                continue;
            };
            let puzzle = made?;
            let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&puzzle);
            if self.seen.insert(hash) {
                return Ok(puzzle);
            }
            repeats += 1;
        }
        Err(GenerateError::Exhausted)
    }
}

impl Iterator for Series<'_> {
    type Item = Result<Puzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.wanted == 0 {
            return None;
        }
        let next = self.next_new_puzzle();
        self.wanted = if next.is_ok() { self.wanted - 1 } else { 0 };
        Some(next)
    }
}
