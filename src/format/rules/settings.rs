//! Reads the lines that say how to read the grid: `size`, `box`, `symbols` and `digits`.

use std::ops::RangeInclusive;

use super::line::{Keyword, Line, LineError, Setting};
use crate::{
    format::Problem,
    puzzle::{Shape, Symbols},
};

/// What a puzzle's `box`, `symbols` and `digits` lines say, unless the caller has said it already.
#[derive(Default)]
pub struct Settings {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub digits: Option<RangeInclusive<u8>>,
}

impl Settings {
    /// Fills in what is still open from the lines, and returns the shape that a `size` line asks
    /// for.
    pub(super) fn read<'a>(&mut self, lines: &[Line<'a>]) -> Result<Option<Shape>, LineError<'a>> {
        let mut size = None;
        for setting in Setting::ALL {
            let mut own = lines.iter().filter(|line| line.keyword == Keyword::Setting(setting));
            let Some(line) = own.next() else { continue };
            if let Some(again) = own.next() {
                let problem =
                    format!("line {} has set the {} already", line.number, setting.name());
                return Err(again.error(problem));
            }
            let read = self.read_one(setting, line.arguments(), &mut size);
            read.map_err(|problem| line.error_in_arguments(problem))?;
        }
        Ok(size)
    }

    fn read_one(
        &mut self,
        setting: Setting,
        value: &str,
        size: &mut Option<Shape>,
    ) -> Result<(), Problem> {
        match setting {
            Setting::Size => {
                let side = value.parse().map_err(|_| "expected a size, such as 9")?;
                *size = Some(Shape::of_size(side)?);
            }
            Setting::Box => {
                self.shape.get_or_insert(value.parse()?);
            }
            Setting::Symbols => {
                self.symbols.get_or_insert(value.parse()?);
            }
            Setting::Digits => {
                if self.symbols.is_some() {
                    let problem = "other digits are written as themselves, and take no symbols";
                    return Err(problem.into());
                }
                self.digits.get_or_insert(digit_range(value)?);
            }
        }
        Ok(())
    }
}

/// The shape with these digits, if any are stated.
pub fn with_digits(shape: Shape, digits: Option<&RangeInclusive<u8>>) -> Shape {
    let Some(range) = digits else { return shape };
    shape.with_digits(range.clone()).expect("the range was checked when it was read")
}

/// Parses a range of digits such as `0-8`.
pub fn digit_range(text: &str) -> Result<RangeInclusive<u8>, Problem> {
    let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
    let end = |text: &str| {
        text.trim().parse::<u8>().map_err(|_| "expected a range of digits, such as 0-8")
    };
    let range = end(lowest)?..=end(highest)?;
    // Whether a range is allowed does not depend on the shape.
    Shape::CLASSIC.with_digits(range.clone())?;
    Ok(range)
}

/// The range of a `digits` line among some lines. The grid cannot be read without it.
pub fn digits_among(lines: &[Line<'_>]) -> Option<RangeInclusive<u8>> {
    let line = lines.iter().find(|line| line.keyword == Keyword::Setting(Setting::Digits))?;
    digit_range(line.arguments()).ok()
}
