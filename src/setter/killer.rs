//! Generates killer Sudokus, in which cages with totals take the place of givens.
//!
//! A solved grid goes in, and is cut into cages at random. While the cages allow a second solution,
//! we pick a cell where the two differ, and cut the cages around it afresh. What comes out has that
//! grid as its only solution.

use std::collections::BTreeSet;

use rand_chacha::{ChaCha8Rng, rand_core::Rng};

use super::{Setter, shuffle::shuffle};
use crate::{
    puzzle::{Cell, Grid, Puzzle, Rule, RuleKind},
    sat::Stop,
};

/// The target size of each cage is drawn from this list, so sizes that are repeated are more
/// likely.
const SIZES: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 5];
/// After this many new cuts for each grid, a cell in which solutions differ gets a cage of its own.
/// That acts as a given, and makes sure that the loop ends.
const PATIENT_CUTS: usize = 40;

impl Setter {
    /// A puzzle without givens that has the frame's rules, a cage on every cell, and only this
    /// solution.
    pub(super) fn killer(
        &self,
        frame: &Puzzle,
        solution: &Grid,
        random: &mut ChaCha8Rng,
    ) -> Result<Puzzle, Stop> {
        let shape = frame.shape();
        let mut cages = cut(shape.cells().collect(), solution, random);
        let patient_cuts = PATIENT_CUTS * shape.grid_count();
        let mut cuts = 0;
        loop {
            let mut puzzle = frame.with_fitting_givens(Grid::empty(shape));
            cages.sort();
            for cells in &cages {
                let total = cells
                    .iter()
                    .filter_map(|&cell| solution.get(cell))
                    .map(|digit| u32::from(digit.get()))
                    .sum();
                puzzle
                    .add_rule(Rule::new(RuleKind::Cage(Some(total)), cells.clone()))
                    .expect("a solution has this total");
            }
            let answer = self.solver().check(&puzzle).known()?;
            let differs = |cell: &Cell| {
                answer.solutions().any(|other| other.get(*cell) != solution.get(*cell))
            };
            let Some(open) = shape.cells().find(differs) else {
                return Ok(puzzle);
            };
            cuts += 1;
            let is_near =
                |cell: &Cell| *cell == open || (cuts <= patient_cuts && cell.touches(open));
            let mut loose = BTreeSet::from_iter(
                cages.extract_if(.., |cells| cells.iter().any(is_near)).flatten(),
            );
            if cuts > patient_cuts && loose.remove(&open) {
                cages.push(vec![open]);
            }
            cages.extend(cut(loose, solution, random));
        }
    }
}

/// Cuts the cells into random cages, each connected through shared edges and without a repeated
/// digit.
fn cut(mut loose: BTreeSet<Cell>, solution: &Grid, random: &mut ChaCha8Rng) -> Vec<Vec<Cell>> {
    let fits = |cage: &[Cell], cell: Cell| {
        cage.iter().any(|own| own.is_beside(cell))
            && cage.iter().all(|&own| solution.get(own) != solution.get(cell))
    };
    let mut cages: Vec<Vec<Cell>> = Vec::new();
    while let Some(first) = loose.pop_first() {
        let mut cage = vec![first];
        for _ in 1..SIZES[random.next_u32() as usize % SIZES.len()] {
            let mut next = Vec::from_iter(loose.iter().copied().filter(|&cell| fits(&cage, cell)));
            shuffle(&mut next, random);
            if let Some(cell) = next.pop() {
                loose.remove(&cell);
                cage.push(cell);
            }
        }
        // A cage of one cell would be a given, so it joins the smallest neighbouring cage that can
        // take it.
        let hosts = cages.iter_mut().filter(|other| fits(other, first));
        if cage.len() == 1
            && let Some(host) = hosts.min_by_key(|other| other.len())
        {
            host.push(first);
        } else {
            cages.push(cage);
        }
    }
    for cage in &mut cages {
        cage.sort();
    }
    cages
}
