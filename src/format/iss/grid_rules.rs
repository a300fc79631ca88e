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
    puzzle::{Cell, Digit, Digits, Rule, RuleKind},
};

/// The rules of a constraint, or `None` if it is not of these kinds.
pub fn read(frame: &Frame, name: &str, arguments: &[&str]) -> Result<Option<Vec<Rule>>, Fault> {
    let shape = frame.shape;
    let size = frame.shape.size();
    let whole = |kind| vec![Rule::new(kind, [])];
    let thirds = |third: fn(usize) -> usize| {
        [0, 1, 2]
            .map(|own| shape.all_digits().such_that(|digit| third(shape.position(digit)) == own))
    };
    Ok(Some(match (name, arguments) {
        ("AntiKnight", _) => whole(RuleKind::AntiKnight),
        ("AntiKing", _) => whole(RuleKind::AntiKing),
        ("AntiConsecutive", _) => whole(RuleKind::NonConsecutive),
        ("Diagonal", ["1"]) => whole(RuleKind::RisingDiagonal),
        ("Diagonal", ["-1"]) => whole(RuleKind::FallingDiagonal),
        ("Diagonal", _) => return Err("expected 1 or -1".into()),
        ("DisjointSets", _) => match frame.boxes() {
            boxes if boxes.is_empty() => Vec::new(),
            boxes if boxes == frame.regions && boxes[0].len() == size => {
                whole(RuleKind::DisjointGroups)
            }
            boxes => (0..boxes[0].len())
                .map(|k| compose::different(boxes.iter().map(|cells| cells[k]).collect()))
                .collect(),
        },
        ("Windoku", _) => {
            let sides = frame.box_sides(frame.region_size.unwrap_or(shape.digit_count()));
            let windows = sides.into_iter().flat_map(|(height, width)| {
                let starts = move |side: usize| (2..size + 1 - side).step_by(side + 1);
                starts(height).flat_map(move |row| {
                    starts(width).map(move |column| {
                        Cell::at(row, column)
                            .block_to(Cell::at(row + height - 1, column + width - 1))
                    })
                })
            });
            windows.map(compose::different).collect()
        }
        ("GlobalEntropy" | "GlobalMod" | "DutchFlatmates", _) if shape.digit_count() != 9 => {
            return Err("it needs nine digits".into());
        }
        ("GlobalEntropy", _) => compose::each_square_has(&thirds(|position| position / 3), shape),
        ("GlobalMod", _) => compose::each_square_has(&thirds(|position| position % 3), shape),
        ("DutchFlatmates", _) => (1..=size)
            .map(|column| machines::flatmates(line(frame, &format!("C{column}"))?, shape))
            .collect::<Result<Vec<_>, _>>()?
            .concat(),
        ("AntiTaxicab", _) => {
            let pairs = shape.cells().flat_map(|a| {
                shape.cells().filter(move |&b| a < b).map(move |b| (a, b, a.offset_to(b)))
            });
            let apart =
                pairs.filter(|(.., (down, right))| frame.is_raw || (*down != 0 && *right != 0));
            let at_distance = |(a, b, (down, right)): (Cell, Cell, (isize, isize))| {
                let digit = shape.digit((down.abs() + right.abs()) as u64).ok()?;
                Some(compose::count(0, 1, Digits::only(digit), &[a, b]))
            };
            Vec::from_iter(
                Some(apart.filter_map(at_distance).collect::<Vec<_>>())
                    .filter(|parts| !parts.is_empty())
                    .map(compose::all),
            )
        }
        ("ChaosConstruction", _) if frame.region_size.unwrap_or(size) != shape.digit_count() => {
            return Err(Fault::Unsupported(
                "a chaos construction whose regions lack some digits is not supported".to_owned(),
            ));
        }
        ("ChaosConstruction", _) => {
            vec![Rule::new(RuleKind::FindRegions, frame.group(REGION_LABELS).unwrap_or_default())]
        }
        // These settings concern only the lines that have a `FullRank` clue.
        ("FullRankTies", ["only-unclued" | "any"]) => Vec::new(),
        ("LittleKiller", [total, first]) => {
            vec![Rule::new(
                RuleKind::LittleKiller(number(total)?),
                diagonal(frame, frame.cell(first)?)?,
            )]
        }
        ("Sandwich", [total, name]) => {
            vec![Rule::new(RuleKind::Sandwich(number(total)?), line(frame, name)?)]
        }
        ("XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom", [line_name, clues @ ..])
            if clues.len() <= 2 =>
        {
            let forwards = line(frame, line_name)?;
            let both_ways = [forwards.clone(), forwards.into_iter().rev().collect()];
            let sides = clues.iter().zip(both_ways).filter(|(clue, _)| !clue.is_empty());
            sides
                .map(|(clue, cells)| outside(frame, name, clue, cells))
                .collect::<Result<Vec<_>, _>>()?
                .concat()
        }
        (
            "LittleKiller" | "Sandwich" | "XSum" | "Skyscraper" | "HiddenSkyscraper"
            | "NumberedRoom",
            _,
        ) => {
            return Err("expected a clue and its place".into());
        }
        _ => return Ok(None),
    }))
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
fn line(frame: &Frame, name: &str) -> Result<Vec<Cell>, String> {
    let (kind, index) = name.split_at_checked(1).unwrap_or_default();
    let index = number::<usize>(index)?;
    let size = frame.shape.size();
    match kind {
        "R" if (1..=size).contains(&index) => {
            Ok(Cell::at(index, 1).block_to(Cell::at(index, size)))
        }
        "C" if (1..=size).contains(&index) => {
            Ok(Cell::at(1, index).block_to(Cell::at(size, index)))
        }
        _ => Err(format!("{kind}{index} is no row or column of this puzzle")),
    }
}

/// The cells of the little killer diagonal that starts at `first`. ISS stores no direction, because
/// each side has its own: down and right from the left side, down and left from the top, up and
/// left from the right side, and up and right from the bottom. The top left corner counts as the
/// left side, and the top right corner as the top.
fn diagonal(frame: &Frame, first: Cell) -> Result<Vec<Cell>, String> {
    let size = frame.shape.size();
    let inner = 2..frame.shape.size();
    let step = match (first.row(), first.column()) {
        _ if first.layer().is_some() => return Err("it must start in the grid".to_owned()),
        (row, 1) if row < size => (1, 1),
        (row, column) if column == size && inner.contains(&row) => (-1, -1),
        (1, _) => (1, -1),
        (row, column) if row == size && inner.contains(&column) => (-1, 1),
        _ => return Err(format!("no diagonal starts at {first}")),
    };
    Ok(std::iter::successors(Some(first), |&cell| frame.shape.step(cell, step)).collect())
}

/// The rules of `RegionSameValues`: the largest of the rows, columns, boxes and jigsaw pieces all
/// hold the same set of digits. No rule is needed if they are large enough to hold every digit.
pub fn same_digits_in_largest(frame: &Frame, other_pieces: &[Vec<Cell>]) -> Vec<Rule> {
    let lines = ["R", "C"].into_iter().flat_map(|kind| {
        (1..=frame.shape.size())
            .filter_map(move |index| line(frame, &format!("{kind}{index}")).ok())
    });
    let mut regions =
        Vec::from_iter(lines.chain(frame.regions.iter().chain(other_pieces).cloned()));
    let largest = regions.iter().map(Vec::len).max().unwrap_or(0);
    regions.retain(|region| region.len() == largest && largest < frame.shape.digit_count());
    regions.windows(2).map(|pair| Rule::new(RuleKind::Anagram, pair.concat())).collect()
}
