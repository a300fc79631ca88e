//! Describes a puzzle's board to the scripts. They number its cells from 0, in reading order and
//! without the gaps.

use serde_json::{Value, json};

use crate::{
    draw::Board,
    puzzle::{Cell, Puzzle, Shape, Symbols},
};

/// The lines and rules of the grid as SVG, with the givens and the names of the digits.
pub fn board(puzzle: &Puzzle, symbols: &Symbols) -> Value {
    let shape = puzzle.shape();
    let Board { markup, margin, width, height, legend } = Board::of(puzzle);
    let symbols = symbols.covering(shape);
    let digits = shape.all_digits();
    let given = |cell| puzzle.givens().get(cell).map(|digit| shape.position(digit));
    json!({
        "rows": shape.rows(),
        "columns": shape.columns(),
        "cells": Value::from_iter(shape.cells().map(|cell| json!([cell.row(), cell.column()]))),
        "symbols": Value::from_iter(digits.iter().map(|digit| symbols.spell(digit))),
        "givens": Value::from_iter(shape.cells().map(given)),
        "hasRules": !puzzle.rules().is_empty(),
        "markup": markup,
        "margin": margin,
        "width": width,
        "height": height,
        "legend": legend,
    })
}

/// The numbers of those cells that are on the board. Extra cells are not.
pub fn indices(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    let on_board = cells.into_iter().filter(|&cell| shape.contains(cell));
    on_board.map(|cell| shape.index(cell)).collect()
}
