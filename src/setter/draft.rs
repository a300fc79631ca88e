//! The first stage of every attempt at a puzzle: a random solution, with its spare givens removed.
//!
//! That is most of the work for a classic puzzle, and many drafts can share the kernel. Each attempt
//! has random numbers of its own, so it does not matter which are made together.

use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

use super::{GenerateError, Recipe, Setter, filling::is_empty_classic, thinning::Thinning};
use crate::{
    puzzle::{Cell, Grid, Puzzle, Verdict},
    shuffle::shuffle,
};

/// Which attempt at which puzzle of a recipe's series.
#[derive(Clone, Copy)]
pub struct Turn {
    pub number: u64,
    pub attempt: usize,
}

impl Turn {
    fn random(self, seed: u64) -> ChaCha8Rng {
        /// No attempt uses 2 to the power of this many random words.
        const WORDS: u32 = 40;
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(self.number);
        random.set_word_pos((self.attempt as u128) << WORDS);
        random
    }
}

pub struct Draft {
    pub solution: Grid,
    /// A puzzle with only that solution. It keeps all its givens if clues are to be drawn.
    pub unique: Puzzle,
    /// How many givens the finished puzzle should have, or 0 for as few as possible.
    pub wanted: usize,
    /// The sets of cells that are given together, in random order.
    pub orbits: Vec<Vec<Cell>>,
    pub random: ChaCha8Rng,
}

impl Setter {
    /// Whether many drafts of the recipe take little more time than one.
    pub(super) fn drafts_together(&self, recipe: &Recipe) -> bool {
        is_empty_classic(&recipe.frame)
            && self.batch.accelerates(&recipe.frame)
            && !recipe.draws_clues()
    }

    pub(super) fn drafts(
        &self,
        recipe: &Recipe,
        turns: impl Iterator<Item = Turn>,
    ) -> Result<Vec<Draft>, GenerateError> {
        if let Some(problem) = recipe.objection() {
            return Err(GenerateError::Impossible(problem));
        }
        let orbits = recipe.symmetry.orbits(recipe.frame.shape())?;
        let mut randoms = Vec::from_iter(turns.map(|turn| turn.random(recipe.seed)));
        let solutions = self.random_solutions(&recipe.frame, &mut randoms)?;
        let solutions = solutions.ok_or(GenerateError::Unsolvable)?;
        let mut drafts = Vec::new();
        for (solution, mut random) in solutions.into_iter().zip(randoms) {
            let mut orbits = orbits.clone();
            shuffle(&mut orbits, &mut random);
            let wanted = recipe.wanted_givens(&mut random);
            let unique = recipe.frame.with_fitting_givens(solution.clone());
            drafts.push(Draft { solution, unique, wanted, orbits, random });
        }
        if recipe.draws_clues() {
            return Ok(drafts);
        }

        let thinnings = drafts.iter_mut().map(|draft| {
            // An ambiguous puzzle is made from a minimal one, and gets givens back later.
            let fewest = if recipe.verdict == Verdict::Multiple { 0 } else { draft.wanted };
            Thinning::new(&mut draft.unique, &draft.orbits, fewest)
        });
        let stops = self.batch.pursue(&mut Vec::from_iter(thinnings));
        match stops.into_iter().flatten().next() {
            Some(stop) => Err(stop.into()),
            None => Ok(drafts),
        }
    }
}
