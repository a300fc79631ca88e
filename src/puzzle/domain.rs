//! Says which cells a puzzle has and which digits each can hold.
//!
//! Besides the grid, a puzzle may have *layers* of *extra cells*. These are unknowns that rules can
//! refer to, such as whether a cell is shaded, and each layer has its own range of digits. Rules
//! are validated and encoded against a [`Domain`], which covers both the grid and the layers.

use super::{Cell, Digits, PuzzleError, Shape};

/// A rectangle of extra cells, which are in no house, and no part of a solution's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer {
    /// Its bottom right cell.
    pub last: Cell,
    pub digits: Digits,
}

impl Layer {
    /// The line of a rules file that adds it.
    pub fn to_line(self) -> String {
        let rows = self.last.row();
        let columns = self.last.column();
        format!("extra {} {rows}x{columns} {}", self.name(), self.digits.to_ranges())
    }

    pub fn name(self) -> char {
        self.last.layer().expect("its cells are extra")
    }

    pub fn cells(self) -> Vec<Cell> {
        self.last.moved_to(1, 1).block_to(self.last)
    }

    pub fn cell_count(self) -> usize {
        self.last.row() * self.last.column()
    }

    /// The cell's position in reading order, if it is one of this layer's.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let is_inside = cell.layer() == self.last.layer()
            && cell.row() <= self.last.row()
            && cell.column() <= self.last.column();
        is_inside.then(|| (cell.row() - 1) * self.last.column() + cell.column() - 1)
    }
}

/// The cells that a rule may refer to, and the digits that they can hold.
#[derive(Clone, Copy)]
pub struct Domain<'a> {
    pub shape: Shape,
    pub layers: &'a [Layer],
}

impl From<Shape> for Domain<'_> {
    fn from(shape: Shape) -> Self {
        Self { shape, layers: &[] }
    }
}

impl Domain<'_> {
    pub fn check_cell(self, cell: Cell) -> Result<(), PuzzleError> {
        let Some(name) = cell.layer() else { return self.shape.check_cell(cell) };
        match self.layers.iter().find(|layer| layer.name() == name) {
            Some(layer) if layer.index(cell).is_some() => Ok(()),
            Some(layer) => Err(PuzzleError::Rule(format!(
                "{cell} is outside its layer, which ends at {}",
                layer.last
            ))),
            None => Err(PuzzleError::Rule(format!(
                "{cell} is an extra cell, but no line says \"extra {name} ...\""
            ))),
        }
    }

    pub fn digits_of(self, cell: Cell) -> Digits {
        let layer = self.layers.iter().find(|layer| layer.last.layer() == cell.layer());
        layer.map_or(self.shape.all_digits(), |layer| layer.digits)
    }

    /// The shortest range with every digit that one of the cells can hold. For no cells, the
    /// grid's.
    pub fn digits_among(self, cells: &[Cell]) -> Digits {
        if self.layers.is_empty() || cells.is_empty() {
            return self.shape.all_digits();
        }
        let [lowest, highest] =
            cells.iter().fold(Digits::NONE, |all, &cell| all | self.digits_of(cell)).ends();
        Digits::from_to(lowest, highest)
    }
}
