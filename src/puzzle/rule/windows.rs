//! Finds the *windows* of a Windoku: squares as large as a box, each with a gap of one cell around
//! it. On a 9x9 they start at `r2c2`, `r2c6`, `r6c2` and `r6c6`.

use super::{Rule, RuleKind, definition::Look};
use crate::puzzle::{Cell, Puzzle, Shape};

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

impl Puzzle {
    /// The same puzzle with an `extra-region` for each window, for formats that know only those.
    pub(crate) fn with_windows_spelt_out(&self) -> Self {
        let mut rules = Vec::new();
        for rule in self.rules() {
            let Look::Windows(is_percent) = rule.kind.definition().look else {
                rules.push(rule.clone());
                continue;
            };
            for cells in windows(self.shape(), is_percent) {
                rules.push(Rule::new(RuleKind::ExtraRegion, cells));
            }
            if is_percent {
                rules.push(Rule::new(RuleKind::RisingDiagonal, []));
            }
        }
        let mut puzzle = self.clone();
        if let Some(extras) = &mut puzzle.extras {
            extras.rules = rules;
        }
        puzzle
    }
}
