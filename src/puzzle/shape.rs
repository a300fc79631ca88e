//! The dimensions of a grid: the size of its boxes and its range of digits.
//!
//! The boxes fix the size of the grid, so boxes of 2 rows by 3 columns make a 6x6. This module also
//! converts between cells and their indices in reading order, and finds a cell's box and
//! neighbours.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{Cell, Digit, Digits, PuzzleError};

/// The shape of a grid's boxes, written `2x3`, which also fixes the grid's size, and its range of
/// digits.
///
/// Boxes that are one cell high or wide coincide with the rows or columns, so
/// such a shape is a Latin square. Prime sizes have no other.
///
/// ```
/// use satdoku::Shape;
///
/// let wide: Shape = "2x3".parse()?;
/// assert_eq!((wide.size(), wide.cell_count()), (6, 36));
/// assert_eq!(Shape::of_size(6)?, wide);
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    lowest: Digit,
    highest: Digit,
}

impl Shape {
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Self = Self::with_sides(3, 3);
    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = super::digit::MAX_SIZE;

    /// The shape whose boxes have this many rows and columns.
    ///
    /// # Errors
    /// If the grid would be smaller than 4x4 or larger than 64x64.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, PuzzleError> {
        match box_rows.saturating_mul(box_columns) {
            Self::MIN_SIZE..=Self::MAX_SIZE => Ok(Self::with_sides(box_rows, box_columns)),
            size => Err(PuzzleError::Size(size)),
        }
    }

    const fn with_sides(rows: usize, columns: usize) -> Self {
        let lowest = Digit::from_index(0);
        let highest = Digit::from_index(rows * columns - 1);
        Self { box_rows: rows as u8, box_columns: columns as u8, lowest, highest }
    }

    /// The same grid with other digits, such as 0 to 8.
    ///
    /// No digit repeats in a house, but one with fewer cells than there are digits lacks some.
    ///
    /// # Errors
    /// If the range is empty, or goes past 64.
    pub fn with_digits(self, range: RangeInclusive<u8>) -> Result<Self, PuzzleError> {
        let [lowest, highest] = digit_range(range)?.ends();
        Ok(Self { lowest, highest, ..self })
    }

    /// Whether the digits run from 1 to the size.
    #[inline]
    pub(crate) fn has_usual_digits(self) -> bool {
        self.lowest.get() == 1 && usize::from(self.highest.get()) == self.size()
    }

    #[inline]
    pub(crate) fn digit_count(self) -> usize {
        usize::from(self.highest.get() - self.lowest.get()) + 1
    }

    /// A digit's position among the shape's, from 0.
    #[inline]
    pub(crate) fn position(self, digit: Digit) -> usize {
        usize::from(digit.get() - self.lowest.get())
    }

    #[inline]
    pub(crate) fn digit_at(self, position: usize) -> Digit {
        Digit::of(usize::from(self.lowest.get()) + position)
            .expect("the position is that of a digit")
    }

    /// The usual shape for a size: the squarest boxes that are no taller than wide.
    ///
    /// # Errors
    /// If the size is outside 4 to 64.
    pub fn of_size(size: usize) -> Result<Self, PuzzleError> {
        let tallest = size.min(Self::MAX_SIZE).isqrt();
        let box_rows = (1..=tallest).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
        Self::new(box_rows, size / box_rows)
    }

    /// The number of rows and of columns, and usually of digits.
    #[inline]
    pub fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The height of a box.
    #[inline]
    pub fn box_rows(self) -> usize {
        self.box_rows.into()
    }

    /// The width of a box.
    #[inline]
    pub fn box_columns(self) -> usize {
        self.box_columns.into()
    }

    /// Whether these are the boxes that [`Shape::of_size`] picks.
    pub fn is_usual(self) -> bool {
        self == Self::CLASSIC
            || Self::of_size(self.size()).is_ok_and(|usual| usual.box_rows == self.box_rows)
    }

    /// Whether the grid has real boxes, which are at least two cells high and wide.
    pub fn has_boxes(self) -> bool {
        self.box_rows > 1 && self.box_columns > 1
    }

    /// The number of cells in the grid.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let lines = 1..self.size() + 1;
        lines.clone().flat_map(move |row| lines.clone().map(move |column| Cell::at(row, column)))
    }

    /// Whether the cell lies inside the grid.
    pub fn contains(self, cell: Cell) -> bool {
        cell.layer().is_none() && cell.row().max(cell.column()) <= self.size()
    }

    /// Every digit: usually those from 1 to the size.
    pub fn all_digits(self) -> Digits {
        Digits::from_to(self.lowest, self.highest)
    }

    /// The digit with this value, if the grid has it.
    pub(crate) fn digit(self, value: u64) -> Result<Digit, PuzzleError> {
        if let Some(digit) = Digit::of(value)
            && self.all_digits().contains(digit)
        {
            Ok(digit)
        } else if self.has_usual_digits() {
            Err(PuzzleError::Digit { value, size: self.size() })
        } else {
            let digits = self.all_digits().to_ranges();
            Err(PuzzleError::Rule(format!("{value} is not among the digits {digits}")))
        }
    }

    pub(crate) fn check_cell(self, cell: Cell) -> Result<(), PuzzleError> {
        if self.contains(cell) {
            Ok(())
        } else {
            Err(PuzzleError::Outside { cell, size: self.size() })
        }
    }

    /// The cell's position in reading order, from 0.
    pub(crate) fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "{cell} is outside the grid");
        (cell.row() - 1) * self.size() + cell.column() - 1
    }

    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell::at(index / self.size() + 1, index % self.size() + 1)
    }

    /// The cell's box in reading order, from 0.
    pub(crate) fn box_index(self, cell: Cell) -> usize {
        let band = (cell.row() - 1) / self.box_rows();
        let stack = (cell.column() - 1) / self.box_columns();
        band * self.box_rows() + stack
    }

    /// The cell so many rows down and columns right, if the grid reaches there.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let inside = |line: usize, by| {
            line.checked_add_signed(by).filter(|line| (1..=self.size()).contains(line))
        };
        Some(Cell::at(inside(cell.row(), down)?, inside(cell.column(), right)?))
    }

    /// The cells that share an edge with this one.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |offset| self.step(cell, offset))
    }

    /// The total of all the digits, and so of any house that holds each once: 45 on a classic 9x9.
    pub(crate) fn house_total(self) -> i64 {
        self.all_digits().iter().map(Digit::value).sum()
    }

    /// The same size, with the boxes the other way round.
    pub(crate) fn turned(self) -> Self {
        Self { box_rows: self.box_columns, box_columns: self.box_rows, ..self }
    }
}

/// The set of the digits in a range, or an error if the range is empty or goes past 64.
pub(super) fn digit_range(range: RangeInclusive<u8>) -> Result<Digits, PuzzleError> {
    match (Digit::of(*range.start()), Digit::of(*range.end())) {
        (Some(lowest), Some(highest)) if lowest <= highest => Ok(Digits::from_to(lowest, highest)),
        _ => Err(PuzzleError::Rule(format!(
            "{}-{} is not a range of digits within 0-64",
            range.start(),
            range.end()
        ))),
    }
}

impl FromStr for Shape {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let sides = text.split_once(['x', 'X']);
        let sides =
            sides.and_then(|(rows, columns)| Some((rows.parse().ok()?, columns.parse().ok()?)));
        let (rows, columns) = sides.ok_or_else(|| PuzzleError::ShapeName(text.to_owned()))?;
        Self::new(rows, columns)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_the_squarest_that_are_no_taller_than_wide() {
        let boxes = |size| Shape::of_size(size).unwrap().to_string();
        assert_eq!(
            [4, 6, 7, 8, 9, 12, 64].map(boxes),
            ["2x2", "2x3", "1x7", "2x4", "3x3", "3x4", "8x8"]
        );
    }

    #[test]
    fn sizes_outside_the_range_are_refused() {
        for size in [0, 1, 3, 65, 81, usize::MAX] {
            assert_eq!(Shape::of_size(size), Err(PuzzleError::Size(size)));
        }
    }
}
