//! Tells what kind of statement a line of a rules file is.
//!
//! Only the first word is looked at here. What the other words mean may depend on the grid, as the
//! digits of `marks r1c1 1 2` do, so they are read when the line is applied.

use crate::{
    format::Problem,
    puzzle::{Cell, Layout, Rule, RuleKind, Shape},
};

/// The suffix of a negative rule, such as `no-xv`, that does not apply to neighbours with a dot, an
/// X or a V between them.
pub const EXCEPT_MARKED: &str = "except marked";

/// What the first word of a line makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Setting(Setting),
    /// `marks` limits a cell to some digits.
    Marks,
    /// `region` lists the cells of one irregular region.
    Region,
    /// `no-regions` takes the boxes away.
    NoRegions,
    /// `extra` adds cells outside the grid.
    Extra,
    /// `no-rows-or-columns` lets digits repeat in a row or a column.
    FreeLines,
    /// The keyword of a rule, with the version of the format that brought it.
    Rule {
        version: u64,
    },
    /// A word such as `r1c1=5`, which is no keyword, but a common mistake.
    Given,
    Unknown,
}

/// A line that says how to read the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Size,
    Box,
    Layout,
    Symbols,
    Digits,
}

impl Setting {
    /// The settings in the order in which they are read, wherever their lines stand.
    pub const ALL: [Self; 5] = [Self::Size, Self::Box, Self::Layout, Self::Symbols, Self::Digits];

    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Box => "box",
            Self::Layout => "layout",
            Self::Symbols => "symbols",
            Self::Digits => "digits",
        }
    }
}

impl Keyword {
    /// The keyword that a line starts with, in any letter case.
    pub fn of(line: &str) -> Self {
        let word = first_word(line).to_ascii_lowercase();
        if let Some(setting) = Setting::ALL.into_iter().find(|setting| setting.name() == word) {
            return Self::Setting(setting);
        }
        if let Some(kind) = RuleKind::all().find(|kind| kind.keyword() == word) {
            return Self::Rule { version: kind.definition().version };
        }
        if word.split_once('=').is_some_and(|(cell, _)| Cell::coordinates(cell).is_some()) {
            return Self::Given;
        }
        match word.as_str() {
            "marks" => Self::Marks,
            "region" => Self::Region,
            "no-regions" => Self::NoRegions,
            "extra" => Self::Extra,
            "no-rows-or-columns" => Self::FreeLines,
            _ => Self::Unknown,
        }
    }

    /// Whether the keyword came after version 1. Such a word, like `count` or `all`, may start the
    /// title of an older file.
    pub fn is_later(self) -> bool {
        matches!(self, Self::Extra | Self::FreeLines | Self::Rule { version: 2.. })
    }
}

/// A line without its comment, and with its keyword recognised.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) keyword: Keyword,
    /// The line's number in its file or list, from 1.
    pub(super) number: u64,
}

/// What is wrong with a line.
pub struct LineError<'a> {
    pub number: u64,
    /// The slice of the line at which the fault starts.
    pub part: &'a str,
    pub problem: Problem,
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, number: u64) -> Self {
        Self { text, keyword: Keyword::of(text), number }
    }

    /// The lines of a list, such as a JSON field holds.
    pub fn list(texts: &'a [String]) -> Vec<Self> {
        texts.iter().zip(1..).map(|(text, number)| Self::new(text, number)).collect()
    }

    pub fn is_about_regions(&self) -> bool {
        matches!(self.keyword, Keyword::Region | Keyword::NoRegions)
    }

    pub fn is_setting(&self) -> bool {
        matches!(self.keyword, Keyword::Setting(_))
    }

    /// The text after the keyword. If there is none, this is the empty slice at the line's end.
    pub(super) fn arguments(&self) -> &'a str {
        let text = self.text.trim();
        text[first_word(text).len()..].trim_start()
    }

    /// An error at the start of the line.
    pub(super) fn error(&self, problem: impl Into<Problem>) -> LineError<'a> {
        LineError { number: self.number, part: self.text, problem: problem.into() }
    }

    /// An error in what follows the keyword.
    pub(super) fn error_in_arguments(&self, problem: impl Into<Problem>) -> LineError<'a> {
        LineError { part: self.arguments(), ..self.error(problem) }
    }
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// The line without its `#` comment and surrounding spaces.
pub fn content(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

pub fn names_a_cell(text: &str) -> bool {
    text.split([' ', '\t', '-', '*', ',', '=']).any(|word| Cell::coordinates(word).is_some())
}

/// Whether a line outside a rules file is meant as a rule.
///
/// A title may start with a keyword too. So a line that names no cell counts only if it is a whole
/// statement in lower case: `anti-knight` is a rule, and `Anti-Knight` is a title.
pub fn is_rule_line(text: &str) -> bool {
    let text = content(text);
    let is_lower_case = !first_word(text).contains(|c: char| c.is_ascii_uppercase());
    let is_bare_keyword = is_lower_case && text == first_word(text);
    match Keyword::of(text) {
        Keyword::Setting(Setting::Box) => {
            text.strip_prefix("box ").is_some_and(|shape| shape.trim().parse::<Shape>().is_ok())
        }
        Keyword::Setting(Setting::Layout) => {
            text.strip_prefix("layout ").is_some_and(|layout| layout.parse::<Layout>().is_ok())
        }
        Keyword::Marks | Keyword::Region => names_a_cell(text),
        Keyword::NoRegions => is_bare_keyword || names_a_cell(text),
        Keyword::FreeLines => is_bare_keyword,
        // Words such as "count" and "all" are common in titles, so the whole line must parse.
        Keyword::Rule { version: 2.. } => {
            is_lower_case
                && text.parse::<Rule>().is_ok_and(|rule| rule.named_cells().next().is_some())
        }
        Keyword::Rule { .. } => (is_lower_case && is_whole_grid_rule(text)) || names_a_cell(text),
        Keyword::Setting(_) | Keyword::Extra | Keyword::Given | Keyword::Unknown => false,
    }
}

fn is_whole_grid_rule(text: &str) -> bool {
    let rule = text.trim_end_matches(EXCEPT_MARKED).parse::<Rule>();
    rule.is_ok_and(|rule| rule.kind().is_whole_grid())
}
