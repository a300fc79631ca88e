//! Grids and puzzles as text, JSON and SVG.

mod json;
mod rules;
mod svg;
mod text;

pub(crate) use svg::{Board, escape};
