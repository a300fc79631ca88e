//! Variant rules as clauses.
//!
//! [`lower`] turns each rule into a few [`Primitive`]s, and only those know
//! clauses. [`direct`] writes each primitive on its own. [`tuned`] looks at all
//! of them together, and adds what helps a solver.
//!
//! Certificates hold the direct clauses. So `lower`, `direct` and the writers
//! that it calls are frozen: tuning belongs in `tuned`, `derived` and `sight`.

mod automaton;
mod derived;
mod digit_sets;
mod direct;
mod integer;
mod lower;
mod outside;
mod primitive;
mod sight;
#[cfg(test)]
mod tests;
mod tuned;

use super::{Formula, Origin};
use crate::puzzle::Puzzle;
use primitive::Primitive;

/// How much is written for variant rules. Classic puzzles are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strength {
    /// Each rule's own clauses, and nothing that needs a second rule to justify it.
    Direct,
    #[default]
    Tuned,
}

pub(super) fn rules(formula: &mut Formula, puzzle: &Puzzle) {
    if puzzle.rules().is_empty() {
        return;
    }
    let lowered = puzzle.rules().iter().enumerate().flat_map(|(index, rule)| {
        lower::lower(rule, puzzle).into_iter().map(move |primitive| (Origin::Rule(index), primitive))
    });
    let primitives: Vec<(Origin, Primitive)> = lowered.collect();
    match formula.style.strength {
        Strength::Direct => direct::write_all(formula, &primitives),
        Strength::Tuned => tuned::write_all(formula, puzzle, &primitives),
    }
}
