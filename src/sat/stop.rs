//! The one error with which work ends before it has an answer.

use std::sync::Arc;

/// How many literals the clauses of a puzzle's variant rules may have.
pub const MAX_LITERALS: usize = 20_000_000;

/// Why work stopped before it had an answer. It never means that there is no solution.
///
/// ```
/// use satdoku::{Puzzle, Solver, Stop};
/// use std::time::Duration;
///
/// let puzzle: Puzzle = "satdoku 1\nsize 25".parse()?;
/// let hasty = Solver::new().timeout(Duration::ZERO);
/// assert_eq!(hasty.solve(&puzzle), Err(Stop::TimedOut));
/// assert_eq!(hasty.check(&puzzle).stop(), Some(&Stop::TimedOut));
/// # Ok::<(), satdoku::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The time limit ran out.
    #[error("time ran out")]
    TimedOut,
    /// The puzzle's variant rules need more clauses than we are willing to write.
    #[error(
        "the rules need a formula larger than the limit of {} million literals; \
         shorten the longest lines and sums",
        MAX_LITERALS / 1_000_000
    )]
    TooLarge,
    /// A search with a fixed allowance of work, such as that for one hint, has used it up.
    #[error("the allowance for search ran out")]
    OutOfEffort,
    /// The caller called the work off.
    #[error("the work was cancelled")]
    Cancelled,
    /// An outside solver answered "unknown", as it may at a limit of its own.
    #[error("the solver gave up")]
    SolverGaveUp,
    /// An outside solver could not be run, or gave an answer that is unreadable or wrong.
    #[error("{0}")]
    SolverFailed(Arc<str>),
}
