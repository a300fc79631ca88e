//! Represents integers in the order encoding, and adds them with totalizers.
//!
//! In the *order encoding*, an integer x has a literal "x ≥ v" for each of its values v except the
//! lowest. An x from 1 to 4 has three literals, and x = 3 makes them true, true and false. The sum
//! c of a and b gets the clauses "a ≥ i and b ≥ j imply c ≥ i + j", and likewise for ≤, so unit
//! propagation carries bounds between the three. A *totalizer* is a balanced tree of such
//! additions.
//!
//! See Tamura, Taga, Kitagawa and Banbara, "Compiling Finite Linear CSP into SAT" (2009), for the
//! order encoding, and Bailleux and Boufkhad, "Efficient CNF Encoding of Boolean Cardinality
//! Constraints" (2003), for the totalizer.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::{
    encode::Formula,
    puzzle::{Cell, Digit},
    sat::Lit,
};

pub(super) type Bounds = RangeInclusive<i64>;

#[derive(Clone, Debug)]
pub(super) struct Integer {
    /// The values that the integer can take: in rising order, and never empty.
    values: Vec<i64>,
    /// `at_least[k]` is true when the integer is `values[k + 1]` or more.
    at_least: Vec<Lit>,
    /// A name such as `r1c1 + r1c2`. It is empty unless the formula records meanings.
    name: String,
}

/// A comparison such as x ≥ 3: a literal, or a constant if the integer's range already decides it.
#[derive(Clone, Copy)]
enum Claim {
    Known(bool),
    Open(Lit),
}

impl std::ops::Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(truth) => Self::Known(!truth),
            Self::Open(lit) => Self::Open(!lit),
        }
    }
}

/// Writes the clause that at least one claim holds, unless one is known to.
fn require_any(formula: &mut Formula, claims: &[Claim]) {
    if !claims.iter().any(|claim| matches!(claim, Claim::Known(true))) {
        formula.clause(
            claims
                .iter()
                .filter_map(|&claim| if let Claim::Open(lit) = claim { Some(lit) } else { None }),
        );
    }
}

impl Integer {
    pub fn constant(value: i64) -> Self {
        Self { values: vec![value], at_least: Vec::new(), name: String::new() }
    }

    /// Creates an integer that takes one of the values. If there are none, it writes a
    /// contradiction.
    fn new(formula: &mut Formula, values: impl IntoIterator<Item = i64>, name: String) -> Self {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        if values.is_empty() {
            formula.clause([]);
            return Self::constant(0);
        }
        let at_least: Vec<Lit> = values[1..]
            .iter()
            .map(|value| formula.fresh(|_| format!("{name} >= {value}")))
            .collect();
        at_least.windows(2).for_each(|pair| formula.implies(pair[1], [pair[0]]));
        Self { values, at_least, name }
    }

    /// How many of the literals are true, which must be within `bounds`.
    pub fn count(formula: &mut Formula, lits: &[Lit], bounds: &Bounds) -> Self {
        let ones = Vec::from_iter(lits.iter().map(|&lit| Self {
            values: vec![0, 1],
            at_least: vec![lit],
            name: formula.words(|formula| format!("({})", formula.term(lit))),
        }));
        Self::total(formula, &ones, bounds)
    }

    /// If the condition is true, this integer is no greater than the other.
    pub fn at_most_if(&self, formula: &mut Formula, condition: Lit, other: &Self) {
        for &value in &self.values {
            require_any(
                formula,
                &[Claim::Open(!condition), !self.at_least(value), other.at_least(value)],
            );
        }
    }

    /// Creates an integer for the cell's digit, with channelling clauses that tie it to the cell's
    /// candidates.
    fn of_cell(formula: &mut Formula, cell: Cell) -> Self {
        let digits = formula.candidates().domain().digits_of(cell);
        let integer = Self::new(
            formula,
            digits.iter().map(Digit::value),
            formula.words(|_| cell.to_string()),
        );
        for digit in digits {
            let holds = formula.holds(cell, digit);
            let value = digit.value();
            integer.equals_if(formula, &[holds], value);
            require_any(
                formula,
                &[!integer.at_least(value), integer.at_least(value + 1), Claim::Open(holds)],
            );
        }
        integer
    }

    /// When all the conditions are true, the integer has this value.
    pub fn equals_if(&self, formula: &mut Formula, conditions: &[Lit], value: i64) {
        for claim in [self.at_least(value), !self.at_least(value + 1)] {
            let unless = conditions.iter().map(|&condition| Claim::Open(!condition));
            require_any(formula, &unless.chain([claim]).collect::<Vec<_>>());
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.values[0]..=self.values[self.values.len() - 1]
    }

    fn at_least(&self, bound: i64) -> Claim {
        match self.values.partition_point(|&value| value < bound) {
            0 => Claim::Known(true),
            position => {
                self.at_least.get(position - 1).map_or(Claim::Known(false), |&lit| Claim::Open(lit))
            }
        }
    }

    /// This integer times a weight other than zero. It needs no clauses, as the same literals stand
    /// for scaled values.
    pub fn times(&self, weight: i64) -> Self {
        let mut values: Vec<i64> = self.values.iter().map(|value| value * weight).collect();
        let name = match weight {
            _ if self.name.is_empty() || weight == 1 => self.name.clone(),
            -1 => format!("-({})", self.name),
            _ => format!("{weight}*({})", self.name),
        };
        if weight > 0 {
            return Self { values, at_least: self.at_least.clone(), name };
        }
        values.reverse();
        Self { values, at_least: self.at_least.iter().rev().map(|&lit| !lit).collect(), name }
    }

    /// This positive integer if the condition is true, and otherwise zero.
    pub fn only_if(&self, formula: &mut Formula, condition: Lit) -> Self {
        let higher = self.at_least.iter().map(|&lit| formula.both(condition, lit));
        let at_least = [condition].into_iter().chain(higher).collect();
        let name =
            formula.words(|formula| format!("({} if {})", self.name, formula.term(condition)));
        Self { values: [&[0], &self.values[..]].concat(), at_least, name }
    }

    pub fn confine(&self, formula: &mut Formula, bounds: &Bounds) {
        require_any(formula, &[self.at_least(*bounds.start())]);
        require_any(formula, &[!self.at_least(*bounds.end() + 1)]);
    }

    /// The sum of two integers, which must lie within `bounds`.
    pub fn add(formula: &mut Formula, a: &Self, b: &Self, bounds: &Bounds) -> Self {
        if !formula.spend(a.values.len() * b.values.len() / 4) {
            return Self::constant(0);
        }
        let sums = a.values.iter().flat_map(|i| b.values.iter().map(move |j| i + j));
        let name = formula.words(|_| sum_in_words(&a.name, &b.name));
        let sum = Self::new(formula, sums.filter(|sum| bounds.contains(sum)), name);
        for &i in &a.values {
            if !formula.spend(0) {
                break;
            }
            // Once the sum is out of range, the clauses for further values of b say nothing more.
            for &j in &b.values {
                require_any(formula, &[!a.at_least(i), !b.at_least(j), sum.at_least(i + j)]);
                if i + j > *sum.bounds().end() {
                    break;
                }
            }
            for &j in b.values.iter().rev() {
                require_any(
                    formula,
                    &[a.at_least(i + 1), b.at_least(j + 1), !sum.at_least(i + j + 1)],
                );
                if i + j < *sum.bounds().start() {
                    break;
                }
            }
        }
        sum
    }

    /// The sum of any number of integers, by a balanced tree whose nodes keep
    /// only the values from which `bounds` can still be reached.
    pub fn total(formula: &mut Formula, terms: &[Self], bounds: &Bounds) -> Self {
        if terms.len() < 2 {
            let only = terms.first().cloned().unwrap_or(Self::constant(0));
            only.confine(formula, bounds);
            return only;
        }
        let reach = |terms: &[Self]| add_bounds(terms.iter().map(Self::bounds));
        let (left, right) = terms.split_at(terms.len() / 2);
        let left = Self::total(formula, left, &leaving_room(bounds, &reach(right)));
        let right = Self::total(formula, right, &leaving_room(bounds, &left.bounds()));
        Self::add(formula, &left, &right, bounds)
    }
}

/// A long sum keeps only its first and last terms.
fn sum_in_words(a: &str, b: &str) -> String {
    match (a.split(" + ").next(), b.rsplit(" + ").next()) {
        (Some(first), Some(last)) if a.len() + b.len() > 100 => format!("{first} + ... + {last}"),
        _ => format!("{a} + {b}"),
    }
}

/// The bounds of a sum, from those of its terms.
pub(super) fn add_bounds(terms: impl Iterator<Item = Bounds>) -> Bounds {
    terms.fold(0..=0, |sum, term| sum.start() + term.start()..=sum.end() + term.end())
}

/// The bounds on a term x, given that x + y lies within `whole` and y lies within `rest`.
pub(super) fn leaving_room(whole: &Bounds, rest: &Bounds) -> Bounds {
    whole.start() - rest.end()..=whole.end() - rest.start()
}

/// A cache of auxiliary definitions that several rules may need, such as a cell's digit as an
/// integer.
///
/// Each is written when first needed. It is written without a guard, because another rule may reuse
/// it.
#[derive(Default)]
pub(super) struct CellValues {
    integers: BTreeMap<Cell, Integer>,
    equalities: BTreeMap<[Cell; 2], Lit>,
    occurrences: BTreeMap<(Vec<Cell>, Digit), Integer>,
}

impl CellValues {
    /// The cell's digit as an integer.
    pub fn get(&mut self, formula: &mut Formula, cell: Cell) -> Integer {
        self.integers
            .entry(cell)
            .or_insert_with(|| formula.under(None, |formula| Integer::of_cell(formula, cell)))
            .clone()
    }

    /// A literal that is true exactly when the cells hold the same digit.
    pub fn equal(&mut self, formula: &mut Formula, a: Cell, b: Cell) -> Lit {
        let define = |formula: &mut Formula| {
            let is_equal = formula.fresh(|_| format!("{a} equals {b}"));
            for digit in formula.candidates().domain().digits_among(&[a, b]) {
                let in_a = formula.holds(a, digit);
                let in_b = formula.holds(b, digit);
                [[!in_a, !in_b, is_equal], [!in_a, in_b, !is_equal], [in_a, !in_b, !is_equal]]
                    .into_iter()
                    .for_each(|clause| formula.clause(clause));
            }
            is_equal
        };
        if a == b {
            !Lit::FALSE
        } else {
            *self
                .equalities
                .entry([a.min(b), a.max(b)])
                .or_insert_with(|| formula.under(None, define))
        }
    }

    /// How many of the cells hold the digit.
    pub fn occurrences(&mut self, formula: &mut Formula, cells: &[Cell], digit: Digit) -> Integer {
        let count = |formula: &mut Formula| {
            Integer::count(formula, &formula.places(cells, digit), &(0..=cells.len() as i64))
        };
        self.occurrences
            .entry((cells.to_vec(), digit))
            .or_insert_with(|| formula.under(None, count))
            .clone()
    }
}
