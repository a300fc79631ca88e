//! Decides how each rule reaches a player in SudokuPad: under its key, as a drawing, or in words.
//!
//! SudokuPad draws every clue under the keys that it knows, even on top of another. So such a clue
//! gives up its key if it would hide another or mislead. For the other keys we supply the drawing,
//! and can simply leave it out.
//!
//! The plan does not depend on the order of the rules, which reading a link back changes. That lets
//! the reader work out which sentences the writer made.

use std::collections::{HashMap, HashSet};

use crate::{
    draw::{
        Medium, Showing, exempts_marked, is_drawn_plainly, line_of_sight, steps, tangled,
        words_beside,
    },
    puzzle::{
        Cell, Puzzle, Rule, RuleKind,
        rule::definition::{Border, Entries, Look},
    },
};

/// A place that has room for just one drawing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    Edge(Cell, Cell),
    /// The corner at the top left of the cell.
    Corner(Cell),
    /// Where a cage has its total.
    Label(Cell),
    Outside(isize, isize),
    Step(Cell, Cell, Width),
    /// A cell, for the lines of one colour.
    Stroke(&'static str, Cell, Width),
}

/// A coloured line that meets another is drawn thin, so that both can be followed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Width {
    Thick,
    Thin,
}

pub struct Plan<'a> {
    puzzle: &'a Puzzle,
    keyed: HashSet<&'a Rule>,
    drawn: HashMap<&'a Rule, Width>,
    tangled: HashSet<&'a Rule>,
}

impl<'a> Plan<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let (negative, mut clues): (Vec<&Rule>, Vec<&Rule>) =
            puzzle.rules().iter().partition(|rule| rule.kind().is_negative());
        clues.retain(|rule| has_faithful_key(rule, puzzle));
        // Those that would lose their key have the first choice of places.
        clues.sort_by_cached_key(|rule| (!is_built_in(rule.kind()), rule.to_string()));
        clues.dedup();

        let drawable =
            Vec::from_iter(clues.iter().copied().filter(|rule| is_worth_drawing(rule, puzzle)));
        let mut plan = Self {
            puzzle,
            keyed: HashSet::new(),
            drawn: place(&drawable),
            tangled: HashSet::new(),
        };
        let drawn =
            Vec::from_iter(drawable.into_iter().filter(|rule| plan.drawn.contains_key(rule)));
        plan.tangled = tangled(&drawn, Medium::SudokuPad);
        plan.keyed.extend(clues.into_iter().filter(|rule| !is_built_in(rule.kind())));
        plan.keyed.extend(&drawn);
        for rule in faithful_negatives(negative, &drawn) {
            plan.keyed.insert(rule);
            plan.drawn.insert(rule, Width::Thick);
        }
        plan
    }

    /// Whether the rule goes under f-puzzles' own keys.
    pub fn is_keyed(&self, rule: &Rule) -> bool {
        self.keyed.contains(rule)
    }

    /// How wide the rule's drawing is, if it is a coloured line. `None` if we add no drawing of it.
    pub fn own_drawing(&self, rule: &Rule) -> Option<Width> {
        if is_built_in(rule.kind()) { None } else { self.drawn.get(rule).copied() }
    }

    /// The rules in words, a sentence for each line of the `ruleset`.
    pub fn sentences(&self) -> Vec<String> {
        words_beside(self.puzzle, Medium::SudokuPad, |rule| match self.drawn.get(rule) {
            None => Showing::Absent,
            Some(Width::Thick) if rule.kind().is_negative() => Showing::Clear,
            Some(Width::Thick)
                if !self.tangled.contains(rule) && is_drawn_plainly(rule, self.puzzle) =>
            {
                Showing::Clear
            }
            Some(_) => Showing::Unclear,
        })
    }
}

/// Whether SudokuPad has a drawing of its own for the kind's key. It has none for keys such as
/// `renban`, which come from Rangsk's user script and are not part of f-puzzles itself.
fn is_built_in(kind: &RuleKind) -> bool {
    match kind.definition().look {
        Look::Stroke(..) => *kind == RuleKind::Palindrome,
        Look::Tagged(_) => *kind == RuleKind::Clone,
        Look::Bulb(is_hollow) => !is_hollow,
        Look::Rings(is_dashed) => !is_dashed,
        Look::Diamonds | Look::Windows(_) => false,
        Look::Outside(border) => matches!(border, Border::Bare | Border::Pointing),
        Look::Named | Look::Numbered | Look::Crossed(..) | Look::Outline | Look::Shaded => true,
        Look::Discs | Look::Squares | Look::Chevrons(_) | Look::Shaft(_) => true,
        Look::Dot(..) | Look::Letter | Look::Badge => true,
    }
}

/// Whether the drawing marks the rule's own cells and no others. An area may then be in pieces, as
/// the words say which pieces belong together.
fn is_worth_drawing(rule: &Rule, puzzle: &Puzzle) -> bool {
    matches!(rule.kind().definition().look, Look::Outline | Look::Shaded | Look::Tagged(_))
        || is_drawn_plainly(rule, puzzle)
}

/// The rules for which there is room, when they take their places in this order.
fn place<'a>(rules: &[&'a Rule]) -> HashMap<&'a Rule, Width> {
    let meeting = tangled(rules, Medium::SudokuPad);
    let mut taken = HashSet::new();
    let mut placed = HashMap::new();
    for &rule in rules {
        let is_stroke = matches!(rule.kind().definition().look, Look::Stroke(..));
        let can_give_way = is_stroke && !is_built_in(rule.kind()) && meeting.contains(rule);
        let is_free = |width: &Width| {
            let is_clear = spots(rule, *width).iter().all(|spot| !taken.contains(spot));
            // Other lines may share their way, as the branches of a thermometer do.
            is_clear || (!can_give_way && !steps(rule).is_empty())
        };
        if let Some(width) = [Width::Thick, Width::Thin].into_iter().find(is_free) {
            taken.extend(spots(rule, width));
            placed.insert(rule, width);
        }
    }
    placed
}

fn spots(rule: &Rule, width: Width) -> Vec<Spot> {
    let cells = rule.cells();
    let Some(&first) = cells.iter().min() else { return Vec::new() };
    let Some(&last) = cells.iter().max() else { return Vec::new() };
    let way = steps(rule).into_iter().map(|(from, to)| Spot::Step(from, to, width));
    match rule.kind().definition().look {
        Look::Dot(..) | Look::Letter => vec![Spot::Edge(first, last)],
        Look::Badge => vec![Spot::Corner(last)],
        Look::Outline if !rule.kind().numerals().is_empty() => vec![Spot::Label(first)],
        Look::Tagged(_) if !is_built_in(rule.kind()) => {
            cells.iter().map(|&cell| Spot::Label(cell)).collect()
        }
        Look::Outside(_) => {
            let (down, right) = line_of_sight(cells);
            vec![Spot::Outside(cells[0].row() as isize - down, cells[0].column() as isize - right)]
        }
        Look::Stroke(_, colour, _) => {
            way.chain(cells.iter().map(|&cell| Spot::Stroke(colour, cell, width))).collect()
        }
        Look::Bulb(_) | Look::Rings(_) | Look::Diamonds | Look::Shaft(_) => way.collect(),
        Look::Outline
        | Look::Tagged(_)
        | Look::Shaded
        | Look::Discs
        | Look::Squares
        | Look::Chevrons(_) => Vec::new(),
        Look::Named | Look::Numbered | Look::Crossed(..) | Look::Windows(_) => Vec::new(),
    }
}

/// Whether a rule that is not a negative one would be read back unchanged from its f-puzzles key.
fn has_faithful_key(rule: &Rule, puzzle: &Puzzle) -> bool {
    let cells = rule.cells();
    match (rule.kind(), rule.kind().definition().key) {
        // It takes the keys of both diagonals.
        (RuleKind::Diagonals, _) => true,
        (_, None) => false,
        _ if rule.has_extra_cells() => false,
        (_, Some((_, Entries::Lines(shortest)))) if cells.len() < shortest => false,
        (RuleKind::Minimum | RuleKind::Maximum, _) => is_drawn_plainly(rule, puzzle),
        (&RuleKind::Arrow(pill), _) => cells[..pill].is_sorted(),
        // The key has no number: other programs take half the size.
        (&RuleKind::Lockout(gap), _) if usize::from(gap) != puzzle.shape().size() / 2 => false,
        // A line that ends where it starts is read as a loop.
        (RuleKind::Entropic | RuleKind::Modular, _) => cells.first() != cells.last(),
        // A total of 0 would be read back as no total.
        (RuleKind::Cage(Some(0)) | RuleKind::LittleKiller(0), _) => false,
        _ => rule.validate(puzzle.shape().into()).is_ok(),
    }
}

/// The negative rules that mean the same as their keys. A key exempts just the neighbours that have
/// a drawn mark, and `ratio` forbids the ratio of each black dot, or 2 if there is none.
fn faithful_negatives<'a>(mut negative: Vec<&'a Rule>, drawn: &[&Rule]) -> Vec<&'a Rule> {
    negative.retain(|rule| exempts_marked(rule, drawn.iter().copied()));
    let mut forbidden = HashSet::new();
    for rule in drawn {
        if let RuleKind::Ratio(ratio) = *rule.kind() {
            forbidden.insert(RuleKind::NoRatio(ratio));
        }
    }
    if forbidden.is_empty() {
        forbidden.insert(RuleKind::NoRatio(2));
    }
    let has_all = forbidden.iter().all(|kind| negative.iter().any(|rule| rule.kind() == kind));
    negative.retain(|rule| match rule.kind() {
        RuleKind::NoRatio(_) => has_all && forbidden.contains(rule.kind()),
        _ => true,
    });
    negative
}
