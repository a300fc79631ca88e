//! For those who make puzzles: diagnosing, minimising and generating.
//!
//! Nearly everything here asks one question, over and over: does the puzzle
//! with just these clues have a solution? A yes or no cannot differ between
//! engines, so the kernel may answer, and no unsatisfiable core has to be trusted.

mod ambiguity;
mod conflict;
mod diagnosis;
mod generate;
mod hitting_set;
mod minimize;
mod reason;
mod repair;
mod symmetry;

pub use diagnosis::{Diagnosis, Finding};
pub use generate::{GenerateError, Recipe};
pub use minimize::Minimized;
pub use reason::Reason;
pub use symmetry::Symmetry;
