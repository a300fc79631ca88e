//! Looks for a second solution of a puzzle whose first is known.

use super::{
    Solver,
    search::next_solution,
    start::{fastest_style, propagate},
};
use crate::{
    encode::Variables,
    puzzle::{Grid, Puzzle},
    sat::Stop,
};

impl Solver {
    /// A solution other than the known one, if there is any. The search may take so much effort, in
    /// bytes of proof, and then fails with [`Stop::OutOfEffort`].
    pub(crate) fn rival(
        &self,
        puzzle: &Puzzle,
        known: &Grid,
        effort: Option<usize>,
    ) -> Result<Option<Grid>, Stop> {
        let mut attempt = self.started().attempt();
        attempt.effort = effort;
        let state = propagate(puzzle, fastest_style(puzzle), &attempt.deadline)?;
        let mut solver = attempt.load(&state.expect("it has a solution"), puzzle)?;
        solver.block(Variables::of(puzzle.shape()).of_grid(known));
        next_solution(&mut solver, puzzle)
    }
}
