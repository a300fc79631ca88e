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
    deadline: Deadline,
) -> Result<Option<Propagator>, Stop> {
    let mut state = Propagator::new(rules(puzzle, style, deadline)?);
    let facts = Variables::of(puzzle.shape()).facts(puzzle).map(|(lit, _)| lit);
    Ok(state.start(facts).ok().map(|()| state))
}

/// The clauses of the puzzle's rules, from a small cache on each thread. Puzzles that differ only
/// in their givens and pencil marks share them.
pub(crate) fn rules(
    puzzle: &Puzzle,
    style: Style,
    deadline: Deadline,
) -> Result<Arc<Occurrences>, Stop> {
    const KEPT: usize = 4;
    thread_local! {
        static RECENT: RefCell<Vec<(Puzzle, Style, Arc<Occurrences>)>> = const { RefCell::new(Vec::new()) };
    }
    RECENT.with_borrow_mut(|recent| {
        if let Some((.., known)) =
            recent.iter().find(|entry| entry.1 == style && entry.0.has_rules_of(puzzle))
        {
            return Ok(Arc::clone(known));
        }
        // A variant's formula may be large, so only the latest is kept.
        recent.retain(|entry| !entry.0.is_variant());
        recent.truncate(KEPT - 1);
        let rules = Arc::new(Occurrences::new(
            encode_rules(puzzle, style, Meter::until(deadline)).whole()?.into_cnf(),
        ));
        recent.insert(
            0,
            (puzzle.with_givens(Grid::empty(puzzle.shape())), style, Arc::clone(&rules)),
        );
        Ok(rules)
    })
}

/// Tries to solve a classic puzzle of up to 9x9 by unit propagation and failed-literal probing
/// alone.
///
/// Returns `Some(Some(grid))` for the only solution, `Some(None)` if there is no solution, and
/// `None` if search is needed.
///
/// This settles nearly every published puzzle, in less time than it takes to load varisat.
pub(super) fn without_search(puzzle: &Puzzle) -> Option<Option<Grid>> {
    thread_local! {
        static LATEST: RefCell<Option<(Shape, Dense)>> = const { RefCell::new(None) };
    }
    let shape = puzzle.shape();
    let variables = Variables::of(puzzle.shape());
    (shape.size() <= 9 && !puzzle.is_variant()).then_some(())?;
    let outcome = LATEST.with_borrow_mut(|latest| {
        if latest.as_ref().is_none_or(|(known, _)| *known != shape) {
            let formula =
                encode_rules(puzzle, Encoding::Extended.into(), Meter::until(Deadline::default()));
            *latest = Some((shape, Dense::new(formula.cnf())?));
        }
        Some(latest.as_ref()?.1.settle(variables.facts(puzzle).map(|(lit, _)| lit)))
    });
    match outcome? {
        Outcome::Open => None,
        Outcome::Refuted => Some(None),
        Outcome::Forced(trues) => {
            let mut solution = Grid::empty(shape);
            trues
                .into_iter()
                .filter_map(|var| variables.candidate(var))
                .for_each(|(cell, digit)| solution.set(cell, Some(digit)));
            assert_eq!(puzzle.judge(&solution), Ok(()), "the forced cells are not a solution");
            Some(Some(solution))
        }
    }
}

/// The encoding that solves this kind of puzzle fastest.
pub(super) fn fastest_style(puzzle: &Puzzle) -> Style {
    if puzzle.is_variant() { Encoding::Extended.into() } else { Encoding::Triad.into() }
}
