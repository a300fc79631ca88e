//! Finds single variant clues, such as a dot or a small cage, that would make a puzzle unique.
//!
//! Each small shape through a cell that varies gets the clue that one solution has there. If another
//! known solution obeys it too, it is no fix. Otherwise the solver decides.

use std::collections::{BTreeSet, HashSet};

use super::{
    ClueKind,
    form::{Room, room_of},
    obeys,
};
use crate::{
    puzzle::{Cell, Clue, Grid, Puzzle, Shape, Verdict},
    sat::Stop,
    solve::Solver,
};

/// How many solutions the clues are read off.
const SOLUTIONS: usize = 32;
/// How many fixes of one kind are offered.
const MOST_FIXES: usize = 8;
/// How many clues of one kind are put to the solver.
const MOST_CHECKS: usize = 300;
/// The most cells of a line or a cage.
const LARGEST: usize = 4;

/// Adds the fixes of each kind to the list, the smallest first.
pub fn single_fixes(
    puzzle: &Puzzle,
    open_cells: &[Cell],
    kinds: &[ClueKind],
    solver: &Solver,
    fixes: &mut Vec<Clue>,
) -> Result<(), Stop> {
    let sample: Vec<Grid> = solver.solutions(puzzle).take(SOLUTIONS).collect::<Result<_, _>>()?;
    let mut known = sample.clone();
    let taken = BTreeSet::from_iter(puzzle.rules().iter().flat_map(room_of));
    for kind in kinds {
        let most = fixes.len() + MOST_FIXES;
        let mut tried = HashSet::new();
        let shapes = small_shapes(kind, open_cells, &taken, puzzle.shape());
        let pairs = shapes.iter().flat_map(|cells| sample.iter().map(move |grid| (cells, grid)));
        for (cells, solution) in pairs {
            solver.deadline().check()?;
            if fixes.len() == most || tried.len() == MOST_CHECKS {
                break;
            }
            let Some(rule) = kind.read_off(cells, solution, puzzle) else { continue };
            let is_shared =
                known.iter().any(|other| other != solution && obeys(other, &rule, puzzle));
            let mut fixed = puzzle.clone();
            if is_shared || fixed.add_rule(rule.clone()).is_err() || !tried.insert(rule.clone()) {
                continue;
            }
            let answer = solver.check(&fixed).known()?;
            if answer.verdict() == Verdict::Unique {
                fixes.push(Clue::Rule(rule));
            } else {
                known.extend(answer.solutions().cloned());
            }
        }
    }
    Ok(())
}

/// The shapes through the cells that have room on the board, the smallest first.
fn small_shapes(
    kind: &ClueKind,
    cells: &[Cell],
    taken: &BTreeSet<Room>,
    shape: Shape,
) -> Vec<Vec<Cell>> {
    let form = kind.form;
    let has_room = |cells: &Vec<Cell>| form.room(cells).iter().all(|room| !taken.contains(room));
    let least = form.sizes(shape).first().copied().unwrap_or(0);
    let seeds = cells.iter().flat_map(|&cell| form.seeds(cell, shape));
    let mut layer = BTreeSet::from_iter(seeds.filter(has_room));
    let mut shapes = Vec::new();
    while !layer.is_empty() {
        shapes.extend(layer.iter().filter(|cells| cells.len() >= least).cloned());
        let growing = layer.iter().filter(|cells| cells.len() < LARGEST);
        layer = growing.flat_map(|cells| form.extensions(cells, shape)).filter(has_room).collect();
    }
    shapes
}
