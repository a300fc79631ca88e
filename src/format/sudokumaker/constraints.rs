//! Translates one SudokuMaker constraint into our rules.
//!
//! The type of a constraint is a number, such as 301 for killer cages, and one constraint holds all
//! the clues of its kind. Its type and parsed fields go in, and a list of rules comes out.

use serde::Deserialize;

use super::data::{self, Clue, Constraint};
use crate::{
    format::compose::{self, Fault, Rules, line},
    puzzle::{Cell, Digit, Digits, Rule, RuleKind, Shape, rule::Allowance},
};

const DIFFERENCE: u64 = 200;
const RATIO: u64 = 201;
const XV: u64 = 202;

/// The names of the types. Each entry has a first type number, and the names of that type and those
/// that follow it.
const NAMES: [(u64, &str); 9] = [
    (0, "givens,regions"),
    (
        10,
        "falling diagonal,rising diagonal,anti-king,anti-knight,disjoint groups,non-consecutive,global entropy",
    ),
    (100, "even,odd,maximum,minimum"),
    (DIFFERENCE, "difference,ratio,XV"),
    (
        300,
        "thermometers,killer cages,clones,quadruples,look-and-say cages,different values,counting circles",
    ),
    (
        400,
        "renban,whispers,palindromes,between lines,region sums,sequences,entropy lines,lockout lines,arrows,double arrows",
    ),
    (500, "little killers,sandwiches,X-sums,skyscrapers,numbered rooms"),
    (600, "row indexers,column indexers"),
    (2003, "rows and columns"),
];

/// The name of a type that we can read.
pub fn name_of(kind: u64) -> Option<&'static str> {
    NAMES
        .iter()
        .find_map(|&(first, names)| names.split(',').nth(kind.checked_sub(first)?.try_into().ok()?))
}

/// The rest of the puzzle, on which the meaning of a constraint may depend.
pub struct Setting<'a> {
    pub shape: Shape,
    pub regions: &'a [Vec<Cell>],
    pub lines_may_repeat: bool,
    /// Every constraint in use, with its type.
    pub all: Vec<(u64, &'a Constraint)>,
}

/// The rules of all the items in one list, or the first fault.
fn each<T>(items: &[T], rules: impl Fn(&T) -> Rules) -> Rules {
    let mut allowance = Allowance::default();
    let mut all = Vec::new();
    for item in items {
        let more = rules(item)?;
        allowance.take(more.iter().map(Rule::size).sum())?;
        all.extend(more);
    }
    Ok(all)
}

impl Setting<'_> {
    pub fn rules(&self, kind: u64, own: &Constraint) -> Rules {
        use RuleKind::*;
        let shape = self.shape;
        let whole = |kind| Ok(vec![Rule::new(kind, [])]);
        let on_cells = |kind| Ok(line(kind, data::cells(shape, &own.cells)?, 1));
        let lines = |rules: &dyn Fn(Vec<Cell>) -> Rules| {
            each(&own.lines, |cells| rules(data::cells(shape, cells)?))
        };
        let plain_lines =
            |kind: RuleKind, shortest| lines(&|cells| Ok(line(kind.clone(), cells, shortest)));
        let steps = || {
            let lines: Vec<Vec<Cell>> = own
                .lines
                .iter()
                .map(|cells| data::cells(shape, cells))
                .collect::<Result<_, _>>()?;
            Ok::<_, Fault>(Vec::from_iter(
                lines.iter().flat_map(|cells| cells.windows(2).map(<[_]>::to_vec)),
            ))
        };
        let groups = || {
            let masks =
                Vec::<u64>::deserialize(&own.groups).map_err(|_| "expected groups of digits")?;
            Ok::<_, Fault>(Vec::from_iter(
                masks
                    .into_iter()
                    .map(|mask| data::digits_of_mask(mask.into(), shape))
                    .filter(|group| !group.is_empty()),
            ))
        };
        match name_of(kind).unwrap_or_default() {
            "falling diagonal" => whole(FallingDiagonal),
            "rising diagonal" => whole(RisingDiagonal),
            "anti-king" => whole(AntiKing),
            "anti-knight" => whole(AntiKnight),
            "non-consecutive" => self
                .negative(DIFFERENCE, &Constraint { negative: vec![1], ..Constraint::default() }),
            "disjoint groups" if self.regions.iter().all(|region| region.len() == shape.size()) => {
                whole(DisjointGroups)
            }
            "disjoint groups" => {
                let positions = 0..self.regions.iter().map(Vec::len).max().unwrap_or(0);
                Ok(positions
                    .map(|k| {
                        compose::different(
                            self.regions
                                .iter()
                                .filter_map(|region| region.get(k).copied())
                                .collect(),
                        )
                    })
                    .collect())
            }
            "global entropy" => Ok(compose::each_square_has(&groups()?, shape)),
            "even" => on_cells(Even),
            "odd" => on_cells(Odd),
            "maximum" => on_cells(Maximum),
            "minimum" => on_cells(Minimum),
            "different values" => on_cells(ExtraRegion),
            "counting circles" => {
                Ok(compose::counting_circles(&compose::distinct(data::cells(shape, &own.cells)?)))
            }
            "row indexers" => on_cells(RowIndexer),
            "column indexers" => on_cells(ColumnIndexer),
            "difference" | "ratio" | "XV" => {
                Ok([each(&own.clues, |clue| self.dot(kind, clue))?, self.negative(kind, own)?]
                    .concat())
            }
            "killer cages" => each(&own.clues, |cage| {
                Ok(line(
                    Cage(cage.number()?.filter(|&total| total > 0)),
                    data::cells(shape, &cage.cells)?,
                    1,
                ))
            }),
            "look-and-say cages" => each(&own.clues, |cage| {
                compose::look_and_say(&cage.text(), &data::cells(shape, &cage.cells)?)
            }),
            "clones" => each(
                &Vec::<Vec<usize>>::deserialize(&own.groups)
                    .map_err(|_| "expected groups of cells")?,
                |group| {
                    Ok(data::cells(shape, group)?
                        .windows(2)
                        .map(|pair| Rule::new(Clone, pair.to_vec()))
                        .collect())
                },
            ),
            "quadruples" => each(&own.clues, |clue| self.quadruple(clue)),
            "thermometers" => plain_lines(if own.slow { SlowThermometer } else { Thermometer }, 2),
            "whispers" => plain_lines(
                Whispers(own.min_difference.unwrap_or(shape.digit_count().div_ceil(2) as u8)),
                2,
            ),
            "palindromes" => lines(&|cells| Ok(compose::palindrome(cells))),
            "between lines" => lines(&|cells| Ok(compose::between(cells, shape))),
            "double arrows" => plain_lines(DoubleArrow, 3),
            "renban" => {
                Ok(joined(steps()?).into_iter().flat_map(|cells| line(Renban, cells, 2)).collect())
            }
            "region sums" => {
                let steps = steps()?;
                Ok(joined(steps.clone())
                    .iter()
                    .flat_map(|cells| self.region_sum(cells, &steps, own.single_region_totals))
                    .collect())
            }
            "sequences" => lines(&|cells| sequence(cells, shape)),
            "entropy lines" => lines(&|cells| Ok(entropy_line(cells, &groups()?, shape))),
            "lockout lines" => lines(&|cells| {
                compose::lockout(
                    own.min_difference.unwrap_or(shape.digit_count() as u8 / 2),
                    cells,
                    shape,
                )
            }),
            "arrows" => each(&own.bulbs_with_arrows, |bulb| {
                let pill = data::cells(shape, &bulb.bulb_cells)?;
                each(&bulb.arrows, |arrow| match data::cells(shape, arrow)?.split_first() {
                    Some((_, shaft @ [_, ..])) if !pill.is_empty() => {
                        Ok(compose::arrow(pill.clone(), shaft, shape))
                    }
                    _ => Ok(Vec::new()),
                })
            }),
            name @ ("little killers" | "sandwiches" | "X-sums" | "skyscrapers"
            | "numbered rooms") => each(&own.clues, |clue| self.outside(name, clue)),
            // The givens and the houses are part of the grid.
            _ => Ok(Vec::new()),
        }
    }

    fn dot(&self, kind: u64, clue: &Clue) -> Rules {
        let kind = match (kind, clue.number()?) {
            (DIFFERENCE, gap) => RuleKind::Difference(gap.unwrap_or(1)),
            (RATIO, ratio) => RuleKind::Ratio(ratio.unwrap_or(2)),
            (_, Some(10)) => RuleKind::X,
            (_, Some(5)) => RuleKind::V,
            (_, total) => RuleKind::Sum {
                weights: vec![1, 1],
                total: total.ok_or("a clue has no total")?.into(),
            },
        };
        Ok(vec![Rule::new(kind, data::edge(self.shape, clue)?)])
    }

    /// What neighbours may not be, unless the constraint has a clue between them, or another one's
    /// dot overrides it.
    fn negative(&self, kind: u64, own: &Constraint) -> Rules {
        let shape = self.shape;
        let overrides = |other: u64, constraint: &Constraint, clue: &Clue| {
            let value = clue.number::<u64>().ok().flatten();
            let forbids = |gap: u64| own.negative.iter().any(|&own| u64::from(own) == gap);
            match (kind, other) {
                (DIFFERENCE, DIFFERENCE) => value.unwrap_or(1) == 1 && forbids(1),
                (RATIO, DIFFERENCE) => constraint.exempts_other_dots,
                // A black dot overrides only a difference that its two digits could have.
                (DIFFERENCE, RATIO) => {
                    let ratio = value.unwrap_or(2).max(1);
                    let highest = shape.all_digits().ends()[1].get();
                    constraint.exempts_other_dots
                        && (1..=u64::from(highest) / ratio)
                            .any(|smaller| forbids(smaller * (ratio - 1)))
                }
                _ => false,
            }
        };
        let others = self.all.iter().flat_map(|&(other, each)| {
            each.clues.iter().filter(move |clue| overrides(other, each, clue))
        });
        let mut exempt: Vec<[Cell; 2]> = own
            .clues
            .iter()
            .chain(others)
            .map(|clue| data::edge(shape, clue))
            .collect::<Result<_, _>>()?;
        exempt.sort();
        exempt.dedup();
        if kind == XV
            && own.negative.len() == 2
            && own.negative.contains(&5)
            && own.negative.contains(&10)
        {
            return Ok(vec![Rule::new(RuleKind::NoXv, exempt.concat())]);
        }
        each(&own.negative, |&value| {
            let unmarked = shape
                .cells()
                .flat_map(|a| shape.neighbours(a).map(move |b| [a, b]))
                .filter(|pair| pair[0] < pair[1] && !exempt.contains(pair));
            let allows = |a: Digit, b: Digit| {
                value != if kind == XV { a.get() + b.get() } else { a.get().abs_diff(b.get()) }
            };
            Ok(match (kind, value) {
                (DIFFERENCE, 1) => vec![Rule::new(RuleKind::NonConsecutive, exempt.concat())],
                (RATIO, _) => vec![Rule::new(RuleKind::NoRatio(value), exempt.concat())],
                _ => {
                    unmarked.flat_map(|pair| compose::pairs(pair.to_vec(), shape, allows)).collect()
                }
            })
        })
    }

    /// A quadruple. On the border of the grid a corner touches fewer than four cells, so counts are
    /// used there instead.
    fn quadruple(&self, clue: &Clue) -> Rules {
        let cells = data::corner(self.shape, clue)?;
        let digits: Vec<Digit> = clue
            .digits
            .iter()
            .map(|&value| self.shape.digit(value))
            .collect::<Result<_, _>>()
            .map_err(|error| error.to_string())?;
        let at_least = |digit| {
            compose::count(
                digits.iter().filter(|&&own| own == digit).count(),
                cells.len(),
                Digits::only(digit),
                &cells,
            )
        };
        Ok(match cells.len() {
            4 if !digits.is_empty() => vec![Rule::new(RuleKind::Quadruple(digits), cells)],
            _ => Digits::from_iter(digits.iter().copied()).iter().map(at_least).collect(),
        })
    }

    /// The rules for one joined line, which may branch or loop. Its `steps` are among those given.
    fn region_sum(&self, cells: &[Cell], steps: &[Vec<Cell>], is_by_region: bool) -> Vec<Rule> {
        // The cells that are in no region count as one more.
        let region = |cell: &Cell| self.regions.iter().position(|region| region.contains(cell));
        let own = Vec::from_iter(steps.iter().filter(|step| cells.contains(&step[0])).cloned());
        let is_in_house =
            |cell| region(cell).is_some_and(|index| self.regions[index].len() == self.shape.size());
        if !is_by_region && own.iter().eq(cells.windows(2)) && cells.iter().all(is_in_house) {
            return line(RuleKind::RegionSum, cells.to_vec(), 2);
        }
        let whole_regions = cells.iter().filter_map(|cell| {
            Some(vec![*cell, *cells.iter().find(|other| region(other) == region(cell))?])
        });
        let inner_steps = own.into_iter().filter(|step| region(&step[0]) == region(&step[1]));
        let links = if is_by_region {
            whole_regions.collect()
        } else {
            inner_steps.chain(cells.iter().map(|&cell| vec![cell])).collect()
        };
        compose::equal_totals(&joined(links), self.shape)
    }

    fn outside(&self, name: &str, clue: &Clue) -> Rules {
        let shape = self.shape;
        let cells = data::ray(self.shape, clue)?;
        let kind = match (name, clue.number::<u32>()?) {
            ("sandwiches", Some(total)) => return self.sandwich(total, cells),
            // Version 1.0.0 of the format stores a clue without a number as 0.
            (_, Some(0)) if !shape.all_digits().contains(Digit::ZERO) => return Ok(Vec::new()),
            (_, None) | ("skyscrapers", Some(0)) => return Ok(Vec::new()),
            ("little killers", Some(total)) => RuleKind::LittleKiller(total),
            ("X-sums", Some(total)) => RuleKind::XSum(total),
            ("skyscrapers", Some(seen)) if shape.all_digits().contains(Digit::ZERO) => {
                return Ok(vec![Rule::skyscraper_without_zero(
                    seen.try_into().unwrap_or(u8::MAX),
                    &cells,
                )]);
            }
            ("skyscrapers", Some(seen)) => RuleKind::Skyscraper(seen.try_into().unwrap_or(u8::MAX)),
            (_, Some(value)) => {
                return compose::numbered_room(
                    shape.digit(value.into()).map_err(|error| error.to_string())?,
                    cells,
                    shape,
                );
            }
        };
        Ok(vec![Rule::new(kind, cells)])
    }

    /// A sandwich, whose crusts are the lowest and the highest digit of the whole puzzle. Our own
    /// rule takes the lowest and the highest in the line, and forbids repeats there.
    fn sandwich(&self, total: u32, cells: Vec<Cell>) -> Rules {
        let shape = self.shape;
        let crusts = Digits::from_iter(shape.all_digits().ends());
        let has_crust = |crust| compose::count(1, cells.len(), Digits::only(crust), &cells);
        let mut rules = if self.lines_may_repeat {
            between_first_crusts(total, crusts, cells.clone(), shape)?
        } else {
            vec![Rule::new(RuleKind::Sandwich(total), cells.clone())]
        };
        if self.lines_may_repeat || shape.digit_count() > cells.len() {
            rules.extend(crusts.iter().map(has_crust));
        }
        Ok(rules)
    }
}

/// The digits between the first two crusts of a line have this total.
fn between_first_crusts(total: u32, crusts: Digits, cells: Vec<Cell>, shape: Shape) -> Rules {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    enum State {
        Before,
        Inside(u32),
        After,
    }
    let step = |&state: &State, digit: Digit| match (state, crusts.contains(digit)) {
        (State::Before, true) => Some(State::Inside(0)),
        (State::Inside(sum), true) => (sum == total).then_some(State::After),
        (State::Inside(sum), false) => {
            let sum = sum + u32::from(digit.get());
            (sum <= total).then_some(State::Inside(sum))
        }
        _ => Some(state),
    };
    compose::automaton(
        &format!("sandwich-{total}"),
        cells,
        shape,
        State::Before,
        |&end| end == State::After,
        step,
    )
}

/// Merges lists that share a cell. To the app, the lines of one renban or region sum constraint are
/// one line where they meet.
fn joined(lists: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for list in lists {
        let met = Vec::from_iter(
            groups.extract_if(.., |group| list.iter().any(|cell| group.contains(cell))).flatten(),
        );
        groups.push(compose::distinct([met, list].concat()));
    }
    groups
}

/// A sequence line: its digits form an arithmetic progression, such as 2, 5, 8.
fn sequence(cells: Vec<Cell>, shape: Shape) -> Rules {
    compose::automaton(
        "sequence",
        cells,
        shape,
        (None, None),
        |_| true,
        |&(last, gap): &(Option<i64>, Option<i64>), digit| {
            let own = last.map(|last| digit.value() - last);
            (gap.is_none() || gap == own).then_some((Some(digit.value()), own))
        },
    )
}

/// A line on which the groups of digits take turns. The usual groups of a 9x9 have rules of their
/// own.
fn entropy_line(mut cells: Vec<Cell>, groups: &[Digits], shape: Shape) -> Vec<Rule> {
    // A closed loop lists its first cell again, and the pattern goes on round it.
    if cells.len() > groups.len() && cells.first() == cells.last() {
        cells.extend_from_within(1..groups.len().max(2) - 1);
    }
    let is_grouped_by = |group: fn(u8) -> u8| {
        let is_one = |own: &Digits| {
            *own == shape
                .all_digits()
                .such_that(|digit| group(digit.get()) == group(own.ends()[0].get()))
        };
        shape == Shape::CLASSIC
            && groups.len() == 3
            && groups.iter().all(is_one)
            && groups.iter().fold(Digits::NONE, |all, &own| all | own).len() == 9
    };
    if is_grouped_by(|digit| digit.div_ceil(3)) {
        line(RuleKind::Entropic, cells, 2)
    } else if is_grouped_by(|digit| digit % 3) {
        line(RuleKind::Modular, cells, 2)
    } else {
        compose::rotation(&cells, groups, shape)
    }
}
