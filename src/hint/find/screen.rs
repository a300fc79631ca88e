//! Tells quickly which candidates a kind of chain cannot refute, so that the prover can skip them.
//!
//! It runs unit propagation from 128 supposed candidates at once, with a bit for each. Every *round*
//! takes all weak links, and then all strong ones. A chain pays at least 1 for each round that it
//! spans, so a candidate that has met no contradiction after n rounds has no chain of cost n.

use super::remainder::Remainder;
use crate::{
    hint::theory::Role,
    sat::{ConstraintId, Lit},
};

/// A set of the supposed candidates.
pub type Lanes = u128;
pub const WIDTH: usize = Lanes::BITS as usize;

/// Under which suppositions a candidate is true, and under which it is false.
#[derive(Clone, Copy, Default)]
struct Value {
    if_true: Lanes,
    if_false: Lanes,
}

pub struct Screen<'a> {
    weak: Vec<&'a [Lit]>,
    strong: Vec<&'a [Lit]>,
    values: Vec<Value>,
    /// The suppositions that have met no contradiction yet.
    alive: Lanes,
}

impl<'a> Screen<'a> {
    /// `roles` has the role of each constraint that the chain may use, and none is an inner one.
    pub fn new(open: &'a Remainder, roles: &[Option<Role>], may_branch: bool) -> Self {
        let mut weak = Vec::with_capacity(roles.len());
        let mut strong = Vec::with_capacity(roles.len());
        for (id, role) in (0..).map(ConstraintId).zip(roles) {
            let lits = open.lits(id);
            match role {
                Some(Role::Weak) => weak.push(lits),
                Some(_) if may_branch || lits.len() <= 2 => strong.push(lits),
                _ => {}
            }
        }
        Self { weak, strong, values: Vec::new(), alive: 0 }
    }

    /// Starts anew from at most [`WIDTH`] candidates, in a formula of so many variables.
    pub fn suppose(&mut self, candidates: &[Lit], var_count: usize) {
        self.values.clear();
        self.values.resize(var_count, Value::default());
        self.alive = 0;
        for (lane, candidate) in candidates.iter().enumerate() {
            self.values[candidate.var().index()].if_true = 1 << lane;
            self.alive |= 1 << lane;
        }
    }

    /// Runs one round, and returns the suppositions that meet their first contradiction in it. It
    /// returns `None` if no other ever will.
    pub fn advance(&mut self) -> Option<Lanes> {
        if self.alive == 0 {
            return None;
        }
        let values = &mut self.values[..];
        for lits in &self.weak {
            let mut once = 0;
            let mut twice = 0;
            for lit in *lits {
                let if_true = values[lit.var().index()].if_true;
                twice |= once & if_true;
                once |= if_true;
            }
            for lit in *lits {
                let value = &mut values[lit.var().index()];
                value.if_false |= twice | once & !value.if_true;
            }
        }

        let mut broken = 0;
        let mut changed = 0;
        for lits in &self.strong {
            // The lanes in which one candidate is left, and those in which several are.
            let mut once: Lanes = 0;
            let mut twice: Lanes = 0;
            for lit in *lits {
                let is_left = !values[lit.var().index()].if_false;
                twice |= once & is_left;
                once |= is_left;
            }
            broken |= !once;
            for lit in *lits {
                let value = &mut values[lit.var().index()];
                let implied = !twice & !value.if_false;
                changed |= implied & !value.if_true;
                value.if_true |= implied;
            }
        }
        let refuted = broken & self.alive;
        let has_news = (changed | refuted) & self.alive != 0;
        self.alive &= !refuted;
        has_news.then_some(refuted)
    }
}
