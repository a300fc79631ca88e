//! Translates the ISS constraints that have one value before their cells, as `Cage~7~R1C1~R1C2`
//! does.

use std::num::NonZeroU8;

use super::{
    frame::{Frame, number},
    machines,
    place::Place,
};
use crate::{
    format::compose::{self, Fault, Rules, count, different, line},
    puzzle::{Cell, Digit, Digits, Rule, RuleKind, rule::Equation},
};

/// The rules of a constraint, or `None` if it is not of these kinds.
pub fn read(
    place: Place<'_>,
    name: &str,
    value: &str,
    names: &[&str],
) -> Result<Option<Vec<Rule>>, Fault> {
    let shape = place.frame.shape;
    let cells = || place.cells(names);
    let rules = match name {
        "Cage" => cage(place, value, names)?,
        "Whisper" => line(RuleKind::Whispers(number(value)?), cells()?, 2),
        "Lunchbox" => vec![Rule::new(RuleKind::Lunchbox(number(value)?), cells()?)],
        "Lockout" => compose::lockout(number::<u8>(value)?.max(1), cells()?, shape)?,
        "RellikCage" => machines::rellik(number(value)?, cells()?, shape)?,
        "LookAndSay" => compose::look_and_say(value, &cells()?)?,
        "Indexing" if value == "R" => line(RuleKind::RowIndexer, cells()?, 1),
        "Indexing" if value == "C" => line(RuleKind::ColumnIndexer, cells()?, 1),
        "Modular" if value == "3" => line(RuleKind::Modular, cells()?, 2),
        "Modular" => {
            let modulus: NonZeroU8 = number(value)?;
            let group = |rest| shape.all_digits().such_that(|digit| digit.get() % modulus == rest);
            let groups: Vec<Digits> = (0..modulus.get()).map(group).collect();
            compose::rotation(&cells()?, &groups, shape)
        }
        "PillArrow" => {
            let cells = cells()?;
            let pill_length: usize = number(value)?;
            if !(1..=cells.len()).contains(&pill_length) {
                return Err("the pill does not fit".into());
            }
            let (pill, shaft) = cells.split_at(pill_length);
            compose::arrow(pill.to_vec(), shaft, shape)
        }
        "Sum" => weighted_sum(place, value, names)?,
        "ContainAtLeast" | "ContainExact" => contains(value, &cells()?, name == "ContainExact")?,
        "SameValues" => same_values(value, &cells()?)?,
        _ => return Ok(None),
    };
    Ok(Some(rules))
}

/// A cage. A total that is empty or 0 is no total.
fn cage(place: Place<'_>, value: &str, names: &[&str]) -> Rules {
    let total: u32 = if value.is_empty() { 0 } else { number(value)? };
    let cells = place.cells(names)?;
    if total > 0 && compose::has_repeats(&cells) {
        // A cell that is listed twice counts twice.
        let mut rules = compose::sum(&Equation::total_of(&cells, total.into()), place.frame.shape);
        rules.push(different(compose::distinct(cells)));
        return Ok(rules);
    }
    Ok(line(RuleKind::Cage((total > 0).then_some(total)), compose::distinct(cells), 1))
}

/// A sum whose value is a total such as `7`, or a total and weights such as `7_=_2_-1`.
fn weighted_sum(place: Place<'_>, value: &str, names: &[&str]) -> Rules {
    let (total, weights): (&str, Vec<i16>) = match value.split_once("_=_") {
        Some((total, weights)) => {
            (total, weights.split('_').map(number).collect::<Result<_, _>>()?)
        }
        None => (value, vec![1; names.len()]),
    };
    if weights.len() != names.len() {
        return Err("expected a coefficient for each cell".into());
    }
    let terms = place.cells(names)?.into_iter().zip(weights.into_iter().map(i64::from));
    let total: i32 = number(total)?;
    Ok(compose::sum(&Equation::new(terms, total.into()), place.frame.shape))
}

/// The cells hold each digit of a list such as `1_1_5` at least, or exactly, as often as it is
/// listed.
fn contains(list: &str, cells: &[Cell], is_exact: bool) -> Rules {
    let listed: Vec<Digit> = list.split('_').map(Frame::clue_digit).collect::<Result<_, _>>()?;
    let mut rules = Vec::new();
    for digit in Digits::from_iter(listed.iter().copied()).iter() {
        let least = listed.iter().filter(|&&own| own == digit).count();
        let most = if is_exact { least } else { cells.len() };
        rules.push(count(least, most, Digits::only(digit), cells));
    }
    Ok(rules)
}

/// The cells make `value` sets of equal size, which all hold the same digits.
fn same_values(value: &str, cells: &[Cell]) -> Rules {
    let divides =
        |sets: &usize| (1..=cells.len()).contains(sets) && cells.len().is_multiple_of(*sets);
    let sets = number(value).ok().filter(divides).ok_or("the cells do not make so many sets")?;
    let each = cells.len() / sets;
    let kind = if each == 1 { RuleKind::Clone } else { RuleKind::Anagram };
    let (first, others) = cells.split_at(each);
    Ok(others.chunks(each).map(|set| Rule::new(kind.clone(), [first, set].concat())).collect())
}
