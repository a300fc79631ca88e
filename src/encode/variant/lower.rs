//! From each rule to primitives.

use std::cmp::Ordering;

use super::{
    automaton::Automaton,
    primitive::{Equation, Primitive},
};
use crate::puzzle::{Cell, Digit, Digits, Puzzle, Rule, RuleKind, Shape};

pub(super) fn lower(rule: &Rule, puzzle: &Puzzle) -> Vec<Primitive> {
    use Primitive::{Different, Sum};
    use RuleKind as Kind;
    let (shape, cells) = (puzzle.shape(), rule.cells());
    let (size, length) = (shape.size(), cells.len());

    let relate = |pairs: Vec<[Cell; 2]>, test: &dyn Fn(i64, i64) -> bool| -> Vec<Primitive> {
        pairs.into_iter().map(|[a, b]| Primitive::relation(shape, a, b, test)).collect()
    };
    let steps_apart = |steps: usize| cells.windows(steps + 1).map(|run| [run[0], run[steps]]).collect::<Vec<_>>();
    let successive = |test: &dyn Fn(i64, i64) -> bool| relate(steps_apart(1), test);
    let nearby = |test: &dyn Fn(i64, i64) -> bool| relate([steps_apart(1), steps_apart(2)].concat(), test);
    let unmarked_neighbours = |test: &dyn Fn(i64, i64) -> bool| {
        relate(moves(shape, &[(0, 1), (1, 0)]).filter(|&[a, b]| !rule.exempts(a, b)).collect(), test)
    };
    let outer_neighbours = |test: &dyn Fn(i64, i64) -> bool| {
        let pairs = cells.iter().flat_map(|&a| shape.neighbours(a).map(move |b| [a, b]));
        relate(pairs.filter(|[_, b]| !cells.contains(b)).collect(), test)
    };
    let parity = |remainder| {
        let digits = shape.all_digits().such_that(|digit| digit.value() % 2 == remainder);
        cells.iter().map(|&cell| Primitive::Allowed(cell, digits)).collect()
    };
    let chess = |offsets| moves(shape, offsets).map(|pair| Different(pair.to_vec())).collect();
    let falling = || Different((1..=size).map(|k| Cell::new(k, k)).collect());
    let rising = || Different((1..=size).map(|k| Cell::new(k, size + 1 - k)).collect());
    let different = || Different(cells.to_vec());
    let mirrored = || (0..length / 2).map(|k| [cells[k], cells[length - 1 - k]]);
    let in_ratio = |ratio: u8, a: i64, b: i64| a == b * i64::from(ratio) || b == a * i64::from(ratio);

    match rule.kind() {
        Kind::Diagonals => vec![falling(), rising()],
        Kind::RisingDiagonal => vec![rising()],
        Kind::FallingDiagonal => vec![falling()],
        Kind::AntiKnight => chess(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
        Kind::AntiKing => chess(&[(1, -1), (1, 1)]),
        Kind::DisjointGroups => {
            let regions = puzzle.regions();
            (0..size).map(|position| Different(regions.iter().map(|region| region[position]).collect())).collect()
        }
        Kind::NonConsecutive => unmarked_neighbours(&|a, b| a.abs_diff(b) != 1),
        &Kind::NoRatio(ratio) => unmarked_neighbours(&|a, b| !in_ratio(ratio, a, b)),
        Kind::NoXv => unmarked_neighbours(&|a, b| ![5, 10].contains(&(a + b))),

        Kind::Cage(None) | Kind::ExtraRegion => vec![different()],
        &Kind::Cage(Some(total)) => vec![different(), Primitive::Cage(cells.to_vec(), total.into())],
        Kind::Odd => parity(1),
        Kind::Even => parity(0),
        Kind::Minimum => outer_neighbours(&|marked, other| marked < other),
        Kind::Maximum => outer_neighbours(&|marked, other| marked > other),
        &Kind::Difference(gap) => successive(&|a, b| a.abs_diff(b) == u64::from(gap)),
        &Kind::Ratio(ratio) => successive(&|a, b| in_ratio(ratio, a, b)),
        Kind::X => vec![Sum(Equation::total_of(cells, 10))],
        Kind::V => vec![Sum(Equation::total_of(cells, 5))],
        Kind::Quadruple(digits) => vec![quadruple(shape, cells, digits)],
        Kind::Clone => relate((0..length / 2).map(|k| [cells[k], cells[length / 2 + k]]).collect(), &|a, b| a == b),

        &Kind::Arrow(pill) => vec![arrow(shape, &cells[..pill], &cells[pill..])],
        Kind::Thermometer => successive(&|a, b| a < b),
        Kind::SlowThermometer => successive(&|a, b| a <= b),
        Kind::Palindrome => relate(mirrored().collect(), &|a, b| a == b),
        Kind::Between => vec![between(shape, cells)],
        Kind::Renban => {
            let digits: Vec<Digit> = shape.all_digits().iter().collect();
            let runs = digits.windows(length).map(|run| run.iter().copied().collect::<Digits>());
            vec![different(), Primitive::DigitSets(cells.to_vec(), runs.collect())]
        }
        &Kind::Whispers(gap) => successive(&|a, b| a.abs_diff(b) >= u64::from(gap)),
        Kind::RegionSum => {
            let mut pieces: Vec<&[Cell]> =
                cells.chunk_by(|&a, &b| puzzle.region_of(a) == puzzle.region_of(b)).collect();
            pieces.retain(|piece| puzzle.region_of(piece[0]).is_some());
            equal_totals(pieces)
        }
        Kind::Entropic => {
            let middle = match size % 3 {
                2 => size / 3 + 1..size - size / 3 - 1,
                _ => size / 3..size - size / 3,
            };
            let band = |digit: i64| [middle.start, middle.end].map(|edge| digit as usize > edge);
            nearby(&|a, b| band(a) != band(b))
        }
        Kind::Modular => nearby(&|a, b| (a - b) % 3 != 0),
        Kind::Nabner => {
            let mut primitives = relate((1..length).flat_map(steps_apart).collect(), &|a, b| a.abs_diff(b) >= 2);
            primitives.push(different());
            primitives
        }
        Kind::DoubleArrow => vec![Sum(Equation::balance(&[cells[0], cells[length - 1]], &cells[1..length - 1]))],
        Kind::Zipper => {
            let pairs: Vec<[Cell; 2]> = mirrored().collect();
            let middle = &cells[length / 2..length - length / 2];
            equal_totals(pairs.iter().map(|pair| &pair[..]).chain([middle]).filter(|part| !part.is_empty()).collect())
        }

        Kind::RowIndexer => indexers(cells, |cell| (1..=size).map(|row| Cell::new(row, cell.column())).collect()),
        Kind::ColumnIndexer => indexers(cells, |cell| (1..=size).map(|column| Cell::new(cell.row(), column)).collect()),
        Kind::BoxIndexer => {
            let regions = puzzle.regions();
            indexers(cells, |cell| puzzle.region_of(cell).map_or_else(Vec::new, |index| regions[index].clone()))
        }

        &Kind::LittleKiller(total) => vec![Sum(Equation::total_of(cells, total.into()))],
        &Kind::Sandwich(total) => vec![Primitive::Sandwich(cells.to_vec(), total.into())],
        &Kind::XSum(total) => vec![Primitive::XSum(cells.to_vec(), total.into())],
        &Kind::Skyscraper(seen) => vec![skyscraper(shape, cells, seen)],

        Kind::Sum { weights, total } => {
            vec![Sum(Equation::new(cells.iter().copied().zip(weights.iter().map(|&w| w.into())), (*total).into()))]
        }
        Kind::Pairs(allowed) => successive(&|a, b| allowed.iter().any(|(x, y)| x.value() == a && y.value() == b)),
    }
}

/// Every two cells that are one of these offsets apart.
fn moves(shape: Shape, offsets: &'static [(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
    shape.cells().flat_map(move |from| offsets.iter().filter_map(move |&by| Some([from, shape.step(from, by)?])))
}

/// Ties every part to the shortest, whose total has the fewest values.
fn equal_totals(mut parts: Vec<&[Cell]>) -> Vec<Primitive> {
    parts.sort_by_key(|part| part.len());
    parts.iter().skip(1).map(|part| Primitive::Sum(Equation::balance(part, parts[0]))).collect()
}

fn arrow(shape: Shape, pill: &[Cell], shaft: &[Cell]) -> Primitive {
    // Above 9x9 a cell may supply two figures, so the cells before it have no fixed weight.
    if pill.len() > 1 && shape.size() > 9 {
        return Primitive::Numeral { pill: pill.to_vec(), shaft: shaft.to_vec() };
    }
    let figures = (0..).zip(pill.iter().rev()).map(|(place, &cell)| (cell, -(10i64.pow(place))));
    Primitive::Sum(Equation::new(shaft.iter().map(|&cell| (cell, 1)).chain(figures), 0))
}

/// Digit v in the i-th cell of a house puts i in its v-th cell. No other cell then holds i,
/// so the converse is true as well.
fn indexers(cells: &[Cell], house_of: impl Fn(Cell) -> Vec<Cell>) -> Vec<Primitive> {
    let mut primitives = Vec::new();
    for &cell in cells {
        let house = house_of(cell);
        let Some(own) = house.iter().position(|&other| other == cell) else { continue };
        primitives.extend(house.iter().enumerate().map(|(position, &target)| {
            Primitive::Together((cell, Digit::from_index(position)), (target, Digit::from_index(own)))
        }));
    }
    primitives
}

/// The state is the list of digits still missing.
fn quadruple(shape: Shape, cells: &[Cell], digits: &[Digit]) -> Primitive {
    let step = |missing: &Vec<Digit>, digit| {
        let mut missing = missing.clone();
        if let Some(position) = missing.iter().position(|&wanted| wanted == digit) {
            missing.remove(position);
        }
        Some(missing)
    };
    Primitive::Automaton(Automaton::unroll(shape, cells, digits.to_vec(), step, Vec::is_empty))
}

/// The two ends are read first. After them the state is the open interval that they span.
fn between(shape: Shape, cells: &[Cell]) -> Primitive {
    let last = cells.len() - 1;
    let order = [&[cells[0], cells[last]], &cells[1..last]].concat();
    let step = |&ends: &(Option<Digit>, Option<Digit>), digit: Digit| match ends {
        (None, _) => Some((Some(digit), None)),
        (Some(first), None) => Some((Some(first.min(digit)), Some(first.max(digit)))),
        (Some(low), Some(high)) => (low < digit && digit < high).then_some(ends),
    };
    Primitive::Automaton(Automaton::unroll(shape, &order, (None, None), step, |_| true))
}

/// The state is the tallest digit so far, and how many have been seen.
fn skyscraper(shape: Shape, cells: &[Cell], wanted: u8) -> Primitive {
    let step = |&(tallest, seen): &(u8, u8), digit: Digit| match digit.get().cmp(&tallest) {
        Ordering::Less => Some((tallest, seen)),
        Ordering::Equal => None,
        Ordering::Greater => (seen < wanted).then_some((digit.get(), seen + 1)),
    };
    Primitive::Automaton(Automaton::unroll(shape, cells, (0, 0), step, |&end| end == (shape.size() as u8, wanted)))
}
