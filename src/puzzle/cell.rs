//! The position of a cell, and the geometry between positions.
//!
//! Rows and columns count from 1 at the top left, so `r4c7` is row 4, column 7. A cell does not
//! know the size of its grid. The methods here tell whether cells touch, and list the straight runs
//! and rectangles between two cells.

use std::fmt;

use super::{PuzzleError, digit::MAX_SIZE};

/// A position in a grid, written `r4c7`, or in a layer of extra cells, written `s.r4c7`. Cells sort
/// in reading order.
///
/// ```
/// use satdoku::Cell;
///
/// assert_eq!("r4c7".parse(), Cell::new(4, 7));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// 0 in the grid, and otherwise the letter of its layer.
    layer: u8,
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in this row and column, each counted from 1.
    ///
    /// # Errors
    /// If either is outside 1 to 64.
    pub fn new(row: usize, column: usize) -> Result<Self, PuzzleError> {
        let range = 1..=MAX_SIZE;
        if !range.contains(&row) || !range.contains(&column) {
            return Err(PuzzleError::CellName(format!("r{row}c{column}")));
        }
        Ok(Self { layer: 0, row: row as u8, column: column as u8 })
    }

    /// [`Cell::new`] for a row and column that are known to exist.
    #[inline]
    pub(crate) fn at(row: usize, column: usize) -> Self {
        Self::new(row, column).expect("the caller has checked the row and the column")
    }

    /// The cell at the same place in a layer of [extra cells](crate::Puzzle::add_extra_cells).
    ///
    /// # Errors
    /// If the name is not a letter from `a` to `z`.
    pub fn in_layer(self, name: char) -> Result<Self, PuzzleError> {
        if !name.is_ascii_lowercase() {
            return Err(PuzzleError::CellName(format!("{name}.{self}")));
        }
        Ok(Self { layer: name as u8, ..self })
    }

    /// The name of its layer, if it is an extra cell.
    #[inline]
    pub fn layer(self) -> Option<char> {
        (self.layer != 0).then_some(self.layer.into())
    }

    /// The cell at another place in the same layer.
    pub(crate) fn moved_to(self, row: usize, column: usize) -> Self {
        Self { layer: self.layer, ..Self::at(row, column) }
    }

    /// The fewest steps through shared edges to `other`, which is the *Manhattan distance*.
    pub(crate) fn distance_to(self, other: Cell) -> usize {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }

    /// Whether the cells share an edge.
    pub(crate) fn is_beside(self, other: Cell) -> bool {
        self.layer == other.layer && self.distance_to(other) == 1
    }

    /// The cells that share an edge with this one in a layer of the largest size, in reading order.
    pub(crate) fn beside(self) -> impl Iterator<Item = Cell> {
        let row = self.row();
        let column = self.column();
        let places = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)];
        let exists = |line: usize| (1..=MAX_SIZE).contains(&line);
        let existing =
            places.into_iter().filter(move |&(row, column)| exists(row) && exists(column));
        existing.map(move |(row, column)| self.moved_to(row, column))
    }

    /// Whether the cells share an edge or a corner.
    pub(crate) fn touches(self, other: Cell) -> bool {
        self.layer == other.layer
            && self.row.abs_diff(other.row).max(self.column.abs_diff(other.column)) == 1
    }

    /// The rectangle with this cell at the top left and `last` at the bottom right, in reading
    /// order.
    pub(crate) fn block_to(self, last: Cell) -> Vec<Cell> {
        let row =
            |row| (self.column()..=last.column()).map(move |column| self.moved_to(row, column));
        (self.row()..=last.row()).flat_map(row).collect()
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
            self.moved_to(row, self.column().wrapping_add_signed(k * right.signum()))
        };
        straight.then(|| (0..=down.abs().max(right.abs())).map(step).collect())
    }

    /// The row and column in a name such as `r4c7`, which may lie outside any grid.
    pub(crate) fn coordinates(name: &str) -> Option<(usize, usize)> {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let number = |text: &str| if text.starts_with('+') { None } else { text.parse().ok() };
        Some((number(row)?, number(column)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(name) = self.layer() {
            write!(f, "{name}.")?;
        }
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
