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
    /// Cell by cell and digit by digit, without gaps; auxiliary variables follow. On an n×n grid,
    /// row r, column c and digit d are n²(r−1) + n(c−1) + d.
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
    /// No formula gives the dense numbering of a board with holes.
    formula: Option<Linear>,
    pub first_auxiliary: i64,
}

impl Numbering {
    /// The numbering in which r1c1=1 is `first`, and the next row, column or digit adds the
    /// matching one of `steps`.
    pub(crate) fn from_steps(first: i64, [row, column, digit]: [i64; 3]) -> Self {
        Self::Formula([row, column, digit, first - row - column - digit])
    }

    /// The commonest numberings, as arguments for `from_steps`: the dense one, and r, c and d as
    /// the places of a number in base 10, `size + 1` or 100.
    pub(crate) fn stock(size: usize) -> [(i64, [i64; 3]); 4] {
        let in_base = |base: i64| (base * base + base + 1, [base * base, base, 1]);
        let size = size as i64;
        [(1, [size * size, size, 1]), in_base(10), in_base(size + 1), in_base(100)]
    }

    /// Applies the numbering to a grid of this shape, if it gives each candidate its own positive
    /// number.
    pub(crate) fn on(self, shape: Shape) -> Result<Numbers, NumberingError> {
        let variables = Variables::of(shape);
        let longest_side = shape.rows().max(shape.columns());
        let unsuitable =
            |problem: &str| NumberingError(format!("on a {}, {self} {problem}", shape.noun()));
        if self != Self::Dense && !shape.has_usual_digits() {
            return Err(unsuitable("does not go with other digits than 1 to the size"));
        }
        let (formula, highest) = match self {
            Self::Dense => (dense(shape), variables.count() as i64),
            Self::Rcd if longest_side <= 9 => (Some([100, 10, 1, 0]), 999),
            Self::Rcd => return Err(NumberingError("rcd numbering goes up to 9x9".to_owned())),
            Self::Formula(formula) => {
                let highest = highest_number(formula, variables);
                (Some(formula), highest.map_err(|problem| unsuitable(&problem))?)
            }
        };
        Ok(Numbers { variables, formula, first_auxiliary: highest + 1 })
    }
}

/// The highest number that the formula gives a candidate, or what is wrong with its numbers.
fn highest_number(formula: Linear, variables: Variables) -> Result<i64, String> {
    let mut all: Vec<i64> =
        variables.all().map(|lit| number_of(lit.var(), formula, variables)).collect();
    all.sort_unstable();
    let lowest = all[0];
    let highest = all[all.len() - 1];
    if lowest <= 0 {
        return Err(format!(
            "gives the number {lowest}; r, c and d count from 1, and so do variables"
        ));
    }
    if highest > MAX_NUMBER {
        return Err(format!("gives numbers past the limit of {MAX_NUMBER}"));
    }
    if let Some(pair) = all.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(format!("gives two candidates the number {}", pair[0]));
    }
    Ok(highest)
}

/// The formula of the numbering that has no gaps, unless holes make the rows differ in length.
fn dense(shape: Shape) -> Option<Linear> {
    if shape.has_holes() {
        return None;
    }
    let digits = shape.digit_count() as i64;
    let per_row = shape.columns() as i64 * digits;
    Some([per_row, digits, 1, 1 - per_row - digits - shape.digit_at(0).value()])
}

/// The number that the formula gives a candidate.
fn number_of(candidate: Var, formula: Linear, variables: Variables) -> i64 {
    let [per_row, per_column, per_digit, constant] = formula;
    let (cell, digit) = variables.candidate(candidate).expect("the variable is a candidate's");
    let place = per_row * cell.row() as i64 + per_column * cell.column() as i64;
    place + per_digit * digit.value() + constant
}

impl Numbers {
    /// The DIMACS number of a literal.
    pub fn of(self, lit: Lit) -> i64 {
        let Some(formula) = self.formula else { return lit.to_dimacs() };
        if self.is_dense() {
            return lit.to_dimacs();
        }
        let number = match lit.var().index().checked_sub(self.variables.count()) {
            Some(position) => self.first_auxiliary + position as i64,
            None => number_of(lit.var(), formula, self.variables),
        };
        if lit.is_positive() { number } else { -number }
    }

    pub fn is_dense(self) -> bool {
        self.formula == dense(self.variables.shape())
    }

    /// The numbering as a formula, even if it has a name, unless no formula gives it.
    pub fn formula(self) -> Numbering {
        self.formula.map_or(Numbering::Dense, Numbering::Formula)
    }

    /// The formula as people write it, such as `81(r-1) + 9(c-1) + d`.
    pub fn formula_in_words(self) -> Option<String> {
        Some(Numbering::Formula(self.formula?).to_string().replace('*', "").replace('+', " + "))
    }

    /// How the dense numbering counts on a board with holes.
    pub fn by_cells_in_words(self) -> String {
        let shape = self.variables.shape();
        let shift = match 1 - shape.digit_at(0).value() {
            0 => String::new(),
            shift if shift > 0 => format!(" + {shift}"),
            shift => format!(" - {}", -shift),
        };
        format!(
            "digit d in the k-th cell is variable {}(k-1) + d{shift}, \
             where cells count in reading order, and holes do not count",
            shape.digit_count()
        )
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
        // A numbering that starts at 1 reads better in the usual form, as 81*(r-1)+9*(c-1)+d.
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
