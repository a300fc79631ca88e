//! A lesson as one web page that needs nothing else.
//!
//! The script only plays back the traces that are embedded here.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{
    json::numbers,
    trace::{Cause, Cited, Ending, Lesson},
};
use crate::{
    draw::{Board, escape},
    encode::Encoding,
    sat::{Lit, Var},
};

/// How many links of failed literals' chains a trace keeps. Later failures show only their conflict.
const CHAIN_BUDGET: usize = 2_500;
/// How many events of a search it keeps.
const EVENT_BUDGET: usize = 5_000;

impl Lesson<'_> {
    /// An HTML page that opens on this lesson, and can switch to the other encodings.
    ///
    /// Those share one more time limit, and any that is not begun within it is left out.
    pub fn to_html(&self, title: Option<&str>) -> String {
        self.page(title).0
    }

    /// The page, and whether there was time for all of it.
    pub(crate) fn page(&self, title: Option<&str>) -> (String, bool) {
        let (solver, mut is_complete) = (self.solver.started(), self.is_complete());
        let trace = |&encoding: &Encoding| {
            if encoding == self.encoding {
                return Some(self.compact());
            }
            let other = solver.deadline().check().ok().map(|()| {
                Lesson::with_search(
                    self.puzzle,
                    self.symbols,
                    encoding,
                    self.search.as_ref().map(|search| search.strategy),
                    &solver,
                )
            });
            is_complete &= other.as_ref().is_some_and(Lesson::is_complete);
            other.map(|lesson| lesson.compact())
        };
        let is_shown = |encoding: &&Encoding| Encoding::LADDER.contains(encoding) || **encoding == self.encoding;
        let traces: Value = Encoding::ALL.iter().filter(is_shown).filter_map(trace).collect();
        let shape = self.puzzle.shape();
        let board = Board::of(self.puzzle);
        let data = json!({
            "size": shape.size(),
            "symbols": shape.all_digits().iter().map(|digit| self.symbols.spell(digit)).collect::<Value>(),
            "givens": self.puzzle.givens().numbers(),
            "margin": board.margin,
            "side": board.side,
            "legend": board.legend,
            "start": self.encoding.name(),
            "traces": traces,
        });
        let title = escape(title.unwrap_or("From Sudoku to clauses"));
        // Filled in one pass, so that no text from the input is ever searched for slots.
        let fill = |part: &str| match part {
            "title" => title.clone(),
            "style" => include_str!("lesson.css").to_owned(),
            "script" => [include_str!("search.js"), include_str!("lesson.js")].concat(),
            "board" => board.markup.clone(),
            "data" => data.to_string().replace('<', "\\u003c"),
            text => text.to_owned(),
        };
        (include_str!("lesson.html").split("@@").map(fill).collect(), is_complete)
    }

    /// The trace in few bytes: a clause is `[index of its words, literals...]`.
    fn compact(&self) -> Value {
        let mut words: Vec<String> = Vec::new();
        let mut known = HashMap::new();
        let mut cite = |clause: &Cited| -> Value {
            let index = *known.entry(self.words(clause)).or_insert_with_key(|text| {
                words.push(text.clone());
                words.len() - 1
            });
            [index as i64].into_iter().chain(clause.lits.iter().map(|lit| lit.to_dimacs())).collect()
        };
        let mut budget = CHAIN_BUDGET;
        let mut steps = Vec::new();
        for step in &self.steps {
            let lit = step.lit.to_dimacs();
            steps.push(match &step.cause {
                Cause::Unit(clause) if self.is_clue(step) => json!({ "lit": lit, "by": cite(clause), "clue": true }),
                Cause::Unit(clause) => json!({ "lit": lit, "by": cite(clause) }),
                Cause::Failed { chain, conflict } => {
                    budget = budget.saturating_sub(chain.len());
                    let link = |(lit, clause): &(Lit, Cited)| json!({ "lit": lit.to_dimacs(), "by": cite(clause) });
                    let chain: Option<Value> = (budget > 0).then(|| chain.iter().map(link).collect());
                    json!({ "lit": lit, "chain": chain, "conflict": cite(conflict) })
                }
            });
        }
        let conflict = self.conflict.as_ref().map(&mut cite);
        let cnf = self.formula.cnf();
        let auxiliary = (self.formula.variables().count()..cnf.var_count())
            .map(|index| self.formula.name(Var::new(index), self.symbols));
        let rounds = self
            .rounds
            .iter()
            .map(|round| json!({ "model": round.model.numbers(), "block": numbers(&round.blocking_clause) }));
        json!({
            "encoding": self.encoding.name(),
            "variables": cnf.var_count(),
            "clauses": cnf.clause_count(),
            "families": self.families().iter().map(|family| json!([family.name, family.count])).collect::<Value>(),
            "triads": auxiliary.take_while(|name| !name.starts_with("helper")).collect::<Value>(),
            "words": words,
            "steps": steps,
            "stalledAfter": self.stalled_after,
            "openAtStall": self.stalled_after.map(|steps| self.open_after(steps)),
            "conflict": conflict,
            "search": self.search_json(),
            "events": self.events().iter().take(EVENT_BUDGET).map(|event| self.event_json(event)).collect::<Value>(),
            "isCutShort": self.events().len() > EVENT_BUDGET,
            "rounds": rounds.collect::<Value>(),
            "ending": match self.ending {
                Ending::Refuted => "refuted",
                Ending::MoreModels => "more",
                Ending::TimedOut => "timeout",
            },
        })
    }
}
