//! Judges a file under one numbering.
//!
//! A [`Trial`] translates the clauses, encodes the rules that they should state, and runs the
//! checks in turn. A formula without a fault is correct only if the checks could have found one.

use super::{
    counting::Facts,
    givens,
    key::Key,
    outcome::{Audit, Halt, Profile},
    premise::Premise,
    profile, strong,
    submission::Submission,
    target::Target,
    weak,
};
use crate::{
    puzzle::Puzzle,
    sat::{Deadline, listing::Listing},
};

/// How far to look.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    FirstFault,
    AllFaults,
}

/// What the formula must be right for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Without its givens, it must encode the rules, and so serve for any puzzle.
    AllPuzzles,
    /// With its givens, it must have the solutions of the target's puzzle.
    OnePuzzle,
    /// Like `AllPuzzles`, but its givens may be any, even if the target has a puzzle.
    RulesOnly,
    /// Its rules have been judged before.
    GivensOnly,
}

pub struct Trial<'a> {
    pub listing: &'a Listing,
    pub target: &'a Target<'a>,
    pub key: &'a Key,
    pub scope: Scope,
    pub extent: Extent,
    pub deadline: Deadline,
}

impl Trial<'_> {
    pub fn run(&self) -> Audit {
        let mut audit = Audit::new(self.key);
        match self.examine(&mut audit) {
            Ok(()) => audit.conclude(None),
            Err(Halt::Stopped(stop)) => audit.conclude(Some(stop)),
            Err(halt) => return halt.into(),
        }
        audit
    }

    fn examine(&self, audit: &mut Audit) -> Result<(), Halt> {
        let rules = self.target.rules_on(self.key.variables.shape())?;
        let mut file = Submission::new(&self.listing.clauses, self.key, &self.deadline)?;
        audit.puzzle = Some(file.givens());
        let mut ours = Premise::of_rules(&rules, &self.deadline)?;
        let sets_units_aside = matches!(self.scope, Scope::AllPuzzles | Scope::RulesOnly);
        if sets_units_aside && !rules.rules().is_empty() {
            file.reclaim_rules(&mut ours)?;
        }
        let mut theirs = Premise::new(file.cnf(&self.deadline)?, &self.deadline);
        // What a solution must obey for the file to owe it a model.
        let mut owed = &rules;
        match (self.scope, &self.target.puzzle) {
            (Scope::GivensOnly, Some(puzzle)) => {
                return Ok(givens::examine(&file, puzzle, &mut theirs, &mut ours, audit)?);
            }
            (Scope::OnePuzzle, Some(puzzle)) => {
                theirs = theirs.with_units(file.unit_lits());
                ours = ours.with_units(file.variables.facts(puzzle).map(|(lit, _)| lit));
                owed = puzzle;
            }
            _ => {}
        }
        let stated = Facts::stated_by(&mut theirs, &rules)?;

        // The check for too strong a formula gets half of the time, so that it cannot starve the
        // other. If it runs out without finding a fault, it is tried again with what is left.
        ours.deadline = self.deadline.share(2);
        let strong = strong::examine(&file, owed, &mut ours, audit);
        ours.deadline = self.deadline.clone();
        if self.is_done(audit) {
            return Ok(());
        }
        let solution = if rules.rules().is_empty() { ours.model(&[])? } else { None };
        weak::examine(&file, &rules, &stated, solution.as_ref(), &mut theirs, audit)?;
        if self.is_done(audit) {
            return Ok(());
        }
        match strong {
            Ok(()) => {}
            Err(stop) if audit.rejects.is_some() => return Err(stop.into()),
            Err(_) => strong::examine(&file, owed, &mut ours, audit)?,
        }
        match self.target.puzzle.as_ref().filter(|_| self.scope != Scope::RulesOnly) {
            Some(puzzle) => givens::examine(&file, puzzle, &mut theirs, &mut ours, audit)?,
            None => audit.findings.extend(givens::remark(&file, &rules)),
        }
        if !audit.has_fault() {
            self.refuse_untested(&file, &rules, &mut ours)?;
            audit.findings.extend(profile::omissions(&stated));
            // The verdict stands without a profile, so a stop from here on is no error.
            audit.profile = Profile::of(&file, &rules, &stated, &mut ours).ok();
        }
        Ok(())
    }

    fn is_done(&self, audit: &Audit) -> bool {
        self.extent == Extent::FirstFault && audit.has_fault()
    }

    /// Any two formulas without a model are equivalent, so their agreement shows nothing.
    fn refuse_untested(
        &self,
        file: &Submission,
        rules: &Puzzle,
        ours: &mut Premise,
    ) -> Result<(), Halt> {
        if rules.is_variant() && ours.model(&[])?.is_none() {
            let problem = "no grid obeys these rules, so nothing can be tested; \
                           any formula without a model would pass, whatever clauses it lacks";
            return Err(Halt::Invalid(problem.to_owned()));
        }
        let Some(puzzle) = &self.target.puzzle else { return Ok(()) };
        let Some(cell) = givens::first_difference(file, puzzle) else { return Ok(()) };
        let facts: Vec<_> = file.variables.facts(puzzle).map(|(lit, _)| lit).collect();
        if ours.model(&facts)?.is_none() {
            return Err(Halt::Invalid(format!(
                "the file's givens differ from the puzzle's at {cell}, and neither has a solution; \
                 so no grid can show whether that matters"
            )));
        }
        Ok(())
    }
}
