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
    let length = match rest_of_word.match_indices(',').nth(parts - 1) {
        Some((comma, _)) => comma,
        None => rest_of_word.len(),
    };
    Some(&text[..text.len() - rest.len() + length])
}

/// Splits an id at its colon into the parameters and the description. Returns `None` if the text is
/// not an id.
fn split(text: &str) -> Option<(&str, &str)> {
    let id = match text.split_once("solo.html#") {
        Some((site, id)) if !site.contains(' ') => id,
        _ => text,
    };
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
    if !is_sized || !has_runs {
        return None;
    }
    let has_clues = grid.contains(char::is_numeric) || parameters.contains('k');
    has_clues.then_some((parameters, description))
}

pub fn read(id: &str) -> Result<Draft, Problem> {
    let puzzle = puzzle(id).map_err(|problem| format!("this Solo id cannot be read: {problem}"))?;
    Ok(Draft::new(0, Ok(puzzle)))
}

fn puzzle(id: &str) -> Result<Puzzle, String> {
    let (parameters, description) = split(id).ok_or("expected a start such as 3x3:")?;
    let size = parameters.trim_end_matches(|c: char| !c.is_numeric());
    let flags = &parameters[size.len()..];
    if !flags.chars().all(|flag| "xjk".contains(flag)) {
        return Err("expected only x, j and k between the size and the colon".to_owned());
    }
    // The size is the side of the grid, such as `9`, or the sides of a box, such as `3x3`.
    let shape = match size.parse() {
        Ok(side) => Shape::of_size(side),
        Err(_) => size.parse(),
    };
    let shape = shape.map_err(|error| error.to_string())?;
    let description = description.replace("%2C", ",");
    let mut parts = description.split(',');
    let mut part = |what: &str| parts.next().ok_or(format!("the {what} are missing"));

    let values = numbers(part("givens")?, shape)?;
    let values: Vec<u8> = values.into_iter().map(|value| value.min(255) as u8).collect();
    let givens = Grid::with_shape(shape, &values).map_err(|error| error.to_string())?;
    let mut puzzle = Puzzle::new(givens);
    if flags.contains('j') {
        let regions = areas(part("regions")?, shape)?;
        puzzle.set_region_map(&regions).map_err(|error| error.to_string())?;
    }
    let mut rules = Vec::new();
    if flags.contains('x') {
        rules.push(Rule::new(RuleKind::Diagonals, []));
    }
    if flags.contains('k') {
        let areas = areas(part("cages")?, shape)?;
        let totals = numbers(part("totals")?, shape)?;
        rules.extend(cages(&areas, &totals, shape)?);
    }
    for rule in rules {
        puzzle.add_rule(rule).map_err(|error| error.to_string())?;
    }
    Ok(puzzle)
}

/// A cage for each area. One of its cells has the total in `totals`, and the others have 0.
fn cages(areas: &[usize], totals: &[u32], shape: Shape) -> Result<Vec<Rule>, String> {
    let mut cages = Vec::new();
    for first in (0..areas.len()).filter(|&index| areas[index] == index) {
        let cells: Vec<Cell> =
            shape.cells().filter(|&cell| areas[shape.index(cell)] == first).collect();
        let numbers = cells.iter().map(|&cell| totals[shape.index(cell)]);
        let stated: Vec<u32> = numbers.filter(|&number| number > 0).collect();
        let &[total] = &stated[..] else {
            return Err(format!("the cage at {} needs one total", cells[0]));
        };
        cages.push(Rule::new(RuleKind::Cage(Some(total)), cells));
    }
    Ok(cages)
}

/// Decodes one number for each cell. A letter is a run of zeros (`a` is one, `b` two), and `_`
/// separates two numbers that would otherwise run together. So `b9_1` is 0, 0, 9, 1.
fn numbers(text: &str, shape: Shape) -> Result<Vec<u32>, String> {
    let mut numbers = Vec::new();
    let pieces = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    for piece in pieces.take(2 * shape.cell_count() + 2) {
        match *piece {
            [b'_'] => {}
            [run @ b'a'..=b'z'] => numbers.resize(numbers.len() + usize::from(run - b'a') + 1, 0),
            _ => {
                let figures = String::from_utf8_lossy(piece);
                let number = figures.parse().map_err(|_| "expected numbers and small letters")?;
                numbers.push(number);
            }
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
        is_open.extend(std::iter::repeat_n(true, run.into()));
        is_open.push(false);
    }
    let edges = edges(size);
    if is_open.len() != edges.len() + 1 {
        return Err(format!("the walls do not fit a {size}x{size} grid"));
    }
    let mut areas: Vec<usize> = (0..shape.cell_count()).collect();
    for ((a, b), is_open) in edges.into_iter().zip(is_open) {
        if !is_open {
            continue;
        }
        let first = areas[a].min(areas[b]);
        let other = areas[a].max(areas[b]);
        for area in &mut areas {
            if *area == other {
                *area = first;
            }
        }
    }
    Ok(areas)
}

/// The indices of the two cells at each edge, in the order in which Solo lists the edges.
fn edges(size: usize) -> Vec<(usize, usize)> {
    let index = |row: usize, column: usize| row * size + column;
    let mut edges = Vec::new();
    for row in 0..size {
        for column in 1..size {
            edges.push((index(row, column - 1), index(row, column)));
        }
    }
    for column in 0..size {
        for row in 1..size {
            edges.push((index(row - 1, column), index(row, column)));
        }
    }
    edges
}
