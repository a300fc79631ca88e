//! Finds a *conflict*: a small set of clues that cannot all hold.
//!
//! Clues without a solution go in, and a minimal unsatisfiable subset comes out, which has a
//! solution if any one member is removed. It is found by deletion: leave some clues out, and if
//! there is still no solution, they were not needed. The result is minimal, but a smaller conflict
//! may exist elsewhere.

use super::{Reason, Setter, reason};
use crate::{
    encode::{Encoding, Variables},
    puzzle::{Cell, Clue, Puzzle},
    sat::{self, Deadline, Propagator, Stop},
    solve::{self, Partial},
};

/// The clues to choose from. The `fixed` ones always apply, and subsets of the `optional` ones are
/// given as lists of indices. `base` supplies the shape and regions.
pub struct Clues<'a> {
    pub setter: &'a Setter,
    pub base: &'a Puzzle,
    pub fixed: Vec<Clue>,
    pub optional: Vec<Clue>,
}

/// Clues that conflict, and why, if there is a short way to say so.
pub struct Conflict {
    pub members: Vec<usize>,
    pub reason: Option<Reason>,
}

impl<'a> Clues<'a> {
    pub fn of(puzzle: &'a Puzzle, setter: &'a Setter) -> Self {
        Self { setter, base: puzzle, fixed: Vec::new(), optional: puzzle.clues() }
    }

    pub fn all_but(&self, removed: &[usize]) -> Vec<usize> {
        (0..self.optional.len()).filter(|index| !removed.contains(index)).collect()
    }

    pub fn named(&self, indices: &[usize]) -> Vec<Clue> {
        (0..self.optional.len())
            .filter(|index| indices.contains(index))
            .map(|index| self.optional[index].clone())
            .collect()
    }

    pub fn puzzle(&self, kept: &[usize]) -> Puzzle {
        let chosen = kept.iter().map(|&index| &self.optional[index]);
        self.base.with_clues(self.fixed.iter().chain(chosen))
    }

    pub fn are_solvable(&self, kept: &[usize]) -> Result<bool, Stop> {
        self.setter.is_solvable(&self.puzzle(kept))
    }

    /// Finds a conflict among the `kept` clues, which must have no solution. It is minimal, unless
    /// work stops early.
    pub fn find_conflict(&self, kept: &[usize]) -> Partial<Conflict> {
        let all = Conflict { members: kept.to_vec(), reason: None };
        Partial::gather(all, |conflict| {
            if let Some(evident) = self.evident_conflict(kept)? {
                *conflict = evident;
            }
            let before = conflict.members.len();
            let outcome = self.shrink(&mut conflict.members);
            // The reason rests on all the members that it came with.
            if conflict.members.len() < before {
                conflict.reason = None;
            }
            outcome
        })
    }

    /// The clues behind a contradiction that is plain to see, or that unit propagation reaches.
    /// Those are far fewer to shrink than all the `kept` clues.
    fn evident_conflict(&self, kept: &[usize]) -> Result<Option<Conflict>, Stop> {
        let puzzle = self.puzzle(kept);
        let deadline = self.setter.solver().deadline();
        let among = |is_involved: &dyn Fn(&Clue) -> bool| {
            kept.iter().copied().filter(|&index| is_involved(&self.optional[index])).collect()
        };
        if let Some((reason, givens)) = reason::simplest(&puzzle, &deadline)? {
            let members = among(&|clue| givens.contains(clue));
            return Ok(Some(Conflict { members, reason: Some(reason) }));
        }
        let Some(cells) = cells_behind_contradiction(&puzzle, &deadline) else { return Ok(None) };
        let members =
            among(&|clue| matches!(clue, Clue::Rule(_)) || cells.contains(&clue.cells()[0]));
        Ok(Some(Conflict { members, reason: None }))
    }

    /// Drops clues from a conflict, the last first, until each that is left is needed.
    fn shrink(&self, members: &mut Vec<usize>) -> Result<(), Stop> {
        // The clues from `end` on are known to be needed. We try to drop `run` clues at once, and
        // double that after each success, which saves solver calls when few clues are needed.
        let mut end = members.len();
        let mut run = 1;
        while end > 0 {
            let start = end.saturating_sub(run);
            let rest = [&members[..start], &members[end..]].concat();
            if !self.are_solvable(&rest)? {
                *members = rest;
                end = start;
                run *= 2;
            } else if end - start > 1 {
                run = 1;
            } else {
                end = start;
            }
        }
        Ok(())
    }
}

/// The cells whose clues lead unit propagation to a contradiction, if it reaches one.
fn cells_behind_contradiction(puzzle: &Puzzle, deadline: &Deadline) -> Option<Vec<Cell>> {
    let variables = Variables::of(puzzle.shape());
    let rules = solve::rules(puzzle, Encoding::Extended.into(), deadline).ok()?;
    let mut state = Propagator::new(rules);
    let conflict = state.start(variables.facts(puzzle).map(|(lit, _)| lit)).err()?;
    let steps = state.causes(conflict).into_iter().map(|position| state.trail()[position]);
    let steps = steps.chain(conflict.lit.map(|lit| (lit, conflict.reason)));
    let facts = steps.filter(|&(_, reason)| reason == sat::Reason::Assumed);
    let candidates = facts.filter_map(|(lit, _)| variables.candidate(lit.var()));
    Some(candidates.map(|(cell, _)| cell).collect())
}
