//! Translates the ISS constraints that do not list their cells.
//!
//! These are the constraints on the whole grid, such as `AntiKnight`, and the clues outside it,
//! such as `Sandwich~10~R3`, which name only a row, a column or the start of a diagonal. A name and
//! its arguments go in, and rules come out.

use super::{
    frame::{Frame, REGION_LABELS, number},
    machines,
};
use crate::{
    format::compose::{self, Fault, Rules},
    puzzle::{Cell, Digit, Digits, Rule, RuleKind, Shape},
};

/// The rules of a constraint, or `None` if it is not of these kinds.
pub fn read(frame: &Frame, name: &str, arguments: &[&str]) -> Result<Option<Vec<Rule>>, Fault> {
    let shape = frame.shape;
    let whole = |kind| vec![Rule::new(kind, [])];
    let rules = match (name, arguments) {
        ("AntiKnight", _) => whole(RuleKind::AntiKnight),
        ("AntiKing", _) => whole(RuleKind::AntiKing),
        ("AntiConsecutive", _) => whole(RuleKind::NonConsecutive),
        ("Diagonal", ["1"]) => whole(RuleKind::RisingDiagonal),
        ("Diagonal", ["-1"]) => whole(RuleKind::FallingDiagonal),
        ("Diagonal", _) => return Err("expected 1 or -1".into()),
        ("DisjointSets", _) => disjoint_sets(frame),
        ("Windoku", _) if !shape.is_one_square() => return Err("it needs a square".into()),
        ("Windoku", _) => windows(frame),
        ("GlobalEntropy" | "GlobalMod" | "DutchFlatmates", _) if shape.digit_count() != 9 => {
            return Err("it needs nine digits".into());
        }
        ("GlobalEntropy", _) => each_square_has_thirds(shape, |position| position / 3),
        ("GlobalMod", _) => each_square_has_thirds(shape, |position| position % 3),
        ("DutchFlatmates", _) => flatmates(frame)?,
        ("AntiTaxicab", _) => anti_taxicab(frame),
        ("ChaosConstruction", _) => chaos_construction(frame)?,
        ("LittleKiller", [total, first]) => {
            let kind = RuleKind::LittleKiller(number(total)?);
            vec![Rule::new(kind, diagonal(frame, frame.cell(first)?)?)]
        }
        ("Sandwich", [total, name]) => {
            vec![Rule::new(RuleKind::Sandwich(number(total)?), line(frame, name)?)]
        }
        ("XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom", [line_name, clues @ ..])
            if clues.len() <= 2 =>
        {
            at_both_ends(frame, name, line_name, clues)?
        }
        (
            "LittleKiller" | "Sandwich" | "XSum" | "Skyscraper" | "HiddenSkyscraper"
            | "NumberedRoom",
            _,
        ) => {
            return Err("expected a clue and its place".into());
        }
        _ => return Ok(None),
    };
    Ok(Some(rules))
}

/// The cells at the same position in their boxes hold different digits.
fn disjoint_sets(frame: &Frame) -> Vec<Rule> {
    let boxes = frame.boxes();
    let Some(box_size) = boxes.first().map(Vec::len) else { return Vec::new() };
    if boxes == frame.regions && box_size == frame.shape.size() {
        return vec![Rule::new(RuleKind::DisjointGroups, [])];
    }
    let mut rules = Vec::new();
    for position in 0..box_size {
        let cells = boxes.iter().map(|cells| cells[position]).collect();
        rules.push(compose::different(cells));
    }
    rules
}

/// The windows of a Windoku. They have the shape of boxes, with a gap of one cell around each.
fn windows(frame: &Frame) -> Vec<Rule> {
    let box_size = frame.region_size.unwrap_or(frame.shape.digit_count());
    let Some((height, width)) = frame.box_sides(box_size) else { return Vec::new() };
    if height == width && height * width == frame.shape.size() {
        return vec![Rule::new(RuleKind::Windoku, [])];
    }
    let starts = |side: usize| (2..frame.shape.size() + 1 - side).step_by(side + 1);
    let mut rules = Vec::new();
    for row in starts(height) {
        for column in starts(width) {
            let last = Cell::at(row + height - 1, column + width - 1);
            rules.push(compose::different(Cell::at(row, column).block_to(last)));
        }
    }
    rules
}

/// Every two-by-two square has a digit of each of three groups. `third_of` gives a digit's group
/// from its position among the digits.
fn each_square_has_thirds(shape: Shape, third_of: fn(usize) -> usize) -> Vec<Rule> {
    let group =
        |third| shape.all_digits().such_that(|digit| third_of(shape.position(digit)) == third);
    compose::each_square_has(&[group(0), group(1), group(2)], shape)
}

fn flatmates(frame: &Frame) -> Rules {
    let mut rules = Vec::new();
    for column in 1..=frame.shape.columns() {
        let cells = line(frame, &format!("C{column}"))?;
        rules.extend(machines::flatmates(cells, frame.shape)?);
    }
    Ok(rules)
}

/// Two cells that are n steps apart do not both hold n.
fn anti_taxicab(frame: &Frame) -> Vec<Rule> {
    let shape = frame.shape;
    let mut parts = Vec::new();
    for first in shape.cells() {
        for second in shape.cells().filter(|&second| first < second) {
            // Unless the grid is raw, the cells of one row or column differ anyway.
            let share_line = first.row() == second.row() || first.column() == second.column();
            if share_line && !frame.is_raw {
                continue;
            }
            if let Ok(digit) = shape.digit(first.distance_to(second) as u64) {
                parts.push(compose::count(0, 1, Digits::only(digit), &[first, second]));
            }
        }
    }
    if parts.is_empty() { Vec::new() } else { vec![compose::all(parts)] }
}

fn chaos_construction(frame: &Frame) -> Rules {
    let region_size = frame.region_size.unwrap_or(frame.shape.size());
    if region_size != frame.shape.digit_count() {
        let problem = "a chaos construction whose regions lack some digits is not supported";
        return Err(Fault::Unsupported(problem.to_owned()));
    }
    let labels = frame.group(REGION_LABELS).unwrap_or_default();
    Ok(vec![Rule::new(RuleKind::FindRegions, labels)])
}

/// The clues of a row or a column. The first looks along it forwards, and the second backwards.
fn at_both_ends(frame: &Frame, name: &str, line_name: &str, clues: &[&str]) -> Rules {
    let mut cells = line(frame, line_name)?;
    let mut rules = Vec::new();
    for clue in clues {
        if !clue.is_empty() {
            rules.extend(outside(frame, name, clue, cells.clone())?);
        }
        cells.reverse();
    }
    Ok(rules)
}

fn outside(frame: &Frame, name: &str, clue: &str, cells: Vec<Cell>) -> Rules {
    match name {
        "XSum" => Ok(vec![Rule::new(RuleKind::XSum(number(clue)?), cells)]),
        "Skyscraper" if frame.shape.all_digits().contains(Digit::ZERO) => {
            Ok(vec![Rule::skyscraper_without_zero(number(clue)?, &cells)])
        }
        "Skyscraper" => Ok(vec![Rule::new(RuleKind::Skyscraper(number(clue)?), cells)]),
        "HiddenSkyscraper" => machines::first_hidden(Frame::clue_digit(clue)?, cells, frame.shape),
        _ => compose::numbered_room(Frame::clue_digit(clue)?, cells, frame.shape),
    }
}

/// The row `R3` or the column `C12`.
pub fn line(frame: &Frame, name: &str) -> Result<Vec<Cell>, String> {
    let (kind, index) = name.split_at_checked(1).unwrap_or_default();
    let index = number::<usize>(index)?;
    let grid = frame.shape.grids()[0];
    match kind {
        "R" if (1..=frame.shape.rows()).contains(&index) => Ok(grid.along_row(index)),
        "C" if (1..=frame.shape.columns()).contains(&index) => Ok(grid.along_column(index)),
        _ => Err(format!("{kind}{index} is no row or column of this puzzle")),
    }
}

/// The cells of the little killer diagonal that starts at `first`. ISS stores no direction, because
/// each side has its own: down and right from the left side, down and left from the top, up and
/// left from the right side, and up and right from the bottom. The top left corner counts as the
/// left side, and the top right corner as the top.
fn diagonal(frame: &Frame, first: Cell) -> Result<Vec<Cell>, String> {
    let rows = frame.shape.rows();
    let columns = frame.shape.columns();
    let step = match (first.row(), first.column()) {
        _ if first.layer().is_some() => return Err("it must start in the grid".to_owned()),
        (row, 1) if row < rows => (1, 1),
        (row, column) if column == columns && (2..rows).contains(&row) => (-1, -1),
        (1, _) => (1, -1),
        (row, column) if row == rows && (2..columns).contains(&column) => (-1, 1),
        _ => return Err(format!("no diagonal starts at {first}")),
    };
    Ok(std::iter::successors(Some(first), |&cell| frame.shape.step(cell, step)).collect())
}

/// The rules of `RegionSameValues`: the largest of the rows, columns, boxes and jigsaw pieces all
/// hold the same set of digits. No rule is needed if they are large enough to hold every digit.
pub fn same_digits_in_largest(frame: &Frame, other_pieces: &[Vec<Cell>]) -> Vec<Rule> {
    let mut regions = Vec::new();
    for kind in ["R", "C"] {
        for index in 1..=frame.shape.size() {
            if let Ok(cells) = line(frame, &format!("{kind}{index}")) {
                regions.push(cells);
            }
        }
    }
    regions.extend_from_slice(&frame.regions);
    regions.extend_from_slice(other_pieces);
    let largest = regions.iter().map(Vec::len).max().unwrap_or(0);
    if largest >= frame.shape.digit_count() {
        return Vec::new();
    }
    regions.retain(|region| region.len() == largest);
    regions.windows(2).map(|pair| Rule::new(RuleKind::Anagram, pair.concat())).collect()
}
