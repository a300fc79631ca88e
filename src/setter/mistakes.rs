//! Finds the wrong entries in a player's attempt at a puzzle.
//!
//! An entry that is in no solution is wrong. If the puzzle has several solutions, entries that are
//! each possible may still not fit together, and then a smallest [repair] says which
//! of them to erase.

use super::{Setter, conflict::Clues, repair};
use crate::{
    puzzle::{Clue, Puzzle},
    sat::Stop,
    solve::Level,
};

/// Why a player's attempt was not judged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unjudged {
    /// The attempt is a grid of another size than the puzzle.
    #[error("the attempt must have the puzzle's size")]
    WrongSize,
    /// No entry is to blame, since the puzzle itself cannot be completed.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// Work stopped early.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Setter {
    /// The entries that must be erased from a player's grid before it can be completed.
    ///
    /// Those are the entries that are in no solution, and then as few others as possible. An entry
    /// is one of the attempt's givens, or the pencil marks of a cell, which may have lost the right
    /// digit.
    ///
    /// # Errors
    /// If the attempt has another size, the puzzle has no solution, or work stops early.
    pub fn mistakes(&self, puzzle: &Puzzle, attempt: &Puzzle) -> Result<Vec<Clue>, Unjudged> {
        if !attempt.shape().has_cells_of(puzzle.shape()) {
            return Err(Unjudged::WrongSize);
        }
        let setter = &self.started();
        let possible = setter.solver().candidates_left(puzzle, Level::Exact).finished()?;
        let possible = possible.ok_or(Unjudged::NoSolution)?;

        let mut wrong = Vec::new();
        let mut plausible = Vec::new();
        for entry in attempt.clues() {
            match entry {
                Clue::Given(cell, digit) if puzzle.givens().get(cell) == Some(digit) => {}
                Clue::Rule(_) => {}
                _ if possible.rule_out(&entry) => wrong.push(entry),
                _ => plausible.push(entry),
            }
        }

        let entries = Clues { setter, base: puzzle, fixed: puzzle.clues(), optional: plausible };
        if !entries.are_solvable(&entries.all_but(&[]))? {
            let repair = repair::search(&entries).finished()?;
            wrong.extend(entries.named(&repair.remove.unwrap_or_default()));
        }
        wrong.sort_by_key(|entry| entry.cells()[0]);
        Ok(wrong)
    }
}
