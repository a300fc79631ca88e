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

/// For each cell, the positions of those that share an edge with it, in rising order. The cells are
/// sorted.
fn neighbours(cells: &[Cell]) -> Vec<Vec<usize>> {
    cells
        .iter()
        .map(|cell| cell.beside().filter_map(|other| cells.binary_search(&other).ok()).collect())
        .collect()
}

/// For each literal, a new one that says it is the first true literal in the list.
fn firsts(formula: &mut Formula, lits: &[Lit], cells: &[Cell]) -> Vec<Lit> {
    let mut is_any_before = Lit::FALSE;
    let first = |(&lit, cell): (&Lit, &Cell)| {
        let is_first = formula.both(lit, !is_any_before);
        is_any_before = formula.any_of(&[is_any_before, lit]);
        formula.meaning(is_any_before, |_| format!("the region starts by {cell}"));
        formula.meaning(is_first, |_| format!("the region starts at {cell}"))
    };
    lits.iter().zip(cells).map(first).collect()
}

fn within_reach(cell: Cell, steps: usize) -> String {
    format!("{cell} is within {steps} of its region's start")
}

pub(super) fn connected(formula: &mut Formula, cells: &[Cell], digits: Digits) -> Result<(), Stop> {
    let mut cells = cells.to_vec();
    cells.sort();
    cells.dedup();
    let members: Vec<Lit> =
        cells.iter().map(|&cell| formula.any_of(&formula.options(cell, digits))).collect();
    formula.clause(members.iter().copied());
    let neighbours = neighbours(&cells);
    let mut reached = firsts(formula, &members, &cells);
    for steps in 1..cells.len() {
        formula.go_on()?;
        let flooded = |(cell, beside): (usize, &Vec<usize>)| {
            let is_near = formula
                .any_of(&Vec::from_iter(beside.iter().chain([&cell]).map(|&other| reached[other])));
            let is_reached = formula.both(members[cell], is_near);
            formula.meaning(is_reached, |_| within_reach(cells[cell], steps))
        };
        reached = neighbours.iter().enumerate().map(flooded).collect();
    }
    members
        .iter()
        .zip(reached)
        .for_each(|(&is_member, is_reached)| formula.implies(is_member, [is_reached]));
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
    let shape = formula.shape();
    let size = formula.shape().digit_count();
    let cells = Vec::from_iter(shape.cells());
    let neighbours = neighbours(labels);
    formula.charge(cells.len().pow(2))?;
    let mut together: Vec<Vec<Lit>> = Vec::new();
    for &a in labels {
        together.push(labels.iter().map(|&b| values.equal(formula, a, b)).collect());
        formula.go_on()?;
    }
    for (a, b) in
        (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b))).filter(|(a, b)| a != b)
    {
        formula.go_on()?;
        if cells[a].distance_to(cells[b]) >= size {
            formula.clause([!together[a][b]]);
        }
        for digit in shape.all_digits().iter().filter(|_| a < b) {
            formula.clause([
                !together[a][b],
                !formula.holds(cells[a], digit),
                !formula.holds(cells[b], digit),
            ]);
        }
        neighbours[b].iter().for_each(|&next| {
            formula.clause([!together[a][b], !together[b][next], together[a][next]])
        });
    }

    let is_first = |(cell, row): (usize, &Vec<Lit>)| !formula.any_of(&row[..cell]);
    let mut reached: Vec<Lit> = together.iter().enumerate().map(is_first).collect();
    for steps in 1..size {
        formula.go_on()?;
        let flooded = |(cell, beside): (usize, &Vec<usize>)| {
            let ways =
                beside.iter().map(|&other| formula.both(together[cell][other], reached[other]));
            let ways = Vec::from_iter(ways.chain([reached[cell]]));
            let is_reached = formula.any_of(&ways);
            formula.meaning(is_reached, |_| within_reach(cells[cell], steps))
        };
        reached = neighbours.iter().enumerate().map(flooded).collect();
    }
    reached.into_iter().for_each(|is_reached| formula.clause([is_reached]));

    let region_count = cells.len() / size;
    let mut earlier: Option<Vec<Lit>> = None;
    for (position, number) in formula.digits().iter().enumerate() {
        formula.go_on()?;
        let members = formula.places(labels, number);
        match order {
            RegionOrder::Any if formula.digits().len() > region_count => {
                let is_used = formula.any_of(&members);
                hold_each_digit_if(formula, is_used, &members);
            }
            RegionOrder::Reading if position >= region_count => {
                members.into_iter().for_each(|is_member| formula.clause([!is_member]));
            }
            _ => {
                Integer::count(formula, &members, &(size as i64..=size as i64));
                hold_each_digit_if(formula, !Lit::FALSE, &members);
                if order == RegionOrder::Reading
                    && let Some(earlier) = earlier.replace(members.clone())
                {
                    for (cell, &is_member) in members.iter().enumerate() {
                        formula.implies(is_member, earlier[..cell].iter().copied());
                    }
                }
            }
        }
    }
    Ok(())
}

/// If the condition is true, each digit is in a cell of the grid whose entry in `members` is true.
fn hold_each_digit_if(formula: &mut Formula, condition: Lit, members: &[Lit]) {
    let shape = formula.shape();
    for digit in shape.all_digits() {
        let cells = shape.cells().zip(members);
        let places: Vec<Lit> = cells
            .map(|(cell, &is_member)| formula.both(is_member, formula.holds(cell, digit)))
            .collect();
        formula.implies(condition, places);
    }
}
