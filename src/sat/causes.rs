//! Explains what unit propagation did: why a literal is true, and what led to a conflict.
//!
//! The propagator's *trail* lists the true literals in the order in which they were set, each with
//! its reason. Following those reasons backwards from a conflict picks out the literals that it
//! depends on.

use super::{Conflict, Lit, Propagator, Reason};

impl Propagator {
    /// The clause that forced `lit` for this reason. For an at-most-one group it is the two-literal
    /// clause that applied, and for an assumption the result is empty.
    pub fn clause(&self, lit: Option<Lit>, reason: Reason) -> Vec<Lit> {
        match reason {
            Reason::Assumed => Vec::new(),
            Reason::Clause(id) => self.cnf().lits(id).to_vec(),
            Reason::Excluded(id, other) => {
                let members = self.cnf().lits(id).iter().map(|&member| !member);
                members.filter(|&negated| negated == !other || Some(negated) == lit).collect()
            }
        }
    }

    /// The trail positions of all literals that the conflict depends on, directly or not, in
    /// increasing order.
    pub fn causes(&self, conflict: Conflict) -> Vec<usize> {
        let mut is_involved = vec![false; self.cnf().var_count()];
        for lit in self.clause(conflict.lit, conflict.reason).into_iter().chain(conflict.lit) {
            is_involved[lit.var().index()] = true;
        }
        let mut positions = Vec::new();
        for (position, &(lit, reason)) in self.trail().iter().enumerate().rev() {
            if is_involved[lit.var().index()] {
                positions.push(position);
                for cause in self.clause(Some(lit), reason) {
                    is_involved[cause.var().index()] = true;
                }
            }
        }
        positions.reverse();
        positions
    }
}
