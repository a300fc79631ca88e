//! Renumbers the variables of some clauses without gaps, in the order in which they are met.
//!
//! Tables with an entry per variable need small numbers, but a file may use any, and a part of a
//! formula uses only a few of the whole. For example, the clauses `7 -300` and `300 12` become
//! `1 -2` and `2 3`.

use std::collections::HashMap;

use super::{Cnf, Lit, Var};

/// A variable of our own for each DIMACS variable that has been met.
#[derive(Default)]
pub struct Renumbering {
    vars: HashMap<i64, Var>,
}

impl Renumbering {
    /// Our literal for this DIMACS literal. If its variable is new, it gets the next unused one.
    #[inline]
    pub fn lit(&mut self, number: i64) -> Lit {
        let unused = Var::new(self.vars.len());
        let var = *self.vars.entry(number.abs()).or_insert(unused);
        var.positive().negated_unless(number > 0)
    }

    /// The literal of `copy` for one of the formula that it is copied from. If its variable is new,
    /// `copy` gets a fresh one for it.
    pub fn lit_in(&mut self, copy: &mut Cnf, original: Lit) -> Lit {
        let entry = self.vars.entry(original.to_dimacs().abs());
        let var = *entry.or_insert_with(|| copy.fresh().var());
        var.positive().negated_unless(original.is_positive())
    }

    /// Our literal for one of the original formula, if its variable has been met.
    pub fn find(&self, original: Lit) -> Option<Lit> {
        let var = self.get(original.to_dimacs().abs())?;
        Some(var.positive().negated_unless(original.is_positive()))
    }

    /// Our variable for this DIMACS variable, if it has been met.
    pub fn get(&self, number: i64) -> Option<Var> {
        self.vars.get(&number).copied()
    }

    /// How many variables have been met.
    pub fn var_count(&self) -> usize {
        self.vars.len()
    }

    /// Each DIMACS variable that has been met, with ours. They come in no particular order.
    pub fn pairs(&self) -> impl Iterator<Item = (i64, Var)> {
        self.vars.iter().map(|(&number, &var)| (number, var))
    }
}
