//! Says how hard a step or a puzzle is, as a number ([`Rating`]) and as a word ([`Difficulty`]).
//!
//! A step is rated by the technique that it uses, and a puzzle by its hardest step. Ratings are
//! stored as whole tenths, so that they compare exactly.

use std::fmt;

use crate::named::named;

/// A number that grows with difficulty, on roughly the scale of Sudoku Explainer: from 1 to 12, in
/// tenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(pub(super) u8);

named! {
    /// A range of [`Rating`]s, in a word.
    #[derive(PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Difficulty {
        /// Up to 2.4: singles, and what one variant rule plainly says.
        Easy = "easy",
        /// Up to 3.4: locked candidates, pairs, X-wings and short sums.
        Medium = "medium",
        /// Up to 6.4: triples, quads, larger fish, wings and long sums.
        Hard = "hard",
        /// Up to 7.9: chains.
        Expert = "expert",
        /// Chains that branch, and search.
        Extreme = "extreme",
    }
}

impl Rating {
    /// The rating of a puzzle that has no empty cell.
    pub(super) const LOWEST: Self = Self(10);
    pub(crate) const HIGHEST: Self = Self(120);

    /// The ratings of singles. Players find a digit's last place in a box sooner than in a line, and
    /// both sooner than a cell's last digit.
    pub(super) const IN_BOX: Self = Self(12);
    pub(super) const IN_LINE: Self = Self(15);
    pub(super) const IN_CELL: Self = Self(23);

    /// The least rating of a step that no person would find.
    pub(super) const SEARCH: Self = Self(100);

    /// The rating of a step by search on a variant, which cites so many things: 5.3 for three, 9.6
    /// for twenty, and above that, beyond people.
    pub(super) fn of_citations(count: usize) -> Self {
        if count > 20 { Self::SEARCH } else { Self(46 + (5 * count / 2) as u8) }
    }

    /// The number, such as 7.2.
    pub fn get(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The named range that this rating falls in.
    pub fn difficulty(self) -> Difficulty {
        let fits = |difficulty: &Difficulty| self <= difficulty.ceiling();
        Difficulty::ALL.iter().copied().find(fits).unwrap_or(Difficulty::Extreme)
    }
}

impl Difficulty {
    /// Its highest rating.
    pub(crate) fn ceiling(self) -> Rating {
        match self {
            Self::Easy => Rating(24),
            Self::Medium => Rating(34),
            Self::Hard => Rating(64),
            Self::Expert => Rating(79),
            Self::Extreme => Rating::HIGHEST,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}", self.get())
    }
}

impl serde::Serialize for Rating {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.get())
    }
}
