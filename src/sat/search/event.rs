//! What a search does, step by step.

use crate::sat::{ConstraintId, Lit};

/// A clause, and where it came from.
#[derive(Clone, Debug)]
pub struct Antecedent {
    pub source: Source,
    pub lits: Vec<Lit>,
}

/// Learned and blocking clauses are each numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Formula(ConstraintId),
    Learned(usize),
    Blocking(usize),
}

#[derive(Clone, Debug)]
pub enum Event {
    /// A guess, which opens this decision level.
    Decide { level: usize, lit: Lit },
    /// Every other literal of the clause is false.
    Imply { lit: Lit, by: Antecedent },
    /// Every literal of the clause is false.
    Conflict { clause: Antecedent, graph: Vec<Node> },
    /// The first literal is the negation of the first UIP.
    Learn(Antecedent),
    /// Everything above this level is taken back.
    Backjump { level: usize },
    /// DPLL takes the other branch of a decision that failed.
    Flip { lit: Lit },
    /// The inputs that are true in a model.
    Model(Vec<Lit>),
    /// The clause that forbids that model.
    Block(Antecedent),
    /// A conflict has come without any decision, so there is no further model.
    Refuted,
}

/// A true literal in the implication graph of a conflict. The nodes are in the order of the trail.
#[derive(Clone, Debug)]
pub struct Node {
    pub lit: Lit,
    pub level: usize,
    pub role: Role,
    /// The nodes that made its clause unit. They are left out for a node of an earlier level.
    pub after: Vec<Lit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is from an earlier level.
    Earlier,
    /// It is of the conflict's level, on the reason side of the cut.
    Reason,
    /// The first unique implication point: the last node on every path from the decision to the conflict.
    Uip,
    /// It is on the conflict side of the cut.
    Consequence,
}

/// How much work a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub decisions: u64,
    pub conflicts: u64,
    pub propagations: u64,
}
