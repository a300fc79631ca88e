//! Splits an ISS constraint string into items, and finds such a string in a link.
//!
//! Each item starts with `.` and its name, and each of its arguments starts with `~`. So
//! `.Cage~7~R1C1~R1C2` is the item `Cage` with three arguments. `Or`, `And` and `Replicate` contain
//! the items up to the matching `.End`, which makes the result a tree.

use std::{borrow::Cow, collections::HashSet};

use crate::format::{limits, quoted};

/// The items that take no argument, and so can make a whole string without a `~`.
const BARE: &str = "NoBoxes AntiKnight AntiKing AntiConsecutive AntiTaxicab Windoku DisjointSets \
                    StrictKropki StrictXV GlobalEntropy GlobalMod DutchFlatmates \
                    ChaosConstruction RegionSameValues Doppelganger Or And End";

pub struct Item<'a> {
    /// The name of the constraint. It is empty for givens, as in `.~R1C1_5`.
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
    /// The items up to its `.End`, if it holds others.
    pub children: Vec<Item<'a>>,
}

/// Whether the text is a constraint string. A line of cells also starts with `.` if its first cell
/// is empty.
pub fn is_string(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    // An item may be empty.
    let rest = rest.strip_prefix('.').unwrap_or(rest);
    let name_length = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    let (name, after) = rest.split_at(name_length);
    let starts_well = match after.strip_prefix('~') {
        Some(argument) if name.is_empty() => {
            argument.starts_with(|c: char| c.is_ascii_alphanumeric())
        }
        Some(argument) => {
            let may_start_argument = |c: char| c.is_ascii_alphanumeric() || "~-_".contains(c);
            name.starts_with(char::is_uppercase) && argument.starts_with(may_start_argument)
        }
        None => {
            let is_bare = BARE.split(' ').any(|bare| bare == name);
            is_bare && (after.is_empty() || after.starts_with(['.', ' ', '\n']))
        }
    };
    starts_well && !text.contains(['\t', ',', ';', '"'])
}

/// The string in the `q` parameter of a link.
fn in_link(text: &str) -> Option<Cow<'_, str>> {
    let (address, query) = text.split_once('?')?;
    if address.contains([' ', '\t', ',', ';']) {
        return None;
    }
    let value = query.split(['&', '#']).find_map(|pair| pair.strip_prefix("q="))?;
    let string = percent_encoding::percent_decode_str(value).decode_utf8_lossy();
    if is_string(string.trim()) { Some(string) } else { None }
}

pub fn holds_puzzle(text: &str) -> bool {
    is_string(text) || in_link(text).is_some()
}

/// The string of a link, or the text itself, without white space.
pub fn compact(text: &str) -> String {
    in_link(text).as_deref().unwrap_or(text).split_whitespace().collect()
}

pub fn parse(string: &str) -> Result<Vec<Item<'_>>, String> {
    // Each item that still waits for its `.End` is kept with the items that came before it.
    let mut open: Vec<(Item<'_>, Vec<Item<'_>>)> = Vec::new();
    let mut items = Vec::new();
    for text in string.split('.').skip(1) {
        let mut parts = text.split('~');
        let item = Item {
            name: parts.next().unwrap_or_default(),
            arguments: parts.collect(),
            children: Vec::new(),
        };
        match item.name {
            "Or" | "And" | "Replicate" if open.len() == limits::NESTING / 2 => {
                return Err(format!(
                    "constraints stand inside one another more than the limit of {} deep",
                    open.len()
                ));
            }
            "Or" | "And" | "Replicate" => open.push((item, std::mem::take(&mut items))),
            "End" => {
                let (holder, before) =
                    open.pop().ok_or("an .End has no .Or, .And or .Replicate before it")?;
                let mut children = std::mem::replace(&mut items, before);
                if holder.name != "Or" {
                    children = without_replaced(children);
                }
                items.push(Item { children, ..holder });
            }
            _ => items.push(item),
        }
    }
    match open.pop() {
        Some((holder, _)) => Err(format!("{} has no .End", quoted(holder.name))),
        None => Ok(without_replaced(items)),
    }
}

/// Drops each clue that a later one replaces. Of the clues in one list that have the same kind and
/// the same place, ISS keeps only the last.
fn without_replaced(items: Vec<Item<'_>>) -> Vec<Item<'_>> {
    let mut taken = HashSet::new();
    let mut kept = Vec::new();
    for mut item in items.into_iter().rev() {
        let name = item.name;
        let is_last = match (name, &mut item.arguments[..]) {
            ("Quad" | "Var", [place, ..]) | ("LittleKiller" | "Sandwich", [_, place]) => {
                taken.insert((name, *place, 0))
            }
            ("FullRankTies", _) => taken.insert((name, "", 0)),
            // These have a clue for each end of the line, and an empty one is no clue.
            (
                "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank",
                [line, clues @ ..],
            ) => {
                for (end, clue) in clues.iter_mut().enumerate() {
                    if !clue.is_empty() && !taken.insert((name, *line, end)) {
                        *clue = "";
                    }
                }
                true
            }
            _ => true,
        };
        if is_last {
            kept.push(item);
        }
    }
    kept.reverse();
    kept
}
