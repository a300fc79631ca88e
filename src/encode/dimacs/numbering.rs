//! Maps candidates to DIMACS variable numbers, in the way that the user chooses.
//!
//! Programs and courses number their variables differently: on a 9x9, r4c7=2 is 299 in the dense
//! numbering and 472 in `rcd`. A [`Numbering`] is one of those, or a linear expression. Applied to
//! a grid, and checked to give each candidate its own positive number, it becomes [`Numbers`],
//! which translates literals.

use std::{cmp::Reverse, fmt, str::FromStr};

use super::linear::{self, Linear};
use crate::{
    encode::Variables,
    puzzle::Shape,
    sat::{Lit, Var},
};

/// The highest number that a custom numbering may give a candidate. Each unused number below it
/// costs a unit clause.
const MAX_NUMBER: i64 = 10_000_000;

/// How candidates are numbered in DIMACS.
///
/// Besides the names `dense` and `rcd`, it parses from any sum of multiples of the row `r`, the
/// column `c` and the digit `d`, each counted from 1.
///
/// ```
/// let numbering: satdoku::Numbering = "9(r - 1) + c + 81(d - 1)".parse()?;
/// assert_eq!(numbering.to_string(), "81*(d-1)+9*(r-1)+c");
/// # Ok::<(), satdoku::cnf::NumberingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// Row r, column c and digit d are n²(r−1) + n(c−1) + d; auxiliary variables follow.
    #[default]
    Dense,
    /// Row, column and digit as three figures, 111 to 999; auxiliary variables start at 1000.
    Rcd,
    /// The multiples of the row, the column and the digit, and then a constant. Only parsing makes
    /// one.
    #[non_exhaustive]
    Formula(Linear),
}

/// Why a numbering cannot be read, or does not suit a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NumberingError(String);

/// A numbering that has been checked against a grid, and can translate its literals.
#[derive(Clone, Copy, Debug)]
pub struct Numbers {
    pub variables: Variables,
    formula: Linear,
    pub first_auxiliary: i64,
}

impl Numbering {
    /// The numbering in which r1c1=1 is `first`, and the next row, column or digit adds the
    /// matching one of `steps`.
    pub(crate) fn from_steps(first: i64, steps @ [row, column, digit]: [i64; 3]) -> Self {
        Self::Formula([row, column, digit, first - steps.iter().sum::<i64>()])
    }

    /// The commonest numberings, as arguments for `from_steps`: the dense one, and r, c and d as
    /// the places of a number in base 10, `size + 1` or 100.
    pub(crate) fn stock(size: usize) -> [(i64, [i64; 3]); 4] {
        let in_base = |base: i64| (base * base + base + 1, [base * base, base, 1]);
        let size = size as i64;
        [(1, [size * size, size, 1]), in_base(10), in_base(size + 1), in_base(100)]
    }

    pub(crate) fn on(self, shape: Shape) -> Result<Numbers, NumberingError> {
        let variables = Variables::of(shape);
        let size = shape.size() as i64;
        let numbers =
            |formula, last: i64| Numbers { variables, formula, first_auxiliary: last + 1 };
        let bad = |problem: String| {
            Err(NumberingError(format!("on a {size}x{size} grid, {self} {problem}")))
        };
        let formula = match self {
            Self::Dense => {
                return Ok(numbers(dense(shape), variables.count() as i64));
            }
            _ if !shape.has_usual_digits() => {
                return bad("does not go with other digits than 1 to the size".to_owned());
            }
            Self::Rcd if size <= 9 => return Ok(numbers([100, 10, 1, 0], 999)),
            Self::Rcd => return Err(NumberingError("rcd numbering goes up to 9x9".to_owned())),
            Self::Formula(formula) => formula,
        };
        let mut all: Vec<i64> =
            variables.all().map(|lit| numbers(formula, 0).of_candidate(lit.var())).collect();
        all.sort_unstable();
        match (all[0], all[all.len() - 1], all.windows(2).find(|pair| pair[0] == pair[1])) {
            (lowest @ ..=0, ..) => bad(format!(
                "gives the number {lowest}; r, c and d count from 1, and so do variables"
            )),
            (_, highest, _) if highest > MAX_NUMBER => {
                bad(format!("gives numbers past the limit of {MAX_NUMBER}"))
            }
            (.., Some(pair)) => bad(format!("gives two candidates the number {}", pair[0])),
            (_, highest, None) => Ok(numbers(formula, highest)),
        }
    }
}

/// The formula of the numbering that has no gaps.
fn dense(shape: Shape) -> [i64; 4] {
    let size = shape.size() as i64;
    let digits = shape.digit_count() as i64;
    [size * digits, digits, 1, -size * digits - digits + 1 - shape.digit_at(0).value()]
}

impl Numbers {
    fn of_candidate(self, var: Var) -> i64 {
        let size = self.variables.shape().size();
        let index = var.index();
        let place = [index / size / size + 1, index / size % size + 1, index % size + 1, 1];
        place.into_iter().zip(self.formula).map(|(value, multiple)| value as i64 * multiple).sum()
    }

    pub fn of(self, lit: Lit) -> i64 {
        let number = match lit.var().index().checked_sub(self.variables.count()) {
            _ if self.is_dense() => return lit.to_dimacs(),
            Some(position) => self.first_auxiliary + position as i64,
            None => self.of_candidate(lit.var()),
        };
        if lit.is_positive() { number } else { -number }
    }

    pub fn is_dense(self) -> bool {
        self.formula == dense(self.variables.shape())
    }

    /// The numbering as a formula, even if it has a name.
    pub fn formula(self) -> Numbering {
        Numbering::Formula(self.formula)
    }
}

impl FromStr for Numbering {
    type Err = NumberingError;

    fn from_str(text: &str) -> Result<Self, NumberingError> {
        let expected =
            "expected dense, rcd, or a sum of multiples of r, c and d, such as 289*r+17*c+d";
        match text.to_ascii_lowercase().as_str() {
            "dense" => Ok(Self::Dense),
            "rcd" => Ok(Self::Rcd),
            _ => linear::parse(text)
                .map(Self::Formula)
                .ok_or_else(|| NumberingError(expected.to_owned())),
        }
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [row, column, digit, constant] = match *self {
            Self::Dense => return f.write_str("dense"),
            Self::Rcd => return f.write_str("rcd"),
            Self::Formula(formula) => formula,
        };
        let mut terms = [(row, 'r'), (column, 'c'), (digit, 'd')];
        terms.sort_by_key(|&(multiple, _)| Reverse(multiple));
        let [(slow, first), (middle, second), (fast, third)] = terms;
        if fast == 1 && constant == -slow - middle {
            return write!(f, "{slow}*({first}-1)+{middle}*({second}-1)+{third}");
        }
        let last = if fast == 1 { format!("+{third}") } else { format!("{fast:+}*{third}") };
        let constant = if constant == 0 { String::new() } else { format!("{constant:+}") };
        write!(f, "{slow}*{first}{middle:+}*{second}{last}{constant}")
    }
}

impl serde::Serialize for Numbering {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
