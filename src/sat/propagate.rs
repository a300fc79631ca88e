//! Unit propagation: when all but one literal of a clause are false, that one must be true.
//!
//! A [`Propagator`] takes a formula and some assumed literals. It finds every literal that follows
//! by this rule, each with its reason, or else a conflict. Given the clause (¬a ∨ b), for example,
//! assuming a makes b true.
//!
//! The *trail* lists the true literals in the order they were found. Those
//! before `processed` have had their consequences drawn, and this stays true:
//!
//! > `slack[c]` is the length of clause `c`, less one for each processed literal
//! > that falsifies one of its own, plus one for each that satisfies it.
//!
//! A clause is looked at only when its slack falls to one, which never happens once a processed
//! literal satisfies it. Assuming a literal disturbs the *fixed point*, where nothing more follows,
//! and `propagate` restores it. After a conflict the counts are still right, but the only useful
//! step is `undo_to`.
//!
//! Counting is a little slower than the watched literals of a SAT solver. In
//! return the formula is never touched, so it can be shared, and the same
//! question always gives the same trail.

use std::sync::Arc;

use super::{Cnf, Constraint, ConstraintId, Lit, Occurrences, Var};

/// The clause that made a literal true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// No clause: the caller assumed the literal.
    Assumed,
    /// Every other literal of this clause was false.
    Clause(ConstraintId),
    /// This other member of an at-most-one group was true.
    Excluded(ConstraintId, Lit),
}

/// A literal that has to be true for this reason, and is false already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// `None` if the reason is the empty clause.
    pub lit: Option<Lit>,
    pub reason: Reason,
}

/// A partial assignment of a formula's variables, closed under unit propagation.
#[derive(Clone, Debug)]
pub struct Propagator {
    formula: Arc<Occurrences>,
    /// Indexed by literal. Both literals of an open (unassigned) variable are `false`.
    is_true: Vec<bool>,
    slack: Vec<u32>,
    /// Has room for every variable and one more; the first `assigned` entries count.
    trail: Vec<(Lit, Reason)>,
    assigned: usize,
    processed: usize,
}

impl Propagator {
    /// Nothing assigned yet: call [`Propagator::start`] next.
    pub fn new(formula: Arc<Occurrences>) -> Self {
        let var_count = formula.cnf().var_count();
        Self {
            is_true: vec![false; 2 * var_count],
            slack: formula.lengths().to_vec(),
            trail: vec![(Var::new(0).positive(), Reason::Assumed); var_count + 1],
            assigned: 0,
            processed: 0,
            formula,
        }
    }

    /// Like [`Propagator::new`], for a formula that is not shared.
    pub fn of(cnf: Cnf) -> Self {
        Self::new(Arc::new(Occurrences::new(cnf)))
    }

    /// Propagates the formula's own unit clauses, together with some more facts.
    pub fn start(&mut self, facts: impl IntoIterator<Item = Lit>) -> Result<(), Conflict> {
        let formula = Arc::clone(&self.formula);
        for &id in formula.facts() {
            self.settle_clause(formula.cnf(), id)?;
        }
        self.assume_all(facts)
    }

    /// Makes a literal true and draws every consequence.
    pub fn assume(&mut self, lit: Lit) -> Result<(), Conflict> {
        self.assume_all([lit])
    }

    pub fn assume_all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<(), Conflict> {
        lits.into_iter().try_for_each(|lit| self.assign(lit, Reason::Assumed))?;
        self.propagate()
    }

    fn propagate(&mut self) -> Result<(), Conflict> {
        let formula = Arc::clone(&self.formula);
        let cnf = formula.cnf();
        let clauses = formula.clauses();
        let groups = formula.groups();
        while self.processed < self.assigned {
            let lit = self.trail[self.processed].0;
            self.processed += 1;
            let slack = &mut self.slack[..];
            for id in clauses.with(lit) {
                slack[id.index()] += 1;
            }
            let mut is_any_unit = false;
            for id in clauses.with(!lit) {
                slack[id.index()] -= 1;
                is_any_unit |= slack[id.index()] == 1;
            }
            if is_any_unit {
                for &id in clauses.with(!lit) {
                    if self.slack[id.index()] == 1 {
                        self.settle_clause(cnf, id)?;
                    }
                }
            }
            for &id in groups.with(lit) {
                self.exclude_others(cnf.lits(id), id, lit)?;
            }
        }
        Ok(())
    }

    /// Makes false every member of an at-most-one group but the one that is true.
    #[inline(never)]
    fn exclude_others(
        &mut self,
        group: &[Lit],
        id: ConstraintId,
        chosen: Lit,
    ) -> Result<(), Conflict> {
        let reason = Reason::Excluded(id, chosen);
        let is_true = &mut self.is_true[..];
        let trail = &mut self.trail[..];
        let mut assigned = self.assigned;
        // The processor cannot predict whether a member is false already, so the loop does not
        // branch on that. It always writes the next trail entry, and counts it only if it is new.
        let mut outcome = Ok(());
        for &member in group {
            let is_other = member != chosen;
            if is_other & is_true[member.code()] {
                outcome = Err(Conflict { lit: Some(!member), reason });
                break;
            }
            let was_false = std::mem::replace(&mut is_true[(!member).code()], is_other);
            trail[assigned] = (!member, reason);
            assigned += usize::from(is_other & !was_false);
        }
        self.assigned = assigned;
        outcome
    }

    /// Makes true the one literal of a clause that is not false.
    #[inline]
    fn settle_clause(&mut self, cnf: &Cnf, id: ConstraintId) -> Result<(), Conflict> {
        let lits = cnf.lits(id);
        match lits.iter().find(|&&lit| !self.is_false(lit)) {
            Some(&lit) => self.assign(lit, Reason::Clause(id)),
            None => Err(Conflict { lit: lits.first().copied(), reason: Reason::Clause(id) }),
        }
    }

    #[inline]
    fn assign(&mut self, lit: Lit, reason: Reason) -> Result<(), Conflict> {
        if self.is_true(lit) {
            return Ok(());
        }
        if self.is_false(lit) {
            return Err(Conflict { lit: Some(lit), reason });
        }
        self.is_true[lit.code()] = true;
        self.trail[self.assigned] = (lit, reason);
        self.assigned += 1;
        Ok(())
    }

    /// Takes back everything after the first `length` entries of the trail.
    pub fn undo_to(&mut self, length: usize) {
        debug_assert!(length <= self.processed, "only a fixed point can be returned to");
        for &(lit, _) in &self.trail[length..self.processed] {
            for id in self.formula.clauses().with(!lit) {
                self.slack[id.index()] += 1;
            }
            for id in self.formula.clauses().with(lit) {
                self.slack[id.index()] -= 1;
            }
        }
        for (lit, _) in &self.trail[length..self.assigned] {
            self.is_true[lit.code()] = false;
        }
        self.processed = length;
        self.assigned = length;
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.is_true[lit.code()]
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.is_true(!lit)
    }

    #[inline]
    pub fn is_open(&self, var: Var) -> bool {
        !self.is_true(var.positive()) && !self.is_false(var.positive())
    }

    pub fn trail(&self) -> &[(Lit, Reason)] {
        &self.trail[..self.assigned]
    }

    pub fn cnf(&self) -> &Cnf {
        self.formula.cnf()
    }

    /// Visits each constraint that has no true literal yet, with its false literals left out.
    pub fn try_for_each_remaining<E>(
        &self,
        mut visit: impl FnMut(ConstraintId, Constraint<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        debug_assert_eq!(self.processed, self.assigned);
        let mut open = Vec::new();
        for (id, constraint) in self.cnf().constraints() {
            let lits = self.cnf().lits(id);
            // One true literal satisfies a clause, and has made the rest of a group false.
            if lits.iter().any(|&lit| self.is_true(lit)) {
                continue;
            }
            open.clear();
            open.extend(lits.iter().filter(|&&lit| !self.is_false(lit)));
            match constraint {
                Constraint::Clause(_) => visit(id, Constraint::Clause(&open))?,
                Constraint::AtMostOne(_) => visit(id, Constraint::AtMostOne(&open))?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lit(number: i32) -> Lit {
        let positive = Var::new(number.unsigned_abs() as usize - 1).positive();
        if number > 0 { positive } else { !positive }
    }

    fn propagator(clauses: &[&[i32]], group: &[i32]) -> Propagator {
        let mut cnf = Cnf::new(6);
        for clause in clauses {
            cnf.add_clause(clause.iter().map(|&number| lit(number)));
        }
        cnf.add_at_most_one(&group.iter().map(|&number| lit(number)).collect::<Vec<_>>());
        Propagator::of(cnf)
    }

    #[test]
    fn each_literal_keeps_the_clause_that_forced_it() {
        let mut state = propagator(&[&[1], &[-1, 2, 3]], &[1, 2]);
        assert_eq!(state.start([]), Ok(()));
        let expected = [
            (lit(1), Reason::Clause(ConstraintId(0))),
            (lit(-2), Reason::Excluded(ConstraintId(2), lit(1))),
            (lit(3), Reason::Clause(ConstraintId(1))),
        ];
        assert_eq!(state.trail(), expected);
    }

    #[test]
    fn the_empty_clause_is_a_conflict() {
        let conflict = Conflict { lit: None, reason: Reason::Clause(ConstraintId(0)) };
        assert_eq!(propagator(&[&[]], &[]).start([]), Err(conflict));
    }

    #[test]
    fn undoing_a_conflict_restores_the_counts() {
        let mut state = propagator(&[&[-1, 2], &[-1, -2], &[-1, 3, 4], &[1, 5, 6]], &[]);
        state.start([lit(-5)]).unwrap();
        let before = state.clone();
        assert!(state.assume(lit(1)).is_err());
        state.undo_to(before.trail().len());
        assert_eq!((&state.slack, &state.is_true), (&before.slack, &before.is_true));
        assert_eq!(state.assume(lit(-1)), Ok(()));
        assert!(state.is_true(lit(6)));
    }
}
