//! Answers questions about one puzzle with SAT: its solutions, how many there are, and which cells
//! are forced.
//!
//! A [`Solver`] holds the settings, such as the time limit, and has a method for each question.
//! [`start`] encodes the puzzle and runs unit propagation. [`infer`] reads off the cells that this
//! fills. [`search`] hands the remaining clauses to a SAT solver, and [`solutions`] calls that in a
//! loop to enumerate the solutions.

mod answer;
mod cages;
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
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

pub use answer::{Answer, Count, Improper};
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
    sat::{Deadline, OutsideSolver, Stop},
};
use search::Attempt;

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
        self.solutions(puzzle).into_answer()
    }

    /// Counts the solutions, stopping at `limit` if there is one.
    pub fn count(&self, puzzle: &Puzzle, limit: Option<u64>) -> Count {
        self.solutions(puzzle).into_count(limit, &|_| {})
    }

    fn attempt(&self) -> Attempt {
        Attempt { deadline: self.deadline(), effort: None, outside: self.outside.clone() }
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
