//! Turns grids and puzzles into something that a person can look at.
//!
//! `text` and `frame` write grids for the terminal and for files, `svg` draws puzzles as pictures,
//! and `words` puts their rules into sentences, with the help of `statement`, `automata` and
//! `glossary`.
//! `plain` decides whether a rule's usual drawing can be used, and `tangles` finds drawings that
//! run into each other.

mod automata;
mod frame;
mod glossary;
mod plain;
mod statement;
mod svg;
mod tangles;
mod text;
mod words;

pub(crate) use plain::{exempts_marked, is_drawn_plainly, line_of_sight};
pub(crate) use svg::{Board, escape};
pub use svg::{Caption, Emphasis, Notes};
pub(crate) use tangles::{Medium, shaft_from_pill, steps, tangled};
pub use text::{counted, hanging, listed, wrapped};
pub(crate) use words::{Showing, check_playable, rules_in_words, words_beside};
