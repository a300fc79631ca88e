//! Propagation, box by box, in all lanes at once.
//!
//! A box's *triads* are the ORs of its three rows and of its three columns: the
//! triad variables of the SAT encoding, nine digits to a word. A digit may stay
//! in row 0 of a box only if the band's other two boxes, P and Q, can take it
//! in the other two rows:
//!
//! ```text
//!  this box     P       Q
//! [   ?   ] [       ] [       ]      allowed[0] = P[1] & Q[2]
//! [       ] [   d   ] [       ]                 | P[2] & Q[1]
//! [       ] [       ] [   d   ]
//! ```
//!
//! That one formula covers both line eliminations and locked candidates.

use std::array::from_fn;

use fearless_simd::prelude::*;

use super::{Vector, node::ALL, transpose::Cells};

/// Diagonals first, so that news crosses the grid within a sweep.
const BOX_ORDER: [usize; 9] = [0, 4, 8, 1, 5, 6, 2, 3, 7];

type Square<S> = [[Vector<S>; 3]; 3];

pub struct Board<S: Simd> {
    simd: S,
    pub cells: Cells<S>,
    /// By band and stack.
    triads: [[Triads<S>; 3]; 3],
}

#[derive(Clone, Copy)]
struct Triads<S: Simd> {
    rows: [Vector<S>; 3],
    columns: [Vector<S>; 3],
}

/// A bit per lane.
pub struct Progress {
    /// No solution lies below the node.
    pub dead: u16,
    /// The node is a solution.
    pub solved: u16,
    /// Propagation has all but stopped, so it is time to guess.
    pub stalled: u16,
}

/// What the last sweep of a step has seen, in each lane.
struct Evidence<S: Simd> {
    /// Zero if some cell is empty.
    least_cell: Vector<S>,
    /// The digits that every box has.
    digits_everywhere: Vector<S>,
    /// The digits that every box has solved.
    solved_everywhere: Vector<S>,
    /// Not zero if a cell is the only place for two digits, or a box has solved a digit twice.
    overlaps: Vector<S>,
    unchanged_boxes: Vector<S>,
}

impl<S: Simd> Triads<S> {
    #[inline(always)]
    fn of(c: &Square<S>) -> Self {
        Self {
            rows: [c[0][0] | c[0][1] | c[0][2], c[1][0] | c[1][1] | c[1][2], c[2][0] | c[2][1] | c[2][2]],
            columns: [c[0][0] | c[1][0] | c[2][0], c[0][1] | c[1][1] | c[2][1], c[0][2] | c[1][2] | c[2][2]],
        }
    }
}

/// The digits that each line of a box may hold, given the same lines of the other two boxes.
#[inline(always)]
fn allowed<S: Simd>(p: &[Vector<S>; 3], q: &[Vector<S>; 3]) -> [Vector<S>; 3] {
    [p[1] & q[2] | p[2] & q[1], p[2] & q[0] | p[0] & q[2], p[0] & q[1] | p[1] & q[0]]
}

/// The digits that are in two or three of the triads.
#[inline(always)]
fn repeated<S: Simd>([a, b, c]: [Vector<S>; 3]) -> Vector<S> {
    a & b | (a | b) & c
}

/// The mask without its lowest candidate: zero for a solved cell.
#[inline(always)]
pub fn without_lowest<S: Simd>(cell: Vector<S>) -> Vector<S> {
    cell & (cell - 1)
}

/// All ones in the lanes that are zero, which is also −1 for counting.
#[inline(always)]
pub fn where_zero<S: Simd>(vector: Vector<S>) -> Vector<S> {
    vector.simd_eq(0).select(Vector::splat(vector.simd, u16::MAX), Vector::splat(vector.simd, 0))
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let zero = Vector::splat(simd, 0);
        Self { simd, cells: [zero; 88], triads: [[Triads { rows: [zero; 3], columns: [zero; 3] }; 3]; 3] }
    }

    /// Two sweeps over the boxes. Judging the lanes after each one costs more than it saves.
    #[inline(always)]
    pub fn propagate(&mut self) -> Progress {
        let (zero, all) = (Vector::splat(self.simd, 0), Vector::splat(self.simd, ALL));
        let mut seen =
            Evidence { least_cell: all, digits_everywhere: all, solved_everywhere: all, overlaps: zero, unchanged_boxes: zero };
        for index in 0..9 {
            self.triads[index / 3][index % 3] = Triads::of(&self.square(index / 3, index % 3));
        }
        for index in BOX_ORDER {
            self.update_box::<false>(index / 3, index % 3, &mut seen);
        }
        for index in BOX_ORDER {
            self.update_box::<true>(index / 3, index % 3, &mut seen);
        }
        let alive = !seen.least_cell.simd_eq(0) & seen.digits_everywhere.simd_eq(ALL) & seen.overlaps.simd_eq(0);
        let alive = alive.to_bitmask() as u16;
        let solved = alive & seen.solved_everywhere.simd_eq(ALL).to_bitmask() as u16;
        let stalled = alive & !solved & seen.unchanged_boxes.simd_ge(8).to_bitmask() as u16;
        Progress { dead: !alive, solved, stalled }
    }

    #[inline(always)]
    fn square(&self, band: usize, stack: usize) -> Square<S> {
        let corner = 27 * band + 3 * stack;
        from_fn(|row| from_fn(|column| self.cells[corner + 9 * row + column]))
    }

    #[inline(always)]
    fn update_box<const JUDGE: bool>(&mut self, band: usize, stack: usize, seen: &mut Evidence<S>) {
        let zero = Vector::splat(self.simd, 0);
        let triads = &self.triads;
        let in_rows = allowed(&triads[band][(stack + 1) % 3].rows, &triads[band][(stack + 2) % 3].rows);
        let in_columns = allowed(&triads[(band + 1) % 3][stack].columns, &triads[(band + 2) % 3][stack].columns);
        let mut square = self.square(band, stack);
        for (row, cells) in square.iter_mut().enumerate() {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell &= in_rows[row] & in_columns[column];
            }
        }

        // Hidden singles: a digit in one row triad and one column triad has one place.
        let narrowed = Triads::of(&square);
        let not_hidden = repeated(narrowed.rows) | repeated(narrowed.columns);
        let mut singles = [zero; 9];
        let mut solved = zero;
        for (cell, single) in square.as_flattened_mut().iter_mut().zip(&mut singles) {
            let hidden = *cell & !not_hidden;
            *cell = hidden | *cell & where_zero(hidden);
            *single = *cell & where_zero(without_lowest(*cell));
            if JUDGE {
                seen.overlaps |= without_lowest(hidden) | solved & *single;
            }
            solved |= *single;
        }

        // Naked singles: a solved digit leaves the box's other cells.
        let mut changes = zero;
        for (position, (cell, single)) in square.as_flattened_mut().iter_mut().zip(singles).enumerate() {
            *cell = *cell & !solved | single;
            let stored = &mut self.cells[27 * band + 3 * stack + 9 * (position / 3) + position % 3];
            if JUDGE {
                changes |= *stored ^ *cell;
                seen.least_cell = seen.least_cell.min(*cell);
            }
            *stored = *cell;
        }

        let triads = Triads::of(&square);
        self.triads[band][stack] = triads;
        if JUDGE {
            seen.digits_everywhere &= triads.rows[0] | triads.rows[1] | triads.rows[2];
            seen.solved_everywhere &= solved;
            seen.unchanged_boxes -= where_zero(changes);
        }
    }
}
