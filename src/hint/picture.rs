//! Decides what the picture of a step highlights.
//!
//! A deduction and its position go in, and [`Notes`] come out: the cells to shade, the candidates
//! to colour and the arrows of a chain. The drawing itself is left to `draw`.

use super::{
    citation::Citation,
    deduction::{Argument, Deduction},
    position::Position,
    theory::{Role, Theory},
};
use crate::{
    draw::{Emphasis, Notes},
    puzzle::Cell,
    sat::Lit,
};

/// The highlights of a step, as yet without a caption.
pub fn notes(
    theory: &Theory,
    position: &Position,
    deduction: &Deduction,
    citation: &Citation,
) -> Notes {
    let main = citation.central(theory, deduction).into_iter().map(|id| theory.premise(id));
    let filled = citation
        .facts
        .iter()
        .filter(|fact| fact.is_positive())
        .map(|&fact| theory.candidate(fact).0);
    let used: Vec<Lit> = match &deduction.argument {
        Argument::Pigeonhole => {
            main.clone().flat_map(|premise| theory.lits(premise.constraints[0])).copied().collect()
        }
        Argument::Chain(chain) => chain.implied.iter().map(|&(lit, _)| lit).collect(),
        _ => Vec::new(),
    };
    let is_candidate = |lit: &Lit| theory.candidates().candidate(lit.var()).is_some();
    let mut emphasised = Vec::new();
    for lit in used.into_iter().filter(|lit| is_candidate(lit) && position.is_open(*lit)) {
        let emphasis = if lit.is_positive() { Emphasis::True } else { Emphasis::False };
        emphasised.push((theory.candidate(lit), emphasis));
    }
    for &lit in &deduction.conclusions {
        let emphasis = if lit.is_positive() { Emphasis::Placed } else { Emphasis::Removed };
        emphasised.push((theory.candidate(lit), emphasis));
    }
    let mut path = Vec::new();
    if let Argument::Chain(chain) = &deduction.argument
        && chain.is_linear
        && chain
            .implied
            .iter()
            .all(|&(lit, id)| is_candidate(&lit) && theory.role(id) != Role::Inner)
    {
        // Each literal of such a chain follows from the latest one before it that shares its
        // constraint.
        let lits = Vec::from_iter(
            [chain.supposed].into_iter().chain(chain.implied.iter().map(|&(lit, _)| lit)),
        );
        for (count, &(lit, id)) in (1..).zip(&chain.implied) {
            let is_cause = |cause: &&Lit| {
                theory.lits(id).contains(&cause.var().positive())
                    && cause.is_positive() != lit.is_positive()
            };
            if let Some(&cause) = lits[..count].iter().rfind(is_cause) {
                path.push([theory.candidate(cause), theory.candidate(lit)]);
            }
        }
    }
    // Extra cells lie outside the grid, and are not drawn.
    emphasised.retain(|((cell, _), _)| cell.layer().is_none());
    path.retain(|ends: &[(Cell, _); 2]| ends.iter().all(|(cell, _)| cell.layer().is_none()));
    Notes {
        filled: theory.candidates().grid.grid(|lit| position.knows(lit)),
        marks: theory.candidates().grid.marks(|lit| !position.knows(!lit)),
        shaded: main
            .flat_map(|premise| premise.cells.iter().copied())
            .chain(filled)
            .filter(|cell| cell.layer().is_none())
            .collect(),
        emphasised,
        arrows: path,
        caption: String::new(),
    }
}
