//! Reads and writes the file formats that have a fixed grammar, such as rules files, JSON and
//! f-puzzles.
//!
//! Each format has one module. Its reader takes text that is known to be in that format, and
//! returns the [`Draft`] of a [`Record`]: a puzzle with its notes and warnings. [`table`] lists the
//! formats, each with the test that recognises it. Where a format embeds a grid that people lay out
//! freely, its reader finds that text and leaves the cells to `read`, which does all the guessing.

pub mod beside;
mod compose;
pub mod csv;
pub mod document;
mod draft;
mod error;
pub mod fpuzzles;
pub mod iss;
pub mod json;
pub mod limits;
pub mod link;
mod opensudoku;
mod passage;
mod problem;
pub mod prose;
mod published;
mod record;
pub mod rules;
pub mod simple_sudoku;
mod sites;
mod solo;
mod sudokumaker;
pub mod table;
pub mod text_lines;
mod unapplied;

pub use draft::Draft;
pub use error::{Place, ReadError, quoted};
pub use passage::Passage;
pub use problem::{Problem, Remedy, Warning};
pub use record::Record;
pub(crate) use record::one_line;
