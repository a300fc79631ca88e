//! Generates new puzzles from a [`Recipe`] and a seed.
//!
//! We fill the grid with a random solution, and then remove givens in random order, keeping each
//! one without which there would be a second solution. If the result does not have the difficulty
//! or level that the recipe asks for, we start again.

use std::ops::RangeInclusive;

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{
    ClueKind, NoSuchSymmetry, Setter, Symmetry, clues,
    shuffle::shuffle,
    test_cases::{self, Making, given_count, with_digits_of},
};
use crate::{
    encode::{Encoding, Variables},
    hint::{self, Difficulty, Practice, Rating, Technique},
    puzzle::{Cell, Grid, Puzzle, Verdict},
    sat::{Lit, Stop},
    solve::{self, Level},
};

/// How many puzzles are tried before giving up on the wanted level or difficulty.
const ATTEMPTS: usize = 3_000;
/// A puzzle that is too hard can be made easier by putting givens back, but is then not minimal.
/// Classic puzzles up to 9x9 are quick to make, so this many are tried before resorting to that.
/// As many are tried for a contradiction that unit propagation misses.
const STRICT_ATTEMPTS: usize = 200;

/// Some techniques come up in only one puzzle of thousands.
const TECHNIQUE_ATTEMPTS: usize = 20_000;
/// How many other grids a drawn clue is tried on, to see that it says something.
const STRANGERS: usize = 6;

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
    /// A technique that the hints of each puzzle must use, with no step that is harder. Spare givens
    /// stay where they take the place of harder steps.
    pub technique: Option<Technique>,
    /// The kinds of variant clue to draw. They take the place of givens as far as they can. None is
    /// spare, unless that takes a long search to show. They do not follow the `symmetry`.
    pub clues: Vec<ClueKind>,
    /// Whether cages with totals cover the grid, in place of givens. The cages do not follow the
    /// `symmetry`.
    pub is_killer: bool,
    /// How many givens each puzzle has, if that matters. Spare givens then stay. Puzzles spread
    /// evenly over the range, as far as they can.
    pub givens: Option<RangeInclusive<usize>>,
    /// The verdict that each puzzle has. One with no solution has no two givens that clash, and
    /// where that is possible, no contradiction that unit propagation finds.
    pub verdict: Verdict,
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
            technique: None,
            clues: Vec::new(),
            is_killer: false,
            givens: None,
            verdict: Verdict::Unique,
        }
    }

    /// Why no puzzle can follow the recipe, if that is plain.
    fn objection(&self) -> Option<String> {
        if let Some(error) = self.clues.iter().find_map(|kind| kind.check(&self.frame).err()) {
            return Some(error.to_string());
        }
        let is_unique = self.verdict == Verdict::Unique;
        let problem = if self.verdict == Verdict::Unknown {
            "the verdict must be unique, multiple or none"
        } else if !is_unique && (self.needs.is_some() || self.difficulty.is_some()) {
            "only a unique puzzle has a level or a difficulty"
        } else if self.technique.is_some() && (!is_unique || self.difficulty.is_some()) {
            "a puzzle for a technique is unique, and has the difficulty of that technique"
        } else if self.is_killer && (!is_unique || self.givens.is_some()) {
            "a killer is unique, and has no chosen number of givens"
        } else if self.is_killer && !self.clues.is_empty() {
            "a killer has only cages"
        } else if !self.clues.is_empty() && (!is_unique || self.givens.is_some()) {
            "a puzzle of drawn clues is unique, and has no chosen number of givens"
        } else {
            return test_cases::objection(&self.frame, self.givens.as_ref()?, self.verdict);
        };
        Some(problem.to_owned())
    }

    /// Whether its puzzles have more than the usual houses and givens.
    pub fn makes_variants(&self) -> bool {
        self.frame.is_variant() || self.is_killer || !self.clues.is_empty()
    }

    /// A random number of givens from the range, or else 0, which stands for as few as possible.
    fn wanted_givens(&self, random: &mut ChaCha8Rng) -> usize {
        let Some(range) = &self.givens else { return 0 };
        let choices = self.frame.shape().cell_count().min(*range.end()) - range.start() + 1;
        range.start() + (random.next_u64() % choices as u64) as usize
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
    /// Puzzles that use this technique are too rare, or there are none.
    #[error("none of {TECHNIQUE_ATTEMPTS} puzzles had a step by {0}, and none that was harder")]
    NoneWith(Technique),
    /// The recipe asks for something impossible; the text says what.
    #[error("{0}")]
    Impossible(String),
    /// Puzzles with these givens and this verdict are too rare, or there are none.
    #[error("none of {ATTEMPTS} attempts gave that verdict with that number of givens")]
    OutOfReach,
    /// A [series](Setter::series) seems to have used up the recipe's puzzles.
    #[error("the last {MOST_REPEATS} were all repeats of earlier ones")]
    Exhausted,
}

impl Setter {
    /// Generates the puzzle with this number in the recipe's endless series. By default it has
    /// exactly one solution, and no given is redundant unless the recipe calls for it.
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
        if let Some(problem) = recipe.objection() {
            return Err(GenerateError::Impossible(problem));
        }
        let setter = self.started();
        let mut random = ChaCha8Rng::seed_from_u64(recipe.seed);
        random.set_stream(number);
        let mut orbits = recipe.symmetry.orbits(recipe.frame.shape())?;
        let is_quick = recipe.frame.shape().size() <= 9 && !recipe.makes_variants();
        let attempts = if recipe.technique.is_some() { TECHNIQUE_ATTEMPTS } else { ATTEMPTS };
        let mut error = None;
        for attempt in 0..attempts {
            let solution = setter
                .random_solution(&recipe.frame, &mut random)?
                .ok_or(GenerateError::Unsolvable)?;
            shuffle(&mut orbits, &mut random);
            let making = Making {
                setter: &setter,
                solution: &solution,
                orbits: &mut orbits,
                random: &mut random,
            };
            let Some(mut puzzle) = make(recipe, making, attempt < STRICT_ATTEMPTS)? else {
                error.get_or_insert(GenerateError::OutOfReach);
                continue;
            };
            if let Some(wanted) = recipe.difficulty {
                let is_strict = recipe.givens.is_some() || (is_quick && attempt < STRICT_ATTEMPTS);
                let spare = if is_strict { &[] } else { &orbits[..] };
                if setter.ease(&mut puzzle, &solution, spare, wanted)? != wanted {
                    error.get_or_insert(GenerateError::NoneRated(wanted));
                    continue;
                }
            }
            if let Some(wanted) = recipe.technique {
                let spare = if recipe.givens.is_some() { &[] } else { &orbits[..] };
                if !setter.suit(&mut puzzle, &solution, spare, wanted)? {
                    error.get_or_insert(GenerateError::NoneWith(wanted));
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

    /// Puts givens back in place of the steps that are harder than the technique, from `sets`.
    /// Returns whether the puzzle then has a step of it.
    fn suit(
        &self,
        puzzle: &mut Puzzle,
        solution: &Grid,
        sets: &[Vec<Cell>],
        wanted: Technique,
    ) -> Result<bool, Stop> {
        loop {
            let cell = match hint::practice(puzzle, solution, wanted, &self.solver().deadline())? {
                Practice::Suits => return Ok(true),
                Practice::Lacks => return Ok(false),
                Practice::TooHard(cell) => cell,
            };
            let Some(cells) = sets.iter().find(|cells| cells.contains(&cell)) else {
                return Ok(false);
            };
            *puzzle = with_digits_of(solution, cells, puzzle);
        }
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
            hint::rate(puzzle, solution, wanted.ceiling(), &self.solver().deadline())
                .map(Rating::difficulty)
        };
        let filled = |count: usize| with_digits_of(solution, &sets[..count].concat(), puzzle);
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

/// A puzzle with the recipe's verdict and number of givens, if this attempt leads to one.
fn make(recipe: &Recipe, mut making: Making<'_>, is_strict: bool) -> Result<Option<Puzzle>, Stop> {
    if recipe.is_killer || !recipe.clues.is_empty() {
        let houses = recipe.frame.with_clues([]);
        let mut strangers = Vec::new();
        for _ in 0..STRANGERS {
            strangers.extend(making.setter.random_solution(&houses, making.random)?);
        }
        let cages = [ClueKind::cages()];
        let kinds = if recipe.is_killer { &cages[..] } else { &recipe.clues };
        let drawn = clues::draw(&recipe.frame, kinds, recipe.is_killer, &strangers, &mut making);
        return drawn.map(Some);
    }
    let range = recipe.givens.clone().unwrap_or(0..=usize::MAX);
    let wanted = recipe.wanted_givens(making.random);
    let mut unique = recipe.frame.with_fitting_givens(making.solution.clone());
    let made = match recipe.verdict {
        Verdict::Multiple => {
            making.thin(&mut unique, 0, usize::MAX)?;
            making.ambiguous(&unique, wanted, *range.end())?
        }
        Verdict::None => {
            making.thin(&mut unique, wanted, usize::MAX)?;
            let mut made = making.unsolvable(&unique, is_strict)?;
            if let Some(puzzle) = made.as_mut().filter(|_| recipe.givens.is_some()) {
                making.thin_unsolvable(puzzle, wanted)?;
            }
            made
        }
        _ => {
            making.thin(&mut unique, wanted, *range.end())?;
            Some(unique)
        }
    };
    Ok(made.filter(|puzzle| range.contains(&given_count(puzzle))))
}
