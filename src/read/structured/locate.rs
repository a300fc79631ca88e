//! Decides which field of an object holds the puzzle.
//!
//! If the caller gave the path of a field, such as `data.board`, it is followed. Otherwise the
//! field is recognised by its name, such as `puzzle`, or by being the only one that looks like a
//! grid.

use super::grid::{is_collection, is_grid_list};
use crate::{
    format::{
        Passage, Problem, Remedy, beside,
        json::{Fields, Form, Node, get},
        quoted, table,
    },
    read::line,
};

pub enum Location<'a, 'p> {
    /// The object is in a format of its own, such as that of f-puzzles.
    Whole(&'static table::Object),
    /// The grid is the field at this index. The fields may be those of an inner object.
    Field(&'a Fields<'a>, usize),
    /// The puzzles are deeper down. This holds the wrapper's fields, the list or object to enter,
    /// and the rest of the path.
    Inside(&'a Fields<'a>, &'a Node<'a>, &'p str),
    /// There is no puzzle, for this reason.
    Nowhere(Problem),
}

/// Finds the puzzle by following the dotted `path` or, if that is empty, by the names and contents
/// of the fields.
pub fn locate<'a, 'p>(
    fields: &'a Fields<'a>,
    path: &'p str,
    passage: &Passage,
) -> Location<'a, 'p> {
    if !path.is_empty() {
        return follow(fields, path, passage);
    }
    if let Some(format) = table::object_with(fields) {
        return Location::Whole(format);
    }
    // pandas can write a table as a list of column names and a list of rows. Entering the rows
    // would read its solutions as puzzles too.
    let is_split =
        get(fields, "columns").and_then(Node::items).is_some_and(|names| names.len() > 1);
    if let Some(position) = puzzle_position(fields, passage) {
        if is_split {
            return Location::Field(fields, position);
        }
        return at_field(fields, position, passage);
    }
    let may_be_wrapper = !is_split && get(fields, "verdict").is_none();
    if may_be_wrapper {
        let values = fields.iter().map(|(_, node)| node);
        if let Some(inner) = only(values.filter(|node| holds_puzzles(node, passage))) {
            return Location::Inside(fields, inner, "");
        }
    }
    let text = "this object has no puzzle: expected a field such as \"puzzle\"";
    Location::Nowhere(Problem::new(text).with(Remedy::NameTheField))
}

/// Follows a dotted path. A field's own name may have dots in it, so the whole path is tried first.
fn follow<'a, 'p>(fields: &'a Fields<'a>, path: &'p str, passage: &Passage) -> Location<'a, 'p> {
    let named =
        |wanted: &str| fields.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted));
    if let Some(position) = named(path) {
        return at_field(fields, position, passage);
    }
    if let Some((first, rest)) = path.split_once('.')
        && let Some(position) = named(first)
    {
        let (_, node) = &fields[position];
        return match &node.form {
            Form::Object(inner) => locate(inner, rest, passage),
            _ => Location::Inside(fields, node, rest),
        };
    }
    Location::Nowhere(format!("this object has no field {}", quoted(path)).into())
}

/// Where the puzzle is, once the field at `position` has been chosen.
fn at_field<'a, 'p>(
    fields: &'a Fields<'a>,
    position: usize,
    passage: &Passage,
) -> Location<'a, 'p> {
    let (name, node) = &fields[position];
    if fields[position + 1..].iter().any(|(later, _)| later == name) {
        Location::Nowhere(format!("this object has the field {} twice", quoted(name)).into())
    } else if holds_puzzles(node, passage) {
        Location::Inside(fields, node, "")
    } else {
        Location::Field(fields, position)
    }
}

/// Whether the node has to be searched for puzzles, and is not itself a grid.
fn holds_puzzles(node: &Node<'_>, passage: &Passage) -> bool {
    match &node.form {
        Form::List(items) => is_collection(items, passage),
        form => matches!(form, Form::Object(_)),
    }
}

/// The item of an iterator that has exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    if items.next().is_none() { Some(first) } else { None }
}

/// The index of the field with a usual name for a puzzle, or else of the only one that looks like a
/// grid.
pub fn puzzle_position(fields: &Fields<'_>, passage: &Passage) -> Option<usize> {
    let has_cells = |node: &Node<'_>| node.text.len() >= 16;
    let names = fields.iter().map(|(name, node)| if has_cells(node) { name.as_ref() } else { "" });
    if let Some(position) = line::find_name(line::PUZZLE_NAMES, names.clone()) {
        return Some(position);
    }
    let solution = line::find_name(line::SOLUTION_NAMES, names.clone());
    if let Some(position) = only_grid(fields, solution, passage) {
        return Some(position);
    }
    line::find_name(line::PROMPT_NAMES, names)
}

/// The index of the only field that looks like a grid, apart from the solution and from rules.
/// Lists count only if no string looks like a grid.
fn only_grid(fields: &Fields<'_>, solution: Option<usize>, passage: &Passage) -> Option<usize> {
    let is_free = |k: usize| {
        let (name, node) = &fields[k];
        Some(k) != solution
            && !beside::may_state_rules(name)
            && !beside::may_be_region_map(node.text)
    };
    let mut strings =
        (0..fields.len()).filter(|&k| is_grid_string(&fields[k].1) && is_free(k)).peekable();
    if strings.peek().is_some() {
        return only(strings);
    }
    let lists = (0..fields.len()).filter(|&k| is_grid_list(&fields[k].1, passage) && is_free(k));
    only(lists)
}

fn is_grid_string(node: &Node<'_>) -> bool {
    node.text.len() > 64
        && node.scalar().is_some_and(|text| line::puzzle_field(text, None).is_some())
}
