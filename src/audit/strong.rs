//! Checks whether the audited file is too strong: whether it rejects some valid solution.
//!
//! Each clause over candidates alone must follow from our own encoding, so we ask the solver for a
//! solution that makes it false. Such a solution is a *witness*, and is reported with the clauses
//! that it breaks. Clauses with auxiliary variables have to be judged together, which [`auxiliary`]
//! does.

use std::collections::BTreeMap;

use super::{
    auxiliary,
    likeness::{self, Likeness},
    outcome::{Audit, Remark},
    premise::{Premise, TUNING},
    submission::{Stated, Submission, some_of},
    test_puzzles::shift_digits,
};
use crate::{
    draw::counted,
    puzzle::{Digit, Grid, Puzzle},
    sat::{Deadline, Lit, Model, Models, Propagator, SatSolver, Stop},
};

/// The most witnesses to look for among the clauses of one form. Each usually shows many clauses to
/// be wrong.
const WITNESSES: usize = 40;
/// The solutions of a variant can be much harder to find.
const WITNESSES_OF_VARIANT: usize = 4;

/// What the clauses from one faulty loop of a program have in common. Clauses of one form are
/// reported together.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Form {
    /// The number of literals, counted up to 3.
    length: usize,
    has_positive: bool,
    has_negative: bool,
    is_of_one_digit: bool,
}

impl Form {
    fn of(clause: &[Lit], file: &Submission) -> Self {
        let digit_of = |lit: &Lit| file.variables.candidate(lit.var()).map(|(_, digit)| digit);
        Self {
            length: clause.len().min(3),
            has_positive: clause.iter().any(|lit| lit.is_positive()),
            has_negative: clause.iter().any(|lit| !lit.is_positive()),
            is_of_one_digit: clause.iter().all(|lit| digit_of(lit) == digit_of(&clause[0])),
        }
    }
}

pub fn examine(
    file: &Submission,
    rules: &Puzzle,
    ours: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let (with_auxiliary, plain): (Vec<&Stated>, Vec<&Stated>) =
        file.rules.iter().partition(|clause| file.has_auxiliary(clause));
    let mut suspects = Vec::new();
    for clause in plain {
        ours.deadline.check()?;
        if !ours.forces(&clause.lits) {
            suspects.push(clause);
        }
    }
    if !suspects.is_empty() {
        // Naming a rule is a courtesy, and must leave time to find the fault.
        let named = likeness::sort_out(&mut suspects, file, rules, &ours.deadline.share(2));
        for (likeness, clauses) in named.unwrap_or_default() {
            report_rule(file, rules, &likeness, clauses, ours, audit)?;
        }
    }
    let mut forms: BTreeMap<Form, Vec<&Stated>> = BTreeMap::new();
    for clause in suspects {
        forms.entry(Form::of(&clause.lits, file)).or_default().push(clause);
    }
    for suspects in forms.into_values() {
        report_form(file, rules, suspects, ours, audit)?;
    }
    examine_auxiliary(file, rules, &with_auxiliary, ours, audit)
}

fn examine_auxiliary(
    file: &Submission,
    rules: &Puzzle,
    with_auxiliary: &[&Stated],
    ours: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let clauses: Vec<&[Lit]> = with_auxiliary.iter().map(|clause| &clause.lits[..]).collect();
    let known = &mut auxiliary::Known::of(rules);
    if let Some(unmet) = auxiliary::unmet(ours, known, &clauses, file.variables)? {
        let grid = file.variables.grid(|lit| unmet.model.is_true(lit));
        // A fresh solver confirms that the clauses have no model with these candidates.
        let setting = file.variables.all().map(|lit| vec![unmet.model.agreeing(lit).to_dimacs()]);
        let written =
            clauses.iter().map(|clause| clause.iter().map(|lit| lit.to_dimacs()).collect());
        let mut models = Models::new(written.chain(setting), 0).expect("the literals are our own");
        assert!(rules.judge(&grid).is_ok() && models.next().is_none(), "a witness does not hold");

        let mut blamed: Vec<&Stated> =
            unmet.clauses.iter().map(|&position| with_auxiliary[position]).collect();
        blamed.sort_by_key(|clause| clause.written.line);
        let mut remark = blame(file, &blamed, &unmet.model);
        let digit_at = |cell| grid.get(cell).map_or(0, Digit::value);
        let is_broken =
            |likeness: &Likeness| likeness.is_whole() && !likeness.rule.holds(rules, &digit_at);
        let likenesses = Likeness::all(file, rules, &ours.deadline).unwrap_or_default();
        if let Some(likeness) = likenesses.into_iter().find(is_broken) {
            if audit.findings.iter().any(|earlier| earlier.rule.as_ref() == Some(&likeness.rule)) {
                return Ok(());
            }
            remark.message = likeness.message(&remark.message);
            remark.rule = Some(likeness.rule);
        }
        audit.too_strong(grid, remark);
    }
    Ok(())
}

/// Says which of the model's candidates the clauses forbid through their auxiliary variables.
fn blame(file: &Submission, clauses: &[&Stated], model: &Model) -> Remark {
    const QUOTED: usize = 3;
    let mut causes: Vec<Lit> =
        clauses.iter().flat_map(|clause| &clause.lits).map(|&lit| !lit).collect();
    causes.retain(|&lit| file.variables.candidate(lit.var()).is_some() && model.is_true(lit));
    causes.sort_by_key(|&lit| (!lit.is_positive(), lit));
    causes.dedup();
    let forbidden = if causes.is_empty() {
        "every grid".to_owned()
    } else {
        some_of(causes.iter().map(|&lit| file.say(lit)))
    };
    let mut quotes: Vec<String> = clauses.iter().take(QUOTED).map(|clause| quote(clause)).collect();
    if clauses.len() > QUOTED {
        quotes.push(counted(clauses.len() - QUOTED, "more clause"));
    }
    let quotes = some_of(quotes);
    let message = format!(
        "Through auxiliary variables, {quotes} forbid what a solution may have: {forbidden}."
    );
    Remark { lines: lines_of(clauses), ..Remark::at(file.cells_of(&causes), message) }
}

fn lines_of(clauses: &[&Stated]) -> Vec<usize> {
    clauses.iter().map(|clause| clause.written.line).collect()
}

/// Reports the clauses of a rule that was not asked for, if some solution breaks one.
fn report_rule(
    file: &Submission,
    rules: &Puzzle,
    likeness: &Likeness,
    mut clauses: Vec<&Stated>,
    ours: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let lines = lines_of(&clauses);
    let Some((clause, grid)) = witness(file, rules, &mut clauses, ours)? else { return Ok(()) };
    let count = counted(lines.len(), "clause");
    let message = likeness.message(&format!("It has {count} for that, such as {}.", quote(clause)));
    let remark = Remark::at(file.cells_of(&clause.lits), message);
    audit.too_strong(grid, Remark { lines, rule: Some(likeness.rule.clone()), ..remark });
    Ok(())
}

/// Finds those of the suspects, all of one form, that some solution makes false. They are reported
/// as one finding.
fn report_form(
    file: &Submission,
    rules: &Puzzle,
    mut suspects: Vec<&Stated>,
    ours: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let Some((clause, grid)) = witness(file, rules, &mut suspects, ours)? else { return Ok(()) };
    let mut wrong = take_broken(file, rules, &grid, &mut suspects, &ours.deadline);
    let witnesses = if rules.rules().is_empty() { WITNESSES } else { WITNESSES_OF_VARIANT };
    for _ in 1..witnesses {
        // The fault that has been found is reported, however little time is left.
        let Ok(Some((_, other))) = witness(file, rules, &mut suspects, ours) else { break };
        wrong.extend(take_broken(file, rules, &other, &mut suspects, &ours.deadline));
    }

    let is_blocking = blocks_only(&grid, clause, file, ours);
    let objection = if is_blocking {
        "blocks exactly one solution".to_owned()
    } else {
        objection(file, &clause.lits)
    };
    let mut message = format!("The clause {} {objection}.", quote(clause));
    if wrong.len() > 1 {
        let at_least = if suspects.is_empty() { "" } else { "at least " };
        let others = format!("{at_least}{} of this form", counted(wrong.len() - 1, "more clause"));
        message += &if is_blocking {
            format!(" Solutions are also lost to {others}.")
        } else {
            format!(" The same goes for {others}.")
        };
    }
    let remark = Remark::at(file.cells_of(&clause.lits), message);
    audit.too_strong(grid, Remark { lines: lines_of(&wrong), ..remark });
    Ok(())
}

/// A solution that breaks one of the suspects, with that clause. If there is none, they are all
/// cleared, and the list is emptied.
fn witness<'a>(
    file: &Submission,
    rules: &Puzzle,
    suspects: &mut Vec<&'a Stated>,
    ours: &mut Premise,
) -> Result<Option<(&'a Stated, Grid)>, Stop> {
    let Some(first) = suspects.first() else { return Ok(None) };
    let mut found = ours.counterexample(&first.lits)?;
    if found.is_none() {
        suspects.remove(0);
        let clauses = Vec::from_iter(suspects.iter().map(|clause| &clause.lits[..]));
        found = ours.counterexample_to_any(&clauses)?;
    }
    let Some(model) = found else {
        suspects.clear();
        return Ok(None);
    };
    let grid = file.variables.grid(|lit| model.is_true(lit));
    let clause = suspects.iter().find(|clause| breaks(file, &grid, clause));
    let clause = clause.filter(|_| rules.judge(&grid).is_ok()).expect("a witness holds");
    Ok(Some((clause, grid)))
}

fn breaks(file: &Submission, grid: &Grid, clause: &Stated) -> bool {
    let is_true = |lit: &Lit| {
        file.variables
            .candidate(lit.var())
            .is_some_and(|(cell, digit)| (grid.get(cell) == Some(digit)) == lit.is_positive())
    };
    !clause.lits.iter().any(is_true)
}

/// Takes from the suspects those that the solution breaks. Shifting its digits usually gives other
/// solutions, which expose the same mistake for the other digits without a call to the solver.
fn take_broken<'a>(
    file: &Submission,
    rules: &Puzzle,
    solution: &Grid,
    suspects: &mut Vec<&'a Stated>,
    deadline: &Deadline,
) -> Vec<&'a Stated> {
    let mut broken = Vec::new();
    for shift in 0..solution.shape().size() {
        let shifted = shift_digits(solution, shift);
        if rules.judge(&shifted).is_ok() {
            broken.extend(suspects.extract_if(.., |other| breaks(file, &shifted, other)));
        }
        if deadline.check().is_err() {
            break;
        }
    }
    broken
}

/// Whether a short search shows that no solution but this one breaks the clause.
fn blocks_only(solution: &Grid, clause: &Stated, file: &Submission, ours: &mut Premise) -> bool {
    /// In bytes of proof.
    const EFFORT: usize = 1 << 20;
    // A short clause is better told by what it forbids.
    if clause.lits.len() <= 2 {
        return false;
    }
    let deadline = ours.deadline.clone();
    let another = |state: &mut Propagator| {
        let effort = EFFORT + 16 * state.cnf().clause_count();
        let mut solver = SatSolver::with_effort(state, TUNING, &deadline, Some(effort))?;
        let open = file.variables.of_grid(solution).filter(|lit| state.is_open(lit.var()));
        solver.block(open);
        solver.solve()
    };
    matches!(ours.supposing(clause.lits.iter().map(|&lit| !lit), another), Some(Ok(None)))
}

/// Quotes a clause for a message, such as `"-1 -61 0" on line 12`.
pub fn quote(clause: &Stated) -> String {
    let literals = &clause.written.literals;
    let shown: String = literals.iter().take(9).map(|literal| format!("{literal} ")).collect();
    let ellipsis = if literals.len() > 9 { "... " } else { "" };
    format!("\"{shown}{ellipsis}0\" on line {}", clause.written.line)
}

/// What is wrong with a clause that some solution makes false.
fn objection(file: &Submission, clause: &[Lit]) -> String {
    if clause.is_empty() {
        return "is the empty clause, which no grid satisfies".to_owned();
    }
    let (positive, negative): (Vec<Lit>, Vec<Lit>) =
        clause.iter().partition(|lit| lit.is_positive());
    let premises = some_of(negative.iter().map(|&lit| file.say(!lit)));
    if positive.is_empty() {
        let together = if negative.len() > 1 { " together" } else { "" };
        return format!("forbids {premises}{together}, which a solution may have");
    }
    let wanted = some_of(positive.iter().map(|&lit| file.say(lit)));
    let one_of = if positive.len() > 1 { "one of " } else { "" };
    let condition = if negative.is_empty() { String::new() } else { format!(" if {premises}") };
    format!("demands {one_of}{wanted}{condition}, which not every solution obeys")
}
