//! Encodes the rules that need cells to be connected through shared edges: `connected` and
//! `find-regions`.
//!
//! The clauses simulate a flood fill, which is a breadth-first search from a region's first cell in
//! reading order. For each cell and each k, an auxiliary variable says that the cell is reached
//! within k steps. That is so if the cell was reached within k − 1 steps, or a neighbour in the
//! same region was. After the last step, every cell of the region must have been reached.

use super::integer::{CellValues, Integer};
use crate::{
    encode::Formula,
    puzzle::{Cell, Digits, rule::RegionOrder},
    sat::{Lit, Stop},
};

/// For each cell, the positions of those that share an edge with it, in rising order. The cells
/// must be sorted.
fn neighbours(cells: &[Cell]) -> Vec<Vec<usize>> {
    cells
        .iter()
        .map(|cell| cell.beside().filter_map(|other| cells.binary_search(&other).ok()).collect())
        .collect()
}

/// For each literal, a new one that says it is the first true literal in the list.
fn firsts(formula: &mut Formula, lits: &[Lit], cells: &[Cell]) -> Result<Vec<Lit>, Stop> {
    let mut firsts = Vec::with_capacity(lits.len());
    let mut is_any_before = Lit::FALSE;
    for (&lit, cell) in lits.iter().zip(cells) {
        let is_first = formula.both(lit, !is_any_before)?;
        is_any_before = formula.any_of(&[is_any_before, lit])?;
        formula.meaning(is_any_before, |_| format!("the region starts by {cell}"));
        formula.meaning(is_first, |_| format!("the region starts at {cell}"));
        firsts.push(is_first);
    }
    Ok(firsts)
}

fn within_reach(cell: Cell, steps: usize) -> String {
    format!("{cell} is within {steps} of its region's start")
}

/// Those of the cells that hold one of the digits form one connected region, which is not empty.
pub(super) fn connected(formula: &mut Formula, cells: &[Cell], digits: Digits) -> Result<(), Stop> {
    let mut cells = cells.to_vec();
    cells.sort();
    cells.dedup();
    let mut members = Vec::with_capacity(cells.len());
    for &cell in &cells {
        members.push(formula.any_of(&formula.options(cell, digits))?);
    }
    formula.clause(members.iter().copied())?;

    let neighbours = neighbours(&cells);
    let mut reached = firsts(formula, &members, &cells)?;
    for steps in 1..cells.len() {
        let mut reached_next = Vec::with_capacity(cells.len());
        for (cell, beside) in neighbours.iter().enumerate() {
            let near: Vec<Lit> =
                beside.iter().chain([&cell]).map(|&other| reached[other]).collect();
            let is_near = formula.any_of(&near)?;
            let is_reached = formula.both(members[cell], is_near)?;
            formula.meaning(is_reached, |_| within_reach(cells[cell], steps));
            reached_next.push(is_reached);
        }
        reached = reached_next;
    }
    for (is_member, is_reached) in members.into_iter().zip(reached) {
        formula.implies(is_member, [is_reached])?;
    }
    Ok(())
}

/// The regions that the labels stand for are connected, and hold each digit once.
///
/// What a solver learns about region 3 is no help if the same cells later become region 4. So most
/// clauses speak of whether two cells share a region, whatever its number.
pub(super) fn regions(
    formula: &mut Formula,
    values: &mut CellValues,
    labels: &[Cell],
    order: RegionOrder,
) -> Result<(), Stop> {
    let cells = Vec::from_iter(formula.shape().cells());
    let neighbours = neighbours(labels);
    formula.spend(cells.len().pow(2))?;
    // `together[a][b]` says that the cells at positions a and b are in the same region.
    let mut together = Vec::with_capacity(labels.len());
    for &a in labels {
        let mut row = Vec::with_capacity(labels.len());
        for &b in labels {
            row.push(values.equal(formula, a, b)?);
        }
        together.push(row);
        formula.check_deadline()?;
    }
    constrain_pairs(formula, &cells, &neighbours, &together)?;
    flood_regions(formula, &cells, &neighbours, &together)?;
    fill_regions(formula, labels, order)
}

/// Writes what holds of two cells in the same region: they are not too far apart, their digits
/// differ, and a neighbour that is in the region of one is in the region of the other.
fn constrain_pairs(
    formula: &mut Formula,
    cells: &[Cell],
    neighbours: &[Vec<usize>],
    together: &[Vec<Lit>],
) -> Result<(), Stop> {
    let shape = formula.shape();
    for (a, &first) in cells.iter().enumerate() {
        for (b, &second) in cells.iter().enumerate() {
            if a == b {
                continue;
            }
            let are_apart = !together[a][b];
            if first.distance_to(second) >= shape.digit_count() {
                formula.clause([are_apart])?;
            }
            if a < b {
                for digit in shape.all_digits() {
                    let in_first = formula.holds(first, digit);
                    let in_second = formula.holds(second, digit);
                    formula.clause([are_apart, !in_first, !in_second])?;
                }
            }
            for &next in &neighbours[b] {
                formula.clause([are_apart, !together[b][next], together[a][next]])?;
            }
        }
    }
    Ok(())
}

/// Floods all regions at once, each from its first cell, and requires every cell to be reached.
fn flood_regions(
    formula: &mut Formula,
    cells: &[Cell],
    neighbours: &[Vec<usize>],
    together: &[Vec<Lit>],
) -> Result<(), Stop> {
    let mut reached = Vec::with_capacity(cells.len());
    for (cell, row) in together.iter().enumerate() {
        let joins_earlier_cell = formula.any_of(&row[..cell])?;
        reached.push(!joins_earlier_cell);
    }
    for steps in 1..formula.shape().digit_count() {
        let mut reached_next = Vec::with_capacity(cells.len());
        for (cell, beside) in neighbours.iter().enumerate() {
            let mut ways = Vec::with_capacity(beside.len() + 1);
            for &other in beside {
                ways.push(formula.both(together[cell][other], reached[other])?);
            }
            ways.push(reached[cell]);
            let is_reached = formula.any_of(&ways)?;
            formula.meaning(is_reached, |_| within_reach(cells[cell], steps));
            reached_next.push(is_reached);
        }
        reached = reached_next;
    }
    for is_reached in reached {
        formula.clause([is_reached])?;
    }
    Ok(())
}

/// Requires the region of each number to hold each digit, and the numbers to be in the given order.
fn fill_regions(formula: &mut Formula, labels: &[Cell], order: RegionOrder) -> Result<(), Stop> {
    let size = formula.shape().digit_count();
    let region_count = formula.shape().cell_count() / size;
    let mut previous_members: Option<Vec<Lit>> = None;
    for (position, number) in formula.digits().iter().enumerate() {
        let members = formula.places(labels, number);
        if order == RegionOrder::Any && formula.digits().len() > region_count {
            // There are more numbers than regions, so any one number may go unused.
            let is_used = formula.any_of(&members)?;
            hold_each_digit_if(formula, is_used, &members)?;
        } else if order == RegionOrder::Reading && position >= region_count {
            for is_member in members {
                formula.clause([!is_member])?;
            }
        } else {
            Integer::count(formula, &members, &(size as i64..=size as i64))?;
            hold_each_digit_if(formula, Lit::TRUE, &members)?;
            // In reading order, each cell of a region comes after some cell of the previous region.
            if order == RegionOrder::Reading
                && let Some(previous) = &previous_members
            {
                for (cell, &is_member) in members.iter().enumerate() {
                    formula.implies(is_member, previous[..cell].iter().copied())?;
                }
            }
            previous_members = Some(members);
        }
    }
    Ok(())
}

/// If the condition is true, each digit is in a cell of the grid whose entry in `members` is true.
fn hold_each_digit_if(formula: &mut Formula, condition: Lit, members: &[Lit]) -> Result<(), Stop> {
    let shape = formula.shape();
    for digit in shape.all_digits() {
        let mut places = Vec::with_capacity(members.len());
        for (cell, &is_member) in shape.cells().zip(members) {
            places.push(formula.both(is_member, formula.holds(cell, digit))?);
        }
        formula.implies(condition, places)?;
    }
    Ok(())
}
