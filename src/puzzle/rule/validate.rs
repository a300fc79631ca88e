//! Refuses rules that make no sense on a grid.
//!
//! A rule that is merely unsatisfiable, such as a two-cell cage of 18, passes:
//! diagnosis explains those. A total that no digits at all could reach is
//! taken for a slip.

use std::{collections::HashSet, ops::RangeInclusive};

use super::{Rule, RuleKind};
use crate::puzzle::{Cell, PuzzleError, Shape};

/// The longest pill; no shaft on any grid reaches seven figures.
const MAX_PILL: usize = 6;
/// How far a weighted sum may range. Its clauses grow with the square of this.
const MAX_SUM_RANGE: i64 = 2_500;

impl Rule {
    pub(crate) fn validate(&self, shape: Shape) -> Result<(), PuzzleError> {
        self.cells.iter().try_for_each(|&cell| shape.check_cell(cell))?;
        self.check_cell_count(shape)
            .and_then(|()| self.check_layout(shape))
            .and_then(|()| self.check_numbers(shape))
            .map_err(|problem| PuzzleError::Rule(format!("{}: {problem}", self.kind.keyword())))
    }

    fn check_cell_count(&self, shape: Shape) -> Result<(), String> {
        use RuleKind::*;
        let (count, most) = (self.cells.len(), shape.cell_count());
        if (self.kind.is_negative() || self.kind == Clone) && count % 2 == 1 {
            return Err(format!("{count} cells cannot be paired up"));
        }
        let allowed = match &self.kind {
            kind if kind.is_negative() => return Ok(()),
            kind if kind.is_whole_grid() => 0..=0,
            Difference(_) | Ratio(_) | X | V => 2..=2,
            Quadruple(_) => 4..=4,
            Sandwich(_) | XSum(_) | Skyscraper(_) => shape.size()..=shape.size(),
            Sum { weights, .. } => weights.len().max(1)..=weights.len().max(1),
            &Arrow(pill) => {
                within("the pill's length", pill as i64, 1..=MAX_PILL as i64)?;
                pill + 1..=most
            }
            Clone | Whispers(_) | Entropic | Modular | Pairs(_) => 2..=2 * most,
            Between | DoubleArrow => 3..=most,
            _ => 1..=most,
        };
        within("the number of cells", count as i64, *allowed.start() as i64..=*allowed.end() as i64)
    }

    fn check_layout(&self, shape: Shape) -> Result<(), String> {
        use RuleKind::*;
        let cells = self.cells.as_slice();
        match &self.kind {
            kind if kind.is_negative() => {
                let apart = cells.chunks(2).find(|pair| !shape.neighbours(pair[0]).any(|cell| cell == pair[1]));
                apart.map_or(Ok(()), |pair| Err(format!("{} and {} are not neighbours", pair[0], pair[1])))
            }
            LittleKiller(_) if !crosses_grid(shape, cells, true) => {
                Err("the cells must be a diagonal from edge to edge".to_owned())
            }
            Sandwich(_) | XSum(_) | Skyscraper(_) if !crosses_grid(shape, cells, false) => {
                Err("the cells must be a whole row or column, in order".to_owned())
            }
            // These only relate nearby cells of the line, so it may loop or cross itself.
            Clone | Whispers(_) | Entropic | Modular | Pairs(_) => Ok(()),
            _ => {
                let mut seen = HashSet::new();
                let repeated = cells.iter().find(|&&cell| !seen.insert(cell));
                repeated.map_or(Ok(()), |cell| Err(format!("{cell} is listed twice")))
            }
        }
    }

    fn check_numbers(&self, shape: Shape) -> Result<(), String> {
        use RuleKind::*;
        let (size, count) = (shape.size() as i64, self.cells.len() as i64);
        match &self.kind {
            &Cage(Some(total)) | &LittleKiller(total) => within("the total", total.into(), 1..=count * size),
            &Sandwich(total) => within("the total", total.into(), 0..=shape.house_total()),
            &XSum(total) => within("the total", total.into(), 1..=shape.house_total()),
            &Skyscraper(seen) => within("the number seen", seen.into(), 1..=size),
            &Difference(gap) | &Whispers(gap) => within("the difference", gap.into(), 0..=size - 1),
            &Ratio(ratio) | &NoRatio(ratio) => within("the ratio", ratio.into(), 1..=size),
            Quadruple(digits) => {
                within("the number of digits", digits.len() as i64, 1..=4)?;
                digits.iter().try_for_each(|digit| within("a digit", digit.value(), 1..=size))
            }
            Pairs(pairs) if pairs.is_empty() => Err("list at least one pair of digits, such as 1:2".to_owned()),
            Pairs(pairs) => pairs.iter().try_for_each(|&(a, b)| within("a digit", a.max(b).value(), 1..=size)),
            Sum { weights, total } => {
                let range = weights.iter().map(|&weight| i64::from(weight).abs() * size).sum();
                within("the size times the sum of the weights", range, 1..=MAX_SUM_RANGE)?;
                within("the total", (*total).into(), -range..=range)
            }
            _ => Ok(()),
        }
    }
}

fn within(what: &str, value: i64, range: RangeInclusive<i64>) -> Result<(), String> {
    match (*range.start(), *range.end()) {
        _ if range.contains(&value) => Ok(()),
        (low, high) if low == high => Err(format!("{what} is {value}, expected {low}")),
        (low, high) => Err(format!("{what} is {value}, expected {low} to {high}")),
    }
}

/// Whether the cells run in order from one edge to another, diagonally or not.
fn crosses_grid(shape: Shape, cells: &[Cell], diagonally: bool) -> bool {
    let (first, last) = (cells[0], cells[cells.len() - 1]);
    let Some(&second) = cells.get(1) else {
        return shape.neighbours(first).count() == 2;
    };
    let (down, right) = first.offset_to(second);
    first.run_to(last).is_some_and(|run| run == cells)
        && (down != 0 && right != 0) == diagonally
        && shape.step(first, (-down, -right)).is_none()
        && shape.step(last, (down, right)).is_none()
}
