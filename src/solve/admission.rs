//! Checks the size of a puzzle's formula ahead of a question, within that question's time limit.
//!
//! The check writes the formula, which can take a second or more. The question that follows finds
//! the formula in the cache, and is charged the time, so that the two together keep to one limit.

use std::{cell::RefCell, time::Duration};

use web_time::Instant;

use super::{
    Solver,
    start::{fastest_style, rules},
};
use crate::{
    encode::{Stop, TooLarge},
    puzzle::Puzzle,
    sat::Deadline,
};

thread_local! {
    /// The puzzle that this thread admitted last, and how long that took, until a question pays for it.
    static UNPAID: RefCell<Option<(Puzzle, Duration)>> = const { RefCell::new(None) };
}

impl Solver {
    /// Checks that the puzzle's formula is within the size limit. If it is not, every question about the puzzle gives
    /// up as if time had run out. Checking first costs little, as the formula is cached for the next question. The
    /// time that it takes counts against that question's limit.
    ///
    /// # Errors
    /// If it is too large.
    pub fn admits(&self, puzzle: &Puzzle) -> Result<(), TooLarge> {
        if puzzle.rules().is_empty() {
            return Ok(());
        }
        let style = self.style.unwrap_or_else(|| fastest_style(puzzle));
        let start = Instant::now();
        if let Err(Stop::TooLarge) = rules(puzzle, style, self.deadline()) {
            return Err(TooLarge);
        }
        if self.timeout.is_some() && self.running.is_none() {
            UNPAID.set(Some((puzzle.clone(), start.elapsed())));
        }
        Ok(())
    }

    /// Like [`Solver::started`], less the time that has just gone into admitting this puzzle.
    pub(crate) fn started_on(self, puzzle: &Puzzle) -> Self {
        let solver = self.started();
        let (Some(limit), Some(since)) = (solver.timeout, solver.running_since) else { return solver };
        let unpaid = UNPAID.with_borrow_mut(|unpaid| unpaid.take_if(|(admitted, _)| admitted == puzzle));
        let Some((_, spent)) = unpaid else { return solver };
        let left = limit.saturating_sub(spent + since.elapsed());
        Self { running: Some(Deadline::new(Some(left), solver.cancel)), ..solver }
    }
}
