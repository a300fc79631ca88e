//! Translates the ISS constraints that the setter defines with base64 data: an automaton, a regular
//! expression, or a table of the pairs of digits that are allowed.

use super::{
    machines,
    packed::{self, Nfa},
    place::Place,
};
use crate::{
    format::{
        compose::{self, Rules, line},
        limits,
    },
    puzzle::RuleKind,
};

pub const NAMES: [&str; 6] = ["Pair", "PairX", "Binary", "BinaryX", "NFA", "Regex"];

/// One item may hold several lines. An empty argument, or a name, starts another.
pub fn starts_line(word: &str) -> bool {
    word.is_empty() || word.starts_with('_')
}

/// The rules for all the lines among `words`, of the constraint whose data is `key`.
pub fn read(place: Place<'_>, name: &str, key: &str, words: &[&str]) -> Rules {
    let mut rules = Vec::new();
    for names in words.split(|word| starts_line(word)).filter(|names| !names.is_empty()) {
        let more = match name {
            "NFA" => {
                machines::packed(&Nfa::unpack(key)?, &place.segments(names)?, place.frame.shape)?
            }
            "Regex" => {
                let pattern = packed::pattern(key)?.parse().map_err(|error| format!("{error}"))?;
                line(RuleKind::Regex(pattern), place.cells(names)?, 1)
            }
            _ => allowed_pairs(place, name, key, names)?,
        };
        rules.extend(place.frame.admit(more)?);
    }
    Ok(rules)
}

/// A table of pairs holds between successive cells, or between any two if its name ends in `X`.
fn allowed_pairs(place: Place<'_>, name: &str, key: &str, names: &[&str]) -> Rules {
    let shape = place.frame.shape;
    // `Binary` is `Pair` with the last two characters of the base64 alphabet swapped.
    let swapped = |c| match c {
        '-' if name.starts_with("Binary") => '_',
        '_' if name.starts_with("Binary") => '-',
        other => other,
    };
    let table = packed::bit_set(&key.chars().map(swapped).collect::<String>())?;
    let cells = place.cells(names)?;
    let allows =
        |a, b| table.contains(&(shape.position(a) * shape.digit_count() + shape.position(b)));
    if !name.ends_with('X') {
        return Ok(compose::pairs(cells, shape, allows));
    }
    let pairs = (0..cells.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let mut rules = Vec::new();
    // One rule more than the limit is enough for the puzzle to be refused.
    for (first, second) in pairs.take(limits::RULES + 1) {
        rules.extend(compose::pairs(vec![cells[first], cells[second]], shape, allows));
    }
    Ok(rules)
}
