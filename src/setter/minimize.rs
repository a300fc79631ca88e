//! Removing givens while a puzzle stays unique.

use super::Symmetry;
use crate::{
    batch::Batch,
    puzzle::{Cell, Digits, Puzzle},
    sat::TimedOut,
    solve::Verdict,
};

/// A unique puzzle with givens taken away, from [`Batch::minimize`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized {
    /// It has the same solution, pencil marks and rules.
    pub puzzle: Puzzle,
    /// `false` if time ran out, so that spare givens may remain.
    pub complete: bool,
}

impl Batch {
    /// Removes spare givens in reading order, a symmetric set at a time.
    ///
    /// The result is minimal; another order may leave fewer givens.
    ///
    /// # Errors
    /// The puzzle's verdict, if it is not unique.
    pub fn minimize(&self, puzzle: &Puzzle, symmetry: Symmetry) -> Result<Minimized, Verdict> {
        let batch = self.started();
        match batch.verdicts([puzzle])[0] {
            Verdict::Unique => {
                let mut puzzle = puzzle.clone();
                let orbits = symmetry.orbits(puzzle.shape());
                let complete = batch.remove_spare(&mut puzzle, &orbits).is_ok();
                Ok(Minimized { puzzle, complete })
            }
            verdict => Err(verdict),
        }
    }

    /// One pass is enough: a given that is needed stays needed when others go.
    pub(super) fn remove_spare(&self, puzzle: &mut Puzzle, orbits: &[Vec<Cell>]) -> Result<(), TimedOut> {
        for cells in orbits {
            if self.is_spare(puzzle, cells)? {
                *puzzle = without(puzzle, cells);
            }
        }
        Ok(())
    }

    /// Whether a unique puzzle stays so without the givens in these cells.
    ///
    /// A second solution would have to differ in one of them, which is quicker to ask than counting to two.
    pub(super) fn is_spare(&self, puzzle: &Puzzle, cells: &[Cell]) -> Result<bool, TimedOut> {
        for (position, &cell) in cells.iter().enumerate() {
            let Some(digit) = puzzle.givens().get(cell) else { continue };
            let mut rival = without(puzzle, &cells[position..]);
            rival.narrow(cell, puzzle.shape().all_digits() - Digits::only(digit));
            if self.is_solvable(&rival)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn without(puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    cells.iter().for_each(|&cell| givens.set(cell, None));
    puzzle.with_givens(givens)
}
