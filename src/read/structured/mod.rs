//! Puzzles in nested lists and objects.

mod extent;
mod object;
mod parse;

pub use extent::{gather, is_one_row, opening};
pub use object::apply_candidates;

use super::{
    ReadError, Record,
    cells::{Context, Token, is_blank_word},
    classify, limits, line,
    passage::Passage,
};
use crate::puzzle::Shape;
use parse::{Form, Node, parse};

/// Reads the values that follow one another in a passage, from the byte `start`.
///
/// # Errors
/// If too many of its records are bad to go on.
pub fn read(
    passage: &Passage,
    start: usize,
    context: &mut Context,
    records: &mut Vec<Record>,
) -> Result<(), ReadError> {
    let mut document = Document { passage, context, records, counted: (0, passage.line), errors: 0 };
    let mut rest = &passage[start..];
    loop {
        match parse(rest, passage) {
            Ok((node, after)) => {
                document.collect(&node)?;
                rest = after.trim_start_matches([' ', ',', '\t']);
            }
            Err(error) => return document.push(rest, Err(error)),
        }
        if !rest.starts_with(['[', '{']) {
            // Another statement may follow on the same line.
            let statement = if rest.contains(';') { classify::without_comment(rest) } else { "" };
            let Some(start) = opening(statement) else { return Ok(()) };
            rest = &rest[start..];
        }
    }
}

struct Document<'a> {
    passage: &'a Passage,
    context: &'a mut Context,
    records: &'a mut Vec<Record>,
    /// An offset and its line, from which the next record's line is counted.
    counted: (usize, u64),
    errors: usize,
}

impl Document<'_> {
    /// Adds the puzzle that a node is, or all those that it contains.
    fn collect(&mut self, node: &Node<'_>) -> Result<(), ReadError> {
        match &node.form {
            Form::Object(fields) => match object::contents(fields, self.passage) {
                Some(inner) => self.collect(inner),
                None => {
                    let record = object::read(node, fields, self.passage, self.context);
                    self.push(node.text, Ok(record))
                }
            },
            Form::List(items) if is_collection(items, self.passage) => {
                items.iter().try_for_each(|item| self.collect(item))
            }
            _ => {
                let read = read_grid(node, self.passage, None, self.context);
                self.push(node.text, read)
            }
        }
    }

    fn push(&mut self, start: &str, read: Result<Record, ReadError>) -> Result<(), ReadError> {
        let (from, line) = self.counted;
        let to = self.passage.offset_of(start).max(from);
        self.counted = (to, line + memchr::memchr_iter(b'\n', self.passage[from..to].as_bytes()).count() as u64);
        let record = Record::or_invalid(self.counted.1, read);
        self.errors += usize::from(record.puzzle().is_err());
        self.records.push(record);
        if self.errors < limits::ERRORS_PER_DOCUMENT {
            return Ok(());
        }
        Err(self.passage.error(start, format!("giving up after {} bad records in one value", self.errors)))
    }
}

/// The cells that a node lists, if it is a flat list or a string.
fn cells_of<'a>(node: &Node<'a>, passage: &'a Passage) -> Option<Vec<Token<'a>>> {
    let Some(items) = node.items() else {
        return node.scalar().filter(|text| !is_cell(text)).map(|text| line::tokens(text, passage));
    };
    let cell = |item: &Node<'a>| item.scalar().filter(|text| is_cell(text) || matches!(item.form, Form::Word));
    items.iter().take(Shape::MAX_SIZE.pow(2) + 1).map(|item| Some(Token::new(cell(item)?, passage))).collect()
}

fn is_cell(text: &str) -> bool {
    text.len() < Shape::MIN_SIZE || is_blank_word(text)
}

/// Whether a list holds several puzzles, and not the cells or rows of one.
fn is_collection(items: &[Node<'_>], passage: &Passage) -> bool {
    let is_value = |item: &&Node<'_>| !item.scalar().is_some_and(is_cell) && !matches!(item.form, Form::Word);
    let sample: Option<Vec<_>> =
        items.iter().filter(is_value).take(Shape::MAX_SIZE).map(|item| cells_of(item, passage)).collect();
    let Some(lines) = sample else { return true };
    let width = lines.iter().map(Vec::len).max().unwrap_or(0);
    let alike: Vec<_> = lines.into_iter().filter(|line| line.len() == width).collect();
    width > Shape::MAX_SIZE || !line::are_rows(&alike)
}

/// Reads a node that is one grid: a string, a flat list, or a list of rows.
fn read_grid(
    node: &Node<'_>,
    passage: &Passage,
    shape: Option<Shape>,
    context: &mut Context,
) -> Result<Record, ReadError> {
    let Some(items) = node.items() else {
        let text = node.scalar().filter(|text| !is_cell(text));
        let text = text.ok_or_else(|| passage.error(node.text, "expected a puzzle: a string or a list of cells"))?;
        let outer = context.options.shape;
        context.options.shape = outer.or(shape);
        let read = match text.contains('\\') {
            true => {
                let unescaped = Passage::new(text.replace("\\n", " ").replace("\\/", "/"), passage.line);
                line::read_text(&unescaped, &unescaped, context).map_err(|error| passage.error(text, error.message()))
            }
            false => line::read_text(text, passage, context),
        };
        context.options.shape = outer;
        return read;
    };
    let tokens = match cells_of(node, passage)
        .filter(|_| items.iter().all(|item| item.text.len() < 9 || item.text.contains("e+00")))
    {
        Some(tokens) if line::square_side(tokens.len()).is_some() => tokens,
        Some(tokens) if tokens.len() > Shape::MAX_SIZE.pow(2) => {
            return Err(passage.error(node.text, line::TOO_MANY_CELLS));
        }
        Some(_) => {
            let size = context.expected_size(items.len());
            let message = format!("found {} cells, expected {} for a {size}x{size} puzzle", items.len(), size * size);
            return Err(passage.error(node.text, message));
        }
        None => rows_of(node, items, passage)?,
    };
    let is_numeric = |node: &Node<'_>| {
        matches!(node.form, Form::Word) && !node.text.contains(|c: char| c.is_ascii_uppercase() && c != 'N')
    };
    let is_numbers = items.iter().all(|item| item.items().map_or(is_numeric(item), |row| row.iter().all(is_numeric)));
    if is_numbers { context.read_numbers(&tokens, shape) } else { context.read(&tokens, shape) }
}

fn rows_of<'a>(node: &Node<'_>, items: &[Node<'a>], passage: &'a Passage) -> Result<Vec<Token<'a>>, ReadError> {
    let row =
        |item: &Node<'a>| cells_of(item, passage).ok_or_else(|| passage.error(item.text, "expected a row of cells"));
    let rows: Vec<_> = items.iter().take(Shape::MAX_SIZE + 1).map(row).collect::<Result<_, _>>()?;
    let size = items.len();
    if rows.iter().all(|row| row.len() == rows[0].len() && row.len() != size) {
        let width = rows[0].len();
        return Err(passage.error(node.text, format!("found {size} rows of {width} cells, expected {width} rows")));
    }
    match rows.iter().zip(items).find(|(row, _)| row.len() != size) {
        Some((row, item)) => {
            Err(passage.error(item.text, format!("this row has {} cells, expected {size}", row.len())))
        }
        None if rows.len() < size => Err(passage.error(node.text, "too many rows: sizes run from 4x4 to 64x64")),
        None => Ok(rows.concat()),
    }
}
