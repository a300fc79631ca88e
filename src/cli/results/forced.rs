//! Prints the result of `forced`.

use satdoku::{
    Grid, Level, Puzzle, Stop, Symbols, Verdict,
    internal::{counted, listed},
    report::{CageTotals, Forced},
};
use serde::Serialize;

use crate::cli::{
    print::{Field, Format, Gist, Heading, Outcome, Page},
    status::Status,
};

impl Outcome for Forced {
    const HEADING: Heading = Heading::of(&["grid", "complete"]);

    fn fields(&self, _: &Symbols) -> impl IntoIterator<Item = Field<'_>> {
        [self.grid.as_ref().map_or(Field::Null, Field::Grid), Field::Flag(self.stop.is_none())]
    }

    fn json(&self, _: &Symbols) -> impl Serialize {
        self
    }

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        if self.grid.is_none() { Gist::Verdict(Verdict::None) } else { Gist::Other }
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let Some(grid) = &self.grid else {
            page.raise(Status::Negative);
            page.note_no_solution(puzzle);
            return;
        };
        for CageTotals { cage, totals, .. } in &self.cage_totals {
            page.note(&format!("{} can total {}", cage.short_name(), listed(totals, "or")));
        }
        if let Some(stop) = &self.stop {
            page.stopped(stop, "so more cells may be forced");
        } else if !grid.is_complete() {
            note_open_cells(page, grid, self.level);
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let Some(grid) = &self.grid else {
            page.no_grid("none");
            return;
        };
        if page.format() == Format::Candidates
            && let Some(candidates) = &self.candidates
        {
            page.marks(candidates);
        } else if let Some(candidates) = self.true_candidates() {
            let mut marked = puzzle.clone();
            for cell in grid.shape().cells().filter(|&cell| grid.get(cell).is_none()) {
                marked.restrict(cell, candidates.get(cell)).expect("they are this puzzle's own");
            }
            page.with_all_candidates(&marked, grid);
        } else {
            page.grid(puzzle, grid);
        }
        // An unfinished grid is still a puzzle, so warn if the format drops its rules.
        if !grid.is_complete() {
            page.warn_of_losses(puzzle);
        }
    }
}

/// Says what would go further than this level. For several puzzles, the summary says it once.
fn note_open_cells(page: &mut Page<'_>, grid: &Grid, level: Level) {
    let next = Level::ALL.iter().find(|&&other| other > level);
    if page.layout.several {
        page.totals.left_open += 1;
        page.totals.could_force_more = next.is_some();
        return;
    }
    let advice = match next {
        Some(Level::Exact) => "; --by exact goes further".to_owned(),
        Some(next) => format!("; --by {next} goes further, and --by exact all the way"),
        None => ", as they differ between solutions; `solve --all` lists those".to_owned(),
    };
    page.note(&format!("{} left open{advice}", counted(grid.open_count(), "cell")));
}
