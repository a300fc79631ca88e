//! Writes a lesson as JSON, for programs to read.
//!
//! Every step is included, with the clause behind it both in numbers and in words. Literals are the
//! DIMACS numbers that `satdoku encode` writes, so a trace can be followed in that file.

use serde_json::{Map, Value, json};

use super::trace::{Cause, Cited, Ending, Family, Lesson, Round, Step};
use crate::sat::{
    Lit,
    search::{Antecedent, Event, Node, Role},
};

pub(super) fn numbers(lits: &[Lit]) -> Value {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

pub(super) fn dimacs(lits: &[Lit]) -> String {
    lits.iter().map(|lit| format!("{} ", lit.to_dimacs())).collect::<String>() + "0"
}

impl Lesson<'_> {
    /// Every step, as the fields that `docs/teaching.md` describes.
    pub fn to_json(&self) -> Map<String, Value> {
        let family_json = |family: &Family| {
            let example = self.cited_json(&family.example);
            json!({ "name": family.name, "count": family.count, "example": example })
        };
        let round_json = |round: &Round| {
            json!({
                "model": round.model.numbers(),
                "blocking_clause": numbers(&round.blocking_clause),
            })
        };
        let steps = self.steps.iter().map(|step| self.step_json(step));
        let events = self.events().iter().map(|event| self.event_json(event));
        let contradiction = self.conflict.as_ref().map(|clause| self.cited_json(clause));

        let mut fields = Map::new();
        let mut add = |name: &str, value: Value| fields.insert(name.to_owned(), value);
        add("encoding", self.encoding.name().into());
        add("variables", self.formula.cnf().var_count().into());
        add("clauses", self.formula.cnf().clause_count().into());
        add("families", self.families().iter().map(family_json).collect());
        add("steps", steps.chain(events).collect());
        add("stalled_after", self.stalled_after.into());
        add("contradiction", contradiction.into());
        add("rounds", self.rounds.iter().map(round_json).collect());
        add("refuted", (self.ending == Ending::Refuted).into());
        add("verdict", self.verdict().name().into());
        add("complete", self.is_complete().into());
        if let Some(search) = self.search_json() {
            add("search", search);
        }
        fields
    }

    fn step_json(&self, step: &Step) -> Value {
        match &step.cause {
            Cause::Unit(clause) => {
                let others = clause.lits.iter().filter(|&&lit| lit != step.lit);
                let mut value = self.implication_json(step.lit, clause);
                value["after"] = others.map(|&lit| self.step_of(lit)).collect();
                value
            }
            Cause::Failed { chain, conflict } => {
                let links = chain.iter().map(|(lit, clause)| self.implication_json(*lit, clause));
                json!({
                    "literal": step.lit.to_dimacs(),
                    "says": self.say(step.lit),
                    "chain": Value::from_iter(links),
                    "conflict": self.cited_json(conflict),
                })
            }
        }
    }

    /// A literal with the clause that forced it.
    fn implication_json(&self, lit: Lit, clause: &Cited) -> Value {
        json!({
            "literal": lit.to_dimacs(),
            "says": self.say(lit),
            "clause": numbers(&clause.lits),
            "rule": self.words(clause),
        })
    }

    fn cited_json(&self, clause: &Cited) -> Value {
        json!({ "clause": numbers(&clause.lits), "rule": self.words(clause) })
    }

    fn search_json(&self) -> Option<Value> {
        let search = self.search.as_ref()?;
        Some(json!({
            "strategy": search.strategy,
            "decisions": search.effort.decisions,
            "conflicts": search.effort.conflicts,
            "propagations": search.effort.propagations,
            "finished": search.is_finished,
        }))
    }

    fn event_json(&self, event: &Event) -> Value {
        let of_lit = |name: &str, lit: Lit| {
            json!({
                "event": name,
                "literal": lit.to_dimacs(),
                "says": self.say(lit),
            })
        };
        let with_clause = |mut value: Value, clause: &Antecedent| {
            value["clause"] = numbers(&clause.lits);
            value["rule"] = self.source_words(clause).into();
            value
        };
        let of_new_clause = |name: &str, clause: &Antecedent| {
            with_clause(json!({ "event": name, "says": self.as_rule(&clause.lits) }), clause)
        };
        match event {
            Event::Decide { level, lit } => json!({
                "event": "decide",
                "level": level,
                "literal": lit.to_dimacs(),
                "says": self.say(*lit),
            }),
            Event::Imply { lit, by } => with_clause(of_lit("imply", *lit), by),
            Event::Conflict { clause, graph } => {
                let graph: Value = graph.iter().map(|node| self.node_json(node)).collect();
                with_clause(json!({ "event": "conflict", "graph": graph }), clause)
            }
            Event::Learn(clause) => of_new_clause("learn", clause),
            Event::Backjump { level } => json!({ "event": "backjump", "level": level }),
            Event::Flip { lit } => of_lit("flip", *lit),
            Event::Model(lits) => {
                let model = self.formula.variables().grid(|lit| lits.contains(&lit));
                json!({ "event": "model", "model": model })
            }
            Event::Block(clause) => of_new_clause("block", clause),
            Event::Refuted => json!({ "event": "refuted" }),
        }
    }

    pub(super) fn node_json(&self, node: &Node) -> Value {
        let role = match node.role {
            Role::Earlier => "earlier",
            Role::Reason => "reason",
            Role::Uip => "uip",
            Role::Consequence => "consequence",
        };
        json!({
            "literal": node.lit.to_dimacs(),
            "says": self.say(node.lit),
            "level": node.level,
            "role": role,
            "after": numbers(&node.after),
        })
    }
}

impl serde::Serialize for Lesson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
