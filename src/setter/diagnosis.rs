//! Explains a puzzle's verdict, and says what to change.
//!
//! A puzzle goes in, and a [`Diagnosis`] comes out. With no solution, it names clues that conflict
//! and clues to remove. With several, it names givens to add. For a *proper* puzzle, one with
//! exactly one solution, it lists the redundant clues. The same search finds the mistakes in a
//! player's attempt.

use super::{Reason, Setter, ambiguity::Ambiguity, conflict::Clues, repair::Repair};
use crate::{
    puzzle::{Cell, Clue, Digits, Puzzle, Verdict},
    sat::Stop,
    solve::{Answer, Level},
};

/// A verdict and its explanation, from [`Setter::diagnose`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The verdict, with up to two solutions.
    pub answer: Answer,
    /// The explanation that goes with the verdict.
    pub finding: Finding,
    /// Why work stopped early, if it did. All that is listed still holds, but a list may
    /// lack members, and a set may not be the smallest.
    pub stop: Option<Stop>,
}

/// What a diagnosis found: one kind for each [`Verdict`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Finding {
    /// There is no solution.
    #[non_exhaustive]
    Unsolvable {
        /// A small set of clues that cannot all hold. Without any one of them, the rest of the set
        /// can.
        conflict: Vec<Clue>,
        /// Why they conflict, where one sentence can say it.
        #[serde(skip)]
        reason: Option<Reason>,
        /// The fewest clues whose removal leaves a solution. Empty if none were found.
        remove: Vec<Clue>,
        /// Each clue whose removal alone is enough.
        suspects: Vec<Clue>,
    },
    /// There are several solutions.
    #[non_exhaustive]
    Ambiguous {
        /// The cells in which the solutions differ.
        open_cells: Vec<Cell>,
        /// Each given that would alone make the puzzle unique.
        single_fixes: Vec<Clue>,
        /// A small set of givens that together make the puzzle unique. None of them is redundant.
        add: Vec<Clue>,
    },
    /// There is one solution.
    #[non_exhaustive]
    Proper {
        /// Each clue that could be removed by itself and leave the puzzle unique.
        redundant: Vec<Clue>,
        /// The weakest level of inference that solves the puzzle.
        #[serde(skip_serializing_if = "Option::is_none")]
        level: Option<Level>,
    },
    /// Work stopped before the verdict.
    Unknown,
}

impl Setter {
    /// Explains a puzzle's verdict. The time limit covers the whole diagnosis.
    ///
    /// ```
    /// use satdoku::{Setter, Finding, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "1..1............".parse()?;
    /// let Finding::Unsolvable { suspects, .. } = Setter::new(Solver::new()).diagnose(&puzzle).finding else { panic!() };
    /// assert_eq!(suspects.iter().map(|clue| clue.to_string()).collect::<Vec<_>>(), ["r1c1=1", "r1c4=1"]);
    /// # Ok::<(), satdoku::ReadError>(())
    /// ```
    pub fn diagnose(&self, puzzle: &Puzzle) -> Diagnosis {
        let setter = &self.started();
        let answer = setter.solver().check(puzzle);
        let (finding, outcome) =
            match (answer.verdict(), &answer.solutions().collect::<Vec<_>>()[..]) {
                (Verdict::None, _) => unsolvable(&Clues::of(puzzle, setter)),
                (Verdict::Unique, _) => proper(&Clues::of(puzzle, setter)),
                (_, &[first, second]) => {
                    let mut found = Ambiguity::default();
                    let outcome = found.search(puzzle, [first, second], setter);
                    let Ambiguity { open_cells, single_fixes, add } = found;
                    (Finding::Ambiguous { open_cells, single_fixes, add }, outcome)
                }
                _ => (Finding::Unknown, answer.stop().cloned().map_or(Ok(()), Err)),
            };
        Diagnosis { answer, finding, stop: outcome.err() }
    }

    /// The entries that must be erased from a player's grid before it can be completed, or `None`
    /// if the puzzle has no solution.
    ///
    /// Those are the entries that are in no solution, and then as few others as possible. An entry
    /// is one of the attempt's givens, or the pencil marks of a cell, which may have lost the right
    /// digit.
    ///
    /// # Errors
    /// If work stops early.
    ///
    /// # Panics
    /// If the attempt is of another size than the puzzle.
    pub fn mistakes(&self, puzzle: &Puzzle, attempt: &Puzzle) -> Result<Option<Vec<Clue>>, Stop> {
        assert_eq!(
            attempt.shape().size(),
            puzzle.shape().size(),
            "the attempt must have the puzzle's size"
        );
        let setter = &self.started();
        let Some(possible) = setter.solver().candidates(puzzle, Level::Exact).finished()? else {
            return Ok(None);
        };
        let mut wrong = Vec::new();
        let mut optional = Vec::new();
        let entered = attempt
            .givens()
            .filled()
            .filter(|&(cell, digit)| puzzle.givens().get(cell) != Some(digit));
        let entered = entered.map(|(cell, digit)| (Clue::Given(cell, digit), Digits::only(digit)));
        for (entry, digits) in entered
            .chain(attempt.marked_cells().map(|(cell, digits)| (Clue::Marks(cell, digits), digits)))
        {
            if (possible.get(entry.cells()[0]) & digits).is_empty() {
                &mut wrong
            } else {
                &mut optional
            }
            .push(entry);
        }
        let entries = Clues { setter, base: puzzle, fixed: puzzle.clues(), optional };
        if !entries.are_solvable(&entries.all_but(&[]))? {
            let mut repair = Repair::default();
            repair.search(&entries)?;
            wrong.extend(entries.named(&repair.remove.unwrap_or_default()));
        }
        wrong.sort_by_key(|entry| entry.cells()[0]);
        Ok(Some(wrong))
    }
}

fn unsolvable(clues: &Clues<'_>) -> (Finding, Result<(), Stop>) {
    let mut repair = Repair::default();
    let outcome = repair.search(clues);
    let (members, reason) = repair
        .smallest_conflict
        .map_or((clues.all_but(&[]), None), |found| (found.members, found.reason));
    let conflict = clues.named(&members);
    let remove = clues.named(&repair.remove.unwrap_or_default());
    (
        Finding::Unsolvable { conflict, reason, remove, suspects: clues.named(&repair.suspects) },
        outcome,
    )
}

fn proper(clues: &Clues<'_>) -> (Finding, Result<(), Stop>) {
    let setter = clues.setter;
    let puzzle = clues.base;
    let level = setter.solver().weakest_level(puzzle);
    let mut redundant = Vec::new();
    let outcome = clues.optional.iter().enumerate().try_for_each(|(index, clue)| {
        let is_redundant = match clue {
            Clue::Given(cell, _) => setter.is_spare(puzzle, &[*cell])?,
            _ => {
                setter.solver().verdict(&clues.puzzle(&clues.all_but(&[index])))? == Verdict::Unique
            }
        };
        redundant.extend(is_redundant.then(|| clue.clone()));
        Ok(())
    });
    (Finding::Proper { redundant, level: level.as_ref().ok().copied() }, level.and(outcome))
}
