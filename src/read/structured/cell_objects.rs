//! Reads a grid that has an object for each cell, such as `{"value": 5, "given": true}`, as apps
//! save it.
//!
//! The objects may be in one list or in rows. They may give their own row and column, say whether
//! the digit is a given or a player's, and name their region. Any other field that could be a rule
//! is reported as unapplied.

use serde_json::Value;

use crate::{
    format::{Draft, Passage, ReadError, json::Node},
    puzzle::Shape,
    read::{
        cells::{Context, Token},
        line,
    },
};

const DIGIT: [&str; 6] = ["value", "val", "digit", "number", "num", "v"];
const ROW: [&str; 4] = ["row", "r", "y", "rowIndex"];
const COLUMN: [&str; 6] = ["col", "column", "c", "x", "colIndex", "columnIndex"];
const REGION: [&str; 3] = ["region", "box", "block"];
/// Flags that are true for a given, and flags that are true for a player's cell.
const GIVEN: [&str; 12] = [
    "given",
    "isGiven",
    "is_given",
    "fixed",
    "isFixed",
    "is_fixed",
    "readonly",
    "locked",
    "initial",
    "isInitial",
    "prefilled",
    "isClue",
];
const EDITABLE: [&str; 3] = ["editable", "isEditable", "is_editable"];

fn field<'a>(cell: &'a Node<'a>, names: &[&str]) -> Option<&'a Node<'a>> {
    names.iter().find_map(|name| cell.field(name))
}

/// The cells of a flat list, or of a list of rows.
fn flattened<'a>(items: &'a [Node<'a>]) -> impl Iterator<Item = &'a Node<'a>> + Clone {
    items.iter().flat_map(|item| item.items().unwrap_or(std::slice::from_ref(item)))
}

/// Whether the items are cells, and not puzzles that each have a small number among their fields.
pub fn are_cells(items: &[Node<'_>]) -> bool {
    let is_cell =
        |cell: &Node<'_>| cell.text == "null" || (cell.fields().is_some() && !may_hold_grid(cell));
    let has_digit =
        |cell: &Node<'_>| field(cell, &DIGIT).is_some_and(|digit| digit.text.len() <= 4);
    flattened(items).all(is_cell) && flattened(items).any(has_digit)
}

fn may_hold_grid(object: &Node<'_>) -> bool {
    let fields = object.fields().unwrap_or_default();
    fields.iter().any(|(name, value)| {
        let length = value.text.len();
        length >= 64 || (length >= 16 && is_puzzle_name(name))
    })
}

fn is_puzzle_name(name: &str) -> bool {
    line::PUZZLE_NAMES.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether the items are all the cells of a grid.
pub fn are_whole_grid(items: &[Node<'_>]) -> bool {
    are_cells(items) && line::square_side(flattened(items).count()).is_some()
}

pub fn read(
    list: &Node<'_>,
    passage: &Passage,
    shape: Option<Shape>,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    let items = list.items().unwrap_or_default();
    let cells: Vec<&Node<'_>> = flattened(items).collect();
    let Some(size) = line::square_side(cells.len()) else {
        let problem = format!(
            "found {} cell objects, expected one for each cell, also for the empty ones",
            cells.len()
        );
        return Err(passage.error(list.text, problem));
    };
    if let Some(row) = items.iter().find(|item| item.items().is_some_and(|row| row.len() != size)) {
        return Err(passage.error(row.text, format!("expected {size} cells in this row")));
    }
    let cells =
        in_reading_order(cells, size).map_err(|problem| passage.error(list.text, problem))?;

    let mut tokens: Vec<Token<'_>> =
        cells.iter().map(|cell| Token::new(digit_text(cell, passage), passage)).collect();
    let position = context.read(&tokens, shape)?;
    clear_players_digits(&mut tokens, &cells);
    let mut record = context.read(&tokens, shape)?;
    record.set_position(position.into_puzzle()?);

    let regions: Option<Vec<&str>> =
        cells.iter().map(|cell| Some(field(cell, &REGION)?.text)).collect();
    if let Some(labels) = regions {
        record.amend(|puzzle| {
            let outcome = puzzle.set_region_map(&labels);
            outcome.map_err(|error| passage.error(list.text, error.to_string()))
        });
    }
    report_other_fields(&mut record, &cells);
    // The cells may have further fields, such as a player's notes, which no output keeps.
    record.notes().has_unread_parts = true;
    Ok(record)
}

/// Empties the token of each cell whose flags say that it is not a given.
fn clear_players_digits(tokens: &mut [Token<'_>], cells: &[&Node<'_>]) {
    let marks_givens = cells.iter().any(|cell| field(cell, &GIVEN).is_some());
    for (token, cell) in tokens.iter_mut().zip(cells) {
        let is_true = |names: &[&str]| {
            field(cell, names).is_some_and(|flag| ["true", "True", "1"].contains(&flag.text))
        };
        if is_true(&EDITABLE) || (marks_givens && !is_true(&GIVEN)) {
            token.text = "";
        }
    }
}

/// The text of the cell's digit, which is empty if it has none.
fn digit_text<'a>(cell: &'a Node<'a>, passage: &'a Passage) -> &'a str {
    field(cell, &DIGIT).map_or(passage.end(), |digit| digit.text)
}

/// Sorts the cells by the rows and columns that they state, if they do.
fn in_reading_order<'a>(
    mut cells: Vec<&'a Node<'a>>,
    size: usize,
) -> Result<Vec<&'a Node<'a>>, &'static str> {
    let number =
        |cell: &'a Node<'a>, names: &[&str]| field(cell, names)?.scalar()?.parse::<usize>().ok();
    let place = |cell: &&'a Node<'a>| number(cell, &ROW).zip(number(cell, &COLUMN));
    if cells.iter().all(|cell| place(cell).is_none()) {
        return Ok(cells);
    }
    cells.sort_by_key(place);
    let counts_from = |first: usize| {
        let expected = |index: usize| Some((first + index / size, first + index % size));
        cells.iter().enumerate().all(|(index, cell)| place(cell) == expected(index))
    };
    if counts_from(0) || counts_from(1) {
        Ok(cells)
    } else {
        Err("the rows and columns of these cell objects do not name each cell once")
    }
}

/// Reports the first cell with each field that has a word for a rule in its name, such as `cage`.
fn report_other_fields(record: &mut Draft, cells: &[&Node<'_>]) {
    let has_regions = cells.iter().all(|cell| field(cell, &REGION).is_some());
    let fields = cells.iter().flat_map(|cell| cell.fields().unwrap_or_default());
    for (name, value) in fields {
        if has_regions && REGION.contains(&name.as_ref()) {
            continue;
        }
        let value = serde_json::from_str(value.text).unwrap_or_else(|_| Value::from(value.text));
        record.weigh_field_of_cell(name, &value);
    }
}
