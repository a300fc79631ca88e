//! Reads the lines that say how to read the grid: `size`, `box`, `layout`, `symbols` and `digits`.

use std::ops::RangeInclusive;

use super::line::{Keyword, Line, LineError, Setting};
use crate::{
    format::Problem,
    puzzle::{Layout, PuzzleError, Shape, Symbols},
};

/// What a puzzle's settings say, unless the caller has said it already.
#[derive(Clone, Default)]
pub struct Settings {
    /// The square that the boxes make. A caller may also give a whole board here.
    pub shape: Option<Shape>,
    /// The usual grid of the stated size.
    pub size: Option<Shape>,
    pub layout: Option<Layout>,
    pub symbols: Option<Symbols>,
    pub digits: Option<RangeInclusive<u8>>,
}

impl Settings {
    /// Fills in what is still open from the lines.
    pub fn read<'a>(&mut self, lines: &[Line<'a>]) -> Result<(), LineError<'a>> {
        for setting in Setting::ALL {
            let mut own = lines.iter().filter(|line| line.keyword == Keyword::Setting(setting));
            let Some(line) = own.next() else { continue };
            if let Some(again) = own.next() {
                let problem =
                    format!("line {} has set the {} already", line.number, setting.name());
                return Err(again.error(problem));
            }
            let read = self.read_one(setting, line.arguments());
            read.map_err(|problem| line.error_in_arguments(problem))?;
        }
        Ok(())
    }

    fn read_one(&mut self, setting: Setting, value: &str) -> Result<(), Problem> {
        match setting {
            Setting::Size => self.size = Some(grid_of_size(value)?),
            Setting::Box => {
                self.shape.get_or_insert(value.parse()?);
            }
            Setting::Layout => {
                let stated = self.whole_shape()?.filter(|shape| shape.grid_count() > 1);
                self.layout = Some(value.parse()?);
                let own = self.whole_shape()?;
                if let Some(stated) = stated
                    && own != Some(stated)
                {
                    return Err(format!("a {} was asked for", stated.noun()).into());
                }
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

    /// The shape that the boxes, the size and the layout make, if any of them is stated. Under a
    /// layout alone, the grids are classic ones.
    pub fn whole_shape(&self) -> Result<Option<Shape>, PuzzleError> {
        let grid = match (self.shape, self.size) {
            (Some(boxes), Some(size)) if !boxes.one_grid().has_cells_of(size) => {
                Some(boxes.with_grid_size(size.rows(), size.columns())?)
            }
            (boxes, size) => boxes.or(size),
        };
        let Some(layout) = &self.layout else { return Ok(grid) };
        grid.unwrap_or(Shape::CLASSIC).with_layout(layout).map(Some)
    }

    /// The stated board with its digits, unless it is one square, whose size needs no stating.
    pub fn board(&self) -> Result<Option<Shape>, PuzzleError> {
        let is_square = self.size.is_none_or(Shape::is_one_square) && self.layout.is_none();
        let shape = if is_square { self.shape } else { self.whole_shape()? };
        let board = shape.filter(|shape| !shape.is_one_square());
        Ok(board.map(|board| with_digits(board, self.digits.as_ref())))
    }
}

/// The usual grid of a size such as `9` or `4x6`.
pub fn grid_of_size(text: &str) -> Result<Shape, Problem> {
    let (rows, columns) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().map_err(|_| "expected a size, such as 9 or 4x6");
    Ok(Shape::rectangle(side(rows)?, side(columns)?)?)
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
