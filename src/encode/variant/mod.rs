//! Variant rules as clauses.
//!
//! Each rule's definition states it as a few [`Primitive`]s, and only those have
//! clauses. [`direct`] writes each primitive on its own. [`tuned`] looks at all
//! of them together, and adds what helps a solver.
//!
//! Certificates hold the direct clauses. So `direct` and the writers that it
//! calls are frozen: tuning belongs in `tuned`, `derived` and `sight`.

mod automaton;
mod derived;
mod digit_sets;
mod direct;
mod integer;
mod outside;
mod sight;
#[cfg(test)]
mod tests;
mod tuned;

use super::{Formula, Origin, Strength};
use crate::puzzle::{Puzzle, rule::Primitive};

pub(super) fn rules(formula: &mut Formula, puzzle: &Puzzle) {
    if puzzle.rules().is_empty() {
        return;
    }
    let regions = puzzle.regions();
    let lowered = puzzle.rules().iter().enumerate().flat_map(|(index, rule)| {
        rule.primitives(puzzle.shape(), &regions).into_iter().map(move |primitive| (Origin::Rule(index), primitive))
    });
    let primitives: Vec<(Origin, Primitive)> = lowered.collect();
    match formula.style.strength {
        Strength::Direct => direct::write_all(formula, &primitives),
        Strength::Tuned => tuned::write_all(formula, puzzle, &primitives),
    }
}
