//! Reads an object that holds one puzzle, such as a line of satdoku's own JSON output or a row of a
//! data set.
//!
//! Besides the grid, it may give a box shape, pencil marks, rules and a solution. Its fields are
//! also kept in the record as *columns*, so that JSON and CSV output can repeat them.

use serde_json::Value;

use super::{
    grid::{is_collection, read_grid},
    locate::{Location, puzzle_position},
};
use crate::{
    format::{
        Draft, Passage, Problem, ReadError, beside,
        json::{Fields, Node, apply_candidates, get},
        rules::{self, Line, Settings},
    },
    puzzle::{Grid, Puzzle, Shape},
    read::{cells::Context, line, stated, words::is_number},
};

/// The fields that satdoku's JSON output adds. When that output is read back, they are not kept as
/// columns.
const OWN_FIELDS: &str = "index line file size box candidates rules stated_solution_ok verdict \
                          error warnings solutions grid grid_ok count complete conflict remove \
                          open_cells single_fixes add redundant reason suspects level \
                          wrong_entries givens steps mistakes rating difficulty \
                          solution extra_cells extra_cells_fixed true_candidates cage_totals \
                          clue_fixes title author applied_verdict unapplied correct wrong empty \
                          solved first_mistake move_count moves_before_mistake";

pub fn is_column(name: &str, is_own_output: bool) -> bool {
    !is_own_output || !OWN_FIELDS.split_ascii_whitespace().any(|own| own == name)
}

pub fn is_own_output(fields: &Fields<'_>) -> bool {
    let is_sound =
        get(fields, "size").is_some() && get(fields, "puzzle").and_then(Node::items).is_some();
    let is_bad = get(fields, "verdict").and_then(Node::scalar) == Some("invalid");
    get(fields, "index").is_some() && (is_sound || is_bad)
}

/// The value of a column. A whole number too long for 64 bits stays text, and so keeps its digits.
fn column_value(node: &Node<'_>) -> Value {
    let is_exact =
        |value: &Value| !(value.is_f64() && is_number(node.text.trim_start_matches('-')));
    match serde_json::from_str(node.text) {
        Ok(value) if is_exact(&value) => value,
        _ => node.scalar().unwrap_or(node.text).into(),
    }
}

/// The text of a wrapper's `rules`, `box` or `candidates` list. These are read only from a puzzle's
/// own object, and ignoring one would change the puzzle, so the caller reports an error.
pub fn setting_beside<'a>(fields: &'a Fields<'a>) -> Option<&'a str> {
    for name in ["rules", "box", "candidates"] {
        let Some(node) = get(fields, name) else { continue };
        if node.items().is_some_and(|items| !items.is_empty()) {
            return Some(node.text);
        }
    }
    None
}

pub fn has_solutions(fields: &Fields<'_>) -> bool {
    line::SOLUTION_NAMES
        .split(' ')
        .any(|name| get(fields, name).is_some_and(|node| node.text.len() >= 16))
}

/// The fields that could bear on the rules, also in nested objects, except those that `is_read`
/// accepts.
pub fn stating_rules(
    fields: &Fields<'_>,
    is_read: &dyn Fn(&str, &Node<'_>) -> bool,
) -> Vec<(String, Value)> {
    let mut stating = Vec::new();
    for (name, node) in fields {
        if is_read(name, node) {
            continue;
        }
        if beside::needs_a_look(name, node.text) {
            stating.push((name.to_string(), column_value(node)));
        } else if let Some(inner) = node.fields() {
            stating.extend(stating_rules(inner, is_read));
        }
    }
    stating
}

fn rule_lines<'a>(fields: &'a Fields<'a>) -> Option<(&'a Node<'a>, Vec<String>)> {
    let node = get(fields, "rules")?;
    let lines = serde_json::from_str(node.text).ok()?;
    Some((node, lines))
}

/// Adds to the record the rules in fields from `stating_rules`. `text` is where an error points.
pub fn apply_beside(record: &mut Draft, fields: &[(String, Value)], text: &str, passage: &Passage) {
    if let Err(error) = passage.place(text, record.apply_fields(fields)) {
        record.amend(|_| Err(error));
    }
}

/// Reads the object `node`, which has these fields, and its puzzle at this location.
pub fn read(
    node: &Node<'_>,
    fields: &Fields<'_>,
    location: Location<'_, '_>,
    passage: &Passage,
    context: &mut Context,
) -> Draft {
    let is_own_output = is_own_output(fields);
    // Our own output keeps the input's solution under `columns`, and also the text of a puzzle that
    // was invalid.
    let columns = match get(fields, "columns") {
        Some(columns) if is_own_output => columns.fields().unwrap_or_default(),
        _ => &[],
    };
    // The holder is the object that has the grid as a field, which may be an inner one.
    let mut holder = fields;
    let mut place = PuzzlePlace::Elsewhere;
    let grid = match location {
        Location::Field(own, k) => {
            holder = own;
            if std::ptr::eq(own, fields) {
                place = PuzzlePlace::Field(k);
            }
            Ok(&own[k].1)
        }
        Location::Nowhere(problem) => match puzzle_position(columns, passage) {
            Some(k) => {
                let (name, grid) = &columns[k];
                place = PuzzlePlace::KeptColumn(name);
                Ok(grid)
            }
            None => Err(passage.error(node.text, problem)),
        },
        Location::Whole(format) => {
            let read = (format.read)(node.text);
            return Draft::or_invalid(0, passage.place(node.text, read));
        }
        Location::Inside(..) => unreachable!("the caller enters a wrapper itself"),
    };
    // Our own output and our certificates state the size, and any box shape that is not the usual
    // one.
    context.is_declared = is_own_output
        || get(fields, "format").and_then(Node::scalar) == Some("satdoku certificate");
    let read = grid.clone().and_then(|grid| read_puzzle(grid, holder, passage, context));
    let mut record = Draft::or_invalid(0, read);
    context.is_declared = false;

    let taken = [grid.ok(), rule_lines(holder).map(|(node, _)| node)];
    let beside = stating_rules(fields, &|name, node| {
        let is_result = !is_column(name, is_own_output) && name != "unapplied";
        is_result || taken.iter().flatten().any(|&taken| std::ptr::eq(taken, node))
    });
    if !beside.is_empty() {
        apply_beside(&mut record, &beside, node.text, passage);
    }

    keep_fields(&mut record, fields, place, is_own_output);
    if let Ok(puzzle) = record.puzzle() {
        let mut objects = [holder, fields, columns].into_iter();
        let stated = objects.find_map(|object| stated_solution(object, puzzle, &record, passage));
        if stated.is_some() {
            record.notes().stated_solution = stated;
        }
    }
    record
}

/// Where the puzzle stands among the fields that are kept as columns.
#[derive(Clone, Copy, PartialEq)]
enum PuzzlePlace<'a> {
    /// It is the object's field at this index.
    Field(usize),
    /// It has this name under `columns` in our own output.
    KeptColumn(&'a str),
    /// It is in an inner object, or missing.
    Elsewhere,
}

/// Keeps the object's fields in the record, and notes which column is the puzzle.
fn keep_fields(
    record: &mut Draft,
    fields: &Fields<'_>,
    place: PuzzlePlace<'_>,
    is_own_output: bool,
) {
    let notes = record.notes();
    if is_own_output {
        let text = |name| get(fields, name).and_then(Node::scalar).map(str::to_owned);
        notes.title = text("title");
        notes.author = text("author");
    }
    for (k, (name, node)) in fields.iter().enumerate() {
        if !is_column(name, is_own_output) {
            continue;
        }
        match column_value(node) {
            Value::Object(kept) if is_own_output && name == "columns" => {
                if let PuzzlePlace::KeptColumn(wanted) = place
                    && let Some(offset) = kept.keys().position(|name| name == wanted)
                {
                    notes.puzzle_column.get_or_insert(notes.columns.len() + offset);
                }
                notes.columns.extend(kept);
            }
            value => {
                if place == PuzzlePlace::Field(k) {
                    notes.puzzle_column.get_or_insert(notes.columns.len());
                }
                notes.columns.push((name.to_string(), value));
            }
        }
    }
}

/// Adds to the record's columns the fields of the wrapper round its object `inner`.
pub fn keep_outer_fields(record: &mut Draft, wrapper: &Fields<'_>, inner: &Node<'_>) {
    for (name, node) in wrapper.iter().filter(|(_, node)| !std::ptr::eq(node, inner)) {
        record.notes().columns.push((name.to_string(), column_value(node)));
    }
}

fn read_puzzle(
    grid: &Node<'_>,
    fields: &Fields<'_>,
    passage: &Passage,
    context: &mut Context,
) -> Result<Draft, ReadError> {
    let shape = get(fields, "box").map(|node| box_shape(node, passage)).transpose()?;
    let (rules_node, texts) = rule_lines(fields).unzip();
    let lines = Line::list(texts.as_deref().unwrap_or_default());

    let mut record = match own_settings(fields, shape, &lines, context) {
        None => read_grid(grid, passage, shape, context)?,
        Some(settings) => {
            let here = |problem: Problem| passage.error(rules_node.unwrap_or(grid).text, problem);
            // The object's settings apply only to its own grid.
            let mut own = context.clone();
            own.state(settings.map_err(here)?).map_err(|error| here(error.into()))?;
            read_grid(grid, passage, shape, &mut own)?
        }
    };
    if let Some(node) = get(fields, "candidates") {
        let lists = serde_json::from_str(node.text).unwrap_or_default();
        record.amend(|puzzle| passage.place(node.text, apply_candidates(puzzle, lists)));
    }
    if let Some(node) = rules_node {
        record.amend(|puzzle| {
            rules::apply(puzzle, &lines).map_err(|error| passage.error(node.text, error.problem))
        });
    }
    Ok(record)
}

/// The settings for the object's grid, if its rule lines or a field `layout` have any.
fn own_settings(
    fields: &Fields<'_>,
    boxes: Option<Shape>,
    lines: &[Line<'_>],
    context: &Context,
) -> Option<Result<Settings, Problem>> {
    let layout = get(fields, "layout").and_then(Node::scalar).and_then(|text| text.parse().ok());
    if layout.is_none() && !lines.iter().any(Line::is_setting) {
        return None;
    }
    let mut settings = context.settings();
    settings.shape = settings.shape.or(boxes);
    settings.layout = settings.layout.or(layout);
    // The object's own range of digits goes before the caller's.
    let digits = settings.digits.take();
    // The size tells the grids of a layout from classic ones.
    if is_own_output(fields) || get(fields, "format").is_some() {
        let size = get(fields, "size").and_then(|node| node.text.parse().ok());
        settings.size = size.and_then(|size| Shape::of_size(size).ok());
    }
    if let Err(error) = settings.read(lines) {
        return Some(Err(error.problem));
    }
    settings.digits = settings.digits.or(digits);
    Some(Ok(settings))
}

fn box_shape(node: &Node<'_>, passage: &Passage) -> Result<Shape, ReadError> {
    let sides = serde_json::from_str::<[usize; 2]>(node.text).ok();
    let shape = sides.and_then(|[rows, columns]| Shape::new(rows, columns).ok());
    let problem = "expected the rows and columns of a box, such as [2, 3]";
    shape.ok_or_else(|| passage.error(node.text, problem))
}

fn stated_solution(
    fields: &Fields<'_>,
    puzzle: &Puzzle,
    record: &Draft,
    passage: &Passage,
) -> Option<Result<Grid, ReadError>> {
    let names = fields.iter().map(|(name, _)| name.as_ref());
    let position = line::find_name(line::SOLUTION_NAMES, names)?;
    let (name, node) = &fields[position];
    // A list of accepted answers mostly has one.
    let only_text = match node.items() {
        Some([only]) => only.scalar(),
        _ => None,
    };
    if let Some(text) = node.scalar().or(only_text) {
        return stated::in_field(name, text, puzzle.shape(), record.symbols());
    }
    // Skip a list of solutions, such as our own output has.
    if node.text.len() < 8 || node.items().is_some_and(|items| is_collection(items, passage)) {
        return None;
    }
    let mut context = Context::like(puzzle.shape(), record.symbols());
    let solution = read_grid(node, passage, None, &mut context).and_then(Draft::into_puzzle);
    Some(solution.map(|solution| solution.givens().clone()))
}
