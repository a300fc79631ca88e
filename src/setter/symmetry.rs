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
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let opposite = |line: usize| shape.size() + 1 - line;
        let image = |cell: Cell| match self {
            Self::None => cell,
            Self::Rotate180 => Cell::at(opposite(cell.row()), opposite(cell.column())),
            Self::Rotate90 => Cell::at(cell.column(), opposite(cell.row())),
            Self::Mirror => Cell::at(cell.row(), opposite(cell.column())),
            Self::Flip => Cell::at(opposite(cell.row()), cell.column()),
            Self::Diagonal => Cell::at(cell.column(), cell.row()),
        };
        let orbit = |first: Cell| {
            std::iter::successors(Some(first), |&cell| {
                Some(image(cell)).filter(|&next| next != first)
            })
            .collect()
        };
        shape
            .cells()
            .map(orbit)
            .filter(|orbit: &Vec<Cell>| orbit.iter().min() == orbit.first())
            .collect()
    }
}
