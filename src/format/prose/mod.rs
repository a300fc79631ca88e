//! Judges the English that comes with a puzzle: its rule text, its title, and remarks around it.
//!
//! No text is ever understood or applied. The only question is whether it could state a rule that
//! the puzzle lacks.
//!
//! Rule text is there to state rules, so each of its sentences is in doubt unless the whole of it
//! is a [known wording](wordings) of a rule that was applied. A title or a remark is mostly about
//! something else, so it is in doubt only if it has a word for a rule.

mod sentences;
mod wordings;

use std::{collections::HashSet, ops::Range};

use crate::{
    draw::rules_in_words,
    puzzle::{
        Puzzle,
        rule::vocabulary::{Evidence, Name, names_among, plain_name, words_of},
    },
};
pub use sentences::sentences;
pub use wordings::is_known;

/// Words with which a sentence demands something.
const DEMANDS: &str = "must cannot can may should shall need never differ contain increase";
/// Words that have no place in a statement of the classic rules, though they name no variant.
const CONDITIONS: &str = "odd even parity prime sum total product ratio consecutive adjacent neighbour neighbor \
                          neighbouring neighboring orthogonally diagonally shaded grey gray corner";
/// What people call the five grids of a samurai, when they list them one by one.
const SAMURAI_GRIDS: &str = "topleft topright bottomleft bottomright upperleft upperright lowerleft lowerright \
                             centre center middle";

/// The sentences of a rule text that may say more than the puzzle's rules do.
pub fn unread_sentences<'a>(text: &'a str, puzzle: &Puzzle) -> Vec<&'a str> {
    let mut own = HashSet::new();
    if puzzle.is_variant() || text.starts_with("Fill each cell") {
        own.extend(rules_in_words(puzzle, |_| true));
        own.extend(rules_in_words(puzzle, |_| false));
    }
    let foreign_lines = text.lines().filter(|&line| !own.contains(line));
    foreign_lines.flat_map(sentences).filter(|sentence| !is_known(sentence, puzzle)).collect()
}

/// Whether a title names a variant whose rule the puzzle lacks.
pub fn names_other_variant(title: &str, puzzle: &Puzzle) -> bool {
    let words = words_of(title);
    is_samurai_grid(&words) || variants_among(&words).any(|name| !name.is_in(puzzle))
}

/// Whether a remark could bear on the rules of any puzzle. Most cannot, and need no further look.
pub fn is_suspect(remark: &str) -> bool {
    // This test runs on every row of a large table, so ids and numbers leave it early.
    let has_word = || remark.as_bytes().split(|byte| !byte.is_ascii_alphabetic()).any(|run| run.len() >= 4);
    if is_only_figures(remark) || !has_word() {
        return false;
    }
    let words = words_of(remark);
    is_samurai_grid(&words) || variants_among(&words).next().is_some() || reads_as_rule(remark)
}

/// Whether the text has only digits and common punctuation, with no letter or bracket.
///
/// In ASCII, those are the characters below 64. Having no early exit, the loop can be vectorised.
#[inline]
pub fn is_only_figures(text: &str) -> bool {
    text.bytes().fold(0, |all, byte| all | byte) < 64
}

/// Whether a remark is a sentence that demands something of the digits beyond the classic rules.
pub fn reads_as_rule(remark: &str) -> bool {
    let words = words_of(remark);
    let is_about_grid = has_any(&words, "digit number cell square value");
    if !is_about_grid || !has_any(&words, DEMANDS) {
        return false;
    }
    has_any(&words, CONDITIONS) || variants_among(&words).next().is_some()
}

/// The names among the words that surely mean a variant. An everyday word does so only before the
/// word "Sudoku", as in "Odd Sudoku".
fn variants_among<'a>(words: &'a [&str]) -> impl Iterator<Item = &'static Name> + 'a {
    let is_sure = |(place, name): &(Range<usize>, &Name)| match name.evidence {
        Evidence::Sure => true,
        Evidence::Everyday => words.get(place.end).is_some_and(|next| plain_name(next) == "sudoku"),
        Evidence::Incidental => false,
    };
    names_among(words).into_iter().filter(is_sure).map(|(_, name)| name)
}

fn is_samurai_grid(words: &[&str]) -> bool {
    let is_filler = |word: &&&str| ["grid", "sudoku", "puzzle", "board"].contains(&&*plain_name(word));
    let position: String = words.iter().filter(|word| !is_filler(word)).copied().collect();
    SAMURAI_GRIDS.split_whitespace().any(|known| known.eq_ignore_ascii_case(&position))
}

/// Whether one of the words, or its singular, is in the list.
fn has_any(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(singular))
    })
}
