//! Derives new sums by adding and subtracting the puzzle's sums and the fixed totals of houses.
//!
//! A 9x9 row totals 45, so if cages with totals 20 and 18 cover exactly eight of its cells, the
//! ninth holds 7. Killer solvers call such a leftover cell an *innie*, and one that sticks out of
//! the house an *outie*. A SAT solver cannot add two equations, so without these redundant sums it
//! would have to rediscover them case by case.

use std::collections::BTreeSet;

use super::sight::Sight;
use crate::{
    encode::Formula,
    puzzle::{Cell, Shape, rule::Equation},
    sat::Stop,
};

/// The most cells that a sum of innies and outies may have. Longer ones are not worth their
/// clauses.
const MAX_LEFTOVER: usize = 5;
/// How many sums may be merged into one.
const MAX_MERGED: usize = 5;
/// The most cells that a merged sum may have.
const MAX_MERGED_CELLS: usize = 18;
/// How many merged sums are kept, the shortest first.
const MERGED_KEPT: usize = 12;
/// How many merges are tried, however many sums there are.
const MERGE_BUDGET: usize = 5_000;

/// An equation that follows from others.
#[derive(Clone, Debug)]
pub struct Derived {
    pub equation: Equation,
    /// The equations that were added or subtracted to get it. Each is a known sum, or the total of
    /// a house.
    pub sources: Vec<Equation>,
}

/// A rough upper bound on the steps that [`sums`] takes, so that they can be counted against the
/// limit beforehand.
fn effort(shape: Shape, sight: &Sight, known: &[Equation]) -> usize {
    let terms: usize = known.iter().map(Equation::len).sum();
    let areas = if known.is_empty() { 0 } else { shape.cell_count() + sight.houses.len() };
    let long = known.iter().filter(|sum| may_repeat_digits(sight, sum)).count();
    let merged = if long == 0 { 0 } else { long + sight.houses.len() - sight.line_count };
    let innies_and_outies = areas.saturating_mul(shape.cell_count() + 8 * terms);
    innies_and_outies.saturating_add(merged.saturating_mul(16 * (merged + MERGE_BUDGET)))
}

/// Whether this is a plain total of cells that are not all peers, such as a little killer.
fn may_repeat_digits(sight: &Sight, sum: &Equation) -> bool {
    sum.is_unweighted() && !sight.all_differ(&sum.cells())
}

/// The sums that follow from the known ones. The search counts against the formula's budget.
pub(super) fn sums(
    formula: &mut Formula,
    sight: &Sight,
    regions: &[Vec<Cell>],
    known: &[Equation],
) -> Result<Vec<Derived>, Stop> {
    if known.is_empty() {
        return Ok(Vec::new());
    }
    formula.spend_steps(effort(formula.shape(), sight, known))?;
    let mut found = innies_and_outies(formula, sight, known)?;
    found.extend(merged(formula, sight, regions, known)?);

    let mut seen: BTreeSet<Equation> = known.iter().map(normalised).collect();
    let mut derived = Vec::new();
    for Derived { equation, sources } in found {
        let equation = normalised(&equation);
        let is_trivial = equation == Equation::default();
        if !is_trivial && seen.insert(equation.clone()) {
            derived.push(Derived { equation, sources });
        }
    }
    Ok(derived)
}

/// The same equation with its first weight positive.
fn normalised(equation: &Equation) -> Equation {
    let sign = equation.terms().next().map_or(1, |(_, weight)| weight.signum());
    Equation::default().plus(sign, equation)
}

/// Starts from the total of each house, and of each block of adjacent rows or columns, and cancels
/// the known sums that lie mostly inside it. What is left is kept if it has few cells.
fn innies_and_outies(
    formula: &mut Formula,
    sight: &Sight,
    known: &[Equation],
) -> Result<Vec<Derived>, Stop> {
    let shape = formula.shape();
    let size = shape.size();
    let (lines, other_houses) = sight.houses.split_at(sight.line_count);
    let runs = lines
        .chunks(size)
        .flat_map(|lines| (1..=size).flat_map(move |length| lines.windows(length)));
    let mut found = Vec::new();
    for area in runs.chain(other_houses.chunks(1)) {
        formula.check_deadline()?;
        let mut rest = Tally::new(shape);
        for house in area {
            rest.add_house(1, house);
        }
        for sum in known {
            for factor in [-1, 1] {
                if rest.is_shortened_by(factor, sum) {
                    rest.add_sum(factor, sum);
                }
            }
        }
        found.extend(rest.derived(MAX_LEFTOVER));
    }
    Ok(found)
}

/// The sum of some equations that have no cell in common.
struct Merge {
    /// The positions of those equations in their list, in rising order.
    members: Vec<usize>,
    sum: Equation,
}

/// Adds together disjoint sums whose digits may repeat, such as little killers, and subtracts each
/// region of which they cover more than half.
fn merged(
    formula: &mut Formula,
    sight: &Sight,
    regions: &[Vec<Cell>],
    known: &[Equation],
) -> Result<Vec<Derived>, Stop> {
    let shape = formula.shape();
    let mut long: Vec<&Equation> =
        known.iter().filter(|sum| may_repeat_digits(sight, sum)).collect();
    if long.is_empty() {
        return Ok(Vec::new());
    }
    // A long diagonal that is a house fills the gap between the little killers on either side.
    let extra_houses: Vec<Equation> = sight.houses[sight.line_count..]
        .iter()
        .filter(|house| !regions.contains(house))
        .map(|house| Equation::total_of(house, shape.house_total()))
        .collect();
    long.extend(&extra_houses);
    long.sort_by_key(|sum| std::cmp::Reverse(sum.len()));

    let mut found = Vec::new();
    let mut budget = MERGE_BUDGET;
    // The search is breadth first, so that the budget goes to the smallest merges.
    let mut merges = Vec::new();
    for (position, &sum) in long.iter().enumerate() {
        merges.push(Merge { members: vec![position], sum: sum.clone() });
    }
    for _ in 2..=MAX_MERGED {
        merges = extended(formula, &merges, &long, budget)?;
        budget -= merges.len();
        for merge in &merges {
            formula.check_deadline()?;
            let mut rest = Tally::new(shape);
            for &member in &merge.members {
                rest.add_sum(1, long[member]);
            }
            for region in regions.iter().filter(|region| sight.houses.contains(region)) {
                let covered = region.iter().filter(|cell| merge.sum.weights.contains_key(cell));
                if 2 * covered.count() > region.len() {
                    rest.add_house(-1, region);
                }
            }
            found.extend(rest.derived(MAX_MERGED_CELLS.min(merge.sum.len() - 1)));
        }
    }
    found.sort_by_key(|sum| sum.equation.len());
    found.truncate(MERGED_KEPT);
    Ok(found)
}

/// Up to `limit` ways to add one more of the sums to one of the merges. Only sums after a merge's
/// last member are tried, so that no set of members is made twice.
fn extended(
    formula: &mut Formula,
    merges: &[Merge],
    sums: &[&Equation],
    limit: usize,
) -> Result<Vec<Merge>, Stop> {
    let mut longer = Vec::new();
    for merge in merges {
        formula.check_deadline()?;
        let last_member = merge.members[merge.members.len() - 1];
        for (position, sum) in sums.iter().enumerate().skip(last_member + 1) {
            if longer.len() == limit {
                return Ok(longer);
            }
            let overlaps = sum.weights.keys().any(|cell| merge.sum.weights.contains_key(cell));
            if !overlaps {
                let members = [&merge.members[..], &[position]].concat();
                longer.push(Merge { members, sum: merge.sum.plus(1, sum) });
            }
        }
    }
    Ok(longer)
}

/// An equation being built, with the sums and houses used so far. It has a weight for every cell,
/// so updates are quick.
struct Tally<'a> {
    shape: Shape,
    weights: Vec<i64>,
    total: i64,
    sums: Vec<&'a Equation>,
    houses: Vec<&'a [Cell]>,
}

impl<'a> Tally<'a> {
    fn new(shape: Shape) -> Self {
        Self {
            shape,
            weights: vec![0; shape.cell_count()],
            total: 0,
            sums: Vec::new(),
            houses: Vec::new(),
        }
    }

    fn add(&mut self, factor: i64, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        for (cell, weight) in terms {
            self.weights[self.shape.index(cell)] += factor * weight;
        }
        self.total += factor * total;
    }

    fn add_sum(&mut self, factor: i64, sum: &'a Equation) {
        self.sums.push(sum);
        self.add(factor, sum.terms(), sum.total);
    }

    fn add_house(&mut self, factor: i64, house: &'a [Cell]) {
        self.houses.push(house);
        self.add(factor, house.iter().map(|&cell| (cell, 1)), self.shape.house_total());
    }

    fn is_shortened_by(&self, factor: i64, sum: &Equation) -> bool {
        let growth = |(cell, weight): (Cell, i64)| {
            let before = self.weights[self.shape.index(cell)];
            (before + factor * weight).abs() - before.abs()
        };
        sum.terms().map(growth).sum::<i64>() < 0
    }

    /// The equation, if it has no more than so many cells.
    fn derived(&self, max_cells: usize) -> Option<Derived> {
        let terms = self.weights.iter().enumerate().filter(|&(_, &weight)| weight != 0);
        if terms.clone().count() > max_cells {
            return None;
        }
        let terms = terms.map(|(index, &weight)| (self.shape.cell_at(index), weight));
        let totals =
            self.houses.iter().map(|house| Equation::total_of(house, self.shape.house_total()));
        let sources = totals.chain(self.sums.iter().copied().cloned()).collect();
        Some(Derived { equation: Equation::new(terms, self.total), sources })
    }
}
