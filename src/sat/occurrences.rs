//! Occurrence lists: for each literal, the clauses and at-most-one groups that contain it.
//!
//! When a literal is assigned, unit propagation visits only the constraints in these lists, not the
//! whole formula.

use super::{Cnf, Constraint, ConstraintId, Lit};

/// A formula with an index from literals to constraints.
///
/// It never changes, so the puzzles of a file can all share one.
#[derive(Debug)]
pub struct Occurrences {
    cnf: Cnf,
    clauses: Table,
    groups: Table,
    /// The length of each constraint.
    lengths: Vec<u32>,
    /// The unit clauses and empty clauses. No assignment triggers them, so propagation starts from
    /// this list.
    facts: Vec<ConstraintId>,
}

impl Occurrences {
    pub fn new(cnf: Cnf) -> Self {
        let ids = cnf.constraints().map(|(id, _)| id);
        let is_clause = |id: &ConstraintId| matches!(cnf.get(*id), Constraint::Clause(_));
        Self {
            clauses: Table::new(&cnf, ids.clone().filter(is_clause)),
            groups: Table::new(&cnf, ids.clone().filter(|id| !is_clause(id))),
            lengths: ids.clone().map(|id| cnf.lits(id).len() as u32).collect(),
            facts: ids.filter(|id| is_clause(id) && cnf.lits(*id).len() < 2).collect(),
            cnf,
        }
    }

    pub fn cnf(&self) -> &Cnf {
        &self.cnf
    }

    /// The clauses that contain the literal.
    #[inline]
    pub fn clauses_with(&self, lit: Lit) -> &[ConstraintId] {
        self.clauses().with(lit)
    }

    /// The at-most-one groups that contain the literal.
    #[inline]
    pub fn groups_with(&self, lit: Lit) -> &[ConstraintId] {
        self.groups().with(lit)
    }

    /// For each literal, the clauses that contain it.
    pub(super) fn clauses(&self) -> Rows<'_> {
        Rows { starts: &self.clauses.starts, ids: &self.clauses.ids }
    }

    /// For each literal, the at-most-one groups that contain it.
    pub(super) fn groups(&self) -> Rows<'_> {
        Rows { starts: &self.groups.starts, ids: &self.groups.ids }
    }

    pub(super) fn lengths(&self) -> &[u32] {
        &self.lengths
    }

    pub(super) fn facts(&self) -> &[ConstraintId] {
        &self.facts
    }
}

/// A list of constraints for each literal, all in one allocation. The list of the literal with code
/// `c` is `ids[starts[c]..starts[c + 1]]`.
#[derive(Debug)]
struct Table {
    starts: Vec<u32>,
    ids: Vec<ConstraintId>,
}

impl Table {
    fn new(cnf: &Cnf, members: impl Iterator<Item = ConstraintId> + Clone) -> Self {
        // Count each literal's constraints, and add the counts up to find where each list starts.
        let mut starts = vec![0; 2 * cnf.var_count() + 1];
        for id in members.clone() {
            for lit in cnf.lits(id) {
                starts[lit.code() + 1] += 1;
            }
        }
        for code in 1..starts.len() {
            starts[code] += starts[code - 1];
        }
        let mut ids = vec![ConstraintId(0); starts[starts.len() - 1] as usize];
        let mut next = starts.clone();
        for id in members {
            for lit in cnf.lits(id) {
                let place = &mut next[lit.code()];
                ids[*place as usize] = id;
                *place += 1;
            }
        }
        Self { starts, ids }
    }
}

/// A borrowed [`Table`], which a loop can keep in registers.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    starts: &'a [u32],
    ids: &'a [ConstraintId],
}

impl<'a> Rows<'a> {
    #[inline]
    pub fn with(self, lit: Lit) -> &'a [ConstraintId] {
        let end = self.starts[lit.code() + 1] as usize;
        let start = self.starts[lit.code()] as usize;
        if start == end { &[] } else { &self.ids[start..end] }
    }
}
