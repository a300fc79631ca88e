//! Prints the result of `hint`: the steps that a person could take, or why there are none.

use satdoku::{
    Cell, Clue, Digit, Puzzle, Record, Setter, Stop, Symbols, Verdict,
    internal::{listed, wrapped},
    report::{Explanation, Finding, Hints, NoHint, Step},
};
use serde::Serialize;
use serde_json::json;

use super::diagnosis::{on_one_line, spelt};
use crate::{
    print::{Field, Format, Gist, Heading, Outcome, Page},
    status::Status,
};

pub const SEVERAL: &str = "the puzzle has several solutions, so no path leads to one; \
                           `satdoku diagnose` tells what to add";

/// The steps that were taken from a puzzle's [`Hints`].
pub struct Path {
    verdict: Verdict,
    steps: Vec<Step>,
    /// Whether all steps were asked for, and not just the next.
    is_whole: bool,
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
    /// The next step in a record's puzzle, or with `is_whole` all of them.
    ///
    /// Without an attempt, the position is the record's own, which may be a saved game.
    pub fn new(
        setter: &Setter,
        record: &Record,
        puzzle: &Puzzle,
        attempt: Option<&Puzzle>,
        is_whole: bool,
    ) -> Self {
        let setter = setter.started();
        let symbols = record.symbols();
        let mut path = Self {
            verdict: Verdict::Unique,
            steps: Vec::new(),
            is_whole,
            is_complete: false,
            stop: None,
            mistakes: Vec::new(),
            fault: Explanation::default(),
            picture: None,
        };
        match setter.solver().hints(puzzle, attempt.or(record.position().ok()), symbols) {
            Ok(mut hints) => {
                path.stop = path.take_steps(&mut hints).err();
                path.is_complete = path.stop.is_none();
                path.picture = hints.to_svg(record.caption());
            }
            Err(NoHint::Mistakes(wrong)) => {
                path.fault = Explanation::of_mistakes(Ok(&wrong), symbols);
                path.mistakes = wrong;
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
        let wanted = if self.is_whole { usize::MAX } else { 1 };
        for step in hints.take(wanted) {
            self.steps.push(step?);
        }
        Ok(())
    }

    /// What is said in place of steps.
    fn notes(&self) -> Vec<String> {
        if self.is_complete && self.steps.is_empty() {
            return vec!["Every cell is filled, and rightly.".to_owned()];
        }
        self.fault.sentences.iter().map(on_one_line).collect()
    }

    fn write_line(&self, page: &mut Page<'_>) {
        let parts: Vec<String> =
            self.steps.iter().map(Step::to_string).chain(self.notes()).collect();
        if !parts.is_empty() {
            page.line(&parts.join("\t"));
        } else if self.verdict == Verdict::Unique {
            page.line("unknown");
        } else {
            page.line(page.whole_verdict(self.verdict).name());
        }
    }

    fn write_paragraphs(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        for note in self.notes() {
            page.write(&wrapped("", &note));
        }
        if self.is_whole {
            let width = self.steps.len().to_string().len();
            for (number, step) in (1..).zip(&self.steps) {
                page.write(&wrapped(&format!("{number:>width$}. "), &step.to_string()));
            }
            return;
        }
        let Some(step) = self.steps.first() else { return };
        page.write(&wrapped("", &step.to_string()));
        let used = puzzle.rules().iter().filter(|rule| step.because.contains(&rule.to_string()));
        let used = listed(used.map(|rule| format!("`{}`", rule.abridged())), "and");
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
            if self.verdict == Verdict::Unique {
                page.stopped(stop, &format!("so step {} was not found", self.steps.len() + 1));
            } else {
                page.stopped(stop, "before the first step");
            }
        } else if !self.is_complete {
            page.raise(Status::Negative);
            if page.whole_verdict(self.verdict) == Verdict::Multiple {
                page.note(SEVERAL);
            }
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match (page.format(), &self.picture) {
            (Format::Svg, Some(picture)) => page.write(picture),
            (Format::Svg, None) => {
                for note in self.notes() {
                    page.note(&note);
                }
            }
            (Format::Line, _) => self.write_line(page),
            _ => self.write_paragraphs(page, puzzle),
        }
    }
}
