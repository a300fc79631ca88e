//! Takes somebody's clauses for the rules out of their file, so that they can be tried on other
//! puzzles.

use std::sync::Arc;

use super::{
    key::Key,
    outcome::{Audit, Halt, Mark},
    premise::Premise,
    submission::Submission,
    target::Target,
    trial::{Extent, Scope, Trial},
};
use crate::{
    puzzle::Puzzle,
    sat::{Deadline, Occurrences, Propagator, listing::Listing},
};

/// A file's clauses without its givens, from [`Auditor::adopt`](crate::Auditor::adopt). A
/// [`Comparison`](crate::Comparison) can measure them.
pub struct OwnClauses {
    /// What to call them.
    pub name: String,
    /// Whether they encode the rules.
    pub verdict: Mark,
    /// The rules, as a puzzle without givens.
    rules: Puzzle,
    /// The clauses, in our variables.
    clauses: Arc<Occurrences>,
}

impl OwnClauses {
    pub(super) fn new(
        name: &str,
        listing: &Listing,
        rules: Puzzle,
        key: &Key,
        deadline: &Deadline,
    ) -> Result<Self, Halt> {
        let mut file = Submission::new(&listing.clauses, key, deadline)?;
        if !rules.rules().is_empty() {
            file.reclaim_rules(&mut Premise::of_rules(&rules, deadline)?)?;
        }
        let clauses = Arc::new(Occurrences::new(file.cnf(deadline)?));
        let target = &Target::of(&rules);
        let deadline = deadline.clone();
        let trial = Trial {
            listing,
            target,
            key,
            scope: Scope::RulesOnly,
            extent: Extent::FirstFault,
            deadline,
        };
        let Audit { verdict, .. } = trial.run();
        Ok(Self { name: name.to_owned(), verdict, rules, clauses })
    }

    /// Whether the puzzle has the board and the rules that the clauses were taken for.
    pub fn suit(&self, puzzle: &Puzzle) -> bool {
        self.rules.has_rules_of(puzzle)
    }

    /// The clauses, before any propagation.
    pub(crate) fn propagator(&self) -> Propagator {
        Propagator::new(Arc::clone(&self.clauses))
    }
}

impl std::fmt::Debug for OwnClauses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OwnClauses").field("name", &self.name).finish_non_exhaustive()
    }
}
