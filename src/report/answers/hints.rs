//! The results of `hint` and `rate`, and the solution and rating that `generate` adds in JSON and
//! CSV.
//!
//! The `hint` module finds the steps that a person could take. This one collects and prints them,
//! or says why there are none.

use serde::Serialize;

use super::{joined, sentences::Words};
use crate::{
    draw::{listed, wrapped},
    format::Record,
    hint::{self, Difficulty, NoHint, Rating, Step},
    puzzle::{Clue, Grid, Puzzle, Symbols, Verdict},
    report::{Format, Status, gist::Gist, outcome::Outcome, page::Page},
    sat::Stop,
    setter::{Finding, Setter},
    solve::{Answer, Solver},
};

const SEVERAL: &str = "the puzzle has several solutions, so no path leads to one; `satdoku diagnose` tells what to add";

/// What `hint` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hinted {
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// The next step, or all of them.
    pub steps: Vec<Step>,
    /// The wrong entries of the attempt. If the puzzle itself has no solution, a few of its clues
    /// that cannot all hold.
    pub mistakes: Vec<Clue>,
    /// Whether every step that was asked for was found.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// What is wrong, in sentences.
    #[serde(skip)]
    fault: Vec<String>,
    #[serde(skip)]
    picture: Option<String>,
    #[serde(skip)]
    is_path: bool,
}

impl Hinted {
    /// The next step in a record's puzzle, or else all of them.
    ///
    /// Without an attempt, the position is the record's own, which may be a saved game.
    pub(crate) fn new(
        setter: &Setter,
        record: &Record,
        puzzle: &Puzzle,
        attempt: Option<&Puzzle>,
        all: bool,
    ) -> Self {
        let setter = setter.started();
        let symbols = record.symbols();
        let (steps, mistakes, fault, picture) = Default::default();
        let mut found = Self {
            verdict: Verdict::Unique,
            steps,
            mistakes,
            complete: false,
            stop: None,
            fault,
            picture,
            is_path: all,
        };
        let words = Words::new(puzzle, symbols, true, record.is_partial());
        match setter.batch.solver().hints(puzzle, attempt.or(record.position().ok()), symbols) {
            Ok(mut hints) => {
                let mut wanted = hints.by_ref().take(if all { usize::MAX } else { 1 });
                found.stop =
                    wanted.try_for_each(|step| step.map(|step| found.steps.push(step))).err();
                found.complete = found.stop.is_none();
                found.picture = hints.to_svg(record.caption());
            }
            Err(NoHint::Mistakes(wrong)) => {
                (found.fault, found.mistakes) =
                    (words.attempt(Some(&wrong), false).sentences, wrong)
            }
            Err(NoHint::NotUnique(Verdict::None)) => {
                let diagnosis = setter.diagnose(puzzle);
                found.verdict = Verdict::None;
                if let Finding::Unsolvable { conflict, .. } = &diagnosis.finding {
                    found.mistakes = conflict.clone();
                    found.fault =
                        Words::new(puzzle, symbols, diagnosis.stop.is_none(), record.is_partial())
                            .finding(&diagnosis.finding)
                            .sentences;
                }
            }
            Err(NoHint::NotUnique(verdict)) => found.verdict = verdict,
            Err(NoHint::WrongSize) => unreachable!("`Printer::check` compares the sizes"),
            Err(NoHint::Stopped(stop)) => {
                found.verdict = Verdict::Unknown;
                found.stop = Some(stop);
            }
        }
        found
    }
}

impl Outcome for Hinted {
    const COLUMNS: &str = "verdict technique text places removes mistakes complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict)
    }

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        let spell = |&(cell, digit): &_| symbols.spell_clue(&Clue::Given(cell, digit));
        vec![
            self.verdict.to_string(),
            joined(self.steps.iter().map(|step| step.technique.unwrap_or_default()), "; "),
            joined(self.steps.iter().map(|step| &step.text), " "),
            joined(self.steps.iter().map(|step| joined(step.places.iter().map(spell), " ")), "; "),
            joined(self.steps.iter().map(|step| joined(step.removes.iter().map(spell), " ")), "; "),
            joined(self.mistakes.iter().map(|clue| symbols.spell_clue(clue)), "; "),
            self.complete.to_string(),
        ]
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.totals.is_lossy |= !page.format().has_fields();
        match (self.verdict, &self.stop) {
            (Verdict::Unique, Some(stop)) => {
                page.stopped(stop, &format!("so step {} was not found", self.steps.len() + 1))
            }
            (_, Some(stop)) => page.stopped(stop, "before the first step"),
            _ if self.complete => {}
            (verdict, None) => {
                page.raise(Status::Negative);
                if page.whole_verdict(verdict) == Verdict::Multiple {
                    page.note(SEVERAL);
                }
            }
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let is_done = self.complete && self.steps.is_empty();
        let notes = self
            .fault
            .iter()
            .map(|sentence| sentence.replace("\n ", ""))
            .chain(is_done.then(|| "Every cell is filled, and rightly.".to_owned()));
        match (page.format(), &self.picture) {
            (Format::Svg, Some(picture)) => page.out.extend(picture.bytes()),
            (Format::Svg, None) => notes.for_each(|note| page.note(&note)),
            (Format::Line, _) => page.line(&match joined(
                self.steps.iter().map(Step::to_string).chain(notes),
                "\t",
            ) {
                nothing if nothing.is_empty() => if self.verdict == Verdict::Unique {
                    "unknown"
                } else {
                    page.whole_verdict(self.verdict).name()
                }
                .to_owned(),
                steps => steps,
            }),
            _ => {
                notes.for_each(|note| page.out.extend(wrapped("", &note).bytes()));
                let width = self.steps.len().to_string().len();
                for (number, step) in (1..).zip(&self.steps) {
                    let label =
                        if self.is_path { format!("{number:>width$}. ") } else { String::new() };
                    page.out.extend(wrapped(&label, &step.to_string()).bytes());
                }
                if let ([step], false) = (&self.steps[..], self.is_path) {
                    let rules = puzzle
                        .rules()
                        .iter()
                        .filter(|rule| step.because.contains(&rule.to_string()));
                    let rules = listed(rules.map(|rule| format!("`{}`", rule.abridged())), "and");
                    (!rules.is_empty())
                        .then(|| page.out.extend(wrapped("Rules used: ", &rules).bytes()));
                    step.places
                        .is_empty()
                        .then(|| page.note("this step places no digit; --all goes on from here"));
                }
            }
        }
    }
}

/// What `rate` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rated {
    /// How many solutions the puzzle has.
    pub verdict: Verdict,
    /// The rating of its hardest step, if it is unique and there was time.
    pub rating: Option<Rating>,
    /// The word for that rating.
    pub difficulty: Option<Difficulty>,
    /// Whether the rating covers a path to the solution.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Rated {
    pub(crate) fn new(solver: &Solver, puzzle: &Puzzle, answer: &Answer) -> Self {
        let solution = answer.solution().filter(|_| answer.verdict() == Verdict::Unique);
        let rated =
            solution.map(|solution| hint::rate(puzzle, solution, &solver.deadline())).transpose();
        let stop = answer.stop().or(rated.as_ref().err()).cloned();
        let rating = rated.ok().flatten();
        Self {
            verdict: answer.verdict(),
            rating,
            difficulty: rating.map(Rating::difficulty),
            complete: rating.is_some(),
            stop,
        }
    }
}

impl Outcome for Rated {
    const COLUMNS: &str = "verdict rating difficulty complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict)
    }

    fn cells(&self, _: &Symbols) -> Vec<String> {
        vec![
            self.verdict.to_string(),
            joined(self.rating, ""),
            joined(self.difficulty, ""),
            self.complete.to_string(),
        ]
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.raise(Status::unless_unique(self.verdict));
        match self.verdict {
            Verdict::None => page.note_no_solution(puzzle),
            Verdict::Multiple if !page.layout.several && !page.is_partial() => page.note(SEVERAL),
            _ => {}
        }
        if let Some(stop) = &self.stop {
            page.stopped(stop, "so there is no rating");
        }
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.line(&match self.rating {
            Some(rating) => format!("{rating} {}", rating.difficulty()),
            None if self.verdict == Verdict::Unique => Verdict::Unknown.to_string(),
            None => page.whole_verdict(self.verdict).to_string(),
        });
    }
}

/// What `generate` tells about a puzzle, in the formats that have fields.
#[derive(Serialize)]
pub struct Generated {
    solution: Option<Grid>,
    rating: Option<Rating>,
    difficulty: Option<Difficulty>,
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Generated {
    pub fn new(solver: &Solver, puzzle: &Puzzle) -> Self {
        let answer = solver.check(puzzle);
        let Rated { rating, difficulty, stop, .. } = Rated::new(solver, puzzle, &answer);
        Self { solution: answer.first, rating, difficulty, stop }
    }
}

impl Outcome for Generated {
    const COLUMNS: &str = "verdict error warnings solution rating difficulty";

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        let solution = joined(self.solution.iter().map(|grid| grid.to_line(symbols)), "");
        vec![String::new(), solution, joined(self.rating, ""), joined(self.difficulty, "")]
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        if let Some(stop) = &self.stop {
            page.warn(&format!("the puzzle was not rated, as {stop}"));
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.puzzle(puzzle);
    }
}
