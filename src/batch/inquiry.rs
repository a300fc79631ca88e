//! Lets work that asks one question after another keep the kernel's lanes full.
//!
//! To minimise a puzzle takes a trial for each given, and each trial depends on the last. Alone,
//! that would use one lane. So many such *inquiries* advance together: in each round, every one of
//! them poses its next trial, and the batch answers all of those at once.

use crate::{
    kernel::Task,
    puzzle::{Cell, Digit, Puzzle},
};

/// A puzzle whose solutions are to be counted, perhaps without one of its candidates.
pub struct Trial {
    pub puzzle: Puzzle,
    pub barred: Option<(Cell, Digit)>,
}

impl Trial {
    pub(super) fn task(&self) -> Task<'_> {
        Task { puzzle: &self.puzzle, barred: self.barred }
    }
}

/// Work that goes from trial to trial, for [`Batch::pursue`](super::Batch::pursue).
pub trait Inquiry {
    /// How many solutions of a trial are enough.
    const LIMIT: u64;

    /// The next trial, or `None` once the work is done.
    fn next_trial(&mut self) -> Option<Trial>;

    /// Takes the number of solutions of that trial, up to the limit.
    fn hear(&mut self, solutions: u64);
}
