//! Variant clues that can be read off a solution: which kinds there are, and where each can go.
//!
//! Nothing here knows any rule. A kind's entry in the rule table gives its [form](form::Form), such
//! as a line or a cage, and its plain meaning tells whether a solution obeys it there.

mod fixes;
mod form;
mod sketch;

use std::{fmt, str::FromStr};

pub(super) use fixes::single_fixes;
pub(super) use sketch::draw;

use crate::puzzle::{
    Cell, Digit, Grid, Puzzle, PuzzleError, Rule, RuleKind, rule::definition::Look,
};
use form::Form;

/// A kind of clue that can be drawn on a solution.
///
/// It parses from a rule's keyword. A number after that, as in `whispers 4` or `cage 10`, holds for
/// every clue. Otherwise a total is read off the solution, and any other number is the usual one.
///
/// ```
/// use satdoku::setting::ClueKind;
///
/// assert_eq!("whispers".parse::<ClueKind>()?.to_string(), "whispers 5");
/// assert!("anti-knight".parse::<ClueKind>().is_err());
/// # Ok::<(), satdoku::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClueKind {
    kind: RuleKind,
    form: Form,
    /// Whether each clue gets the numbers that the solution has in its cells.
    is_read_off: bool,
}

impl FromStr for ClueKind {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let mut words = text.split_whitespace();
        let mut kind = RuleKind::named(words.next().unwrap_or_default())?;
        let definition = kind.definition();
        let refusal =
            |problem: &str| PuzzleError::Rule(format!("{}: {problem}", definition.keyword));
        let Some(form) = Form::of(definition) else {
            return Err(refusal("such clues cannot be read off a solution"));
        };
        let mut numbers = Vec::from_iter(words);
        let is_read_off = definition.is_read_off && numbers.is_empty();
        if !is_read_off {
            if let Some(parameter) = definition.parameter.filter(|_| numbers.is_empty())
                && !matches!(definition.look, Look::Shaft(_))
            {
                numbers.extend(parameter.example.split(' '));
            }
            let rest = kind.read_numbers(&numbers).map_err(|problem| refusal(&problem))?;
            if let Some(word) = rest.first() {
                return Err(refusal(&format!("it does not take {word:?}")));
            }
        }
        Ok(Self { kind, form, is_read_off })
    }
}

impl fmt::Display for ClueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind.keyword())?;
        let numerals = if self.is_read_off { Vec::new() } else { self.kind.numerals() };
        numerals.iter().try_for_each(|numeral| write!(f, " {numeral}"))
    }
}

impl ClueKind {
    /// Killer cages, each with its total.
    pub(super) fn cages() -> Self {
        "cage".parse().expect("a cage can be read off")
    }

    /// Refuses a number that no clue on this board can have.
    pub(super) fn check(&self, frame: &Puzzle) -> Result<(), PuzzleError> {
        if self.is_read_off || self.kind.numerals().is_empty() {
            return Ok(());
        }
        let shape = frame.shape();
        let mut shapes = shape.cells().flat_map(|cell| self.form.seeds(cell, shape));
        let Some(mut cells) = shapes.next() else { return Ok(()) };
        let largest = self.form.sizes(shape).last().copied().unwrap_or(0);
        while cells.len() < largest
            && let Some(larger) = self.form.extensions(&cells, shape).pop()
        {
            cells = larger;
        }
        Rule::new(self.kind.clone(), cells).validate(frame.domain())
    }

    /// The clue on these cells that the solution obeys, if there is one. The cells must have the
    /// kind's form.
    fn read_off(&self, cells: &[Cell], solution: &Grid, frame: &Puzzle) -> Option<Rule> {
        let with = |numerals: &[String]| {
            let mut kind = self.kind.clone();
            kind.read_numbers(&Vec::from_iter(numerals.iter().map(String::as_str))).ok()?;
            Some(Rule::new(kind, cells.to_vec())).filter(|rule| obeys(solution, rule, frame))
        };
        if !self.is_read_off {
            let rule = Rule::new(self.kind.clone(), cells.to_vec());
            return obeys(solution, &rule, frame).then_some(rule);
        }
        let mut digits = Vec::from_iter(cells.iter().filter_map(|&cell| solution.get(cell)));
        if self.form == Form::Corner {
            digits.sort();
            return with(&Vec::from_iter(digits.iter().map(Digit::to_string)));
        }
        // No number of a clue is above the total of its cells, and for most it is that total.
        let total: i64 = digits.into_iter().map(Digit::value).sum();
        (0..=total).rev().find_map(|number| with(&[number.to_string()]))
    }
}

fn obeys(grid: &Grid, rule: &Rule, frame: &Puzzle) -> bool {
    rule.holds(frame, &|cell| grid.get(cell).map_or(0, Digit::value))
}
