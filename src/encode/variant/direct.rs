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
    formula.check_deadline()?;
    formula.over(&primitive.cells(), |formula| write_over_its_digits(formula, values, primitive))
}

fn write_over_its_digits(
    formula: &mut Formula,
    values: &mut CellValues,
    primitive: &Primitive,
) -> Result<(), Stop> {
    match primitive {
        Primitive::Allowed(cell, digits) => allowed(formula, *cell, *digits),
        Primitive::Different(cells) => different(formula, cells),
        Primitive::Relation(a, b, supports) => relation(formula, *a, *b, supports),
        &Primitive::Together((a, x), (b, y)) => {
            let first = formula.holds(a, x);
            let second = formula.holds(b, y);
            formula.implies(first, [second])?;
            formula.implies(second, [first])
        }
        Primitive::DigitSets(cells, sets) => one_of_sets(formula, cells, sets),
        Primitive::Cage(cells, total) => {
            match digit_sets::with_total(formula.digits(), cells.len()..=cells.len(), *total) {
                Some(sets) => one_of_sets(formula, cells, &sets),
                None => sum(formula, values, &Equation::total_of(cells, *total)),
            }
        }
        Primitive::Sum(equation) => sum(formula, values, equation),
        Primitive::Numeral(pill, shaft) => numeral(formula, values, pill, shaft),
        Primitive::Automaton(layers) => automaton::write(formula, layers),
        Primitive::Sandwich(house, total) => outside::sandwich(formula, values, house, *total),
        Primitive::XSum(house, total) => outside::x_sum(formula, values, house, *total),
        Primitive::Either(ways) => either(formula, values, ways),
        Primitive::Count(cells, terms) => counting::count(formula, values, cells, terms),
        Primitive::Anagram(first, second) => counting::anagram(formula, values, first, second),
        Primitive::Connected(cells, digits) => connectivity::connected(formula, cells, *digits),
        Primitive::Regions(labels, order) => connectivity::regions(formula, values, labels, *order),
    }
}

/// Writes a unit clause against each digit that the cell may not hold.
fn allowed(formula: &mut Formula, cell: Cell, digits: Digits) -> Result<(), Stop> {
    for digit in formula.digits() - digits {
        formula.clause([!formula.holds(cell, digit)])?;
    }
    Ok(())
}

fn different(formula: &mut Formula, cells: &[Cell]) -> Result<(), Stop> {
    // A group with more cells than digits is the pigeonhole problem, which a solver is very slow to
    // refute, so the contradiction is stated outright.
    if cells.len() > formula.digits().len() {
        return formula.clause([]);
    }
    for digit in formula.digits() {
        let places = formula.places(cells, digit);
        formula.at_most_one(&places)?;
        if cells.len() == formula.digits().len() && formula.style.encoding.fills_houses() {
            formula.clause(places)?;
        }
    }
    Ok(())
}

/// The support encoding of a relation between two cells: each digit of either cell implies that the
/// other holds a compatible digit. On a thermometer from a to b, for example, a=7 implies b=8 or
/// b=9.
///
/// `supports[d]` has the digits that b may hold when a holds d.
pub(super) fn relation(
    formula: &mut Formula,
    a: Cell,
    b: Cell,
    supports: &[Digits],
) -> Result<(), Stop> {
    let all = formula.digits();
    for digit in all {
        let in_b = supports[usize::from(digit.get())] & all;
        if in_b != all {
            formula.implies(formula.holds(a, digit), formula.options(b, in_b))?;
        }
        let in_a = all.such_that(|other| supports[usize::from(other.get())].contains(digit));
        if in_a != all {
            formula.implies(formula.holds(b, digit), formula.options(a, in_a))?;
        }
    }
    Ok(())
}

fn one_of_sets(formula: &mut Formula, cells: &[Cell], sets: &[Digits]) -> Result<(), Stop> {
    let contents = digit_sets::contents(formula, cells)?;
    digit_sets::choose(formula, &contents, sets, || Cell::write_all(cells))?;
    Ok(())
}

fn sum(formula: &mut Formula, values: &mut CellValues, equation: &Equation) -> Result<(), Stop> {
    let mut terms = Vec::with_capacity(equation.len());
    for (cell, weight) in equation.terms() {
        terms.push(values.get(formula, cell)?.times(weight));
    }
    Integer::total(formula, &terms, &(equation.total..=equation.total))?;
    Ok(())
}

/// Encodes a choice among alternatives. Each gets a selector variable that guards its clauses, and
/// at least one selector is true.
fn either(
    formula: &mut Formula,
    values: &mut CellValues,
    ways: &[Vec<Primitive>],
) -> Result<(), Stop> {
    let mut selectors = Vec::with_capacity(ways.len());
    for number in 1..=ways.len() {
        selectors.push(formula.fresh(|_| format!("way {number} of an either-or holds")));
    }
    formula.clause(selectors.iter().copied())?;
    for (way, selector) in ways.iter().zip(selectors) {
        for part in way {
            formula.under(Some(selector), |formula| write(formula, values, part))?;
        }
    }
    Ok(())
}

/// Encodes an arrow whose pill, read as one number, is the total of its shaft. Each way to fill the
/// pill either fixes that total, or is forbidden because the shaft cannot reach it.
fn numeral(
    formula: &mut Formula,
    values: &mut CellValues,
    pill: &[Cell],
    shaft: &[Cell],
) -> Result<(), Stop> {
    let [_, highest] = formula.digits().ends();
    let most = shaft.len() as i64 * highest.value();
    // A filling is a digit for each cell of the pill so far: its literals, and the number that
    // they spell.
    let mut fillings: Vec<(Vec<Lit>, i64)> = vec![(Vec::new(), 0)];
    for &cell in pill {
        let mut longer = Vec::new();
        for (lits, number) in &fillings {
            formula.spend(formula.shape().size())?;
            for digit in formula.digits() {
                let lits = [&lits[..], &[formula.holds(cell, digit)]].concat();
                let number = append(*number, digit);
                if number <= most {
                    longer.push((lits, number));
                } else {
                    formula.clause(lits.into_iter().map(|lit| !lit))?;
                }
            }
        }
        fillings = longer;
    }
    let mut terms = Vec::with_capacity(shaft.len());
    for &cell in shaft {
        terms.push(values.get(formula, cell)?);
    }
    let total = Integer::total(formula, &terms, &(0..=most))?;
    for (lits, number) in &fillings {
        total.equals_if(formula, lits, *number)?;
    }
    Ok(())
}

/// The number with the digit written after it. On a large grid, a digit may have two figures.
fn append(number: i64, digit: Digit) -> i64 {
    let shift = if digit.get() > 9 { 100 } else { 10 };
    number * shift + digit.value()
}
