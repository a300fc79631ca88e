//! Questions about a cell's candidates, asked of all lanes without a branch.
//!
//! Subtracting 1 flips a mask's lowest bit and all below it:
//!
//! ```text
//!                      two candidates   one
//! mask                 0 1 0 1 0 0      0 0 0 1 0 0
//! mask − 1             0 1 0 0 1 1      0 0 0 0 1 1
//! mask ^ (mask − 1)    0 0 0 1 1 1      0 0 0 1 1 1
//! ```
//!
//! The last line exceeds the one above it only for a single candidate, and then by the mask itself.

use fearless_simd::{i16x16, prelude::*};

use super::Vector;

/// The mask without its lowest candidate: zero for a solved cell.
#[inline(always)]
pub fn without_lowest<S: Simd>(mask: Vector<S>) -> Vector<S> {
    mask & (mask - 1)
}

/// The mask where it has a single candidate, and zero elsewhere. `less_one` is the mask less one.
#[inline(always)]
pub fn if_single<S: Simd>(mask: Vector<S>, less_one: Vector<S>) -> Vector<S> {
    (mask ^ less_one).saturating_sub(less_one)
}

/// All ones in the lanes with a single candidate, which is also −1 for counting.
#[inline(always)]
pub fn where_single<S: Simd>(mask: Vector<S>) -> Vector<S> {
    // x86 compares only signed numbers in one instruction.
    let (flipped, less_one): (i16x16<S>, i16x16<S>) = ((mask ^ (mask - 1)).bitcast(), (mask - 1).bitcast());
    flipped.simd_gt(less_one).select(Vector::splat(mask.simd, u16::MAX), Vector::splat(mask.simd, 0))
}

/// All ones in the lanes that are zero.
#[inline(always)]
pub fn where_zero<S: Simd>(vector: Vector<S>) -> Vector<S> {
    vector.simd_eq(0).select(Vector::splat(vector.simd, u16::MAX), Vector::splat(vector.simd, 0))
}
