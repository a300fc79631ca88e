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
        Cell, Puzzle,
        rule::vocabulary::{Evidence, Name, look_up, names_among, plain_name, words_of},
    },
};
pub use sentences::sentences;
pub use wordings::is_known;

/// In our own messages, this comes before a list of unapplied parts.
pub const NOT_APPLIED: &str = "Not applied: ";
/// Words with which a sentence demands something.
const DEMANDS: &str =
    "must cannot can may should shall need never not differ contain hold increase";
/// Words that have no place in a statement of the classic rules, though they name no variant.
const CONDITIONS: &str = "odd even parity prime sum total product ratio consecutive adjacent \
                          neighbour neighbor neighbouring neighboring orthogonally diagonally \
                          touching shaded grey gray corner magic";
/// What people call the five grids of a samurai, when they list them one by one.
const SAMURAI_GRIDS: &str = "topleft topright bottomleft bottomright upperleft upperright \
                             lowerleft lowerright northwest northeast southwest southeast \
                             centre center";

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
    variants_in(title).iter().any(|name| !name.is_in(puzzle))
}

/// Whether a title says that its grid is part of a samurai, by that word or by the grid's place.
pub fn speaks_of_samurai(title: &str) -> bool {
    let words = words_of(title);
    is_samurai_grid(&words) || has_any(&words, "samurai")
}

/// Whether a remark could bear on the rules of any puzzle. Most cannot, and need no further look.
pub fn is_suspect(remark: &str) -> bool {
    // This test runs on every row of a large table, so ids and numbers leave it early.
    if is_only_figures(remark) {
        return false;
    }
    let mut letter_runs = remark.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
    let has_word = letter_runs.any(|run| run.len() >= 4);
    if !has_word {
        // A short title may still name a variant, as "X" and "XV" do.
        return is_formula(remark) || (remark.len() <= 8 && !variants_in(remark).is_empty());
    }
    !variants_in(remark).is_empty() || reads_as_rule(remark) || remark.contains(NOT_APPLIED)
}

/// Whether the text has only digits and common punctuation, with no letter or bracket.
///
/// In ASCII, those are the characters below 64. Having no early exit, the loop can be vectorised.
#[inline]
pub fn is_only_figures(text: &str) -> bool {
    text.bytes().fold(0, |all, byte| all | byte) < 64
}

/// The text after a heading such as `Rules:` or `Extra rule:`, if the line starts with one.
pub fn after_rules_heading(line: &str) -> Option<&str> {
    let (heading, text) = line.split_once(':')?;
    let words = words_of(heading);
    let last_word = &words[words.len().saturating_sub(1)..];
    let is_heading = words.len() <= 2 && has_any(last_word, "rule constraint");
    (is_heading && !text.trim().is_empty()).then_some(text)
}

/// Whether a remark is a sentence that demands something of the digits beyond the classic rules.
pub fn reads_as_rule(remark: &str) -> bool {
    let mut words = words_of(remark);
    // "Even if" and the like say nothing of parity.
    let is_idiom = |pair: &[&str]| {
        has_any(&pair[..1], "even") && has_any(&pair[1..], "if though when so more")
    };
    if let Some(position) = words.windows(2).position(is_idiom) {
        words.remove(position);
    }
    let is_about_grid = has_any(&words, "digit number cell square value neighbour neighbor");
    let has_condition = || has_any(&words, CONDITIONS) || !variants_among(&words).is_empty();
    let is_demand = || has_any(&words, DEMANDS) || has_any(&words, "magic");
    let demands_condition = is_about_grid && is_demand() && has_condition();
    demands_condition || is_formula(remark) || after_rules_heading(remark).is_some()
}

/// Whether the text only relates cells, as `r1c3 + r1c4 = 5` does. A move such as `r1c3=5` does
/// not.
pub fn is_formula(text: &str) -> bool {
    if !text.contains(['+', '<', '>']) {
        return false;
    }
    let terms = text.split(|c: char| c.is_whitespace() || "+-*<>=.".contains(c));
    let mut cells = terms.filter(|term| !term.chars().all(|c| c.is_ascii_digit()));
    cells.clone().count() >= 2 && cells.all(|term| Cell::coordinates(term).is_some())
}

/// The variants that a title names.
fn variants_in(title: &str) -> Vec<&'static Name> {
    let words = words_of(title);
    if is_samurai_grid(&words) {
        return look_up("gattai").into_iter().collect();
    }
    // A title of nothing but everyday names, such as "Odd/Even", has no other meaning.
    let names = names_among(&words);
    let is_plain_name = |(_, name): &(Range<usize>, &Name)| {
        name.evidence == Evidence::Everyday && !name.keywords.is_empty()
    };
    let named_words: usize = names.iter().map(|(place, _)| place.len()).sum();
    let is_only_plain_names = named_words == words.len() && names.iter().all(is_plain_name);
    if is_only_plain_names && (names.len() > 1 || has_any(&words, "consecutive")) {
        return names.into_iter().map(|(_, name)| name).collect();
    }
    variants_among(&words)
}

/// The names among the words that surely mean a variant. An everyday word does so only before the
/// word "Sudoku", as in "Odd Sudoku" or "Diagonalsudoku".
fn variants_among(words: &[&str]) -> Vec<&'static Name> {
    let is_sudoku = |word: &&str| plain_name(word) == "sudoku";
    let mut variants = Vec::new();
    for (place, name) in names_among(words) {
        let is_sure = match name.evidence_in_text {
            Evidence::Sure => true,
            Evidence::Everyday => words.get(place.end).is_some_and(is_sudoku),
            Evidence::Incidental => false,
        };
        if is_sure {
            variants.push(name);
        }
    }
    for word in words {
        if word.len() > 7
            && let Some(start) = plain_name(word).strip_suffix("sudoku")
            && let Some(name) = look_up(start)
            && name.evidence > Evidence::Incidental
        {
            variants.push(name);
        }
    }
    variants
}

fn is_samurai_grid(words: &[&str]) -> bool {
    // Nearly every remark leaves here.
    if !words.iter().any(|word| word.len() >= 4) {
        return false;
    }
    let is_filler = |word: &&&str| {
        has_any(&[word], "the grid sudoku puzzle board") || word.starts_with(char::is_numeric)
    };
    let position: String = words.iter().filter(|word| !is_filler(word)).copied().collect();
    SAMURAI_GRIDS.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(&position))
}

/// Whether one of the words, or its singular, is in the list.
fn has_any(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(singular))
    })
}
