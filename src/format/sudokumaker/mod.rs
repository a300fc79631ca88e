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
    Draft,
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

pub fn read(fields: &Map<String, Value>) -> Result<Draft, String> {
    let data = Data::deserialize(fields)
        .map_err(|error| format!("the SudokuMaker data is damaged: {error}"))?;
    let shape = shape(&data)?;
    let mut active = Vec::new();
    let mut left_out = Vec::new();
    let mut warnings = Vec::new();
    let mut drawings = 0;
    let mut unapplied = Vec::new();
    for value in &data.constraints {
        let mut own = value.as_object().cloned().ok_or("a constraint must be an object")?;
        let kind = value["type"].as_u64().ok_or("a constraint must have a type")?;
        let label = label(value);
        own.retain(|name, _| !ABOUT.contains(&name.as_str()));
        match kind {
            // Fog only hides clues.
            4000 | 4001 => {}
            2000..=2002 => drawings += usize::from(value["disabled"] != true),
            _ if value["disabled"] == true => {
                warnings.push(format!("{label} is switched off, and was not applied"))
            }
            // Players still see such a constraint, so it may well be a rule.
            _ if value["solverIgnored"] == true => {
                unapplied.push(format!("{label}, which the app's solver ignores"))
            }
            1000 => left_out.push(format!("{label} is a script, which is never run")),
            _ if name_of(kind).is_none() => left_out.push(format!("{label} is not supported")),
            _ => match Constraint::deserialize(&own) {
                Ok(constraint) => active.push((kind, label, constraint)),
                Err(error) => left_out.push(format!(
                    "{label} is not supported in this form ({})",
                    error.to_string().split(',').next().unwrap_or_default()
                )),
            },
        }
    }

    let has_givens_off =
        data.constraints.iter().any(|own| own["type"] == 0) && !active.iter().any(|own| own.0 == 0);
    let mut puzzle =
        if has_givens_off { Puzzle::new(Grid::empty(shape)) } else { givens(&data, shape)? };
    if data.kind == "custom" && !active.iter().any(|own| own.0 == 2003) {
        puzzle.let_lines_repeat();
    }
    let mut maps = active
        .iter()
        .filter(|own| own.0 == 1)
        .map(|(.., constraint)| regions(&constraint.regions, shape));
    let first_map = maps.next().transpose()?.unwrap_or_default();
    let mut rules = compose::set_regions(&mut puzzle, first_map.clone())?;
    for further in maps {
        rules.extend(further?.into_iter().map(compose::different));
    }
    let setting = constraints::Setting {
        shape,
        regions: &first_map,
        lines_may_repeat: puzzle.lines_may_repeat(),
        all: Vec::from_iter(active.iter().map(|(kind, _, own)| (*kind, own))),
    };
    let mut allowance = Allowance::default();
    for (kind, label, constraint) in &active {
        match setting.rules(*kind, constraint) {
            Ok(more) => {
                allowance.take(more.iter().map(Rule::size).sum())?;
                rules.extend(more);
            }
            Err(Fault::Unsupported(problem)) => left_out.push(format!("{label} {problem}")),
            Err(Fault::Invalid(problem)) => return Err(format!("{label}: {problem}")),
        }
        compose::check_count(&rules)?;
    }

    let shaded = data
        .cells
        .iter()
        .flatten()
        .filter(|square| square.colors.as_ref().is_some_and(|colours| *colours != 0))
        .count();
    let drawn =
        [(drawings, "layer"), (shaded, "shaded cell")].into_iter().filter(|found| found.0 > 0);
    let drawn = Vec::from_iter(drawn.map(|(count, what)| counted(count, what)));
    if !drawn.is_empty() {
        unapplied.push(format!("drawings ({})", drawn.join(", ")));
    }
    let mut record = compose::record(puzzle, rules, left_out)?;
    let notes = record.notes();
    notes.has_unread_parts =
        !warnings.is_empty() || !unapplied.is_empty() || !data.comment.trim().is_empty();
    notes.author = Some(data.author).filter(|author| !author.is_empty());
    notes.warnings = warnings.into_iter().map(super::Warning::new).collect();
    notes.title = Some(data.name).filter(|name| !name.is_empty());
    record.weigh_rule_text(&data.comment);
    unapplied.into_iter().for_each(|part| record.leave_unapplied(part));
    Ok(record)
}

/// How messages refer to a constraint: by the name that its setter gave it, or else by its type.
fn label(constraint: &Value) -> String {
    let own = [&constraint["name"], &constraint["definition"]["name"]]
        .into_iter()
        .find_map(|name| name.as_str().filter(|name| !name.is_empty()));
    let name = own.or(constraint["type"].as_u64().and_then(name_of));
    name.map_or_else(
        || format!("the constraint of type {}", constraint["type"]),
        |name| format!("the constraint {}", quoted(name)),
    )
}

fn shape(data: &Data) -> Result<Shape, String> {
    let [width, height] = [data.width, data.height].map(|side| side.or(data.size).unwrap_or(9));
    if width != height {
        return Err(format!("a grid that is not square, as {width}x{height} is, is not supported"));
    }
    let shape = Shape::of_size(width).map_err(|error| error.to_string())?;
    let lowest = data.min_digit.unwrap_or(1);
    let usual = if data.kind == "custom" { 9 } else { lowest.saturating_add(width as u8 - 1) };
    shape.with_digits(lowest..=data.max_digit.unwrap_or(usual)).map_err(|error| error.to_string())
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
    for (cell, square) in shape
        .cells()
        .zip(&data.cells)
        .filter_map(|(cell, square)| Some((cell, square.as_ref().filter(|square| square.given)?)))
    {
        match (square.value, square.candidates) {
            (Some(value), _) => grid
                .set(cell, Some(shape.digit(value).map_err(|error| format!("{cell}: {error}"))?)),
            (None, Some(mask @ 1..)) => puzzle.narrow(cell, data::digits_of_mask(mask, shape)),
            _ => {}
        }
    }
    Ok(puzzle.with_givens(grid))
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
    shape
        .cells()
        .zip(map)
        .filter(|(_, number)| **number >= 0)
        .for_each(|(cell, &number)| regions.entry(number).or_default().push(cell));
    Ok(regions.into_values().collect())
}
