//! Reads the output of an outside SAT solver, and turns each model in it into a grid.
//!
//! A model is a list of literals, and the numbering says which candidate each stands for. Auxiliary
//! variables are ignored. The model must put exactly one digit in each cell; whether the grid obeys
//! the rules is left to the caller.

use std::collections::HashSet;

use super::Numbering;
use crate::{
    puzzle::{Grid, Layout, LayoutName, Puzzle, Shape},
    sat::{
        answers::{Report, read_reports},
        dimacs::DecodeError,
    },
};

/// What an outside solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decoded {
    /// A model, as a complete grid. [`Puzzle::judge`](crate::Puzzle::judge) tells whether it is
    /// right.
    Grid(Grid),
    /// The solver says that there is no model.
    Unsatisfiable,
    /// The solver gave up.
    Unknown,
}

impl Numbering {
    /// Reads competition output (`s` and `v` lines), a result file of MiniSat or Glucose, a list in
    /// brackets, or a unit clause for each literal.
    ///
    /// ```
    /// use satdoku::{Numbering, Shape, cnf::Decoded};
    ///
    /// let answer = Numbering::Dense.decode("s UNSATISFIABLE", Shape::CLASSIC)?;
    /// assert_eq!(answer, Decoded::Unsatisfiable);
    /// # Ok::<(), satdoku::cnf::DecodeError>(())
    /// ```
    ///
    /// # Errors
    /// If the text is damaged or has several models, or its model does not put one digit in each
    /// cell.
    pub fn decode(self, output: &str, shape: Shape) -> Result<Decoded, DecodeError> {
        let mut answers = self.decode_all(output, shape)?;
        if answers.len() != 1 {
            let problem = "a second answer: decode one at a time".to_owned();
            return Err(DecodeError { line: None, problem });
        }
        Ok(answers.remove(0))
    }

    /// Like [`Numbering::decode`], for a solver that may list several models, such as
    /// `picosat --all`.
    ///
    /// # Errors
    /// If the text is damaged, or a model does not put one digit in each cell.
    pub fn decode_all(self, output: &str, shape: Shape) -> Result<Vec<Decoded>, DecodeError> {
        let decoded = |report| match report {
            Report::Unsatisfiable => Ok(Decoded::Unsatisfiable),
            Report::Unknown => Ok(Decoded::Unknown),
            Report::Satisfiable(lits) => self.decode_model(&lits, shape).map(Decoded::Grid),
        };
        read_reports(output)?.into_iter().map(decoded).collect()
    }

    /// The grid in a model that is given as its literals.
    ///
    /// # Errors
    /// If the model does not put one digit in each cell.
    pub fn decode_model(self, literals: &[i64], shape: Shape) -> Result<Grid, DecodeError> {
        self.grid(literals, shape).map_err(|problem| DecodeError { line: None, problem })
    }

    /// Guesses the grid's shape and the numbering, by trying common ones until the first model
    /// decodes to a valid grid.
    #[doc(hidden)]
    pub fn likely(output: &str) -> Option<(Shape, Self)> {
        let Report::Satisfiable(lits) = read_reports(output).ok()?.swap_remove(0) else {
            return None;
        };
        if let Some(board) = Self::fitting_board(&lits) {
            return Some((board, Self::Dense));
        }
        for size in (Shape::MIN_SIZE..=Shape::MAX_SIZE).rev() {
            if size * size > lits.len() {
                continue;
            }
            if let Some((shape, numbering)) = Self::fitting(&lits, size) {
                let is_dense = numbering.on(shape).ok()?.is_dense();
                return Some((shape, if is_dense { Self::Dense } else { numbering }));
            }
        }
        None
    }

    /// The named layout of 9x9 grids, if there is one, under which the model has no clashes.
    fn fitting_board(lits: &[i64]) -> Option<Shape> {
        let layouts = LayoutName::ALL.iter().map(|&name| Layout::Named(name));
        let mut boards = layouts.flat_map(|layout| Shape::CLASSIC.with_layout(&layout));
        boards.find(|&board| {
            Self::Dense.grid(lits, board).is_ok_and(|grid| Puzzle::new(grid).clash().is_none())
        })
    }

    /// A shape of this size, and a common numbering, under which the model is a grid without
    /// clashes.
    fn fitting(lits: &[i64], size: usize) -> Option<(Shape, Self)> {
        let usual = Shape::of_size(size).ok()?;
        for (first, [slow, middle, fast]) in Self::stock(size) {
            // A model names some variable of the last row, or of the last digit.
            let last_block = first + slow * (size as i64 - 1);
            if lits.iter().all(|lit| lit.saturating_abs() < last_block) {
                continue;
            }
            // Either the row or the digit changes slowest.
            for steps in [[slow, middle, fast], [middle, fast, slow]] {
                let numbering = Self::from_steps(first, steps);
                for shape in [usual, usual.turned()] {
                    if let Ok(grid) = numbering.grid(lits, shape)
                        && Puzzle::new(grid).clash().is_none()
                    {
                        return Some((shape, numbering));
                    }
                }
            }
        }
        None
    }

    fn grid(self, lits: &[i64], shape: Shape) -> Result<Grid, String> {
        let numbers = self.on(shape).map_err(|error| error.to_string())?;
        let true_lits: HashSet<i64> = lits.iter().copied().collect();
        if let Some(both) = lits.iter().find(|&&lit| lit > 0 && true_lits.contains(&-lit)) {
            return Err(format!("the model makes variable {both} both true and false"));
        }
        let marks = numbers.variables.marks(|lit| true_lits.contains(&numbers.of(lit)));
        if let Some(cell) = shape.cells().find(|&cell| marks.get(cell).len() != 1) {
            let count = marks.get(cell).len();
            return Err(format!(
                "the model puts {count} digits in {cell}: \
                 is it of a {} in {self} numbering?",
                shape.noun()
            ));
        }
        Ok(marks.singles())
    }
}
