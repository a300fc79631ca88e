//! Finds the simplest chain of implications that leads from a candidate to a contradiction.
//!
//! This is unit propagation from the supposed candidate, with the cheapest literal always handled
//! next. A literal forced by a strong link (an at-least-one clause) costs 1 plus the costs of the
//! literals that forced it, and a weak link (at most one) adds nothing. The method is Knuth's, from
//! "A Generalization of Dijkstra's Algorithm" (1977). It finds the least cost exactly, so the cost
//! does not depend on how the cells and digits are numbered.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::remainder::Remainder;
use crate::{
    hint::{
        deduction::Chain,
        theory::{Role, Theory, Topic},
    },
    sat::{ConstraintId, Lit, Occurrences},
};

pub type Cost = u32;

/// An infinite cost. Unreached literals have it, and as the price of a branch it forbids branching.
pub const NEVER: Cost = Cost::MAX;

/// Says whether a kind of chain may use a constraint, given its topic and its role.
pub type Filter = fn(Topic, Role) -> bool;

/// The role of each of the remainder's constraints, or `None` if the filter forbids it.
pub fn roles(theory: &Theory, open: &Remainder, allows: Filter) -> Vec<Option<Role>> {
    let allowed = |topic| {
        [Role::Strong, Role::Weak, Role::Inner].map(|role| allows(topic, role).then_some(role))
    };
    let table = Topic::ALL.map(allowed);
    let role = |&id| table[theory.topic(id) as usize][theory.role(id) as usize];
    open.originals.iter().map(role).collect()
}

pub struct Prover<'a> {
    theory: &'a Theory,
    open: &'a Remainder,
    occurrences: &'a Occurrences,
    /// The role of each constraint, or `None` if the filter forbids it.
    roles: &'a [Option<Role>],
    /// The extra cost of a branch, which is a strong link that needs more than one earlier literal.
    branch: Cost,
    /// For each literal, the cheapest derivation so far. As in Dijkstra's algorithm, a literal is
    /// *settled* once its cost is final.
    nodes: Vec<Node>,
    /// For each clause, how many of its literals are settled as false.
    falsified: Vec<u32>,
    queue: BinaryHeap<Reverse<(Cost, Lit)>>,
    settled: Vec<Lit>,
    /// No chain that costs more than this is of interest.
    limit: Cost,
    /// The cheapest contradiction so far.
    broken: Option<(Cost, ConstraintId)>,
}

#[derive(Clone, Copy)]
struct Node {
    cost: Cost,
    is_settled: bool,
    /// The constraint that implied the literal, and the last of the literals that it needed for
    /// that.
    reason: Option<(ConstraintId, Lit)>,
}

const UNREACHED: Node = Node { cost: NEVER, is_settled: false, reason: None };

impl<'a> Prover<'a> {
    pub fn new(
        theory: &'a Theory,
        open: &'a Remainder,
        roles: &'a [Option<Role>],
        branch: Cost,
    ) -> Self {
        let falsified = vec![0; open.originals.len()];
        let nodes = vec![UNREACHED; 2 * open.cnf.var_count()];
        Self {
            theory,
            open,
            occurrences: open.occurrences(),
            roles,
            branch,
            nodes,
            falsified,
            queue: BinaryHeap::new(),
            settled: Vec::new(),
            limit: 0,
            broken: None,
        }
    }

    /// The cheapest chain from the candidate to a contradiction, if one costs no more than `limit`.
    pub fn refute(&mut self, supposed: Lit, limit: Cost) -> Option<(Cost, Chain)> {
        self.cost(supposed, limit)?;
        self.broken.map(|(cost, broken)| (cost, self.chain(supposed, broken)))
    }

    /// The cost alone of that chain.
    pub fn cost(&mut self, supposed: Lit, limit: Cost) -> Option<Cost> {
        self.forget();
        self.limit = limit;
        self.broken = None;
        self.offer(supposed, 0, None);
        // A contradiction costs at least 1 more than its literals, so one that costs `limit` is of
        // no use.
        while let Some(&Reverse((cost, lit))) = self.queue.peek()
            && cost < self.limit
        {
            self.queue.pop();
            let node = &mut self.nodes[lit.code()];
            if !node.is_settled {
                node.is_settled = true;
                self.settle(lit, cost);
            }
        }
        self.broken.map(|(cost, _)| cost)
    }

    /// Undoes what the last search has written.
    fn forget(&mut self) {
        // Wiping a short list takes less time than looking up which entries need it.
        let is_short = self.falsified.len() < 64 * self.settled.len();
        if is_short {
            self.falsified.fill(0);
        }
        for lit in self.settled.drain(..).chain(self.queue.drain().map(|Reverse((_, lit))| lit)) {
            self.nodes[lit.code()] = UNREACHED;
            if !is_short {
                for id in self.occurrences.clauses_with(!lit) {
                    self.falsified[id.index()] = 0;
                }
            }
        }
    }

    /// Records a derivation of the literal, if it is the cheapest so far and below the limit.
    fn offer(&mut self, lit: Lit, cost: Cost, reason: Option<(ConstraintId, Lit)>) {
        let node = &mut self.nodes[lit.code()];
        if cost < node.cost.min(self.limit) {
            *node = Node { cost, is_settled: false, reason };
            self.queue.push(Reverse((cost, lit)));
        }
    }

    fn settle(&mut self, lit: Lit, cost: Cost) {
        let open = self.open;
        self.falsify_opposite(lit, cost);
        for &id in self.occurrences.groups_with(lit) {
            if self.roles[id.index()].is_none() {
                continue;
            }
            // A weak link adds nothing to the cost, so what it implies need not wait in the queue.
            for &other in open.lits(id) {
                let node = &mut self.nodes[(!other).code()];
                if other != lit && !node.is_settled {
                    *node = Node { cost, is_settled: true, reason: Some((id, lit)) };
                    self.settle(!other, cost);
                }
            }
        }
    }

    fn falsify_opposite(&mut self, lit: Lit, cost: Cost) {
        self.settled.push(lit);
        for &id in self.occurrences.clauses_with(!lit) {
            self.falsified[id.index()] += 1;
            if let Some(role) = self.roles[id.index()]
                && self.falsified[id.index()] as usize + 1 >= self.open.lits(id).len()
            {
                self.fire(id, role, lit, cost);
            }
        }
    }

    /// Offers what a unit or false clause implies, and records a false one as a contradiction.
    /// `latest` is the literal that has just been settled, and `most` is its cost, the highest so
    /// far.
    fn fire(&mut self, id: ConstraintId, role: Role, latest: Lit, most: Cost) {
        let lits = self.open.lits(id);
        let paid = |nodes: &[Node], lit: Lit| {
            let node = nodes[(!lit).code()];
            node.is_settled.then_some(node.cost)
        };
        let toll = if lits.len() > 2 { self.branch.saturating_add(1) } else { 1 };
        let sum =
            lits.iter().filter_map(|&lit| paid(&self.nodes, lit)).fold(toll, Cost::saturating_add);
        let is_broken = self.falsified[id.index()] as usize == lits.len();
        if sum < NEVER || role == Role::Inner {
            for &lit in lits {
                let own = paid(&self.nodes, lit);
                // A variant rule counts once for each candidate that it decides, however many of
                // its clauses that takes.
                let cost = match role {
                    _ if own.is_some() && !is_broken => continue,
                    Role::Strong => sum - own.unwrap_or(0),
                    _ => most + Cost::from(lit.var().index() < self.theory.candidates().count()),
                };
                self.offer(lit, cost, Some((id, latest)));
            }
        }
        let cost = if role == Role::Strong { sum } else { most + 1 };
        if is_broken && cost <= self.limit && self.broken.is_none_or(|(least, _)| cost < least) {
            self.limit = cost;
            self.broken = Some((cost, id));
        }
    }

    /// Builds the chain by following the reasons back from the false clause.
    fn chain(&self, supposed: Lit, broken: ConstraintId) -> Chain {
        let mut needed = Vec::from_iter(self.open.lits(broken).iter().map(|&lit| !lit));
        let mut implied = Vec::new();
        let mut is_linear = needed.len() <= 2;
        for &lit in self.settled.iter().rev() {
            let Some((id, cause)) = self.nodes[lit.code()].reason else { continue };
            if !needed.contains(&lit) {
                continue;
            }
            implied.push((lit, self.open.originals[id.index()]));
            if self.open.lits(id).contains(&lit) {
                needed.extend(
                    self.open.lits(id).iter().filter(|&&other| other != lit).map(|&other| !other),
                );
                is_linear &= self.open.lits(id).len() == 2;
            } else {
                needed.push(cause);
            }
        }
        implied.reverse();
        Chain { supposed, implied, broken: self.open.originals[broken.index()], is_linear }
    }
}
