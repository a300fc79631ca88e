//! Tracks which of Sudoku's basic rules a formula is known to enforce, and derives more of them by
//! counting.
//!
//! For example, if each of a row's nine cells has a digit and no digit is there twice, then every
//! digit is there. Clause learning needs exponential time for such pigeonhole arguments. So they
//! are made here, and their conclusions are added to the formula as lemmas: clauses that it already
//! implies, and that save the solver work.

use super::{premise::Premise, submission::some_of};
use crate::{
    encode::{Origin, Variables},
    puzzle::{Cell, Digit, HouseName, Puzzle},
    sat::{Cnf, Lit, Propagator, Stop},
};

/// Candidates of which a solution has exactly one: a cell's digits, or a digit's places in a house.
#[derive(Clone)]
pub struct Group {
    pub place: Place,
    pub lits: Vec<Lit>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Cell(Cell),
    House(HouseName, Digit),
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

    pub fn says(self) -> &'static str {
        let cell = Cell::new(1, 1);
        let house = HouseName::Row(1);
        let digit = Digit::from_index(0);
        let origin = match (self.is_of_cells, self.bound) {
            (true, Bound::AtLeastOne) => Origin::CellFilled(cell),
            (true, Bound::AtMostOne) => Origin::CellLimit(cell),
            (false, Bound::AtLeastOne) => Origin::HouseFilled(house, digit),
            (false, Bound::AtMostOne) => Origin::HouseLimit(house, digit),
        };
        origin.fixed_family()
    }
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
        };
        let mut groups: Vec<Group> = shape.cells().map(of_cell).collect();
        let mut ledgers = Vec::new();
        for house in &houses {
            ledgers.push([
                house.cells.iter().map(|&cell| shape.index(cell)).collect(),
                Vec::from_iter(groups.len()..groups.len() + size),
            ]);
            groups.extend(digits.iter().map(|digit| {
                let lits = house.cells.iter().map(|&cell| variables.holds(cell, digit)).collect();
                Group { place: Place::House(house.name, digit), lits }
            }));
        }
        // For one digit, any two sets of houses that cover the same cells make a ledger. Rows,
        // columns and regions each cover the grid, and a band of rows or a stack of columns is also
        // covered by its boxes.
        let [rows, columns, regions] =
            [0..size, size..2 * size, 2 * size..houses.len()].map(Vec::from_iter);
        let mut covers = vec![[rows.clone(), columns.clone()]];
        for (lines, depth) in [(&rows, shape.box_rows()), (&columns, shape.box_columns())] {
            for band in lines.chunks(depth).chain([&lines[..]]) {
                let is_inside = |region: &usize| {
                    houses[*region]
                        .cells
                        .iter()
                        .all(|cell| band.iter().any(|&line| houses[line].cells.contains(cell)))
                };
                let inside: Vec<usize> = regions.iter().copied().filter(is_inside).collect();
                covers.extend((inside.len() == band.len()).then(|| [band.to_vec(), inside]));
            }
        }
        for digit in 0..size {
            let groups_of = |houses: &Vec<usize>| {
                houses.iter().map(|house| shape.cell_count() + house * size + digit).collect()
            };
            ledgers.extend(covers.iter().map(|cover| cover.each_ref().map(groups_of)));
        }
        let mut facts = Self { known: vec![[false; 2]; groups.len()], groups, ledgers, variables };
        facts.propagate(formula).map(|()| facts)
    }

    fn propagate(&mut self, formula: &mut Premise) -> Result<(), Stop> {
        for (Group { lits, .. }, [has_one, has_no_more]) in self.groups.iter().zip(&mut self.known)
        {
            formula.deadline.check()?;
            *has_one = *has_one || formula.forces(lits);
            *has_no_more = *has_no_more
                || (0..lits.len()).all(|k| {
                    formula.supposing([lits[k]], |state| excludes(state, &lits[..k])) != Some(false)
                });
        }
        Ok(())
    }

    /// The groups of the family whose bound is not known to hold.
    pub fn open(&self, family: Family) -> Vec<usize> {
        self.of(family).filter(|&group| !self.known[group][family.bound as usize]).collect()
    }

    fn of(&self, family: Family) -> impl Iterator<Item = usize> + use<> {
        let cells = self.variables.shape().cell_count();
        if family.is_of_cells { 0..cells } else { cells..self.groups.len() }
    }

    /// The share of the family that is known to hold.
    pub fn share(&self, family: Family) -> f64 {
        1.0 - self.open(family).len() as f64 / self.of(family).count() as f64
    }

    /// Takes the family's bound as known for all its groups, without proof.
    pub fn grant(&mut self, family: Family) {
        self.of(family).for_each(|group| self.known[group][family.bound as usize] = true);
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
                    for &group in if loose.is_empty() { other } else { &loose } {
                        has_found |= !std::mem::replace(&mut self.known[group][bound], true);
                    }
                }
            }
        }
        has_found
    }

    fn write_beyond(&self, earlier: &Self, cnf: &mut Cnf) {
        for (group, (now, before)) in self.groups.iter().zip(self.known.iter().zip(&earlier.known))
        {
            if now[0] && !before[0] {
                cnf.add_clause(group.lits.iter().copied());
            }
            if now[1] && !before[1] {
                cnf.add_at_most_one(&group.lits);
            }
        }
    }

    /// Names the groups for a message, such as `every row, box 2 and 9 in box 3`.
    pub fn name(&self, groups: &[usize]) -> String {
        let size = self.variables.shape().size();
        let places: Vec<Place> = groups.iter().map(|&group| self.groups[group].place).collect();
        let unit = |place: &Place| match *place {
            Place::Cell(cell) => (cell.to_string(), "cell".to_owned()),
            Place::House(house, _) => {
                (house.to_string(), house.to_string().replace(|c: char| !c.is_alphabetic(), ""))
            }
        };
        let mut names = Vec::new();
        for kind in places.chunk_by(|a, b| unit(a).1 == unit(b).1) {
            let digit = |place: &Place| {
                if let Place::House(_, digit) = place { Some(digit.get()) } else { None }
            };
            let name = |run: &[Place], place: String| match run
                .iter()
                .filter_map(digit)
                .map(|digit| digit.to_string())
                .collect::<Vec<_>>()
            {
                digits if digits.is_empty() || digits.len() == size => place,
                digits => format!("{} in {place}", digits.join("/")),
            };
            let runs: Vec<&[Place]> = kind.chunk_by(|a, b| unit(a).0 == unit(b).0).collect();
            let is_uniform =
                runs.iter().all(|run| run.iter().map(digit).eq(runs[0].iter().map(digit)));
            match is_uniform
                && runs.len() == if digit(&kind[0]).is_some() { size } else { size * size }
            {
                true => names.push(name(runs[0], format!("every {}", unit(&kind[0]).1))),
                false => names.extend(runs.iter().map(|run| name(run, unit(&run[0]).0))),
            }
        }
        some_of(names)
    }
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
