//! Reads one puzzle of a rules file, from its header up to the next header or the end.

use super::{
    SETTINGS, TEXT_VERSION, TextLine, apply, content, is_later_keyword, keyword, names_a_cell,
    read_settings, with_digits,
};
use crate::{
    format::{
        Passage, ReadError, Record,
        document::{Drawn, Input},
        limits, quoted,
    },
    puzzle::{Grid, Puzzle},
};

/// Whether the line is `satdoku` and a version number, even one that we cannot read.
pub fn is_header(line: &str) -> bool {
    let mut words = content(line).split_whitespace();
    words.next().is_some_and(|name| name.eq_ignore_ascii_case("satdoku"))
        && words.next().is_some_and(|version| version.starts_with(char::is_numeric))
        && words.next().is_none()
}

/// Reads the puzzle that `header` opens.
pub fn read_file(
    header: &Passage,
    input: &mut dyn Input,
    records: &mut Vec<Record>,
) -> Result<(), ReadError> {
    let header = header.plain();
    let body = Body::under(&header, input)?;
    let read = read_body(&header, &body, input);
    records.push(Record::or_invalid(header.line, read));
    Ok(())
}

/// The lines between one header and the next.
#[derive(Default)]
struct Body {
    /// The settings, the grid and the rules, without their comments.
    lines: Vec<Passage>,
    /// The title, the author and the unapplied parts, exactly as they were typed.
    text_lines: Vec<Passage>,
    has_comments: bool,
}

impl Body {
    fn under(header: &Passage, input: &mut dyn Input) -> Result<Self, ReadError> {
        /// Each line counts for this many more bytes, so that millions of short lines also reach
        /// the limit.
        const OVERHEAD: usize = 128;

        let mut body = Self { has_comments: header.contains('#'), ..Self::default() };
        let mut size = 0;
        while let Some(typed) = input.peek()? {
            let line = typed.plain();
            if is_header(&line) {
                break;
            }
            input.next()?;
            size += line.len() + OVERHEAD;
            if size > limits::DOCUMENT {
                return Err(header.error(header, limits::exceeded("this puzzle", limits::DOCUMENT)));
            }
            if TextLine::parse(&typed).is_some() {
                body.text_lines.push(typed.truncated(typed.len()));
                continue;
            }
            body.has_comments |= line.contains('#');
            if !content(&line).is_empty() {
                body.lines.push(line.truncated(line.find('#').unwrap_or(line.len())));
            }
        }
        Ok(body)
    }
}

fn read_body(header: &Passage, body: &Body, input: &dyn Input) -> Result<Record, ReadError> {
    check_version(header)?;
    let mut record = read_puzzle(header, &body.lines, input)?;
    record.add_text_lines(&body.text_lines)?;
    if body.has_comments {
        record.notes().has_unread_parts = true;
    }
    Ok(record)
}

fn check_version(header: &Passage) -> Result<(), ReadError> {
    let version = content(header).split_whitespace().nth(1).unwrap_or("1");
    if ["1", TEXT_VERSION].contains(&version) {
        return Ok(());
    }
    let problem = format!(
        "this release reads \"satdoku 1\" and \"satdoku {TEXT_VERSION}\", not version {}",
        quoted(version)
    );
    Err(header.error(version, problem))
}

fn read_puzzle(header: &Passage, body: &[Passage], input: &dyn Input) -> Result<Record, ReadError> {
    let mut settings = input.settings();
    let size = read_settings(body, &mut settings)?;
    let lines: Vec<&Passage> =
        body.iter().filter(|line| !SETTINGS.contains(&keyword(line).as_str())).collect();
    let shape = settings.shape.or(size).map(|shape| with_digits(shape, settings.digits.as_ref()));
    let before_rules = lines
        .iter()
        .take_while(|line| !names_a_cell(line) && !is_later_keyword(&keyword(line)))
        .count();
    let (mut record, rules) = match (input.read_grid(&lines[..before_rules], settings)?, shape) {
        (Some(Drawn { record, line_count }), _) => (record, &lines[line_count..]),
        (None, Some(shape)) => (Record::new(0, Ok(Puzzle::new(Grid::empty(shape)))), &lines[..]),
        (None, None) => {
            let problem = "expected a grid after this line, or \"size 9\" for an empty one";
            return Err(header.error(header.end(), problem));
        }
    };
    record.amend(|puzzle| {
        if size.is_some_and(|size| size.size() != puzzle.shape().size()) {
            let problem = "the size line does not agree with the grid or its boxes";
            return Err(header.error(header, problem));
        }
        let texts: Vec<&str> = rules.iter().map(|line| line.trim()).collect();
        apply(puzzle, &texts).map_err(|(index, problem)| rules[index].error(texts[index], problem))
    });
    Ok(record)
}
