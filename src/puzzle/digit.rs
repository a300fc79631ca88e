//! What a cell can hold.

use std::{fmt, ops};

/// The most digits that a grid can have: a set of them fits in one word.
pub(super) const MAX_SIZE: usize = 64;

/// A value from 1 to the grid's size, whatever symbol it is written with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is from 1 to 64.
    #[inline]
    pub fn new(value: u8) -> Option<Self> {
        (1..=MAX_SIZE).contains(&value.into()).then_some(Self(value))
    }

    /// The value, from 1.
    #[inline]
    pub fn get(self) -> u8 {
        self.0
    }

    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < MAX_SIZE);
        Self(index as u8 + 1)
    }

    /// The position among the digits, from 0.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    /// The value, wide enough for sums and differences.
    pub(crate) fn value(self) -> i64 {
        self.0.into()
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of digits. Build one with `collect`; it iterates in rising order.
///
/// ```
/// use satdoku::{Digit, Digits, Shape};
///
/// let odd: Digits = [1, 3, 5, 7, 9].into_iter().filter_map(Digit::new).collect();
/// assert_eq!((Shape::CLASSIC.all_digits() - odd).len(), 4);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits(u64);

impl Digits {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set of one digit.
    pub fn only(digit: Digit) -> Self {
        Self(1 << digit.index())
    }

    /// Whether the digit is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.index() & 1 == 1
    }

    /// How many digits the set has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no digit.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The digits in rising order.
    pub fn iter(self) -> DigitsIter {
        DigitsIter(self.0)
    }

    /// The digits from 1 to `size`.
    pub(crate) fn up_to(size: usize) -> Self {
        Self(u64::MAX >> (64 - size))
    }

    /// The set's digit, if it has exactly one.
    pub(crate) fn single(self) -> Option<Digit> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub(crate) fn insert(&mut self, digit: Digit) {
        *self = *self | Self::only(digit);
    }

    /// The digits that pass a test.
    pub(crate) fn such_that(self, test: impl Fn(Digit) -> bool) -> Self {
        self.iter().filter(|&digit| test(digit)).collect()
    }

    /// Bit `i` stands for the digit with index `i`.
    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

/// The digits of a set, in rising order.
#[derive(Clone, Debug)]
pub struct DigitsIter(u64);

impl Iterator for DigitsIter {
    type Item = Digit;

    fn next(&mut self) -> Option<Digit> {
        let lowest = (self.0 != 0).then(|| Digit::from_index(self.0.trailing_zeros() as usize))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl IntoIterator for Digits {
    type Item = Digit;
    type IntoIter = DigitsIter;

    fn into_iter(self) -> DigitsIter {
        self.iter()
    }
}

impl FromIterator<Digit> for Digits {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        digits.into_iter().fold(Self::NONE, |set, digit| set | Self::only(digit))
    }
}

impl ops::BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl ops::BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl ops::Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}
