//! Records which rule each clause expresses.
//!
//! A clause by itself is only a list of literals. Its [`Origin`] says, for example, that it comes
//! from "row 3 does not have 5 twice", so that lessons, hints and DIMACS comments can explain it.

use crate::puzzle::{Cell, Digit, HouseName, Puzzle, Rule, rule::Equation};

/// The rule that a clause expresses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The cell has a digit.
    CellFilled(Cell),
    /// The cell has no second digit.
    CellLimit(Cell),
    /// The house has the digit.
    HouseFilled(HouseName, Digit),
    /// The house does not have the digit twice.
    HouseLimit(HouseName, Digit),
    /// If a triad's variable is true, one of its cells holds the digit.
    TriadFilled(Triad),
    /// If one of a triad's cells holds the digit, the triad's variable is true and its other cells
    /// do not hold it.
    TriadLimit(Triad),
    Given,
    Marks,
    /// The variant rule with this index.
    Rule(usize),
    /// The sum with this index among those that follow from several rules and houses together.
    DerivedSum(usize),
    /// A known solution is ruled out.
    Blocking,
}

/// A sum that follows from several rules and houses together.
#[derive(Clone, Debug)]
pub struct DerivedSum {
    pub equation: Equation,
    /// The totals that were added or subtracted to get it. A formula that is only for solving
    /// leaves them out.
    pub sources: Vec<Source>,
}

/// One of the totals from which a derived sum follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    House(HouseName),
    /// The variant rule with this index.
    Rule(usize),
}

/// What a triad variable says: the digit is in one of the cells that a row or column shares with a
/// box or region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triad {
    pub line: HouseName,
    pub region: HouseName,
    pub digit: Digit,
}

impl Triad {
    /// Its cells in words, such as `row 2 of box 1`.
    pub fn place(self) -> String {
        let Self { line, region, .. } = self;
        match line {
            HouseName::Row(_, None) | HouseName::Column(_, None) => format!("{line} of {region}"),
            _ => format!("the part of {line} in {region}"),
        }
    }
}

impl Origin {
    /// What all clauses of this kind say.
    pub fn family(self, puzzle: &Puzzle) -> String {
        match self {
            Self::Rule(index) => Self::family_of(&puzzle.rules()[index]),
            _ => self.fixed_family(),
        }
    }

    pub fn family_of(rule: &Rule) -> String {
        format!("{} rules", rule.kind().keyword())
    }

    /// The part of the puzzle that its family is about. Several families may share one, as "each
    /// box has each digit" and "no digit is twice in a box" do.
    pub fn subject(self) -> &'static str {
        match self {
            Self::CellFilled(_) | Self::CellLimit(_) => "cells",
            Self::HouseFilled(house, _) | Self::HouseLimit(house, _) => match house {
                HouseName::Row(..) => "rows",
                HouseName::Column(..) => "columns",
                HouseName::Box(..) => "boxes",
                HouseName::Region(_) => "regions",
            },
            Self::TriadFilled(_) | Self::TriadLimit(_) => "triads",
            Self::Given | Self::Marks | Self::Blocking => "clues",
            Self::Rule(_) | Self::DerivedSum(_) => "variant rules",
        }
    }

    /// Like [`Origin::family`], without telling kinds of variant rule apart.
    pub fn fixed_family(self) -> String {
        let name = match self {
            Self::CellFilled(_) => "each cell has a digit",
            Self::CellLimit(_) => "no cell has two digits",
            Self::HouseFilled(house, _) => return format!("each {} has each digit", house.kind()),
            Self::HouseLimit(house, _) => {
                return format!("no digit is twice in a {}", house.kind());
            }
            Self::TriadFilled(_) => "a true triad has its digit",
            Self::TriadLimit(_) => "a digit makes its triad true, once",
            Self::Given => "givens",
            Self::Marks => "pencil marks",
            Self::Rule(_) => "variant rules",
            Self::DerivedSum(_) => "sums derived from several rules",
            Self::Blocking => "excluded solutions",
        };
        name.to_owned()
    }
}
