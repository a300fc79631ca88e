//! The audited file, translated into our own variables.
//!
//! The clauses as written and their numbering go in. In the [`Submission`] that comes out, the
//! candidates have our numbers, and every other variable is auxiliary and numbered after them. Unit
//! clauses on candidates are kept apart from the rules, since they are the givens.

use smallvec::SmallVec;

use super::{key::Key, premise::Premise};
use crate::{
    draw::listed,
    encode::Variables,
    puzzle::{Cell, Grid, Marks},
    sat::{Cnf, Deadline, Lit, Model, Renumbering, Stop, listing::Written},
};

/// One clause, both as the file has it and in our variables.
#[derive(Clone)]
pub struct Stated {
    pub written: Written,
    /// The literals in our variables, sorted and without repeats.
    pub lits: SmallVec<[Lit; 4]>,
}

pub struct Submission {
    pub variables: Variables,
    pub rules: Vec<Stated>,
    /// The clauses that were written as a single candidate or its negation.
    pub units: Vec<Stated>,
    var_count: usize,
}

impl Submission {
    pub fn new(clauses: &[Written], key: &Key, deadline: &Deadline) -> Result<Self, Stop> {
        let variables = key.variables;
        // The candidates are met first and in our order, so that they get our variables.
        let mut renumbering = Renumbering::default();
        for &number in &key.numbers {
            renumbering.lit(number);
        }
        let mut rules = Vec::with_capacity(clauses.len());
        let mut units = Vec::new();
        for (position, written) in clauses.iter().enumerate() {
            deadline.check_at(position)?;
            let mut lits: SmallVec<[Lit; 4]> =
                written.literals.iter().map(|&number| renumbering.lit(number)).collect();
            lits.sort_unstable();
            lits.dedup();
            let is_given =
                written.literals.len() == 1 && variables.candidate(lits[0].var()).is_some();
            let list = if is_given { &mut units } else { &mut rules };
            list.push(Stated { written: written.clone(), lits });
        }
        Ok(Self { variables, rules, units, var_count: renumbering.var_count() })
    }

    /// Copies into `rules` each unit clause that the variant's rules imply, such as "not 2" for an
    /// odd cell. Such a clause states a rule, though it looks like a given.
    pub fn reclaim_rules(&mut self, ours: &mut Premise) -> Result<(), Stop> {
        for unit in &self.units {
            ours.deadline.check()?;
            if ours.model(&[!unit.lits[0]])?.is_none() {
                self.rules.push(unit.clone());
            }
        }
        Ok(())
    }

    /// The rules, without the givens.
    pub fn cnf(&self, deadline: &Deadline) -> Result<Cnf, Stop> {
        let mut cnf = Cnf::new(self.var_count);
        for (position, clause) in self.rules.iter().enumerate() {
            deadline.check_at(position)?;
            cnf.add_clause(clause.lits.iter().copied());
        }
        Ok(cnf)
    }

    pub fn unit_lits(&self) -> Vec<Lit> {
        self.units.iter().map(|unit| unit.lits[0]).collect()
    }

    /// The givens: the cells for which the unit clauses state one digit, or rule out all but one.
    pub fn givens(&self) -> Grid {
        let mut is_stated = vec![false; 2 * self.variables.count()];
        for unit in &self.units {
            is_stated[unit.lits[0].code()] = true;
        }
        let named = self.variables.marks(|lit| is_stated[lit.code()]);
        let left = self.variables.marks(|lit| !is_stated[(!lit).code()]);
        let marks = Marks::from_fn(named.shape(), |cell| {
            if named.get(cell).is_empty() { left.get(cell) } else { named.get(cell) }
        });
        marks.singles()
    }

    /// Whether the clause has an auxiliary variable. Those sort last, so only the last literal is
    /// looked at.
    pub fn has_auxiliary(&self, clause: &Stated) -> bool {
        clause.lits.last().is_some_and(|lit| lit.var().index() >= self.variables.count())
    }

    /// The true candidates of a model. As a check on the solver, it panics unless the model
    /// satisfies every rule of the file.
    pub fn accepted(&self, model: &Model) -> Marks {
        let holds = |clause: &Stated| clause.lits.iter().any(|&lit| model.is_true(lit));
        assert!(self.rules.iter().all(holds), "a witness breaks a clause of the file");
        self.variables.marks(|lit| model.is_true(lit))
    }

    /// The cells of the candidates among the literals, each once.
    pub fn cells_of(&self, lits: &[Lit]) -> Vec<Cell> {
        let candidates = lits.iter().filter_map(|lit| self.variables.candidate(lit.var()));
        let mut cells = Vec::from_iter(candidates.map(|(cell, _)| cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// `r4c7=2`, or `not r4c7=2`.
    pub fn say(&self, lit: Lit) -> String {
        let name = match self.variables.candidate(lit.var()) {
            Some((cell, digit)) => format!("{cell}={}", digit.get()),
            None => "an auxiliary variable".to_owned(),
        };
        if lit.is_positive() { name } else { format!("not {name}") }
    }
}

/// Joins items for a message, and cuts a long list short: `a, b, c and 5 more`.
pub fn some_of(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 9;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > SHOWN {
        let more = items.split_off(SHOWN - 1).len();
        items.push(format!("{more} more"));
    }
    listed(items, "and")
}
