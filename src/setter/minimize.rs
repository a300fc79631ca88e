//! Removes redundant clues from a puzzle that has exactly one solution.
//!
//! Each clue is taken out in turn, and put back if the puzzle then has a second solution. The
//! result is *minimal*, in that no more of the clues tried can go. It need not have the fewest
//! clues possible, as that depends on the order.

use super::{NoSuchSymmetry, Setter, Symmetry, thinning::Thinning};
use crate::{
    named::named,
    puzzle::{Cell, Clue, Puzzle, Rule, RuleKind, Verdict},
    sat::Stop,
};

named! {
    /// A sort of clue that [`Setter::minimize_clues`] may take away.
    #[non_exhaustive]
    pub enum Removable {
        /// Given digits.
        Givens = "givens",
        /// The pencil marks of a cell.
        Marks = "marks",
        /// Whole variant rules.
        Rules = "rules",
        /// The total of a cage, whose digits must then still differ.
        Totals = "totals",
    }
}

/// A unique puzzle with clues taken away, from [`Setter::minimize_clues`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Minimized {
    /// It has the same solution.
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// Why work stopped early, if it did. Spare clues may then remain.
    #[serde(rename = "complete", serialize_with = "as_completeness")]
    pub stop: Option<Stop>,
}

fn as_completeness<S: serde::Serializer>(
    stop: &Option<Stop>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(stop.is_none())
}

/// Why a puzzle was not minimised.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MinimizeError {
    /// It has several solutions, or none.
    #[error("only a unique puzzle can be minimised, and the verdict is {0}")]
    NotUnique(Verdict),
    /// The board lacks the symmetry.
    #[error(transparent)]
    Asymmetric(#[from] NoSuchSymmetry),
    /// Work stopped before its verdict was known.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Setter {
    /// Removes the redundant clues of each sort in turn. Givens go in reading order, and those that
    /// the symmetry maps to each other go or stay together.
    ///
    /// No further such set can be removed from the result, but another order may leave fewer
    /// givens.
    ///
    /// ```
    /// use satdoku::{Puzzle, Setter, Solver, setting::{Removable, Symmetry}};
    ///
    /// let solved: Puzzle = "3124243143121243".parse()?;
    /// let setter = Setter::new(Solver::new());
    /// let minimized = setter.minimize_clues(&solved, Symmetry::None, &[Removable::Givens])?;
    /// assert_eq!(Solver::new().solve(&minimized.puzzle)?.as_ref(), Some(solved.givens()));
    /// assert!(minimized.puzzle.givens().open_count() >= 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not unique, work stops before that is known, or the board lacks the
    /// symmetry.
    pub fn minimize_clues(
        &self,
        puzzle: &Puzzle,
        symmetry: Symmetry,
        sorts: &[Removable],
    ) -> Result<Minimized, MinimizeError> {
        self.minimize_each([puzzle], symmetry, sorts).swap_remove(0)
    }

    /// What [`Setter::minimize_clues`] makes of each puzzle, much faster than one by one.
    pub fn minimize_each<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        symmetry: Symmetry,
        sorts: &[Removable],
    ) -> Vec<Result<Minimized, MinimizeError>> {
        self.batch.in_groups(puzzles, |batch, group| {
            let setter = Self::from(batch.clone());
            let alike = group.chunk_by(|first, second| first.shape() == second.shape());
            alike.flat_map(|puzzles| setter.minimize_alike(puzzles, symmetry, sorts)).collect()
        })
    }

    /// Minimises puzzles of one shape together.
    fn minimize_alike(
        &self,
        puzzles: &[&Puzzle],
        symmetry: Symmetry,
        sorts: &[Removable],
    ) -> Vec<Result<Minimized, MinimizeError>> {
        let orbits = match symmetry.orbits(puzzles[0].shape()) {
            Ok(orbits) => orbits,
            Err(error) => return vec![Err(error.into()); puzzles.len()],
        };
        let start = |(&puzzle, verdict): (&&Puzzle, Result<Verdict, Stop>)| match verdict? {
            Verdict::Unique => Ok(Minimized { puzzle: puzzle.clone(), stop: None }),
            other => Err(MinimizeError::NotUnique(other)),
        };
        let verdicts = self.batch.known_verdicts(puzzles.iter().copied());
        let mut results = Vec::from_iter(puzzles.iter().zip(verdicts).map(start));
        for &sort in sorts {
            let mut going = Vec::from_iter(results.iter_mut().flatten());
            going.retain(|each| each.stop.is_none());
            let smaller = going.iter_mut().map(|each| &mut each.puzzle);
            let stops = if sort == Removable::Givens {
                let thinnings = smaller.map(|puzzle| Thinning::new(puzzle, &orbits, 0));
                self.batch.pursue(&mut Vec::from_iter(thinnings))
            } else {
                smaller.map(|puzzle| self.weaken(puzzle, sort).err()).collect()
            };
            for (each, stop) in going.into_iter().zip(stops) {
                each.stop = stop;
            }
        }
        results
    }

    /// Drops each clue of this sort, or its total, if the puzzle stays unique.
    fn weaken(&self, puzzle: &mut Puzzle, sort: Removable) -> Result<(), Stop> {
        let mut clues = Vec::from_iter(puzzle.clues().into_iter().map(Some));
        let mut order = Vec::from_iter(0..clues.len());
        // Negative rules are tried first, because the marks that one exempts can go only after it.
        let is_negative = |clue: &Option<Clue>| match clue {
            Some(Clue::Rule(rule)) => rule.kind().is_negative(),
            _ => false,
        };
        order.sort_by_key(|&index| !is_negative(&clues[index]));
        for index in order {
            let weaker = match (sort, &clues[index]) {
                (Removable::Marks, Some(Clue::Marks(..))) => None,
                (Removable::Rules, Some(Clue::Rule(rule))) if !is_excepted(rule, puzzle) => None,
                (Removable::Totals, Some(Clue::Rule(rule)))
                    if matches!(rule.kind(), RuleKind::Cage(Some(_))) =>
                {
                    Some(Clue::Rule(Rule::new(RuleKind::Cage(None), rule.cells().to_vec())))
                }
                _ => continue,
            };
            let before = std::mem::replace(&mut clues[index], weaker);
            let weakened = puzzle.with_clues(clues.iter().flatten());
            match self.batch.verdict(&weakened)? {
                Verdict::Unique => *puzzle = weakened,
                _ => clues[index] = before,
            }
        }
        Ok(())
    }

    /// Removes the spare givens of each orbit in turn, and leaves at least `fewest`.
    pub(super) fn remove_spare(
        &self,
        puzzle: &mut Puzzle,
        orbits: &[Vec<Cell>],
        fewest: usize,
    ) -> Result<(), Stop> {
        let stop = self.batch.pursue(&mut [Thinning::new(puzzle, orbits, fewest)]).swap_remove(0);
        stop.map_or(Ok(()), Err)
    }

    /// Whether a unique puzzle stays so without the given in this cell.
    pub(super) fn is_spare(&self, puzzle: &Puzzle, cell: Cell) -> Result<bool, Stop> {
        let mut thinner = puzzle.clone();
        self.remove_spare(&mut thinner, &[vec![cell]], 0)?;
        Ok(thinner.givens().get(cell).is_none())
    }
}

/// Whether the rule is a dot, X or V whose cells a negative rule exempts. A negative rule promises
/// that all such marks are shown, so one cannot be removed by itself.
fn is_excepted(rule: &Rule, puzzle: &Puzzle) -> bool {
    puzzle.rules().iter().filter(|other| other.kind().is_negative()).any(|negative| {
        let own = Rule::except_marked(negative.kind().clone(), [rule].into_iter());
        !own.cells().is_empty()
            && negative
                .cells()
                .chunks(2)
                .any(|pair| own.cells().iter().all(|cell| pair.contains(cell)))
    })
}
