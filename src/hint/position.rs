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
    /// For each of the theory's strong links, how many candidates are left, plus [`SATISFIED`] if
    /// one of them is placed.
    left: Vec<u16>,
}

/// More than a strong link can have candidates, as they are of one cell or of one digit.
const SATISFIED: u16 = 1 << 15;

impl Position {
    /// The position with the givens and pencil marks of all the `sheets`, which must agree with a
    /// solution.
    pub fn of<'a>(theory: &Theory, sheets: impl IntoIterator<Item = &'a Puzzle>) -> Self {
        let variables = theory.candidates();
        let mut position = Self {
            is_true: vec![false; 2 * variables.count()],
            empty_cells: theory.shape().cell_count(),
            left: theory
                .strong_links()
                .iter()
                .map(|&(id, _)| theory.lits(id).len() as u16)
                .collect(),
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
        if !fact.is_positive() {
            return self.remove(theory, !fact);
        }
        self.is_true[fact.code()] = true;
        if fact.var().index() < theory.candidates().grid.count() {
            self.empty_cells -= 1;
        }
        for &link in theory.supports(fact) {
            self.left[link as usize] |= SATISFIED;
        }
        for &group in theory.weak_links(fact) {
            // The processor cannot predict which rivals are gone already, so they are first noted
            // without a branch.
            for members in theory.lits(group).chunks(64) {
                let is_left = |&member: &Lit| (member != fact) & !self.is_true[(!member).code()];
                let mut left =
                    members.iter().rfold(0, |mask, member| mask << 1 | u64::from(is_left(member)));
                while left != 0 {
                    self.remove(theory, members[left.trailing_zeros() as usize]);
                    left &= left - 1;
                }
            }
        }
    }

    #[inline]
    fn remove(&mut self, theory: &Theory, candidate: Lit) {
        self.is_true[(!candidate).code()] = true;
        for &link in theory.supports(candidate) {
            self.left[link as usize] -= 1;
        }
    }

    /// How many candidates are left in the strong link at this position, or `None` if one is placed.
    #[inline]
    pub fn left_in(&self, link: usize) -> Option<usize> {
        Some(self.left[link]).filter(|&left| left < SATISFIED).map(usize::from)
    }

    /// The positions of the strong links that have one candidate left, which is not yet placed.
    pub fn single_links(&self) -> impl Iterator<Item = usize> {
        (0..).zip(&self.left).filter(|&(_, &left)| left == 1).map(|(link, _)| link)
    }

    /// Those of the candidates that are not removed, written to a buffer without a branch.
    #[inline]
    pub fn keep_unremoved<'a>(&self, candidates: &[Lit], buffer: &'a mut Vec<Lit>) -> &'a [Lit] {
        buffer.clear();
        buffer.extend_from_slice(candidates);
        let mut kept = 0;
        for &candidate in candidates {
            buffer[kept] = candidate;
            kept += usize::from(!self.is_true[(!candidate).code()]);
        }
        &buffer[..kept]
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
