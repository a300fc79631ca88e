use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use satdoku::{Cell, Encoding, Focus, Lesson, Puzzle, Record};
use serde_json::{Map, Value};

use crate::{
    input::Single,
    options::{Destination, Input, Work, choice},
    output::Output,
    progress::{self, Extent},
    status::Status,
    terminal,
};

/// Tell the solve clause by clause, in Sudoku words
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku explain puzzle.txt --html lesson.html")]
pub struct Explain {
    #[command(flatten)]
    input: Input,
    /// Which clauses state the rules
    #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL, Encoding::name))]
    encoding: Encoding,
    /// Tell every placement, failed literal and round
    #[arg(long, conflicts_with = "cell")]
    all: bool,
    /// Tell only why each candidate of this cell, such as r4c7, stands or falls
    #[arg(long)]
    cell: Option<Cell>,
    /// Write an interactive page that works offline
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "cell", "format", "path"])]
    html: Option<PathBuf>,
    /// Words, or every step as data
    #[arg(long, short, help_heading = "Output", default_value = "text")]
    format: Telling,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Telling {
    #[value(alias = "grid")]
    Text,
    Json,
}

impl Explain {
    pub fn run(self, work: &Work) -> Result<Status> {
        let single = Single::read(&self.input.sources, self.input.reading.options(), "explain")?;
        let (record, puzzle) = (single.record(), single.puzzle());
        let focus = match self.cell {
            Some(_) if self.format == Telling::Json => {
                bail!("--cell chooses what is told in words; json always has every step")
            }
            Some(cell) if !puzzle.shape().contains(cell) => {
                bail!("{cell} is outside the {0}x{0} grid", puzzle.shape().size())
            }
            Some(cell) => Focus::Cell(cell),
            None if self.all => Focus::Everything,
            None => Focus::Summary,
        };
        let mut output =
            Output::open_beside(self.html.as_deref().or(self.destination.path.as_deref()), &self.input.sources)?;
        if self.destination.path.as_ref().and_then(|path| path.extension()).is_some_and(|kind| kind == "html") {
            terminal::warn("--output writes text; --html FILE writes the page");
        } else if self.format == Telling::Text {
            output.warn_of_extension(&["json"]);
        }
        let (lesson, told) = progress::during(Extent::Unknown, None, || {
            let lesson = Lesson::new(puzzle, record.symbols(), self.encoding, &work.solver());
            let told = match self.format {
                _ if self.html.is_some() => lesson.to_html(record.title()),
                Telling::Text => lesson.to_text(focus),
                Telling::Json => to_json(record, puzzle, &lesson),
            };
            (lesson, told)
        });
        output.put(told.as_bytes());
        output.finish()?;
        if !lesson.is_complete() {
            terminal::warn("incomplete: time ran out, so the lesson stops early");
            return Ok(Status::TimedOut);
        }
        Ok(Status::unless_solvable(lesson.verdict()))
    }
}

fn to_json(record: &Record, puzzle: &Puzzle, lesson: &Lesson<'_>) -> String {
    let mut fields = Map::new();
    fields.insert("index".into(), 1.into());
    fields.insert("line".into(), record.line().into());
    fields.extend(record.id().map(|id| ("id".into(), id)));
    fields.extend(puzzle.to_json());
    fields.extend(lesson.to_json());
    if !record.warnings().is_empty() {
        fields.insert("warnings".into(), record.warnings().into());
    }
    terminal::inert_json(&Value::Object(fields).to_string()) + "\n"
}
