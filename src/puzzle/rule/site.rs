//! Where a rule lies on the grid, and the common ways to state its meaning there as primitives.

use super::{
    automaton::Automaton,
    definition::within,
    primitive::{Equation, Primitive},
};
use crate::puzzle::{Cell, Digit, Shape};

pub struct Site<'a> {
    pub shape: Shape,
    pub cells: &'a [Cell],
    /// The boxes or irregular regions, each in reading order.
    pub regions: &'a [Vec<Cell>],
    /// Pays for about so many literals. If it says no, the primitives will be thrown away, and need not be finished.
    pub spend: &'a dyn Fn(usize) -> bool,
}

impl Site<'_> {
    pub fn size(&self) -> i64 {
        self.shape.size() as i64
    }

    pub fn greatest_total(&self) -> i64 {
        self.size() * self.cells.len() as i64
    }

    pub fn has_digits(&self, mut digits: impl Iterator<Item = Digit>) -> Result<(), String> {
        digits.try_for_each(|digit| within("a digit", digit.get(), 1..=self.size()))
    }

    /// The region that holds the cell, or nothing if it is in none.
    pub fn region(&self, cell: Cell) -> &[Cell] {
        self.regions.iter().find(|region| region.binary_search(&cell).is_ok()).map_or(&[], |region| region)
    }

    pub fn ends(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[self.cells.len() - 1]]
    }

    pub fn inner(&self) -> &[Cell] {
        &self.cells[1..self.cells.len() - 1]
    }

    /// The first cell with the last, the second with the one before that, and so on.
    pub fn mirrored(&self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells.iter().zip(self.cells.iter().rev()).take(self.cells.len() / 2).map(|(&a, &b)| [a, b])
    }

    /// Every two cells of the grid that are one of these offsets apart.
    fn moves(&self, offsets: &[(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        let shape = self.shape;
        shape.cells().flat_map(move |from| offsets.iter().filter_map(move |&by| Some([from, shape.step(from, by)?])))
    }

    pub fn different(&self) -> Primitive {
        Primitive::Different(self.cells.to_vec())
    }

    pub fn diagonal(&self, column_in: impl Fn(usize) -> usize) -> Primitive {
        Primitive::Different((1..=self.shape.size()).map(|row| Cell::new(row, column_in(row))).collect())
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

    pub fn relate(&self, pairs: impl Iterator<Item = [Cell; 2]>, test: impl Fn(i64, i64) -> bool) -> Vec<Primitive> {
        let (size, spend) = (self.shape.size(), self.spend);
        let pairs = pairs.take_while(|_| spend(2 * size + size * size / 8));
        pairs.map(|[a, b]| Primitive::relation(self.shape, a, b, &test)).collect()
    }

    /// Relates the cells that are so many steps apart along the line.
    pub fn apart(&self, steps: impl IntoIterator<Item = usize>, test: impl Fn(i64, i64) -> bool) -> Vec<Primitive> {
        let pairs = |steps: usize| self.cells.windows(steps + 1).map(move |run| [run[0], run[steps]]);
        self.relate(steps.into_iter().flat_map(pairs), test)
    }

    /// Relates all neighbours but those that the cells list, two by two.
    pub fn other_neighbours(&self, test: impl Fn(i64, i64) -> bool) -> Vec<Primitive> {
        let is_listed = |a, b| self.cells.chunks(2).any(|pair| pair == [a, b] || pair == [b, a]);
        self.relate(self.moves(&[(0, 1), (1, 0)]).filter(|&[a, b]| !is_listed(a, b)), test)
    }

    /// Relates each cell to its neighbours that are not among the cells.
    pub fn outer_neighbours(&self, test: impl Fn(i64, i64) -> bool) -> Vec<Primitive> {
        let pairs = self.cells.iter().flat_map(|&a| self.shape.neighbours(a).map(move |b| [a, b]));
        self.relate(pairs.filter(|[_, b]| !self.cells.contains(b)), test)
    }

    /// Digit v in the i-th cell of a house puts i in its v-th cell. No other cell then holds i,
    /// so the converse is true as well.
    pub fn indexers(&self, house_of: impl Fn(Cell) -> Vec<Cell>) -> Vec<Primitive> {
        let mut primitives = Vec::new();
        for &cell in self.cells.iter().take_while(|_| (self.spend)(4 * self.shape.size())) {
            let house = house_of(cell);
            let Some(own) = house.iter().position(|&other| other == cell) else { continue };
            primitives.extend(house.iter().enumerate().map(|(position, &target)| {
                Primitive::Together((cell, Digit::from_index(position)), (target, Digit::from_index(own)))
            }));
        }
        primitives
    }

    /// The cells, read in this order, lead from `start` to a state that `accepts`.
    pub fn automaton<State: Ord + Clone>(
        &self,
        cells: &[Cell],
        start: State,
        accepts: impl Fn(&State) -> bool,
        step: impl Fn(&State, Digit) -> Option<State>,
    ) -> Vec<Primitive> {
        vec![Primitive::Automaton(Automaton::unroll(self.shape, cells, start, step, accepts, self.spend))]
    }
}

pub fn in_ratio(ratio: u8, a: i64, b: i64) -> bool {
    a == b * i64::from(ratio) || b == a * i64::from(ratio)
}

/// Ties every part to the shortest, whose total has the fewest values.
pub fn equal_totals<'a>(parts: impl Iterator<Item = &'a [Cell]>) -> Vec<Primitive> {
    let mut parts: Vec<&[Cell]> = parts.collect();
    parts.sort_by_key(|part| part.len());
    parts.iter().skip(1).map(|part| Primitive::Sum(Equation::balance(part, parts[0]))).collect()
}
