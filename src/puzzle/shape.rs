//! The shape of a board: its rectangle, its holes, its digits and the houses that come with it.
//!
//! A *board* is made of one or more *grids* of equal size, which may overlap. What no grid covers
//! is a *hole*. Each grid has rows, columns and boxes of its own, and a box has as many cells as
//! the grid's longer side. So an ordinary Sudoku is a board of one square grid, and a samurai is
//! one of five.
//!
//! This module builds shapes. `geometry.rs` finds their cells, and `house.rs` their houses.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{
    Digit, Digits, Layout, LayoutName, PuzzleError,
    layout::{Offset, Offsets},
};

/// The shape of a board: the size of its grids, their boxes and their layout, and its digits.
///
/// A square grid is fixed by its boxes, so a shape parses from, and displays as, their size, such
/// as `2x3`. Boxes that are one cell high or wide coincide with the rows or columns, so such a
/// shape is a Latin square. Prime sizes have no other.
///
/// ```
/// use satdoku::Shape;
///
/// let wide: Shape = "2x3".parse()?;
/// assert_eq!((wide.size(), wide.cell_count()), (6, 36));
/// assert_eq!(Shape::of_size(6)?, wide);
/// assert_eq!(Shape::rectangle(4, 6)?, wide.with_grid_size(4, 6)?);
/// assert_eq!(wide.with_layout(&"twodoku".parse()?)?.cell_count(), 66);
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
    grid_rows: u8,
    grid_columns: u8,
    lowest: Digit,
    highest: Digit,
    lines_may_repeat: bool,
    pub(super) offsets: Offsets,
    /// These three follow from the others, and are kept because they are asked for so often.
    rows: u8,
    columns: u8,
    cell_count: u16,
}

impl Shape {
    /// The 9x9 grid with 3x3 boxes.
    pub const CLASSIC: Self = Self::with_sides(3, 3);
    pub(crate) const MIN_SIZE: usize = 4;
    pub(crate) const MAX_SIZE: usize = super::digit::MAX_SIZE;

    /// The square grid whose boxes have this many rows and columns.
    ///
    /// # Errors
    /// If the grid would be smaller than 4x4 or larger than 64x64.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, PuzzleError> {
        match box_rows.saturating_mul(box_columns) {
            Self::MIN_SIZE..=Self::MAX_SIZE => Ok(Self::with_sides(box_rows, box_columns)),
            size => Err(PuzzleError::Size(size)),
        }
    }

    const fn with_sides(box_rows: usize, box_columns: usize) -> Self {
        let size = box_rows * box_columns;
        Self {
            box_rows: box_rows as u8,
            box_columns: box_columns as u8,
            grid_rows: size as u8,
            grid_columns: size as u8,
            lowest: Digit::from_index(0),
            highest: Digit::from_index(size - 1),
            lines_may_repeat: false,
            offsets: Offsets::ONE,
            rows: size as u8,
            columns: size as u8,
            cell_count: (size * size) as u16,
        }
    }

    /// The usual square of a size: it has the squarest boxes that are no taller than wide.
    ///
    /// # Errors
    /// If the size is outside 4 to 64.
    pub fn of_size(size: usize) -> Result<Self, PuzzleError> {
        let tallest = size.min(Self::MAX_SIZE).isqrt();
        let box_rows = (1..=tallest).rfind(|&rows| size.is_multiple_of(rows)).unwrap_or(1);
        Self::new(box_rows, size / box_rows)
    }

    /// The usual grid with this many rows and columns. It has as many digits as its longer side,
    /// and the squarest boxes that tile it, wide ones before tall ones.
    ///
    /// # Errors
    /// If the longer side is outside 4 to 64, or the shorter one is 0.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        let size = rows.max(columns);
        let square = Self::of_size(size)?;
        for short in (1..=square.box_rows()).rev().filter(|&short| size.is_multiple_of(short)) {
            let wide = Self::with_sides(short, size / short);
            for boxes in [wide, wide.turned()] {
                if let Ok(shape) = boxes.with_grid_size(rows, columns) {
                    return Ok(shape);
                }
            }
        }
        Err(PuzzleError::Rule("a grid needs at least one row and one column".to_owned()))
    }

    /// The same boxes and digits on one grid of this many rows and columns.
    ///
    /// # Errors
    /// Unless the boxes tile the grid, and have as many cells as its longer side.
    pub fn with_grid_size(self, rows: usize, columns: usize) -> Result<Self, PuzzleError> {
        let tiles =
            rows.is_multiple_of(self.box_rows()) && columns.is_multiple_of(self.box_columns());
        if !tiles || rows.min(columns) == 0 || rows.max(columns) != self.size() {
            let size = if rows == columns { rows.to_string() } else { format!("{rows}x{columns}") };
            return Err(PuzzleError::Rule(format!("{self} boxes do not make size {size}")));
        }
        Ok(Self { grid_rows: rows as u8, grid_columns: columns as u8, ..self }.one_grid())
    }

    /// The samurai of five classic grids.
    pub fn samurai() -> Self {
        let layout = Layout::Named(LayoutName::Samurai);
        Self::CLASSIC.with_layout(&layout).expect("it is within the limits")
    }

    /// A board of several grids like this one's.
    ///
    /// # Errors
    /// If the board would be larger than 64x64 or have more than 25 grids, two grids have the same
    /// corner, or a named layout is asked of grids without boxes.
    pub fn with_layout(self, layout: &Layout) -> Result<Self, PuzzleError> {
        let list = self.offsets_of(layout)?;
        let rows = list.iter().map(|&(down, _)| down).max().unwrap_or(0) + self.grid_rows();
        let columns = list.iter().map(|&(_, right)| right).max().unwrap_or(0) + self.grid_columns();
        if rows.max(columns) > Self::MAX_SIZE {
            let problem = format!("the board would be {rows}x{columns}, past the limit of 64x64");
            return Err(PuzzleError::Layout(problem));
        }
        let offsets = Offsets::new(list)?;
        let board = Self { offsets, rows: rows as u8, columns: columns as u8, ..self };
        let cell_count: u32 = (1..=rows).map(|row| board.row_mask(row).count_ones()).sum();
        Ok(Self { cell_count: cell_count as u16, ..board })
    }

    fn offsets_of(self, layout: &Layout) -> Result<Vec<Offset>, PuzzleError> {
        match layout {
            Layout::Named(name) => {
                let near = (self.box_rows(), self.box_columns());
                let far = (self.grid_rows() - near.0, self.grid_columns() - near.1);
                if far.0 == 0 || far.1 == 0 {
                    return Err(PuzzleError::Layout(format!(
                        "a {name} needs grids of at least two boxes each way; \
                         for others, list the top left cell of each grid"
                    )));
                }
                Ok(name.offsets(far, near))
            }
            Layout::Corners(corners) => {
                if let Some(extra) = corners.iter().find(|corner| corner.layer().is_some()) {
                    return Err(PuzzleError::Layout(format!("{extra} is an extra cell")));
                }
                Ok(corners.iter().map(|corner| (corner.row() - 1, corner.column() - 1)).collect())
            }
        }
    }

    /// The layout of the grids, by name if it has one. A board of one grid has none.
    pub fn layout(self) -> Option<Layout> {
        if self.grid_count() == 1 {
            return None;
        }
        let mut named = LayoutName::ALL.iter().map(|&name| Layout::Named(name));
        let own = named.find(|layout| self.with_layout(layout) == Ok(self));
        Some(own.unwrap_or_else(|| Layout::Corners(self.corners())))
    }

    /// The shape of each of the board's grids by itself.
    pub(crate) fn one_grid(self) -> Self {
        Self {
            offsets: Offsets::ONE,
            rows: self.grid_rows,
            columns: self.grid_columns,
            cell_count: u16::from(self.grid_rows) * u16::from(self.grid_columns),
            ..self
        }
    }

    /// The same board, on which rows and columns are no houses.
    pub(super) fn with_repeats_in_lines(self) -> Self {
        Self { lines_may_repeat: true, ..self }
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

    /// The longer side of a grid, which is the number of cells in a box, and usually of digits.
    #[inline]
    pub fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of rows of the whole board.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns of the whole board.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of grids on the board.
    #[inline]
    pub fn grid_count(self) -> usize {
        self.offsets.len()
    }

    /// The number of rows of one grid.
    #[inline]
    pub fn grid_rows(self) -> usize {
        self.grid_rows.into()
    }

    /// The number of columns of one grid.
    #[inline]
    pub fn grid_columns(self) -> usize {
        self.grid_columns.into()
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

    /// Whether these are the boxes that [`Shape::of_size`] or [`Shape::rectangle`] picks.
    #[inline]
    pub fn is_usual(self) -> bool {
        if (self.box_rows, self.box_columns) == (3, 3) {
            return true;
        }
        let usual = Self::rectangle(self.grid_rows(), self.grid_columns());
        usual.is_ok_and(|usual| usual.box_rows == self.box_rows)
    }

    /// Whether the grid has real boxes, which are at least two cells high and wide.
    pub fn has_boxes(self) -> bool {
        self.box_rows > 1 && self.box_columns > 1
    }

    /// The number of cells on the board. Holes do not count.
    #[inline]
    pub fn cell_count(self) -> usize {
        self.cell_count.into()
    }

    /// Whether the board is a single square grid.
    #[inline]
    pub fn is_one_square(self) -> bool {
        self.grid_count() == 1 && self.grid_rows == self.grid_columns
    }

    /// Whether digits may repeat in rows and columns, which are then not houses.
    #[inline]
    pub(crate) fn lines_may_repeat(self) -> bool {
        self.lines_may_repeat
    }

    /// Whether every row and every column of every grid holds each digit once.
    #[inline]
    pub(crate) fn has_full_lines(self) -> bool {
        self.grid_rows == self.grid_columns
            && self.digit_count() == self.size()
            && !self.lines_may_repeat
    }

    /// Whether the board is one square, whose rows and columns each hold the digits from 1 to its
    /// size. Only such a board needs no line of a rules file to describe it.
    #[inline]
    pub(crate) fn is_plain(self) -> bool {
        self.is_one_square() && self.has_usual_digits() && !self.lines_may_repeat
    }

    /// Whether the two boards have the same cells, whatever their boxes and digits.
    pub fn has_cells_of(self, other: Self) -> bool {
        self.offsets == other.offsets
            && self.grid_rows == other.grid_rows
            && self.grid_columns == other.grid_columns
    }

    /// Whether a grid of digits in this shape can stand for one in the other. A grid that was made
    /// by itself does not know that its puzzle lets digits repeat.
    #[inline]
    pub(crate) fn fits(self, other: Self) -> bool {
        self == other || self.with_repeats_in_lines() == other.with_repeats_in_lines()
    }

    /// What to call the board in a sentence: `9x9 grid`, `4x6 grid`, `samurai` or
    /// `board of 3 grids`.
    pub fn noun(self) -> String {
        let grid = format!("{}x{}", self.grid_rows, self.grid_columns);
        let is_classic = grid == "9x9";
        match self.layout() {
            None => format!("{grid} grid"),
            Some(Layout::Named(name)) if is_classic => name.to_string(),
            Some(Layout::Named(name)) => format!("{name} of {grid} grids"),
            Some(Layout::Corners(corners)) => format!("board of {} {grid} grids", corners.len()),
        }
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
        } else if self.has_usual_digits() && self.is_one_square() {
            Err(PuzzleError::Digit { value, size: self.size() })
        } else {
            let digits = self.all_digits().to_ranges();
            Err(PuzzleError::Rule(format!("{value} is not among the digits {digits}")))
        }
    }

    /// The total of all the digits, and so of any house that holds each once: 45 on a classic 9x9.
    pub(crate) fn house_total(self) -> i64 {
        self.all_digits().iter().map(Digit::value).sum()
    }

    /// The same square, with the boxes the other way round.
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
    fn a_rectangle_has_the_squarest_boxes_that_tile_it() {
        let boxes = |(rows, columns)| Shape::rectangle(rows, columns).unwrap().to_string();
        assert_eq!(
            [(4, 6), (6, 4), (6, 8), (5, 10), (6, 9), (4, 7), (9, 8)].map(boxes),
            ["2x3", "3x2", "2x4", "5x2", "3x3", "1x7", "9x1"]
        );
    }

    #[test]
    fn named_layouts_have_these_corners() {
        for (name, corners) in [
            ("twodoku", "r1c1 r7c7"),
            ("samurai", "r1c1 r1c13 r7c7 r13c1 r13c13"),
            ("sohei", "r1c7 r7c1 r7c13 r13c7"),
            ("butterfly", "r1c1 r1c4 r4c1 r4c4"),
            ("flower", "r1c4 r4c1 r4c4 r4c7 r7c4"),
        ] {
            let board = Shape::CLASSIC.with_layout(&corners.parse().unwrap()).unwrap();
            assert_eq!(board.layout().unwrap().to_string(), name);
            assert_eq!(board.cells().count(), board.cell_count());
            for (index, cell) in board.cells().enumerate() {
                assert_eq!((board.index(cell), board.cell_at(index)), (index, cell));
            }
        }
    }

    #[test]
    fn sizes_outside_the_range_are_refused() {
        for size in [0, 1, 3, 65, 81, usize::MAX] {
            assert_eq!(Shape::of_size(size), Err(PuzzleError::Size(size)));
        }
    }
}
