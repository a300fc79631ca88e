//! The error for numbers, cells or rules that do not make a well-formed puzzle.
//!
//! It says what is wrong, such as a cell outside the grid, but not where in a file: the readers add
//! that.

/// Numbers, cells or rules that do not make a puzzle.
///
/// A puzzle without a solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The grid is too small or too large.
    #[error("a {0}x{0} grid is not supported: sizes run from 4x4 to 64x64")]
    Size(usize),
    /// The cells do not fill the grid.
    #[error("{0} cells do not fill the grid: a 9x9 has 81")]
    CellCount(usize),
    /// A number is too large for the grid.
    #[error("{value} is not a digit of a {size}x{size} grid")]
    #[non_exhaustive]
    Digit {
        /// The number.
        value: u64,
        /// The grid's size.
        size: usize,
    },
    /// A cell lies outside the grid.
    #[error("{cell} is outside the {size}x{size} grid")]
    #[non_exhaustive]
    Outside {
        /// The cell's name.
        cell: String,
        /// The grid's size.
        size: usize,
    },
    /// A grid has another size, other boxes or other digits than the puzzle that it is used with.
    #[error("the grid does not have the puzzle's size, boxes and digits")]
    OtherShape,
    /// The text does not name a cell.
    #[error("{0:?} is not a cell: write row 4, column 7 as r4c7")]
    CellName(String),
    /// The text does not name a box shape.
    #[error("{0:?} is not a box shape: write 2 rows by 3 columns as 2x3")]
    ShapeName(String),
    /// The grids cannot be laid out like this; the text says why.
    #[error("{0}")]
    Layout(String),
    /// The text is not an alphabet.
    #[error("{0:?} cannot be the symbols: list 4 to 36 different letters or digits")]
    Symbols(String),
    /// A rule or a region makes no sense; the text says why.
    #[error("{0}")]
    Rule(String),
}
