//! Hands the clauses that unit propagation leaves to a SAT solver, and reads its models back as
//! grids.
//!
//! The solver's heuristics are tuned here for each kind of puzzle. Every grid is checked against
//! the rules, without the encoder, before it is returned.

use std::sync::Arc;

use crate::{
    encode::Candidates,
    puzzle::{Digit, Grid, Puzzle},
    sat::{Deadline, OutsideSolver, Propagator, SatSolver, Stop, Tuning},
};

/// How one search is to be run.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub deadline: Deadline,
    /// A limit on work, in bytes of proof.
    pub effort: Option<usize>,
    pub outside: Option<Arc<OutsideSolver>>,
}

impl Attempt {
    /// A solver with the clauses that propagation has left.
    pub fn load(&self, state: &Propagator, puzzle: &Puzzle) -> Result<SatSolver, Stop> {
        match &self.outside {
            Some(program) => SatSolver::outside(state, Arc::clone(program), &self.deadline),
            None => SatSolver::with_effort(state, tuning(puzzle), &self.deadline, self.effort),
        }
    }
}

/// The settings of varisat that suit this kind of puzzle.
pub(crate) fn tuning(puzzle: &Puzzle) -> Tuning {
    match puzzle.rules() {
        // The hardest large grids take many thousands of conflicts. They gain from variable
        // activities that decay slowly, and from few restarts.
        [] if puzzle.shape().size() > 16 => Tuning {
            activity_decay: 0.99,
            reduce_interval: 4_000,
            guess_true: true,
            restart_interval: 1_000,
            is_reversed: true,
        },
        // Guessing that a cell holds a digit settles far more than guessing that it does not.
        [] => Tuning { guess_true: true, ..Tuning::USUAL },
        // Sum rules lead to long learnt clauses, of which few stay useful, so those are deleted
        // more often.
        _ => Tuning { activity_decay: 0.985, reduce_interval: 2_000, ..Tuning::USUAL },
    }
}

/// The solver's next model as a grid. It panics if the grid breaks a rule, as that means a bug in
/// the encoding.
pub(super) fn next_solution(solver: &mut SatSolver, puzzle: &Puzzle) -> Result<Option<Grid>, Stop> {
    Ok(next_with_extra_digits(solver, puzzle)?.map(|(solution, _)| solution))
}

pub(super) fn next_with_extra_digits(
    solver: &mut SatSolver,
    puzzle: &Puzzle,
) -> Result<Option<(Grid, Vec<Digit>)>, Stop> {
    let Some(model) = solver.solve()? else { return Ok(None) };
    let candidates = Candidates::of(puzzle.domain());
    let solution = candidates.grid.grid(|lit| model.is_true(lit));
    let extra = candidates.extra_digits(|lit| model.is_true(lit));
    assert_eq!(
        puzzle.judge_with(&solution, &extra),
        Ok(()),
        "a model of the clauses is not a solution"
    );
    Ok(Some((solution, extra)))
}
