//! Translates variant rules, such as cages and thermometers, into clauses.
//!
//! Each rule is first reduced to a few [`Primitive`]s, which are basic constraints such as "all different" or a linear
//! sum, so only those need an encoding. There are two ways to write them. [`direct`] encodes each primitive on its own.
//! [`tuned`] looks at all of them together, and writes clauses that have the same solutions but speed up the search.
//!
//! Certificates contain the direct clauses, so the output of `direct` and of the modules that it calls must not change.
//! Improvements belong in `tuned`, `derived`, `region_shapes` and `sight`.

mod apart;
mod automaton;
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
mod tuned;

pub use apart::Source;

use super::{Formula, Origin, Strength};
use crate::puzzle::{
    Puzzle,
    rule::{Context, Meanings, Primitive},
};

pub(super) fn rules(formula: &mut Formula, puzzle: &Puzzle) {
    let Some(primitives) = primitives(formula, puzzle) else { return };
    match formula.style.strength {
        Strength::Direct | Strength::DirectUpToVersion2 => direct::write_all(formula, &primitives),
        Strength::Tuned => tuned::write_all(formula, puzzle, &primitives),
    }
}

/// The primitives of all rules, unless there are no rules or the meter stops.
fn primitives(formula: &Formula, puzzle: &Puzzle) -> Option<Vec<(Origin, Primitive)>> {
    if puzzle.rules().is_empty() {
        return None;
    }
    let meanings = match formula.style.strength {
        Strength::DirectUpToVersion2 => Meanings::UpToVersion2,
        Strength::Direct | Strength::Tuned => Meanings::Current,
    };
    let context = Context::of(puzzle, meanings);
    let mut primitives = Vec::new();
    for (index, rule) in puzzle.rules().iter().enumerate() {
        // Some rules compare each of their cells with the others.
        formula.afford(rule.cells().len().saturating_pow(2)).then_some(())?;
        let lowered = rule.primitives(&context, &|literals| formula.spend(literals));
        formula.spend(4 * lowered.len()).then_some(())?;
        primitives.extend(lowered.into_iter().map(|primitive| (Origin::Rule(index), primitive)));
    }
    Some(primitives)
}

/// Writes each rule and each derived sum as a self-contained group of clauses, and returns each derived sum's sources.
pub(super) fn apart(formula: &mut Formula, puzzle: &Puzzle) -> Vec<Vec<Source>> {
    primitives(formula, puzzle).map_or_else(Vec::new, |primitives| apart::write_all(formula, puzzle, &primitives))
}
