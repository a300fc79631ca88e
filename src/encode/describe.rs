//! Puts clauses and variables into words, for lessons and DIMACS comments.
//!
//! The wording comes from a clause's origin and literals. For example, the clause `-1 -2` of a 9x9
//! becomes "r1c1 does not hold both 1 and 2", and variable 1 is named `r1c1=1`.

use super::{Formula, Origin, origin::Triad};
use crate::{
    puzzle::{Cell, Digit, Digits, Puzzle, Symbols},
    sat::{ConstraintId, Lit, Var},
};

impl Formula {
    /// What one clause of a constraint says.
    pub fn describe(
        &self,
        id: ConstraintId,
        clause: &[Lit],
        puzzle: &Puzzle,
        symbols: &Symbols,
    ) -> String {
        let candidates: Vec<_> =
            clause.iter().filter_map(|lit| self.candidates().candidate(lit.var())).collect();
        let symbols = symbols.for_cells(candidates.iter().map(|&(cell, _)| cell));
        let spell = |digit| symbols.spell(digit);
        match (self.origin(id), &candidates[..]) {
            (Origin::CellFilled(cell), _) => format!("{cell} holds some digit"),
            (Origin::CellLimit(cell), &[(_, a), (_, b)]) => {
                format!("{cell} does not hold both {} and {}", spell(a), spell(b))
            }
            (Origin::CellLimit(cell), _) => format!("{cell} holds at most one digit"),
            (Origin::HouseFilled(house, digit), _) => {
                format!("{house} has {} somewhere", spell(digit))
            }
            (Origin::HouseLimit(house, digit), &[(a, _), (b, _)]) => {
                format!("{house} does not have {} in both {a} and {b}", spell(digit))
            }
            (Origin::HouseLimit(house, digit), _) => {
                format!("{house} has {} at most once", spell(digit))
            }
            (Origin::TriadFilled(triad), _) => {
                format!("if {} has {}, one of its cells does", triad.place(), spell(triad.digit))
            }
            (Origin::TriadLimit(triad), &[(cell, digit)])
                if self.triad(clause[1].var()).is_some() =>
            {
                format!("if {cell} is {0}, then {1} has {0}", spell(digit), triad.place())
            }
            (Origin::TriadLimit(triad), _) => {
                format!("{} has {} at most once", triad.place(), spell(triad.digit))
            }
            (Origin::Given, _) => format!("{} is given", self.name(clause[0].var(), symbols)),
            (Origin::Marks, _) => {
                format!("the pencil marks exclude {}", self.name(clause[0].var(), symbols))
            }
            (Origin::Rule(index), _) => puzzle.rules()[index].abridged(),
            (Origin::DerivedSum(index), _) => {
                format!("the sums and houses give {}", self.derived_sum(index).equation)
            }
            (Origin::Blocking, _) => "some cell differs from an excluded solution".to_owned(),
        }
    }

    /// What a variable says when it is true.
    pub fn name(&self, var: Var, symbols: &Symbols) -> String {
        if let Some((cell, digit)) = self.candidates().candidate(var) {
            return format!("{cell}={}", symbols.for_cells([cell]).spell(digit));
        }
        if let Some(triad) = self.triad(var) {
            return format!("{} in {}", symbols.spell(triad.digit), triad.place());
        }
        match self.meanings.as_ref().and_then(|meanings| meanings.get(&var)) {
            Some(meaning) => format!("[{meaning}]"),
            None => format!("auxiliary variable {}", var.positive().to_dimacs()),
        }
    }

    /// A literal in words, short enough to be used inside the meaning of another auxiliary
    /// variable.
    pub(super) fn term(&self, lit: Lit) -> String {
        /// Meanings are built from one another, and must not grow without end.
        const LONGEST: usize = 60;
        if lit.var() == Lit::FALSE.var() {
            return (lit == Lit::TRUE).to_string();
        }
        let mut name = self.name(lit.var(), &Symbols::NUMBERS);
        if name.len() > LONGEST {
            name = format!("variable {}", lit.var().positive().to_dimacs());
        }
        if lit.is_positive() { name } else { format!("not {name}") }
    }

    /// A disjunction in words: `5 is in r1c1 r1c2`, `r1c1 is 1/9`, or else the literals with "or"
    /// between them.
    pub(super) fn any_in_words(&self, lits: &[Lit]) -> String {
        let lits = Vec::from_iter(lits.iter().copied().filter(|&lit| lit != Lit::FALSE));
        if lits.is_empty() {
            return "the impossible".to_owned();
        }
        if let Some((cells, digits)) = self.placements(&lits) {
            if digits.iter().all(|&digit| digit == digits[0]) {
                return format!("{} is in {}", digits[0], Cell::write_all(&cells));
            }
            if cells.iter().all(|&cell| cell == cells[0]) {
                return format!("{} is {}", cells[0], Digits::from_iter(digits).to_ranges());
            }
        }
        let terms: Vec<String> = lits.iter().map(|&lit| self.term(lit)).collect();
        terms.join(" or ")
    }

    /// The cells and the digits of the literals, if each of them puts a digit in a cell.
    fn placements(&self, lits: &[Lit]) -> Option<(Vec<Cell>, Vec<Digit>)> {
        if !lits.iter().all(|lit| lit.is_positive()) {
            return None;
        }
        lits.iter().map(|lit| self.candidates().candidate(lit.var())).collect()
    }

    fn triad(&self, var: Var) -> Option<Triad> {
        let position = self.triads.binary_search_by_key(&var, |&(var, _)| var).ok()?;
        let (_, triad) = self.triads[position];
        Some(triad)
    }
}
