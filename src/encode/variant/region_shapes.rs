//! Adds implied clauses about the regions that `find-regions` leaves to the solver, so that the
//! search is faster.
//!
//! The direct clauses in `connectivity.rs` are complete, but the flood fill fails only once a
//! region is nearly whole. The clauses here rule out a bad shape while few of its cells are known.
//! All of them speak of whether two cells share a region, and none of a region's number, so what
//! the solver learns from them holds however the regions are numbered.

use super::{
    counting,
    integer::{CellValues, Integer},
};
use crate::{
    encode::Formula,
    puzzle::{Amount, Cell},
    sat::{Lit, Stop},
};

/// On a grid of more cells than a 12x12, the implied clauses would take up much of the limit on a
/// formula's size.
const MOST_CELLS: usize = 144;

/// States, for each cell, how large its region is and which cells the region must pass through.
///
/// The cells at one distance from a cell form a *ring* around it. A connected region cannot skip a
/// ring.
pub(super) fn implied(
    formula: &mut Formula,
    values: &mut CellValues,
    labels: &[Cell],
) -> Result<(), Stop> {
    if labels.len() > MOST_CELLS {
        return Ok(());
    }
    let size = formula.shape().digit_count();
    for &centre in labels {
        // This lists the cells that could share a region with the centre, each with the literal
        // that says it does.
        let mut near = Vec::new();
        for &cell in labels {
            if (1..size).contains(&centre.distance_to(cell)) {
                near.push((cell, values.equal(formula, centre, cell)?));
            }
        }
        let members: Vec<Lit> = near.iter().map(|&(_, is_member)| is_member).collect();
        let others = size as i64 - 1;
        Integer::count(formula, &members, &(others..=others))?;

        for radius in 1..size {
            let ring = || near.iter().filter(|&&(cell, _)| centre.distance_to(cell) == radius);
            // If the region does not fit inside the ring, it has a cell on the ring.
            let inside = labels.iter().filter(|&&cell| centre.distance_to(cell) < radius).count();
            if inside < size {
                formula.clause(ring().map(|&(_, is_member)| is_member))?;
            }
            // A path to a member beyond the ring crosses it, and has fewer steps than the region
            // has cells.
            let beyond = near.iter().filter(|&&(cell, _)| centre.distance_to(cell) > radius);
            for &(far, is_member) in beyond {
                let crossings = ring().filter(|&&(cell, _)| radius + cell.distance_to(far) < size);
                formula.implies(is_member, crossings.map(|&(_, is_crossed)| is_crossed))?;
            }
        }
    }
    Ok(())
}

/// Encodes how many regions these labels belong to, by counting each label that equals no earlier
/// one.
pub(super) fn count_regions(
    formula: &mut Formula,
    values: &mut CellValues,
    labels: &[Cell],
    amount: Amount,
) -> Result<(), Stop> {
    let mut is_new: Vec<Lit> = Vec::new();
    for (position, &label) in labels.iter().enumerate() {
        let mut repeats = Vec::with_capacity(position);
        for &earlier in &labels[..position] {
            repeats.push(values.equal(formula, earlier, label)?);
        }
        is_new.push(!formula.any_of(&repeats)?);
    }
    counting::Bounds::of(formula, values, amount)?.confine_number_of(formula, &is_new)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::{
        encode::{Meter, Strength, Style, encode},
        puzzle::Puzzle,
        sat::{Deadline, Models},
    };

    /// Every way to cut a grid into connected regions that hold each digit once. A region is a bit
    /// set of cells.
    fn partitions(size: usize, digits: &[usize]) -> Vec<Vec<u64>> {
        let members = |region: u64| (0..digits.len()).filter(move |cell| region >> cell & 1 == 1);
        let touch =
            |a: usize, b: usize| (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1;
        let can_join = |region, cell| {
            members(region).any(|member| touch(member, cell))
                && members(region).all(|m| digits[m] != digits[cell])
        };
        let mut regions = BTreeSet::from_iter((0..digits.len()).map(|cell| 1 << cell));
        for _ in 1..size {
            let grown = |region| {
                (0..digits.len())
                    .filter(move |&c| can_join(region, c))
                    .map(move |c| region | 1 << c)
            };
            regions = regions.into_iter().flat_map(grown).collect();
        }
        let mut partitions = vec![Vec::new()];
        for _ in 0..size {
            let extended = |partition: Vec<u64>| {
                let used: u64 = partition.iter().sum();
                let fits = move |region: &&u64| {
                    *region & used == 0 && region.trailing_zeros() == used.trailing_ones()
                };
                regions.iter().filter(fits).map(move |&region| [&partition[..], &[region]].concat())
            };
            partitions = partitions.into_iter().flat_map(extended).collect();
        }
        partitions
    }

    /// A solution's regions are not counted apart from its grid, so this counts the models of the
    /// clauses themselves.
    #[test]
    fn the_clauses_allow_every_partition_and_no_other() {
        for (size, shift) in [(4, 1), (4, 2), (5, 1), (5, 2), (6, 3)] {
            let digits = Vec::from_iter(
                (0..size * size).map(|cell| (cell / size * shift + cell % size) % size + 1),
            );
            let all = partitions(size, &digits);
            let grid = String::from_iter(digits.iter().map(usize::to_string));
            assert!(all.len() > 1);
            let corner = 0b11 << size | 0b11;
            for regions_in_corner in [1..=4, 2..=2, 3..=4] {
                let (least, most) = regions_in_corner.clone().into_inner();
                let text = format!(
                    "satdoku 1\n{grid}\nno-rows-or-columns\nno-regions\n\
                     extra a {size}x{size} 1-{size}\nfind-regions a.r1c1:r{size}c{size}\n\
                     count {least}-{most} distinct in a.r1c1:r2c2"
                );
                let puzzle: Puzzle = text.parse().unwrap();
                let in_corner = |partition: &Vec<u64>| {
                    partition.iter().filter(|&region| region & corner != 0).count()
                };
                let expected = all
                    .iter()
                    .filter(|partition| regions_in_corner.contains(&in_corner(partition)))
                    .count();
                for strength in [Strength::Direct, Strength::Tuned] {
                    let style = Style { strength, ..Style::default() };
                    let formula = encode(&puzzle, style, Meter::until(&Deadline::default()));
                    let given = |(cell, digit)| vec![(cell * size + digit) as i64];
                    let mut clauses = Vec::from_iter(digits.iter().copied().enumerate().map(given));
                    formula.cnf().for_each_clause(|lits| {
                        clauses.push(lits.iter().map(|l| l.to_dimacs()).collect())
                    });
                    assert_eq!(
                        Models::new(clauses, 2 * size.pow(3)).unwrap().count(),
                        expected,
                        "{strength:?}\n{text}"
                    );
                }
            }
        }
    }
}
