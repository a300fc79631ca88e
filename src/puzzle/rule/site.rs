//! The building blocks with which `kinds.rs` reduces a rule to primitive constraints.
//!
//! A [`Site`] is a rule's cells together with the grid around them. Its methods cover the patterns
//! that many rules share. For example, `apart([1], |a, b| a < b)` relates each cell of a line to
//! the next, which is all that a thermometer needs.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{
    automaton::Automaton,
    definition::within,
    primitive::{Equation, Primitive, RegionOrder},
};
use crate::puzzle::{Cell, Digit, Digits, Domain, GridPlace, Shape};

/// Which meanings the rules have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meanings {
    /// Those of the manual, and of certificates from version 3 on.
    Current,
    /// Those of certificates of versions 1 and 2.
    UpToVersion2,
}

/// What the primitives of a rule depend on, besides the rule itself.
pub struct Context<'a> {
    pub(super) domain: Domain<'a>,
    /// The boxes or irregular regions, each in reading order.
    pub(super) regions: Vec<Vec<Cell>>,
    pub(super) meanings: Meanings,
    /// The layers whose regions must be free to take any number.
    pub(super) unordered_layers: BTreeSet<char>,
}

impl<'a> Context<'a> {
    /// Enough to validate a rule.
    pub(super) fn bare(domain: Domain<'a>) -> Self {
        Self {
            domain,
            regions: Vec::new(),
            meanings: Meanings::Current,
            unordered_layers: BTreeSet::new(),
        }
    }

    /// The height that a skyscraper must exceed to be seen, if none stands before it.
    pub(super) fn ground_level(&self) -> i64 {
        match self.meanings {
            Meanings::Current => -1,
            Meanings::UpToVersion2 => 0,
        }
    }

    pub(super) fn order_of_regions(&self, label: Cell) -> RegionOrder {
        let is_unordered = label.layer().is_some_and(|name| self.unordered_layers.contains(&name));
        if is_unordered { RegionOrder::Any } else { RegionOrder::Reading }
    }
}

pub struct Site<'a> {
    pub context: &'a Context<'a>,
    pub shape: Shape,
    pub domain: Domain<'a>,
    pub cells: &'a [Cell],
    /// The range of digits that the cells can hold.
    pub digits: Digits,
    /// The boxes or irregular regions, each in reading order.
    pub regions: &'a [Vec<Cell>],
    /// Counts about this many literals against the formula's size limit. Once it returns `false`,
    /// the primitives will be thrown away, and need not be finished.
    pub spend: &'a dyn Fn(usize) -> bool,
}

impl<'a> Site<'a> {
    pub fn new(
        context: &'a Context<'a>,
        cells: &'a [Cell],
        spend: &'a dyn Fn(usize) -> bool,
    ) -> Self {
        let domain = context.domain;
        let digits = domain.digits_among(cells);
        Self {
            context,
            shape: domain.shape,
            domain,
            cells,
            digits,
            regions: &context.regions,
            spend,
        }
    }

    /// The site of a rule inside this one.
    pub fn at(&self, cells: &'a [Cell]) -> Self {
        Self::new(self.context, cells, self.spend)
    }

    pub fn lowest(&self) -> i64 {
        self.digits.ends()[0].value()
    }

    pub fn highest(&self) -> i64 {
        self.digits.ends()[1].value()
    }

    /// Whether the board is one square whose lines hold the digits from 1 to its size. The best
    /// clauses for some rules rely on that.
    pub fn is_plain(&self) -> bool {
        self.shape.is_plain()
    }

    pub fn has_square_grids(&self) -> Result<(), String> {
        if self.shape.grid_rows() != self.shape.grid_columns() {
            return Err(format!("it needs a square, and this is a {}", self.shape.noun()));
        }
        Ok(())
    }

    pub fn has_square_boxes(&self) -> Result<(), String> {
        self.has_square_grids()?;
        if self.shape.box_rows() != self.shape.box_columns() {
            return Err(format!("it needs square boxes, and these are {}", self.shape));
        }
        Ok(())
    }

    /// The totals that validation accepts for these cells. Any other is taken for a typing mistake.
    pub fn totals(&self) -> RangeInclusive<i64> {
        self.lowest().min(1)..=self.highest() * self.cells.len() as i64
    }

    /// How far from 0 a sum with these weights can be.
    pub fn reach(&self, weights: &[i32]) -> i64 {
        weights.iter().map(|&weight| i64::from(weight).abs() * self.highest()).sum()
    }

    pub fn gaps(&self) -> RangeInclusive<i64> {
        0..=self.highest() - self.lowest()
    }

    pub fn has_digits(&self, digits: impl IntoIterator<Item = Digit>) -> Result<(), String> {
        digits
            .into_iter()
            .try_for_each(|digit| within("a digit", digit.get(), self.lowest()..=self.highest()))
    }

    /// The region that holds the cell, or nothing if it is in none.
    pub fn region(&self, cell: Cell) -> &[Cell] {
        self.regions
            .iter()
            .find(|region| region.binary_search(&cell).is_ok())
            .map_or(&[], |region| region)
    }

    pub fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }

    pub fn inner(&self) -> &[Cell] {
        &self.cells[1..self.cells.len() - 1]
    }

    /// The first cell with the last, the second with the one before that, and so on.
    pub fn mirrored(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells
            .iter()
            .zip(self.cells.iter().rev())
            .take(self.cells.len() / 2)
            .map(|(&a, &b)| [a, b])
    }

    /// Every two cells of the grid that are one of these offsets apart.
    fn moves(&self, offsets: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        let shape = self.shape;
        shape.cells().flat_map(move |from| {
            offsets.iter().filter_map(move |&by| Some([from, shape.step(from, by)?]))
        })
    }

    pub fn different(&self) -> Primitive {
        Primitive::Different(self.cells.to_vec())
    }

    /// No digit repeats from the top left to the bottom right of a grid.
    pub fn falling_diagonals(&self) -> Vec<Primitive> {
        self.diagonals(|row| row)
    }

    /// No digit repeats from the bottom left to the top right of a grid.
    pub fn rising_diagonals(&self) -> Vec<Primitive> {
        self.diagonals(|row| self.shape.size() + 1 - row)
    }

    fn diagonals(&self, column_in: impl Fn(usize) -> usize) -> Vec<Primitive> {
        let diagonal = |grid: GridPlace| {
            (1..=self.shape.size()).map(|row| grid.cell(row, column_in(row))).collect()
        };
        self.shape.grids().into_iter().map(diagonal).map(Primitive::Different).collect()
    }

    /// The cells that have the same position in the regions of one grid differ.
    pub fn same_positions(&self, grid: GridPlace) -> Vec<Primitive> {
        let is_inside = |region: &&Vec<Cell>| region.iter().all(|&cell| grid.contains(cell));
        let regions = Vec::from_iter(self.regions.iter().filter(is_inside));
        let longest = regions.iter().map(|region| region.len()).max();
        let group = |position: usize| {
            regions.iter().filter_map(|region| region.get(position).copied()).collect()
        };
        (0..longest.unwrap_or(self.shape.size())).map(group).map(Primitive::Different).collect()
    }

    pub fn differ_at(&self, offsets: &[(isize, isize)]) -> Vec<Primitive> {
        self.moves(offsets).map(|pair| Primitive::Different(pair.to_vec())).collect()
    }

    pub fn each(&self, test: impl Fn(i64) -> bool) -> Vec<Primitive> {
        self.relate(self.cells.iter().map(|&cell| [cell, cell]), |digit, _| test(digit))
    }

    pub fn total(&self, total: i64) -> Vec<Primitive> {
        vec![Primitive::Sum(Equation::total_of(self.cells, total))]
    }

    pub fn relate(
        &self,
        pairs: impl Iterator<Item = [Cell; 2]>,
        test: impl Fn(i64, i64) -> bool,
    ) -> Vec<Primitive> {
        let size = self.digits.len();
        let mut primitives = Vec::new();
        for [a, b] in pairs {
            if !(self.spend)(2 * size + size * size / 8) {
                break;
            }
            primitives.push(Primitive::relation(self.digits, a, b, &test));
        }
        primitives
    }

    /// Relates the cells that are so many steps apart along the line.
    pub fn apart(
        &self,
        steps: impl IntoIterator<Item = usize>,
        test: impl Fn(i64, i64) -> bool,
    ) -> Vec<Primitive> {
        let pairs =
            |steps: usize| self.cells.windows(steps + 1).map(move |run| [run[0], run[steps]]);
        self.relate(steps.into_iter().flat_map(pairs), test)
    }

    /// Relates all pairs of neighbours, except the pairs that the rule's cells list.
    pub fn other_neighbours(&self, test: impl Fn(i64, i64) -> bool) -> Vec<Primitive> {
        let listed: BTreeSet<&[Cell]> = self.cells.chunks(2).collect();
        let is_listed = |a, b| listed.contains(&[a, b][..]) || listed.contains(&[b, a][..]);
        self.relate(self.moves(&[(0, 1), (1, 0)]).filter(|&[a, b]| !is_listed(a, b)), test)
    }

    /// Relates each cell to its neighbours that are not among the cells.
    pub fn outer_neighbours(&self, test: impl Fn(i64, i64) -> bool) -> Vec<Primitive> {
        let pairs = self.cells.iter().flat_map(|&a| self.shape.neighbours(a).map(move |b| [a, b]));
        self.relate(pairs.filter(|[_, b]| !self.cells.contains(b)), test)
    }

    /// The indexing rules: if the i-th cell of a house holds v, then its v-th cell holds i. In a
    /// house with each digit once, the converse follows, and is stated too. A cell that several
    /// grids share has a house in each.
    pub fn indexers(&self, houses_of: impl Fn(Cell) -> Vec<Vec<Cell>>) -> Vec<Primitive> {
        let with_houses =
            |&cell: &Cell| houses_of(cell).into_iter().map(move |house| (cell, house));
        let mut primitives = Vec::new();
        for (cell, house) in self.cells.iter().flat_map(with_houses) {
            if !(self.spend)(4 * self.shape.size()) {
                break;
            }
            let Some(own) = house.iter().position(|&other| other == cell) else { continue };
            if !self.is_plain() {
                // Without full houses there is no converse, and a digit may point past the end.
                let own = own as i64 + 1;
                let length = house.len() as i64;
                let is_position = |digit, _| (1..=length).contains(&digit);
                primitives.extend(self.relate([[cell, cell]].into_iter(), is_position));
                for (position, &target) in (1..).zip(&house) {
                    let points_back = |a, b| a != position || b == own;
                    primitives.extend(self.relate([[cell, target]].into_iter(), points_back));
                }
                continue;
            }
            primitives.extend(house.iter().enumerate().map(|(position, &target)| {
                Primitive::Together(
                    (cell, Digit::from_index(position)),
                    (target, Digit::from_index(own)),
                )
            }));
        }
        primitives
    }

    /// Requires the digits of the cells, read in this order, to lead from `start` to a state that
    /// `accepts`.
    pub fn automaton<State: Ord + Clone>(
        &self,
        cells: &[Cell],
        start: State,
        accepts: impl Fn(&State) -> bool,
        step: impl Fn(&State, Digit) -> Option<State>,
    ) -> Vec<Primitive> {
        let automaton = Automaton::unroll(self.domain, cells, start, step, accepts, self.spend);
        vec![Primitive::Automaton(automaton)]
    }

    /// Like [`Site::automaton`] on the rule's own cells, with equivalent states merged. `step` may
    /// be nondeterministic.
    pub fn reads<State: Ord + Clone, Next: IntoIterator<Item = State>>(
        &self,
        start: State,
        accepts: impl Fn(&State) -> bool,
        step: impl Fn(&State, Digit) -> Next,
    ) -> Vec<Primitive> {
        let graph = Automaton::unroll(self.domain, self.cells, start, step, accepts, self.spend);
        vec![Primitive::Automaton(graph.minimized(self.spend))]
    }

    /// The cells differ, and those between the lowest and the highest of them have this total.
    pub fn lunchbox(&self, total: i64) -> Vec<Primitive> {
        // The automaton guesses the lowest and the highest digit. Its state is that guess, which of
        // the two it has passed, and the sum between them so far.
        let guesses = |low: Digit| {
            self.digits
                .iter()
                .filter(move |&high| low < high)
                .map(move |high| ([low, high], [false; 2], 0))
        };
        let step = |state: &Option<([Digit; 2], [bool; 2], i64)>, digit: Digit| {
            let states = match *state {
                Some(state) => vec![state],
                None => self.digits.iter().flat_map(guesses).collect(),
            };
            let next = states.into_iter().filter_map(|(ends, mut passed, sum)| {
                match ends.iter().position(|&end| end == digit) {
                    Some(end) if passed[end] => None,
                    Some(end) => {
                        passed[end] = true;
                        Some((ends, passed, sum))
                    }
                    None if digit < ends[0] || ends[1] < digit => None,
                    None if passed[0] == passed[1] => Some((ends, passed, sum)),
                    None => Some((ends, passed, sum + digit.value())),
                }
            });
            Vec::from_iter(next.filter(|&(.., sum)| sum <= total).map(Some))
        };
        let accepts = |state: &Option<(_, [bool; 2], i64)>| {
            state.is_some_and(|(_, passed, sum)| passed == [true; 2] && sum == total)
        };
        let mut primitives = self.reads(None, accepts, step);
        primitives.push(self.different());
        primitives
    }
}

pub fn in_ratio(ratio: u8, a: i64, b: i64) -> bool {
    a == b * i64::from(ratio) || b == a * i64::from(ratio)
}

/// Requires all the lists of cells to have one total. Each is equated with the shortest, whose
/// total has fewest values.
pub fn equal_totals<'a>(parts: impl Iterator<Item = &'a [Cell]>) -> Vec<Primitive> {
    let mut parts: Vec<&[Cell]> = parts.collect();
    parts.sort_by_key(|part| part.len());
    parts.iter().skip(1).map(|part| Primitive::Sum(Equation::balance(part, parts[0]))).collect()
}
