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
/// With the digits 1 to n, row r, column c and digit d are DIMACS variable n²(r−1) + n(c−1) + d.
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
        (index < self.count())
            .then(|| (self.shape.cell_at(index / size), self.shape.digit_at(index % size)))
    }

    /// The positive literal of every candidate.
    pub fn all(self) -> impl Iterator<Item = Lit> {
        (0..self.count()).map(|index| Var::new(index).positive())
    }

    /// A literal for each digit in a grid.
    pub fn of_grid(self, grid: &Grid) -> impl Iterator<Item = Lit> {
        let cells = grid.numbers().iter().enumerate();
        cells
            .filter_map(move |(index, &number)| Some(self.at(index, number.checked_sub(1)?.into())))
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

    /// The grid of the candidates that are true.
    pub fn grid(self, is_true: impl Fn(Lit) -> bool) -> Grid {
        let number =
            |index, position| usize::from(is_true(self.at(index, position))) * (position + 1);
        Grid::from_fn(self.shape, |index| {
            let highest = (0..self.shape.digit_count())
                .fold(0, |most, position| most.max(number(index, position)));
            highest.checked_sub(1).map(|position| self.shape.digit_at(position))
        })
    }

    /// The pencil marks of the candidates that pass a test.
    pub fn marks(self, is_possible: impl Fn(Lit) -> bool) -> Marks {
        let digits = self.shape.all_digits();
        Marks::from_fn(self.shape, |cell| {
            digits.such_that(|digit| is_possible(self.holds(cell, digit)))
        })
    }
}

/// The candidate variables of a whole puzzle: the grid's, and then those of each layer of extra
/// cells.
#[derive(Clone, Debug)]
pub struct Candidates {
    pub grid: Variables,
    layers: Vec<Layer>,
    has_full_lines: bool,
    count: usize,
}

impl Candidates {
    pub fn of(Domain { shape, layers, has_full_lines }: Domain<'_>) -> Self {
        let grid = Variables::of(shape);
        let count = grid.count()
            + layers.iter().map(|layer| layer.cell_count() * layer.digits.len()).sum::<usize>();
        Self { grid, layers: layers.to_vec(), has_full_lines, count }
    }

    pub fn domain(&self) -> Domain<'_> {
        Domain { shape: self.grid.shape, layers: &self.layers, has_full_lines: self.has_full_lines }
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
        self.layers.iter().scan(self.grid.count(), |next, &layer| {
            Some((layer, std::mem::replace(next, *next + layer.cell_count() * layer.digits.len())))
        })
    }

    /// The literal that says the cell holds the digit, which is [`Lit::FALSE`] if it cannot.
    #[inline]
    pub fn holds(&self, cell: Cell, digit: Digit) -> Lit {
        if cell.layer().is_none() {
            return if self.grid.shape.all_digits().contains(digit) {
                self.grid.holds(cell, digit)
            } else {
                Lit::FALSE
            };
        }
        let found = self.layers().find_map(|(layer, first)| {
            let position = layer.digits.iter().position(|own| own == digit);
            Some(first + layer.index(cell)? * layer.digits.len() + position?)
        });
        found.map_or(Lit::FALSE, |index| Var::new(index).positive())
    }

    /// The positive literal of each candidate of a cell.
    pub fn of_cell(&self, cell: Cell) -> impl Iterator<Item = Lit> {
        self.domain().digits_of(cell).iter().map(move |digit| self.holds(cell, digit))
    }

    /// The cell and digit that a variable stands for, unless it is auxiliary.
    pub fn candidate(&self, var: Var) -> Option<(Cell, Digit)> {
        self.grid.candidate(var).or_else(|| {
            let (layer, first) = self
                .layers()
                .take_while(|&(_, first)| first <= var.index() && var.index() < self.count)
                .last()?;
            let cell = (var.index() - first) / layer.digits.len();
            let position = (var.index() - first) % layer.digits.len();
            let columns = layer.last.column();
            Some((
                layer.last.moved_to(cell / columns + 1, cell % columns + 1),
                layer.digits.iter().nth(position)?,
            ))
        })
    }

    /// The digit of each extra cell in a model.
    pub fn extra_digits(&self, is_true: impl Fn(Lit) -> bool) -> Vec<Digit> {
        self.all()
            .skip(self.grid.count())
            .filter(|&lit| is_true(lit))
            .filter_map(|lit| Some(self.candidate(lit.var())?.1))
            .collect()
    }
}
