//! Works out which cells are *peers*: cells that cannot hold the same digit. Setters say that they
//! *see* each other.
//!
//! Two cells are peers if they share a house, or if a rule such as a cage or anti-knight keeps them
//! different. The tuned encoding uses this to tighten its clauses. For example, three mutual peers
//! total at least 1 + 2 + 3.

use crate::{
    encode::{Formula, Origin},
    puzzle::{Cell, Digit, Puzzle, Shape, rule::Primitive},
    sat::Stop,
};

/// The peer relation of a puzzle, and its complete houses.
pub(super) struct Sight {
    shape: Shape,
    /// A square matrix that says, for each pair of cells, whether they are peers.
    sees: Vec<bool>,
    /// The groups that hold every digit, including diagonals and the like.
    pub houses: Vec<Vec<Cell>>,
    /// How many entries at the start of `houses` are rows and columns; see
    /// [`Shape::full_line_count`].
    pub line_count: usize,
}

impl Sight {
    pub fn new(
        formula: &mut Formula,
        puzzle: &Puzzle,
        primitives: &[(Origin, Primitive)],
    ) -> Result<Self, Stop> {
        let shape = puzzle.shape();
        let line_count = shape.full_line_count();
        let mut sight = Self {
            shape,
            sees: vec![false; shape.cell_count().pow(2)],
            houses: Vec::new(),
            line_count,
        };
        for house in puzzle.houses().iter() {
            sight.add(&house.cells);
        }
        for (_, primitive) in primitives {
            if primitive.has_extra_cells() {
                continue;
            }
            formula.check_deadline()?;
            match primitive {
                // A longer group leaves the puzzle no solution anyway.
                Primitive::Different(cells) if cells.len() <= shape.digit_count() => {
                    sight.add(cells)
                }
                Primitive::Relation(a, b, supports) => {
                    let may_repeat =
                        |digit: Digit| supports[usize::from(digit.get())].contains(digit);
                    if !shape.all_digits().iter().any(may_repeat) {
                        sight.add(&[*a, *b]);
                    }
                }
                _ => {}
            }
        }
        Ok(sight)
    }

    fn add(&mut self, group: &[Cell]) {
        for &a in group {
            for &b in group.iter().filter(|&&b| b != a) {
                let pair = self.pair(a, b);
                self.sees[pair] = true;
            }
        }
        if group.len() == self.shape.digit_count() {
            self.houses.push(group.to_vec());
        }
    }

    fn pair(&self, a: Cell, b: Cell) -> usize {
        self.shape.index(a) * self.shape.cell_count() + self.shape.index(b)
    }

    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.sees[self.pair(a, b)]
    }

    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        cells.iter().enumerate().all(|(k, &a)| cells[..k].iter().all(|&b| self.sees(a, b)))
    }

    /// Splits the cells greedily into groups of mutual peers, taking the largest group found each
    /// time.
    pub fn groups(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut rest = cells.to_vec();
        let mut groups = Vec::new();
        while !rest.is_empty() {
            let in_house = |house: &Vec<Cell>| {
                rest.iter().copied().filter(|cell| house.contains(cell)).collect()
            };
            // A group is grown from the cells that a house has, and from each cell by itself.
            let in_houses =
                self.houses.iter().map(in_house).filter(|seed: &Vec<Cell>| seed.len() > 1);
            let singles = rest.iter().map(|&cell| vec![cell]);
            let grown = in_houses.chain(singles).map(|seed| self.grow(seed, &rest));
            let mut largest =
                grown.min_by_key(|group| std::cmp::Reverse(group.len())).expect("a cell is left");
            largest.sort();
            rest.retain(|cell| !largest.contains(cell));
            groups.push(largest);
        }
        groups
    }

    fn grow(&self, mut group: Vec<Cell>, from: &[Cell]) -> Vec<Cell> {
        for &cell in from {
            if group.len() < self.shape.digit_count()
                && group.iter().all(|&member| self.sees(member, cell))
            {
                group.push(cell);
            }
        }
        group
    }
}
