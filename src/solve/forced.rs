//! The question "which cells are forced?", and its result.
//!
//! [`infer`](super::infer) does the inference, and [`cages`](super::cages) adds what follows for
//! cages that state no total.

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{CageTotals, Level, Partial, Solver};
use crate::{
    puzzle::{Grid, Marks, Puzzle},
    sat::Stop,
};

/// What a level of inference finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forced {
    /// The level that was asked for.
    pub level: Level,
    /// The grid with every forced cell filled, or `None` if the level finds a contradiction.
    pub grid: Option<Grid>,
    /// The candidates that the level leaves. Only [`Solver::candidates`] works them out.
    pub candidates: Option<Marks>,
    /// The totals that the level leaves to each cage that states none.
    pub cage_totals: Vec<CageTotals>,
    /// Why work stopped early, if it did. What is filled in still holds, but more may be forced.
    pub stop: Option<Stop>,
}

impl Forced {
    /// The complete result for a puzzle without cages.
    #[inline]
    pub(crate) fn of_cells(level: Level, grid: Option<Grid>) -> Self {
        Self { level, grid, candidates: None, cage_totals: Vec::new(), stop: None }
    }

    /// The candidates, if each of them is known to be in some solution.
    pub fn true_candidates(&self) -> Option<&Marks> {
        let are_true = self.level == Level::Exact && self.stop.is_none();
        if are_true { self.candidates.as_ref() } else { None }
    }
}

impl Serialize for Forced {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("grid", &self.grid)?;
        fields.serialize_entry("complete", &self.stop.is_none())?;
        if let Some(candidates) = self.true_candidates() {
            fields.serialize_entry("true_candidates", candidates)?;
        }
        if !self.cage_totals.is_empty() {
            fields.serialize_entry("cage_totals", &self.cage_totals)?;
        }
        fields.end()
    }
}

impl Solver {
    /// Fills in every cell that the level forces.
    ///
    /// ```
    /// use satdoku::{Level, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = ".....1..1.43.31.".parse()?;
    /// let shared = Solver::new().forced(&puzzle, Level::Exact).grid.expect("it has solutions");
    /// assert_eq!(shared.open_count(), 4);
    /// # Ok::<(), satdoku::ReadError>(())
    /// ```
    pub fn forced(&self, puzzle: &Puzzle, level: Level) -> Forced {
        let solver = self.started();
        solver.with_cage_totals(puzzle, level, solver.cells_forced(puzzle, level))
    }

    /// Like [`Solver::forced`], with the candidates that the level leaves. At [`Level::Exact`] that
    /// takes longer.
    pub fn candidates(&self, puzzle: &Puzzle, level: Level) -> Forced {
        let solver = self.started();
        let Partial { found: candidates, stop } = solver.candidates_left(puzzle, level);
        let cells = Partial { found: candidates.as_ref().map(Marks::singles), stop };
        let mut forced = solver.with_cage_totals(puzzle, level, cells);
        if forced.grid.is_some() {
            forced.candidates = candidates;
        }
        forced
    }

    fn with_cage_totals(
        &self,
        puzzle: &Puzzle,
        level: Level,
        cells: Partial<Option<Grid>>,
    ) -> Forced {
        let Partial { found: grid, stop } = cells;
        let mut forced = Forced { stop, ..Forced::of_cells(level, grid) };
        let (Some(grid), None) = (&forced.grid, &forced.stop) else { return forced };
        match self.cage_totals(puzzle, grid, level) {
            // A cage that can have no total is a contradiction too.
            Ok(cages) if cages.iter().any(|cage| cage.totals.is_empty()) => forced.grid = None,
            Ok(cages) => forced.cage_totals = cages,
            Err(stop) => forced.stop = Some(stop),
        }
        forced
    }
}
