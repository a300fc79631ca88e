//! Writes a lesson as JSON, for programs to read.
//!
//! Every step is included, with the clause behind it both in numbers and in words. Literals are the
//! DIMACS numbers that `satdoku encode` writes, so a trace can be followed in that file.

use serde_json::{Map, Value, json};

use super::trace::{Cause, Cited, Ending, Lesson};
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
        let cited =
            |clause: &Cited| json!({ "clause": numbers(&clause.lits), "rule": self.words(clause) });
        let unit = |lit: Lit, clause: &Cited| json!({ "literal": lit.to_dimacs(), "says": self.say(lit), "clause": numbers(&clause.lits), "rule": self.words(clause) });
        let steps = self.steps.iter().map(|step| match &step.cause {
            Cause::Unit(clause) => {
                let mut value = unit(step.lit, clause);
                value["after"] = clause.lits.iter().filter(|&&lit| lit != step.lit).map(|&lit| self.step_of(lit)).collect();
                value
            }
            Cause::Failed { chain, conflict } => {
                let chain: Value = chain.iter().map(|(lit, clause)| unit(*lit, clause)).collect();
                json!({ "literal": step.lit.to_dimacs(), "says": self.say(step.lit), "chain": chain, "conflict": cited(conflict) })
            }
        });
        let families = self.families().into_iter();
        let families = families
            .map(|family| json!({ "name": family.name, "count": family.count, "example": cited(&family.example) }));
        let rounds = self.rounds.iter();
        let rounds = rounds
            .map(|round| json!({ "model": round.model.numbers(), "blocking_clause": numbers(&round.blocking_clause) }));
        let fields = [
            ("encoding", self.encoding.name().into()),
            ("variables", self.formula.cnf().var_count().into()),
            ("clauses", self.formula.cnf().clause_count().into()),
            ("families", families.collect()),
            (
                "steps",
                steps.chain(self.events().iter().map(|event| self.event_json(event))).collect(),
            ),
            ("stalled_after", self.stalled_after.into()),
            ("contradiction", self.conflict.as_ref().map(cited).into()),
            ("rounds", rounds.collect()),
            ("refuted", (self.ending == Ending::Refuted).into()),
            ("verdict", self.verdict().name().into()),
            ("complete", self.is_complete().into()),
        ];
        let search = self.search_json().map(|search| ("search", search));
        fields
            .into_iter()
            .chain(search)
            .map(|(name, value): (&str, Value)| (name.to_owned(), value))
            .collect()
    }

    pub(super) fn search_json(&self) -> Option<Value> {
        let (search, effort) = self.search.as_ref().map(|search| (search, search.effort))?;
        Some(json!({
            "strategy": search.strategy, "decisions": effort.decisions, "conflicts": effort.conflicts,
            "propagations": effort.propagations, "finished": search.is_finished,
        }))
    }

    pub(super) fn event_json(&self, event: &Event) -> Value {
        let of_lit = |name: &str, lit: Lit| json!({ "event": name, "literal": lit.to_dimacs(), "says": self.say(lit) });
        let of_clause = |name: &str, clause: &Antecedent| json!({ "event": name, "says": self.as_rule(&clause.lits) });
        let (mut value, clause) = match event {
            Event::Decide { level, lit } => (
                json!({ "event": "decide", "level": level, "literal": lit.to_dimacs(), "says": self.say(*lit) }),
                None,
            ),
            Event::Imply { lit, by } => (of_lit("imply", *lit), Some(by)),
            Event::Conflict { clause, graph } => (
                json!({ "event": "conflict", "graph": graph.iter().map(|node| self.node_json(node)).collect::<Value>() }),
                Some(clause),
            ),
            Event::Learn(clause) => (of_clause("learn", clause), Some(clause)),
            Event::Backjump { level } => (json!({ "event": "backjump", "level": level }), None),
            Event::Flip { lit } => (of_lit("flip", *lit), None),
            Event::Model(lits) => (
                json!({ "event": "model", "model": self.formula.variables().grid(|lit| lits.contains(&lit)) }),
                None,
            ),
            Event::Block(clause) => (of_clause("block", clause), Some(clause)),
            Event::Refuted => (json!({ "event": "refuted" }), None),
        };
        if let Some(clause) = clause {
            value["clause"] = numbers(&clause.lits);
            value["rule"] = self.source_words(clause).into();
        }
        value
    }

    fn node_json(&self, node: &Node) -> Value {
        let role = match node.role {
            Role::Earlier => "earlier",
            Role::Reason => "reason",
            Role::Uip => "uip",
            Role::Consequence => "consequence",
        };
        json!({ "literal": node.lit.to_dimacs(), "says": self.say(node.lit), "level": node.level, "role": role, "after": numbers(&node.after) })
    }
}

impl serde::Serialize for Lesson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
