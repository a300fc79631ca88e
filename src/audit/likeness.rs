//! Recognises a variant rule among the clauses that a file has too many.
//!
//! A non-consecutive encoder that is audited as a classic one is too strong, but its extra clauses
//! are no mistake. So each rule that needs no cells is held against the file. It is named if the
//! file states much of it, and if the rules that are named account for most of the extra clauses.

use super::{
    demands::{Demand, Needs},
    premise::Premise,
    submission::{Stated, Submission},
};
use crate::{
    puzzle::{Puzzle, Rule, RuleKind},
    sat::{Deadline, Stop},
};

/// The least share of a rule that a file must state. One direction of two is enough.
const LEAST_STATED: f64 = 0.4;
/// The least share of the extra clauses that the rules must account for.
const LEAST_EXPLAINED: f64 = 0.8;

/// A rule that was not asked for, and of which the file states all or much.
#[derive(Clone)]
pub struct Likeness {
    pub rule: Rule,
    share: f64,
}

impl Likeness {
    /// Every such rule.
    pub fn all(file: &Submission, rules: &Puzzle, deadline: &Deadline) -> Result<Vec<Self>, Stop> {
        let mut theirs = Premise::new(file.cnf(deadline)?, deadline);
        let mut found = Vec::new();
        for rule in RuleKind::keywords().filter_map(|keyword| keyword.parse::<Rule>().ok()) {
            let mut ruled = rules.clone();
            let is_new = rule.kind().is_whole_grid() && !rules.rules().contains(&rule);
            if !is_new || ruled.add_rule(rule.clone()).is_err() {
                continue;
            }
            let needs = Needs::of(&ruled, deadline)?.pop().expect("the rule was added last");
            let mut stated = 0;
            for (step, &demand) in needs.demands.iter().enumerate() {
                deadline.check_at(step)?;
                stated += usize::from(states(&mut theirs, file, demand));
            }
            let share = stated as f64 / needs.demands.len().max(1) as f64;
            if share >= LEAST_STATED {
                found.push(Self { rule, share });
            }
        }
        Ok(found)
    }

    pub fn is_whole(&self) -> bool {
        self.share == 1.0
    }

    /// The finding's words. `evidence` is a sentence that points to the clauses.
    pub fn message(&self, evidence: &str) -> String {
        let part = if self.is_whole() { "" } else { "part of " };
        format!(
            "The file also states {part}the rule \"{}\", which was not asked for. {evidence} \
             If the task has that rule, audit the file against it.",
            self.rule
        )
    }

    /// For each of the clauses, whether it follows from this rule by unit propagation.
    fn explains(
        &self,
        clauses: &[&Stated],
        rules: &Puzzle,
        deadline: &Deadline,
    ) -> Result<Vec<bool>, Stop> {
        let mut ruled = rules.clone();
        ruled.add_rule(self.rule.clone()).expect("it was added before");
        let mut premise = Premise::of_rules(&ruled, deadline)?;
        let explains = |clause: &&Stated| deadline.check().map(|()| premise.forces(&clause.lits));
        clauses.iter().map(explains).collect()
    }
}

/// Whether the formula implies the demand, and not just because it rules out one of its candidates.
fn states(formula: &mut Premise, file: &Submission, demand: Demand) -> bool {
    let clause = demand.clause(file.variables);
    formula.forces(&clause) && !clause.iter().any(|&lit| formula.forces(&[lit]))
}

/// Takes from the suspects those that belong to rules, and returns each rule with its clauses.
pub fn sort_out<'a>(
    suspects: &mut Vec<&'a Stated>,
    file: &Submission,
    rules: &Puzzle,
    deadline: &Deadline,
) -> Result<Vec<(Likeness, Vec<&'a Stated>)>, Stop> {
    let mut rivals = Vec::new();
    for likeness in Likeness::all(file, rules, deadline)? {
        let explained = likeness.explains(suspects, rules, deadline)?;
        rivals.push((likeness, explained));
    }
    let mut is_taken = vec![false; suspects.len()];
    let mut found = Vec::new();
    loop {
        let gain = |explained: &[bool]| {
            Vec::from_iter((0..suspects.len()).filter(|&k| explained[k] && !is_taken[k]))
        };
        // Of `diagonal` and `diagonal+`, which may explain the same clauses, the closer is named.
        let gains = rivals.iter().map(|(likeness, explained)| (likeness, gain(explained)));
        let best = gains.max_by_key(|(likeness, gain)| (gain.len(), likeness.is_whole()));
        let Some((likeness, positions)) = best.filter(|(_, gain)| !gain.is_empty()) else { break };
        for &position in &positions {
            is_taken[position] = true;
        }
        found.push((likeness.clone(), Vec::from_iter(positions.iter().map(|&k| suspects[k]))));
    }
    let taken = is_taken.iter().filter(|&&is_taken| is_taken).count();
    if (taken as f64) < LEAST_EXPLAINED * suspects.len() as f64 {
        return Ok(Vec::new());
    }
    let left = suspects.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    *suspects = left.map(|(&clause, _)| clause).collect();
    Ok(found)
}
