//! The names and words that setters use for the rules, as opposed to our keywords.
//!
//! The names map what a user may type, such as `kropki`, to keywords such as `difference` and `ratio`. The words help
//! to judge whether a puzzle's rule text describes only rules that the puzzle has.

use super::RuleKind;

/// Each entry is some keywords, other names for them, and words that describe them. Not every kind has an entry.
const ENTRIES: &[[&str; 3]] = &[
    ["diagonal diagonal+ diagonal-", "sudokux xsudoku", "main long marked unrepeated"],
    ["anti-knight", "knight knightsmove", "anti chess move apart away see itself identical equal different unrepeated"],
    ["anti-king", "king kingsmove", "anti chess move apart away touch diagonally identical equal different unrepeated"],
    ["disjoint-groups", "disjoint position", "group relative respective multiple different unrepeated"],
    ["non-consecutive", "nonconsec", "non consecutive orthogonally adjacent neighbouring"],
    ["region", "jigsaw irregular squiggly jigmap regionmap", "outlined"],
    ["extra-region", "windoku hyper window", "extra shaded grey gray unrepeated"],
    ["cage", "killer", "sum total add up small clue value top left corner if provided unrepeated"],
    ["odd", "parity", "grey gray circle"],
    ["even", "parity", "grey gray square"],
    ["minimum", "min", "grey gray arrow pointing facing inward smaller less lower than orthogonally adjacent around"],
    [
        "maximum",
        "max fortress",
        "grey gray arrow pointing facing outward larger greater than orthogonally adjacent around",
    ],
    ["difference", "white kropki dot consecutive", "pair differ"],
    ["ratio", "black kropki dot", "pair 2 double twice other"],
    ["x", "xv", "sum add up 10"],
    ["v", "xv", "sum add up 5"],
    ["quadruple", "quad circle", "white somewhere least four surrounding touching around present"],
    ["clone", "", "identical position shape area"],
    ["arrow", "", "sum total circle circled pill attached repeated if allowed permitted other"],
    ["thermometer", "thermo inequality greaterthan", "strictly increase bulb end tip"],
    ["slow-thermometer", "slowthermo", "slow thermo thermometer increase stay bulb end tip"],
    ["palindrome", "", "grey gray line read way both end backward forward sequence"],
    ["renban", "", "purple pink line set sequence consecutive order non without unrepeated"],
    [
        "whispers",
        "german dutch germanwhispers dutchwhispers",
        "green line adjacent differ absolute difference pair least 5 five more",
    ],
    ["region-sum", "", "blue line sum equal pass through segment"],
    ["entropic", "entropy", "line set three sequential low middle high 3 4 6 7 repeated if allowed other"],
    ["little-killer", "", "little killer clue outside arrow diagonal sum repeated if allowed other"],
    ["sandwich", "", "clue outside sum"],
    ["x-sum", "", "x sum clue outside first where closest"],
    ["skyscraper", "", "clue outside visible height"],
];

fn entry(keyword: &str) -> [&'static str; 3] {
    ENTRIES.iter().copied().find(|[keywords, ..]| keywords.split(' ').any(|own| own == keyword)).unwrap_or_default()
}

/// A name in lower case, without its separators or a plural ending.
pub fn plain_name(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).take(40).collect::<String>().to_lowercase();
    letters.strip_suffix('s').unwrap_or(&letters).to_owned()
}

/// The keywords that a name may stand for: `kropki` for `difference` and `ratio`.
pub fn keywords_for(name: &str) -> Vec<&'static str> {
    static NAMES: std::sync::LazyLock<Vec<(String, &str)>> = std::sync::LazyLock::new(|| {
        let kinds = RuleKind::all().filter(|kind| kind.definition().version == 1);
        let keys = kinds.map(|kind| (kind.keyword(), kind.definition().key.filter(|_| !kind.is_negative())));
        let names = keys.chain([("region", None)]).flat_map(|(keyword, key)| {
            let names = entry(keyword)[1].split_whitespace().chain([keyword]).chain(key.map(|key| key.0));
            names.map(move |name| (plain_name(name), keyword))
        });
        names.collect()
    });
    let name = plain_name(name);
    let mut keywords: Vec<&str> = NAMES.iter().filter(|(own, _)| *own == name).map(|&(_, keyword)| keyword).collect();
    keywords.dedup();
    keywords
}

/// The words that a description of the rule may use.
pub fn words_about(keyword: &'static str) -> impl Iterator<Item = &'static str> {
    entry(keyword)[2].split_whitespace().chain(keyword.split('-'))
}
