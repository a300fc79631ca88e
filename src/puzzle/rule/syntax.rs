//! A rule as one line of text: a keyword, its numbers, then its cells.
//!
//! Users keep files in this syntax, so it may gain words but never lose one.

use std::{fmt, mem::discriminant, str::FromStr};

use super::{Rule, RuleKind};
use crate::puzzle::{Cell, Digit, PuzzleError};

/// Each keyword's kind, with the numbers that it has until the line gives others.
static KEYWORDS: &[(&str, RuleKind)] = {
    use RuleKind::*;
    &[
        ("diagonal", Diagonals),
        ("diagonal+", RisingDiagonal),
        ("diagonal-", FallingDiagonal),
        ("anti-knight", AntiKnight),
        ("anti-king", AntiKing),
        ("disjoint-groups", DisjointGroups),
        ("non-consecutive", NonConsecutive),
        ("no-ratio", NoRatio(2)),
        ("no-xv", NoXv),
        ("cage", Cage(None)),
        ("extra-region", ExtraRegion),
        ("odd", Odd),
        ("even", Even),
        ("minimum", Minimum),
        ("maximum", Maximum),
        ("difference", Difference(1)),
        ("ratio", Ratio(2)),
        ("x", X),
        ("v", V),
        ("quadruple", Quadruple(Vec::new())),
        ("clone", Clone),
        ("arrow", Arrow(1)),
        ("thermometer", Thermometer),
        ("slow-thermometer", SlowThermometer),
        ("palindrome", Palindrome),
        ("between", Between),
        ("renban", Renban),
        ("whispers", Whispers(0)),
        ("region-sum", RegionSum),
        ("entropic", Entropic),
        ("modular", Modular),
        ("nabner", Nabner),
        ("double-arrow", DoubleArrow),
        ("zipper", Zipper),
        ("row-indexer", RowIndexer),
        ("column-indexer", ColumnIndexer),
        ("box-indexer", BoxIndexer),
        ("little-killer", LittleKiller(0)),
        ("sandwich", Sandwich(0)),
        ("x-sum", XSum(0)),
        ("skyscraper", Skyscraper(0)),
        ("sum", Sum { total: 0, weights: Vec::new() }),
        ("pairs", Pairs(Vec::new())),
    ]
};

impl RuleKind {
    /// The word that starts this kind's line in a rules file.
    pub fn keyword(&self) -> &'static str {
        let entry = KEYWORDS.iter().find(|(_, kind)| discriminant(kind) == discriminant(self));
        entry.expect("every kind has a keyword").0
    }

    /// Takes the kind's numbers from the front of the words.
    fn with_numbers(mut self, words: &mut Words<'_>) -> Result<Self, String> {
        use RuleKind::*;
        match &mut self {
            NoRatio(n) | Difference(n) | Ratio(n) => *n = words.optional_number()?.unwrap_or(*n),
            Cage(total) => *total = words.optional_number()?,
            LittleKiller(total) | Sandwich(total) | XSum(total) => *total = words.number("the total")?,
            Sum { total, .. } => *total = words.number("the total")?,
            Whispers(gap) => *gap = words.number("the least difference")?,
            Skyscraper(seen) => *seen = words.number("the number seen")?,
            Quadruple(digits) => *digits = words.numbers(digit)?,
            Pairs(pairs) => *pairs = words.numbers(digit_pair)?,
            _ => {}
        }
        Ok(self)
    }

    /// Every word that can start a rule.
    pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
        KEYWORDS.iter().map(|&(keyword, _)| keyword)
    }
}

/// The words of a line that are still to be read.
struct Words<'a>(&'a [&'a str]);

impl<'a> Words<'a> {
    fn numeral(&mut self) -> Option<&'a str> {
        let is_numeral = |word: &str| !word.contains(['r', 'R']) && word.contains(|c: char| c.is_ascii_digit());
        let (&word, rest) = self.0.split_first().filter(|(word, _)| is_numeral(word))?;
        self.0 = rest;
        Some(word)
    }

    fn optional_number<T: FromStr>(&mut self) -> Result<Option<T>, String> {
        self.numeral().map(number).transpose()
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        self.optional_number()?.ok_or_else(|| format!("expected {what} before the cells"))
    }

    fn numbers<T>(&mut self, parse: fn(&str) -> Result<T, String>) -> Result<Vec<T>, String> {
        std::iter::from_fn(|| self.numeral()).map(parse).collect()
    }
}

fn number<T: FromStr>(word: &str) -> Result<T, String> {
    word.parse().map_err(|_| format!("{word:?} is not a number that fits here"))
}

fn digit(word: &str) -> Result<Digit, String> {
    Digit::new(number(word)?).ok_or_else(|| format!("{word:?} is not a digit"))
}

fn digit_pair(word: &str) -> Result<(Digit, Digit), String> {
    let (first, second) = word.split_once(':').ok_or_else(|| format!("{word:?} is not a pair such as 1:2"))?;
    Ok((digit(first)?, digit(second)?))
}

impl Cell {
    /// The cells that words name: each `r4c7`, or a straight run such as `r1c1-r1c9`.
    pub(crate) fn parse_all(words: &[&str]) -> Result<Vec<Cell>, String> {
        let cell = |name: &str| name.parse::<Cell>().map_err(|error| error.to_string());
        let mut cells = Vec::new();
        for word in words {
            match word.split_once('-') {
                None => cells.push(cell(word)?),
                Some((first, last)) => {
                    let run = cell(first)?.run_to(cell(last)?);
                    cells.extend(run.ok_or_else(|| format!("{word} is not along a row, column or diagonal"))?);
                }
            }
        }
        Ok(cells)
    }
}

/// A term of a free sum: `r1c1`, `-r1c1` or `10*r1c1`.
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
    let sides = |at: usize| Ok::<_, String>([Cell::parse_all(&words[..at])?, Cell::parse_all(&words[at + 1..])?]);
    let cells = match (&mut kind, equals_sign) {
        (RuleKind::Arrow(pill), Some(at)) => {
            let sides = sides(at)?;
            *pill = sides[0].len();
            sides.concat()
        }
        (RuleKind::Clone, at) => match sides(at.ok_or("expected = between the two shapes")?)? {
            [left, right] if left.len() == right.len() => [left, right].concat(),
            [left, right] => return Err(format!("one shape has {} cells, the other {}", left.len(), right.len())),
        },
        (RuleKind::Sum { weights, .. }, _) => {
            let mut all = Vec::new();
            for word in words {
                let (weight, cells) = term(word)?;
                weights.extend(cells.iter().map(|_| weight));
                all.extend(cells);
            }
            all
        }
        (kind, _) if kind.is_negative() => match words {
            [] => Vec::new(),
            [except, pairs @ ..] if except.eq_ignore_ascii_case("except") => Cell::parse_all(pairs)?,
            _ => return Err("expected \"except\" before the exempt pairs".to_owned()),
        },
        _ => Cell::parse_all(words)?,
    };
    Ok(Rule { kind, cells })
}

impl FromStr for Rule {
    type Err = PuzzleError;

    fn from_str(line: &str) -> Result<Self, PuzzleError> {
        let words: Vec<&str> = line.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()).collect();
        let (&first, rest) = words.split_first().unwrap_or((&"", &[]));
        let Some((keyword, kind)) = KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(first)) else {
            let closest = RuleKind::keywords().max_by(|a, b| likeness(first, a).total_cmp(&likeness(first, b)));
            let hint = closest.filter(|keyword| likeness(first, keyword) > 0.8);
            let hint = hint.map_or(String::new(), |keyword| format!("; did you mean {keyword:?}?"));
            return Err(PuzzleError::Rule(format!("{first:?} is not a rule{hint}")));
        };
        let mut words = Words(rest);
        let rule = kind.clone().with_numbers(&mut words).and_then(|kind| parse_cells(kind, words.0));
        rule.map_err(|problem| PuzzleError::Rule(format!("{keyword}: {problem}")))
    }
}

fn likeness(word: &str, keyword: &str) -> f64 {
    strsim::jaro_winkler(&word.chars().take(40).collect::<String>().to_lowercase(), keyword)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use RuleKind::*;
        f.write_str(self.kind.keyword())?;
        match &self.kind {
            NoRatio(n) | Difference(n) | Ratio(n) | Whispers(n) | Skyscraper(n) => write!(f, " {n}")?,
            Cage(Some(total)) | LittleKiller(total) | Sandwich(total) | XSum(total) => write!(f, " {total}")?,
            Sum { total, .. } => write!(f, " {total}")?,
            Quadruple(digits) => digits.iter().try_for_each(|digit| write!(f, " {digit}"))?,
            Pairs(pairs) => pairs.iter().try_for_each(|(first, second)| write!(f, " {first}:{second}"))?,
            _ => {}
        }
        if let [first, .., last] = self.cells[..]
            && self.kind.is_outside_clue()
            && first.run_to(last).is_some_and(|run| run == self.cells)
        {
            return write!(f, " {first}-{last}");
        }
        for (position, cell) in self.cells.iter().enumerate() {
            match &self.kind {
                kind if kind.is_negative() && position == 0 => write!(f, " except {cell}")?,
                &Arrow(pill) if position == pill => write!(f, " = {cell}")?,
                Clone if position == self.cells.len() / 2 => write!(f, " = {cell}")?,
                Sum { weights, .. } => match weights.get(position) {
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
