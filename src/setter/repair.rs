//! The fewest clues to remove so that a puzzle has a solution.
//!
//! A repair must take a clue from every conflict. So: find the fewest clues that
//! touch all conflicts known so far. If removing them works, nothing smaller
//! can. If not, what is left holds another conflict, and we go round again.

use super::{
    conflict::{Clues, Conflict},
    hitting_set,
};
use crate::sat::TimedOut;

/// About ten seconds' worth on a killer.
const MOST_PAIRS: usize = 1_000;

/// The best found so far, which is what counts if time runs out.
#[derive(Default)]
pub struct Repair {
    pub smallest_conflict: Option<Conflict>,
    pub remove: Option<Vec<usize>>,
    /// Each clue whose removal alone is enough.
    pub suspects: Vec<usize>,
}

impl Repair {
    /// The clues must have no solution together.
    pub fn search(&mut self, clues: &Clues<'_>) -> Result<(), TimedOut> {
        let first = self.find_conflict(clues, &[])?;
        // With irregular regions, the houses alone can be unsatisfiable.
        if first.is_empty() {
            return Ok(());
        }
        self.try_singles(clues, &first)?;
        if self.remove.is_none() && clues.base.is_variant() {
            self.try_pairs(clues, &first)?;
        }
        if self.remove.is_some() {
            return Ok(());
        }
        let (mut removed, mut conflicts, mut at_least) = (first.clone(), vec![first], 2);
        loop {
            self.complete(clues, &mut removed, &mut conflicts)?;
            let to_beat = self.remove.as_ref().map_or(0, Vec::len);
            match hitting_set::smallest(&conflicts, at_least..to_beat, clues.setter.solver().deadline())? {
                Some(smaller) => (at_least, removed) = (smaller.len(), smaller),
                None => return Ok(()),
            }
        }
    }

    /// A conflict among the clues that are not removed.
    fn find_conflict(&mut self, clues: &Clues<'_>, removed: &[usize]) -> Result<Vec<usize>, TimedOut> {
        let mut conflict = Conflict { members: Vec::new(), reason: None };
        let outcome = clues.find_conflict(&clues.all_but(removed), &mut conflict);
        let members = conflict.members.clone();
        if self.smallest_conflict.as_ref().is_none_or(|best| members.len() < best.members.len()) {
            self.smallest_conflict = Some(conflict);
        }
        outcome.map(|()| members)
    }

    /// A suspect is in every conflict, so one conflict holds them all.
    fn try_singles(&mut self, clues: &Clues<'_>, conflict: &[usize]) -> Result<(), TimedOut> {
        for &index in conflict {
            if clues.are_solvable(&clues.all_but(&[index]))? {
                self.suspects.push(index);
                self.offer(&[index]);
            }
        }
        Ok(())
    }

    /// Conflicts among sums are large, many and slow to shrink. Two slips are found sooner by trying.
    fn try_pairs(&mut self, clues: &Clues<'_>, conflict: &[usize]) -> Result<(), TimedOut> {
        if conflict.len() * clues.optional.len() > MOST_PAIRS {
            return Ok(());
        }
        for (position, &first) in conflict.iter().enumerate() {
            for second in clues.all_but(&conflict[..=position]) {
                if clues.are_solvable(&clues.all_but(&[first, second]))? {
                    self.offer(&[first, second]);
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Removes whole conflicts until the rest has a solution, then puts back what it can.
    fn complete(
        &mut self,
        clues: &Clues<'_>,
        removed: &mut Vec<usize>,
        conflicts: &mut Vec<Vec<usize>>,
    ) -> Result<(), TimedOut> {
        while !clues.are_solvable(&clues.all_but(removed))? {
            let members = self.find_conflict(clues, removed)?;
            if members.is_empty() {
                return Ok(());
            }
            removed.extend(&members);
            conflicts.push(members);
        }
        self.offer(removed);
        for index in removed.clone().into_iter().rev() {
            let fewer: Vec<usize> = removed.iter().copied().filter(|&other| other != index).collect();
            if clues.are_solvable(&clues.all_but(&fewer))? {
                *removed = fewer;
                self.offer(removed);
            }
        }
        Ok(())
    }

    fn offer(&mut self, removed: &[usize]) {
        if self.remove.as_ref().is_none_or(|best| removed.len() < best.len()) {
            self.remove = Some(removed.to_vec());
        }
    }
}
