//! Prints the result of `minimize`.

use satdoku::{Puzzle, Stop, Symbols, Verdict, report::Minimized, setting::MinimizeError};

use crate::cli::{
    print::{Field, Gist, Heading, Outcome, Page},
    status::Status,
};

/// It is printed with the smaller puzzle in place of the one that was read, if there is one.
pub type Minimizing = Result<Minimized, MinimizeError>;

fn verdict(result: &Minimizing) -> Verdict {
    match result {
        Ok(_) => Verdict::Unique,
        Err(MinimizeError::NotUnique(verdict)) => *verdict,
        Err(_) => Verdict::Unknown,
    }
}

impl Outcome for Minimizing {
    const HEADING: Heading = Heading::of(&["verdict", "complete"]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        [Field::Word(verdict(self).name()), Field::Flag(self.stop().is_none())]
    }

    fn stop(&self) -> Option<&Stop> {
        match self {
            Ok(minimized) => minimized.stop.as_ref(),
            Err(MinimizeError::Stopped(stop)) => Some(stop),
            Err(_) => None,
        }
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(verdict(self))
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.raise(Status::unless_unique(verdict(self)));
        if let Some(stop) = self.stop() {
            page.stopped(stop, "so clues may still be spare");
            return;
        }
        let is_unchanged = page.record.is_some_and(|read| read.puzzle() == Ok(puzzle));
        match verdict(self) {
            Verdict::None => page.note_no_solution(puzzle),
            Verdict::Multiple if !page.is_partial() => {
                page.note("the puzzle has several solutions; `satdoku diagnose` tells what to add");
            }
            Verdict::Unique if is_unchanged && !puzzle.rules().is_empty() => page.note(
                "nothing was removed; --remove chooses among givens, marks, rules and totals",
            ),
            _ => {}
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match self {
            Ok(_) => page.puzzle(puzzle),
            Err(MinimizeError::NotUnique(_)) => page.no_grid("none"),
            Err(_) => page.no_grid("unknown"),
        }
    }
}
