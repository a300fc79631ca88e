//! The internal form of a step, before it is put into words.
//!
//! The modules under `find` each produce [`Deduction`]s. One records what is concluded, which
//! premises were used, and what kind of [`Argument`] leads from those to the conclusion.

use super::{
    rating::Rating,
    theory::{PremiseId, Role, Theory},
};
use crate::sat::{ConstraintId, Lit};

#[derive(Clone)]
pub struct Deduction {
    pub rating: Rating,
    /// A positive literal places a candidate, and a negative one removes it.
    pub conclusions: Vec<Lit>,
    /// The premises at the centre of the argument, such as the two cells of a naked pair.
    pub main: Vec<PremiseId>,
    /// The supporting premises, which mostly say that two candidates cannot both be true.
    pub links: Vec<PremiseId>,
    pub argument: Argument,
}

#[derive(Clone)]
pub enum Argument {
    /// All but one of this clause's candidates are false, so the last is true.
    Single(ConstraintId),
    /// A subset or a fish: the main premises need n true candidates, and use up all n that the
    /// links allow.
    Pigeonhole,
    /// A variant rule or a derived sum allows nothing else.
    Rule,
    Chain(Chain),
    /// The SAT solver refutes the opposite of each conclusion, from the main premises and these
    /// facts. The first conclusion needs every one of them.
    Search(Vec<Lit>),
}

/// A proof that a candidate is false: suppose it true, and unit propagation reaches a
/// contradiction.
#[derive(Clone)]
pub struct Chain {
    pub supposed: Lit,
    /// Each literal that the contradiction rests on, in order, with the constraint that gave it.
    pub implied: Vec<(Lit, ConstraintId)>,
    /// The clause whose literals all became false.
    pub broken: ConstraintId,
    /// Whether the chain has no branches: each literal follows from a single earlier one.
    pub is_linear: bool,
}

impl Chain {
    pub fn into_deduction(self, rating: Rating, theory: &Theory) -> Deduction {
        let owners = |is_wanted: fn(Role) -> bool| {
            let used = self.implied.iter().map(|&(_, id)| id).chain([self.broken]);
            let wanted = used.filter(|&id| is_wanted(theory.role(id)));
            let mut owners: Vec<PremiseId> = wanted.map(|id| theory.owner(id)).collect();
            owners.sort();
            owners.dedup();
            owners
        };
        let main = owners(|role| role != Role::Weak);
        let links = owners(|role| role == Role::Weak);
        Deduction {
            rating,
            conclusions: vec![!self.supposed],
            main,
            links,
            argument: Argument::Chain(self),
        }
    }
}
