//! The result of `diagnose`: why a puzzle has no solution or several, or which clues a unique one
//! could do without.
//!
//! The setter does the analysis. This module combines it with the check of a player's attempt, and
//! prints both.

use serde::Serialize;

use super::{
    joined,
    sentences::{self, Words},
};
use crate::{
    puzzle::{Clue, Grid, Puzzle, Symbols, Verdict},
    report::{Status, gist::Gist, outcome::Outcome, page::Page},
    sat::Stop,
    setter::{Diagnosis, Finding, Setter},
};

/// What `diagnose` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosed {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// Why there is none, where one sentence can say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The explanation that goes with the verdict.
    #[serde(flatten)]
    pub finding: Finding,
    /// The wrong entries of the attempt, if there was one and it could be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wrong_entries: Option<Vec<Clue>>,
    /// `false` if time ran out. What is listed still holds.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// The attempt, and whether work stopped before it was judged.
    #[serde(skip)]
    attempt: Option<(Grid, bool)>,
    #[serde(skip)]
    is_finding_complete: bool,
}

impl Diagnosed {
    /// Diagnoses a puzzle whose digits are written in these symbols, and a player's attempt at it.
    ///
    /// The attempt's givens and pencil marks are the player's entries. One time limit covers both.
    ///
    /// # Panics
    /// If the attempt is of another size than the puzzle.
    pub fn new(
        setter: &Setter,
        puzzle: &Puzzle,
        symbols: &Symbols,
        attempt: Option<&Puzzle>,
    ) -> Self {
        let setter = setter.started();
        // The attempt comes first: it is the quicker question, and the one that was asked.
        let wrong = attempt.map(|attempt| setter.mistakes(puzzle, attempt)).transpose();
        let Diagnosis { answer, finding, stop } = setter.diagnose(puzzle);
        let complete = stop.is_none();
        let reason =
            if let Finding::Unsolvable { reason, .. } = &finding { reason.as_ref() } else { None };
        Self {
            verdict: answer.verdict(),
            reason: reason.map(|reason| reason.describe(symbols)),
            finding,
            complete: complete && wrong.is_ok(),
            stop: stop.or(wrong.as_ref().err().cloned()),
            attempt: attempt.map(|attempt| (attempt.givens().clone(), wrong.is_err())),
            wrong_entries: wrong.ok().flatten().flatten(),
            is_finding_complete: complete,
        }
    }
}

impl Outcome for Diagnosed {
    const COLUMNS: &str = "verdict reason conflict remove suspects open_cells single_fixes add redundant level wrong_entries complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict)
    }

    fn words_its_gist(&self) -> bool {
        true
    }

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        let list = |clues: &[Clue]| joined(clues.iter().map(|clue| symbols.spell_clue(clue)), "; ");
        let (mut unsolvable, mut ambiguous, mut proper) = Default::default();
        match &self.finding {
            Finding::Unsolvable { conflict, remove, suspects, .. } => {
                unsolvable = [list(conflict), list(remove), list(suspects)]
            }
            Finding::Ambiguous { open_cells, single_fixes, add } => {
                ambiguous = [joined(open_cells, "; "), list(single_fixes), list(add)]
            }
            Finding::Proper { redundant, level } => proper = [list(redundant), joined(level, "")],
            Finding::Unknown => {}
        }
        let last =
            [list(self.wrong_entries.as_deref().unwrap_or_default()), self.complete.to_string()];
        [
            &[self.verdict.to_string(), joined(&self.reason, "")][..],
            &unsolvable,
            &ambiguous,
            &proper,
            &last,
        ]
        .concat()
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        let has_mistake = self.wrong_entries.as_ref().is_some_and(|wrong| !wrong.is_empty());
        page.raise(Status::unless_unique(self.verdict).max(if has_mistake {
            Status::Negative
        } else {
            Status::Success
        }));
        if let Some(stop) = &self.stop {
            page.stopped(stop, "so a list may lack members, and a set may not be the smallest");
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let words = Words::new(puzzle, page.symbols, self.is_finding_complete, page.is_partial());
        let mut parts = vec![(puzzle.givens(), words.finding(&self.finding))];
        let wrong = self.wrong_entries.as_deref();
        parts.extend(
            self.attempt.as_ref().map(|(grid, timed_out)| (grid, words.attempt(wrong, *timed_out))),
        );
        page.totals.is_lossy = true;
        sentences::tell(page, puzzle, self.verdict, parts);
    }
}
