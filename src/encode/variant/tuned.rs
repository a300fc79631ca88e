//! Encodes the primitive constraints using what the rest of the puzzle implies, so that the search
//! is faster.
//!
//! Sums, digit sets and two-cell relations get other clauses than in `direct.rs`, which exploit
//! that peers hold different digits. For example, a sum over mutual peers is encoded like a killer
//! cage. The sums from `derived.rs` are added too, and the clauses from `region_shapes.rs`. The
//! formula has the same solutions as the direct one, but unit propagation deduces more from it.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    derived, digit_sets, direct,
    integer::{Bounds, CellValues, Integer, add_bounds, leaving_room},
    region_shapes,
    sight::Sight,
};
use crate::{
    encode::{Formula, Origin},
    puzzle::{
        Cell, Counted, Digit, Digits, Puzzle,
        rule::{Equation, Primitive},
    },
    sat::{Lit, Stop},
};

/// Up to this many digit sets, a clause for each pair of them is worth its cost.
const FEW_SETS: usize = 29;

pub(super) fn write_all(
    formula: &mut Formula,
    puzzle: &Puzzle,
    primitives: &[(Origin, Primitive)],
) -> Result<(), Stop> {
    let sight = Sight::new(formula, puzzle, primitives)?;
    let mut writer = Writer {
        formula,
        sight: &sight,
        values: CellValues::default(),
        totals: BTreeMap::new(),
        contents: BTreeMap::new(),
    };
    let labels = primitives.iter().flat_map(|(_, primitive)| match primitive {
        Primitive::Regions(labels, _) => &labels[..],
        _ => &[],
    });
    let labels = BTreeSet::from_iter(labels);
    let mut sums = Vec::new();
    for (origin, primitive) in primitives {
        writer.formula.begin(*origin);
        writer.formula.go_on()?;
        match primitive {
            Primitive::Regions(labels, _) => {
                direct::write(writer.formula, &mut writer.values, primitive)?;
                region_shapes::implied(writer.formula, &mut writer.values, labels)?;
            }
            Primitive::Count(cells, counting)
                if counting.of == Counted::Distinct
                    && cells.iter().all(|cell| labels.contains(cell)) =>
            {
                region_shapes::count_regions(
                    writer.formula,
                    &mut writer.values,
                    cells,
                    counting.amount,
                )?;
            }
            // Other extra cells are in no house and have no known peers, so the direct clauses
            // cannot be improved.
            other if other.has_extra_cells() => {
                direct::write(writer.formula, &mut writer.values, other)?
            }
            Primitive::Sum(_) | Primitive::Cage(..) => {
                sums.extend(primitive.equation().map(|sum| (*origin, sum)))
            }
            Primitive::DigitSets(cells, sets) => writer.one_of_sets(cells, sets)?,
            Primitive::Relation(a, b, supports) => writer.relation(*a, *b, supports),
            other => direct::write(writer.formula, &mut writer.values, other)?,
        }
    }
    for (origin, equation) in &sums {
        writer.formula.begin(*origin);
        writer.sum(equation)?;
    }

    // The derived sums are redundant, so it does no harm if the budget runs out among them.
    let known: Vec<Equation> = sums.into_iter().map(|(_, equation)| equation).collect();
    let Writer { formula, values, totals, contents, .. } = writer;
    formula.attempt(|formula| {
        let derived = derived::sums(formula, &sight, &puzzle.regions(), &known)?;
        let mut writer = Writer { formula, sight: &sight, values, totals, contents };
        for (index, sum) in derived.into_iter().enumerate() {
            writer.formula.derived_sums.push(sum.equation.clone());
            writer.formula.begin(Origin::DerivedSum(index));
            writer.sum(&sum.equation)?;
        }
        Ok(())
    })?;
    Ok(())
}

struct Writer<'a> {
    formula: &'a mut Formula,
    sight: &'a Sight,
    values: CellValues,
    /// The total of each group of mutual peers, cached so that sums over the same cells share its
    /// variables.
    totals: BTreeMap<Vec<Cell>, Integer>,
    /// For each group of mutual peers, the variables that say which digits it holds.
    contents: BTreeMap<Vec<Cell>, Vec<Lit>>,
}

impl Writer<'_> {
    /// Writes a two-cell relation. If the cells are peers, pairs of equal digits are first removed
    /// from it.
    fn relation(&mut self, a: Cell, b: Cell, supports: &[Digits]) {
        let all = self.formula.digits();
        let equal = |digit| if self.sight.sees(a, b) { Digits::only(digit) } else { Digits::NONE };
        let tightened: Vec<Digits> = Digits::from_to(Digit::ZERO, all.ends()[1])
            .iter()
            .zip(supports)
            .map(|(digit, &support)| support - equal(digit))
            .collect();
        direct::relation(self.formula, a, b, &tightened);
    }

    fn one_of_sets(&mut self, cells: &[Cell], sets: &[Digits]) -> Result<(), Stop> {
        let mut cells = cells.to_vec();
        cells.sort();
        if !self.contents.contains_key(&cells) {
            let contents = digit_sets::contents(self.formula, &cells);
            self.lock(&cells, &contents)?;
            self.contents.insert(cells.clone(), contents);
        }
        let formula = &mut *self.formula;
        let contents = &self.contents[&cells];
        let selectors = digit_sets::choose(formula, contents, sets, || Cell::write_all(&cells));
        // It already follows that two selectors exclude each other, but binary clauses give shorter
        // conflict reasons.
        if selectors.len() <= FEW_SETS {
            formula.at_most_one(&selectors);
        }
        // If the group holds a digit, each of its cells is limited to the digits that share a set
        // with that one.
        for (digit, &is_held) in formula.digits().iter().zip(contents) {
            let partners = sets
                .iter()
                .filter(|set| set.contains(digit))
                .fold(Digits::NONE, |all, &set| all | set);
            if partners.len() > 1 && partners != formula.digits() {
                cells
                    .iter()
                    .for_each(|&cell| formula.implies(is_held, formula.options(cell, partners)));
            }
        }
        Ok(())
    }

    /// Adds clauses with which unit propagation finds locked candidates between a group and the
    /// cells around it.
    fn lock(&mut self, group: &[Cell], contents: &[Lit]) -> Result<(), Stop> {
        let formula = &mut *self.formula;
        formula.afford(
            group.len()
                * formula.shape().size()
                * (formula.shape().size() + self.sight.houses.len()),
        )?;
        // If the group and a cell outside it both hold a digit, the group has it in a cell that is
        // not a peer of the outside one.
        for onlooker in formula.shape().cells().filter(|cell| !group.contains(cell)) {
            formula.go_on()?;
            let unseen: Vec<Cell> =
                group.iter().copied().filter(|&cell| !self.sight.sees(onlooker, cell)).collect();
            if group.len() - unseen.len() >= 2 {
                for (digit, &is_held) in formula.digits().iter().zip(contents) {
                    let elsewhere = formula.places(&unseen, digit);
                    formula.implies(
                        is_held,
                        [!formula.holds(onlooker, digit)].into_iter().chain(elsewhere),
                    );
                }
            }
        }
        // If the group lacks a digit, each house that it overlaps has it in another cell.
        for house in &self.sight.houses {
            formula.go_on()?;
            let rest: Vec<Cell> =
                house.iter().copied().filter(|cell| !group.contains(cell)).collect();
            if house.len() - rest.len() >= 2 {
                for (digit, &is_held) in formula.digits().iter().zip(contents) {
                    formula.implies(!is_held, formula.places(&rest, digit));
                }
            }
        }
        Ok(())
    }

    fn sum(&mut self, equation: &Equation) -> Result<(), Stop> {
        let shape = self.formula.shape();
        let cells = equation.cells();
        self.formula.charge(cells.len())?;
        if equation.is_unweighted()
            && self.sight.all_differ(&cells)
            && let Some(sets) = digit_sets::with_total(
                shape.all_digits(),
                cells.len()..=cells.len(),
                equation.total,
            )
        {
            return self.one_of_sets(&cells, &sets);
        }
        if let [(a, weight_a), (b, weight_b)] = equation.terms().collect::<Vec<_>>()[..]
            && let Primitive::Relation(_, _, supports) =
                Primitive::relation(shape.all_digits(), a, b, |x, y| {
                    weight_a * x + weight_b * y == equation.total
                })
        {
            self.relation(a, b, &supports);
            return Ok(());
        }

        // Estimate the cost of grouping: about one group per four cells, each grown from every
        // house and every cell.
        let seeds = cells.len() + self.sight.houses.len();
        self.formula.afford((cells.len().pow(2) * shape.size() / 4).saturating_mul(seeds))?;
        let (groups, total) = self.grouped(equation);
        let reach =
            |(weight, cells): &(i64, Vec<Cell>)| scale(&self.distinct_bounds(cells.len()), *weight);
        let reaches: Vec<Bounds> = groups.iter().map(reach).collect();
        let mut terms = Vec::new();
        for (position, (weight, cells)) in groups.iter().enumerate() {
            let others = reaches.iter().enumerate().filter(|&(other, _)| other != position);
            let room = leaving_room(
                &(total..=total),
                &add_bounds(others.map(|(_, bounds)| bounds.clone())),
            );
            terms.push(self.group_total(cells, &unscale(&room, *weight)).times(*weight));
        }
        Integer::total(self.formula, &terms, &(total..=total));
        Ok(())
    }

    /// Rewrites the equation as groups of mutual peers, each with one weight. Returns those and the
    /// new total.
    fn grouped(&self, equation: &Equation) -> (Vec<(i64, Vec<Cell>)>, i64) {
        let mut by_weight: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
        equation.terms().for_each(|(cell, weight)| by_weight.entry(weight).or_default().push(cell));
        let mut total = equation.total;
        let mut groups = Vec::new();
        for (&weight, cells) in &by_weight {
            for group in self.sight.groups(cells) {
                // A group that fills over half a house is replaced by the house's total minus its
                // remaining cells.
                let mostly = |house: &&Vec<Cell>| {
                    2 * group.len() > house.len() && group.iter().all(|c| house.contains(c))
                };
                let Some(house) = self.sight.houses.iter().find(mostly) else {
                    groups.push((weight, group));
                    continue;
                };
                total -= weight * self.formula.shape().house_total();
                let mut rest: Vec<Cell> =
                    house.iter().copied().filter(|cell| !group.contains(cell)).collect();
                rest.sort();
                groups.extend((!rest.is_empty()).then_some((-weight, rest)));
            }
        }
        (groups, total)
    }

    /// An integer for the total of some mutual peers. The puzzle must imply that this total lies
    /// within `room`.
    fn group_total(&mut self, cells: &[Cell], room: &Bounds) -> Integer {
        if let &[cell] = cells {
            return self.values.get(self.formula, cell);
        }
        if let Some(total) = self.totals.get(cells) {
            return total.clone();
        }
        let possible = self.distinct_bounds(cells.len());
        let bounds = *room.start().max(possible.start())..=*room.end().min(possible.end());
        let (left, right) = cells.split_at(cells.len() / 2);
        let left_total =
            self.group_total(left, &leaving_room(&bounds, &self.distinct_bounds(right.len())));
        let right_total =
            self.group_total(right, &leaving_room(&bounds, &self.distinct_bounds(left.len())));
        let total = Integer::add(self.formula, &left_total, &right_total, &bounds);
        self.totals.insert(cells.to_vec(), total.clone());
        total
    }

    /// The least and the most that so many different digits can add up to.
    fn distinct_bounds(&self, count: usize) -> Bounds {
        let count = count as i64;
        let [lowest, highest] = self.formula.digits().ends().map(Digit::value);
        let spread = count * (count - 1) / 2;
        count * lowest + spread..=count * highest - spread
    }
}

fn scale(bounds: &Bounds, weight: i64) -> Bounds {
    let a = bounds.start() * weight;
    let b = bounds.end() * weight;
    a.min(b)..=a.max(b)
}

/// The values whose multiple by `weight` lies within `bounds`.
fn unscale(bounds: &Bounds, weight: i64) -> Bounds {
    let (low, high) = if weight > 0 {
        (*bounds.start(), *bounds.end())
    } else {
        (-bounds.end(), -bounds.start())
    };
    -(-low).div_euclid(weight.abs())..=high.div_euclid(weight.abs())
}
