//! Decides whether a rule's usual drawing says exactly what the rule asks.
//!
//! A rule may name any cells, but its drawing may not suit them. A dot between distant cells would
//! land between two others, and a line that jumps would seem to include the cells that it crosses.
//! Pictures and links spell such rules out instead.

use std::collections::BTreeSet;

use crate::puzzle::{
    Cell, Puzzle, Rule, RuleKind,
    rule::{definition::Look, is_one_piece},
    slips,
};

pub fn is_drawn_plainly(rule: &Rule, puzzle: &Puzzle) -> bool {
    let cells = rule.cells();
    if rule.has_extra_cells() || slips::jump(rule).is_some() {
        return false;
    }
    match rule.kind().definition().look {
        Look::Numbered => false,
        Look::Named => cells.is_empty() || exempts_marked(rule, puzzle.rules().iter()),
        // A number beside several grids could be meant for any of them.
        Look::Outside(_) => puzzle.shape().grid_count() == 1,
        Look::Dot(..) | Look::Letter => cells[0].is_beside(cells[1]),
        Look::Badge => cells.iter().all(|a| cells.iter().all(|b| a == b || a.touches(*b))),
        Look::Outline | Look::Shaded => is_whole(cells),
        Look::Shaft(pill) => {
            cells[0].block_to(cells[pill - 1]) == cells[..pill]
                && cells[0].run_to(cells[pill - 1]).is_some_and(|run| run.len() == pill)
        }
        _ => match rule.kind() {
            // Two such cells side by side look like one rule, which does not compare them with each
            // other.
            RuleKind::Minimum | RuleKind::Maximum => !is_beside_its_like(rule, puzzle),
            RuleKind::Clone => is_shifted_copy(cells),
            _ => true,
        },
    }
}

fn is_whole(cells: &[Cell]) -> bool {
    is_one_piece(cells.iter().copied().collect())
}

/// Whether a cell of the rule shares an edge with a cell of another rule of the same kind.
fn is_beside_its_like(rule: &Rule, puzzle: &Puzzle) -> bool {
    let others =
        puzzle.rules().iter().filter(|&other| other != rule && other.kind() == rule.kind());
    let mut other_cells = others.flat_map(Rule::cells);
    other_cells.any(|other| rule.cells().iter().any(|cell| cell.is_beside(*other)))
}

/// Whether the first half of the cells is one piece, and the second half is that piece moved so
/// far that the two do not join.
fn is_shifted_copy(cells: &[Cell]) -> bool {
    let (first, second) = cells.split_at(cells.len() / 2);
    let is_moved =
        first.iter().zip(second).all(|(a, &b)| a.offset_to(b) == first[0].offset_to(second[0]));
    is_moved && is_whole(first) && !is_whole(cells)
}

/// Whether a negative rule, such as "no consecutive neighbours", exempts exactly the pairs of cells
/// that have a dot, or for `no-xv` an X or V. That is what a player assumes from a picture of the
/// `drawn` rules.
pub fn exempts_marked<'a>(rule: &Rule, drawn: impl Iterator<Item = &'a Rule>) -> bool {
    let pairs = |rule: &Rule| {
        BTreeSet::from_iter(
            rule.cells().chunks(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))),
        )
    };
    pairs(rule) == pairs(&Rule::except_marked(rule.kind().clone(), drawn))
}

/// The direction in which a clue outside the grid looks along its cells, as a step in rows and
/// columns.
pub fn line_of_sight(cells: &[Cell]) -> (isize, isize) {
    let first = cells[0];
    if let Some(&second) = cells.get(1) {
        return first.offset_to(second);
    }
    // With only one cell there is no second to give the direction. Such a diagonal cuts across a
    // corner.
    let down = if first.row() == 1 { 1 } else { -1 };
    let right = if first.column() == 1 { -1 } else { 1 };
    (down, right)
}
