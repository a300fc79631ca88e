//! New puzzles: a random solution, with givens removed in random order.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{Setter, Symmetry};
use crate::{
    encode::{Encoding, Variables},
    puzzle::{Grid, Puzzle},
    sat::{Lit, TimedOut},
    solve::{self, Level},
};

/// How many minimal puzzles are tried for one that needs the wanted level.
const ATTEMPTS: usize = 3_000;

/// What kind of puzzles to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The shape, regions and rules. Any givens only steer the solution.
    pub frame: Puzzle,
    /// The same seed gives the same puzzles, within a release.
    pub seed: u64,
    /// The pattern of the givens.
    pub symmetry: Symmetry,
    /// The weakest level that solves each puzzle, if that matters.
    pub needs: Option<Level>,
}

impl Recipe {
    /// Any minimal puzzles on this frame.
    pub fn new(frame: Puzzle, seed: u64) -> Self {
        Self { frame, seed, symmetry: Symmetry::None, needs: None }
    }
}

/// Why no puzzle was generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The frame has no solution.
    #[error("no grid of this size obeys these rules")]
    Unsolvable,
    /// Such puzzles are too rare, or there are none.
    #[error("none of {ATTEMPTS} minimal puzzles needed exactly the level {0}")]
    TooRare(Level),
    /// Time ran out.
    #[error(transparent)]
    TimedOut(#[from] TimedOut),
}

impl Setter {
    /// The puzzle with this number in the recipe's endless series: unique, and with no given to spare.
    ///
    /// ```
    /// use satdoku::{Setter, Grid, Puzzle, Recipe, Shape, Solver, Verdict};
    ///
    /// let recipe = Recipe::new(Puzzle::new(Grid::empty(Shape::new(2, 3)?)), 7);
    /// let puzzle = Setter::new(Solver::new()).generate(&recipe, 0)?;
    /// assert_eq!(Solver::new().check(&puzzle).verdict(), Verdict::Unique);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the request cannot be met, or not in time. Set a time limit above 16x16.
    pub fn generate(&self, recipe: &Recipe, number: u64) -> Result<Puzzle, GenerateError> {
        let setter = self.started();
        let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
        random.set_stream(number);
        let mut orbits = recipe.symmetry.orbits(recipe.frame.shape());
        let mut attempts = 0;
        loop {
            let solution = setter.random_solution(&recipe.frame, &mut random)?.ok_or(GenerateError::Unsolvable)?;
            let mut puzzle = recipe.frame.with_givens(solution);
            shuffle(&mut orbits, &mut random);
            setter.remove_spare(&mut puzzle, &orbits)?;
            attempts += 1;
            match recipe.needs {
                Some(level) if setter.solver().weakest_level(&puzzle)? != level => {
                    if attempts == ATTEMPTS {
                        return Err(GenerateError::TooRare(level));
                    }
                }
                _ => return Ok(puzzle),
            }
        }
    }

    /// Scatters digits that survive propagation, and lets the solver complete as many of them as it can.
    fn random_solution(&self, frame: &Puzzle, random: &mut ChaCha8Rng) -> Result<Option<Grid>, TimedOut> {
        let variables = Variables::of(frame.shape());
        let Some(mut state) = solve::propagate(frame, Encoding::Extended.into(), self.solver().deadline())? else {
            return Ok(None);
        };
        let mut candidates: Vec<Lit> = variables.all().collect();
        shuffle(&mut candidates, random);
        let mut scattered = Vec::new();
        for lit in candidates {
            let before = state.trail().len();
            if scattered.len() < 3 * frame.shape().size() && state.is_open(lit.var()) {
                match state.assume(lit) {
                    Ok(()) => scattered.extend(variables.candidate(lit.var())),
                    Err(_) => state.undo_to(before),
                }
            }
        }
        loop {
            let mut givens = frame.givens().clone();
            scattered.iter().for_each(|&(cell, digit)| givens.set(cell, Some(digit)));
            let solution = self.solver().solve(&frame.with_givens(givens))?;
            if solution.is_some() || scattered.is_empty() {
                return Ok(solution);
            }
            scattered.truncate(scattered.len() * 3 / 4);
        }
    }
}

fn shuffle<T>(items: &mut [T], random: &mut ChaCha8Rng) {
    for last in 1..items.len() {
        items.swap(last, (random.next_u64() % (last as u64 + 1)) as usize);
    }
}
