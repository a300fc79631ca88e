//! Warns of rules that are valid, but are probably typing mistakes.
//!
//! It looks for cages that overlap or are in several pieces, lines that jump between cells that do
//! not touch, and dots or letters between cells that are not neighbours. The result is a list of
//! sentences, and the puzzle is left as it is.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Cell, Puzzle, Rule,
    rule::{definition::Look, is_one_piece},
};

/// One warning for each kind of likely mistake. It names the first case and counts the others.
pub fn likely(puzzle: &Puzzle) -> Vec<String> {
    let look = |rule: &Rule| rule.kind().definition().look;
    let rules = || puzzle.rules().iter().filter(|rule| !rule.has_extra_cells());
    let cages = || rules().filter(|rule| look(rule) == Look::Outline);
    let mut owners = BTreeMap::new();
    let overlapping = cages().filter_map(|cage| {
        let shared =
            cage.cells().iter().filter_map(|&cell| Some((cell, owners.insert(cell, cage)?))).last();
        shared.map(|(cell, other)| {
            format!("{} and {} overlap in {cell}", other.short_name(), cage.short_name())
        })
    });
    let broken =
        cages().filter(|cage| !is_one_piece(BTreeSet::from_iter(cage.cells().iter().copied())));
    let broken = broken.map(|cage| format!("{} is in several pieces", cage.short_name()));
    let jumping = rules().filter_map(|rule| {
        jump(rule).map(|[from, to]| format!("{} jumps from {from} to {to}", rule.short_name()))
    });
    let distant = rules().filter(|rule| {
        matches!(look(rule), Look::Dot(..) | Look::Letter)
            && !rule.cells()[0].is_beside(rule.cells()[1])
    });
    let distant = distant.map(|dot| format!("{} is not between neighbours", dot.short_name()));
    let kinds: [Vec<String>; 4] =
        [overlapping.collect(), broken.collect(), jumping.collect(), distant.collect()];
    let sentence = |slips: Vec<String>| {
        let first = slips.first()?;
        let others = if slips.len() > 1 {
            format!(" (and {} more like it)", slips.len() - 1)
        } else {
            String::new()
        };
        Some(format!("{first}{others}; this was applied as it stands, but may be a slip"))
    };
    kinds.into_iter().filter_map(sentence).collect()
}

/// The first two successive cells of a drawn line that do not touch, if there are any.
pub fn jump(rule: &Rule) -> Option<[Cell; 2]> {
    let line = match rule.kind().definition().look {
        Look::Stroke(..) | Look::Bulb(_) | Look::Rings(_) | Look::Diamonds => rule.cells(),
        Look::Shaft(pill) => {
            let (pill, shaft) = rule.cells().split_at(pill);
            if !pill.iter().any(|cell| cell.touches(shaft[0])) {
                return Some([pill[0], shaft[0]]);
            }
            shaft
        }
        _ => return None,
    };
    line.windows(2).map(|step| [step[0], step[1]]).find(|[from, to]| !from.touches(*to))
}
