//! Lists all the models (satisfying assignments) of a formula, in the simplest way.
//!
//! Clauses go in as DIMACS numbers, and models come out of an iterator. After each model we add a
//! clause that forbids it and solve again, until the formula is unsatisfiable. Counting a puzzle's
//! solutions and checking that it has only one both rest on this loop.

use varisat::{ExtendFormula, Lit};

/// Every model of a formula, one at a time. It knows nothing of Sudoku.
///
/// Literals are DIMACS numbers: 3 is the third variable, and -3 its negation. After each
/// model, a *blocking clause* says that some variable must differ from it.
/// [`Solutions`](crate::Solutions) is this same loop, tuned so that those clauses do not pile up.
///
/// ```
/// // (1 or 2) and (not 1 or not 2)
/// let mut models: Vec<Vec<i64>> = satdoku::Models::new([[1, 2], [-1, -2]], 2).collect();
/// models.sort();
/// assert_eq!(models, [[-1, 2], [1, -2]]);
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
    /// # Panics
    /// If a literal is 0, or beyond the 2²⁸ variables that varisat can hold.
    pub fn new(clauses: impl IntoIterator<Item = impl AsRef<[i64]>>, variables: usize) -> Self {
        let mut models = Self { solver: varisat::Solver::new(), variables };
        for clause in clauses {
            models.add_clause(clause.as_ref().iter().copied());
        }
        models
    }

    fn add_clause(&mut self, literals: impl Iterator<Item = i64>) {
        let mut clause = Vec::with_capacity(literals.size_hint().0);
        for number in literals {
            assert!((1..=1 << 28).contains(&number.unsigned_abs()), "bad literal {number}");
            clause.push(Lit::from_dimacs(number as isize));
        }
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
