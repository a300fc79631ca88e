//! How many solutions a puzzle has.

use std::fmt;

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// Exactly one.
    Unique,
    /// More than one.
    Multiple,
    /// None at all.
    None,
    /// Time ran out before any of the others was proved.
    Unknown,
}

impl Verdict {
    /// The verdict as the command line prints it.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
