//! Exchanges data with outside SAT solvers in DIMACS CNF, the standard text format for formulas.
//!
//! `export` writes a puzzle's formula, and `decode` turns a solver's answer back into a grid. Both
//! take the number of each candidate's variable from `numbering`.

mod decode;
mod export;
mod linear;
mod numbering;

pub use decode::Decoded;
pub use export::{Clause, Comments, Dimacs, DimacsError};

pub use numbering::{Numbering, NumberingError, Numbers};
