//! Reads grids that are written with one row on each line.
//!
//! The input is a run: consecutive rows, borders and empty lines. Grids are cut from its front, one
//! at a time. Each [`Style`] of splitting a row into cells is tried, with and without row and
//! column labels, and the first reading that makes a valid square is taken. If none does, the
//! reading that came closest gives the error. Only its rows are consumed, so the grids after it can
//! still be read.

mod entry;
mod frame;
mod rows;
mod sheet;
mod style;

pub use entry::Entry;

use super::{
    cells::{Context, Token, overlap},
    classify::Kind,
    line,
    options::InputFormat,
    words::{BARS, is_blank_mark, is_number, words},
};
use crate::{
    format::Draft,
    puzzle::{Shape, Symbols},
};
use rows::{CERTAIN, Labels, Miss, Rows};
use style::Style;

/// How many lines of a run to keep in view when cutting a grid from a run that has not ended yet.
pub const LOOKAHEAD: usize = 1_000;

/// What is known about the input before and after the entries.
#[derive(Clone, Copy)]
pub struct Setting {
    /// Whether the entries reach the end of the run.
    pub is_whole: bool,
    /// Whether the record before was a puzzle on one line.
    pub follows_lines: bool,
}

impl Setting {
    /// The setting of entries that have nothing before or after them.
    pub const ALONE: Self = Self { is_whole: true, follows_lines: false };
}

/// Reads the first grid of a run into `records`, and returns how many entries it used.
pub fn read_first(
    entries: &[Entry],
    setting: Setting,
    context: &mut Context,
    records: &mut Vec<Draft>,
) -> usize {
    let skipped = frame::lead_in(entries);
    if skipped > 0 {
        return skipped;
    }
    if let Some(used) = samurai_length(entries) {
        let first = &entries[0].text;
        records
            .push(Draft::new(first.line, Err(first.error(first.trim_start(), overlap::SAMURAI))));
        return used;
    }
    if context.options.format != Some(InputFormat::Grid) {
        let count = one_line_puzzles(entries, setting, context);
        records.extend(
            entries[..count]
                .iter()
                .filter(|e| e.kind == Kind::Row)
                .map(|e| line::read(&e.text, context).0),
        );
        if count > 0 {
            return count;
        }
    }

    let mut nearest: Option<Miss> = None;
    for &blank_rows in frame::readings_of_strokes(entries) {
        for style in Style::candidates(entries) {
            let rows = Rows::new(entries, style, blank_rows, setting.is_whole);
            for labels in Labels::ALL {
                match read_square(&rows, labels, context) {
                    None => {}
                    Some(Ok((record, used))) => {
                        records.push(record);
                        return used;
                    }
                    Some(Err(miss)) if miss.nearness == CERTAIN => {
                        records.push(Draft::new(entries[0].text.line, Err(miss.error)));
                        return miss.used;
                    }
                    Some(Err(miss))
                        if nearest.as_ref().is_none_or(|best| miss.nearness > best.nearness) =>
                    {
                        nearest = Some(miss)
                    }
                    Some(Err(_)) => {}
                }
            }
        }
    }

    let first = &entries[0].text;
    let segment = entries.iter().take_while(|entry| entry.kind != Kind::Empty).count();
    // A short number alone is the count that some files put above their list of puzzles. Skip it.
    if segment == 1 && is_number(first.trim()) && first.trim().len() < 9 && !setting.follows_lines {
        return 1;
    }
    let (error, used) = nearest.map_or_else(
        || {
            (
                first.error(
                    first.trim_start(),
                    "expected a row of 4 to 64 cells, with . for an empty one",
                ),
                segment,
            )
        },
        |miss| (miss.error, miss.used),
    );
    records.push(Draft::new(first.line, Err(error)));
    used.max(1)
}

/// How many entries a samurai takes up, if the run starts with one whose gaps hold no marks.
fn samurai_length(entries: &[Entry]) -> Option<usize> {
    const ROWS: usize = 21;
    let cell_count = |entry: &Entry| {
        entry.text.matches(|c: char| c.is_ascii_alphanumeric() || is_blank_mark(c)).count()
    };
    let rows = entries.iter().enumerate().filter(|(_, entry)| entry.kind == Kind::Row).take(ROWS);
    if cell_count(rows.clone().next()?.1) != 18 {
        return None;
    }
    let lengths: Vec<usize> = rows.clone().map(|(_, entry)| cell_count(entry)).collect();
    let (last, _) = rows.last()?;
    overlap::are_samurai_rows(&lengths).then_some(last + 1)
}

/// Tries one reading, and returns the record and the number of entries used. `None` if the rows are
/// not in this style, or have no such labels.
fn read_square(
    rows: &Rows<'_>,
    labels: Labels,
    context: &mut Context,
) -> Option<Result<(Draft, usize), Miss>> {
    let square = match rows.square(labels)? {
        Ok(square) => square,
        Err(miss) => return Some(Err(miss)),
    };
    let tokens: Vec<Token<'_>> = square.cells.concat();
    let read = context.read(&tokens, frame::drawn_shape(&square, rows.entries, rows.style));
    let nearness = (true, square.cells.iter().filter(|row| rows.style.is_natural(row)).count());
    Some(read.map(|record| (record, square.used)).map_err(|error| Miss {
        error,
        used: square.used,
        nearness,
    }))
}

/// Returns 1 if the first entry is a whole puzzle on one line, and 0 if it is a row of a grid.
/// Sixteen characters, for example, may be a 4x4 or one row of a 16x16.
fn one_line_puzzles(entries: &[Entry], setting: Setting, context: &Context) -> usize {
    let is_plain_row = |entry: &&Entry| entry.kind == Kind::Row && !entry.text.contains(BARS);
    let mut lines =
        entries.iter().filter(|entry| entry.kind != Kind::Empty).take_while(is_plain_row);
    let Some(first) = lines.next().map(|entry| line::tokens(&entry.text, &entry.text)) else {
        return 0;
    };
    let width = first.len();
    // Four groups of four could be the rows of a solved 4x4. If a group repeats, they are pencil
    // marks instead.
    let groups: Vec<&str> = words(&entries[0].text).collect();
    let is_marks = groups.len() == 4
        && groups.iter().all(|group| is_number(group) && !group.contains('0'))
        && (1..4).any(|k| groups[..k].contains(&groups[k]));
    if line::square_side(width).is_some() && !is_marks {
        let others = lines.take(width - 1).map(|entry| line::tokens(&entry.text, &entry.text));
        let alike: Vec<_> =
            [first].into_iter().chain(others.filter(|line| line.len() == width)).collect();
        let options = &context.options;
        let known_size =
            options.shape.map(Shape::size).or(options.symbols.as_ref().and_then(Symbols::count));
        let are_rows = match (known_size, &context.digits) {
            (Some(size), _) => size == width,
            // Large digits say nothing here. One grid needs all its rows, and digits enough to fill
            // them.
            (None, Some(digits)) => {
                alike.len() == width && (digits.len() >= width || context.is_declared)
            }
            (None, None) => line::are_rows(&alike),
        };
        if !are_rows {
            return 1;
        }
    }
    // Among one-line puzzles, a line with too few rows after it to make a grid is a damaged puzzle.
    let rows = entries.iter().filter(|entry| entry.kind == Kind::Row).take(width).count();
    let is_next_small = entries.get(1).is_some_and(|next| {
        let next = [line::tokens(&next.text, &next.text)];
        width > 9 && next[0].len() != width && !line::are_rows(&next)
    });
    usize::from(
        is_next_small || (setting.follows_lines && (rows == 1 || (width > 12 && rows < width))),
    )
}
