//! Finds the *windows* of a Windoku: squares as large as a box, each with a gap of one cell around
//! it. On a 9x9 they start at `r2c2`, `r2c6`, `r6c2` and `r6c6`.

use crate::puzzle::{Cell, Shape};

/// The windows of each grid, or if `only_outer` just its top left and its bottom right one. The
/// boxes must be square.
pub fn windows(shape: Shape, only_outer: bool) -> Vec<Vec<Cell>> {
    let side = shape.box_rows();
    let starts = Vec::from_iter((2..shape.size()).step_by(side + 1));
    let outer = [starts[0], starts[starts.len() - 1]];
    let mut windows = Vec::new();
    for grid in shape.grids() {
        for &row in &starts {
            for &column in &starts {
                if !only_outer || (row == column && outer.contains(&row)) {
                    let last = grid.cell(row + side - 1, column + side - 1);
                    windows.push(grid.cell(row, column).block_to(last));
                }
            }
        }
    }
    windows
}
