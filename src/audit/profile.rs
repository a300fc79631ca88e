//! Describes a file that has passed its audit.
//!
//! The file's clauses go in, and a [`Profile`] comes out. It tells how many clauses there are of
//! each kind, which textbook encoding they match, and how many cells unit propagation fills with
//! them, next to our own encodings.

use std::collections::HashSet;

use super::{
    counting::{Facts, Family, Place},
    outcome::{Mark, Profile, Remark, Tally},
    premise::Premise,
    submission::{Stated, Submission},
};
use crate::{
    encode::{Encoding, Variables},
    puzzle::{Cell, Digit, Grid, Puzzle},
    sat::{Lit, Propagator, Stop},
    solve,
};

/// A harmless remark for each family of clauses that the file states only in part. "Each cell has a
/// digit" is so usual that it gets one even if it is missing altogether.
pub fn omissions(stated: &Facts) -> impl Iterator<Item = Remark> {
    let partial = Family::ALL.into_iter().filter(|&family| {
        (stated.share(family) > 0.0 || family == Family::CELLS_FILLED) && stated.share(family) < 1.0
    });
    partial.map(|family| {
        let says = family.says();
        let places = stated.name(&stated.open(family));
        let message =
            format!("The clauses for \"{says}\" are missing or incomplete for {places}. The others imply them.");
        Remark { kind: Mark::Correct, message, lines: Vec::new() }
    })
}

impl Profile {
    pub(super) fn of(
        file: &Submission,
        rules: &Puzzle,
        stated: &Facts,
        ours: &mut Premise,
    ) -> Result<Self, Stop> {
        let mut theirs = Premise::new(file.cnf(&ours.deadline)?, &ours.deadline);
        let mut groups_of = vec![Vec::new(); file.variables.count()];
        for group in &stated.groups {
            group.lits.iter().for_each(|lit| groups_of[lit.var().index()].push(group));
        }
        let family_of =
            |clause: &Stated| {
                let is_all = |sign: bool| clause.lits.iter().all(|lit| lit.is_positive() == sign);
                let groups = groups_of.get(clause.lits.first()?.var().index())?;
                let group = groups.iter().find(|group| {
                    clause.lits.iter().all(|lit| group.lits.contains(&lit.var().positive()))
                })?;
                let [filled, limited] = match group.place {
                    Place::Cell(_) => [Family::CELLS_FILLED, Family::CELLS_LIMITED],
                    Place::House(..) => [Family::HOUSES_FILLED, Family::HOUSES_LIMITED],
                };
                (is_all(true) && clause.lits.len() == group.lits.len())
                    .then_some(filled)
                    .or((is_all(false) && clause.lits.len() == 2).then_some(limited))
            };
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
            ours.deadline.check_at(step)?;
            let family = family_of(clause);
            let has_auxiliary = file.has_auxiliary(clause);
            let position = Family::ALL.iter().position(|&each| Some(each) == family);
            // A unit clause on an auxiliary variable often just fixes an unused number, so it
            // counts under "others".
            let uses_auxiliary = has_auxiliary && clause.lits.len() > 1;
            families[position.unwrap_or(if uses_auxiliary { 4 } else { 5 })].count += 1;
            auxiliary.extend(
                clause
                    .lits
                    .iter()
                    .map(|lit| lit.var())
                    .filter(|var| uses_auxiliary && var.index() >= file.variables.count()),
            );
            if !seen.insert(&clause.lits) {
                repeated += 1;
            } else if let Some(basis) = basis {
                redundant +=
                    usize::from(family.map_or(!has_auxiliary && !rules.is_variant(), |family| {
                        !basis.contains(&family)
                    }));
            }
        }
        families.push(Tally { name: "givens".into(), count: file.units.len() });
        families.retain(|family| family.count > 0);

        let givens = Some(file.givens()).filter(|givens| givens.filled().next().is_some());
        let puzzle = rules.with_givens(givens.map_or_else(|| sample(ours, file.variables), Ok)?);
        let open_cells = puzzle.givens().open_count();
        let filled = |state: &Propagator| {
            open_cells - file.variables.grid(|lit| state.is_true(lit)).open_count()
        };
        let count =
            theirs.supposing(file.variables.of_grid(puzzle.givens()), |state| filled(state));
        let mut propagation =
            Vec::from_iter(count.map(|count| Tally { name: "file".into(), count }));
        for &encoding in Encoding::ALL {
            ours.deadline.check()?;
            let state = solve::propagate(&puzzle, encoding.into(), &ours.deadline)?;
            propagation.extend(
                state.map(|state| Tally { name: encoding.to_string(), count: filled(&state) }),
            );
        }
        let encoding = textbook(stated, &mut theirs, rules);
        Ok(Self {
            encoding,
            families,
            auxiliary: auxiliary.len(),
            repeated,
            redundant,
            open_cells,
            propagation,
        })
    }
}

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
        |row, column| Variables::of(shape).holds(Cell::new(row, column), Digit::from_index(0));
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
