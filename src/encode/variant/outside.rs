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
    sat::Lit,
};

struct Run<'a> {
    house: &'a [Cell],
    inside: Vec<Lit>,
    /// `has_length[k]` says that k cells are inside.
    has_length: Vec<Lit>,
}

pub(super) fn sandwich(formula: &mut Formula, values: &mut CellValues, house: &[Cell], total: i64) {
    let size = house.len();
    // The crusts are the lowest and the highest digit. A span says that they are in two particular
    // cells.
    let crusts: Digits = [0, size - 1].into_iter().map(Digit::from_index).collect();
    let is_crust: Vec<Lit> =
        house.iter().map(|&cell| formula.any_of(&formula.options(cell, crusts))).collect();
    let ends = (0..size).flat_map(|first| (first + 1..size).map(move |last| (first, last)));
    let spans: Vec<_> = ends
        .map(|(first, last)| (first, last, formula.both(is_crust[first], is_crust[last])))
        .collect();
    for &(first, last, span) in &spans {
        formula
            .meaning(span, |_| format!("the sandwich is from {} to {}", house[first], house[last]));
    }
    let spans_where = |test: &dyn Fn(usize, usize) -> bool| -> Vec<Lit> {
        spans.iter().filter(|span| test(span.0, span.1)).map(|span| span.2).collect()
    };
    let all = spans_where(&|_, _| true);
    formula.clause(all.iter().copied());

    let mut inside = Vec::new();
    for (k, &crust) in is_crust.iter().enumerate() {
        formula.implies(crust, spans_where(&|first, last| k == first || k == last));
        let is_inside = formula.any_of(&spans_where(&|first, last| first < k && k < last));
        let is_outside = spans_where(&|first, last| k <= first || last <= k);
        is_outside.iter().for_each(|&span| formula.implies(span, [!is_inside]));
        formula.implies(!is_inside, is_outside);
        inside.push(is_inside);
    }
    let has_length = (0..size - 1)
        .map(|length| formula.any_of(&spans_where(&|first, last| last - first == length + 1)));
    let run = Run { house, inside, has_length: has_length.collect() };
    for (length, &lit) in run.has_length.iter().enumerate() {
        formula.meaning(lit, |_| {
            format!("the sandwich in {} has length {length}", Cell::write_all(house))
        });
    }
    formula.at_most_one(&run.has_length);
    let sets = digit_sets::with_total(formula.digits() - crusts, 0..=size - 2, total);
    run.require_total(formula, values, total, sets);
}

pub(super) fn x_sum(formula: &mut Formula, values: &mut CellValues, house: &[Cell], total: i64) {
    let first_digit = formula.options(house[0], formula.digits());
    let inside = (0..house.len()).map(|k| formula.any_of(&first_digit[k..])).collect();
    let never = formula.any_of(&[]);
    let run = Run { house, inside, has_length: [&[never], &first_digit[..]].concat() };
    let mut sets = digit_sets::with_total(formula.digits(), 1..=house.len(), total);
    if let Some(sets) = &mut sets {
        sets.retain(|set| set.contains(Digit::from_index(set.len() - 1)));
    }
    run.require_total(formula, values, total, sets);
}

impl Run<'_> {
    fn require_total(
        &self,
        formula: &mut Formula,
        values: &mut CellValues,
        total: i64,
        sets: Option<Vec<Digits>>,
    ) {
        let cells = || self.house.iter().copied().zip(self.inside.iter().copied());
        for (cell, inside) in cells() {
            formula.meaning(inside, |_| format!("{cell} is summed"));
        }
        let Some(sets) = sets else {
            let terms: Vec<_> = cells()
                .map(|(cell, inside)| values.get(formula, cell).only_if(formula, inside))
                .collect();
            Integer::total(formula, &terms, &(total..=total));
            return;
        };
        let mut contents = Vec::new();
        for digit in formula.digits() {
            // The house has each digit once, so the cell that holds it decides whether the run
            // does.
            let within: Vec<Lit> = cells()
                .map(|(cell, inside)| formula.both(formula.holds(cell, digit), inside))
                .collect();
            let is_held = formula.any_of(&within);
            formula.meaning(is_held, |_| {
                format!("{digit} is summed in {}", Cell::write_all(self.house))
            });
            cells().for_each(|(cell, inside)| {
                formula.clause([!formula.holds(cell, digit), inside, !is_held])
            });
            contents.push(is_held);
        }
        let selectors = digit_sets::choose(formula, &contents, &sets, || {
            format!("the summed cells of {}", Cell::write_all(self.house))
        });
        for (length, &has_length) in self.has_length.iter().enumerate() {
            let fitting = sets.iter().zip(&selectors).filter(|(set, _)| set.len() == length);
            let fitting: Vec<Lit> = fitting.map(|(_, &selector)| selector).collect();
            fitting.iter().for_each(|&selector| formula.implies(selector, [has_length]));
            formula.implies(has_length, fitting);
        }
    }
}
