//! Marks a program: runs it on test puzzles, audits each formula, and gathers one verdict.
//!
//! The empty puzzle comes first. No given can hide a missing clause there, so it tests the rules.
//! The other puzzles test the givens. Each formula need only be right for its own puzzle, so a
//! program may leave out the clauses that its givens satisfy.

use std::collections::HashSet;

use super::{
    key::{Key, VariableMap},
    numbering,
    outcome::{Audit, Halt, Mark, Remark},
    program::{Give, Mishap, Program},
    submission::Submission,
    target::Target,
    test_puzzles::{self, keeping},
    trial::{Extent, Scope, Trial},
};
use crate::{
    encode::Numbering,
    puzzle::{Cell, Grid, Puzzle, Shape},
    sat::{
        Deadline, Stop,
        listing::{Listing, Unread},
    },
    solve::Solver,
};

/// The most runs that go into cutting down one puzzle.
const MOST_RUNS: usize = 60;

pub struct Marking<'a> {
    pub program: &'a Program,
    pub target: &'a Target<'a>,
    pub numbering: Option<Numbering>,
    pub map: Option<&'a VariableMap>,
    /// Its time limit holds for each check, apart from the program's own time.
    pub solver: &'a Solver,
}

/// Why the marking ends early.
enum Ending {
    Halt(Halt),
    /// The program gave no formula.
    Failure(Box<Remark>),
}

impl From<Halt> for Ending {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl From<Stop> for Ending {
    fn from(stop: Stop) -> Self {
        Self::Halt(stop.into())
    }
}

/// What the empty puzzle has shown.
struct Baseline {
    key: Key,
    listing: Listing,
    has_fault: bool,
}

impl Marking<'_> {
    pub fn run(&self) -> Audit {
        let mut report = Audit::default();
        match self.examine(&mut report) {
            Ok(()) => report.conclude(None),
            Err(Ending::Failure(remark)) => {
                report.findings.push(*remark);
                report.conclude(None);
            }
            Err(Ending::Halt(Halt::Stopped(stop))) => report.conclude(Some(stop)),
            Err(Ending::Halt(halt)) => return halt.into(),
        }
        if report.verdict != Mark::Correct {
            report.profile = None;
        }
        if let Some(first) = report.findings.iter().find_map(|remark| remark.puzzle.clone()) {
            report.puzzle = Some(first);
        }
        report
    }

    fn examine(&self, report: &mut Audit) -> Result<(), Ending> {
        let shape = self.target.shape.unwrap_or(Shape::CLASSIC);
        let empty = self.target.rules_on(shape).map_err(Halt::Invalid)?;
        let Some(solution) = self.solver.solve(&empty)? else {
            return Err(Halt::Invalid(
                "no grid obeys these rules, so nothing can be tested".into(),
            )
            .into());
        };
        let mut puzzles = test_puzzles::dealt(&empty, &solution);
        puzzles.extend(self.callers_puzzle()?);
        let listing = self.formula(&empty)?;
        let key = self.key(&listing, &puzzles[0])?;

        *report = self.trial(&listing, &empty, &key, Scope::OnePuzzle)?;
        report.warnings.clone_from(&listing.warnings);
        for remark in report.findings.iter_mut().filter(|remark| remark.kind != Mark::Correct) {
            remark.puzzle = Some(empty.givens().clone());
        }
        if let Some(stop) = report.stop.take() {
            return Err(stop.into());
        }
        let baseline = Baseline { key, listing, has_fault: report.has_fault() };
        for puzzle in &puzzles {
            self.try_on(puzzle, &baseline, report)?;
        }
        for probe in test_puzzles::shifted(&empty, &solution) {
            if report.findings.iter().any(|remark| remark.is_about_givens) {
                break;
            }
            self.probe(&probe, &baseline, report)?;
        }
        Ok(())
    }

    fn callers_puzzle(&self) -> Result<Option<Puzzle>, Halt> {
        let has_marks = self.target.puzzle.as_ref().is_some_and(|puzzle| puzzle.marks().is_some());
        if has_marks && !matches!(self.program.give, Give::Json | Give::Rules) {
            let problem = "the puzzle has pencil marks, which a program gets only as json or rules";
            return Err(Halt::Invalid(problem.to_owned()));
        }
        Ok(self.target.puzzle.clone())
    }

    /// Looks for a given of a complete grid that the formula does not state. The other givens may
    /// imply it, so it is then tried on its own.
    ///
    /// The grid may break a variant rule, so a program is free to refuse it.
    fn probe(&self, grid: &Puzzle, baseline: &Baseline, report: &mut Audit) -> Result<(), Ending> {
        let listing = match self.read(grid) {
            Ok(listing) => listing,
            Err(Mishap::Crash(_)) if grid.judge(grid.givens()).is_err() => return Ok(()),
            Err(mishap) => return Err(self.ending(mishap, grid)),
        };
        let file = Submission::new(&listing.clauses, &baseline.key, &self.solver.deadline())?;
        let Some(&cell) = unstated_givens(grid, &file.givens()).first() else { return Ok(()) };
        match self.try_on(&keeping(grid, &[cell]), baseline, report) {
            // The rules forbid this given, and the formula rightly has no model.
            Err(Ending::Halt(Halt::Invalid(_))) => Ok(()),
            outcome => outcome,
        }
    }

    /// The numbering, which is worked out from the clauses of the empty puzzle and the unit clauses
    /// of another.
    fn key(&self, of_empty: &Listing, puzzle: &Puzzle) -> Result<Key, Ending> {
        if let Some(map) = self.map {
            return Ok(map.key(Some(puzzle.shape())).map_err(Halt::Invalid)?);
        }
        let mut clauses = of_empty.clauses.clone();
        if self.numbering.is_none() {
            let written = self.formula(puzzle)?.clauses.into_iter();
            clauses.extend(written.filter(|clause| clause.literals.len() == 1));
        }
        let target = &Target::of(puzzle);
        let choice = numbering::find(&clauses, target, self.numbering, &self.solver.deadline())?;
        Ok(choice.usual.into())
    }

    /// Adds to the report each new sort of fault that the puzzle shows.
    fn try_on(
        &self,
        puzzle: &Puzzle,
        baseline: &Baseline,
        report: &mut Audit,
    ) -> Result<(), Ending> {
        let audit = self.audit(&self.formula(puzzle)?, puzzle, baseline)?;
        let unstated =
            Vec::from_iter(audit.puzzle.iter().flat_map(|stated| unstated_givens(puzzle, stated)));
        for remark in audit.findings.iter().filter(|remark| remark.kind != Mark::Correct) {
            if report.finding_like(remark).is_some() {
                continue;
            }
            let suspects = [&unstated[..], &remark.cells].concat();
            let mut smallest = (puzzle.clone(), audit.clone());
            self.shrink(puzzle, &suspects, |smaller, read| {
                let found =
                    read.ok().and_then(|listing| self.audit(&listing, smaller, baseline).ok());
                let Some(found) = found.filter(|found| found.finding_like(remark).is_some()) else {
                    return false;
                };
                smallest = (smaller.clone(), found);
                true
            });
            let (smallest, found) = smallest;
            report.adopt(&found, remark, smallest.givens());
        }
        audit.stop.map_or(Ok(()), |stop| Err(stop.into()))
    }

    /// Audits the formula for a puzzle with givens. Its rules are checked again only if they could
    /// show something new.
    fn audit(
        &self,
        listing: &Listing,
        puzzle: &Puzzle,
        baseline: &Baseline,
    ) -> Result<Audit, Halt> {
        let is_known = baseline.has_fault || baseline.has_rules_of(listing);
        let scope = if is_known { Scope::GivensOnly } else { Scope::OnePuzzle };
        self.trial(listing, puzzle, &baseline.key, scope)
    }

    fn trial(
        &self,
        listing: &Listing,
        puzzle: &Puzzle,
        key: &Key,
        scope: Scope,
    ) -> Result<Audit, Halt> {
        let target = &Target::of(puzzle);
        let deadline = self.solver.deadline();
        let audit =
            Trial { listing, target, key, scope, extent: Extent::AllFaults, deadline }.run();
        match audit.error {
            Some(problem) => Err(Halt::Invalid(problem)),
            None => Ok(audit),
        }
    }

    fn formula(&self, puzzle: &Puzzle) -> Result<Listing, Ending> {
        self.read(puzzle).map_err(|mishap| self.ending(mishap, puzzle))
    }

    /// What a mishap on this puzzle comes to. A crash is reported with the smallest puzzle that
    /// causes one.
    fn ending(&self, mishap: Mishap, puzzle: &Puzzle) -> Ending {
        let mut smallest = puzzle.clone();
        let message = match mishap {
            Mishap::Stopped(stop) => return stop.into(),
            Mishap::NotRun(error) => {
                return Halt::Invalid(format!("the program could not be run: {error}")).into();
            }
            Mishap::Runaway(message) => message,
            Mishap::Crash(mut message) => {
                self.shrink(puzzle, &[], |smaller, read| {
                    let Err(Mishap::Crash(again)) = read else { return false };
                    message = again;
                    smallest = smaller.clone();
                    true
                });
                message
            }
        };
        let puzzle = Some(smallest.givens().clone());
        Ending::Failure(Box::new(Remark { kind: Mark::Failed, puzzle, ..Remark::new(message) }))
    }

    fn read(&self, puzzle: &Puzzle) -> Result<Listing, Mishap> {
        let text = self.program.run(puzzle, &self.solver.deadline())?;
        let no_formula = |problem| Mishap::Crash(format!("The output is no formula: {problem}."));
        Listing::read(&text, &self.solver.deadline()).map_err(|unread| match unread {
            Unread::Damaged(error) => no_formula(error.to_string()),
            Unread::SolverOutput { line } => {
                no_formula(format!("line {line} is a solver's answer"))
            }
            Unread::Stopped(stop) => Mishap::Stopped(stop),
        })
    }

    /// Runs the program on ever smaller puzzles, and asks `shows` about each result. A smaller
    /// puzzle is only a nicety, so this gives up early where runs are slow.
    fn shrink(
        &self,
        puzzle: &Puzzle,
        suspects: &[Cell],
        mut shows: impl FnMut(&Puzzle, Result<Listing, Mishap>) -> bool,
    ) {
        let deadline = Deadline::new(Some(self.program.patience), None);
        let mut runs = 0;
        test_puzzles::shrink(puzzle, suspects, |smaller| {
            runs += 1;
            runs <= MOST_RUNS && deadline.check().is_ok() && shows(smaller, self.read(smaller))
        });
    }
}

impl Baseline {
    /// Whether the formula has the clauses of the empty puzzle, and otherwise only givens.
    fn has_rules_of(&self, listing: &Listing) -> bool {
        let candidates: HashSet<i64> = self.key.numbers.iter().copied().collect();
        let mut expected = self.listing.clauses.iter().map(|clause| &clause.literals).peekable();
        for clause in &listing.clauses {
            let is_expected = expected.next_if_eq(&&clause.literals).is_some();
            let is_given =
                matches!(clause.literals[..], [unit] if candidates.contains(&unit.abs()));
            if !is_expected && !is_given {
                return false;
            }
        }
        expected.next().is_none()
    }
}

/// The cells whose givens are not among those that a formula has `stated`.
fn unstated_givens(puzzle: &Puzzle, stated: &Grid) -> Vec<Cell> {
    let unstated =
        puzzle.givens().filled().filter(|&(cell, digit)| stated.get(cell) != Some(digit));
    unstated.map(|(cell, _)| cell).collect()
}
