//! Parses and prints the general rules, whose arguments are more than a list of numbers.
//!
//! These rules take sets of digits, patterns, transitions or other rules, so each has a small
//! syntax of its own. `syntax.rs` reads the keyword and hands over the rest of the line:
//!
//! ```text
//! one-of 1-3/5 CELLS          regex [13]+2.* CELLS        connected 1/2 CELLS
//! automaton NAME 0>1:1-3 1>1:4 accept:1 CELLS             either (RULE) (RULE)
//! count 2-3 of 5 in CELLS     count r1c1 of r1c2 along CELLS | CELLS
//! ```

use super::{
    Allowance, Amount, Counted, Counting, Rule, RuleKind, StateMachine,
    argument::number,
    validate::{MAX_DEPTH, too_deep},
};
use crate::puzzle::{Cell, Digits, PuzzleError};

/// Reads the text after the keyword. `read_rule` reads a rule that stands inside this one.
pub(super) fn read(
    mut kind: RuleKind,
    text: &str,
    allowance: &mut Allowance,
    read_rule: fn(&str, &mut Allowance) -> Result<Rule, PuzzleError>,
) -> Result<Rule, String> {
    // A pattern is the only word that may hold commas.
    let (first, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    let cells = match &mut kind {
        RuleKind::Either(parts) | RuleKind::All(parts) => {
            for part in bracketed(text)? {
                let given = part.split_once('=').and_then(|(cell, digits)| {
                    cell.trim().parse::<Cell>().ok().zip(Digits::parse(digits.trim()).ok())
                });
                parts.push(match given {
                    Some((cell, digits)) => {
                        allowance.admit(Rule::new(RuleKind::OneOf(digits), [cell]))?
                    }
                    None => read_rule(part, allowance).map_err(|error| error.to_string())?,
                });
            }
            Vec::new()
        }
        RuleKind::Regex(pattern) => {
            *pattern = first.parse().map_err(|error: PuzzleError| error.to_string())?;
            Cell::parse_all(&split(rest))?
        }
        RuleKind::OneOf(digits) | RuleKind::Connected(digits) => {
            let words = split(text);
            let count = words.iter().take_while(|word| word.starts_with(char::is_numeric)).count();
            let (numerals, cells) = words.split_at(count);
            *digits = digits_in(numerals)?;
            Cell::parse_all(cells)?
        }
        RuleKind::Automaton(machine) => read_machine(machine, &split(text))?,
        RuleKind::Count(counting) => {
            read_counting(counting, &split(&text.to_ascii_lowercase().replace('|', " | ")))?
        }
        _ => Cell::parse_all(&split(text))?,
    };
    Ok(Rule::new(kind, cells))
}

/// The words of a text, which spaces or commas separate.
fn split(text: &str) -> Vec<&str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()).collect()
}

fn digits_in(words: &[&str]) -> Result<Digits, String> {
    if words.is_empty() {
        Err("expected digits, such as 1-3/5".to_owned())
    } else {
        Digits::parse(&words.join("/"))
    }
}

/// The texts inside the outermost brackets.
fn bracketed(text: &str) -> Result<Vec<&str>, String> {
    let mut parts = Vec::new();
    let mut depth = 0;
    let mut start = 0;
    for (at, c) in text.char_indices() {
        match (c, depth) {
            ('(', MAX_DEPTH..) => return Err(too_deep()),
            ('(', 0) => {
                depth = 1;
                start = at + 1;
            }
            ('(', _) => depth += 1,
            (')', 1..) => {
                depth -= 1;
                if depth == 0 {
                    parts.push(&text[start..at]);
                }
            }
            (_, 0) if !c.is_whitespace() && c != ',' => {
                return Err(format!("expected each rule in brackets, found {c:?}"));
            }
            _ => {}
        }
    }
    if depth == 0 { Ok(parts) } else { Err("a bracket is not closed".to_owned()) }
}

fn read_machine(machine: &mut StateMachine, mut words: &[&str]) -> Result<Vec<Cell>, String> {
    if let Some(name) = words.first().map(|word| word.to_ascii_lowercase())
        && StateMachine::is_name(&name)
    {
        machine.name = name;
        words = &words[1..];
    }
    for (position, word) in words.iter().enumerate() {
        if let Some(states) = word.to_ascii_lowercase().strip_prefix("accept:") {
            machine.accepting = states
                .split('/')
                .filter(|state| !state.is_empty())
                .map(number)
                .collect::<Result<_, _>>()?;
            return Cell::parse_all(&words[position + 1..]);
        }
        let parts =
            word.split_once('>').and_then(|(from, rest)| Some((from, rest.split_once(':')?)));
        let (from, (to, digits)) = parts.ok_or_else(|| {
            format!("expected a transition such as 0>1:2-4, or accept:1, found {word:?}")
        })?;
        machine.transitions.push((number(from)?, Digits::parse(digits)?, number(to)?));
    }
    Err("expected the accepting states, such as accept:1/2, and then the cells".to_owned())
}

fn read_counting(counting: &mut Counting, words: &[&str]) -> Result<Vec<Cell>, String> {
    let before_cells = words.iter().position(|word| ["in", "along"].contains(word));
    let Some(([amount, sort @ ..], [preposition, cells @ ..])) =
        before_cells.map(|at| words.split_at(at))
    else {
        return Err("expected a form such as \"count 2 of 5 in r1c1-r1c4\"".to_owned());
    };
    counting.amount = if let Ok(cell) = amount.parse() {
        Amount::DigitOf(cell)
    } else {
        let (least, most) = amount.split_once('-').unwrap_or((amount, amount));
        Amount::Between(number(least)?, number(most)?)
    };
    counting.of = match sort {
        ["distinct"] => Counted::Distinct,
        ["of", cell] if !cell.starts_with(char::is_numeric) => {
            Counted::SameAs(cell.parse().map_err(|error: PuzzleError| error.to_string())?)
        }
        ["of", digits @ ..] => Counted::Digits(digits_in(digits)?),
        _ => return Err("expected \"of\" or \"distinct\" after the amount".to_owned()),
    };
    if *preposition == "in" {
        return Cell::parse_all(cells);
    }
    let mut allowance = Allowance::default();
    let mut all_cells = Vec::new();
    for words in cells.split(|&word| word == "|") {
        let line = Cell::parse_all(words)?;
        allowance.take(line.len())?;
        counting.runs.push(line.len());
        all_cells.extend(line);
    }
    Ok(all_cells)
}

/// The text after the keyword.
pub(super) fn write(rule: &Rule) -> String {
    let cells = Cell::write_all(rule.cells());
    match rule.kind() {
        RuleKind::Either(parts) | RuleKind::All(parts) => {
            Vec::from_iter(parts.iter().map(|part| format!("({part})"))).join(" ")
        }
        RuleKind::Regex(pattern) => format!("{pattern} {cells}"),
        RuleKind::OneOf(digits) | RuleKind::Connected(digits) => {
            format!("{} {cells}", digits.to_ranges())
        }
        RuleKind::Automaton(StateMachine { name, transitions, accepting }) => {
            let transitions: String = transitions
                .iter()
                .map(|(from, digits, to)| format!("{from}>{to}:{} ", digits.to_ranges()))
                .collect();
            let accepting = Vec::from_iter(accepting.iter().map(u32::to_string)).join("/");
            format!("{name} {transitions}accept:{accepting} {cells}").trim_start().to_owned()
        }
        RuleKind::Count(Counting { amount, of, runs }) => {
            let amount = match *amount {
                Amount::Between(least, most) if least == most => least.to_string(),
                Amount::Between(least, most) => format!("{least}-{most}"),
                Amount::DigitOf(cell) => cell.to_string(),
            };
            let sort = match *of {
                Counted::Digits(digits) => format!("of {}", digits.to_ranges()),
                Counted::SameAs(cell) => format!("of {cell}"),
                Counted::Distinct => "distinct".to_owned(),
            };
            let mut rest = rule.cells().iter().copied();
            let mut lines = Vec::new();
            for &length in runs {
                let line: Vec<Cell> = rest.by_ref().take(length).collect();
                lines.push(Cell::write_all(&line));
            }
            if lines.is_empty() {
                format!("{amount} {sort} in {cells}")
            } else {
                format!("{amount} {sort} along {}", lines.join(" | "))
            }
        }
        _ => cells,
    }
}
