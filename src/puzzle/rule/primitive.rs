//! The basic constraints to which every variant rule is reduced.
//!
//! There are many kinds of rule but few primitives, and only the primitives need an encoding into
//! clauses. For example, a thermometer becomes a "less than" relation between each cell and the
//! next, and an arrow becomes a linear [`Equation`].

use std::{collections::BTreeMap, fmt};

use super::{automaton::Automaton, counting::Counting};
use crate::puzzle::{Cell, Digit, Digits};

pub enum Primitive {
    /// The cell holds one of these digits.
    Allowed(Cell, Digits),
    /// No two of the cells are equal.
    Different(Vec<Cell>),
    /// A relation between two cells. Entry v of the list has the digits that the second may hold if
    /// the first holds v.
    Relation(Cell, Cell, Vec<Digits>),
    /// If the first candidate is true, so is the second, and the other way round.
    Together((Cell, Digit), (Cell, Digit)),
    /// The cells, which differ, hold one of these sets of digits.
    DigitSets(Vec<Cell>, Vec<Digits>),
    /// The cells, which differ, have this total.
    Cage(Vec<Cell>, i64),
    Sum(Equation),
    /// The numbers in the first list of cells, written one after another, spell the total of the
    /// second list.
    Numeral(Vec<Cell>, Vec<Cell>),
    /// The automaton accepts the digits of its cells.
    Automaton(Automaton),
    /// The digits between the lowest and the highest of a row or column have this total.
    Sandwich(Vec<Cell>, i64),
    /// If a row or column starts with x, its first x digits have this total.
    XSum(Vec<Cell>, i64),
    /// All the primitives of at least one of the lists hold.
    Either(Vec<Vec<Primitive>>),
    Count(Vec<Cell>, Counting),
    /// The two lists have each digit equally often.
    Anagram(Vec<Cell>, Vec<Cell>),
    /// Those of the cells that hold one of the digits are joined by their edges, and there is at
    /// least one.
    Connected(Vec<Cell>, Digits),
    /// These extra cells, one for each cell of the grid, hold the number of that cell's region.
    Regions(Vec<Cell>, RegionOrder),
}

/// Which numbers the regions of [`Primitive::Regions`] may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RegionOrder {
    Any,
    /// The lowest ones, in the order in which the regions first appear.
    Reading,
}

impl Primitive {
    /// The total that it fixes, if it is a sum or a cage.
    pub fn equation(&self) -> Option<Equation> {
        match self {
            Self::Sum(equation) => Some(equation.clone()),
            Self::Cage(cells, total) => Some(Equation::total_of(cells, *total)),
            _ => None,
        }
    }

    pub fn relation(digits: Digits, a: Cell, b: Cell, test: impl Fn(i64, i64) -> bool) -> Self {
        if a == b {
            return Self::Allowed(a, digits.such_that(|x| test(x.value(), x.value())));
        }
        let supports = |x| digits.such_that(|y| test(x, y.value()));
        Self::Relation(a, b, (0..=digits.ends()[1].value()).map(supports).collect())
    }

    /// Every cell that it is about, though not those of the primitives inside it.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            &Self::Allowed(cell, _) => vec![cell],
            &Self::Relation(a, b, _) | &Self::Together((a, _), (b, _)) => vec![a, b],
            Self::Different(cells)
            | Self::DigitSets(cells, _)
            | Self::Cage(cells, _)
            | Self::Sandwich(cells, _)
            | Self::XSum(cells, _)
            | Self::Connected(cells, _)
            | Self::Regions(cells, _) => cells.clone(),
            Self::Sum(equation) => equation.cells(),
            Self::Numeral(first, second) | Self::Anagram(first, second) => {
                [&first[..], second].concat()
            }
            Self::Automaton(automaton) => automaton.layers.iter().map(|&(cell, _)| cell).collect(),
            Self::Count(cells, counting) => cells.iter().copied().chain(counting.cells()).collect(),
            Self::Either(_) => Vec::new(),
        }
    }

    pub fn has_extra_cells(&self) -> bool {
        self.cells().iter().any(|cell| cell.layer().is_some())
    }
}

/// A linear equation over cells: their digits, each times its weight, add up to the total.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equation {
    /// No weight is zero.
    pub weights: BTreeMap<Cell, i64>,
    pub total: i64,
}

impl Equation {
    pub fn new(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> Self {
        let mut weights = BTreeMap::new();
        for (cell, weight) in terms {
            *weights.entry(cell).or_default() += weight;
        }
        weights.retain(|_, weight| *weight != 0);
        Self { weights, total }
    }

    pub fn total_of(cells: &[Cell], total: i64) -> Self {
        Self::new(cells.iter().map(|&cell| (cell, 1)), total)
    }

    /// The two lists of cells have the same total.
    pub fn balance(left: &[Cell], right: &[Cell]) -> Self {
        Self::total_of(left, 0).plus(-1, &Self::total_of(right, 0))
    }

    /// This equation plus a multiple of another.
    pub fn plus(&self, factor: i64, other: &Self) -> Self {
        let scaled = other.terms().map(|(cell, weight)| (cell, factor * weight));
        Self::new(self.terms().chain(scaled), self.total + factor * other.total)
    }

    pub fn terms(&self) -> impl Iterator<Item = (Cell, i64)> {
        self.weights.iter().map(|(&cell, &weight)| (cell, weight))
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.weights.keys().copied().collect()
    }

    pub fn len(&self) -> usize {
        self.weights.len()
    }

    pub fn is_unweighted(&self) -> bool {
        self.weights.values().all(|&weight| weight == 1)
    }
}

impl fmt::Display for Equation {
    /// `r1c1 + r1c2 - 2*r4c4 = 5`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |(cell, weight): (Cell, i64)| {
            let sign = if weight < 0 { '-' } else { '+' };
            if weight.abs() == 1 {
                format!("{sign} {cell} ")
            } else {
                format!("{sign} {}*{cell} ", weight.abs())
            }
        };
        let terms: String = self.terms().map(term).collect();
        let left = if terms.is_empty() { "0 " } else { terms.trim_start_matches("+ ") };
        write!(f, "{left}= {}", self.total)
    }
}
