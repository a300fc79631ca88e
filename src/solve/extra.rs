//! Finds digits for a puzzle's *extra cells*: unknowns that rules can refer to, but that are not
//! part of the grid.
//!
//! A solution is only the grid, so it does not say what those cells hold. To find out, the grid's
//! digits are made givens and the SAT solver fills in the rest.

use super::{
    Solver,
    search::{Attempt, next_with_extra_digits},
    start::{fastest_style, propagate},
};
use crate::{
    encode::Candidates,
    puzzle::{Digit, Grid, Puzzle, Violation},
    sat::Stop,
};

/// Digits for a puzzle's extra cells, from [`Solver::extra_digits`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExtraDigits {
    /// One for each of [`Puzzle::extra_cells`].
    pub digits: Vec<Digit>,
    /// Whether these are the only digits that the extra cells can hold with this grid.
    pub are_fixed: bool,
}

impl ExtraDigits {
    /// The name of each of the puzzle's layers of extra cells, with its digits row by row.
    pub fn layers(&self, puzzle: &Puzzle) -> Vec<(char, Vec<Vec<u8>>)> {
        let mut digits = self.digits.iter().map(|digit| digit.get());
        let mut layers = Vec::new();
        for layer in puzzle.layers() {
            let mut next_row = || digits.by_ref().take(layer.last.column()).collect();
            let rows = (0..layer.last.row()).map(|_| next_row()).collect();
            layers.push((layer.name(), rows));
        }
        layers
    }
}

impl Solver {
    /// Digits for the extra cells that make the grid a solution, or `None` if no digits do.
    ///
    /// # Errors
    /// If work stops early, as it does at the time limit.
    pub fn extra_digits(&self, puzzle: &Puzzle, grid: &Grid) -> Result<Option<ExtraDigits>, Stop> {
        if puzzle.judge(grid).is_err_and(|violation| violation != Violation::ExtraCells) {
            return Ok(None);
        }
        let filled = puzzle.with_fitting_givens(grid.clone());
        let deadline = self.deadline();
        let Some(state) = propagate(&filled, fastest_style(puzzle), &deadline)? else {
            return Ok(None);
        };
        let attempt = Attempt { deadline, ..self.attempt() };
        let mut solver = attempt.load(&state, &filled)?;
        let Some((_, digits)) = next_with_extra_digits(&mut solver, &filled)? else {
            return Ok(None);
        };
        // Forbid these digits, to see whether any others would do.
        let candidates = Candidates::of(puzzle.domain());
        let placed = puzzle.extra_cells().into_iter().zip(&digits);
        solver.add_clause(placed.map(|(cell, &digit)| !candidates.holds(cell, digit)));
        let are_fixed = solver.solve()?.is_none();
        Ok(Some(ExtraDigits { digits, are_fixed }))
    }

    /// Like [`Puzzle::judge`], but it searches for digits of the extra cells, if the puzzle has
    /// any.
    ///
    /// # Errors
    /// If that search stops early.
    pub fn judge(&self, puzzle: &Puzzle, grid: &Grid) -> Result<Result<(), Violation>, Stop> {
        match puzzle.judge(grid) {
            Err(Violation::ExtraCells) => {
                match self.solve(&puzzle.with_fitting_givens(grid.clone()))? {
                    Some(_) => Ok(Ok(())),
                    None => Ok(Err(Violation::ExtraCells)),
                }
            }
            judged => Ok(judged),
        }
    }
}
