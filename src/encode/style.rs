//! The options that decide which clauses are written for a puzzle.
//!
//! A [`Style`] combines three: the encoding of cells and houses, the way to write "at most one",
//! and how much is inferred from the variant rules. They change the formula's size and what unit
//! propagation finds, but never which grids are solutions.

use crate::{named::named, sat::AtMostOne};

named! {
    /// Which clauses state the rules of Sudoku.
    ///
    /// All have the same solutions, and differ in how much unit propagation can deduce. The
    /// efficient encoding adds redundant clauses to the minimal one, and the extended encoding adds
    /// more. The triad encoding keeps the cell clauses and replaces those for houses.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Encoding {
        /// Each cell has a digit, and no digit is twice in a house. Propagation finds naked
        /// singles.
        Minimal = "minimal",
        /// Also, no cell has two digits, so a filled cell loses its other candidates.
        Efficient = "efficient",
        /// Also, each house has each digit. Propagation finds hidden singles.
        #[default]
        Extended = "extended",
        /// Houses are stated through an auxiliary variable for each digit in each intersection of a
        /// box with a row or column. Propagation also finds locked candidates.
        Triad = "triad",
        /// Each cell has exactly one digit, and each house has each digit: 3,240 clauses on a 9x9.
        /// No clause keeps a digit from repeating, so propagation finds very little.
        ExactCell = "exact-cell",
    }
}

impl Encoding {
    /// Four encodings in order of propagation strength, weakest first. Lessons and comparisons show
    /// these by default.
    pub const LADDER: &[Self] = &[Self::Minimal, Self::Efficient, Self::Extended, Self::Triad];

    /// The encodings under which unit propagation deduces more than under this one, weakest first.
    pub(crate) fn stronger(self) -> &'static [Self] {
        match Self::LADDER.iter().position(|&other| other == self) {
            Some(position) => &Self::LADDER[position + 1..],
            // Exact-cell is not on the ladder, but the extended encoding has all its clauses.
            None => &[Self::Extended, Self::Triad],
        }
    }

    pub(super) fn limits_houses(self) -> bool {
        self != Self::ExactCell
    }

    pub(super) fn limits_cells(self) -> bool {
        self != Self::Minimal
    }

    pub(super) fn fills_houses(self) -> bool {
        matches!(self, Self::Extended | Self::Triad | Self::ExactCell)
    }
}

/// Whether variant rules are encoded one by one or in the light of each other. It does not affect
/// classic puzzles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strength {
    /// Each rule is encoded on its own, with no inference from other rules. Certificates use this.
    Direct,
    /// Like `Direct`, with the meanings that rules have in certificates of versions 1 and 2.
    DirectUpToVersion2,
    /// Rules are encoded using what the houses and other rules imply, which speeds up the search.
    #[default]
    Tuned,
}

/// Every choice that shapes a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub encoding: Encoding,
    pub at_most_one: AtMostOne,
    pub strength: Strength,
}

impl From<Encoding> for Style {
    fn from(encoding: Encoding) -> Self {
        Self { encoding, ..Self::default() }
    }
}
