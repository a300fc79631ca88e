//! Scores an attempt at a puzzle, by cell and by move.
//!
//! An entry is correct if some solution has it, together with the correct entries before it. For a
//! unique puzzle that just means that it is in the solution. For another, it gives every solution
//! full marks, and no mixture of two. Only the solver says what the solutions are.

use serde::Serialize;

use super::{Attempt, Move};
use crate::{
    batch::Batch,
    puzzle::{Cell, Digit, Grid, Puzzle, Verdict},
    sat::Stop,
    solve::Improper,
};

/// The score of an attempt, from [`Batch::grade`]. Its counts are of the cells without a given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the puzzle is unique, or has several solutions.
    pub verdict: Verdict,
    /// How many cells end up with a correct digit.
    pub correct: usize,
    /// How many end up with another.
    pub wrong: usize,
    /// How many are left empty.
    pub empty: usize,
    /// Whether the attempt ends in a solution, with every given as it was.
    pub solved: bool,
    /// The first wrong move, even if a later one mends it. In a grid, it is the first wrong entry
    /// in reading order. To change a given is a mistake too.
    pub first_mistake: Option<Move>,
    /// How many moves there are, if the attempt is a list of them.
    pub move_count: Option<usize>,
    /// How many of those come before the first mistake, or all if there is none.
    pub moves_before_mistake: Option<usize>,
}

impl Batch {
    /// Scores each attempt at its puzzle. A puzzle with several solutions is graded too.
    ///
    /// ```
    /// use satdoku::{Batch, Puzzle, Solver, Symbols, setting::Attempt};
    ///
    /// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
    /// let attempt = Attempt::read("r1c1=3 r2c1=4", &puzzle, &Symbols::STANDARD)?;
    /// let grade = Batch::new(Solver::new()).grade([(&puzzle, &attempt)]).remove(0)?;
    /// assert_eq!((grade.correct, grade.wrong, grade.empty), (1, 1, 4));
    /// assert_eq!(grade.first_mistake.expect("r2c1 is 2").to_string(), "r2c1=4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade<'a>(
        &self,
        attempts: impl IntoIterator<Item = (&'a Puzzle, &'a Attempt)>,
    ) -> Vec<Result<Grade, Improper>> {
        self.with_solutions(
            attempts,
            |&(puzzle, _)| puzzle,
            |batch, &(puzzle, attempt), found| {
                let solution = match found {
                    Ok(solution) => Some(solution),
                    Err(Improper::Several) => None,
                    Err(improper) => return Err(improper),
                };
                Ok(Marker { batch, puzzle, solution }.grade(attempt)?)
            },
        )
    }
}

struct Marker<'a> {
    batch: &'a Batch,
    puzzle: &'a Puzzle,
    /// It is `None` if there are several.
    solution: Option<Grid>,
}

impl Marker<'_> {
    fn grade(&self, attempt: &Attempt) -> Result<Grade, Stop> {
        let givens = self.puzzle.givens();
        let shape = givens.shape();
        let entries = match attempt {
            Attempt::Grid(grid) => {
                &Vec::from_iter(grid.filled().map(|(cell, digit)| Move::placing(cell, digit)))
            }
            Attempt::Moves(moves) => moves,
        };
        let mut correct = 0;
        let mut wrong = 0;
        let mut keeps_givens = true;
        let mut accepted = givens.clone();
        for (cell, entry) in self.standing(entries) {
            if let Some(given) = givens.get(cell) {
                keeps_givens &= entry.digit_in(shape) == Some(given);
            } else if entry.digit.is_none() {
                continue;
            } else if self.accept(&mut accepted, cell, entry.digit_in(shape))? {
                correct += 1;
            } else {
                wrong += 1;
            }
        }

        let sound = self.sound_entries(entries)?;
        let has_moves = matches!(attempt, Attempt::Moves(_));
        Ok(Grade {
            verdict: if self.solution.is_some() { Verdict::Unique } else { Verdict::Multiple },
            correct,
            wrong,
            empty: givens.open_count() - correct - wrong,
            solved: keeps_givens && correct == givens.open_count(),
            first_mistake: entries.get(sound).copied(),
            move_count: has_moves.then_some(entries.len()),
            moves_before_mistake: has_moves.then_some(sound),
        })
    }

    /// The last entry in each cell that has one, in the order in which those were made.
    fn standing(&self, entries: &[Move]) -> Vec<(Cell, Move)> {
        let shape = self.puzzle.shape();
        let mut is_taken = vec![false; shape.cell_count()];
        let mut standing = Vec::with_capacity(shape.cell_count());
        for &entry in entries.iter().rev() {
            if let Some(cell) = entry.cell_in(shape)
                && !std::mem::replace(&mut is_taken[shape.index(cell)], true)
            {
                standing.push((cell, entry));
            }
        }
        standing.reverse();
        standing
    }

    /// How many entries come before the first mistake.
    fn sound_entries(&self, entries: &[Move]) -> Result<usize, Stop> {
        let givens = self.puzzle.givens();
        let shape = givens.shape();
        let mut accepted = givens.clone();
        for (count, entry) in entries.iter().enumerate() {
            let Some(cell) = entry.cell_in(shape) else { return Ok(count) };
            let is_sound = match (givens.get(cell), entry.digit) {
                (Some(given), _) => entry.digit_in(shape) == Some(given),
                (None, Some(_)) => self.accept(&mut accepted, cell, entry.digit_in(shape))?,
                (None, None) => {
                    accepted.put(cell, None);
                    true
                }
            };
            if !is_sound {
                return Ok(count);
            }
        }
        Ok(entries.len())
    }

    /// Whether some solution has the digit together with the `accepted` ones, to which it is then
    /// added. `None` stands for a number that is no digit of this puzzle.
    fn accept(&self, accepted: &mut Grid, cell: Cell, digit: Option<Digit>) -> Result<bool, Stop> {
        if let Some(solution) = &self.solution {
            return Ok(solution.get(cell) == digit);
        }
        let mut extended = accepted.clone();
        extended.put(cell, digit);
        let trial = self.puzzle.with_fitting_givens(extended);
        let fits = digit.is_some() && self.batch.is_solvable(&trial)?;
        if fits {
            accepted.put(cell, digit);
        }
        Ok(fits)
    }
}
