//! Results as text, JSON and CSV.

mod csv;
mod fields;
mod grids;
mod page;

use anyhow::{Result, bail};
use clap::ValueEnum;
use satdoku::{Puzzle, Record};

pub use fields::{Field, plain_text};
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

    /// Lists only those formats in the help. The others still parse, to be refused with a reason.
    pub fn help_without_grid(format: clap::Arg) -> clap::Arg {
        let names: Vec<String> = Self::WITHOUT_GRID.iter().map(|format| format.name()).collect();
        let help = format.get_help().map(ToString::to_string).unwrap_or_default();
        format.hide_possible_values(true).help(format!("{help} [possible values: {}]", names.join(", ")))
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Whether the record's columns and variant rules survive in this format.
    fn keeps_all_of(self, record: &Record) -> bool {
        let keeps_columns = self.has_fields() || record.columns().len() <= 1;
        keeps_columns && (matches!(self, Self::Json | Self::Rules) || !record.puzzle().is_ok_and(Puzzle::is_variant))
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
    pub replaces_input: bool,
    is_terminal: bool,
    has_colour: bool,
    columns: csv::Columns,
}

impl Layout {
    /// `model` is the record whose columns head CSV output.
    pub fn new(report: Report, format: Option<Format>, several: bool, model: Option<&Record>, output: &Output) -> Self {
        if format.is_none() {
            output.warn_of_extension(&["json", "csv", "svg"]);
        }
        let format = format.unwrap_or(if several { Format::Line } else { Format::Grid });
        let is_terminal = output.is_terminal();
        Self {
            report,
            format,
            several,
            names_files: false,
            replaces_input: false,
            is_terminal,
            has_colour: is_terminal && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never,
            columns: csv::Columns::of(model.filter(|_| format == Format::Csv), report.results),
        }
    }

    /// Whether the output is only words about the puzzles.
    pub fn keeps_no_puzzle(&self) -> bool {
        self.report.subject == Subject::Word && !self.format.has_fields()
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
