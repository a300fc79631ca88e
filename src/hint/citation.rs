//! Works out what a step must cite: the premises, and the facts about the position, from which it
//! follows.
//!
//! A deduction goes in, and a [`Citation`] comes out, trimmed of much that the argument does not
//! need. A *fact* is a literal that is already known, such as "r1c1 is 5" or "r2c3 is not 4". A SAT
//! solver that sees only the citation can then confirm the step.

use std::collections::BTreeSet;

use super::{
    bench::{Bench, Goal, Pace, Part},
    deduction::{Argument, Deduction},
    excerpt::Excerpt,
    position::Position,
    rating::Rating,
    theory::{PremiseId, Role, Says, Theory},
};
use crate::sat::{ConstraintId, Deadline, Lit, Stop};

pub struct Citation {
    pub premises: Vec<PremiseId>,
    /// The known literals that the step uses, in reading order of their cells.
    pub facts: Vec<Lit>,
}

impl Citation {
    pub fn of(
        theory: &Theory,
        position: &Position,
        deduction: &Deduction,
        deadline: &Deadline,
    ) -> Result<Self, Stop> {
        let Deduction { main, links, conclusions, argument, .. } = deduction;
        if let &Argument::Single(clause) = argument {
            return Ok(Self::of_single(theory, position, clause));
        }
        if let Argument::Search(facts) = argument {
            return Self::of_search(theory, deduction, facts, deadline);
        }
        let clauses =
            theory.with_cells(main).into_iter().flat_map(|id| &theory.premise(id).constraints);
        let named =
            clauses.filter(|&&id| theory.role(id) != Role::Weak).flat_map(|&id| theory.lits(id));
        let premises = theory.with_cells(&[&main[..], links].concat());
        let mut facts = BTreeSet::from_iter(position.facts(named.copied()));
        // For a filled cell it is enough to cite its digit, and not also the digits that it lacks.
        let filled = Vec::from_iter(
            facts.iter().filter(|fact| fact.is_positive()).map(|&fact| theory.candidate(fact).0),
        );
        facts.retain(|&fact| {
            let (cell, _) = theory.candidate(fact);
            fact.is_positive()
                || !filled.contains(&cell)
                || !premises.contains(&theory.that(Says::Cell(cell)))
        });
        if let Argument::Pigeonhole = argument {
            // The argument needs the bases' candidates to lie inside the covers (see
            // `find::pigeonhole`). So it does not matter that one inside a cover has been removed,
            // and that fact is not cited.
            let is_base = |lit| {
                main.iter().any(|&id| theory.lits(theory.premise(id).constraints[0]).contains(&lit))
            };
            let is_cover = |(id, rival)| {
                links.contains(&theory.owner(id)) && position.is_open(rival) && is_base(rival)
            };
            facts.retain(|&fact| !theory.rivals(!fact).any(is_cover));
        }
        let mut citation = Self { premises, facts: Vec::from_iter(facts) };
        if let Argument::Rule = argument {
            for link in links {
                let premises =
                    citation.premises.iter().copied().filter(|other| other != link).collect();
                let shorter = Self { premises, facts: citation.facts.clone() };
                if shorter.implies(theory, conclusions, deadline)? {
                    citation = shorter;
                }
            }
        }
        if main.iter().any(|&id| theory.premise(id).is_variant()) {
            citation.drop_spare_facts(theory, conclusions, deadline)?;
        }
        Ok(citation)
    }

    /// The citation for a step by search. That has shrunk its rules, houses and cells as wholes, so
    /// only parts of them can still go.
    fn of_search(
        theory: &Theory,
        Deduction { main, conclusions, rating, .. }: &Deduction,
        facts: &[Lit],
        deadline: &Deadline,
    ) -> Result<Self, Stop> {
        let says = |id: PremiseId| theory.premise(id).says;
        let cells = main.iter().flat_map(|&id| &theory.premise(id).cells);
        let cells = BTreeSet::from_iter(cells.map(|&cell| theory.that(Says::Cell(cell))));

        // That a house has each digit goes or stays as one, since it is cited in one line.
        let is_same_house = |&a: &PremiseId, &b: &PremiseId| match (says(a), says(b)) {
            (Says::Has(house, _), Says::Has(other, _)) => house == other,
            _ => false,
        };
        let (filled, others): (Vec<PremiseId>, Vec<PremiseId>) =
            main.iter().partition(|&&id| matches!(says(id), Says::Has(..)));
        let mut parts = Vec::from_iter(filled.chunk_by(is_same_house).map(Part::of_premises));
        parts.extend(others.iter().chain(&cells).map(|&id| Part::of_premises(&[id])));
        parts.extend(facts.iter().map(|&fact| Part::of_facts(&[fact])));

        let mut bench = Bench::new(theory, &parts, conclusions, deadline);
        let all = Vec::from_iter(0..parts.len());
        let mut citation = Self { premises: Vec::new(), facts: Vec::new() };
        let pace = if *rating < Rating::SEARCH { Pace::Thorough } else { Pace::Hasty };
        for index in bench.shrink(Goal::Conclusions, all, pace)? {
            citation.premises.extend(&parts[index].premises);
            citation.facts.extend(&parts[index].facts);
        }
        citation.premises.sort();
        citation.facts.sort();
        Ok(citation)
    }

    /// The citation for a single: the filled cells that rule out the clause's other candidates,
    /// chosen greedily so that they are few. A candidate that no filled cell rules out is cited as
    /// already removed.
    fn of_single(theory: &Theory, position: &Position, clause: ConstraintId) -> Self {
        let mut premises = BTreeSet::from([theory.owner(clause)]);
        let mut facts = BTreeSet::new();
        let blockers = |lit| theory.rivals(lit).filter(|&(_, rival)| position.knows(rival));
        let mut ruled_out =
            Vec::from_iter(theory.lits(clause).iter().copied().filter(|&lit| position.knows(!lit)));
        while let Some(lit) = ruled_out.pop() {
            let reach = |&(_, blocker): &(ConstraintId, Lit)| {
                let blocked = ruled_out
                    .iter()
                    .filter(|&&other| blockers(other).any(|(_, rival)| rival == blocker));
                let is_same_cell = theory.candidate(blocker).0 == theory.candidate(lit).0;
                let is_cited = facts.contains(&blocker);
                (is_same_cell, is_cited, blocked.count())
            };
            if let Some((group, blocker)) = blockers(lit).max_by_key(reach) {
                premises.insert(theory.owner(group));
                facts.insert(blocker);
            } else {
                facts.insert(!lit);
            }
        }
        Self { premises: Vec::from_iter(premises), facts: Vec::from_iter(facts) }
    }

    /// Drops what is known of each cell in turn, if the conclusions follow without it.
    fn drop_spare_facts(
        &mut self,
        theory: &Theory,
        conclusions: &[Lit],
        deadline: &Deadline,
    ) -> Result<(), Stop> {
        let excerpt =
            Excerpt::new(theory, &self.premises, &[conclusions, &self.facts].concat(), deadline);
        for cell in BTreeSet::from_iter(self.facts.iter().map(|&fact| theory.candidate(fact).0)) {
            let fewer = Vec::from_iter(
                self.facts.iter().copied().filter(|&fact| theory.candidate(fact).0 != cell),
            );
            if excerpt.implies(&fewer, conclusions)? {
                self.facts = fewer;
            }
        }
        Ok(())
    }

    /// The premises whose cells are at the centre of the step. A search uses few of the cells of
    /// its houses, and cites those.
    pub fn central(&self, theory: &Theory, deduction: &Deduction) -> Vec<PremiseId> {
        if !matches!(deduction.argument, Argument::Search(_)) {
            return deduction.main.clone();
        }
        let is_house = |id| matches!(theory.premise(id).says, Says::Has(..) | Says::NoRepeats(_));
        self.premises.iter().copied().filter(|&id| !is_house(id)).collect()
    }

    /// Whether a fresh solver, given what is cited and nothing else, finds that the conclusions
    /// follow.
    pub fn implies(
        &self,
        theory: &Theory,
        conclusions: &[Lit],
        deadline: &Deadline,
    ) -> Result<bool, Stop> {
        Excerpt::new(theory, &self.premises, &[conclusions, &self.facts].concat(), deadline)
            .implies(&self.facts, conclusions)
    }
}
