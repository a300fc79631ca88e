//! Generates new puzzles from a [`Recipe`] and a seed.
//!
//! We fill the grid with a random solution, and then remove givens in random order, keeping each
//! one without which there would be a second solution. If the result does not have the difficulty
//! or level that the recipe asks for, we start again.

use std::collections::VecDeque;

use super::{
    ClueKind, GenerateError, Recipe, Setter, clues,
    draft::{Draft, Turn},
    recipe::{ATTEMPTS, TECHNIQUE_ATTEMPTS},
    test_cases::{Making, with_digits_of},
};
use crate::{
    hint::{self, Difficulty, Practice, Rating, Technique},
    puzzle::{Cell, Grid, Puzzle, Verdict},
    sat::Stop,
};

/// A puzzle that is too hard can be made easier by putting givens back, but is then not minimal.
/// Classic puzzles up to 9x9 are quick to make, so this many are tried before resorting to that.
/// As many are tried for a contradiction that unit propagation misses.
const STRICT_ATTEMPTS: usize = 200;

/// How many other grids a drawn clue is tried on, to see that it says something.
const STRANGERS: usize = 6;
/// After a failed attempt, how many more are drafted together where that pays.
const DRAFTS_AHEAD: usize = 16;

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
        self.generate_from(recipe, number, None)
    }

    /// Like [`Setter::generate`], for a caller that may have the draft of the first attempt.
    pub(super) fn generate_from(
        &self,
        recipe: &Recipe,
        number: u64,
        first: Option<Draft>,
    ) -> Result<Puzzle, GenerateError> {
        let setter = self.started();
        let mut drafts = VecDeque::from_iter(first);
        let is_quick = recipe.frame.shape().size() <= 9 && !recipe.makes_variants();
        let attempts = if recipe.technique.is_some() { TECHNIQUE_ATTEMPTS } else { ATTEMPTS };
        let mut error = None;
        for attempt in 0..attempts {
            if drafts.is_empty() {
                let count =
                    if attempt > 0 && self.drafts_together(recipe) { DRAFTS_AHEAD } else { 1 };
                let turns = (attempt..attempt + count).map(|attempt| Turn { number, attempt });
                drafts.extend(setter.drafts(recipe, turns)?);
            }
            let mut draft = drafts.pop_front().expect("there is a draft for each turn");
            let Some(mut puzzle) = setter.make(recipe, &mut draft, attempt < STRICT_ATTEMPTS)?
            else {
                error.get_or_insert(GenerateError::OutOfReach);
                continue;
            };
            let Draft { solution, orbits, .. } = draft;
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

    /// A puzzle with the recipe's verdict and number of givens, if this attempt leads to one.
    fn make(
        &self,
        recipe: &Recipe,
        draft: &mut Draft,
        is_strict: bool,
    ) -> Result<Option<Puzzle>, Stop> {
        let Draft { solution, unique, wanted, orbits, random } = draft;
        let mut making = Making { setter: self, solution, orbits, random };
        if recipe.draws_clues() {
            let houses = recipe.frame.with_clues([]);
            let mut strangers = Vec::new();
            for _ in 0..STRANGERS {
                strangers.extend(self.random_solution(&houses, making.random)?);
            }
            let cages = [ClueKind::cages()];
            let kinds = if recipe.is_killer { &cages[..] } else { &recipe.clues };
            let drawn =
                clues::draw(&recipe.frame, kinds, recipe.is_killer, &strangers, &mut making);
            return drawn.map(Some);
        }
        let range = recipe.givens.clone().unwrap_or(0..=usize::MAX);
        let made = match recipe.verdict {
            Verdict::Multiple => making.ambiguous(unique, *wanted, *range.end())?,
            Verdict::None => {
                let mut made = making.unsolvable(unique, is_strict)?;
                if let Some(puzzle) = made.as_mut().filter(|_| recipe.givens.is_some()) {
                    making.thin_unsolvable(puzzle, *wanted)?;
                }
                made
            }
            _ => {
                making.stir(unique, *wanted, *range.end())?;
                Some(unique.clone())
            }
        };
        Ok(made.filter(|puzzle| range.contains(&puzzle.givens().filled_count())))
    }
}
