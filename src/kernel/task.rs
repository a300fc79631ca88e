//! What the kernel is given to work on.

use std::borrow::Cow;

use crate::puzzle::{Cell, Digit, Digits, Puzzle};

/// A puzzle, perhaps with one candidate taken away. Pencil marks could say the same, but take far
/// longer to build than the kernel takes to answer.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
    pub barred: Option<(Cell, Digit)>,
}

impl<'a> From<&'a Puzzle> for Task<'a> {
    #[inline]
    fn from(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, barred: None }
    }
}

impl<'a> Task<'a> {
    /// The same as one puzzle, for the SAT path.
    pub fn to_puzzle(self) -> Cow<'a, Puzzle> {
        let mut puzzle = Cow::Borrowed(self.puzzle);
        if let Some((cell, digit)) = self.barred {
            let others = self.puzzle.shape().all_digits() - Digits::only(digit);
            puzzle.to_mut().narrow(cell, others);
        }
        puzzle
    }
}
