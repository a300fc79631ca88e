//! Reads one puzzle of a rules file from the stream of lines.
//!
//! It collects the lines from one `satdoku 1` header up to the next, drops the comments, and hands
//! them to the parser in `format::rules`. The grid among them may be drawn in any text layout, so
//! this module also supplies the function that reads it.

use super::{
    cells::Context,
    classify::{Kind, classify},
    grid::{self, Entry, Setting},
    line,
    lines::Lines,
    options::ReadOptions,
};
use crate::format::{
    Passage, ReadError, Record, limits,
    rules::{self, Settings, TextLine, content, is_header},
};

/// Reads the puzzle that `header` opens, up to the next header or the end.
pub fn read(header: &Passage, lines: &mut Lines<'_>, outer: &Context) -> Result<Record, ReadError> {
    let options = &outer.options;
    let mut body = Vec::new();
    let mut text_lines = Vec::new();
    let mut size = 0;
    let mut has_comments = header.contains('#');
    while let Some(typed) = lines.peek()?.filter(|line| !is_header(&line.plain())) {
        lines.next()?;
        let line = typed.plain();
        // Add a fixed overhead for each line, so that millions of short lines also reach the limit.
        size += line.len() + 128;
        if size > limits::DOCUMENT {
            return Err(header.error(header, limits::exceeded("this puzzle", limits::DOCUMENT)));
        }
        if TextLine::parse(&typed).is_some() {
            text_lines.push(typed.truncated(typed.len()));
            continue;
        }
        has_comments |= line.contains('#');
        if !content(&line).is_empty() {
            body.push(line.truncated(line.find('#').unwrap_or(line.len())));
        }
    }
    let settings = Settings {
        shape: options.shape,
        symbols: options.symbols.clone(),
        digits: outer.digits.clone(),
    };
    let read =
        rules::read(header, &body, settings, |lines, Settings { shape, symbols, digits }| {
            let kinds = lines.iter().map(|&line| (classify(line, symbols.as_ref()), line));
            let drawing: Vec<_> = kinds
                .take_while(|(kind, _)| matches!(kind, Kind::Row | Kind::Border | Kind::Puzzle))
                .collect();
            let context = &mut Context::new(ReadOptions { shape, symbols, ..options.clone() })
                .with_digits(digits);
            context.is_declared = true;
            match drawing[..] {
                [] => Ok(None),
                [(Kind::Puzzle, line)] => Ok(Some((line::read_text(line, line, context)?, 1))),
                _ => Ok(Some((read_grid(&drawing, context)?, drawing.len()))),
            }
        });
    let read = read.and_then(|mut record| {
        record.add_text_lines(&text_lines)?;
        if has_comments {
            record.notes().has_unread_parts = true;
        }
        Ok(record)
    });
    Ok(Record::or_invalid(header.line, read))
}

fn read_grid(drawing: &[(Kind, &Passage)], context: &mut Context) -> Result<Record, ReadError> {
    let surplus = |line: &Passage| {
        line.error(
            line.trim(),
            "expected one grid and then rules; another puzzle starts with \"satdoku 1\"",
        )
    };
    let entry =
        |&(kind, line): &(Kind, &Passage)| Entry::new(kind, line).ok_or_else(|| surplus(line));
    let entries: Vec<Entry> = drawing.iter().map(entry).collect::<Result<_, _>>()?;
    let mut records = Vec::new();
    let mut used = 0;
    while used < entries.len() {
        let start = drawing[used].1;
        used += grid::read_first(
            &entries[used..],
            Setting { is_whole: true, follows_lines: false },
            context,
            &mut records,
        );
        if records.len() > 1 && records[0].puzzle().is_ok() {
            return Err(surplus(start));
        }
    }
    records.into_iter().next().ok_or_else(|| surplus(drawing[0].1))
}
