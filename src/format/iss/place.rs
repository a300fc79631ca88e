//! Turns ISS's names of cells into cells, for an item that may be a moved copy.

use super::frame::Frame;
use crate::puzzle::Cell;

/// The context in which an item is read. `Replicate` repeats its items at several positions, and
/// `shift` says how many rows down and columns right the current copy is moved.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub frame: &'a Frame,
    pub shift: (isize, isize),
}

impl Place<'_> {
    pub fn cell(self, name: &str) -> Result<Cell, String> {
        let cell = self.frame.cell(name)?;
        if self.shift == (0, 0) { Ok(cell) } else { self.moved(cell, self.shift) }
    }

    /// The cell so many rows down and columns right, in the same grid or group.
    pub fn moved(self, cell: Cell, by: (isize, isize)) -> Result<Cell, String> {
        let around = self.frame.around(cell);
        let moved = around.into_iter().find(|&other| cell.offset_to(other) == by);
        moved.ok_or_else(|| format!("it reaches past the edge from {cell}"))
    }

    pub fn cells(self, names: &[&str]) -> Result<Vec<Cell>, String> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    /// Lists of cells that have a `-` between one and the next.
    pub fn segments(self, words: &[&str]) -> Result<Vec<Vec<Cell>>, String> {
        words.split(|&word| word == "-").map(|names| self.cells(names)).collect()
    }
}
