//! Reads and writes the JSON of f-puzzles, an editor whose format setters use to exchange variant
//! puzzles.
//!
//! The data is one object with a `size`, a `grid` of cells, and a key for each kind of rule: a flag
//! such as `"antiknight": true`, or a list of clues such as `"killercage": [...]`. Reading it gives
//! a record.
//!
//! A rule that is silently missed would give a wrong verdict. So an unknown key is reported as an
//! unsupported rule, and anything that could hide a rule, such as a drawing, as unapplied.

mod clues;
mod drawings;
mod plan;
mod value;
mod write;

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::{
    Draft, Problem, ReadError, compose, quoted,
    rules::{self, Line, LineError, Settings},
};
use crate::puzzle::{
    Cell, Digit, Digits, Grid, Puzzle, Rule, RuleKind, Shape, Symbols,
    rule::{definition::Entries, vocabulary::keywords_for},
};
use clues::Remarks;
use plan::Plan;
use value::{digit, is_set, number};
pub use write::Document;

/// Keys that say nothing about the rules, or that are read elsewhere.
const NO_RULES: &str = "size grid title author ruleset solution negative highlightConflicts \
                        disabledlogic truecandidatesoptions metadata fogofwar foglight \
                        triggereffect";
/// Our own key, which other programs skip. It holds, as lines of a rules file, what f-puzzles has
/// no key for.
const OWN_RULES: &str = "satdokurules";
/// Our own key for the unapplied parts of the puzzle that the data was made from.
const OWN_UNAPPLIED: &str = "satdokuunapplied";
/// In the rule text that we write, this line comes before the list of those parts.
const UNAPPLIED_HEADING: &str = "The original puzzle also has these, which may be rules:";
const CELL_KEYS: &str = "value given givenPencilMarks centerPencilMarks cornerPencilMarks \
                         region c cArray parity highlight";

fn in_own_rules(error: LineError<'_>) -> Problem {
    error.problem.after(&format!("{OWN_RULES} {}: ", error.number))
}

pub fn read(top: &Map<String, Value>) -> Result<Draft, Problem> {
    let size = top.get("size").unwrap_or(&Value::Null);
    let size = number(size)?.ok_or("f-puzzles data must have a size")?;
    let shape = Shape::of_size(size as usize)?;
    let own_texts = texts(top, OWN_RULES)?;
    let own_lines = Line::list(&own_texts);
    let mut settings = Settings::default();
    settings.read(&own_lines).map_err(in_own_rules)?;
    let shape = rules::with_digits(shape, settings.digits.as_ref());
    let cells = cell_objects(top, shape)?;
    let mut remarks = Remarks::default();
    let mut puzzle = read_cells(&cells, shape, &mut remarks.unapplied)?;
    add_keyed_rules(top, &mut puzzle, &mut remarks)?;
    rules::apply(&mut puzzle, &own_lines).map_err(in_own_rules)?;

    let drawings = drawings::find(top, &cells);
    remarks.unapplied.extend(drawings.in_words());
    if has_unmarked_givens(&cells, shape) {
        remarks.unapplied.push("digits that are not marked as \"given\"".to_owned());
    }
    let inherited = texts(top, OWN_UNAPPLIED)?;
    let text = foreign_rule_text(top, &puzzle, &inherited);

    let mut record = Draft::new(0, Ok(puzzle));
    let notes = record.notes();
    notes.drawings = Some(Box::new(drawings));
    notes.symbols = Some(Symbols::NUMBERS);
    notes.title = credit(top, "title");
    notes.author = credit(top, "author");
    notes.stated_solution =
        top.get("solution").and_then(|solution| stated_solution(solution, shape));
    notes.has_unread_parts =
        !text.trim().is_empty() || !remarks.warnings.is_empty() || !remarks.unapplied.is_empty();
    for warning in remarks.warnings {
        record.warn(warning);
    }
    for part in inherited {
        record.leave_unapplied(part);
    }
    record.weigh_rule_text(&text);
    for part in remarks.unapplied {
        record.leave_unapplied(part);
    }
    for (name, value) in metadata(top) {
        record.weigh_metadata(name, value);
    }
    for problem in remarks.unsupported {
        record.leave_out(problem);
    }
    Ok(record)
}

/// The title or the author under this key, unless it is empty.
fn credit(top: &Map<String, Value>, key: &str) -> Option<String> {
    let text = top.get(key)?.as_str()?;
    if text.is_empty() { None } else { Some(text.to_owned()) }
}

fn metadata(top: &Map<String, Value>) -> impl Iterator<Item = (&String, &Value)> {
    top.get("metadata").and_then(Value::as_object).into_iter().flatten()
}

/// Adds the rules that stand under the keys of f-puzzles.
fn add_keyed_rules(
    top: &Map<String, Value>,
    puzzle: &mut Puzzle,
    remarks: &mut Remarks,
) -> Result<(), Problem> {
    // SudokuPad keeps its flags among the metadata.
    let flags = metadata(top).filter(|&(key, value)| {
        let is_rule = key == "norowcol" || !keywords_for(key).is_empty();
        let is_on = value == true || value == "true" || value == 1;
        is_rule && is_on && !top.get(key).is_some_and(is_set)
    });
    let mut rules = Vec::new();
    let mut negative = Vec::new();
    for (key, value) in top.iter().filter(|(_, value)| is_set(value)).chain(flags) {
        match kind_of(key, Entries::Flag) {
            Some(kind) if kind.is_negative() => negative.push(kind),
            Some(kind) => rules.push(Rule::new(kind, [])),
            None if key == "norowcol" => puzzle.let_lines_repeat(),
            None if is_read_elsewhere(key) => {}
            None => match clues::read(key, value, puzzle.shape(), remarks)? {
                Some(clues) => rules.extend(clues),
                None => {
                    remarks.unsupported.push(format!("the rule {} is not supported", quoted(key)))
                }
            },
        }
    }
    negative.extend(negative_kinds(top, &rules, &mut remarks.unsupported)?);
    compose::add_negative(&mut rules, negative);
    compose::check_count(&rules)?;
    for rule in rules {
        puzzle.add_rule(rule)?;
    }
    Ok(())
}

fn is_read_elsewhere(key: &str) -> bool {
    NO_RULES.split(' ').any(|known| known == key)
        || drawings::KEYS.contains(&key)
        || [OWN_RULES, OWN_UNAPPLIED].contains(&key)
}

/// Whether the digits in the grid may be givens, though none says so. f-puzzles marks its givens,
/// and leaves an empty cell bare. Other apps write every value, and mark none.
fn has_unmarked_givens(cells: &[&Map<String, Value>], shape: Shape) -> bool {
    let has_only_values =
        cells.iter().all(|cell| cell.contains_key("value") && !cell.contains_key("given"));
    let values = cells.iter().filter_map(|cell| cell.get("value"));
    let filled = values.filter(|value| digit(value, shape).is_ok()).count();
    has_only_values && (1..cells.len()).contains(&filled)
}

fn texts(top: &Map<String, Value>, key: &str) -> Result<Vec<String>, String> {
    let Some(list) = top.get(key) else { return Ok(Vec::new()) };
    serde_json::from_value(list.clone()).map_err(|_| format!("{key} must be a list of texts"))
}

/// The lines of rule text that tell a player of unapplied parts.
fn unapplied_in_words(parts: &[String]) -> Vec<String> {
    if parts.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![UNAPPLIED_HEADING.to_owned()];
    lines.extend(parts.iter().map(|part| format!("- {part}")));
    lines
}

/// The rule text, without the sentences that we ourselves write for this puzzle and its unapplied
/// parts.
fn foreign_rule_text(top: &Map<String, Value>, puzzle: &Puzzle, unapplied: &[String]) -> String {
    let in_metadata = top.get("metadata").and_then(|metadata| metadata.get("rules"));
    let mut lines = Vec::new();
    for value in [top.get("ruleset"), in_metadata] {
        if let Some(Value::String(text)) = value {
            lines.extend(text.lines());
        }
    }
    if !lines.is_empty() {
        let mut own: HashSet<String> = Plan::of(puzzle).sentences().into_iter().collect();
        own.extend(unapplied_in_words(unapplied));
        lines.retain(|&line| !own.contains(line));
    }
    lines.join("\n")
}

fn kind_of(key: &str, entries: Entries) -> Option<RuleKind> {
    RuleKind::all().find(|kind| kind.definition().key.is_some_and(|own| own == (key, entries)))
}

/// The objects of the cells, in reading order.
fn cell_objects(
    top: &Map<String, Value>,
    shape: Shape,
) -> Result<Vec<&Map<String, Value>>, String> {
    let size = shape.size();
    let misshapen = || format!("\"grid\" must be {size} rows of {size} objects");
    let grid = top.get("grid").ok_or_else(misshapen)?;
    let mut cells = Vec::new();
    for row in list_of_length(grid, size).ok_or_else(misshapen)? {
        for cell in list_of_length(row, size).ok_or_else(misshapen)? {
            cells.push(cell.as_object().ok_or_else(misshapen)?);
        }
    }
    Ok(cells)
}

fn list_of_length(value: &Value, length: usize) -> Option<&Vec<Value>> {
    value.as_array().filter(|list| list.len() == length)
}

fn read_cells(
    objects: &[&Map<String, Value>],
    shape: Shape,
    unapplied: &mut Vec<String>,
) -> Result<Puzzle, Problem> {
    let mut givens = Grid::empty(shape);
    let mut marks: Vec<(Cell, Digits)> = Vec::new();
    let mut regions = vec![Vec::new(); shape.size().max(shape.cell_count() / shape.digit_count())];
    let mut is_irregular = false;
    for (cell, object) in shape.cells().zip(objects) {
        let here = |problem: String| format!("{cell}: {problem}");
        for key in object.keys() {
            if !CELL_KEYS.split(' ').any(|known| known == key) {
                unapplied.push(format!("the field {} of a cell", quoted(key)));
            }
        }
        givens.put(cell, given(object, shape).map_err(here)?);
        if let Some(digits) = given_marks(object, shape).map_err(here)? {
            marks.push((cell, digits));
        }
        let usual = Some(shape.box_index(cell));
        let region = match object.get("region") {
            Some(value) => number(value).map_err(here)?.map(|index| index as usize),
            None => usual,
        };
        is_irregular |= region != usual;
        if let Some(index) = region {
            let missing = || here(format!("there is no region {index}"));
            regions.get_mut(index).ok_or_else(missing)?.push(cell);
        }
    }
    let mut puzzle = Puzzle::new(givens);
    if is_irregular {
        regions.retain(|region| !region.is_empty());
        puzzle.set_regions(regions)?;
    }
    for (cell, digits) in marks {
        puzzle.restrict(cell, digits)?;
    }
    Ok(puzzle)
}

/// The cell's given. A value that is not marked as one is a player's entry, and no clue.
fn given(cell: &Map<String, Value>, shape: Shape) -> Result<Option<Digit>, String> {
    let Some(value) = cell.get("value").filter(|value| is_set(value)) else { return Ok(None) };
    if !cell.get("given").is_some_and(is_set) {
        return Ok(None);
    }
    match number(value)? {
        None => Ok(None),
        Some(0) if shape.digit(0).is_err() => Ok(None),
        Some(_) => digit(value, shape).map(Some),
    }
}

/// The digits to which the setter has limited the cell, if any.
fn given_marks(cell: &Map<String, Value>, shape: Shape) -> Result<Option<Digits>, String> {
    let Some(list) = cell.get("givenPencilMarks").filter(|list| is_set(list)) else {
        return Ok(None);
    };
    let list = list.as_array().ok_or("givenPencilMarks must be a list")?;
    let digits = list.iter().map(|value| digit(value, shape)).collect::<Result<_, _>>()?;
    Ok(Some(digits))
}

/// The negative rules, which hold between all neighbours that have no dot or letter. A negative
/// `ratio` forbids each ratio that some black dot has, or 2 if there is no such dot.
fn negative_kinds(
    top: &Map<String, Value>,
    clues: &[Rule],
    unknown: &mut Vec<String>,
) -> Result<Vec<RuleKind>, String> {
    let Some(names) = top.get("negative").filter(|names| is_set(names)) else {
        return Ok(Vec::new());
    };
    let used = |ratio: &u8| clues.iter().any(|clue| *clue.kind() == RuleKind::Ratio(*ratio));
    let ratios: Vec<u8> = (1..=Shape::MAX_SIZE as u8).filter(used).collect();
    let mut kinds = Vec::new();
    for name in names.as_array().ok_or("\"negative\" must be a list")? {
        let name = name.as_str().unwrap_or("?");
        match kind_of(name, Entries::Negative) {
            Some(RuleKind::NoRatio(_)) if !ratios.is_empty() => {
                kinds.extend(ratios.iter().copied().map(RuleKind::NoRatio))
            }
            Some(kind) => kinds.push(kind),
            None if name == "foglight" => {}
            None => unknown.push(format!("the negative rule {} is not supported", quoted(name))),
        }
    }
    Ok(kinds)
}

/// The stated solution, which is a list of numbers or one string of them. If it is all blanks,
/// there is none.
fn stated_solution(value: &Value, shape: Shape) -> Option<Result<Grid, ReadError>> {
    let entries: Vec<Value> = match value {
        Value::Array(list) => list.clone(),
        Value::String(text) if text.contains(',') => text.split(',').map(Value::from).collect(),
        Value::String(text) => text.chars().map(|c| c.to_digit(36).into()).collect(),
        _ => return None,
    };
    let values: Vec<Option<u8>> =
        entries.iter().map(|entry| digit(entry, shape).ok().map(Digit::get)).collect();
    let has_digits = values.iter().flatten().any(|&number| number > 0);
    has_digits.then(|| Grid::from_values(shape, &values).map_err(ReadError::new))
}
