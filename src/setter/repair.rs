//! Finds a *repair* for an unsolvable puzzle: the fewest clues whose removal leaves a solution.
//!
//! A repair must take a clue from every conflict, so it is a hitting set of the conflicts (Reiter,
//! "A Theory of Diagnosis from First Principles"). There are too many conflicts to list, so they
//! are found as needed. We take a smallest hitting set of those known so far. If removing it works,
//! nothing smaller can. If not, the remaining clues hold another conflict, which is added before
//! the next round.

use super::{
    conflict::{Clues, Conflict},
    hitting_set,
};
use crate::{sat::Stop, solve::Partial};

/// The most pairs of clues that `try_pairs` takes on. That many take about ten seconds on a killer.
const MOST_PAIRS: usize = 1_000;

/// The best answers so far, as indices of clues.
#[derive(Default)]
pub struct Repair {
    pub smallest_conflict: Option<Conflict>,
    pub remove: Option<Vec<usize>>,
    /// Each clue whose removal alone is enough.
    pub suspects: Vec<usize>,
}

/// Searches for a smallest repair. The clues must have no solution together.
pub fn search(clues: &Clues<'_>) -> Partial<Repair> {
    Partial::gather(Repair::default(), |repair| repair.improve(clues))
}

impl Repair {
    fn improve(&mut self, clues: &Clues<'_>) -> Result<(), Stop> {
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
        let mut removed = first.clone();
        let mut conflicts = vec![first];
        let mut at_least = 2;
        loop {
            self.complete(clues, &mut removed, &mut conflicts)?;
            let to_beat = self.remove.as_ref().map_or(0, Vec::len);
            let deadline = clues.setter.solver().deadline();
            let smaller = hitting_set::smallest(&conflicts, at_least..to_beat, &deadline)?;
            let Some(smaller) = smaller else { return Ok(()) };
            at_least = smaller.len();
            removed = smaller;
        }
    }

    /// A conflict among the clues that are not removed.
    fn find_conflict(&mut self, clues: &Clues<'_>, removed: &[usize]) -> Result<Vec<usize>, Stop> {
        let Partial { found: conflict, stop } = clues.find_conflict(&clues.all_but(removed));
        let members = conflict.members.clone();
        if self.smallest_conflict.as_ref().is_none_or(|best| members.len() < best.members.len()) {
            self.smallest_conflict = Some(conflict);
        }
        Partial { found: members, stop }.finished()
    }

    /// Finds each clue whose removal alone is a repair. Such a clue is in every conflict, so only
    /// the members of one conflict need to be tried.
    fn try_singles(&mut self, clues: &Clues<'_>, conflict: &[usize]) -> Result<(), Stop> {
        for &index in conflict {
            if clues.are_solvable(&clues.all_but(&[index]))? {
                self.suspects.push(index);
                self.offer(&[index]);
            }
        }
        Ok(())
    }

    /// Looks for a repair of two clues by trying all pairs with a member in the conflict. With sum
    /// rules that is quicker than hitting sets, since their conflicts are large, many and slow to
    /// shrink.
    fn try_pairs(&mut self, clues: &Clues<'_>, conflict: &[usize]) -> Result<(), Stop> {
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

    /// Extends `removed` to a repair by removing whole conflicts, which are added to `conflicts`.
    /// Then it puts back each clue that it can.
    fn complete(
        &mut self,
        clues: &Clues<'_>,
        removed: &mut Vec<usize>,
        conflicts: &mut Vec<Vec<usize>>,
    ) -> Result<(), Stop> {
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
            let fewer: Vec<usize> =
                removed.iter().copied().filter(|&other| other != index).collect();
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
