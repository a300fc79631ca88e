//! Encodes sandwich and X-sum clues, which give the total of a run of cells whose extent depends on
//! the solution.
//!
//! A sandwich sums the digits between the 1 and the 9 of a row or column (on a 9x9). An X-sum sums
//! the first x digits, where x is the first digit. Each cell gets an auxiliary variable that says
//! it is *inside* the run. The digits inside must then form one of the sets with the right total,
//! and the size of that set is the run's length. If there are too many such sets to list, the cells
//! inside are added up as integers instead.

use super::{
    digit_sets,
    integer::{CellValues, Integer},
};
use crate::{
    encode::Formula,
    puzzle::{Cell, Digit, Digits},
    sat::{Lit, Stop},
};

/// The cells of a house that a clue adds up.
struct Run<'a> {
    house: &'a [Cell],
    /// `inside[k]` says that the cell `house[k]` is in the run.
    inside: Vec<Lit>,
    /// `has_length[k]` says that k cells are inside.
    has_length: Vec<Lit>,
}

/// One possible extent of a sandwich.
struct Span {
    first: usize,
    last: usize,
    /// This says that the crusts are at the positions `first` and `last` of the house.
    lit: Lit,
}

/// The literals of the spans that pass a test.
fn spans_where(spans: &[Span], test: impl Fn(&Span) -> bool) -> Vec<Lit> {
    spans.iter().filter(|span| test(span)).map(|span| span.lit).collect()
}

pub(super) fn sandwich(
    formula: &mut Formula,
    values: &mut CellValues,
    house: &[Cell],
    total: i64,
) -> Result<(), Stop> {
    let size = house.len();
    // The crusts are the lowest and the highest digit.
    let crusts: Digits = [0, size - 1].into_iter().map(Digit::from_index).collect();
    let mut is_crust = Vec::with_capacity(size);
    for &cell in house {
        is_crust.push(formula.any_of(&formula.options(cell, crusts))?);
    }
    let mut spans = Vec::new();
    for first in 0..size {
        for last in first + 1..size {
            let lit = formula.both(is_crust[first], is_crust[last])?;
            formula.meaning(lit, |_| {
                format!("the sandwich is from {} to {}", house[first], house[last])
            });
            spans.push(Span { first, last, lit });
        }
    }
    formula.clause(spans.iter().map(|span| span.lit))?;

    let mut inside = Vec::with_capacity(size);
    for (k, &crust) in is_crust.iter().enumerate() {
        formula.implies(crust, spans_where(&spans, |span| k == span.first || k == span.last))?;
        let around = spans_where(&spans, |span| span.first < k && k < span.last);
        let is_inside = formula.any_of(&around)?;
        let elsewhere = spans_where(&spans, |span| k <= span.first || span.last <= k);
        for &span in &elsewhere {
            formula.implies(span, [!is_inside])?;
        }
        formula.implies(!is_inside, elsewhere)?;
        inside.push(is_inside);
    }

    let mut has_length = Vec::with_capacity(size - 1);
    for length in 0..size - 1 {
        let fitting = spans_where(&spans, |span| span.last - span.first == length + 1);
        let lit = formula.any_of(&fitting)?;
        formula.meaning(lit, |_| {
            format!("the sandwich in {} has length {length}", Cell::write_all(house))
        });
        has_length.push(lit);
    }
    formula.at_most_one(&has_length)?;
    let sets = digit_sets::with_total(formula.digits() - crusts, 0..=size - 2, total);
    Run { house, inside, has_length }.require_total(formula, values, total, sets)
}

pub(super) fn x_sum(
    formula: &mut Formula,
    values: &mut CellValues,
    house: &[Cell],
    total: i64,
) -> Result<(), Stop> {
    // The cell at position k is inside if the first digit is greater than k.
    let first_digit = formula.options(house[0], formula.digits());
    let mut inside = Vec::with_capacity(house.len());
    for k in 0..house.len() {
        inside.push(formula.any_of(&first_digit[k..])?);
    }
    let never = formula.any_of(&[])?;
    let has_length = [&[never], &first_digit[..]].concat();
    let mut sets = digit_sets::with_total(formula.digits(), 1..=house.len(), total);
    if let Some(sets) = &mut sets {
        // The first digit is in the run, so a set of x digits must contain x.
        sets.retain(|set| set.contains(Digit::from_index(set.len() - 1)));
    }
    Run { house, inside, has_length }.require_total(formula, values, total, sets)
}

impl Run<'_> {
    /// Each cell of the house, with the literal that says it is inside.
    fn cells(&self) -> impl Iterator<Item = (Cell, Lit)> {
        self.house.iter().copied().zip(self.inside.iter().copied())
    }

    /// Requires the digits inside to add up to the total. `sets` lists the sets of digits that do,
    /// unless there are too many.
    fn require_total(
        &self,
        formula: &mut Formula,
        values: &mut CellValues,
        total: i64,
        sets: Option<Vec<Digits>>,
    ) -> Result<(), Stop> {
        for (cell, inside) in self.cells() {
            formula.meaning(inside, |_| format!("{cell} is summed"));
        }
        match sets {
            Some(sets) => self.hold_one_of(formula, &sets),
            None => self.add_up_to(formula, values, total),
        }
    }

    fn add_up_to(
        &self,
        formula: &mut Formula,
        values: &mut CellValues,
        total: i64,
    ) -> Result<(), Stop> {
        let mut terms = Vec::with_capacity(self.house.len());
        for (cell, inside) in self.cells() {
            let digit = values.get(formula, cell)?;
            terms.push(digit.only_if(formula, inside)?);
        }
        Integer::total(formula, &terms, &(total..=total))?;
        Ok(())
    }

    fn hold_one_of(&self, formula: &mut Formula, sets: &[Digits]) -> Result<(), Stop> {
        let mut contents = Vec::new();
        for digit in formula.digits() {
            let mut places_inside = Vec::with_capacity(self.house.len());
            for (cell, inside) in self.cells() {
                places_inside.push(formula.both(formula.holds(cell, digit), inside)?);
            }
            let is_held = formula.any_of(&places_inside)?;
            formula.meaning(is_held, |_| {
                format!("{digit} is summed in {}", Cell::write_all(self.house))
            });
            // The house has each digit once, so if a cell outside the run holds it, the run does
            // not.
            for (cell, inside) in self.cells() {
                formula.clause([!formula.holds(cell, digit), inside, !is_held])?;
            }
            contents.push(is_held);
        }
        let holder = || format!("the summed cells of {}", Cell::write_all(self.house));
        let selectors = digit_sets::choose(formula, &contents, sets, holder)?;
        for (length, &has_length) in self.has_length.iter().enumerate() {
            let fits = |set: Digits| set.len() == length;
            digit_sets::tie_to_sets(formula, has_length, sets, &selectors, fits)?;
        }
        Ok(())
    }
}
