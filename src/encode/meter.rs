//! Limits the size of a formula and the time spent writing it.
//!
//! A few bytes of variant rules can expand to billions of literals. Encoders therefore report to a
//! [`Meter`] each clause that they write, and each long calculation before they start it. Once the
//! budget is used up or the deadline has passed, the report fails with a [`Stop`], which the
//! encoder passes on with `?`.

use crate::sat::{Deadline, MAX_LITERALS, Stop};

/// How many literals are written between two checks of the deadline.
const STRIDE: usize = 1 << 15;
/// How many reports may pass between two checks of the deadline, however little they say they cost.
const REPORTS_PER_CHECK: usize = 256;

/// A budget of literals, with a deadline.
#[derive(Clone, Debug)]
pub struct Meter {
    limit: usize,
    deadline: Deadline,
    spent: usize,
    reports: usize,
}

impl Meter {
    pub fn new(limit: usize, deadline: &Deadline) -> Self {
        Self { limit, deadline: deadline.clone(), spent: 0, reports: 0 }
    }

    /// A meter with the usual budget.
    pub fn until(deadline: &Deadline) -> Self {
        Self::new(MAX_LITERALS, deadline)
    }

    /// Counts this many literals, or work that takes as long, against the budget.
    ///
    /// Reading the clock takes longer than writing a clause, so only some calls check the deadline.
    #[inline]
    pub fn spend(&mut self, literals: usize) -> Result<(), Stop> {
        let before = self.spent;
        self.spent = before.saturating_add(literals);
        if self.spent > self.limit {
            return Err(Stop::TooLarge);
        }
        self.reports = self.reports.wrapping_add(1);
        let has_passed_stride = self.spent / STRIDE > before / STRIDE;
        if has_passed_stride || self.reports.is_multiple_of(REPORTS_PER_CHECK) {
            self.deadline.check()?;
        }
        Ok(())
    }
}
