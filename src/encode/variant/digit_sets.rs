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
    sat::Lit,
};

/// Beyond this many sets, adding up is cheaper than listing them.
const MAX_SETS: usize = 300;

/// For each digit, a variable that says one of the cells holds it.
pub(super) fn contents(formula: &mut Formula, cells: &[Cell]) -> Vec<Lit> {
    formula.digits().iter().map(|digit| formula.any_of(&formula.places(cells, digit))).collect()
}

/// Requires the digits held, as given by `contents`, to be exactly one of the sets, and returns a
/// selector for each set. `holder` names the group in the selectors' meanings.
pub(super) fn choose(
    formula: &mut Formula,
    contents: &[Lit],
    sets: &[Digits],
    holder: impl Fn() -> String,
) -> Vec<Lit> {
    let says = |set: &Digits| {
        format!(
            "{} hold {{{}}}",
            holder(),
            Vec::from_iter(set.iter().map(|digit| digit.to_string())).join(",")
        )
    };
    let selectors: Vec<Lit> = sets.iter().map(|set| formula.fresh(|_| says(set))).collect();
    formula.clause(selectors.iter().copied());
    for (digit, &is_held) in formula.digits().iter().zip(contents) {
        for (lit, wanted) in [(is_held, true), (!is_held, false)] {
            let agreeing =
                sets.iter().zip(&selectors).filter(|(set, _)| set.contains(digit) == wanted);
            let agreeing: Vec<Lit> = agreeing.map(|(_, &selector)| selector).collect();
            agreeing.iter().for_each(|&selector| formula.implies(selector, [lit]));
            formula.implies(lit, agreeing);
        }
    }
    selectors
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
        extend(&digits, size, total, Digits::NONE, &mut sets)?;
    }
    Some(sets)
}

fn extend(
    digits: &[Digit],
    size: usize,
    total: i64,
    chosen: Digits,
    sets: &mut Vec<Digits>,
) -> Option<()> {
    let sum = |digits: &[Digit]| digits.iter().map(|digit| digit.value()).sum::<i64>();
    if size > digits.len()
        || total < sum(&digits[..size])
        || total > sum(&digits[digits.len() - size..])
    {
        return Some(());
    }
    if size == 0 {
        sets.push(chosen);
        return (sets.len() <= MAX_SETS).then_some(());
    }
    let lowest = digits[0];
    let rest = &digits[1..];
    extend(rest, size - 1, total - lowest.value(), chosen | Digits::only(lowest), sets)?;
    extend(rest, size, total, chosen, sets)
}
