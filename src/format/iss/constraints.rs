//! Translates one item of an ISS string into our rules.
//!
//! This module picks the translation by the item's name, and itself handles `Or`, `And` and
//! `Replicate`, which contain other items. Many constraints have a rule of the same meaning, as
//! `Thermo` does. The others are built from general rules such as sums and counts. An item with an
//! unknown name is reported as unsupported.

use super::{
    chaos, custom,
    frame::{Frame, number},
    grid_rules, listed, machines, packed,
    place::Place,
    syntax::Item,
    valued,
};
use crate::{
    format::{
        compose::{self, Fault, Rules, count, line, one_of},
        quoted,
    },
    puzzle::{Cell, Rule, RuleKind},
};

/// Items that give no rules here. They are handled with the grid as a whole, or only steer ISS's
/// own search.
const READ_ELSEWHERE: [&str; 9] = [
    "Shape",
    "NoBoxes",
    "RegionSize",
    "Var",
    "Jigsaw",
    "RegionSameValues",
    "StrictKropki",
    "StrictXV",
    "SearchPriority",
];

/// The rules of an item, which count against the limit on the size of a puzzle's rules.
pub fn rules(place: Place<'_>, item: &Item<'_>) -> Rules {
    let rules = translate(place, item)?;
    // The rules of children, and those of each line of packed data, have been counted already.
    let is_counted = !item.children.is_empty() || custom::NAMES.contains(&item.name);
    if is_counted { Ok(rules) } else { Ok(place.frame.admit(rules)?) }
}

fn translate(place: Place<'_>, item: &Item<'_>) -> Rules {
    if READ_ELSEWHERE.contains(&item.name) {
        return Ok(Vec::new());
    }
    if let Some(rules) = grid_rules::read(place.frame, item.name, &item.arguments)? {
        return Ok(rules);
    }
    match (item.name, &item.arguments[..]) {
        ("" | "Given", givens) => givens.iter().map(|text| given(place, text)).collect(),
        ("And", _) => all_of(place, &item.children),
        ("Or", _) => any_of(place, &item.children),
        ("Replicate", arguments) => replicate(place, arguments, &item.children),
        (name, [key, words @ ..]) if custom::NAMES.contains(&name) => {
            custom::read(place, name, key, words)
        }
        ("EqualSum", words) => {
            Ok(compose::equal_totals(&place.segments(words)?, place.frame.shape))
        }
        ("Quad", [corner, digits @ ..]) => quadruple(place, corner, digits),
        ("ConnectedValues", [group, digits, size @ ..]) => {
            connected(place.frame, group, digits, size.first().unwrap_or(&""))
        }
        ("ChaosArrow" | "ChaosCount", [control, rest @ ..]) => {
            chaos::read(place, item.name, place.cell(control)?, rest)
        }
        ("SumLine", [total, cells @ ..]) => sum_line(place, total, cells),
        // A whisper may leave out its number.
        ("Whisper", cells @ [first, ..]) if !first.starts_with(char::is_numeric) => {
            Ok(line(RuleKind::Whispers(5), place.cells(cells)?, 2))
        }
        (name, words) => {
            if let [value, cells @ ..] = words
                && let Some(rules) = valued::read(place, name, value, cells)?
            {
                return Ok(rules);
            }
            listed::read(place, name, words)?.ok_or_else(|| {
                Fault::Unsupported(format!("the constraint {} is not supported", quoted(name)))
            })
        }
    }
}

fn all_of(place: Place<'_>, items: &[Item<'_>]) -> Rules {
    let mut all = Vec::new();
    for item in items {
        all.extend(rules(place, item)?);
        compose::check_count(&all)?;
    }
    Ok(all)
}

fn any_of(place: Place<'_>, items: &[Item<'_>]) -> Rules {
    let mut ways = Vec::new();
    for item in items.iter().filter(|item| !is_blank(item)) {
        ways.push(rules(place, item)?);
    }
    // A way that asks for nothing always holds, and then so does the whole.
    if ways.iter().any(Vec::is_empty) {
        return Ok(Vec::new());
    }
    Ok(match ways.len() {
        0 => vec![compose::impossible(Cell::at(1, 1), place.frame.shape)],
        1 => ways.concat(),
        _ => {
            let ways = ways.into_iter().map(compose::all).collect();
            vec![Rule::new(RuleKind::Either(ways), [])]
        }
    })
}

/// Whether the item lists no clue at all. ISS drops such an item, so it is no way of an `Or`.
fn is_blank(item: &Item<'_>) -> bool {
    match (item.name, &item.arguments[..]) {
        ("" | "Given", []) => true,
        ("XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom", [_, clues @ ..]) => {
            clues.iter().all(|clue| clue.is_empty())
        }
        (name, [_, words @ ..]) if custom::NAMES.contains(&name) => {
            words.iter().all(|word| custom::starts_line(word))
        }
        _ => false,
    }
}

/// The rules of the children, copied once for each target cell in the packed bit set of the first
/// argument.
fn replicate(place: Place<'_>, arguments: &[&str], children: &[Item<'_>]) -> Rules {
    if place.shift != (0, 0) {
        return Err(Fault::Unsupported("a Replicate inside another is not supported".to_owned()));
    }
    let frame = place.frame;
    let origin = match arguments.get(1) {
        None | Some(&"") => frame.cell("R1C1")?,
        Some(name) => frame.cell(name)?,
    };
    let onwards: Vec<Cell> =
        frame.around(origin).into_iter().filter(|&cell| cell >= origin).collect();
    let mut rules = Vec::new();
    for index in packed::bit_set(arguments.first().unwrap_or(&""))? {
        let &target = onwards.get(index).ok_or("a target lies past the last cell")?;
        let moved = Place { frame, shift: origin.offset_to(target) };
        rules.extend(all_of(moved, children)?);
        compose::check_count(&rules)?;
    }
    Ok(rules)
}

/// Reads a given such as `R1C2_4_5`, which limits the cell to the digits 4 and 5.
fn given(place: Place<'_>, text: &str) -> Result<Rule, Fault> {
    let (name, digits) = text.split_once('_').unwrap_or((text, ""));
    Ok(one_of(place.frame.digits(digits)?, place.cell(name)?, place.frame.shape))
}

/// A quadruple, which is named by the top left of its four cells.
fn quadruple(place: Place<'_>, corner: &str, digits: &[&str]) -> Rules {
    let first = place.cell(corner)?;
    let digits = digits.iter().copied().map(Frame::clue_digit).collect::<Result<Vec<_>, _>>()?;
    let last = place.moved(first, (1, 1))?;
    if digits.is_empty() {
        return Ok(Vec::new());
    }
    Ok(vec![Rule::new(RuleKind::Quadruple(digits), first.block_to(last))])
}

/// The cells of the group that hold these digits are connected. If `size` is not empty, it says how
/// many they are.
fn connected(frame: &Frame, group: &str, digits: &str, size: &str) -> Rules {
    let cells = frame.group(group).ok_or("there is no such group of cells")?;
    let digits = frame.digits(digits)?;
    let mut rules = Vec::new();
    if !size.is_empty() {
        let size = number(size)?;
        rules.push(count(size, size, digits, &cells));
    }
    rules.push(Rule::new(RuleKind::Connected(digits), cells));
    Ok(rules)
}

fn sum_line(place: Place<'_>, total: &str, words: &[&str]) -> Rules {
    let total = number(total).ok().filter(|&total| total > 0).ok_or("expected a total")?;
    let of_loop = words.strip_suffix(&["LOOP"]);
    let cells = place.cells(of_loop.unwrap_or(words))?;
    machines::sum_line(total, of_loop.is_some(), cells, place.frame.shape)
}
