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
    puzzle::{Cell, Digits, Puzzle},
    sat::{Constraint, Stop},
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
    let mut differ = vec![vec![true; cells.len()]; cells.len()];
    for (a, digit) in
        (0..cells.len()).flat_map(|a| shape.all_digits().iter().map(move |digit| (a, digit)))
    {
        formula.deadline.check()?;
        formula.supposing([variables.holds(cells[a], digit)], |state| {
            (0..cells.len())
                .for_each(|b| differ[a][b] &= state.is_false(variables.holds(cells[b], digit)));
        });
    }
    let are_apart = |a: usize, b: usize| a != b && (differ[a][b] || differ[b][a]);
    let mut houses: Vec<Vec<Cell>> = rules.houses().into_iter().map(|house| house.cells).collect();
    let own = houses.len();
    for (a, b) in
        (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| are_apart(a, b))
    {
        formula.deadline.check()?;
        if houses.iter().any(|house| house.contains(&cells[a]) && house.contains(&cells[b])) {
            continue;
        }
        let mut clique = vec![cells[a], cells[b]];
        let mut rest: Vec<usize> =
            (0..cells.len()).filter(|&c| are_apart(a, c) && are_apart(b, c)).collect();
        while let Some(&next) =
            rest.iter().max_by_key(|&&c| rest.iter().filter(|&&d| are_apart(c, d)).count())
        {
            formula.deadline.check()?;
            clique.push(cells[next]);
            rest.retain(|&c| are_apart(next, c));
        }
        houses.extend((clique.len() >= shape.size()).then_some(clique));
    }
    if houses.len() > own {
        *formula = formula.with(|cnf| {
            for (house, digit) in houses[own..]
                .iter()
                .flat_map(|house| shape.all_digits().iter().map(move |digit| (house, digit)))
            {
                // With more cells than digits there is no model, which the empty clause says.
                cnf.add_clause(
                    house
                        .iter()
                        .filter(|_| house.len() == shape.size())
                        .map(|&cell| variables.holds(cell, digit)),
                );
            }
        });
    }
    Ok(())
}

/// Adds the converse lemma. If n cells hold at most one digit each, and each of the n digits has a
/// clause that puts it in one of them, then no digit appears there twice.
fn limit_filled_houses(facts: &Facts, formula: &mut Premise, rules: &Puzzle) {
    let shape = rules.shape();
    let variables = Variables::of(rules.shape());
    let unlimited = facts.open(Family::CELLS_LIMITED);
    let mut filled = BTreeMap::<Vec<Cell>, Digits>::new();
    for (_, constraint) in formula.state.iter().flat_map(|state| state.cnf().constraints()) {
        let Constraint::Clause(lits) = constraint else { continue };
        let places =
            lits.iter().map(|lit| variables.candidate(lit.var()).filter(|_| lit.is_positive()));
        let Some(places) =
            places.collect::<Option<Vec<_>>>().filter(|places| places.len() == shape.size())
        else {
            continue;
        };
        if places
            .iter()
            .all(|&(cell, digit)| digit == places[0].1 && !unlimited.contains(&shape.index(cell)))
        {
            let digits = filled
                .entry(places.iter().map(|&(cell, _)| cell).collect())
                .or_insert(Digits::NONE);
            *digits = digits.iter().chain([places[0].1]).collect();
        }
    }
    rules.houses().iter().for_each(|house| _ = filled.remove(&house.cells));
    filled.retain(|_, digits| *digits == shape.all_digits());
    if !filled.is_empty() {
        *formula = formula.with(|cnf| {
            for (cells, digit) in filled
                .iter()
                .flat_map(|(cells, digits)| digits.iter().map(move |digit| (cells, digit)))
            {
                cnf.add_at_most_one(&Vec::from_iter(
                    cells.iter().map(|&cell| variables.holds(cell, digit)),
                ));
            }
        });
    }
}
