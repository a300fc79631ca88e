//! Interprets what is drawn around the cells of a grid: borders, bars and labels.
//!
//! A line such as `------+------` is a border, but `---------` may be a row of empty cells, so the
//! rows nearby are used to decide. The frame also carries information: in a 6x6, bars after every
//! third cell and borders after every second row show that the boxes are 2x3.

use super::{Entry, style::Style};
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
    // Skip a block of rows that hold only separators, unless it is square and so could be an empty
    // grid.
    let is_bare = |entry: &Entry| {
        entry.kind != Kind::Row || entry.text.trim_matches([',', ';', '\t', ' ']).is_empty()
    };
    let segment = || entries.iter().take_while(|entry| entry.kind != Kind::Empty);
    let is_square = || entries[0].text.split([',', ';', '\t']).count() == segment().count();
    if first == 0 && entries[0].kind == Kind::Row && segment().all(is_bare) && !is_square() {
        segment().count()
    } else {
        first
    }
}

/// Whether a border could be a row of `-`, `_` or `*` blanks.
pub fn may_be_blanks(border: &str) -> bool {
    !border.contains(['+', '=', '~', ':', '\''])
}

/// Whether the first rows write their blanks with the stroke that this border is made of.
fn uses_as_blank(entries: &[Entry], border: &str) -> bool {
    let mut rows =
        entries.iter().take(2 * Shape::MAX_SIZE).filter(|entry| entry.kind == Kind::Row).take(4);
    let stroke = border.chars().find(|c| matches!(c, '-' | '_' | '*'));
    rows.any(|row| stroke.is_some_and(|stroke| row.text.contains(stroke)))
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
    let value = |name: &str| {
        let name = name.trim().trim_matches(['"', '*', ')', '.', ':']);
        match name.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() => {
                Some(u32::from(letter.to_ascii_uppercase() - b'A') + 1)
            }
            _ => name.trim_start_matches(|c: char| c.is_ascii_alphabetic()).parse().ok(),
        }
    };
    // Eight are enough: longer sequences skip the letter I, or go on from 9 with letters.
    let values: Option<Vec<u32>> = names.take(8).map(value).collect();
    values.is_some_and(|values| {
        values.len() >= 4
            && values[0] <= 1
            && values.windows(2).all(|w| w[1].checked_sub(1) == Some(w[0]))
    })
}

/// The box shape that bars and borders show, if they show one.
pub fn drawn_shape(square: &Square<'_>, entries: &[Entry], style: Style) -> Option<Shape> {
    let size = square.cells.len();
    // The spacing of breaks that divide the grid evenly.
    let spacing = |is_break: &dyn Fn(usize) -> bool| {
        let first = (1..size)
            .find(|&k| is_break(k))
            .filter(|&first| first > 1 && size.is_multiple_of(first))?;
        (1..size).all(|k| is_break(k) == k.is_multiple_of(first)).then_some(first)
    };
    let row = &square.cells[0];
    let line = row[0].passage;
    let between = |k: usize| {
        line.get(
            line.offset_of(row[k - 1].text) + row[k - 1].text.len()..line.offset_of(row[k].text),
        )
    };
    let parts_boxes = |gap: &str| match style {
        Style::Fields('|') => gap.contains("||") || gap.contains('!'),
        Style::Characters if !line.contains(BARS) => !gap.is_empty(),
        _ => gap.contains(BARS),
    };
    let width = spacing(&|k| between(k).is_some_and(parts_boxes));
    let is_drawn = |k: usize, kind| {
        entries[square.entries[k - 1] + 1..square.entries[k]].iter().any(|e| e.kind == kind)
    };
    let height =
        spacing(&|k| is_drawn(k, Kind::Border)).or_else(|| spacing(&|k| is_drawn(k, Kind::Empty)));

    let usual = Shape::of_size(size).ok()?;
    let shape = Shape::new(
        height.or(width.map(|width| size / width))?,
        width.or(height.map(|height| size / height))?,
    )
    .ok()?;
    // If only bars or only borders are drawn, trust them only if they give the usual boxes, perhaps
    // turned.
    let is_trusted = (height.is_some() && width.is_some())
        || [usual.box_rows(), usual.box_columns()].contains(&shape.box_rows());
    (shape.size() == size && is_trusted).then_some(shape)
}
