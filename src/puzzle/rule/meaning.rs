//! The plain meaning of each rule, as a test of a complete grid.
//!
//! This is the specification. It shares no code with the definitions in `kinds.rs`,
//! so that each can check the other.

use super::{Rule, RuleKind};
use crate::puzzle::{Cell, Grid, Puzzle};

impl Rule {
    /// Whether a complete grid with valid houses obeys this rule of `puzzle`.
    pub(crate) fn holds(&self, puzzle: &Puzzle, grid: &Grid) -> bool {
        use RuleKind::*;
        let shape = puzzle.shape();
        let size = shape.size();
        let at = |cell: Cell| i64::from(grid.numbers()[shape.index(cell)]);
        let digits: Vec<i64> = self.cells.iter().map(|&cell| at(cell)).collect();
        let digits = digits.as_slice();
        let last = digits.len().saturating_sub(1);

        let falling = || all_differ((1..=size).map(|k| at(Cell::new(k, k))));
        let rising = || all_differ((1..=size).map(|k| at(Cell::new(size + 1 - k, k))));
        let differ_at = |moves: &[(isize, isize)]| {
            shape.cells().all(|a| moves.iter().filter_map(|&by| shape.step(a, by)).all(|b| at(a) != at(b)))
        };
        let no_neighbours = |forbidden: &dyn Fn(i64, i64) -> bool| {
            let is_exempt = |a, b| self.cells.chunks(2).any(|pair| pair.contains(&a) && pair.contains(&b));
            shape.cells().all(|a| shape.neighbours(a).all(|b| !forbidden(at(a), at(b)) || is_exempt(a, b)))
        };
        let beats_neighbours = |beats: fn(&i64, &i64) -> bool| {
            let mut cells = self.cells.iter();
            cells.all(|&a| shape.neighbours(a).all(|b| self.cells.contains(&b) || beats(&at(a), &at(b))))
        };
        let successive = |test: &dyn Fn(i64, i64) -> bool| digits.windows(2).all(|pair| test(pair[0], pair[1]));
        let classes_rotate = |class: &dyn Fn(i64) -> i64| {
            digits.windows(digits.len().min(3)).all(|run| all_differ(run.iter().map(|&digit| class(digit))))
        };
        let each_cell = |test: &dyn Fn(Cell, usize) -> bool| self.cells.iter().all(|&c| test(c, at(c) as usize));

        match &self.kind {
            Diagonals => falling() && rising(),
            RisingDiagonal => rising(),
            FallingDiagonal => falling(),
            AntiKnight => differ_at(&[(1, 2), (1, -2), (2, 1), (2, -1)]),
            AntiKing => differ_at(&[(1, 1), (1, -1)]),
            DisjointGroups => {
                let regions = puzzle.regions();
                (0..size).all(|position| all_differ(regions.iter().map(|region| at(region[position]))))
            }
            NonConsecutive => no_neighbours(&|a, b| a + 1 == b),
            &NoRatio(ratio) => no_neighbours(&|a, b| a * i64::from(ratio) == b),
            NoXv => no_neighbours(&|a, b| a + b == 5 || a + b == 10),

            Cage(total) => {
                all_differ(digits.iter().copied()) && total.is_none_or(|total| sum(digits) == i64::from(total))
            }
            ExtraRegion => all_differ(digits.iter().copied()),
            Odd => digits.iter().all(|digit| digit % 2 == 1),
            Even => digits.iter().all(|digit| digit % 2 == 0),
            Minimum => beats_neighbours(i64::lt),
            Maximum => beats_neighbours(i64::gt),
            &Difference(gap) => successive(&|a, b| (a - b).abs() == i64::from(gap)),
            &Ratio(ratio) => successive(&|a, b| a.min(b) * i64::from(ratio) == a.max(b)),
            X => sum(digits) == 10,
            V => sum(digits) == 5,
            Quadruple(listed) => listed.iter().all(|wanted| {
                let found = digits.iter().filter(|&&digit| digit == wanted.value()).count();
                found >= listed.iter().filter(|&other| other == wanted).count()
            }),
            Clone => digits[..digits.len() / 2] == digits[digits.len() / 2..],

            &Arrow(pill) => {
                let written: String = digits[..pill].iter().map(i64::to_string).collect();
                written == sum(&digits[pill..]).to_string()
            }
            Thermometer => successive(&|a, b| a < b),
            SlowThermometer => successive(&|a, b| a <= b),
            Palindrome => digits.iter().eq(digits.iter().rev()),
            Between => {
                let (low, high) = (digits[0].min(digits[last]), digits[0].max(digits[last]));
                digits[1..last].iter().all(|&digit| low < digit && digit < high)
            }
            Renban => sorted(digits).windows(2).all(|pair| pair[1] == pair[0] + 1),
            &Whispers(gap) => successive(&|a, b| (a - b).abs() >= i64::from(gap)),
            RegionSum => {
                let pieces = self.cells.chunk_by(|&a, &b| puzzle.region_of(a) == puzzle.region_of(b));
                let inside = pieces.filter(|piece| puzzle.region_of(piece[0]).is_some());
                all_equal(inside.map(|piece| piece.iter().map(|&cell| at(cell)).sum()))
            }
            Entropic => {
                let outer_band = (size as i64 + 1) / 3;
                classes_rotate(&|digit| i64::from(digit > outer_band) + i64::from(digit > size as i64 - outer_band))
            }
            Modular => classes_rotate(&|digit| digit % 3),
            Nabner => sorted(digits).windows(2).all(|pair| pair[1] >= pair[0] + 2),
            DoubleArrow => digits[0] + digits[last] == sum(&digits[1..last]),
            Zipper => {
                all_equal((0..=last / 2).map(|k| if k == last - k { digits[k] } else { digits[k] + digits[last - k] }))
            }

            RowIndexer => each_cell(&|cell, v| at(Cell::new(v, cell.column())) == cell.row() as i64),
            ColumnIndexer => each_cell(&|cell, v| at(Cell::new(cell.row(), v)) == cell.column() as i64),
            BoxIndexer => puzzle.regions().iter().all(|region| {
                let mut marked = (1..).zip(region).filter(|(_, cell)| self.cells.contains(cell));
                marked.all(|(position, &cell)| at(region[at(cell) as usize - 1]) == position)
            }),

            &LittleKiller(total) => sum(digits) == i64::from(total),
            &Sandwich(total) => {
                let filling = digits.split(|&digit| digit == 1 || digit == size as i64).nth(1);
                filling.is_some_and(|filling| sum(filling) == i64::from(total))
            }
            &XSum(total) => sum(&digits[..digits[0] as usize]) == i64::from(total),
            &Skyscraper(seen) => {
                let is_seen = |k: &usize| digits[..*k].iter().all(|&before| before < digits[*k]);
                (0..size).filter(is_seen).count() == usize::from(seen)
            }

            Sum { weights, total } => {
                let products = digits.iter().zip(weights).map(|(digit, &weight)| digit * i64::from(weight));
                products.sum::<i64>() == i64::from(*total)
            }
            Pairs(allowed) => successive(&|a, b| allowed.iter().any(|(x, y)| (x.value(), y.value()) == (a, b))),
        }
    }
}

fn sum(digits: &[i64]) -> i64 {
    digits.iter().sum()
}

fn sorted(digits: &[i64]) -> Vec<i64> {
    let mut digits = digits.to_vec();
    digits.sort_unstable();
    digits
}

fn all_differ(values: impl Iterator<Item = i64>) -> bool {
    sorted(&values.collect::<Vec<_>>()).windows(2).all(|pair| pair[0] != pair[1])
}

fn all_equal(mut values: impl Iterator<Item = i64>) -> bool {
    let first = values.next();
    values.all(|value| Some(value) == first)
}
