//! Tests the clauses of each variant rule against the rule's plain meaning, on random instances.
//!
//! A test takes a puzzle with few enough solutions to list, adds a random rule, and keeps the grids
//! that `Puzzle::judge` still accepts. The SAT solver must then find the same number of solutions.
//! A rule that fails is shrunk to fewer cells and smaller numbers.

use std::{fmt, ops::RangeInclusive};

use proptest::{
    bool::weighted,
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
    strategy::{NewTree, ValueTree},
    test_runner::TestRunner,
};

use super::{direct, integer::CellValues};
use crate::{
    encode::{Encoding, Meter, Strength, Style, encode},
    puzzle::{
        Cell, Digit, Grid, Puzzle, Rule, RuleKind, Shape,
        rule::{Context, Meanings},
    },
    sat::{Deadline, Models},
    solve::Solver,
    tests::{Trials, permutation},
};

/// `find-regions` needs extra cells, and is tested in `tests/suite/general_rules.rs`.
fn keywords() -> Vec<&'static str> {
    RuleKind::keywords().filter(|&keyword| keyword != "find-regions").collect()
}

const KINGS_MOVES: [(isize, isize); 8] =
    [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, -1), (-1, 1)];

/// A walk of king's moves that visits no cell twice, and now and then branches off an earlier cell.
fn walk(shape: Shape, lengths: RangeInclusive<usize>) -> BoxedStrategy<Vec<Cell>> {
    let step = (option::weighted(0.1, any::<Index>()), 0..KINGS_MOVES.len());
    let steps = vec(step, lengths.start() - 1..*lengths.end());
    let follow = move |(steps, start): (Vec<(Option<Index>, usize)>, usize)| {
        let mut cells = vec![shape.cell_at(start)];
        for (branch, direction) in steps {
            // Where the way is blocked, the walk turns. At a dead end, it backs up.
            let mut moves = KINGS_MOVES;
            moves.rotate_left(direction);
            let branch = branch.map(|index| index.get(&cells));
            let origins = branch.into_iter().chain(cells.iter().rev());
            let targets = origins.flat_map(|&from| moves.map(|step| shape.step(from, step)));
            let next = targets.flatten().find(|cell| !cells.contains(cell));
            cells.push(next.expect("a walk is shorter than the grid has cells"));
        }
        cells
    };
    (steps, 0..shape.cell_count()).prop_map(follow).boxed()
}

/// A whole row or column, from either end.
fn house(shape: Shape) -> impl Strategy<Value = Vec<Cell>> {
    let lines = shape.grids().into_iter().flat_map(|grid| grid.rows().chain(grid.columns()));
    let full_lines = Vec::from_iter(lines.filter(|line| line.len() == shape.size()));
    (select(full_lines), any::<bool>()).prop_map(|(mut cells, is_reversed)| {
        if is_reversed {
            cells.reverse();
        }
        cells
    })
}

/// A diagonal from the left or the right edge of the first grid up to its first row.
fn diagonal(shape: Shape) -> impl Strategy<Value = Vec<Cell>> {
    let size = shape.grid_columns();
    (1..=size.min(shape.grid_rows()), any::<bool>()).prop_map(move |(row, is_from_right)| {
        let column = |k| if is_from_right { size - k } else { 1 + k };
        (0..row).map(|k| Cell::at(row - k, column(k))).collect()
    })
}

fn names(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

fn value(grid: &Grid, cell: Cell) -> usize {
    usize::from(grid.get(cell).unwrap().get())
}

fn total(grid: &Grid, cells: &[Cell]) -> usize {
    cells.iter().map(|&cell| value(grid, cell)).sum()
}

/// The strategy for a text with a random piece in each `{}`, as `format!` would write it.
macro_rules! text {
    ($template:literal, $($piece:expr),+) => {
        fill($template, vec![$(as_text($piece)),+])
    };
}

fn as_text(values: impl Strategy<Value: ToString> + 'static) -> BoxedStrategy<String> {
    values.prop_map(|value| value.to_string()).boxed()
}

fn fill(template: &'static str, pieces: Vec<BoxedStrategy<String>>) -> BoxedStrategy<String> {
    let write = move |pieces: Vec<String>| {
        let mut text = template.to_owned();
        for piece in &pieces {
            text = text.replacen("{}", piece, 1);
        }
        text
    };
    pieces.prop_map(write).boxed()
}

/// Several pieces with spaces between them.
fn several(piece: BoxedStrategy<String>, count: RangeInclusive<usize>) -> BoxedStrategy<String> {
    vec(piece, count).prop_map(|pieces| pieces.join(" ")).boxed()
}

/// A line of a rules file. Totals are those of `target`, so that they are seldom impossible.
fn rule_line(keyword: &'static str, target: &Grid) -> BoxedStrategy<String> {
    text!("{} {}", Just(keyword), arguments(keyword, target.clone()))
}

/// What follows the keyword in a line of a rules file.
fn arguments(keyword: &str, target: Grid) -> BoxedStrategy<String> {
    let shape = target.shape();
    let size = shape.size();
    let longest = size.min(7);
    let cells = |lengths| walk(shape, lengths).prop_map(|cells| names(&cells)).boxed();
    let short = cells(1..=longest);
    let long = cells(3..=longest + 2);
    let pair = cells(2..=2);
    let two_digits = text!("{}/{}", 1..=size, 1..=size);
    match keyword {
        "diagonal" | "diagonal+" | "diagonal-" | "anti-knight" | "anti-king"
        | "disjoint-groups" | "windoku" | "percent" => Just(String::new()).boxed(),
        "non-consecutive" | "no-ratio" | "no-xv" => text!("except {}", most_neighbours(shape)),
        "x" | "v" => pair,
        "difference" | "ratio" => text!("{} {}", 1..=3, pair),
        "clone" | "anagram" => text!("{} = {}", pair.clone(), pair),
        "between" | "double-arrow" | "region-sum" => long,
        "entropic" | "modular" => cells(2..=longest + 2),
        "whispers" => text!("{} {}", 1..=size / 2, long),
        "lockout" => text!("{} {}", 0..=size / 2, cells(2..=4)),
        "lunchbox" => text!("{} {}", 0..=size, cells(4..=4)),
        "connected" => text!("1-{} {}", 1..=size, long),
        "regex" => text!("{} {}", pattern(), long),
        "pairs" => {
            let allowed = several(text!("{}:{}", 1..=size, 1..=size), 1..=2 * size * size);
            text!("{} {}", allowed, long)
        }
        "automaton" => {
            let transitions = several(text!("{}>{}:{}", 0..=2, 0..=2, two_digits), 6..=6);
            text!("0>0:1-{} {} accept:1/2 {}", Just(size), transitions, long)
        }
        "count" => {
            let amount = prop_oneof![text!("{}-2", 0..=2), cells(1..=1)];
            let sort = prop_oneof![two_digits, cells(1..=1)];
            let counted = prop_oneof![
                text!("distinct in {}", long.clone()),
                text!("of {} in {}", sort.clone(), long),
                text!("of {} along {} | {}", sort, short, cells(4..=4)),
            ];
            text!("{} {}", amount, counted)
        }
        "either" | "all" => {
            let part = select(keywords()).prop_flat_map(move |own| rule_line(own, &target)).boxed();
            text!("({}) ({})", part.clone(), part)
        }
        "arrow" => {
            let with_pill = walk(shape, 4..=longest + 2)
                .prop_map(|cells| format!("{} = {}", names(&cells[..2]), names(&cells[2..])));
            prop_oneof![2 => long, 1 => with_pill].boxed()
        }
        "one-of" => (1..=size, walk(shape, 1..=1))
            .prop_map(move |(other, cells)| {
                format!("{other}/{} {}", value(&target, cells[0]), cells[0])
            })
            .boxed(),
        "cage" => {
            prop_oneof![1 => short, 4 => with_total(walk(shape, 1..=longest), target)].boxed()
        }
        "little-killer" => with_total(diagonal(shape).boxed(), target),
        "quadruple" => (vec(0..4usize, 1..=4), walk(shape, 4..=4))
            .prop_map(move |(positions, cells)| {
                let digits = positions.iter().map(|&k| format!("{} ", value(&target, cells[k])));
                String::from_iter(digits) + &names(&cells)
            })
            .boxed(),
        "sandwich" => house(shape)
            .prop_map(move |cells| {
                let is_crust = |&cell: &Cell| [1, size].contains(&value(&target, cell));
                let filling = cells.split(is_crust).nth(1).unwrap();
                format!("{} {}", total(&target, filling), names(&cells))
            })
            .boxed(),
        "x-sum" => house(shape)
            .prop_map(move |cells| {
                let summed = &cells[..value(&target, cells[0])];
                format!("{} {}", total(&target, summed), names(&cells))
            })
            .boxed(),
        "skyscraper" => text!("{} {}", 1..=4, house(shape).prop_map(|cells| names(&cells))),
        "sum" => (walk(shape, 1..=longest), vec(-3..=3i64, longest))
            .prop_map(move |(cells, weights)| {
                let mut total = 0;
                let mut terms = String::new();
                for (cell, weight) in cells.into_iter().zip(weights) {
                    total += weight * value(&target, cell) as i64;
                    terms += &format!(" {weight}*{cell}");
                }
                format!("{total}{terms}")
            })
            .boxed(),
        _ => short,
    }
}

/// Cells after the total that they have in `target`.
fn with_total(cells: BoxedStrategy<Vec<Cell>>, target: Grid) -> BoxedStrategy<String> {
    cells.prop_map(move |cells| format!("{} {}", total(&target, &cells), names(&cells))).boxed()
}

/// Few grids obey a negative rule everywhere, so most pairs of neighbours are made exceptions.
fn most_neighbours(shape: Shape) -> impl Strategy<Value = String> {
    let mut pairs = Vec::new();
    for cell in shape.cells() {
        let later = shape.neighbours(cell).filter(|&other| cell < other);
        pairs.extend(later.map(|other| [cell, other]));
    }
    let is_bound = weighted(1.0 / (shape.size() + 1) as f64);
    vec(is_bound, pairs.len()).prop_map(move |are_bound| {
        let exceptions = pairs.iter().zip(are_bound).filter(|(_, is_bound)| !is_bound);
        Vec::from_iter(exceptions.map(|(pair, _)| names(pair))).join(" ")
    })
}

fn pattern() -> impl Strategy<Value = String> {
    let templates = vec![
        ".*a.*",
        "[^a]*(b.)?",
        "(.[1-a])*.?",
        ".{1,2}(a|bb).*",
        "([^a]*a){2}.*",
        "((.[^a]+)*b?){0,2}",
    ];
    (select(templates), 1..=4u8, 1..=4u8).prop_map(|(template, a, b)| {
        template.replace('a', &a.to_string()).replace('b', &b.to_string())
    })
}

/// A strategy that tries a few times for a preferred value, and then takes any.
///
/// `prop_filter` will not do, since some rules hold in all of a stage's grids or in none.
struct Preferring<S, F> {
    source: S,
    is_preferred: F,
}

impl<S: Strategy, F: Fn(&S::Value) -> bool> Strategy for Preferring<S, F> {
    type Tree = S::Tree;
    type Value = S::Value;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        for _ in 0..24 {
            let tree = self.source.new_tree(runner)?;
            if (self.is_preferred)(&tree.current()) {
                return Ok(tree);
            }
        }
        self.source.new_tree(runner)
    }
}

impl<S: fmt::Debug, F> fmt::Debug for Preferring<S, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.source.fmt(f)
    }
}

fn empty(rows: usize, columns: usize) -> Puzzle {
    Puzzle::new(Grid::empty(Shape::new(rows, columns).unwrap()))
}

/// The puzzle with one more rule, or `None` if it refuses the rule.
fn with_line(puzzle: &Puzzle, line: &str) -> Option<Puzzle> {
    let rule: Rule = line.parse().expect("`arguments` has an arm for each rule with a number");
    assert_eq!(rule.to_string().parse(), Ok(rule.clone()));
    let mut puzzle = puzzle.clone();
    puzzle.add_rule(rule).ok()?;
    Some(puzzle)
}

/// A puzzle, and all its solutions.
struct Stage {
    puzzle: Puzzle,
    grids: Vec<Grid>,
}

impl Stage {
    fn new(frame: &Puzzle, trials: &mut Trials) -> Self {
        let skipped = trials.sample(0..=50usize);
        let solution = Solver::new().solutions(frame).nth(skipped).unwrap().unwrap();
        Self::around(solution, frame, trials)
    }

    /// Empties cells of a solution for as long as the solutions stay few.
    fn around(solution: Grid, frame: &Puzzle, trials: &mut Trials) -> Self {
        let shape = frame.shape();
        let mut puzzle = frame.with_fitting_givens(solution);
        let order = trials.sample(permutation(shape.cell_count()));
        for indices in order.chunks(shape.size().div_ceil(6).pow(2)) {
            let mut givens = puzzle.givens().clone();
            for &index in indices {
                givens.put(shape.cell_at(index), None);
            }
            let emptier = frame.with_fitting_givens(givens);
            if !Solver::new().count(&emptier, Some(300)).complete {
                break;
            }
            puzzle = emptier;
        }
        let grids = Solver::new().solutions(&puzzle).flatten().collect();
        Self { puzzle, grids }
    }

    /// The smallest comes first, so that a fault shows on the smallest grid that has it.
    fn all(trials: &mut Trials) -> [Self; 8] {
        let region = |cells: &str| Cell::parse_all(&Vec::from_iter(cells.split(' '))).unwrap();
        let regions = ["r1c1-r1c3 r2c1-r2c2", "r1c4-r1c5 r2c3-r2c5", "r3c1-r5c1 r5c2-r5c3"];
        let mut jigsaw = empty(1, 5);
        jigsaw.set_regions(regions.map(region).to_vec()).unwrap();
        let twodoku = Shape::new(2, 2).unwrap().with_layout(&"twodoku".parse().unwrap());
        let [rectangle, twodoku] =
            [Shape::rectangle(4, 6), twodoku].map(|shape| Puzzle::new(Grid::empty(shape.unwrap())));
        let frames = [
            empty(2, 2),
            jigsaw,
            empty(2, 3),
            rectangle,
            twodoku,
            empty(2, 4),
            empty(3, 3),
            empty(2, 5),
        ];
        frames.map(|frame| Self::new(&frame, trials))
    }

    /// Diagonals need a square grid, and windows square boxes.
    fn has_room_for(&self, keyword: &str) -> bool {
        let is_whole_grid = keyword.parse::<Rule>().is_ok_and(|rule| rule.kind().is_whole_grid());
        !is_whole_grid || with_line(&self.puzzle, keyword).is_some()
    }

    /// Lines that this stage's puzzle accepts.
    fn accepted(&self, lines: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
        lines.prop_filter("the rule is refused", |line| with_line(&self.puzzle, line).is_some())
    }

    /// A rule that some of the grids obey and some do not, if one turns up.
    fn telling_rule(&self, keyword: &'static str) -> impl Strategy<Value = String> {
        let lines = (0..self.grids.len())
            .prop_ind_flat_map(move |target| rule_line(keyword, &self.grids[target]));
        Preferring {
            source: self.accepted(lines),
            is_preferred: |line: &String| self.is_split_by(&self.with_rule(line)),
        }
    }

    /// A rule that `target` obeys and some other grid does not, if one turns up.
    fn rule_obeyed_by(
        &self,
        target: &Grid,
        pool: &[&'static str],
    ) -> impl Strategy<Value = String> {
        let lines = select(pool.to_vec()).prop_flat_map(move |keyword| rule_line(keyword, target));
        let is_preferred = move |line: &String| {
            let puzzle = with_line(&self.puzzle, line).unwrap();
            puzzle.judge(target).is_ok()
                && self.grids.iter().any(|grid| puzzle.judge(grid).is_err())
        };
        Preferring { source: self.accepted(lines), is_preferred }
    }

    fn with_rule(&self, line: &str) -> Self {
        let puzzle = with_line(&self.puzzle, line).unwrap();
        let grids = self.grids.iter().filter(|grid| puzzle.judge(grid).is_ok()).cloned().collect();
        Self { puzzle, grids }
    }

    /// Whether the other stage has some of these grids, but not all.
    fn is_split_by(&self, other: &Self) -> bool {
        (1..self.grids.len()).contains(&other.grids.len())
    }

    /// The solver judges each solution that it finds, so equal counts mean equal sets.
    fn assert_counts(&self, encoding: Encoding) {
        for strength in [Strength::Direct, Strength::Tuned] {
            let solver = Solver::new().style(Style { strength, ..encoding.into() });
            assert_eq!(
                solver.count(&self.puzzle, None).found,
                self.grids.len() as u64,
                "{strength:?}\n{}",
                self.puzzle.to_rules(&crate::Symbols::NUMBERS)
            );
        }
    }
}

#[test]
fn each_rule_has_the_solutions_of_its_plain_meaning() {
    let trials = &mut Trials::seeded(1);
    let stages = Stage::all(trials);
    for keyword in keywords() {
        let mut is_tested = false;
        let mut test = |stage: &Stage, encoding, trials: &mut Trials| {
            trials.run(1, stage.telling_rule(keyword), |line| {
                let ruled = stage.with_rule(&line);
                ruled.assert_counts(encoding);
                is_tested |= stage.is_split_by(&ruled);
            });
        };
        let fitting = stages.iter().filter(|stage| stage.has_room_for(keyword));
        for (round, stage) in fitting.clone().chain(fitting).enumerate() {
            let encoding = if round < 4 { Encoding::ALL[round] } else { Encoding::Extended };
            test(stage, encoding, trials);
        }
        // A random grid hardly ever obeys a whole-grid rule, so one stage is built around a grid
        // that does.
        let base = if stages[2].has_room_for(keyword) { &stages[2] } else { &stages[6] };
        let size = base.puzzle.shape().size();
        if let Ok(strict) = format!("satdoku 1\nsize {size}\n{keyword}").parse::<Puzzle>() {
            let obeying = Solver::new().solve(&strict).unwrap();
            let solution = obeying.unwrap_or_else(|| base.grids[0].clone());
            let stage = Stage::around(solution, &base.puzzle, trials);
            test(&stage, Encoding::Extended, trials);
        }
        assert!(is_tested, "no instance of {keyword} told any two grids apart");
    }
}

#[test]
fn mixed_rules_have_the_solutions_of_their_plain_meanings() {
    let trials = &mut Trials::seeded(2);
    let sums = vec![
        "cage",
        "cage",
        "little-killer",
        "little-killer",
        "arrow",
        "region-sum",
        "sum",
        "zipper",
        "renban",
    ];
    for stage in &Stage::all(trials) {
        for pool in [&keywords(), &sums] {
            // The rules are made for one grid, so that they leave a solution together.
            let mixtures = (0..stage.grids.len()).prop_ind_flat_map(|index| {
                let target = &stage.grids[index];
                let others = vec(stage.rule_obeyed_by(target, pool), 2..=12);
                (stage.rule_obeyed_by(target, &["cage"]), others)
            });
            trials.run(12, mixtures, |(cage, others)| {
                let mut mixed = stage.with_rule(&cage);
                for line in others {
                    let more = mixed.with_rule(&line);
                    if !more.grids.is_empty() {
                        mixed = more;
                    }
                }
                mixed.assert_counts(Encoding::Extended);
            });
        }
    }
}

#[test]
fn a_guarded_rule_holds_only_if_its_guard_does() {
    let trials = &mut Trials::seeded(4);
    let stage = Stage::new(&empty(2, 2), trials);
    for keyword in keywords() {
        trials.run(1, stage.telling_rule(keyword), |line| {
            let ruled = stage.with_rule(&line);
            let meter = Meter::until(&Deadline::default());
            let mut formula = encode(&stage.puzzle, Style::default(), meter);
            let guard = formula.fresh(|_| String::new());
            let values = &mut CellValues::default();
            let context = Context::of(&ruled.puzzle, Meanings::Current);
            for primitive in ruled.puzzle.rules()[0].primitives(&context, &|_| true) {
                formula
                    .under(Some(guard), |formula| direct::write(formula, values, &primitive))
                    .unwrap();
            }
            for (lit, grids) in [(guard, &ruled.grids), (!guard, &stage.grids)] {
                let mut clauses = vec![vec![lit.to_dimacs()]];
                formula.cnf().for_each_clause(|clause| {
                    clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect())
                });
                let models = Models::new(clauses, formula.variables.count()).unwrap();
                assert_eq!(models.count(), grids.len(), "{line} under {lit:?}");
            }
        });
    }
}

/// On a 16x16 there are too many digit sets to list, and a cell of an arrow's pill may hold a
/// two-figure number.
#[test]
fn sums_on_a_large_grid_have_the_solutions_of_their_plain_meanings() {
    let trials = &mut Trials::seeded(3);
    let stage = Stage::new(&empty(4, 4), trials);
    for keyword in ["sandwich", "x-sum", "cage", "arrow"] {
        trials.run(4, stage.telling_rule(keyword), |line| {
            stage.with_rule(&line).assert_counts(Encoding::Extended);
        });
    }

    // The shaft totals 78 + 34, so the pill is 11 and 2, or else 1 and 12.
    let text = "satdoku 1\nsize 12\narrow r1c1 r1c2 = r2c1-r2c12 r3c1-r3c4\nsum 34 r3c1-r3c4";
    for strength in [Strength::Direct, Strength::Tuned] {
        let puzzle: Puzzle = text.parse().unwrap();
        let solver = Solver::new().style(Style { strength, ..Style::default() });
        let can_start_with = |first: &u8| {
            let mut givens = puzzle.givens().clone();
            givens.put(Cell::at(1, 1), Digit::new(*first));
            for column in 1..=12 {
                givens.put(Cell::at(2, column), Digit::new((column as u8 + 1) % 12 + 1));
            }
            solver.solve(&puzzle.with_fitting_givens(givens)).unwrap().is_some()
        };
        assert_eq!((1..=12).filter(can_start_with).collect::<Vec<u8>>(), [1, 11]);
    }
}
