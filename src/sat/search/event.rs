//! The log of the teaching solver: one [`Event`] for each decision, implication, conflict and so
//! on.
//!
//! The search writes these records, and lessons turn them into text, JSON and graphs. Each conflict
//! carries its *implication graph*, whose nodes are true literals and whose edges show which
//! literals forced which.

use crate::sat::{ConstraintId, Lit};

/// A clause, and where it came from.
#[derive(Clone, Debug)]
pub struct Antecedent {
    pub source: Source,
    pub lits: Vec<Lit>,
}

/// Where a clause came from. Learned clauses and blocking clauses are numbered separately, from 1.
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
    /// Unit propagation makes `lit` true, because every other literal of the clause is false.
    Imply { lit: Lit, by: Antecedent },
    /// Every literal of the clause is false. `graph` is the implication graph that shows why.
    Conflict { clause: Antecedent, graph: Vec<Node> },
    /// CDCL learns this clause. Its first literal is the negation of the first UIP.
    Learn(Antecedent),
    /// All assignments above this decision level are undone.
    Backjump { level: usize },
    /// DPLL takes the other branch of a decision that failed.
    Flip { lit: Lit },
    /// A model was found. These are its true variables, without the auxiliary ones.
    Model(Vec<Lit>),
    /// The clause that forbids that model.
    Block(Antecedent),
    /// The last conflict depends on no decision, so there is no further model.
    Refuted,
}

/// A true literal in the implication graph of a conflict. The nodes are in the order of the trail.
#[derive(Clone, Debug)]
pub struct Node {
    pub lit: Lit,
    pub level: usize,
    pub role: Role,
    /// The literals that forced this one: the tails of its incoming edges. Empty for a node of an
    /// earlier level.
    pub after: Vec<Lit>,
}

/// Where a node lies relative to the *cut*, which parts the conflict from the literals that the
/// learned clause blames for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It was assigned at an earlier decision level than the conflict.
    Earlier,
    /// It is of the conflict's level, and comes before the first UIP. Where nothing is learned
    /// there is no cut, and all of that level's nodes have this role.
    Reason,
    /// The first unique implication point (UIP): of the nodes that lie on every path from the
    /// decision to the conflict, the one nearest to the conflict.
    Uip,
    /// It comes after the first UIP, on the conflict's side of the cut.
    Consequence,
}

/// How much work a search has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub decisions: u64,
    pub conflicts: u64,
    pub propagations: u64,
}
