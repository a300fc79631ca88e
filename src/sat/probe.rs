//! Failed-literal probing, a technique from look-ahead SAT solvers that infers more than unit
//! propagation alone.
//!
//! To *probe* a literal is to assume it and propagate. If that ends in a conflict, the literal has
//! *failed*, and its negation must be true. For example, (¬a ∨ b) ∧ (¬a ∨ ¬b) has no unit clause,
//! but a fails, so a is false.

use super::{Conflict, Deadline, Lit, Propagator, Stop};

impl Propagator {
    /// Probes the literals in a cycle, and asserts the negation of each that fails, until a full
    /// pass finds no failure. The inner error is a conflict that shows the formula to be
    /// unsatisfiable.
    ///
    /// `on_failure` sees each failed literal with its consequences still on the trail.
    pub fn probe(
        &mut self,
        lits: &[Lit],
        deadline: &Deadline,
        mut on_failure: impl FnMut(&Self, Lit, Conflict),
    ) -> Result<Result<(), Conflict>, Stop> {
        // If a probe ends without a conflict, none of the literals that it implied can fail either.
        // They are skipped until the next failure, which starts a new round.
        let mut survived_in_round = vec![0; 2 * self.cnf().var_count()];
        let mut round = 1;
        let mut left_to_try = lits.len();
        for &lit in lits.iter().cycle() {
            if left_to_try == 0 {
                break;
            }
            left_to_try -= 1;
            if !self.is_open(lit.var()) || survived_in_round[lit.code()] == round {
                continue;
            }
            deadline.check()?;
            let before = self.trail().len();
            let Err(conflict) = self.assume(lit) else {
                for (implied, _) in &self.trail()[before..] {
                    survived_in_round[implied.code()] = round;
                }
                self.undo_to(before);
                continue;
            };
            on_failure(self, lit, conflict);
            self.undo_to(before);
            if let Err(conflict) = self.assume(!lit) {
                return Ok(Err(conflict));
            }
            round += 1;
            left_to_try = lits.len();
        }
        Ok(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::{Cnf, Var};

    #[test]
    fn a_literal_that_survived_is_tried_again_after_another_fails() {
        // b fails at once. a fails only when b is false.
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| Var::new(index).positive());
        let mut cnf = Cnf::new(4);
        for clause in [&[!a, b, c][..], &[!a, b, !c], &[!b, d], &[!b, !d]] {
            cnf.add_clause(clause.iter().copied());
        }
        let mut state = Propagator::of(cnf);
        let mut failed = Vec::new();
        let outcome = state.probe(&[a, b], &Deadline::default(), |_, lit, _| failed.push(lit));
        assert_eq!((outcome, failed), (Ok(Ok(())), vec![b, a]));
    }
}
