//! Finds the cells of a board: which there are, in what order, and which lie side by side.
//!
//! Cells are numbered in reading order, and a hole gets no number. So a samurai has the indices 0
//! to 368, and code that works with indices or with [`Shape::cells`] never meets a hole.

use std::iter::successors;

use super::{Cell, GridName, GridPlace, PuzzleError, Shape};

impl Shape {
    /// Every cell, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Cells { shape: self, row: 0, columns_left: 0, count_left: self.cell_count() }
    }

    /// The cells of one row of the board, which may have holes between them.
    pub(crate) fn cells_in_row(self, row: usize) -> Vec<Cell> {
        columns_in(self.row_mask(row)).map(|column| Cell::at(row, column)).collect()
    }

    /// Whether the cell is on the board, and is no hole.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        let is_in_rectangle =
            cell.layer().is_none() && cell.row() <= self.rows() && cell.column() <= self.columns();
        is_in_rectangle && (!self.has_holes() || self.row_mask(cell.row()) & bit_of(cell) != 0)
    }

    /// Whether part of the board's rectangle is in no grid.
    #[inline]
    pub fn has_holes(self) -> bool {
        self.cell_count() < self.rows() * self.columns()
    }

    pub(crate) fn check_cell(self, cell: Cell) -> Result<(), PuzzleError> {
        if self.contains(cell) {
            Ok(())
        } else if self.is_one_square() {
            Err(PuzzleError::Outside { cell: cell.to_string(), size: self.size() })
        } else {
            Err(PuzzleError::Rule(format!("{cell} is not a cell of the {}", self.noun())))
        }
    }

    /// The cell's position in reading order, from 0.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "a cell is outside the grid");
        if self.has_holes() {
            self.index_among_holes(cell)
        } else {
            (cell.row() - 1) * self.columns() + cell.column() - 1
        }
    }

    fn index_among_holes(&self, cell: Cell) -> usize {
        let above: u32 = (1..cell.row()).map(|row| self.row_mask(row).count_ones()).sum();
        let to_the_left = self.row_mask(cell.row()) & (bit_of(cell) - 1);
        (above + to_the_left.count_ones()) as usize
    }

    /// The cell with this [index](Shape::index).
    #[inline]
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        if self.has_holes() {
            self.cell_among_holes(index)
        } else {
            Cell::at(index / self.columns() + 1, index % self.columns() + 1)
        }
    }

    fn cell_among_holes(&self, mut index: usize) -> Cell {
        for row in 1..=self.rows() {
            let mask = self.row_mask(row);
            let length = mask.count_ones() as usize;
            if index < length {
                return Cell::at(row, columns_in(mask).nth(index).expect("the row is long enough"));
            }
            index -= length;
        }
        unreachable!("the index is that of a cell")
    }

    /// The columns in which a row has cells, with the lowest bit for column 1.
    #[inline]
    pub(super) fn row_mask(&self, row: usize) -> u64 {
        let one_grid = u64::MAX >> (64 - self.grid_columns());
        let mut mask = 0;
        for (down, right) in self.offsets.iter() {
            if down < row && row <= down + self.grid_rows() {
                mask |= one_grid << right;
            }
        }
        mask
    }

    /// The cell so many rows down and columns right, if the board has one there.
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let row = cell.row().checked_add_signed(down)?;
        let column = cell.column().checked_add_signed(right)?;
        let is_in_rectangle =
            (1..=self.rows()).contains(&row) && (1..=self.columns()).contains(&column);
        if !is_in_rectangle {
            return None;
        }
        Some(Cell::at(row, column)).filter(|&reached| self.contains(reached))
    }

    /// The cells that share an edge with this one.
    pub(crate) fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |offset| self.step(cell, offset))
    }

    /// The top left cell of each grid, in reading order.
    pub fn corners(self) -> Vec<Cell> {
        self.offsets.iter().map(|(down, right)| Cell::at(down + 1, right + 1)).collect()
    }

    /// The board's grids, in the reading order of their corners.
    pub(crate) fn grids(self) -> Vec<GridPlace> {
        let corners = self.corners();
        let mut grids = Vec::new();
        for (&first, name) in corners.iter().zip(GridName::for_each(&corners)) {
            let last_row = first.row() + self.grid_rows() - 1;
            let last_column = first.column() + self.grid_columns() - 1;
            let name = (corners.len() > 1).then_some(name);
            grids.push(GridPlace { name, first, last: Cell::at(last_row, last_column) });
        }
        grids
    }

    /// The grids that have this cell.
    pub(crate) fn grids_with(self, cell: Cell) -> impl Iterator<Item = GridPlace> {
        self.grids().into_iter().filter(move |grid| grid.contains(cell))
    }
}

fn bit_of(cell: Cell) -> u64 {
    1 << (cell.column() - 1)
}

/// The iterator of [`Shape::cells`]. It runs in many hot loops, where `flat_map` is too slow.
#[derive(Clone)]
struct Cells {
    shape: Shape,
    row: usize,
    /// What is left of the row's mask.
    columns_left: u64,
    count_left: usize,
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.count_left = self.count_left.checked_sub(1)?;
        while self.columns_left == 0 {
            self.row += 1;
            self.columns_left = self.shape.row_mask(self.row);
        }
        let column = self.columns_left.trailing_zeros() as usize + 1;
        self.columns_left &= self.columns_left - 1;
        Some(Cell::at(self.row, column))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count_left, Some(self.count_left))
    }
}

/// The columns of a [row's mask](Shape::row_mask), from the left.
#[inline]
fn columns_in(mask: u64) -> impl Iterator<Item = usize> + Clone {
    // Subtracting 1 and masking clears the lowest bit.
    let remaining = successors(Some(mask), |rest| Some(rest & rest.wrapping_sub(1)));
    remaining.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize + 1)
}
