//! Says in a few words which of a rule's demands a file lacks, such as "every vertical pair".
//!
//! A slip in a program leaves out a whole class of clauses: one direction, the last row, one digit.
//! So each demand is put in every [`Class`] that it belongs to. We then pick, greedily, a few
//! classes that are missing in full and that cover as many of the missing demands as they can.

use std::{
    cmp::{Ordering, Reverse},
    collections::{BTreeMap, BTreeSet},
};

use super::{
    demands::{Demand, with_article},
    submission::some_of,
};
use crate::{
    draw::counted,
    puzzle::{Cell, Digit, Puzzle},
};

const MOST_CLASSES: usize = 3;

/// A demand, the index of its rule, and whether the file lacks it.
#[derive(Clone, Copy)]
pub struct Checked {
    pub demand: Demand,
    pub rule: usize,
    pub is_missing: bool,
}

/// Of two classes with the same members, the one that is listed first is named.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    All,
    Rule(usize),
    /// All its cells are in the grid with this index, on a board of several.
    InGrid(usize),
    Along(Direction),
    Within(Line),
    Reaching(Line),
    AlongAndReaching(Direction, Line),
    /// How the first digit compares with the second.
    Ordered(Ordering),
    OfDigit(Digit),
    OfDigits(Digit, Digit),
    OfCells(Cell, Cell),
    OfCell(Cell),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Direction {
    Horizontal,
    Vertical,
    Falling,
    Rising,
    /// So many rows down, and so many columns to the right.
    Leap(isize, isize),
}

/// A row or a column of the whole board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Line {
    Row(usize),
    Column(usize),
}

impl Direction {
    fn between(a: Cell, b: Cell) -> Self {
        match a.min(b).offset_to(a.max(b)) {
            (0, _) => Self::Horizontal,
            (_, 0) => Self::Vertical,
            (down, right) if down == right => Self::Falling,
            (down, right) if down == -right => Self::Rising,
            (down, right) => Self::Leap(down, right),
        }
    }

    fn every_pair(self) -> String {
        match self {
            Self::Horizontal => "every horizontal pair".to_owned(),
            Self::Vertical => "every vertical pair".to_owned(),
            Self::Falling => "every pair on a falling diagonal".to_owned(),
            Self::Rising => "every pair on a rising diagonal".to_owned(),
            Self::Leap(down, right) => {
                let side = if right < 0 { "left" } else { "right" };
                format!("every pair {down} down and {} {side}", right.abs())
            }
        }
    }
}

impl Line {
    fn through(cell: Cell) -> [Self; 2] {
        [Self::Row(cell.row()), Self::Column(cell.column())]
    }

    fn name(self) -> String {
        match self {
            Self::Row(number) => format!("row {number}"),
            Self::Column(number) => format!("column {number}"),
        }
    }
}

impl Class {
    /// `grids` has the cells of each grid, if there are several.
    fn all_of(checked: Checked, grids: &[BTreeSet<Cell>]) -> BTreeSet<Self> {
        let candidates = checked.demand.candidates();
        let (a, first) = candidates[0];
        let (b, second) = candidates[candidates.len() - 1];
        let mut classes = BTreeSet::from([Self::All, Self::Rule(checked.rule)]);
        classes.extend([Self::OfCell(a), Self::OfCell(b)]);
        classes.extend([Self::OfDigit(first), Self::OfDigit(second)]);
        for (index, cells) in grids.iter().enumerate() {
            if cells.contains(&a) && cells.contains(&b) {
                classes.insert(Self::InGrid(index));
            }
        }
        let shared = Line::through(a).into_iter().filter(|line| Line::through(b).contains(line));
        classes.extend(shared.map(Self::Within));
        if a == b {
            return classes;
        }
        let direction = Direction::between(a, b);
        classes.extend([Self::Along(direction), Self::OfCells(a.min(b), a.max(b))]);
        for line in [a, b].into_iter().flat_map(Line::through) {
            classes.extend([Self::Reaching(line), Self::AlongAndReaching(direction, line)]);
        }
        classes.insert(Self::Ordered(first.cmp(&second)));
        classes.insert(Self::OfDigits(first.min(second), first.max(second)));
        classes
    }

    /// `noun` is what one member is called.
    fn phrase(self, noun: &str, puzzle: &Puzzle) -> String {
        let condition = match self {
            Self::All => return format!("every {noun}"),
            Self::Along(direction) => return direction.every_pair(),
            Self::AlongAndReaching(direction, line) => {
                return format!("{} that reaches {}", direction.every_pair(), line.name());
            }
            Self::Rule(index) => format!("of {}", puzzle.rules()[index].short_name()),
            Self::InGrid(index) => {
                let name = puzzle.shape().grids()[index].name;
                format!("in {}", name.expect("the board has several grids"))
            }
            Self::Within(line) => format!("in {}", line.name()),
            Self::Reaching(line) => format!("that reaches {}", line.name()),
            Self::Ordered(Ordering::Less) => "with the lower digit first".to_owned(),
            Self::Ordered(Ordering::Equal) => "of equal digits".to_owned(),
            Self::Ordered(Ordering::Greater) => "with the higher digit first".to_owned(),
            Self::OfDigit(digit) => format!("with {}", with_article(digit)),
            Self::OfDigits(low, high) => {
                format!("of {} and {}", with_article(low), with_article(high))
            }
            Self::OfCells(a, b) => format!("at {a} and {b}"),
            Self::OfCell(cell) => format!("at {cell}"),
        };
        format!("every {noun} {condition}")
    }
}

/// What is missing, as a statement such as `every vertical pair is missing`.
pub fn describe(all: &[Checked], puzzle: &Puzzle) -> String {
    let is_pair = |checked: &Checked| matches!(checked.demand, Demand::Parts(..));
    let noun = if all.iter().all(is_pair) { "pair" } else { "clause" };
    let mut left = missing_with_classes(all, puzzle);
    if left.len() == 1 {
        return format!("only that {noun} is missing");
    }
    let mut phrases = Vec::new();
    while phrases.len() < MOST_CLASSES
        && let Some(class) = commonest(&left)
    {
        phrases.push(class.phrase(noun, puzzle));
        left.retain(|(_, classes)| !classes.contains(&class));
    }
    let is_singular = phrases.len() == 1 && left.is_empty();
    if !left.is_empty() {
        let thing = if phrases.is_empty() { noun.to_owned() } else { format!("more {noun}") };
        let cells = BTreeSet::from_iter(left.iter().flat_map(|(demand, _)| demand.cells()));
        let cells = some_of(cells.iter().map(Cell::to_string));
        phrases.push(format!("{} (at {cells})", counted(left.len(), &thing)));
    }
    let verb = if is_singular { "is" } else { "are" };
    format!("{} {verb} missing", some_of(phrases))
}

/// Each missing demand, with those of its classes of which the file has no member at all.
fn missing_with_classes(all: &[Checked], puzzle: &Puzzle) -> Vec<(Demand, BTreeSet<Class>)> {
    let named_grids = puzzle.shape().grids().into_iter().filter(|grid| grid.name.is_some());
    let grids = Vec::from_iter(named_grids.map(|grid| BTreeSet::from_iter(grid.cells())));
    let mut present = BTreeSet::new();
    for &checked in all.iter().filter(|checked| !checked.is_missing) {
        present.extend(Class::all_of(checked, &grids));
    }
    let missing = all.iter().filter(|checked| checked.is_missing);
    missing.map(|&checked| (checked.demand, &Class::all_of(checked, &grids) - &present)).collect()
}

/// The class that most of the demands are in, if that is more than one.
fn commonest(demands: &[(Demand, BTreeSet<Class>)]) -> Option<Class> {
    let mut counts: BTreeMap<Class, usize> = BTreeMap::new();
    for &class in demands.iter().flat_map(|(_, classes)| classes) {
        *counts.entry(class).or_default() += 1;
    }
    let (class, count) =
        counts.into_iter().max_by_key(|&(class, count)| (count, Reverse(class)))?;
    (count > 1).then_some(class)
}
