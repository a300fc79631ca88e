//! A small formula made from a few premises, for asking what follows from those alone.
//!
//! The whole puzzle implies every cell of its solution, so it cannot show that a hint's own reasons
//! are enough. An [`Excerpt`] copies only the chosen premises' clauses. Given some facts, it tells
//! which literals follow, by unit propagation or with a SAT solver.

use super::theory::{PremiseId, Role, Theory};
use crate::sat::{
    Cnf, Constraint, Deadline, Lit, Propagator, Renumbering, SatSolver, Stop, Tuning,
};

pub const TUNING: Tuning = Tuning { reduce_interval: 5_000, ..Tuning::USUAL };

pub struct Excerpt {
    /// The excerpt's clauses with no variable assigned. Each question starts from a copy.
    blank: Propagator,
    /// Maps the theory's variables to the excerpt's, which are renumbered to keep the formula
    /// small.
    names: Renumbering,
    deadline: Deadline,
}

impl Excerpt {
    /// Copies the premises' clauses. Later questions may be about `others`, and about any literal
    /// that those clauses use outside at-most-one groups.
    pub fn new(
        theory: &Theory,
        premises: &[PremiseId],
        others: &[Lit],
        deadline: &Deadline,
    ) -> Self {
        let constraints =
            || premises.iter().flat_map(|&id| &theory.premise(id).constraints).copied();
        // A candidate that is only in at-most-one groups can always be false, and is left out.
        let needed = constraints()
            .filter(|&id| theory.role(id) != Role::Weak)
            .flat_map(|id| theory.lits(id));
        let mut cnf = Cnf::new(0);
        let mut names = Renumbering::default();
        for &lit in needed.chain(others) {
            names.lit_in(&mut cnf, lit);
        }
        for id in constraints() {
            let lits = Vec::from_iter(theory.lits(id).iter().filter_map(|&lit| names.find(lit)));
            match theory.formula.cnf().get(id) {
                Constraint::Clause(_) => cnf.add_clause(lits),
                Constraint::AtMostOne(_) => cnf.add_at_most_one(&lits),
            }
        }
        Self { blank: Propagator::of(cnf), names, deadline: deadline.clone() }
    }

    fn name(&self, lit: Lit) -> Lit {
        self.names.find(lit).expect("the excerpt was made for this literal")
    }

    /// The state after unit propagation from the facts, or `None` if that ends in a conflict.
    fn try_given(&self, facts: &[Lit]) -> Option<Propagator> {
        let mut state = self.blank.clone();
        state.start(facts.iter().filter_map(|&fact| self.names.find(fact))).ok()?;
        Some(state)
    }

    fn given(&self, facts: &[Lit]) -> Propagator {
        self.try_given(facts).expect("the facts hold in a solution")
    }

    /// Whether the premises allow the facts, which may be false ones.
    pub fn allows(&self, facts: &[Lit]) -> Result<bool, Stop> {
        let Some(state) = self.try_given(facts) else { return Ok(false) };
        Ok(SatSolver::new(&state, TUNING, &self.deadline)?.solve()?.is_some())
    }

    /// For each case, how many of the literals unit propagation leaves open, from the facts and the
    /// literals of that case. It is `None` for a conflict.
    pub fn open_in_cases(
        &self,
        facts: &[Lit],
        cases: &[&[Lit]],
        lits: &[Lit],
    ) -> Vec<Option<usize>> {
        let Some(mut state) = self.try_given(facts) else { return vec![None; cases.len()] };
        let start = state.trail().len();
        let lits = Vec::from_iter(lits.iter().map(|&lit| self.name(lit)));
        let open_in = |case: &&[Lit]| {
            let outcome = state.assume_all(case.iter().map(|&lit| self.name(lit)));
            let open = lits.iter().filter(|lit| state.is_open(lit.var())).count();
            state.undo_to(start);
            outcome.is_ok().then_some(open)
        };
        cases.iter().map(open_in).collect()
    }

    /// Whether the premises and the facts imply every one of the conclusions.
    pub fn implies(&self, facts: &[Lit], conclusions: &[Lit]) -> Result<bool, Stop> {
        let state = self.given(facts);
        if conclusions.iter().all(|&lit| state.is_true(self.name(lit))) {
            return Ok(true);
        }
        let mut solver = SatSolver::new(&state, TUNING, &self.deadline)?;
        solver.add_clause(conclusions.iter().map(|&lit| !self.name(lit)));
        Ok(solver.solve()?.is_none())
    }

    /// Those of the literals that unit propagation makes true.
    pub fn propagated(&self, facts: &[Lit], lits: &[Lit]) -> Vec<Lit> {
        let state = self.given(facts);
        lits.iter().copied().filter(|&lit| state.is_true(self.name(lit))).collect()
    }

    /// Those of the literals that are true in every model, also called the backbone. Each model
    /// found rules some out, and the solver is then asked to falsify one of the rest. `effort`
    /// limits it, in bytes of proof.
    pub fn implied(&self, facts: &[Lit], lits: &[Lit], effort: usize) -> Result<Vec<Lit>, Stop> {
        let mut solver =
            SatSolver::with_effort(&self.given(facts), TUNING, &self.deadline, Some(effort))?;
        let mut always = lits.to_vec();
        while let Some(model) = solver.solve()? {
            always.retain(|&lit| model.is_true(self.name(lit)));
            solver.add_clause(always.iter().map(|&lit| !self.name(lit)));
        }
        Ok(always)
    }
}
