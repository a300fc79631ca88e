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
    let mut primitives: Vec<(Origin, Primitive)> = Vec::new();
    for (index, rule) in puzzle.rules().iter().enumerate() {
        // Some rules compare each of their cells with the others.
        if !formula.afford(rule.cells().len().saturating_pow(2)) {
            return;
        }
        let lowered = rule.primitives(puzzle.shape(), &regions, &|literals| formula.spend(literals));
        if !formula.spend(4 * lowered.len()) {
            return;
        }
        primitives.extend(lowered.into_iter().map(|primitive| (Origin::Rule(index), primitive)));
    }
    match formula.style.strength {
        Strength::Direct => direct::write_all(formula, &primitives),
        Strength::Tuned => tuned::write_all(formula, puzzle, &primitives),
    }
}
