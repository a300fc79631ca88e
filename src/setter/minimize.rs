//! Removing givens while a puzzle stays unique.

use super::{Setter, Symmetry};
use crate::{
    puzzle::{Cell, Digits, Puzzle, Verdict},
    sat::TimedOut,
};

/// A unique puzzle with givens taken away, from [`Setter::minimize`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized {
    /// It has the same solution, pencil marks and rules.
    pub puzzle: Puzzle,
    /// `false` if time ran out, so that spare givens may remain.
    pub complete: bool,
}

/// A puzzle that cannot be minimised, as it is not known to have just one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("only a unique puzzle can be minimised, and the verdict is {verdict}")]
#[non_exhaustive]
pub struct NotUnique {
    /// [`Verdict::Unknown`] if time ran out.
    pub verdict: Verdict,
}

impl Setter {
    /// Removes spare givens in reading order, a symmetric set at a time.
    ///
    /// The result is minimal; another order may leave fewer givens.
    ///
    /// ```
    /// use satdoku::{Puzzle, Setter, Solver, Symmetry};
    ///
    /// let solved: Puzzle = "3124243143121243".parse()?;
    /// let minimized = Setter::new(Solver::new()).minimize(&solved, Symmetry::None)?;
    /// assert_eq!(Solver::new().solve(&minimized.puzzle)?.as_ref(), Some(solved.givens()));
    /// assert!(minimized.puzzle.givens().open_count() >= 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not unique, or time runs out before that is known.
    pub fn minimize(&self, puzzle: &Puzzle, symmetry: Symmetry) -> Result<Minimized, NotUnique> {
        let setter = self.started();
        match setter.batch.verdicts([puzzle])[0] {
            Verdict::Unique => {
                let mut puzzle = puzzle.clone();
                let orbits = symmetry.orbits(puzzle.shape());
                let complete = setter.remove_spare(&mut puzzle, &orbits).is_ok();
                Ok(Minimized { puzzle, complete })
            }
            verdict => Err(NotUnique { verdict }),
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
