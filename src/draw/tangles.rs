//! Finds the drawings that a player could not tell apart.
//!
//! Each drawing is fine alone, but two lines of one colour that share a cell look like one line,
//! and a grey disc on a grey cell cannot be seen. So each [`Look`] says which places it uses, and
//! what for. Drawings that use one place for different things are *tangled*, and the rules in words
//! name their cells. Two thermometers that branch from one stem use it alike, and are not tangled.

use std::collections::{HashMap, HashSet};

use crate::puzzle::{Cell, Rule, RuleKind, rule::definition::Look};

/// Who draws the puzzle.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// Our own SVG, whose greys are translucent, and which sets overlapping cages apart.
    Picture,
    /// SudokuPad, which has one opaque grey for most things, and one outline for all cages.
    SudokuPad,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// A cell, for the drawings that are made with this ink.
    Inked(Ink, Cell),
    /// The way from one cell to the next, in reading order.
    Step(Cell, Cell),
    /// The middle of a cell, where a ring hides a bulb or a disc.
    Middle(Cell),
    /// A cell, where shading hides whatever else is grey.
    Background(Cell),
    /// The corner at the top left of a cell, where a badge hides a total.
    Corner(Cell),
    /// All shaded cells, wherever they are.
    Shading,
}

/// Drawings in one ink merge where they meet.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Ink {
    /// Thick lines and solid shapes, by the name of their colour.
    Thick(&'static str),
    /// Arrows, rings and the lines between rings.
    Thin,
    Dashes,
    Chevrons,
}

const GREY: Ink = Ink::Thick("grey");

/// What a drawing uses a place for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose<'a> {
    /// This rule's cell at this position, which nothing else may share.
    Own(usize, usize),
    /// Something that all rules of the kind may share, such as the ring between two lines.
    Kind(&'a RuleKind),
    /// A line's way on from this cell. Lines that agree on it everywhere branch, and never join.
    After(&'a RuleKind, Option<Cell>),
    Pill(&'a [Cell]),
    Shade,
    Shape,
}

/// A place that a drawing uses, and what for.
type Use<'a> = (Place, Purpose<'a>);

/// Those of the drawn rules that run into another, or into themselves.
pub fn tangled<'a>(drawn: &[&'a Rule], medium: Medium) -> HashSet<&'a Rule> {
    let mut users: HashMap<Place, Vec<(&Rule, Purpose<'_>)>> = HashMap::new();
    for (number, &rule) in drawn.iter().enumerate() {
        let mut uses = common_uses(rule, number);
        if medium == Medium::SudokuPad {
            uses.extend(sudokupad_uses(rule, number));
        }
        for (place, purpose) in uses {
            users.entry(place).or_default().push((rule, purpose));
        }
    }
    let disputed =
        users.into_values().filter(|users| users.iter().any(|user| user.1 != users[0].1));
    disputed.flatten().map(|(rule, _)| rule).collect()
}

/// The steps of the rule's line, each with its cells in reading order. Other looks have none.
pub fn steps(rule: &Rule) -> Vec<(Cell, Cell)> {
    let line = match rule.kind().definition().look {
        Look::Stroke(..) | Look::Bulb(_) | Look::Rings(_) | Look::Diamonds => rule.cells().to_vec(),
        Look::Shaft(pill) => shaft_from_pill(rule.cells(), pill),
        _ => Vec::new(),
    };
    line.windows(2).map(|step| (step[0].min(step[1]), step[0].max(step[1]))).collect()
}

/// An arrow's shaft, after the cell of the pill that is nearest to its start.
pub fn shaft_from_pill(cells: &[Cell], pill: usize) -> Vec<Cell> {
    let (pill, shaft) = cells.split_at(pill);
    let root = pill.iter().min_by_key(|cell| cell.distance_to(shaft[0]));
    root.into_iter().chain(shaft).copied().collect()
}

/// What a drawing uses in every medium. `number` tells the rule from the others.
fn common_uses(rule: &Rule, number: usize) -> Vec<Use<'_>> {
    let kind = rule.kind();
    let cells = rule.cells();
    let shared = Purpose::Kind(kind);
    let own = |position| Purpose::Own(number, position);
    let along = |ink, purpose: &dyn Fn(usize) -> _| {
        let use_of = |(position, &cell)| (Place::Inked(ink, cell), purpose(position));
        Vec::from_iter(cells.iter().enumerate().map(use_of))
    };
    let mut uses =
        Vec::from_iter(steps(rule).into_iter().map(|(from, to)| (Place::Step(from, to), shared)));
    match kind.definition().look {
        // Whispers ask the same of each step, so it does not matter where one line ends.
        Look::Stroke(_, colour, _) if matches!(kind, RuleKind::Whispers(_)) => {
            uses.extend(along(Ink::Thick(colour), &|_| shared));
        }
        Look::Stroke(_, colour, _) => uses.extend(along(Ink::Thick(colour), &own)),
        Look::Bulb(is_hollow) => {
            let before = |position: usize| position.checked_sub(1).map(|before| cells[before]);
            uses.extend(along(GREY, &|position| Purpose::After(kind, before(position))));
            uses.push((Place::Middle(cells[0]), shared));
            if is_hollow {
                uses.push((Place::Inked(Ink::Thin, cells[0]), shared));
            }
        }
        Look::Rings(_) | Look::Diamonds => {
            let ends = [0, cells.len() - 1];
            uses.extend(along(Ink::Thin, &|position| {
                if ends.contains(&position) { shared } else { own(position) }
            }));
            uses.extend(ends.map(|end| (Place::Middle(cells[end]), shared)));
        }
        Look::Shaft(length) => {
            let pill = &cells[..length];
            let shaft = shaft_from_pill(cells, length);
            uses.extend(along(Ink::Thin, &|position| match position.checked_sub(length) {
                Some(before) => Purpose::After(kind, Some(shaft[before])),
                None => Purpose::Pill(pill),
            }));
            uses.extend(pill.iter().map(|&cell| (Place::Middle(cell), shared)));
        }
        Look::Discs | Look::Squares => {
            uses.extend(along(GREY, &|_| shared));
            uses.extend(cells.iter().map(|&cell| (Place::Middle(cell), shared)));
        }
        Look::Chevrons(_) => uses.extend(along(Ink::Chevrons, &|_| shared)),
        // These stand apart or give way to each other, or else they are not drawn at all.
        Look::Dot(..) | Look::Letter | Look::Badge | Look::Outside(_) => {}
        Look::Outline | Look::Shaded | Look::Tagged(_) => {}
        Look::Named | Look::Numbered | Look::Crossed(..) | Look::Windows(_) => {}
    }
    uses
}

/// What a drawing uses in SudokuPad besides.
fn sudokupad_uses(rule: &Rule, number: usize) -> Vec<Use<'_>> {
    let kind = rule.kind();
    let cells = rule.cells();
    let own = Purpose::Own(number, 0);
    let background =
        |purpose| Vec::from_iter(cells.iter().map(|&cell| (Place::Background(cell), purpose)));
    let dashes =
        || Vec::from_iter(cells.iter().map(|&cell| (Place::Inked(Ink::Dashes, cell), own)));
    match kind.definition().look {
        Look::Shaded => {
            [background(Purpose::Shade), dashes(), vec![(Place::Shading, Purpose::Kind(kind))]]
                .concat()
        }
        Look::Chevrons(_) => {
            [background(Purpose::Shade), vec![(Place::Shading, Purpose::Shade)]].concat()
        }
        Look::Tagged(_) if *kind == RuleKind::Clone => {
            [background(Purpose::Shade), vec![(Place::Shading, Purpose::Shade)]].concat()
        }
        Look::Tagged(_) => dashes(),
        Look::Outline if kind.numerals().is_empty() => dashes(),
        Look::Outline => dashes()
            .into_iter()
            .chain(cells.iter().min().map(|&cell| (Place::Corner(cell), own)))
            .collect(),
        Look::Badge => Vec::from_iter(cells.iter().max().map(|&cell| (Place::Corner(cell), own))),
        Look::Stroke(_, colour, _) if Ink::Thick(colour) == GREY => background(Purpose::Shape),
        Look::Discs | Look::Squares | Look::Bulb(_) | Look::Rings(_) => background(Purpose::Shape),
        Look::Diamonds
        | Look::Stroke(..)
        | Look::Shaft(_)
        | Look::Dot(..)
        | Look::Letter
        | Look::Outside(_) => Vec::new(),
        Look::Named | Look::Numbered | Look::Crossed(..) | Look::Windows(_) => Vec::new(),
    }
}
