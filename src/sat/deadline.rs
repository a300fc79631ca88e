//! Time limits and cancellation.
//!
//! Nothing is interrupted by force. Long-running work checks a [`Deadline`] at intervals, and
//! returns a [`Stop`] once the time has passed or another thread has raised the flag that cancels
//! it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

// The standard clock, except in a browser, where that one panics.
use web_time::Instant;

use super::Stop;

/// When work must stop: at a moment, once a flag is raised, or never.
#[derive(Clone, Debug, Default)]
pub struct Deadline {
    moment: Option<Instant>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Deadline {
    pub fn new(from_now: Option<Duration>, cancel: Option<Arc<AtomicBool>>) -> Self {
        Self { moment: from_now.and_then(|limit| Instant::now().checked_add(limit)), cancel }
    }

    /// An earlier deadline, which allows `1 / parts` of the time that is left.
    pub fn share(&self, parts: u32) -> Self {
        let time_left = self.moment.map(|moment| moment.saturating_duration_since(Instant::now()));
        Self::new(time_left.map(|time| time / parts), self.cancel.clone())
    }

    pub fn is_set(&self) -> bool {
        self.moment.is_some() || self.cancel.is_some()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }

    /// Like [`Deadline::check`], for a loop whose steps take less time than a look at the clock.
    pub fn check_at(&self, step: usize) -> Result<(), Stop> {
        if step.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        match self.moment {
            Some(moment) if Instant::now() >= moment => Err(Stop::TimedOut),
            _ => Ok(()),
        }
    }
}
