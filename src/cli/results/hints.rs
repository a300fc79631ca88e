//! Prints the result of `hint`: the steps that a person could take, or why there are none.

use satdoku::{
    Cell, Clue, Digit, Puzzle, Record, Setter, Stop, Symbols, Verdict,
    internal::{listed, wrapped},
    report::{Explanation, Finding, Hints, NoHint, Step},
};
use serde::Serialize;
use serde_json::json;

use super::diagnosis::{on_one_line, spelt};
use crate::cli::{
    print::{Field, Format, Gist, Heading, Outcome, Page},
    status::Status,
};

/// How many of the open cells a sentence names.
const MOST_NAMED: usize = 12;

/// Which steps are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Next,
    All,
    /// Those that lead to what can be known of a cell.
    Cell(Cell),
}

/// The steps that were taken from a puzzle's [`Hints`].
pub struct Path {
    verdict: Verdict,
    steps: Vec<Step>,
    reach: Reach,
    /// The cells in which the solutions differ.
    open_cells: Vec<Cell>,
    /// What is said after the steps, if they end where the puzzle does not.
    ending: Option<String>,
    /// Whether every step that was asked for was found.
    is_complete: bool,
    stop: Option<Stop>,
    /// The wrong entries of the attempt. If the puzzle itself has no solution, a few of its clues
    /// that cannot all hold.
    mistakes: Vec<Clue>,
    /// The mistakes in words.
    fault: Explanation,
    /// The picture of the last step.
    picture: Option<String>,
}

impl Path {
    /// The wanted steps in a record's puzzle.
    ///
    /// Without an attempt, the position is the record's own, which may be a saved game.
    pub fn new(
        setter: &Setter,
        record: &Record,
        puzzle: &Puzzle,
        attempt: Option<&Puzzle>,
        reach: Reach,
    ) -> Self {
        let setter = setter.started();
        let symbols = record.symbols();
        let mut path = Self {
            verdict: Verdict::Unique,
            steps: Vec::new(),
            reach,
            open_cells: Vec::new(),
            ending: None,
            is_complete: false,
            stop: None,
            mistakes: Vec::new(),
            fault: Explanation::default(),
            picture: None,
        };
        let position = attempt.or(record.position().ok());
        match setter.solver().hints(puzzle, position, symbols) {
            Ok(mut hints) => {
                path.verdict = hints.verdict();
                path.open_cells = hints.open_cells();
                path.stop = path.take_steps(&mut hints).err();
                path.is_complete = path.stop.is_none();
                path.picture = hints.to_svg(record.caption());
                path.ending = path.ending(&hints, symbols).filter(|_| path.is_complete);
            }
            Err(NoHint::Mistakes(_) | NoHint::Inconsistent) => {
                let mistakes = setter.mistakes(puzzle, position.unwrap_or(puzzle));
                path.fault = Explanation::of_mistakes(mistakes.as_deref(), symbols);
                path.mistakes = mistakes.unwrap_or_default();
                path.verdict = setter.solver().check(puzzle).verdict();
            }
            Err(NoHint::NotUnique(Verdict::None)) => {
                path.verdict = Verdict::None;
                let diagnosis = setter.diagnose(puzzle);
                if let Finding::Unsolvable { conflict, .. } = &diagnosis.finding {
                    path.mistakes = conflict.clone();
                    path.fault = diagnosis.explain(puzzle, symbols, record.is_partial());
                }
            }
            Err(NoHint::NotUnique(verdict)) => path.verdict = verdict,
            Err(NoHint::Stopped(stop)) => {
                path.verdict = Verdict::Unknown;
                path.stop = Some(stop);
            }
            // An attempt of the wrong size is refused before any puzzle is answered.
            Err(_) => path.verdict = Verdict::Unknown,
        }
        path
    }

    fn take_steps(&mut self, hints: &mut Hints<'_>) -> Result<(), Stop> {
        let wanted = match self.reach {
            Reach::Next => 1,
            Reach::All => usize::MAX,
            Reach::Cell(cell) => {
                self.steps = hints.leading_to(cell)?;
                return Ok(());
            }
        };
        for step in hints.take(wanted) {
            self.steps.push(step?);
        }
        Ok(())
    }

    /// Why no step follows, unless that is plain.
    fn ending(&self, hints: &Hints<'_>, symbols: &Symbols) -> Option<String> {
        let digits_of =
            |cell| listed(hints.digits_of(cell).iter().map(|digit| symbols.spell(digit)), "or");
        match self.reach {
            Reach::Cell(cell) if self.open_cells.contains(&cell) => {
                Some(format!("Logic ends here: in the solutions, {cell} is {}.", digits_of(cell)))
            }
            Reach::Cell(cell) if self.steps.is_empty() => {
                Some(format!("{cell} is filled already."))
            }
            Reach::Cell(_) => None,
            Reach::Next if !self.steps.is_empty() => None,
            _ if self.open_cells.is_empty() => {
                self.steps.is_empty().then(|| "Every cell is filled, and rightly.".to_owned())
            }
            _ => {
                let named = self.open_cells.iter().take(MOST_NAMED);
                let mut cells =
                    Vec::from_iter(named.map(|&cell| format!("{cell} ({})", digits_of(cell))));
                if self.open_cells.len() > MOST_NAMED {
                    cells.push(format!("{} more cells", self.open_cells.len() - MOST_NAMED));
                }
                Some(format!(
                    "Logic ends here: each candidate that is left is in some solution. They differ \
                     in {}.",
                    listed(cells, "and")
                ))
            }
        }
    }

    /// What is said after the steps, or in their place.
    fn notes(&self) -> Vec<String> {
        self.fault.sentences.iter().map(on_one_line).chain(self.ending.clone()).collect()
    }

    fn write_line(&self, page: &mut Page<'_>) {
        let parts: Vec<String> =
            self.steps.iter().map(Step::to_string).chain(self.notes()).collect();
        if !parts.is_empty() {
            page.line(&parts.join("\t"));
        } else if self.stop.is_some() {
            page.line("unknown");
        } else {
            page.line(page.whole_verdict(self.verdict).name());
        }
    }

    fn write_paragraphs(&self, page: &mut Page<'_>) {
        self.write_steps(page);
        for note in self.notes() {
            page.write(&wrapped("", &note));
        }
    }

    fn write_steps(&self, page: &mut Page<'_>) {
        if self.reach != Reach::Next {
            let width = self.steps.len().to_string().len();
            for (number, step) in (1..).zip(&self.steps) {
                page.write(&wrapped(&format!("{number:>width$}. "), &step.to_string()));
            }
            return;
        }
        let Some(step) = self.steps.first() else { return };
        page.write(&wrapped("", &step.to_string()));
        let used =
            listed(step.uses.rules.iter().map(|rule| format!("`{}`", rule.abridged())), "and");
        if !used.is_empty() {
            page.write(&wrapped("Rules used: ", &used));
        }
        if step.places.is_empty() {
            page.note("this step places no digit; --all goes on from here");
        }
    }
}

impl Outcome for Path {
    const HEADING: Heading =
        Heading::of(&["verdict", "technique", "text", "places", "removes", "mistakes", "complete"]);

    fn fields(&self, symbols: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        let spell = |candidates: &[(Cell, Digit)]| {
            let clues = candidates.iter().map(|&(cell, digit)| Clue::Given(cell, digit));
            clues.map(|clue| symbols.spell_clue(&clue)).collect::<Vec<_>>().join(" ")
        };
        let steps = || self.steps.iter();
        [
            Field::Word(self.verdict.name()),
            Field::joined(steps().map(|step| step.technique.unwrap_or_default()), "; "),
            Field::joined(steps().map(|step| &step.text), " "),
            Field::joined(steps().map(|step| spell(&step.places)), "; "),
            Field::joined(steps().map(|step| spell(&step.removes)), "; "),
            spelt(&self.mistakes, symbols),
            Field::Flag(self.is_complete),
        ]
    }

    fn json(&self, _: &Symbols) -> impl Serialize {
        json!({
            "verdict": self.verdict,
            "steps": self.steps,
            "open_cells": self.open_cells,
            "mistakes": self.mistakes,
            "complete": self.is_complete,
        })
    }

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict)
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.totals.is_lossy |= !page.format().has_fields();
        if let Some(stop) = &self.stop {
            if self.verdict != Verdict::Unknown {
                page.stopped(stop, &format!("so step {} was not found", self.steps.len() + 1));
            } else {
                page.stopped(stop, "before the first step");
            }
        } else if !self.is_complete || self.verdict == Verdict::Multiple {
            page.raise(Status::Negative);
            if page.whole_verdict(self.verdict) == Verdict::Multiple {
                page.note(
                    "the puzzle has several solutions, and these steps hold in all of them; \
                     `satdoku diagnose` tells what to add",
                );
            }
        }
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        match (page.format(), &self.picture) {
            (Format::Svg, Some(picture)) => page.write(picture),
            (Format::Svg, None) => {
                for note in self.notes() {
                    page.note(&note);
                }
            }
            (Format::Line, _) => self.write_line(page),
            _ => self.write_paragraphs(page),
        }
    }
}
