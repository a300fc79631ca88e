//! Pencil marks: a set of possible digits for each cell of a grid.
//!
//! They serve both as input, where a setter limits a cell to some digits, and as output, where the
//! solver reports which candidates remain.

use super::{Cell, Digits, Grid, Shape};

/// Pencil marks: the digits that each cell may still hold.
///
/// ```
/// use satdoku::{Cell, Digit, Level, Puzzle, Solver};
///
/// let puzzle: Puzzle = ".....1..1.43.31.".parse()?;
/// let marks = Solver::new().candidates(&puzzle, Level::Exact).candidates.expect("a solution");
/// let corner = marks.get(Cell::new(1, 1)?);
/// assert_eq!(Vec::from_iter(corner.iter().map(Digit::get)), [2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    shape: Shape,
    cells: Vec<Digits>,
}

impl Marks {
    /// The marks that a function gives for each cell, without any digits that the shape does not
    /// have.
    pub fn from_fn(shape: Shape, mut digits: impl FnMut(Cell) -> Digits) -> Self {
        Self { shape, cells: shape.cells().map(|cell| digits(cell) & shape.all_digits()).collect() }
    }

    /// The shape of its board.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The digits that the cell may hold. A cell outside the grid may hold none.
    pub fn get(&self, cell: Cell) -> Digits {
        if !self.shape.contains(cell) {
            return Digits::NONE;
        }
        self.cells[self.shape.index(cell)]
    }

    /// The grid of the cells that have exactly one mark.
    pub fn singles(&self) -> Grid {
        Grid::from_fn(self.shape, |index| self.cells[index].single())
    }

    pub(crate) fn full(shape: Shape) -> Self {
        Self::by_index(shape, |_| shape.all_digits())
    }

    /// Like [`Marks::from_fn`], for a function of each cell's index that gives only the shape's
    /// digits.
    pub(crate) fn by_index(shape: Shape, digits: impl FnMut(usize) -> Digits) -> Self {
        Self { shape, cells: (0..shape.cell_count()).map(digits).collect() }
    }

    /// The marks of each cell, in reading order.
    pub(crate) fn in_order(&self) -> &[Digits] {
        &self.cells
    }

    pub(crate) fn set(&mut self, cell: Cell, digits: Digits) {
        self.cells[self.shape.index(cell)] = digits;
    }
}

impl From<&Grid> for Marks {
    /// One mark in each filled cell, and every mark in the others.
    fn from(grid: &Grid) -> Self {
        Self::from_fn(grid.shape(), |cell| {
            grid.get(cell).map_or(grid.shape().all_digits(), Digits::only)
        })
    }
}
