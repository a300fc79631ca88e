//! Interprets what is drawn around the cells of a grid: borders, bars and labels.
//!
//! A line such as `------+------` is a border, but `---------` may be a row of empty cells, so the
//! rows nearby are used to decide. The frame also carries information: in a 6x6, bars after every
//! third cell and borders after every second row show that the boxes are 2x3.

use super::{
    Entry,
    style::{Style, first_segment},
};
use crate::{
    puzzle::Shape,
    read::{cells::Token, classify::Kind, words::BARS},
};

/// The cells of a grid, row by row.
pub struct Square<'a> {
    pub cells: Vec<Vec<Token<'a>>>,
    /// For each row, the index of its entry in the run.
    pub entries: Vec<usize>,
    /// How many entries of the run are used up.
    pub used: usize,
}

/// How many entries come before anything that could be a row.
pub fn lead_in(entries: &[Entry]) -> usize {
    let could_be_row = |(index, entry): (usize, &Entry)| match entry.kind {
        Kind::Border => may_be_blanks(&entry.text) && uses_as_blank(&entries[index..], &entry.text),
        kind => kind == Kind::Row,
    };
    let first = entries.iter().enumerate().position(could_be_row).unwrap_or(entries.len());
    if first > 0 || entries[0].kind != Kind::Row {
        return first;
    }
    // Skip a block of rows that hold only separators, unless it is square and so could be an empty
    // grid.
    let segment = first_segment(entries);
    let is_bare = |entry: &Entry| entry.kind != Kind::Row || has_only_separators(&entry.text);
    if !segment.clone().all(is_bare) {
        return 0;
    }
    let height = segment.count();
    let width = entries[0].text.split([',', ';', '\t']).count();
    if width == height { 0 } else { height }
}

/// Whether a row has nothing but commas, semicolons, tabs and spaces.
pub fn has_only_separators(row: &str) -> bool {
    row.trim_matches([',', ';', '\t', ' ']).is_empty()
}

/// Whether a border could be a row of `-`, `_` or `*` blanks.
pub fn may_be_blanks(border: &str) -> bool {
    !border.contains(['+', '=', '~', ':', '\''])
}

/// Whether the first rows write their blanks with the stroke that this border is made of.
fn uses_as_blank(entries: &[Entry], border: &str) -> bool {
    let Some(stroke) = border.chars().find(|c| matches!(c, '-' | '_' | '*')) else { return false };
    let nearby = entries.iter().take(2 * Shape::MAX_SIZE);
    let rows = nearby.filter(|entry| entry.kind == Kind::Row);
    rows.take(4).any(|row| row.text.contains(stroke))
}

/// The values of `blank_rows` to try, the likelier first. It says whether a line such as
/// `---------` is a row of empty cells or a border.
pub fn readings_of_strokes(entries: &[Entry]) -> &'static [bool] {
    let mut borders =
        entries.iter().take(2 * Shape::MAX_SIZE).filter(|entry| entry.kind == Kind::Border);
    let may_be_row =
        |border: &Entry| may_be_blanks(&border.text) && uses_as_blank(entries, &border.text);
    if borders.any(may_be_row) { &[true, false] } else { &[false] }
}

/// Whether this row has a border under it and the next row has none, as with the header of a
/// Markdown table.
pub fn is_markdown_header(entries: &[Entry], row: usize) -> bool {
    let is_rule =
        |offset| entries.get(row + offset).is_some_and(|entry: &Entry| entry.kind == Kind::Border);
    is_rule(1) && !is_rule(3)
}

/// Whether names count up from the start: `1 2 3`, `0 1 2`, `A B C`, `r1 r2 r3`.
pub fn is_sequence<'a>(names: impl Iterator<Item = &'a str>) -> bool {
    // Eight are enough: longer sequences skip the letter I, or go on from 9 with letters.
    let values: Option<Vec<u32>> = names.take(8).map(label_value).collect();
    let Some(values) = values else { return false };
    let counts_up = values.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]));
    values.len() >= 4 && values[0] <= 1 && counts_up
}

/// The number that a label stands for. It is 3 for each of `3`, `C` and `r3`.
fn label_value(name: &str) -> Option<u32> {
    let name = name.trim().trim_matches(['"', '*', ')', '.', ':']);
    match name.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_uppercase() - b'A') + 1)
        }
        _ => name.trim_start_matches(|c: char| c.is_ascii_alphabetic()).parse().ok(),
    }
}

/// The box shape that bars and borders show, if they show one.
pub fn drawn_shape(square: &Square<'_>, entries: &[Entry], style: Style) -> Option<Shape> {
    let size = square.cells.len();
    let width = box_width(square, style);
    let height = box_height(square, entries);
    let usual = Shape::of_size(size).ok()?;
    let shape = match (height, width) {
        (Some(height), Some(width)) => Shape::new(height, width).ok()?,
        (Some(height), None) => Shape::new(height, size / height).ok()?,
        (None, Some(width)) => Shape::new(size / width, width).ok()?,
        (None, None) => return None,
    };
    // If only bars or only borders are drawn, trust them only if they give the usual boxes, perhaps
    // turned.
    let are_both_drawn = height.is_some() && width.is_some();
    let is_usual = [usual.box_rows(), usual.box_columns()].contains(&shape.box_rows());
    let is_trusted = are_both_drawn || is_usual;
    (shape.size() == size && is_trusted).then_some(shape)
}

/// The width of a box, as the bars or gaps in the first row show it.
fn box_width(square: &Square<'_>, style: Style) -> Option<usize> {
    let row = &square.cells[0];
    let line = row[0].passage;
    let starts_box = |column: usize| {
        let previous = row[column - 1].text;
        let gap_start = line.offset_of(previous) + previous.len();
        let gap_end = line.offset_of(row[column].text);
        let Some(gap) = line.get(gap_start..gap_end) else { return false };
        match style {
            Style::Fields('|') => gap.contains("||") || gap.contains('!'),
            Style::Characters if !line.contains(BARS) => !gap.is_empty(),
            _ => gap.contains(BARS),
        }
    };
    even_spacing(square.cells.len(), starts_box)
}

/// The height of a box, as the borders show it, or else the empty lines.
fn box_height(square: &Square<'_>, entries: &[Entry]) -> Option<usize> {
    let size = square.cells.len();
    let has_above = |row: usize, kind: Kind| {
        let between = &entries[square.entries[row - 1] + 1..square.entries[row]];
        between.iter().any(|entry| entry.kind == kind)
    };
    let by_borders = even_spacing(size, |row| has_above(row, Kind::Border));
    by_borders.or_else(|| even_spacing(size, |row| has_above(row, Kind::Empty)))
}

/// The distance between breaks, if they divide `size` rows or columns evenly. `is_break(k)` tells
/// whether there is a break after the first `k` of them.
fn even_spacing(size: usize, is_break: impl Fn(usize) -> bool) -> Option<usize> {
    let first = (1..size).find(|&k| is_break(k))?;
    if first == 1 || !size.is_multiple_of(first) {
        return None;
    }
    let is_even = (1..size).all(|k| is_break(k) == k.is_multiple_of(first));
    is_even.then_some(first)
}
