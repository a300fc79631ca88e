//! Checks that a rule makes sense on a grid before it is added to a puzzle.
//!
//! It checks the number of cells, their layout and the rule's numbers. A rule that is merely
//! unsatisfiable passes, and is left for diagnosis to explain: a two-cell cage of 18 on a 9x9, for
//! example. A cage of 19 is refused as a typing mistake, since not even two 9s reach it. Inside an
//! `either` it passes too, and is simply false: programs list the ways without asking which of them
//! are possible.

use std::collections::HashSet;

use super::{
    Rule, RuleKind,
    definition::{Cells, within},
    site::{Context, Site},
};
use crate::puzzle::{Cell, Domain, PuzzleError, Shape};

/// The most cells in an arrow's pill. No total on any grid has seven figures.
const MAX_PILL: i64 = 6;

/// How deeply rules may be nested.
pub(super) const MAX_DEPTH: usize = 32;

pub(super) fn too_deep() -> String {
    format!("rules stand inside one another more than the limit of {MAX_DEPTH} deep")
}

impl Rule {
    pub(crate) fn validate(&self, domain: Domain<'_>) -> Result<(), PuzzleError> {
        let mut level = vec![self];
        for _ in 0..=MAX_DEPTH {
            level = level.into_iter().flat_map(|rule| rule.kind.parts()).collect();
        }
        if !level.is_empty() {
            return Err(PuzzleError::Rule(too_deep()));
        }
        for cell in self.named_cells() {
            domain.check_cell(cell)?;
        }
        self.check_with_parts(domain, true)
    }

    fn check_with_parts(&self, domain: Domain<'_>, must_hold: bool) -> Result<(), PuzzleError> {
        self.check_alone(domain, must_hold)
            .map_err(|problem| PuzzleError::Rule(format!("{}: {problem}", self.kind.keyword())))?;
        let parts_must_hold = must_hold && !matches!(self.kind, RuleKind::Either(_));
        self.kind.parts().iter().try_for_each(|part| part.check_with_parts(domain, parts_must_hold))
    }

    fn check_alone(&self, domain: Domain<'_>, must_hold: bool) -> Result<(), String> {
        self.check_cell_count(domain)?;
        self.check_layout(domain.shape)?;
        let context = Context::bare(domain);
        let site = Site::new(&context, &self.cells, &|_| true);
        self.kind.check_numbers(&site)?;
        if must_hold { self.kind.check_for_slips(&site) } else { Ok(()) }
    }

    fn check_cell_count(&self, Domain { shape, layers, .. }: Domain<'_>) -> Result<(), String> {
        let count = self.cells.len();
        let most =
            shape.cell_count() + layers.iter().map(|layer| layer.cell_count()).sum::<usize>();
        let (low, high) = match self.kind.definition().cells {
            Cells::Exceptions | Cells::Halves if count % 2 == 1 => {
                return Err(format!("{count} cells cannot be paired up"));
            }
            Cells::Exceptions => return Ok(()),
            Cells::Phrase(0) if self.kind.parts().is_empty() => {
                return Err("expected a rule in brackets".to_owned());
            }
            Cells::WholeGrid | Cells::Phrase(0) => (0, 0),
            Cells::Phrase(least) => (least, 4 * most),
            Cells::AtLeast(least) => (least, most),
            Cells::Exactly(count) | Cells::Weighted(count) => (count.max(1), count.max(1)),
            Cells::Walk | Cells::Halves => (2, 2 * most),
            Cells::House => (shape.grid_rows().min(shape.grid_columns()), shape.size()),
            Cells::Diagonal => (1, most),
            Cells::Pill(pill) => {
                within("the pill's length", pill as i64, 1..=MAX_PILL)?;
                (pill + 1, most)
            }
        };
        within("the number of cells", count as i64, low as i64..=high as i64)
    }

    fn check_layout(&self, shape: Shape) -> Result<(), String> {
        let cells = self.cells.as_slice();
        let definition = self.kind.definition();
        let is_bound = definition.is_bound_to_grid
            || matches!(definition.cells, Cells::Exceptions | Cells::House | Cells::Diagonal);
        if is_bound && let Some(extra) = cells.iter().find(|cell| cell.layer().is_some()) {
            return Err(format!("{extra} is an extra cell, and this rule lies on the grid"));
        }
        if definition.uses_regions && shape.has_overlapping_boxes() {
            return Err("the grids share parts of boxes, so a cell may be in two".to_owned());
        }
        match definition.cells {
            Cells::Exceptions => {
                for pair in cells.chunks(2) {
                    if !shape.neighbours(pair[0]).any(|cell| cell == pair[1]) {
                        return Err(format!("{} and {} are not neighbours", pair[0], pair[1]));
                    }
                }
                Ok(())
            }
            Cells::Diagonal if !crosses_board_diagonally(shape, cells) => {
                Err("the cells must be a diagonal from edge to edge".to_owned())
            }
            Cells::House if !is_whole_line(shape, cells) => {
                Err("the cells must be a whole row or column, in order".to_owned())
            }
            Cells::Walk | Cells::Halves | Cells::Phrase(_) => Ok(()),
            _ => {
                let mut seen = HashSet::new();
                for &cell in cells {
                    if !seen.insert(cell) {
                        return Err(format!("{cell} is listed twice"));
                    }
                }
                Ok(())
            }
        }
    }
}

/// Whether the cells are a row or a column of one of the grids, from either end.
fn is_whole_line(shape: Shape, cells: &[Cell]) -> bool {
    let first = cells[0];
    shape.grids_with(first).any(|grid| {
        let lines = [grid.along_row(first.row()), grid.along_column(first.column())];
        lines.iter().any(|line| line == cells || line.iter().rev().eq(cells))
    })
}

/// Whether the cells run in order along a diagonal, from one edge of the board to another.
fn crosses_board_diagonally(shape: Shape, cells: &[Cell]) -> bool {
    let first = cells[0];
    let last = cells[cells.len() - 1];
    let Some(&second) = cells.get(1) else {
        return shape.neighbours(first).count() == 2;
    };
    let (down, right) = first.offset_to(second);
    first.run_to(last).is_some_and(|run| run == cells)
        && down != 0
        && right != 0
        && shape.step(first, (-down, -right)).is_none()
        && shape.step(last, (down, right)).is_none()
}
