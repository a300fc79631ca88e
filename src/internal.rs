//! What the command line and the playground need besides the public API. It changes with them, and
//! is no part of the promise to programs.

pub use crate::{
    batch::in_order,
    draw::{counted, hanging, listed, wrapped},
    format::csv::{is_formula, write_field},
    teach::{Experiment, Move, page::board},
};
