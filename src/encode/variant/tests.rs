//! Tests the clauses of each variant rule against the rule's plain meaning, on random instances.
//!
//! A test takes a puzzle with few enough solutions to list, adds a random rule, and keeps the grids
//! that `Puzzle::judge` still accepts. The SAT solver must then find the same number of solutions.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::{direct, integer::CellValues};
use crate::{
    encode::{Encoding, Meter, Strength, Style, encode},
    puzzle::{
        Cell, Grid, Puzzle, Rule, RuleKind, Shape,
        rule::{Context, Meanings},
    },
    sat::{Deadline, Models},
    solve::Solver,
};

/// `find-regions` needs extra cells, and is tested in `tests/suite/general_rules.rs`.
fn keywords() -> impl Iterator<Item = &'static str> {
    RuleKind::keywords().filter(|&keyword| keyword != "find-regions")
}

struct Dice(ChaCha8Rng);

impl Dice {
    /// From `low` to `high`, both included.
    fn roll(&mut self, low: usize, high: usize) -> usize {
        low + self.0.next_u32() as usize % (high + 1 - low)
    }

    /// A walk of king's moves that does not cross itself.
    fn walk(&mut self, shape: Shape, length: usize) -> Vec<Cell> {
        let mut cells = vec![shape.cell_at(self.roll(0, shape.cell_count() - 1))];
        while cells.len() < length {
            let step = (self.roll(0, 2) as isize - 1, self.roll(0, 2) as isize - 1);
            let from = cells[if self.roll(0, 9) == 0 {
                self.roll(0, cells.len() - 1)
            } else {
                cells.len() - 1
            }];
            cells.extend(shape.step(from, step).filter(|cell| !cells.contains(cell)));
        }
        cells
    }

    /// A line of a rules file. Totals are those of `target`, so that they are seldom impossible.
    fn rule(&mut self, keyword: &str, target: &Grid) -> String {
        let shape = target.shape();
        let size = target.shape().size();
        let value = |cell: &Cell| usize::from(target.get(*cell).unwrap().get());
        let total = |cells: &[Cell]| cells.iter().map(value).sum::<usize>();
        let names =
            |cells: &[Cell]| cells.iter().map(|cell| format!(" {cell}")).collect::<String>();
        let length = self.roll(1, size.min(7));
        let cells = self.walk(shape, length);
        let long = self.walk(shape, length + 2);
        let pair = &long[..2];
        let four = self.walk(shape, 4);
        let line = self.roll(1, size);
        let far = [(1, size), (size, 1)][self.roll(0, 1)];
        let house = match self.roll(0, 1) {
            0 => Cell::new(line, far.0).run_to(Cell::new(line, far.1)).unwrap(),
            _ => Cell::new(far.0, line).run_to(Cell::new(far.1, line)).unwrap(),
        };
        let some_digits = |dice: &mut Self| format!("{}/{}", dice.roll(1, size), value(&cells[0]));
        let arguments = match keyword {
            "one-of" => format!(" {}{}", some_digits(self), names(&cells[..1])),
            "connected" => format!(" 1-{}{}", self.roll(1, size), names(&long)),
            "regex" => {
                let a = self.roll(1, 4);
                let b = self.roll(1, 4);
                let patterns = [
                    format!(".*{a}.*"),
                    format!("[^{a}]*({b}.)?"),
                    format!("(.[1-{a}])*.?"),
                    format!(".{{1,2}}({a}|{b}{b}).*"),
                    format!("([^{a}]*{a}){{2}}.*"),
                    format!("((.[^{a}]+)*{b}?){{0,2}}"),
                ];
                format!(" {}{}", patterns[self.roll(0, 5)], names(&long))
            }
            "automaton" => {
                let mut transition =
                    || format!(" {}>{}:{}", self.roll(0, 2), self.roll(0, 2), some_digits(self));
                format!(
                    " 0>0:1-{size}{} accept:1/2{}",
                    String::from_iter((0..6).map(|_| transition())),
                    names(&long)
                )
            }
            "either" | "all" => {
                let keywords = Vec::from_iter(keywords());
                let mut part = || {
                    let keyword = keywords[self.roll(0, keywords.len() - 1)];
                    format!(" ({})", self.rule(keyword, target))
                };
                part() + &part()
            }
            "count" => {
                let amount = [format!("{}-2", self.roll(0, 2)), four[0].to_string()]
                    [self.roll(0, 1)]
                .clone();
                let sort = [format!("of {}", some_digits(self)), format!("of {}", four[1])]
                    [self.roll(0, 1)]
                .clone();
                match self.roll(0, 2) {
                    0 => format!(" {amount} distinct in{}", names(&long)),
                    1 => format!(" {amount} {sort} along{} |{}", names(&cells), names(&four)),
                    _ => format!(" {amount} {sort} in{}", names(&long)),
                }
            }
            "anagram" => format!("{} ={}", names(pair), names(&four[..2])),
            "lunchbox" => format!(" {}{}", self.roll(0, size), names(&four)),
            "diagonal" | "diagonal+" | "diagonal-" | "anti-knight" | "anti-king"
            | "disjoint-groups" => String::new(),
            "non-consecutive" | "no-ratio" | "no-xv" => {
                // Few grids obey these everywhere, so most pairs of neighbours are exempted.
                let pairs = shape
                    .cells()
                    .flat_map(|a| shape.neighbours(a).filter(move |&b| a < b).map(move |b| [a, b]));
                format!(
                    " except{}",
                    pairs
                        .filter(|_| self.roll(0, size) > 0)
                        .map(|pair| names(&pair))
                        .collect::<String>()
                )
            }
            "cage" if self.roll(0, 4) == 0 => names(&cells),
            "cage" => format!(" {}{}", total(&cells), names(&cells)),
            "difference" | "ratio" => format!(" {}{}", self.roll(1, 3), names(pair)),
            "x" | "v" => names(pair),
            "quadruple" => format!(
                "{}{}",
                (0..self.roll(1, 4))
                    .map(|_| format!(" {}", value(&four[self.roll(0, 3)])))
                    .collect::<String>(),
                names(&four)
            ),
            "clone" => format!("{} ={}", names(pair), names(&four[..2])),
            "arrow" if self.roll(0, 2) == 0 && length > 1 => {
                format!("{} ={}", names(pair), names(&long[2..]))
            }
            "whispers" => format!(" {}{}", self.roll(1, size / 2), names(&long)),
            "arrow" | "between" | "double-arrow" | "region-sum" => names(&long),
            "entropic" | "modular" => names(&long[..self.roll(2, long.len())]),
            "little-killer" => {
                let diagonal = Cell::new(line, far.0)
                    .run_to(Cell::new(1, if far.0 == 1 { line } else { size + 1 - line }))
                    .unwrap();
                format!(" {}{}", total(&diagonal), names(&diagonal))
            }
            "sandwich" => format!(
                " {}{}",
                total(house.split(|cell| [1, size].contains(&value(cell))).nth(1).unwrap()),
                names(&house)
            ),
            "x-sum" => format!(" {}{}", total(&house[..value(&house[0])]), names(&house)),
            "skyscraper" => format!(" {}{}", self.roll(1, 4), names(&house)),
            "sum" => {
                let terms: Vec<(i64, Cell)> =
                    cells.iter().map(|&cell| (self.roll(0, 6) as i64 - 3, cell)).collect();
                let total: i64 =
                    terms.iter().map(|(weight, cell)| weight * value(cell) as i64).sum();
                format!(
                    " {total}{}",
                    terms
                        .iter()
                        .map(|(weight, cell)| format!(" {weight}*{cell}"))
                        .collect::<String>()
                )
            }
            "pairs" => format!(
                "{}{}",
                (0..size * size)
                    .map(|_| format!(" {}:{}", self.roll(1, size), self.roll(1, size)))
                    .collect::<String>(),
                names(&long)
            ),
            _ => names(&cells),
        };
        format!("{keyword}{arguments}")
    }
}

/// A puzzle without rules, and all its solutions.
struct Stage {
    puzzle: Puzzle,
    grids: Vec<Grid>,
}

impl Stage {
    /// Empties cells of a solution for as long as the solutions stay few.
    fn new(frame: Puzzle, dice: &mut Dice) -> Self {
        let solution = Solver::new().solutions(&frame).nth(dice.roll(0, 50)).unwrap().unwrap();
        Self::around(solution, &frame, dice)
    }

    fn around(solution: Grid, frame: &Puzzle, dice: &mut Dice) -> Self {
        let shape = frame.shape();
        let mut puzzle = frame.with_givens(solution);
        let mut cells: Vec<Cell> = shape.cells().collect();
        (1..cells.len()).for_each(|last| cells.swap(last, dice.roll(0, last)));
        for some in cells.chunks(shape.size().div_ceil(6).pow(2)) {
            let mut givens = puzzle.givens().clone();
            some.iter().for_each(|&cell| givens.set(cell, None));
            if !Solver::new().count(&frame.with_givens(givens.clone()), Some(300)).complete {
                break;
            }
            puzzle = frame.with_givens(givens);
        }
        Self { grids: Solver::new().solutions(&puzzle).flatten().collect(), puzzle }
    }

    fn all(dice: &mut Dice) -> Vec<Self> {
        let empty = |rows, columns| Puzzle::new(Grid::empty(Shape::new(rows, columns).unwrap()));
        let mut jigsaw = empty(1, 5);
        let regions = ["r1c1-r1c3 r2c1-r2c2", "r1c4-r1c5 r2c3-r2c5", "r3c1-r5c1 r5c2-r5c3"];
        jigsaw
            .set_regions(
                regions
                    .map(|cells| Cell::parse_all(&cells.split(' ').collect::<Vec<_>>()).unwrap())
                    .to_vec(),
            )
            .unwrap();
        [empty(2, 2), jigsaw, empty(2, 3), empty(2, 4), empty(3, 3), empty(2, 5)]
            .map(|frame| Self::new(frame, dice))
            .into()
    }

    /// Adds a rule that some of the grids obey and some do not, if one turns up.
    fn with_rule(&self, keyword: &str, dice: &mut Dice) -> Self {
        let mut attempt = || {
            let target = &self.grids[dice.roll(0, self.grids.len() - 1)];
            let rule: Rule = dice
                .rule(keyword, target)
                .parse()
                .expect("`Dice::rule` has an arm for each number");
            assert_eq!(rule.to_string().parse(), Ok(rule.clone()));
            let mut puzzle = self.puzzle.clone();
            puzzle.add_rule(rule).ok()?;
            Some(Self {
                grids: self
                    .grids
                    .iter()
                    .filter(|grid| puzzle.judge(grid).is_ok())
                    .cloned()
                    .collect(),
                puzzle,
            })
        };
        let mut attempts: Vec<Self> = Vec::new();
        while attempts.len() < 25
            && !attempts
                .last()
                .is_some_and(|last| (1..self.grids.len()).contains(&last.grids.len()))
        {
            attempts.extend(attempt());
        }
        attempts.pop().unwrap()
    }

    /// The solver judges each solution that it finds, so equal counts mean equal sets.
    fn assert_counts(&self, encoding: Encoding) {
        for strength in [Strength::Direct, Strength::Tuned] {
            let count = Solver::new()
                .style(Style { strength, ..encoding.into() })
                .count(&self.puzzle, None);
            assert_eq!(
                count.found,
                self.grids.len() as u64,
                "{strength:?}\n{}",
                self.puzzle.to_rules(&crate::Symbols::NUMBERS)
            );
        }
    }
}

#[test]
fn each_rule_has_the_solutions_of_its_plain_meaning() {
    let dice = &mut Dice(ChaCha8Rng::seed_from_u64(1));
    let stages = Stage::all(dice);
    for keyword in keywords() {
        let mut is_tested = false;
        for (round, stage) in stages.iter().cycle().take(2 * stages.len()).enumerate() {
            let ruled = stage.with_rule(keyword, dice);
            ruled.assert_counts(if round < 4 { Encoding::ALL[round] } else { Encoding::Extended });
            is_tested |= (1..stage.grids.len()).contains(&ruled.grids.len());
        }
        // A random grid hardly ever obeys a whole-grid rule, so one stage is built around a grid
        // that does.
        if let Ok(strict) = format!("satdoku 1\nsize 6\n{keyword}").parse::<Puzzle>() {
            let solution =
                Solver::new().solve(&strict).unwrap().unwrap_or_else(|| stages[2].grids[0].clone());
            let stage = Stage::around(solution, &stages[2].puzzle, dice);
            let ruled = stage.with_rule(keyword, dice);
            ruled.assert_counts(Encoding::Extended);
            is_tested |= (1..stage.grids.len()).contains(&ruled.grids.len());
        }
        assert!(is_tested, "no instance of {keyword} told any two grids apart");
    }
}

#[test]
fn mixed_rules_have_the_solutions_of_their_plain_meanings() {
    let dice = &mut Dice(ChaCha8Rng::seed_from_u64(2));
    let keywords: Vec<&str> = keywords().collect();
    let sums = [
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
    for stage in Stage::all(dice) {
        for round in 0..24 {
            let pool = if round % 2 == 0 { &keywords[..] } else { &sums[..] };
            let mut mixed = stage.with_rule("cage", dice);
            for _ in 0..dice.roll(2, 12) {
                let more = mixed.with_rule(pool[dice.roll(0, pool.len() - 1)], dice);
                if !more.grids.is_empty() {
                    mixed = more;
                }
            }
            mixed.assert_counts(Encoding::Extended);
        }
    }
}

#[test]
fn a_guarded_rule_holds_only_if_its_guard_does() {
    let dice = &mut Dice(ChaCha8Rng::seed_from_u64(4));
    let stage = Stage::all(dice).swap_remove(0);
    for keyword in keywords() {
        let ruled = stage.with_rule(keyword, dice);
        let mut formula =
            encode(&stage.puzzle, Style::default(), Meter::until(&Deadline::default()));
        let guard = formula.fresh(|_| String::new());
        let values = &mut CellValues::default();
        for primitive in ruled.puzzle.rules()[0]
            .primitives(&Context::of(&ruled.puzzle, Meanings::Current), &|_| true)
        {
            formula
                .under(Some(guard), |formula| direct::write(formula, values, &primitive))
                .unwrap();
        }
        for (lit, grids) in [(guard, &ruled.grids), (!guard, &stage.grids)] {
            let mut clauses = vec![vec![lit.to_dimacs()]];
            formula.cnf().for_each_clause(|clause| {
                clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect())
            });
            assert_eq!(
                Models::new(clauses, formula.variables.count()).unwrap().count(),
                grids.len(),
                "{keyword} {lit:?}"
            );
        }
    }
}

/// On a 16x16 there are too many digit sets to list, and a cell of an arrow's pill may hold a
/// two-figure number.
#[test]
fn sums_on_a_large_grid_have_the_solutions_of_their_plain_meanings() {
    let dice = &mut Dice(ChaCha8Rng::seed_from_u64(3));
    let stage = Stage::new(Puzzle::new(Grid::empty(Shape::new(4, 4).unwrap())), dice);
    for keyword in ["sandwich", "x-sum", "cage", "arrow"].repeat(4) {
        stage.with_rule(keyword, dice).assert_counts(Encoding::Extended);
    }

    // The shaft totals 78 + 34, so the pill is 11 and 2, or else 1 and 12.
    let text = "satdoku 1\nsize 12\narrow r1c1 r1c2 = r2c1-r2c12 r3c1-r3c4\nsum 34 r3c1-r3c4";
    for strength in [Strength::Direct, Strength::Tuned] {
        let puzzle: Puzzle = text.parse().unwrap();
        let solver = Solver::new().style(Style { strength, ..Style::default() });
        let can_start_with = |first: &u8| {
            let mut givens = puzzle.givens().clone();
            givens.set(Cell::new(1, 1), crate::Digit::new(*first));
            (1..=12).for_each(|column| {
                givens.set(Cell::new(2, column), crate::Digit::new((column as u8 + 1) % 12 + 1))
            });
            solver.solve(&puzzle.with_givens(givens)).unwrap().is_some()
        };
        assert_eq!((1..=12).filter(can_start_with).collect::<Vec<u8>>(), [1, 11]);
    }
}
