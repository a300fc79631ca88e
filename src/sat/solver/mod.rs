//! The common interface to a SAT solver: the built-in varisat, or an external program that the user
//! has named.
//!
//! A [`SatSolver`] starts from the state of unit propagation, and returns a model or says that
//! there is none. More clauses can be added between calls, for instance to forbid the model just
//! found.

mod cdcl;
mod outside;
mod process;
mod proof;
mod refuter;

use std::sync::Arc;

pub use cdcl::Tuning;
pub use outside::OutsideSolver;
pub use process::run_watched;
pub use proof::{Refutation, refute};
pub use refuter::{Refuter, Reply};

use super::{Cnf, Constraint, Deadline, Lit, Propagator, Stop};
use cdcl::{Cdcl, Limits};

pub enum SatSolver {
    Varisat(Cdcl<'static>),
    /// An external program. It is started anew for each call, so the clauses are kept here.
    Outside(Arc<OutsideSolver>, Cnf, Deadline),
}

/// A value for every variable, which satisfies the formula.
#[derive(Clone)]
pub struct Model(Vec<bool>);

impl Model {
    pub fn is_true(&self, lit: Lit) -> bool {
        self.0[lit.var().index()] == lit.is_positive()
    }

    /// The literal or its negation, whichever is true.
    pub fn agreeing(&self, lit: Lit) -> Lit {
        lit.negated_unless(self.is_true(lit))
    }
}

impl SatSolver {
    /// A solver that uses varisat. `state` must be fully propagated, without a conflict.
    pub fn new(state: &Propagator, tuning: Tuning, deadline: &Deadline) -> Result<Self, Stop> {
        Self::with_effort(state, tuning, deadline, None)
    }

    /// Like [`SatSolver::new`], with a limit on [effort](Limits::effort).
    pub fn with_effort(
        state: &Propagator,
        tuning: Tuning,
        deadline: &Deadline,
        effort: Option<usize>,
    ) -> Result<Self, Stop> {
        Cdcl::new(state, tuning, Limits { deadline: deadline.clone(), effort }).map(Self::Varisat)
    }

    /// A solver that runs an external program. The program gets a unit clause for each assigned
    /// literal, and what is left of the other clauses.
    pub fn outside(
        state: &Propagator,
        program: Arc<OutsideSolver>,
        deadline: &Deadline,
    ) -> Result<Self, Stop> {
        let mut cnf = Cnf::new(state.cnf().var_count());
        for &(lit, _) in state.trail() {
            cnf.add_clause([lit]);
        }
        state.try_for_each_remaining(|_, constraint| {
            cnf.add(constraint);
            deadline.check()
        })?;
        Ok(Self::Outside(program, cnf, deadline.clone()))
    }

    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        match self {
            Self::Varisat(solver) => solver.add_clause(lits),
            Self::Outside(_, cnf, _) => cnf.add_clause(lits),
        }
    }

    /// Adds a *blocking clause*, which forbids every model in which all these literals are true.
    ///
    /// To list models, block after each one enough of its literals to tell it from the others.
    pub fn block(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.add_clause(lits.into_iter().map(|lit| !lit));
    }

    /// A model of the clauses so far, or `None` if there is none.
    pub fn solve(&mut self) -> Result<Option<Model>, Stop> {
        let values = match self {
            Self::Varisat(solver) => solver.solve(),
            // Some programs fail on the empty clause.
            Self::Outside(_, cnf, _)
                if cnf.constraints().any(|(_, each)| matches!(each, Constraint::Clause([]))) =>
            {
                Ok(None)
            }
            Self::Outside(program, cnf, deadline) => program.solve(cnf, deadline),
        };
        Ok(values?.map(Model))
    }
}
