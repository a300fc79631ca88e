//! What kind of puzzles to generate, and why none could be.

use std::ops::RangeInclusive;

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::{ClueKind, NoSuchSymmetry, Symmetry, test_cases};
use crate::{
    hint::{Difficulty, Technique},
    puzzle::{Puzzle, Verdict},
    sat::Stop,
    solve::Level,
};

/// How many puzzles are tried before giving up on the wanted level or difficulty.
pub(super) const ATTEMPTS: usize = 3_000;
/// Some techniques come up in only one puzzle of thousands.
pub(super) const TECHNIQUE_ATTEMPTS: usize = 20_000;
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
    pub(super) fn objection(&self) -> Option<String> {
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
        self.frame.is_variant() || self.draws_clues()
    }

    pub(super) fn draws_clues(&self) -> bool {
        self.is_killer || !self.clues.is_empty()
    }

    /// Whether nearly every attempt at a 9x9 soon gives such a puzzle.
    pub(super) fn is_undemanding(&self) -> bool {
        /// Most minimal 9x9s have no more givens than this.
        const USUAL_GIVENS: usize = 25;
        self.needs.is_none()
            && self.difficulty.is_none()
            && self.technique.is_none()
            && self.givens.as_ref().is_none_or(|range| *range.end() >= USUAL_GIVENS)
    }

    /// A random number of givens from the range, or else 0, which stands for as few as possible.
    pub(super) fn wanted_givens(&self, random: &mut ChaCha8Rng) -> usize {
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
    /// A [series](crate::Setter::series) seems to have used up the recipe's puzzles.
    #[error("the last {MOST_REPEATS} were all repeats of earlier ones")]
    Exhausted,
}
