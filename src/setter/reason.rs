//! Looks for a contradiction among the givens that a person can see at a glance.
//!
//! There are three kinds: a digit twice in a house, a cell with no digit left, and a digit with no
//! place left in a house. A puzzle goes in, and the [`Reason`] that involves the fewest givens
//! comes out, if there is one.

use super::hitting_set;
use crate::{
    puzzle::{Cell, Clue, Digit, HouseName, Puzzle, Symbols, Violation},
    sat::{Deadline, Stop},
};

/// Why some givens conflict, in one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// Two equal givens share a house.
    #[non_exhaustive]
    Clash {
        /// The two cells.
        cells: [Cell; 2],
        /// The digit in both.
        digit: Digit,
        /// The house that they share.
        house: HouseName,
    },
    /// The givens rule out every digit in a cell.
    NoDigit(Cell),
    /// The givens rule out every cell of a house for a digit.
    NoPlace(HouseName, Digit),
}

impl Reason {
    /// The sentence, with digits in the given symbols.
    pub fn describe(&self, symbols: &Symbols) -> String {
        match self {
            &Self::Clash { cells, digit, house } => {
                Violation::Clash { cells, digit, house }.describe(symbols)
            }
            Self::NoDigit(cell) => format!("no digit fits in {cell}"),
            Self::NoPlace(house, digit) => {
                format!("{} has no place in {house}", symbols.spell(*digit))
            }
        }
    }
}

/// The reason that needs the fewest givens, with those givens. Each candidate of the cell or house
/// must be ruled out by one of them, so choosing them is a hitting set problem.
pub(super) fn simplest(
    puzzle: &Puzzle,
    deadline: &Deadline,
) -> Result<Option<(Reason, Vec<Clue>)>, Stop> {
    if let Some(Violation::Clash { cells, digit, house }) = puzzle.clash() {
        let givens = cells.map(|cell| Clue::Given(cell, digit)).to_vec();
        return Ok(Some((Reason::Clash { cells, digit, house }, givens)));
    }
    let shape = puzzle.shape();
    let blockers = blockers(puzzle);
    let mut best: Option<(Reason, Vec<usize>)> = None;
    for (reason, candidates) in choices(puzzle) {
        let blocking =
            |&(cell, digit): &(Cell, Digit)| &blockers[shape.index(cell)][shape.position(digit)];
        if candidates.iter().any(|candidate| blocking(candidate).is_empty()) {
            continue;
        }
        let sets: Vec<Vec<usize>> = candidates.iter().map(blocking).cloned().collect();
        let to_beat = best.as_ref().map_or(shape.digit_count() + 1, |(_, cells)| cells.len());
        if let Some(cells) = hitting_set::smallest(&sets, 1..to_beat, deadline)? {
            best = Some((reason, cells));
        }
    }
    let given = |index| {
        let cell = shape.cell_at(index);
        Some(Clue::Given(cell, puzzle.givens().get(cell)?))
    };
    Ok(best.map(|(reason, cells)| (reason, cells.into_iter().filter_map(given).collect())))
}

/// For each cell and digit, the indices of the cells whose givens rule that candidate out.
fn blockers(puzzle: &Puzzle) -> Vec<Vec<Vec<usize>>> {
    let shape = puzzle.shape();
    let houses = puzzle.houses();
    let mut blockers = vec![vec![Vec::new(); shape.digit_count()]; shape.cell_count()];
    for (cell, digit) in puzzle.givens().filled() {
        let given = shape.index(cell);
        for other in shape.all_digits().iter().filter(|&other| other != digit) {
            blockers[given][shape.position(other)].push(given);
        }
        for house in houses.iter().filter(|house| house.cells.contains(&cell)) {
            for &peer in house.cells.iter().filter(|&&peer| peer != cell) {
                blockers[shape.index(peer)][shape.position(digit)].push(given);
            }
        }
    }
    blockers
}

/// Each set of candidates of which one must be true, with the reason to give if none can be.
fn choices(puzzle: &Puzzle) -> Vec<(Reason, Vec<(Cell, Digit)>)> {
    let shape = puzzle.shape();
    let mut choices = Vec::new();
    // Boxes come last among the houses, and are the easiest for a person to scan.
    for house in puzzle.houses().iter().rev() {
        if house.cells.len() != shape.digit_count() {
            continue;
        }
        for digit in shape.all_digits() {
            let places = house.cells.iter().map(|&cell| (cell, digit)).collect();
            choices.push((Reason::NoPlace(house.name, digit), places));
        }
    }
    for cell in shape.cells() {
        let digits = shape.all_digits().iter().map(|digit| (cell, digit)).collect();
        choices.push((Reason::NoDigit(cell), digits));
    }
    choices
}
