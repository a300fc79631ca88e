//! Finds the totals that a killer cage can have when the puzzle states none for it.
//!
//! Each conceivable total is added to the puzzle as a rule, and is kept unless that leads to a
//! contradiction.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{Solver, infer::Level};
use crate::{
    puzzle::{Digits, Grid, Puzzle, Rule, RuleKind},
    sat::Stop,
};

/// The possible totals of a cage that states none.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct CageTotals {
    /// The cage.
    pub cage: Rule,
    /// The totals, in rising order. At [`Level::Exact`] each occurs in some solution. At the other
    /// levels, a total is listed unless unit propagation refutes it.
    pub totals: Vec<u32>,
}

impl Solver {
    /// The possible totals of each cage that states none. `forced` is the grid as far as `level`
    /// fills it.
    pub(super) fn cage_totals(
        &self,
        puzzle: &Puzzle,
        forced: &Grid,
        level: Level,
    ) -> Result<Vec<CageTotals>, Stop> {
        let is_open =
            |rule: &&Rule| *rule.kind() == RuleKind::Cage(None) && !rule.has_extra_cells();
        let cages: Vec<&Rule> = puzzle.rules().iter().filter(is_open).collect();
        let mut possible = vec![BTreeSet::new(); cages.len()];
        for (index, cage) in cages.iter().enumerate() {
            let conceivable = bounds(cage, puzzle, forced);
            let is_settled = conceivable.start() == conceivable.end();
            for total in conceivable {
                if is_settled || possible[index].contains(&total) {
                    possible[index].insert(total);
                    continue;
                }
                let mut stated = puzzle.with_fitting_givens(forced.clone());
                let rule = Rule::new(RuleKind::Cage(Some(total)), cage.cells().to_vec());
                if stated.add_rule(rule).is_err() {
                    continue;
                }
                if level < Level::Exact {
                    let propagated = self.cells_forced(&stated, level.min(Level::Singles));
                    if propagated.finished()?.is_some() {
                        possible[index].insert(total);
                    }
                } else if let Some(solution) = self.solve(&stated)? {
                    // A solution shows a possible total for every cage, which saves later calls.
                    for (cage, totals) in cages.iter().zip(&mut possible) {
                        totals.insert(*bounds(cage, puzzle, &solution).start());
                    }
                }
            }
        }
        let named = |(cage, totals): (&Rule, BTreeSet<u32>)| CageTotals {
            cage: cage.clone(),
            totals: totals.into_iter().collect(),
        };
        Ok(cages.into_iter().zip(possible).map(named).collect())
    }
}

/// From the least to the greatest total that the digits still allowed in a cage could have.
fn bounds(cage: &Rule, puzzle: &Puzzle, grid: &Grid) -> RangeInclusive<u32> {
    let mut least = 0;
    let mut most = 0;
    for &cell in cage.cells() {
        let [low, high] = grid.get(cell).map_or(puzzle.allowed(cell), Digits::only).ends();
        least += u32::from(low.get());
        most += u32::from(high.get());
    }
    least..=most
}
