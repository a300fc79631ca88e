//! The limit on a formula's size, and the clock while it is written.
//!
//! A few bytes of variant rules can stand for billions of literals, so the encoders pay for what
//! they write, and for any long calculation before they start on it.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::sat::{Deadline, TimedOut};

/// How many literals the clauses of a puzzle's variant rules may have.
pub const MAX_LITERALS: usize = 20_000_000;
/// How many are written between looks at the clock.
const STRIDE: usize = 1 << 15;

/// A puzzle whose variant rules need more clauses than we are willing to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the rules need a formula larger than the limit of {} million literals; shorten the longest lines and sums", MAX_LITERALS / 1_000_000)]
#[non_exhaustive]
pub struct TooLarge;

/// Why a formula was left unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    TooLarge,
    TimedOut,
}

/// Either way the solver gives up, and claims nothing.
impl From<Stop> for TimedOut {
    fn from(_: Stop) -> Self {
        Self
    }
}

#[derive(Debug)]
pub struct Meter {
    limit: usize,
    deadline: Deadline,
    spent: AtomicUsize,
    stop: OnceLock<Stop>,
}

impl Meter {
    pub fn new(limit: usize, deadline: Deadline) -> Self {
        Self { limit, deadline, spent: AtomicUsize::new(0), stop: OnceLock::new() }
    }

    pub fn until(deadline: Deadline) -> Self {
        Self::new(MAX_LITERALS, deadline)
    }

    /// Pays for so many literals, or for work that takes as long, and says whether to go on.
    #[inline]
    pub fn spend(&self, literals: usize) -> bool {
        let before = self.spent.load(Relaxed);
        let after = before.saturating_add(literals);
        self.spent.store(after, Relaxed);
        if after > self.limit {
            self.stop.get_or_init(|| Stop::TooLarge);
        } else if after / STRIDE > before / STRIDE && self.deadline.check().is_err() {
            self.stop.get_or_init(|| Stop::TimedOut);
        }
        self.stop.get().is_none()
    }

    pub fn stop(&self) -> Option<Stop> {
        self.stop.get().copied()
    }
}
