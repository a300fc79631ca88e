//! JSON support that the readers and writers share.
//!
//! [`tree`] parses any document into a tree. [`fields`] converts between a puzzle and satdoku's own
//! JSON form of it.

mod fields;
mod tree;

pub use fields::{PuzzleFields, apply_candidates};
pub use tree::{Fields, Form, Node, get, parse};
