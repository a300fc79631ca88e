//! Removes impossible candidates from the nodes of all lanes at once, box by box, and reports each
//! lane's state.
//!
//! A *triad* is the three cells that a row or column shares with a box. The OR of their masks holds
//! the triad variables of the SAT encoding, nine digits to a word. A *band* is three boxes side by
//! side, and a *stack* is three above one another. A digit may stay in row 0 of a box only if the
//! band's other two boxes, P and Q, can take it in the other two rows:
//!
//! ```text
//!  this box     P       Q
//! [   ?   ] [       ] [       ]      allowed[0] = P[1] & Q[2]
//! [       ] [   d   ] [       ]                 | P[2] & Q[1]
//! [       ] [       ] [   d   ]
//! ```
//!
//! That one formula removes a solved digit from the rest of its row or column, and also finds
//! locked candidates. Naked and hidden singles are then found within the box. Stronger reasoning,
//! about pairs or about how many digits a triad holds, costs more time than it saves.

use fearless_simd::prelude::*;

use super::{
    for_nine,
    masks::{if_single, where_zero},
    node::ALL,
    site::{SWEEP, Site},
    transpose::Cells,
    vector::Vector,
};

/// A box is *quiet* if a sweep solves nothing new in it. With this many, a guess gains more than
/// further sweeps would.
const QUIET_BOXES: u16 = 7;

type Square<V> = [V; 9];

pub struct Board<S, V> {
    simd: S,
    pub cells: Cells<V>,
    triads: [Triads<V>; 9],
    /// The digits that each box has solved.
    solved: [V; 9],
}

#[derive(Clone, Copy)]
struct Triads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

/// The state of the lanes after propagation. Each field has one bit per lane.
pub struct Progress {
    /// No solution lies below the node.
    pub dead: u32,
    /// The node is a solution.
    pub solved: u32,
    /// Propagation has all but stopped, so it is time to guess.
    pub stalled: u32,
}

/// What the last sweep of a step has seen, in each lane.
///
/// Only two contradictions are detected: a cell with no candidate, and a digit with no place in a
/// box. Others, such as a digit solved twice, soon lead to one of these, so looking for them costs
/// more than it saves. A node is solved when every box has solved every digit. No further check is
/// needed, because the last box of each band and stack was compared with the final state of the
/// other two.
struct Evidence<V> {
    /// Zero if some cell is empty.
    least_cell: V,
    /// The digits that every box has a place for. Two hidden singles in one cell leave neither a
    /// place.
    digits_everywhere: V,
    /// The digits that every box has solved.
    solved_everywhere: V,
    /// How many boxes solved nothing new.
    quiet_boxes: V,
}

impl<V: Copy + std::ops::BitOr<Output = V>> Triads<V> {
    #[inline(always)]
    fn of(c: &Square<V>) -> Self {
        Self {
            rows: [c[0] | c[1] | c[2], c[3] | c[4] | c[5], c[6] | c[7] | c[8]],
            columns: [c[0] | c[3] | c[6], c[1] | c[4] | c[7], c[2] | c[5] | c[8]],
        }
    }
}

/// The digits that each line of a box may hold, given the same lines of the other two boxes.
#[inline(always)]
pub fn allowed<S: Simd, V: Vector<S>>(p: &[V; 3], q: &[V; 3]) -> [V; 3] {
    [p[1] & q[2] | p[2] & q[1], p[2] & q[0] | p[0] & q[2], p[0] & q[1] | p[1] & q[0]]
}

/// The digits that are in two or three of the triads.
#[inline(always)]
fn repeated<S: Simd, V: Vector<S>>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}

impl<S: Simd, V: Vector<S>> Board<S, V> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = V::splat(simd, 0);
        Self {
            simd,
            solved: [zero; 9],
            cells: [zero; 81],
            triads: [Triads { rows: [zero; 3], columns: [zero; 3] }; 9],
        }
    }

    /// Makes two sweeps over the boxes, and judges the lanes during the second.
    ///
    /// Judging after each sweep costs more than it saves. A third sweep does not pay either, nor
    /// does a shorter first one.
    #[inline(always)]
    pub fn propagate(&mut self) -> Progress {
        let zero = V::splat(self.simd, 0);
        let all = V::splat(self.simd, ALL);
        let mut seen = Evidence {
            least_cell: all,
            digits_everywhere: all,
            solved_everywhere: all,
            quiet_boxes: zero,
        };
        // The first three boxes are updated before anything reads their triads.
        for site in &SWEEP[3..] {
            let stored = &self.cells[usize::from(site.corner)..][..21];
            let mut square = [zero; 9];
            for_nine!(k => square[k] = stored[9 * (k / 3) + k % 3]);
            self.triads[site.own as usize] = Triads::of(&square);
        }
        for site in &SWEEP {
            self.update_box::<false>(site, &mut seen);
        }
        for site in &SWEEP {
            self.update_box::<true>(site, &mut seen);
        }
        let alive = !seen.least_cell.simd_eq(0) & seen.digits_everywhere.simd_eq(ALL);
        let alive = alive.to_bitmask() as u32;
        let solved = alive & seen.solved_everywhere.simd_eq(ALL).to_bitmask() as u32;
        let stalled = alive & !solved & seen.quiet_boxes.simd_ge(QUIET_BOXES).to_bitmask() as u32;
        Progress { dead: !alive, solved, stalled }
    }

    #[inline(always)]
    fn update_box<const JUDGE: bool>(&mut self, site: &Site, seen: &mut Evidence<V>) {
        let zero = V::splat(self.simd, 0);
        let [p, q] = site.in_band;
        let [r, s] = site.in_stack;
        let in_rows = allowed(&self.triads[p as usize].rows, &self.triads[q as usize].rows);
        let in_columns =
            allowed(&self.triads[r as usize].columns, &self.triads[s as usize].columns);
        let stored = &mut self.cells[usize::from(site.corner)..][..21];
        let mut square = [zero; 9];
        for_nine!(k => {
            square[k] = stored[9 * (k / 3) + k % 3] & in_rows[k / 3] & in_columns[k % 3];
        });

        // Hidden singles: a digit in one row triad and one column triad has one place.
        let narrowed = Triads::of(&square);
        let not_hidden = repeated(narrowed.rows) | repeated(narrowed.columns);
        let mut singles = [zero; 9];
        let mut solved = zero;
        for_nine!(k => {
            // If the cell has hidden singles, keep only those. `min` chooses without a branch: an
            // empty set of them wraps round to the greatest value when 1 is subtracted, and any
            // other is at most the cell's mask.
            let less_one = ((square[k] & !not_hidden) - 1).min(square[k] - 1);
            square[k] = less_one + 1;
            singles[k] = if_single(square[k], less_one);
            solved |= singles[k];
        });

        // Naked singles: a solved digit leaves the box's other cells.
        for_nine!(k => {
            square[k] = square[k] & !solved | singles[k];
            stored[9 * (k / 3) + k % 3] = square[k];
            if JUDGE {
                seen.least_cell = seen.least_cell.min(square[k]);
            }
        });

        let triads = Triads::of(&square);
        self.triads[site.own as usize] = triads;
        let solved_before = std::mem::replace(&mut self.solved[site.own as usize], solved);
        if JUDGE {
            seen.digits_everywhere &=
                solved | not_hidden & (triads.rows[0] | triads.rows[1] | triads.rows[2]);
            seen.solved_everywhere &= solved;
            seen.quiet_boxes -= where_zero(solved ^ solved_before);
        }
    }
}
