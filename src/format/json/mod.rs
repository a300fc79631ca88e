//! Provides the JSON support that the readers and writers share.
//!
//! [`tree`] parses any document into a tree. [`fields`] converts between a puzzle and satdoku's own
//! JSON form of it.
//!
//! Input of unknown form goes through the tree, so that an error can point at a value. A format
//! with a fixed schema, such as SudokuMaker's or a certificate's, goes through `serde` instead.

mod fields;
mod tree;

pub use fields::{PuzzleFields, apply_candidates};
pub use tree::{Fields, Form, Node, get, parse};
