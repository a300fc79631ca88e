//! Grids and puzzles as text and SVG.

mod svg;
mod text;

pub(crate) use svg::{Board, escape};
pub(crate) use text::{counted, wrapped};
