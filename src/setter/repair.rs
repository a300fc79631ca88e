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
        let mut conflicts = Vec::new();
        let mut removed = Vec::new();
        loop {
            let at_least = removed.len();
            self.complete(clues, &mut removed, &mut conflicts)?;
            let to_beat = self.remove.as_ref().map_or(0, Vec::len);
            match hitting_set::smallest(&conflicts, at_least..to_beat, clues.setter.solver().deadline())? {
                Some(smaller) => removed = smaller,
                None => break,
            }
        }
        if self.remove.as_ref().is_some_and(|remove| remove.len() == 1) {
            // A suspect is in every conflict.
            for &index in conflicts[0].iter().filter(|index| conflicts.iter().all(|other| other.contains(index))) {
                if clues.are_solvable(&clues.all_but(&[index]))? {
                    self.suspects.push(index);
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
            let mut conflict = Conflict { members: Vec::new(), reason: None };
            let outcome = clues.find_conflict(&clues.all_but(removed), &mut conflict);
            let members = conflict.members.clone();
            if self.smallest_conflict.as_ref().is_none_or(|best| members.len() < best.members.len()) {
                self.smallest_conflict = Some(conflict);
            }
            outcome?;
            // The houses alone can be unsatisfiable, with irregular regions.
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
