//! Builds the JSON that the scripts of the web pages draw: a puzzle's board, and a lesson's trace.
//!
//! Literals are DIMACS numbers. To keep a trace small, each clause description is stored once, in
//! the list `words`, and a clause is written as `[index into words, literals...]`.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use crate::{
    draw::Board,
    puzzle::{Digit, Puzzle, Symbols},
    sat::{Lit, search::Event},
    teach::{
        json::numbers,
        trace::{Cause, Cited, Ending, Lesson, Step},
    },
};

/// The most implications that a trace keeps, over the chains of all failed literals. Later failures
/// show only their conflict.
const CHAIN_BUDGET: usize = 2_500;

/// The lines and rules of the grid as SVG, with the givens and the names of the digits.
pub fn board(puzzle: &Puzzle, symbols: &Symbols) -> Value {
    let shape = puzzle.shape();
    let Board { markup, margin, width, height, legend } = Board::of(puzzle);
    let symbols = symbols.covering(shape);
    let digits = shape.all_digits();
    json!({
        "rows": shape.rows(),
        "columns": shape.columns(),
        "cells": Value::from_iter(shape.cells().map(|cell| json!([cell.row(), cell.column()]))),
        "symbols": Value::from_iter(digits.iter().map(|digit| symbols.spell(digit))),
        "values": Value::from_iter(digits.iter().map(Digit::get)),
        "givens": puzzle.givens().numbers(),
        "hasRules": !puzzle.rules().is_empty(),
        "markup": markup,
        "margin": margin,
        "width": width,
        "height": height,
        "legend": legend,
    })
}

/// Collects what a trace refers to: each distinct clause description with its index, and the name
/// of each auxiliary variable that occurs.
struct Glossary<'a> {
    lesson: &'a Lesson<'a>,
    words: HashMap<String, usize>,
    names: BTreeMap<i64, String>,
}

impl Glossary<'_> {
    /// Notes a clause's words and the names of its auxiliary variables, and returns the clause as
    /// a trace writes it.
    fn clause(&mut self, words: String, lits: &[Lit]) -> Value {
        let formula = &self.lesson.formula;
        for var in lits.iter().map(|lit| lit.var()) {
            if formula.variables().candidate(var).is_none() {
                let name = self.names.entry(var.positive().to_dimacs());
                name.or_insert_with(|| formula.name(var, self.lesson.symbols));
            }
        }
        let unused_index = self.words.len();
        let index = *self.words.entry(words).or_insert(unused_index);
        let numbers = lits.iter().map(|lit| lit.to_dimacs());
        [index as i64].into_iter().chain(numbers).collect()
    }

    fn cite(&mut self, clause: &Cited) -> Value {
        self.clause(self.lesson.words(clause), &clause.lits)
    }

    /// A literal with the clause that forced it.
    fn implication(&mut self, lit: Lit, clause: &Cited) -> Value {
        json!({ "lit": lit.to_dimacs(), "by": self.cite(clause) })
    }

    fn event(&mut self, event: &Event) -> Value {
        let lits = match event {
            Event::Imply { lit, by } => {
                let by = self.clause(self.lesson.source_words(by), &by.lits);
                return json!({ "lit": lit.to_dimacs(), "by": by });
            }
            // The grid is left out: with clauses switched off, a model may have any number of
            // digits in a cell.
            Event::Model(_) => return json!({ "event": "model" }),
            Event::Conflict { clause, .. } | Event::Learn(clause) | Event::Block(clause) => {
                &clause.lits[..]
            }
            Event::Decide { lit, .. } => std::slice::from_ref(lit),
            _ => &[],
        };
        // This notes the names of the event's auxiliary variables.
        self.clause(String::new(), lits);
        self.lesson.event_json(event)
    }
}

impl Lesson<'_> {
    /// The lesson as a compact trace, with at most `most_events` events of its search. It includes
    /// examples of what propagation finds in the `stronger` lessons but not in this one.
    pub(in crate::teach) fn compact(&self, most_events: usize, stronger: &[&Lesson<'_>]) -> Value {
        let mut glossary = Glossary { lesson: self, words: HashMap::new(), names: BTreeMap::new() };
        let mut budget = CHAIN_BUDGET;
        let mut steps = Vec::new();
        for step in &self.steps {
            match &step.cause {
                Cause::Unit(clause) => {
                    let mut value = glossary.implication(step.lit, clause);
                    if self.is_clue(step) {
                        value["clue"] = true.into();
                    }
                    steps.push(value);
                }
                Cause::Failed { chain, conflict } => {
                    budget = budget.saturating_sub(chain.len());
                    let links =
                        chain.iter().map(|(lit, clause)| glossary.implication(*lit, clause));
                    let chain = if budget > 0 { links.collect() } else { Value::Null };
                    let conflict = glossary.cite(conflict);
                    steps.push(json!({
                        "lit": step.lit.to_dimacs(),
                        "chain": chain,
                        "conflict": conflict,
                    }));
                }
            }
        }
        let conflict = self.conflict.as_ref().map(|clause| glossary.cite(clause));
        let kept_events = self.events().iter().take(most_events);
        let events: Value = kept_events.map(|event| glossary.event(event)).collect();
        let rounds = self.rounds.iter().map(|round| {
            json!({ "model": round.model.numbers(), "block": numbers(&round.blocking_clause) })
        });
        let mut words = Vec::from_iter(glossary.words);
        words.sort_by_key(|&(_, index)| index);
        json!({
            "encoding": self.encoding.name(),
            "variables": self.formula.cnf().var_count(),
            "clauses": self.formula.cnf().clause_count(),
            "families": self.families_json(),
            "names": glossary.names,
            "words": Value::from_iter(words.into_iter().map(|(text, _)| text)),
            "steps": steps,
            "stalledAfter": self.stalled_after,
            "openAtStall": self.stalled_after.map(|steps| self.open_after(steps)),
            "missed": self.missed(stronger),
            "conflict": conflict,
            "search": self.search_json(),
            "events": events,
            "isCutShort": self.events().len() > most_events,
            "rounds": Value::from_iter(rounds),
            "ending": match &self.ending {
                Ending::Refuted => json!("refuted"),
                Ending::MoreModels(model) => json!(model.numbers()),
                Ending::Stopped(_) => json!("timeout"),
            },
        })
    }

    pub(in crate::teach) fn families_json(&self) -> Value {
        self.families().iter().map(|family| json!([family.name, family.count])).collect()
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
