//! A position in the grid.

use std::fmt;

use super::digit::MAX_SIZE;

/// A position in a grid, written `r4c7`. Cells sort in reading order.
///
/// ```
/// use satdoku::Cell;
///
/// assert_eq!("r4c7".parse(), Ok(Cell::new(4, 7)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this row and column, each counted from 1.
    ///
    /// # Panics
    /// If either is outside 1 to 64.
    pub fn new(row: usize, column: usize) -> Self {
        let range = 1..=MAX_SIZE;
        assert!(range.contains(&row) && range.contains(&column), "no grid has a cell r{row}c{column}");
        Self { row: row as u8, column: column as u8 }
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// How many rows down and columns right `other` lies.
    pub(crate) fn offset_to(self, other: Cell) -> (isize, isize) {
        (other.row as isize - self.row as isize, other.column as isize - self.column as isize)
    }

    /// The cells from this one to `last`, if they share a row, column or diagonal.
    pub(crate) fn run_to(self, last: Cell) -> Option<Vec<Cell>> {
        let (down, right) = self.offset_to(last);
        let straight = down == 0 || right == 0 || down.abs() == right.abs();
        let step = |k: isize| {
            let row = self.row().wrapping_add_signed(k * down.signum());
            Cell::new(row, self.column().wrapping_add_signed(k * right.signum()))
        };
        straight.then(|| (0..=down.abs().max(right.abs())).map(step).collect())
    }

    /// The row and column in a name such as `r4c7`, which may lie outside any grid.
    pub(crate) fn coordinates(name: &str) -> Option<(usize, usize)> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |text: &str| text.parse().ok().filter(|_| !text.starts_with('+'));
        Some((number(row)?, number(column)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
