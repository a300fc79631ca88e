//! The first steps of every question: encode, then propagate the clues.

use std::{cell::RefCell, sync::Arc};

use crate::{
    encode::{Encoding, Style, Variables, encode_rules},
    puzzle::{Puzzle, Shape},
    sat::{Occurrences, Propagator, Tuning},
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
        if !recent.iter().any(|entry| (entry.0, entry.1) == (puzzle.shape(), style)) {
            recent.truncate(KEPT - 1);
            recent.insert(0, (puzzle.shape(), style, encode()));
        }
        let entry = recent.iter().find(|entry| (entry.0, entry.1) == (puzzle.shape(), style));
        Arc::clone(&entry.expect("it was just added").2)
    })
}

pub(crate) fn knob<T: std::str::FromStr>(name: &str, default: T) -> T {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}

/// The encoding that solves this kind of puzzle fastest.
pub(super) fn fastest_style(puzzle: &Puzzle) -> Style {
    if knob("TRIAD", !puzzle.is_variant()) { Encoding::Triad.into() } else { Encoding::Extended.into() }
}

/// The settings of varisat that solve this kind of puzzle fastest.
pub(super) fn tuning(_puzzle: &Puzzle) -> Tuning {
    Tuning {
        activity_decay: knob("DECAY", 0.95),
        restart_interval: knob("RESTART", 128),
        reduce_interval: knob("REDUCE", 15000),
        guess_true: knob("GUESS", false),
    }
}
