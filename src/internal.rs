//! What the command line, the playground and the Python package need besides the public API. It changes with them, and
//! is no part of the promise to programs.

pub use crate::{
    batch::{in_order, in_parts},
    dataset::Stated,
    draw::{Emphasis, Notes, counted, hanging, listed, wrapped},
    format::{
        csv::{is_formula, write_field},
        rules::{
            apply_lines, clue_lines, is_header,
            palette::{boxes_beside, palette},
        },
    },
    publish::{picture_with_notes, rules_for_players},
    read::NumberReader,
    teach::{
        Experiment, Move,
        page::{board, indices},
    },
};
