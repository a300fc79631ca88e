//! A formula that is asked, again and again, whether it implies some clause.
//!
//! A formula implies a clause exactly when it has no model in which all the clause's literals are
//! false. [`Premise`] tests that quickly by unit propagation, or completely with a SAT solver. An
//! audit has two: `theirs` for the file, and `ours` for the encoding that it is compared with.

use crate::{
    encode::{Encoding, Meter, encode_rules},
    puzzle::Puzzle,
    sat::{Cnf, Deadline, Lit, Model, Propagator, SatSolver, Stop, Tuning},
};

pub const TUNING: Tuning = Tuning { guess_true: true, ..Tuning::USUAL };

pub struct Premise {
    /// The formula after unit propagation, or `None` if that alone shows it to be unsatisfiable.
    pub state: Option<Propagator>,
    pub deadline: Deadline,
    /// The first few models that were found. One often answers a later question without a search.
    models: Vec<Model>,
}

impl Premise {
    pub fn new(cnf: Cnf, deadline: &Deadline) -> Self {
        let mut state = Propagator::of(cnf);
        let state = match state.start([]) {
            Ok(()) => Some(state),
            Err(_conflict) => None,
        };
        Self { state, deadline: deadline.clone(), models: Vec::new() }
    }

    /// Our own encoding of the puzzle's rules, without its givens.
    pub fn of_rules(puzzle: &Puzzle, deadline: &Deadline) -> Result<Self, Stop> {
        let formula = encode_rules(puzzle, Encoding::Extended.into(), Meter::until(deadline));
        Ok(Self::new(formula.whole()?.into_cnf(), deadline))
    }

    /// This formula with more clauses.
    pub fn with(&self, add: impl FnOnce(&mut Cnf)) -> Self {
        let Some(state) = &self.state else {
            return Self { state: None, deadline: self.deadline.clone(), models: Vec::new() };
        };
        let mut cnf = state.cnf().clone();
        add(&mut cnf);
        Self::new(cnf, &self.deadline)
    }

    pub fn with_units(&self, lits: impl IntoIterator<Item = Lit>) -> Self {
        self.with(|cnf| lits.into_iter().for_each(|lit| cnf.add_clause([lit])))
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
        const KEPT: usize = 16;
        let fits = |model: &&Model| lits.iter().all(|&lit| model.is_true(lit));
        if let Some(model) = self.models.iter().find(fits) {
            return Ok(Some(model.clone()));
        }
        let deadline = self.deadline.clone();
        let solve = |state: &mut Propagator| SatSolver::new(state, TUNING, &deadline)?.solve();
        // If the literals lead propagation to a conflict, there is no such model.
        let found = self.supposing(lits.iter().copied(), solve).unwrap_or(Ok(None))?;
        if self.models.len() < KEPT {
            self.models.extend(found.clone());
        }
        Ok(found)
    }

    /// A model in which the clause is false.
    pub fn counterexample(&mut self, clause: &[Lit]) -> Result<Option<Model>, Stop> {
        self.model(&Vec::from_iter(clause.iter().map(|&lit| !lit)))
    }

    /// A model in which at least one of the clauses is false. One search settles them all.
    pub fn counterexample_to_any(
        &mut self,
        clauses: &[impl AsRef<[Lit]>],
    ) -> Result<Option<Model>, Stop> {
        if clauses.is_empty() {
            return Ok(None);
        }
        let mut breaking = self.with(|cnf| {
            // Each clause gets a selector variable, which makes all its literals false.
            let selectors: Vec<Lit> = clauses.iter().map(|_| cnf.fresh()).collect();
            for (clause, &selector) in clauses.iter().zip(&selectors) {
                for &lit in clause.as_ref() {
                    cnf.add_clause([!selector, !lit]);
                }
            }
            cnf.add_clause(selectors);
        });
        breaking.model(&[])
    }
}
