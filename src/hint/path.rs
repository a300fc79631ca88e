//! Walks through a puzzle's steps without putting them into words, to rate it or to see which
//! techniques it takes.

use super::{
    deduction::{Argument, Deduction},
    find::{Finder, place_singles},
    position::Position,
    rating::Rating,
    technique::{self, Technique},
    theory::Theory,
};
use crate::{
    puzzle::{Cell, Digits, Grid, Marks, Puzzle},
    sat::{Deadline, Lit, Stop},
};

/// A finder at the start of a puzzle. `possible` has the candidates that are in some solution.
pub(super) fn start(
    puzzle: &Puzzle,
    attempt: Option<&Puzzle>,
    possible: &Marks,
    deadline: &Deadline,
) -> Result<Finder, Stop> {
    let theory = Theory::of(puzzle, deadline)?;
    let position = Position::of(&theory, [puzzle].into_iter().chain(attempt));
    Ok(Finder::new(theory, position, possible, deadline))
}

pub(super) fn marks_of(solution: &Grid) -> Marks {
    Marks::from_fn(solution.shape(), |cell| solution.get(cell).map_or(Digits::NONE, Digits::only))
}

/// The rating of a puzzle whose only solution is known. Once it is sure to be above the `ceiling`,
/// some rating above that is returned.
pub fn rate(
    puzzle: &Puzzle,
    solution: &Grid,
    ceiling: Rating,
    deadline: &Deadline,
) -> Result<Rating, Stop> {
    let theory = Theory::of(puzzle, deadline)?;
    let mut position = Position::of(&theory, [puzzle]);
    let mut hardest = place_singles(&theory, &mut position, Rating::LOWEST);
    if position.is_solved() {
        return Ok(hardest);
    }
    let mut finder = Finder::new(theory, position, &marks_of(solution), deadline);
    while !finder.position.is_solved() && hardest <= ceiling {
        if let Some(rating) = finder.advance(hardest, ceiling)? {
            hardest = rating;
        } else {
            let may_be_small = finder.rates_search_by_size() && ceiling >= Rating::of_citations(1);
            let step = match may_be_small.then(|| finder.search()) {
                Some(Ok(step)) if step.rating < Rating::SEARCH => step,
                Some(Err(stop)) if stop != Stop::OutOfEffort => return Err(stop),
                // This is above every other step, and falls as candidates are removed. So no later
                // step can be harder.
                _ => return Ok(finder.search_rating()),
            };
            hardest = hardest.max(step.rating);
            finder.apply(&step);
        }
        hardest = place_singles(&finder.theory, &mut finder.position, hardest);
    }
    Ok(hardest)
}

/// How the path of a puzzle stands to a technique.
pub enum Practice {
    /// It has a step of that name, and none that is harder.
    Suits,
    /// It has such a step, and also a harder one, which the digit of this cell would help with.
    TooHard(Cell),
    /// It has no such step.
    Lacks,
}

/// Follows the hints of a puzzle whose only solution is known, as far as it takes to tell.
pub fn practice(
    puzzle: &Puzzle,
    solution: &Grid,
    wanted: Technique,
    deadline: &Deadline,
) -> Result<Practice, Stop> {
    let mut finder = start(puzzle, None, &marks_of(solution), deadline)?;
    let mut hardest_wanted = None;
    // The rating of each other step, and the cell of its first conclusion.
    let mut others = Vec::new();
    while !finder.position.is_solved() {
        let found = finder.simplest()?;
        if found.is_empty() {
            // Search is slow, so a digit from the solution takes its place.
            let open = finder
                .theory
                .candidates()
                .grid
                .of_grid(solution)
                .find(|&lit| finder.position.is_open(lit));
            let lit = open.expect("the puzzle is not solved");
            others.push((Rating::HIGHEST, finder.theory.candidate(lit).0));
            finder.position.learn(&finder.theory, lit);
            continue;
        }
        let deduction = merged(&finder.theory, found);
        if technique::of(&finder.theory, &finder.position, &deduction) == Some(wanted) {
            hardest_wanted = hardest_wanted.max(Some(deduction.rating));
        } else {
            others.push((deduction.rating, finder.theory.candidate(deduction.conclusions[0]).0));
        }
        finder.apply(&deduction);
    }
    let Some(bar) = hardest_wanted else { return Ok(Practice::Lacks) };
    // The last of the harder steps is the least likely to take the wanted one with it.
    Ok(match others.iter().rfind(|&&(rating, _)| rating > bar) {
        Some(&(_, cell)) => Practice::TooHard(cell),
        None => Practice::Suits,
    })
}

/// Makes one step of the first deduction. If it is a rule or a chain, it absorbs the others that
/// have the same main premises. Removals that follow directly from a placement are dropped.
pub(super) fn merged(theory: &Theory, mut found: Vec<Deduction>) -> Deduction {
    let says = |deduction: &Deduction| {
        Vec::from_iter(deduction.main.iter().map(|&id| theory.premise(id).says))
    };
    let mut first = found.remove(0);
    let own = says(&first);
    if let Argument::Rule | Argument::Chain(_) = first.argument {
        for other in found.into_iter().filter(|other| says(other) == own) {
            first.conclusions.extend(other.conclusions);
            first.main.extend(other.main);
            first.links.extend(other.links);
        }
        first.main.sort();
        first.main.dedup();
        first.links.sort();
        first.links.dedup();
    }
    let placed = first.conclusions.iter().copied().filter(|lit| lit.is_positive());
    let rubbed_out: Vec<Lit> =
        placed.flat_map(|lit| theory.rivals(lit)).map(|(_, rival)| !rival).collect();
    first.conclusions.retain(|lit| !rubbed_out.contains(lit));
    first.conclusions.sort();
    first.conclusions.dedup();
    first
}
