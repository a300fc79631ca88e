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
    solve,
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
        self.base
            .with_clues(self.fixed.iter().chain(kept.iter().map(|&index| &self.optional[index])))
    }

    pub fn are_solvable(&self, kept: &[usize]) -> Result<bool, Stop> {
        self.setter.is_solvable(&self.puzzle(kept))
    }

    /// Finds a conflict among the `kept` clues, which must have no solution, and stores it in
    /// `found`. It starts from a contradiction that is plain to see, or that unit propagation
    /// reaches, if there is one.
    ///
    /// The conflict is minimal, unless time runs out; then `found` holds the best so far.
    pub fn find_conflict(&self, kept: &[usize], found: &mut Conflict) -> Result<(), Stop> {
        *found = Conflict { members: kept.to_vec(), reason: None };
        let puzzle = self.puzzle(kept);
        let among = |is_involved: &dyn Fn(&Clue) -> bool| {
            kept.iter().copied().filter(|&k| is_involved(&self.optional[k])).collect()
        };
        if let Some((reason, givens)) = reason::simplest(&puzzle, &self.setter.solver().deadline())?
        {
            *found =
                Conflict { members: among(&|clue| givens.contains(clue)), reason: Some(reason) };
        } else if let Some(cells) =
            cells_behind_contradiction(&puzzle, &self.setter.solver().deadline())
        {
            found.members =
                among(&|clue| matches!(clue, Clue::Rule(_)) || cells.contains(&clue.cells()[0]));
        }
        let before = found.members.len();
        let outcome = self.shrink(&mut found.members);
        found.reason = found.reason.take().filter(|_| found.members.len() == before);
        outcome
    }

    /// Drops clues from a conflict, the last first, until each that is left is needed.
    pub fn shrink(&self, members: &mut Vec<usize>) -> Result<(), Stop> {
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
    let mut state =
        Propagator::new(solve::rules(puzzle, Encoding::Extended.into(), deadline).ok()?);
    let conflict = state.start(variables.facts(puzzle).map(|(lit, _)| lit)).err()?;
    let steps = state.causes(conflict).into_iter().map(|position| state.trail()[position]);
    let steps = steps.chain(conflict.lit.map(|lit| (lit, conflict.reason)));
    let facts = steps.filter(|&(_, reason)| reason == sat::Reason::Assumed);
    Some(
        facts.filter_map(|(lit, _)| variables.candidate(lit.var())).map(|(cell, _)| cell).collect(),
    )
}
