//! Boolean variables and their literals. A *literal* is a variable or its negation.
//!
//! A literal is stored as twice its variable's index, plus 1 if it is negated: variable 3 has the
//! literals 6 and 7. So negating flips one bit, and a literal can index an array.

use std::{fmt, ops};

/// A Boolean variable, numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    pub fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that says this variable is true.
    pub fn positive(self) -> Lit {
        Lit(self.0 << 1)
    }
}

/// A variable or its negation. The lowest bit is set for a negation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// A literal that is always false. An encoder may use it, but it must not reach a formula.
    pub const FALSE: Self = Self(u32::MAX - 1);
    /// The negation of [`Lit::FALSE`].
    pub const TRUE: Self = Self(u32::MAX);

    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// This literal if `is_kept`, and otherwise its negation.
    #[inline]
    pub fn negated_unless(self, is_kept: bool) -> Self {
        if is_kept { self } else { !self }
    }

    /// An index for tables with an entry per literal.
    pub fn code(self) -> usize {
        self.0 as usize
    }

    /// The literal that DIMACS writes as this number, which must not be 0.
    pub fn from_dimacs(number: i64) -> Self {
        Var::new(number.unsigned_abs() as usize - 1).positive().negated_unless(number > 0)
    }

    /// The literal as DIMACS writes it: the variable's number counted from 1, with a minus sign for
    /// a negation.
    pub fn to_dimacs(self) -> i64 {
        let number = i64::from(self.0 >> 1) + 1;
        if self.is_positive() { number } else { -number }
    }
}

impl ops::Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}
