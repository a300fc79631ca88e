//! Puts an argument by cases into English.

use std::collections::BTreeMap;

use super::{About, Arguer, Ending, Line, Link};
use crate::{
    draw::{counted, listed},
    hint::{
        citation::Citation,
        deduction::Deduction,
        grounds::subject_of,
        rating::Rating,
        theory::Says,
        words::{MOST_FACTS, Words},
    },
    puzzle::{Cell, Digits},
    sat::{Deadline, Stop, Var},
};

/// An argument with more links than this is too long to follow, and only its grounds are told.
const MOST_LINKS: usize = 12;
/// The most rules and houses that a sentence names.
const MOST_NAMED: usize = 12;

/// The text of a step by search. The argument is for its first conclusion.
pub fn tell(
    words: &Words<'_>,
    Deduction { conclusions, rating, .. }: &Deduction,
    citation: &Citation,
    meanings: &BTreeMap<Var, String>,
    deadline: &Deadline,
) -> Result<String, Stop> {
    let theory = words.theory;
    let (cell, _) = theory.candidate(conclusions[0]);
    let of_cell =
        Vec::from_iter(conclusions.iter().copied().filter(|&lit| theory.candidate(lit).0 == cell));
    let mut refuted = of_cell.as_slice();
    let mut argument = None;
    // A step that is beyond people has no short argument, and looking for one is slow.
    if *rating < Rating::SEARCH
        && let Some(mut arguer) = Arguer::new(theory, citation, meanings, deadline)
    {
        // The digits of one cell often fail for one reason, which is then told once.
        let mut attempts = vec![(&of_cell[..], false), (&of_cell[..], true)];
        if of_cell.len() > 1 {
            attempts.insert(1, (&conclusions[..1], false));
            attempts.push((&conclusions[..1], true));
        }
        for (lits, may_split) in attempts {
            let all = theory.candidates().of_cell(cell).map(|lit| !lit);
            let supposed = Vec::from_iter(all.filter(|lit| !lits.contains(lit)));
            let line = arguer.argue(&supposed, may_split)?;
            if let Some(line) = line.filter(|line| length(line) <= MOST_LINKS) {
                argument = Some(Teller { words, arguer: &arguer }.line(&line));
                refuted = lits;
                break;
            }
        }
    }

    let digits = refuted.iter().map(|&lit| theory.candidate(lit).1).collect();
    let argument = argument.unwrap_or_else(|| "there is no way to fill them all.".to_owned());
    let others = Vec::from_iter(conclusions.iter().copied().filter(|lit| !refuted.contains(lit)));
    let so = words.statements(refuted, "cannot be").concat();
    let supposition = holding(words, &[cell], digits);
    let mut text =
        format!("{} If {supposition}, then {argument} So {so}.", opening(words, citation));
    if !others.is_empty() {
        text += &format!(" Likewise {}.", in_turn(words.statements(&others, "cannot be")));
    }
    Ok(text)
}

/// Such as "a; b; and c". Each part may be a list itself, so commas would not keep them apart.
fn in_turn(mut parts: Vec<String>) -> String {
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{}; and {last}", parts.join("; ")) }
}

/// Names the rules and houses of the step, and the facts if they are few.
fn opening(words: &Words<'_>, citation: &Citation) -> String {
    let premises = citation.premises.iter().map(|&id| (id, words.theory.premise(id)));
    let mut grounds =
        Vec::from_iter(premises.filter(|(_, premise)| subject_of(premise.says).is_some()));
    grounds.sort_by_key(|(_, premise)| !premise.is_variant());
    let mut names = Vec::from_iter(grounds.into_iter().map(|(id, _)| words.subject(id)));
    names.dedup();
    let named = if names.len() > MOST_NAMED {
        format!("{} and houses together", counted(names.len(), "rule"))
    } else {
        listed(names, "and")
    };
    let facts = words.statements(&citation.facts, "is not");
    match facts.len() {
        0 => format!("Take {named}."),
        1..=MOST_FACTS => format!("Take {named}. Here {}.", in_turn(facts)),
        _ => format!("Take {named}, with the candidates that are left."),
    }
}

/// How many rules and houses the line goes through.
fn length(line: &Line) -> usize {
    let strides = line.links.chunk_by(|(a, _), (b, _)| a.stride == b.stride).count();
    match &line.ending {
        Ending::Broken(_) => strides + 1,
        Ending::Cases(_, lines) => strides + lines.iter().map(length).sum::<usize>(),
    }
}

/// Such as "r1c1 and r2c2 are 4, 5 or 6".
fn holding(words: &Words<'_>, cells: &[Cell], digits: Digits) -> String {
    let symbols = words.symbols.for_cells(cells.iter().copied());
    let verb = if cells.len() > 1 { "are" } else { "is" };
    let digits = listed(digits.iter().map(|digit| symbols.spell(digit)), "or");
    format!("{} {verb} {digits}", listed(cells, "and"))
}

struct Teller<'a> {
    words: &'a Words<'a>,
    arguer: &'a Arguer<'a>,
}

impl Teller<'_> {
    /// The rest of a sentence that starts "If ..., then", and any sentences after it.
    fn line(&self, line: &Line) -> String {
        let runs = line.links.chunk_by(|(a, _), (b, _)| a.stride == b.stride);
        let mut parts = Vec::from_iter(runs.map(|run| self.links(run)));
        let mut cases = String::new();
        match &line.ending {
            &Ending::Broken(stride) => {
                let subject = self.arguer.strides[stride].subject;
                let verb = match self.words.theory.premise(subject).says {
                    Says::Rule(_) | Says::Sum(_) => "cannot hold",
                    _ => "cannot be filled",
                };
                parts.push(format!("{} {verb}", self.words.subject(subject)));
            }
            Ending::Cases(split, lines) => {
                parts.push(format!("there are {} cases", lines.len()));
                for (index, line) in lines.iter().enumerate() {
                    let case = match &split.about {
                        About::Cell(cell, digits) => holding(self.words, &[*cell], digits[index]),
                        About::Statement(statement) if index == 0 => statement.clone(),
                        About::Statement(_) => "not".to_owned(),
                    };
                    cases += &format!(" If {case}, then {}", self.line(line));
                }
            }
        }
        format!("{}.{cases}", in_turn(parts))
    }

    /// What one stride shows: each cell by the digits that it has left, or else by those that it
    /// loses if they are fewer.
    fn links(&self, run: &[(Link, Digits)]) -> String {
        let mut statements = Vec::new();
        let mut lost = Vec::new();
        let mut by_digits: Vec<(Digits, Vec<Cell>)> = Vec::new();
        for &(ref link, left) in run {
            if left.is_empty() || left.len() > link.lost.len().max(2) {
                lost.extend(&link.lost);
            } else if let Some((_, cells)) = by_digits.iter_mut().find(|(own, _)| *own == left) {
                cells.push(link.cell);
            } else {
                by_digits.push((left, vec![link.cell]));
            }
        }
        statements
            .extend(by_digits.iter().map(|(digits, cells)| holding(self.words, cells, *digits)));
        statements.extend(self.words.statements(&lost, "is not"));
        let subject = self.words.subject(self.arguer.strides[run[0].0.stride].subject);
        format!("by {subject}, {}", listed(statements, "and"))
    }
}
