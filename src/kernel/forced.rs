//! Unit propagation to its fixed point, with no search, for a group of puzzles at a time.
//!
//! The search's own propagation stops early and overlooks some contradictions, as it can afford to.
//! This one must give exactly what the clauses of an encoding give, so it goes house by house.

use fearless_simd::prelude::*;

use super::{
    InstructionSet, Task,
    board::allowed,
    for_nine,
    masks::{if_single, where_zero, without_lowest},
    node::{ALL, Node},
    run::{Job, run},
    transpose::{Cells, to_cells, to_nodes},
    vector::Vector,
};
use crate::puzzle::Grid;

/// What propagation finds. Each includes those before it, except as noted.
#[derive(Clone, Copy, PartialEq)]
pub enum Inference {
    /// Hidden singles in boxes. The puzzle must have a solution, and no pencil marks.
    InBoxes,
    /// Hidden singles in all houses, on the same terms.
    InHouses,
    /// Naked singles alone.
    Naked,
    Singles,
    /// Also locked candidates.
    Locked,
}

/// A tenth candidate. A cell that has it is never a naked single, and a hidden single drops it.
const PHANTOM: u16 = ALL + 1;

/// The forced cells of each puzzle, or `None` where propagation finds a contradiction.
pub fn forced(set: InstructionSet, tasks: &[Task<'_>], inference: Inference) -> Vec<Option<Grid>> {
    run(set, Forcing { tasks, inference }, tasks.len() > 16)
}

/// The cells of each house. Boxes, rows and columns take turns, so that a deduction travels far
/// within one sweep.
static HOUSES: [[u8; 9]; 27] = {
    let mut houses = [[0; 9]; 27];
    let mut cell = 0;
    while cell < 81 {
        let row = cell / 9;
        let column = cell % 9;
        houses[3 * (row / 3 * 3 + column / 3)][row % 3 * 3 + column % 3] = cell as u8;
        houses[3 * row + 1][column] = cell as u8;
        houses[3 * column + 2][row] = cell as u8;
        cell += 1;
    }
    houses
};

struct Forcing<'a> {
    tasks: &'a [Task<'a>],
    inference: Inference,
}

/// What a sweep has seen. Each field is nonzero in the lanes where it has happened.
struct Signs<V> {
    change: V,
    contradiction: V,
}

impl Job for Forcing<'_> {
    type Output = Vec<Option<Grid>>;

    #[inline(always)]
    fn run<S: Simd, V: Vector<S>, const LANES: usize>(self, simd: S) -> Self::Output {
        let mut grids = Vec::with_capacity(self.tasks.len());
        let mut nodes = [Node::EMPTY; LANES];
        let mut cells = [V::splat(simd, 0); 81];
        for group in self.tasks.chunks(LANES) {
            for (node, &task) in nodes.iter_mut().zip(group) {
                node.load(simd, task);
            }
            nodes[group.len()..].fill(Node::EMPTY);
            to_cells(simd, &nodes, &mut cells);
            if let Inference::InBoxes | Inference::InHouses = self.inference {
                for cell in &mut cells {
                    *cell |= !where_zero(without_lowest(*cell)) & PHANTOM;
                }
            }
            let contradiction = settle(simd, &mut cells, self.inference);
            for cell in &mut cells {
                *cell = if_single(*cell, *cell - 1);
            }
            to_nodes(simd, &cells, &mut nodes);
            for (node, &contradiction) in nodes[..group.len()].iter().zip(contradiction.as_slice())
            {
                let mut numbers = [0; 81];
                node.store(simd, &mut numbers);
                grids.push(if contradiction == 0 { Some(Grid::classic(numbers)) } else { None });
            }
        }
        grids
    }
}

/// Sweeps until nothing changes in any lane that is alive. The result is nonzero in the others.
#[inline(always)]
fn settle<S: Simd, V: Vector<S>>(simd: S, cells: &mut Cells<V>, inference: Inference) -> V {
    let zero = V::splat(simd, 0);
    let mut signs = Signs { change: zero, contradiction: zero };
    loop {
        signs.change = zero;
        if inference == Inference::Locked {
            lock::<S, V, 9, 1>(cells, &mut signs);
            lock::<S, V, 1, 9>(cells, &mut signs);
        }
        for (position, house) in HOUSES.iter().enumerate() {
            let has_hidden = match inference {
                Inference::Naked => false,
                Inference::InBoxes => position % 3 == 0,
                _ => true,
            };
            if has_hidden {
                singles::<S, V, true>(cells, house, &mut signs);
            } else {
                singles::<S, V, false>(cells, house, &mut signs);
            }
        }
        if (signs.change & where_zero(signs.contradiction)).simd_eq(0).all_true() {
            break;
        }
    }
    // The last sweep changed nothing in the live lanes, so it has seen every contradiction but these.
    let mut least = V::splat(simd, ALL);
    for &cell in cells.iter() {
        least = least.min(cell);
    }
    signs.contradiction | where_zero(least)
}

/// Finds the naked singles of one house, and perhaps its hidden ones.
#[inline(always)]
fn singles<S: Simd, V: Vector<S>, const HIDDEN: bool>(
    cells: &mut Cells<V>,
    house: &[u8; 9],
    signs: &mut Signs<V>,
) {
    let zero = V::splat(signs.change.token(), 0);
    let mut masks = [zero; 9];
    let mut own = [zero; 9];
    let [mut once, mut twice, mut solved] = [zero; 3];
    for_nine!(k => {
        masks[k] = cells[usize::from(house[k])];
        own[k] = if_single(masks[k], masks[k] - 1);
        signs.contradiction |= solved & own[k];
        solved |= own[k];
        twice |= once & masks[k];
        once |= masks[k];
    });
    if HIDDEN {
        signs.contradiction |= !once & ALL;
        twice |= PHANTOM;
    }
    for_nine!(k => {
        let mut mask = masks[k] & !solved | own[k];
        if HIDDEN {
            let hidden = masks[k] & !twice;
            signs.contradiction |= without_lowest(hidden);
            // An empty set of hidden singles wraps round to the greatest value.
            mask = (hidden - 1).min(mask - 1) + 1;
        }
        signs.change |= mask ^ masks[k];
        cells[usize::from(house[k])] = mask;
    });
}

/// Finds the locked candidates in all bands, or in all stacks. `LINE` is the distance between two
/// lines, in cells, and `STEP` that between two cells of a line.
#[inline(always)]
fn lock<S: Simd, V: Vector<S>, const LINE: usize, const STEP: usize>(
    cells: &mut Cells<V>,
    signs: &mut Signs<V>,
) {
    for band in 0..3 {
        let first_cell = |triad: usize| (3 * band + triad % 3) * LINE + triad / 3 * 3 * STEP;
        // The triads of each box, line by line.
        let mut triads = [[signs.change; 3]; 3];
        for_nine!(k => {
            let first = first_cell(k);
            triads[k / 3][k % 3] = cells[first] | cells[first + STEP] | cells[first + 2 * STEP];
        });
        let [a, b, c] = &triads;
        let kept = [allowed(b, c), allowed(c, a), allowed(a, b)];
        for_nine!(k => {
            signs.change |= triads[k / 3][k % 3] & !kept[k / 3][k % 3];
            for offset in [0, STEP, 2 * STEP] {
                cells[first_cell(k) + offset] &= kept[k / 3][k % 3];
            }
        });
    }
}
