//! The formula under construction: its clauses, the origin of each, and the meanings of its
//! auxiliary variables.
//!
//! Encoders call `begin` to name an origin and then write clauses through the methods here. Those
//! methods simplify away constant literals, attach the current guard, and count the literals
//! against the size limit, so that no encoder has to. A *guard* is a literal g that makes clauses
//! conditional: the clause C is written as ¬g ∨ C.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use smallvec::SmallVec;

use super::{Candidates, Meter, Origin, Style, Variables, origin::Triad};
use crate::{
    puzzle::{Cell, Digit, Digits, Domain, Grid, Shape, rule::Equation},
    sat::{Cnf, Constraint, ConstraintId, Lit, Stop, Var},
};

/// A puzzle as clauses. The encoders write to it; everything else reads it.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(super) variables: Variables,
    candidates: Candidates,
    /// The range of digits for the constraint being written. It is the grid's, unless extra cells
    /// are involved.
    digits: Digits,
    pub(super) style: Style,
    cnf: Cnf,
    /// Consecutive constraints share an origin, so each origin is stored once, with the first
    /// constraint of its run.
    origins: Vec<(ConstraintId, Origin)>,
    /// What each triad variable stands for, in rising order.
    pub(super) triads: Vec<(Var, Triad)>,
    pub(super) derived_sums: Vec<Equation>,
    /// What the other auxiliary variables mean, in words. It is `None` unless asked for, as the
    /// strings are costly.
    pub(super) meanings: Option<BTreeMap<Var, String>>,
    /// While this is set, each clause that is written gets its negation as an extra literal.
    guard: Option<Lit>,
    /// The size and time limit, which applies only while the variant rules are written.
    pub(super) meter: Option<Arc<Meter>>,
    stop: Option<Stop>,
}

impl Formula {
    pub(super) fn new(domain: Domain<'_>, style: Style) -> Self {
        let candidates = Candidates::of(domain);
        let digits = domain.shape.all_digits();
        let variables = candidates.grid;
        let cnf = Cnf::new(candidates.count());
        let (origins, triads, derived_sums, meanings, guard, meter, stop) = Default::default();
        Self {
            variables,
            candidates,
            digits,
            style,
            cnf,
            origins,
            triads,
            derived_sums,
            meanings,
            guard,
            meter,
            stop,
        }
    }

    /// The formula, or the reason why encoding stopped early. An unfinished formula still admits
    /// every solution, but may admit other grids too.
    pub fn whole(self) -> Result<Self, Stop> {
        match self.stop {
            Some(stop) => Err(stop),
            None => Ok(self),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.stop.is_none()
    }

    /// Runs `write` under the meter, and records whether it was stopped.
    pub(super) fn metered(
        &mut self,
        meter: Meter,
        write: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) {
        self.meter = Some(Arc::new(meter));
        self.stop = write(self).and_then(|()| self.go_on()).err();
        self.meter = None;
    }

    /// Runs `write` on what is left of the budget, and returns whether that was enough. The budget
    /// is afterwards as it was, and the clauses that were written stay.
    pub(super) fn attempt(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        self.go_on()?;
        let remainder = self.meter.as_ref().map(|meter| Arc::new(meter.remainder()));
        let outer = std::mem::replace(&mut self.meter, remainder);
        let outcome = write(self).and_then(|()| self.go_on());
        self.meter = outer;
        match outcome {
            Ok(()) => Ok(true),
            Err(Stop::TooLarge) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    /// Counts this many literals against the limit, and returns whether to go on. After a `false`,
    /// no more clauses of variant rules are written.
    #[inline]
    pub(super) fn spend(&self, literals: usize) -> bool {
        self.meter.as_ref().is_none_or(|meter| meter.spend(literals))
    }

    /// Like [`Formula::spend`], with the reason to stop as an error.
    pub(super) fn charge(&self, literals: usize) -> Result<(), Stop> {
        self.spend(literals);
        self.meter.as_ref().and_then(|meter| meter.stop()).map_or(Ok(()), Err)
    }

    /// Like [`Formula::charge`], for a calculation of about this many steps. 32 steps count as one
    /// literal.
    pub(super) fn afford(&self, steps: usize) -> Result<(), Stop> {
        self.charge(steps / 32)
    }

    /// Fails once the budget or the time is used up. Clauses are then dropped, but the loops that
    /// make them would run on, so every long loop asks this.
    pub fn go_on(&self) -> Result<(), Stop> {
        self.charge(0)
    }

    pub fn cnf(&self) -> &Cnf {
        &self.cnf
    }

    pub fn into_cnf(self) -> Cnf {
        self.cnf
    }

    pub fn variables(&self) -> Variables {
        self.variables
    }

    pub fn candidates(&self) -> &Candidates {
        &self.candidates
    }

    pub fn origin(&self, id: ConstraintId) -> Origin {
        self.origins[self.origins.partition_point(|&(first, _)| first <= id) - 1].1
    }

    /// Each run of constraints that were written together, with its origin.
    pub fn runs(&self) -> impl Iterator<Item = (Origin, Range<u32>)> {
        let ends =
            self.origins.iter().skip(1).map(|(first, _)| first.0).chain([self.cnf.next_id().0]);
        self.origins.iter().zip(ends).map(|(&(first, origin), end)| (origin, first.0..end))
    }

    pub fn derived_sum(&self, index: usize) -> &Equation {
        &self.derived_sums[index]
    }

    /// Adds the blocking clause of a solution: some cell that is not given differs from it.
    pub fn block(&mut self, solution: &Grid, givens: &Grid) {
        let variables = self.variables;
        // If all are given, all are named, so that the clause is not empty.
        let names_all = solution == givens;
        let chosen =
            solution.filled().filter(|&(cell, digit)| names_all || givens.get(cell) != Some(digit));
        self.begin(Origin::Blocking)
            .clause(chosen.map(|(cell, digit)| !variables.holds(cell, digit)));
    }

    /// Sets the origin of the clauses that follow.
    pub(super) fn begin(&mut self, origin: Origin) -> &mut Self {
        self.origins.push((self.cnf.next_id(), origin));
        self
    }

    /// Runs `write` with this guard in place of the current one. With `None`, its clauses hold
    /// unconditionally.
    pub(super) fn under<T>(&mut self, guard: Option<Lit>, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.guard, guard);
        let written = write(self);
        self.guard = outer;
        written
    }

    pub(super) fn shape(&self) -> Shape {
        self.variables.shape()
    }

    pub(super) fn digits(&self) -> Digits {
        self.digits
    }

    /// Runs `write` with [`Formula::digits`] set to the range of digits that these cells can hold.
    pub(super) fn over<T>(&mut self, cells: &[Cell], write: impl FnOnce(&mut Self) -> T) -> T {
        let outer =
            std::mem::replace(&mut self.digits, self.candidates.domain().digits_among(cells));
        let written = write(self);
        self.digits = outer;
        written
    }

    pub(super) fn holds(&self, cell: Cell, digit: Digit) -> Lit {
        self.candidates.holds(cell, digit)
    }

    /// The literals that put one of the digits in the cell.
    pub(super) fn options(&self, cell: Cell, digits: Digits) -> Vec<Lit> {
        digits.iter().map(|digit| self.holds(cell, digit)).collect()
    }

    /// The literals that put the digit in one of the cells.
    pub(super) fn places(&self, cells: &[Cell], digit: Digit) -> Vec<Lit> {
        cells.iter().map(|&cell| self.holds(cell, digit)).collect()
    }

    /// Creates an auxiliary variable. `meaning` describes it, and is called only if meanings are
    /// being recorded.
    pub(super) fn fresh(&mut self, meaning: impl FnOnce(&Self) -> String) -> Lit {
        let lit = self.cnf.fresh();
        self.meaning(lit, meaning)
    }

    /// Says what an auxiliary variable means, in place of what was said before.
    pub(super) fn meaning(&mut self, lit: Lit, meaning: impl FnOnce(&Self) -> String) -> Lit {
        if self.meanings.is_none() || !self.spend(0) {
            return lit;
        }
        let words = meaning(self);
        if let Some(meanings) = &mut self.meanings {
            meanings.insert(lit.var(), words);
        }
        lit
    }

    /// Calls `words` if meanings are being recorded, and otherwise returns an empty string.
    #[inline]
    pub(super) fn words(&self, words: impl FnOnce(&Self) -> String) -> String {
        if self.meanings.is_some() { words(self) } else { String::new() }
    }

    /// The same variables with only the clauses of some origins.
    pub fn retain(mut self, is_kept: impl Fn(Origin) -> bool) -> Self {
        let mut cnf = Cnf::new(self.cnf.var_count());
        let mut origins = Vec::new();
        for (origin, run) in self.runs().filter(|&(origin, _)| is_kept(origin)) {
            origins.push((cnf.next_id(), origin));
            run.for_each(|id| match self.cnf.get(ConstraintId(id)) {
                Constraint::Clause(lits) => cnf.add_clause(lits.iter().copied()),
                Constraint::AtMostOne(lits) => cnf.add_at_most_one(lits),
            });
        }
        self.cnf = cnf;
        self.origins = origins;
        self
    }

    pub(super) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let lits = lits.into_iter().chain(self.guard.map(|guard| !guard));
        let lits: SmallVec<[Lit; 16]> = lits.filter(|&lit| lit != Lit::FALSE).collect();
        // Adding a clause checks it for repeated variables in quadratic time, so a very long one
        // costs extra.
        if lits.contains(&!Lit::FALSE)
            || !self.spend(lits.len() + lits.len().saturating_pow(2) / 64)
        {
            return;
        }
        if !lits.is_empty() {
            return self.cnf.add_clause(lits);
        }
        // Some solvers and proof checkers fail on the empty clause, so the contradiction is written
        // as x and ¬x.
        let impossible = self.fresh(|_| "the impossible".to_owned());
        self.cnf.add_clause([impossible]);
        self.cnf.add_clause([!impossible]);
    }

    /// If the premise is true, so is one of the conclusions.
    pub(super) fn implies(&mut self, premise: Lit, conclusions: impl IntoIterator<Item = Lit>) {
        self.clause([!premise].into_iter().chain(conclusions));
    }

    pub(super) fn at_most_one(&mut self, lits: &[Lit]) {
        let lits = &Vec::from_iter(lits.iter().copied().filter(|&lit| lit != Lit::FALSE));
        match self.guard {
            None if !self.spend(lits.len() * lits.len().saturating_sub(1)) => {}
            None => self.style.at_most_one.write(&mut self.cnf, lits),
            Some(_) => Constraint::AtMostOne(lits)
                .for_each_clause(|pair| self.clause(pair.iter().copied())),
        }
    }

    /// A new variable that is true exactly when one of the literals is.
    pub(super) fn any_of(&mut self, lits: &[Lit]) -> Lit {
        let any = self.fresh(|formula| formula.any_in_words(lits));
        self.implies(any, lits.iter().copied());
        lits.iter().for_each(|&lit| self.implies(lit, [any]));
        any
    }

    /// A new variable that is true exactly when both literals are.
    pub(super) fn both(&mut self, a: Lit, b: Lit) -> Lit {
        let both = self.fresh(|formula| format!("{} and {}", formula.term(a), formula.term(b)));
        self.clause([!a, !b, both]);
        self.implies(both, [a]);
        self.implies(both, [b]);
        both
    }
}
