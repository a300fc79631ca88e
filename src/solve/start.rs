//! The first steps of every question: encode the rules as clauses, then run unit propagation on the
//! givens.
//!
//! The clauses of the rules are cached, so a file of similar puzzles is encoded only once on each
//! thread. Small classic puzzles also have a shortcut here, which often solves them without a SAT
//! solver.

use std::{cell::RefCell, sync::Arc};

use crate::{
    encode::{Encoding, Meter, Style, Variables, encode_rules},
    puzzle::{Grid, Puzzle, Shape},
    sat::{
        Deadline, Occurrences, Propagator, Stop,
        dense::{Dense, Outcome},
    },
};

/// The puzzle's clauses after unit propagation, or `None` on a contradiction.
pub(crate) fn propagate(
    puzzle: &Puzzle,
    style: Style,
    deadline: &Deadline,
) -> Result<Option<Propagator>, Stop> {
    Ok(with_givens(Propagator::new(rules(puzzle, style, deadline)?), puzzle))
}

/// The rules after propagating the puzzle's givens and pencil marks, or `None` on a contradiction.
pub(crate) fn with_givens(mut rules: Propagator, puzzle: &Puzzle) -> Option<Propagator> {
    let facts = Variables::of(puzzle.shape()).facts(puzzle).map(|(lit, _)| lit);
    rules.start(facts).is_ok().then_some(rules)
}

/// The clauses that a puzzle's rules have in one style of encoding.
struct CachedRules {
    /// The puzzle without its givens.
    puzzle: Puzzle,
    style: Style,
    clauses: Arc<Occurrences>,
}

/// The clauses of the puzzle's rules, from a small cache on each thread. Puzzles that differ only
/// in their givens and pencil marks share them.
pub(crate) fn rules(
    puzzle: &Puzzle,
    style: Style,
    deadline: &Deadline,
) -> Result<Arc<Occurrences>, Stop> {
    const KEPT: usize = 4;
    thread_local! {
        static RECENT: RefCell<Vec<CachedRules>> = const { RefCell::new(Vec::new()) };
    }
    RECENT.with_borrow_mut(|recent| {
        let known =
            recent.iter().find(|entry| entry.style == style && entry.puzzle.has_rules_of(puzzle));
        if let Some(entry) = known {
            return Ok(Arc::clone(&entry.clauses));
        }
        // A variant's formula may be large, so only the latest is kept.
        recent.retain(|entry| !entry.puzzle.is_variant());
        recent.truncate(KEPT - 1);
        let formula = encode_rules(puzzle, style, Meter::until(deadline)).whole()?;
        let clauses = Arc::new(Occurrences::new(formula.into_cnf()));
        let blank = puzzle.with_fitting_givens(Grid::empty(puzzle.shape()));
        recent.insert(0, CachedRules { puzzle: blank, style, clauses: Arc::clone(&clauses) });
        Ok(clauses)
    })
}

/// What [`without_search`] finds out about a puzzle.
pub(super) enum Shortcut {
    Unique(Grid),
    NoSolution,
    NeedsSearch,
}

/// Tries to solve a classic puzzle of up to 9x9 by unit propagation and failed-literal probing
/// alone.
///
/// This settles nearly every published puzzle, in less time than it takes to load varisat.
pub(super) fn without_search(puzzle: &Puzzle) -> Shortcut {
    thread_local! {
        static LATEST: RefCell<Option<(Shape, Dense)>> = const { RefCell::new(None) };
    }
    let shape = puzzle.shape();
    let variables = Variables::of(puzzle.shape());
    if shape.size() > 9 || puzzle.is_variant() {
        return Shortcut::NeedsSearch;
    }
    let outcome = LATEST.with_borrow_mut(|latest| {
        if latest.as_ref().is_none_or(|(known, _)| *known != shape) {
            let formula =
                encode_rules(puzzle, Encoding::Extended.into(), Meter::until(&Deadline::default()));
            *latest = Some((shape, Dense::new(formula.cnf())?));
        }
        let (_, dense) = latest.as_ref()?;
        Some(dense.settle(variables.facts(puzzle).map(|(lit, _)| lit)))
    });
    match outcome {
        None | Some(Outcome::Open) => Shortcut::NeedsSearch,
        Some(Outcome::Refuted) => Shortcut::NoSolution,
        Some(Outcome::Forced(trues)) => {
            let solution = variables.grid_of(trues);
            assert_eq!(puzzle.judge(&solution), Ok(()), "the forced cells are not a solution");
            Shortcut::Unique(solution)
        }
    }
}

/// The encoding that solves this kind of puzzle fastest.
pub(super) fn fastest_style(puzzle: &Puzzle) -> Style {
    if puzzle.is_variant() { Encoding::Extended.into() } else { Encoding::Triad.into() }
}
