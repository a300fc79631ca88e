//! Finds a grid in a spreadsheet that has empty rows or columns around it.
//!
//! In a sheet saved as CSV, an empty field may be an empty cell of the puzzle or part of the
//! margin. The filled fields suggest the size of the grid, and the margin is cropped if the grid
//! can lie in only one position. If it could lie in several, the result is an error, because they
//! would be different puzzles.

use std::ops::Range;

use crate::read::cells::Token;

/// The place of a grid within a larger sheet.
pub struct Crop {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// The first row that is left to read after the grid.
    pub end: usize,
}

/// Finds the first grid of a sheet that has empty rows or columns to spare.
///
/// Returns `None` if there is no margin to crop, and an error if the margin could be on either
/// side.
pub fn crop<'a>(
    cells: impl Fn(usize) -> Vec<Token<'a>>,
    segment: Range<usize>,
    width: usize,
) -> Option<Result<Crop, String>> {
    let is_filled = |cell: &Token<'_>| !cell.text.is_empty();
    let is_empty = |row: usize| !cells(row).iter().any(is_filled);
    let first = segment.clone().find(|&row| !is_empty(row))?;
    let body: Vec<_> = (first..segment.end).take(width).map(&cells).collect();
    if body.iter().any(|row| row.len() != width) {
        return None;
    }
    let used = |column: &usize| body.iter().any(|row| is_filled(&row[*column]));
    let left = (0..width).find(used)?;
    let right = (0..width).rfind(used)? + 1;
    let highest = body.iter().flatten().map(Token::rough_value).max().unwrap_or(0) as usize;

    let needed = (right - left).max(highest);
    let size = likely_size(needed, width, segment.len());
    let fits_exactly =
        size == width && (segment.len() <= size || !segment.clone().take(2 * size).any(is_empty));
    if fits_exactly {
        return None;
    }

    // A grid may end here if an empty row or nothing follows, and the rest is empty or long enough
    // for another grid.
    let leaves_room = |end: usize| {
        let mut rest = end..segment.end;
        if !rest.is_empty() && !is_empty(end) {
            return false;
        }
        rest.len() > size || rest.all(is_empty)
    };
    let lowest = (first + 1).saturating_sub(size).max(segment.start);
    let tops: Vec<usize> = (lowest..=first)
        .filter(|top| top + size <= segment.end && leaves_room(top + size))
        .collect();
    let lefts = right.saturating_sub(size)..=left.min(width - size);
    let &top = tops.first()?;
    let left = lefts.clone().next()?;
    if tops.len() > 1 || lefts.count() > 1 {
        let message = "the sheet has empty rows or columns at both edges, \
                       and either could belong to the grid; \
                       delete the spare ones, or write 0 in the empty cells";
        return Some(Err(message.to_owned()));
    }
    let rows = top..top + size;
    if rows.clone().any(|row| cells(row).len() != width) {
        return None;
    }
    let end = if (rows.end..segment.end).all(is_empty) { segment.end } else { rows.end };
    Some(Ok(Crop { rows, columns: left..left + size, end }))
}

/// The size of the grid in a sheet whose filled fields call for a size of at least `needed`.
///
/// A margin must not turn a 9x9 into a 10x10, nor an empty column turn it into an 8x8.
fn likely_size(needed: usize, width: usize, height: usize) -> usize {
    let may_fill_sheet = height >= width && [6, 8, 9, 12, 16, 25].contains(&width);
    match [4, 6, 9, 12, 16, 25].into_iter().find(|&size| size >= needed) {
        Some(size) if size < width && !may_fill_sheet => size,
        _ => width,
    }
}

/// Whether the empty fields come from trailing commas and are not cells. That is so if they occur
/// only at the ends of rows, and the empty cells are written as `0` or `.`.
pub fn has_only_trailing_gaps(cells: &[Vec<Token<'_>>]) -> bool {
    let is_gap = |cell: &Token<'_>| cell.text.is_empty();
    let is_written_blank =
        |cell: &Token<'_>| !is_gap(cell) && (cell.is_blank() || cell.text == "0");
    let ends_in_gap = |row: &Vec<Token<'_>>| row.last().is_some_and(is_gap);
    let has_inner_gap = |row: &Vec<Token<'_>>| row.iter().rev().skip(1).any(is_gap);
    cells.iter().flatten().any(is_written_blank)
        && cells.iter().any(ends_in_gap)
        && !cells.iter().any(has_inner_gap)
}
