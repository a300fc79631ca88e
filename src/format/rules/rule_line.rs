//! Holds the lines that a caller adds to every puzzle. They are checked before any puzzle is read.

use std::str::FromStr;

use super::{
    apply::apply,
    line::{EXCEPT_MARKED, Keyword, Line, LineError, Setting, content},
    settings::Settings,
    text_line::TextLine,
};
use crate::puzzle::{Puzzle, PuzzleError, Rule, Shape};

/// One line of a rules file, other than its header or its grid.
///
/// ```
/// use satdoku::ReadOptions;
///
/// let mut options = ReadOptions::default();
/// options.lines = vec!["size 4".parse()?, "marks r1c1 1 2".parse()?];
/// options.lines.push("no-xv except marked".parse()?);
/// assert_eq!(options.empty_puzzle()?.0.shape().size(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleLine {
    text: String,
    keyword: Keyword,
}

impl RuleLine {
    fn as_line(&self) -> Line<'_> {
        Line { text: &self.text, keyword: self.keyword, number: 1 }
    }
}

impl FromStr for RuleLine {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if let Some((kind, _)) = TextLine::parse(text) {
            let problem = format!("\"{}\" is no rule; it belongs in a rules file", kind.keyword());
            return Err(PuzzleError::Rule(problem));
        }
        let text = content(text);
        let line = Self { text: text.to_owned(), keyword: Keyword::of(text) };
        match line.keyword {
            Keyword::Setting(_) => {
                Settings::default().read(&[line.as_line()]).map_err(without_place)?
            }
            Keyword::Rule { .. } | Keyword::Given | Keyword::Unknown => {
                text.trim_end_matches(EXCEPT_MARKED).parse::<Rule>()?;
            }
            // These are checked when they are applied to a grid.
            Keyword::Marks
            | Keyword::Region
            | Keyword::NoRegions
            | Keyword::Extra
            | Keyword::FreeLines => {}
        }
        Ok(line)
    }
}

impl Settings {
    /// Fills in what is still open from the settings among the lines. A size then fixes the boxes
    /// of a square, as there is no drawing of them to wait for.
    pub fn fill_in(&mut self, lines: &[RuleLine]) -> Result<(), PuzzleError> {
        let lines: Vec<Line<'_>> = lines.iter().map(RuleLine::as_line).collect();
        self.read(&lines).map_err(without_place)?;
        self.whole_shape()?;
        if self.size.is_some_and(Shape::is_one_square) {
            self.shape = self.shape.or(self.size);
        }
        Ok(())
    }
}

/// Applies the lines that are not settings. A `digits` line is only checked against the puzzle's
/// digits.
///
/// # Errors
/// If a line does not fit the puzzle.
pub fn apply_lines(puzzle: &mut Puzzle, lines: &[RuleLine]) -> Result<(), PuzzleError> {
    let mut lines: Vec<Line<'_>> = lines.iter().map(RuleLine::as_line).collect();
    lines.retain(|line| !line.is_setting() || line.keyword == Keyword::Setting(Setting::Digits));
    apply(puzzle, &lines).map_err(without_place)
}

fn without_place(error: LineError<'_>) -> PuzzleError {
    PuzzleError::Rule(error.problem.text)
}
