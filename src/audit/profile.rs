//! Describes a file that has passed its audit.
//!
//! The file's clauses go in, and a [`Profile`] comes out. It tells how many clauses there are of
//! each kind, which textbook encoding they match, and how many cells unit propagation fills with
//! them, next to our own encodings.

use std::collections::{HashMap, HashSet};

use super::{
    counting::{Bound, Facts, Family, Group, Place},
    outcome::{Profile, Remark, Tally},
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
            let shortfall = stated.shortfall(family, &stated.open(family));
            remarks.push(Remark::new(format!("{shortfall} The others imply them.")));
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
        const WITH_AUXILIARY: &str = "with auxiliary variables";
        const OTHERS: &str = "others";

        let mut groups_of = vec![Vec::new(); file.variables.count()];
        for group in &stated.groups {
            for lit in &group.lits {
                groups_of[lit.var().index()].push(group);
            }
        }
        let basis = basis_of(stated);
        let mut families = Vec::new();
        for family in Family::ALL {
            for group in stated.of(family) {
                tally(&mut families, &stated.groups[group].place.family_name(family.bound), 0);
            }
        }
        for name in [WITH_AUXILIARY, OTHERS] {
            tally(&mut families, name, 0);
        }

        let mut times_seen = HashMap::new();
        let mut auxiliary = HashSet::new();
        let mut repeated = 0;
        let mut redundant = 0;
        for (step, clause) in file.rules.iter().enumerate() {
            deadline.check_at(step)?;
            let earlier: &mut usize = times_seen.entry(&clause.lits).or_default();
            let textbook = textbook_family(clause, *earlier, &groups_of);
            let has_auxiliary = file.has_auxiliary(clause);
            // A unit clause on an auxiliary variable often just fixes an unused number, so it
            // counts under "others".
            if let Some((family, place)) = textbook {
                tally(&mut families, &place.family_name(family.bound), 1);
            } else if has_auxiliary && clause.lits.len() > 1 {
                tally(&mut families, WITH_AUXILIARY, 1);
                let vars = clause.lits.iter().map(|lit| lit.var());
                auxiliary.extend(vars.filter(|var| var.index() >= file.variables.count()));
            } else {
                tally(&mut families, OTHERS, 1);
            }
            if *earlier > 0 {
                repeated += 1;
            } else if let Some(basis) = basis {
                let is_redundant = match textbook {
                    Some((family, _)) => !basis.contains(&family),
                    None => !has_auxiliary && !rules.is_variant(),
                };
                redundant += usize::from(is_redundant);
            }
            *earlier += 1;
        }
        tally(&mut families, "givens", file.units.len());
        families.retain(|family| family.count > 0);
        Ok(Self { families, auxiliary: auxiliary.len(), repeated, redundant })
    }
}

fn tally(tallies: &mut Vec<Tally>, name: &str, count: usize) {
    match tallies.iter_mut().find(|tally| tally.name == name) {
        Some(tally) => tally.count += count,
        None => tallies.push(Tally { name: name.to_owned(), count }),
    }
}

/// The families of the minimal encoding, or else of the exact-cell one, if the file has all that
/// either needs. Further clauses are redundant.
fn basis_of(stated: &Facts) -> Option<&'static [Family]> {
    let is_whole = |family| stated.share(family) == 1.0;
    if is_whole(Family::CELLS_FILLED) && is_whole(Family::HOUSES_LIMITED) {
        Some(&[Family::CELLS_FILLED, Family::HOUSES_LIMITED])
    } else if is_whole(Family::CELLS_LIMITED) && is_whole(Family::HOUSES_FILLED) {
        Some(&[Family::CELLS_FILLED, Family::CELLS_LIMITED, Family::HOUSES_FILLED])
    } else {
        None
    }
}

/// The textbook family of which the clause is a member, if any, and its place. `groups_of` has, for
/// each candidate, the groups that it is in.
///
/// A pair in both a row and a box is often written for each. So it counts for the row at first, and
/// for the box if it has been seen `earlier`.
fn textbook_family(
    clause: &Stated,
    earlier: usize,
    groups_of: &[Vec<&Group>],
) -> Option<(Family, Place)> {
    let lits = &clause.lits;
    let groups = groups_of.get(lits.first()?.var().index())?;
    let has_them_all =
        |group: &&&Group| lits.iter().all(|lit| group.lits.contains(&lit.var().positive()));
    let group = groups.iter().filter(has_them_all).take(earlier + 1).last()?;
    let bound = if lits.len() == group.lits.len() && lits.iter().all(|lit| lit.is_positive()) {
        Bound::AtLeastOne
    } else if lits.len() == 2 && lits.iter().all(|lit| !lit.is_positive()) {
        Bound::AtMostOne
    } else {
        return None;
    };
    Some((Family { is_of_cells: matches!(group.place, Place::Cell(_)), bound }, group.place))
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
