//! Readers and writers for the file formats that have a fixed grammar, such as rules files, JSON
//! and f-puzzles.
//!
//! Each format has one module. Its reader takes text that is known to be in that format, and
//! returns a [`Record`]: a puzzle with its notes and warnings. Working out which format some input
//! is in is the job of the `read` module. Where a format embeds a grid that people lay out freely,
//! its reader finds that text and leaves the cells to `read`.

pub mod beside;
mod compose;
pub mod csv;
mod error;
pub mod fpuzzles;
pub mod iss;
pub mod json;
pub mod limits;
pub mod link;
pub mod opensudoku;
mod passage;
mod problem;
pub mod prose;
pub mod published;
mod record;
pub mod rules;
pub mod simple_sudoku;
pub mod sites;
pub mod solo;
mod sudokumaker;
pub mod text_lines;
mod unapplied;

pub use error::{Place, ReadError, quoted};
pub use passage::Passage;
pub use problem::{Problem, Remedy, Warning};
pub use record::Record;
pub(crate) use record::one_line;
