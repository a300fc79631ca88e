//! Reads and writes rules files, our own text format for variant puzzles.
//!
//! A rules file has the header `satdoku 1`, then a grid, and then one rule on each line, such as
//! `cage 10 r1c1 r1c2`. Lines such as `size 6` or `box 2x3` are settings, which say how to read the
//! grid. Only text after a `#` is a comment. Any other line that is not understood is an error, so
//! a misspelt rule cannot go unnoticed.

mod file;

pub use file::{is_header, read_file};

use std::{ops::RangeInclusive, str::FromStr};

use super::{Passage, ReadError, limits, quoted};
use crate::puzzle::{
    Cell, Clue, Digits, Puzzle, PuzzleError, Rule, RuleKind, Shape, Symbols, rule::Allowance,
};

/// The keywords of settings. A line starts with one of these, one of the words below, or the
/// keyword of a [`RuleKind`].
const SETTINGS: [&str; 4] = ["size", "box", "symbols", DIGITS];
const LAYOUT: [&str; 3] = ["marks", "region", "no-regions"];
/// This keyword and the next two are kept out of `LAYOUT`, because outside a rules file a title may
/// start with one.
const DIGITS: &str = "digits";
const EXTRA: &str = "extra";
const FREE_LINES: &str = "no-rows-or-columns";
/// The suffix of a negative rule, such as `no-xv`, that does not apply to neighbours with a dot, an
/// X or a V between them.
const MARKED: &str = "except marked";

/// The version of a file that has a line of text. Other files are written as version 1, which every
/// release reads. No rules file has the version 2, which changed only certificates.
pub(super) const TEXT_VERSION: &str = "3";

/// A line that holds text, and no rule. All that follows its keyword is the text, even a `#`.
#[derive(Clone, Copy, PartialEq)]
pub enum TextLine {
    Title,
    Author,
    Unapplied,
}

impl TextLine {
    pub(super) fn keyword(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Author => "author",
            Self::Unapplied => "unapplied",
        }
    }

    /// The kind of the line, and its text.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let (first, text) =
            line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        let is_named =
            |kind: &Self| first.trim_end_matches(':').eq_ignore_ascii_case(kind.keyword());
        let kind = [Self::Title, Self::Author, Self::Unapplied].into_iter().find(is_named)?;
        Some((kind, text.trim()))
    }
}

/// The line without its `#` comment and surrounding spaces.
pub fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn keyword(text: &str) -> String {
    text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase()
}

pub fn names_a_cell(text: &str) -> bool {
    text.split([' ', '\t', '-', '*', ',', '=']).any(|word| Cell::coordinates(word).is_some())
}

pub fn is_about_regions(line: &str) -> bool {
    matches!(keyword(line).as_str(), "region" | "no-regions")
}

/// Whether the word is one of the keywords, such as `count` or `all`, that could just as well start
/// a title.
fn is_later_keyword(word: &str) -> bool {
    [EXTRA, FREE_LINES].contains(&word)
        || RuleKind::all().any(|kind| kind.definition().version > 1 && kind.keyword() == word)
}

/// Whether a line outside a rules file is meant as a rule. A title such as "Anti-Knight" is not.
pub fn is_rule_line(text: &str) -> bool {
    let text = content(text);
    let first = keyword(text);
    // Words such as "count" and "all" may start a title, so such a line must parse as a complete
    // rule.
    if is_later_keyword(&first) {
        return text == FREE_LINES
            || (text.starts_with(&first)
                && text.parse::<Rule>().is_ok_and(|rule| rule.named_cells().next().is_some()));
    }
    let is_known = RuleKind::keywords().chain(LAYOUT).any(|known| known == first);
    let is_whole_grid =
        |text: &str| text.parse::<Rule>().is_ok_and(|rule| rule.kind().is_whole_grid());
    let needs_no_cell = match text.strip_prefix("box ") {
        Some(shape) => shape.trim().parse::<Shape>().is_ok(),
        None if is_known && text.starts_with(&first) => {
            text == "no-regions" || is_whole_grid(text.trim_end_matches(MARKED))
        }
        None => false,
    };
    needs_no_cell || (is_known && names_a_cell(text))
}

/// What a puzzle's `box`, `symbols` and `digits` lines say, unless the caller has said it already.
#[derive(Default)]
pub struct Settings {
    pub shape: Option<Shape>,
    pub symbols: Option<Symbols>,
    pub digits: Option<RangeInclusive<u8>>,
}

/// The shape with these digits, if any are stated.
pub fn with_digits(shape: Shape, digits: Option<&RangeInclusive<u8>>) -> Shape {
    digits.map_or(shape, |range| {
        shape.with_digits(range.clone()).expect("the range was checked when it was read")
    })
}

/// Parses a range of digits such as `0-8`.
fn digit_range(text: &str) -> Result<RangeInclusive<u8>, String> {
    let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
    let ends = lowest.trim().parse().ok().zip(highest.trim().parse().ok());
    let range = ends
        .map(|(lowest, highest)| lowest..=highest)
        .ok_or("expected a range of digits, such as 0-8")?;
    Shape::CLASSIC.with_digits(range.clone()).map(|_| range).map_err(|error| error.to_string())
}

/// The range of a `digits` line among some rule lines. The grid cannot be read without it.
pub fn digits_among(lines: &[String]) -> Option<RangeInclusive<u8>> {
    let line = lines.iter().find(|line| keyword(line) == DIGITS)?;
    digit_range(line.trim()[DIGITS.len()..].trim()).ok()
}

/// Fills in the settings that the caller left open, and returns the shape that a `size` line asks
/// for.
fn read_settings(body: &[Passage], settings: &mut Settings) -> Result<Option<Shape>, ReadError> {
    let mut size = None;
    for setting in SETTINGS {
        let mut lines = body.iter().filter(|line| keyword(line) == setting);
        let Some(line) = lines.next() else { continue };
        if let Some(again) = lines.next() {
            return Err(again
                .error(again.trim(), format!("line {} has set the {setting} already", line.line)));
        }
        let value = line
            .trim()
            .split_once(char::is_whitespace)
            .map_or(line.end(), |(_, value)| value.trim());
        let bad = |error: PuzzleError| line.error(value, error.to_string());
        match setting {
            "size" => {
                let side =
                    value.parse().map_err(|_| line.error(value, "expected a size, such as 9"))?;
                size = Some(Shape::of_size(side).map_err(bad)?);
            }
            "box" => _ = settings.shape.get_or_insert(value.parse().map_err(bad)?),
            DIGITS if settings.symbols.is_some() => {
                return Err(line
                    .error(value, "other digits are written as themselves, and take no symbols"));
            }
            DIGITS => {
                _ = settings.digits.get_or_insert(
                    digit_range(value).map_err(|problem| line.error(value, problem))?,
                )
            }
            _ => _ = settings.symbols.get_or_insert(value.parse().map_err(bad)?),
        }
    }
    Ok(size)
}

/// Adds rule lines to a puzzle. An error comes with the index of its line.
pub fn apply(puzzle: &mut Puzzle, lines: &[impl AsRef<str>]) -> Result<(), (usize, String)> {
    if lines.len() > limits::RULES {
        return Err((
            limits::RULES,
            format!("the puzzle has more than the limit of {} rules", limits::RULES),
        ));
    }
    let mut regions: Vec<Vec<Cell>> = Vec::new();
    let mut rules = Vec::new();
    let mut allowance = Allowance::default();
    for (index, line) in lines.iter().map(AsRef::as_ref).enumerate() {
        let words: Vec<&str> = line.split_whitespace().skip(1).collect();
        let outcome = match keyword(line).as_str() {
            "marks" => marks(puzzle, &words),
            EXTRA => extra_cells(puzzle, &words),
            FREE_LINES if words.is_empty() => {
                puzzle.let_lines_repeat();
                Ok(())
            }
            DIGITS => digit_range(&words.concat()).and_then(|range| {
                match with_digits(puzzle.shape(), Some(&range)) == puzzle.shape() {
                    true => Ok(()),
                    false => Err(format!(
                        "the grid was read with the digits {}",
                        puzzle.shape().all_digits().to_ranges()
                    )),
                }
            }),
            "no-regions" | "region" if puzzle.irregular_regions().is_some_and(<[_]>::is_empty) => {
                Err("\"no-regions\" has been said already".to_owned())
            }
            "no-regions" if !regions.is_empty() => {
                Err("regions have been listed already".to_owned())
            }
            "no-regions" if words.is_empty() => {
                puzzle.set_regions(Vec::new()).map_err(|error| error.to_string())
            }
            given
                if given
                    .split_once('=')
                    .is_some_and(|(cell, _)| Cell::coordinates(cell).is_some()) =>
            {
                Err("givens belong in the grid, above the rules".to_owned())
            }
            "region" => Cell::parse_all(&words).and_then(|cells| {
                regions.push(cells);
                puzzle.set_regions(regions.clone()).map_err(|error| error.to_string())
            }),
            _ => {
                let (text, is_marked) =
                    line.strip_suffix(MARKED).map_or((line, false), |text| (text, true));
                Rule::parse_within(text, &mut allowance)
                    .map(|rule| rules.push((index, rule, is_marked)))
                    .map_err(|error| error.to_string())
            }
        };
        outcome.map_err(|problem| (index, problem))?;
    }
    let earlier = puzzle.rules().to_vec();
    for (index, rule, is_marked) in &rules {
        let rule = match is_marked {
            false => rule.clone(),
            true if rule.kind().is_negative() => Rule::except_marked(
                rule.kind().clone(),
                rules.iter().map(|entry| &entry.1).chain(&earlier),
            ),
            true => {
                return Err((
                    *index,
                    "only non-consecutive, no-ratio and no-xv take \"except marked\"".to_owned(),
                ));
            }
        };
        puzzle.add_rule(rule).map_err(|error| (*index, error.to_string()))?;
    }
    Ok(())
}

/// One line of a rules file, other than its header or its grid.
///
/// ```
/// use satdoku::ReadOptions;
///
/// let mut options = ReadOptions::default();
/// options.lines = vec!["size 4".parse()?, "marks r1c1 1 2".parse()?, "no-xv except marked".parse()?];
/// assert_eq!(options.empty_puzzle()?.0.shape().size(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleLine(String);

impl FromStr for RuleLine {
    type Err = PuzzleError;

    fn from_str(line: &str) -> Result<Self, PuzzleError> {
        if let Some((kind, _)) = TextLine::parse(line) {
            return Err(PuzzleError::Rule(format!(
                "\"{}\" is no rule; it belongs in a rules file",
                kind.keyword()
            )));
        }
        let line = Self(content(line).to_owned());
        Settings::default().fill_in(std::slice::from_ref(&line))?;
        if !SETTINGS
            .iter()
            .chain(&LAYOUT)
            .chain(&[EXTRA, FREE_LINES])
            .any(|known| *known == keyword(&line.0))
        {
            line.0.trim_end_matches(MARKED).parse::<Rule>()?;
        }
        Ok(line)
    }
}

impl Settings {
    /// Fills in what is still open from the `size`, `box`, `symbols` and `digits` among the lines.
    pub fn fill_in(&mut self, lines: &[RuleLine]) -> Result<(), PuzzleError> {
        let lines: Vec<Passage> =
            lines.iter().map(|line| Passage::new(line.0.clone(), 1)).collect();
        let size = read_settings(&lines, self)
            .map_err(|error| PuzzleError::Rule(error.message().to_owned()))?;
        self.shape = self.shape.or(size);
        match size.zip(self.shape).filter(|(size, shape)| size.size() != shape.size()) {
            Some((size, shape)) => {
                Err(PuzzleError::Rule(format!("{shape} boxes do not make size {}", size.size())))
            }
            None => Ok(()),
        }
    }
}

/// Applies the lines that are not settings. A `digits` line is only checked against the puzzle's
/// digits.
pub fn apply_lines(puzzle: &mut Puzzle, lines: &[RuleLine]) -> Result<(), PuzzleError> {
    let lines = lines
        .iter()
        .map(|line| &line.0)
        .filter(|line| keyword(line) == DIGITS || !SETTINGS.contains(&keyword(line).as_str()));
    apply(puzzle, &Vec::from_iter(lines)).map_err(|(_, problem)| PuzzleError::Rule(problem))
}

/// Applies a line such as `extra s 9x9 1-2`, which adds a 9x9 layer of cells named `s` that hold 1
/// or 2.
fn extra_cells(puzzle: &mut Puzzle, words: &[&str]) -> Result<(), String> {
    const FORM: &str =
        "extra: expected a letter, a size up to 64x64 and digits, such as \"extra s 9x9 1-2\"";
    let [name, size, digits] = words else { return Err(FORM.to_owned()) };
    let (rows, columns) = size.split_once(['x', 'X']).ok_or(FORM)?;
    let last = format!("{name}.r{rows}c{columns}").parse().map_err(|_| FORM)?;
    puzzle.add_extra_cells(last, digit_range(digits)?).map_err(|error| format!("extra: {error}"))
}

/// Applies a line such as `marks r4c7 1 2 5`, which limits a cell to those digits.
fn marks(puzzle: &mut Puzzle, words: &[&str]) -> Result<(), String> {
    let (cell, numbers) = words.split_first().ok_or("marks: expected a cell, then its digits")?;
    let digit = |word: &&str| {
        let value = word.parse().map_err(|_| format!("marks: {} is not a number", quoted(word)))?;
        puzzle.shape().digit(value).map_err(|error| format!("marks: {error}"))
    };
    let digits: Digits = numbers.iter().map(digit).collect::<Result<_, _>>()?;
    cell.parse()
        .and_then(|cell| puzzle.restrict(cell, digits))
        .map_err(|error| format!("marks: {error}"))
}

impl Puzzle {
    /// The text of a rules file, which keeps everything about the puzzle.
    pub fn to_rules(&self, symbols: &Symbols) -> String {
        format!("satdoku 1\n{}", self.rules_below_header(symbols))
    }

    pub(super) fn rules_below_header(&self, symbols: &Symbols) -> String {
        let shape = self.shape();
        let mut lines = Vec::new();
        if !shape.is_usual() || !shape.has_boxes() {
            lines.push(format!("box {shape}"));
        }
        if let Some(alphabet) = symbols
            .alphabet(shape)
            .filter(|alphabet| shape.has_usual_digits() && !b"123456789".starts_with(alphabet))
        {
            lines.push(format!("symbols {}", String::from_utf8_lossy(alphabet)));
        }
        lines.push(
            self.frame(|cell| self.givens().spell(cell, symbols), |_, text| text)
                .trim_end()
                .to_owned(),
        );
        lines.extend(
            self.marked_cells().map(|(cell, digits)| Clue::Marks(cell, digits).to_string()),
        );
        lines.extend(self.rule_lines());
        lines.join("\n") + "\n"
    }

    /// The lines that state other digits, extra cells, the irregular regions and the variant rules.
    pub(super) fn rule_lines(&self) -> Vec<String> {
        let region = |cells: &Vec<Cell>| {
            cells.iter().fold("region".to_owned(), |line, cell| format!("{line} {cell}"))
        };
        let regions = match self.irregular_regions() {
            Some([]) => vec!["no-regions".to_owned()],
            regions => regions.unwrap_or_default().iter().map(region).collect(),
        };
        self.frame_lines()
            .into_iter()
            .chain(regions)
            .chain(self.rules().iter().map(ToString::to_string))
            .collect()
    }
}
