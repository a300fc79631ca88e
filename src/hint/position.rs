//! What a player knows so far: the filled cells, and the candidates that are left.
//!
//! A position is a set of known literals. It starts from the givens and pencil marks, and grows
//! with each step. Unlike unit propagation, it never fills a cell by itself, because each placement
//! is to be a step of its own.

use super::theory::Theory;
use crate::{puzzle::Puzzle, sat::Lit};

#[derive(Clone)]
pub struct Position {
    /// For each literal of a candidate variable, whether it is known to be true.
    is_true: Vec<bool>,
    /// How many cells of the grid are empty. Extra cells do not count, as they may stay open to the
    /// end.
    empty_cells: usize,
}

impl Position {
    /// The position with the givens and pencil marks of all the `sheets`, which must agree with a
    /// solution.
    pub fn of<'a>(theory: &Theory, sheets: impl IntoIterator<Item = &'a Puzzle>) -> Self {
        let variables = theory.candidates();
        let mut position = Self {
            is_true: vec![false; 2 * variables.count()],
            empty_cells: theory.shape().cell_count(),
        };
        for (fact, _) in sheets.into_iter().flat_map(|sheet| variables.grid.facts(sheet)) {
            position.learn(theory, fact);
        }
        position
    }

    /// Records that a candidate is removed or placed. Placing one also removes all that share an
    /// at-most-one constraint with it, as a player does without thinking.
    pub fn learn(&mut self, theory: &Theory, fact: Lit) {
        if self.is_true[fact.code()] {
            return;
        }
        self.is_true[fact.code()] = true;
        if fact.is_positive() {
            let (cell, _) = theory.candidate(fact);
            if cell.layer().is_none() {
                self.empty_cells -= 1;
            }
            for (_, rival) in theory.rivals(fact) {
                self.is_true[(!rival).code()] = true;
            }
        }
    }

    pub fn is_solved(&self) -> bool {
        self.empty_cells == 0
    }

    /// Whether the literal is known to be true. A literal of an auxiliary variable never is.
    #[inline]
    pub fn knows(&self, lit: Lit) -> bool {
        self.is_true.get(lit.code()) == Some(&true)
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.knows(lit) && !self.knows(!lit)
    }

    /// For each of the literals whose variable has a known value, the literal or its negation,
    /// whichever is true.
    pub fn facts(&self, about: impl IntoIterator<Item = Lit>) -> impl Iterator<Item = Lit> {
        about.into_iter().filter_map(|lit| [lit, !lit].into_iter().find(|&side| self.knows(side)))
    }
}
