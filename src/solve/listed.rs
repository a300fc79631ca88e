//! Lists a puzzle's solutions up to a limit, and says how the list ended.

use super::Solutions;
use crate::{
    puzzle::{Grid, Verdict},
    sat::Stop,
};

/// How a list of solutions ended. There may be too many to hold, so it does not keep them.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// How many were listed.
    pub count: u64,
    /// Whether that is all of them.
    pub complete: bool,
    /// Why the list stopped, unless it is complete or reached the limit on solutions.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Listed {
    /// Hands each solution to `take`, up to the limit.
    pub fn new(
        mut solutions: Solutions<'_>,
        limit: Option<u64>,
        mut take: impl FnMut(Grid),
    ) -> Self {
        let mut count = 0;
        // One more than the limit is sought, to tell whether the limit cut anything off.
        let has_more = loop {
            match solutions.next() {
                None => break Ok(false),
                Some(Err(stop)) => break Err(stop),
                Some(Ok(_)) if Some(count) == limit => break Ok(true),
                Some(Ok(solution)) => take(solution),
            }
            count += 1;
        };
        let verdict = match (count, &has_more) {
            (2.., _) | (1, Ok(true)) => Verdict::Multiple,
            (1, Ok(false)) => Verdict::Unique,
            (0, Ok(false)) => Verdict::None,
            _ => Verdict::Unknown,
        };
        Self { verdict, count, complete: has_more == Ok(false), stop: has_more.err() }
    }
}
