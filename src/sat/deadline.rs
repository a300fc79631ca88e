//! Time limits.

use std::time::{Duration, Instant};

/// The time limit ran out before the answer was known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the time limit ran out")]
pub struct TimedOut;

/// The moment at which work must stop, if there is one.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// The deadline this long from now.
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }

    pub fn is_set(self) -> bool {
        self.0.is_some()
    }

    pub fn check(self) -> Result<(), TimedOut> {
        if self.0.is_some_and(|moment| Instant::now() >= moment) { Err(TimedOut) } else { Ok(()) }
    }
}
