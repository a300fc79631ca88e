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
    let holds_puzzles = |node: &&Node<'_>| match &node.form {
        Form::List(items) => is_collection(items, passage),
        form => matches!(form, Form::Object(_)),
    };
    let at = |position: usize| match Some(&fields[position].1).filter(holds_puzzles) {
        _ if fields[position + 1..].iter().any(|(name, _)| *name == fields[position].0) => {
            Location::Nowhere(
                format!("this object has the field {} twice", quoted(&fields[position].0)).into(),
            )
        }
        Some(inner) => Location::Inside(fields, inner, ""),
        None => Location::Field(fields, position),
    };
    if !path.is_empty() {
        let named =
            |wanted: &str| fields.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted));
        let step =
            path.split_once('.').and_then(|(first, rest)| Some((&fields[named(first)?].1, rest)));
        return match (named(path), step) {
            (Some(position), _) => at(position),
            (None, Some((Node { form: Form::Object(inner), .. }, rest))) => {
                locate(inner, rest, passage)
            }
            (None, Some((inner, rest))) => Location::Inside(fields, inner, rest),
            (None, None) => {
                Location::Nowhere(format!("this object has no field {}", quoted(path)).into())
            }
        };
    }
    if let Some(format) = table::object_with(fields) {
        return Location::Whole(format);
    }
    let nowhere = || {
        let text = "this object has no puzzle: expected a field such as \"puzzle\"";
        Location::Nowhere(Problem::new(text).with(Remedy::NameTheField))
    };
    // pandas can write a table as a list of column names and a list of rows. Entering the rows
    // would read its solutions as puzzles too.
    let is_split =
        get(fields, "columns").and_then(Node::items).is_some_and(|names| names.len() > 1);
    let mut inner = fields.iter().map(|(_, node)| node).filter(holds_puzzles);
    match puzzle_position(fields, passage) {
        Some(position) if is_split => Location::Field(fields, position),
        Some(position) => at(position),
        None if is_split || get(fields, "verdict").is_some() => nowhere(),
        None => inner
            .next()
            .filter(|_| inner.next().is_none())
            .map_or_else(nowhere, |only| Location::Inside(fields, only, "")),
    }
}

/// The index of the field with a usual name for a puzzle, or else of the only one that looks like a
/// grid.
pub fn puzzle_position(fields: &Fields<'_>, passage: &Passage) -> Option<usize> {
    let has_cells = |node: &Node<'_>| node.text.len() >= 16;
    let names = fields.iter().map(|(name, node)| if has_cells(node) { name.as_ref() } else { "" });
    let is_grid_text = |node: &Node<'_>| {
        node.text.len() > 64
            && node.scalar().is_some_and(|text| line::puzzle_field(text, None).is_some())
    };
    let by_looks = || {
        let solution = line::find_name(line::SOLUTION_NAMES, names.clone());
        let such = |is_grid: &dyn Fn(&Node<'_>) -> bool| -> Vec<usize> {
            let is_free = |k: usize| {
                Some(k) != solution
                    && !beside::may_state_rules(&fields[k].0)
                    && !beside::may_be_region_map(fields[k].1.text)
            };
            (0..fields.len()).filter(|&k| is_grid(&fields[k].1) && is_free(k)).take(2).collect()
        };
        let strings = such(&is_grid_text);
        let grids =
            if strings.is_empty() { such(&|node| is_grid_list(node, passage)) } else { strings };
        grids.first().copied().filter(|_| grids.len() == 1)
    };
    line::find_name(line::PUZZLE_NAMES, names.clone())
        .or_else(by_looks)
        .or_else(|| line::find_name(line::PROMPT_NAMES, names.clone()))
}
