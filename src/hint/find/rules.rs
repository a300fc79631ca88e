//! Finds what follows from a single variant rule or derived sum, given the candidates left in its
//! cells.
//!
//! For example, a cage of two cells that adds up to 3 rules out every digit but 1 and 2. The rule's
//! clauses are copied into an [`Excerpt`], which is asked about each open candidate, so no kind of
//! rule needs code of its own.

use crate::{
    hint::{
        deduction::{Argument, Deduction},
        excerpt::Excerpt,
        position::Position,
        rating::Rating,
        theory::{Premise, PremiseId, Role, Says, Theory},
    },
    puzzle::House,
    sat::{Deadline, Lit, Stop},
};

/// How much work the SAT solver may do on one rule. It is measured in bytes of proof, which unlike
/// time is the same on every run.
const EFFORT: usize = 1 << 20;

/// How hard to look at a rule.
#[derive(Clone, Copy)]
pub enum Depth {
    /// Unit propagation on the rule's clauses.
    Propagation,
    /// Finds what holds in every way of filling the rule's cells without repeating a digit in a
    /// house. This is tried only if at most this many of them are empty.
    Combinations(usize),
}

/// A premise with its cached conclusions, which are worked out again when its cells lose a
/// candidate.
struct Watched {
    id: PremiseId,
    /// Every candidate of its cells.
    candidates: Vec<Lit>,
    /// The cache, one entry for each depth: how many candidates were open last time, and what
    /// followed.
    seen: [Option<(usize, Vec<Lit>)>; 2],
}

pub struct Rules {
    watched: Vec<Watched>,
}

impl Rules {
    pub fn of(theory: &Theory) -> Self {
        if !theory.is_variant {
            return Self { watched: Vec::new() };
        }
        let variables = theory.candidates();
        // A rule that only makes two cells differ is skipped. It implies nothing until one is
        // filled, and `Position::learn` then removes the other's candidate.
        let is_telling = |premise: &Premise| {
            premise.cells.len() > 2
                || premise.constraints.iter().any(|&id| theory.role(id) != Role::Weak)
        };
        let watched =
            theory.premises().filter(|(_, premise)| premise.is_variant() && is_telling(premise));
        let watch = |(id, premise): (PremiseId, &Premise)| {
            let candidates =
                premise.cells.iter().flat_map(|&cell| variables.of_cell(cell)).collect();
            Watched { id, candidates, seen: [None, None] }
        };
        Self { watched: watched.map(watch).collect() }
    }

    /// One deduction for each derived sum (if `is_derived`) or each variant rule (if not) that
    /// yields something new.
    pub fn find(
        &mut self,
        theory: &Theory,
        position: &Position,
        (is_derived, depth): (bool, Depth),
        rating: Rating,
        deadline: &Deadline,
    ) -> Result<Vec<Deduction>, Stop> {
        let mut found = Vec::new();
        for Watched { id, candidates, seen } in &mut self.watched {
            let premise = theory.premise(*id);
            let empty_cells =
                premise.cells.len() - candidates.iter().filter(|&&lit| position.knows(lit)).count();
            let (seen, houses) = match depth {
                _ if empty_cells == 0 || matches!(premise.says, Says::Sum(_)) != is_derived => {
                    continue;
                }
                Depth::Combinations(most) if empty_cells > most => continue,
                Depth::Combinations(_) => (&mut seen[1], &theory.houses[..]),
                Depth::Propagation => (&mut seen[0], &[][..]),
            };
            let links = || {
                let shared = |house: &&House| {
                    premise.cells.iter().filter(|cell| house.cells.contains(cell)).count() > 1
                };
                let crossed = houses.iter().filter(shared);
                crossed.map(|house| theory.that(Says::NoRepeats(house.name))).collect::<Vec<_>>()
            };
            let open = candidates.iter().filter(|&&lit| position.is_open(lit));
            let open_count = open.clone().count();
            if seen.as_ref().is_none_or(|(count, _)| *count != open_count) {
                let premises = theory.with_cells(&[&[*id], &links()[..]].concat());
                let excerpt = Excerpt::new(theory, &premises, &[], deadline);
                let facts = Vec::from_iter(position.facts(candidates.iter().copied()));
                let questions = Vec::from_iter(open.flat_map(|&lit| [lit, !lit]));
                let conclusions = match depth {
                    Depth::Propagation => excerpt.propagated(&facts, &questions),
                    // A rule that takes longer than this is not a simple step.
                    Depth::Combinations(_) => {
                        excerpt.implied(&facts, &questions, EFFORT).unwrap_or_default()
                    }
                };
                deadline.check()?;
                *seen = Some((open_count, conclusions));
            }
            if let Some((_, conclusions)) = seen
                && !conclusions.is_empty()
            {
                let conclusions = conclusions.clone();
                found.push(Deduction {
                    rating,
                    conclusions,
                    main: vec![*id],
                    links: links(),
                    argument: Argument::Rule,
                });
            }
        }
        // A player looks first for a digit to place, and then at the smallest rule.
        found.sort_by_key(|deduction| {
            let places = deduction.conclusions.iter().any(|lit| lit.is_positive());
            (!places, theory.premise(deduction.main[0]).cells.len())
        });
        Ok(found)
    }
}
