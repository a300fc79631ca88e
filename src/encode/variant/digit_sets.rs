//! Encodes a group of different cells by listing the sets of digits that it may hold.
//!
//! A two-cell cage with total 5 holds {1,4} or {2,3}. One auxiliary variable per digit says that
//! the group holds that digit, and one *selector* variable per set says that the group holds
//! exactly that set. People reason about killer cages in the same way, and it lets a solver learn
//! clauses about a cage as a whole.

use std::ops::RangeInclusive;

use crate::{
    encode::Formula,
    puzzle::{Cell, Digit, Digits},
    sat::{Lit, Stop},
};

/// Beyond this many sets, adding up is cheaper than listing them.
const MAX_SETS: usize = 300;

/// For each digit, a variable that says one of the cells holds it.
pub(super) fn contents(formula: &mut Formula, cells: &[Cell]) -> Result<Vec<Lit>, Stop> {
    let mut contents = Vec::with_capacity(formula.digits().len());
    for digit in formula.digits() {
        contents.push(formula.any_of(&formula.places(cells, digit))?);
    }
    Ok(contents)
}

/// Requires the digits held, as given by `contents`, to be exactly one of the sets, and returns a
/// selector for each set. `holder` names the group in the selectors' meanings.
pub(super) fn choose(
    formula: &mut Formula,
    contents: &[Lit],
    sets: &[Digits],
    holder: impl Fn() -> String,
) -> Result<Vec<Lit>, Stop> {
    let says = |set: &Digits| {
        let digits: Vec<String> = set.iter().map(|digit| digit.to_string()).collect();
        format!("{} hold {{{}}}", holder(), digits.join(","))
    };
    let selectors: Vec<Lit> = sets.iter().map(|set| formula.fresh(|_| says(set))).collect();
    formula.clause(selectors.iter().copied())?;
    for (digit, &is_held) in formula.digits().iter().zip(contents) {
        tie_to_sets(formula, is_held, sets, &selectors, |set| set.contains(digit))?;
        tie_to_sets(formula, !is_held, sets, &selectors, |set| !set.contains(digit))?;
    }
    Ok(selectors)
}

/// Makes the literal true exactly when a set that passes the test is selected.
pub(super) fn tie_to_sets(
    formula: &mut Formula,
    lit: Lit,
    sets: &[Digits],
    selectors: &[Lit],
    test: impl Fn(Digits) -> bool,
) -> Result<(), Stop> {
    let mut passing = Vec::new();
    for (&set, &selector) in sets.iter().zip(selectors) {
        if test(set) {
            formula.implies(selector, [lit])?;
            passing.push(selector);
        }
    }
    formula.implies(lit, passing)
}

/// Every subset of `digits` with a size in `sizes` and this total, unless there are too many.
pub(super) fn with_total(
    digits: Digits,
    sizes: RangeInclusive<usize>,
    total: i64,
) -> Option<Vec<Digits>> {
    let digits: Vec<Digit> = digits.iter().collect();
    let mut sets = Vec::new();
    for size in sizes {
        extend(&digits, size, total, Digits::NONE, &mut sets).ok()?;
    }
    Some(sets)
}

/// There are more than `MAX_SETS` sets.
struct TooManySets;

/// Adds to `sets` each way to extend `chosen` by `size` of the digits that add up to `total`. The
/// digits must be in rising order.
fn extend(
    digits: &[Digit],
    size: usize,
    total: i64,
    chosen: Digits,
    sets: &mut Vec<Digits>,
) -> Result<(), TooManySets> {
    let sum = |digits: &[Digit]| digits.iter().map(|digit| digit.value()).sum::<i64>();
    let is_out_of_reach = size > digits.len()
        || total < sum(&digits[..size])
        || total > sum(&digits[digits.len() - size..]);
    if is_out_of_reach {
        return Ok(());
    }
    if size == 0 {
        if sets.len() == MAX_SETS {
            return Err(TooManySets);
        }
        sets.push(chosen);
        return Ok(());
    }
    // The lowest digit is either in the set or not.
    let lowest = digits[0];
    let rest = &digits[1..];
    extend(rest, size - 1, total - lowest.value(), chosen | Digits::only(lowest), sets)?;
    extend(rest, size, total, chosen, sets)
}
