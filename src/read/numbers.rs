//! Makes records of grids that a program holds as numbers, such as the rows of an array.
//!
//! There is no layout to guess, but the options apply as they do to text, and boxes that may lie
//! the other way round raise the same doubt.

use super::{ReadOptions, cells::fits_only_turned};
use crate::{
    format::{Draft, ReadError, Record, rules},
    puzzle::{Digit, Grid, Puzzle, PuzzleError, Shape},
};

/// Reads grids of one shape from their numbers in reading order, with 0 for an empty cell.
#[derive(Clone, Debug)]
pub struct NumberReader {
    /// The board and the rules, without givens.
    frame: Puzzle,
    /// Whether the boxes are merely the usual ones, and could lie the other way round.
    may_be_turned: bool,
    is_vouched: bool,
}

impl NumberReader {
    /// A reader for grids of so many cells, in so many rows if that is known.
    ///
    /// # Errors
    /// If there is no such grid, or the options do not fit it.
    pub fn new(
        cells: usize,
        rows: Option<usize>,
        options: &ReadOptions,
    ) -> Result<Self, PuzzleError> {
        let settings = options.settings()?;
        let stated = settings.whole_shape()?;
        let shape = match (stated, rows) {
            (Some(shape), _) => shape,
            (None, Some(rows)) => Shape::rectangle(rows, cells / rows.max(1))?,
            (None, None) => Shape::of_size(cells.isqrt()).or(Err(PuzzleError::CellCount(cells)))?,
        };
        if stated.is_none() && shape.cell_count() != cells {
            return Err(PuzzleError::CellCount(cells));
        }
        if shape.cell_count() != cells || rows.is_some_and(|rows| rows != shape.rows()) {
            return Err(PuzzleError::Layout(format!(
                "a {} has {} cells in {} rows, and these {cells} numbers do not fill it",
                shape.noun(),
                shape.cell_count(),
                shape.rows()
            )));
        }
        let shape = rules::with_digits(shape, settings.digits.as_ref());
        if shape.digit_at(0) != Digit::from_index(0) {
            let problem = "a grid whose digits do not start at 1 must be given as text";
            return Err(PuzzleError::Rule(problem.to_owned()));
        }
        let mut frame = Puzzle::new(Grid::empty(shape));
        options.add_rules(&mut frame)?;
        let may_be_turned = stated.is_none() && shape.is_one_square() && shape.turned() != shape;
        Ok(Self { frame, may_be_turned, is_vouched: options.ignore_unknown })
    }

    /// The shape of the grids.
    pub fn shape(&self) -> Shape {
        self.frame.shape()
    }

    /// A record for each grid in the numbers. It is a bad one if a number is too large.
    pub fn records(&self, numbers: &[u8]) -> Vec<Record> {
        let grids = numbers.chunks(self.shape().cell_count());
        Draft::conclude_all(grids.map(|numbers| self.draft(numbers)).collect(), self.is_vouched)
    }

    #[inline]
    fn draft(&self, numbers: &[u8]) -> Draft {
        let givens = match Grid::with_shape(self.shape(), numbers) {
            Ok(givens) => givens,
            Err(error) => return Draft::new(1, Err(self.placed(&error, numbers))),
        };
        let puzzle = self.frame.with_fitting_givens(givens);
        let is_doubtful = self.may_be_turned && fits_only_turned(&puzzle);
        let mut draft = Draft::new(1, Ok(puzzle));
        if is_doubtful {
            draft.doubt_boxes();
        }
        draft
    }

    /// The error, with the cell of the first number that is too large.
    #[cold]
    fn placed(&self, error: &PuzzleError, numbers: &[u8]) -> ReadError {
        let shape = self.shape();
        let mut cells = shape.cells().zip(numbers);
        match cells.find(|&(_, &number)| usize::from(number) > shape.digit_count()) {
            Some((cell, _)) => ReadError::new(format!("{cell}: {error}")),
            None => ReadError::new(error.to_string()),
        }
    }
}
