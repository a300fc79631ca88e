//! A lesson as data. Literals are the numbers that `encode` writes.

use serde_json::{Map, Value, json};

use super::trace::{Cause, Cited, Ending, Lesson};
use crate::sat::Lit;

pub(super) fn numbers(lits: &[Lit]) -> Value {
    lits.iter().map(|lit| lit.to_dimacs()).collect()
}

impl Lesson<'_> {
    /// Every step, as the fields that `docs/teaching.md` describes.
    pub fn to_json(&self) -> Map<String, Value> {
        let cited = |clause: &Cited| json!({ "clause": numbers(&clause.lits), "rule": self.words(clause) });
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
            ("steps", steps.collect()),
            ("stalled_after", self.stalled_after.into()),
            ("contradiction", self.conflict.as_ref().map(cited).into()),
            ("rounds", rounds.collect()),
            ("refuted", (self.ending == Ending::Refuted).into()),
            ("verdict", self.verdict().name().into()),
            ("complete", self.is_complete().into()),
        ];
        fields.into_iter().map(|(name, value): (&str, Value)| (name.to_owned(), value)).collect()
    }
}

impl serde::Serialize for Lesson<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}
