//! Reads one grid from a parsed value: a string of cells, a flat list of cells, a list of rows, or
//! a chat.
//!
//! A list of lists or strings could be the rows of one grid or a collection of puzzles, so this
//! module also tells those two apart.

use super::{cell_objects, chat};
use crate::{
    format::{
        Draft, Passage, ReadError,
        json::{Form, Node},
    },
    puzzle::Shape,
    read::{
        cells::{Context, Token},
        embedded, line,
        words::is_blank_word,
    },
};

/// The cells that a node lists, if it is a flat list or a string.
fn cells_of<'a>(node: &'a Node<'_>, passage: &'a Passage) -> Option<Vec<Token<'a>>> {
    let Some(items) = node.items() else {
        let text = node.scalar()?;
        return if is_cell(text) { None } else { Some(line::tokens(text, passage)) };
    };
    let mut tokens = Vec::new();
    for item in items.iter().take(Shape::MAX_SIZE.pow(2) + 1) {
        let text = item.scalar()?;
        if !is_cell(text) && !matches!(item.form, Form::Word) {
            return None;
        }
        tokens.push(Token::new(text, passage));
    }
    Some(tokens)
}

fn is_cell(text: &str) -> bool {
    text.len() < Shape::MIN_SIZE || is_blank_word(text)
}

/// Whether a list holds several puzzles, and not the cells or rows of one.
pub fn is_collection(items: &[Node<'_>], passage: &Passage) -> bool {
    if chat::is_chat(items) || cell_objects::are_cells(items) {
        return false;
    }
    let is_value =
        |item: &&Node<'_>| !item.scalar().is_some_and(is_cell) && !matches!(item.form, Form::Word);
    let mut lines = Vec::new();
    for item in items.iter().filter(is_value).take(Shape::MAX_SIZE) {
        // An item that lists no cells cannot be a row.
        let Some(cells) = cells_of(item, passage) else { return true };
        lines.push(cells);
    }
    let width = lines.iter().map(Vec::len).max().unwrap_or(0);
    let alike: Vec<_> = lines.into_iter().filter(|line| line.len() == width).collect();
    width > Shape::MAX_SIZE || !line::are_rows(&alike)
}

/// Whether a node is a list with the cells of one grid, flat or in rows.
pub fn is_grid_list(node: &Node<'_>, passage: &Passage) -> bool {
    let Some(items) = node.items() else { return false };
    if cell_objects::are_whole_grid(items) {
        return true;
    }
    let cells = cells_of(node, passage).or_else(|| rows_of(node, items, passage).ok());
    let Some(cells) = cells else { return false };
    line::square_side(cells.len()).is_some() && !is_collection(items, passage)
}

/// Reads a node that is one grid: a string, a flat list, or a list of rows.
pub fn read_grid(
    node: &Node<'_>,
    passage: &Passage,
    shape: Option<Shape>,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    let Some(items) = node.items() else { return read_string(node, passage, shape, context) };
    if chat::is_chat(items) {
        return passage.place(node.text, chat::read(items, context));
    }
    if cell_objects::are_cells(items) {
        return cell_objects::read(node, passage, shape, context);
    }
    let is_short = |item: &Node<'_>| {
        item.text.len() < 9 || item.scalar().is_some_and(is_cell) || item.text.contains("e+00")
    };
    let flat = if items.iter().all(is_short) { cells_of(node, passage) } else { None };
    let tokens = match flat {
        Some(tokens) if line::square_side(tokens.len()).is_some() => tokens,
        Some(tokens) if context.board_for(&tokens).is_some() => tokens,
        Some(tokens) if tokens.len() > Shape::MAX_SIZE.pow(2) => {
            return Err(passage.error(node.text, line::TOO_MANY_CELLS));
        }
        Some(_) => {
            let size = context.expected_size(items.len());
            let expected = match context.board {
                Some(board) => format!("{} for a {}", board.cell_count(), board.noun()),
                None => format!("{} for a {size}x{size} puzzle", size * size),
            };
            let message = format!("found {} cells, expected {expected}", items.len());
            return Err(passage.error(node.text, message));
        }
        None => match rows_of_board(items, passage, context) {
            Some(tokens) => tokens,
            None => rows_of(node, items, passage)?,
        },
    };
    if items.iter().all(holds_only_numbers) {
        context.read_numbers(&tokens, shape)
    } else {
        context.read(&tokens, shape)
    }
}

/// Whether a cell, or each cell of a row, is written as a number. `None` and `NaN` count too.
fn holds_only_numbers(item: &Node<'_>) -> bool {
    let is_numeric = |cell: &Node<'_>| {
        matches!(cell.form, Form::Word)
            && !cell.text.contains(|c: char| c.is_ascii_uppercase() && c != 'N')
    };
    match item.items() {
        Some(row) => row.iter().all(is_numeric),
        None => is_numeric(item),
    }
}

fn read_string(
    node: &Node<'_>,
    passage: &Passage,
    shape: Option<Shape>,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    let Some(text) = node.scalar().filter(|text| !is_cell(text)) else {
        return Err(passage.error(node.text, "expected a puzzle: a string or a list of cells"));
    };
    // A box shape from the enclosing object applies only to this string, so the option is restored
    // afterwards.
    let outer = context.options.shape;
    context.options.shape = outer.or(shape);
    let read = if node.text.contains('\\') {
        let resolved = Passage::new(text.replace("\\n", " "), passage.line).plain();
        line::read_text(&resolved, &resolved, context)
            .map_err(|error| passage.error(&node.text[1..], error.problem()))
    } else {
        line::read_text(text, passage, context)
    };
    let read = match read {
        Err(_) if embedded::has_words(text) => {
            passage.place(node.text, embedded::read_prompt(text, context))
        }
        read => read,
    };
    context.options.shape = outer;
    read
}

/// The tokens of a board that is not one square, if the items are its rows, with or without gaps.
fn rows_of_board<'a>(
    items: &'a [Node<'_>],
    passage: &'a Passage,
    context: &Context,
) -> Option<Vec<Token<'a>>> {
    let board = context.board.unwrap_or_else(Shape::samurai);
    if items.len() != board.rows() {
        return None;
    }
    let rows: Vec<Vec<Token<'a>>> =
        items.iter().map(|item| cells_of(item, passage)).collect::<Option<_>>()?;
    let has_gaps = rows.iter().all(|row| row.len() == board.columns());
    let lacks_gaps = (1..).zip(&rows).all(|(k, row)| row.len() == board.cells_in_row(k).len());
    let tokens = rows.concat();
    ((has_gaps || lacks_gaps) && context.board_for(&tokens).is_some()).then_some(tokens)
}

fn rows_of<'a>(
    node: &Node<'_>,
    items: &'a [Node<'_>],
    passage: &'a Passage,
) -> Result<Vec<Token<'a>>, ReadError> {
    let mut rows = Vec::new();
    for item in items.iter().take(Shape::MAX_SIZE + 1) {
        let Some(row) = cells_of(item, passage) else {
            return Err(passage.error(item.text, "expected a row of cells"));
        };
        rows.push(row);
    }
    let size = items.len();
    if rows.iter().all(|row| row.len() == rows[0].len() && row.len() != size) {
        let width = rows[0].len();
        let problem = format!("found {size} rows of {width} cells, expected {width} rows");
        return Err(passage.error(node.text, problem));
    }
    for (row, item) in rows.iter().zip(items) {
        if row.len() != size {
            let problem = format!("this row has {} cells, expected {size}", row.len());
            return Err(passage.error(item.text, problem));
        }
    }
    if rows.len() < size {
        return Err(passage.error(node.text, "too many rows: sizes run from 4x4 to 64x64"));
    }
    Ok(rows.concat())
}
