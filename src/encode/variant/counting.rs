//! Encodes the `count` and `anagram` rules as cardinality constraints, which bound how many
//! literals are true.
//!
//! Each thing that may count gets a literal, such as "r1c1 is odd". A totalizer (see `integer.rs`)
//! adds the literals up, and the result is compared with a range, with a cell's digit or with
//! another count.

use super::integer::{CellValues, Integer};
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
    pub fn of(formula: &mut Formula, values: &mut CellValues, amount: Amount) -> Self {
        let [least, most] = match amount {
            Amount::Between(least, most) => {
                [least, most].map(|bound| Integer::constant(bound.into()))
            }
            Amount::DigitOf(cell) => [(); 2].map(|()| values.get(formula, cell)),
        };
        Self { least, most }
    }

    /// If the condition is true, the count is within the bounds.
    fn confine_if(&self, formula: &mut Formula, condition: Lit, count: &Integer) {
        self.least.at_most_if(formula, condition, count);
        count.at_most_if(formula, condition, &self.most);
    }

    /// The number of true literals is within the bounds.
    pub fn confine_number_of(&self, formula: &mut Formula, lits: &[Lit]) {
        let count = Integer::count(
            formula,
            lits,
            &(*self.least.bounds().start()..=*self.most.bounds().end()),
        );
        self.confine_if(formula, !Lit::FALSE, &count);
    }
}

pub(super) fn count(
    formula: &mut Formula,
    values: &mut CellValues,
    cells: &[Cell],
    counting: &Counting,
) -> Result<(), Stop> {
    let bounds = Bounds::of(formula, values, counting.amount);
    let mut lits: Vec<Lit> = match counting.of {
        // Split into cases by the digit in `model`, so that all rules on the same cells share one
        // counter per digit.
        Counted::SameAs(model) if model.layer().is_none() && counting.runs.is_empty() => {
            for digit in formula.shape().all_digits() {
                let is_case = formula.holds(model, digit);
                let count = values.occurrences(formula, cells, digit);
                bounds.confine_if(formula, is_case, &count);
                formula.go_on()?;
            }
            return Ok(());
        }
        Counted::SameAs(model) => {
            cells.iter().map(|&cell| values.equal(formula, model, cell)).collect()
        }
        Counted::Digits(digits) => {
            cells.iter().map(|&cell| formula.any_of(&formula.options(cell, digits))).collect()
        }
        Counted::Distinct => formula
            .digits()
            .iter()
            .map(|digit| formula.any_of(&formula.places(cells, digit)))
            .collect(),
    };
    // Along a line, a cell counts only if the one before it does.
    let mut start = 0;
    for &length in &counting.runs {
        (start + 1..start + length)
            .for_each(|position| lits[position] = formula.both(lits[position - 1], lits[position]));
        start += length;
    }
    bounds.confine_number_of(formula, &lits);
    Ok(())
}

pub(super) fn anagram(
    formula: &mut Formula,
    values: &mut CellValues,
    first: &[Cell],
    second: &[Cell],
) -> Result<(), Stop> {
    for digit in formula.digits() {
        let [a, b] = [first, second].map(|cells| values.occurrences(formula, cells, digit));
        a.at_most_if(formula, !Lit::FALSE, &b);
        b.at_most_if(formula, !Lit::FALSE, &a);
        formula.go_on()?;
    }
    Ok(())
}
