//! The digits on a board: each cell holds one, or is empty.
//!
//! The same type serves for a puzzle's givens, a partly solved puzzle and a solution. It knows its
//! shape but no rules, so it can hold digits that clash. Each cell takes one byte, which keeps
//! large files of puzzles small in memory.

use super::{Cell, Digit, PuzzleError, Shape};

/// Cells that each hold a digit or are empty: givens, forced cells or a solution.
///
/// ```
/// use satdoku::{Cell, Digit, Grid};
///
/// let grid = Grid::from_numbers(&[0, 1, 2, 4, 0, 4, 3, 0, 0, 3, 1, 2, 1, 0, 0, 3])?;
/// assert_eq!(grid.get(Cell::new(1, 4)?), Digit::new(4));
/// assert_eq!(grid.to_string(), ".124.43..3121..3");
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid(Storage);

/// The [numbers](Grid::numbers) of the cells. Files hold millions of classic 9x9s, so those need
/// neither an allocation nor a copy of their shape. They are never stored in the other way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Storage {
    Classic([u8; 81]),
    Other(Shape, Box<[u8]>),
}

fn number(shape: Shape, digit: Digit) -> u8 {
    shape.position(digit) as u8 + 1
}

impl Grid {
    /// A grid with no digits.
    pub fn empty(shape: Shape) -> Self {
        if shape == Shape::CLASSIC {
            Self::classic([0; 81])
        } else {
            Self(Storage::Other(shape, vec![0; shape.cell_count()].into()))
        }
    }

    /// The grid with these numbers in reading order, 0 for empty, and the usual boxes.
    ///
    /// # Errors
    /// If the numbers do not fill a square, or one is larger than its side.
    pub fn from_numbers(numbers: &[u8]) -> Result<Self, PuzzleError> {
        let shape = Shape::of_size(numbers.len().isqrt())
            .map_err(|_| PuzzleError::CellCount(numbers.len()))?;
        Self::with_shape(shape, numbers)
    }

    /// Like [`Grid::from_numbers`], on a board of any shape. Holes take no number.
    ///
    /// # Errors
    /// If the numbers do not fill the shape, or one is larger than its number of digits.
    pub fn with_shape(shape: Shape, numbers: &[u8]) -> Result<Self, PuzzleError> {
        if numbers.len() != shape.cell_count() {
            return Err(PuzzleError::CellCount(numbers.len()));
        }
        // Unlike a search, a maximum is taken with a few vector instructions.
        let highest = numbers.iter().fold(0, |highest, &number| number.max(highest));
        if usize::from(highest) > shape.digit_count()
            && let Some(&number) = numbers.iter().find(|&&n| usize::from(n) > shape.digit_count())
        {
            return Err(PuzzleError::Digit { value: number.into(), size: shape.size() });
        }
        let mut grid = Self::empty(shape);
        grid.numbers_mut().copy_from_slice(numbers);
        Ok(grid)
    }

    /// The same digits in a shape that this grid's [fits](Shape::fits).
    pub(crate) fn in_shape(self, shape: Shape) -> Self {
        if shape == self.shape() {
            return self;
        }
        Self::with_shape(shape, self.numbers()).expect("the shapes have the same cells and digits")
    }

    /// The grid that a function fills, from each cell's index in reading order.
    pub(crate) fn from_fn(shape: Shape, mut digit_at: impl FnMut(usize) -> Option<Digit>) -> Self {
        let mut grid = Self::empty(shape);
        for (index, slot) in grid.numbers_mut().iter_mut().enumerate() {
            *slot = digit_at(index).map_or(0, |digit| number(shape, digit));
        }
        grid
    }

    /// A 9x9 from numbers that the caller knows to be at most 9.
    #[inline]
    pub(crate) fn classic(numbers: [u8; 81]) -> Self {
        debug_assert!(numbers.iter().all(|&number| number <= 9));
        Self(Storage::Classic(numbers))
    }

    /// The shape of its board.
    #[inline]
    pub fn shape(&self) -> Shape {
        match self.0 {
            Storage::Classic(_) => Shape::CLASSIC,
            Storage::Other(shape, _) => shape,
        }
    }

    /// Whether its shape is [`Shape::CLASSIC`].
    #[inline]
    pub(crate) fn is_classic(&self) -> bool {
        matches!(self.0, Storage::Classic(_))
    }

    /// The cells in reading order: 0 for empty, 1 for the lowest digit, 2 for the next, and so on.
    /// These are the digits themselves only if the digits start at 1. Holes are left out.
    #[inline]
    pub fn numbers(&self) -> &[u8] {
        match &self.0 {
            Storage::Classic(numbers) => numbers,
            Storage::Other(_, numbers) => numbers,
        }
    }

    #[inline]
    fn numbers_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Storage::Classic(numbers) => numbers,
            Storage::Other(_, numbers) => numbers,
        }
    }

    /// The cell's digit. An empty cell has none, and neither has a cell outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        if !self.shape().contains(cell) {
            return None;
        }
        self.digit(self.numbers()[self.shape().index(cell)])
    }

    /// Fills or empties a cell.
    ///
    /// # Errors
    /// If the cell or the digit does not fit the grid.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), PuzzleError> {
        self.shape().check_cell(cell)?;
        if let Some(digit) = digit {
            self.shape().digit(digit.get().into())?;
        }
        self.put(cell, digit);
        Ok(())
    }

    /// [`Grid::set`] for a cell and a digit that are known to fit.
    pub(crate) fn put(&mut self, cell: Cell, digit: Option<Digit>) {
        assert!(
            digit.is_none_or(|digit| self.shape().all_digits().contains(digit)),
            "{digit:?} does not fit the grid"
        );
        let shape = self.shape();
        self.numbers_mut()[shape.index(cell)] = digit.map_or(0, |digit| number(shape, digit));
    }

    fn digit(&self, number: u8) -> Option<Digit> {
        number.checked_sub(1).map(|position| self.shape().digit_at(position.into()))
    }

    /// The digits in reading order. An empty cell is 0, or `None` where 0 is a digit.
    pub(crate) fn values(&self) -> Vec<Option<u8>> {
        let empty = (!self.shape().all_digits().contains(Digit::ZERO)).then_some(0);
        self.numbers().iter().map(|&number| self.digit(number).map(Digit::get).or(empty)).collect()
    }

    /// The grid with these [`Grid::values`].
    pub(crate) fn from_values(shape: Shape, values: &[Option<u8>]) -> Result<Self, PuzzleError> {
        let is_digit = |&value: &u8| value > 0 || shape.all_digits().contains(Digit::ZERO);
        let number_of = |value: &Option<u8>| match value.filter(is_digit) {
            Some(value) => Ok(number(shape, shape.digit(value.into())?)),
            None => Ok(0),
        };
        let numbers = values.iter().map(number_of).collect::<Result<Vec<u8>, PuzzleError>>()?;
        Self::with_shape(shape, &numbers)
    }

    /// The cells that hold a digit, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.shape()
            .cells()
            .zip(self.numbers())
            .filter_map(|(cell, &number)| Some((cell, self.digit(number)?)))
    }

    /// How many cells are empty.
    pub fn open_count(&self) -> usize {
        self.numbers().iter().filter(|&&number| number == 0).count()
    }

    /// How many cells hold a digit.
    #[inline]
    pub fn filled_count(&self) -> usize {
        self.numbers().len() - self.open_count()
    }

    /// Whether every cell holds a digit.
    pub fn is_complete(&self) -> bool {
        !self.numbers().contains(&0)
    }

    /// Empties the cells in which `other` differs.
    pub(crate) fn keep_common(&mut self, other: &Grid) {
        for (mine, theirs) in self.numbers_mut().iter_mut().zip(other.numbers()) {
            if mine != theirs {
                *mine = 0;
            }
        }
    }
}
