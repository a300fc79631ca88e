//! The `explain` command, which prints a [`Lesson`] on how one puzzle is solved.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::PossibleValue;
use satdoku::{
    Cell, Encoding, Lesson, Puzzle, Record, Stop,
    cnf::{Focus, Strategy},
    internal::counted,
};
use serde_json::{Map, Value, json};

use crate::cli::{
    advice,
    driver::drive,
    input,
    message::Failure,
    options::{Destination, Input, Work, choice},
    output::Output,
    print::{
        Format, Gist, Page,
        json::{self, End, Line},
    },
    progress::Extent,
    status::Status,
    terminal,
};

/// How to see the steps that a summary leaves out.
const ADVICE: &str = "--all tells them";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Which clauses state the rules
    #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL))]
    encoding: Encoding,
    /// Carry on where propagation stops: decisions, conflicts, and with cdcl learned clauses
    #[arg(long, value_name = "STRATEGY", conflicts_with = "cell")]
    #[arg(value_parser = choice(Strategy::ALL))]
    search: Option<Strategy>,
    /// Which conflict --format dot draws [default: 1]
    #[arg(long, value_name = "N")]
    conflict: Option<usize>,
    /// Tell every placement, failed literal, conflict and round
    #[arg(long, conflicts_with = "cell")]
    all: bool,
    /// Tell only why each candidate of this cell, such as r4c7, stands or falls
    #[arg(long)]
    cell: Option<Cell>,
    /// Write an interactive page that works offline
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "cell", "format", "path"])]
    html: Option<PathBuf>,
    /// Words, every step as data, or a conflict's implication graph for Graphviz
    #[arg(long, short, help_heading = "Output", default_value = "text")]
    #[arg(value_parser = [PossibleValue::new("text").alias("grid"), "json".into(), "dot".into()])]
    format: String,
    #[command(flatten)]
    destination: Destination,
}

/// How to print a lesson.
#[derive(Clone, Copy)]
enum Telling {
    Text(Focus),
    /// As every step in JSON.
    Json,
    /// As a page that works offline.
    Html,
    /// As the implication graph of the conflict with this number, for Graphviz.
    Dot(usize),
}

impl Arguments {
    fn telling(&self, puzzle: &Puzzle) -> Result<Telling> {
        if self.cell.is_some() && matches!(self.format.as_str(), "json" | "dot") {
            bail!("--cell chooses what is told in words; json always has every step");
        }
        if self.format == "dot" {
            return Ok(Telling::Dot(self.conflict.unwrap_or(1)));
        }
        if self.conflict.is_some() {
            bail!("--conflict chooses what --format dot draws");
        }
        if let Some(cell) = self.cell {
            if !puzzle.shape().contains(cell) {
                bail!("{cell} is outside the {}", puzzle.shape().noun());
            }
            return Ok(Telling::Text(Focus::Cell(cell)));
        }
        Ok(if self.html.is_some() {
            Telling::Html
        } else if self.format == "json" {
            Telling::Json
        } else if self.all {
            Telling::Text(Focus::Everything)
        } else {
            Telling::Text(Focus::Summary)
        })
    }
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Input { sources, reading } = &arguments.input;
    let (record, puzzle) = input::only(sources, reading, "explain")?;
    let telling = arguments.telling(&puzzle)?;

    let path = arguments.destination.path.as_deref();
    let output = Output::open_beside(arguments.html.as_deref().or(path), sources)?;
    if path.and_then(Path::extension).is_some_and(|extension| extension == "html") {
        terminal::warn("--output writes text; --html FILE writes the page");
    } else if matches!(telling, Telling::Text(_) | Telling::Html) {
        output.warn_of_extension(&["json", "dot"]);
    }
    let file = sources.iter().find(|source| source.is_file());
    let name = file.and_then(|file| file.file_stem()).map(|name| name.to_string_lossy());
    let title = record.title().or(name.as_deref());
    let search = match telling {
        // There are conflicts to draw only in a search.
        Telling::Dot(_) => Some(arguments.search.unwrap_or_default()),
        _ => arguments.search,
    };

    drive(work.printer(Some(Format::Grid)), output, Extent::Unknown, |printer, deliver| {
        // One time limit covers the lesson and the other encodings on its page.
        let solver = work.solver().started();
        let symbols = record.symbols();
        let lesson = Lesson::with_search(&puzzle, symbols, arguments.encoding, search, &solver);
        check(&lesson, telling)?;
        let layout = printer.own_layout(false);
        Ok(printer.run([()].into_iter(), &layout, deliver, |(), emit| {
            let mut page = Page::new(&layout, "", emit);
            page.begin(1, Some(&record), symbols);
            tell(&mut page, &lesson, &record, telling, title);
            page.send();
        }))
    })
}

/// Refuses a lesson that has nothing to tell.
fn check(lesson: &Lesson<'_>, telling: Telling) -> Result<(), Failure> {
    if let Some(stop @ Stop::TooLarge) = lesson.stop() {
        return Err(Failure::new(stop.to_string()));
    }
    if let Telling::Dot(number) = telling
        && lesson.to_dot(number).is_none()
        && lesson.is_complete()
    {
        let count = (1..number).take_while(|&earlier| lesson.to_dot(earlier).is_some()).count();
        let conflicts = counted(count, "conflict");
        return Err(Failure::new(format!(
            "there is no conflict {number}: the search has {conflicts}"
        )));
    }
    Ok(())
}

fn tell(
    page: &mut Page<'_>,
    lesson: &Lesson<'_>,
    record: &Record,
    telling: Telling,
    title: Option<&str>,
) {
    let gist = Gist::Verdict(lesson.verdict());
    let mut stop = lesson.stop().cloned();
    match telling {
        Telling::Text(focus) => {
            page.write(&lesson.to_text_with_advice(focus, ADVICE));
            if record.is_partial() {
                page.write("\n");
                page.write_gist(gist);
            }
        }
        Telling::Dot(number) => page.write(&lesson.to_dot(number).unwrap_or_default()),
        Telling::Html => {
            let proviso = record.is_partial().then(|| gist.sentence(record));
            let (html, page_stop) = lesson.page_and_stop(title, proviso.as_deref());
            page.write(&html);
            stop = page_stop;
        }
        Telling::Json if record.is_partial() => {
            write_json(page, record, gist.fields(lesson).into())
        }
        Telling::Json => write_json(page, record, json!(lesson)),
    }
    let undecodable = memchr::memmem::find(&page.out, "\u{fffd}".as_bytes());
    page.totals.has_undecodable_text = undecodable.is_some();
    page.raise(Status::unless_solvable(lesson.verdict()));
    page.qualify(gist, matches!(telling, Telling::Text(_)));
    if let Some(stop) = stop {
        page.stopped(&stop, "so the lesson stops early");
    }
}

fn write_json(page: &mut Page<'_>, record: &Record, result: Value) {
    let warnings: Vec<String> = record.warnings().iter().map(advice::warning).collect();
    let entry = Line {
        index: 1,
        file: None,
        line: Some(record.line()),
        id: record.id(),
        title: record.title(),
        author: record.author(),
        puzzle: record.puzzle().ok(),
        unapplied: record.unapplied(),
        columns: Map::new(),
        end: End { result, warnings: &warnings },
    };
    json::write(&mut page.out, &entry);
    page.write("\n");
}
