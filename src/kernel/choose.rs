//! Where to guess.

use fearless_simd::prelude::*;

use super::{
    LANES, Vector,
    board::{where_zero, without_lowest},
    for_nine,
    node::{Guess, Node},
    transpose::Cells,
};

/// Added to each box's weight, to keep every score above zero.
const OFFSET: u16 = 22;

/// For each lane, its best cell with two candidates, packed as `score << 7 | cell`, with a score of 0 if it has none.
pub struct Choices<S: Simd> {
    best: [u16; LANES],
    /// A bit for each lane that may have just four open cells, all pairs.
    pub nearly_solved: u16,
    /// Kept between steps only to save clearing it.
    is_pair: [Vector<S>; 81],
}

impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { best: [0; LANES], nearly_solved: 0, is_pair: [Vector::splat(simd, 0); 81] }
    }

    /// Scores a cell by its peers: 0 for a solved one, 2 for one with two
    /// candidates, 1 for any other. A guess among many pairs sets off the longest chain.
    ///
    /// The four peers that share two houses with the cell are left out. Plain sums
    /// over its three houses count them twice, and take over a quarter more steps.
    #[inline(always)]
    pub fn update(&mut self, simd: S, cells: &Cells<S>) {
        let zero = Vector::splat(simd, 0);
        // Sums over triads of each weight less one, which the comparison masks give directly.
        let (mut across, mut down) = ([[zero; 3]; 9], [[zero; 3]; 9]);
        for (band, (cells, is_pair)) in cells.chunks_exact(27).zip(self.is_pair.chunks_exact_mut(27)).enumerate() {
            for stack in 0..3 {
                let (cells, is_pair) = (&cells[3 * stack..][..21], &mut is_pair[3 * stack..][..21]);
                let mut weights = [zero; 9];
                for_nine!(k => {
                    let rest = without_lowest(cells[9 * (k / 3) + k % 3]);
                    let is_solved = where_zero(rest);
                    let has_two = where_zero(without_lowest(rest)) ^ is_solved;
                    is_pair[9 * (k / 3) + k % 3] = has_two;
                    weights[k] = is_solved - has_two;
                });
                for k in 0..3 {
                    across[3 * band + k][stack] = weights[3 * k] + weights[3 * k + 1] + weights[3 * k + 2];
                    down[3 * stack + k][band] = weights[k] + weights[k + 3] + weights[k + 6];
                }
            }
        }

        let (mut best, mut total) = (zero, zero);
        for (band, is_pair) in self.is_pair.chunks_exact(27).enumerate() {
            let (rows, [p, q]) = (&across[3 * band..][..3], [[1, 2], [2, 0], [0, 1]][band]);
            // Own triads are taken from the box's sum.
            let mut boxes = [zero; 3];
            (0..3).for_each(|stack| boxes[stack] = rows[0][stack] + rows[1][stack] + rows[2][stack] + OFFSET);
            total += boxes[0] + boxes[1] + boxes[2];
            let mut columns = [zero; 9];
            for_nine!(k => columns[k] = ((boxes[k / 3] + down[k][p] + down[k][q] - down[k][band]) << 7) + k as u16);
            for (row, (&[left, middle, right], is_pair)) in rows.iter().zip(is_pair.chunks_exact(9)).enumerate() {
                let by_stack =
                    [(middle + right - left) << 7, (left + right - middle) << 7, (left + middle - right) << 7];
                let mut in_row = zero;
                for_nine!(k => in_row = in_row.max((by_stack[k / 3] + columns[k]) & is_pair[k]));
                best = best.max(in_row + (27 * band + 9 * row) as u16);
            }
        }
        self.best = best.into();
        self.nearly_solved = total.simd_eq(9 * OFFSET + 4 - 77).to_bitmask() as u16;
    }

    /// `None` if every cell is solved, which the next sweep will judge.
    #[inline(always)]
    pub fn guess(&self, lane: usize, node: &Node) -> Option<Guess> {
        match self.best[lane] {
            ..0x80 => guess_without_pairs(node),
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
