//! The formula simplified by what is already known, for chains and search to work on.
//!
//! Satisfied constraints are dropped, and false literals are taken out of the rest. So a cell with
//! two candidates left becomes a clause of two literals. The position must be one in which unit
//! propagation finds no further candidate.

use std::{cell::OnceCell, convert::Infallible};

use crate::{
    hint::{position::Position, theory::Theory},
    sat::{Cnf, Constraint, ConstraintId, Lit, Occurrences, Propagator},
};

pub struct Remainder {
    /// The open literals of each constraint that can still be broken.
    pub cnf: Cnf,
    /// For each of those constraints, the id of the theory's constraint that it came from.
    pub originals: Vec<ConstraintId>,
    occurrences: OnceCell<Occurrences>,
}

impl Remainder {
    /// The remainder for a position, which has grown since the `earlier` remainder was made.
    ///
    /// `state` is the theory's formula, propagated up to some earlier position. Only a theory with
    /// inner constraints needs that, as the position does not know their auxiliary variables.
    pub fn of(
        theory: &Theory,
        position: &Position,
        earlier: Option<&Self>,
        state: &mut Option<Propagator>,
    ) -> Self {
        let whole = theory.formula.cnf();
        let cnf = Cnf::new(whole.var_count());
        let mut remainder = Self { cnf, originals: Vec::new(), occurrences: OnceCell::new() };
        if theory.has_inner {
            let state = state.get_or_insert_with(|| Propagator::of(whole.clone()));
            state
                .start(position.facts(theory.candidates().all()))
                .expect("the position agrees with a solution");
            let Ok(()) = state.try_for_each_remaining::<Infallible>(|id, constraint| {
                remainder.add(id, constraint);
                Ok(())
            });
            return remainder;
        }

        let mut open = Vec::new();
        let source = earlier.map_or(whole, |earlier| &earlier.cnf);
        for (id, constraint) in source.constraints() {
            let original = earlier.map_or(id, |earlier| earlier.originals[id.index()]);
            let is_clause = matches!(constraint, Constraint::Clause(_));
            if is_clause && position.left_in(theory.strong_position(original)).is_none() {
                continue;
            }
            let left = position.keep_unremoved(source.lits(id), &mut open);
            remainder.add(
                original,
                if is_clause { Constraint::Clause(left) } else { Constraint::AtMostOne(left) },
            );
        }
        remainder
    }

    fn add(&mut self, original: ConstraintId, constraint: Constraint<'_>) {
        if !matches!(constraint, Constraint::AtMostOne([] | [_])) {
            self.cnf.add_distinct(constraint);
            self.originals.push(original);
        }
    }

    pub fn lits(&self, id: ConstraintId) -> &[Lit] {
        self.cnf.lits(id)
    }

    /// The constraints that each literal is in. They are listed on first use.
    pub fn occurrences(&self) -> &Occurrences {
        self.occurrences.get_or_init(|| Occurrences::new(self.cnf.clone()))
    }
}
