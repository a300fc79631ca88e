//! Reads the game ids of Solo, the Sudoku in Simon Tatham's Portable Puzzle Collection, such as
//! `3x3:d9_1_3b...`.
//!
//! Before the colon stand the size and any letters that add rules: `x` for diagonals, `j` for
//! jigsaw regions and `k` for killer cages. After it come the givens and then, where the rules need
//! them, the walls of the regions, the walls of the cages and the cages' totals, separated by
//! commas.

use super::{Draft, Problem};
use crate::puzzle::{Cell, Grid, Puzzle, Rule, RuleKind, Shape};

pub fn is_id(text: &str) -> bool {
    id_at(text).is_some()
}

/// The id that the text starts with, perhaps within a link.
pub fn id_at(text: &str) -> Option<&str> {
    let (parameters, rest) = split(text)?;
    let parts =
        1 + usize::from(parameters.contains('j')) + 2 * usize::from(parameters.contains('k'));
    let rest_of_word =
        rest.split(|c: char| !c.is_ascii_alphanumeric() && !"_,%".contains(c)).next()?;
    let length = rest_of_word
        .match_indices(',')
        .nth(parts - 1)
        .map_or(rest_of_word.len(), |(comma, _)| comma);
    Some(&text[..text.len() - rest.len() + length])
}

/// Splits an id at its colon into the parameters and the description. Returns `None` if the text is
/// not an id.
fn split(text: &str) -> Option<(&str, &str)> {
    let id = text
        .split_once("solo.html#")
        .filter(|(site, _)| !site.contains(' '))
        .map_or(text, |(_, id)| id);
    let end = id.bytes().take(12).position(|byte| !byte.is_ascii_alphanumeric())?;
    let (parameters, rest) = id.split_at(end);
    let description = [":", "%3A"].iter().find_map(|colon| rest.strip_prefix(colon))?;
    let is_sized =
        parameters.starts_with(|c: char| c.is_ascii_digit()) && parameters.contains(['x', 'j']);
    // "9x9:" could also be a label before an ordinary line of cells, so look for Solo's letters for
    // empty cells.
    let grid = description.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
    let has_runs = grid.contains(|c: char| c.is_ascii_lowercase() && c != 'x')
        && !description[grid.len()..].starts_with('.');
    (is_sized && has_runs && (grid.contains(char::is_numeric) || parameters.contains('k')))
        .then_some((parameters, description))
}

pub fn read(id: &str) -> Result<Draft, Problem> {
    let puzzle = puzzle(id).map_err(|problem| format!("this Solo id cannot be read: {problem}"))?;
    Ok(Draft::new(0, Ok(puzzle)))
}

fn puzzle(id: &str) -> Result<Puzzle, String> {
    let (parameters, description) = split(id).ok_or("expected a start such as 3x3:")?;
    let (size, flags) =
        parameters.split_at(parameters.rfind(char::is_numeric).map_or(0, |last| last + 1));
    if !flags.chars().all(|flag| "xjk".contains(flag)) {
        return Err("expected only x, j and k between the size and the colon".to_owned());
    }
    let shape = size
        .parse()
        .map_or_else(|_| size.parse(), Shape::of_size)
        .map_err(|error| error.to_string())?;
    let description = description.replace("%2C", ",");
    let mut parts = description.split(',');
    let mut part = |what: &str| parts.next().ok_or(format!("the {what} are missing"));

    let givens: Vec<u8> =
        numbers(part("givens")?, shape)?.into_iter().map(|n| n.min(255) as u8).collect();
    let mut puzzle =
        Puzzle::new(Grid::with_shape(shape, &givens).map_err(|error| error.to_string())?);
    if flags.contains('j') {
        puzzle
            .set_region_map(&areas(part("regions")?, shape)?)
            .map_err(|error| error.to_string())?;
    }
    let mut rules = Vec::from_iter(flags.contains('x').then(|| Rule::new(RuleKind::Diagonals, [])));
    if flags.contains('k') {
        let areas = areas(part("cages")?, shape)?;
        let totals = numbers(part("totals")?, shape)?;
        for first in (0..areas.len()).filter(|&index| areas[index] == index) {
            let cells: Vec<Cell> =
                shape.cells().filter(|&cell| areas[shape.index(cell)] == first).collect();
            let stated: Vec<u32> =
                cells.iter().map(|&cell| totals[shape.index(cell)]).filter(|&n| n > 0).collect();
            let &[total] = &stated[..] else {
                return Err(format!("the cage at {} needs one total", cells[0]));
            };
            rules.push(Rule::new(RuleKind::Cage(Some(total)), cells));
        }
    }
    rules
        .into_iter()
        .try_for_each(|rule| puzzle.add_rule(rule))
        .map_err(|error| error.to_string())?;
    Ok(puzzle)
}

/// Decodes one number for each cell. A letter is a run of zeros (`a` is one, `b` two), and `_`
/// separates two numbers that would otherwise run together. So `b9_1` is 0, 0, 9, 1.
fn numbers(text: &str, shape: Shape) -> Result<Vec<u32>, String> {
    let mut numbers = Vec::new();
    for piece in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
        .take(2 * shape.cell_count() + 2)
    {
        match *piece {
            [b'_'] => {}
            [run @ b'a'..=b'z'] => numbers.resize(numbers.len() + usize::from(run - b'a') + 1, 0),
            _ => numbers.push(
                String::from_utf8_lossy(piece)
                    .parse()
                    .map_err(|_| "expected numbers and small letters")?,
            ),
        }
    }
    let found = numbers.len();
    let wanted = shape.cell_count();
    if found == wanted {
        Ok(numbers)
    } else {
        Err(format!("found {found} cells, expected {wanted}"))
    }
}

/// Decodes walls into areas. Each cell is labelled with the index of the first cell of its area.
///
/// The edges between cells are listed row by row, and then column by column. A letter stands for a
/// run of open edges (`a` is one, `b` two) followed by a wall, and `_` for a wall alone.
fn areas(walls: &str, shape: Shape) -> Result<Vec<usize>, String> {
    let size = shape.size();
    let mut is_open = Vec::new();
    for symbol in walls.bytes().take(2 * size * size) {
        let run = match symbol {
            b'_' => 0,
            // Releases of Solo disagree about y and z.
            b'a'..=b'x' => symbol - b'a' + 1,
            _ => return Err("expected _ or a letter up to x among the walls".to_owned()),
        };
        is_open.extend((0..=run).map(|step| step < run));
    }
    let lines = || (0..size).flat_map(|line| (1..size).map(move |step| (line, step)));
    let across = lines().map(|(row, column)| (row * size + column - 1, row * size + column));
    let edges: Vec<_> = across
        .chain(lines().map(|(column, row)| ((row - 1) * size + column, row * size + column)))
        .collect();
    if is_open.len() != edges.len() + 1 {
        return Err(format!("the walls do not fit a {size}x{size} grid"));
    }
    let mut areas: Vec<usize> = (0..shape.cell_count()).collect();
    for ((a, b), _) in edges.into_iter().zip(is_open).filter(|&(_, is_open)| is_open) {
        let first = areas[a].min(areas[b]);
        let other = areas[a].max(areas[b]);
        areas.iter_mut().filter(|area| **area == other).for_each(|area| *area = first);
    }
    Ok(areas)
}
