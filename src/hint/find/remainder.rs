//! The formula simplified by what is already known, for chains and search to work on.
//!
//! Satisfied constraints are dropped, and false literals are taken out of the rest. So a cell with
//! two candidates left becomes a clause of two literals. The position must be one in which unit
//! propagation finds no further candidate.

use crate::{
    hint::{position::Position, theory::Theory},
    sat::{Cnf, Constraint, ConstraintId, Lit, Occurrences, Propagator},
};

pub struct Remainder {
    /// The open literals of each constraint that can still be broken.
    pub formula: Occurrences,
    /// For each of those constraints, the id of the theory's constraint that it came from.
    pub originals: Vec<ConstraintId>,
}

impl Remainder {
    /// `state` is the theory's formula, propagated up to some earlier position. It is brought up to
    /// date here.
    pub fn of(theory: &Theory, position: &Position, state: &mut Propagator) -> Self {
        state
            .start(position.facts(theory.candidates().all()))
            .expect("the position agrees with a solution");
        let mut cnf = Cnf::new(state.cnf().var_count());
        let mut originals = Vec::new();
        let Ok(()) = state.try_for_each_remaining::<std::convert::Infallible>(|id, constraint| {
            match constraint {
                Constraint::AtMostOne([] | [_]) => return Ok(()),
                Constraint::AtMostOne(lits) => cnf.add_at_most_one(lits),
                Constraint::Clause(lits) => cnf.add_clause(lits.iter().copied()),
            }
            originals.push(id);
            Ok(())
        });
        Self { formula: Occurrences::new(cnf), originals }
    }

    pub fn lits(&self, id: ConstraintId) -> &[Lit] {
        self.formula.cnf().lits(id)
    }
}
