//! Finds out which of the things that a step could cite it cannot do without.
//!
//! Each such *part* gets a *selector*, a variable that switches its clauses on. The solver assumes
//! some selectors and the opposite of the step's conclusion. If it finds no model, it reports the
//! selectors that it used. Trying to do without each of those in turn leaves a set from which none
//! can go, which is known as a *minimal unsatisfiable subset*.

use super::{
    excerpt::TUNING,
    theory::{PremiseId, Theory},
};
use crate::sat::{Cnf, Constraint, Deadline, Lit, Refuter, Renumbering, Reply, Stop};

/// The work on one question, in bytes of proof, which unlike time is the same on every run.
const EFFORT: usize = 1 << 21;
/// A task ends once so many of its questions have been too hard.
const MOST_HARD_QUESTIONS: usize = 3;
/// The most work, and the most questions, on all of a hasty task.
const HASTY_EFFORT: usize = 1 << 19;
const HASTY_QUESTIONS: usize = 100;

/// How much work a step is worth.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Thorough,
    /// For a step that is too large for a person in any case. Some of its parts may be spare.
    Hasty,
}

/// What has gone into one task, such as shrinking a set of parts.
struct Task {
    pace: Pace,
    /// The work that the bench had done before.
    spent_before: usize,
    questions: usize,
    hard_questions: usize,
}

impl Task {
    fn on(bench: &Bench, pace: Pace) -> Self {
        Self { pace, spent_before: bench.spent(), questions: 0, hard_questions: 0 }
    }

    /// Whether one more question may be asked, which is then counted.
    fn may_ask(&mut self, bench: &Bench) -> bool {
        self.questions += 1;
        match self.pace {
            Pace::Thorough => self.hard_questions < MOST_HARD_QUESTIONS,
            Pace::Hasty => {
                self.questions <= HASTY_QUESTIONS
                    && bench.spent() - self.spent_before < HASTY_EFFORT
            }
        }
    }
}

/// Premises or facts that are cited together or not at all.
#[derive(Clone, Default)]
pub struct Part {
    pub premises: Vec<PremiseId>,
    pub facts: Vec<Lit>,
}

impl Part {
    pub fn of_premises(premises: &[PremiseId]) -> Self {
        Self { premises: premises.to_vec(), facts: Vec::new() }
    }

    pub fn of_facts(facts: &[Lit]) -> Self {
        Self { premises: Vec::new(), facts: facts.to_vec() }
    }
}

/// What the parts must show.
#[derive(Clone, Copy)]
pub enum Goal {
    /// That this candidate is false.
    Refute(Lit),
    /// All the conclusions that the bench was made with.
    Conclusions,
}

/// The formula of a [`Bench`] under construction. Its variables are renumbered, to keep it small.
pub struct Draft {
    cnf: Cnf,
    names: Renumbering,
    selectors: Vec<Lit>,
}

impl Draft {
    /// A formula with a selector for each of so many parts.
    pub fn new(parts: usize) -> Self {
        let mut cnf = Cnf::new(0);
        let selectors = (0..parts).map(|_| cnf.fresh()).collect();
        Self { cnf, names: Renumbering::default(), selectors }
    }

    fn name(&mut self, lit: Lit) -> Lit {
        self.names.lit_in(&mut self.cnf, lit)
    }

    /// Adds a constraint of the part with this index, or one that always holds.
    pub fn add(&mut self, constraint: Constraint<'_>, part: Option<usize>) {
        let switch = part.map(|index| !self.selectors[index]);
        let (Constraint::Clause(lits) | Constraint::AtMostOne(lits)) = constraint;
        let names = Vec::from_iter(lits.iter().map(|&lit| self.name(lit)));
        let renamed = match constraint {
            Constraint::Clause(_) => Constraint::Clause(&names),
            Constraint::AtMostOne(_) => Constraint::AtMostOne(&names),
        };
        renamed.for_each_clause(|clause| self.cnf.add_clause(clause.iter().copied().chain(switch)));
    }

    /// Adds the clauses of a premise.
    pub fn add_premise(&mut self, theory: &Theory, id: PremiseId, part: Option<usize>) {
        for &constraint in &theory.premise(id).constraints {
            self.add(theory.formula.cnf().get(constraint), part);
        }
    }

    /// Adds the parts, which must be as many as there are selectors.
    pub fn add_parts(&mut self, theory: &Theory, parts: &[Part]) {
        for (index, part) in parts.iter().enumerate() {
            for &id in &part.premises {
                self.add_premise(theory, id, Some(index));
            }
            for &fact in &part.facts {
                self.add(Constraint::Clause(&[fact]), Some(index));
            }
        }
    }

    /// The bench, on which [`Goal::Conclusions`] means these.
    pub fn finish(mut self, conclusions: &[Lit], deadline: &Deadline) -> Bench {
        let denial = self.cnf.fresh();
        if !conclusions.is_empty() {
            let opposites = Vec::from_iter(conclusions.iter().map(|&lit| !self.name(lit)));
            self.cnf.add_clause(opposites.into_iter().chain([!denial]));
        }
        let Self { cnf, names, selectors } = self;
        Bench { refuter: Refuter::new(cnf, TUNING, deadline), names, selectors, denial }
    }
}

pub struct Bench {
    refuter: Refuter,
    names: Renumbering,
    selectors: Vec<Lit>,
    /// It makes one of the conclusions false.
    denial: Lit,
}

impl Bench {
    /// A bench on which nothing holds but the parts.
    pub fn new(theory: &Theory, parts: &[Part], conclusions: &[Lit], deadline: &Deadline) -> Self {
        let mut draft = Draft::new(parts.len());
        draft.add_parts(theory, parts);
        draft.finish(conclusions, deadline)
    }

    /// `None` if the parts with these indices do not show the goal. Otherwise those that seem to be
    /// enough, in the same order.
    pub fn core(
        &mut self,
        goal: Goal,
        parts: &[usize],
        effort: usize,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let opposite = match goal {
            Goal::Conclusions => self.denial,
            Goal::Refute(candidate) => match self.names.find(candidate) {
                Some(name) => name,
                None => return Ok(None),
            },
        };
        let Reply::Core(blamed) = self.ask(parts, opposite, effort)? else { return Ok(None) };
        let is_blamed = |&index: &usize| blamed.contains(&self.selectors[index]);
        Ok(Some(parts.iter().copied().filter(is_blamed).collect()))
    }

    fn ask(&mut self, parts: &[usize], supposed: Lit, effort: usize) -> Result<Reply, Stop> {
        // Those that are off are assumed so, or the solver would try to satisfy them as well.
        let mut assumed = Vec::from_iter(self.selectors.iter().map(|&selector| !selector));
        for &index in parts {
            assumed[index] = self.selectors[index];
        }
        assumed.push(supposed);
        self.refuter.ask(&assumed, effort)
    }

    /// The work on all questions so far.
    pub fn spent(&self) -> usize {
        self.refuter.spent()
    }

    /// Those of the candidates that the parts rule out, as far as that is not too hard to tell.
    pub fn ruled_out(
        &mut self,
        parts: &[usize],
        candidates: &[Lit],
        pace: Pace,
    ) -> Result<Vec<Lit>, Stop> {
        let named = |&lit: &Lit| Some((lit, self.names.find(lit)?));
        let mut waiting = Vec::from_iter(candidates.iter().rev().filter_map(named));
        let mut ruled_out = Vec::new();
        let mut task = Task::on(self, pace);
        while task.may_ask(self)
            && let Some((candidate, name)) = waiting.pop()
        {
            match self.ask(parts, name, EFFORT) {
                Ok(Reply::Core(_)) => ruled_out.push(candidate),
                Ok(Reply::Model(values)) => waiting.retain(|(_, name)| !values[name.var().index()]),
                Err(Stop::OutOfEffort) => task.hard_questions += 1,
                Err(stop) => return Err(stop),
            }
        }
        Ok(ruled_out)
    }

    /// Whether the parts surely show the goal. A question that is too hard counts as a no.
    fn shows(&mut self, goal: Goal, parts: &[usize]) -> Result<bool, Stop> {
        match self.core(goal, parts, EFFORT) {
            Err(Stop::OutOfEffort) => Ok(false),
            outcome => Ok(outcome?.is_some()),
        }
    }

    /// Drops all that it can of some parts that show the goal, trying the earlier ones first.
    pub fn shrink(
        &mut self,
        goal: Goal,
        parts: Vec<usize>,
        pace: Pace,
    ) -> Result<Vec<usize>, Stop> {
        let mut kept = parts;
        let mut needed = 0;
        let mut task = Task::on(self, pace);
        while needed < kept.len() && task.may_ask(self) {
            let mut others = kept.clone();
            others.remove(needed);
            match self.core(goal, &others, EFFORT) {
                Ok(Some(core)) => {
                    // A core has all that is known to be needed, unless the solver has erred.
                    let is_sound = core.starts_with(&kept[..needed])
                        && (core.len() == others.len() || self.shows(goal, &core)?);
                    kept = if is_sound { core } else { others };
                }
                Ok(None) => needed += 1,
                Err(Stop::OutOfEffort) => {
                    task.hard_questions += 1;
                    needed += 1;
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(kept)
    }
}
