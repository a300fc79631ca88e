//! Lists the usual ways in which setters state the rules that we can apply.
//!
//! A wording is a regular expression that must match a whole sentence. It is tried only if the
//! puzzle has its rule, and with the puzzle's own numbers. So "must not sum to the total" and
//! "differ by at least 4" are unknown on a puzzle with ordinary cages and German whispers.
//!
//! Adding a wording is safe only if every sentence that it matches means just what the rule does.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use regex_lite::Regex;

use super::sentences::{evened_out, split_heading};
use crate::puzzle::{Puzzle, RuleKind, Shape};

/// No known wording is longer than this, in bytes.
const LONGEST: usize = 300;

struct Wording {
    /// Whether the puzzle has the rule.
    holds: fn(&Puzzle) -> bool,
    /// The rule's names, as in "Normal NAME rules apply". It is empty if there are none.
    names: &'static str,
    statements: &'static [&'static str],
}

/// Phrases that many wordings share. A phrase may use those below it.
const PHRASES: &[(&str, &str)] = &[
    ("<digits>", "(the )?(digits|numbers|cells)"),
    (
        "<differ>",
        "(<cannot> (contain|have|be) the same (digit|number)|<cannot> (repeat|be identical|\
         be the same)|(must be|are) different|(must )?contains? different digits)",
    ),
    ("<cannot>", "(cannot|can not|cant|may not|must not|do not)"),
    ("<sum to>", "(must |have to )?(sum|add)( up)? to"),
    ("<joined by>", "(separated by|joined by|connected by|on)"),
    ("<along>", "(along|on|in) (a |an |the |each )?"),
    ("<if allowed>", "( if (allowed|permitted) by (the )?other rules)?"),
    (
        "<every digit>",
        "((all|each)( of)? )?(the )?(digits?|numbers?) \
         (from )?<range>( exactly once( each)?| once( each)?)?",
    ),
    ("<houses>", "(row (each |every )?column (and|or) (each |every )?<box>|row <box> and column)"),
    ("<grey>", "(grey|gray)"),
];

const WORDINGS: &[Wording] = &[
    Wording {
        holds: |puzzle| has_houses(puzzle) && puzzle.shape().has_usual_digits(),
        names: "(<size> )?sudoku|rows?|columns?|box|boxes",
        statements: &[
            "(normal|standard|classic)( rules( apply)?)?",
            "some digits are (already )?given",
        ],
    },
    Wording {
        holds: has_houses,
        names: "",
        statements: &[
            "(fill the grid so that )?(each|every) <houses> \
             (must contain|contains) <every digit>( without repetition)?",
            "(in )?(each|every) <houses> <every digit> (must|have to) appear( exactly)? once",
            "fill (each|every) <houses> with (<every digit>|<range>)",
            "place <every digit> (in|into) (each|every) (<houses>|empty cell)",
            "<digits> <cannot> repeat (in|within) (a|any|the same) <houses>",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.shape() == Shape::samurai(),
        names: "samurai",
        statements: &[],
    },
    Wording { holds: |puzzle| puzzle.has_rule("windoku"), names: "windoku", statements: &[] },
    Wording {
        holds: |puzzle| puzzle.has_rule("lockout"),
        names: "lockout lines?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| has_houses(puzzle) && puzzle.irregular_regions().is_some(),
        names: "irregular( <size>)?|jigsaw|<size> irregular regions",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("diagonal") || has_all(puzzle, "diagonal+ diagonal-"),
        names: "diagonal|sudoku x|x sudoku",
        statements: &[
            "<digits> <cannot> repeat (along|on) \
             (the |either |both )(two )?(main |marked |long )?diagonals?",
            "(both|each) (main )?diagonals? (must contain|contains?|have to contain) <every digit>",
        ],
    },
    Wording {
        holds: |puzzle| {
            has_any(puzzle, "diagonal diagonal+ diagonal-") && !puzzle.has_rule("little-killer")
        },
        names: "",
        statements: &["<digits> <cannot> repeat (along|on) (the|a) (indicated|marked) diagonal"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("anti-knight"),
        names: "anti ?knight|knights move",
        statements: &[
            "<digits> separated by a (chess )?knights move( in chess)? <differ>",
            "<digits> (that are )?a (chess )?knights move( in chess)? apart( in chess)? <differ>",
            "digits <cannot> repeat in cells that are a (chess )?knights move apart",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("anti-king"),
        names: "anti ?king|kings move",
        statements: &[
            "<digits> separated by a (chess )?kings move( in chess)? <differ>",
            "<digits> (that are )?a (chess )?kings move( in chess)? apart <differ>",
            "(equal|identical) digits <cannot> touch diagonally",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("disjoint-groups"),
        names: "disjoint( groups)?",
        statements: &["<digits> in the same position (of|in|within) \
             (a|any|different|their) <box>(es|s)? <differ>"],
    },
    Wording {
        holds: |puzzle| has_without_exceptions(puzzle, &RuleKind::NonConsecutive),
        names: "non ?consecutive",
        statements: &["orthogonally adjacent (cells|digits) \
             (<cannot> contain consecutive digits|<cannot> be consecutive|are not consecutive)"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("cage"),
        names: "killer( cages?)?|cages",
        statements: &[
            "<digits> (in|inside|within) (a |each )?(killer )?cages? <cannot> repeat",
            "<digits> <cannot> repeat (in|inside|within) (a )?cages?",
            "<digits> in (a |each )?(killer )?cages? \
             (<cannot> repeat and |are unique and )?<sum to> the (small |indicated |\
             given )?(number|clue|total|value|sum)( (written|given|indicated|shown))?\
             ( (in|at) (the|its) (top left( corner)?|corner)( of (the|that|those) cages?)?)?\
             ( (if|when) (given|provided))?( and <cannot> repeat( in a cage)?)?",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("odd"),
        names: "odd( cells| circles)?",
        statements: &[
            "<digits> (with|in|on) (a )?<grey> circles? \
             (must be odd|are odd|(must )?contain odd digits)",
            "<grey> circles (indicate|contain) odd digits",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("even"),
        names: "even( cells| squares)?",
        statements: &[
            "<digits> (with|in|on) (a )?<grey> squares? \
             (must be even|are even|(must )?contain even digits)",
            "<grey> squares (indicate|contain) even digits",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("maximum"),
        names: "maximum|fortress",
        statements: &["<grey> cells with arrows (facing|pointing) outwards? must contain \
             (digits|numbers) (greater|larger) than all orthogonally adjacent cells"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("minimum"),
        names: "minimum",
        statements: &["<grey> cells with arrows (facing|pointing) inwards? must contain \
             (digits|numbers) (less|smaller) than all orthogonally adjacent cells"],
    },
    Wording {
        holds: |puzzle| has_any(puzzle, "difference ratio") && has_usual_dots(puzzle),
        names: "kropki( dots| pairs)?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("difference") && has_usual_dots(puzzle),
        names: "",
        statements: &[
            "<digits> <joined by> a white dot \
             (are consecutive|must be consecutive|(must )?contain consecutive digits)",
            "(white dots (connect|separate|join)|a white dot (connects|separates|joins)) \
             consecutive digits",
            "a white dot between two cells means they are consecutive",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("ratio") && has_usual_dots(puzzle),
        names: "",
        statements: &[
            "<digits> <joined by> a black dot ((must )?have|are in|must be in|\
             contain digits (with|in)) (a|the) (1:2 ratio|2:1 ratio|ratio of 1:2)",
            "black dots (connect|separate|join) digits (with|in) a 1:2 ratio",
            "a black dot shows a ratio of 1:2 between two cells",
        ],
    },
    Wording {
        holds: |puzzle| has_all(puzzle, "non-consecutive no-ratio") && has_usual_dots(puzzle),
        names: "",
        statements: &["all (possible )?dots are given"],
    },
    Wording {
        holds: |puzzle| {
            has_any(puzzle, "difference ratio") && !has_any(puzzle, "non-consecutive no-ratio")
        },
        names: "",
        statements: &["not (necessarily )?all (possible )?dots are (necessarily )?given"],
    },
    Wording { holds: |puzzle| has_any(puzzle, "x v"), names: "xv|x/v", statements: &[] },
    Wording {
        holds: |puzzle| puzzle.has_rule("x"),
        names: "",
        statements: &["<digits> <joined by> an? x <sum to> 10"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("v"),
        names: "",
        statements: &["<digits> <joined by> a v <sum to> 5"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("no-xv"),
        names: "",
        statements: &["all (possible )?xs and vs are given"],
    },
    Wording {
        holds: |puzzle| has_any(puzzle, "x v") && !puzzle.has_rule("no-xv"),
        names: "",
        statements: &["not all (possible )?(xs and vs|x and v|xs|vs) are (necessarily )?given"],
    },
    Wording {
        holds: |puzzle| !puzzle.rules().iter().any(|rule| rule.kind().is_negative()),
        names: "",
        statements: &["(there is )?no negative constraint"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("quadruple"),
        names: "quadruples?|quads",
        statements: &["digits in a (white )?circle must appear (somewhere )?in the four \
             (surrounding cells|cells surrounding the circle)"],
    },
    Wording {
        holds: |puzzle| has_all(puzzle, "row-indexer column-indexer"),
        names: "row/column indexers",
        statements: &[],
    },
    Wording { holds: |puzzle| puzzle.has_rule("clone"), names: "clones?", statements: &[] },
    Wording {
        holds: |puzzle| puzzle.has_rule("arrow"),
        names: "arrows?",
        statements: &[
            "<digits> <along>arrows?( in the grid)? <sum to> the (digit|number) \
             in (the|its|that arrows)( attached| connected)? (circle|circled cell)",
            "digits (may|can) repeat <along>arrows?<if allowed>",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("thermometer"),
        names: "thermos?|thermometers?",
        statements: &[
            "<digits> (<along>(thermometer|thermo)s? )?(must )?(strictly )?increase from \
             (the )?bulb( end| to (the )?(tip|end))?",
            "along (a )?thermometers? digits (must )?(strictly )?increase from \
             (the )?bulb( end| to (the )?(tip|end))?",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("slow-thermometer"),
        names: "slow (thermos?|thermometers?)",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("palindrome"),
        names: "palindromes?",
        statements: &["(the )?<grey> \
             lines are palindromes( (i\\. ?e\\. )?they read the same (in|from) both directions)?"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("between"),
        names: "between lines?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("renban"),
        names: "renban( lines?)?",
        statements: &[
            "(each |the )?(purple|pink|renban) lines? (must )?contains? a (set|sequence) of \
             (non repeating )?consecutive digits (which can be )?in any order( without repeats)?",
        ],
    },
    Wording {
        holds: |puzzle| has_only(puzzle, &RuleKind::Whispers(5)),
        names: "german whispers?( lines?)?",
        statements: &["adjacent digits <along>green lines? \
             (must )?(differ by|have a difference of) (at least (5|five)|(5|five) or more)"],
    },
    Wording {
        holds: |puzzle| has_only(puzzle, &RuleKind::Whispers(4)),
        names: "dutch whispers?( lines?)?",
        statements: &["adjacent digits <along>orange lines? \
             (must )?(differ by|have a difference of) (at least (4|four)|(4|four) or more)"],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("region-sum"),
        names: "region sum lines?",
        statements: &[
            "box borders divide (each )?blue lines? into segments with (the same sum|equal sums)",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("entropic"),
        names: "entropic lines?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("zipper"),
        names: "zipper( lines?)?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("nabner"),
        names: "nabner( lines?)?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("double-arrow"),
        names: "double arrows?",
        statements: &[],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("little-killer"),
        names: "little killers?",
        statements: &[
            "(clues|numbers) outside the grid (give|show|are) the sums? \
             of the digits (along|on|in) the indicated diagonals?",
            "digits (may|can) repeat (along|on) (a|these) diagonals?<if allowed>",
        ],
    },
    Wording {
        holds: |puzzle| puzzle.has_rule("sandwich"),
        names: "sandwich( sums?)?",
        statements: &["(the )?(clues|numbers) outside the grid (give|show) the sum of the digits \
             (sandwiched )?between (the )?<ends> in that row or column"],
    },
    Wording { holds: |puzzle| puzzle.has_rule("x-sum"), names: "x sums?", statements: &[] },
    Wording {
        holds: |puzzle| puzzle.has_rule("skyscraper"),
        names: "skyscrapers?",
        statements: &[],
    },
];

/// Whether the puzzle has rows, columns and regions that each hold every digit.
fn has_houses(puzzle: &Puzzle) -> bool {
    let shape = puzzle.shape();
    let in_regions: usize = puzzle.regions().iter().map(Vec::len).sum();
    shape.has_full_lines() && in_regions == shape.cell_count()
}

fn has_any(puzzle: &Puzzle, keywords: &str) -> bool {
    keywords.split(' ').any(|keyword| puzzle.has_rule(keyword))
}

fn has_all(puzzle: &Puzzle, keywords: &str) -> bool {
    keywords.split(' ').all(|keyword| puzzle.has_rule(keyword))
}

/// Whether the puzzle has this rule, and none of the same keyword with another number.
fn has_only(puzzle: &Puzzle, kind: &RuleKind) -> bool {
    let kinds = puzzle.rules().iter().map(|rule| rule.kind());
    let mut namesakes = kinds.filter(|own| own.keyword() == kind.keyword());
    puzzle.has_rule(kind.keyword()) && namesakes.all(|own| own == kind)
}

fn has_without_exceptions(puzzle: &Puzzle, kind: &RuleKind) -> bool {
    puzzle.rules().iter().any(|rule| rule.kind() == kind && rule.cells().is_empty())
}

/// Whether every white dot means a difference of 1, and every black one a ratio of 2.
fn has_usual_dots(puzzle: &Puzzle) -> bool {
    puzzle.rules().iter().all(|rule| match *rule.kind() {
        RuleKind::Difference(gap) => gap == 1,
        RuleKind::Ratio(ratio) | RuleKind::NoRatio(ratio) => ratio == 2,
        _ => true,
    })
}

/// Whether the whole sentence says only what the puzzle's rules say.
///
/// It may name rules ("Normal killer rules apply"), state one or two, or do both, with a colon
/// after the names.
pub fn is_known(sentence: &str, puzzle: &Puzzle) -> bool {
    if sentence.len() > LONGEST {
        return false;
    }
    let grammar = Grammar::of(puzzle);
    match split_heading(sentence) {
        Some((heading, rest)) => grammar.names(heading) && grammar.states(rest),
        None => grammar.names(sentence) || grammar.states(sentence),
    }
}

/// The wordings that hold for one puzzle.
struct Grammar {
    naming: Regex,
    statement: Regex,
}

/// What a grammar depends on: which wordings hold, and the phrases for the grid's own numbers.
type Key = (Vec<usize>, [(&'static str, String); 5]);

impl Grammar {
    /// A grammar takes milliseconds to compile, and the puzzles of a file mostly share one.
    fn of(puzzle: &Puzzle) -> Arc<Self> {
        const MOST_KEPT: usize = 64;
        static COMPILED: LazyLock<Mutex<HashMap<Key, Arc<Grammar>>>> =
            LazyLock::new(Mutex::default);

        let holding = (0..WORDINGS.len()).filter(|&index| (WORDINGS[index].holds)(puzzle));
        let key = (holding.collect(), own_phrases(puzzle));
        let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        if compiled.len() > MOST_KEPT {
            compiled.clear();
        }
        let grammar = compiled.entry(key).or_insert_with_key(|key| Arc::new(Self::compile(key)));
        Arc::clone(grammar)
    }

    fn compile((holding, own_phrases): &Key) -> Self {
        let wordings = holding.iter().map(|&index| &WORDINGS[index]);
        let all_names = wordings.clone().map(|wording| wording.names);
        let name = any_of(all_names.filter(|names| !names.is_empty()));
        let names = format!("{name}(( and)+ {name})*");
        let usual = "((normal|standard|classic|default|regular) )?";
        let naming = any_of([
            format!("{usual}{names}( sudoku)?( rules?( apply| applies)?)?").as_str(),
            format!("apply {usual}{names} rules").as_str(),
            format!("{usual}rules for {names} apply").as_str(),
        ]);
        let statement = any_of(wordings.flat_map(|wording| wording.statements).copied());

        Self {
            naming: whole_text_regex(naming, own_phrases),
            statement: whole_text_regex(statement, own_phrases),
        }
    }

    /// Whether the text only names rules. Names must be parted by commas or "and", because two side
    /// by side, as in "even cages", could make the name of a third.
    fn names(&self, text: &str) -> bool {
        const NO_NEGATIVE: &str = "no negative constraint";
        let text = evened_out(&text.replace(", ", " and "));
        match text.strip_suffix(NO_NEGATIVE) {
            Some(names) => {
                self.naming.is_match(names.trim_end()) && self.statement.is_match(NO_NEGATIVE)
            }
            None => self.naming.is_match(&text),
        }
    }

    /// Whether the text is one statement, or two with "and" between them.
    fn states(&self, text: &str) -> bool {
        let text = evened_out(text);
        let text = text.strip_prefix("and ").unwrap_or(&text);
        let are_two = |(position, joint): (usize, &str)| {
            self.statement.is_match(&text[..position])
                && self.statement.is_match(&text[position + joint.len()..])
        };
        self.statement.is_match(text) || text.match_indices(" and ").any(are_two)
    }
}

/// Fills in the phrases of a pattern, and compiles it so that it must match a whole text.
fn whole_text_regex(mut pattern: String, own_phrases: &[(&str, String)]) -> Regex {
    for (slot, phrase) in PHRASES {
        pattern = pattern.replace(slot, phrase);
    }
    for (slot, phrase) in own_phrases {
        pattern = pattern.replace(slot, phrase);
    }
    // Groups that capture would only slow the matching down.
    let pattern = pattern.replace('(', "(?:");
    Regex::new(&format!("^{pattern}$")).expect("the wordings are valid patterns")
}

/// A pattern that matches any of the choices, and so nothing if there are none.
fn any_of<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    const NOTHING: &str = r"\b\B";
    let choices: Vec<&str> = choices.into_iter().chain([NOTHING]).collect();
    format!("({})", choices.join("|"))
}

/// The phrases that hold the puzzle's own numbers.
fn own_phrases(puzzle: &Puzzle) -> [(&'static str, String); 5] {
    let shape = puzzle.shape();
    let size = shape.size();
    let [lowest, highest] = shape.all_digits().ends();
    let region = match puzzle.irregular_regions() {
        Some(_) => "(<cells> )?region".to_owned(),
        None => format!("({shape} |<cells> )?(box|region)"),
    };
    [
        ("<box>", region),
        ("<cells>", format!("{size}-cell")),
        ("<size>", format!("{size}x{size}")),
        ("<range>", format!("{lowest}(-| to | through ){highest}")),
        ("<ends>", format!("{lowest} and (the )?{highest}")),
    ]
}
