//! From a puzzle to clauses, and from a model back to a grid.
//!
//! There is one variable for each *candidate*: a cell and a digit. This module
//! alone knows their numbers. Solving, export, proofs and lessons all read the
//! same [`Formula`], in which every clause remembers its [`Origin`].

mod classic;
mod dimacs;
mod formula;
mod origin;
mod triad;
mod variables;
mod variant;

pub use dimacs::{Comments, DecodeError, Decoded, Dimacs, DimacsError, Numbering};
pub use formula::Formula;
pub use origin::Origin;
pub use variables::Variables;
pub use variant::Strength;

use crate::{puzzle::Puzzle, sat::AtMostOne};

/// Which clauses state the rules of Sudoku.
///
/// All four have the same solutions. Each adds clauses that follow from the
/// ones before, so that unit propagation sees more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoding {
    /// Each cell has a digit, and no digit is twice in a house. Propagation finds naked singles.
    Minimal,
    /// Also, no cell has two digits, so a filled cell loses its other candidates.
    Efficient,
    /// Also, each house has each digit. Propagation finds hidden singles.
    #[default]
    Extended,
    /// A variable for each digit in each intersection of a box with a line.
    /// Propagation finds locked candidates.
    Triad,
}

impl Encoding {
    /// Every encoding, weakest first.
    pub const ALL: &[Self] = &[Self::Minimal, Self::Efficient, Self::Extended, Self::Triad];

    /// The encoding's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Minimal => "minimal",
            Self::Efficient => "efficient",
            Self::Extended => "extended",
            Self::Triad => "triad",
        }
    }

    fn limits_cells(self) -> bool {
        self != Self::Minimal
    }

    fn fills_houses(self) -> bool {
        matches!(self, Self::Extended | Self::Triad)
    }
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

/// The clauses for the houses and variant rules, without givens or pencil marks.
pub fn encode_rules(puzzle: &Puzzle, style: Style) -> Formula {
    let mut formula = Formula::new(puzzle.shape(), style);
    classic::cells(&mut formula);
    if style.encoding == Encoding::Triad {
        triad::houses(&mut formula, &puzzle.houses());
    } else {
        classic::houses(&mut formula, &puzzle.houses());
    }
    variant::rules(&mut formula, puzzle);
    formula
}

/// The whole puzzle: its rules, then a unit clause for each given and each digit marked out.
pub fn encode(puzzle: &Puzzle, style: Style) -> Formula {
    let mut formula = encode_rules(puzzle, style);
    for (lit, origin) in Variables::of(puzzle.shape()).facts(puzzle) {
        formula.begin(origin).clause([lit]);
    }
    formula
}
