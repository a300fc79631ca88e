//! Where to guess.

use fearless_simd::prelude::*;

use super::{
    LANES, Vector,
    board::{where_zero, without_lowest},
    node::{Guess, Node},
    transpose::Cells,
};

/// For each lane, its best cell with two candidates, packed as `score << 7 | cell`, or 0 if it has none.
#[derive(Default)]
pub struct Choices([u16; LANES]);

impl Choices {
    /// Scores a cell by the cells in its row, column and box: 0 if solved, 2 with
    /// two candidates, 1 with more. A guess among many pairs sets off the longest chain.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, cells: &Cells<S>) -> Self {
        let zero = Vector::splat(simd, 0);
        let mut is_pair = [zero; 81];
        // Sums of each weight less one, which the comparison masks give directly.
        let (mut rows, mut columns, mut boxes) = ([zero; 9], [zero; 9], [zero; 9]);
        for row in 0..9 {
            for stack in 0..3 {
                let mut triad = zero;
                for column in 3 * stack..3 * stack + 3 {
                    let rest = without_lowest(cells[9 * row + column]);
                    let is_solved = where_zero(rest);
                    is_pair[9 * row + column] = where_zero(without_lowest(rest)) & !is_solved;
                    let weight = is_solved - is_pair[9 * row + column];
                    triad += weight;
                    columns[column] += weight;
                }
                rows[row] += triad;
                boxes[row / 3 * 3 + stack] += triad;
            }
        }
        for (column, sum) in (0..).zip(&mut columns) {
            *sum = (*sum << 7) + column;
        }
        let mut best = zero;
        for row in 0..9 {
            for stack in 0..3 {
                let base = ((rows[row] + boxes[row / 3 * 3 + stack]) << 7) + ((28 << 7) + 9 * row as u16);
                for column in 3 * stack..3 * stack + 3 {
                    best = best.max((base + columns[column]) & is_pair[9 * row + column]);
                }
            }
        }
        Self(best.into())
    }

    /// `None` if every cell is solved, which the next sweep will judge.
    #[inline(always)]
    pub fn guess(&self, lane: usize, node: &Node) -> Option<Guess> {
        match self.0[lane] {
            0 => guess_without_pairs(node),
            choice => Some(lowest_digit(node, usize::from(choice & 0x7f))),
        }
    }
}

#[inline(always)]
fn lowest_digit(node: &Node, cell: usize) -> Guess {
    Guess { cell, digit: node.0[cell] & node.0[cell].wrapping_neg() }
}

/// A digit with two places in a house, or else the cell with the fewest candidates.
///
/// Without the first, a sparse grid with no solution can take 10,000 times longer.
#[cold]
fn guess_without_pairs(node: &Node) -> Option<Guess> {
    let houses = (0..9).flat_map(|k| {
        let cells = |cell: fn(usize, usize) -> usize| std::array::from_fn::<_, 9, _>(|position| cell(k, position));
        [cells(|k, i| 9 * k + i), cells(|k, i| 9 * i + k), cells(|k, i| k / 3 * 27 + k % 3 * 3 + i / 3 * 9 + i % 3)]
    });
    let is_open = |cell: &usize| node.0[*cell].count_ones() > 1;
    for house in houses {
        let (mut once, mut twice, mut thrice) = (0, 0, 0);
        for mask in house.map(|cell| node.0[cell]) {
            (once, twice, thrice) = (once | mask, twice | once & mask, thrice | twice & mask);
        }
        let two_places = twice & !thrice;
        let digit = two_places & two_places.wrapping_neg();
        if let Some(cell) = house.into_iter().filter(is_open).find(|&cell| node.0[cell] & digit != 0) {
            return Some(Guess { cell, digit });
        }
    }
    (0..81).filter(is_open).min_by_key(|&cell| node.0[cell].count_ones()).map(|cell| lowest_digit(node, cell))
}
