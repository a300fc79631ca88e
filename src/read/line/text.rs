//! Reads text that is known to be exactly one puzzle, whether it came from a line, a table field or
//! a JSON string.
//!
//! The table of formats is asked first, for links and game ids. Any other text is split into
//! cells, of which there must be a square number. If there is not, the error names the likely
//! cause, such as a spreadsheet that dropped the leading zeros.

use super::{
    locate::{has_blanks, has_placed_digits, is_grid_text, is_rounded_number, long_words},
    marks, square_side, tokens,
};
use crate::{
    format::{Draft, Passage, Problem, ReadError, Remedy, beside, quoted, table},
    puzzle::{LayoutName, Shape},
    read::{
        cells::{Context, Token},
        joining,
        options::InputFormat,
        words::is_number,
    },
};

pub const TOO_MANY_CELLS: &str = "too many cells: sizes run from 4x4 to 64x64";

/// Reads one field of a line. The other fields help to notice lost zeros, or a second puzzle that
/// would go unread.
pub fn read_field(field: &str, line: &Passage, context: &mut Context) -> Result<Draft, ReadError> {
    let mut others = long_words(line)
        .filter(|other| other.as_ptr() != field.as_ptr() && is_grid_text(other, None));
    // If a longer solution stands beside a puzzle of digits, the puzzle has probably lost its
    // leading zeros.
    let is_longer_solution = |other: &&str| other.len() > field.len() && !has_blanks(other);
    if let Some(solution) = others.clone().find(is_longer_solution)
        && is_number(field)
        && square_side(solution.len()).is_some()
    {
        return Err(wrong_length(field, field.len(), solution.len().isqrt(), line));
    }
    let mut record = read_text(field, line, context)?;
    let is_second_puzzle = |other: &str| {
        other.len() == field.len() && has_blanks(other) && !beside::may_hold_rules(other)
    };
    let is_small = context.last_size.is_none_or(|size| size <= 9);
    if is_small && context.options.field.is_none() && others.any(is_second_puzzle) {
        let text = "the line has a second grid with empty cells, which was not read as a puzzle";
        record.warn(Problem::new(text).with(Remedy::NameTheColumn));
    }
    Ok(record)
}

/// Reads text that is all one puzzle. It is a slice of `passage`.
pub fn read_text(text: &str, passage: &Passage, context: &mut Context) -> Result<Draft, ReadError> {
    let text = text.trim().trim_matches(['"', '\'']);
    if let Some(read) = table::read_word(text) {
        return passage.place(text, read);
    }
    if let Some((cells, struck)) = marks::split_struck(text) {
        return marks::read_struck(cells, struck, passage, context);
    }
    if has_placed_digits(text) {
        return marks::read_played(text, passage, context);
    }
    if is_rounded_number(text) {
        let advice =
            "a spreadsheet has turned the puzzle into a number; import that column as text";
        return Err(passage.error(text, format!("{} has lost its digits: {advice}", quoted(text))));
    }
    let tokens = tokens(text, passage);
    if let Some(record) = marks::read_sukaku(&tokens, context) {
        return record;
    }
    if is_row_of_huge_grid(&tokens) {
        let problem = format!(
            "this is a row of a {0}x{0} grid, which is past the limit of 64x64",
            tokens.len()
        );
        return Err(passage.error(text, problem));
    }
    read_tokens(&tokens, text, passage, context)
}

/// Reads the tokens of `text` as a grid, if their number fits one.
fn read_tokens(
    tokens: &[Token<'_>],
    text: &str,
    passage: &Passage,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    if let Some(board) = context.board_for(tokens) {
        return context.read_board(board, tokens);
    }
    if let Some(board) = context.board
        && tokens.len() == board.grid_count() * board.one_grid().cell_count()
    {
        return read_grids(board, tokens, context);
    }
    let count = tokens.len();
    let before = context.last_size;
    let Some(size) = square_side(count).filter(|&size| is_credible(size, before, text)) else {
        return Err(wrong_count(text, count, passage, context));
    };
    let mut record = context.read(tokens, None)?;
    if let Some(before) = before
        && before != size
    {
        if size < before && is_cut_off(text, &record, passage, context) {
            context.last_size = Some(before);
            return Err(cut_off(count, before, passage));
        }
        let warning =
            format!("this puzzle is {size}x{size}, and the one before it {before}x{before}");
        record.warn(warning);
    }
    Ok(record)
}

/// Reads the grids of a board, which follow each other on the line.
fn read_grids(
    board: Shape,
    tokens: &[Token<'_>],
    context: &mut Context,
) -> Result<Draft, ReadError> {
    let grid = board.one_grid();
    let read = |tokens| context.read_board(grid, tokens);
    let parts: Vec<Draft> = tokens.chunks(grid.cell_count()).map(read).collect::<Result<_, _>>()?;
    Ok(joining::join(board, &Vec::from_iter(parts.iter().map(|part| (None, part)))))
}

/// Whether `text` is believed to be a puzzle of this size, given the size of the one before it.
fn is_credible(size: usize, before: Option<usize>, text: &str) -> bool {
    let Some(before) = before else { return true };
    // A number that is too short has more likely lost its leading zeros.
    let is_bare_number = is_number(text) && !text.starts_with('0') && text.contains('0');
    if is_bare_number && size < before {
        return false;
    }
    // A 9x9 cut short to 64 cells looks like an 8x8. So the size may change only to one of the
    // common sizes.
    size == before || [4, 6, 9, 12, 16, 25].contains(&size)
}

/// The error for a number of cells that makes no credible grid.
fn wrong_count(text: &str, count: usize, passage: &Passage, context: &Context) -> ReadError {
    if let Some(board) = context.board {
        let expected = board.cell_count();
        passage
            .error(text, format!("found {count} cells, expected {expected} for a {}", board.noun()))
    } else if count == 5 * Shape::CLASSIC.cell_count() {
        let problem = Problem::new("these are five 9x9 grids, as a samurai has");
        passage.error(text, problem.with(Remedy::NameTheLayout(Some(LayoutName::Samurai))))
    } else if count > Shape::MAX_SIZE.pow(2) {
        passage.error(text, TOO_MANY_CELLS)
    } else {
        wrong_length(text, count, context.expected_size(count), passage)
    }
}

/// Whether a puzzle that is smaller than the one before it may be the start of a line that was cut
/// off.
///
/// It may if nothing follows it on its line, and either the input ends there, or it makes a poor
/// puzzle: its givens clash, or are too few to fix a solution.
fn is_cut_off(text: &str, record: &Draft, line: &Passage, context: &Context) -> bool {
    let Ok(puzzle) = record.puzzle() else { return false };
    let is_poor =
        puzzle.givens().filled_count() < puzzle.shape().size() || puzzle.clash().is_some();
    let takes_each_line_alone = context.options.format == Some(InputFormat::Line);
    line.trim_end().ends_with(text)
        && (context.open_line == Some(line.line) || (is_poor && !takes_each_line_alone))
}

fn cut_off(count: usize, size: usize, line: &Passage) -> ReadError {
    let problem = format!(
        "found {count} cells, expected {} for a {size}x{size} puzzle, \
         so the line may have been cut off; \
         if it is a smaller puzzle, give it as an input of its own",
        size * size
    );
    line.error(line.end(), problem)
}

/// Whether the tokens look like one row of a grid above 64x64: the numbers are all different, and
/// the highest is above 64 but no more than the number of tokens.
fn is_row_of_huge_grid(tokens: &[Token<'_>]) -> bool {
    if !tokens.iter().any(|token| token.text.len() > 1) {
        return false;
    }
    let mut values: Vec<usize> =
        tokens.iter().map(|token| token.rough_value() as usize).filter(|&n| n > 0).collect();
    values.sort_unstable();
    values.len() > 1
        && values.is_sorted_by(|a, b| a < b)
        && (Shape::MAX_SIZE + 1..=tokens.len()).contains(&values[values.len() - 1])
}

fn wrong_length(text: &str, count: usize, size: usize, passage: &Passage) -> ReadError {
    let wanted = size * size;
    let mut message = format!("found {count} cells, expected {wanted} for a {size}x{size} puzzle");
    if count < wanted && is_number(text) && !text.starts_with('0') {
        message +=
            "; if leading zeros were dropped, import the column as text (in pandas, dtype=str)";
        return passage.error(text, message);
    }
    let surplus = tokens(text, passage).get(wanted).map(|token| token.text);
    passage.error(surplus.unwrap_or(&text[text.len()..]), message)
}
