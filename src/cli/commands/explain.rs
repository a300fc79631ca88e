use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::ValueEnum;
use satdoku::{Cell, Encoding, Focus, Lesson};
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
        let (lesson, told) = progress::during(Extent::Unknown, None, || {
            let lesson = Lesson::new(puzzle, record.symbols(), self.encoding, &work.solver());
            let told = match self.format {
                _ if self.html.is_some() => lesson.to_html(record.title()),
                Telling::Text => lesson.to_text(focus),
                Telling::Json => {
                    let place = [("index".to_owned(), 1.into()), ("line".to_owned(), record.line().into())];
                    let fields = place.into_iter().chain(record.id().map(|id| ("id".to_owned(), id)));
                    let warnings = Some(record.warnings())
                        .filter(|all| !all.is_empty())
                        .map(|all| ("warnings".to_owned(), all.into()));
                    let fields: Map<String, Value> =
                        fields.chain(puzzle.to_json()).chain(lesson.to_json()).chain(warnings).collect();
                    format!("{}\n", Value::Object(fields))
                }
            };
            (lesson, told)
        });
        Output::write_whole(self.html.as_deref().or(self.destination.path.as_deref()), told)?;
        if !lesson.is_complete() {
            terminal::warn("incomplete: time ran out, so the lesson stops early");
            return Ok(Status::TimedOut);
        }
        Ok(Status::unless_solvable(lesson.verdict()))
    }
}
