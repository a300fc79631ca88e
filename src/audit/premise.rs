//! A formula that is asked, again and again, whether it implies some clause.
//!
//! A formula implies a clause exactly when it has no model in which all the clause's literals are
//! false. [`Premise`] tests that quickly by unit propagation, or completely with a SAT solver. An
//! audit has two: `theirs` for the file, and `ours` for the encoding that it is compared with.

use crate::sat::{Cnf, Deadline, Lit, Model, Propagator, SatSolver, Stop, Tuning};

pub const TUNING: Tuning = Tuning { guess_true: true, ..Tuning::USUAL };

pub struct Premise {
    /// The formula after unit propagation, or `None` if that alone shows it to be unsatisfiable.
    pub state: Option<Propagator>,
    pub deadline: Deadline,
}

impl Premise {
    pub fn new(cnf: Cnf, deadline: &Deadline) -> Self {
        let mut state = Propagator::of(cnf);
        let state = match state.start([]) {
            Ok(()) => Some(state),
            Err(_conflict) => None,
        };
        Self { state, deadline: deadline.clone() }
    }

    /// This formula with more clauses.
    pub fn with(&self, add: impl FnOnce(&mut Cnf)) -> Self {
        let Some(state) = &self.state else {
            return Self { state: None, deadline: self.deadline.clone() };
        };
        let mut cnf = state.cnf().clone();
        add(&mut cnf);
        Self::new(cnf, &self.deadline)
    }

    /// Assumes the literals, propagates, calls `look` on the result, and undoes it all. `None` if
    /// there is a conflict.
    pub fn supposing<T>(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        look: impl FnOnce(&mut Propagator) -> T,
    ) -> Option<T> {
        let state = self.state.as_mut()?;
        let before = state.trail().len();
        let seen = match state.assume_all(lits) {
            Ok(()) => Some(look(state)),
            Err(_conflict) => None,
        };
        state.undo_to(before);
        seen
    }

    /// Whether assuming all the clause's literals false leads unit propagation to a conflict. If
    /// so, the formula implies the clause. If not, it may still do so.
    pub fn forces(&mut self, clause: &[Lit]) -> bool {
        self.supposing(clause.iter().map(|&lit| !lit), |_| ()).is_none()
    }

    /// A model in which the literals are true.
    pub fn model(&mut self, lits: &[Lit]) -> Result<Option<Model>, Stop> {
        let deadline = self.deadline.clone();
        let solve = |state: &mut Propagator| SatSolver::new(state, TUNING, &deadline)?.solve();
        // If the literals lead propagation to a conflict, there is no such model.
        self.supposing(lits.iter().copied(), solve).unwrap_or(Ok(None))
    }

    /// A model in which the clause is false.
    pub fn counterexample(&mut self, clause: &[Lit]) -> Result<Option<Model>, Stop> {
        self.model(&Vec::from_iter(clause.iter().map(|&lit| !lit)))
    }
}
