//! Finds the totals that a killer cage can have when the puzzle states none for it.
//!
//! Each conceivable total is added to the puzzle as a rule, and is kept unless that leads to a
//! contradiction.

use std::collections::BTreeSet;

use super::{Forced, Level, Solver};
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
    pub(crate) fn cage_totals(
        &self,
        puzzle: &Puzzle,
        forced: &Grid,
        level: Level,
    ) -> Result<Vec<CageTotals>, Stop> {
        let cages = puzzle
            .rules()
            .iter()
            .filter(|rule| *rule.kind() == RuleKind::Cage(None) && !rule.has_extra_cells());
        let mut found: Vec<_> = cages.map(|cage| (cage, BTreeSet::new())).collect();
        // The least and the greatest total that the digits still allowed in a cage could have.
        let bounds = |cage: &Rule, grid: &Grid| -> (u32, u32) {
            let mut least = 0;
            let mut most = 0;
            for &cell in cage.cells() {
                let [low, high] = grid.get(cell).map_or(puzzle.allowed(cell), Digits::only).ends();
                least += u32::from(low.get());
                most += u32::from(high.get());
            }
            (least, most)
        };
        for index in 0..found.len() {
            let cage = found[index].0;
            let (least, most) = bounds(cage, forced);
            for wanted in least..=most {
                if least == most || found[index].1.contains(&wanted) {
                    found[index].1.insert(wanted);
                    continue;
                }
                let mut stated = puzzle.with_givens(forced.clone());
                let rule = Rule::new(RuleKind::Cage(Some(wanted)), cage.cells().to_vec());
                if stated.add_rule(rule).is_err() {
                    continue;
                }
                if level < Level::Exact {
                    match self.forced(&stated, level.min(Level::Singles)) {
                        Forced::Found(_) => {
                            found[index].1.insert(wanted);
                        }
                        Forced::Stopped(_, stop) => return Err(stop),
                        Forced::Contradiction => {}
                    }
                } else if let Some(solution) = self.solve(&stated)? {
                    // A solution shows a possible total for every cage, which saves later calls.
                    for (cage, totals) in &mut found {
                        let (total, _) = bounds(cage, &solution);
                        totals.insert(total);
                    }
                }
            }
        }
        Ok(found
            .into_iter()
            .map(|(cage, totals)| CageTotals { cage: cage.clone(), totals: Vec::from_iter(totals) })
            .collect())
    }
}
