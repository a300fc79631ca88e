//! Produces a *refutation*: a proof that a formula has no model, which a separate checker can
//! verify.
//!
//! The proof is a list of derived clauses, called *lemmas*, that ends with the empty clause. It is
//! written in the DRAT format, or in LRAT, which adds *hints*: the numbers of the clauses from
//! which each lemma follows.

use std::collections::HashMap;

use varisat::ExtendFormula;

use super::cdcl::{run, stopping_at};
use crate::sat::{Cnf, Deadline, Propagator, Reason, Stop};

/// Clauses that each follow by unit propagation from those before, down to the empty one.
#[derive(Debug)]
pub struct Refutation {
    lemmas: Vec<Lemma>,
}

#[derive(Debug)]
struct Lemma {
    /// The formula's clauses count from 1, and lemmas continue from there.
    id: usize,
    lits: Vec<i64>,
    /// The clauses that become unit in turn; the last is the one that fails.
    hints: Vec<usize>,
}

/// A refutation of the formula, or `None` if it has a model.
pub fn refute(cnf: &Cnf, deadline: &Deadline) -> Result<Option<Refutation>, Stop> {
    let lemmas = match by_propagation(cnf, deadline)? {
        Some(lemma) => Some(vec![lemma]),
        None => by_search(cnf, deadline)?,
    };
    Ok(lemmas.map(|lemmas| Refutation { lemmas: needed(lemmas) }))
}

/// A proof of one lemma, the empty clause, if unit propagation alone reaches a conflict.
///
/// varisat would refute such a formula while loading it, and then it writes no usable proof.
fn by_propagation(cnf: &Cnf, deadline: &Deadline) -> Result<Option<Lemma>, Stop> {
    // Expanding a large grid's at-most-one groups into clauses takes seconds, so first see if there
    // is a conflict.
    if Propagator::of(cnf.clone()).start([]).is_ok() {
        return Ok(None);
    }
    // With every clause spelt out, a reason is a clause number.
    let mut spelt_out = Cnf::new(cnf.var_count());
    for (_, constraint) in cnf.constraints() {
        deadline.check()?;
        constraint.for_each_clause(|clause| spelt_out.add_clause(clause.iter().copied()));
    }
    let mut state = Propagator::of(spelt_out);
    let Err(conflict) = state.start([]) else { return Ok(None) };
    let reasons = state.causes(conflict).into_iter().map(|position| state.trail()[position].1);
    let hints = reasons.chain([conflict.reason]).map(|reason| match reason {
        Reason::Clause(id) => id.index() + 1,
        _ => unreachable!("there are only clauses, and nothing was assumed"),
    });
    Ok(Some(Lemma { id: cnf.clause_count() + 1, lits: Vec::new(), hints: hints.collect() }))
}

fn by_search(cnf: &Cnf, deadline: &Deadline) -> Result<Option<Vec<Lemma>>, Stop> {
    let mut lrat = Vec::new();
    {
        let mut writer = varisat_lrat::WriteLrat::new(&mut lrat, false);
        let mut varisat = stopping_at(&deadline.into());
        varisat.add_proof_processor(&mut writer);
        // Declared in order, the variables keep their numbers in the proof.
        varisat.new_var_iter(cnf.var_count()).for_each(drop);
        for (_, constraint) in cnf.constraints() {
            deadline.check()?;
            constraint.for_each_clause(|clause| {
                let lits = clause
                    .iter()
                    .map(|lit| varisat::Lit::from_index(lit.var().index(), lit.is_positive()));
                varisat.add_clause(&lits.collect::<Vec<_>>());
            });
        }
        if run(&mut varisat)? {
            return Ok(None);
        }
    }
    Ok(Some(String::from_utf8_lossy(&lrat).lines().filter_map(Lemma::parse).collect()))
}

impl Lemma {
    /// Parses a line of LRAT. Returns `None` for a line that deletes clauses.
    fn parse(line: &str) -> Option<Self> {
        let numbers: Vec<i64> =
            line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (&id, rest) = numbers.split_first()?;
        let mut parts = rest.split(|&number| number == 0);
        let lits = parts.next()?.to_vec();
        let hints = parts.next()?;
        Some(Self {
            id: id as usize,
            lits,
            hints: hints.iter().map(|&hint| hint as usize).collect(),
        })
    }
}

/// Trims a proof to its first empty clause and the lemmas that this depends on, renumbered without
/// gaps.
fn needed(lemmas: Vec<Lemma>) -> Vec<Lemma> {
    let end = lemmas
        .iter()
        .position(|lemma| lemma.lits.is_empty())
        .expect("a refutation ends in the empty clause");
    let first_id = lemmas[0].id;
    let mut is_needed = vec![false; lemmas[end].id + 1];
    is_needed[lemmas[end].id] = true;
    for lemma in lemmas[..=end].iter().rev() {
        if is_needed[lemma.id] {
            for &hint in &lemma.hints {
                is_needed[hint] = true;
            }
        }
    }
    let mut kept: Vec<Lemma> =
        lemmas.into_iter().take(end + 1).filter(|lemma| is_needed[lemma.id]).collect();
    let new_ids: HashMap<usize, usize> =
        kept.iter().map(|lemma| lemma.id).zip(first_id..).collect();
    for lemma in &mut kept {
        for id in lemma.hints.iter_mut().chain([&mut lemma.id]) {
            if let Some(&new_id) = new_ids.get(id) {
                *id = new_id;
            }
        }
    }
    kept
}

impl Refutation {
    /// The proof in the LRAT format: the lemmas with their hints.
    pub fn lrat(&self) -> String {
        let line = |Lemma { id, lits, hints }: &Lemma| {
            format!("{id} {} {}\n", zero_ended(lits), zero_ended(hints))
        };
        self.lemmas.iter().map(line).collect()
    }

    /// The proof in the DRAT format: the same lemmas without hints.
    pub fn drat(&self) -> String {
        self.lemmas.iter().map(|lemma| zero_ended(&lemma.lits) + "\n").collect()
    }
}

fn zero_ended(numbers: &[impl std::fmt::Display]) -> String {
    numbers.iter().flat_map(|number| [number.to_string(), " ".to_owned()]).collect::<String>() + "0"
}
