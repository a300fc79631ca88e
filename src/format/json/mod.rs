//! JSON. [`tree`] parses any document; [`fields`] reads and writes our own way to state a puzzle.

mod fields;
mod tree;

pub use fields::{PuzzleFields, apply_candidates};
pub use tree::{Form, Node, parse};
