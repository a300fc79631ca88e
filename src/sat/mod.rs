//! The general SAT machinery: literals, clauses, unit propagation and the interface to a SAT
//! solver.
//!
//! Nothing here depends on the rules of Sudoku. A formula is a [`Cnf`]. A [`Propagator`] finds the
//! literals that it forces without search, and a [`SatSolver`] searches for a [`Model`] of what
//! remains. The `search` module is a small solver for teaching, whose every step can be shown.

pub mod answers;
mod at_most_one;
mod causes;
mod cnf;
mod deadline;
pub mod dense;
pub mod dimacs;
pub mod listing;
mod lit;
mod models;
mod occurrences;
mod probe;
mod propagate;
mod renumbering;
pub mod search;
mod solver;
pub mod statistics;
mod stop;

pub use at_most_one::AtMostOne;
pub use cnf::{Cnf, Constraint, ConstraintId};
pub use deadline::Deadline;
pub use lit::{Lit, Var};
pub use models::{Models, ModelsError};
pub use occurrences::Occurrences;
pub use propagate::{Conflict, Propagator, Reason};
pub use renumbering::Renumbering;
pub use solver::{
    Model, OutsideSolver, Refutation, Refuter, Reply, SatSolver, Tuning, refute, run_watched,
};
pub use stop::{MAX_LITERALS, Stop};
