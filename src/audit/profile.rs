//! Describes a file that has passed its audit.
//!
//! The file's clauses go in, and a [`Profile`] comes out. It tells how many clauses there are of
//! each kind, which textbook encoding they match, and how many cells unit propagation fills with
//! them, next to our own encodings.

use std::collections::HashSet;

use super::{
    counting::{Facts, Family, Group, Place},
    outcome::{Mark, Profile, Remark, Tally},
    premise::Premise,
    submission::{Stated, Submission},
};
use crate::{
    encode::{Encoding, Variables},
    puzzle::{Cell, Digit, Grid, Puzzle},
    sat::{Deadline, Lit, Propagator, Stop},
    solve,
};

/// A harmless remark for each family of clauses that the file states only in part. "Each cell has a
/// digit" is so usual that it gets one even if it is missing altogether.
pub fn omissions(stated: &Facts) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for family in Family::ALL {
        let share = stated.share(family);
        let is_expected = share > 0.0 || family == Family::CELLS_FILLED;
        if is_expected && share < 1.0 {
            let says = family.says();
            let places = stated.name(&stated.open(family));
            let message = format!(
                "The clauses for \"{says}\" are missing or incomplete for {places}. \
                 The others imply them."
            );
            remarks.push(Remark { kind: Mark::Correct, message, lines: Vec::new() });
        }
    }
    remarks
}

impl Profile {
    pub(super) fn of(
        file: &Submission,
        rules: &Puzzle,
        stated: &Facts,
        ours: &mut Premise,
    ) -> Result<Self, Stop> {
        let mut theirs = Premise::new(file.cnf(&ours.deadline)?, &ours.deadline);
        let Census { families, auxiliary, repeated, redundant } =
            Census::of(file, rules, stated, &ours.deadline)?;
        let mut givens = file.givens();
        if givens.filled().next().is_none() {
            givens = sample(ours, file.variables)?;
        }
        let puzzle = rules.with_fitting_givens(givens);
        let open_cells = puzzle.givens().open_count();
        let propagation = cells_filled(&puzzle, &mut theirs)?;
        let encoding = textbook(stated, &mut theirs, rules);
        Ok(Self { encoding, families, auxiliary, repeated, redundant, open_cells, propagation })
    }
}

/// The counts of a file's clauses, as [`Profile`] describes them.
struct Census {
    families: Vec<Tally>,
    auxiliary: usize,
    repeated: usize,
    redundant: usize,
}

impl Census {
    fn of(
        file: &Submission,
        rules: &Puzzle,
        stated: &Facts,
        deadline: &Deadline,
    ) -> Result<Self, Stop> {
        /// The positions in the list of tallies that follow those of the four families.
        const WITH_AUXILIARY: usize = 4;
        const OTHERS: usize = 5;

        let mut groups_of = vec![Vec::new(); file.variables.count()];
        for group in &stated.groups {
            for lit in &group.lits {
                groups_of[lit.var().index()].push(group);
            }
        }
        // A basis is two families that imply the other two, so that further clauses are redundant.
        let bases = [
            [Family::CELLS_FILLED, Family::HOUSES_LIMITED],
            [Family::CELLS_LIMITED, Family::HOUSES_FILLED],
        ];
        let basis =
            bases.into_iter().find(|basis| basis.iter().all(|&family| stated.share(family) == 1.0));

        let names =
            Family::ALL.map(Family::says).into_iter().chain(["with auxiliary variables", "others"]);
        let mut families: Vec<Tally> =
            names.map(|name| Tally { name: name.into(), count: 0 }).collect();
        let mut seen = HashSet::new();
        let mut auxiliary = HashSet::new();
        let mut repeated = 0;
        let mut redundant = 0;
        for (step, clause) in file.rules.iter().enumerate() {
            deadline.check_at(step)?;
            let family = family_of(clause, &groups_of);
            let has_auxiliary = file.has_auxiliary(clause);
            // A unit clause on an auxiliary variable often just fixes an unused number, so it
            // counts under "others".
            if let Some(position) = Family::ALL.iter().position(|&each| Some(each) == family) {
                families[position].count += 1;
            } else if has_auxiliary && clause.lits.len() > 1 {
                families[WITH_AUXILIARY].count += 1;
                let vars = clause.lits.iter().map(|lit| lit.var());
                auxiliary.extend(vars.filter(|var| var.index() >= file.variables.count()));
            } else {
                families[OTHERS].count += 1;
            }
            if !seen.insert(&clause.lits) {
                repeated += 1;
            } else if let Some(basis) = basis {
                let is_redundant = match family {
                    Some(family) => !basis.contains(&family),
                    None => !has_auxiliary && !rules.is_variant(),
                };
                redundant += usize::from(is_redundant);
            }
        }
        families.push(Tally { name: "givens".into(), count: file.units.len() });
        families.retain(|family| family.count > 0);
        Ok(Self { families, auxiliary: auxiliary.len(), repeated, redundant })
    }
}

/// The textbook family of which the clause is a member, if any. `groups_of` has, for each
/// candidate, the groups that it is in.
fn family_of(clause: &Stated, groups_of: &[Vec<&Group>]) -> Option<Family> {
    let lits = &clause.lits;
    let groups = groups_of.get(lits.first()?.var().index())?;
    let has_them_all =
        |group: &&&Group| lits.iter().all(|lit| group.lits.contains(&lit.var().positive()));
    let group = groups.iter().find(has_them_all)?;
    let (filled, limited) = match group.place {
        Place::Cell(_) => (Family::CELLS_FILLED, Family::CELLS_LIMITED),
        Place::House(..) => (Family::HOUSES_FILLED, Family::HOUSES_LIMITED),
    };
    if lits.len() == group.lits.len() && lits.iter().all(|lit| lit.is_positive()) {
        Some(filled)
    } else if lits.len() == 2 && lits.iter().all(|lit| !lit.is_positive()) {
        Some(limited)
    } else {
        None
    }
}

/// How many of the puzzle's open cells unit propagation fills: with the file's clauses, and then
/// with each of our encodings. One that meets a conflict is left out.
fn cells_filled(puzzle: &Puzzle, theirs: &mut Premise) -> Result<Vec<Tally>, Stop> {
    let variables = Variables::of(puzzle.shape());
    let open_cells = puzzle.givens().open_count();
    let filled =
        |state: &Propagator| open_cells - variables.grid(|lit| state.is_true(lit)).open_count();
    let mut tallies = Vec::new();
    let givens = variables.of_grid(puzzle.givens());
    if let Some(count) = theirs.supposing(givens, |state| filled(state)) {
        tallies.push(Tally { name: "file".into(), count });
    }
    for &encoding in Encoding::ALL {
        theirs.deadline.check()?;
        if let Some(state) = solve::propagate(puzzle, encoding.into(), &theirs.deadline)? {
            tallies.push(Tally { name: encoding.to_string(), count: filled(&state) });
        }
    }
    Ok(tallies)
}

/// The textbook encoding that has the same families of clauses as the file, if one does.
fn textbook(stated: &Facts, theirs: &mut Premise, rules: &Puzzle) -> Option<Encoding> {
    match Family::ALL.map(|family| stated.share(family) > 0.5) {
        [true, false, true, false] => Some(Encoding::Minimal),
        [true, true, true, false] => Some(Encoding::Efficient),
        [true, true, true, true] if finds_locked_candidates(theirs, rules) => Some(Encoding::Triad),
        [true, true, true, true] => Some(Encoding::Extended),
        [_, true, false, true] => Some(Encoding::ExactCell),
        _ => None,
    }
}

/// Whether unit propagation finds locked candidates. One case is tested: if row 1 can have its
/// first digit only in box 1, then r2c1 must lose that digit.
fn finds_locked_candidates(theirs: &mut Premise, rules: &Puzzle) -> bool {
    let shape = rules.shape();
    let first =
        |row, column| Variables::of(shape).holds(Cell::at(row, column), Digit::from_index(0));
    let outside = (shape.box_columns() + 1..=shape.size()).map(|column| !first(1, column));
    shape.has_boxes()
        && !rules.is_variant()
        && theirs.supposing(outside, |state| state.is_false(first(2, 1))) == Some(true)
}

/// Makes a sample puzzle. It takes givens from one solution, in a scattered order, until unit
/// propagation on the extended encoding fills the rest.
fn sample(ours: &mut Premise, variables: Variables) -> Result<Grid, Stop> {
    const SCATTER: usize = 2_654_435_761;
    let Some(model) = ours.model(&[])? else { return Ok(Grid::empty(variables.shape())) };
    let mut solution: Vec<Lit> = variables.all().filter(|&lit| model.is_true(lit)).collect();
    solution.sort_by_key(|lit| lit.code().wrapping_mul(SCATTER) as u32);
    let givens = ours.supposing([], |state| {
        solution.retain(|&lit| !state.is_true(lit) && state.assume(lit).is_ok());
        variables.grid(|lit| solution.contains(&lit))
    });
    Ok(givens.expect("the rules have a model"))
}
