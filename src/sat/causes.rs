//! Reading the trail backwards: why a literal is true, and what led to a conflict.

use super::{Conflict, Lit, Propagator, Reason};

impl Propagator {
    /// The clause behind a reason for `lit`. An assumption has none.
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

    /// The positions on the trail that a conflict rests on, in rising order.
    pub fn causes(&self, conflict: Conflict) -> Vec<usize> {
        let mut is_involved = vec![false; self.cnf().var_count()];
        for lit in self.clause(conflict.lit, conflict.reason).into_iter().chain(conflict.lit) {
            is_involved[lit.var().index()] = true;
        }
        let mut positions = Vec::new();
        for (position, &(lit, reason)) in self.trail().iter().enumerate().rev() {
            if is_involved[lit.var().index()] {
                positions.push(position);
                self.clause(Some(lit), reason).iter().for_each(|lit| is_involved[lit.var().index()] = true);
            }
        }
        positions.reverse();
        positions
    }
}
