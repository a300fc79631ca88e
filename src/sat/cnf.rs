//! A formula in conjunctive normal form (CNF): a list of clauses that must all hold.
//!
//! A clause is an "or" of literals, so (a ∨ ¬b) ∧ (b ∨ c) has two. Encoders add to a [`Cnf`], and
//! the propagator, the solver and the DIMACS writer read from it. To save memory, "at most one of
//! these literals" is stored as a single constraint, and expanded into clauses on demand.

use std::collections::HashSet;

use super::{Lit, Var};

/// The length from which a clause's repeats are found by hashing.
const LONG_CLAUSE: usize = 256;

/// A constraint's position in its formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(pub u32);

impl ConstraintId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One clause, or an at-most-one group that stands for many clauses.
#[derive(Clone, Copy, Debug)]
pub enum Constraint<'a> {
    /// At least one of the literals is true.
    Clause(&'a [Lit]),
    /// The clause (¬a ∨ ¬b) for every two of the literals.
    ///
    /// Nearly all of a Sudoku's clauses are of this kind: 33 million on a 64x64
    /// grid. They are spelt out only on the way to a solver or a file.
    AtMostOne(&'a [Lit]),
}

impl Constraint<'_> {
    pub fn clause_count(self) -> usize {
        match self {
            Self::Clause(_) => 1,
            Self::AtMostOne(lits) => lits.len() * lits.len().saturating_sub(1) / 2,
        }
    }

    /// Spells out the clauses, stopping at the first error.
    pub fn try_for_each_clause<E>(
        self,
        mut visit: impl FnMut(&[Lit]) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Clause(lits) => visit(lits),
            Self::AtMostOne(lits) => {
                for (position, &first) in lits.iter().enumerate() {
                    for &second in &lits[position + 1..] {
                        visit(&[!first, !second])?;
                    }
                }
                Ok(())
            }
        }
    }

    pub fn for_each_clause(self, mut visit: impl FnMut(&[Lit])) {
        let Ok(()) = self.try_for_each_clause::<std::convert::Infallible>(|clause| {
            visit(clause);
            Ok(())
        });
    }
}

/// Constraints that must all hold. No variable occurs twice in one constraint.
#[derive(Clone, Debug)]
pub struct Cnf {
    var_count: usize,
    lits: Vec<Lit>,
    spans: Vec<Span>,
}

/// Where one constraint's literals lie in `Cnf::lits`, and which kind of constraint it is.
#[derive(Clone, Copy, Debug)]
struct Span {
    start: u32,
    end: u32,
    at_most_one: bool,
}

impl Cnf {
    /// A formula with no constraints yet on this many variables.
    pub fn new(var_count: usize) -> Self {
        Self { var_count, lits: Vec::new(), spans: Vec::new() }
    }

    pub fn var_count(&self) -> usize {
        self.var_count
    }

    /// A new variable, as its positive literal.
    pub fn fresh(&mut self) -> Lit {
        self.var_count += 1;
        Var::new(self.var_count - 1).positive()
    }

    /// Adds a constraint of either kind.
    pub fn add(&mut self, constraint: Constraint<'_>) {
        match constraint {
            Constraint::Clause(lits) => self.add_clause(lits.iter().copied()),
            Constraint::AtMostOne(lits) => self.add_at_most_one(lits),
        }
    }

    /// Like [`Cnf::add`], for a constraint in which no variable occurs twice.
    #[inline]
    pub fn add_distinct(&mut self, constraint: Constraint<'_>) {
        let (Constraint::Clause(lits) | Constraint::AtMostOne(lits)) = constraint;
        let start = self.lits.len();
        self.lits.extend_from_slice(lits);
        self.close(start, matches!(constraint, Constraint::AtMostOne(_)));
    }

    /// Adds a clause. Repeated literals count once, and a clause that always holds is left out.
    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let start = self.lits.len();
        let mut lits = lits.into_iter();
        while let Some(lit) = lits.next() {
            match self.lits[start..].iter().find(|earlier| earlier.var() == lit.var()) {
                None => self.lits.push(lit),
                Some(&earlier) if earlier == lit => {}
                Some(_) => {
                    // The clause has both a literal and its negation, so it always holds.
                    self.lits.truncate(start);
                    return;
                }
            }
            if self.lits.len() - start == LONG_CLAUSE {
                self.finish_long_clause(start, &mut lits);
                return;
            }
        }
        self.close(start, false);
    }

    /// Goes on with [`Cnf::add_clause`] where a scan for each literal would take quadratic time.
    #[cold]
    fn finish_long_clause(&mut self, start: usize, rest: &mut dyn Iterator<Item = Lit>) {
        let mut seen: HashSet<Lit> = self.lits[start..].iter().copied().collect();
        for lit in rest {
            if seen.contains(&!lit) {
                self.lits.truncate(start);
                return;
            }
            if seen.insert(lit) {
                self.lits.push(lit);
            }
        }
        self.close(start, false);
    }

    /// Adds an at-most-one group, which stands for the pairwise clauses. No two literals may share
    /// a variable.
    pub fn add_at_most_one(&mut self, lits: &[Lit]) {
        let start = self.lits.len();
        self.lits.extend_from_slice(lits);
        self.close(start, true);
    }

    fn close(&mut self, start: usize, at_most_one: bool) {
        let end = u32::try_from(self.lits.len()).expect("a formula has fewer than 2^32 literals");
        self.spans.push(Span { start: start as u32, end, at_most_one });
    }

    /// The id that the next constraint will get.
    pub fn next_id(&self) -> ConstraintId {
        ConstraintId(self.spans.len() as u32)
    }

    /// The literals of a constraint of either kind.
    #[inline]
    pub fn lits(&self, id: ConstraintId) -> &[Lit] {
        let span = self.spans[id.index()];
        &self.lits[span.start as usize..span.end as usize]
    }

    #[inline]
    pub fn get(&self, id: ConstraintId) -> Constraint<'_> {
        let lits = self.lits(id);
        if self.spans[id.index()].at_most_one {
            Constraint::AtMostOne(lits)
        } else {
            Constraint::Clause(lits)
        }
    }

    pub fn constraints(&self) -> impl Iterator<Item = (ConstraintId, Constraint<'_>)> + Clone {
        (0..self.next_id().0).map(ConstraintId).map(|id| (id, self.get(id)))
    }

    /// The number of clauses once all are spelt out.
    pub fn clause_count(&self) -> usize {
        self.constraints().map(|(_, constraint)| constraint.clause_count()).sum()
    }

    pub fn for_each_clause(&self, mut visit: impl FnMut(&[Lit])) {
        for (_, constraint) in self.constraints() {
            constraint.for_each_clause(&mut visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_and_opposites_are_found_in_clauses_of_any_length() {
        for length in [3, LONG_CLAUSE - 1, LONG_CLAUSE, 2 * LONG_CLAUSE] {
            let lits = Vec::from_iter((0..length).map(|index| Var::new(index).positive()));
            let mut cnf = Cnf::new(length);
            cnf.add_clause([&lits[..], &[!lits[length - 1]]].concat());
            cnf.add_clause(lits.repeat(2));
            assert_eq!(cnf.clause_count(), 1);
            assert_eq!(cnf.lits(ConstraintId(0)), lits);
        }
    }
}
