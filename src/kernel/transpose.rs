//! Between a node per lane and a vector per cell.

use fearless_simd::{prelude::*, u16x8};

use super::{LANES, Vector, node::Node};

pub type Cells<S> = [Vector<S>; 81];

#[inline(always)]
pub fn to_cells<S: Simd>(simd: S, nodes: &[Node; LANES], cells: &mut Cells<S>) {
    for start in (0..80).step_by(8) {
        cells[start..start + 8].copy_from_slice(&eight_cells(simd, nodes, start));
    }
    cells[80] = eight_cells(simd, nodes, 80)[0];
}

#[inline(always)]
fn eight_cells<S: Simd>(simd: S, nodes: &[Node; LANES], start: usize) -> [Vector<S>; 8] {
    let mut block = [Vector::splat(simd, 0); 8];
    for (lane, row) in block.iter_mut().enumerate() {
        let low = u16x8::from_slice(simd, &nodes[lane].0[start..start + 8]);
        *row = low.combine(u16x8::from_slice(simd, &nodes[lane + 8].0[start..start + 8]));
    }
    transpose(block)
}

#[inline(always)]
pub fn to_nodes<S: Simd>(simd: S, cells: &Cells<S>, nodes: &mut [Node; LANES]) {
    for start in (0..80).step_by(8) {
        let mut block = [Vector::splat(simd, 0); 8];
        block.copy_from_slice(&cells[start..start + 8]);
        for (lane, row) in transpose(block).into_iter().enumerate() {
            let (low, high) = row.split();
            low.store_slice(&mut nodes[lane].0[start..start + 8]);
            high.store_slice(&mut nodes[lane + 8].0[start..start + 8]);
        }
    }
    let last: [u16; LANES] = cells[80].into();
    nodes.iter_mut().zip(last).for_each(|(node, mask)| node.0[80] = mask);
}

/// Transposes the low and the high halves of eight vectors, as two 8x8 matrices.
///
/// Three perfect shuffles do it. Keeping the halves apart matters on AVX2,
/// where moving data between them is slow.
#[inline(always)]
fn transpose<S: Simd>(mut rows: [Vector<S>; 8]) -> [Vector<S>; 8] {
    for _ in 0..3 {
        let before = rows;
        for pair in 0..4 {
            let ((a_low, a_high), (b_low, b_high)) = (before[pair].split(), before[pair + 4].split());
            rows[2 * pair] = a_low.zip_low(b_low).combine(a_high.zip_low(b_high));
            rows[2 * pair + 1] = a_low.zip_high(b_low).combine(a_high.zip_high(b_high));
        }
    }
    rows
}
