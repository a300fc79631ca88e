//! Encodes each primitive constraint on its own, without looking at the rest of the puzzle.
//!
//! The simple primitives are written here, and the others are passed to the modules for sums, digit
//! sets, automata, counting and connectivity. Certificates contain these clauses and are checked by
//! encoding again, so the clauses and their order must not change.

use super::{
    automaton, connectivity, counting, digit_sets,
    integer::{CellValues, Integer},
    outside,
};
use crate::{
    encode::{Formula, Origin},
    puzzle::{
        Cell, Digit, Digits,
        rule::{Equation, Primitive},
    },
    sat::{Lit, Stop},
};

pub(super) fn write_all(
    formula: &mut Formula,
    primitives: &[(Origin, Primitive)],
) -> Result<(), Stop> {
    let mut values = CellValues::default();
    for (origin, primitive) in primitives {
        write(formula.begin(*origin), &mut values, primitive)?;
    }
    Ok(())
}

pub(super) fn write(
    formula: &mut Formula,
    values: &mut CellValues,
    primitive: &Primitive,
) -> Result<(), Stop> {
    formula.over(&primitive.cells(), |formula| write_over_its_digits(formula, values, primitive))
}

fn write_over_its_digits(
    formula: &mut Formula,
    values: &mut CellValues,
    primitive: &Primitive,
) -> Result<(), Stop> {
    match primitive {
        &Primitive::Allowed(cell, digits) => {
            formula
                .options(cell, formula.digits() - digits)
                .into_iter()
                .for_each(|lit| formula.clause([!lit]));
        }
        Primitive::Different(cells) => different(formula, cells),
        Primitive::Relation(a, b, supports) => relation(formula, *a, *b, supports),
        &Primitive::Together((a, x), (b, y)) => {
            let first = formula.holds(a, x);
            let second = formula.holds(b, y);
            formula.implies(first, [second]);
            formula.implies(second, [first]);
        }
        Primitive::DigitSets(cells, sets) => one_of_sets(formula, cells, sets),
        Primitive::Cage(cells, total) => {
            match digit_sets::with_total(formula.digits(), cells.len()..=cells.len(), *total) {
                Some(sets) => one_of_sets(formula, cells, &sets),
                None => sum(formula, values, &Equation::total_of(cells, *total)),
            }
        }
        Primitive::Sum(equation) => sum(formula, values, equation),
        Primitive::Numeral(pill, shaft) => numeral(formula, values, pill, shaft)?,
        Primitive::Automaton(layers) => automaton::write(formula, layers)?,
        Primitive::Sandwich(house, total) => outside::sandwich(formula, values, house, *total),
        Primitive::XSum(house, total) => outside::x_sum(formula, values, house, *total),
        Primitive::Either(ways) => {
            // Each alternative gets a selector variable that guards its clauses, and at least one
            // selector is true.
            let selectors: Vec<Lit> = (1..=ways.len())
                .map(|way| formula.fresh(|_| format!("way {way} of an either-or holds")))
                .collect();
            formula.clause(selectors.iter().copied());
            for (way, selector) in ways.iter().zip(selectors) {
                formula.under(Some(selector), |formula| {
                    way.iter().try_for_each(|part| write(formula, values, part))
                })?;
            }
        }
        Primitive::Count(cells, terms) => counting::count(formula, values, cells, terms)?,
        Primitive::Anagram(first, second) => counting::anagram(formula, values, first, second)?,
        Primitive::Connected(cells, digits) => connectivity::connected(formula, cells, *digits)?,
        Primitive::Regions(labels, order) => {
            connectivity::regions(formula, values, labels, *order)?
        }
    }
    formula.go_on()
}

fn different(formula: &mut Formula, cells: &[Cell]) {
    // More cells than digits is the pigeonhole problem, which is very slow to refute, so say so
    // outright.
    if cells.len() > formula.digits().len() {
        return formula.clause([]);
    }
    for digit in formula.digits() {
        let places = formula.places(cells, digit);
        formula.at_most_one(&places);
        if cells.len() == formula.digits().len() && formula.style.encoding.fills_houses() {
            formula.clause(places);
        }
    }
}

/// The support encoding of a relation between two cells: each digit of either cell implies that the
/// other holds a compatible digit. On a thermometer from a to b, for example, a=7 implies b=8 or
/// b=9.
pub(super) fn relation(formula: &mut Formula, a: Cell, b: Cell, supports: &[Digits]) {
    let all = formula.digits();
    for digit in all {
        let in_a = all.such_that(|other| supports[usize::from(other.get())].contains(digit));
        for (cell, other, support) in
            [(a, b, supports[usize::from(digit.get())] & all), (b, a, in_a)]
        {
            if support != all {
                formula.implies(formula.holds(cell, digit), formula.options(other, support));
            }
        }
    }
}

fn one_of_sets(formula: &mut Formula, cells: &[Cell], sets: &[Digits]) {
    let contents = digit_sets::contents(formula, cells);
    digit_sets::choose(formula, &contents, sets, || Cell::write_all(cells));
}

fn sum(formula: &mut Formula, values: &mut CellValues, equation: &Equation) {
    let terms: Vec<_> =
        equation.terms().map(|(cell, weight)| values.get(formula, cell).times(weight)).collect();
    Integer::total(formula, &terms, &(equation.total..=equation.total));
}

/// Encodes an arrow whose pill, read as one number, is the total of its shaft. Each way to fill the
/// pill either fixes that total, or is forbidden because the shaft cannot reach it.
fn numeral(
    formula: &mut Formula,
    values: &mut CellValues,
    pill: &[Cell],
    shaft: &[Cell],
) -> Result<(), Stop> {
    let most = shaft.len() as i64 * formula.digits().ends()[1].value();
    let append =
        |number: i64, digit: Digit| number * if digit.get() > 9 { 100 } else { 10 } + digit.value();
    let mut fillings: Vec<(Vec<Lit>, i64)> = vec![(Vec::new(), 0)];
    for &cell in pill {
        let mut longer = Vec::new();
        for (lits, number) in &fillings {
            formula.charge(formula.shape().size())?;
            for digit in formula.digits() {
                let lits = [&lits[..], &[formula.holds(cell, digit)]].concat();
                match append(*number, digit) {
                    number if number <= most => longer.push((lits, number)),
                    _ => formula.clause(lits.into_iter().map(|lit| !lit)),
                }
            }
        }
        fillings = longer;
    }
    let terms: Vec<_> = shaft.iter().map(|&cell| values.get(formula, cell)).collect();
    let total = Integer::total(formula, &terms, &(0..=most));
    fillings.iter().for_each(|(lits, number)| total.equals_if(formula, lits, *number));
    Ok(())
}
