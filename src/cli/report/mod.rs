//! Results as text, JSON and CSV.

mod csv;
mod fields;
mod grids;
mod page;

use anyhow::{Result, bail};
use clap::ValueEnum;
use satdoku::{Puzzle, Record};

pub use fields::Field;
pub use page::{Entry, Page, Sheet};

use crate::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Grid,
    Line,
    Array,
    Candidates,
    Json,
    Csv,
    Rules,
    Svg,
}

impl Format {
    pub const ALL: &[Self] =
        &[Self::Grid, Self::Line, Self::Array, Self::Candidates, Self::Json, Self::Csv, Self::Rules, Self::Svg];
    /// The formats of a result that is not a grid.
    pub const WITHOUT_GRID: &[Self] = &[Self::Grid, Self::Line, Self::Json, Self::Csv];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn has_fields(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }
}

/// What a command prints.
#[derive(Clone, Copy)]
pub struct Report {
    pub command: &'static str,
    pub formats: &'static [Format],
    /// The names of its results, which head their CSV columns.
    pub results: &'static [&'static str],
    pub has_totals: bool,
    pub subject: Subject,
}

/// What a command says about each puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// A verdict or a count, which is one line in any format.
    Word,
    /// A grid, or an account with one.
    Grid,
    /// Another puzzle, which takes the place of the one that was read.
    Puzzle,
}

impl Report {
    pub fn check(&self, format: Option<Format>) -> Result<()> {
        let Some(format) = format.filter(|format| !self.formats.contains(format)) else { return Ok(()) };
        let names: Vec<String> = self.formats.iter().map(|format| format.name()).collect();
        bail!(
            "the result of {} cannot be written as {}; choose one of {}",
            self.command,
            format.name(),
            names.join(", ")
        )
    }
}

/// What is fixed for a whole run's output.
pub struct Layout {
    pub report: Report,
    pub format: Format,
    pub several: bool,
    pub names_files: bool,
    is_terminal: bool,
    has_colour: bool,
    columns: csv::Columns,
}

impl Layout {
    /// `model` is the record whose columns head CSV output.
    pub fn new(report: Report, format: Option<Format>, several: bool, model: Option<&Record>, output: &Output) -> Self {
        let format = format.unwrap_or(if several { Format::Line } else { Format::Grid });
        let is_terminal = output.is_terminal();
        Self {
            report,
            format,
            several,
            names_files: false,
            is_terminal,
            has_colour: is_terminal && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never,
            columns: csv::Columns::of(model.filter(|_| format == Format::Csv), report.results),
        }
    }

    pub fn header(&self) -> Vec<u8> {
        if self.format == Format::Csv { self.columns.header(self.is_terminal) } else { Vec::new() }
    }
}

/// `rules applied: anti-knight, 12 cage`, for a variant.
pub fn rules_applied(puzzle: &Puzzle) -> Option<String> {
    let mut kinds: Vec<(&str, usize)> = Vec::from_iter(puzzle.irregular_regions().map(|_| ("irregular regions", 1)));
    for keyword in puzzle.rules().iter().map(|rule| rule.kind().keyword()) {
        match kinds.iter_mut().find(|(known, _)| *known == keyword) {
            Some((_, count)) => *count += 1,
            None => kinds.push((keyword, 1)),
        }
    }
    let name = |&(keyword, count): &(&str, usize)| {
        if count == 1 { keyword.to_owned() } else { format!("{keyword} ({count})") }
    };
    puzzle.is_variant().then(|| format!("rules applied: {}", kinds.iter().map(name).collect::<Vec<_>>().join(", ")))
}

/// `1 cell`, `2 cells`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
