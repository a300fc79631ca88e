//! Encodes the `count` and `anagram` rules as cardinality constraints, which bound how many
//! literals are true.
//!
//! Each thing that may count gets a literal, such as "r1c1 is odd". A totalizer (see `integer.rs`)
//! adds the literals up, and the result is compared with a range, with a cell's digit or with
//! another count.

use super::{
    digit_sets,
    integer::{CellValues, Integer},
};
use crate::{
    encode::Formula,
    puzzle::{Amount, Cell, Counted, Counting},
    sat::{Lit, Stop},
};

/// The least and the most that a count may come to.
pub(super) struct Bounds {
    least: Integer,
    most: Integer,
}

impl Bounds {
    pub fn of(
        formula: &mut Formula,
        values: &mut CellValues,
        amount: Amount,
    ) -> Result<Self, Stop> {
        match amount {
            Amount::Between(least, most) => Ok(Self {
                least: Integer::constant(least.into()),
                most: Integer::constant(most.into()),
            }),
            Amount::DigitOf(cell) => {
                let digit = values.get(formula, cell)?;
                Ok(Self { least: digit.clone(), most: digit })
            }
        }
    }

    /// If the condition is true, the count is within the bounds.
    fn confine_if(
        &self,
        formula: &mut Formula,
        condition: Lit,
        count: &Integer,
    ) -> Result<(), Stop> {
        self.least.at_most_if(formula, condition, count)?;
        count.at_most_if(formula, condition, &self.most)
    }

    /// The number of true literals is within the bounds.
    pub fn confine_number_of(&self, formula: &mut Formula, lits: &[Lit]) -> Result<(), Stop> {
        let widest = *self.least.bounds().start()..=*self.most.bounds().end();
        let count = Integer::count(formula, lits, &widest)?;
        self.confine_if(formula, Lit::TRUE, &count)
    }
}

pub(super) fn count(
    formula: &mut Formula,
    values: &mut CellValues,
    cells: &[Cell],
    counting: &Counting,
) -> Result<(), Stop> {
    let bounds = Bounds::of(formula, values, counting.amount)?;
    if let Counted::SameAs(model) = counting.of
        && model.layer().is_none()
        && counting.runs.is_empty()
    {
        // The count is split into cases by the digit in `model`, so that all rules on the same
        // cells share one counter per digit.
        for digit in formula.shape().all_digits() {
            let is_case = formula.holds(model, digit);
            let count = values.occurrences(formula, cells, digit)?;
            bounds.confine_if(formula, is_case, &count)?;
        }
        return Ok(());
    }

    let mut lits = Vec::new();
    match counting.of {
        Counted::SameAs(model) => {
            for &cell in cells {
                lits.push(values.equal(formula, model, cell)?);
            }
        }
        Counted::Digits(digits) => {
            for &cell in cells {
                lits.push(formula.any_of(&formula.options(cell, digits))?);
            }
        }
        Counted::Distinct => lits = digit_sets::contents(formula, cells)?,
    }
    // Along a line, a cell counts only if the one before it does.
    let mut start = 0;
    for &length in &counting.runs {
        for position in start + 1..start + length {
            lits[position] = formula.both(lits[position - 1], lits[position])?;
        }
        start += length;
    }
    bounds.confine_number_of(formula, &lits)
}

pub(super) fn anagram(
    formula: &mut Formula,
    values: &mut CellValues,
    first: &[Cell],
    second: &[Cell],
) -> Result<(), Stop> {
    for digit in formula.digits() {
        let in_first = values.occurrences(formula, first, digit)?;
        let in_second = values.occurrences(formula, second, digit)?;
        in_first.at_most_if(formula, Lit::TRUE, &in_second)?;
        in_second.at_most_if(formula, Lit::TRUE, &in_first)?;
    }
    Ok(())
}
