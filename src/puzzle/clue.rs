//! Treats a puzzle's givens, pencil marks and variant rules as one list of clues.
//!
//! A puzzle can be split into its clues and rebuilt from any subset of them. That is how one asks
//! which clues contradict each other, or which can be removed without losing uniqueness.

use std::fmt;

use super::{Cell, Digit, Digits, Extras, Grid, Marks, Puzzle, Rule};

/// One thing that a setter added to the houses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// A given digit, written `r4c7=2`.
    Given(Cell, Digit),
    /// A cell's pencil marks, written `marks r4c7 1 2 5`.
    Marks(Cell, Digits),
    /// A variant rule, written as its line in a rules file.
    Rule(Rule),
}

impl Clue {
    /// The cells that the clue is drawn on; none for a whole-grid rule.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Given(cell, _) | Self::Marks(cell, _) => std::slice::from_ref(cell),
            Self::Rule(rule) if rule.kind().is_whole_grid() => &[],
            Self::Rule(rule) => rule.cells(),
        }
    }
}

impl Marks {
    /// Whether a player's digit, or all of a cell's pencil marks, are missing from these.
    pub(crate) fn rule_out(&self, entry: &Clue) -> bool {
        match *entry {
            Clue::Given(cell, digit) => !self.get(cell).contains(digit),
            Clue::Marks(cell, digits) => (digits & self.get(cell)).is_empty(),
            Clue::Rule(_) => false,
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(cell, digit) => write!(f, "{cell}={digit}"),
            Self::Marks(cell, digits) => {
                write!(f, "marks {cell}")?;
                digits.iter().try_for_each(|digit| write!(f, " {digit}"))
            }
            Self::Rule(rule) => rule.fmt(f),
        }
    }
}

impl Puzzle {
    /// The givens, then the pencil marks, then the rules.
    pub fn clues(&self) -> Vec<Clue> {
        let givens = self.givens.filled().map(|(cell, digit)| Clue::Given(cell, digit));
        let marks = self.marked_cells().map(|(cell, digits)| Clue::Marks(cell, digits));
        givens.chain(marks).chain(self.rules().iter().cloned().map(Clue::Rule)).collect()
    }

    /// The cells whose pencil marks exclude a digit.
    pub(crate) fn marked_cells(&self) -> impl Iterator<Item = (Cell, Digits)> {
        let shape = self.shape();
        let marks = self.marks().into_iter();
        let all = marks.flat_map(move |marks| shape.cells().zip(marks.in_order().iter().copied()));
        all.filter(move |&(_, digits)| digits != shape.all_digits())
    }

    /// The same houses with only these clues, which must fit the grid.
    pub(crate) fn with_clues<'a>(&self, clues: impl IntoIterator<Item = &'a Clue>) -> Self {
        let regions = self.irregular_regions().map(<[_]>::to_vec);
        let layers = self.layers().to_vec();
        let frame = Extras { regions, layers, ..Extras::default() };
        let extras = (frame != Extras::default()).then(|| Box::new(frame));
        let mut puzzle = Self { givens: Grid::empty(self.shape()), extras };
        for clue in clues {
            match clue {
                &Clue::Given(cell, digit) => puzzle.givens.put(cell, Some(digit)),
                &Clue::Marks(cell, digits) => puzzle.narrow(cell, digits),
                Clue::Rule(rule) => puzzle.extras.get_or_insert_default().rules.push(rule.clone()),
            }
        }
        puzzle
    }
}
