//! States ISS's `Doppelganger` in general rules.
//!
//! An n×n grid has the digits 0 to n. Each row, column and box holds a 0, and so lacks one other
//! digit, which an extra cell names. No two houses of one kind lack the same digit, and neither do
//! the houses that meet at a 0. Other constraints may name the extra cells, so they are grouped as
//! in ISS.

use super::frame::Frame;
use crate::{
    format::compose::{Rules, different, one_of},
    puzzle::{Cell, Digit, Digits, Rule, RuleKind},
};

/// ISS names these groups by how it shows them: the digits that the rows lack stand in a column.
const OF_ROWS: &str = "DGC";
const OF_COLUMNS: &str = "DGR";
const OF_BOXES: &str = "DGB";

pub fn add_groups(frame: &mut Frame) -> Result<(), String> {
    let shape = frame.shape;
    for name in [OF_COLUMNS, OF_ROWS] {
        frame.add_group(name.to_owned(), &shape.size().to_string())?;
    }
    if shape.has_boxes() {
        frame.add_group(OF_BOXES.to_owned(), &shape.to_string())?;
    }
    Ok(())
}

pub fn rules(frame: &Frame, boxes: &[Vec<Cell>]) -> Rules {
    let shape = frame.shape;
    let size = shape.size();
    let others = shape.all_digits() - Digits::only(Digit::ZERO);
    let has_spare_zero = shape.digit_count() == size + 1 && others.len() == size;
    let has_usual_boxes = frame.region_size.is_none_or(|stated| stated == size);
    if !shape.is_one_square() || !has_spare_zero || !has_usual_boxes || frame.is_raw {
        return Err("it needs a square grid with the digits from 0 to its size".into());
    }
    let grid = shape.grids()[0];
    let kinds = [
        (OF_ROWS, Vec::from_iter(grid.rows())),
        (OF_COLUMNS, Vec::from_iter(grid.columns())),
        (OF_BOXES, boxes.to_vec()),
    ];
    let mut rules = Vec::new();
    // For each cell, the extra cells of its houses.
    let mut lacking_at = vec![Vec::new(); shape.cell_count()];
    for (name, houses) in kinds {
        let Some(lacking) = frame.group(name) else { continue };
        if houses.is_empty() {
            rules.push(Rule::new(RuleKind::OneOf(Digits::only(Digit::ZERO)), lacking));
            continue;
        }
        for (house, &lacked) in houses.iter().zip(&lacking) {
            rules.push(different([&house[..], &[lacked]].concat()));
            for &cell in house {
                lacking_at[shape.index(cell)].push(lacked);
            }
        }
        rules.push(Rule::new(RuleKind::OneOf(others), lacking.clone()));
        rules.push(different(lacking));
    }
    for (cell, lacking) in shape.cells().zip(lacking_at) {
        let ways = vec![one_of(others, cell, shape), different(lacking)];
        rules.push(Rule::new(RuleKind::Either(ways), []));
    }
    Ok(rules)
}
