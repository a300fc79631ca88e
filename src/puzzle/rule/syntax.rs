//! Parses and prints a rule as one line of text: a keyword, its numbers, then its cells, as in
//! `cage 3 r1c1 r1c2`.
//!
//! Parsing checks only the syntax; `validate.rs` checks that the rule fits a grid. Users keep files
//! in this syntax, so it may be extended, but every line that it accepts must stay valid.

use std::{fmt, str::FromStr};

use super::{
    Allowance, Rule, RuleKind,
    argument::number,
    definition::{Cells, Parameter},
    phrase,
    vocabulary::keywords_for,
};
use crate::puzzle::{Cell, PuzzleError};

impl RuleKind {
    /// The kind with this keyword, in any letter case, and as yet with its default numbers.
    pub(crate) fn named(word: &str) -> Result<Self, PuzzleError> {
        let kind = Self::all().find(|kind| kind.keyword().eq_ignore_ascii_case(word));
        kind.ok_or_else(|| PuzzleError::Rule(format!("{word:?} is not a rule{}", suggestion(word))))
    }

    /// Takes the kind's numbers from the front of the words, and returns the rest.
    pub(crate) fn read_numbers<'a>(
        &mut self,
        mut words: &'a [&'a str],
    ) -> Result<&'a [&'a str], String> {
        let is_numeral =
            |word: &str| !word.contains(['r', 'R']) && word.contains(|c: char| c.is_ascii_digit());
        let definition = self.definition();
        if let Some(Parameter { name, is_needed: true, .. }) = definition.parameter
            && !words.first().is_some_and(|word| is_numeral(word))
        {
            return Err(format!("expected {name} before the cells"));
        }
        // An arrow's number is the length of its pill, which the position of = among the cells
        // gives instead.
        let is_arrow = matches!(definition.cells, Cells::Pill(_));
        let mut argument = if is_arrow { None } else { self.argument() };
        while let (Some(open), [word, rest @ ..]) = (&mut argument, words)
            && is_numeral(word)
        {
            if !open.read(word)? {
                argument = None;
            }
            words = rest;
        }
        Ok(words)
    }

    /// The numbers that stand before the cells.
    pub(crate) fn numerals(&self) -> Vec<String> {
        if let Cells::Pill(_) = self.definition().cells {
            return Vec::new();
        }
        self.clone().argument().map_or_else(Vec::new, |argument| argument.numerals())
    }
}

/// Parses a term of a `sum` rule into its weight and cells: `r1c1`, `-r1c1` or `10*r1c1`.
fn term(word: &str) -> Result<(i32, Vec<Cell>), String> {
    let (weight, cells) = match (word.split_once('*'), word.strip_prefix('-')) {
        (Some((weight, cells)), _) => (number(weight)?, cells),
        (None, Some(cells)) => (-1, cells),
        (None, None) => (1, word),
    };
    Ok((weight, Cell::parse_all(&[cells])?))
}

fn parse_cells(mut kind: RuleKind, words: &[&str]) -> Result<Rule, String> {
    let equals_sign = words.iter().position(|&word| word == "=");
    let sides = |at: usize| {
        Ok::<_, String>([Cell::parse_all(&words[..at])?, Cell::parse_all(&words[at + 1..])?])
    };
    let cells = match (kind.definition().cells, &mut kind, equals_sign) {
        (_, RuleKind::Arrow(pill), Some(at)) => {
            let sides = sides(at)?;
            *pill = sides[0].len();
            sides.concat()
        }
        (_, RuleKind::Sum { weights, .. }, _) => {
            let mut allowance = Allowance::default();
            let mut all_cells = Vec::new();
            for word in words {
                let (weight, cells) = term(word)?;
                allowance.take(cells.len())?;
                all_cells.extend(cells);
                weights.resize(all_cells.len(), weight);
            }
            all_cells
        }
        (Cells::Halves, _, at) => match sides(at.ok_or("expected = between the two shapes")?)? {
            [left, right] if left.len() == right.len() => [left, right].concat(),
            [left, right] => {
                return Err(format!(
                    "one shape has {} cells, the other {}",
                    left.len(),
                    right.len()
                ));
            }
        },
        (Cells::Exceptions, ..) => match words {
            [] => Vec::new(),
            [except, pairs @ ..] if except.eq_ignore_ascii_case("except") => {
                Cell::parse_all(pairs)?
            }
            _ => return Err("expected \"except\" before the exempt pairs".to_owned()),
        },
        _ => Cell::parse_all(words)?,
    };
    Ok(Rule { kind, cells })
}

impl FromStr for Rule {
    type Err = PuzzleError;

    fn from_str(line: &str) -> Result<Self, PuzzleError> {
        Self::parse_within(line, &mut Allowance::default())
    }
}

impl Rule {
    /// Parses a line, and takes the rule's size from the allowance as its parts are read.
    pub(crate) fn parse_within(line: &str, allowance: &mut Allowance) -> Result<Self, PuzzleError> {
        let mut words =
            line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let first = words.next().unwrap_or_default();
        let mut kind = RuleKind::named(first)?;
        let keyword = kind.keyword();
        let rule = match kind.definition().cells {
            Cells::Phrase(_) => {
                let (_, rest) = line.split_once(first).unwrap_or_default();
                phrase::read(kind, rest, allowance, Self::parse_within)
            }
            _ => {
                kind.read_numbers(&Vec::from_iter(words)).and_then(|cells| parse_cells(kind, cells))
            }
        };
        rule.and_then(|rule| allowance.admit(rule))
            .map_err(|problem| PuzzleError::Rule(format!("{keyword}: {problem}")))
    }
}

/// The "did you mean" ending for an unknown keyword: the rules known by that name, or else the
/// closest spelling.
fn suggestion(word: &str) -> String {
    let closest =
        RuleKind::keywords().max_by(|a, b| likeness(word, a).total_cmp(&likeness(word, b)));
    let mut meant = keywords_for(word);
    if meant.is_empty()
        && let Some(keyword) = closest
        && likeness(word, keyword) > 0.8
    {
        meant.push(keyword);
    }
    let meant: Vec<String> = meant.iter().map(|keyword| format!("{keyword:?}")).collect();
    if meant.is_empty() { String::new() } else { format!("; did you mean {}?", meant.join(" or ")) }
}

fn likeness(word: &str, keyword: &str) -> f64 {
    strsim::jaro_winkler(&word.chars().take(40).collect::<String>().to_lowercase(), keyword)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = self.kind.definition().cells;
        f.write_str(self.kind.keyword())?;
        if let Cells::Phrase(_) = layout {
            return write!(f, " {}", phrase::write(self));
        }
        for numeral in self.kind.numerals() {
            write!(f, " {numeral}")?;
        }
        if let [first, .., last] = self.cells[..]
            && matches!(layout, Cells::House | Cells::Diagonal)
            && first.run_to(last).is_some_and(|run| run == self.cells)
        {
            return write!(f, " {first}-{last}");
        }
        for (position, cell) in self.cells.iter().enumerate() {
            match (layout, &self.kind) {
                (Cells::Exceptions, _) if position == 0 => write!(f, " except {cell}")?,
                (Cells::Pill(pill), _) if position == pill => write!(f, " = {cell}")?,
                (Cells::Halves, _) if position == self.cells.len() / 2 => write!(f, " = {cell}")?,
                (_, RuleKind::Sum { weights, .. }) => match weights.get(position) {
                    Some(1) | None => write!(f, " {cell}")?,
                    Some(-1) => write!(f, " -{cell}")?,
                    Some(weight) => write!(f, " {weight}*{cell}")?,
                },
                _ => write!(f, " {cell}")?,
            }
        }
        Ok(())
    }
}
