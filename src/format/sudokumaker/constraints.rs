//! Translates one SudokuMaker constraint into our rules.
//!
//! The type of a constraint is a number, such as 301 for killer cages, and one constraint holds all
//! the clues of its kind. Its type and parsed fields go in, and a list of rules comes out.

use serde::Deserialize;

use super::data::{self, Bulb, Clue, Constraint};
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
        "falling diagonal,rising diagonal,anti-king,anti-knight,disjoint \
         groups,non-consecutive,global entropy",
    ),
    (100, "even,odd,maximum,minimum"),
    (DIFFERENCE, "difference,ratio,XV"),
    (
        300,
        "thermometers,killer cages,clones,quadruples,look-and-say cages,different \
         values,counting circles",
    ),
    (
        400,
        "renban,whispers,palindromes,between lines,region sums,sequences,entropy lines,lockout \
         lines,arrows,double arrows",
    ),
    (500, "little killers,sandwiches,X-sums,skyscrapers,numbered rooms"),
    (600, "row indexers,column indexers"),
    (2003, "rows and columns"),
];

/// The name of a type that we can read.
pub fn name_of(kind: u64) -> Option<&'static str> {
    for (first, names) in NAMES {
        for (number, name) in (first..).zip(names.split(',')) {
            if number == kind {
                return Some(name);
            }
        }
    }
    None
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
    /// The rules of the constraint `own`, whose type is `kind`.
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
        match name_of(kind).unwrap_or_default() {
            "falling diagonal" => whole(FallingDiagonal),
            "rising diagonal" => whole(RisingDiagonal),
            "anti-king" => whole(AntiKing),
            "anti-knight" => whole(AntiKnight),
            "non-consecutive" => {
                let without_dots = Constraint { negative: vec![1], ..Constraint::default() };
                self.negative(DIFFERENCE, &without_dots)
            }
            "disjoint groups" => Ok(self.disjoint_groups()),
            "global entropy" => Ok(compose::each_square_has(&digit_groups(own, shape)?, shape)),
            "even" => on_cells(Even),
            "odd" => on_cells(Odd),
            "maximum" => on_cells(Maximum),
            "minimum" => on_cells(Minimum),
            "different values" => on_cells(ExtraRegion),
            "counting circles" => {
                let circles = compose::distinct(data::cells(shape, &own.cells)?);
                Ok(compose::counting_circles(&circles))
            }
            "row indexers" => on_cells(RowIndexer),
            "column indexers" => on_cells(ColumnIndexer),
            "difference" | "ratio" | "XV" => {
                let mut rules = each(&own.clues, |clue| self.dot(kind, clue))?;
                rules.extend(self.negative(kind, own)?);
                Ok(rules)
            }
            "killer cages" => each(&own.clues, |cage| killer_cage(cage, shape)),
            "look-and-say cages" => each(&own.clues, |cage| {
                compose::look_and_say(&cage.text(), &data::cells(shape, &cage.cells)?)
            }),
            "clones" => clones(own, shape),
            "quadruples" => each(&own.clues, |clue| self.quadruple(clue)),
            "thermometers" if own.slow => plain_lines(SlowThermometer, 2),
            "thermometers" => plain_lines(Thermometer, 2),
            "whispers" => {
                let usual_gap = shape.digit_count().div_ceil(2) as u8;
                plain_lines(Whispers(own.min_difference.unwrap_or(usual_gap)), 2)
            }
            "palindromes" => lines(&|cells| Ok(compose::palindrome(cells))),
            "between lines" => lines(&|cells| Ok(compose::between(cells, shape))),
            "double arrows" => plain_lines(DoubleArrow, 3),
            "renban" => {
                let renbans = joined(steps_of(own, shape)?);
                Ok(renbans.into_iter().flat_map(|cells| line(Renban, cells, 2)).collect())
            }
            "region sums" => self.region_sums(own),
            "sequences" => lines(&|cells| sequence(cells, shape)),
            "entropy lines" => {
                lines(&|cells| Ok(entropy_line(cells, &digit_groups(own, shape)?, shape)))
            }
            "lockout lines" => {
                let gap = own.min_difference.unwrap_or(shape.digit_count() as u8 / 2);
                lines(&|cells| compose::lockout(gap, cells, shape))
            }
            "arrows" => each(&own.bulbs_with_arrows, |bulb| arrows(bulb, shape)),
            name @ ("little killers" | "sandwiches" | "X-sums" | "skyscrapers"
            | "numbered rooms") => each(&own.clues, |clue| self.outside(name, clue)),
            // The givens and the houses are part of the grid.
            _ => Ok(Vec::new()),
        }
    }

    /// The cells at the same position in their regions hold different digits.
    fn disjoint_groups(&self) -> Vec<Rule> {
        if self.regions.iter().all(|region| region.len() == self.shape.size()) {
            return vec![Rule::new(RuleKind::DisjointGroups, [])];
        }
        let largest = self.regions.iter().map(Vec::len).max().unwrap_or(0);
        let mut rules = Vec::new();
        for position in 0..largest {
            let cells = self.regions.iter().filter_map(|region| region.get(position));
            rules.push(compose::different(cells.copied().collect()));
        }
        rules
    }

    fn dot(&self, kind: u64, clue: &Clue) -> Rules {
        let kind = match (kind, clue.number()?) {
            (DIFFERENCE, gap) => RuleKind::Difference(gap.unwrap_or(1)),
            (RATIO, ratio) => RuleKind::Ratio(ratio.unwrap_or(2)),
            (_, Some(10)) => RuleKind::X,
            (_, Some(5)) => RuleKind::V,
            (_, Some(total)) => RuleKind::Sum { weights: vec![1, 1], total: total.into() },
            (_, None) => return Err("a clue has no total".into()),
        };
        Ok(vec![Rule::new(kind, data::edge(self.shape, clue)?)])
    }

    /// What neighbours may not be, unless the constraint has a clue between them, or another one's
    /// dot overrides it.
    fn negative(&self, kind: u64, own: &Constraint) -> Rules {
        let exempt = self.exempt_pairs(kind, own)?;
        let forbids_x_and_v = matches!(own.negative[..], [5, 10] | [10, 5]);
        if kind == XV && forbids_x_and_v {
            return Ok(vec![Rule::new(RuleKind::NoXv, exempt.concat())]);
        }
        each(&own.negative, |&value| Ok(self.forbid(kind, value, &exempt)))
    }

    /// The neighbours that the negative rules of `own` do not apply to, in reading order.
    fn exempt_pairs(&self, kind: u64, own: &Constraint) -> Result<Vec<[Cell; 2]>, String> {
        let mut exempt = Vec::new();
        for clue in &own.clues {
            exempt.push(data::edge(self.shape, clue)?);
        }
        for &(other_kind, other) in &self.all {
            for clue in &other.clues {
                let value = clue.number::<u64>().ok().flatten();
                let overrides = match (kind, other_kind) {
                    (DIFFERENCE, DIFFERENCE) => value.unwrap_or(1) == 1 && own.forbids(1),
                    (RATIO, DIFFERENCE) => other.exempts_other_dots,
                    // A black dot overrides only a difference that its two digits could have.
                    (DIFFERENCE, RATIO) if other.exempts_other_dots => {
                        let ratio = value.unwrap_or(2).max(1);
                        let [_, highest] = self.shape.all_digits().ends();
                        let mut smaller_digits = 1..=u64::from(highest.get()) / ratio;
                        smaller_digits.any(|smaller| own.forbids(smaller * (ratio - 1)))
                    }
                    _ => false,
                };
                if overrides {
                    exempt.push(data::edge(self.shape, clue)?);
                }
            }
        }
        exempt.sort();
        exempt.dedup();
        Ok(exempt)
    }

    /// The rules that no neighbours but the exempt ones have this difference, ratio or sum.
    fn forbid(&self, kind: u64, value: u8, exempt: &[[Cell; 2]]) -> Vec<Rule> {
        if kind == DIFFERENCE && value == 1 {
            return vec![Rule::new(RuleKind::NonConsecutive, exempt.concat())];
        }
        if kind == RATIO {
            return vec![Rule::new(RuleKind::NoRatio(value), exempt.concat())];
        }
        let allows = |a: Digit, b: Digit| {
            let found = if kind == XV { a.get() + b.get() } else { a.get().abs_diff(b.get()) };
            found != value
        };
        let mut rules = Vec::new();
        for first in self.shape.cells() {
            for second in self.shape.neighbours(first) {
                if first < second && !exempt.contains(&[first, second]) {
                    rules.extend(compose::pairs(vec![first, second], self.shape, allows));
                }
            }
        }
        rules
    }

    /// A quadruple. On the border of the grid a corner touches fewer than four cells, so counts are
    /// used there instead.
    fn quadruple(&self, clue: &Clue) -> Rules {
        let cells = data::corner(self.shape, clue)?;
        let mut digits = Vec::new();
        for &value in &clue.digits {
            digits.push(self.shape.digit(value).map_err(|error| error.to_string())?);
        }
        if cells.len() == 4 && !digits.is_empty() {
            return Ok(vec![Rule::new(RuleKind::Quadruple(digits), cells)]);
        }
        let mut rules = Vec::new();
        for digit in Digits::from_iter(digits.iter().copied()).iter() {
            let least = digits.iter().filter(|&&own| own == digit).count();
            rules.push(compose::count(least, cells.len(), Digits::only(digit), &cells));
        }
        Ok(rules)
    }

    fn region_sums(&self, own: &Constraint) -> Rules {
        let steps = steps_of(own, self.shape)?;
        let mut rules = Vec::new();
        for cells in joined(steps.clone()) {
            rules.extend(self.region_sum(&cells, &steps, own.single_region_totals));
        }
        Ok(rules)
    }

    /// The rules for one joined line, which may branch or loop. Its `steps` are among those given.
    fn region_sum(&self, cells: &[Cell], steps: &[Vec<Cell>], is_by_region: bool) -> Vec<Rule> {
        // The cells that are in no region count as one more.
        let region = |cell: &Cell| self.regions.iter().position(|region| region.contains(cell));
        let own = Vec::from_iter(steps.iter().filter(|step| cells.contains(&step[0])).cloned());
        let is_in_house =
            |cell| region(cell).is_some_and(|index| self.regions[index].len() == self.shape.size());
        let is_simple_path = own.iter().eq(cells.windows(2));
        if !is_by_region && is_simple_path && cells.iter().all(is_in_house) {
            return line(RuleKind::RegionSum, cells.to_vec(), 2);
        }

        // Each link lists cells that count towards the same total.
        let mut links = Vec::new();
        if is_by_region {
            for cell in cells {
                let first_in_region = cells.iter().find(|other| region(other) == region(cell));
                links.push(vec![*cell, *first_in_region.unwrap_or(cell)]);
            }
        } else {
            links.extend(own.into_iter().filter(|step| region(&step[0]) == region(&step[1])));
            links.extend(cells.iter().map(|&cell| vec![cell]));
        }
        compose::equal_totals(&joined(links), self.shape)
    }

    /// A clue outside the grid, of the type that has this name.
    fn outside(&self, name: &str, clue: &Clue) -> Rules {
        let shape = self.shape;
        let has_zero = shape.all_digits().contains(Digit::ZERO);
        let cells = data::ray(shape, clue)?;
        let kind = match (name, clue.number::<u32>()?) {
            ("sandwiches", Some(total)) => return self.sandwich(total, cells),
            // Version 1.0.0 of the format stores a clue without a number as 0.
            (_, Some(0)) if !has_zero => return Ok(Vec::new()),
            (_, None) | ("skyscrapers", Some(0)) => return Ok(Vec::new()),
            ("little killers", Some(total)) => RuleKind::LittleKiller(total),
            ("X-sums", Some(total)) => RuleKind::XSum(total),
            ("skyscrapers", Some(seen)) => {
                let seen = seen.try_into().unwrap_or(u8::MAX);
                if has_zero {
                    return Ok(vec![Rule::skyscraper_without_zero(seen, &cells)]);
                }
                RuleKind::Skyscraper(seen)
            }
            (_, Some(value)) => {
                let digit = shape.digit(value.into()).map_err(|error| error.to_string())?;
                return compose::numbered_room(digit, cells, shape);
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

/// Every two successive cells on the constraint's lines.
fn steps_of(own: &Constraint, shape: Shape) -> Result<Vec<Vec<Cell>>, String> {
    let mut steps = Vec::new();
    for numbers in &own.lines {
        let cells = data::cells(shape, numbers)?;
        steps.extend(cells.windows(2).map(<[_]>::to_vec));
    }
    Ok(steps)
}

/// The constraint's groups of digits, without the empty ones.
fn digit_groups(own: &Constraint, shape: Shape) -> Result<Vec<Digits>, Fault> {
    let masks = Vec::<u64>::deserialize(&own.groups).map_err(|_| "expected groups of digits")?;
    let groups = masks.into_iter().map(|mask| data::digits_of_mask(mask.into(), shape));
    Ok(groups.filter(|group| !group.is_empty()).collect())
}

/// A cage. A total of 0 is no total.
fn killer_cage(cage: &Clue, shape: Shape) -> Rules {
    let total = cage.number()?.filter(|&total| total > 0);
    let cells = data::cells(shape, &cage.cells)?;
    Ok(line(RuleKind::Cage(total), cells, 1))
}

/// The cells of each group hold the same digit.
fn clones(own: &Constraint, shape: Shape) -> Rules {
    let groups =
        Vec::<Vec<usize>>::deserialize(&own.groups).map_err(|_| "expected groups of cells")?;
    each(&groups, |group| {
        let cells = data::cells(shape, group)?;
        Ok(cells.windows(2).map(|pair| Rule::new(RuleKind::Clone, pair.to_vec())).collect())
    })
}

/// The arrows that leave one bulb.
fn arrows(bulb: &Bulb, shape: Shape) -> Rules {
    let pill = data::cells(shape, &bulb.bulb_cells)?;
    each(&bulb.arrows, |arrow| {
        let cells = data::cells(shape, arrow)?;
        if pill.is_empty() || cells.len() < 2 {
            return Ok(Vec::new());
        }
        // The first cell belongs to the bulb.
        Ok(compose::arrow(pill.clone(), &cells[1..], shape))
    })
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
    let accepts = |&end: &State| end == State::After;
    compose::automaton(&format!("sandwich-{total}"), cells, shape, State::Before, accepts, step)
}

/// Merges lists that share a cell. To the app, the lines of one renban or region sum constraint are
/// one line where they meet.
fn joined(lists: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for list in lists {
        let meets = |group: &mut Vec<Cell>| list.iter().any(|cell| group.contains(cell));
        let mut merged: Vec<Cell> = groups.extract_if(.., meets).flatten().collect();
        merged.extend(list);
        groups.push(compose::distinct(merged));
    }
    groups
}

/// A sequence line: its digits form an arithmetic progression, such as 2, 5, 8.
fn sequence(cells: Vec<Cell>, shape: Shape) -> Rules {
    // The state is the last digit and the gap between digits, as far as they are known.
    let step = |&(last, gap): &(Option<i64>, Option<i64>), digit: Digit| {
        let own_gap = last.map(|last| digit.value() - last);
        if gap.is_some() && gap != own_gap {
            return None;
        }
        Some((Some(digit.value()), own_gap))
    };
    compose::automaton("sequence", cells, shape, (None, None), |_| true, step)
}

/// A line on which the groups of digits take turns. The usual groups of a 9x9 have rules of their
/// own.
fn entropy_line(mut cells: Vec<Cell>, groups: &[Digits], shape: Shape) -> Vec<Rule> {
    // A closed loop lists its first cell again, and the pattern goes on round it.
    if cells.len() > groups.len() && cells.first() == cells.last() {
        cells.extend_from_within(1..groups.len().max(2) - 1);
    }
    if are_classic_thirds(groups, shape, |digit| digit.div_ceil(3)) {
        line(RuleKind::Entropic, cells, 2)
    } else if are_classic_thirds(groups, shape, |digit| digit % 3) {
        line(RuleKind::Modular, cells, 2)
    } else {
        compose::rotation(&cells, groups, shape)
    }
}

/// Whether the groups are the three into which `third_of` sorts the digits of a classic 9x9.
fn are_classic_thirds(groups: &[Digits], shape: Shape, third_of: fn(u8) -> u8) -> bool {
    if shape != Shape::CLASSIC || groups.len() != 3 {
        return false;
    }
    let mut covered = Digits::NONE;
    for &group in groups {
        let [lowest, _] = group.ends();
        let third = third_of(lowest.get());
        if group != shape.all_digits().such_that(|digit| third_of(digit.get()) == third) {
            return false;
        }
        covered = covered | group;
    }
    covered.len() == 9
}
