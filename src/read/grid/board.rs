//! Reads a board that is no single square from its rows.
//!
//! The rows of a samurai differ in length, so the reader for squares cannot take them. Here the
//! board is known beforehand, from a stated layout or as the one that we recognise, and each row is
//! held against it. The gaps are either left out, or else each has a mark; spaces count as left
//! out.
//!
//! ```text
//! 745680931   785062431      745680931785062431      745680931...785062431
//! 569103748002530780120      569103748002530780120   569103748002530780120
//!       450698100            450698100               ......450698100......
//! ```

use super::{Entry, frame, style::Style};
use crate::{
    format::{Draft, Passage, ReadError},
    puzzle::Shape,
    read::{
        cells::{Context, Token},
        classify::Kind,
    },
};

/// How the rows write the places that are no cells.
#[derive(Clone, Copy, PartialEq)]
enum Gaps {
    LeftOut,
    /// Each has a token, except perhaps those at the end of a row.
    Marked,
}

/// One way to read the first rows of a run as the board.
struct Attempt<'a> {
    board: Shape,
    gaps: Gaps,
    /// At most as many as the board has.
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    /// The index of its entry in the run.
    entry: usize,
    line: &'a Passage,
    tokens: Vec<Token<'a>>,
}

/// The record of the board that the run starts with, and how many entries it takes up. `None` if
/// the run is better left to the reader for squares.
pub fn read_first(entries: &[Entry], context: &mut Context) -> Option<(Draft, usize)> {
    let attempt = match context.board {
        Some(board) => as_stated(entries, board)?,
        None if context.may_be_samurai() => as_samurai(entries)?,
        None => return None,
    };
    let read = attempt.tokens().and_then(|tokens| context.read_board(attempt.board, &tokens));
    let used = attempt.rows[attempt.rows.len() - 1].entry + 1;
    Some((Draft::or_invalid(attempt.rows[0].line.line, read), used))
}

fn as_stated(entries: &[Entry], board: Shape) -> Option<Attempt<'_>> {
    let attempt = best_attempt(entries, board)?;
    let widths = || attempt.rows.iter().map(|row| row.tokens.len());
    // Rows that are all as wide as one grid list the grids one by one, unless the board is as
    // narrow, and there are not enough of them for that.
    let row_count = entries.iter().filter(|entry| entry.kind == Kind::Row).count();
    let fills_grids = row_count.is_multiple_of(board.grid_count() * board.grid_rows());
    let narrow_rows = widths().filter(|&width| width == board.grid_columns()).count();
    let are_separate_grids = board.grid_count() > 1
        && narrow_rows + 1 >= attempt.rows.len()
        && (fills_grids || !attempt.fits());
    // The reader for squares knows labels and margins, and hands its square on as a whole board.
    let is_square = board.rows() == board.columns()
        && attempt.fitting_rows() < board.rows() / 2
        && widths().all(|width| width >= board.columns());
    (!are_separate_grids && !is_square && attempt.fitting_rows() > 0).then_some(attempt)
}

fn as_samurai(entries: &[Entry]) -> Option<Attempt<'_>> {
    /// An 18x18 has twelve rows that fit, so more are needed before a misfit counts as a slip.
    const LEAST_FITTING: usize = 15;
    let samurai = Shape::samurai();
    let first_row = entries.iter().find(|entry| entry.kind == Kind::Row)?;
    let is_cell = |c: char| !c.is_whitespace() && !"|!".contains(c);
    if first_row.text.matches(is_cell).count() < samurai.cells_in_row(1).len() {
        return None;
    }
    let attempt = best_attempt(entries, samurai)?;
    let is_credible = match attempt.gaps {
        Gaps::LeftOut => attempt.fitting_rows() >= LEAST_FITTING,
        // Rows of full length make a square, which may as well be one 21x21 grid.
        Gaps::Marked => {
            let is_short = |row: &&Row<'_>| row.tokens.len() < samurai.columns();
            attempt.fits() && attempt.rows.iter().filter(is_short).count() == 3
        }
    };
    is_credible.then_some(attempt)
}

/// The reading in which most rows have the right length.
fn best_attempt(entries: &[Entry], board: Shape) -> Option<Attempt<'_>> {
    let mut best: Option<Attempt<'_>> = None;
    for &blank_rows in frame::readings_of_strokes(entries) {
        for style in Style::candidates(entries) {
            for gaps in [Gaps::LeftOut, Gaps::Marked] {
                let rows = rows_of(entries, style, blank_rows).take(board.rows()).collect();
                let attempt = Attempt { board, gaps, rows };
                if best.as_ref().is_none_or(|best| attempt.fitting_rows() > best.fitting_rows()) {
                    best = Some(attempt);
                }
            }
        }
    }
    best.filter(|best| !best.rows.is_empty())
}

/// The rows of a run. With `blank_rows`, a line such as `---------` is a row of empty cells.
fn rows_of(entries: &[Entry], style: Style, blank_rows: bool) -> impl Iterator<Item = Row<'_>> {
    entries.iter().enumerate().filter_map(move |(entry, Entry { kind, text })| {
        let is_row = match kind {
            Kind::Row => true,
            Kind::Border => blank_rows && frame::may_be_blanks(text),
            _ => false,
        };
        is_row.then(|| Row { entry, line: text, tokens: style.cells(text, text) })
    })
}

impl<'a> Attempt<'a> {
    fn has_right_length(&self, number: usize, row: &Row<'_>) -> bool {
        let cells = self.board.cells_in_row(number);
        match self.gaps {
            Gaps::LeftOut => row.tokens.len() == cells.len(),
            Gaps::Marked => {
                let shortest = cells.last().map_or(0, |last| last.column());
                [shortest, self.board.columns()].contains(&row.tokens.len())
            }
        }
    }

    fn fitting_rows(&self) -> usize {
        (1..).zip(&self.rows).filter(|(number, row)| self.has_right_length(*number, row)).count()
    }

    fn fits(&self) -> bool {
        self.fitting_rows() == self.board.rows()
    }

    /// The tokens of the whole board, or the first thing that does not fit it.
    fn tokens(&self) -> Result<Vec<Token<'a>>, ReadError> {
        let noun = self.board.noun();
        let mut tokens = Vec::new();
        for (number, row) in (1..).zip(&self.rows) {
            let error = |problem: String| row.line.error(row.line.trim_start(), problem);
            if !self.has_right_length(number, row) {
                let found = row.tokens.len();
                let expected = match self.gaps {
                    Gaps::LeftOut => self.board.cells_in_row(number).len(),
                    Gaps::Marked => self.board.columns(),
                };
                let place = format!("row {number} of a {noun}");
                return Err(error(format!(
                    "this row has {found} cells, and {place} has {expected}"
                )));
            }
            tokens.extend(&row.tokens);
            if self.gaps == Gaps::Marked {
                let nothing = Token::new(row.line.end(), row.line);
                tokens.resize(number * self.board.columns(), nothing);
            } else if !self.spaces_agree(number, row) || !self.indent_agrees(number, row) {
                let problem = format!("the spaces are not where row {number} of a {noun} has gaps");
                return Err(error(problem));
            }
        }
        if self.rows.len() < self.board.rows() {
            let last = self.rows[self.rows.len() - 1].line;
            let problem =
                format!("found {} rows, and a {noun} has {}", self.rows.len(), self.board.rows());
            return Err(last.error(last.trim_start(), problem));
        }
        Ok(tokens)
    }

    /// Whether no two neighbouring cells stand further apart than those around a hole in the row.
    fn spaces_agree(&self, number: usize, row: &Row<'_>) -> bool {
        let mut widest_space = 0;
        let mut narrowest_hole = usize::MAX;
        let cells = self.board.cells_in_row(number);
        for (cells, tokens) in cells.windows(2).zip(row.tokens.windows(2)) {
            let start = row.line.offset_of(tokens[0].text) + tokens[0].text.len();
            let between = row.line.get(start..row.line.offset_of(tokens[1].text)).unwrap_or("");
            if !cells[0].is_beside(cells[1]) {
                narrowest_hole = narrowest_hole.min(between.len());
            } else if between.trim().is_empty() {
                widest_space = widest_space.max(between.len());
            }
        }
        widest_space <= narrowest_hole
    }

    /// Whether the row is indented no further than the rows that start further right. If it were,
    /// the text would show the board's mirror image, whose rows have the same lengths.
    fn indent_agrees(&self, number: usize, row: &Row<'_>) -> bool {
        let start = |number| self.board.cells_in_row(number).first().map(|cell| cell.column());
        let indent = |row: &Row<'_>| row.line.len() - row.line.trim_start().len();
        let mut further_right =
            (1..).zip(&self.rows).filter(|&(other, _)| start(other) > start(number));
        further_right.all(|(_, other)| indent(row) <= indent(other) + 1)
    }
}
