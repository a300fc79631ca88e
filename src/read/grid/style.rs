//! The ways in which one row of a grid can be split into cells.
//!
//! The same row may be written as `5,3,,,7`, as `5 3 . . 7` or as `53..7`, or with spaces for the
//! empty cells between bars. Each way is a [`Style`]. This module lists the styles that could fit
//! some rows, and splits a row into tokens in a given style. The caller finds out which style makes
//! a square.

use super::Entry;
use crate::{
    format::Passage,
    read::{
        cells::Token,
        classify::Kind,
        words::{BARS, is_blank_mark, is_blank_word, words},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A field per cell, with this delimiter, as in a spreadsheet or a Markdown table. An empty
    /// field is an empty cell.
    Fields(char),
    /// A word per cell: numbers, or groups of pencil marks.
    Words,
    /// A character per cell.
    Characters,
    /// Cells at fixed positions between bars, with spaces for empty cells. Each box has `cells`
    /// cells in `width` characters.
    Columns { cells: usize, width: usize, has_outer_bars: bool },
}

impl Style {
    /// The styles worth trying on the first rows, likeliest first.
    pub fn candidates(entries: &[Entry]) -> Vec<Self> {
        let rows = first_segment(entries).filter(|entry| entry.kind == Kind::Row);
        let rows: Vec<&str> = rows.take(4).map(Entry::text).collect();
        let mut styles = Vec::new();
        for delimiter in [',', ';', '\t', '|'] {
            if rows.iter().any(|row| row.matches(delimiter).count() >= 3) {
                styles.push(Self::Fields(delimiter));
            }
        }
        styles.extend([Self::Words, Self::Characters]);

        // Spaces can stand for the empty cells only if nothing else does.
        let has_blank_marks = rows.iter().any(|row| row.contains(|c| is_blank_mark(c) || c == '0'));
        if !has_blank_marks && let Some(width) = width_between_bars(&rows) {
            let is_framed =
                |row: &&str| row.trim_end().ends_with(BARS) && row.matches(BARS).count() > 2;
            let has_outer_bars = rows.iter().all(is_framed);
            for cells in 2..=8 {
                if column_starts(cells, width).is_some() {
                    styles.push(Self::Columns { cells, width, has_outer_bars });
                }
            }
        }
        styles
    }

    /// The cells of `text`, a slice of `line`. There are none if it is not in this style.
    pub fn cells<'a>(self, text: &'a str, line: &'a Passage) -> Vec<Token<'a>> {
        match self {
            Self::Fields('|') => compartments(text).map(|field| Token::new(field, line)).collect(),
            Self::Fields(delimiter) => {
                text.split(delimiter).map(|field| Token::new(field, line)).collect()
            }
            Self::Words => words(text).map(|word| Token::new(word, line)).collect(),
            Self::Characters => words(text)
                .flat_map(|word| Token::characters(word.trim_matches(['"', '\'']), line))
                .collect(),
            Self::Columns { cells, width, has_outer_bars } => {
                fixed_columns(text, cells, width, has_outer_bars, line).unwrap_or_default()
            }
        }
    }

    /// The row's label and what follows it.
    pub fn split_label(self, text: &str) -> (&str, &str) {
        match self {
            Self::Fields('|') if text.trim_start().starts_with('|') => {
                let inner = &text.trim_start()[1..];
                inner.split_at(inner.find('|').unwrap_or(0))
            }
            Self::Fields(delimiter) if delimiter != '|' => {
                text.split_once(delimiter).unwrap_or(("", text))
            }
            _ => {
                let text = text.trim_start();
                text.split_at(text.find([' ', '\t', '|', '!', ':', ',', ';']).unwrap_or(0))
            }
        }
    }

    /// Whether these look like the cells of this style, and not like a misreading of another.
    pub fn is_natural(self, cells: &[Token<'_>]) -> bool {
        let is_one_cell = |cell: &Token<'_>| {
            cell.text.len() <= 2
                || is_blank_word(cell.text)
                || !cell.text.contains([' ', '.', '_', '-', '?', '|'])
        };
        cells.iter().all(is_one_cell)
    }
}

/// How many characters wide a box is, going by the first row that has a bar.
fn width_between_bars(rows: &[&str]) -> Option<usize> {
    let row = rows.iter().find(|row| row.contains(BARS))?;
    let parts: Vec<usize> = row.split(BARS).map(str::len).collect();
    if parts.len() > 2 {
        return Some(parts[1]);
    }
    // With a single bar, the first box lacks the margin that an inner one would have. A box with
    // margins has an odd width.
    let touches_bar = |row: &&str| {
        row.split(BARS).any(|part| part.ends_with(char::is_alphanumeric) && !row.ends_with(part))
    };
    if rows.iter().any(touches_bar) { Some(parts[0]) } else { Some(parts[0] | 1) }
}

/// The stretches between bars, whether or not there is a bar at either end.
fn compartments(text: &str) -> impl Iterator<Item = &str> {
    let trimmed = text.trim();
    let is_closed = trimmed.starts_with(BARS) && trimmed.ends_with(BARS) && trimmed.len() > 1;
    let inner = if is_closed { &trimmed[1..trimmed.len() - 1] } else { text };
    // A doubled bar marks the edge of a box.
    let is_doubled = inner.contains("||") && inner.contains(' ');
    inner.split(BARS).filter(move |part| !(is_doubled && part.is_empty()))
}

/// For a box of `cells` cells in `width` characters: the offset of the first cell's last character,
/// and the distance from one cell to the next. `None` if no known spacing fits.
fn column_starts(cells: usize, width: usize) -> Option<(usize, usize)> {
    // The spacings, in order: "123", "1 2 3", " 1 2 3 ", " 1  2  3 " and " 10 11 12 ".
    let layouts = [
        (cells, 0, 1),
        (2 * cells - 1, 0, 2),
        (2 * cells + 1, 1, 2),
        (3 * cells, 1, 3),
        (3 * cells + 1, 2, 3),
    ];
    let (_, first, pitch) = layouts.into_iter().find(|&(own_width, ..)| own_width == width)?;
    Some((first, pitch))
}

/// Cuts a row at fixed positions. `None` if a box has the wrong width, or a character lies between
/// the positions.
fn fixed_columns<'a>(
    text: &'a str,
    cells: usize,
    width: usize,
    is_closed: bool,
    line: &'a Passage,
) -> Option<Vec<Token<'a>>> {
    if !text.is_ascii() {
        return None;
    }
    let (first, pitch) = column_starts(cells, width)?;
    // In the widest spacing, a cell may start one character before its last.
    let reach = if first == 2 { 1 } else { 0 };
    let count_visible = |text: &str| text.bytes().filter(|&byte| byte != b' ').count();
    let boxes: Vec<&str> =
        if is_closed { compartments(text).collect() } else { text.split(BARS).collect() };
    let mut tokens = Vec::new();
    for (index, part) in boxes.iter().enumerate() {
        // Without an outer frame, the first box may lack its margin and the last its trailing
        // spaces.
        let is_last = index + 1 == boxes.len() && !is_closed;
        let shift = if index == 0 { part.len() as isize - width as isize } else { 0 };
        if index > 0 && !is_last && part.len() != width {
            return None;
        }
        let at = |position: isize| (position + shift).clamp(0, part.len() as isize) as usize;
        let mut visible_in_cells = 0;
        for k in 0..cells {
            let last = (first + k * pitch) as isize;
            let cell = &part[at(last - reach)..at(last + 1)];
            visible_in_cells += count_visible(cell);
            tokens.push(Token { text: cell.trim(), passage: line });
        }
        if visible_in_cells != count_visible(part) {
            return None;
        }
    }
    Some(tokens)
}

/// The entries before the first empty line.
pub fn first_segment(entries: &[Entry]) -> impl Iterator<Item = &Entry> + Clone {
    entries.iter().take_while(|entry| entry.kind != Kind::Empty)
}
