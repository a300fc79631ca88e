//! Reads and writes the numbers that stand between a rule's keyword and its cells, such as the 12
//! in `cage 12 r1c1 r1c2`.
//!
//! A kind of rule may take one number, an optional one, a list of digits or a list of pairs. Each
//! of those types implements [`Argument`], so that one parser serves them all.

use std::str::FromStr;

use crate::puzzle::Digit;

pub trait Argument {
    /// Reads the next number of the line, and returns whether more may follow.
    fn read(&mut self, numeral: &str) -> Result<bool, String>;

    fn numerals(&self) -> Vec<String>;
}

/// The types that are one number.
trait Number: FromStr + ToString {}
impl Number for u8 {}
impl Number for u32 {}
impl Number for i32 {}
impl Number for usize {}

impl<T: Number> Argument for T {
    fn read(&mut self, numeral: &str) -> Result<bool, String> {
        *self = number(numeral)?;
        Ok(false)
    }

    fn numerals(&self) -> Vec<String> {
        vec![self.to_string()]
    }
}

impl Argument for Option<u32> {
    fn read(&mut self, numeral: &str) -> Result<bool, String> {
        self.insert(0).read(numeral)
    }

    fn numerals(&self) -> Vec<String> {
        self.iter().map(u32::to_string).collect()
    }
}

impl Argument for Vec<Digit> {
    fn read(&mut self, numeral: &str) -> Result<bool, String> {
        self.push(digit(numeral)?);
        Ok(true)
    }

    fn numerals(&self) -> Vec<String> {
        self.iter().map(Digit::to_string).collect()
    }
}

impl Argument for Vec<(Digit, Digit)> {
    fn read(&mut self, pair: &str) -> Result<bool, String> {
        let (first, second) =
            pair.split_once(':').ok_or_else(|| format!("{pair:?} is not a pair such as 1:2"))?;
        self.push((digit(first)?, digit(second)?));
        Ok(true)
    }

    fn numerals(&self) -> Vec<String> {
        self.iter().map(|(first, second)| format!("{first}:{second}")).collect()
    }
}

pub fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{word:?} is not a number that fits here"))
}

fn digit(word: &str) -> Result<Digit, String> {
    Digit::of(number::<u8>(word)?).ok_or_else(|| format!("{word:?} is not a digit"))
}
