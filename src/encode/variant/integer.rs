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

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::RangeInclusive,
};

use crate::{
    encode::Formula,
    puzzle::{Cell, Digit},
    sat::{Lit, Stop},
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

impl Claim {
    fn open_lit(self) -> Option<Lit> {
        match self {
            Self::Known(_) => None,
            Self::Open(lit) => Some(lit),
        }
    }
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
fn require_any(formula: &mut Formula, claims: &[Claim]) -> Result<(), Stop> {
    if claims.iter().any(|claim| matches!(claim, Claim::Known(true))) {
        return Ok(());
    }
    formula.clause(claims.iter().filter_map(|claim| claim.open_lit()))
}

impl Integer {
    pub fn constant(value: i64) -> Self {
        Self { values: vec![value], at_least: Vec::new(), name: String::new() }
    }

    /// Creates an integer that takes one of the values. If there are none, it writes a
    /// contradiction.
    fn new(
        formula: &mut Formula,
        values: impl IntoIterator<Item = i64>,
        name: String,
    ) -> Result<Self, Stop> {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        if values.is_empty() {
            formula.clause([])?;
            return Ok(Self::constant(0));
        }
        let mut at_least = Vec::with_capacity(values.len() - 1);
        for value in &values[1..] {
            formula.check_deadline()?;
            at_least.push(formula.fresh(|_| format!("{name} >= {value}")));
        }
        // An integer that reaches one value also reaches the value below it.
        for pair in at_least.windows(2) {
            formula.implies(pair[1], [pair[0]])?;
        }
        Ok(Self { values, at_least, name })
    }

    /// How many of the literals are true, which must be within `bounds`.
    pub fn count(formula: &mut Formula, lits: &[Lit], bounds: &Bounds) -> Result<Self, Stop> {
        let zero_or_one = |&lit: &Lit| Self {
            values: vec![0, 1],
            at_least: vec![lit],
            name: formula.words(|formula| format!("({})", formula.term(lit))),
        };
        let terms: Vec<Self> = lits.iter().map(zero_or_one).collect();
        Self::total(formula, &terms, bounds)
    }

    /// If the condition is true, this integer is no greater than the other.
    pub fn at_most_if(
        &self,
        formula: &mut Formula,
        condition: Lit,
        other: &Self,
    ) -> Result<(), Stop> {
        for &value in &self.values {
            let claims = [Claim::Open(!condition), !self.at_least(value), other.at_least(value)];
            require_any(formula, &claims)?;
        }
        Ok(())
    }

    /// Creates an integer for the cell's digit, with channelling clauses that tie it to the cell's
    /// candidates.
    fn of_cell(formula: &mut Formula, cell: Cell) -> Result<Self, Stop> {
        let digits = formula.candidates().domain().digits_of(cell);
        let name = formula.words(|_| cell.to_string());
        let integer = Self::new(formula, digits.iter().map(Digit::value), name)?;
        for digit in digits {
            let holds = formula.holds(cell, digit);
            let value = digit.value();
            integer.equals_if(formula, &[holds], value)?;
            // Conversely, the integer is below the value, or above it, or the cell holds the digit.
            let is_below = !integer.at_least(value);
            let is_above = integer.at_least(value + 1);
            require_any(formula, &[is_below, is_above, Claim::Open(holds)])?;
        }
        Ok(integer)
    }

    /// When all the conditions are true, the integer has this value.
    pub fn equals_if(
        &self,
        formula: &mut Formula,
        conditions: &[Lit],
        value: i64,
    ) -> Result<(), Stop> {
        for claim in [self.at_least(value), !self.at_least(value + 1)] {
            let unless = conditions.iter().map(|&condition| Claim::Open(!condition));
            let claims: Vec<Claim> = unless.chain([claim]).collect();
            require_any(formula, &claims)?;
        }
        Ok(())
    }

    pub fn bounds(&self) -> Bounds {
        self.values[0]..=self.values[self.values.len() - 1]
    }

    fn at_least(&self, bound: i64) -> Claim {
        let values_below = self.values.partition_point(|&value| value < bound);
        if values_below == 0 {
            return Claim::Known(true);
        }
        match self.at_least.get(values_below - 1) {
            Some(&lit) => Claim::Open(lit),
            None => Claim::Known(false),
        }
    }

    /// This integer times a weight other than zero. It needs no clauses, as the same literals stand
    /// for scaled values.
    pub fn times(&self, weight: i64) -> Self {
        let mut values: Vec<i64> = self.values.iter().map(|value| value * weight).collect();
        let name = if self.name.is_empty() || weight == 1 {
            self.name.clone()
        } else if weight == -1 {
            format!("-({})", self.name)
        } else {
            format!("{weight}*({})", self.name)
        };
        if weight > 0 {
            return Self { values, at_least: self.at_least.clone(), name };
        }
        // A negative weight reverses the order of the values, and turns each "≥" into a "<".
        values.reverse();
        let at_least = self.at_least.iter().rev().map(|&lit| !lit).collect();
        Self { values, at_least, name }
    }

    /// This positive integer if the condition is true, and otherwise zero.
    pub fn only_if(&self, formula: &mut Formula, condition: Lit) -> Result<Self, Stop> {
        let mut at_least = Vec::with_capacity(self.values.len());
        at_least.push(condition);
        for &lit in &self.at_least {
            at_least.push(formula.both(condition, lit)?);
        }
        let name =
            formula.words(|formula| format!("({} if {})", self.name, formula.term(condition)));
        Ok(Self { values: [&[0], &self.values[..]].concat(), at_least, name })
    }

    fn confine(&self, formula: &mut Formula, bounds: &Bounds) -> Result<(), Stop> {
        require_any(formula, &[self.at_least(*bounds.start())])?;
        require_any(formula, &[!self.at_least(*bounds.end() + 1)])
    }

    /// The sum of two integers, which must lie within `bounds`.
    pub fn add(formula: &mut Formula, a: &Self, b: &Self, bounds: &Bounds) -> Result<Self, Stop> {
        formula.spend(a.values.len() * b.values.len() / 4)?;
        let sums = a.values.iter().flat_map(|i| b.values.iter().map(move |j| i + j));
        let name = formula.words(|_| sum_in_words(&a.name, &b.name));
        let sum = Self::new(formula, sums.filter(|sum| bounds.contains(sum)), name)?;
        for &i in &a.values {
            formula.check_deadline()?;
            // If a ≥ i and b ≥ j, then the sum is at least i + j. Once that is out of range, the
            // clauses for further values of b say nothing more.
            for &j in &b.values {
                require_any(formula, &[!a.at_least(i), !b.at_least(j), sum.at_least(i + j)])?;
                if i + j > *sum.bounds().end() {
                    break;
                }
            }
            // Likewise, if a ≤ i and b ≤ j, then the sum is at most i + j.
            for &j in b.values.iter().rev() {
                let claims = [a.at_least(i + 1), b.at_least(j + 1), !sum.at_least(i + j + 1)];
                require_any(formula, &claims)?;
                if i + j < *sum.bounds().start() {
                    break;
                }
            }
        }
        Ok(sum)
    }

    /// The sum of any number of integers, which must lie within `bounds`. They are added by a
    /// balanced tree, whose nodes keep only the values from which `bounds` can still be reached.
    pub fn total(formula: &mut Formula, terms: &[Self], bounds: &Bounds) -> Result<Self, Stop> {
        if terms.len() < 2 {
            let only = terms.first().cloned().unwrap_or(Self::constant(0));
            only.confine(formula, bounds)?;
            return Ok(only);
        }
        let (left_terms, right_terms) = terms.split_at(terms.len() / 2);
        let right_bounds = add_bounds(right_terms.iter().map(Self::bounds));
        let left = Self::total(formula, left_terms, &leaving_room(bounds, &right_bounds))?;
        let right = Self::total(formula, right_terms, &leaving_room(bounds, &left.bounds()))?;
        Self::add(formula, &left, &right, bounds)
    }
}

/// The name of a sum. A long one keeps only its first and last terms.
fn sum_in_words(a: &str, b: &str) -> String {
    if a.len() + b.len() <= 100 {
        return format!("{a} + {b}");
    }
    let first = a.split(" + ").next().unwrap_or(a);
    let last = b.rsplit(" + ").next().unwrap_or(b);
    format!("{first} + ... + {last}")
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
    pub fn get(&mut self, formula: &mut Formula, cell: Cell) -> Result<Integer, Stop> {
        let entry = self.integers.entry(cell);
        define_once(formula, entry, |formula| Integer::of_cell(formula, cell))
    }

    /// A literal that is true exactly when the cells hold the same digit.
    pub fn equal(&mut self, formula: &mut Formula, a: Cell, b: Cell) -> Result<Lit, Stop> {
        if a == b {
            return Ok(Lit::TRUE);
        }
        let entry = self.equalities.entry([a.min(b), a.max(b)]);
        define_once(formula, entry, |formula| {
            let is_equal = formula.fresh(|_| format!("{a} equals {b}"));
            for digit in formula.candidates().domain().digits_among(&[a, b]) {
                let in_a = formula.holds(a, digit);
                let in_b = formula.holds(b, digit);
                formula.clause([!in_a, !in_b, is_equal])?;
                formula.clause([!in_a, in_b, !is_equal])?;
                formula.clause([in_a, !in_b, !is_equal])?;
            }
            Ok(is_equal)
        })
    }

    /// How many of the cells hold the digit.
    pub fn occurrences(
        &mut self,
        formula: &mut Formula,
        cells: &[Cell],
        digit: Digit,
    ) -> Result<Integer, Stop> {
        formula.check_deadline()?;
        let entry = self.occurrences.entry((cells.to_vec(), digit));
        define_once(formula, entry, |formula| {
            Integer::count(formula, &formula.places(cells, digit), &(0..=cells.len() as i64))
        })
    }
}

/// The value in an entry of the cache. If there is none yet, `define` writes it, without a guard.
fn define_once<K: Ord, V: Clone>(
    formula: &mut Formula,
    entry: Entry<'_, K, V>,
    define: impl FnOnce(&mut Formula) -> Result<V, Stop>,
) -> Result<V, Stop> {
    let value = match entry {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(formula.under(None, define)?),
    };
    Ok(value.clone())
}
