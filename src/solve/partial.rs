//! What a search has to show when it may have been stopped half way.

use crate::sat::Stop;

/// What was found, and why the search ended early if it did. All that was found still holds.
pub(crate) struct Partial<T> {
    pub found: T,
    pub stop: Option<Stop>,
}

impl<T> Partial<T> {
    pub fn complete(found: T) -> Self {
        Self { found, stop: None }
    }

    /// Lets `search` improve on `start`, and keeps what it has reached when it ends or stops.
    pub fn gather(start: T, search: impl FnOnce(&mut T) -> Result<(), Stop>) -> Self {
        let mut found = start;
        let stop = search(&mut found).err();
        Self { found, stop }
    }

    /// For a caller that has no use for half an answer.
    pub fn finished(self) -> Result<T, Stop> {
        match self.stop {
            Some(stop) => Err(stop),
            None => Ok(self.found),
        }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Partial<U> {
        Partial { found: convert(self.found), stop: self.stop }
    }
}
