//! Translates variant rules, such as cages and thermometers, into clauses.
//!
//! Each rule is first reduced to a few [`Primitive`]s, which are basic constraints such as "all
//! different" or a linear sum, so only those need an encoding. There are two ways to write them.
//! [`direct`] encodes each primitive on its own. [`tuned`] looks at all of them together, and
//! writes clauses that have the same solutions but speed up the search.
//!
//! Certificates contain the direct clauses, so the output of `direct` and of the modules that it
//! calls must not change. Improvements belong in `tuned`, `derived`, `region_shapes` and `sight`.

mod apart;
mod automaton;
#[cfg(test)]
mod budget_tests;
mod connectivity;
mod counting;
mod derived;
mod digit_sets;
mod direct;
mod integer;
mod outside;
mod region_shapes;
mod sight;
#[cfg(test)]
mod tests;
mod totals;
mod tuned;

use std::cell::{OnceCell, RefCell};

use super::{Formula, Origin, Strength};
use crate::{
    puzzle::{
        Puzzle, Rule,
        rule::{Context, Meanings, Primitive},
    },
    sat::Stop,
};
use integer::CellValues;

pub(super) fn rules(formula: &mut Formula, puzzle: &Puzzle) -> Result<(), Stop> {
    if puzzle.rules().is_empty() {
        return Ok(());
    }
    let primitives = primitives(formula, puzzle)?;
    if formula.style.strength == Strength::Tuned {
        // Tuning is optional, so it must not be the reason why a formula is too large.
        let without_rules = formula.clone();
        if formula.attempt(|formula| tuned::write_all(formula, puzzle, &primitives))? {
            return Ok(());
        }
        *formula = without_rules;
    }
    direct::write_all(formula, &primitives)
}

/// Writes the direct clauses of one primitive.
pub(super) fn primitive(formula: &mut Formula, primitive: &Primitive) -> Result<(), Stop> {
    direct::write(formula.begin(Origin::Rule(0)), &mut CellValues::default(), primitive)
}

/// The primitives of all rules, each with the rule that it comes from.
pub(super) fn primitives(
    formula: &mut Formula,
    puzzle: &Puzzle,
) -> Result<Vec<(Origin, Primitive)>, Stop> {
    let meanings = match formula.style.strength {
        Strength::DirectUpToVersion2 => Meanings::UpToVersion2,
        Strength::Direct | Strength::Tuned => Meanings::Current,
    };
    let context = Context::of(puzzle, meanings);
    let mut primitives = Vec::new();
    for (index, rule) in puzzle.rules().iter().enumerate() {
        for primitive in expand(formula, rule, &context)? {
            primitives.push((Origin::Rule(index), primitive));
        }
    }
    Ok(primitives)
}

/// The primitives of one rule. The work of finding them counts against the formula's limits.
///
/// The `puzzle` module knows nothing of [`Stop`]. It asks a callback whether to go on, and returns
/// an unfinished list after a refusal. This function turns that refusal back into an error.
fn expand(formula: &mut Formula, rule: &Rule, context: &Context) -> Result<Vec<Primitive>, Stop> {
    let formula = RefCell::new(formula);
    let first_stop = OnceCell::new();
    let may_spend = |literals| {
        if let Err(stop) = formula.borrow_mut().spend(literals) {
            first_stop.get_or_init(|| stop);
        }
        first_stop.get().is_none()
    };
    let primitives = rule.primitives(context, &may_spend);
    match first_stop.into_inner() {
        Some(stop) => Err(stop),
        None => Ok(primitives),
    }
}

/// Writes each rule and each derived sum as a self-contained group of clauses.
pub(super) fn apart(formula: &mut Formula, puzzle: &Puzzle) -> Result<(), Stop> {
    if puzzle.rules().is_empty() {
        return Ok(());
    }
    let primitives = primitives(formula, puzzle)?;
    apart::write_all(formula, puzzle, &primitives)
}
