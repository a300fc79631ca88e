//! Compares the unit clauses of the audited file with the givens of the puzzle that it should
//! encode.
//!
//! A missing given can make the file too weak, and a wrong unit clause too strong. Either is
//! reported with a grid that shows it. If no puzzle is supplied, the unit clauses are only checked
//! for clashes with each other.

use std::collections::HashSet;

use super::{
    outcome::{Audit, Remark},
    premise::Premise,
    strong::quote,
    submission::{Submission, some_of},
};
use crate::{
    puzzle::{Cell, Digits, Marks, Puzzle},
    sat::{Lit, Stop},
};

/// Reports missing givens and wrong unit clauses. The file may leave out a given that follows from
/// the rest of it, and may add a unit clause that follows from the puzzle.
pub fn examine(
    file: &Submission,
    puzzle: &Puzzle,
    theirs: &mut Premise,
    ours: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let units = file.unit_lits();
    let facts = Vec::from_iter(file.variables.facts(puzzle).map(|(lit, _)| lit));
    let with_opposite = |known: &[Lit], lit: Lit| [known, &[!lit]].concat();

    let in_file: HashSet<Lit> = units.iter().copied().collect();
    let mut missing = facts.iter().copied().filter(|fact| !in_file.contains(fact));
    while let Some(fact) = missing.next() {
        theirs.deadline.check()?;
        let Some(model) = theirs.model(&with_opposite(&units, fact))? else { continue };
        let accepted = file.accepted(&model);
        assert!(
            puzzle.judge(&accepted.singles()).is_err()
                && units.iter().all(|&unit| model.is_true(unit)),
            "a witness does not hold"
        );
        let lacking = some_of([fact].into_iter().chain(missing).map(|lit| file.say(lit)));
        let message = format!("The puzzle states {lacking}, and the file does not.");
        let remark = Remark::at(file.cells_of(&[fact]), message);
        audit.too_weak(accepted, Remark { is_about_givens: true, ..remark });
        break;
    }

    let in_puzzle: HashSet<Lit> = facts.iter().copied().collect();
    let mut extra = file.units.iter().filter(|unit| !in_puzzle.contains(&unit.lits[0]));
    while let Some(unit) = extra.next() {
        ours.deadline.check()?;
        let Some(model) = ours.model(&with_opposite(&facts, unit.lits[0]))? else { continue };
        let grid = file.variables.grid(|lit| model.is_true(lit));
        assert!(
            puzzle.judge(&grid).is_ok() && !model.is_true(unit.lits[0]),
            "a witness does not hold"
        );
        let wrong = [unit].into_iter().chain(extra.filter(|other| !model.is_true(other.lits[0])));
        let said = file.say(unit.lits[0]);
        let message = format!("The clause {} says {said}, which the puzzle does not.", quote(unit));
        let lines = wrong.map(|unit| unit.written.line).collect();
        let remark = Remark::at(file.cells_of(&unit.lits), message);
        audit.too_strong(grid, Remark { lines, is_about_givens: true, ..remark });
        break;
    }
    Ok(())
}

/// The first cell to which the file's unit clauses leave other digits than the puzzle's givens and
/// pencil marks do. Unit clauses that state a variant rule count on both sides.
pub fn first_difference(file: &Submission, puzzle: &Puzzle) -> Option<Cell> {
    let of_rules = file
        .rules
        .iter()
        .filter(|clause| clause.written.literals.len() == 1)
        .map(|unit| unit.lits[0]);
    let of_clues = file.variables.facts(puzzle).map(|(lit, _)| lit);
    let expected = digits_left(file, of_clues.chain(of_rules));
    let found = digits_left(file, file.unit_lits());
    puzzle.shape().cells().find(|&cell| found.get(cell) != expected.get(cell))
}

fn digits_left(file: &Submission, lits: impl IntoIterator<Item = Lit>) -> Marks {
    let mut marks = Marks::full(file.variables.shape());
    for lit in lits {
        let Some((cell, digit)) = file.variables.candidate(lit.var()) else { continue };
        let digit = Digits::only(digit);
        let left =
            if lit.is_positive() { marks.get(cell) & digit } else { marks.get(cell) - digit };
        marks.set(cell, left);
    }
    marks
}

/// A remark if the file's unit clauses plainly clash. Without a puzzle to compare them with, this
/// does not affect the verdict.
pub fn remark(file: &Submission, rules: &Puzzle) -> Option<Remark> {
    let givens = file.givens();
    let is_overruled = |lit: Lit| {
        file.variables
            .candidate(lit.var())
            .is_some_and(|(cell, digit)| (givens.get(cell) == Some(digit)) != lit.is_positive())
    };
    let (problem, lines) = match file.units.iter().find(|unit| is_overruled(unit.lits[0])) {
        Some(unit) => (format!("{} contradicts another", quote(unit)), vec![unit.written.line]),
        None => (rules.with_fitting_givens(givens).clash()?.to_string(), Vec::new()),
    };
    let message = format!(
        "The unit clauses, which are checked only against a puzzle, leave no solution: {problem}."
    );
    Some(Remark { lines, ..Remark::new(message) })
}
