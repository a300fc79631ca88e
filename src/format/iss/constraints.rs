//! Translates one item of an ISS string into our rules.
//!
//! This module has the constraints on lines and sets of cells, and `Or`, `And` and `Replicate`,
//! which contain other items. Many have a rule of the same meaning, as `Thermo` does. The others
//! are built from general rules such as sums and counts. An item with an unknown name is reported
//! as unsupported.

use super::{
    frame::{Frame, REGION_LABELS, number},
    grid_rules, machines,
    packed::{self, Nfa},
    syntax::Item,
};
use crate::{
    format::{
        compose::{self, Fault, Rules, count, different, line, one_of},
        limits, quoted,
    },
    puzzle::{Amount, Cell, Counted, Counting, Digit, Digits, Rule, RuleKind, rule::Equation},
};

/// Items that give no rules here. They are handled with the grid as a whole, or only steer ISS's
/// own search.
const READ_ELSEWHERE: [&str; 9] = [
    "Shape",
    "NoBoxes",
    "RegionSize",
    "Var",
    "Jigsaw",
    "RegionSameValues",
    "StrictKropki",
    "StrictXV",
    "SearchPriority",
];

/// Items that are defined by base64 data, and may hold several lines.
const PACKED: [&str; 6] = ["Pair", "PairX", "Binary", "BinaryX", "NFA", "Regex"];

/// The context in which an item is read. `Replicate` repeats its items at several positions, and
/// `shift` says how many rows down and columns right the current copy is moved.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub frame: &'a Frame,
    pub shift: (isize, isize),
}

impl Place<'_> {
    pub fn rules(self, item: &Item<'_>) -> Rules {
        let rules = self.translate(item)?;
        // The rules of children, and those of each line of packed data, have been counted already.
        let is_counted = !item.children.is_empty() || PACKED.contains(&item.name);
        if is_counted { Ok(rules) } else { Ok(self.frame.admit(rules)?) }
    }

    fn translate(self, item: &Item<'_>) -> Rules {
        if let Some(rules) = grid_rules::read(self.frame, item.name, &item.arguments)? {
            return Ok(rules);
        }
        let shape = self.frame.shape;
        match (item.name, &item.arguments[..]) {
            (name, _) if READ_ELSEWHERE.contains(&name) => Ok(Vec::new()),
            ("" | "Given", givens) => givens.iter().map(|given| self.given(given)).collect(),
            ("And", _) => self.all_of(&item.children),
            ("Or", _) => {
                let stated = item.children.iter().filter(|child| !is_blank(child));
                let ways: Vec<Vec<Rule>> =
                    stated.map(|child| self.rules(child)).collect::<Result<_, _>>()?;
                Ok(match ways.len() {
                    0 => vec![compose::impossible(Cell::new(1, 1), shape)],
                    _ if ways.iter().any(Vec::is_empty) => Vec::new(),
                    1 => ways.concat(),
                    _ => vec![Rule::new(
                        RuleKind::Either(ways.into_iter().map(compose::all).collect()),
                        [],
                    )],
                })
            }
            ("Replicate", arguments) => self.replicate(arguments, &item.children),
            (name, [key, lines @ ..]) if PACKED.contains(&name) => {
                // An empty argument, or a name, starts another line.
                let lines = lines
                    .split(|word| word.is_empty() || word.starts_with('_'))
                    .filter(|line| !line.is_empty());
                let mut rules = Vec::new();
                for words in lines {
                    rules.extend(self.frame.admit(self.packed(name, key, words)?)?);
                }
                Ok(rules)
            }
            ("EqualSum", words) => Ok(compose::equal_totals(&self.segments(words)?, shape)),
            ("Quad", [corner, digits @ ..]) => {
                let first = self.cell(corner)?;
                let digits =
                    digits.iter().copied().map(Frame::clue_digit).collect::<Result<Vec<_>, _>>()?;
                let last = self.moved(first, (1, 1))?;
                Ok(Vec::from_iter(
                    (!digits.is_empty())
                        .then(|| Rule::new(RuleKind::Quadruple(digits), first.block_to(last))),
                ))
            }
            ("ConnectedValues", [group, digits, size @ ..]) => {
                let cells = self.frame.group(group).ok_or("there is no such group of cells")?;
                let digits = self.frame.digits(digits)?;
                let size = size
                    .first()
                    .filter(|size| !size.is_empty())
                    .map(|size| number(size))
                    .transpose()?;
                Ok(size
                    .map(|size| count(size, size, digits, &cells))
                    .into_iter()
                    .chain([Rule::new(RuleKind::Connected(digits), cells)])
                    .collect())
            }
            ("ChaosArrow" | "ChaosCount", [control, rest @ ..]) => {
                self.chaos(item.name, self.cell(control)?, rest)
            }
            ("SumLine", [total, cells @ ..]) => {
                let total =
                    number(total).ok().filter(|&total| total > 0).ok_or("expected a total")?;
                let open = cells.strip_suffix(&["LOOP"]);
                machines::sum_line(total, open.is_some(), self.cells(open.unwrap_or(cells))?, shape)
            }
            ("Whisper", cells)
                if cells.first().is_some_and(|first| !first.starts_with(char::is_numeric)) =>
            {
                Ok(line(RuleKind::Whispers(5), self.cells(cells)?, 2))
            }
            (name, words) => {
                let numbered = words
                    .split_first()
                    .and_then(|(value, cells)| self.with_value(name, value, cells).transpose());
                numbered.or_else(|| self.plain(name, words).transpose()).unwrap_or_else(|| {
                    Err(Fault::Unsupported(format!(
                        "the constraint {} is not supported",
                        quoted(name)
                    )))
                })
            }
        }
    }

    fn cell(self, name: &str) -> Result<Cell, String> {
        let cell = self.frame.cell(name)?;
        if self.shift == (0, 0) { Ok(cell) } else { self.moved(cell, self.shift) }
    }

    fn moved(self, cell: Cell, by: (isize, isize)) -> Result<Cell, String> {
        self.frame
            .around(cell)
            .into_iter()
            .find(|&other| cell.offset_to(other) == by)
            .ok_or_else(|| format!("it reaches past the edge from {cell}"))
    }

    fn cells(self, names: &[&str]) -> Result<Vec<Cell>, String> {
        names.iter().map(|name| self.cell(name)).collect()
    }

    fn segments(self, words: &[&str]) -> Result<Vec<Vec<Cell>>, String> {
        words.split(|&word| word == "-").map(|names| self.cells(names)).collect()
    }

    /// Reads a given such as `R1C2_4_5`, which limits the cell to the digits 4 and 5.
    fn given(self, text: &str) -> Result<Rule, Fault> {
        let (name, digits) = text.split_once('_').unwrap_or((text, ""));
        Ok(one_of(self.frame.digits(digits)?, self.cell(name)?, self.frame.shape))
    }

    fn all_of(self, items: &[Item<'_>]) -> Rules {
        let mut rules = Vec::new();
        for item in items {
            rules.extend(self.rules(item)?);
            compose::check_count(&rules)?;
        }
        Ok(rules)
    }

    /// The rules of the children, copied once for each target cell in the packed bit set of the
    /// first argument.
    fn replicate(self, arguments: &[&str], children: &[Item<'_>]) -> Rules {
        if self.shift != (0, 0) {
            return Err(Fault::Unsupported(
                "a Replicate inside another is not supported".to_owned(),
            ));
        }
        let origin =
            self.frame.cell(arguments.get(1).filter(|name| !name.is_empty()).unwrap_or(&"R1C1"))?;
        let onwards =
            Vec::from_iter(self.frame.around(origin).into_iter().filter(|&cell| cell >= origin));
        let mut rules = Vec::new();
        for index in packed::bit_set(arguments.first().unwrap_or(&""))? {
            let target = onwards.get(index).ok_or("a target lies past the last cell")?;
            rules.extend(Self { shift: origin.offset_to(*target), ..self }.all_of(children)?);
            compose::check_count(&rules)?;
        }
        Ok(rules)
    }

    /// The rules for one line of a constraint that is defined by base64 data in `key`: an
    /// automaton, a regular expression, or a table of the pairs of digits that are allowed.
    fn packed(self, name: &str, key: &str, words: &[&str]) -> Rules {
        let shape = self.frame.shape;
        match name {
            "NFA" => return machines::packed(&Nfa::unpack(key)?, &self.segments(words)?, shape),
            "Regex" => {
                return Ok(line(
                    RuleKind::Regex(
                        packed::pattern(key)?.parse().map_err(|error| format!("{error}"))?,
                    ),
                    self.cells(words)?,
                    1,
                ));
            }
            _ => {}
        }
        let swapped = |c| match c {
            '-' if name.starts_with("Binary") => '_',
            '_' if name.starts_with("Binary") => '-',
            other => other,
        };
        let table = packed::bit_set(&String::from_iter(key.chars().map(swapped)))?;
        let cells = self.cells(words)?;
        let allows =
            |a, b| table.contains(&(shape.position(a) * shape.digit_count() + shape.position(b)));
        if !name.ends_with('X') {
            return Ok(compose::pairs(cells, shape, allows));
        }
        let pairs =
            (0..cells.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
        Ok(pairs
            .take(limits::RULES + 1)
            .flat_map(|(a, b)| compose::pairs(vec![cells[a], cells[b]], shape, allows))
            .collect())
    }

    /// A counting clue in a chaos construction, where the solver has to find the regions. The digit
    /// in `control` counts the listed cells that are in the same region as the first of them. An
    /// arrow counts only the unbroken run along each arm. With an offset of 1, the first cell
    /// itself is not counted.
    fn chaos(self, name: &str, control: Cell, arguments: &[&str]) -> Rules {
        let labels = self.frame.group(REGION_LABELS).ok_or("it needs ChaosConstruction")?;
        let shape = self.frame.shape;
        let is_arrow = name == "ChaosArrow";
        let (offset, words) = arguments.split_first().unwrap_or((&"", &[]));
        let label = |cell: Cell| labels[0].moved_to(cell.row(), cell.column());
        let arms = match (words, is_arrow) {
            ([], _) if control.layer().is_some() => return Err("it needs cells to count".into()),
            ([], true) => [(0, -1), (0, 1), (-1, 0), (1, 0)]
                .map(|by| {
                    std::iter::successors(Some(control), |&cell| shape.step(cell, by))
                        .map(label)
                        .collect()
                })
                .into(),
            ([], false) => vec![
                [control]
                    .into_iter()
                    .chain(shape.cells().filter(|cell| cell.touches(control)))
                    .map(label)
                    .collect(),
            ],
            _ => self.segments(words)?,
        };
        let first = arms[0]
            .first()
            .copied()
            .filter(|first| arms.iter().all(|arm| arm.first() == Some(first)));
        let first = first.ok_or("its arms must start in one cell")?;
        let own = match *offset {
            "" | "0" => &arms[0][..1],
            "1" => &[],
            _ => return Err("its offset must be 0 or 1".into()),
        };
        let lines = Vec::from_iter(
            [own]
                .into_iter()
                .chain(arms.iter().map(|arm| &arm[1..]))
                .filter(|line| !line.is_empty()),
        );
        let mut counting = Counting::new(Amount::DigitOf(control), Counted::SameAs(first));
        counting.runs.extend(lines.iter().map(|line| line.len()).filter(|_| is_arrow));
        Ok(vec![Rule::new(RuleKind::Count(counting), lines.concat())])
    }

    /// Reads a constraint that has one value before its cells, as in `Cage~7~R1C1~R1C2`. `None` if
    /// `name` is not one.
    fn with_value(
        self,
        name: &str,
        value: &str,
        names: &[&str],
    ) -> Result<Option<Vec<Rule>>, Fault> {
        let shape = self.frame.shape;
        let cells = || self.cells(names);
        Ok(Some(match name {
            "Cage" => {
                let total = Some(if value.is_empty() { 0 } else { number(value)? })
                    .filter(|&total| total > 0);
                let cells = cells()?;
                match total.filter(|_| compose::has_repeats(&cells)) {
                    // A cell that is listed twice counts twice.
                    Some(total) => [
                        compose::sum(&Equation::total_of(&cells, total.into()), shape),
                        vec![different(compose::distinct(cells))],
                    ]
                    .concat(),
                    None => line(RuleKind::Cage(total), compose::distinct(cells), 1),
                }
            }
            "Whisper" => line(RuleKind::Whispers(number(value)?), cells()?, 2),
            "Lunchbox" => vec![Rule::new(RuleKind::Lunchbox(number(value)?), cells()?)],
            "Lockout" => compose::lockout(number::<u8>(value)?.max(1), cells()?, shape)?,
            "RellikCage" => machines::rellik(number(value)?, cells()?, shape)?,
            "LookAndSay" => compose::look_and_say(value, &cells()?)?,
            "Indexing" if value == "R" => line(RuleKind::RowIndexer, cells()?, 1),
            "Indexing" if value == "C" => line(RuleKind::ColumnIndexer, cells()?, 1),
            "Modular" if value == "3" => line(RuleKind::Modular, cells()?, 2),
            "Modular" => {
                let modulus = number::<std::num::NonZeroU8>(value)?;
                let groups = (0..modulus.get()).map(|rest| {
                    shape.all_digits().such_that(|digit| digit.get() % modulus == rest)
                });
                compose::rotation(&cells()?, &Vec::from_iter(groups), shape)
            }
            "PillArrow" => {
                let cells = cells()?;
                let (pill, shaft) = cells
                    .split_at_checked(number(value)?)
                    .filter(|(pill, _)| !pill.is_empty())
                    .ok_or("the pill does not fit")?;
                compose::arrow(pill.to_vec(), shaft, shape)
            }
            "Sum" => {
                let (total, weights) = value
                    .split_once("_=_")
                    .map_or((value, vec!["1"; names.len()]), |(total, weights)| {
                        (total, weights.split('_').collect())
                    });
                let weights: Vec<i16> =
                    weights.into_iter().map(number).collect::<Result<_, _>>()?;
                if weights.len() != names.len() {
                    return Err("expected a coefficient for each cell".into());
                }
                compose::sum(
                    &Equation::new(
                        cells()?.into_iter().zip(weights.into_iter().map(i64::from)),
                        number::<i32>(total)?.into(),
                    ),
                    shape,
                )
            }
            "ContainAtLeast" | "ContainExact" => {
                let cells = cells()?;
                let listed =
                    value.split('_').map(Frame::clue_digit).collect::<Result<Vec<_>, _>>()?;
                let rule = |digit: Digit| {
                    let times = listed.iter().filter(|&&own| own == digit).count();
                    count(
                        times,
                        if name == "ContainExact" { times } else { cells.len() },
                        Digits::only(digit),
                        &cells,
                    )
                };
                Digits::from_iter(listed.iter().copied()).iter().map(rule).collect()
            }
            "SameValues" => {
                let sets = number::<usize>(value).ok().filter(|&sets| {
                    (1..=names.len()).contains(&sets) && names.len().is_multiple_of(sets)
                });
                let (cells, each) =
                    (cells()?, names.len() / sets.ok_or("the cells do not make so many sets")?);
                let kind = if each == 1 { RuleKind::Clone } else { RuleKind::Anagram };
                cells
                    .chunks(each)
                    .skip(1)
                    .map(|set| Rule::new(kind.clone(), [&cells[..each], set].concat()))
                    .collect()
            }
            _ => return Ok(None),
        }))
    }

    /// Reads a constraint whose arguments are all cells. `None` if `name` is not one.
    fn plain(self, name: &str, names: &[&str]) -> Result<Option<Vec<Rule>>, Fault> {
        let shape = self.frame.shape;
        let cells = || {
            self.cells(names).and_then(|cells| {
                if cells.is_empty() { Err("expected cells".to_owned()) } else { Ok(cells) }
            })
        };
        let counts = |control, of, cells: &[Cell]| {
            Rule::new(
                RuleKind::Count(Counting::new(Amount::DigitOf(control), of)),
                cells.iter().copied(),
            )
        };
        Ok(Some(match name {
            "Thermo" if compose::has_repeats(&cells()?) => {
                vec![compose::impossible(Cell::new(1, 1), shape)]
            }
            "Thermo" => line(RuleKind::Thermometer, cells()?, 2),
            "Renban" => line(RuleKind::Renban, cells()?, 2),
            "Entropic" => line(RuleKind::Entropic, cells()?, 2),
            "Between" => compose::between(cells()?, shape),
            "Palindrome" => compose::palindrome(cells()?),
            "Zipper" => compose::zipper(cells()?, shape),
            "DoubleArrow" => compose::double_arrow(cells()?, shape),
            "AllDifferent" => vec![different(compose::distinct(cells()?))],
            "Arrow" => {
                cells().map(|cells| compose::arrow(cells[..1].to_vec(), &cells[1..], shape))?
            }
            "WhiteDot" => between_neighbours(&RuleKind::Difference(1), &cells()?)?,
            "BlackDot" => between_neighbours(&RuleKind::Ratio(2), &cells()?)?,
            "X" => between_neighbours(&RuleKind::X, &cells()?)?,
            "V" => between_neighbours(&RuleKind::V, &cells()?)?,
            "GreaterThan" => {
                // A cell that is listed twice counts where it first stands.
                let mut rising = compose::distinct(cells()?);
                rising.reverse();
                between_neighbours(&RuleKind::Thermometer, &rising)?
            }
            "CountingCircles" => compose::counting_circles(&cells()?),
            "CountDistinct" => {
                cells().map(|cells| vec![counts(cells[0], Counted::Distinct, &cells[1..])])?
            }
            "RegionSumLine" => self.region_sum(cells()?),
            "EqualityCage" => {
                let cells = cells()?;
                let all = shape.all_digits();
                let half = shape.digit_count() / 2;
                let sorts = [
                    all.such_that(|digit| digit.get() % 2 == 0),
                    all.iter().take(half).collect(),
                    all.iter().skip(all.len() - half).collect(),
                ];
                let each = Some(cells.len() / 2)
                    .filter(|_| cells.len() % 2 == 0)
                    .ok_or("it needs an even number of cells")?;
                sorts
                    .map(|sort| count(each, each, sort, &cells))
                    .into_iter()
                    .chain([Rule::new(RuleKind::Cage(None), cells)])
                    .collect()
            }
            "ValueIndexing" => {
                let cells = cells()?;
                let &[value, control, ref targets @ ..] = &cells[..] else {
                    return Err("it needs three cells or more".into());
                };
                let way = |(position, &target): (u64, &Cell)| {
                    Some(compose::all(vec![
                        one_of(Digits::only(shape.digit(position).ok()?), control, shape),
                        Rule::new(RuleKind::Clone, [value, target]),
                    ]))
                };
                let ways: Vec<Rule> = (1..).zip(targets).filter_map(way).collect();
                vec![if ways.is_empty() {
                    compose::impossible(control, shape)
                } else {
                    Rule::new(RuleKind::Either(ways), [])
                }]
            }
            _ => return Ok(None),
        }))
    }

    /// A region sum line. In ISS, a stretch of the line that lies in no region must have the common
    /// sum too. Our own rule does not ask for that, so such a line is written as equal sums.
    fn region_sum(self, cells: Vec<Cell>) -> Vec<Rule> {
        let regions = &self.frame.regions;
        let shape = self.frame.shape;
        let region = |cell: &Cell| regions.iter().position(|region| region.contains(cell));
        let is_in_house =
            |cell| region(cell).is_some_and(|index| regions[index].len() == shape.size());
        if cells.iter().all(is_in_house) && !compose::has_repeats(&cells) {
            return line(RuleKind::RegionSum, cells, 2);
        }
        compose::equal_totals(
            &Vec::from_iter(cells.chunk_by(|a, b| region(a) == region(b)).map(<[_]>::to_vec)),
            shape,
        )
    }
}

/// Whether the item lists no clue at all. ISS drops such an item, so it is no way of an `Or`.
fn is_blank(item: &Item<'_>) -> bool {
    match (item.name, &item.arguments[..]) {
        ("" | "Given", []) => true,
        ("XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom", [_, clues @ ..]) => {
            clues.iter().all(|clue| clue.is_empty())
        }
        (name, [_, lines @ ..]) if PACKED.contains(&name) => {
            lines.iter().all(|word| word.is_empty() || word.starts_with('_'))
        }
        _ => false,
    }
}

/// A rule for every pair of the cells that share an edge. Each pair keeps the order of the list.
fn between_neighbours(kind: &RuleKind, cells: &[Cell]) -> Rules {
    let before = |(count, &second): (usize, &Cell)| {
        Vec::from_iter(
            cells[..count]
                .iter()
                .filter(|first| first.is_beside(second))
                .map(|&first| Rule::new(kind.clone(), [first, second])),
        )
    };
    let rules = Vec::from_iter(cells.iter().enumerate().flat_map(before).take(limits::RULES + 1));
    if rules.is_empty() { Err("no two of its cells are neighbours".into()) } else { Ok(rules) }
}
