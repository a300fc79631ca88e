//! Explains a puzzle's verdict, and says what to change.
//!
//! A puzzle goes in, and a [`Diagnosis`] comes out. With no solution, it names clues that conflict
//! and clues to remove. With several, it names givens to add. For a *proper* puzzle, one with
//! exactly one solution, it lists the redundant clues.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{
    Reason, Setter, Unjudged,
    ambiguity::{self, Ambiguity},
    conflict::{Clues, Conflict},
    repair,
};
use crate::{
    puzzle::{Cell, Clue, Puzzle, Symbols, Verdict},
    sat::Stop,
    solve::{Answer, Level, Partial},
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
    /// The wrong entries of a player's attempt, if [there was one](Setter::diagnose_attempt).
    pub mistakes: Option<Result<Vec<Clue>, Unjudged>>,
    /// Whether the finding is whole. It can be, though work on the attempt stopped.
    pub(super) is_finding_complete: bool,
}

impl Diagnosis {
    /// Its fields for JSON, with the digits in the `reason` written in these symbols.
    pub fn to_fields(&self, symbols: &Symbols) -> Map<String, Value> {
        let mut fields = Map::new();
        fields.insert("verdict".to_owned(), json!(self.answer.verdict()));
        if let Finding::Unsolvable { reason: Some(reason), .. } = &self.finding {
            fields.insert("reason".to_owned(), json!(reason.describe(symbols)));
        }
        if let Value::Object(finding) = json!(self.finding) {
            fields.extend(finding);
        }
        if let Some(Ok(wrong)) = &self.mistakes {
            fields.insert("wrong_entries".to_owned(), json!(wrong));
        }
        fields.insert("complete".to_owned(), json!(self.stop.is_none()));
        fields
    }
}

impl Serialize for Diagnosis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_fields(&Symbols::STANDARD).serialize(serializer)
    }
}

/// What a diagnosis found: one kind for each [`Verdict`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
        /// Some variant clues that would each alone make it unique, if the setter
        /// [offers](Setter::offering) any kinds.
        #[serde(skip_serializing_if = "Option::is_none")]
        clue_fixes: Option<Vec<Clue>>,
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
    /// use satdoku::{Puzzle, Setter, Solver, report::Finding};
    ///
    /// let puzzle: Puzzle = "1..1............".parse()?;
    /// let diagnosis = Setter::new(Solver::new()).diagnose(&puzzle);
    /// let Finding::Unsolvable { suspects, .. } = diagnosis.finding else {
    ///     panic!("it has a solution");
    /// };
    /// let names: Vec<String> = suspects.iter().map(ToString::to_string).collect();
    /// assert_eq!(names, ["r1c1=1", "r1c4=1"]);
    /// # Ok::<(), satdoku::ReadError>(())
    /// ```
    pub fn diagnose(&self, puzzle: &Puzzle) -> Diagnosis {
        let setter = &self.started();
        let answer = setter.solver().check(puzzle);
        let solutions: Vec<_> = answer.solutions().collect();
        let Partial { found: finding, stop } = match (answer.verdict(), &solutions[..]) {
            (Verdict::None, _) => unsolvable(&Clues::of(puzzle, setter)),
            (Verdict::Unique, _) => proper(&Clues::of(puzzle, setter)),
            (_, &[first, second]) => {
                ambiguity::search(puzzle, [first, second], setter).map(ambiguous)
            }
            _ => Partial { found: Finding::Unknown, stop: answer.stop().cloned() },
        };
        Diagnosis { answer, finding, is_finding_complete: stop.is_none(), stop, mistakes: None }
    }

    /// Like [`Setter::diagnose`], with the [mistakes](Setter::mistakes) of a player's attempt. One
    /// time limit covers both.
    pub fn diagnose_attempt(&self, puzzle: &Puzzle, attempt: &Puzzle) -> Diagnosis {
        let setter = self.started();
        // The attempt comes first: it is the quicker question, and the one that was asked.
        let mistakes = setter.mistakes(puzzle, attempt);
        let mut diagnosis = setter.diagnose(puzzle);
        if let Err(Unjudged::Stopped(stop)) = &mistakes {
            diagnosis.stop.get_or_insert_with(|| stop.clone());
        }
        diagnosis.mistakes = Some(mistakes);
        diagnosis
    }
}

fn unsolvable(clues: &Clues<'_>) -> Partial<Finding> {
    repair::search(clues).map(|repair| {
        let all_clues = || Conflict { members: clues.all_but(&[]), reason: None };
        let conflict = repair.smallest_conflict.unwrap_or_else(all_clues);
        Finding::Unsolvable {
            conflict: clues.named(&conflict.members),
            reason: conflict.reason,
            remove: clues.named(&repair.remove.unwrap_or_default()),
            suspects: clues.named(&repair.suspects),
        }
    })
}

fn ambiguous(Ambiguity { open_cells, single_fixes, clue_fixes, add }: Ambiguity) -> Finding {
    Finding::Ambiguous { open_cells, single_fixes, clue_fixes, add }
}

fn proper(clues: &Clues<'_>) -> Partial<Finding> {
    let level = clues.setter.solver().weakest_level(clues.base);
    let redundant = Partial::gather(Vec::new(), |redundant| {
        for (index, clue) in clues.optional.iter().enumerate() {
            if is_redundant(clues, index)? {
                redundant.push(clue.clone());
            }
        }
        Ok(())
    });
    Partial {
        found: Finding::Proper { redundant: redundant.found, level: level.clone().ok() },
        stop: level.err().or(redundant.stop),
    }
}

/// Whether the puzzle stays unique without the clue at this index.
fn is_redundant(clues: &Clues<'_>, index: usize) -> Result<bool, Stop> {
    if let Clue::Given(cell, _) = clues.optional[index] {
        return clues.setter.is_spare(clues.base, cell);
    }
    let without = clues.puzzle(&clues.all_but(&[index]));
    Ok(clues.setter.solver().check(&without).known()?.verdict() == Verdict::Unique)
}
