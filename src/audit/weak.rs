//! Checks whether the audited file is too weak: whether it has a model that is not a valid
//! solution.
//!
//! For each of the four basic rules (a [`Family`]), the solver looks for a model of the file that
//! breaks it, such as one with two 5s in a row. Then [`variants`] checks the other rules. Each
//! fault is added to the audit, with a message that says which clauses are missing.

use super::{
    counting::{Bound, Facts, Family, Group, Place},
    outcome::{Audit, Remark},
    premise::{Premise, TUNING},
    stray_houses::add_stray_houses,
    submission::{Submission, some_of},
    variants,
};
use crate::{
    puzzle::{Marks, Puzzle},
    sat::{Lit, Model, Propagator, SatSolver, Stop, Tuning},
};

/// The solver's effort limit for the first try at a family, in bytes of proof. An allowance for
/// loading the clauses is added to it.
const FIRST_EFFORT: usize = 1 << 20;
/// For how many groups we first look for a counterexample that is close to a known solution.
const NEAR_MISSES: usize = 64;

/// Reports each family that the file fails to enforce. The missing clauses are then added to
/// `theirs`, so that one mistake is not reported again through its consequences.
pub fn examine(
    file: &Submission,
    rules: &Puzzle,
    stated: &Facts,
    solution: Option<&Model>,
    theirs: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let mut facts = stated.clone();
    facts.settle(stated.clone(), theirs)?;
    if !rules.rules().is_empty() || Family::ALL.iter().any(|&family| facts.share(family) < 1.0) {
        add_stray_houses(&facts, theirs, rules)?;
    }
    // The families that the author meant to write come first.
    let minimal = [Family::CELLS_FILLED, Family::HOUSES_LIMITED];
    let exact_cell = [Family::CELLS_LIMITED, Family::HOUSES_FILLED];
    let mut pending = if stated.share(Family::HOUSES_FILLED) > 0.5 {
        [exact_cell, minimal].concat()
    } else {
        [minimal, exact_cell].concat()
    };
    pending.sort_by_key(|&family| stated.share(family) == 0.0);
    // One family may be hard to prove while another is easily broken, so they take turns, with more
    // effort each time.
    let mut effort = FIRST_EFFORT;
    while !pending.is_empty() {
        for family in std::mem::take(&mut pending) {
            let open = facts.open(family);
            let groups: Vec<&Group> = open.iter().map(|&group| &facts.groups[group]).collect();
            // Where cells may take several digits, a solver that guesses true would fill them all.
            let tuning = Tuning { guess_true: facts.share(Family::CELLS_LIMITED) == 1.0, ..TUNING };
            let found = if groups.is_empty() {
                Ok(None)
            } else {
                let formula = breaking(theirs, &groups, family.bound);
                find_model(formula, &groups, solution, file, tuning, effort)
            };
            match found {
                Ok(None) => {}
                Ok(Some(model)) => {
                    let accepted = file.accepted(&model);
                    let fault =
                        groups.iter().find_map(|group| fault(group, family.bound, file, &accepted));
                    let mut fault = fault.expect("the model breaks one of the groups");
                    fault.message += &format!(" {}", facts.shortfall(family, &open));
                    audit.too_weak(accepted, fault);
                }
                Err(Stop::OutOfEffort) => {
                    theirs.deadline.check()?;
                    pending.push(family);
                    continue;
                }
                Err(stop) => return Err(stop),
            }
            let earlier = facts.clone();
            facts.grant(family);
            facts.settle(earlier, theirs)?;
        }
        if audit.accepts.is_some() && !pending.is_empty() {
            // The file is known to be too weak, so stop trying and add the undecided families. The
            // check of variant rules needs every model to be a solved grid.
            let earlier = facts.clone();
            for family in pending.drain(..) {
                facts.grant(family);
            }
            facts.settle(earlier, theirs)?;
        }
        effort = effort.saturating_mul(8);
    }
    variants::examine(file, rules, theirs, audit)
}

/// The formula, plus clauses that make at least one of the groups break its bound. Each group gets
/// a selector variable, which forces that group to break it.
fn breaking(formula: &Premise, groups: &[&Group], bound: Bound) -> Premise {
    formula.with(|cnf| {
        let selectors: Vec<Lit> = groups.iter().map(|_| cnf.fresh()).collect();
        for (group, &selector) in groups.iter().zip(&selectors) {
            for &lit in &group.lits {
                // To break "at least one", make every literal false. To break "at most one", say
                // for each literal that one of the others is true, which takes two true literals.
                match bound {
                    Bound::AtLeastOne => cnf.add_clause([!selector, !lit]),
                    Bound::AtMostOne => {
                        let replaced = |&other: &Lit| if other == lit { !selector } else { other };
                        cnf.add_clause(group.lits.iter().map(replaced));
                    }
                }
            }
        }
        cnf.add_clause(selectors);
    })
}

/// A model, if possible one that differs from the solution only in the cells of one group.
///
/// That is easier to read, and far easier to find where the file leaves much to counting.
fn find_model(
    mut formula: Premise,
    groups: &[&Group],
    solution: Option<&Model>,
    file: &Submission,
    tuning: Tuning,
    effort: usize,
) -> Result<Option<Model>, Stop> {
    let variables = file.variables;
    let deadline = formula.deadline.clone();
    let solve = |state: &Propagator| {
        let effort = effort.saturating_add(16 * state.cnf().clause_count());
        SatSolver::with_effort(state, tuning, &deadline, Some(effort))?.solve()
    };
    let cell_of = |lit: &Lit| variables.candidate(lit.var()).map(|(cell, _)| cell);
    if let Some(solution) = solution {
        for group in groups.iter().take(NEAR_MISSES) {
            let free: Vec<_> = group.lits.iter().map(cell_of).collect();
            let kept = variables.all().filter(|lit| !free.contains(&cell_of(lit)));
            let kept = kept.map(|lit| solution.agreeing(lit));
            match formula.supposing(kept, |state| solve(state)) {
                None | Some(Ok(None)) => {}
                Some(Ok(model)) => return Ok(model),
                Some(Err(Stop::OutOfEffort)) => break,
                Some(Err(stop)) => return Err(stop),
            }
        }
    }
    match &formula.state {
        Some(state) => solve(state),
        None => Ok(None),
    }
}

/// How the candidates break a group's bound, if they do.
fn fault(group: &Group, bound: Bound, file: &Submission, accepted: &Marks) -> Option<Remark> {
    let candidates = group.lits.iter().filter_map(|lit| file.variables.candidate(lit.var()));
    let held: Vec<_> =
        candidates.filter(|&(cell, digit)| accepted.get(cell).contains(digit)).collect();
    let mut cells = file.cells_of(&group.lits);
    let message = match (bound, group.place, &held[..]) {
        (Bound::AtLeastOne, Place::Cell(cell), []) => format!("Nothing makes {cell} hold a digit."),
        (Bound::AtLeastOne, Place::House(house, digit), []) => {
            format!("Nothing puts {digit} in {house}.")
        }
        (Bound::AtMostOne, Place::Cell(cell), [_, _, ..]) => {
            let digits = some_of(held.iter().map(|(_, digit)| digit.to_string()));
            format!("Nothing keeps {cell} from holding {digits} at once.")
        }
        (Bound::AtMostOne, Place::House(house, digit), &[(first, _), (second, _), ..]) => {
            cells = vec![first, second];
            format!("Nothing keeps two {digit}s out of {house}, as at {first} and {second}.")
        }
        _ => return None,
    };
    Some(Remark::at(cells, message))
}
