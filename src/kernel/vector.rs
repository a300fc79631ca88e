//! The vectors that the kernel runs on: sixteen lanes, or thirty-two where the processor has
//! full-width AVX-512.
//!
//! The rest of the kernel is written once, against the trait here. A vector is made of 128-bit
//! *blocks* of eight lanes.
//!
//! The types come from `fearless_simd`, which is safe and portable. Neither raw intrinsics nor
//! plain arrays that the compiler vectorises by itself are faster.

use fearless_simd::{prelude::*, u16x8, u16x16, u16x32};

pub trait Vector<S: Simd>: SimdInt<S, Element = u16> {
    /// Builds a vector from its blocks: `block(0)`, `block(1)` and so on.
    fn from_blocks(block: impl Fn(usize) -> u16x8<S>) -> Self;

    fn for_each_block(self, visit: impl FnMut(usize, u16x8<S>));

    /// Which lane's node supplies block `block` of vector `row`, among the eight vectors that are
    /// to be transposed.
    fn lane(row: usize, block: usize) -> usize;

    /// Shuffles one of the four pairs of vectors, in a round of the transposition towards a vector
    /// per cell. Returns the two new vectors, each with the row that it goes to.
    fn towards_cells(rows: &[Self; 8], pair: usize) -> [(usize, Self); 2];

    /// The same for the opposite direction, towards a node per lane.
    fn towards_lanes(rows: &[Self; 8], pair: usize) -> [(usize, Self); 2];
}

impl<S: Simd> Vector<S> for u16x16<S> {
    #[inline(always)]
    fn from_blocks(block: impl Fn(usize) -> u16x8<S>) -> Self {
        block(0).combine(block(1))
    }

    #[inline(always)]
    fn for_each_block(self, mut visit: impl FnMut(usize, u16x8<S>)) {
        let (low, high) = self.split();
        visit(0, low);
        visit(1, high);
    }

    #[inline(always)]
    fn lane(row: usize, block: usize) -> usize {
        8 * block + row
    }

    /// AVX2 is slow at moving data between blocks, so each is transposed on its own, and both ways
    /// are the same.
    #[inline(always)]
    fn towards_cells(rows: &[Self; 8], pair: usize) -> [(usize, Self); 2] {
        let (a, b) = rows[pair].split();
        let (c, d) = rows[pair + 4].split();
        [
            (2 * pair, a.zip_low(c).combine(b.zip_low(d))),
            (2 * pair + 1, a.zip_high(c).combine(b.zip_high(d))),
        ]
    }

    #[inline(always)]
    fn towards_lanes(rows: &[Self; 8], pair: usize) -> [(usize, Self); 2] {
        Self::towards_cells(rows, pair)
    }
}

impl<S: Simd> Vector<S> for u16x32<S> {
    #[inline(always)]
    fn from_blocks(block: impl Fn(usize) -> u16x8<S>) -> Self {
        block(0).combine(block(1)).combine(block(2).combine(block(3)))
    }

    #[inline(always)]
    fn for_each_block(self, mut visit: impl FnMut(usize, u16x8<S>)) {
        let (low, high) = self.split();
        let (a, b) = low.split();
        let (c, d) = high.split();
        visit(0, a);
        visit(1, b);
        visit(2, c);
        visit(3, d);
    }

    #[inline(always)]
    fn lane(row: usize, block: usize) -> usize {
        4 * row + block
    }

    #[inline(always)]
    fn towards_cells(rows: &[Self; 8], pair: usize) -> [(usize, Self); 2] {
        let a = rows[2 * pair];
        let b = rows[2 * pair + 1];
        [(pair, a.unzip_low(b)), (pair + 4, a.unzip_high(b))]
    }

    #[inline(always)]
    fn towards_lanes(rows: &[Self; 8], pair: usize) -> [(usize, Self); 2] {
        let a = rows[pair];
        let b = rows[pair + 4];
        [(2 * pair, a.zip_low(b)), (2 * pair + 1, a.zip_high(b))]
    }
}
