//! Assigns a variable to each candidate, and translates between grids and literals.
//!
//! Variables are numbered cell by cell in reading order, and digit by digit within a cell. On a
//! 9x9, r1c1=1 is DIMACS variable 1, r1c2=1 is 10, and r9c9=9 is 729. Givens and pencil marks
//! become literals here, and a model becomes a grid.

use super::Origin;
use crate::{
    puzzle::{Cell, Digit, Domain, Grid, Layer, Marks, Puzzle, Shape},
    sat::{Lit, Var},
};

/// The candidate variables of a grid: cell by cell in reading order, digit by digit.
///
/// On an n×n grid, row r, column c and digit d are DIMACS variable n²(r−1) + n(c−1) + d.
/// The candidates of any extra cells come next, and then the auxiliary variables.
#[derive(Clone, Copy, Debug)]
pub struct Variables {
    shape: Shape,
}

impl Variables {
    pub fn of(shape: Shape) -> Self {
        Self { shape }
    }

    pub fn shape(self) -> Shape {
        self.shape
    }

    pub fn count(self) -> usize {
        self.shape.cell_count() * self.shape.digit_count()
    }

    /// The literal that says the cell holds the digit.
    #[inline]
    pub fn holds(self, cell: Cell, digit: Digit) -> Lit {
        self.at(self.shape.index(cell), self.shape.position(digit))
    }

    fn at(self, cell_index: usize, position: usize) -> Lit {
        Var::new(cell_index * self.shape.digit_count() + position).positive()
    }

    /// The cell and digit that a variable stands for, unless it is auxiliary.
    pub fn candidate(self, var: Var) -> Option<(Cell, Digit)> {
        let index = var.index();
        let size = self.shape.digit_count();
        if index >= self.count() {
            return None;
        }
        Some((self.shape.cell_at(index / size), self.shape.digit_at(index % size)))
    }

    /// The cell and digit, if the literal puts a digit in a cell.
    pub fn placement(self, lit: Lit) -> Option<(Cell, Digit)> {
        if lit.is_positive() { self.candidate(lit.var()) } else { None }
    }

    /// The positive literal of every candidate.
    pub fn all(self) -> impl Iterator<Item = Lit> {
        (0..self.count()).map(|index| Var::new(index).positive())
    }

    /// A literal for each digit in a grid.
    pub fn of_grid(self, grid: &Grid) -> impl Iterator<Item = Lit> {
        // A grid stores 0 for an empty cell, and otherwise the digit's position plus 1.
        grid.numbers().iter().enumerate().filter_map(move |(index, &number)| {
            let position = number.checked_sub(1)?;
            Some(self.at(index, position.into()))
        })
    }

    /// The literals that the clues fix: a positive one for each given, and a negative one for each
    /// excluded candidate.
    pub fn facts(self, puzzle: &Puzzle) -> impl Iterator<Item = (Lit, Origin)> {
        let marked_out = puzzle.marked_cells().flat_map(move |(cell, allowed)| {
            (self.shape.all_digits() - allowed)
                .iter()
                .map(move |digit| (!self.holds(cell, digit), Origin::Marks))
        });
        self.of_grid(puzzle.givens()).map(|lit| (lit, Origin::Given)).chain(marked_out)
    }

    /// The grid of the candidates that are true. A cell with several gets the highest.
    pub fn grid(self, is_true: impl Fn(Lit) -> bool) -> Grid {
        Grid::from_fn(self.shape, |index| {
            // This loop has no branch, since a processor cannot predict which digit is true.
            let mut highest = 0;
            for position in 0..self.shape.digit_count() {
                let number = usize::from(is_true(self.at(index, position))) * (position + 1);
                highest = highest.max(number);
            }
            let position = highest.checked_sub(1)?;
            Some(self.shape.digit_at(position))
        })
    }

    /// The grid of these candidates.
    pub fn grid_of(self, candidates: impl IntoIterator<Item = Var>) -> Grid {
        let size = self.shape.digit_count();
        let mut numbers = vec![0; self.shape.cell_count()];
        for var in candidates {
            numbers[var.index() / size] = (var.index() % size + 1) as u8;
        }
        Grid::with_shape(self.shape, &numbers).expect("each number is that of a digit")
    }

    /// The pencil marks of the candidates that pass a test.
    pub fn marks(self, is_possible: impl Fn(Lit) -> bool) -> Marks {
        let digits = self.shape.all_digits();
        Marks::by_index(self.shape, |index| {
            digits.such_that(|digit| is_possible(self.at(index, self.shape.position(digit))))
        })
    }
}

/// The candidate variables of a whole puzzle: the grid's, and then those of each layer of extra
/// cells.
#[derive(Clone, Debug)]
pub struct Candidates {
    pub grid: Variables,
    layers: Vec<Layer>,
    count: usize,
}

/// How many candidates a layer of extra cells has.
fn candidate_count(layer: &Layer) -> usize {
    layer.cell_count() * layer.digits.len()
}

impl Candidates {
    pub fn of(Domain { shape, layers }: Domain<'_>) -> Self {
        let grid = Variables::of(shape);
        let count = grid.count() + layers.iter().map(candidate_count).sum::<usize>();
        Self { grid, layers: layers.to_vec(), count }
    }

    pub fn domain(&self) -> Domain<'_> {
        Domain { shape: self.grid.shape, layers: &self.layers }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn all(&self) -> impl Iterator<Item = Lit> + use<> {
        (0..self.count).map(|index| Var::new(index).positive())
    }

    /// Each layer, with the index of its first variable.
    fn layers(&self) -> impl Iterator<Item = (Layer, usize)> {
        let mut next = self.grid.count();
        self.layers.iter().map(move |layer| {
            let first = next;
            next += candidate_count(layer);
            (*layer, first)
        })
    }

    /// The literal that says the cell holds the digit, which is [`Lit::FALSE`] if it cannot.
    #[inline]
    pub fn holds(&self, cell: Cell, digit: Digit) -> Lit {
        if cell.layer().is_some() {
            return self.extra_cell_holds(cell, digit);
        }
        if self.grid.shape.all_digits().contains(digit) {
            self.grid.holds(cell, digit)
        } else {
            Lit::FALSE
        }
    }

    fn extra_cell_holds(&self, cell: Cell, digit: Digit) -> Lit {
        for (layer, first) in self.layers() {
            if let Some(index) = layer.index(cell)
                && let Some(position) = layer.digits.iter().position(|own| own == digit)
            {
                return Var::new(first + index * layer.digits.len() + position).positive();
            }
        }
        Lit::FALSE
    }

    /// The positive literal of each candidate of a cell.
    pub fn of_cell(&self, cell: Cell) -> impl Iterator<Item = Lit> {
        self.domain().digits_of(cell).iter().map(move |digit| self.holds(cell, digit))
    }

    /// The cell and digit that a variable stands for, unless it is auxiliary.
    pub fn candidate(&self, var: Var) -> Option<(Cell, Digit)> {
        if var.index() < self.grid.count() {
            return self.grid.candidate(var);
        }
        let (layer, first) =
            self.layers().find(|(layer, first)| var.index() < first + candidate_count(layer))?;
        let index = (var.index() - first) / layer.digits.len();
        let position = (var.index() - first) % layer.digits.len();
        let columns = layer.last.column();
        let cell = layer.last.moved_to(index / columns + 1, index % columns + 1);
        let digit = layer.digits.iter().nth(position)?;
        Some((cell, digit))
    }

    /// The digit of each extra cell in a model.
    pub fn extra_digits(&self, is_true: impl Fn(Lit) -> bool) -> Vec<Digit> {
        self.all()
            .skip(self.grid.count())
            .filter(|&lit| is_true(lit))
            .filter_map(|lit| self.candidate(lit.var()))
            .map(|(_, digit)| digit)
            .collect()
    }
}
