//! Answers questions about one puzzle with SAT: its solutions, how many there are, and which cells
//! are forced.
//!
//! A [`Solver`] holds the settings, such as the time limit, and has a method for each question.
//! [`start`] encodes the puzzle and runs unit propagation. [`infer`] reads off the cells that this
//! fills. [`search`] hands the remaining clauses to a SAT solver, and [`solutions`] calls that in a
//! loop to enumerate the solutions. A verdict goes through [`cubes`], which runs that loop as it is
//! unless the puzzle is hard and there are threads to share it.

mod answer;
mod cages;
mod cubes;
mod extra;
mod forced;
mod infer;
mod listed;
mod partial;
mod rival;
mod search;
mod solutions;
mod start;

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

pub use answer::{Answer, Count};
pub use cages::CageTotals;
pub use extra::ExtraDigits;
pub use forced::Forced;
pub use infer::Level;
pub use listed::Listed;
pub(crate) use partial::Partial;
pub(crate) use search::tuning;
pub use solutions::Solutions;
pub(crate) use start::{propagate, rules, with_givens};

use crate::{
    encode::{Encoding, Style},
    puzzle::{Grid, Puzzle},
    sat::{Deadline, Limits, OutsideSolver, Stop},
};
use search::Attempt;
use solutions::Findings;

/// Answers questions about puzzles through SAT.
///
/// ```
/// use satdoku::{Puzzle, Solver, Verdict};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = ".....1..1.43.31.".parse()?;
/// let solver = Solver::new().timeout(Duration::from_secs(5));
/// let solution = solver.solve(&puzzle)?.expect("it has a solution");
/// assert_eq!(puzzle.judge(&solution), Ok(()));
/// assert_eq!(solver.check(&puzzle).verdict(), Verdict::Multiple);
/// assert_eq!(solver.count(&puzzle, None).found, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// The encoding that the caller asked for. With `None`, the fastest one for each puzzle is
    /// used.
    style: Option<Style>,
    pub(crate) timeout: Option<Duration>,
    cancel: Option<Arc<AtomicBool>>,
    /// Set while several questions share one time limit.
    running: Option<Deadline>,
    /// How many threads besides the caller's may work on a hard puzzle. See `cubes.rs`.
    spare_threads: usize,
    pub(crate) outside: Option<Arc<OutsideSolver>>,
}

impl Solver {
    /// A solver with no time limit, which picks the fastest encoding.
    pub fn new() -> Self {
        Self::default()
    }

    /// Solves with exactly this encoding's clauses, in place of the fastest encoding for each
    /// puzzle.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        self.style(encoding.into())
    }

    /// Limits the time spent on each question.
    #[must_use]
    pub fn timeout(self, limit: Duration) -> Self {
        Self { timeout: Some(limit), ..self }
    }

    /// Stops work with [`Stop::Cancelled`] while the flag is true. Any thread may raise it.
    #[must_use]
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Whether the flag of [`Solver::cancel_on`] is raised.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Lets [`Solver::check`], and [`Solver::count`] with a limit of 1 or 2, share a hard puzzle
    /// among up to this many threads. The answer is the same as on one thread.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { spare_threads: threads.get() - 1, ..self }
    }

    /// Uses an external SAT solver in place of varisat. Its models are checked, but an answer of
    /// "unsatisfiable" is taken on trust.
    ///
    /// If it fails, questions end with [`Stop::SolverFailed`].
    #[must_use]
    pub fn outside(self, program: Arc<OutsideSolver>) -> Self {
        Self { outside: Some(program), ..self }
    }

    /// One solution, if there is any. [`Solver::check`] also tells whether there are more.
    ///
    /// # Errors
    /// If work stops early, as it does at the time limit.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
        self.solutions(puzzle).next().transpose()
    }

    /// The solutions, found one at a time as the iterator is advanced.
    pub fn solutions<'a>(&self, puzzle: &'a Puzzle) -> Solutions<'a> {
        Solutions::new(puzzle, self.style, self.started().attempt())
    }

    /// Whether the puzzle has one solution, several or none, with up to two of them.
    pub fn check(&self, puzzle: &Puzzle) -> Answer {
        let solver = self.started();
        let findings = solver.find(puzzle, 2);
        // Which two solutions an ambiguous puzzle shows must not depend on which thread is
        // quickest.
        let needs_order = findings.solutions.len() == 2 && !findings.is_in_order;
        if needs_order {
            let in_order = solver.solutions(puzzle).first(2);
            if in_order.stop.is_none() {
                return in_order.into_answer();
            }
        }
        findings.into_answer()
    }

    /// Like [`Solver::check`], where any two solutions will do. It can end sooner.
    pub(crate) fn check_in_any_order(&self, puzzle: &Puzzle) -> Answer {
        self.find(puzzle, 2).into_answer()
    }

    /// Counts the solutions, stopping at `limit` if there is one.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        self.count_with_progress(puzzle, limit, &|_| {})
    }

    pub(crate) fn count_with_progress(
        &self,
        puzzle: &Puzzle,
        limit: Option<u64>,
        on_found: &(dyn Fn(u64) + Sync),
    ) -> Count {
        let Some(wanted @ 1..=2) = limit else {
            return self.solutions(puzzle).into_count(limit, on_found);
        };
        let Findings { solutions, stop, .. } = self.find(puzzle, wanted as usize);
        let found = solutions.len() as u64;
        on_found(found);
        match stop {
            Some(stop) => Count::stopped(found, stop),
            None => Count::up_to(found, limit),
        }
    }

    /// Up to `wanted` solutions, found with all the threads that this solver may use.
    fn find(&self, puzzle: &Puzzle, wanted: usize) -> Findings {
        cubes::search(puzzle, self.style, &self.started().attempt(), self.spare_threads, wanted)
    }

    fn attempt(&self) -> Attempt {
        Attempt { limits: Limits::from(&self.deadline()), outside: self.outside.clone() }
    }

    pub(crate) fn style(self, style: Style) -> Self {
        Self { style: Some(style), ..self }
    }

    /// Whether the caller chose an encoding or an external solver. If so, the kernel must not
    /// answer in their place.
    pub(crate) fn is_particular(&self) -> bool {
        self.style.is_some() || self.outside.is_some()
    }

    /// The time limit on each question, if there is one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.timeout
    }

    /// Starts the clock, so that all questions to the returned solver share one time limit.
    #[must_use]
    pub fn started(&self) -> Self {
        Self { running: Some(self.deadline()), ..self.clone() }
    }

    /// A solver whose clock is running, and which may use `1 / parts` of the time that is left.
    pub(crate) fn share(&self, parts: usize) -> Self {
        Self { running: Some(self.deadline().share(parts as u32)), ..self.clone() }
    }

    /// The deadline of a question asked now.
    pub(crate) fn deadline(&self) -> Deadline {
        match &self.running {
            Some(deadline) => deadline.clone(),
            None => Deadline::new(self.timeout, self.cancel.clone()),
        }
    }
}
