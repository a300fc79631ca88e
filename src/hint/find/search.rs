//! The last resort, when no chain works: the SAT solver shows that a candidate is false.
//!
//! To learn which premises that takes, each gets a *selector*, a variable that switches its clauses
//! on. The solver assumes the candidate and all selectors, finds no model, and reports the
//! selectors that it used. That set is an *unsatisfiable core*, and its premises become the reasons
//! for the step.

use std::{cmp::Reverse, sync::Arc};

use super::remainder::Remainder;
use crate::{
    hint::{
        deduction::{Argument, Deduction},
        excerpt::TUNING,
        rating::Rating,
        theory::{PremiseId, Theory},
    },
    sat::{self, Cnf, Deadline, Limits, Lit, Occurrences, Propagator, Stop},
};

/// For each round, how many candidates to try and how much effort to spend on each, in bytes of
/// proof. If the last round fails too, we give up.
const ROUNDS: [(usize, usize); 5] =
    [(6, 1 << 15), (12, 1 << 17), (8, 1 << 20), (3, 1 << 24), (1, 1 << 28)];
/// Solving again with only a core's premises often gives a smaller core. This is repeated while it
/// drops at least one premise for every so many that remain.
const WORTH_TRIMMING: usize = 12;

pub fn find(
    theory: &Theory,
    open: &Remainder,
    false_candidates: &[Lit],
    rating: Rating,
    deadline: &Deadline,
) -> Result<Deduction, Stop> {
    let mut cnf = Cnf::new(open.formula.cnf().var_count());
    let selectors: Vec<(PremiseId, Lit)> =
        theory.premises().map(|(id, _)| (id, cnf.fresh())).collect();
    let mut in_play = Vec::new();
    for ((_, constraint), &original) in open.formula.cnf().constraints().zip(&open.originals) {
        let (_, selector) = selectors[theory.owner(original).index()];
        in_play.push(selector);
        constraint
            .for_each_clause(|clause| cnf.add_clause(clause.iter().copied().chain([!selector])));
    }
    in_play.sort();
    in_play.dedup();
    let formula = Arc::new(Occurrences::new(cnf));
    let core = |supposed: Lit, enabled: &[Lit], effort| {
        let disabled = in_play.iter().filter(|selector| enabled.binary_search(selector).is_err());
        let mut state = Propagator::new(Arc::clone(&formula));
        state
            .start(disabled.map(|&selector| !selector).chain([supposed]))
            .expect("every clause has a selector");
        sat::core(&state, TUNING, Limits { effort: Some(effort), ..deadline.into() }, enabled)
            .ok()?
    };

    let candidates = most_telling(open, false_candidates);
    for (tries, effort) in ROUNDS {
        let cores = candidates
            .iter()
            .take(tries)
            .filter_map(|&lit| Some((lit, core(lit, &in_play, effort)?)));
        let Some((supposed, mut needed)) = cores.min_by_key(|(_, needed)| needed.len()) else {
            deadline.check()?;
            continue;
        };
        while let Some(fewer) = core(supposed, &needed, 2 * effort) {
            let dropped = needed.len() - fewer.len();
            needed = fewer;
            if dropped * WORTH_TRIMMING < needed.len() {
                break;
            }
        }
        let main = selectors
            .iter()
            .filter(|(_, selector)| needed.contains(selector))
            .map(|&(id, _)| id)
            .collect();
        return Ok(Deduction {
            rating,
            conclusions: vec![!supposed],
            main,
            links: Vec::new(),
            argument: Argument::Search,
        });
    }
    Err(Stop::OutOfEffort)
}

/// Sorts the candidates by how many literals unit propagation derives from each, the most first.
/// Those tend to be the quickest to refute.
fn most_telling(open: &Remainder, candidates: &[Lit]) -> Vec<Lit> {
    let mut state = Propagator::of(open.formula.cnf().clone());
    let mut candidates = candidates.to_vec();
    candidates.sort_by_cached_key(|&lit| {
        let reach = state.assume(lit).map_or(usize::MAX, |()| state.trail().len());
        state.undo_to(0);
        Reverse(reach)
    });
    candidates
}
