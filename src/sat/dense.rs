//! Fast unit propagation and failed-literal probing on bit masks, for small formulas.
//!
//! The formula may have only at-most-one groups and clauses, all without negations, as the extended
//! encoding does. Some literals go in as facts. The [`Outcome`] is a model, a contradiction, or
//! that search is needed. A *failed literal* is one whose assumption propagates to a conflict, so
//! that it must be false.
//!
//! The state is one word per clause, with a bit for each literal that is not yet false. A table
//! holds, for each variable, the bits that survive when it becomes true. One vectorised AND thus
//! makes all the variables that it excludes false, where [`Propagator`](super::Propagator) takes a
//! step for each. In return, no reasons are kept.

use super::{Cnf, Constraint, Lit, Var};

/// Room for the 324 clauses of a 9x9, in whole vectors.
const CLAUSES: usize = 328;
/// The bit that stays set until a clause has a true literal.
const UNSATISFIED: u16 = 1 << 15;

type State = [u16; CLAUSES];

pub struct Dense {
    start: State,
    /// For each variable, the bits of the state that stay set when it becomes true.
    survivors: Vec<State>,
    /// For each variable, the clauses that contain it, each with the variable's bit in that
    /// clause's word.
    places: Vec<Vec<(usize, u16)>>,
    clauses: Vec<Vec<Var>>,
}

pub enum Outcome {
    /// The variables that are true in the only model.
    Forced(Vec<Var>),
    Refuted,
    Open,
}

impl Dense {
    /// `None` if the formula is too large, or of another form.
    pub fn new(cnf: &Cnf) -> Option<Self> {
        let mut clauses = Vec::new();
        let mut groups = Vec::new();
        for (id, constraint) in cnf.constraints() {
            let lits = cnf.lits(id);
            if !lits.iter().all(|lit| lit.is_positive()) {
                return None;
            }
            let vars: Vec<Var> = lits.iter().map(|lit| lit.var()).collect();
            if matches!(constraint, Constraint::Clause(_)) {
                clauses.push(vars)
            } else {
                groups.push(vars)
            }
        }
        if clauses.len() > CLAUSES || clauses.iter().any(|clause| clause.len() >= 16) {
            return None;
        }
        // The spare words look like satisfied clauses.
        let mut start = [1; CLAUSES];
        let mut places = vec![Vec::new(); cnf.var_count()];
        for (index, clause) in clauses.iter().enumerate() {
            start[index] = UNSATISFIED | ((1 << clause.len()) - 1);
            for (position, var) in clause.iter().enumerate() {
                places[var.index()].push((index, 1 << position));
            }
        }
        let mut survivors = vec![[u16::MAX; CLAUSES]; cnf.var_count()];
        for (own, places) in survivors.iter_mut().zip(&places) {
            if places.is_empty() {
                return None;
            }
            for &(clause, _) in places {
                own[clause] &= !UNSATISFIED;
            }
        }
        // A true variable makes the others of its groups false, in every clause where they occur.
        for group in &groups {
            for var in group {
                for other in group.iter().filter(|&other| other != var) {
                    for &(clause, bit) in &places[other.index()] {
                        survivors[var.index()][clause] &= !bit;
                    }
                }
            }
        }
        Some(Self { start, survivors, places, clauses })
    }

    /// Propagates the facts, then probes both literals of each clause that has only two left, until
    /// no probe fails.
    ///
    /// A forced model is sure to be the only one if each clause is also an at-most-one group. That
    /// is not checked here.
    pub fn settle(&self, facts: impl Iterator<Item = Lit>) -> Outcome {
        let mut state = self.start;
        let mut trail = Vec::with_capacity(128);
        for fact in facts {
            let places = &self.places[fact.var().index()];
            let (clause, bit) = places[0];
            if fact.is_positive() {
                if state[clause] & bit == 0 {
                    return Outcome::Refuted;
                }
                self.assign(&mut state, fact.var(), &mut trail);
            } else {
                if trail.contains(&fact.var()) {
                    return Outcome::Refuted;
                }
                for &(clause, bit) in places {
                    state[clause] &= !bit;
                }
            }
        }
        while self.propagate(&mut state, &mut trail) {
            if state.iter().fold(0, |all, word| all | word) & UNSATISFIED == 0 {
                return Outcome::Forced(trail);
            }
            let Some(forced) = self.probe(&state) else { return Outcome::Open };
            self.assign(&mut state, forced, &mut trail);
        }
        Outcome::Refuted
    }

    #[inline]
    fn assign(&self, state: &mut State, var: Var, trail: &mut Vec<Var>) {
        for (word, survivors) in state.iter_mut().zip(&self.survivors[var.index()]) {
            *word &= survivors;
        }
        trail.push(var);
    }

    /// Assigns the last literal of each unit clause until there are no more. Returns `false` on a
    /// conflict.
    fn propagate(&self, state: &mut State, trail: &mut Vec<Var>) -> bool {
        // With its top bit flipped, a word has at most one bit only if the clause is unit or false.
        let is_urgent =
            |word: u16| (word ^ UNSATISFIED) & (word ^ UNSATISFIED).wrapping_sub(1) == 0;
        loop {
            let before = trail.len();
            for start in (0..CLAUSES).step_by(8) {
                if !state[start..start + 8].iter().fold(false, |any, &word| any | is_urgent(word)) {
                    continue;
                }
                for clause in start..start + 8 {
                    match state[clause] {
                        UNSATISFIED => return false,
                        word if is_urgent(word) => {
                            let last = self.clauses[clause][word.trailing_zeros() as usize];
                            self.assign(state, last, trail);
                        }
                        _ => {}
                    }
                }
            }
            if trail.len() == before {
                return true;
            }
        }
    }

    /// A variable that must be true, because the only other one of its clause leads to a conflict.
    fn probe(&self, state: &State) -> Option<Var> {
        // If assuming a variable gives no conflict, neither does assuming one that it implies, so
        // those are skipped.
        let mut is_safe = vec![false; self.places.len()];
        let mut trail = Vec::with_capacity(128);
        for (clause, &word) in self.clauses.iter().zip(state) {
            // The three bits are `UNSATISFIED` and one for each of the two literals.
            let has_two_left = word > UNSATISFIED && word.count_ones() == 3;
            if !has_two_left {
                continue;
            }
            let first = clause[word.trailing_zeros() as usize];
            let second = clause[(word ^ UNSATISFIED).ilog2() as usize];
            for [tried, other] in [[first, second], [second, first]] {
                if !is_safe[tried.index()] {
                    let mut trial = *state;
                    self.assign(&mut trial, tried, &mut trail);
                    if !self.propagate(&mut trial, &mut trail) {
                        return Some(other);
                    }
                    for var in &trail {
                        is_safe[var.index()] = true;
                    }
                    trail.clear();
                }
            }
        }
        None
    }
}
