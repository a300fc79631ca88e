//! Puts a diagnosis into words for a person.
//!
//! A [`Diagnosis`] goes in. Out come a few sentences, and the cells that they are about.

use super::{Diagnosis, Finding, Unjudged};
use crate::{
    draw::counted,
    puzzle::{Cell, Clue, Puzzle, Symbols},
    solve::Level,
};

/// A diagnosis in words, from [`Diagnosis::explain`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What was found, and what to change.
    pub sentences: Vec<Sentence>,
    /// The cells to point out beside the sentences.
    pub cells: Vec<Cell>,
}

/// One sentence of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence {
    /// The words. If they list rules, which can be long, each has an indented line of its own.
    pub text: String,
    /// Whether it may make the puzzle sound easier than it is for a person, so that a front end
    /// should point to [`Solver::rate`](crate::Solver::rate).
    pub calls_for_rating: bool,
}

impl Explanation {
    /// The words for what [`Setter::mistakes`](super::Setter::mistakes) finds.
    pub fn of_mistakes(mistakes: Result<&[Clue], &Unjudged>, symbols: &Symbols) -> Self {
        let mut told = Self::default();
        match mistakes {
            Ok([]) => told.say("No entry of the attempt is wrong."),
            Ok(wrong) => {
                let remark = if are_givens(wrong) {
                    ""
                } else {
                    ", where pencil marks lack the right digit"
                };
                told.say(format!("Wrong in the attempt{remark}:{}", list(wrong, symbols)));
                told.point_to(wrong);
            }
            Err(Unjudged::Stopped(_)) => {
                told.say("The search ended before the attempt was judged.")
            }
            Err(Unjudged::NoSolution) => {
                told.say("The attempt cannot be judged, as the puzzle has no solution.");
            }
            Err(Unjudged::WrongSize) => {
                told.say("The attempt cannot be judged, as it has another size than the puzzle.");
            }
        }
        told
    }

    fn say(&mut self, text: impl Into<String>) {
        self.sentences.push(Sentence { text: text.into(), calls_for_rating: false });
    }

    fn point_to(&mut self, clues: &[Clue]) {
        self.cells.extend(clues.iter().flat_map(Clue::cells));
    }
}

impl Diagnosis {
    /// The finding in words. `puzzle` is the one that was diagnosed. If it was
    /// [read only in part](crate::Record::is_partial), the verdict says so.
    pub fn explain(&self, puzzle: &Puzzle, symbols: &Symbols, is_partial: bool) -> Explanation {
        let mut writer = Writer {
            told: Explanation::default(),
            symbols,
            noun: if are_givens(&puzzle.clues()) { "given" } else { "clue" },
            proviso: if is_partial { " by the rules applied" } else { "" },
            is_complete: self.is_finding_complete,
        };
        match &self.finding {
            Finding::Unsolvable { conflict, reason, remove, suspects } => {
                let reason = reason.as_ref().map(|reason| reason.describe(symbols));
                writer.conflict(conflict, reason);
                writer.repair(remove, suspects);
            }
            Finding::Ambiguous { open_cells, single_fixes, clue_fixes, add } => {
                writer.ambiguity(open_cells, single_fixes, add);
                if let Some(fixes) = clue_fixes {
                    writer.clue_fixes(fixes);
                }
            }
            Finding::Proper { redundant, level } => {
                writer.told.say(format!("Unique{}.", writer.proviso));
                if let Some(level) = level {
                    writer.level(*level, !puzzle.rules().is_empty());
                }
                writer.redundancy(redundant);
            }
            Finding::Unknown => writer.told.say("Unknown: the search ended before a verdict."),
        }
        writer.told
    }
}

struct Writer<'a> {
    told: Explanation,
    symbols: &'a Symbols,
    /// What the puzzle's clues are called.
    noun: &'static str,
    /// What follows each verdict.
    proviso: &'static str,
    is_complete: bool,
}

impl Writer<'_> {
    fn so_far(&self) -> &'static str {
        if self.is_complete { "" } else { " found so far" }
    }

    /// Says the opening words, a colon and the clues.
    fn list(&mut self, opening: &str, clues: &[Clue]) {
        self.told.say(format!("{opening}:{}", list(clues, self.symbols)));
    }

    fn conflict(&mut self, conflict: &[Clue], reason: Option<String>) {
        let noun = self.noun;
        match reason {
            Some(reason) => self.told.say(format!("No solution{}: {reason}.", self.proviso)),
            None => self.told.say(format!("No solution{}.", self.proviso)),
        }
        match conflict.len() {
            0 => self.told.say("The regions cannot be filled, whatever the clues."),
            1 => self.list(&format!("This {noun} cannot hold"), conflict),
            count => self.list(&format!("These {} conflict", counted(count, noun)), conflict),
        }
        self.told.point_to(conflict);
    }

    fn repair(&mut self, remove: &[Clue], suspects: &[Clue]) {
        let noun = self.noun;
        let so_far = self.so_far();
        if !suspects.is_empty() {
            self.list(&format!("Removing one {noun} is enough. The suspects{so_far}"), suspects);
        } else if !remove.is_empty() {
            let count = remove.len();
            let opening = format!("The fewest {noun}s to remove{so_far} are {count}, such as");
            self.list(&opening, remove);
        }
    }

    fn ambiguity(&mut self, open_cells: &[Cell], single_fixes: &[Clue], add: &[Clue]) {
        let proviso = self.proviso;
        let at_least = if self.is_complete { "" } else { "at least " };
        let count = open_cells.len();
        self.told
            .say(format!("Several solutions{proviso}. They differ in {at_least}{count} cells."));
        self.told.cells.extend(open_cells);
        if !single_fixes.is_empty() {
            let so_far = self.so_far();
            let opening = format!("Each of these givens{so_far} would alone make it unique");
            self.list(&opening, single_fixes);
        } else if !add.is_empty() {
            self.list(&format!("No single given makes it unique, but these {} do", add.len()), add);
        }
    }

    fn clue_fixes(&mut self, fixes: &[Clue]) {
        if fixes.is_empty() {
            self.told.say("No single clue of the kinds asked for was found to make it unique.");
        } else {
            self.list("Each of these clues would alone make it unique", fixes);
        }
    }

    fn level(&mut self, level: Level, has_rules: bool) {
        // The clauses of variant rules, and of the sums derived from them, propagate far more than
        // singles do.
        let calls_for_rating = has_rules && level <= Level::Locked;
        let meaning = if calls_for_rating {
            "unit propagation is enough, \
             though on the clauses of variant rules that can be much more than singles"
        } else {
            match level {
                Level::Naked => "naked singles are enough",
                Level::Singles => "it needs hidden singles",
                Level::Locked => "it needs locked candidates",
                Level::Probing => "it needs candidates to be tried",
                Level::Exact => "it needs search",
            }
        };
        let text = format!("The weakest level that solves it is {level}: {meaning}.");
        self.told.sentences.push(Sentence { text, calls_for_rating });
    }

    fn redundancy(&mut self, redundant: &[Clue]) {
        let noun = self.noun;
        let so_far = self.so_far();
        match redundant.len() {
            0 if self.is_complete => {
                self.told.say(format!("It is minimal: every {noun} is needed."))
            }
            0 => {}
            1 => self.list(&format!("This {noun} is redundant"), redundant),
            count => {
                let opening =
                    format!("Each of these {count} {noun}s{so_far} is redundant on its own");
                self.list(&opening, redundant);
            }
        }
        self.told.point_to(redundant);
    }
}

fn are_givens(clues: &[Clue]) -> bool {
    clues.iter().all(|clue| matches!(clue, Clue::Given(..)))
}

/// The clues as the end of a sentence. Givens stay on the same line, and each other clue gets one
/// of its own.
fn list(clues: &[Clue], symbols: &Symbols) -> String {
    let names: Vec<String> = clues.iter().map(|clue| symbols.spell_clue(clue)).collect();
    if are_givens(clues) {
        format!(" {}.", names.join(", "))
    } else {
        format!("\n  {}.", names.join(";\n  "))
    }
}
