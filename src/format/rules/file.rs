//! Reads one puzzle of a rules file, from its header up to the next header or the end.

use super::{
    apply::apply,
    line::{Line, LineError, content, names_a_cell},
    settings::with_digits,
    text_line::TextLine,
    write::LATEST_VERSION,
};
use crate::{
    format::{
        Draft, Passage, ReadError,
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
    records: &mut Vec<Draft>,
) -> Result<(), ReadError> {
    let header = header.plain();
    let body = Body::under(&header, input)?;
    let read = read_body(&header, &body, input);
    records.push(Draft::or_invalid(header.line, read));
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

fn read_body(header: &Passage, body: &Body, input: &dyn Input) -> Result<Draft, ReadError> {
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
    if ["1", LATEST_VERSION].contains(&version) {
        return Ok(());
    }
    let problem = format!(
        "this release reads \"satdoku 1\" and \"satdoku {LATEST_VERSION}\", not version {}",
        quoted(version)
    );
    Err(header.error(version, problem))
}

fn read_puzzle(header: &Passage, body: &[Passage], input: &dyn Input) -> Result<Draft, ReadError> {
    let placed = |error: LineError<'_>| {
        let passage = body.iter().find(|passage| passage.line == error.number).unwrap_or(header);
        passage.error(error.part, error.problem)
    };
    let all: Vec<Line<'_>> = body.iter().map(|line| Line::new(line.trim(), line.line)).collect();
    let mut settings = input.settings();
    settings.read(&all).map_err(placed)?;
    let size = settings.size;
    let shape = settings.whole_shape().map_err(|error| header.error(header, error))?;
    let shape = shape.map(|shape| with_digits(shape, settings.digits.as_ref()));

    // Settings may stand anywhere. Of the other lines, those of the grid come first.
    let (lines, passages): (Vec<Line<'_>>, Vec<&Passage>) =
        all.into_iter().zip(body).filter(|(line, _)| !line.is_setting()).unzip();
    let may_be_grid = |line: &&Line<'_>| !names_a_cell(line.text) && !line.keyword.is_later();
    let before_rules = lines.iter().take_while(may_be_grid).count();
    let drawn = input.read_grid(&passages[..before_rules], settings)?;
    let Drawn { mut record, line_count } = match drawn {
        Some(drawn) => drawn,
        None => {
            let problem = "expected a grid after this line, or \"size 9\" for an empty one";
            let shape = shape.ok_or_else(|| header.error(header.end(), problem))?;
            let empty = Puzzle::new(Grid::empty(shape));
            Drawn { record: Draft::new(0, Ok(empty)), line_count: 0 }
        }
    };
    record.amend(|puzzle| {
        if size.is_some_and(|size| !size.has_cells_of(puzzle.shape().one_grid())) {
            let problem = "the size line does not agree with the grid or its boxes";
            return Err(header.error(header, problem));
        }
        apply(puzzle, &lines[line_count..]).map_err(placed)
    });
    Ok(record)
}
