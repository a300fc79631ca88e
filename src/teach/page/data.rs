//! Writes a lesson as the trace that the scripts play back. `web/types.d.ts` has its fields.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::sayings::Sayings;
use crate::{
    encode::Origin,
    puzzle::Grid,
    sat::{
        Lit,
        search::{Antecedent, Event},
    },
    teach::{
        json::numbers,
        trace::{Cause, Cited, Ending, Family, Lesson, Step},
    },
};

/// The most implications that a trace keeps, over the chains of all failed literals. Later failures
/// show only their conflict.
const CHAIN_BUDGET: usize = 2_500;

/// The part of a search's log that a trace shows.
#[derive(Clone, Copy)]
pub(in crate::teach) struct Excerpt<'a> {
    /// The assignments that are in force at its start.
    pub opening: &'a [Event],
    pub events: &'a [Event],
}

/// Writes the parts of a trace, and collects what they refer to: the sayings of the clauses, and
/// the name of each auxiliary variable.
struct Writer<'a> {
    lesson: &'a Lesson<'a>,
    sayings: Sayings<'a>,
    names: BTreeMap<i64, String>,
    chain_budget: usize,
}

impl Writer<'_> {
    fn note_names(&mut self, lits: &[Lit]) {
        let formula = &self.lesson.formula;
        for var in lits.iter().map(|lit| lit.var()) {
            if formula.variables().candidate(var).is_none() {
                let name = self.names.entry(var.positive().to_dimacs());
                name.or_insert_with(|| formula.name(var, self.lesson.symbols));
            }
        }
    }

    fn cite(&mut self, clause: &Cited) -> Value {
        self.note_names(&clause.lits);
        self.sayings.clause(clause.id, &clause.lits)
    }

    fn antecedent(&mut self, clause: &Antecedent) -> Value {
        self.note_names(&clause.lits);
        self.sayings.antecedent(clause)
    }

    /// A literal with the clause that forced it.
    fn implication(&mut self, lit: Lit, clause: &Cited) -> Value {
        json!({ "lit": lit.to_dimacs(), "by": self.cite(clause) })
    }

    fn step(&mut self, step: &Step) -> Value {
        let (chain, conflict) = match &step.cause {
            Cause::Unit(clause) => return self.implication(step.lit, clause),
            Cause::Failed { chain, conflict } => (chain, conflict),
        };
        let mut value = json!({ "lit": step.lit.to_dimacs(), "conflict": self.cite(conflict) });
        self.chain_budget = self.chain_budget.saturating_sub(chain.len());
        if self.chain_budget > 0 {
            let links = chain.iter().map(|(lit, clause)| self.implication(*lit, clause));
            value["chain"] = links.collect();
        }
        value
    }

    fn event(&mut self, event: &Event) -> Value {
        match event {
            // These are most of the log, so they go without a name.
            Event::Imply { lit, by } => {
                json!({ "lit": lit.to_dimacs(), "by": self.antecedent(by) })
            }
            Event::Decide { lit, .. } => self.assumption("decide", *lit),
            Event::Flip { lit } => self.assumption("flip", *lit),
            Event::Conflict { clause, graph } => {
                let nodes = Value::from_iter(graph.iter().map(|node| self.lesson.node_json(node)));
                json!({ "event": "conflict", "by": self.antecedent(clause), "graph": nodes })
            }
            Event::Learn(clause) => json!({ "event": "learn", "by": self.antecedent(clause) }),
            Event::Block(clause) => json!({ "event": "block", "by": self.antecedent(clause) }),
            Event::Backjump { level } => json!({ "event": "backjump", "level": level }),
            Event::Model(_) => json!({ "event": "model" }),
            Event::Refuted => json!({ "event": "refuted" }),
        }
    }

    fn assumption(&mut self, name: &str, lit: Lit) -> Value {
        self.note_names(&[lit]);
        json!({ "event": name, "lit": lit.to_dimacs() })
    }

    fn events(&mut self, events: &[Event]) -> Value {
        events.iter().map(|event| self.event(event)).collect()
    }
}

impl Lesson<'_> {
    /// The lesson as a compact trace. `whole` is the same lesson with no clause switched off. The
    /// trace has examples of what propagation finds in the `stronger` lessons but not in this one.
    pub(in crate::teach) fn compact(
        &self,
        excerpt: Excerpt<'_>,
        whole: &Lesson<'_>,
        stronger: &[&Lesson<'_>],
    ) -> Value {
        let mut writer = Writer {
            lesson: self,
            sayings: Sayings::new(self),
            names: BTreeMap::new(),
            chain_budget: CHAIN_BUDGET,
        };
        let steps = Value::from_iter(self.steps.iter().map(|step| writer.step(step)));
        let conflict = self.conflict.as_ref().map(|clause| writer.cite(clause));
        let search = self.search.as_ref().map(|search| {
            json!({
                "strategy": search.strategy,
                "opening": writer.events(excerpt.opening),
                "events": writer.events(excerpt.events),
                "conflicts": search.effort.conflicts,
                "isWhole": search.is_finished && excerpt.events.len() == search.events.len(),
            })
        });
        let own_families = self.families();
        let family_json = |family: &Family| {
            let own = own_families.iter().find(|own| own.name == family.name);
            json!({
                "name": family.name,
                "subject": family.origin.subject(),
                "count": own.unwrap_or(family).count,
                "isOn": own.is_some(),
            })
        };
        let last_clue = self.steps.iter().rposition(|step| self.is_clue(step));
        json!({
            "encoding": self.encoding.name(),
            "variables": self.formula.cnf().var_count(),
            "clauses": self.formula.cnf().clause_count(),
            "families": Value::from_iter(whole.families().iter().map(family_json)),
            "hasGivens": own_families.iter().any(|family| family.origin == Origin::Given),
            "names": writer.names,
            "sayings": writer.sayings.into_json(),
            "steps": steps,
            "clueSteps": last_clue.map_or(0, |index| index + 1),
            "stalledAfter": self.stalled_after,
            "openAtStall": self.stalled_after.map_or(0, |steps| self.open_after(steps)),
            "missed": self.missed(stronger),
            "conflict": conflict,
            "search": search,
        })
    }

    /// The rounds of the SAT loop, and how it ended.
    pub(super) fn loop_json(&self) -> Value {
        let variables = self.formula.variables();
        let true_ones = |model: &Grid| numbers(&Vec::from_iter(variables.of_grid(model)));
        let rounds = self.rounds.iter().map(|round| {
            json!({ "model": true_ones(&round.model), "block": numbers(&round.blocking_clause) })
        });
        let ending = match &self.ending {
            Ending::Refuted => json!("refuted"),
            Ending::MoreModels(model) => true_ones(model),
            Ending::Stopped(_) => json!("stopped"),
        };
        json!({ "rounds": Value::from_iter(rounds), "ending": ending })
    }

    /// The first elimination and the first placement that unit propagation finds in one of the
    /// `stronger` lessons, but not in this one.
    fn missed(&self, stronger: &[&Lesson<'_>]) -> Value {
        // Once propagation has refuted the puzzle, there is nothing left for it to miss.
        if self.conflict.is_some() && self.stalled_after.is_none() {
            return json!([]);
        }
        let elimination = stronger.iter().find_map(|other| self.first_missed(other, false));
        let placement = stronger.iter().find_map(|other| self.first_missed(other, true));
        elimination.into_iter().chain(placement).collect()
    }

    /// The first placement, or else elimination, that propagation finds only in the other lesson.
    fn first_missed(&self, other: &Lesson<'_>, is_placement: bool) -> Option<Value> {
        let is_candidate = |lit: Lit| self.formula.variables().candidate(lit.var()).is_some();
        let is_missed = |step: &&Step| {
            step.lit.is_positive() == is_placement
                && is_candidate(step.lit)
                && self.step_of(step.lit).is_none_or(|own| own >= self.propagated())
        };
        let step = other.steps[..other.propagated()].iter().find(is_missed)?;
        let Cause::Unit(clause) = &step.cause else { return None };
        // The other encoding numbers its auxiliary variables differently, so they are given by
        // name.
        let term = |&lit: &Lit| {
            if is_candidate(lit) { json!(lit.to_dimacs()) } else { json!(other.say(lit)) }
        };
        Some(json!({
            "encoding": other.encoding.name(),
            "lit": step.lit.to_dimacs(),
            "words": other.words(clause),
            "lits": Value::from_iter(clause.lits.iter().map(term)),
        }))
    }
}
