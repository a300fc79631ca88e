//! Checks whether a CNF file that somebody else wrote, such as a student, encodes Sudoku correctly.
//!
//! The file's text goes in, and an [`Audit`] comes out, with a counterexample if the encoding is
//! wrong. Unit clauses on candidates (the variables that say "this cell holds this digit") are
//! taken as the givens, and set aside. The rest is correct if its models, ignoring auxiliary
//! variables, are exactly the solved grids. So there are two things to check: [`weak`] looks for a
//! model that is not a solution, and [`strong`] for a solution that is not a model.

mod auxiliary;
mod counting;
mod evidence;
mod givens;
mod numbering;
mod outcome;
mod premise;
mod profile;
mod stray_houses;
mod strong;
mod submission;
mod target;
mod trial;
mod weak;

pub use outcome::{Audit, Mark, Profile, Remark, Remedy, Tally};

use crate::{
    encode::Numbering,
    format::rules::RuleLine,
    puzzle::{Puzzle, Shape},
    sat::{Deadline, listing::Listing},
    solve::Solver,
};
use numbering::Choice;
use outcome::Halt;
use target::Target;
use trial::{Extent, Trial};

/// Audits formulas in DIMACS CNF. By default, it works out their size and numbering.
///
/// ```
/// use satdoku::{Auditor, Dimacs, report::Mark};
///
/// let mut text = Vec::new();
/// Dimacs::default().write(&".124.43..3121..3".parse()?, &mut text)?;
/// let text = String::from_utf8(text)?;
/// assert_eq!(Auditor::default().audit(&text).verdict, Mark::Correct);
///
/// // r1c1 and r4c4 may well both hold 1.
/// assert_eq!(Auditor::default().audit(&(text + "-1 -61 0")).verdict, Mark::TooStrong);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Auditor {
    /// The shape of the boxes, and so the size.
    pub shape: Option<Shape>,
    /// How the candidates are numbered.
    pub numbering: Option<Numbering>,
    /// The puzzle whose shape, rules and givens the formula should state.
    pub puzzle: Option<Puzzle>,
    /// Lines of a rules file that the formula should state too. Without a puzzle, they apply at
    /// whatever size the formula has, and its givens may be any.
    pub lines: Vec<RuleLine>,
    /// Supplies the time limit.
    pub solver: Solver,
}

impl Auditor {
    /// Audits the text of one file. Each counterexample is confirmed apart from the search that
    /// found it: by evaluating the clauses and rules, or with a fresh SAT solver where auxiliary
    /// variables reject a solution.
    pub fn audit(&self, text: &str) -> Audit {
        let deadline = self.solver.deadline();
        let listing = match Listing::read(text, &deadline) {
            Ok(listing) => listing,
            Err(unread) => return Halt::from(unread).into(),
        };
        let audit = self.judge(&listing, &deadline).unwrap_or_else(Audit::from);
        Audit { warnings: listing.warnings, ..audit }
    }

    fn judge(&self, listing: &Listing, deadline: &Deadline) -> Result<Audit, Halt> {
        let target = &Target::new(self.shape, self.puzzle.as_ref(), &self.lines)?;
        let Choice { usual, rivals } =
            numbering::find(&listing.clauses, target, self.numbering, deadline)?;
        let trial = |numbers, extent| {
            Trial { listing, target, numbers, extent, deadline: deadline.clone() }.run()
        };
        if rivals.is_empty() {
            return Ok(trial(usual, Extent::AllFaults));
        }
        let first = trial(usual, Extent::FirstFault);
        if !first.has_fault() {
            return Ok(first);
        }
        // A fault counts only if it does not come from our choice of numbering.
        for rival in rivals {
            let mut other = trial(rival, Extent::FirstFault);
            if other.verdict == Mark::Unknown {
                let usual = usual.formula();
                let message = format!(
                    "Under the more usual {usual} it has a fault. \
                     State the numbering if that was meant."
                );
                other.findings.push(Remark { kind: Mark::Correct, message, lines: Vec::new() });
                return Ok(other);
            }
            if !other.has_fault() {
                return Err(Halt::Ambiguous {
                    subject: "clauses",
                    usual: usual.formula(),
                    other: rival.formula(),
                });
            }
        }
        let whole = trial(usual, Extent::AllFaults);
        if whole.has_fault() {
            return Ok(whole);
        }
        // The second trial was stopped before it had found the first one's fault again.
        Ok(Audit { complete: false, stop: whole.stop, ..first })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, atomic::AtomicBool};

    use super::*;
    use crate::sat::Stop;

    #[test]
    fn a_stopped_audit_says_why() {
        let solver = Solver::new().cancel_on(Arc::new(AtomicBool::new(true)));
        let audit = Auditor { solver, ..Auditor::default() }.audit("1 2 0");
        assert_eq!(audit.verdict, Mark::Unknown);
        assert_eq!(audit.stop, Some(Stop::Cancelled));
    }

    #[test]
    fn a_remedy_is_given_as_data() {
        for (numbering, text, remedy) in [
            (None, "1 2 0", Remedy::StateNumberingAndShape),
            (Some(Numbering::Dense), "1 2 0", Remedy::StateShape),
            (None, "s SATISFIABLE", Remedy::Decode),
        ] {
            let audit = Auditor { numbering, ..Auditor::default() }.audit(text);
            assert_eq!(audit.remedy, Some(remedy));
            let error = audit.error.unwrap();
            assert!(!error.contains("--") && !error.contains("satdoku"), "{error}");
        }
    }
}
