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
    sat::{Lit, Models, Stop},
};

/// The most witnesses to look for among the clauses of one form. Each usually shows many clauses to
/// be wrong.
const WITNESSES: usize = 40;

pub fn examine(
    file: &Submission,
    rules: &Puzzle,
    ours: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let (with_auxiliary, plain): (Vec<&Stated>, Vec<&Stated>) =
        file.rules.iter().partition(|clause| file.has_auxiliary(clause));
    // Group the doubtful clauses by *form*: their length (up to 3), their signs, and whether they
    // are about one digit. Clauses from the same faulty loop share a form, and so are reported
    // once.
    let mut forms = BTreeMap::<_, Vec<&Stated>>::new();
    for clause in plain {
        ours.deadline.check()?;
        if !ours.forces(&clause.lits) {
            let digits = Vec::from_iter(
                clause
                    .lits
                    .iter()
                    .map(|lit| file.variables.candidate(lit.var()).map(|(_, digit)| digit)),
            );
            let signs =
                [true, false].map(|sign| clause.lits.iter().any(|lit| lit.is_positive() == sign));
            forms
                .entry((
                    clause.lits.len().min(3),
                    signs,
                    digits.iter().all(|digit| *digit == digits[0]),
                ))
                .or_default()
                .push(clause);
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
        let mut causes: Vec<Lit> =
            blamed.iter().flat_map(|clause| &clause.lits).map(|&lit| !lit).collect();
        causes.retain(|&lit| {
            file.variables.candidate(lit.var()).is_some() && unmet.model.is_true(lit)
        });
        causes.sort_by_key(|&lit| (!lit.is_positive(), lit));
        causes.dedup();
        let forbidden = if causes.is_empty() {
            "every grid".to_owned()
        } else {
            some_of(causes.iter().map(|&lit| file.say(lit)))
        };
        let quotes = some_of(
            blamed
                .iter()
                .take(3)
                .map(|clause| quote(clause))
                .chain((blamed.len() > 3).then(|| counted(blamed.len() - 3, "more clause"))),
        );
        let message = format!(
            "Through auxiliary variables, {quotes} forbid what a solution may have: {forbidden}."
        );
        audit.too_strong(grid, message, blamed.iter().map(|clause| clause.written.line).collect());
    }
    Ok(())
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
                lines.extend(
                    suspects
                        .extract_if(.., |other| breaks(&renamed, other))
                        .map(|other| other.written.line),
                );
            }
        }
        first.get_or_insert((clause, grid));
        witnesses += 1;
    }
    let Some((clause, grid)) = first else { return Ok(()) };
    let others = match (lines.len() - 1, if suspects.is_empty() { "" } else { "at least " }) {
        (0, _) => String::new(),
        (count, at_least) => {
            format!(" The same goes for {at_least}{} of this form.", counted(count, "more clause"))
        }
    };
    audit.too_strong(
        grid,
        format!("The clause {} {}.{others}", quote(clause), objection(file, &clause.lits)),
        lines,
    );
    Ok(())
}

/// Quotes a clause for a message, such as `"-1 -61 0" on line 12`.
pub fn quote(clause: &Stated) -> String {
    let literals = &clause.written.literals;
    let shown: String = literals.iter().take(9).map(|literal| format!("{literal} ")).collect();
    format!(
        "\"{shown}{}0\" on line {}",
        if literals.len() > 9 { "... " } else { "" },
        clause.written.line
    )
}

fn objection(file: &Submission, clause: &[Lit]) -> String {
    let side = |sign: bool| {
        some_of(
            clause
                .iter()
                .filter(|lit| lit.is_positive() == sign)
                .map(|lit| file.say(lit.var().positive())),
        )
    };
    match (side(false), side(true)) {
        _ if clause.is_empty() => "is the empty clause, which no grid satisfies".to_owned(),
        (premises, wanted) if wanted.is_empty() && clause.len() == 1 => {
            format!("forbids {premises}, which a solution may have")
        }
        (premises, wanted) if wanted.is_empty() => {
            format!("forbids {premises} together, which a solution may have")
        }
        (premises, wanted) => {
            let is_choice = clause.iter().filter(|lit| lit.is_positive()).count() > 1;
            let condition = if premises.is_empty() { premises } else { format!(" if {premises}") };
            format!(
                "demands {}{wanted}{condition}, which not every solution obeys",
                if is_choice { "one of " } else { "" }
            )
        }
    }
}
