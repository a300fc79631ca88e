//! Asks one formula, over and over, whether some assumptions contradict it, and which of them do.
//!
//! The solver is kept between questions, since what it learns for one mostly serves the next.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::cdcl::{Cdcl, Tuning};
use crate::sat::{Cnf, Deadline, Lit, Propagator, Stop};

pub enum Reply {
    /// The value of each variable in a model.
    Model(Vec<bool>),
    /// The assumptions that seem to be to blame, which are an *unsatisfiable core*. A reused varisat
    /// may leave out one that is needed, so only asking again makes that sure.
    Core(Vec<Lit>),
}

pub struct Refuter {
    formula: Propagator,
    tuning: Tuning,
    deadline: Deadline,
    /// The solver and its allowance. One that has run out cannot go on, and is loaded anew.
    loaded: Option<(Cdcl<'static>, Arc<AtomicUsize>)>,
    spent: usize,
}

impl Refuter {
    pub fn new(cnf: Cnf, tuning: Tuning, deadline: &Deadline) -> Self {
        Self {
            formula: Propagator::of(cnf),
            tuning,
            deadline: deadline.clone(),
            loaded: None,
            spent: 0,
        }
    }

    /// Whether the assumptions can all hold.
    ///
    /// # Errors
    /// At the deadline, or with [`Stop::OutOfEffort`] after so many bytes of proof.
    pub fn ask(&mut self, assumed: &[Lit], effort: usize) -> Result<Reply, Stop> {
        let (mut solver, allowance) = match self.loaded.take() {
            Some(loaded) => loaded,
            None => Cdcl::with_allowance(&self.formula, self.tuning, &self.deadline)?,
        };
        allowance.store(effort, Relaxed);
        solver.assume(assumed);
        let solved = solver.solve();
        self.spent += effort - allowance.load(Relaxed);
        let reply = match solved? {
            Some(values) => Reply::Model(values),
            None => Reply::Core(solver.blamed(assumed)),
        };
        self.loaded = Some((solver, allowance));
        Ok(reply)
    }

    /// The bytes of proof that all questions so far have taken.
    pub fn spent(&self) -> usize {
        self.spent
    }
}
