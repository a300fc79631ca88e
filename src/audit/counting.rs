//! Tracks which of Sudoku's basic rules a formula is known to enforce, and derives more of them by
//! counting.
//!
//! For example, if each of a row's nine cells has a digit and no digit is there twice, then every
//! digit is there. Clause learning needs exponential time for such pigeonhole arguments. So they
//! are made here, and their conclusions are added to the formula as lemmas: clauses that it already
//! implies, and that save the solver work.

use std::collections::BTreeSet;

use super::{premise::Premise, submission::some_of};
use crate::{
    encode::{Origin, Variables},
    puzzle::{Cell, Digit, House, HouseName, Puzzle, Shape},
    sat::{Cnf, Lit, Propagator, Stop},
};

/// Candidates of which a solution has exactly one: a cell's digits, or a digit's places in a house.
#[derive(Clone)]
pub struct Group {
    pub place: Place,
    pub lits: Vec<Lit>,
    /// `false` for a house with fewer cells than digits, of which a solution may have none.
    pub is_full: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Cell(Cell),
    House(HouseName, Digit),
}

impl Place {
    fn digit(self) -> Option<Digit> {
        match self {
            Self::Cell(_) => None,
            Self::House(_, digit) => Some(digit),
        }
    }

    /// The name of the cell or house, such as `r1c2` or `row 3`.
    fn name(self) -> String {
        match self {
            Self::Cell(cell) => cell.to_string(),
            Self::House(house, _) => house.to_string(),
        }
    }

    /// What kind of place it is, such as `cell` or `row`.
    fn kind(self) -> &'static str {
        match self {
            Self::Cell(_) => "cell",
            Self::House(house, _) => house.kind(),
        }
    }

    /// What the clauses say that give every place of this kind the bound.
    pub fn family_name(self, bound: Bound) -> String {
        let origin = match (self, bound) {
            (Self::Cell(cell), Bound::AtLeastOne) => Origin::CellFilled(cell),
            (Self::Cell(cell), Bound::AtMostOne) => Origin::CellLimit(cell),
            (Self::House(house, digit), Bound::AtLeastOne) => Origin::HouseFilled(house, digit),
            (Self::House(house, digit), Bound::AtMostOne) => Origin::HouseLimit(house, digit),
        };
        origin.fixed_family()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    AtLeastOne,
    AtMostOne,
}

/// One of the four basic rules: "at least one" or "at most one", applied to every cell or to every
/// digit of every house.
#[derive(Clone, Copy, PartialEq)]
pub struct Family {
    pub is_of_cells: bool,
    pub bound: Bound,
}

impl Family {
    pub const CELLS_FILLED: Self = Self { is_of_cells: true, bound: Bound::AtLeastOne };
    pub const CELLS_LIMITED: Self = Self { is_of_cells: true, bound: Bound::AtMostOne };
    pub const HOUSES_FILLED: Self = Self { is_of_cells: false, bound: Bound::AtLeastOne };
    pub const HOUSES_LIMITED: Self = Self { is_of_cells: false, bound: Bound::AtMostOne };
    pub const ALL: [Self; 4] =
        [Self::CELLS_FILLED, Self::CELLS_LIMITED, Self::HOUSES_LIMITED, Self::HOUSES_FILLED];
}

/// Which bounds are known to hold in every model of a formula.
#[derive(Clone)]
pub struct Facts {
    pub groups: Vec<Group>,
    /// For each group, whether "at least one" is known, and whether "at most one" is.
    known: Vec<[bool; 2]>,
    /// Each ledger is two partitions of one set of candidates into equally many groups, such as a
    /// row's candidates by cell and by digit. Both sides therefore hold the same number of true
    /// candidates.
    ledgers: Vec<[Vec<usize>; 2]>,
    variables: Variables,
}

impl Facts {
    /// The bounds that unit propagation alone can prove. In effect, these are the ones that the
    /// formula states.
    pub fn stated_by(formula: &mut Premise, rules: &Puzzle) -> Result<Self, Stop> {
        let shape = rules.shape();
        let houses = rules.houses();
        let variables = Variables::of(shape);
        let size = shape.size();
        let digits = shape.all_digits();
        let of_cell = |cell| Group {
            place: Place::Cell(cell),
            lits: digits.iter().map(|digit| variables.holds(cell, digit)).collect(),
            is_full: true,
        };
        let mut groups: Vec<Group> = shape.cells().map(of_cell).collect();
        let mut ledgers = Vec::new();
        for house in &houses {
            let by_cell = house.cells.iter().map(|&cell| shape.index(cell)).collect();
            let by_digit = Vec::from_iter(groups.len()..groups.len() + size);
            let is_full = house.cells.len() == size;
            if is_full {
                ledgers.push([by_cell, by_digit]);
            }
            for digit in digits {
                let lits = house.cells.iter().map(|&cell| variables.holds(cell, digit)).collect();
                groups.push(Group { place: Place::House(house.name, digit), lits, is_full });
            }
        }
        // For one digit, any two sets of houses that cover the same cells make a ledger.
        let covers = equal_covers(shape, &houses);
        for digit in 0..size {
            let groups_of = |houses: &[usize]| -> Vec<usize> {
                houses.iter().map(|house| shape.cell_count() + house * size + digit).collect()
            };
            for [first, second] in &covers {
                ledgers.push([groups_of(first), groups_of(second)]);
            }
        }
        let mut facts = Self { known: vec![[false; 2]; groups.len()], groups, ledgers, variables };
        facts.propagate(formula)?;
        Ok(facts)
    }

    /// Adds the bounds that unit propagation on the formula proves.
    fn propagate(&mut self, formula: &mut Premise) -> Result<(), Stop> {
        for (group, [has_one, has_no_more]) in self.groups.iter().zip(&mut self.known) {
            formula.deadline.check()?;
            *has_one = *has_one || (group.is_full && formula.forces(&group.lits));
            *has_no_more = *has_no_more || forces_at_most_one(formula, &group.lits);
        }
        Ok(())
    }

    /// The groups of the family whose bound is not known to hold.
    pub fn open(&self, family: Family) -> Vec<usize> {
        self.of(family)
            .into_iter()
            .filter(|&group| !self.known[group][family.bound as usize])
            .collect()
    }

    /// The groups that the family is about.
    pub fn of(&self, family: Family) -> Vec<usize> {
        let cells = self.variables.shape().cell_count();
        let groups = if family.is_of_cells { 0..cells } else { cells..self.groups.len() };
        let is_bound =
            |&group: &usize| family.bound == Bound::AtMostOne || self.groups[group].is_full;
        groups.filter(is_bound).collect()
    }

    /// The share of the family that is known to hold.
    pub fn share(&self, family: Family) -> f64 {
        1.0 - self.open(family).len() as f64 / self.of(family).len() as f64
    }

    /// Takes the family's bound as known for all its groups, without proof.
    pub fn grant(&mut self, family: Family) {
        for group in self.of(family) {
            self.known[group][family.bound as usize] = true;
        }
    }

    /// Adds clauses to the formula for the bounds that are known here but not in `earlier`.
    /// Counting and propagation then take turns, adding what they find, until neither finds a new
    /// bound.
    pub fn settle(&mut self, mut earlier: Self, formula: &mut Premise) -> Result<(), Stop> {
        loop {
            while self.count() {}
            if self.known == earlier.known {
                return Ok(());
            }
            *formula = formula.with(|cnf| self.write_beyond(&earlier, cnf));
            earlier.known.clone_from(&self.known);
            self.propagate(formula)?;
        }
    }

    /// Makes one pass of counting over the ledgers, and returns whether it found a new bound.
    fn count(&mut self) -> bool {
        let mut has_found = false;
        for (side, other) in self.ledgers.iter().flat_map(|[a, b]| [(a, b), (b, a)]) {
            // If each of one side's n groups has a true candidate, the total is at least n. So if
            // n−1 groups of the other side have at most one each, its last group has at least one.
            // The same holds with "at least" and "at most" swapped.
            for (bound, opposite) in [(0, 1), (1, 0)] {
                let loose: Vec<usize> =
                    other.iter().copied().filter(|&group| !self.known[group][opposite]).collect();
                if loose.len() <= 1 && side.iter().all(|&group| self.known[group][bound]) {
                    let bounded = if loose.is_empty() { other } else { &loose };
                    for &group in bounded {
                        has_found |= !self.known[group][bound];
                        self.known[group][bound] = true;
                    }
                }
            }
        }
        has_found
    }

    fn write_beyond(&self, earlier: &Self, cnf: &mut Cnf) {
        for (index, group) in self.groups.iter().enumerate() {
            let is_new = |bound: Bound| {
                self.known[index][bound as usize] && !earlier.known[index][bound as usize]
            };
            if is_new(Bound::AtLeastOne) {
                cnf.add_clause(group.lits.iter().copied());
            }
            if is_new(Bound::AtMostOne) {
                cnf.add_at_most_one(&group.lits);
            }
        }
    }

    /// Says that the family's clauses are lacking for these groups, in a sentence for each kind of
    /// place.
    pub fn shortfall(&self, family: Family, groups: &[usize]) -> String {
        let places_of = |groups: &[usize], kind: &str| -> Vec<Place> {
            let places = groups.iter().map(|&group| self.groups[group].place);
            places.filter(|place| place.kind() == kind).collect()
        };
        let all = self.of(family);
        let mut sentences = Vec::new();
        for kind in ["cell", "row", "column", "box", "region"] {
            let places = places_of(groups, kind);
            let Some(first) = places.first() else { continue };
            let name = first.family_name(family.bound);
            let places = self.name(&places, &places_of(&all, kind));
            sentences.push(format!(
                "The clauses for \"{name}\" are missing or incomplete for {places}."
            ));
        }
        sentences.join(" ")
    }

    /// Names some of `all` the places of one kind, such as `every row` or `box 2 and 9 in box 3`.
    fn name(&self, places: &[Place], all: &[Place]) -> String {
        let digits_of = |run: &[Place]| -> Vec<Digit> {
            run.iter().filter_map(|place| place.digit()).collect()
        };
        let with_digits = |run: &[Place], name: String| {
            let digits = digits_of(run);
            if digits.is_empty() || digits.len() == self.variables.shape().size() {
                return name;
            }
            let digits: Vec<String> = digits.iter().map(|digit| digit.get().to_string()).collect();
            format!("{} in {name}", digits.join("/"))
        };
        // A run is one cell, or some digits of one house.
        let is_one_run = |a: &Place, b: &Place| a.name() == b.name();
        let runs: Vec<&[Place]> = places.chunk_by(is_one_run).collect();
        let is_uniform = runs.iter().all(|run| digits_of(run) == digits_of(runs[0]));
        if is_uniform && runs.len() == all.chunk_by(is_one_run).count() {
            return with_digits(runs[0], format!("every {}", places[0].kind()));
        }
        some_of(runs.iter().map(|run| with_digits(run, run[0].name())))
    }
}

/// Pairs of sets of full houses, by their positions, in which both sets cover the same cells once.
/// Rows, columns and regions each cover a grid, and a band of rows or a stack of columns is also
/// covered by its boxes.
fn equal_covers(shape: Shape, houses: &[House]) -> Vec<[Vec<usize>; 2]> {
    let full = |is_wanted: &dyn Fn(HouseName) -> bool| {
        let is_full = |&position: &usize| houses[position].cells.len() == shape.size();
        let wanted = (0..houses.len()).filter(|&position| is_wanted(houses[position].name));
        Vec::from_iter(wanted.filter(is_full))
    };
    let cells_of = |positions: &[usize]| -> BTreeSet<Cell> {
        positions.iter().flat_map(|&position| houses[position].cells.iter().copied()).collect()
    };
    let regions = full(&|name| matches!(name, HouseName::Box(..) | HouseName::Region(_)));
    let mut covers = Vec::new();
    for grid in shape.grids() {
        let rows = full(&|name| matches!(name, HouseName::Row(_, own) if own == grid.name));
        let columns = full(&|name| matches!(name, HouseName::Column(_, own) if own == grid.name));
        if rows.len() == columns.len() {
            covers.push([rows.clone(), columns.clone()]);
        }
        for (lines, depth) in [(&rows, shape.box_rows()), (&columns, shape.box_columns())] {
            for band in lines.chunks(depth).chain([&lines[..]]) {
                let cells = cells_of(band);
                let is_inside = |&region: &usize| cells_of(&[region]).is_subset(&cells);
                let inside: Vec<usize> = regions.iter().copied().filter(is_inside).collect();
                if inside.len() == band.len() && cells_of(&inside) == cells {
                    covers.push([band.to_vec(), inside]);
                }
            }
        }
    }
    covers
}

/// Whether assuming any two of the literals leads unit propagation to a conflict.
fn forces_at_most_one(formula: &mut Premise, lits: &[Lit]) -> bool {
    lits.iter().enumerate().all(|(position, &lit)| {
        let excludes_earlier = formula.supposing([lit], |state| excludes(state, &lits[..position]));
        // A literal that fails by itself cannot be true together with another.
        excludes_earlier.unwrap_or(true)
    })
}

/// Whether each of the literals, assumed by itself, leads unit propagation to a conflict.
fn excludes(state: &mut Propagator, lits: &[Lit]) -> bool {
    lits.iter().all(|&lit| {
        let before = state.trail().len();
        let fails = state.assume(lit).is_err();
        state.undo_to(before);
        fails
    })
}
