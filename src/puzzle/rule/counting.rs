//! The arguments of a `count` rule: what it counts, and how many there must be.
//!
//! In `count 2-3 of 5 in r1c1-r1c4`, the amount is 2 to 3, and what is counted is the cells that
//! hold a 5. The amount may also be the digit in a cell, and the rule may count different digits
//! instead of cells.

use crate::puzzle::{Cell, Digits};

/// The arguments of [`RuleKind::Count`](crate::rules::RuleKind::Count).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Counting {
    /// How many there must be.
    pub amount: Amount,
    /// What is counted.
    pub of: Counted,
    /// If this is not empty, the rule's cells are split into lines of these lengths, and counting
    /// along each line stops at the first cell that does not match.
    pub runs: Vec<usize>,
}

/// How many cells or digits a [`Counting`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amount {
    /// From the first number to the second, both included.
    Between(u32, u32),
    /// As many as the digit in this cell.
    DigitOf(Cell),
}

/// What a [`Counting`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Counted {
    /// The cells that hold one of these digits.
    Digits(Digits),
    /// The cells that hold the same digit as this one.
    SameAs(Cell),
    /// The different digits.
    Distinct,
}

impl Counting {
    /// A count over all the rule's cells, wherever they lie.
    pub fn new(amount: Amount, of: Counted) -> Self {
        Self { amount, of, runs: Vec::new() }
    }

    /// The cells that it names besides those that are counted.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let amount = if let Amount::DigitOf(cell) = self.amount { Some(cell) } else { None };
        let model = if let Counted::SameAs(cell) = self.of { Some(cell) } else { None };
        amount.into_iter().chain(model)
    }
}

impl Default for Counting {
    fn default() -> Self {
        Self::new(Amount::Between(0, 0), Counted::Distinct)
    }
}
