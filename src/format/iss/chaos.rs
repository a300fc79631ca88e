//! Translates the counting clues of a chaos construction, where the solver has to find the regions.
//!
//! Each cell of the grid has an extra cell, its *label*, that holds the number of its region. Two
//! cells are in the same region if their labels are equal, so these clues count labels.

use super::{frame::REGION_LABELS, place::Place};
use crate::{
    format::compose::Rules,
    puzzle::{Amount, Cell, Counted, Counting, Rule, RuleKind, Shape},
};

/// The digit in `control` counts the listed cells that are in the same region as the first of them.
/// An arrow counts only the unbroken run along each arm. With an offset of 1, the first cell itself
/// is not counted.
pub fn read(place: Place<'_>, name: &str, control: Cell, arguments: &[&str]) -> Rules {
    let labels = place.frame.group(REGION_LABELS).ok_or("it needs ChaosConstruction")?;
    let is_arrow = name == "ChaosArrow";
    let (offset, words) = arguments.split_first().unwrap_or((&"", &[]));
    let arms: Vec<Vec<Cell>> = if !words.is_empty() {
        place.segments(words)?
    } else if control.layer().is_some() {
        return Err("it needs cells to count".into());
    } else {
        let label = |cell: Cell| labels[0].moved_to(cell.row(), cell.column());
        let arms = usual_arms(control, is_arrow, place.frame.shape);
        arms.into_iter().map(|arm| arm.into_iter().map(label).collect()).collect()
    };
    let starts_all = |first: &&Cell| arms.iter().all(|arm| arm.first() == Some(first));
    let &first = arms[0].first().filter(starts_all).ok_or("its arms must start in one cell")?;

    let mut lines: Vec<&[Cell]> = match *offset {
        "" | "0" => vec![&arms[0][..1]],
        "1" => Vec::new(),
        _ => return Err("its offset must be 0 or 1".into()),
    };
    lines.extend(arms.iter().map(|arm| &arm[1..]).filter(|line| !line.is_empty()));
    let mut counting = Counting::new(Amount::DigitOf(control), Counted::SameAs(first));
    if is_arrow {
        counting.runs.extend(lines.iter().map(|line| line.len()));
    }
    Ok(vec![Rule::new(RuleKind::Count(counting), lines.concat())])
}

/// What a clue counts if it lists no cells: the four lines from an arrow to the edges, or else the
/// cells that touch it.
fn usual_arms(control: Cell, is_arrow: bool, shape: Shape) -> Vec<Vec<Cell>> {
    if is_arrow {
        let arm = |by| std::iter::successors(Some(control), |&cell| shape.step(cell, by)).collect();
        return [(0, -1), (0, 1), (-1, 0), (1, 0)].into_iter().map(arm).collect();
    }
    let mut cells = vec![control];
    cells.extend(shape.cells().filter(|cell| cell.touches(control)));
    vec![cells]
}
