//! Joins grids that are written one by one into their board.
//!
//! Each grid repeats the cells that it shares with others, or leaves them empty. Where two grids
//! give such a cell different digits, the file contradicts itself, and the error names both grids.

use crate::{
    format::{Draft, ReadError},
    puzzle::{Cell, Digits, Grid, GridName, GridPlace, Marks, Puzzle, Shape},
};

/// Whether the record holds one grid of this board, and not all of it.
pub fn is_part_of(board: Shape, record: &Draft) -> bool {
    let is_one_grid = |puzzle: &Puzzle| puzzle.shape().has_cells_of(board.one_grid());
    board.grid_count() > 1 && record.puzzle().is_ok_and(is_one_grid)
}

/// The board with these grids. Each comes with the name that its title gives it, if any; without
/// names, they are taken in the reading order of their corners.
pub fn join(board: Shape, parts: &[(Option<GridName>, &Draft)]) -> Draft {
    let (_, first) = parts[0];
    let mut record = Draft::new(first.line(), puzzle_of(board, parts));
    record.notes().symbols = Some(first.symbols().clone());
    // What stood beside a single grid, such as its solution, is not about the board.
    record.notes().has_unread_parts = parts.iter().any(|(_, part)| !part.is_bare());
    record
}

fn puzzle_of(board: Shape, parts: &[(Option<GridName>, &Draft)]) -> Result<Puzzle, ReadError> {
    let (_, first) = parts[0];
    if parts.len() != board.grid_count() {
        let noun = board.noun();
        let wanted = board.grid_count();
        let problem = format!("a {noun} has {wanted} grids, and only {} follow here", parts.len());
        return Err(ReadError::of_record(first.line(), problem));
    }
    let mut allowed = vec![board.all_digits(); board.cell_count()];
    // For each cell, the grid that gave it a digit.
    let mut givers: Vec<Option<GridPlace>> = vec![None; board.cell_count()];
    for (place, &(_, part)) in places(board, parts)?.into_iter().zip(parts) {
        let error = |problem: String| ReadError::of_record(part.line(), problem);
        let grid = part.puzzle().map_err(Clone::clone)?;
        let is_plain = !part.has_doubts() && grid.has_rules_of(&empty_grid(board));
        if !is_plain || part.symbols() != first.symbols() {
            let problem = "a grid of a board cannot bring rules, boxes or symbols of its own; \
                           state them for the whole board, in a rules file";
            return Err(error(problem.to_owned()));
        }
        for (own, cell) in grid.shape().cells().zip(place.cells()) {
            let index = board.index(cell);
            let digits = grid.allowed(own);
            if let Some(other) = givers[index]
                && digits.len() == 1
                && digits != allowed[index]
            {
                let sides = [(other, allowed[index]), (place, digits)];
                return Err(error(clash(cell, sides, part)));
            }
            allowed[index] = allowed[index] & digits;
            if digits.len() == 1 {
                givers[index] = Some(place);
            }
        }
    }
    Ok(Puzzle::from_marks(&Marks::from_fn(board, |cell| allowed[board.index(cell)])))
}

fn empty_grid(board: Shape) -> Puzzle {
    Puzzle::new(Grid::empty(board.one_grid()))
}

/// The place of each part: the one that it is named after, or else the first that is free.
fn places(board: Shape, parts: &[(Option<GridName>, &Draft)]) -> Result<Vec<GridPlace>, ReadError> {
    let mut free = board.grids();
    let mut named = Vec::new();
    for &(name, part) in parts {
        let Some(name) = name else {
            named.push(None);
            continue;
        };
        let Some(position) = free.iter().position(|grid| grid.name == Some(name)) else {
            let problem = format!("{name} comes twice, or is none of a {}", board.noun());
            return Err(ReadError::of_record(part.line(), problem));
        };
        named.push(Some(free.remove(position)));
    }
    Ok(named.into_iter().map(|place| place.unwrap_or_else(|| free.remove(0))).collect())
}

/// The message for a shared cell to which two grids give different digits.
fn clash(cell: Cell, sides: [(GridPlace, Digits); 2], part: &Draft) -> String {
    let [first, second] = sides.map(|(grid, digits)| {
        let (row, column) = grid.position(cell);
        let digit = digits.single().map(|digit| part.symbols().spell(digit)).unwrap_or_default();
        let name = grid.name.expect("the board has several grids");
        format!("{digit} in row {row}, column {column} of {name}")
    });
    format!("two grids clash in {cell}, which they share: it is {first}, but {second}")
}
