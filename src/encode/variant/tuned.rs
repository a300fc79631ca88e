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
    totals::Totals,
};
use crate::{
    encode::{DerivedSum, Formula, Origin},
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
    // A label is an extra cell whose digit says which region a cell of the grid is in.
    let mut all_labels = BTreeSet::new();
    for (_, primitive) in primitives {
        if let Primitive::Regions(labels, _) = primitive {
            all_labels.extend(labels.iter().copied());
        }
    }
    let mut sums = Vec::new();
    for (origin, primitive) in primitives {
        let formula = &mut *writer.formula;
        let values = &mut writer.values;
        formula.begin(*origin);
        formula.check_deadline()?;
        if let Primitive::Regions(labels, _) = primitive {
            direct::write(formula, values, primitive)?;
            region_shapes::implied(formula, values, labels)?;
        } else if let Primitive::Count(cells, counting) = primitive
            && counting.of == Counted::Distinct
            && cells.iter().all(|cell| all_labels.contains(cell))
        {
            region_shapes::count_regions(formula, values, cells, counting.amount)?;
        } else if primitive.has_extra_cells() {
            // Other extra cells are in no house and have no known peers, so the direct clauses
            // cannot be improved.
            direct::write(formula, values, primitive)?;
        } else {
            match primitive {
                Primitive::Sum(_) | Primitive::Cage(..) => {
                    sums.extend(primitive.equation().map(|sum| (*origin, sum)));
                }
                Primitive::DigitSets(cells, sets) => writer.one_of_sets(cells, sets)?,
                Primitive::Relation(a, b, supports) => writer.relation(*a, *b, supports)?,
                _ => direct::write(formula, values, primitive)?,
            }
        }
    }
    for (origin, equation) in &sums {
        writer.formula.begin(*origin);
        writer.sum(equation)?;
    }

    // The derived sums are redundant, so it does no harm if the budget runs out among them.
    let known: Vec<Equation> = sums.into_iter().map(|(_, equation)| equation).collect();
    let Writer { formula, values, totals, contents, .. } = writer;
    let stated = formula.meanings.is_some().then(|| Totals::of(puzzle, primitives));
    formula.attempt(|formula| {
        let derived = derived::sums(formula, &sight, &puzzle.regions(), &known)?;
        let mut writer = Writer { formula, sight: &sight, values, totals, contents };
        for sum in derived {
            let sources = stated.as_ref().map_or_else(Vec::new, |stated| stated.sources_of(&sum));
            writer.formula.begin_derived(DerivedSum { equation: sum.equation.clone(), sources });
            writer.sum(&sum.equation)?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Mutual peers that have the same weight in a sum.
struct Group {
    weight: i64,
    cells: Vec<Cell>,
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
    fn relation(&mut self, a: Cell, b: Cell, supports: &[Digits]) -> Result<(), Stop> {
        if !self.sight.sees(a, b) {
            return direct::relation(self.formula, a, b, supports);
        }
        let [_, highest] = self.formula.digits().ends();
        let tightened: Vec<Digits> = Digits::from_to(Digit::ZERO, highest)
            .iter()
            .zip(supports)
            .map(|(digit, &support)| support - Digits::only(digit))
            .collect();
        direct::relation(self.formula, a, b, &tightened)
    }

    fn one_of_sets(&mut self, cells: &[Cell], sets: &[Digits]) -> Result<(), Stop> {
        let mut cells = cells.to_vec();
        cells.sort();
        if !self.contents.contains_key(&cells) {
            let contents = digit_sets::contents(self.formula, &cells)?;
            self.lock(&cells, &contents)?;
            self.contents.insert(cells.clone(), contents);
        }
        let formula = &mut *self.formula;
        let contents = &self.contents[&cells];
        let selectors = digit_sets::choose(formula, contents, sets, || Cell::write_all(&cells))?;
        // It already follows that two selectors exclude each other, but binary clauses give shorter
        // conflict reasons.
        if selectors.len() <= FEW_SETS {
            formula.at_most_one(&selectors)?;
        }
        // If the group holds a digit, each of its cells is limited to the digits that share a set
        // with that one.
        for (digit, &is_held) in formula.digits().iter().zip(contents) {
            let partners = sets
                .iter()
                .filter(|set| set.contains(digit))
                .fold(Digits::NONE, |all, &set| all | set);
            if partners.len() > 1 && partners != formula.digits() {
                for &cell in &cells {
                    formula.implies(is_held, formula.options(cell, partners))?;
                }
            }
        }
        Ok(())
    }

    /// Adds clauses with which unit propagation finds locked candidates between a group and the
    /// cells around it.
    fn lock(&mut self, group: &[Cell], contents: &[Lit]) -> Result<(), Stop> {
        let formula = &mut *self.formula;
        let size = formula.shape().size();
        formula.spend_steps(group.len() * size * (size + self.sight.houses.len()))?;
        // If the group and a cell outside it both hold a digit, the group has it in a cell that is
        // not a peer of the outside one.
        for onlooker in formula.shape().cells().filter(|cell| !group.contains(cell)) {
            formula.check_deadline()?;
            let unseen: Vec<Cell> =
                group.iter().copied().filter(|&cell| !self.sight.sees(onlooker, cell)).collect();
            if group.len() - unseen.len() >= 2 {
                for (digit, &is_held) in formula.digits().iter().zip(contents) {
                    let onlooker_lacks_it = !formula.holds(onlooker, digit);
                    let elsewhere = formula.places(&unseen, digit);
                    formula.implies(is_held, [onlooker_lacks_it].into_iter().chain(elsewhere))?;
                }
            }
        }
        // If the group lacks a digit, each house that it overlaps has it in another cell.
        for house in &self.sight.houses {
            formula.check_deadline()?;
            let rest = without(house, group);
            if house.len() - rest.len() >= 2 {
                for (digit, &is_held) in formula.digits().iter().zip(contents) {
                    formula.implies(!is_held, formula.places(&rest, digit))?;
                }
            }
        }
        Ok(())
    }

    /// Writes a sum in the strongest form that suits it: as digit sets if its cells are mutual
    /// peers, as a relation if it has two cells, and otherwise by adding up groups of peers.
    fn sum(&mut self, equation: &Equation) -> Result<(), Stop> {
        let shape = self.formula.shape();
        let digits = shape.all_digits();
        let cells = equation.cells();
        let length = cells.len();
        self.formula.spend(length)?;
        if equation.is_unweighted()
            && self.sight.all_differ(&cells)
            && let Some(sets) = digit_sets::with_total(digits, length..=length, equation.total)
        {
            return self.one_of_sets(&cells, &sets);
        }
        let terms: Vec<(Cell, i64)> = equation.terms().collect();
        if let [(a, weight_a), (b, weight_b)] = terms[..] {
            let adds_up = |x, y| weight_a * x + weight_b * y == equation.total;
            if let Primitive::Relation(_, _, supports) = Primitive::relation(digits, a, b, adds_up)
            {
                return self.relation(a, b, &supports);
            }
        }

        // Grouping makes about one group per four cells, and grows each from every house and every
        // cell.
        let seeds = length + self.sight.houses.len();
        self.formula.spend_steps((length.pow(2) * shape.size() / 4).saturating_mul(seeds))?;
        let (groups, total) = self.grouped(equation);
        let reach = |group: &Group| scale(&self.distinct_bounds(group.cells.len()), group.weight);
        let reaches: Vec<Bounds> = groups.iter().map(reach).collect();
        let mut group_totals = Vec::new();
        for (position, group) in groups.iter().enumerate() {
            let others = reaches[..position].iter().chain(&reaches[position + 1..]);
            let room = leaving_room(&(total..=total), &add_bounds(others.cloned()));
            let group_total = self.group_total(&group.cells, &unscale(&room, group.weight))?;
            group_totals.push(group_total.times(group.weight));
        }
        Integer::total(self.formula, &group_totals, &(total..=total))?;
        Ok(())
    }

    /// Rewrites the equation as groups of mutual peers. Returns those and the new total.
    fn grouped(&self, equation: &Equation) -> (Vec<Group>, i64) {
        let mut by_weight: BTreeMap<i64, Vec<Cell>> = BTreeMap::new();
        for (cell, weight) in equation.terms() {
            by_weight.entry(weight).or_default().push(cell);
        }
        let mut total = equation.total;
        let mut groups = Vec::new();
        for (&weight, cells) in &by_weight {
            for group in self.sight.groups(cells) {
                // A group that fills over half a house is replaced by the house's total minus its
                // remaining cells.
                let is_mostly_filled = |house: &&Vec<Cell>| {
                    2 * group.len() > house.len() && group.iter().all(|cell| house.contains(cell))
                };
                let Some(house) = self.sight.houses.iter().find(is_mostly_filled) else {
                    groups.push(Group { weight, cells: group });
                    continue;
                };
                total -= weight * self.formula.shape().house_total();
                let mut rest = without(house, &group);
                rest.sort();
                if !rest.is_empty() {
                    groups.push(Group { weight: -weight, cells: rest });
                }
            }
        }
        (groups, total)
    }

    /// An integer for the total of some mutual peers. The puzzle must imply that this total lies
    /// within `room`.
    fn group_total(&mut self, cells: &[Cell], room: &Bounds) -> Result<Integer, Stop> {
        if let &[cell] = cells {
            return self.values.get(self.formula, cell);
        }
        if let Some(total) = self.totals.get(cells) {
            return Ok(total.clone());
        }
        let possible = self.distinct_bounds(cells.len());
        let bounds = *room.start().max(possible.start())..=*room.end().min(possible.end());
        let (left, right) = cells.split_at(cells.len() / 2);
        let left_room = leaving_room(&bounds, &self.distinct_bounds(right.len()));
        let right_room = leaving_room(&bounds, &self.distinct_bounds(left.len()));
        let left_total = self.group_total(left, &left_room)?;
        let right_total = self.group_total(right, &right_room)?;
        let total = Integer::add(self.formula, &left_total, &right_total, &bounds)?;
        self.totals.insert(cells.to_vec(), total.clone());
        Ok(total)
    }

    /// The least and the most that so many different digits can add up to.
    fn distinct_bounds(&self, count: usize) -> Bounds {
        let count = count as i64;
        let [lowest, highest] = self.formula.digits().ends();
        let spread = count * (count - 1) / 2;
        count * lowest.value() + spread..=count * highest.value() - spread
    }
}

/// The cells of the house that are not in the group.
fn without(house: &[Cell], group: &[Cell]) -> Vec<Cell> {
    house.iter().copied().filter(|cell| !group.contains(cell)).collect()
}

fn scale(bounds: &Bounds, weight: i64) -> Bounds {
    let a = bounds.start() * weight;
    let b = bounds.end() * weight;
    a.min(b)..=a.max(b)
}

/// The values whose multiple by `weight` lies within `bounds`.
fn unscale(bounds: &Bounds, weight: i64) -> Bounds {
    if weight < 0 {
        let negated = -bounds.end()..=-bounds.start();
        return unscale(&negated, -weight);
    }
    // `div_euclid` rounds down, so the lower end is negated twice to round it up.
    let low = -(-bounds.start()).div_euclid(weight);
    let high = bounds.end().div_euclid(weight);
    low..=high
}
