//! Limits the size of a formula and the time spent writing it.
//!
//! A few bytes of variant rules can expand to billions of literals. Encoders therefore report to a
//! [`Meter`] each clause that they write, and each long calculation before they start it. Once the
//! budget is used up or the deadline has passed, the meter tells them to stop.

use std::sync::{
    OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::sat::{Deadline, MAX_LITERALS, Stop};

/// How many literals are written between two checks of the deadline.
const STRIDE: usize = 1 << 15;
/// How many reports may pass between two checks of the deadline, however little they say they cost.
const REPORTS_PER_CHECK: usize = 256;

/// A budget of literals, with a deadline.
#[derive(Debug)]
pub struct Meter {
    limit: usize,
    deadline: Deadline,
    spent: AtomicUsize,
    reports: AtomicUsize,
    stop: OnceLock<Stop>,
}

impl Meter {
    pub fn new(limit: usize, deadline: &Deadline) -> Self {
        Self {
            limit,
            deadline: deadline.clone(),
            spent: AtomicUsize::new(0),
            reports: AtomicUsize::new(0),
            stop: OnceLock::new(),
        }
    }

    pub fn until(deadline: &Deadline) -> Self {
        Self::new(MAX_LITERALS, deadline)
    }

    /// Counts this many literals, or work that takes as long, against the budget, and returns
    /// whether to go on.
    #[inline]
    pub fn spend(&self, literals: usize) -> bool {
        let before = self.spent.load(Relaxed);
        let after = before.saturating_add(literals);
        self.spent.store(after, Relaxed);
        let reports = self.reports.load(Relaxed).wrapping_add(1);
        self.reports.store(reports, Relaxed);
        let is_due = after / STRIDE > before / STRIDE || reports.is_multiple_of(REPORTS_PER_CHECK);
        if after > self.limit {
            self.stop.get_or_init(|| Stop::TooLarge);
        } else if is_due && let Err(stop) = self.deadline.check() {
            self.stop.get_or_init(|| stop);
        }
        self.stop.get().is_none()
    }

    /// A separate meter with the same deadline, and the budget that this one has left.
    pub(super) fn remainder(&self) -> Self {
        Self::new(self.limit.saturating_sub(self.spent.load(Relaxed)), &self.deadline)
    }

    pub fn stop(&self) -> Option<Stop> {
        self.stop.get().cloned()
    }
}
