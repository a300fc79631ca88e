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
        return Ok(Some((
            Reason::Clash { cells, digit, house },
            cells.map(|cell| Clue::Given(cell, digit)).to_vec(),
        )));
    }
    let shape = puzzle.shape();
    let givens = puzzle.givens();
    let houses = puzzle.houses();
    // For each candidate, the cells whose givens rule it out.
    let mut blockers = vec![vec![Vec::new(); shape.digit_count()]; shape.cell_count()];
    for (cell, digit) in givens.filled() {
        let given = shape.index(cell);
        shape
            .all_digits()
            .iter()
            .filter(|&other| other != digit)
            .for_each(|other| blockers[given][shape.position(other)].push(given));
        for house in houses.iter().filter(|house| house.cells.contains(&cell)) {
            let peers = house.cells.iter().filter(|&&peer| peer != cell);
            peers.for_each(|&peer| blockers[shape.index(peer)][shape.position(digit)].push(given));
        }
    }

    let in_houses =
        houses.iter().rev().filter(|house| house.cells.len() == shape.digit_count()).flat_map(
            |house| {
                let places = |digit: Digit| {
                    house
                        .cells
                        .iter()
                        .map(|&cell| &blockers[shape.index(cell)][shape.position(digit)])
                        .collect()
                };
                shape
                    .all_digits()
                    .iter()
                    .map(move |digit| (Reason::NoPlace(house.name, digit), places(digit)))
            },
        );
    let in_cells = shape.cells().map(|cell| {
        (Reason::NoDigit(cell), blockers[shape.index(cell)].iter().collect::<Vec<_>>())
    });
    let mut best: Option<(Reason, Vec<usize>)> = None;
    for (reason, options) in
        in_houses.chain(in_cells).filter(|(_, options)| options.iter().all(|by| !by.is_empty()))
    {
        let to_beat = best.as_ref().map_or(shape.digit_count() + 1, |(_, cells)| cells.len());
        let options: Vec<Vec<usize>> = options.into_iter().cloned().collect();
        best = hitting_set::smallest(&options, 1..to_beat, deadline)?
            .map(|cells| (reason, cells))
            .or(best);
    }
    let given = |index| Some(Clue::Given(shape.cell_at(index), givens.get(shape.cell_at(index))?));
    Ok(best.map(|(reason, cells)| (reason, cells.into_iter().filter_map(given).collect())))
}
