//! Chooses the cell and digit to guess when propagation has stalled: the search's branching
//! heuristic.
//!
//! It prefers a *pair*, which here means a cell with two candidates, because either outcome of the
//! guess then solves the cell. The pairs of all lanes are scored at once. A lane with no pair falls
//! back on slower scalar code.

use fearless_simd::prelude::*;

use super::{
    for_nine,
    masks::{where_single, where_zero, without_lowest},
    node::{Guess, Node},
    transpose::Cells,
    vector::Vector,
};

/// Added to each box's score, to keep every cell's above zero.
const OFFSET: u16 = 22;
/// A choice is packed as `score << CELL_BITS | cell`, so the maximum of the choices names the best
/// cell.
const CELL_BITS: u32 = 7;

/// For each lane, its best cell with two candidates.
pub struct Choices<S, V> {
    simd: S,
    /// The score is 0 if the lane has no such cell.
    best: V,
    /// The best cell outside the band of `best`.
    second: V,
    /// A bit for each lane that may have just four open cells, all pairs.
    pub nearly_solved: u32,
    /// For each cell, what is subtracted from its peers' scores: 1 if it is solved, −1 if it is a
    /// pair, and otherwise 0. As −1 has every bit set, it also serves as a mask that selects the
    /// pairs.
    penalties: Cells<V>,
    /// The sums of the penalties in each triad: along rows in `across`, and along columns in
    /// `down`.
    across: [[V; 3]; 9],
    down: [[V; 9]; 3],
}

impl<S: Simd, V: Vector<S>> Choices<S, V> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = V::splat(simd, 0);
        Self {
            simd,
            best: zero,
            second: zero,
            nearly_solved: 0,
            penalties: [zero; 81],
            across: [[zero; 3]; 9],
            down: [[zero; 9]; 3],
        }
    }

    /// Scores each pair by its peers: other pairs count for it, and solved cells against. A guess
    /// among many pairs tends to force the longest chain of cells.
    ///
    /// Also scoring by the digits that the cells share saves some steps, but too few to repay its
    /// cost.
    #[inline(always)]
    pub fn update(&mut self, cells: &Cells<V>) {
        self.weigh(cells);
        self.pick();
    }

    #[inline(always)]
    fn weigh(&mut self, cells: &Cells<V>) {
        let triads = cells.as_chunks::<3>().0.iter().zip(self.penalties.as_chunks_mut::<3>().0);
        for ((&[a, b, c], penalties), sum) in triads.zip(self.across.as_flattened_mut()) {
            *penalties = [penalty(a), penalty(b), penalty(c)];
            *sum = penalties[0] + penalties[1] + penalties[2];
        }
        for (band, sums) in self.penalties.as_chunks::<27>().0.iter().zip(&mut self.down) {
            for_nine!(k => sums[k] = band[k] + band[k + 9] + band[k + 18]);
        }
    }

    /// Finds each lane's best pairs. A cell's score leaves out the four peers that share two houses
    /// with it. Plain sums over its three houses would count those twice, and the search would take
    /// over a quarter more steps.
    #[inline(always)]
    fn pick(&mut self) {
        let zero = V::splat(self.simd, 0);
        let mut best = zero;
        let mut second = zero;
        let mut total = zero;
        for (band, penalties) in self.penalties.as_chunks::<27>().0.iter().enumerate() {
            let rows = &self.across[3 * band..][..3];
            let own = &self.down[band];
            let p = &self.down[(band + 1) % 3];
            let q = &self.down[(band + 2) % 3];
            let mut boxes = [zero + OFFSET; 3];
            (0..3)
                .for_each(|stack| boxes[stack] -= rows[0][stack] + rows[1][stack] + rows[2][stack]);
            total += boxes[0] + boxes[1] + boxes[2];
            let mut by_column = [zero; 9];
            for_nine!(k => {
                by_column[k] = ((boxes[k / 3] + own[k] - p[k] - q[k]) << CELL_BITS) + k as u16;
            });
            let mut in_band = zero;
            for (row, (&[a, b, c], is_pair)) in
                rows.iter().zip(penalties.as_chunks::<9>().0).enumerate()
            {
                let by_stack =
                    [(a - b - c) << CELL_BITS, (b - a - c) << CELL_BITS, (c - a - b) << CELL_BITS];
                let mut in_row = zero;
                for_nine!(k => in_row = in_row.max((by_stack[k / 3] + by_column[k]) & is_pair[k]));
                in_band = in_band.max(in_row + (27 * band + 9 * row) as u16);
            }
            let runner_up = best.min(in_band);
            best = best.max(in_band);
            second = second.max(runner_up);
        }
        self.best = best;
        self.second = second;
        // Four pairs and 77 solved cells give this total.
        self.nearly_solved = total.simd_eq(9 * OFFSET + 4 - 77).to_bitmask() as u32;
    }

    /// The guess for this lane. `None` if every cell is solved, in which case the next step judges
    /// the node.
    #[inline(always)]
    pub fn guess(&self, lane: usize, node: &Node) -> Option<Guess> {
        match chosen_cell(self.best[lane]) {
            Some(cell) => Some(lowest_digit(node, cell)),
            None => guess_without_pairs(node),
        }
    }

    /// A second guess, in another band, if that cell still has two candidates after the first
    /// guess.
    #[inline(always)]
    pub fn second_guess(&self, lane: usize, node: &Node) -> Option<Guess> {
        let cell = chosen_cell(self.second[lane]).filter(|&cell| node.0[cell].count_ones() == 2)?;
        Some(lowest_digit(node, cell))
    }
}

#[inline(always)]
fn penalty<S: Simd, V: Vector<S>>(cell: V) -> V {
    let rest = without_lowest(cell);
    where_single(rest) - where_zero(rest)
}

/// The cell that a choice names, unless its score is 0.
#[inline(always)]
fn chosen_cell(choice: u16) -> Option<usize> {
    (choice >> CELL_BITS != 0).then_some(usize::from(choice % (1 << CELL_BITS)))
}

#[inline(always)]
fn lowest_digit(node: &Node, cell: usize) -> Guess {
    Guess { cell, digit: node.0[cell] & node.0[cell].wrapping_neg() }
}

/// Guesses a digit that has two places in a house, or else in the cell with the fewest candidates.
///
/// With only the second rule, a sparse grid with no solution can take 10,000 times longer.
#[cold]
fn guess_without_pairs(node: &Node) -> Option<Guess> {
    let houses = (0..9).flat_map(|k| {
        let cells = |cell: fn(usize, usize) -> usize| {
            std::array::from_fn::<_, 9, _>(|position| cell(k, position))
        };
        [
            cells(|k, i| 9 * k + i),
            cells(|k, i| 9 * i + k),
            cells(|k, i| k / 3 * 27 + k % 3 * 3 + i / 3 * 9 + i % 3),
        ]
    });
    let is_open = |cell: &usize| node.0[*cell].count_ones() > 1;
    for house in houses {
        let mut once = 0;
        let mut twice = 0;
        let mut thrice = 0;
        for mask in house.map(|cell| node.0[cell]) {
            thrice |= twice & mask;
            twice |= once & mask;
            once |= mask;
        }
        let two_places = twice & !thrice;
        let digit = two_places & two_places.wrapping_neg();
        if let Some(cell) =
            house.into_iter().filter(is_open).find(|&cell| node.0[cell] & digit != 0)
        {
            return Some(Guess { cell, digit });
        }
    }
    (0..81)
        .filter(is_open)
        .min_by_key(|&cell| node.0[cell].count_ones())
        .map(|cell| lowest_digit(node, cell))
}
