//! Says where the grids of a board lie.
//!
//! A samurai is five 9x9 grids, of which the middle one shares a box with each of the others. Such
//! a *layout* is fixed by the top left cell of each grid, its *corner*. Common layouts also have a
//! name, which fits grids of any size because it counts in boxes.

use std::{fmt, str::FromStr};

use super::{Cell, PuzzleError};
use crate::named::named;

/// The most grids on one board.
const MAX_GRIDS: usize = 25;

named! {
    /// A layout that has a name.
    #[non_exhaustive]
    pub enum LayoutName {
        /// Two grids that share a corner box.
        Twodoku = "twodoku",
        /// A centre grid that shares each of its corner boxes with another grid.
        Samurai = "samurai",
        /// Four grids in a ring, each of which shares a corner box with the next.
        Sohei = "sohei",
        /// Four grids in a square, one box apart.
        Butterfly = "butterfly",
        /// A centre grid, and four that lie one box above, below and beside it.
        Flower = "flower",
    }
}

/// Where the grids of a board lie. It parses from a name, or from the top left cell of each grid.
///
/// ```
/// use satdoku::{Layout, Shape};
///
/// let samurai = Shape::CLASSIC.with_layout(&"samurai".parse()?)?;
/// assert_eq!((samurai.rows(), samurai.cell_count()), (21, 369));
///
/// let corners: Layout = "r1c1 r1c13 r7c7 r13c1 r13c13".parse()?;
/// assert_eq!(Shape::CLASSIC.with_layout(&corners)?, samurai);
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One of the common layouts.
    Named(LayoutName),
    /// The top left cell of each grid, in any order.
    Corners(Vec<Cell>),
}

/// How many rows down and columns right of `r1c1` a grid starts.
pub(super) type Offset = (usize, usize);

impl LayoutName {
    /// The offsets of the grids. `far` is the offset at which a grid shares only a corner box with
    /// one at `r1c1`, and `near` is the size of a box.
    pub(super) fn offsets(self, far: Offset, near: Offset) -> Vec<Offset> {
        let (steps, (down, right)): (&[Offset], Offset) = match self {
            Self::Twodoku => (&[(0, 0), (1, 1)], far),
            Self::Samurai => (&[(0, 0), (0, 2), (1, 1), (2, 0), (2, 2)], far),
            Self::Sohei => (&[(0, 1), (1, 0), (1, 2), (2, 1)], far),
            Self::Butterfly => (&[(0, 0), (0, 1), (1, 0), (1, 1)], near),
            Self::Flower => (&[(0, 1), (1, 0), (1, 1), (1, 2), (2, 1)], near),
        };
        steps.iter().map(|&(rows, columns)| (rows * down, columns * right)).collect()
    }
}

impl FromStr for Layout {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if let Ok(name) = text.trim().parse() {
            return Ok(Self::Named(name));
        }
        let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let corners: Result<Vec<Cell>, _> = words.map(str::parse).collect();
        match corners {
            Ok(corners) if !corners.is_empty() => Ok(Self::Corners(corners)),
            _ => {
                let names = Vec::from_iter(LayoutName::ALL.iter().map(|name| name.name()));
                Err(PuzzleError::Layout(format!(
                    "expected {}, or the top left cell of each grid, as in \"r1c1 r7c7\"",
                    names.join(", ")
                )))
            }
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => name.fmt(f),
            Self::Corners(corners) => {
                f.write_str(&Vec::from_iter(corners.iter().map(Cell::to_string)).join(" "))
            }
        }
    }
}

/// The offsets of a board's grids, in reading order. They are held in place, and not in a `Vec`, so
/// that a [`Shape`](super::Shape) can be copied like a number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Offsets {
    count: u8,
    offsets: [[u8; 2]; MAX_GRIDS],
}

impl Offsets {
    /// A single grid at `r1c1`.
    pub const ONE: Self = Self { count: 1, offsets: [[0; 2]; MAX_GRIDS] };

    /// Each offset must be below 256.
    pub fn new(mut list: Vec<Offset>) -> Result<Self, PuzzleError> {
        let refuse = |problem: String| Err(PuzzleError::Layout(problem));
        if list.len() > MAX_GRIDS {
            return refuse(format!("there are more than the limit of {MAX_GRIDS} grids"));
        }
        list.sort_unstable();
        if let Some(pair) = list.windows(2).find(|pair| pair[0] == pair[1]) {
            let (down, right) = pair[0];
            return refuse(format!("two grids start at r{}c{}", down + 1, right + 1));
        }
        let reaches_top = list.iter().any(|&(down, _)| down == 0);
        let reaches_left = list.iter().any(|&(_, right)| right == 0);
        if !reaches_top || !reaches_left {
            return refuse("some grid must start in row 1, and some in column 1".to_owned());
        }
        let mut offsets = [[0; 2]; MAX_GRIDS];
        for (offset, &(down, right)) in offsets.iter_mut().zip(&list) {
            *offset = [down as u8, right as u8];
        }
        Ok(Self { count: list.len() as u8, offsets })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count.into()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Offset> {
        self.offsets[..self.len()].iter().map(|&[down, right]| (down.into(), right.into()))
    }
}

impl fmt::Debug for Offsets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
