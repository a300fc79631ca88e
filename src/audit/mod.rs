//! Checks whether a CNF file that somebody else wrote, such as a student, encodes Sudoku correctly.
//!
//! The file's text goes in, and an [`Audit`] comes out, with a counterexample if the encoding is
//! wrong. Unit clauses on candidates (the variables that say "this cell holds this digit") are
//! taken as the givens, and set aside. The rest is correct if its models, ignoring auxiliary
//! variables, are exactly the solved grids. So there are two things to check: [`weak`] looks for a
//! model that is not a solution, and [`strong`] for a solution that is not a model.
//!
//! [`marking`] audits a program, by doing this for what it prints on some test puzzles.

mod auxiliary;
mod board_numbering;
mod counting;
mod demands;
mod evidence;
mod givens;
mod key;
mod likeness;
mod marking;
mod numbering;
mod outcome;
mod own_clauses;
mod pattern;
mod premise;
mod profile;
mod program;
mod stray_houses;
mod strong;
mod submission;
mod target;
mod test_puzzles;
#[cfg(test)]
mod tests;
mod trial;
mod variants;
mod weak;
mod words;

pub use key::{MapError, VariableMap};
pub use outcome::{Audit, Mark, Profile, Remark, Remedy, Tally};
pub use own_clauses::OwnClauses;
pub use program::{Encoder, Give, Program};

use crate::{
    encode::{Numbering, Numbers},
    format::rules::RuleLine,
    puzzle::{Puzzle, Shape},
    sat::{Deadline, listing::Listing},
    solve::Solver,
};
use key::Key;
use marking::Marking;
use numbering::Choice;
use outcome::Halt;
use target::Target;
use trial::{Extent, Scope, Trial};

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
    /// The shape of the boxes, and so the size, or a whole board.
    pub shape: Option<Shape>,
    /// How the candidates are numbered.
    pub numbering: Option<Numbering>,
    /// The variable of each candidate, in place of a numbering.
    pub map: Option<VariableMap>,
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

    /// Runs an encoder on test puzzles, and audits what it prints. The puzzles are 9x9 unless a
    /// shape or a puzzle says otherwise. Each fault comes with the smallest puzzle that shows it.
    ///
    /// The time limit holds for each formula. The program has [its own](Program::patience).
    pub fn audit_program(&self, program: &Program) -> Audit {
        match Target::new(self.shape, self.puzzle.as_ref(), &self.lines) {
            Ok(target) => {
                let Self { numbering, map, solver, .. } = self;
                let marking = Marking {
                    program,
                    target: &target,
                    numbering: *numbering,
                    map: map.as_ref(),
                    solver,
                };
                marking.run()
            }
            Err(problem) => Audit::invalid(problem),
        }
    }

    /// Takes the clauses of a file, without its givens, as an encoding of this puzzle's rules. Of
    /// the auditor's settings, only the numbering, the map and the time limit count.
    ///
    /// # Errors
    /// An audit that says why the clauses could not be taken, as when their numbering is unknown.
    pub fn adopt(&self, name: &str, text: &str, puzzle: &Puzzle) -> Result<OwnClauses, Box<Audit>> {
        self.own_clauses(name, text, puzzle).map_err(|halt| Box::new(halt.into()))
    }

    fn own_clauses(&self, name: &str, text: &str, puzzle: &Puzzle) -> Result<OwnClauses, Halt> {
        let deadline = &self.solver.deadline();
        let listing = Listing::read(text, deadline)?;
        let rules = Target::of(puzzle).rules_on(puzzle.shape())?;
        let under = |key: Key| OwnClauses::new(name, &listing, rules.clone(), &key, deadline);
        if let Some(map) = &self.map {
            return under(map.key(Some(rules.shape()))?);
        }
        let find = |target| numbering::find(&listing.clauses, &target, self.numbering, deadline);
        let adopted = find(Target::of(&rules)).and_then(|Choice { usual, rivals }| {
            let own = under(usual.into())?;
            for rival in rivals.into_iter().filter(|_| own.verdict != Mark::Correct) {
                if under(rival.into())?.verdict == Mark::Correct {
                    let [usual, other] = [usual, rival].map(Numbers::formula);
                    return Err(Halt::Ambiguous { subject: "clauses", usual, other });
                }
            }
            Ok(own)
        });
        // A formula for another size is no encoding of these rules either, and that is the news.
        if !adopted.as_ref().is_ok_and(|own| own.verdict == Mark::Correct)
            && let Ok(Choice { usual, .. }) = find(Target::new(None, None, &[])?)
            && let shape = usual.variables.shape()
            && !shape.has_cells_of(rules.shape())
        {
            let [found, wanted] = [shape, rules.shape()].map(Shape::noun);
            return Err(format!("this is a formula for a {found}, and not for a {wanted}").into());
        }
        adopted
    }

    fn judge(&self, listing: &Listing, deadline: &Deadline) -> Result<Audit, Halt> {
        let target = &Target::new(self.shape, self.puzzle.as_ref(), &self.lines)?;
        let under_key = |key: &Key, extent| {
            let deadline = deadline.clone();
            Trial { listing, target, key, scope: Scope::AllPuzzles, extent, deadline }.run()
        };
        if let Some(map) = &self.map {
            return Ok(under_key(&map.key(target.shape)?, Extent::AllFaults));
        }
        let Choice { usual, rivals } =
            numbering::find(&listing.clauses, target, self.numbering, deadline)?;
        let trial = |numbers: Numbers, extent| under_key(&numbers.into(), extent);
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
                other.findings.push(Remark::new(message));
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
