//! Digits, and sets of digits.
//!
//! A [`Digit`] is the number in a cell, whatever symbol it is written with. [`Digits`] is a bit set
//! in which bit d stands for the digit d, so union, intersection and difference are bitwise
//! operations. Rules write a set with ranges and slashes: `1-3/5` is {1, 2, 3, 5}.

use std::{fmt, ops};

/// The largest size of a grid, and the highest digit.
pub(super) const MAX_SIZE: usize = 64;

/// A cell's value, whatever symbol it is written with. It is from 1 to the grid's size, unless the
/// shape has other digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit 0, which only some variants have. [`Digit::new`] takes 0 for an empty cell.
    pub const ZERO: Self = Self(0);

    /// The digit with this value, if it is from 1 to 64.
    #[inline]
    pub fn new(value: u8) -> Option<Self> {
        (1..=MAX_SIZE).contains(&value.into()).then_some(Self(value))
    }

    /// Like [`Digit::new`], where 0 is a digit too.
    pub(crate) fn of(value: impl TryInto<u8>) -> Option<Self> {
        value.try_into().ok().filter(|&value| usize::from(value) <= MAX_SIZE).map(Self)
    }

    /// The value.
    #[inline]
    pub fn get(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < MAX_SIZE);
        Self(index as u8 + 1)
    }

    /// The value minus 1, so the digit must not be 0. For a shape with any range of digits, use
    /// `Shape::position`.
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
/// use satdoku::{Digit, Shape, rules::Digits};
///
/// let odd: Digits = [1, 3, 5, 7, 9].into_iter().filter_map(Digit::new).collect();
/// assert_eq!((Shape::CLASSIC.all_digits() - odd).len(), 4);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Digits([u64; 2]);

impl Digits {
    /// The empty set.
    pub const NONE: Self = Self([0; 2]);

    /// Bit d stands for the digit d. The mask is stored in two halves, because the alignment of a
    /// `u128` would enlarge every type that holds a set.
    fn mask(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    fn from_mask(mask: u128) -> Self {
        Self([mask as u64, (mask >> 64) as u64])
    }

    /// The set of one digit.
    pub fn only(digit: Digit) -> Self {
        Self::from_mask(1 << digit.0)
    }

    /// Whether the digit is in the set.
    pub fn contains(self, digit: Digit) -> bool {
        self.mask() >> digit.0 & 1 == 1
    }

    /// How many digits the set has.
    pub fn len(self) -> usize {
        self.mask().count_ones() as usize
    }

    /// Whether the set has no digit.
    pub fn is_empty(self) -> bool {
        self.mask() == 0
    }

    /// The digits in rising order.
    pub fn iter(self) -> DigitsIter {
        DigitsIter(self.mask())
    }

    /// The digits from one to the other.
    pub(crate) fn from_to(lowest: Digit, highest: Digit) -> Self {
        Self::from_mask(((2 << highest.0) - 1) & (u128::MAX << lowest.0))
    }

    /// The lowest digit and the highest. For the empty set, both are 0.
    pub(crate) fn ends(self) -> [Digit; 2] {
        [
            self.iter().next().unwrap_or(Digit::ZERO),
            Digit(self.mask().checked_ilog2().unwrap_or(0) as u8),
        ]
    }

    /// The set's digit, if it has exactly one.
    pub(crate) fn single(self) -> Option<Digit> {
        if self.len() == 1 { self.iter().next() } else { None }
    }

    pub(crate) fn insert(&mut self, digit: Digit) {
        *self = *self | Self::only(digit);
    }

    /// The digits that pass a test.
    pub(crate) fn such_that(self, test: impl Fn(Digit) -> bool) -> Self {
        self.iter().filter(|&digit| test(digit)).collect()
    }

    /// The set as a mask in which bit 0 stands for the digit 1. The digit 0 is dropped.
    pub(crate) fn bits(self) -> u64 {
        (self.mask() >> 1) as u64
    }
}

/// The digits of a set, in rising order.
#[derive(Clone, Debug)]
pub struct DigitsIter(u128);

impl Iterator for DigitsIter {
    type Item = Digit;

    fn next(&mut self) -> Option<Digit> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Digit(self.0.trailing_zeros() as u8);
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
        Self::from_mask(self.mask() & other.mask())
    }
}

impl ops::BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self::from_mask(self.mask() | other.mask())
    }
}

impl ops::Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_mask(self.mask() & !other.mask())
    }
}

impl Digits {
    /// Reads a set as rules write it: digits and ranges with `/` between, such as `1-3/5`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let range = |part: &str| {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            let low = Digit::of(low.parse::<u8>().ok()?)?;
            let high = Digit::of(high.parse::<u8>().ok()?)?;
            (low <= high).then(|| Self::from_to(low, high))
        };
        let set = text.split('/').try_fold(Self::NONE, |set, part| Some(set | range(part)?));
        set.ok_or_else(|| format!("{text:?} is not a set of digits such as 1-3/5"))
    }

    /// Writes the set in the form that [`Digits::parse`] reads.
    pub(crate) fn to_ranges(self) -> String {
        let values = Vec::from_iter(self.iter().map(Digit::get));
        let ranges = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [low, .., high] => format!("{low}-{high}"),
            one => one[0].to_string(),
        });
        Vec::from_iter(ranges).join("/")
    }
}

impl fmt::Debug for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Digit::get)).finish()
    }
}
