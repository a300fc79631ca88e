//! Writes the sentences that a player needs besides the rules: what the grid cannot show of its
//! regions and pencil marks, and what the notation in the other sentences means.

use std::collections::BTreeSet;

use super::{
    tangles::Medium,
    text::{any_of, cell_names, listed},
};
use crate::puzzle::{
    Cell, Digits, Puzzle, Rule, RuleKind, Shape,
    rule::{definition::Look, is_one_piece, windows::windows},
};

/// What no outline or pencil mark can show: where the grids lie, regions in pieces, cells in no
/// region, and cells whose marks leave no digit.
pub fn unseen_in_grid(puzzle: &Puzzle) -> Vec<String> {
    let regions = puzzle.irregular_regions().unwrap_or_default();
    let mut sentences = Vec::from_iter(grids(puzzle.shape()));
    for region in regions {
        if !is_one_piece(region.iter().copied().collect()) {
            let cells = cell_names(region);
            sentences.push(format!("one region is in pieces, and consists of {cells}"));
        }
    }
    let in_regions = BTreeSet::from_iter(regions.iter().flatten());
    let outside = Vec::from_iter(puzzle.shape().cells().filter(|cell| !in_regions.contains(cell)));
    if !regions.is_empty() && !outside.is_empty() {
        sentences.push(format!(
            "no region includes {}, whatever the outlines suggest",
            cell_names(&outside)
        ));
    }
    let barred =
        Vec::from_iter(puzzle.shape().cells().filter(|&cell| puzzle.allowed(cell).is_empty()));
    if !barred.is_empty() {
        sentences.push(format!("the pencil marks allow no digit in {}", cell_names(&barred)));
    }
    sentences
}

fn grids(shape: Shape) -> Option<String> {
    shape.layout()?;
    Some(format!(
        "the board has {} grids of {}x{} cells, whose top left cells are {}",
        shape.grid_count(),
        shape.grid_rows(),
        shape.grid_columns(),
        listed(shape.corners(), "and")
    ))
}

/// Says that pencil marks are clues. SudokuPad shows them as the player's own notes, which can be
/// rubbed out, so there they are listed.
pub fn pencil_marks(puzzle: &Puzzle, medium: Medium) -> Option<String> {
    let is_marked = |&cell: &Cell| {
        let digits = puzzle.allowed(cell);
        puzzle.givens().get(cell).is_none()
            && !digits.is_empty()
            && digits != puzzle.shape().all_digits()
    };
    let marked = Vec::from_iter(puzzle.shape().cells().filter(is_marked));
    if marked.is_empty() {
        return None;
    }
    let rule = "a cell that starts with small digits holds one of those";
    Some(match medium {
        Medium::Picture => rule.to_owned(),
        Medium::SudokuPad => {
            let entries =
                marked.iter().map(|&cell| format!("{cell} is {}", any_of(puzzle.allowed(cell))));
            format!("{rule}: {}", Vec::from_iter(entries).join("; "))
        }
    })
}

/// What the sentence about a rule leaves open, whether it is drawn or not.
pub fn detail(rule: &Rule, puzzle: &Puzzle) -> Option<String> {
    match rule.kind() {
        RuleKind::Entropic => uneven_thirds(puzzle.domain().digits_among(rule.cells())),
        RuleKind::DisjointGroups | RuleKind::RowIndexer | RuleKind::ColumnIndexer
            if puzzle.shape().grid_count() > 1 =>
        {
            Some(format!("the {} rule counts within each grid", rule.kind().keyword()))
        }
        RuleKind::Connected(_) => {
            Some("where cells must be joined by their edges, there is at least one".to_owned())
        }
        RuleKind::Pairs(_) => {
            Some("a pair such as 1:2 is a 1 with a 2 in the next cell".to_owned())
        }
        RuleKind::FindRegions => Some(format!(
            "each of the extra cells {} holds the number of the region of the grid cell in the \
             same row and column",
            cell_names(rule.cells())
        )),
        RuleKind::Regex(_) => Some(
            "a regular expression describes all the digits in order: . is any digit, [123] or \
             [1-3] is one of those, [^123] is any other, | separates choices, ( ) makes a group, \
             and A is 10, B is 11 and so on; what stands before * comes any number of times, \
             before + at least once, before ? at most once, before {2} twice, and before {2,4} two \
             to four times"
                .to_owned(),
        ),
        _ => None,
    }
}

fn uneven_thirds(digits: Digits) -> Option<String> {
    if digits.len().is_multiple_of(3) || digits.len() < 2 {
        return None;
    }
    let all = Vec::from_iter(digits);
    let outer = (all.len() + 1) / 3;
    let low = listed(&all[..outer], "and");
    let high = listed(&all[all.len() - outer..], "and");
    Some(format!(
        "of the digits {}, the low third is {low}, and the high third is {high}",
        digits.to_ranges()
    ))
}

/// Which diagonals or windows a rule is about, for when it is not drawn.
pub fn unlisted_cells(rule: &Rule, shape: Shape) -> Option<String> {
    const RISING: &str = "the diagonal from bottom left to top right";
    let mut which = match rule.kind().definition().look {
        Look::Crossed(true, true) => "each of the two long diagonals".to_owned(),
        Look::Crossed(true, false) => RISING.to_owned(),
        Look::Crossed(false, _) => "the diagonal from top left to bottom right".to_owned(),
        Look::Windows(is_percent) => {
            let windows = windows(shape, is_percent);
            let mut areas = Vec::from_iter(windows.iter().map(|cells| Cell::write_all(cells)));
            if !is_percent {
                return Some(format!("the windoku rule is about {}", listed(areas, "and")));
            }
            areas.push(RISING.to_owned());
            listed(areas, "and")
        }
        _ => return None,
    };
    if shape.grid_count() > 1 {
        which += " of each grid";
    }
    Some(format!("the {} rule is about {which}", rule.kind().keyword()))
}

/// How to read the names of cells, if the sentences have any.
pub fn notation(sentences: &[String]) -> Vec<String> {
    let words = || sentences.iter().flat_map(|sentence| sentence.split([' ', ',', '(', ')', '*']));
    let is_cell = |name: &str| name.parse::<Cell>().is_ok();
    let has_range =
        |joint| words().any(|word| word.split_once(joint).is_some_and(|(first, _)| is_cell(first)));
    let mut keys = Vec::new();
    if words().any(is_cell) {
        keys.push(
            "a name such as r2c3 means the cell in row 2 from the top, and column 3 from the left",
        );
    }
    if has_range('-') {
        keys.push(
            "a range such as r1c1-r1c4 means the straight line of cells from the first to the last",
        );
    }
    if has_range(':') {
        keys.push("a range such as r1c1:r4c4 means the rectangle with those corners, row by row");
    }
    keys.into_iter().map(str::to_owned).collect()
}
