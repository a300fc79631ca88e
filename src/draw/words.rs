//! Puts together all the sentences that stand beside a puzzle's picture.
//!
//! Rules that are drawn alike share a sentence that refers to the drawing, such as "At an X, the
//! two digits add up to 10." A rule that the picture cannot show clearly gets a sentence of its
//! own, which names its cells.

use std::collections::HashSet;

use super::{
    automata, glossary,
    plain::is_drawn_plainly,
    statement::{Lines, by_drawing, houses, with_cells},
    tangles::Medium,
    text::any_of,
};
use crate::puzzle::{Puzzle, Rule, RuleKind, rule::definition::Look};

/// The longest sentence about nested rules or a pattern that a player is asked to work with.
const MOST_CHARACTERS: usize = 2_000;

/// How well the picture at hand shows a rule.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    Clear,
    /// It is drawn, but the drawing does not show for certain which cells it covers.
    Unclear,
    Absent,
}

/// One sentence for each kind of drawing, and one for each rule that no drawing shows.
///
/// `is_shown` says whether the picture at hand draws a rule at all.
pub fn rules_in_words(puzzle: &Puzzle, is_shown: impl Fn(&Rule) -> bool) -> Vec<String> {
    let showing = |rule: &Rule| {
        if is_shown(rule) && is_drawn_plainly(rule, puzzle) {
            Showing::Clear
        } else {
            Showing::Absent
        }
    };
    words_beside(puzzle, Medium::Picture, showing)
}

/// The sentences that complete what a medium shows of the puzzle.
pub fn words_beside(
    puzzle: &Puzzle,
    medium: Medium,
    showing: impl Fn(&Rule) -> Showing,
) -> Vec<String> {
    let mut sentences = vec![houses(puzzle)];
    sentences.extend(glossary::unseen_in_grid(puzzle));
    sentences.extend(glossary::pencil_marks(puzzle, medium));
    for layer in puzzle.layers() {
        let first = layer.last.moved_to(1, 1);
        sentences.push(format!(
            "the extra cells {first} to {}, which are not shown, each hold {}",
            layer.last,
            any_of(layer.digits)
        ));
    }

    let lines = Lines::of(puzzle, |rule| showing(rule) == Showing::Clear);
    let mut unclear = Vec::new();
    let mut details = Vec::new();
    for rule in puzzle.rules() {
        let sentence = match showing(rule) {
            Showing::Clear => by_drawing(rule, puzzle, medium, &lines),
            Showing::Unclear | Showing::Absent => None,
        };
        details.extend(rule.with_parts().filter_map(|part| glossary::detail(part, puzzle)));
        match sentence {
            Some(sentence) => {
                sentences.push(sentence);
                details.extend(how_to_tell(rule, medium).map(str::to_owned));
            }
            None if showing(rule) == Showing::Unclear => unclear.push(with_cells(rule, puzzle)),
            None => {
                sentences.push(with_cells(rule, puzzle));
                let unlisted = |part| glossary::unlisted_cells(part, puzzle.shape());
                details.extend(rule.with_parts().filter_map(unlisted));
            }
        }
    }
    if !unclear.is_empty() {
        let warning = "some drawings meet, hide each other or look alike, so for the next clues go \
                       by the cells that are named, and not by the drawing";
        sentences.push(warning.to_owned());
    }
    sentences.extend(unclear);
    details.extend(glossary::notation(&sentences));
    sentences.extend(details);

    let mut seen = HashSet::new();
    sentences.retain(|text| seen.insert(text.clone()));
    sentences.iter().map(|text| format!("{}{}.", text[..1].to_uppercase(), &text[1..])).collect()
}

/// How our own picture sets a drawing apart from those that its sentence would fit as well.
fn how_to_tell(rule: &Rule, medium: Medium) -> Option<&'static str> {
    match (medium, rule.kind().definition().look) {
        (Medium::Picture, Look::Shaded) => {
            Some("a shaded area consists of the cells with the same e-number")
        }
        (Medium::Picture, Look::Rings(true)) => Some("a double arrow is drawn as a dashed line"),
        _ => None,
    }
}

/// Refuses a puzzle with a rule that has neither a drawing nor a wording that a player can use.
pub fn check_playable(puzzle: &Puzzle) -> Result<(), String> {
    let lacks_words = |part: &&Rule| match part.kind() {
        RuleKind::Automaton(machine) => {
            let digits = puzzle.domain().digits_among(part.cells());
            automata::in_words(machine, part.cells(), digits).is_none()
        }
        _ => false,
    };
    for rule in puzzle.rules() {
        if let Some(part) = rule.with_parts().find(lacks_words) {
            return Err(format!(
                "{} has no drawing, and too many states to put in words",
                part.short_name()
            ));
        }
        let is_unbounded =
            matches!(rule.kind(), RuleKind::Regex(_)) || !rule.kind().parts().is_empty();
        if is_unbounded && with_cells(rule, puzzle).len() > MOST_CHARACTERS {
            let name = rule.short_name();
            return Err(format!(
                "{name} has no drawing, and takes more than {MOST_CHARACTERS} characters in words"
            ));
        }
    }
    Ok(())
}
