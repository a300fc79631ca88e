//! The formula under construction: its clauses, the origin of each, and the meanings of its
//! auxiliary variables.
//!
//! Encoders call `begin` to name an origin and then write clauses through the methods here. Those
//! methods simplify away constant literals, attach the current guard, and count the literals
//! against the size limit, so that no encoder has to. They fail with a [`Stop`] once that limit or
//! the deadline is reached. A *guard* is a literal g that makes clauses conditional: the clause C
//! is written as ¬g ∨ C.

use std::{collections::BTreeMap, ops::Range};

use smallvec::SmallVec;

use super::{
    Candidates, Meter, Origin, Style, Variables,
    origin::{DerivedSum, Triad},
};
use crate::{
    puzzle::{Cell, Digit, Digits, Domain, Grid, Shape},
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
    derived_sums: Vec<DerivedSum>,
    /// What the other auxiliary variables mean, in words. It is `None` unless asked for, as the
    /// strings are costly.
    pub(super) meanings: Option<BTreeMap<Var, String>>,
    /// While this is set, each clause that is written gets its negation as an extra literal.
    guard: Option<Lit>,
    /// The size and time limit, which applies only while the variant rules are written.
    meter: Option<Meter>,
    /// Why the variant rules were left unfinished, if they were.
    stop: Option<Stop>,
}

impl Formula {
    pub(super) fn new(domain: Domain<'_>, style: Style) -> Self {
        let candidates = Candidates::of(domain);
        Self {
            variables: candidates.grid,
            cnf: Cnf::new(candidates.count()),
            candidates,
            digits: domain.shape.all_digits(),
            style,
            origins: Vec::new(),
            triads: Vec::new(),
            derived_sums: Vec::new(),
            meanings: None,
            guard: None,
            meter: None,
            stop: None,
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

    /// Why encoding stopped early, if it did.
    pub fn stop(&self) -> Option<&Stop> {
        self.stop.as_ref()
    }

    /// Runs `write` under the meter, and records whether it was stopped.
    pub(super) fn metered(
        &mut self,
        meter: Meter,
        write: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) {
        self.meter = Some(meter);
        self.stop = write(self).err();
        self.meter = None;
    }

    /// Runs `write` on what is left of the budget, and returns whether that was enough. The budget
    /// is afterwards as it was, and the clauses that were written stay.
    ///
    /// This is how optional clauses are written: they cannot make a formula too large, but the
    /// deadline still stops them.
    pub(super) fn attempt(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        let meter_before = self.meter.clone();
        let outcome = write(self);
        self.meter = meter_before;
        match outcome {
            Ok(()) => Ok(true),
            Err(Stop::TooLarge) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    /// Counts this many literals against the size limit, and checks the deadline.
    #[inline]
    pub(super) fn spend(&mut self, literals: usize) -> Result<(), Stop> {
        match &mut self.meter {
            Some(meter) => meter.spend(literals),
            None => Ok(()),
        }
    }

    /// Like [`Formula::spend`], for a calculation of about this many steps. 32 steps count as one
    /// literal.
    pub(super) fn spend_steps(&mut self, steps: usize) -> Result<(), Stop> {
        self.spend(steps / 32)
    }

    /// Checks the deadline. Writing a clause does that too, so this is only for a loop that can run
    /// for long without writing any.
    #[inline]
    pub(super) fn check_deadline(&mut self) -> Result<(), Stop> {
        self.spend(0)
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
        let runs_begun = self.origins.partition_point(|&(first, _)| first <= id);
        let (_, origin) = self.origins[runs_begun - 1];
        origin
    }

    /// Each run of constraints that were written together, with its origin.
    pub fn runs(&self) -> impl Iterator<Item = (Origin, Range<u32>)> {
        let later_starts = self.origins.iter().skip(1).map(|(first, _)| first.0);
        let ends = later_starts.chain([self.cnf.next_id().0]);
        self.origins.iter().zip(ends).map(|(&(first, origin), end)| (origin, first.0..end))
    }

    pub fn derived_sum(&self, index: usize) -> &DerivedSum {
        &self.derived_sums[index]
    }

    /// Makes this sum the origin of the clauses that follow.
    pub(super) fn begin_derived(&mut self, sum: DerivedSum) {
        self.begin(Origin::DerivedSum(self.derived_sums.len()));
        self.derived_sums.push(sum);
    }

    /// Adds the blocking clause of a solution: some cell that is not given differs from it.
    pub fn block(&mut self, solution: &Grid, givens: &Grid) {
        let variables = self.variables;
        // If every cell is given, the clause names them all, so that it is not empty.
        let names_all = solution == givens;
        let chosen =
            solution.filled().filter(|&(cell, digit)| names_all || givens.get(cell) != Some(digit));
        self.begin(Origin::Blocking);
        self.unmetered_clause(chosen.map(|(cell, digit)| !variables.holds(cell, digit)));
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
        let digits = self.candidates.domain().digits_among(cells);
        let outer = std::mem::replace(&mut self.digits, digits);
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
        self.meaning(lit, meaning);
        lit
    }

    /// Says what an auxiliary variable means, in place of what was said before.
    pub(super) fn meaning(&mut self, lit: Lit, meaning: impl FnOnce(&Self) -> String) {
        if self.meanings.is_none() {
            return;
        }
        let words = meaning(self);
        if let Some(meanings) = &mut self.meanings {
            meanings.insert(lit.var(), words);
        }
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
            for id in run {
                cnf.add(self.cnf.get(ConstraintId(id)));
            }
        }
        self.cnf = cnf;
        self.origins = origins;
        self
    }

    /// Writes a clause of a variant rule: at least one of the literals is true.
    pub(super) fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<(), Stop> {
        let guarded = lits.into_iter().chain(self.guard.map(|guard| !guard));
        let lits: SmallVec<[Lit; 16]> = guarded.filter(|&lit| lit != Lit::FALSE).collect();
        if lits.contains(&Lit::TRUE) {
            // The clause always holds, so it is left out.
            return self.check_deadline();
        }
        // Adding a clause checks it for repeated variables in quadratic time, so a very long one
        // costs extra.
        self.spend(lits.len() + lits.len().saturating_pow(2) / 64)?;
        self.unmetered_clause(lits);
        Ok(())
    }

    /// If the premise is true, so is one of the conclusions.
    pub(super) fn implies(
        &mut self,
        premise: Lit,
        conclusions: impl IntoIterator<Item = Lit>,
    ) -> Result<(), Stop> {
        self.clause([!premise].into_iter().chain(conclusions))
    }

    /// Writes, for a variant rule, that at most one of the literals is true.
    pub(super) fn at_most_one(&mut self, lits: &[Lit]) -> Result<(), Stop> {
        let lits: Vec<Lit> = lits.iter().copied().filter(|&lit| lit != Lit::FALSE).collect();
        if self.guard.is_some() {
            // A group has no room for a guard, so its pairs are written one by one.
            let group = Constraint::AtMostOne(&lits);
            return group.try_for_each_clause(|pair| self.clause(pair.iter().copied()));
        }
        self.spend(lits.len() * lits.len().saturating_sub(1))?;
        self.unmetered_at_most_one(&lits);
        Ok(())
    }

    /// Creates a variable that is true exactly when one of the literals is.
    pub(super) fn any_of(&mut self, lits: &[Lit]) -> Result<Lit, Stop> {
        let any = self.fresh(|formula| formula.any_in_words(lits));
        self.implies(any, lits.iter().copied())?;
        for &lit in lits {
            self.implies(lit, [any])?;
        }
        Ok(any)
    }

    /// Creates a variable that is true exactly when both literals are.
    pub(super) fn both(&mut self, a: Lit, b: Lit) -> Result<Lit, Stop> {
        let both = self.fresh(|formula| format!("{} and {}", formula.term(a), formula.term(b)));
        self.clause([!a, !b, both])?;
        self.implies(both, [a])?;
        self.implies(both, [b])?;
        Ok(both)
    }

    /// Writes a clause as it stands: with no guard, and without counting it against the limits. It
    /// must have no constant literal.
    ///
    /// This is for cells, houses and givens, whose clauses are bounded by the size of the grid. A
    /// variant rule must use [`Formula::clause`].
    pub(super) fn unmetered_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut lits = lits.into_iter().peekable();
        if lits.peek().is_some() {
            self.cnf.add_clause(lits);
            return;
        }
        // Some solvers and proof checkers fail on the empty clause, so the contradiction is written
        // as x and ¬x.
        let impossible = self.fresh(|_| "the impossible".to_owned());
        self.cnf.add_clause([impossible]);
        self.cnf.add_clause([!impossible]);
    }

    /// Like [`Formula::unmetered_clause`], to say that at most one of the literals is true.
    pub(super) fn unmetered_at_most_one(&mut self, lits: &[Lit]) {
        self.style.at_most_one.write(&mut self.cnf, lits);
    }
}
