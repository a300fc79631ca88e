//! A small SAT solver for lessons, with DPLL and CDCL in their textbook forms. varisat does the
//! real solving.
//!
//! A propagated formula goes in. Models come out, with a log of [`Event`]s if one is wanted. Both
//! algorithms guess a literal (a *decision*) and run unit propagation, and they differ in how they
//! recover from a conflict. There are no restarts, activity heuristics or clause deletion, so that
//! every step is easy to explain.
//!
//! DPLL is named after Davis, Putnam, Logemann and Loveland. For conflict-driven clause learning
//! (CDCL), see Marques-Silva and Sakallah, "GRASP: A Search Algorithm for Propositional
//! Satisfiability" (1999). Clauses are learned at the first unique implication point (UIP), as in
//! the solver Chaff.

mod event;

use std::collections::BTreeSet;

pub use event::{Antecedent, Effort, Event, Node, Role, Source};

use super::{Constraint, ConstraintId, Deadline, Lit, Propagator, Reason, Stop, Var};
use crate::named::named;

named! {
    /// What the teaching solver does after a conflict.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Strategy {
        /// Take back the latest decision, and try its opposite.
        Dpll = "dpll",
        /// Learn a clause that explains the conflict, cutting the implication graph at its first
        /// unique implication point (UIP). Then jump back to the earliest decision level at which
        /// that clause is unit.
        #[default]
        Cdcl = "cdcl",
    }
}

pub struct Search {
    strategy: Strategy,
    /// The formula and the trail. The propagator does not know the clauses in `added`, so a literal
    /// that one of them implies goes on the trail as an assumption.
    state: Propagator,
    /// How many variables, from the first, are *inputs*. The rest are auxiliary, and models that
    /// differ only in those count as one.
    inputs: usize,
    /// The clauses without negations, such as "this cell has a digit". Decisions are taken from
    /// these.
    choices: Vec<ConstraintId>,
    /// The variables that a model must give a value: the inputs, and all that are in some clause.
    needed: Vec<Var>,
    /// The learned and blocking clauses.
    added: Vec<Antecedent>,
    /// For each variable, the index in `added` of the clause that last implied it, if one did.
    added_reasons: Vec<Option<usize>>,
    /// For each assigned variable, its position on the trail.
    positions: Vec<usize>,
    /// The length of the trail when the search began.
    start: usize,
    /// The trail position of each decision in force. Their number is the current decision level.
    decisions: Vec<usize>,
    learned: usize,
    models: usize,
    pub effort: Effort,
    /// The log of the search. Set it to `Some` to have events recorded.
    pub events: Option<Vec<Event>>,
}

impl Search {
    /// A search that starts from `state`, in which unit propagation must have finished without a
    /// conflict.
    pub fn new(state: Propagator, inputs: usize, strategy: Strategy) -> Self {
        let is_choice = |constraint: Constraint<'_>| match constraint {
            Constraint::Clause(lits) => lits.iter().all(|lit| lit.is_positive()),
            Constraint::AtMostOne(_) => false,
        };
        let choices = state
            .cnf()
            .constraints()
            .filter(|&(_, each)| is_choice(each))
            .map(|(id, _)| id)
            .collect();
        let count = state.cnf().var_count();
        let mut is_needed = vec![false; count];
        is_needed[..inputs].fill(true);
        for (id, _) in state.cnf().constraints() {
            for lit in state.cnf().lits(id) {
                is_needed[lit.var().index()] = true;
            }
        }
        let needed = (0..count).filter(|&index| is_needed[index]).map(Var::new).collect();
        let start = state.trail().len();
        let mut search = Self {
            strategy,
            state,
            inputs,
            choices,
            needed,
            added: Vec::new(),
            added_reasons: vec![None; count],
            positions: vec![0; count],
            start,
            decisions: Vec::new(),
            learned: 0,
            models: 0,
            effort: Effort::default(),
            events: None,
        };
        search.record_from(0);
        search
    }

    /// Finds the next model and blocks it, or returns `None` if there are no more.
    ///
    /// # Errors
    /// If work stops early: at the deadline, or when the search would go beyond `most_conflicts`
    /// conflicts since it began.
    pub fn next_model(
        &mut self,
        deadline: &Deadline,
        most_conflicts: u64,
    ) -> Result<Option<Vec<Lit>>, Stop> {
        let mut outcome = Ok(());
        while self.settle(outcome, deadline, most_conflicts)? {
            match self.choose() {
                Some(lit) => outcome = self.decide(lit),
                None => return Ok(Some(self.block())),
            }
        }
        Ok(None)
    }

    /// Makes one decision, handles the conflicts that follow, and blocks the model if it reaches
    /// one. The decision is `wish`, or else the solver's own. A wish for a literal that has a value
    /// decides nothing. Returns `false` if there are no more models.
    ///
    /// # Errors
    /// At the deadline.
    pub fn step(&mut self, wish: Option<Lit>, deadline: &Deadline) -> Result<bool, Stop> {
        if !self.settle(Ok(()), deadline, u64::MAX)? {
            return Ok(false);
        }
        if wish.is_some_and(|lit| !self.state.is_open(lit.var())) {
            return Ok(true);
        }
        let outcome = match wish.or_else(|| self.choose()) {
            Some(lit) => self.decide(lit),
            None => Ok(()),
        };
        let goes_on = self.settle(outcome, deadline, u64::MAX)?;
        if goes_on && self.choose().is_none() {
            self.block();
        }
        Ok(goes_on)
    }

    /// How many models have been found.
    pub fn models(&self) -> usize {
        self.models
    }

    /// The candidates, or other inputs, that are true now.
    pub fn true_inputs(&self) -> Vec<Lit> {
        let lits = self.state.trail().iter().map(|&(lit, _)| lit);
        lits.filter(|lit| lit.var().index() < self.inputs && lit.is_positive()).collect()
    }

    /// The assignments now in force, as the events that made them. A log that begins in the middle
    /// of a search starts from these.
    pub fn retell(&self) -> Vec<Event> {
        let trail = self.state.trail().iter().enumerate().skip(self.start);
        let as_event = |(position, &(lit, _)): (usize, &(Lit, Reason))| {
            if let Ok(index) = self.decisions.binary_search(&position) {
                return Event::Decide { level: index + 1, lit };
            }
            match self.reason(lit) {
                Some(by) => Event::Imply { lit, by },
                None => Event::Flip { lit },
            }
        };
        trail.map(as_event).collect()
    }

    /// Propagates and recovers from conflicts until no clause is unit or false. Returns `false` if
    /// the formula turns out to be unsatisfiable.
    fn settle(
        &mut self,
        mut outcome: Result<(), Antecedent>,
        deadline: &Deadline,
        most_conflicts: u64,
    ) -> Result<bool, Stop> {
        loop {
            deadline.check()?;
            outcome = match outcome.and_then(|()| self.propagate_added()) {
                Ok(()) => return Ok(true),
                Err(_) if self.effort.conflicts == most_conflicts => return Err(Stop::OutOfEffort),
                Err(conflict) => match self.recover(conflict) {
                    Some(outcome) => outcome,
                    None => return Ok(false),
                },
            };
        }
    }

    /// Picks the next decision: the first unassigned literal of the unsatisfied clause in `choices`
    /// that has the fewest. Once all those clauses hold, the remaining variables are tried as
    /// false. `None` means a model.
    fn choose(&self) -> Option<Lit> {
        let state = &self.state;
        let unmet = self
            .choices
            .iter()
            .map(|&id| state.cnf().lits(id))
            .filter(|lits| !lits.iter().any(|&lit| state.is_true(lit)));
        let open_count = |lits: &&[Lit]| lits.iter().filter(|lit| state.is_open(lit.var())).count();
        if let Some(shortest) = unmet.min_by_key(open_count) {
            return shortest.iter().copied().find(|lit| state.is_open(lit.var()));
        }
        let open = self.needed.iter().find(|&&var| state.is_open(var))?;
        Some(!open.positive())
    }

    fn decide(&mut self, lit: Lit) -> Result<(), Antecedent> {
        self.decisions.push(self.state.trail().len());
        self.effort.decisions += 1;
        self.tell(|search| Event::Decide { level: search.decisions.len(), lit });
        self.assign(lit, None)
    }

    /// Makes an open literal true and propagates through the formula. An error is the clause that
    /// became false.
    fn assign(&mut self, lit: Lit, added_reason: Option<usize>) -> Result<(), Antecedent> {
        let before = self.state.trail().len();
        let outcome = self.state.assume(lit);
        self.added_reasons[lit.var().index()] = added_reason;
        self.record_from(before);
        outcome.map_err(|conflict| {
            self.cite(conflict.lit, conflict.reason).expect("only open literals are assumed")
        })
    }

    /// Notes the positions of the trail's literals from `first` on, and counts and logs the implied
    /// ones.
    fn record_from(&mut self, first: usize) {
        for position in first..self.state.trail().len() {
            let (lit, reason) = self.state.trail()[position];
            self.positions[lit.var().index()] = position;
            if reason != Reason::Assumed || self.added_reasons[lit.var().index()].is_some() {
                self.effort.propagations += 1;
                self.tell(|search| Event::Imply {
                    lit,
                    by: search.reason(lit).expect("it was implied"),
                });
            }
        }
    }

    /// Unit propagation on the learned and blocking clauses. It scans them all, without the watched
    /// literals of a real solver.
    fn propagate_added(&mut self) -> Result<(), Antecedent> {
        let mut position = 0usize;
        let mut unchanged = 0;
        while unchanged < self.added.len() {
            // Go round the clauses from the newest to the oldest.
            position = position.checked_sub(1).unwrap_or(self.added.len() - 1);
            let mut possible =
                self.added[position].lits.iter().copied().filter(|&lit| !self.state.is_false(lit));
            match possible.next() {
                None => return Err(self.added[position].clone()),
                Some(lit) if !self.state.is_true(lit) && possible.next().is_none() => {
                    self.assign(lit, Some(position))?;
                    unchanged = 0;
                }
                Some(_) => unchanged += 1,
            }
        }
        Ok(())
    }

    /// Backtracks from a conflict as the strategy says, and returns the outcome of any assignment
    /// that follows. `None` if the conflict is at level 0, where there is no decision to take back.
    fn recover(&mut self, conflict: Antecedent) -> Option<Result<(), Antecedent>> {
        self.effort.conflicts += 1;
        let level = match self.strategy {
            Strategy::Dpll => self.decisions.len(),
            Strategy::Cdcl => conflict.lits.iter().map(|&lit| self.level(lit)).max().unwrap_or(0),
        };
        let learned = if level > 0 && self.strategy == Strategy::Cdcl {
            Some(self.analyse(&conflict.lits, level))
        } else {
            None
        };
        self.tell(|search| Event::Conflict {
            graph: search.graph(&conflict.lits, level, learned.as_ref().map(|clause| !clause[0])),
            clause: conflict,
        });
        if level == 0 {
            self.tell(|_| Event::Refuted);
            return None;
        }
        let Some(lits) = learned else {
            let lit = !self.state.trail()[self.decisions[level - 1]].0;
            self.backjump(level - 1);
            self.tell(|_| Event::Flip { lit });
            return Some(self.assign(lit, None));
        };
        // Jump to the highest level among the clause's other literals. There they are all still
        // false, so the clause is unit and forces its first literal.
        let level = lits[1..].iter().map(|&lit| self.level(lit)).max().unwrap_or(0);
        self.learned += 1;
        let clause = Antecedent { source: Source::Learned(self.learned), lits };
        self.tell(|_| Event::Learn(clause.clone()));
        self.added.push(clause);
        self.backjump(level);
        Some(Ok(()))
    }

    /// Derives the first-UIP clause. Starting from the false clause, it replaces the most recently
    /// assigned literal by the other literals of its reason (a resolution step), until only one
    /// literal of the conflict's level is left. That one comes first in the result.
    fn analyse(&self, conflict: &[Lit], level: usize) -> Vec<Lit> {
        // Assignments at level 0 are never undone, so the learned clause can leave them out.
        let place = |lit: &Lit| {
            if self.level(*lit) > 0 { Some(self.positions[lit.var().index()]) } else { None }
        };
        let mut cut: BTreeSet<usize> = conflict.iter().filter_map(place).collect();
        while cut.range(self.decisions[level - 1]..).nth(1).is_some() {
            let latest = self.state.trail()[cut.pop_last().expect("there are two")].0;
            let reason =
                self.reason(latest).expect("only the first literal of a level is a decision");
            cut.extend(reason.lits.iter().filter(|&&lit| lit != latest).filter_map(place));
        }
        cut.into_iter().rev().map(|position| !self.state.trail()[position].0).collect()
    }

    fn backjump(&mut self, level: usize) {
        self.state.undo_to(self.decisions[level]);
        self.decisions.truncate(level);
        self.tell(|_| Event::Backjump { level });
    }

    /// Adds a clause that blocks the current model, and returns the model's true inputs.
    ///
    /// The decisions imply the rest of the model, so it is enough to forbid their combination. But
    /// if one of them is on an auxiliary variable, the same inputs could come back with other
    /// auxiliary values. Then the clause lists every input that was assigned from the first
    /// decision on.
    fn block(&mut self) -> Vec<Lit> {
        let trail = self.state.trail();
        let is_input = |lit: &Lit| lit.var().index() < self.inputs;
        let model = self.true_inputs();
        let mut key: Vec<Lit> = self.decisions.iter().map(|&position| trail[position].0).collect();
        if !key.iter().all(is_input) {
            key = trail[self.decisions[0]..].iter().map(|&(lit, _)| lit).filter(is_input).collect();
        }
        self.models += 1;
        let clause = Antecedent {
            source: Source::Blocking(self.models),
            lits: key.into_iter().map(|lit| !lit).collect(),
        };
        self.tell(|_| Event::Model(model.clone()));
        self.tell(|_| Event::Block(clause.clone()));
        self.added.push(clause);
        model
    }

    /// The literal's decision level: how many decisions were in force when its variable got its
    /// value.
    fn level(&self, lit: Lit) -> usize {
        self.decisions.partition_point(|&decision| decision <= self.positions[lit.var().index()])
    }

    /// The clause that made a literal true. A decision has none, and neither has its opposite in
    /// DPLL.
    fn reason(&self, lit: Lit) -> Option<Antecedent> {
        let var = lit.var().index();
        let (_, reason) = self.state.trail()[self.positions[var]];
        if let Some(clause) = self.cite(Some(lit), reason) {
            return Some(clause);
        }
        let index = self.added_reasons[var]?;
        Some(self.added[index].clone())
    }

    /// The clause of the formula that the propagator gives as a reason. `None` for an assumption.
    fn cite(&self, lit: Option<Lit>, reason: Reason) -> Option<Antecedent> {
        let (Reason::Clause(id) | Reason::Excluded(id, _)) = reason else { return None };
        Some(Antecedent { source: Source::Formula(id), lits: self.state.clause(lit, reason) })
    }

    /// The implication graph of a conflict: the literals of its level that led to it, and the
    /// earlier ones that they used directly. Literals of level 0 are left out, unless the conflict
    /// is at level 0 itself.
    fn graph(&self, conflict: &[Lit], level: usize, uip: Option<Lit>) -> Vec<Node> {
        let position = |lit: Lit| self.positions[lit.var().index()];
        let first = if level == 0 { self.start } else { self.decisions[0] };
        let causes = |clause: &[Lit], own: Option<Lit>| -> Vec<Lit> {
            clause
                .iter()
                .filter(|&&lit| Some(lit) != own && position(lit) >= first)
                .map(|&lit| !lit)
                .collect()
        };
        let mut pending: BTreeSet<usize> =
            causes(conflict, None).into_iter().map(position).collect();
        let mut nodes = Vec::new();
        while let Some(latest) = pending.pop_last() {
            let lit = self.state.trail()[latest].0;
            let role = match uip {
                _ if self.level(lit) < level => Role::Earlier,
                Some(uip) if lit == uip => Role::Uip,
                Some(uip) if latest > position(uip) => Role::Consequence,
                _ => Role::Reason,
            };
            let after = match self.reason(lit) {
                Some(by) if role != Role::Earlier => causes(&by.lits, Some(lit)),
                _ => Vec::new(),
            };
            pending.extend(after.iter().copied().map(position));
            nodes.push(Node { lit, level: self.level(lit), role, after });
        }
        nodes.reverse();
        nodes
    }

    /// Logs an event. The event is built only if a log is kept.
    fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.events.is_some() {
            let event = event(self);
            self.events.get_or_insert_default().push(event);
        }
    }
}

#[cfg(test)]
mod tests;
