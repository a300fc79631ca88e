//! Takes the spare givens out of a unique puzzle, as an [`Inquiry`].
//!
//! The givens of each *orbit*, a set of cells that go or stay together, are tried once. That is
//! enough, because a given that is needed stays needed when others go.
//!
//! A second solution would have to differ from the givens in a cell of the orbit. So for each cell
//! we forbid its digit and ask for any solution, which is quicker than counting up to two.

use crate::{
    batch::{Inquiry, Trial},
    puzzle::{Cell, Puzzle},
};

pub struct Thinning<'a> {
    puzzle: &'a mut Puzzle,
    /// The orbits that are still to be tried.
    orbits: &'a [Vec<Cell>],
    /// How many cells of the first of those are known to be spare.
    cleared: usize,
    /// How many more givens may go.
    allowance: usize,
}

impl<'a> Thinning<'a> {
    /// It leaves at least `fewest` givens.
    pub fn new(puzzle: &'a mut Puzzle, orbits: &'a [Vec<Cell>], fewest: usize) -> Self {
        let allowance = puzzle.givens().filled_count().saturating_sub(fewest);
        Self { puzzle, orbits, cleared: 0, allowance }
    }

    fn leave_orbit(&mut self) {
        self.orbits = &self.orbits[1..];
        self.cleared = 0;
    }
}

impl Inquiry for Thinning<'_> {
    const LIMIT: u64 = 1;

    fn next_trial(&mut self) -> Option<Trial> {
        loop {
            let cells = self.orbits.first()?;
            let givens = self.puzzle.givens();
            let count = cells.iter().filter(|&&cell| givens.get(cell).is_some()).count();
            if count == 0 || count > self.allowance {
                self.leave_orbit();
            } else if let Some(&cell) = cells.get(self.cleared) {
                if let Some(digit) = givens.get(cell) {
                    let puzzle = without(self.puzzle, &cells[self.cleared..]);
                    return Some(Trial { puzzle, barred: Some((cell, digit)) });
                }
                self.cleared += 1;
            } else {
                *self.puzzle = without(self.puzzle, cells);
                self.allowance -= count;
                self.leave_orbit();
            }
        }
    }

    fn hear(&mut self, solutions: u64) {
        if solutions == 0 {
            self.cleared += 1;
        } else {
            self.leave_orbit();
        }
    }
}

pub fn without(puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    for &cell in cells {
        givens.put(cell, None);
    }
    puzzle.with_fitting_givens(givens)
}
