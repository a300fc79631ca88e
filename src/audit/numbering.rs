//! Works out which variable of a CNF file stands for which cell and digit.
//!
//! Authors number them in many ways, such as `81(r-1) + 9(c-1) + d` or `100r + 10c + d`. The
//! clauses for cells, rows and columns give the size and the [`Spacing`], and those for boxes show
//! which of its axes is the digit. Nothing in the classic rules tells rows from columns, so we take
//! the usual reading, in which rows run slower. We never leave it just to make a file fit its
//! puzzle, since that would pass a file that has the puzzle the wrong way round.

use std::collections::HashSet;

use super::{
    board_numbering,
    evidence::{Evidence, Links, Point, Spacing},
    outcome::{Halt, Remedy},
    target::Target,
};
use crate::{
    encode::{Numbering, Numbers},
    puzzle::{Cell, Digit, Digits, Puzzle, Shape},
    sat::{Deadline, listing::Written},
};

/// The axis of the row, of the column and of the digit. Axis 0 changes slowest.
type Order = [usize; 3];

/// All orders, the usual ones first. Each in which rows run slower than columns precedes its twin.
const ORDERS: [Order; 6] = [[0, 1, 2], [1, 0, 2], [1, 2, 0], [2, 1, 0], [0, 2, 1], [2, 0, 1]];

/// Fewer givens than this may fit a numbering by chance.
const TELLING_GIVENS: usize = 4;

pub struct Choice {
    pub usual: Numbers,
    /// Other numberings that suit the classic clauses as well, and may bring another verdict.
    pub rivals: Vec<Numbers>,
}

pub fn find(
    clauses: &[Written],
    target: &Target,
    numbering: Option<Numbering>,
    deadline: &Deadline,
) -> Result<Choice, Halt> {
    if let Some(numbering) = numbering
        && let Some(shape) = target.shape
    {
        let usual = numbering.on(shape).map_err(|error| error.to_string())?;
        return Ok(Choice { usual, rivals: Vec::new() });
    }
    if let Some(board) = target.shape.filter(|shape| !shape.is_one_square()) {
        let problem = format!("this looks like no {} in any usual numbering", board.noun());
        let usual = board_numbering::find(clauses, board)
            .ok_or(Halt::Remediable(problem, Remedy::StateNumberingAndShape))?;
        return Ok(Choice { usual, rivals: Vec::new() });
    }
    let lattice =
        Lattice::best(clauses, target, numbering, deadline)?.ok_or_else(|| no_sudoku(numbering))?;
    let readings = lattice.readings(target, deadline)?;
    let givens = Givens::new(clauses, target.puzzle.as_ref());
    let usual = usual_reading(&readings, &givens);

    // A stated numbering needs less evidence, and so do variant rules, whose clauses blur it.
    let is_variant = || target.rules_on(usual.shape()).is_ok_and(|rules| rules.is_variant());
    let is_clear = if numbering.is_some() || is_variant() {
        lattice.coverage() >= 0.3
    } else {
        lattice.is_convincing(&readings)
    };
    if !is_clear && !readings.iter().any(|reading| givens.mostly_fit(reading.numbers)) {
        return Err(no_sudoku(numbering));
    }
    if let Some(other) = givens.fit_only_elsewhere(&lattice, usual.numbers, deadline)? {
        return Err(Halt::Ambiguous { subject: "givens", usual: usual.numbers.formula(), other });
    }

    let is_rival = |other: &&Reading| {
        let is_tied = other.coverage == usual.coverage && other.order != usual.order;
        let is_outvoted = givens.mostly_fit(usual.numbers)
            && givens.agreeing(other.numbers) < givens.agreeing(usual.numbers);
        let is_better = other.is_evident && other.coverage > usual.coverage;
        !is_outvoted && (is_better || (is_tied && target.has_clues()))
    };
    let rivals = readings.iter().filter(is_rival).map(|reading| reading.numbers).collect();
    Ok(Choice { usual: usual.numbers, rivals })
}

fn no_sudoku(numbering: Option<Numbering>) -> Halt {
    match numbering {
        Some(numbering) => Halt::Remediable(
            format!("under {numbering}, this looks like no Sudoku of any size"),
            Remedy::StateShape,
        ),
        None => Halt::Remediable(
            "this looks like no Sudoku in any numbering that is a formula".to_owned(),
            Remedy::StateNumberingAndShape,
        ),
    }
}

/// The most usual of the readings that the clauses for boxes leave open.
fn usual_reading<'a>(readings: &'a [Reading], givens: &Givens) -> &'a Reading {
    let first = &readings[0];
    let mut best = first;
    for reading in readings {
        if reading.is_evident && reading.coverage > best.coverage {
            best = reading;
        }
    }
    // A variant rule can pass for boxes along other axes, as "non-consecutive" does on a 4x4.
    if givens.mostly_fit(first.numbers)
        && givens.agreeing(first.numbers) > givens.agreeing(best.numbers)
    {
        return first;
    }
    let is_twin =
        |reading: &&Reading| reading.order[2] == best.order[2] && reading.shape() == best.shape();
    readings.iter().find(is_twin).unwrap_or(best)
}

/// Where the candidates' numbers come from.
#[derive(Clone, Copy)]
enum Source {
    Told(Numbering),
    Guessed(Spacing),
}

/// The n³ variables that are taken for the candidates, before their axes have names.
struct Lattice {
    source: Source,
    /// The usual shape of this size.
    shape: Shape,
    links: Links,
}

/// One way to name a lattice's axes and to shape its boxes.
struct Reading {
    numbers: Numbers,
    order: Order,
    /// How many links are in a box or region, and in no row or column.
    in_regions: usize,
    /// The share that those are of all that should be there.
    coverage: f64,
    /// Whether they are more than extra clauses are likely to give by chance.
    is_evident: bool,
}

impl Reading {
    fn shape(&self) -> Shape {
        self.numbers.variables.shape()
    }
}

impl Source {
    fn numbering(self, order: Order) -> Option<Numbering> {
        match self {
            Self::Told(numbering) if order == ORDERS[0] => Some(numbering),
            // A stated numbering has named its axes already.
            Self::Told(_) => None,
            Self::Guessed(Spacing { first, steps }) => {
                Some(Numbering::from_steps(first, order.map(|axis| steps[axis])))
            }
        }
    }

    fn on(self, shape: Shape, order: Order) -> Option<Numbers> {
        self.numbering(order)?.on(shape).ok()
    }
}

impl Lattice {
    /// The likely lattice whose cells, rows and columns are best linked, if any has such links.
    fn best(
        clauses: &[Written],
        target: &Target,
        numbering: Option<Numbering>,
        deadline: &Deadline,
    ) -> Result<Option<Self>, Halt> {
        let evidence = Evidence::of(clauses, deadline)?;
        let sizes = match target.shape {
            Some(shape) => [shape.size()].into(),
            None => evidence.sizes(),
        };
        let mut best: Option<Self> = None;
        for shape in sizes.into_iter().filter_map(|size| Shape::of_size(size).ok()) {
            let sources = match numbering {
                Some(numbering) => vec![Source::Told(numbering)],
                None => evidence.spacings(shape.size()).into_iter().map(Source::Guessed).collect(),
            };
            for source in sources {
                let Some(numbers) = source.on(shape, ORDERS[0]) else { continue };
                let lattice = Self { source, shape, links: evidence.links(numbers, deadline)? };
                if lattice.score() > best.as_ref().map_or(0.0, Self::score) {
                    best = Some(lattice);
                }
            }
        }
        Ok(best)
    }

    fn in_lines(&self) -> usize {
        self.links.along.iter().sum()
    }

    /// For each axis, the share of the pairs along it that is linked.
    fn shares(&self) -> [f64; 3] {
        let size = self.shape.size();
        self.links.along.map(|count| share(count, size.pow(3) * (size - 1)))
    }

    fn coverage(&self) -> f64 {
        self.shares().iter().sum::<f64>() / 3.0
    }

    fn score(&self) -> f64 {
        self.in_lines() as f64 * self.coverage()
    }

    /// Whether the fit is good enough to trust. With nearly all cells, rows and columns there, this
    /// is a Sudoku, whatever else it says. Short of that, most links must be in houses, to keep out
    /// near misses: eight queens has 64 variables like a 4x4 Sudoku, and many links that fit, and
    /// cells numbered box by box fit only half of a column's links.
    fn is_convincing(&self, readings: &[Reading]) -> bool {
        let thinnest = self.shares().into_iter().fold(1.0, f64::min);
        let in_regions = readings.iter().map(|reading| reading.in_regions).max().unwrap_or(0);
        let precision = share(self.in_lines() + in_regions, self.links.count);
        let needed = if thinnest < 0.6 { 0.9 } else { 0.6 };
        thinnest >= 0.9 || (self.coverage() >= 0.4 && precision >= needed)
    }

    /// Every reading, the most usual first. There is at least one.
    fn readings(&self, target: &Target, deadline: &Deadline) -> Result<Vec<Reading>, Halt> {
        let mut frames = vec![target.rules_on(target.shape.unwrap_or(self.shape))?];
        if target.shape.is_none() && frames[0].irregular_regions().is_none() {
            frames.extend(other_shapes(self.shape).filter_map(|shape| target.rules_on(shape).ok()));
        }
        let mut readings = Vec::new();
        for order in ORDERS {
            for rules in &frames {
                deadline.check()?;
                if let Some(numbers) = self.source.on(rules.shape(), order) {
                    readings.push(self.reading(numbers, order, rules));
                }
            }
        }
        Ok(readings)
    }

    fn reading(&self, numbers: Numbers, order: Order, rules: &Puzzle) -> Reading {
        let [row, column, digit] = order;
        let size = self.shape.size();
        let region_of: Vec<Option<usize>> =
            self.shape.cells().map(|cell| rules.region_of(cell)).collect();
        let mut of_one_digit = 0;
        let mut in_regions = 0;
        let region_at =
            |point: Point| region_of[usize::from(point[row]) * size + usize::from(point[column])];
        for &[a, b] in self.links.aslant.iter().filter(|[a, b]| a[digit] == b[digit]) {
            of_one_digit += 1;
            if region_at(a).is_some() && region_at(a) == region_at(b) {
                in_regions += 1;
            }
        }
        let pairs: usize = rules.regions().iter().map(|region| pairs_aslant(region)).sum();
        let coverage = share(in_regions, pairs * size);
        // One box is enough where little else links the places of a digit.
        let is_clean = in_regions >= pairs && share(in_regions, of_one_digit) >= 0.9;
        Reading { numbers, order, in_regions, coverage, is_evident: coverage >= 0.75 || is_clean }
    }
}

/// The other shapes of this size that have boxes, the squarest first.
fn other_shapes(usual: Shape) -> impl Iterator<Item = Shape> {
    let size = usual.size();
    let heights = (2..=usual.box_rows()).rev().filter(move |&rows| size.is_multiple_of(rows));
    let wide = heights.filter_map(move |rows| Shape::new(rows, size / rows).ok());
    wide.flat_map(|shape| [shape, shape.turned()]).filter(move |&shape| shape != usual)
}

/// How many ordered pairs of the cells share neither a row nor a column.
fn pairs_aslant(cells: &[Cell]) -> usize {
    let partners =
        |a: &Cell| cells.iter().filter(|b| a.row() != b.row() && a.column() != b.column()).count();
    cells.iter().map(partners).sum()
}

fn share(part: usize, whole: usize) -> f64 {
    part as f64 / whole.max(1) as f64
}

/// The puzzle's givens, beside the file's unit clauses.
struct Givens<'a> {
    puzzle: Option<&'a Puzzle>,
    count: usize,
    units: HashSet<i64>,
}

impl<'a> Givens<'a> {
    fn new(clauses: &[Written], puzzle: Option<&'a Puzzle>) -> Self {
        let units = clauses
            .iter()
            .filter(|clause| clause.literals.len() == 1)
            .map(|unit| unit.literals[0])
            .collect();
        let count = puzzle.map_or(0, |puzzle| puzzle.givens().filled_count());
        Self { puzzle, count, units }
    }

    /// How many of the givens the file states under this numbering.
    fn agreeing(&self, numbers: Numbers) -> usize {
        let Some(puzzle) = self.puzzle else { return 0 };
        let variables = numbers.variables;
        let is_stated = |lit| self.units.contains(&numbers.of(lit));
        // Some programs state a given by ruling out the other digits.
        let is_given = |&(cell, digit): &(Cell, Digit)| {
            let mut others = (puzzle.shape().all_digits() - Digits::only(digit)).iter();
            is_stated(variables.holds(cell, digit))
                || others.all(|other| is_stated(!variables.holds(cell, other)))
        };
        puzzle.givens().filled().filter(is_given).count()
    }

    fn mostly_fit(&self, numbers: Numbers) -> bool {
        let agreeing = self.agreeing(numbers);
        agreeing >= TELLING_GIVENS && 2 * agreeing > self.count
    }

    /// A numbering with the lattice's axes swapped or reversed, under which the file states all or
    /// nearly all givens, and more than under the usual one.
    fn fit_only_elsewhere(
        &self,
        lattice: &Lattice,
        usual: Numbers,
        deadline: &Deadline,
    ) -> Result<Option<Numbering>, Halt> {
        let Source::Guessed(spacing) = lattice.source else { return Ok(None) };
        let nearly_all = self.count - self.count / 10;
        let needed = nearly_all.max(TELLING_GIVENS).max(self.agreeing(usual) + 1);
        if needed > self.count {
            return Ok(None);
        }
        for spacing in spacing.reversals(lattice.shape.size()) {
            deadline.check()?;
            let mut others = ORDERS
                .into_iter()
                .filter_map(|order| Source::Guessed(spacing).on(lattice.shape, order));
            if let Some(other) = others.find(|&other| self.agreeing(other) >= needed) {
                return Ok(Some(other.formula()));
            }
        }
        Ok(None)
    }
}
