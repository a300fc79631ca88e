//! The first steps of every question: encode, then propagate the clues.

use std::{cell::RefCell, sync::Arc};

use crate::{
    encode::{Encoding, Style, Variables, encode_rules},
    puzzle::{Puzzle, Shape},
    sat::{Occurrences, Propagator},
};

/// The puzzle's clauses after unit propagation, or `None` on a contradiction.
pub(crate) fn propagate(puzzle: &Puzzle, style: Style) -> Option<Propagator> {
    let mut state = Propagator::new(rules(puzzle, style));
    let facts = Variables::of(puzzle.shape()).facts(puzzle).map(|(lit, _)| lit);
    state.start(facts).ok().map(|()| state)
}

/// Classic puzzles of one shape differ only in their facts, so they share their rules.
pub(crate) fn rules(puzzle: &Puzzle, style: Style) -> Arc<Occurrences> {
    const KEPT: usize = 4;
    thread_local! {
        static RECENT: RefCell<Vec<(Shape, Style, Arc<Occurrences>)>> = const { RefCell::new(Vec::new()) };
    }
    let encode = || Arc::new(Occurrences::new(encode_rules(puzzle, style).into_cnf()));
    if puzzle.is_variant() {
        return encode();
    }
    RECENT.with_borrow_mut(|recent| {
        if let Some((.., known)) = recent.iter().find(|entry| (entry.0, entry.1) == (puzzle.shape(), style)) {
            return Arc::clone(known);
        }
        let rules = encode();
        recent.truncate(KEPT - 1);
        recent.insert(0, (puzzle.shape(), style, Arc::clone(&rules)));
        rules
    })
}

/// Like [`propagate`], in whichever encoding gets to the answer soonest.
pub(super) fn propagate_fastest(puzzle: &Puzzle) -> Option<Propagator> {
    // With many givens singles are mostly enough, and the extended encoding finds them in two thirds of the time.
    let shape = puzzle.shape();
    if shape.size() <= 9 && !puzzle.is_variant() && 3 * puzzle.givens().open_count() < 2 * shape.cell_count() {
        let state = propagate(puzzle, Encoding::Extended.into())?;
        if state.trail().len() == state.cnf().var_count() {
            return Some(state);
        }
    }
    propagate(puzzle, fastest_style(puzzle))
}

/// The encoding that solves this kind of puzzle fastest.
pub(super) fn fastest_style(puzzle: &Puzzle) -> Style {
    if puzzle.is_variant() { Encoding::Extended.into() } else { Encoding::Triad.into() }
}
