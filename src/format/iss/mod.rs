//! Reads the constraint strings of sigh's Interactive Sudoku Solver (ISS), and links that hold one.
//!
//! A string such as `.Shape~4x4.Cage~7~R4C1~R4C2` goes in, and a record comes out. It is split into
//! items, the grid is worked out from those, and then each item becomes rules. The format has no
//! specification, so the meanings are those of ISS's own solver at commit e373f98.

mod chaos;
mod constraints;
mod custom;
mod doppelganger;
mod frame;
mod full_rank;
mod grid_rules;
mod listed;
mod machines;
mod packed;
mod place;
mod syntax;
mod valued;

use std::collections::BTreeMap;

pub use syntax::{holds_puzzle, is_string};

use super::{
    Draft, Problem,
    compose::{self, Fault, Rules},
    quoted,
};
use crate::puzzle::{Cell, Digits, Grid, Puzzle, Rule, RuleKind};
use frame::{Frame, REGION_LABELS};
use place::Place;
use syntax::Item;

/// The items that are read together with the others of their kind, and so not inside an `Or`.
const ONLY_AT_THE_TOP: [&str; 3] = ["FullRank", "FullRankTies", "Doppelganger"];

pub fn read(text: &str) -> Result<Draft, Problem> {
    let string = syntax::compact(text);
    let items = syntax::parse(&string)?;
    let has = |name| items.iter().any(|item| item.name == name);
    let mut frame = Frame::of(&items)?;
    let shape = frame.shape;
    if has("Doppelganger") {
        doppelganger::add_groups(&mut frame)?;
    }
    full_rank::add_group(&items, &mut frame)?;
    let pieces = jigsaw(&items, &frame)?;
    let mut puzzle = Puzzle::new(Grid::empty(shape));
    if frame.is_raw {
        puzzle.let_lines_repeat();
    }

    // Jigsaw pieces are the regions only where there are no boxes.
    let boxes = if has("NoBoxes") { Vec::new() } else { frame.boxes() };
    let mut of_whole_string = named("FullRank", full_rank::rules(&items, &frame))?;
    if has("Doppelganger") {
        of_whole_string.extend(named("Doppelganger", doppelganger::rules(&frame, &boxes))?);
    }
    let (regions, others) = if boxes.is_empty() { (pieces, boxes) } else { (boxes, pieces) };
    let mut rules = compose::set_regions(&mut puzzle, regions.clone())?;
    rules.extend(others.iter().cloned().map(compose::different));
    frame.regions = regions;

    rules.extend(add_extra_cells(&frame, &mut puzzle)?);
    rules.extend(of_whole_string);
    let left_out = add_rules_of_items(&items, &frame, &puzzle, &mut rules)?;
    if has("RegionSameValues") {
        rules.extend(grid_rules::same_digits_in_largest(&frame, &others));
    }
    let mut negative = Vec::new();
    if has("StrictKropki") {
        negative.extend([RuleKind::NonConsecutive, RuleKind::NoRatio(2)]);
    }
    if has("StrictXV") {
        negative.push(RuleKind::NoXv);
    }
    compose::add_negative(&mut rules, negative);
    let puzzle = with_givens(puzzle, &mut rules);
    compose::record(puzzle, rules, left_out)
}

/// The rules, or their fault under the name of the constraint.
fn named(name: &str, rules: Rules) -> Result<Vec<Rule>, Problem> {
    rules.map_err(|(Fault::Invalid(problem) | Fault::Unsupported(problem))| {
        format!("{name}: {problem}").into()
    })
}

/// Gives the puzzle a layer for each group of extra cells, and returns the rules for spare cells.
fn add_extra_cells(frame: &Frame, puzzle: &mut Puzzle) -> Result<Vec<Rule>, Problem> {
    let [lowest, highest] = frame.shape.all_digits().ends();
    let mut rules = Vec::new();
    for &(last, count) in frame.groups.values() {
        puzzle.add_extra_cells(last, lowest.get()..=highest.get())?;
        // Our layers are rectangles, so a group that does not fill its last row leaves spare cells.
        // They are fixed to one digit, so that they are not unknowns.
        let spare = last.moved_to(1, 1).block_to(last).split_off(count);
        rules.extend(compose::line(RuleKind::OneOf(Digits::only(lowest)), spare, 1));
    }
    Ok(rules)
}

/// Appends the rules of each item to `rules`, and returns a message for each unsupported item.
fn add_rules_of_items(
    items: &[Item<'_>],
    frame: &Frame,
    puzzle: &Puzzle,
    rules: &mut Vec<Rule>,
) -> Result<Vec<String>, Problem> {
    let mut left_out = Vec::new();
    for item in items.iter().filter(|item| !ONLY_AT_THE_TOP.contains(&item.name)) {
        match constraints::rules(Place { frame, shift: (0, 0) }, item) {
            Ok(more) if tells_regions_apart(puzzle, frame, &more) => {
                let subject = match item.name {
                    "" => "a given".to_owned(),
                    name => format!("the constraint {}", quoted(name)),
                };
                left_out.push(format!(
                    "{subject} depends on which label each chaos region has, \
                     which ISS leaves to its search"
                ));
            }
            Ok(more) => rules.extend(more),
            Err(Fault::Unsupported(problem)) => left_out.push(problem),
            Err(Fault::Invalid(problem)) => {
                let name = if item.name.is_empty() { "givens" } else { item.name };
                return Err(format!("{name}: {problem}").into());
            }
        }
        compose::check_count(rules)?;
    }
    Ok(left_out)
}

/// Whether the rules ask more of the chaos regions' labels than which of them are equal. ISS fixes
/// a few labels in cells that its search heuristics pick, so such a rule has no meaning of its own.
fn tells_regions_apart(puzzle: &Puzzle, frame: &Frame, rules: &[Rule]) -> bool {
    let labels = frame.groups.get(REGION_LABELS).and_then(|(last, _)| last.layer());
    labels.is_some_and(|layer| puzzle.can_tell_numbers_apart(layer, rules))
}

/// Turns the rules that only limit the digits of one grid cell into givens and pencil marks, and
/// removes them.
fn with_givens(mut puzzle: Puzzle, rules: &mut Vec<Rule>) -> Puzzle {
    let mut allowed = BTreeMap::<Cell, Digits>::new();
    rules.retain(|rule| match (rule.kind(), rule.cells()) {
        (&RuleKind::OneOf(digits), &[cell]) if cell.layer().is_none() => {
            allowed.entry(cell).and_modify(|known| *known = *known & digits).or_insert(digits);
            false
        }
        _ => true,
    });
    let mut givens = puzzle.givens().clone();
    for (cell, digits) in allowed {
        if digits.len() == 1 {
            givens.put(cell, digits.single());
        } else {
            puzzle.narrow(cell, digits);
        }
    }
    puzzle.with_fitting_givens(givens)
}

/// The jigsaw pieces. A layout has one character for each cell, and cells with the same character
/// form a piece. The cells that are in no piece also share a character, so one group may have the
/// wrong size.
fn jigsaw(items: &[Item<'_>], frame: &Frame) -> Result<Vec<Vec<Cell>>, String> {
    let shape = frame.shape;
    let mut pieces = Vec::new();
    for item in items.iter().filter(|item| item.name == "Jigsaw") {
        let layout = item.arguments.last().filter(|layout| layout.len() == shape.cell_count());
        let layout = layout.ok_or("Jigsaw: expected a character for each cell")?;
        let mut parts = BTreeMap::<u8, Vec<Cell>>::new();
        for (cell, label) in shape.cells().zip(layout.bytes()) {
            parts.entry(label).or_default().push(cell);
        }
        let piece_sizes = shape.size()..=shape.digit_count();
        let (whole, rest): (Vec<_>, Vec<_>) =
            parts.into_values().partition(|part| piece_sizes.contains(&part.len()));
        if rest.len() > 1 {
            return Err("Jigsaw: the pieces differ in size".to_owned());
        }
        pieces.extend(whole);
    }
    pieces.sort();
    pieces.dedup();
    Ok(pieces)
}
