//! The results of the commands that answer with a grid: `forced`, `minimize`, `decode` and
//! `canonical`.
//!
//! They are [`Inferred`], [`Reduced`], [`Judged`] and [`Canonical`], in that order.

use serde::Serialize;

use super::joined;
use crate::{
    draw::{counted, listed},
    encode::Decoded,
    puzzle::{Grid, Marks, Puzzle, Symbols, Verdict, Violation},
    report::{Format, Status, gist::Gist, outcome::Outcome, page::Page},
    sat::Stop,
    setter::{MinimizeError, Minimized, Removable, Setter, Symmetry},
    solve::{CageTotals, Forced, Level, Solver},
};

/// What `forced` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Inferred {
    /// The grid with every forced cell filled, or `None` if the level finds a contradiction.
    pub grid: Option<Grid>,
    /// `false` if work stopped early.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
    /// For the exact level, the digits that each cell has in some solution, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub true_candidates: Option<Marks>,
    /// The totals that the level leaves to each cage that states none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cage_totals: Vec<CageTotals>,
    #[serde(skip)]
    level: Level,
    #[serde(skip)]
    marks: Option<Marks>,
}

impl Inferred {
    /// The cells that the level forces.
    pub fn new(solver: &Solver, puzzle: &Puzzle, level: Level) -> Self {
        let solver = solver.started();
        Self::with_totals(&solver, puzzle, level, solver.forced(puzzle, level))
    }

    /// The same with the candidates that the level leaves, which at the exact level takes longer.
    pub fn with_candidates(solver: &Solver, puzzle: &Puzzle, level: Level) -> Self {
        let solver = solver.started();
        let forced = solver.candidates(puzzle, level);
        let are_true = level == Level::Exact && matches!(forced, Forced::Found(_));
        let marks = forced.clone().known();
        let cells = Self::with_totals(&solver, puzzle, level, forced.map(|marks| marks.singles()));
        let marks = marks.filter(|_| cells.grid.is_some());
        Self { true_candidates: marks.clone().filter(|_| are_true), marks, ..cells }
    }

    fn with_totals(solver: &Solver, puzzle: &Puzzle, level: Level, forced: Forced<Grid>) -> Self {
        let totals = match &forced {
            Forced::Found(grid) => solver.cage_totals(puzzle, grid, level),
            Forced::Stopped(_, stop) => Err(stop.clone()),
            Forced::Contradiction => Ok(Vec::new()),
        };
        let stop = totals.as_ref().err().cloned();
        let cage_totals = totals.unwrap_or_default();
        // A cage that can have no total is a contradiction too.
        if cage_totals.iter().any(|cage| cage.totals.is_empty()) {
            return Self::with_totals(solver, puzzle, level, Forced::Contradiction);
        }
        Self {
            grid: forced.known(),
            complete: stop.is_none(),
            stop,
            true_candidates: None,
            cage_totals,
            level,
            marks: None,
        }
    }
}

impl Outcome for Inferred {
    const COLUMNS: &str = "grid complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        if self.grid.is_none() { Gist::Verdict(Verdict::None) } else { Gist::Other }
    }

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        vec![
            joined(self.grid.iter().map(|grid| grid.to_line(symbols)), ""),
            self.complete.to_string(),
        ]
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let Some(grid) = &self.grid else {
            page.raise(Status::Negative);
            return page.note_no_solution(puzzle);
        };
        for CageTotals { cage, totals } in &self.cage_totals {
            page.note(&format!("{} can total {}", cage.short_name(), listed(totals, "or")));
        }
        if let Some(stop) = &self.stop {
            return page.stopped(stop, "so more cells may be forced");
        }
        let open = || counted(grid.open_count(), "cell") + " left open";
        match Level::ALL.iter().find(|&&level| level > self.level) {
            _ if grid.is_complete() => {}
            next if page.layout.several => {
                page.totals.left_open += 1;
                page.totals.could_force_more = next.is_some();
            }
            Some(Level::Exact) => page.note(&(open() + "; --by exact goes further")),
            Some(next) => page
                .note(&format!("{}; --by {next} goes further, and --by exact all the way", open())),
            None => page
                .note(&(open() + ", as they differ between solutions; `solve --all` lists those")),
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        let Some(grid) = &self.grid else { return page.no_grid("none") };
        match &self.marks {
            Some(marks) if page.format() == Format::Candidates => page.marks(marks),
            Some(marks) if self.true_candidates.is_some() => {
                let mut marked = puzzle.clone();
                let open = grid.shape().cells().filter(|&cell| grid.get(cell).is_none());
                open.for_each(|cell| marked.narrow(cell, marks.get(cell)));
                page.with_all_candidates(&marked, grid);
            }
            _ => page.grid(puzzle, grid),
        }
        // An unfinished grid is still a puzzle, so warn if the format drops its rules.
        if !grid.is_complete() {
            page.warn_of_losses(puzzle);
        }
    }
}

/// What `minimize` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reduced {
    /// The puzzle without its spare clues, if it is unique.
    #[serde(flatten)]
    pub puzzle: Option<Puzzle>,
    /// How many solutions it has.
    pub verdict: Verdict,
    /// `false` if work stopped early.
    pub complete: bool,
    /// Why work stopped early, if it did.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Reduced {
    /// Removes redundant clues of the kinds in `sorts`. Givens are removed in groups that keep
    /// `symmetry`.
    pub fn new(setter: &Setter, puzzle: &Puzzle, symmetry: Symmetry, sorts: &[Removable]) -> Self {
        match setter.minimize_clues(puzzle, symmetry, sorts) {
            Ok(Minimized { puzzle, stop }) => Self {
                puzzle: Some(puzzle),
                verdict: Verdict::Unique,
                complete: stop.is_none(),
                stop,
            },
            Err(MinimizeError::NotUnique(verdict)) => {
                Self { puzzle: None, verdict, complete: true, stop: None }
            }
            Err(MinimizeError::Stopped(stop)) => {
                Self { puzzle: None, verdict: Verdict::Unknown, complete: false, stop: Some(stop) }
            }
        }
    }
}

/// The caller takes the reduced puzzle out of the result, and passes it as `puzzle` in place of the
/// one that was read.
impl Outcome for Reduced {
    const COLUMNS: &str = "verdict complete";

    fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    fn gist(&self) -> Gist {
        Gist::Verdict(self.verdict)
    }

    fn cells(&self, _: &Symbols) -> Vec<String> {
        vec![self.verdict.to_string(), self.complete.to_string()]
    }

    fn remark(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        page.raise(Status::unless_unique(self.verdict));
        if let Some(stop) = &self.stop {
            return page.stopped(stop, "so clues may still be spare");
        }
        match self.verdict {
            Verdict::Multiple if page.is_partial() => {}
            Verdict::Multiple => {
                page.note("the puzzle has several solutions; `satdoku diagnose` tells what to add")
            }
            Verdict::None => page.note_no_solution(puzzle),
            _ if page.record.is_some_and(|read| read.puzzle() == Ok(puzzle))
                && !puzzle.rules().is_empty() =>
            {
                page.note(
                    "nothing was removed; --remove chooses among givens, marks, rules and totals",
                );
            }
            _ => {}
        }
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match self.verdict {
            Verdict::Unique => page.puzzle(puzzle),
            _ => page.no_grid(if self.complete { "none" } else { "unknown" }),
        }
    }
}

/// What `decode` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Judged {
    /// The grid in the outside solver's model, if it found one.
    pub grid: Option<Grid>,
    /// Whether that grid solves the puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid_ok: Option<bool>,
    /// `false` if the solver gave up, or time ran out while the grid was checked.
    pub complete: bool,
    /// Why the grid is no solution.
    #[serde(skip)]
    pub violation: Option<Violation>,
    /// Why the grid could not be checked.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Judged {
    /// Checks an external solver's answer against the puzzle's rules.
    pub fn new(solver: &Solver, decoded: Decoded, puzzle: &Puzzle) -> Self {
        let Decoded::Grid(grid) = decoded else {
            return Self {
                grid: None,
                grid_ok: None,
                complete: decoded != Decoded::Unknown,
                violation: None,
                stop: None,
            };
        };
        let judged = solver.judge(puzzle, &grid);
        let stop = judged.as_ref().err().cloned();
        let judged = judged.ok();
        let grid_ok = judged.as_ref().map(Result::is_ok);
        let complete = judged.is_some();
        Self { grid: Some(grid), grid_ok, complete, violation: judged.and_then(Result::err), stop }
    }
}

impl Outcome for Judged {
    const COLUMNS: &str = "grid grid_ok complete";

    fn cells(&self, symbols: &Symbols) -> Vec<String> {
        let grid = joined(self.grid.iter().map(|grid| grid.to_line(symbols)), "");
        vec![grid, joined(self.grid_ok, ""), self.complete.to_string()]
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        if let Some(stop) = &self.stop {
            return page.stopped(stop, "so the grid was not checked");
        }
        match &self.violation {
            Some(violation) => {
                page.warn(&format!("this is not a solution: {}", violation.describe(page.symbols)))
            }
            None if self.grid_ok.is_some() => return,
            None if self.complete => {
                page.note("no solution: the solver says that the formula is unsatisfiable")
            }
            None => page.note("unknown: the solver gave up"),
        }
        page.raise(if self.complete { Status::Negative } else { Status::Incomplete });
    }

    fn text(&self, page: &mut Page<'_>, puzzle: &Puzzle) {
        match &self.grid {
            Some(grid) => page.grid(puzzle, grid),
            None => page.no_grid(if self.complete { "none" } else { "unknown" }),
        }
    }
}

/// What `canonical` finds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Canonical {
    /// The result of [`Puzzle::canonical`].
    pub grid: Grid,
}

impl Outcome for Canonical {
    const COLUMNS: &str = "grid";

    fn cells(&self, _: &Symbols) -> Vec<String> {
        vec![self.grid.to_string()]
    }

    fn remark(&self, _: &mut Page<'_>, _: &Puzzle) {}

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        // Copies that differ only in their symbols must print alike too.
        page.symbols = const { &Symbols::STANDARD };
        page.puzzle(&Puzzle::new(self.grid.clone()));
    }
}
