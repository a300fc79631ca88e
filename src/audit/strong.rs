//! Checks whether the audited file is too strong: whether it rejects some valid solution.
//!
//! Each clause over candidates alone must follow from our own encoding, so we ask the solver for a
//! solution that makes it false. Such a solution is a *witness*, and is reported with the clauses
//! that it breaks. Clauses with auxiliary variables have to be judged together, which [`auxiliary`]
//! does.

use std::collections::BTreeMap;

use super::{
    auxiliary,
    outcome::Audit,
    premise::Premise,
    submission::{Stated, Submission, some_of},
};
use crate::{
    draw::counted,
    puzzle::{Digit, Grid, Puzzle},
    sat::{Lit, Model, Models, Stop},
};

/// The most witnesses to look for among the clauses of one form. Each usually shows many clauses to
/// be wrong.
const WITNESSES: usize = 40;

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
    let mut forms: BTreeMap<Form, Vec<&Stated>> = BTreeMap::new();
    for clause in plain {
        ours.deadline.check()?;
        if !ours.forces(&clause.lits) {
            forms.entry(Form::of(&clause.lits, file)).or_default().push(clause);
        }
    }
    let known = auxiliary::first_models(ours, file.variables, !rules.rules().is_empty())?;
    for suspects in forms.into_values() {
        convict(file, rules, suspects, ours, &known, audit)?;
    }

    let clauses: Vec<&[Lit]> = with_auxiliary.iter().map(|clause| &clause.lits[..]).collect();
    if let Some(unmet) = auxiliary::unmet(ours, &known, &clauses, file.variables)? {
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
        let message = blame(file, &blamed, &unmet.model);
        audit.too_strong(grid, message, blamed.iter().map(|clause| clause.written.line).collect());
    }
    Ok(())
}

/// Says which of the model's candidates the clauses forbid through their auxiliary variables.
fn blame(file: &Submission, clauses: &[&Stated], model: &Model) -> String {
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
    format!("Through auxiliary variables, {quotes} forbid what a solution may have: {forbidden}.")
}

/// Finds those of the suspects, all of one form, that some solution makes false. They are reported
/// as one finding.
fn convict(
    file: &Submission,
    rules: &Puzzle,
    mut suspects: Vec<&Stated>,
    ours: &mut Premise,
    known: &auxiliary::Known,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let breaks = |grid: &Grid, clause: &Stated| {
        let is_true = |lit: &Lit| {
            file.variables
                .candidate(lit.var())
                .is_some_and(|(cell, digit)| (grid.get(cell) == Some(digit)) == lit.is_positive())
        };
        !clause.lits.iter().any(is_true)
    };
    let mut first = None;
    let mut lines = Vec::new();
    let mut witnesses = 0;
    suspects.reverse();
    while witnesses < WITNESSES
        && let Some(clause) = suspects.pop()
    {
        let model = match known.counterexample(&clause.lits, ours) {
            Ok(Some(model)) => model,
            Ok(None) => continue,
            // The fault that has been found is reported, however little time is left.
            Err(_) if first.is_some() => break,
            Err(stop) => return Err(stop),
        };
        let grid = file.variables.grid(|lit| model.is_true(lit));
        assert!(rules.judge(&grid).is_ok() && breaks(&grid, clause), "a witness does not hold");
        lines.push(clause.written.line);
        // Shifting the digits of a solution usually gives another. That exposes the same mistake
        // for the other digits, without more calls to the solver.
        let shape = grid.shape();
        let size = grid.shape().size();
        for shift in 0..size {
            if ours.deadline.check().is_err() {
                break;
            }
            let renamed = Grid::from_fn(shape, |index| {
                Some(Digit::from_index((usize::from(grid.numbers()[index]) - 1 + shift) % size))
            });
            if rules.judge(&renamed).is_ok() {
                let broken = suspects.extract_if(.., |other| breaks(&renamed, other));
                lines.extend(broken.map(|other| other.written.line));
            }
        }
        first.get_or_insert((clause, grid));
        witnesses += 1;
    }
    let Some((clause, grid)) = first else { return Ok(()) };
    let mut message = format!("The clause {} {}.", quote(clause), objection(file, &clause.lits));
    if lines.len() > 1 {
        let at_least = if suspects.is_empty() { "" } else { "at least " };
        let others = counted(lines.len() - 1, "more clause");
        message += &format!(" The same goes for {at_least}{others} of this form.");
    }
    audit.too_strong(grid, message, lines);
    Ok(())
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
