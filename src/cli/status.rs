//! How a command turned out, which becomes the program's exit status.

use satdoku::Verdict;

/// From best to worst. Over many puzzles, the worst status counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The answer is the one hoped for, such as "unique" from `check`.
    #[default]
    Success,
    /// The answer is negative, such as "no solution".
    Negative,
    /// There is no whole answer: time ran out, or the puzzle was read only in part.
    Incomplete,
    /// There was an error, such as input that could not be read.
    Failed,
}

impl Status {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Failed => 2,
            Self::Incomplete => 3,
        }
    }

    /// The status of a question that hopes for a unique puzzle.
    #[inline]
    pub fn unless_unique(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique => Self::Success,
            Verdict::Multiple | Verdict::None => Self::Negative,
            Verdict::Unknown => Self::Incomplete,
        }
    }

    /// The status of a question that hopes for any solution.
    #[inline]
    pub fn unless_solvable(verdict: Verdict) -> Self {
        if verdict == Verdict::Multiple { Self::Success } else { Self::unless_unique(verdict) }
    }
}
