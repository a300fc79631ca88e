//! Reads the JSON of the puzzle editor SudokuMaker into a record.
//!
//! The data has a flat list of cells and a list of constraints, each with a number for its type. A
//! constraint that is switched off brings a warning. One that is unknown is reported as
//! unsupported, and so is a script, which is never run.
//!
//! The format has no specification, and the app's source is closed. The types here follow the
//! reader of the puzzletv project, and published puzzles.

mod constraints;
mod data;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Draft, Problem,
    compose::{self, Fault},
    quoted,
};
use crate::{
    draw::counted,
    puzzle::{Cell, Grid, Puzzle, Rule, Shape, rule::Allowance},
};
use constraints::name_of;
use data::{Constraint, Data};

/// The fields that any constraint may have, and that do not bear on its meaning.
const ABOUT: [&str; 6] = ["type", "name", "style", "id", "disabled", "solverIgnored"];

const GIVENS: u64 = 0;
const REGIONS: u64 = 1;
const SCRIPT: u64 = 1000;
const ROWS_AND_COLUMNS: u64 = 2003;

/// A constraint that is switched on, and that we can read.
struct Active {
    kind: u64,
    label: String,
    constraint: Constraint,
}

/// The constraints of a puzzle, sorted by what becomes of them.
#[derive(Default)]
struct Sorted {
    active: Vec<Active>,
    /// A message for each rule that we cannot read.
    left_out: Vec<String>,
    /// The constraints that may be rules.
    unapplied: Vec<String>,
    warnings: Vec<String>,
    /// How many constraints are only layers of drawings.
    layers: usize,
}

impl Sorted {
    fn add(&mut self, value: &Value) -> Result<(), Problem> {
        let mut own = value.as_object().cloned().ok_or("a constraint must be an object")?;
        let kind = value["type"].as_u64().ok_or("a constraint must have a type")?;
        let label = label(value);
        let is_off = value["disabled"] == true;
        own.retain(|name, _| !ABOUT.contains(&name.as_str()));

        if matches!(kind, 4000 | 4001) {
            // This is fog, which only hides clues.
        } else if matches!(kind, 2000..=2002) {
            self.layers += usize::from(!is_off);
        } else if is_off {
            self.warnings.push(format!("{label} is switched off, and was not applied"));
        } else if value["solverIgnored"] == true {
            // Players still see such a constraint, so it may well be a rule.
            self.unapplied.push(format!("{label}, which the app's solver ignores"));
        } else if kind == SCRIPT {
            self.left_out.push(format!("{label} is a script, which is never run"));
        } else if name_of(kind).is_none() {
            self.left_out.push(format!("{label} is not supported"));
        } else {
            match Constraint::deserialize(&own) {
                Ok(constraint) => self.active.push(Active { kind, label, constraint }),
                Err(error) => {
                    // After its first comma, serde's message lists every field that we know.
                    let message = error.to_string();
                    let reason = message.split(',').next().unwrap_or_default();
                    self.left_out.push(format!("{label} is not supported in this form ({reason})"));
                }
            }
        }
        Ok(())
    }

    fn has_active(&self, kind: u64) -> bool {
        self.active.iter().any(|active| active.kind == kind)
    }
}

pub fn read(fields: &Map<String, Value>) -> Result<Draft, Problem> {
    let data = Data::deserialize(fields)
        .map_err(|error| format!("the SudokuMaker data is damaged: {error}"))?;
    let shape = shape(&data)?;
    let mut sorted = Sorted::default();
    for value in &data.constraints {
        sorted.add(value)?;
    }

    let lists_givens = data.constraints.iter().any(|own| own["type"] == GIVENS);
    let has_givens_off = lists_givens && !sorted.has_active(GIVENS);
    let mut puzzle =
        if has_givens_off { Puzzle::new(Grid::empty(shape)) } else { givens(&data, shape)? };
    if data.kind == "custom" && !sorted.has_active(ROWS_AND_COLUMNS) {
        puzzle.let_lines_repeat();
    }
    let rules = translate(&sorted.active, &mut puzzle, &mut sorted.left_out)?;
    let Sorted { left_out, mut unapplied, warnings, layers, .. } = sorted;
    unapplied.extend(drawings_in_words(&data, layers));

    let mut record = compose::record(puzzle, rules, left_out)?;
    let notes = record.notes();
    notes.has_unread_parts =
        !warnings.is_empty() || !unapplied.is_empty() || !data.comment.trim().is_empty();
    notes.title = (!data.name.is_empty()).then_some(data.name);
    notes.author = (!data.author.is_empty()).then_some(data.author);
    for warning in warnings {
        record.warn(warning);
    }
    record.weigh_rule_text(&data.comment);
    for part in unapplied {
        record.leave_unapplied(part);
    }
    Ok(record)
}

/// Gives the puzzle its regions, and returns the rules of all the other constraints.
fn translate(
    active: &[Active],
    puzzle: &mut Puzzle,
    left_out: &mut Vec<String>,
) -> Result<Vec<Rule>, Problem> {
    let shape = puzzle.shape();
    let region_constraints = active.iter().filter(|own| own.kind == REGIONS);
    let mut maps = region_constraints.map(|own| regions(&own.constraint.regions, shape));
    let first_map = maps.next().transpose()?.unwrap_or_default();
    let mut rules = compose::set_regions(puzzle, first_map.clone())?;
    for further in maps {
        rules.extend(further?.into_iter().map(compose::different));
    }
    let setting = constraints::Setting {
        shape,
        regions: &first_map,
        lines_may_repeat: puzzle.lines_may_repeat(),
        all: active.iter().map(|own| (own.kind, &own.constraint)).collect(),
    };
    let mut allowance = Allowance::default();
    for Active { kind, label, constraint } in active {
        match setting.rules(*kind, constraint) {
            Ok(more) => {
                allowance.take(more.iter().map(Rule::size).sum())?;
                rules.extend(more);
            }
            Err(Fault::Unsupported(problem)) => left_out.push(format!("{label} {problem}")),
            Err(Fault::Invalid(problem)) => return Err(format!("{label}: {problem}").into()),
        }
        compose::check_count(&rules)?;
    }
    Ok(rules)
}

/// The text of the unapplied part, such as `drawings (2 layers)`, if there are any.
fn drawings_in_words(data: &Data, layers: usize) -> Option<String> {
    let squares = data.cells.iter().flatten();
    let colours = squares.filter_map(|square| square.colors.as_ref());
    let shaded = colours.filter(|&colour| *colour != 0).count();
    let mut drawn = Vec::new();
    for (count, what) in [(layers, "layer"), (shaded, "shaded cell")] {
        if count > 0 {
            drawn.push(counted(count, what));
        }
    }
    (!drawn.is_empty()).then(|| format!("drawings ({})", drawn.join(", ")))
}

/// How messages refer to a constraint: by the name that its setter gave it, or else by its type.
fn label(constraint: &Value) -> String {
    let names = [&constraint["name"], &constraint["definition"]["name"]];
    let own = names.into_iter().filter_map(Value::as_str).find(|name| !name.is_empty());
    match own.or(constraint["type"].as_u64().and_then(name_of)) {
        Some(name) => format!("the constraint {}", quoted(name)),
        None => format!("the constraint of type {}", constraint["type"]),
    }
}

fn shape(data: &Data) -> Result<Shape, String> {
    let width = data.width.or(data.size).unwrap_or(9);
    let height = data.height.or(data.size).unwrap_or(9);
    let shape = Shape::rectangle(height, width).map_err(|error| error.to_string())?;
    let lowest = data.min_digit.unwrap_or(1);
    let usual =
        if data.kind == "custom" { 9 } else { lowest.saturating_add(shape.size() as u8 - 1) };
    let highest = data.max_digit.unwrap_or(usual);
    shape.with_digits(lowest..=highest).map_err(|error| error.to_string())
}

/// Only what is `given` is a clue: setters often leave the solution in the other cells.
fn givens(data: &Data, shape: Shape) -> Result<Puzzle, String> {
    if data.cells.len() > shape.cell_count() {
        return Err(format!(
            "there are {} cells, expected {}",
            data.cells.len(),
            shape.cell_count()
        ));
    }
    let mut grid = Grid::empty(shape);
    let mut puzzle = Puzzle::new(Grid::empty(shape));
    for (cell, square) in shape.cells().zip(&data.cells) {
        let Some(square) = square.as_ref().filter(|square| square.given) else { continue };
        match (square.value, square.candidates) {
            (Some(value), _) => {
                let digit = shape.digit(value).map_err(|error| format!("{cell}: {error}"))?;
                grid.put(cell, Some(digit));
            }
            (None, Some(mask @ 1..)) => puzzle.narrow(cell, data::digits_of_mask(mask, shape)),
            _ => {}
        }
    }
    Ok(puzzle.with_fitting_givens(grid))
}

/// The regions, from a map that has a region number for each cell, or -1 for a cell that is in
/// none.
fn regions(map: &[i64], shape: Shape) -> Result<Vec<Vec<Cell>>, String> {
    if map.len() != shape.cell_count() {
        return Err(format!(
            "the map of regions has {} cells, expected {}",
            map.len(),
            shape.cell_count()
        ));
    }
    let mut regions = BTreeMap::<i64, Vec<Cell>>::new();
    for (cell, &number) in shape.cells().zip(map) {
        if number >= 0 {
            regions.entry(number).or_default().push(cell);
        }
    }
    Ok(regions.into_values().collect())
}
