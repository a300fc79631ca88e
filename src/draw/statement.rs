//! Writes one rule as a sentence, which either refers to its drawing or names its cells.
//!
//! The sentences have no capital and no full stop, so that they can stand inside one another.

use std::collections::HashMap;

use super::{
    automata,
    tangles::Medium,
    text::{any_of, cell_names, listed},
};
use crate::puzzle::{
    Amount, Cell, Counted, Counting, Puzzle, Rule, RuleKind,
    rule::{Equation, definition::Look},
};

pub fn houses(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    let mut houses = Vec::new();
    if !puzzle.lines_may_repeat() {
        houses.extend(["row", "column"]);
    }
    match puzzle.irregular_regions() {
        Some([]) => {}
        None if !shape.has_boxes() => {}
        None if shape.is_usual() => houses.push("box"),
        _ => houses.push("outlined region"),
    }
    let [lowest, highest] = shape.all_digits().ends();
    let mut sentence = format!("fill each cell with a digit from {lowest} to {highest}");
    if !houses.is_empty() {
        sentence += &format!(", so that none repeats in a {}", listed(houses, "or"));
        if shape.grid_count() > 1 {
            sentence += " of any one grid";
        }
    }
    if puzzle.lines_may_repeat() {
        sentence += "; digits may repeat in rows and columns";
    }
    sentence
}

/// What it takes to tell a puzzle's coloured lines apart in words.
pub struct Lines<'a> {
    /// For each keyword its one kind, or `None` if it has several, as whispers with different gaps.
    kinds: HashMap<&'static str, Option<&'a RuleKind>>,
    /// For each keyword, the first cells in reading order among its clearly drawn lines.
    examples: HashMap<&'static str, &'a [Cell]>,
}

impl<'a> Lines<'a> {
    pub fn of(puzzle: &'a Puzzle, is_clear: impl Fn(&Rule) -> bool) -> Self {
        let mut lines = Self { kinds: HashMap::new(), examples: HashMap::new() };
        for rule in puzzle.rules() {
            let kind = rule.kind();
            if !matches!(kind.definition().look, Look::Stroke(..)) {
                continue;
            }
            let only_kind = lines.kinds.entry(kind.keyword()).or_insert(Some(kind));
            if *only_kind != Some(kind) {
                *only_kind = None;
            }
            if is_clear(rule) {
                let example = lines.examples.entry(kind.keyword()).or_insert(rule.cells());
                *example = rule.cells().min(example);
            }
        }
        lines
    }

    /// A phrase that points to a clearly drawn line of this colour.
    fn along(&self, rule: &Rule, colour: &str, medium: Medium) -> String {
        let keyword = rule.kind().keyword();
        let ends = |cells: &[Cell]| format!("from {} to {}", cells[0], cells[cells.len() - 1]);
        if self.kinds[keyword].is_none() {
            return format!("along the {colour} line {}", ends(rule.cells()));
        }
        match medium {
            Medium::Picture => format!("along each {colour} line"),
            // SudokuPad's lines have no initials, and violet is easily taken for lavender.
            Medium::SudokuPad => {
                let unlike_thermometer = if colour == "grey" { " without a bulb" } else { "" };
                let mut phrase = format!("along each thick {colour} line{unlike_thermometer}");
                if self.kinds.len() > 1 {
                    phrase += &format!(", such as the one {}", ends(self.examples[keyword]));
                }
                phrase
            }
        }
    }
}

/// The rule by way of its drawing, or `None` if the cells must be named instead.
pub fn by_drawing(
    rule: &Rule,
    puzzle: &Puzzle,
    medium: Medium,
    lines: &Lines<'_>,
) -> Option<String> {
    let (place, number) = drawing(rule, medium, lines)?;
    Some(format!("{place}, {}", claim(rule, number, puzzle)))
}

/// A phrase that points to the rule's drawing, such as "in a cage", or `None` if the cells must be
/// named instead. Where each drawing shows its own number, a phrase for that comes too, such as
/// "that number".
fn drawing(
    rule: &Rule,
    medium: Medium,
    lines: &Lines<'_>,
) -> Option<(String, Option<&'static str>)> {
    use RuleKind::*;
    let marked = |number: u8, usual| {
        if number == usual { String::new() } else { format!(" marked {number}") }
    };
    let (place, number) = match (rule.kind(), medium) {
        (
            Palindrome | Renban | Whispers(_) | RegionSum | Entropic | Modular | Nabner | Zipper,
            _,
        ) => {
            let Look::Stroke(_, colour, _) = rule.kind().definition().look else { return None };
            return Some((lines.along(rule, colour, medium), None));
        }
        (&Difference(gap), _) => return Some((format!("at a white dot{}", marked(gap, 1)), None)),
        (&Ratio(ratio), _) => return Some((format!("at a black dot{}", marked(ratio, 2)), None)),
        (Diagonals | RisingDiagonal | FallingDiagonal, _) => ("on a marked diagonal", None),
        (Windoku, _) => ("in each shaded window", None),
        (Percent, _) => ("in each shaded window and on a marked diagonal", None),
        // A link draws only the lines that have the usual difference for their grid.
        (Lockout(_), Medium::SudokuPad) => ("on a blue line between two diamonds", None),
        (&Lockout(gap), Medium::Picture) => {
            let place = format!("on a blue line between two diamonds{}", marked(gap, 4));
            return Some((place, None));
        }
        (NonConsecutive | NoRatio(_), _) if !rule.cells().is_empty() => {
            ("where there is no dot", None)
        }
        (NoXv, _) if !rule.cells().is_empty() => ("where there is no X or V", None),
        (AntiKnight | AntiKing | DisjointGroups | NonConsecutive | NoRatio(_) | NoXv, _) => {
            ("in the whole grid", None)
        }
        (Cage(None), _) => ("in a cage", None),
        (Cage(_), _) => ("in a cage with a number", Some("that number")),
        (ExtraRegion, _) => ("in each shaded area", None),
        (Odd, _) => ("on a grey disc", None),
        (Even, _) => ("on a grey square", None),
        (Minimum, _) => ("in grey cells with arrows that point inwards", None),
        (Maximum, _) => ("in grey cells with arrows that point outwards", None),
        (X, _) => ("at an X", None),
        (V, _) => ("at a V", None),
        (Quadruple(_), _) => ("around a circle with digits", Some("those in the circle")),
        (Arrow(_), _) => ("on an arrow", Some("the number in its circle or pill")),
        (Thermometer, _) => ("on a thermometer, from its bulb", None),
        (SlowThermometer, _) => ("on a slow thermometer, from its hollow bulb", None),
        (Between, Medium::Picture) => ("on a solid line between two circles", None),
        (Between, Medium::SudokuPad) => ("on a thin grey line between two grey circles", None),
        (DoubleArrow, Medium::Picture) => ("on a double arrow between two circles", None),
        (DoubleArrow, Medium::SudokuPad) => ("on a thin red line between two red circles", None),
        (RowIndexer, _) => ("in a cell marked r", None),
        (ColumnIndexer, _) => ("in a cell marked c", None),
        (BoxIndexer, _) => ("in a cell marked b", None),
        (LittleKiller(_), _) => {
            ("on the diagonal that a number outside points along", Some("that number"))
        }
        (Sandwich(_), _) => ("in a row or column with a plain number outside", Some("that number")),
        (XSum(_), _) => ("seen from a circled number outside", Some("that number")),
        (Skyscraper(_), _) => ("seen from a boxed number outside", Some("that number")),
        // No drawing shows which cells match, or which pairs are allowed.
        (Clone | Pairs(_), _) => return None,
        (Sum { .. } | OneOf(_) | Regex(_) | Automaton(_) | Either(_) | All(_), _) => return None,
        (Count(_) | Anagram | Lunchbox(_) | Connected(_) | FindRegions, _) => return None,
    };
    Some((place.to_owned(), number))
}

/// What the rule demands of its cells, as the second half of a sentence, or as a whole one for the
/// kinds whose cells play different parts. `number`, if given, is written in place of the rule's
/// own.
fn claim(rule: &Rule, number: Option<&str>, puzzle: &Puzzle) -> String {
    use RuleKind::*;
    let cells = rule.cells();
    let halves = |order: &str| {
        let (first, second) = cells.split_at(cells.len() / 2);
        format!(
            "the digits in {} are also in {}, in {order} order",
            cell_names(first),
            cell_names(second)
        )
    };
    let joined = |parts: &[Rule], joint: &str| {
        Vec::from_iter(parts.iter().map(|part| format!("({})", with_cells(part, puzzle))))
            .join(joint)
    };
    let number = number.map_or_else(|| listed(rule.kind().numerals(), "and"), str::to_owned);
    let text = match rule.kind() {
        Diagonals | RisingDiagonal | FallingDiagonal | Windoku | Percent => "no digit repeats",
        Cage(None) | ExtraRegion => "no digit repeats",
        AntiKnight => "cells a knight's move apart hold different digits",
        AntiKing => "cells a king's move apart hold different digits",
        DisjointGroups => {
            "cells in the same position of their boxes or regions hold different digits"
        }
        NonConsecutive => "no two cells that share an edge hold consecutive digits",
        NoRatio(_) => "no digit is # times the one in a cell that shares an edge with it",
        NoXv => "no two cells that share an edge add up to 5 or 10",
        Cage(_) => "no digit repeats, and the digits add up to #",
        Odd => "each digit is odd",
        Even => "each digit is even",
        Minimum => {
            "each digit is less than those beside, above and below it, other than in such cells"
        }
        Maximum => {
            "each digit is greater than those beside, above and below it, other than in such cells"
        }
        Difference(_) => "the two digits differ by #",
        Ratio(_) => "one digit is # times the other",
        X => "the two digits add up to 10",
        V => "the two digits add up to 5",
        Quadruple(_) => "the four digits include #",
        Arrow(_) | LittleKiller(_) => "the digits add up to #",
        Thermometer => "the digits rise",
        SlowThermometer => "the digits rise or stay the same",
        Palindrome => "the digits read the same both ways",
        Between => "the inner digits lie strictly between those at the two ends",
        Lockout(_) => {
            "the two ends differ by at least #, and each inner digit is below both or above both"
        }
        Renban => "the digits are different and make an unbroken run, in any order",
        Whispers(_) => "successive digits differ by at least #",
        RegionSum => "the digits have the same total on each pass through a box or region",
        Entropic => "digits up to two steps apart are from different thirds: low, middle or high",
        Modular => "digits up to two steps apart leave different remainders when divided by 3",
        Nabner => "any two digits differ by at least 2",
        DoubleArrow => "the inner digits have the same total as the two at the ends",
        Zipper => {
            "digits equally far from the middle have the same total, which a middle cell holds"
        }
        RowIndexer => "the digit names the row in which this column holds the number of this row",
        ColumnIndexer => {
            "the digit names the column in which this row holds the number of this column"
        }
        BoxIndexer => {
            "the digit names the position in which this box holds the number of this position"
        }
        Sandwich(_) | Lunchbox(_) => {
            "no digit repeats, and those between the lowest and the highest add up to #"
        }
        XSum(_) => "the first digit says how many digits, itself included, add up to #",
        Skyscraper(_) => "# is how many digits are greater than all before them",
        Pairs(_) => "each digit and the next make one of the pairs #",
        OneOf(digits) => return format!("each digit is {}", any_of(*digits)),
        Regex(pattern) => return format!("the digits match the regular expression {pattern}"),
        Connected(digits) => {
            return format!("the cells with {} are all joined by their edges", any_of(*digits));
        }
        FindRegions => {
            "the digits number regions of the grid that are joined by their edges and hold each \
             digit once"
        }
        Either(ways) => return format!("either {}", joined(ways, " or ")),
        All(parts) => return format!("all of these hold: {}", joined(parts, " and ")),
        Clone => return halves("the same"),
        Anagram => return halves("any"),
        Count(counting) => return count(counting, cells),
        Sum { weights, total } => {
            let terms = cells.iter().copied().zip(weights.iter().map(|&weight| weight.into()));
            return format!("this sum holds: {}", Equation::new(terms, (*total).into()));
        }
        Automaton(machine) => {
            let words = automata::in_words(machine, cells, puzzle.domain().digits_among(cells));
            return words.unwrap_or_else(|| {
                format!("{} applies, but cannot be put in words", rule.short_name())
            });
        }
    };
    text.replace('#', &number)
}

fn count(Counting { amount, of, runs }: &Counting, cells: &[Cell]) -> String {
    let counted = match *of {
        Counted::Digits(digits) => format!("cells with {}", any_of(digits)),
        Counted::SameAs(cell) => format!("cells with the digit of {cell}"),
        Counted::Distinct => "different digits".to_owned(),
    };
    let amount = match *amount {
        Amount::Between(least, most) if least == most => least.to_string(),
        Amount::Between(least, most) => format!("from {least} to {most}"),
        Amount::DigitOf(cell) => format!("the digit in {cell}"),
    };
    if runs.is_empty() {
        return format!("in {}, the number of {counted} is {amount}", cell_names(cells));
    }
    let mut rest = cells;
    let lines = runs
        .iter()
        .filter_map(|&length| rest.split_off(..length))
        .map(|line| format!("({})", cell_names(line)));
    let lines = listed(lines, "and");
    format!(
        "counting along {lines}, and stopping in each at the first other cell, the number of \
         {counted} is {amount}"
    )
}

/// The rule with its cells named, so that it needs no drawing.
pub fn with_cells(rule: &Rule, puzzle: &Puzzle) -> String {
    use RuleKind::*;
    let cells = rule.cells();
    let claim = claim(rule, None, puzzle);
    match rule.kind() {
        Either(_) | All(_) | Clone | Anagram | Count(_) | Sum { .. } | Automaton(_) => claim,
        &Arrow(pill) => {
            let (pill, shaft) = cells.split_at(pill);
            format!(
                "the digits in {} add up to the number in {}",
                cell_names(shaft),
                cell_names(pill)
            )
        }
        NonConsecutive | NoRatio(_) | NoXv if !cells.is_empty() => {
            let pairs = cells.chunks(2).map(|pair| format!("{} with {}", pair[0], pair[1]));
            format!("{claim}, except for {}", listed(pairs, "and"))
        }
        Diagonals | RisingDiagonal | FallingDiagonal | Windoku | Percent | AntiKnight
        | AntiKing | DisjointGroups | NonConsecutive | NoRatio(_) | NoXv => {
            format!("under the {} rule, {claim}", rule.kind().keyword())
        }
        Cage(_) | ExtraRegion | Odd | Even | Minimum | Maximum | Difference(_) | Ratio(_) | X
        | V | Quadruple(_) | Thermometer | SlowThermometer | Palindrome | Between | Lockout(_)
        | Renban | Whispers(_) | RegionSum | Entropic | Modular | Nabner | DoubleArrow | Zipper
        | RowIndexer | ColumnIndexer | BoxIndexer | LittleKiller(_) | Sandwich(_) | XSum(_)
        | Skyscraper(_) | Pairs(_) | OneOf(_) | Regex(_) | Lunchbox(_) | Connected(_)
        | FindRegions => format!("in {}, {claim}", cell_names(cells)),
    }
}
