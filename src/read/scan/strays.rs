//! Handles lines that would otherwise be skipped as prose or misread as a grid.
//!
//! These are DIMACS formulas and SAT solver output, Simple Sudoku's log of moves, rules outside a
//! rules file, and maps of jigsaw regions. Each function here either reads one of them, or gives an
//! error that says what it is.

use super::work::Work;
use crate::{
    format::{Passage, Problem, ReadError, Remedy, simple_sudoku::Move},
    puzzle::{Grid, Puzzle, Shape},
    read::{lines::Lines, words::is_number},
};

/// Fails if the line shows that the input is a SAT solver's input or output.
pub fn refuse_sat_file(line: &Passage, lines: &mut Lines<'_>) -> Result<(), ReadError> {
    let text = line.trim();
    let problem = if text.starts_with("p cnf ") {
        Problem::new("this is a formula, not a puzzle").with(Remedy::SolveTheFormula)
    } else if matches!(text, "s SATISFIABLE" | "s UNSATISFIABLE") {
        Problem::new("this is a SAT solver's output, not a puzzle").with(Remedy::DecodeTheModel)
    } else if is_unit_clause(text) && lines.ahead(0)?.is_some_and(is_unit_clause) {
        Problem::new(
            "these are DIMACS unit clauses, whose size and numbering are not stated; \
             write the givens as a grid",
        )
    } else {
        return Ok(());
    };
    Err(line.error(text, problem))
}

fn is_unit_clause(line: &str) -> bool {
    let Some(literal) = line.trim().strip_suffix(" 0") else { return false };
    literal.len() < 7 && is_number(literal.trim_start_matches('-'))
}

/// Reads the log that this line starts, if it follows a grid in Simple Sudoku's frame. Returns
/// whether it did.
pub fn read_moves(line: &Passage, work: &mut Work<'_>) -> Result<bool, ReadError> {
    let Some(mut step) = Move::parse(line) else { return Ok(false) };
    let mut last_entries = work.run.entries().iter().rev().take(4);
    if !last_entries.any(|entry| entry.text().trim().starts_with("*---")) {
        return Ok(false);
    }
    work.end_run();
    let Some(record) = work.output.pending.last_mut() else { return Ok(false) };
    // The log of a grid that is bad, or is no 9x9, is only skipped.
    let mut position = match record.puzzle() {
        Ok(puzzle) if puzzle.shape() == Shape::CLASSIC => Some(puzzle.clone()),
        _ => None,
    };
    loop {
        if let Some(position) = &mut position {
            step.play(position);
        }
        let Some(next_line) = work.lines.peek()? else { break };
        let Some(next) = Move::parse(&next_line) else { break };
        work.lines.next()?;
        step = next;
    }
    if let Some(position) = position {
        record.set_position(position);
    }
    Ok(true)
}

/// The error for a rule that stands outside a rules file.
pub fn rule(line: &Passage) -> ReadError {
    let problem = "this is a rule, but the puzzle does not start with the line \"satdoku 1\"";
    line.error(line.trim(), problem).with(Remedy::UseRulesFile)
}

/// The error for an input that opens with a grid and a map of its regions, in either order.
pub fn region_map(work: &Work<'_>) -> Option<ReadError> {
    if !work.output.is_first_batch() || work.context.options.format.is_some() {
        return None;
    }
    let pair = work.output.pending.get(..2)?;
    let holds_map = |puzzle: &Puzzle| is_region_map(puzzle.givens());
    let map = pair.iter().find(|record| record.puzzle().is_ok_and(holds_map))?;
    let problem = "this is a map of jigsaw regions, and no puzzle; \
                   write {\"puzzle\": \"...\", \"regions\": \"...\"}, \
                   or region lines in a rules file";
    Some(ReadError::of_record(map.line(), problem))
}

/// Whether the grid is really a map of jigsaw regions: equal numbers form irregular regions, and
/// each cell has a neighbour with the same number.
fn is_region_map(grid: &Grid) -> bool {
    let shape = grid.shape();
    let has_mate = |cell| shape.neighbours(cell).any(|near| grid.get(near) == grid.get(cell));
    let rows: Vec<&[u8]> = grid.numbers().chunks(shape.size()).collect();
    let regions_are_rows = rows.iter().all(|row| row.iter().all(|&label| label == row[0]));
    let regions_are_columns = rows.iter().all(|&row| row == rows[0]);
    if !shape.cells().all(has_mate) || regions_are_rows || regions_are_columns {
        return false;
    }
    let mut puzzle = Puzzle::new(grid.clone());
    puzzle.set_region_map(grid.numbers()).is_ok() && puzzle.is_variant()
}
