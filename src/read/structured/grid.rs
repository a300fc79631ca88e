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
        return node.scalar().filter(|text| !is_cell(text)).map(|text| line::tokens(text, passage));
    };
    let cell = |item: &'a Node<'_>| {
        item.scalar().filter(|text| is_cell(text) || matches!(item.form, Form::Word))
    };
    items
        .iter()
        .take(Shape::MAX_SIZE.pow(2) + 1)
        .map(|item| Some(Token::new(cell(item)?, passage)))
        .collect()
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
    let sample: Option<Vec<_>> = items
        .iter()
        .filter(is_value)
        .take(Shape::MAX_SIZE)
        .map(|item| cells_of(item, passage))
        .collect();
    let Some(lines) = sample else { return true };
    let width = lines.iter().map(Vec::len).max().unwrap_or(0);
    let alike: Vec<_> = lines.into_iter().filter(|line| line.len() == width).collect();
    width > Shape::MAX_SIZE || !line::are_rows(&alike)
}

/// Whether a node is a list with the cells of one grid, flat or in rows.
pub fn is_grid_list(node: &Node<'_>, passage: &Passage) -> bool {
    node.items().is_some_and(|items| {
        if cell_objects::are_whole_grid(items) {
            return true;
        }
        let cells = cells_of(node, passage).or_else(|| rows_of(node, items, passage).ok());
        cells.is_some_and(|cells| line::square_side(cells.len()).is_some())
            && !is_collection(items, passage)
    })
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
    let tokens = match cells_of(node, passage).filter(|_| items.iter().all(is_short)) {
        Some(tokens) if line::square_side(tokens.len()).is_some() => tokens,
        Some(tokens) if tokens.len() > Shape::MAX_SIZE.pow(2) => {
            return Err(passage.error(node.text, line::TOO_MANY_CELLS));
        }
        Some(_) => {
            let size = context.expected_size(items.len());
            let message = format!(
                "found {} cells, expected {} for a {size}x{size} puzzle",
                items.len(),
                size * size
            );
            return Err(passage.error(node.text, message));
        }
        None => rows_of(node, items, passage)?,
    };
    let is_numeric = |node: &Node<'_>| {
        matches!(node.form, Form::Word)
            && !node.text.contains(|c: char| c.is_ascii_uppercase() && c != 'N')
    };
    let is_numbers = items
        .iter()
        .all(|item| item.items().map_or(is_numeric(item), |row| row.iter().all(is_numeric)));
    if is_numbers { context.read_numbers(&tokens, shape) } else { context.read(&tokens, shape) }
}

fn read_string(
    node: &Node<'_>,
    passage: &Passage,
    shape: Option<Shape>,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    let text = node.scalar().filter(|text| !is_cell(text));
    let text = text.ok_or_else(|| {
        passage.error(node.text, "expected a puzzle: a string or a list of cells")
    })?;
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

fn rows_of<'a>(
    node: &Node<'_>,
    items: &'a [Node<'_>],
    passage: &'a Passage,
) -> Result<Vec<Token<'a>>, ReadError> {
    let row = |item: &'a Node<'_>| {
        cells_of(item, passage).ok_or_else(|| passage.error(item.text, "expected a row of cells"))
    };
    let rows: Vec<_> = items.iter().take(Shape::MAX_SIZE + 1).map(row).collect::<Result<_, _>>()?;
    let size = items.len();
    if rows.iter().all(|row| row.len() == rows[0].len() && row.len() != size) {
        let width = rows[0].len();
        return Err(passage.error(
            node.text,
            format!("found {size} rows of {width} cells, expected {width} rows"),
        ));
    }
    match rows.iter().zip(items).find(|(row, _)| row.len() != size) {
        Some((row, item)) => {
            Err(passage
                .error(item.text, format!("this row has {} cells, expected {size}", row.len())))
        }
        None if rows.len() < size => {
            Err(passage.error(node.text, "too many rows: sizes run from 4x4 to 64x64"))
        }
        None => Ok(rows.concat()),
    }
}
