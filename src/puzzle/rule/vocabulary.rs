//! The names that people use for the rules, as opposed to our keywords.
//!
//! They map what a user may type, such as `kropki`, to keywords such as `difference` and `ratio`.
//! The readers also look for them in titles and in the names of fields, to notice a rule that they
//! have not applied.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use super::RuleKind;
use crate::puzzle::Puzzle;

/// Keywords, each with its other names. A rule of version 1 needs no entry for its own keyword and
/// its f-puzzles key.
const OTHER_NAMES: &[(&str, &str)] = &[
    ("diagonal diagonal+ diagonal-", "sudokux xsudoku samuraix"),
    ("anti-knight", "knight knightsmove"),
    ("anti-king", "king kingsmove"),
    ("disjoint-groups", "disjoint position"),
    ("non-consecutive", "nonconsec"),
    ("region", "region jigsaw irregular squiggly nonomino jigmap regionmap"),
    ("no-regions", "latinsquare"),
    ("windoku extra-region", "windoku hyper hypersudoku nrc"),
    ("percent", "percent"),
    ("extra-region", "window"),
    ("lockout", "lockout"),
    ("cage", "killer"),
    ("odd even", "parity"),
    ("minimum", "min"),
    ("maximum", "max fortress"),
    ("difference", "white kropki dot consecutive"),
    ("ratio", "black kropki dot"),
    ("x v", "xv"),
    ("quadruple", "quad circle"),
    ("thermometer", "thermo inequality inequalities greaterthan lessthan futoshiki"),
    ("slow-thermometer", "slowthermo"),
    ("whispers", "german dutch germanwhispers dutchwhispers"),
    ("entropic", "entropy"),
    ("row-indexer column-indexer box-indexer", "indexer"),
];

/// What people call boards of several grids, each with the start of the line that states one.
const BOARD_NAMES: &[(&str, &str)] = &[
    ("layout", "gattai"),
    ("layout twodoku", "twodoku"),
    ("layout samurai", "samurai"),
    ("layout sohei", "sohei"),
    ("layout butterfly", "butterfly"),
    ("layout flower", "flower"),
];

/// Variants that we have no keyword for, and what data sets call their drawings.
const FOREIGN_NAMES: &str = "\
    antiqueen queen argyle asterisk girandola centerdot centredot fullrank \
    numberedroom battenburg toroidal kenken kendoku calcudoku str8ts \
    miracle shaded visualelement drawing overlay underlay";

/// The names whose evidence is [`Evidence::Everyday`].
const EVERYDAY: &str = "\
    region odd even parity clone between white black dot circle window consecutive \
    modular percent shaded drawing overlay underlay asterisk butterfly flower";
/// The names whose evidence is [`Evidence::Incidental`].
const INCIDENTAL: &str =
    "x v sum pair ratio difference minimum min maximum max position german dutch entropy";
/// Names that are sure in the name of a field, but in free text may be a person, a technique or a
/// phrase.
const COMMON_IN_TEXT: &str = "king knight queen fortress miracle skyscraper greaterthan lessthan";

/// How surely a word points to a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// The word mostly names something else, such as the statistic in a column `max_depth`.
    Incidental,
    /// An everyday word such as `even`, which names a rule only in the right company.
    Everyday,
    /// Around a Sudoku, the word has no other use.
    Sure,
}

/// What a word for a rule stands for.
#[derive(Debug)]
pub struct Name {
    /// The rules that it may mean. There are none for a variant that we cannot state.
    pub keywords: Vec<&'static str>,
    pub evidence: Evidence,
    /// The evidence where the word stands in a title, a sentence or a list of tags.
    pub evidence_in_text: Evidence,
}

impl Name {
    /// Whether the puzzle has a rule of this name.
    pub fn is_in(&self, puzzle: &Puzzle) -> bool {
        self.keywords.iter().any(|&keyword| match keyword {
            "no-regions" => {
                puzzle.irregular_regions().map_or(!puzzle.shape().has_boxes(), <[_]>::is_empty)
            }
            "layout" => puzzle.shape().grid_count() > 1,
            line if line.starts_with("layout ") => {
                puzzle.frame_lines().iter().any(|own| own == line)
            }
            _ => puzzle.has_rule(keyword),
        })
    }
}

static NAMES: LazyLock<HashMap<String, Name>> = LazyLock::new(|| {
    let mut names = HashMap::new();
    let mut enter = |word: &str, keyword: Option<&'static str>| {
        let word = plain_name(word);
        let evidence = evidence_of(&word);
        let is_common = COMMON_IN_TEXT.split(' ').any(|common| common == word);
        let evidence_in_text = if is_common { Evidence::Everyday } else { evidence };
        let name =
            names.entry(word).or_insert(Name { keywords: Vec::new(), evidence, evidence_in_text });
        if let Some(keyword) = keyword
            && !name.keywords.contains(&keyword)
        {
            name.keywords.push(keyword);
        }
    };
    // Most later keywords, such as `all` and `count`, name no variant. The others are listed above.
    for kind in RuleKind::all().filter(|kind| kind.definition().version == 1) {
        enter(kind.keyword(), Some(kind.keyword()));
        if let Some((key, _)) = kind.definition().key
            && !kind.is_negative()
        {
            enter(key, Some(kind.keyword()));
        }
    }
    for (keywords, others) in OTHER_NAMES {
        for word in others.split(' ') {
            for keyword in keywords.split(' ') {
                enter(word, Some(keyword));
            }
        }
    }
    for (line, word) in BOARD_NAMES {
        enter(word, Some(line));
    }
    for word in FOREIGN_NAMES.split_whitespace() {
        enter(word, None);
    }
    names
});

fn evidence_of(word: &str) -> Evidence {
    let is_among = |list: &str| list.split_whitespace().any(|listed| listed == word);
    if is_among(INCIDENTAL) {
        Evidence::Incidental
    } else if is_among(EVERYDAY) {
        Evidence::Everyday
    } else {
        Evidence::Sure
    }
}

/// A name in lower case, without its separators or a final `s`.
pub fn plain_name(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).take(40);
    let mut plain: String = letters.flat_map(char::to_lowercase).collect();
    if plain.ends_with('s') {
        plain.pop();
    }
    plain
}

/// What the whole text stands for, if it is a name of a rule.
pub fn look_up(name: &str) -> Option<&'static Name> {
    NAMES.get(&plain_name(name))
}

/// The keywords that a name may stand for: `kropki` for `difference` and `ratio`.
pub fn keywords_for(name: &str) -> Vec<&'static str> {
    look_up(name).map_or_else(Vec::new, |name| name.keywords.clone())
}

/// The words of a title or of a field's name. `antiKnight_2` has `anti`, `Knight` and `2`.
pub fn words_of(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for run in text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty()) {
        let mut start = 0;
        for (end, pair) in (1..).zip(run.as_bytes().windows(2)) {
            let starts_word = pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase();
            let starts_number =
                pair[0].is_ascii_lowercase() && pair[1].is_ascii_digit() && run != "str8ts";
            if starts_word || starts_number {
                words.push(&run[start..end]);
                start = end;
            }
        }
        words.push(&run[start..]);
    }
    words
}

/// The names of rules among the words, each with the positions of the words that spell it.
///
/// The longest name wins, so `little killer` does not also count as `killer`. A name that only
/// describes a pattern or a technique, as in `diagonal symmetry` or `Sudoku X-wing`, is passed
/// over.
pub fn names_among(words: &[&str]) -> Vec<(Range<usize>, &'static Name)> {
    const LONGEST: usize = 3;
    let describes = |word: &&str| {
        ["symmetry", "symmetric", "symmetrie", "wing", "chain"].contains(&&*plain_name(word))
    };
    let mut found = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let ends = (start + 1..=words.len().min(start + LONGEST)).rev();
        let longest =
            ends.into_iter().find_map(|end| Some((end, look_up(&words[start..end].concat())?)));
        let Some((end, name)) = longest else {
            start += 1;
            continue;
        };
        if !words.get(end).is_some_and(describes) {
            found.push((start..end, name));
        }
        start = end;
    }
    found
}
