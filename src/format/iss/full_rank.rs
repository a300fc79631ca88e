//! States ISS's `FullRank` in general rules.
//!
//! Each row and column is read as a number, from either end, and these numbers are sorted. A clue
//! gives one line's place in that order. Each side of the grid has exactly one line that starts
//! with a given digit. So the rank fixes the line's first digit, and says how many of its three
//! *rivals*, the lines with that first digit on the other sides, are less. An extra cell for each
//! of those sides says whether its rival is.

use std::cmp::Ordering;

use super::{
    frame::{Frame, number},
    grid_rules::line,
    syntax::Item,
};
use crate::{
    format::compose::{self, Rules},
    puzzle::{Cell, Digit, Digits, Shape},
};

/// The name of the group of extra cells, which has a row of three for each clue.
const GROUP: &str = "FR";

/// The clues of all `FullRank` items, each as the name of its line, its end, and its rank.
fn clues<'a>(items: &[Item<'a>]) -> Vec<(&'a str, usize, &'a str)> {
    let mut clues = Vec::new();
    for item in items.iter().filter(|item| item.name == "FullRank") {
        let Some((&name, ranks)) = item.arguments.split_first() else { continue };
        for (end, &rank) in ranks.iter().enumerate().filter(|(_, rank)| !rank.is_empty()) {
            clues.push((name, end, rank));
        }
    }
    clues
}

pub fn add_group(items: &[Item<'_>], frame: &mut Frame) -> Result<(), String> {
    match clues(items).len() {
        0 => Ok(()),
        count => frame.add_group(GROUP.to_owned(), &format!("{count}x3")),
    }
}

/// The rules of the `FullRank` and `FullRankTies` items that stand at the top of a string.
pub fn rules(items: &[Item<'_>], frame: &Frame) -> Rules {
    let clues = clues(items);
    let ties = items.iter().find(|item| item.name == "FullRankTies");
    let ties = ties.and_then(|item| item.arguments.first()).copied();
    if clues.is_empty() && ties != Some("none") {
        return Ok(Vec::new());
    }
    let shape = frame.shape;
    if frame.is_raw || !shape.has_full_lines() {
        return Err("it needs a square grid whose lines hold every digit".into());
    }
    let mut rules = Vec::new();
    let flags = frame.group(GROUP).unwrap_or_default();
    for (&(name, end, rank), flags) in clues.iter().zip(flags.chunks(3)) {
        let mut cells = line(frame, name)?;
        match end {
            0 => {}
            1 => cells.reverse(),
            _ => return Err("a line has only two ends".into()),
        }
        let clue = Clue { cells, flags, may_tie: ties == Some("any"), shape };
        rules.extend(frame.admit(clue.rules(number(rank)?)?)?);
    }
    if ties == Some("none") {
        rules.extend(frame.admit(all_lines_differ(shape)?)?);
    }
    Ok(rules)
}

/// The lines that start on each side of the grid: left, right, top and bottom.
fn sides(shape: Shape) -> [Vec<Vec<Cell>>; 4] {
    let grid = shape.grids()[0];
    let reversed = |line: Vec<Cell>| line.into_iter().rev().collect();
    [
        grid.rows().collect(),
        grid.rows().map(reversed).collect(),
        grid.columns().collect(),
        grid.columns().map(reversed).collect(),
    ]
}

struct Clue<'a> {
    /// The line, from the end at which the clue stands.
    cells: Vec<Cell>,
    /// For each other side a cell, which holds the lowest digit if that side's rival is less, and
    /// otherwise the next digit.
    flags: &'a [Cell],
    may_tie: bool,
    shape: Shape,
}

/// What an automaton knows as it reads a rival's first cell, its flag, and then the later cells of
/// the rival and of the clue's line by turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reading {
    Start,
    IsRival,
    /// The lines agree so far. `rival` is the digit that waits to be compared.
    Level {
        must_be_less: bool,
        rival: Option<Digit>,
    },
    Done,
}

impl Clue<'_> {
    fn rules(&self, rank: usize) -> Rules {
        let shape = self.shape;
        if !(1..=4 * shape.size()).contains(&rank) {
            return Err(format!("there is no rank {rank}").into());
        }
        let first = shape.digit_at((rank - 1) / 4);
        let lesser_rivals = (rank - 1) % 4;
        let is_less = Digits::only(shape.digit_at(0));
        let mut rules = vec![
            compose::one_of(Digits::only(first), self.cells[0], shape),
            compose::count(lesser_rivals, lesser_rivals, is_less, self.flags),
        ];
        let other_sides = sides(shape).into_iter().filter(|side| !side.contains(&self.cells));
        for (side, &flag) in other_sides.zip(self.flags) {
            rules.push(compose::one_of(is_less | Digits::only(shape.digit_at(1)), flag, shape));
            for line in side {
                rules.extend(self.compare(&line, first, flag)?);
            }
        }
        Ok(rules)
    }

    /// If the line starts with `first`, the flag says whether it is less than the clue's.
    fn compare(&self, line: &[Cell], first: Digit, flag: Cell) -> Rules {
        let step = |&state: &Reading, digit: Digit| match state {
            Reading::Start if digit == first => Some(Reading::IsRival),
            Reading::Start | Reading::Done => Some(Reading::Done),
            Reading::IsRival => {
                Some(Reading::Level { must_be_less: digit == self.shape.digit_at(0), rival: None })
            }
            Reading::Level { must_be_less, rival: None } => {
                Some(Reading::Level { must_be_less, rival: Some(digit) })
            }
            Reading::Level { must_be_less, rival: Some(rival) } => match rival.cmp(&digit) {
                Ordering::Equal => Some(Reading::Level { must_be_less, rival: None }),
                order => (order.is_lt() == must_be_less).then_some(Reading::Done),
            },
        };
        let tie = Reading::Level { must_be_less: false, rival: None };
        let accepts = |&state: &Reading| state == Reading::Done || (self.may_tie && state == tie);
        let cells = [vec![line[0], flag], by_turns(&line[1..], &self.cells[1..])].concat();
        compose::automaton("full-rank", cells, self.shape, Reading::Start, accepts, step)
    }
}

/// No two lines read the same. Those that start on one side differ anyway, and two lines are equal
/// just when their reversals are, so four pairs of sides cover all cases.
fn all_lines_differ(shape: Shape) -> Rules {
    let [left, right, top, bottom] = &sides(shape);
    // The state says whether a difference has been seen, and which digit waits to be compared.
    let step = |&(differ, waiting): &(bool, Option<Digit>), digit: Digit| match waiting {
        _ if differ => Some((true, None)),
        None => Some((false, Some(digit))),
        Some(other) => Some((other != digit, None)),
    };
    let mut rules = Vec::new();
    for (firsts, seconds) in [(left, right), (top, bottom), (left, top), (left, bottom)] {
        for first in firsts {
            for second in seconds {
                let cells = by_turns(first, second);
                let accepts = |&(differ, _): &(bool, Option<Digit>)| differ;
                let start = (false, None);
                rules.extend(compose::automaton("no-tie", cells, shape, start, accepts, step)?);
            }
        }
    }
    Ok(rules)
}

fn by_turns(first: &[Cell], second: &[Cell]) -> Vec<Cell> {
    first.iter().zip(second).flat_map(|(&a, &b)| [a, b]).collect()
}
