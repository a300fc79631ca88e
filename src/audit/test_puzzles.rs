//! Chooses the puzzles on which a program is tried, and cuts down one that shows a fault.

use std::collections::BTreeSet;

use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// The solution is dealt out over so many puzzles.
const HANDS: usize = 3;

/// Puzzles that together have a given in every cell. Their givens are
/// scattered, so that none looks the same when it is transposed or turned.
pub fn dealt(rules: &Puzzle, solution: &Grid) -> Vec<Puzzle> {
    const SCATTER: u32 = 2_654_435_761;
    let solved = rules.with_fitting_givens(solution.clone());
    let mut cells = Vec::from_iter((1u32..).zip(rules.shape().cells()));
    cells.sort_by_key(|&(number, _)| (number * number).wrapping_mul(SCATTER));
    let cells = Vec::from_iter(cells.into_iter().map(|(_, cell)| cell));
    let hands = cells.chunks(cells.len().div_ceil(HANDS));
    hands.map(|hand| keeping(&solved, hand)).collect()
}

/// Complete grids in which no givens clash, though they may break a variant rule. One differs from
/// the solution in every cell. They also have the first and the last candidate, which a loop that
/// is off by one loses.
pub fn shifted(rules: &Puzzle, solution: &Grid) -> impl Iterator<Item = Puzzle> {
    let size = rules.shape().size();
    let numbers = solution.numbers();
    let to_first = (size + 1 - usize::from(numbers[0])) % size;
    let to_last = size - usize::from(numbers[numbers.len() - 1]);
    let mut shifts = BTreeSet::from([to_first, to_last]);
    if shifts.iter().all(|&shift| shift == 0) {
        shifts.insert(1);
    }
    shifts.into_iter().map(|shift| rules.with_fitting_givens(shift_digits(solution, shift)))
}

/// The complete grid with each digit raised by `shift`. Past the highest, they start again at 1.
pub fn shift_digits(grid: &Grid, shift: usize) -> Grid {
    let size = grid.shape().size();
    Grid::from_fn(grid.shape(), |index| {
        Some(Digit::from_index((usize::from(grid.numbers()[index]) - 1 + shift) % size))
    })
}

/// The puzzle with only its givens in these cells.
pub fn keeping(puzzle: &Puzzle, cells: &[Cell]) -> Puzzle {
    let mut givens = Grid::empty(puzzle.shape());
    for &cell in cells {
        givens.put(cell, puzzle.givens().get(cell));
    }
    puzzle.with_fitting_givens(givens)
}

/// Takes givens away from a puzzle that shows a fault, for as long as `shows` finds it again.
/// `shows` thus succeeds last on the smallest such puzzle, and its caller can keep what it saw.
///
/// Most slips need just one given, so each of the first `suspects` is tried alone. Otherwise halves
/// are taken away, then quarters, and in the end single givens.
pub fn shrink(puzzle: &Puzzle, suspects: &[Cell], mut shows: impl FnMut(&Puzzle) -> bool) {
    const TRIED_ALONE: usize = 3;
    let mut cells = Vec::from_iter(puzzle.givens().filled().map(|(cell, _)| cell));
    if cells.len() <= 1 {
        return;
    }
    let mut alone = suspects.iter().filter(|cell| cells.contains(cell)).take(TRIED_ALONE);
    if alone.any(|&cell| shows(&keeping(puzzle, &[cell]))) {
        return;
    }
    let mut length = cells.len();
    while length > 1 {
        length = length.div_ceil(2);
        let mut start = 0;
        while start < cells.len() {
            let mut fewer = cells.clone();
            fewer.drain(start..cells.len().min(start + length));
            // The empty puzzle was tried before any other.
            if !fewer.is_empty() && shows(&keeping(puzzle, &fewer)) {
                cells = fewer;
            } else {
                start += length;
            }
        }
    }
}
