//! Lists all the models (satisfying assignments) of a formula, in the simplest way.
//!
//! Clauses go in as DIMACS numbers, and models come out of an iterator. After each model we add a
//! clause that forbids it and solve again, until the formula is unsatisfiable. This is the loop for
//! any formula. Puzzles go through a tuned form of it, in `solve/solutions.rs`.

use varisat::{ExtendFormula, Lit};

/// How many variables varisat can hold.
const MAX_VARIABLES: u64 = 1 << 28;

/// Why [`Models::new`] refused a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelsError {
    /// A clause has this number, which is 0 or beyond the 2²⁸ variables that the solver can hold.
    #[error("{0} is not a literal: variables are numbered from 1 to {MAX_VARIABLES}")]
    BadLiteral(i64),
    /// The models were to have this many variables, which is more than 2²⁸.
    #[error("a model can have at most {MAX_VARIABLES} variables, and not {0}")]
    TooManyVariables(usize),
}

/// Every model of a formula, one at a time. It knows nothing of Sudoku.
///
/// Literals are DIMACS numbers: 3 is the third variable, and -3 its negation. After each
/// model, a *blocking clause* says that some variable must differ from it.
/// [`Solutions`](crate::Solutions) is this same loop, tuned so that those clauses do not pile up.
///
/// ```
/// // (1 or 2) and (not 1 or not 2)
/// let mut models: Vec<Vec<i64>> = satdoku::Models::new([[1, 2], [-1, -2]], 2)?.collect();
/// models.sort();
/// assert_eq!(models, [[-1, 2], [1, -2]]);
/// # Ok::<(), satdoku::cnf::ModelsError>(())
/// ```
#[expect(missing_debug_implementations, reason = "varisat's solver has none")]
pub struct Models {
    solver: varisat::Solver<'static>,
    variables: usize,
}

impl Models {
    /// The models of the clauses, restricted to the variables from 1 to `variables`. Later
    /// variables are auxiliary: models that differ only in those count as one.
    ///
    /// # Errors
    /// If a literal is 0, or there are more variables than the solver can hold.
    pub fn new(
        clauses: impl IntoIterator<Item = impl AsRef<[i64]>>,
        variables: usize,
    ) -> Result<Self, ModelsError> {
        if variables as u64 > MAX_VARIABLES {
            return Err(ModelsError::TooManyVariables(variables));
        }
        let mut models = Self { solver: varisat::Solver::new(), variables };
        for clause in clauses {
            for &number in clause.as_ref() {
                if number == 0 || number.unsigned_abs() > MAX_VARIABLES {
                    return Err(ModelsError::BadLiteral(number));
                }
            }
            models.add_clause(clause.as_ref().iter().copied());
        }
        Ok(models)
    }

    fn add_clause(&mut self, literals: impl Iterator<Item = i64>) {
        let clause: Vec<Lit> = literals.map(|number| Lit::from_dimacs(number as isize)).collect();
        self.solver.add_clause(&clause);
    }
}

impl Iterator for Models {
    /// A literal for each variable, in order.
    type Item = Vec<i64>;

    fn next(&mut self) -> Option<Vec<i64>> {
        self.solver.solve().expect("without a proof to write, varisat cannot fail");
        // varisat may leave out a variable that no clause mentions, so each starts as false.
        let mut model: Vec<i64> = (1..=self.variables as i64).map(|number| -number).collect();
        for lit in self.solver.model()?.into_iter().filter(|lit| lit.index() < self.variables) {
            model[lit.index()] = lit.to_dimacs() as i64;
        }
        self.add_clause(model.iter().map(|literal| -literal));
        Some(model)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_solver_cannot_hold_is_an_error() {
        for literal in [0, (1 << 28) + 1, -(1 << 28) - 1, i64::MIN] {
            let refusal = Models::new([[1, literal]], 1).err();
            assert_eq!(refusal, Some(ModelsError::BadLiteral(literal)));
        }
        let refusal = Models::new([[1]], usize::MAX).err();
        assert_eq!(refusal, Some(ModelsError::TooManyVariables(usize::MAX)));
    }
}
