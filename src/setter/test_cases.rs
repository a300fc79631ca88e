//! Generates puzzles for a test set: with a chosen number of givens, and with no solution or
//! several.
//!
//! Each starts from a random solution. A case that is not unique is made from one that is, by a
//! small change, so that its verdict cannot be seen at a glance.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;

use super::{Setter, thinning::without};
use crate::{
    encode::Encoding,
    puzzle::{Cell, Digit, Grid, Puzzle, Verdict},
    sat::Stop,
    shuffle::shuffle,
    solve,
};

/// How many times a minimal puzzle is stirred in the hope of fewer givens, before another solution
/// is tried.
const STIRS: usize = 200;
/// Solutions are counted up to this many, to find the least ambiguous puzzle.
const MANY: u64 = 20;

/// One attempt at a puzzle.
pub(super) struct Making<'a> {
    pub setter: &'a Setter,
    pub solution: &'a Grid,
    /// The sets of cells that are given together, in random order.
    pub orbits: &'a mut [Vec<Cell>],
    pub random: &'a mut ChaCha8Rng,
}

/// The puzzle with the solution's digits as givens in these cells too.
pub(super) fn with_digits_of(solution: &Grid, cells: &[Cell], puzzle: &Puzzle) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    for &cell in cells {
        givens.put(cell, solution.get(cell));
    }
    puzzle.with_fitting_givens(givens)
}

impl Making<'_> {
    /// If a minimal puzzle has more than `most` givens, looks for one with the same solution and
    /// fewer, down to `wanted`.
    pub fn stir(&mut self, puzzle: &mut Puzzle, wanted: usize, most: usize) -> Result<(), Stop> {
        for _ in 0..STIRS {
            if puzzle.givens().filled_count() <= most {
                break;
            }
            // A few more givens make some of the old ones spare.
            shuffle(self.orbits, self.random);
            let mut stirred = puzzle.clone();
            let open = self.orbits.iter().filter(|cells| !is_given(puzzle, cells));
            for cells in open.take(2) {
                stirred = self.filled(&stirred, cells);
            }
            self.orbits.reverse();
            self.setter.remove_spare(&mut stirred, self.orbits, wanted)?;
            if stirred.givens().filled_count() <= puzzle.givens().filled_count() {
                *puzzle = stirred;
            }
        }
        Ok(())
    }

    /// A puzzle with several solutions, but as few as the loss of one given allows. It loses more
    /// if it has over `most`, and gets back givens on which two solutions agree, up to `wanted`.
    pub fn ambiguous(
        &self,
        minimal: &Puzzle,
        wanted: usize,
        most: usize,
    ) -> Result<Option<Puzzle>, Stop> {
        let mut best: Option<(u64, Puzzle)> = None;
        for cells in self.orbits.iter().filter(|cells| is_given(minimal, cells)) {
            let puzzle = without(minimal, cells);
            let count = self.setter.batch.count([&puzzle], Some(MANY)).remove(0);
            if let Some(stop) = count.stop {
                return Err(stop);
            }
            if count.found > 1 && best.as_ref().is_none_or(|&(fewest, _)| count.found < fewest) {
                best = Some((count.found, puzzle));
            }
            if count.found == 2 {
                break;
            }
        }
        let Some((_, mut puzzle)) = best else { return Ok(None) };
        let answer = self.setter.solver().check(&puzzle).known()?;
        let other = answer.solutions().find(|&other| other != self.solution);
        let other = other.expect("it has two solutions");
        for cells in self.orbits.iter() {
            if puzzle.givens().filled_count() > most {
                puzzle = without(&puzzle, cells);
            }
        }
        for cells in self.orbits.iter() {
            let is_shared = cells.iter().all(|&cell| other.get(cell) == self.solution.get(cell));
            if is_shared && puzzle.givens().filled_count() + cells.len() <= wanted {
                puzzle = self.filled(&puzzle, cells);
            }
        }
        Ok(Some(puzzle))
    }

    /// The puzzle with one given changed, so that it has no solution and yet no two givens clash.
    /// If `is_subtle`, unit propagation must not find the contradiction either.
    pub fn unsolvable(&mut self, unique: &Puzzle, is_subtle: bool) -> Result<Option<Puzzle>, Stop> {
        let mut changes = Vec::new();
        for (cell, given) in unique.givens().filled() {
            let others = unique.shape().all_digits().iter().filter(|&digit| digit != given);
            changes.extend(others.map(|digit| (cell, digit)));
        }
        shuffle(&mut changes, self.random);
        let deadline = self.setter.solver().deadline();
        for (cell, digit) in changes {
            deadline.check()?;
            let puzzle =
                unique.with_fitting_givens(changed(unique.givens(), &[cell], |_| Some(digit)));
            if puzzle.clash().is_some() {
                continue;
            }
            if is_subtle
                && solve::propagate(&puzzle, Encoding::Extended.into(), &deadline)?.is_none()
            {
                continue;
            }
            if self.setter.batch.verdict(&puzzle)? == Verdict::None {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// Removes givens from a puzzle without a solution, down to `wanted`, while it has none.
    pub fn thin_unsolvable(&self, puzzle: &mut Puzzle, wanted: usize) -> Result<(), Stop> {
        for cells in self.orbits.iter() {
            if puzzle.givens().filled_count() >= wanted + cells.len() && is_given(puzzle, cells) {
                let thinner = without(puzzle, cells);
                if !self.setter.is_solvable(&thinner)? {
                    *puzzle = thinner;
                }
            }
        }
        Ok(())
    }

    pub fn filled(&self, puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
        with_digits_of(self.solution, cells, puzzle)
    }
}

fn is_given(puzzle: &Puzzle, cells: &[Cell]) -> bool {
    puzzle.givens().get(cells[0]).is_some()
}

fn changed(grid: &Grid, cells: &[Cell], digit: impl Fn(Cell) -> Option<Digit>) -> Grid {
    let mut grid = grid.clone();
    for &cell in cells {
        grid.put(cell, digit(cell));
    }
    grid
}

/// Why no puzzle on the frame can have so many givens and this verdict, if that is plain.
pub(super) fn objection(
    frame: &Puzzle,
    givens: &RangeInclusive<usize>,
    verdict: Verdict,
) -> Option<String> {
    /// McGuire, Tugemann and Civario showed this by an exhaustive search.
    const FEWEST_OF_CLASSIC: usize = 17;
    let cells = frame.shape().cell_count();
    let is_classic = frame.givens().is_classic() && !frame.is_variant();
    if givens.is_empty() {
        Some("the range of givens must start with its lower end".to_owned())
    } else if *givens.start() > cells {
        Some(format!("a {} has only {cells} cells for givens", frame.shape().noun()))
    } else if *givens.start() == cells && verdict != Verdict::Unique && frame.rules().is_empty() {
        Some("a complete grid whose givens do not clash is unique".to_owned())
    } else if is_classic && verdict == Verdict::Unique && *givens.end() < FEWEST_OF_CLASSIC {
        Some(format!("a unique 9x9 needs at least {FEWEST_OF_CLASSIC} givens"))
    } else {
        None
    }
}
