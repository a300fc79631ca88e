//! Reads grids that are written with one row on each line.
//!
//! The input is a run: consecutive rows, borders and empty lines. Grids are cut from its front, one
//! at a time. Each [`Style`] of splitting a row into cells is tried, with and without row and
//! column labels, and the first reading that makes a valid square is taken. If none does, the
//! reading that came closest gives the error. Only its rows are consumed, so the grids after it can
//! still be read.

mod board;
mod entry;
mod frame;
mod rows;
mod sheet;
mod style;

pub use entry::Entry;

use super::{
    cells::{Context, Token},
    classify::Kind,
    line,
    options::InputFormat,
    words::{BARS, is_number, words},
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
    let first = &entries[0].text;
    if let Some((record, used)) = board::read_first(entries, context) {
        records.push(record);
        return used;
    }
    let may_be_line = context.options.format != Some(InputFormat::Grid);
    if may_be_line && starts_with_one_line_puzzle(entries, setting, context) {
        if entries[0].kind == Kind::Row {
            let (record, _) = line::read(first, context);
            records.push(record);
        }
        return 1;
    }

    let nearest = match try_readings(entries, setting, context) {
        Ok((record, used)) => {
            records.push(record);
            return used;
        }
        Err(Some(miss)) if miss.nearness == CERTAIN => {
            records.push(Draft::new(first.line, Err(miss.error)));
            return miss.used;
        }
        Err(nearest) => nearest,
    };

    let segment = style::first_segment(entries).count();
    // A short number alone is the count that some files put above their list of puzzles. Skip it.
    let is_short_number = is_number(first.trim()) && first.trim().len() < 9;
    if segment == 1 && is_short_number && !setting.follows_lines {
        return 1;
    }
    let (error, used) = match nearest {
        Some(miss) => (miss.error, miss.used),
        None => {
            let problem = "expected a row of 4 to 64 cells, with . for an empty one";
            (first.error(first.trim_start(), problem), segment)
        }
    };
    records.push(Draft::new(first.line, Err(error)));
    used.max(1)
}

/// Tries the readings in turn, and returns the first record and the number of entries used. If none
/// gives a record, the error is the miss that came closest, if any reading got that far.
fn try_readings(
    entries: &[Entry],
    setting: Setting,
    context: &mut Context,
) -> Result<(Draft, usize), Option<Miss>> {
    let mut nearest: Option<Miss> = None;
    for &blank_rows in frame::readings_of_strokes(entries) {
        for style in Style::candidates(entries) {
            let rows = Rows::new(entries, style, blank_rows, setting.is_whole);
            for labels in Labels::ALL {
                let miss = match read_square(&rows, labels, context) {
                    None => continue,
                    Some(Ok(found)) => return Ok(found),
                    Some(Err(miss)) => miss,
                };
                if miss.nearness == CERTAIN {
                    return Err(Some(miss));
                }
                if nearest.as_ref().is_none_or(|best| miss.nearness > best.nearness) {
                    nearest = Some(miss);
                }
            }
        }
    }
    Err(nearest)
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
    let drawn = frame::drawn_shape(&square, rows.entries, rows.style);
    match context.read(&tokens, drawn) {
        Ok(record) => Some(Ok((record, square.used))),
        Err(error) => {
            let natural = square.cells.iter().filter(|row| rows.style.is_natural(row)).count();
            Some(Err(Miss { error, used: square.used, nearness: (true, natural) }))
        }
    }
}

/// Whether the first entry is a whole puzzle on one line, and not a row of a grid. Sixteen
/// characters, for example, may be a 4x4 or one row of a 16x16.
fn starts_with_one_line_puzzle(entries: &[Entry], setting: Setting, context: &Context) -> bool {
    let is_plain_row = |entry: &&Entry| entry.kind == Kind::Row && !entry.text.contains(BARS);
    let filled = entries.iter().filter(|entry| entry.kind != Kind::Empty);
    let mut lines = filled.take_while(is_plain_row).map(tokens_of);
    let Some(first) = lines.next() else { return false };
    let width = first.len();
    if context.board.is_some() && context.board_for(&first).is_some() {
        return true;
    }
    if line::square_side(width).is_some() && !is_four_groups_of_marks(&entries[0].text) {
        let mut alike = vec![first];
        alike.extend(lines.take(width - 1).filter(|line| line.len() == width));
        if !are_rows_of_one_grid(&alike, width, context) {
            return true;
        }
    }
    // A wide line is no row if a small puzzle of another width follows it.
    if let Some(next) = entries.get(1) {
        let next = tokens_of(next);
        if width > 9 && next.len() != width && !line::are_rows(&[next]) {
            return true;
        }
    }
    // Among one-line puzzles, a line with too few rows after it to make a grid is a damaged puzzle.
    let rows = entries.iter().filter(|entry| entry.kind == Kind::Row).take(width).count();
    let has_too_few_rows = rows == 1 || (width > 12 && rows < width);
    setting.follows_lines && has_too_few_rows
}

/// The cells that an entry has if it is a puzzle on one line.
fn tokens_of(entry: &Entry) -> Vec<Token<'_>> {
    line::tokens(&entry.text, &entry.text)
}

/// Whether the line is four groups of pencil marks. Four groups of four could be the rows of a
/// solved 4x4, but not if a group repeats.
fn is_four_groups_of_marks(text: &str) -> bool {
    let groups: Vec<&str> = words(text).collect();
    groups.len() == 4
        && groups.iter().all(|group| is_number(group) && !group.contains('0'))
        && (1..4).any(|k| groups[..k].contains(&groups[k]))
}

/// Whether lines of `width` cells are the rows of one grid, given what the caller has stated.
fn are_rows_of_one_grid(lines: &[Vec<Token<'_>>], width: usize, context: &Context) -> bool {
    if let Some(board) = context.board {
        return [board.columns(), board.size()].contains(&width);
    }
    let size_by_shape = context.options.shape.map(Shape::size);
    let size_by_symbols = context.options.symbols.as_ref().and_then(Symbols::count);
    if let Some(size) = size_by_shape.or(size_by_symbols) {
        return size == width;
    }
    match &context.digits {
        // Large digits say nothing here. One grid needs all its rows, and digits enough to fill
        // them.
        Some(digits) => lines.len() == width && (digits.len() >= width || context.is_declared),
        None => line::are_rows(lines),
    }
}
