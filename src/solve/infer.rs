//! Finds the cells and candidates that a puzzle forces, at five levels of inference.
//!
//! The three weakest levels are unit propagation on ever stronger encodings. The fourth adds
//! failed-literal probing: assume a candidate, and remove it if propagation reaches a conflict. The
//! last calls the SAT solver to find what all solutions have in common, which is known as the
//! formula's *backbone*.

use super::{
    Partial, Solver,
    search::{Attempt, next_solution},
    start::{fastest_style, propagate},
};
use crate::{
    encode::{Encoding, Variables},
    named::named,
    puzzle::{Grid, Marks, Puzzle},
    sat::{Lit, Propagator, Stop},
};

named! {
    /// How hard to look for forced cells. Each level finds all that the one before it finds.
    #[derive(Default, PartialOrd, Ord)]
    #[non_exhaustive]
    pub enum Level {
        /// Naked singles: unit propagation on the efficient encoding.
        Naked = "naked",
        /// Also hidden singles: unit propagation on the extended encoding.
        #[default]
        Singles = "singles",
        /// Also locked candidates: unit propagation on the triad encoding.
        Locked = "locked",
        /// Also drop each candidate from which singles reach a contradiction.
        Probing = "probing",
        /// The cells that are equal in every solution, by SAT calls.
        Exact = "exact",
    }
}

/// Which candidates the exact level must decide.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// Only whether each cell has one digit or several, which takes far fewer calls.
    Cells,
    Candidates,
}

impl Solver {
    /// The grid with every cell filled that the level forces, or `None` for a contradiction.
    pub(crate) fn cells_forced(&self, puzzle: &Puzzle, level: Level) -> Partial<Option<Grid>> {
        self.infer(puzzle, level, Detail::Cells).map(|marks| marks.as_ref().map(Marks::singles))
    }

    /// The candidates that the level leaves, or `None` for a contradiction.
    pub(crate) fn candidates_left(&self, puzzle: &Puzzle, level: Level) -> Partial<Option<Marks>> {
        self.infer(puzzle, level, Detail::Candidates)
    }

    /// The weakest level that fills the whole grid, for a puzzle known to be unique.
    pub(crate) fn weakest_level(&self, puzzle: &Puzzle) -> Result<Level, Stop> {
        for &level in Level::ALL.iter().filter(|&&level| level < Level::Exact) {
            let forced = self.cells_forced(puzzle, level).finished()?;
            if forced.is_some_and(|grid| grid.is_complete()) {
                return Ok(level);
            }
        }
        Ok(Level::Exact)
    }

    fn infer(&self, puzzle: &Puzzle, level: Level, detail: Detail) -> Partial<Option<Marks>> {
        let attempt = self.started().attempt();
        let deadline = &attempt.deadline;
        let variables = Variables::of(puzzle.shape());
        let style = match level {
            Level::Naked => Encoding::Efficient.into(),
            Level::Singles | Level::Probing => Encoding::Extended.into(),
            Level::Locked => Encoding::Triad.into(),
            Level::Exact => fastest_style(puzzle),
        };
        let mut state = match propagate(puzzle, style, deadline) {
            Ok(Some(state)) => state,
            Ok(None) => return Partial::complete(None),
            Err(stop) => {
                let allowed = Marks::from_fn(puzzle.shape(), |cell| puzzle.allowed(cell));
                return Partial { found: Some(allowed), stop: Some(stop) };
            }
        };
        let standing = |state: &Propagator| variables.marks(|lit| !state.is_false(lit));
        let outcome = match level {
            Level::Exact => exact(&state, puzzle, detail, &attempt),
            Level::Probing => {
                let lits: Vec<Lit> = variables.all().collect();
                match state.probe(&lits, deadline, |_, _, _| {}) {
                    Ok(Ok(())) => Ok(Some(standing(&state))),
                    Ok(Err(_conflict)) => Ok(None),
                    Err(stop) => Err(stop),
                }
            }
            _ => Ok(Some(standing(&state))),
        };
        match outcome {
            Ok(marks) => Partial::complete(marks),
            Err(stop) => Partial { found: Some(standing(&state)), stop: Some(stop) },
        }
    }
}

/// Collects the candidates that occur in solutions, or returns `None` if there is no solution.
///
/// It need not visit every solution. After each one, a new clause demands something not yet seen:
/// another digit in a cell on which all solutions so far agree, or with `Detail::Candidates`, a
/// candidate that none of them used.
fn exact(
    state: &Propagator,
    puzzle: &Puzzle,
    detail: Detail,
    attempt: &Attempt,
) -> Result<Option<Marks>, Stop> {
    let variables = Variables::of(puzzle.shape());
    let mut solver = attempt.load(state, puzzle)?;
    let mut seen = vec![false; variables.count()];
    let mut common: Option<Grid> = None;
    while let Some(solution) = next_solution(&mut solver, puzzle)? {
        for lit in variables.of_grid(&solution) {
            seen[lit.var().index()] = true;
        }
        let common = common.get_or_insert_with(|| solution.clone());
        common.keep_common(&solution);
        match detail {
            Detail::Cells => solver.add_clause(variables.of_grid(common).map(|lit| !lit)),
            Detail::Candidates => {
                solver.add_clause(variables.all().filter(|lit| !seen[lit.var().index()]))
            }
        }
    }
    if common.is_none() {
        return Ok(None);
    }
    Ok(Some(variables.marks(|lit: Lit| seen[lit.var().index()])))
}
