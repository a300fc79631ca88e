//! Patterns that givens may follow.

use crate::puzzle::{Cell, Shape};

/// A symmetry of the pattern of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// The same after a half turn, as in newspapers.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &[Self] = &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal];

    /// The symmetry's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
        }
    }

    /// The sets of cells that are given or empty together.
    pub(super) fn orbits(self, shape: Shape) -> Vec<Vec<Cell>> {
        let opposite = |line: usize| shape.size() + 1 - line;
        let image = |cell: Cell| match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(opposite(cell.row()), opposite(cell.column())),
            Self::Rotate90 => Cell::new(cell.column(), opposite(cell.row())),
            Self::Mirror => Cell::new(cell.row(), opposite(cell.column())),
            Self::Flip => Cell::new(opposite(cell.row()), cell.column()),
            Self::Diagonal => Cell::new(cell.column(), cell.row()),
        };
        let orbit = |first: Cell| {
            std::iter::successors(Some(first), |&cell| Some(image(cell)).filter(|&next| next != first)).collect()
        };
        shape.cells().map(orbit).filter(|orbit: &Vec<Cell>| orbit.iter().min() == orbit.first()).collect()
    }
}
