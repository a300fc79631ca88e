//! Finds the totals that a killer cage can have when the puzzle states none for it.
//!
//! Each conceivable total is added to the puzzle as a rule, and is kept unless that leads to a
//! contradiction.

use std::collections::BTreeSet;

use super::{Forced, Level, Solver};
use crate::{
    puzzle::{Digit, Digits, Grid, Puzzle, Rule, RuleKind},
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
        let mut found = Vec::from_iter(cages.map(|cage| (cage, BTreeSet::new())));
        let total = |cage: &Rule, digit: &dyn Fn(Digits) -> Digit, grid: &Grid| -> u32 {
            let digits = cage
                .cells()
                .iter()
                .map(|&cell| grid.get(cell).map_or(puzzle.allowed(cell), Digits::only));
            digits.map(|digits| u32::from(digit(digits).get())).sum()
        };
        for index in 0..found.len() {
            let cage = found[index].0;
            let [least, most] = [0, 1].map(|end| total(cage, &|digits| digits.ends()[end], forced));
            for wanted in least..=most {
                let mut stated = puzzle.with_givens(forced.clone());
                if least == most || found[index].1.contains(&wanted) {
                    found[index].1.insert(wanted);
                } else if stated
                    .add_rule(Rule::new(RuleKind::Cage(Some(wanted)), cage.cells().to_vec()))
                    .is_err()
                {
                    continue;
                } else if level < Level::Exact {
                    match self.forced(&stated, level.min(Level::Singles)) {
                        Forced::Found(_) => _ = found[index].1.insert(wanted),
                        Forced::Stopped(_, stop) => return Err(stop),
                        Forced::Contradiction => {}
                    }
                } else if let Some(solution) = self.solve(&stated)? {
                    // A solution shows a possible total for every cage, which saves later calls.
                    found.iter_mut().for_each(|(cage, totals)| {
                        _ = totals.insert(total(cage, &|digits| digits.ends()[0], &solution))
                    });
                }
            }
        }
        Ok(found
            .into_iter()
            .map(|(cage, totals)| CageTotals { cage: cage.clone(), totals: Vec::from_iter(totals) })
            .collect())
    }
}
