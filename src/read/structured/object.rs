//! A puzzle as an object: our own JSON output, or a row of someone's data set.

use std::borrow::Cow;

use serde_json::Value;

use super::grid::{is_collection, read_grid};
use crate::{
    format::{
        Passage, ReadError, Record, fpuzzles,
        json::{Form, Node, apply_candidates},
        rules,
    },
    puzzle::{Grid, Puzzle, Shape},
    read::{cells::Context, line, words::is_number},
};

pub type Fields<'a> = [(Cow<'a, str>, Node<'a>)];

/// What our own output says about a puzzle. Read back, these are not the input's columns.
const OWN_FIELDS: &str = "index line file size box candidates rules stated_solution_ok verdict error warnings \
                          solutions grid grid_ok count complete conflict remove open_cells single_fixes add \
                          redundant reason suspects level wrong_entries";

fn get<'a>(fields: &'a Fields<'a>, key: &str) -> Option<&'a Node<'a>> {
    fields
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(key))
        .map(|(_, node)| node)
        .filter(|node| node.text != "null")
}

fn is_fpuzzles(fields: &Fields<'_>) -> bool {
    let first_cell = get(fields, "grid").and_then(|grid| grid.items()?.first()?.items()?.first());
    first_cell.is_some_and(|cell| matches!(cell.form, Form::Object(_)))
}

fn is_own_output(fields: &Fields<'_>) -> bool {
    let is_sound = get(fields, "size").is_some() && get(fields, "puzzle").and_then(Node::items).is_some();
    let is_bad = get(fields, "verdict").and_then(Node::scalar) == Some("invalid");
    get(fields, "index").is_some() && (is_sound || is_bad)
}

/// The value of a column. A whole number too long for 64 bits stays text, and so keeps its digits.
fn column_value(node: &Node<'_>) -> Value {
    let is_exact = |value: &Value| !(value.is_f64() && is_number(node.text.trim_start_matches('-')));
    serde_json::from_str(node.text).ok().filter(is_exact).unwrap_or_else(|| node.scalar().unwrap_or(node.text).into())
}

fn puzzle_position(fields: &Fields<'_>) -> Option<usize> {
    let has_cells = |node: &Node<'_>| node.text.len() >= 16;
    let names = fields.iter().map(|(name, node)| if has_cells(node) { name.as_ref() } else { "" });
    let is_grid_text = |node: &Node<'_>| {
        node.text.len() > 64 && node.scalar().is_some_and(|text| line::puzzle_field(text, None).is_some())
    };
    let solution = line::find_name(line::SOLUTION_NAMES, names.clone());
    line::find_name(line::PUZZLE_NAMES, names).or_else(|| {
        let mut unnamed = (0..fields.len()).filter(|&k| Some(k) != solution && is_grid_text(&fields[k].1));
        unnamed.next().filter(|_| unnamed.next().is_none())
    })
}

/// The list or object of puzzles that this object only wraps, if it does.
pub fn contents<'a>(fields: &'a Fields<'a>, passage: &Passage) -> Option<&'a Node<'a>> {
    let holds_puzzles = |node: &&Node<'_>| match &node.form {
        Form::List(items) => is_collection(items, passage),
        form => matches!(form, Form::Object(_)),
    };
    match puzzle_position(fields) {
        _ if is_fpuzzles(fields) => None,
        // A table of pandas, split into names and rows: its solutions must not pass for puzzles.
        _ if get(fields, "columns").is_some_and(|names| names.items().is_some_and(|names| names.len() > 1)) => None,
        Some(position) => Some(&fields[position].1).filter(holds_puzzles),
        None if get(fields, "verdict").is_some() => None,
        None => {
            let mut inner = fields.iter().map(|(_, node)| node).filter(holds_puzzles);
            inner.next().filter(|_| inner.next().is_none())
        }
    }
}

/// A wrapper's field that would change the puzzles inside it, were it read.
pub fn setting_beside<'a>(fields: &'a Fields<'a>) -> Option<&'a str> {
    ["rules", "box", "candidates"].into_iter().find_map(|name| {
        get(fields, name).filter(|node| node.items().is_some_and(|items| !items.is_empty())).map(|node| node.text)
    })
}

pub fn has_solutions(fields: &Fields<'_>) -> bool {
    line::SOLUTION_NAMES.split(' ').any(|name| get(fields, name).is_some_and(|node| node.text.len() >= 16))
}

pub fn read(node: &Node<'_>, fields: &Fields<'_>, passage: &Passage, context: &mut Context) -> Record {
    if is_fpuzzles(fields) {
        return Record::or_invalid(
            0,
            fpuzzles::read_json(node.text).map_err(|problem| passage.error(node.text, problem)),
        );
    }
    let is_own_output = is_own_output(fields);
    // Our own output keeps the input's solution among its columns, and there too the text of a bad puzzle.
    let columns = get(fields, "columns").filter(|_| is_own_output).and_then(Node::fields).unwrap_or_default();
    let position = puzzle_position(fields);
    let among_columns = puzzle_position(columns).filter(|_| position.is_none());
    let read = match position.map(|k| &fields[k]).or(among_columns.map(|k| &columns[k])) {
        Some((_, grid)) => read_puzzle(grid, fields, passage, context),
        None => Err(passage.error(node.text, "this object has no puzzle: expected a field such as \"puzzle\"")),
    };
    let mut record = Record::or_invalid(0, read);

    let notes = record.notes();
    let is_column = |name: &str| !is_own_output || !OWN_FIELDS.split_ascii_whitespace().any(|own| own == name);
    for (k, (name, node)) in fields.iter().enumerate().filter(|(_, (name, _))| is_column(name)) {
        match column_value(node) {
            Value::Object(kept) if is_own_output && name == "columns" => {
                let puzzle = among_columns.and_then(|k| kept.keys().position(|name| *name == columns[k].0));
                notes.puzzle_column = notes.puzzle_column.or(puzzle.map(|k| notes.columns.len() + k));
                notes.columns.extend(kept);
            }
            value => {
                notes.puzzle_column = notes.puzzle_column.or((Some(k) == position).then_some(notes.columns.len()));
                notes.columns.push((name.to_string(), value));
            }
        }
    }
    let stated = record.puzzle().ok().and_then(|puzzle| {
        [fields, columns].into_iter().find_map(|place| stated_solution(place, puzzle, &record, passage))
    });
    record.notes().stated_solution = stated;
    record
}

fn read_puzzle(
    grid: &Node<'_>,
    fields: &Fields<'_>,
    passage: &Passage,
    context: &mut Context,
) -> Result<Record, ReadError> {
    let shape = get(fields, "box").map(|node| {
        let sides = serde_json::from_str::<[usize; 2]>(node.text).ok();
        let shape = sides.and_then(|[rows, columns]| Shape::new(rows, columns).ok());
        shape.ok_or_else(|| passage.error(node.text, "expected the rows and columns of a box, such as [2, 3]"))
    });
    let mut record = read_grid(grid, passage, shape.transpose()?, context)?;
    if let Some(node) = get(fields, "candidates") {
        let lists = serde_json::from_str(node.text).unwrap_or_default();
        record.amend(|puzzle| apply_candidates(puzzle, lists).map_err(|problem| passage.error(node.text, problem)));
    }
    match get(fields, "rules").map(|node| (node, serde_json::from_str::<Vec<String>>(node.text))) {
        None => {}
        Some((node, Ok(lines))) => record
            .amend(|puzzle| rules::apply(puzzle, &lines).map_err(|(_, problem)| passage.error(node.text, problem))),
        Some(_) => record.warn("\"rules\" is not a list of rule lines, and was not read"),
    }
    Ok(record)
}

fn stated_solution(
    fields: &Fields<'_>,
    puzzle: &Puzzle,
    record: &Record,
    passage: &Passage,
) -> Option<Result<Grid, ReadError>> {
    let node = &fields[line::find_name(line::SOLUTION_NAMES, fields.iter().map(|(name, _)| name.as_ref()))?].1;
    // A count, or the list of solutions that we print ourselves.
    if node.text.len() < 8 || node.items().is_some_and(|items| is_collection(items, passage)) {
        return None;
    }
    let read = read_grid(node, passage, None, &mut Context::like(puzzle.shape(), record.symbols()));
    Some(read.and_then(Record::into_puzzle).map(|solution| solution.givens().clone()))
}
