//! Generates new puzzles from a [`Recipe`] and a seed.
//!
//! We fill the grid with a random solution, and then remove givens in random order, keeping each
//! one without which there would be a second solution. If the result does not have the difficulty
//! or level that the recipe asks for, we start again.

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

use super::{NoSuchSymmetry, Setter, Symmetry, shuffle::shuffle};
use crate::{
    encode::{Encoding, Variables},
    hint::{self, Difficulty, Rating},
    puzzle::{Cell, Grid, Puzzle},
    sat::{Lit, Stop},
    solve::{self, Level},
};

/// How many puzzles are tried before giving up on the wanted level or difficulty.
const ATTEMPTS: usize = 3_000;
/// A puzzle that is too hard can be made easier by putting givens back, but is then not minimal.
/// Classic puzzles up to 9x9 are quick to make, so this many are tried before resorting to that.
const STRICT_ATTEMPTS: usize = 200;

/// After so many repeats in a row, a series takes its recipe to have no more puzzles.
pub(super) const MOST_REPEATS: usize = 1_000;

/// What kind of puzzles to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The shape, regions and rules. If it has givens, the solution agrees with them, but they need
    /// not stay as givens.
    pub frame: Puzzle,
    /// The same seed gives the same puzzles, within a release.
    pub seed: u64,
    /// The pattern of the givens.
    pub symmetry: Symmetry,
    /// The weakest level that solves each puzzle, if that matters.
    pub needs: Option<Level>,
    /// The difficulty that each puzzle must have, if that matters.
    ///
    /// Where minimal puzzles are too hard for it, as they mostly are above 9x9, some spare givens
    /// stay.
    pub difficulty: Option<Difficulty>,
    /// Whether cages with totals cover the grid, in place of givens. The cages do not follow the
    /// `symmetry`.
    pub is_killer: bool,
}

impl Recipe {
    /// Any minimal puzzles on this frame.
    pub fn new(frame: Puzzle, seed: u64) -> Self {
        Self {
            frame,
            seed,
            symmetry: Symmetry::None,
            needs: None,
            difficulty: None,
            is_killer: false,
        }
    }
}

/// Why no puzzle was generated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The frame has no solution.
    #[error("no grid of this size obeys these rules")]
    Unsolvable,
    /// The board lacks the recipe's symmetry.
    #[error(transparent)]
    Asymmetric(#[from] NoSuchSymmetry),
    /// Such puzzles are too rare, or there are none.
    #[error("none of {ATTEMPTS} minimal puzzles needed exactly the level {0}")]
    TooRare(Level),
    /// Work stopped early.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// Puzzles of this difficulty are too rare, or there are none.
    #[error("none of {ATTEMPTS} puzzles was {0}")]
    NoneRated(Difficulty),
    /// A [series](Setter::series) seems to have used up the recipe's puzzles.
    #[error("the last {MOST_REPEATS} were all repeats of earlier ones")]
    Exhausted,
}

impl Setter {
    /// Generates the puzzle with this number in the recipe's endless series. It has exactly one
    /// solution. No given is redundant, unless the symmetry or the difficulty calls for it.
    ///
    /// ```
    /// use satdoku::{Setter, Grid, Puzzle, Shape, Solver, Verdict, setting::Recipe};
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
        let mut orbits = recipe.symmetry.orbits(recipe.frame.shape())?;
        let is_quick =
            recipe.frame.shape().size() <= 9 && !recipe.frame.is_variant() && !recipe.is_killer;
        let mut error = None;
        for attempt in 0..ATTEMPTS {
            let solution = setter
                .random_solution(&recipe.frame, &mut random)?
                .ok_or(GenerateError::Unsolvable)?;
            let mut puzzle = recipe.frame.with_fitting_givens(solution.clone());
            shuffle(&mut orbits, &mut random);
            if recipe.is_killer {
                puzzle = setter.killer(&recipe.frame, &solution, &mut random)?;
            } else {
                setter.remove_spare(&mut puzzle, &orbits)?;
            }
            if let Some(wanted) = recipe.difficulty {
                let spare = if is_quick && attempt < STRICT_ATTEMPTS { &[] } else { &orbits[..] };
                if setter.ease(&mut puzzle, &solution, spare, wanted)? != wanted {
                    error.get_or_insert(GenerateError::NoneRated(wanted));
                    continue;
                }
            }
            if let Some(level) = recipe.needs
                && setter.solver().weakest_level(&puzzle)? != level
            {
                error = Some(GenerateError::TooRare(level));
                continue;
            }
            return Ok(puzzle);
        }
        Err(error.expect("there was an attempt"))
    }

    /// Puts givens back until the puzzle is no harder than wanted, and returns its difficulty. It
    /// fills the shortest prefix of `sets` that is enough.
    fn ease(
        &self,
        puzzle: &mut Puzzle,
        solution: &Grid,
        sets: &[Vec<Cell>],
        wanted: Difficulty,
    ) -> Result<Difficulty, Stop> {
        let rate = |puzzle: &Puzzle| {
            hint::rate(puzzle, solution, &self.solver().deadline()).map(Rating::difficulty)
        };
        let filled = |count: usize| {
            let mut givens = puzzle.givens().clone();
            for &cell in sets[..count].iter().flatten() {
                givens.put(cell, solution.get(cell));
            }
            puzzle.with_fitting_givens(givens)
        };
        // A given never makes a puzzle harder, so a binary search finds the fewest.
        let counts = Vec::from_iter(0..sets.len());
        let is_too_hard = |&count: &usize| rate(&filled(count)).is_ok_and(|found| found > wanted);
        *puzzle = filled(counts.partition_point(is_too_hard));
        rate(puzzle)
    }

    /// A random solution of the frame, if it has any. Some random digits that unit propagation
    /// accepts are placed, and the solver completes the grid. Whenever it cannot, a quarter of
    /// those digits are taken back.
    fn random_solution(
        &self,
        frame: &Puzzle,
        random: &mut ChaCha8Rng,
    ) -> Result<Option<Grid>, Stop> {
        let variables = Variables::of(frame.shape());
        let Some(mut state) =
            solve::propagate(frame, Encoding::Extended.into(), &self.solver().deadline())?
        else {
            return Ok(None);
        };
        let mut candidates: Vec<Lit> = variables.all().collect();
        shuffle(&mut candidates, random);
        let wanted = 3 * frame.shape().size() * frame.shape().grid_count();
        let mut scattered = Vec::new();
        for lit in candidates {
            let before = state.trail().len();
            if scattered.len() < wanted && state.is_open(lit.var()) {
                match state.assume(lit) {
                    Ok(()) => scattered.extend(variables.candidate(lit.var())),
                    Err(_) => state.undo_to(before),
                }
            }
        }
        loop {
            let mut givens = frame.givens().clone();
            for &(cell, digit) in &scattered {
                givens.put(cell, Some(digit));
            }
            let solution = self.solver().solve(&frame.with_fitting_givens(givens))?;
            if solution.is_some() || scattered.is_empty() {
                return Ok(solution);
            }
            scattered.truncate(scattered.len() * 3 / 4);
        }
    }
}
