//! Finds sets of cells that the audited formula treats as houses, though the puzzle does not.
//!
//! These are extra constraints such as a diagonal, or mistakes such as a misplaced box. The
//! pigeonhole arguments of the `counting` module apply to them too, and the solver is slow without
//! them, so their conclusions are added to the formula as lemmas. The lemmas do not change its
//! models.

use std::collections::BTreeMap;

use super::{
    counting::{Facts, Family},
    premise::Premise,
};
use crate::{
    encode::Variables,
    puzzle::{Cell, Digit, Digits, Puzzle},
    sat::{Constraint, Lit, Stop},
};

/// Adds the lemma that each digit appears in each stray house.
///
/// A stray house is a clique in the graph whose edges join cells that must differ, among the cells
/// known to hold a digit. Cliques are found greedily, since missing one only costs time.
pub fn add_stray_houses(facts: &Facts, formula: &mut Premise, rules: &Puzzle) -> Result<(), Stop> {
    let variables = Variables::of(rules.shape());
    let shape = rules.shape();
    limit_filled_houses(facts, formula, rules);
    let unfilled = facts.open(Family::CELLS_FILLED);
    let cells: Vec<Cell> =
        shape.cells().filter(|&cell| !unfilled.contains(&shape.index(cell))).collect();
    // `differ[a][b]` says that any digit in cell a removes that digit from cell b.
    let mut differ = vec![vec![true; cells.len()]; cells.len()];
    for (&cell, row) in cells.iter().zip(&mut differ) {
        for digit in shape.all_digits() {
            formula.deadline.check()?;
            formula.supposing([variables.holds(cell, digit)], |state| {
                for (&other, differs) in cells.iter().zip(row.iter_mut()) {
                    *differs &= state.is_false(variables.holds(other, digit));
                }
            });
        }
    }
    let are_apart = |a: usize, b: usize| a != b && (differ[a][b] || differ[b][a]);
    let mut houses: Vec<Vec<Cell>> = rules.houses().into_iter().map(|house| house.cells).collect();
    let own_count = houses.len();
    for a in 0..cells.len() {
        for b in (0..a).filter(|&b| are_apart(a, b)) {
            formula.deadline.check()?;
            if houses.iter().any(|house| house.contains(&cells[a]) && house.contains(&cells[b])) {
                continue;
            }
            let mut clique = vec![cells[a], cells[b]];
            let mut rest: Vec<usize> =
                (0..cells.len()).filter(|&c| are_apart(a, c) && are_apart(b, c)).collect();
            loop {
                let degree = |c: usize| rest.iter().filter(|&&d| are_apart(c, d)).count();
                let Some(&next) = rest.iter().max_by_key(|&&c| degree(c)) else { break };
                formula.deadline.check()?;
                clique.push(cells[next]);
                rest.retain(|&c| are_apart(next, c));
            }
            if clique.len() >= shape.size() {
                houses.push(clique);
            }
        }
    }
    let strays = &houses[own_count..];
    if strays.is_empty() {
        return Ok(());
    }
    *formula = formula.with(|cnf| {
        for house in strays {
            for digit in shape.all_digits() {
                if house.len() == shape.size() {
                    cnf.add_clause(house.iter().map(|&cell| variables.holds(cell, digit)));
                } else {
                    // With more cells than digits there is no model, which the empty clause says.
                    cnf.add_clause([]);
                }
            }
        }
    });
    Ok(())
}

/// Adds the converse lemma. If n cells hold at most one digit each, and each of the n digits has a
/// clause that puts it in one of them, then no digit appears there twice.
fn limit_filled_houses(facts: &Facts, formula: &mut Premise, rules: &Puzzle) {
    let shape = rules.shape();
    let variables = Variables::of(rules.shape());
    let unlimited = facts.open(Family::CELLS_LIMITED);
    let Some(state) = &formula.state else { return };
    // This maps a set of cells to the digits that have a clause that puts them in it.
    let mut filled: BTreeMap<Vec<Cell>, Digits> = BTreeMap::new();
    for (_, constraint) in state.cnf().constraints() {
        if let Constraint::Clause(lits) = constraint
            && lits.len() == shape.size()
            && let Some((cells, digit)) = places_of_one_digit(lits, variables)
            && cells.iter().all(|&cell| !unlimited.contains(&shape.index(cell)))
        {
            let digits = filled.entry(cells).or_insert(Digits::NONE);
            *digits = *digits | Digits::only(digit);
        }
    }
    for house in rules.houses() {
        filled.remove(&house.cells);
    }
    filled.retain(|_, digits| *digits == shape.all_digits());
    if filled.is_empty() {
        return;
    }
    *formula = formula.with(|cnf| {
        for cells in filled.keys() {
            for digit in shape.all_digits() {
                let places: Vec<Lit> =
                    cells.iter().map(|&cell| variables.holds(cell, digit)).collect();
                cnf.add_at_most_one(&places);
            }
        }
    });
}

/// The cells and the digit, if the clause says that one digit is in one of some cells.
fn places_of_one_digit(clause: &[Lit], variables: Variables) -> Option<(Vec<Cell>, Digit)> {
    let (_, digit) = variables.placement(*clause.first()?)?;
    let mut cells = Vec::new();
    for &lit in clause {
        let (cell, own_digit) = variables.placement(lit)?;
        if own_digit != digit {
            return None;
        }
        cells.push(cell);
    }
    Some((cells, digit))
}
