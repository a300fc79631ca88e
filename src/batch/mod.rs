//! Answers the same question about many puzzles, on several threads, and returns the answers in the
//! puzzles' order.
//!
//! Classic 9x9 puzzles go first to the *kernel*, a SIMD solver that works on many puzzles at once.
//! All other puzzles go to the SAT-based [`Solver`], and so do those that the kernel gives up on.
//! The kernel is used only for answers that cannot differ between the two: verdicts, counts,
//! unique solutions and forced cells.

mod in_order;
mod inquiry;
#[cfg(test)]
mod tests;

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

pub(crate) use crate::kernel::Inference;
pub use in_order::{in_order, in_parts};
pub(crate) use inquiry::{Inquiry, Trial};

use crate::{
    kernel::{self, InstructionSet, Tally, Task},
    named::named,
    puzzle::{Grid, Puzzle, Verdict},
    sat::Stop,
    solve::{Answer, Count, Forced, Improper, Level, Solver},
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
        let by_sat = |puzzle: &Puzzle| Ok(self.solver.check(puzzle).known()?.verdict());
        self.spread(puzzles, |part| self.answer(tasks_of(part), 2, read, by_sat))
    }

    /// What [`Solver::check`] says of each puzzle.
    pub fn check<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Answer> {
        // Which of several solutions come first must not depend on the engine.
        let read = |tally: &Tally| match tally.found {
            0 => Some(Answer::NONE),
            1 => Some(Answer::unique(tally.solution())),
            _ => None,
        };
        self.spread(puzzles, |part| {
            self.answer(tasks_of(part), 2, read, |puzzle| self.solver.check(puzzle))
        })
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
        let by_sat = |puzzle: &Puzzle| self.solver.check(puzzle).only_solution().cloned();
        self.spread(puzzles, |part| self.answer(tasks_of(part), 2, read, by_sat))
    }

    /// What [`Solver::count`] says of each puzzle.
    pub fn count<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        limit: Option<u64>,
    ) -> Vec<Count> {
        self.in_groups(puzzles, |batch, group| batch.count_together(group, limit))
    }

    /// What [`Solver::forced`] says of each puzzle.
    pub fn forced<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        level: Level,
    ) -> Vec<Forced> {
        let by_sat = |puzzle: &Puzzle| self.solver.forced(puzzle, level);
        // All that a unique puzzle's solutions have in common is its solution.
        let read = |tally: &Tally| match tally.found {
            0 => Some(Forced::of_cells(level, None)),
            1 => Some(Forced::of_cells(level, Some(tally.solution()))),
            _ => None,
        };
        self.spread(puzzles, |part| {
            let inference = match level {
                Level::Naked => Inference::Naked,
                Level::Singles => Inference::Singles,
                Level::Locked => Inference::Locked,
                Level::Probing => return part.iter().copied().map(by_sat).collect(),
                Level::Exact => return self.answer(tasks_of(part), 2, read, by_sat),
            };
            let by_kernel =
                |tasks: &[Task<'_>]| kernel::forced(self.instructions, tasks, inference);
            let read = |grid: &Option<Grid>| Some(Forced::of_cells(level, grid.clone()));
            self.share_out(tasks_of(part), by_kernel, read, by_sat)
        })
    }

    /// The cells that an inference fills in each puzzle, where the kernel can tell.
    pub(crate) fn head_starts(
        &self,
        puzzles: &[&Puzzle],
        inference: Inference,
    ) -> Vec<Option<Grid>> {
        let by_kernel = |tasks: &[Task<'_>]| kernel::forced(self.instructions, tasks, inference);
        self.share_out(tasks_of(puzzles), by_kernel, |grid| Some(grid.clone()), |_| None)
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

    /// Takes each inquiry to its end, and returns why it stopped before that, if it did.
    pub(crate) fn pursue<I: Inquiry>(&self, inquiries: &mut [I]) -> Vec<Option<Stop>> {
        let mut stops = vec![None; inquiries.len()];
        let mut askers = Vec::from_iter(0..inquiries.len());
        let mut trials = Vec::with_capacity(inquiries.len());
        while !askers.is_empty() {
            trials.clear();
            askers.retain(|&asker| {
                match self.next_for_kernel(&mut inquiries[asker]) {
                    Ok(Some(trial)) => {
                        trials.push(trial);
                        return true;
                    }
                    Ok(None) => {}
                    Err(stop) => stops[asker] = Some(stop),
                }
                false
            });
            let counts = self.try_out(trials.iter().map(Trial::task), I::LIMIT);
            for (&asker, found) in askers.iter().zip(counts) {
                match found {
                    Ok(solutions) => inquiries[asker].hear(solutions),
                    Err(stop) => stops[asker] = Some(stop),
                }
            }
            askers.retain(|&asker| stops[asker].is_none());
        }
        stops
    }

    /// The inquiry's next trial that can share the kernel. Any others are answered on the spot,
    /// while their clauses are in the cache.
    fn next_for_kernel<I: Inquiry>(&self, inquiry: &mut I) -> Result<Option<Trial>, Stop> {
        while let Some(trial) = inquiry.next_trial() {
            if self.accelerates(&trial.puzzle) {
                return Ok(Some(trial));
            }
            inquiry.hear(self.try_one(trial.task(), I::LIMIT)?);
        }
        Ok(None)
    }

    /// The number of solutions of each task, up to the limit.
    fn try_out<'a>(
        &self,
        tasks: impl Iterator<Item = Task<'a>> + Clone,
        limit: u64,
    ) -> Vec<Result<u64, Stop>> {
        if let Err(stop) = self.solver.deadline().check() {
            return vec![Err(stop); tasks.count()];
        }
        let by_sat = |puzzle: &Puzzle| {
            let count = self.solver.count(puzzle, Some(limit));
            count.stop.map_or(Ok(count.found), Err)
        };
        let read = |tally: &Tally| Some(Ok(tally.found.min(limit)));
        self.answer(tasks, limit, read, by_sat)
    }

    fn try_one(&self, task: Task<'_>, limit: u64) -> Result<u64, Stop> {
        self.try_out(std::iter::once(task), limit).swap_remove(0)
    }

    pub(crate) fn is_solvable(&self, puzzle: &Puzzle) -> Result<bool, Stop> {
        Ok(self.try_one(puzzle.into(), 1)? > 0)
    }

    pub(crate) fn verdict(&self, puzzle: &Puzzle) -> Result<Verdict, Stop> {
        self.known_verdicts([puzzle]).swap_remove(0)
    }

    /// Has the kernel count up to `limit` solutions of each puzzle. `read` turns such a count into
    /// an answer. Where it returns `None`, or the kernel has no count, `by_sat` answers instead.
    fn answer<'a, T>(
        &self,
        tasks: impl Iterator<Item = Task<'a>> + Clone,
        limit: u64,
        read: impl Fn(&Tally) -> Option<T>,
        by_sat: impl Fn(&Puzzle) -> T,
    ) -> Vec<T> {
        // The kernel gives up on a puzzle after a few milliseconds, so it need only watch for
        // cancellation.
        let deadline = self.solver.deadline();
        let read = |tally: &Tally| if tally.gave_up { None } else { read(tally) };
        let watcher = |_| deadline.is_cancelled();
        let by_kernel =
            |tasks: &[Task<'_>]| kernel::tally(self.instructions, tasks, limit, &watcher);
        self.share_out(tasks, by_kernel, read, by_sat)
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
        let by_sat = |puzzle: &Puzzle| self.solver.solutions(puzzle).into_count(limit, &report);
        let most = limit.unwrap_or(u64::MAX);
        let by_kernel =
            |tasks: &[Task<'_>]| kernel::tally(self.instructions, tasks, most, &watcher);
        self.share_out(tasks_of(puzzles), by_kernel, read, by_sat)
    }

    /// The one way into the kernel. It gets all the tasks that it accepts, and `read` turns each of
    /// its findings into an answer. `by_sat` answers the other tasks, and those where `read` cannot.
    fn share_out<'a, Finding, T>(
        &self,
        tasks: impl Iterator<Item = Task<'a>> + Clone,
        by_kernel: impl FnOnce(&[Task<'_>]) -> Vec<Finding>,
        read: impl Fn(&Finding) -> Option<T>,
        by_sat: impl Fn(&Puzzle) -> T,
    ) -> Vec<T> {
        let mut classic = Vec::with_capacity(tasks.size_hint().0);
        classic.extend(tasks.clone().filter(|task| self.accelerates(task.puzzle)));
        let findings = by_kernel(&classic);
        let mut findings = findings.iter();
        let mut answered = 0;
        let answers = tasks.map(|task| {
            let finding = if self.accelerates(task.puzzle) { findings.next() } else { None };
            match finding.and_then(&read) {
                Some(answer) => {
                    answered += 1;
                    answer
                }
                None => by_sat(&task.to_puzzle()),
            }
        });
        let answers = answers.collect();
        self.counters.by_kernel.fetch_add(answered, Relaxed);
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
        self.in_groups(items, |batch, group| {
            let solutions = batch.only_solutions(group.iter().map(&puzzle_of));
            group.iter().zip(solutions).map(|(item, found)| work(batch, item, found)).collect()
        })
    }

    /// Like [`Batch::spread`], for work on a group that cannot keep its puzzles' times apart. Under
    /// a time limit, each group is a single item, and the batch that `work` gets has its clock.
    pub(crate) fn in_groups<Item: Sync, T: Send>(
        &self,
        items: impl IntoIterator<Item = Item>,
        work: impl Fn(&Self, &[Item]) -> Vec<T> + Sync,
    ) -> Vec<T> {
        let alone = self.clone().threads(NonZeroUsize::MIN);
        self.spread(items, |part| match self.solver.time_limit() {
            None => work(&alone, part),
            Some(_) => part.chunks(1).flat_map(|one| work(&alone.started(), one)).collect(),
        })
    }
}

fn tasks_of<'a>(puzzles: &[&'a Puzzle]) -> impl Iterator<Item = Task<'a>> + Clone {
    puzzles.iter().copied().map(Task::from)
}
