//! Answers the same question about many puzzles, on several threads, and returns the answers in the
//! puzzles' order.
//!
//! Classic 9x9 puzzles go first to the *kernel*, a SIMD solver that works on many puzzles at once.
//! All other puzzles go to the SAT-based [`Solver`], and so do those that the kernel gives up on.
//! The kernel is used only for answers that cannot differ between the two: verdicts, counts and
//! unique solutions.

mod in_order;
#[cfg(test)]
mod tests;

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

pub use in_order::{in_order, in_parts};

use crate::{
    kernel::{self, InstructionSet, Tally},
    named::named,
    puzzle::{Grid, Puzzle, Verdict},
    sat::Stop,
    solve::{Answer, Count, Solver},
};

named! {
    /// Which solver a batch uses. The results are the same either way.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Engine {
        /// The SIMD kernel for classic 9x9 puzzles, and SAT for whatever it leaves.
        #[default]
        Auto = "auto",
        /// SAT for everything.
        Sat = "sat",
    }
}

/// Why a puzzle is not known to have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Improper {
    /// It has none.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has several.
    #[error("the puzzle has several solutions")]
    Several,
    /// Work stopped early.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Improper {
    /// The puzzle's verdict.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NoSolution => Verdict::None,
            Self::Several => Verdict::Multiple,
            Self::Stopped(_) => Verdict::Unknown,
        }
    }
}

/// Answers what a [`Solver`] would, for many puzzles at once and much faster.
///
/// ```
/// use satdoku::{Batch, Puzzle, Solver, Verdict};
///
/// let lines = [
///     "....913..3...64....6...3.14..9......14...5.986.8......5....9..2..6...8..23......5",
///     "....913..3...64....6...3.14..9......14...5.986.8......5....9..2..6...8...........",
/// ];
/// let puzzles: Vec<Puzzle> = lines.into_iter().map(str::parse).collect::<Result<_, _>>()?;
/// let batch = Batch::new(Solver::new()).threads(std::thread::available_parallelism()?);
/// assert_eq!(batch.verdicts(&puzzles), [Verdict::Unique, Verdict::Multiple]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch {
    solver: Solver,
    engine: Engine,
    threads: NonZeroUsize,
    instructions: InstructionSet,
    /// Shared by all clones.
    counters: Arc<Counters>,
}

#[derive(Debug, Default)]
struct Counters {
    by_kernel: AtomicU64,
    solutions: AtomicU64,
}

impl Batch {
    /// A batch on one thread, with the solver's encoding and time limit for each puzzle.
    pub fn new(solver: Solver) -> Self {
        let engine = Engine::Auto;
        let threads = NonZeroUsize::MIN;
        let instructions = InstructionSet::new();
        Self { solver, engine, threads, instructions, counters: Arc::default() }
    }

    /// Chooses whether the SIMD kernel may be used, or only SAT.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Spreads each call over this many threads.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Each puzzle's verdict. This is the fastest call, as it never has to choose among solutions.
    pub fn verdicts<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Verdict> {
        self.known_verdicts(puzzles)
            .into_iter()
            .map(|verdict| verdict.unwrap_or(Verdict::Unknown))
            .collect()
    }

    /// Like [`Batch::verdicts`], with the reason in place of each [`Verdict::Unknown`].
    pub fn known_verdicts<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Result<Verdict, Stop>> {
        let read = |tally: &Tally| match tally.found {
            0 => Some(Ok(Verdict::None)),
            1 => Some(Ok(Verdict::Unique)),
            _ => Some(Ok(Verdict::Multiple)),
        };
        let by_sat =
            |puzzle: &Puzzle| Ok(self.solver.check_in_any_order(puzzle).known()?.verdict());
        self.spread(puzzles, |part| self.answer(part, 2, read, by_sat))
    }

    /// What [`Solver::check`] says of each puzzle.
    pub fn check<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Answer> {
        // Which of several solutions come first must not depend on the engine.
        let read = |tally: &Tally| match tally.found {
            0 => Some(Answer::NONE),
            1 => Some(Answer::unique(tally.solution())),
            _ => None,
        };
        self.spread(puzzles, |part| self.answer(part, 2, read, |puzzle| self.solver.check(puzzle)))
    }

    /// The solution of each puzzle that has exactly one. Where many have several, this is much
    /// faster than [`Batch::check`].
    pub fn only_solutions<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Result<Grid, Improper>> {
        let read = |tally: &Tally| match tally.found {
            0 => Some(Err(Improper::NoSolution)),
            1 => Some(Ok(tally.solution())),
            _ => Some(Err(Improper::Several)),
        };
        let by_sat = |puzzle: &Puzzle| {
            let answer = self.solver.check_in_any_order(puzzle).known()?;
            match answer.solution() {
                None => Err(Improper::NoSolution),
                Some(solution) if answer.verdict() == Verdict::Unique => Ok(solution.clone()),
                Some(_) => Err(Improper::Several),
            }
        };
        self.spread(puzzles, |part| self.answer(part, 2, read, by_sat))
    }

    /// What [`Solver::count`] says of each puzzle.
    pub fn count<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: Option<u64>,
    ) -> Vec<Count> {
        self.spread(puzzles, |part| {
            if !self.solver.deadline().is_set() {
                return self.count_together(part, limit);
            }
            // Each puzzle has its own time limit, so the kernel must take them one at a time.
            part.iter().flat_map(|puzzle| self.started().count_together(&[puzzle], limit)).collect()
        })
    }

    /// How many puzzles the kernel has answered so far, for this batch and its clones.
    pub fn answered_by_kernel(&self) -> u64 {
        self.counters.by_kernel.load(Relaxed)
    }

    /// How many solutions [`Batch::count`] has found so far. Another thread can show this as
    /// progress.
    pub fn solutions_counted(&self) -> u64 {
        self.counters.solutions.load(Relaxed)
    }

    /// Whether the puzzle would go to the kernel first.
    #[inline]
    pub fn accelerates(&self, puzzle: &Puzzle) -> bool {
        self.engine == Engine::Auto && !self.solver.is_particular() && kernel::accepts(puzzle)
    }

    /// The solver that answers what the kernel does not.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// The same batch with the clock running: all questions to it share one time limit.
    pub(crate) fn started(&self) -> Self {
        self.with_solver(self.solver.started())
    }

    /// The same batch with another solver. The two share their counts of progress.
    #[must_use]
    pub fn with_solver(&self, solver: Solver) -> Self {
        Self { solver, ..self.clone() }
    }

    pub(crate) fn is_solvable(&self, puzzle: &Puzzle) -> Result<bool, Stop> {
        self.solver.deadline().check()?;
        let by_sat = |puzzle: &Puzzle| self.solver.solve(puzzle).map(|solution| solution.is_some());
        self.answer(&[puzzle], 1, |tally| Some(Ok(tally.found > 0)), by_sat).swap_remove(0)
    }

    pub(crate) fn verdict(&self, puzzle: &Puzzle) -> Result<Verdict, Stop> {
        self.known_verdicts([puzzle]).swap_remove(0)
    }

    /// Has the kernel count up to `limit` solutions of each puzzle. `read` turns such a count into
    /// an answer. Where it returns `None`, or the kernel has no count, `by_sat` answers instead.
    fn answer<T>(
        &self,
        puzzles: &[&Puzzle],
        limit: u64,
        read: impl Fn(&Tally) -> Option<T>,
        by_sat: impl Fn(&Puzzle) -> T,
    ) -> Vec<T> {
        // The kernel gives up on a puzzle after a few milliseconds, so it need only watch for
        // cancellation.
        let deadline = self.solver.deadline();
        let read = |tally: &Tally| if tally.gave_up { None } else { read(tally) };
        self.answer_watched(puzzles, limit, &|_| deadline.is_cancelled(), read, by_sat)
    }

    fn count_together(&self, puzzles: &[&Puzzle], limit: Option<u64>) -> Vec<Count> {
        let deadline = self.solver.deadline();
        let report = |found| {
            self.counters.solutions.fetch_add(found, Relaxed);
        };
        let watcher = |found| {
            report(found);
            deadline.check().is_err()
        };
        let read = |tally: &Tally| {
            let is_unfinished = tally.gave_up && limit.is_none_or(|limit| tally.found < limit);
            if !is_unfinished {
                return Some(Count::up_to(tally.found, limit));
            }
            match deadline.check() {
                Err(stop) => Some(Count::stopped(tally.found, stop)),
                // The kernel gave up with time to spare, so the SAT solver takes over.
                Ok(()) => None,
            }
        };
        let by_sat = |puzzle: &Puzzle| self.solver.count_with_progress(puzzle, limit, &report);
        self.answer_watched(puzzles, limit.unwrap_or(u64::MAX), &watcher, read, by_sat)
    }

    fn answer_watched<T>(
        &self,
        puzzles: &[&Puzzle],
        limit: u64,
        watcher: kernel::Watcher<'_>,
        read: impl Fn(&Tally) -> Option<T>,
        by_sat: impl Fn(&Puzzle) -> T,
    ) -> Vec<T> {
        let classic: Vec<&Puzzle> =
            puzzles.iter().copied().filter(|puzzle| self.accelerates(puzzle)).collect();
        let tallies = kernel::tally(self.instructions, &classic, limit, watcher);
        let mut tallies = tallies.iter();
        let mut by_kernel = 0;
        let answers = puzzles.iter().map(|puzzle| {
            let tally = if self.accelerates(puzzle) { tallies.next() } else { None };
            match tally.and_then(&read) {
                Some(answer) => {
                    by_kernel += 1;
                    answer
                }
                None => by_sat(puzzle),
            }
        });
        let answers = answers.collect();
        self.counters.by_kernel.fetch_add(by_kernel, Relaxed);
        answers
    }

    /// Cuts the items into parts, has the threads `work` on those, and joins the results in order.
    pub(crate) fn spread<Item: Sync, T: Send>(
        &self,
        items: impl IntoIterator<Item = Item>,
        work: impl Fn(&[Item]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let items = Vec::from_iter(items);
        if self.threads.get() == 1 {
            return work(&items);
        }
        let mut all = Vec::new();
        in_parts(
            items.len(),
            self.threads,
            |part| work(&items[part]),
            |results| all.extend(results),
        );
        all
    }

    /// Solves each item's puzzle, and goes on to `work` with its only solution. One time limit
    /// covers both, and `work` gets the batch whose clock that is.
    pub(crate) fn with_solutions<Item: Sync, T: Send>(
        &self,
        items: impl IntoIterator<Item = Item>,
        puzzle_of: impl Fn(&Item) -> &Puzzle + Sync,
        work: impl Fn(&Self, &Item, Result<Grid, Improper>) -> T + Sync,
    ) -> Vec<T> {
        let alone = self.clone().threads(NonZeroUsize::MIN);
        let together = |batch: &Self, part: &[Item]| {
            let solutions = batch.only_solutions(part.iter().map(&puzzle_of));
            Vec::from_iter(part.iter().zip(solutions).map(|(item, found)| work(batch, item, found)))
        };
        self.spread(items, |part| match self.solver.time_limit() {
            None => together(&alone, part),
            Some(_) => part.chunks(1).flat_map(|one| together(&alone.started(), one)).collect(),
        })
    }
}
