//! Converts between the kernel's two layouts: a node for each lane, and a vector for each cell.
//!
//! Guessing and backtracking work on one lane's node, while propagation works on one cell of all
//! lanes. Both conversions are matrix transpositions, done on eight cells at a time.

use fearless_simd::{prelude::*, u16x8};

use super::{node::Node, vector::Vector};

pub type Cells<V> = [V; 81];

#[inline(always)]
pub fn to_cells<S: Simd, V: Vector<S>, const LANES: usize>(
    simd: S,
    nodes: &[Node; LANES],
    cells: &mut Cells<V>,
) {
    for start in (0..80).step_by(8) {
        cells[start..start + 8].copy_from_slice(&eight_cells(simd, nodes, start));
    }
    cells[80] = eight_cells(simd, nodes, 80)[0];
}

#[inline(always)]
fn eight_cells<S: Simd, V: Vector<S>, const LANES: usize>(
    simd: S,
    nodes: &[Node; LANES],
    start: usize,
) -> [V; 8] {
    let mut rows = [V::splat(simd, 0); 8];
    for (position, row) in rows.iter_mut().enumerate() {
        *row = V::from_blocks(
            #[inline(always)]
            |block| u16x8::from_slice(simd, &nodes[V::lane(position, block)].0[start..start + 8]),
        );
    }
    transpose::<S, V, true>(rows)
}

#[inline(always)]
pub fn to_nodes<S: Simd, V: Vector<S>, const LANES: usize>(
    simd: S,
    cells: &Cells<V>,
    nodes: &mut [Node; LANES],
) {
    for start in (0..80).step_by(8) {
        let mut rows = [V::splat(simd, 0); 8];
        rows.copy_from_slice(&cells[start..start + 8]);
        for (position, row) in transpose::<S, V, false>(rows).into_iter().enumerate() {
            row.for_each_block(
                #[inline(always)]
                |block, masks| {
                    masks.store_slice(&mut nodes[V::lane(position, block)].0[start..start + 8])
                },
            );
        }
    }
    nodes.iter_mut().zip(cells[80].as_slice()).for_each(|(node, &mask)| node.0[80] = mask);
}

/// Transposes eight vectors in three rounds. Each round interleaves pairs of vectors, as in a
/// riffle shuffle of cards, or does the reverse.
#[inline(always)]
fn transpose<S: Simd, V: Vector<S>, const TO_CELLS: bool>(mut rows: [V; 8]) -> [V; 8] {
    for _ in 0..3 {
        let before = rows;
        for pair in 0..4 {
            let [(first, a), (second, b)] = if TO_CELLS {
                V::towards_cells(&before, pair)
            } else {
                V::towards_lanes(&before, pair)
            };
            rows[first] = a;
            rows[second] = b;
        }
    }
    rows
}
