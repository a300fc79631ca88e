//! A Sudoku solver built on SAT, which can prove and explain its answers.
//!
//! A puzzle becomes clauses. Unit propagation on them gives the forced cells, a
//! model gives a solution, and a blocking clause gives the next one. `examples/plain.rs`
//! has all of that in one file, and [`Models`] is the loop alone, for clauses of your own.
//!
//! # The short way
//!
//! Grids are 81 numbers in reading order, 0 for empty. [`forced_cells`] fills in
//! what unit propagation forces:
//!
//! ```
//! # #[rustfmt::skip]
//! let puzzle = [
//!     7,0,9, 0,0,2, 6,8,0,   0,0,2, 0,5,0, 7,0,4,   0,0,0, 0,0,0, 2,0,0,
//!     1,9,0, 0,0,7, 0,6,0,   8,6,7, 1,9,5, 0,4,0,   5,0,4, 0,0,0, 0,9,0,
//!     4,3,5, 7,8,0, 0,2,0,   0,0,6, 4,0,0, 0,0,1,   9,8,0, 5,0,6, 0,0,3,
//! ];
//! let filled = satdoku::forced_cells(&puzzle)?.expect("no contradiction");
//! assert_eq!(filled[..9], [7, 4, 9, 3, 1, 2, 6, 8, 5]);
//!
//! // Two 7s in a row are a contradiction.
//! let mut broken = puzzle;
//! broken[1] = 7;
//! assert_eq!(satdoku::forced_cells(&broken)?, None);
//! # Ok::<(), satdoku::PuzzleError>(())
//! ```
//!
//! [`all_solutions`] lists every solution, and none for an unsolvable grid:
//!
//! ```
//! # #[rustfmt::skip]
//! let mut puzzle = [
//!     0,8,0, 0,0,9, 7,4,3,   0,5,0, 0,0,8, 0,1,0,   0,1,0, 0,0,0, 0,0,0,
//!     8,0,0, 0,0,5, 0,0,0,   0,0,0, 8,0,4, 0,0,0,   0,0,0, 3,0,0, 0,0,6,
//!     0,0,0, 0,0,0, 0,7,0,   0,3,0, 5,0,0, 0,8,0,   9,7,2, 4,0,0, 0,5,0,
//! ];
//! assert_eq!(satdoku::all_solutions(&puzzle)?.len(), 8);
//!
//! puzzle[0] = 8;
//! assert!(satdoku::all_solutions(&puzzle)?.is_empty());
//! # Ok::<(), satdoku::PuzzleError>(())
//! ```
//!
//! [`forced_cells_by`] picks the [`Level`] of inference. Propagation adds nothing
//! to this puzzle, `puzzles/hard.txt`, and the exact level completes it:
//!
//! ```
//! use satdoku::{Level, forced_cells_by};
//!
//! # #[rustfmt::skip]
//! let hard = [
//!     0,0,0, 0,7,4, 3,1,6,   0,0,0, 6,0,3, 8,4,0,   0,0,0, 0,0,8, 5,0,0,
//!     7,2,5, 8,0,0, 0,3,4,   0,0,0, 0,3,0, 0,5,0,   0,0,0, 0,0,2, 7,9,8,
//!     0,0,8, 9,4,0, 0,0,0,   0,4,0, 0,8,5, 9,0,0,   9,7,1, 3,2,6, 4,8,5,
//! ];
//! assert_eq!(forced_cells_by(&hard, Level::Singles)?, Some(hard.to_vec()));
//! assert!(!forced_cells_by(&hard, Level::Exact)?.unwrap().contains(&0));
//! # Ok::<(), satdoku::PuzzleError>(())
//! ```
//!
//! # The typed way
//!
//! A sparse grid has more solutions than fit in memory. For those, use the lazy
//! iterator of [`Solver::solutions`].
//!
//! | To | Start at |
//! |---|---|
//! | build a puzzle, with variant rules or without | [`Puzzle`], [`Grid`], [`Rule`] |
//! | make a samurai, or another board | [`Shape`], [`Layout`] |
//! | read puzzles in any common layout | [`Reader`], or `str::parse` |
//! | solve, count, or find forced cells | [`Solver`] |
//! | get the next deduction, or a puzzle's difficulty | [`Solver::hints`], [`Solver::rate`] |
//! | check or count puzzles in bulk | [`Batch`] |
//! | tell whether two puzzles are the same in disguise | [`Puzzle::canonical`] |
//! | disguise a puzzle, or score an attempt at it | [`setting::Disguises`], [`Batch::grade`] |
//! | diagnose, minimise or generate puzzles | [`Setter`] |
//! | exchange formulas with other SAT solvers | [`Dimacs`], [`Numbering::decode`] |
//! | check somebody else's encoding | [`Auditor`] |
//! | get the clauses, each with its rule | [`Dimacs::clauses`] |
//! | prove a verdict, or check a proof | [`Certificate`], [`verify`], [`verify_files`] |
//! | show the clauses at work | [`Lesson`], [`Comparison`] |
//! | draw a puzzle, or make a link to play it | [`io::picture`], [`io::Handout`] |
//! | get what a command reports, as a value | [`report`] |
//!
//! Everyday names are at the root. The rest are in [`report`], [`rules`], [`io`], [`cnf`] and
//! [`setting`].
//!
//! The library never prints or exits, and "no solution" is an answer, not an error.
//! JSON is exchanged as the types of `serde_json` 1.
//!
//! Work that ends early says why with a [`Stop`].
//! What may grow is marked `#[non_exhaustive]`.

#[cfg(feature = "cli")]
extern crate self as satdoku;

mod audit;
mod batch;
mod certificate;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod dataset;
mod draw;
mod encode;
mod format;
mod hint;
#[doc(hidden)]
pub mod internal;
mod kernel;
mod named;
mod publish;
mod puzzle;
mod read;
pub mod report;
mod sat;
mod setter;
mod shuffle;
mod solve;
mod teach;
#[cfg(test)]
mod tests;

pub use audit::Auditor;
pub use batch::Batch;
pub use certificate::{Certificate, verify, verify_files};
pub use encode::{Dimacs, Encoding, Numbering};
pub use format::{ReadError, Record};
pub use named::UnknownName;
pub use puzzle::{
    Cell, Clue, Digit, Grid, Layout, Puzzle, PuzzleError, Rule, Shape, Symbols, Verdict,
};
pub use read::{ReadOptions, Reader};
pub use sat::{Models, Stop};
pub use setter::Setter;
pub use solve::{Answer, Level, Solutions, Solver};
pub use teach::{Comparison, Lesson};

/// The parts of a puzzle beyond its grid: kinds of rules, pencil marks and houses.
pub mod rules {
    pub use crate::puzzle::{
        Amount, Counted, Counting, Digits, DigitsIter, GridName, HouseName, LayoutName, Marks,
        Pattern, RuleKind, StateMachine, Violation,
    };
}

/// The details of reading puzzles, and handing them to players as pictures, links and pages.
pub mod io {
    pub use crate::{
        draw::Caption,
        format::{Place, Remedy, Warning, rules::RuleLine},
        publish::{
            Book, Caveat, Figures, Fpuzzles, Handout, Unplayable, picture, picture_with_candidates,
        },
        read::{InputFormat, TextEncoding},
    };
}

/// Clauses, the ways to write and search them, and exchange with other SAT tools.
pub mod cnf {
    pub use crate::{
        audit::{Encoder, Give, MapError, OwnClauses, Program, VariableMap},
        batch::Engine,
        certificate::CertificateError,
        encode::{Clause, Comments, Decoded, DimacsError, NumberingError},
        sat::{AtMostOne, ModelsError, OutsideSolver, dimacs::DecodeError, search::Strategy},
        teach::Focus,
    };
}

/// What to ask of a [`Setter`], and how to disguise, grade and tell apart the puzzles of a data set.
pub mod setting {
    pub use crate::{
        dataset::{
            Attempt, Disguise, Disguises, Fingerprint, Likeness, NoDisguise, NoForm, Originals,
        },
        puzzle::NoCanonicalForm,
        setter::{
            ClueKind, GenerateError, MinimizeError, NoSuchSymmetry, Recipe, Removable, Symmetry,
        },
    };
}

/// Fills in the cells that unit propagation forces. `None` means a contradiction.
///
/// # Errors
/// If the numbers are not a square grid from 4x4 to 64x64, with 0 for empty.
pub fn forced_cells(numbers: &[u8]) -> Result<Option<Vec<u8>>, PuzzleError> {
    forced_cells_by(numbers, Level::Singles)
}

/// Like [`forced_cells`], at a chosen level of inference.
///
/// # Errors
/// As for [`forced_cells`].
pub fn forced_cells_by(numbers: &[u8], level: Level) -> Result<Option<Vec<u8>>, PuzzleError> {
    let puzzle = Puzzle::new(Grid::from_numbers(numbers)?);
    let forced = Solver::new().forced(&puzzle, level);
    Ok(forced.grid.map(|grid| grid.numbers().to_vec()))
}

/// Every solution. For a sparse grid, which has too many to hold, use [`Solver::solutions`].
///
/// # Errors
/// As for [`forced_cells`].
pub fn all_solutions(numbers: &[u8]) -> Result<Vec<Vec<u8>>, PuzzleError> {
    let puzzle = Puzzle::new(Grid::from_numbers(numbers)?);
    let solutions =
        Solver::new().solutions(&puzzle).map(|solution| solution.expect("there is no time limit"));
    Ok(solutions.map(|grid| grid.numbers().to_vec()).collect())
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
