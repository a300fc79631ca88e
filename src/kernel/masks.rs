//! Bit tricks that test a cell's mask of candidates in all lanes at once, without a branch.
//!
//! Subtracting 1 flips a mask's lowest set bit and all bits below it:
//!
//! ```text
//!                      two candidates   one
//! mask                 0 1 0 1 0 0      0 0 0 1 0 0
//! mask − 1             0 1 0 0 1 1      0 0 0 0 1 1
//! mask ^ (mask − 1)    0 0 0 1 1 1      0 0 0 1 1 1
//! ```
//!
//! The last line exceeds the one above it only for a single candidate, and then by the mask itself.

use fearless_simd::prelude::*;

use super::vector::Vector;

/// The mask without its lowest candidate: zero for a solved cell.
#[inline(always)]
pub fn without_lowest<S: Simd, V: Vector<S>>(mask: V) -> V {
    mask & (mask - 1)
}

/// The mask where it has a single candidate, and zero elsewhere. `less_one` is the mask less one.
#[inline(always)]
pub fn if_single<S: Simd, V: Vector<S>>(mask: V, less_one: V) -> V {
    (mask ^ less_one).saturating_sub(less_one)
}

/// All ones in the lanes with a single candidate, which is also −1 for counting.
#[inline(always)]
pub fn where_single<S: Simd, V: Vector<S>>(mask: V) -> V {
    // x86 compares only signed numbers in one instruction.
    let flipped: V::Signed = (mask ^ (mask - 1)).bitcast();
    let less_one: V::Signed = (mask - 1).bitcast();
    flipped.simd_gt(less_one).select(V::splat(mask.token(), u16::MAX), V::splat(mask.token(), 0))
}

/// All ones in the lanes that are zero.
#[inline(always)]
pub fn where_zero<S: Simd, V: Vector<S>>(vector: V) -> V {
    vector.simd_eq(0).select(V::splat(vector.token(), u16::MAX), V::splat(vector.token(), 0))
}
