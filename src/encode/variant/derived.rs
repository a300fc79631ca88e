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
/// How many sums may be merged, how long the result may be, and how many results are kept.
const MAX_MERGED: usize = 5;
const MAX_MERGED_CELLS: usize = 18;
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
    let long =
        known.iter().filter(|sum| sum.is_unweighted() && !sight.all_differ(&sum.cells())).count();
    let merged = if long == 0 { 0 } else { long + sight.houses.len() - sight.line_count };
    let innies_and_outies = areas.saturating_mul(shape.cell_count() + 8 * terms);
    innies_and_outies.saturating_add(merged.saturating_mul(16 * (merged + MERGE_BUDGET)))
}

/// The sums that follow from the known ones. The search counts against the formula's budget.
pub(super) fn sums(
    formula: &Formula,
    sight: &Sight,
    regions: &[Vec<Cell>],
    known: &[Equation],
) -> Result<Vec<Derived>, Stop> {
    if known.is_empty() {
        return Ok(Vec::new());
    }
    formula.afford(effort(formula.shape(), sight, known))?;
    let mut derived = innies_and_outies(formula, sight, known)?;
    derived.extend(merged(formula, sight, regions, known)?);
    let mut seen: BTreeSet<Equation> = known.iter().cloned().map(normalised).collect();
    derived.iter_mut().for_each(|sum| sum.equation = normalised(std::mem::take(&mut sum.equation)));
    derived.retain(|sum| sum.equation != Equation::default() && seen.insert(sum.equation.clone()));
    Ok(derived)
}

/// The same equation with its first weight positive.
fn normalised(equation: Equation) -> Equation {
    let sign = equation.terms().next().map_or(1, |(_, weight)| weight.signum());
    Equation::default().plus(sign, &equation)
}

/// Starts from the total of each house, and of each block of adjacent rows or columns, and cancels
/// the known sums that lie mostly inside it. What is left is kept if it has few cells.
fn innies_and_outies(
    formula: &Formula,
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
        formula.go_on()?;
        let mut rest = Tally::new(shape);
        area.iter().for_each(|house| rest.add_house(1, house));
        for (sum, factor) in known.iter().flat_map(|sum| [(sum, -1), (sum, 1)]) {
            if rest.is_shortened_by(factor, sum) {
                rest.add_sum(factor, sum);
            }
        }
        found.extend(rest.derived(MAX_LEFTOVER));
    }
    Ok(found)
}

/// Adds together disjoint sums whose digits may repeat, such as little killers, and subtracts each
/// region of which they cover more than half.
fn merged(
    formula: &Formula,
    sight: &Sight,
    regions: &[Vec<Cell>],
    known: &[Equation],
) -> Result<Vec<Derived>, Stop> {
    let shape = formula.shape();
    let mut long: Vec<&Equation> =
        known.iter().filter(|sum| sum.is_unweighted() && !sight.all_differ(&sum.cells())).collect();
    // A long diagonal that is a house fills the gap between the little killers on either side.
    let extra_houses = sight.houses[sight.line_count..]
        .iter()
        .filter(|house| !regions.contains(house) && !long.is_empty());
    let extra_houses: Vec<Equation> =
        extra_houses.map(|house| Equation::total_of(house, shape.house_total())).collect();
    long.extend(&extra_houses);
    long.sort_by_key(|sum| std::cmp::Reverse(sum.len()));
    let mut found = Vec::new();
    let mut budget = MERGE_BUDGET;
    // Breadth first, so that the budget goes to the smallest merges.
    let mut merges: Vec<(Vec<usize>, Equation)> =
        long.iter().enumerate().map(|(k, &sum)| (vec![k], sum.clone())).collect();
    for _ in 2..=MAX_MERGED {
        let in_time = merges.iter().take_while(|_| formula.go_on().is_ok());
        let extensions = in_time.flat_map(|(members, merge)| {
            let later = long.iter().enumerate().skip(members[members.len() - 1] + 1);
            let apart = later.filter(|(_, sum)| {
                sum.weights.keys().all(|cell| !merge.weights.contains_key(cell))
            });
            apart.map(|(k, sum)| ([&members[..], &[k]].concat(), merge.plus(1, sum)))
        });
        merges = extensions.take(budget).collect();
        budget -= merges.len();
        for (members, merge) in &merges {
            formula.go_on()?;
            let mut rest = Tally::new(shape);
            members.iter().for_each(|&member| rest.add_sum(1, long[member]));
            for region in regions.iter().filter(|region| sight.houses.contains(region)) {
                if 2 * region.iter().filter(|cell| merge.weights.contains_key(cell)).count()
                    > region.len()
                {
                    rest.add_house(-1, region);
                }
            }
            found.extend(rest.derived(MAX_MERGED_CELLS.min(merge.len() - 1)));
        }
    }
    found.sort_by_key(|sum| sum.equation.len());
    found.truncate(MERGED_KEPT);
    Ok(found)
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
        terms.for_each(|(cell, weight)| self.weights[self.shape.index(cell)] += factor * weight);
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
        let named = terms.clone().map(|(index, &weight)| (self.shape.cell_at(index), weight));
        let totals =
            self.houses.iter().map(|house| Equation::total_of(house, self.shape.house_total()));
        let sources = totals.chain(self.sums.iter().copied().cloned());
        (terms.count() <= max_cells).then(|| Derived {
            equation: Equation::new(named, self.total),
            sources: sources.collect(),
        })
    }
}
