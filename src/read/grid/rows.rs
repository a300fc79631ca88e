//! Picks the rows that make up the first grid of a run, for one style of splitting rows into cells.
//!
//! The number of cells in the first rows gives the size, and the grid must have that many rows.
//! Labels, such as `1 2 3` above the columns or `A B C` beside the rows, are dropped. The result is
//! a square of tokens, or a [`Miss`] that says what is wrong and how close this reading came.

use std::ops::Range;

use super::{
    Entry,
    frame::{self, Square},
    sheet,
    style::Style,
};
use crate::{
    format::{Passage, ReadError},
    puzzle::Shape,
    read::{cells::Token, classify::Kind},
};

/// The rows of a run, in one style.
pub struct Rows<'a> {
    pub entries: &'a [Entry],
    pub style: Style,
    rows: Vec<Row>,
    /// Whether the last row is known to end a segment.
    is_whole: bool,
}

#[derive(Clone, Copy)]
struct Row {
    entry: usize,
    /// The number of the row's segment. Segments are separated by an empty line or by two borders
    /// in a row, as where one frame ends and the next begins.
    segment: usize,
}

/// Which labels a grid is taken to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Labels {
    above: bool,
    beside: bool,
}

impl Labels {
    /// The order in which to try labels. Both come first, or a 9x9 with both would be read as a
    /// 10x10.
    pub const ALL: [Self; 4] = [
        Self { above: true, beside: true },
        Self { above: false, beside: false },
        Self { above: true, beside: false },
        Self { above: false, beside: true },
    ];
}

/// A way of reading that did not make a square.
pub struct Miss {
    pub error: ReadError,
    /// How many entries the broken grid takes up.
    pub used: usize,
    /// How close the reading came: whether the number of rows was right, and then how many rows
    /// fit. Greater is closer.
    pub nearness: (bool, usize),
}

/// The nearness of a miss that no other reading may overrule.
pub const CERTAIN: (bool, usize) = (true, usize::MAX);

/// The outcome of one reading. It is `None` if the reading does not apply to these rows at all.
type Reading<'a> = Option<Result<Square<'a>, Miss>>;

impl<'a> Rows<'a> {
    /// `blank_rows` says whether a line such as `---------`, if it is as wide as the rows, is a row
    /// of empty cells.
    pub fn new(entries: &'a [Entry], style: Style, blank_rows: bool, is_whole: bool) -> Self {
        let mut usual_width = None;
        if blank_rows && let Some(first) = entries.iter().find(|entry| entry.kind == Kind::Row) {
            usual_width = Some(style.cells(&first.text, &first.text).len());
        }
        let mut rows: Vec<Row> = Vec::new();
        let mut segment = 0;
        let mut borders = 0;
        for (index, entry) in entries.iter().enumerate() {
            let is_row = match entry.kind {
                // A line of only separators is a row only in a sheet, where an empty field is an
                // empty cell.
                Kind::Row => {
                    matches!(style, Style::Fields(_)) || !frame::has_only_separators(&entry.text)
                }
                Kind::Border if blank_rows && frame::may_be_blanks(&entry.text) => {
                    let cells = style.cells(&entry.text, &entry.text);
                    Some(cells.len()) == usual_width && cells.iter().all(Token::is_blank)
                }
                _ => false,
            };
            borders = if !is_row && entry.kind == Kind::Border { borders + 1 } else { 0 };
            if is_row {
                rows.push(Row { entry: index, segment });
            } else if borders != 1 {
                segment += 1;
                if rows.len() > 2 * Shape::MAX_SIZE {
                    return Self { entries, style, rows, is_whole: true };
                }
            }
        }
        Self { entries, style, rows, is_whole }
    }

    fn line(&self, row: usize) -> &'a Passage {
        &self.entries[self.rows[row].entry].text
    }

    pub fn cells(&self, row: usize, labels: Labels) -> Vec<Token<'a>> {
        let line = self.line(row);
        if !labels.beside {
            return self.style.cells(line, line);
        }
        let (_, after_label) = self.style.split_label(line);
        self.style.cells(after_label, line)
    }

    /// The rows from `start` to the end of its segment.
    fn segment(&self, start: usize) -> Range<usize> {
        let length =
            self.rows[start..].partition_point(|row| row.segment == self.rows[start].segment);
        start..start + length
    }

    /// The commonest number of cells in the first rows of a segment, and how many of them agree.
    fn width(&self, start: usize, labels: Labels) -> (usize, usize) {
        let sample: Vec<_> =
            self.segment(start).take(5).map(|row| self.cells(row, labels)).collect();
        let votes = |width| {
            sample.iter().filter(|row| row.len() == width && self.style.is_natural(row)).count()
        };
        let tallies = sample.iter().map(|row| (row.len(), votes(row.len())));
        tallies.max_by_key(|&(width, votes)| (votes, width)).unwrap_or((0, 0))
    }

    /// The cells of the first grid, or why they make no square. `None` if the rows are not in this
    /// style, or have no such labels.
    pub fn square(&self, labels: Labels) -> Reading<'a> {
        let mut start = usize::from(labels.above);
        if start >= self.rows.len() || !self.has_labels(labels) {
            return None;
        }
        let (size, votes) = self.width(start, labels);
        if votes == 0 || size < Shape::MIN_SIZE {
            return None;
        }

        let segment = self.segment(start);
        if let Style::Fields(_) = self.style {
            // There is one row too many, and the first looks like column labels. Do not read the
            // labels as cells and crop an empty last row instead. If both readings are possible,
            // report that.
            if !labels.above
                && segment.len() == size + 1
                && self.has_labels(Labels { above: true, beside: false })
            {
                return self.doubt_about_labels(&segment, size, labels).map(Err);
            }
            if let Some(cropped) = self.cropped(&segment, size, labels) {
                return Some(cropped);
            }
        }
        // Skip a number or a date that stands on a line of its own just above the grid.
        let has_spare_row = segment.len() > 1 && segment.len() % size == 1;
        if has_spare_row && self.cells(start, labels).len() != size {
            start += 1;
        }
        self.square_from(start, size, labels)
    }

    /// The miss for a sheet whose first row could be cells as well as labels, because it counts
    /// from 1 and the last row is empty.
    fn doubt_about_labels(&self, rows: &Range<usize>, size: usize, labels: Labels) -> Option<Miss> {
        let counts_from_one = self.cells(0, labels).first().is_some_and(|name| name.text == "1");
        let is_in_doubt = counts_from_one
            && !self.has_markdown_header()
            && self.cells(size, labels).iter().all(|cell| cell.text.is_empty());
        if !is_in_doubt {
            return None;
        }
        let message =
            "this row may be labels, or else the empty last row is spare; delete one of them";
        let error = self.error_in_row(0, message.to_owned());
        Some(Miss { error, used: self.entries_used(rows.end), nearness: CERTAIN })
    }

    /// The grid within a sheet of `width` columns, if the sheet has a margin to crop.
    fn cropped(&self, segment: &Range<usize>, width: usize, labels: Labels) -> Reading<'a> {
        match sheet::crop(|row| self.cells(row, labels), segment.clone(), width)? {
            Ok(sheet::Crop { rows, columns, end }) => {
                let mut cells = Vec::new();
                for row in rows.clone() {
                    cells.push(self.cells(row, labels)[columns.clone()].to_vec());
                }
                Some(Ok(self.assemble(cells, rows, end)))
            }
            Err(message) => {
                let error = self.error_in_row(segment.start, message);
                Some(Err(Miss { error, used: self.entries_used(segment.end), nearness: CERTAIN }))
            }
        }
    }

    /// The grid of this size whose first row is `start`.
    fn square_from(&self, start: usize, size: usize, labels: Labels) -> Reading<'a> {
        let rows = self.gather(start, size, labels);
        let cells: Vec<_> = rows.clone().take(size).map(|row| self.cells(row, labels)).collect();
        let miss = |error: ReadError| {
            let agreeing = cells.iter().filter(|row| row.len() == size).count();
            let nearness = (rows.len() == size, agreeing);
            Miss { error, used: self.entries_used(rows.end), nearness }
        };
        if let Some(offset) = cells.iter().position(|row| row.len() != size) {
            let line = self.line(start + offset);
            let found = &cells[offset];
            let part = found.get(size).map_or(line.end(), |surplus| surplus.text);
            let message = format!("this row has {} cells, expected {size}", found.len());
            return Some(Err(miss(line.error(part, message))));
        }
        if rows.len() != size {
            let error = self.error_in_row(rows.end - 1, wrong_row_count(rows.len(), size));
            return Some(Err(miss(error)));
        }
        if matches!(self.style, Style::Fields(_)) && sheet::has_only_trailing_gaps(&cells) {
            return None;
        }
        Some(Ok(self.assemble(cells, rows.clone(), rows.end)))
    }

    fn error_in_row(&self, row: usize, message: String) -> ReadError {
        let line = self.line(row);
        line.error(line.trim_start(), message)
    }

    /// How many entries the rows before `end` take up.
    fn entries_used(&self, end: usize) -> usize {
        self.rows[end - 1].entry + 1
    }

    fn assemble(&self, cells: Vec<Vec<Token<'a>>>, rows: Range<usize>, end: usize) -> Square<'a> {
        Square {
            cells,
            entries: rows.map(|row| self.rows[row].entry).collect(),
            used: self.entries_used(end),
        }
    }

    /// The rows of the first grid: `size` of them, unless it is broken.
    ///
    /// A grid may span several segments, as when empty lines separate its bands of boxes, but it
    /// must end where a segment does. That way a missing row cannot shift the grids after it.
    fn gather(&self, start: usize, size: usize, labels: Labels) -> Range<usize> {
        let mut rows = self.segment(start);
        let is_endless = rows.end == self.rows.len() && !self.is_whole;
        if rows.len() >= size && (rows.len().is_multiple_of(size) || is_endless) {
            return start..start + size;
        }
        while rows.len() < size && rows.end < self.rows.len() {
            let next = self.segment(rows.end);
            if rows.len() + next.len() > size {
                break;
            }
            let (next_width, _) = self.width(next.start, labels);
            if next_width.abs_diff(size) > 1 {
                break;
            }
            rows.end = next.end;
        }
        rows
    }

    fn has_markdown_header(&self) -> bool {
        self.style == Style::Fields('|')
            && frame::is_markdown_header(self.entries, self.rows[0].entry)
    }

    fn has_labels(&self, labels: Labels) -> bool {
        if labels.beside && !self.has_row_labels(labels) {
            return false;
        }
        !labels.above || self.has_column_labels(labels)
    }

    fn has_row_labels(&self, labels: Labels) -> bool {
        let start = usize::from(labels.above);
        let first_rows = (start..self.rows.len()).take(4);
        let names = first_rows.map(|row| self.style.split_label(self.line(row)).0);
        frame::is_sequence(names)
    }

    fn has_column_labels(&self, labels: Labels) -> bool {
        let line = self.line(0);
        let style = if self.style == Style::Characters { Style::Characters } else { Style::Words };
        let names = style.cells(line, line);
        let Some((corner, after_corner)) = names.split_first() else {
            // A Markdown table must have a header, so that may be left empty.
            return self.has_markdown_header();
        };
        let is_sequence =
            |names: &[Token<'_>]| frame::is_sequence(names.iter().map(|name| name.text));
        let has_corner = labels.beside && corner.text.contains(char::is_alphabetic);
        is_sequence(&names) || (has_corner && is_sequence(after_corner))
    }
}

/// The error message for `count` rows of `size` cells, which make no square.
fn wrong_row_count(count: usize, size: usize) -> String {
    if size > Shape::MAX_SIZE {
        format!("this line looks like a row of {size} cells, which is past the limit of 64x64")
    } else if count == 1 {
        format!(
            "found one line of {size} cells, expected a whole puzzle (a 9x9 has 81) or {size} rows"
        )
    } else {
        format!("found {count} rows of {size} cells, expected {size} rows")
    }
}
