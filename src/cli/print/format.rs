//! The formats in which results can be printed. `docs/commands.md` describes each.

use std::fmt;

use satdoku::Record;

use crate::cli::message::Failure;

/// How many puzzles one file of pages may have. Their solutions wait in memory.
const MOST_PRINTED: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Framed grids, or a table, to be read by a person.
    Grid,
    /// One line for each result.
    Line,
    /// A JSON array of cells.
    Array,
    /// A pencil-mark grid.
    Candidates,
    /// JSON Lines.
    Json,
    /// The input's own columns, and then the results.
    Csv,
    /// The rules format.
    Rules,
    /// A picture.
    Svg,
    /// f-puzzles data, one JSON document on a line.
    Fpuzzles,
    /// An address that opens the puzzle in SudokuPad.
    Link,
    /// Pages to print, with the solutions at the back.
    Html,
}

impl Format {
    /// The format that keeps a record's columns as the input had them, if it has any.
    pub fn that_keeps_columns(record: &Record) -> Option<Self> {
        if record.columns().is_empty() && !record.is_in_prompt() {
            return None;
        }
        Some(if record.is_table_row() { Self::Csv } else { Self::Json })
    }

    pub const ALL: &[Self] = &[
        Self::Grid,
        Self::Line,
        Self::Array,
        Self::Candidates,
        Self::Json,
        Self::Csv,
        Self::Rules,
        Self::Svg,
        Self::Fpuzzles,
        Self::Link,
        Self::Html,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Line => "line",
            Self::Array => "array",
            Self::Candidates => "candidates",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Rules => "rules",
            Self::Svg => "svg",
            Self::Fpuzzles => "fpuzzles",
            Self::Link => "link",
            Self::Html => "html",
        }
    }

    /// The names of the formats that pass a test, for a message.
    pub fn names_where(test: impl Fn(Self) -> bool) -> String {
        let passing = Self::ALL.iter().copied().filter(|&format| test(format));
        passing.map(Self::name).collect::<Vec<_>>().join(", ")
    }

    #[inline]
    pub fn has_fields(self) -> bool {
        matches!(self, Self::Json | Self::Csv)
    }

    /// Whether it can hold a result that is no grid, such as a verdict.
    pub fn holds_words(self) -> bool {
        matches!(self, Self::Grid | Self::Line | Self::Json | Self::Csv)
    }

    /// Whether each record gets exactly one line, which another program can wait for.
    pub fn has_line_per_record(self) -> bool {
        matches!(self, Self::Line | Self::Json | Self::Csv)
    }

    /// Whether everything about a puzzle can be read back from it.
    pub fn keeps_rules(self) -> bool {
        matches!(self, Self::Json | Self::Rules | Self::Fpuzzles | Self::Link)
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Html)
    }

    /// Refuses more puzzles than the format can hold. `has_more_than` may have to read them.
    pub fn check_room(self, has_more_than: impl FnOnce(usize) -> bool) -> Result<(), Failure> {
        let most = match self {
            Self::Svg => 1,
            Self::Html => MOST_PRINTED,
            _ => return Ok(()),
        };
        if !has_more_than(most) {
            return Ok(());
        }
        Err(Failure::new(if self == Self::Svg {
            "svg output takes one puzzle, and there are several; html makes pages of them".into()
        } else {
            format!("html output takes at most {most} puzzles, and there are more")
        }))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
