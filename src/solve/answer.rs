//! The results of checking a puzzle and of counting its solutions.
//!
//! An [`Answer`] says whether there is no solution, one or several, and holds up to two of them. A
//! [`Count`] is a number of solutions, and says whether that is the total or only a lower bound.

use std::fmt;

use serde::{Serialize, Serializer, ser::SerializeMap};

use crate::{
    puzzle::{Grid, Verdict},
    sat::Stop,
};

/// A verdict, with the solutions that were found on the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    verdict: Verdict,
    first: Option<Grid>,
    /// Boxed, so that the answers to a large file of unique puzzles stay small.
    rest: Option<Box<Rest>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Rest {
    SecondSolution(Grid),
    Stop(Stop),
}

impl Answer {
    pub(crate) const NONE: Self = Self { verdict: Verdict::None, first: None, rest: None };

    #[inline]
    pub(crate) fn unique(solution: Grid) -> Self {
        Self { verdict: Verdict::Unique, first: Some(solution), rest: None }
    }

    pub(crate) fn multiple(first: Grid, second: Grid) -> Self {
        Self {
            verdict: Verdict::Multiple,
            first: Some(first),
            rest: Some(Box::new(Rest::SecondSolution(second))),
        }
    }

    pub(crate) fn unknown(first: Option<Grid>, stop: Stop) -> Self {
        Self { verdict: Verdict::Unknown, first, rest: Some(Box::new(Rest::Stop(stop))) }
    }

    /// Why the verdict is [`Verdict::Unknown`], if it is.
    #[inline]
    pub fn stop(&self) -> Option<&Stop> {
        match self.rest.as_deref()? {
            Rest::Stop(stop) => Some(stop),
            Rest::SecondSolution(_) => None,
        }
    }

    /// The answer, if its verdict is known.
    ///
    /// # Errors
    /// If work stopped before that.
    pub fn known(self) -> Result<Self, Stop> {
        match self.stop() {
            Some(stop) => Err(stop.clone()),
            None => Ok(self),
        }
    }

    /// How many solutions the puzzle has.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The first solution found. An unknown verdict may have one too.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        self.first.as_ref()
    }

    /// The solution of a unique puzzle.
    ///
    /// # Errors
    /// If the verdict is any other.
    pub fn only_solution(&self) -> Result<&Grid, Improper> {
        match (self.rest.as_deref(), &self.first) {
            (Some(Rest::Stop(stop)), _) => Err(stop.clone().into()),
            (Some(Rest::SecondSolution(_)), _) => Err(Improper::Several),
            (None, first) => first.as_ref().ok_or(Improper::NoSolution),
        }
    }

    /// The solutions found: two if there are several.
    pub fn solutions(&self) -> impl Iterator<Item = &Grid> {
        let second = match self.rest.as_deref() {
            Some(Rest::SecondSolution(second)) => Some(second),
            _ => None,
        };
        self.first.iter().chain(second)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("verdict", &self.verdict)?;
        fields.serialize_entry("solutions", &self.solutions().collect::<Vec<_>>())?;
        fields.serialize_entry("complete", &self.stop().is_none())?;
        fields.end()
    }
}

/// Why a puzzle is not known to have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Improper {
    /// It has none.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has several.
    #[error("the puzzle has several solutions")]
    Several,
    /// Work stopped early.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl Improper {
    /// The puzzle's verdict.
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::NoSolution => Verdict::None,
            Self::Several => Verdict::Multiple,
            Self::Stopped(_) => Verdict::Unknown,
        }
    }
}

/// A number of solutions. It displays as `8`, or as `1000+` if counting stopped early.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// How many were found.
    #[serde(rename = "count")]
    pub found: u64,
    /// Whether that is all of them.
    pub complete: bool,
    /// Why counting stopped, unless it finished or reached the limit on solutions.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Count {
    /// What the count says about uniqueness.
    pub fn verdict(&self) -> Verdict {
        match (self.found, self.complete) {
            (2.., _) => Verdict::Multiple,
            (1, true) => Verdict::Unique,
            (0, true) => Verdict::None,
            (_, false) => Verdict::Unknown,
        }
    }

    /// A count that stops at `limit`. One that reaches the limit is marked incomplete even if there
    /// are no more solutions, because the search did not go on to find out.
    pub(crate) fn up_to(found: u64, limit: Option<u64>) -> Self {
        let limit = limit.unwrap_or(u64::MAX);
        Self { found: found.min(limit), complete: found < limit, stop: None }
    }

    pub(crate) fn stopped(found: u64, stop: Stop) -> Self {
        Self { found, complete: false, stop: Some(stop) }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.found, if self.complete { "" } else { "+" })
    }
}
