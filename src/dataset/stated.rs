//! Judges the solution that an input states beside its puzzle.

use crate::{
    format::{ReadError, Record},
    puzzle::Grid,
    solve::Solver,
};

/// What is known of the solution that a record states.
#[derive(Debug)]
pub enum Stated {
    /// It states none, or time ran out in the search for its extra cells.
    Unjudged,
    /// It solves the puzzle.
    Right,
    /// The text says what is wrong.
    Wrong(String),
}

impl Stated {
    /// A grid equal to `known`, a solution that was found already, needs no check. `advised` puts
    /// the error of an unreadable one in the caller's words.
    #[inline(always)]
    pub fn judge(
        solver: &Solver,
        record: &Record,
        known: Option<&Grid>,
        advised: impl FnOnce(&ReadError) -> String,
    ) -> Self {
        let (Some(stated), Ok(puzzle)) = (record.stated_solution(), record.puzzle()) else {
            return Self::Unjudged;
        };
        let grid = match stated {
            Ok(grid) => grid,
            Err(error) => {
                let problem = advised(&error);
                return Self::Wrong(format!("the stated solution cannot be read: {problem}"));
            }
        };
        if Some(&grid) == known {
            return Self::Right;
        }
        match solver.judge(puzzle, &grid) {
            Ok(Ok(())) => Self::Right,
            Ok(Err(violation)) => {
                let problem = violation.describe(record.symbols());
                Self::Wrong(format!("the stated solution is wrong: {problem}"))
            }
            Err(_) => Self::Unjudged,
        }
    }

    /// Whether it solves the puzzle, if that is known.
    #[inline]
    pub fn is_right(&self) -> Option<bool> {
        match self {
            Self::Unjudged => None,
            Self::Right => Some(true),
            Self::Wrong(_) => Some(false),
        }
    }

    /// What is wrong with it.
    #[inline]
    pub fn fault(&self) -> Option<&str> {
        match self {
            Self::Wrong(fault) => Some(fault),
            Self::Unjudged | Self::Right => None,
        }
    }
}
