//! A node of the search tree: the candidates of all 81 cells, as one lane sees them.
//!
//! Each cell is a 9-bit mask, so `0b101` means that it may hold 1 or 3. A node is loaded from a
//! puzzle, split in two by a guess, and read out as digits once it is solved.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::{Task, vector::Vector};
use crate::puzzle::Marks;

/// A cell that may hold any digit. Bit d − 1 stands for digit d.
pub const ALL: u16 = 0x1ff;

/// The candidates of 81 cells in reading order, padded to whole vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Node(pub [u16; 96]);

/// A digit to try in a cell.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: usize,
    pub digit: u16,
}

/// For each cell, all ones in the cells that share a house with it.
static PEERS: [Node; 81] = {
    let mut peers = [Node::EMPTY; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let a = pair / 81;
        let b = pair % 81;
        let same_row = a / 9 == b / 9;
        let same_column = a % 9 == b % 9;
        let same_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        if a != b && (same_row || same_column || same_box) {
            peers[a].0[b] = u16::MAX;
        }
        pair += 1;
    }
    peers
};

/// Look-up tables from a cell's given, or 0 if it has none, to the first and the second byte of its
/// mask. A byte shuffle looks up within each 16-byte half of a vector, so each table is stored
/// twice.
const MASK_BYTES: [[u8; 32]; 2] = {
    let mut tables = [[0; 32]; 2];
    let mut k = 0;
    while k < 32 {
        let mask = match k % 16 {
            0 => ALL,
            digit => 1 << (digit - 1),
        };
        let [first, second] = mask.to_ne_bytes();
        tables[0][k] = first;
        tables[1][k] = second;
        k += 1;
    }
    tables
};

impl Node {
    pub const EMPTY: Self = Self([0; 96]);

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, Task { puzzle, barred }: Task<'_>) {
        let numbers = &puzzle.givens().numbers()[..81];
        // The last stretch overlaps the one before, as 81 is no multiple of 32.
        for start in [0, 32, 49] {
            let givens = u8x32::from_slice(simd, &numbers[start..start + 32]);
            let low = u8x32::from_slice(simd, &MASK_BYTES[0]).swizzle_dyn_within_blocks(givens);
            let high = u8x32::from_slice(simd, &MASK_BYTES[1]).swizzle_dyn_within_blocks(givens);
            let first: u16x16<S> = low.zip_low(high).bitcast();
            let second: u16x16<S> = low.zip_high(high).bitcast();
            first.store_slice(&mut self.0[start..start + 16]);
            second.store_slice(&mut self.0[start + 16..start + 32]);
        }
        if let Some(marks) = puzzle.marks() {
            self.narrow(marks);
        }
        if let Some((cell, digit)) = barred {
            self.0[9 * (cell.row() - 1) + cell.column() - 1] &= !(1 << digit.index());
        }
    }

    #[cold]
    fn narrow(&mut self, marks: &Marks) {
        for (mask, allowed) in self.0.iter_mut().zip(marks.in_order()) {
            *mask &= allowed.bits() as u16;
        }
    }

    /// The digits of a node whose cells each have one candidate, or none for an empty cell.
    #[inline(always)]
    pub fn store<S: Simd>(&self, simd: S, numbers: &mut [u8; 81]) {
        for start in [0, 32, 49] {
            let low = u16x16::from_slice(simd, &self.0[start..start + 16]);
            let high = u16x16::from_slice(simd, &self.0[start + 16..start + 32]);
            // Digit d is bit d − 1, so `2 * mask - 1` has exactly d bits set. For no digit it has
            // 16, which the last step turns into 0.
            let digits =
                simd.narrow_u16x16((low + low - 1).count_ones(), (high + high - 1).count_ones());
            (digits & 15).store_slice(&mut numbers[start..start + 32]);
        }
    }

    /// Whether the only open cells are a rectangle in two boxes, with the same two digits in each
    /// corner.
    ///
    /// If so, and the last sweep found no contradiction, both ways to fill the rectangle are
    /// solutions, and can be counted without a guess. Either way, each box and each triad keeps the
    /// digits that the sweep checked.
    #[inline(always)]
    pub fn is_last_rectangle<S: Simd, V: Vector<S>>(&self, simd: S) -> bool {
        let mut open = 0u128;
        for start in (0..96).step_by(V::LEN) {
            let masks = V::from_slice(simd, &self.0[start..start + V::LEN]);
            open |= u128::from((!(masks & (masks - 1)).simd_eq(0)).to_bitmask()) << start;
        }
        let first = open.trailing_zeros() as usize % 81;
        let last = open.checked_ilog2().unwrap_or(0) as usize % 81;
        let corners = [first, first / 9 * 9 + last % 9, last / 9 * 9 + first % 9, last];
        open.count_ones() == 4
            && first / 9 != last / 9
            && first % 9 != last % 9
            && (first / 27 == last / 27) != (first % 9 / 3 == last % 9 / 3)
            && self.0[first].count_ones() == 2
            && corners.iter().all(|&corner| self.0[corner] == self.0[first])
    }

    /// Makes the guess, and writes to `other` the node in which it is false.
    #[inline(always)]
    pub fn split<S: Simd, V: Vector<S>>(
        &mut self,
        simd: S,
        Guess { cell, digit }: Guess,
        other: &mut Self,
    ) {
        let rest = self.0[cell] & !digit;
        let other_digit = if rest & rest.wrapping_sub(1) == 0 { rest } else { 0 };
        // Clearing the peers here saves each side a sweep.
        for start in (0..96).step_by(V::LEN) {
            let masks = V::from_slice(simd, &self.0[start..start + V::LEN]);
            let peers = V::from_slice(simd, &PEERS[cell].0[start..start + V::LEN]);
            (masks & !(peers & digit)).store_slice(&mut self.0[start..start + V::LEN]);
            (masks & !(peers & other_digit)).store_slice(&mut other.0[start..start + V::LEN]);
        }
        self.0[cell] = digit;
        other.0[cell] = rest;
    }
}
