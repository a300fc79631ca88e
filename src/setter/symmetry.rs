//! The symmetric patterns that a puzzle's givens may follow.
//!
//! A symmetry splits the grid into *orbits*, the sets of cells that it maps to each other. Under a
//! half turn of a 9x9 grid, r1c1 and r9c9 make one orbit. Removing givens a whole orbit at a time
//! keeps the pattern symmetric.

use crate::{
    named::named,
    puzzle::{Cell, Shape},
};

named! {
    /// A symmetry of the pattern of givens.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Symmetry {
        /// No pattern.
        #[default]
        None = "none",
        /// The same after a half turn, as in newspapers.
        Rotate180 = "rotate180",
        /// The same after a quarter turn.
        Rotate90 = "rotate90",
        /// The left half mirrors the right.
        Mirror = "mirror",
        /// The top half mirrors the bottom.
        Flip = "flip",
        /// Mirrored in the diagonal from the top left.
        Diagonal = "diagonal",
    }
}

impl Symmetry {
    /// The orbits, in reading order of their first cells. The cells of one orbit are all given or
    /// all empty.
    pub(super) fn orbits(self, shape: Shape) -> Result<Vec<Vec<Cell>>, NoSuchSymmetry> {
        let mut orbits = Vec::new();
        for first in shape.cells() {
            let mut orbit = Vec::new();
            let mut cell = first;
            while !orbit.contains(&cell) {
                orbit.push(cell);
                cell = self.image(cell, shape).ok_or(NoSuchSymmetry(self))?;
            }
            if orbit.iter().all(|&other| first <= other) {
                orbits.push(orbit);
            }
        }
        Ok(orbits)
    }

    /// The cell that this one is moved to, if the board has it.
    fn image(self, cell: Cell, shape: Shape) -> Option<Cell> {
        let row_from_below = shape.rows() + 1 - cell.row();
        let column_from_right = shape.columns() + 1 - cell.column();
        let image = match self {
            Self::None => cell,
            Self::Rotate180 => Cell::at(row_from_below, column_from_right),
            Self::Rotate90 => Cell::at(cell.column(), row_from_below),
            Self::Mirror => Cell::at(cell.row(), column_from_right),
            Self::Flip => Cell::at(row_from_below, cell.column()),
            Self::Diagonal => Cell::at(cell.column(), cell.row()),
        };
        shape.contains(image).then_some(image)
    }
}

/// The givens cannot have this symmetry, because the board itself lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board does not have the symmetry {0}, so its givens cannot")]
#[non_exhaustive]
pub struct NoSuchSymmetry(pub Symmetry);
