//! Puts a step into English.
//!
//! A deduction and its citation go in. Out come a sentence or two, such as "Only one place is left
//! for 2 in box 1, so r2c1 is 2", and a list of all the rules and facts that the step relies on.

use std::collections::{BTreeMap, HashSet};

use super::{
    citation::Citation,
    deduction::{Argument, Chain, Deduction},
    position::Position,
    technique::Technique,
    theory::{PremiseId, Role, Says, Theory},
};
use crate::{
    draw::{counted, listed},
    encode::Source,
    puzzle::{Cell, Digits, Puzzle, Symbols},
    sat::{ConstraintId, Lit},
};

/// The most links of a chain that a sentence spells out.
const MOST_LINKS: usize = 14;
/// The most facts that a sentence lists. With more, it refers to the remaining candidates as a
/// whole.
pub const MOST_FACTS: usize = 4;

pub struct Words<'a> {
    pub theory: &'a Theory,
    pub position: &'a Position,
    pub puzzle: &'a Puzzle,
    pub symbols: &'a Symbols,
}

impl Words<'_> {
    pub fn text(
        &self,
        deduction: &Deduction,
        citation: &Citation,
        technique: Option<Technique>,
    ) -> String {
        let Deduction { main, links, conclusions, argument, .. } = deduction;
        let so = listed(self.statements(conclusions, "cannot be"), "and");
        match argument {
            &Argument::Single(clause) => self.single(clause, &so, &citation.facts),
            Argument::Chain(_)
                if matches!(technique, Some(Technique::Pointing | Technique::Claiming)) =>
            {
                self.confined(main, links, &so)
            }
            Argument::Pigeonhole => self.confined(main, links, &so),
            Argument::Chain(chain) => {
                let others = Vec::from_iter(
                    conclusions.iter().copied().filter(|&lit| lit != !chain.supposed),
                );
                let others = listed(self.statements(&others, "cannot be"), "and");
                let alike =
                    if others.is_empty() { others } else { format!(", and likewise {others}") };
                let refuted = self.statements(&[!chain.supposed], "cannot be").concat();
                format!("{} So {refuted}{alike}.", self.chain(chain))
            }
            Argument::Rule => self.rule(main[0], citation, &so),
            Argument::Search(_) => unreachable!("a search is told by cases"),
        }
    }

    fn single(&self, clause: ConstraintId, so: &str, facts: &[Lit]) -> String {
        let owner = self.theory.owner(clause);
        let (_, digit) = self.theory.candidate(self.theory.lits(clause)[0]);
        let (placed, lost): (Vec<Lit>, Vec<Lit>) =
            facts.iter().partition(|fact| fact.is_positive());
        let placed = placed.iter().map(|&fact| self.theory.candidate(fact));
        let (reason, mut blockers) = match self.theory.premise(owner).says {
            Says::Cell(cell) => {
                (format!("Only one digit is left for {cell}"), Vec::from_iter(placed))
            }
            _ => (
                format!(
                    "Only one place is left for {} in {}",
                    self.symbols.spell(digit),
                    self.subject(owner)
                ),
                placed.filter(|&(_, own)| own == digit).collect(),
            ),
        };
        blockers.sort_by_key(|&(_, digit)| digit);
        let mut causes: Vec<String> = blockers
            .into_iter()
            .map(|(cell, digit)| format!("{cell}={}", self.symbols.spell(digit)))
            .collect();
        if !lost.is_empty() {
            causes.push("candidates removed before".to_owned());
        }
        let rest = if causes.is_empty() {
            String::new()
        } else {
            format!(" The others are ruled out by {}.", listed(causes, "and"))
        };
        format!("{reason}, so {so}.{rest}")
    }

    /// The sentence for locked candidates, subsets and fish, which all say that some digits are
    /// confined to some places.
    fn confined(&self, bases: &[PremiseId], covers: &[PremiseId], so: &str) -> String {
        let clauses =
            bases.iter().flat_map(|&id| self.theory.lits(self.theory.premise(id).constraints[0]));
        let digits: Digits = clauses
            .filter(|&&lit| self.position.is_open(lit))
            .map(|&lit| self.theory.candidate(lit).1)
            .collect();
        let subjects_of = |premises: &[PremiseId]| {
            let mut subjects: Vec<String> = premises.iter().map(|&id| self.subject(id)).collect();
            subjects.dedup();
            listed(subjects, "and")
        };
        let these = subjects_of(bases);
        let those = subjects_of(covers);
        let fit = if digits.len() == 1 { "fits" } else { "fit" };
        let digits = listed(digits.iter().map(|digit| self.symbols.spell(digit)), "and");
        match self.theory.premise(bases[0]).says {
            Says::Cell(_) => {
                format!("In {those}, {these} have only {digits} left between them. So {so}.")
            }
            _ => format!("In {these}, {digits} {fit} only in {those}. So {so}."),
        }
    }

    fn rule(&self, id: PremiseId, citation: &Citation, so: &str) -> String {
        let facts = self.statements(&citation.facts, "is not");
        let houses = citation
            .premises
            .iter()
            .filter(|&&id| matches!(self.theory.premise(id).says, Says::NoRepeats(_)));
        let houses = listed(houses.map(|&id| self.subject(id)), "or");
        let mut reasons = if facts.len() > MOST_FACTS {
            vec!["its cells have only the candidates that are left".to_owned()]
        } else {
            facts
        };
        if !houses.is_empty() {
            reasons.push(format!("no digit repeats in {houses}"));
        }
        let since = if reasons.is_empty() {
            String::new()
        } else {
            format!(", since {}", listed(reasons, "and"))
        };
        match self.theory.premise(id).says {
            Says::Sum(index) => {
                let sources = &self.theory.formula.derived_sum(index).sources;
                let houses = sources.iter().filter_map(|source| {
                    if let Source::House(house) = source { Some(house.to_string()) } else { None }
                });
                let rules =
                    sources.iter().filter(|source| matches!(source, Source::Rule(_))).count();
                let totals = listed(houses.chain([counted(rules, "rule")]), "and");
                format!(
                    "The totals of {totals} give {}. So {so}{since}.",
                    self.theory.formula.derived_sum(index).equation
                )
            }
            _ => format!("{} means that {so}{since}.", self.subject(id).replacen("the", "The", 1)),
        }
    }

    fn chain(&self, chain: &Chain) -> String {
        let theory = self.theory;
        let is_told = |&&(lit, id): &&(Lit, ConstraintId)| {
            theory.role(id) != Role::Weak && theory.candidates().candidate(lit.var()).is_some()
        };
        let told = Vec::from_iter(chain.implied.iter().filter(is_told));
        let runs = told.chunk_by(|a, b| theory.owner(a.1) == theory.owner(b.1));
        let link = |run: &[&(Lit, ConstraintId)]| {
            let owner = theory.owner(run[0].1);
            let lits = Vec::from_iter(run.iter().map(|&&(lit, _)| lit));
            let why = match (theory.premise(owner).says, theory.role(run[0].1)) {
                (Says::Cell(_), _) => "its last digit".to_owned(),
                (_, Role::Strong) => format!("last place in {}", self.subject(owner)),
                _ => format!("by {}", self.subject(owner)),
            };
            format!("{} ({why})", listed(self.statements(&lits, "is not"), "and"))
        };
        let mut links: Vec<String> = runs.map(link).collect();
        if links.len() > MOST_LINKS {
            let rest = links.split_off(MOST_LINKS - 2).len();
            links.push(format!("{rest} more links follow"));
        }
        let broken = theory.owner(chain.broken);
        links.push(match (theory.premise(broken).says, theory.role(chain.broken)) {
            (Says::Cell(cell), _) => format!("{cell} has no digit left"),
            (_, Role::Strong) => {
                let (_, digit) = theory.candidate(theory.lits(chain.broken)[0]);
                format!("{} has no place in {}", self.symbols.spell(digit), self.subject(broken))
            }
            _ => format!("{} cannot hold", self.subject(broken)),
        });
        format!(
            "If {}, then {}.",
            self.statements(&[chain.supposed], "").concat(),
            listed(links, "and")
        )
    }

    /// What a premise is about, in few words.
    pub fn subject(&self, id: PremiseId) -> String {
        match self.theory.premise(id).says {
            Says::Cell(cell) => cell.to_string(),
            Says::Has(house, _) | Says::NoRepeats(house) => house.to_string(),
            Says::Rule(index) => self.puzzle.rules()[index].short_name(),
            Says::Sum(index) => self.theory.formula.derived_sum(index).equation.to_string(),
        }
    }

    /// Puts literals into words: `r1c1 is 5` for a positive one, and `r1c2 and r1c3 are not 3 or 4`
    /// for cells that lack the same digits. `denial` is the verb for those, such as "is not" or
    /// "cannot be".
    pub fn statements(&self, lits: &[Lit], denial: &str) -> Vec<String> {
        let mut statements = Vec::new();
        let mut lacking = BTreeMap::<Cell, Digits>::new();
        for &lit in lits {
            let (cell, digit) = self.theory.candidate(lit);
            if lit.is_positive() {
                statements
                    .push(format!("{cell} is {}", self.symbols.for_cells([cell]).spell(digit)));
            } else {
                lacking.entry(cell).or_default().insert(digit);
            }
        }
        while let Some((_, &digits)) = lacking.first_key_value() {
            let cells = Vec::from_iter(
                lacking.iter().filter(|(_, own)| **own == digits).map(|(cell, _)| *cell),
            );
            lacking.retain(|_, own| *own != digits);
            let denial =
                if cells.len() > 1 { denial.replace("is ", "are ") } else { denial.to_owned() };
            let symbols = self.symbols.for_cells(cells.iter().copied());
            let digits = listed(digits.iter().map(|digit| symbols.spell(digit)), "or");
            statements.push(format!("{} {denial} {digits}", listed(cells, "and")));
        }
        statements
    }

    /// Everything that is cited: the variant rules as their lines, then the other premises, then
    /// the facts.
    pub fn because(&self, citation: &Citation) -> Vec<String> {
        let mut lines = Vec::new();
        let mut cells = Vec::new();
        let rule = |index: usize| self.puzzle.rules()[index].to_string();
        let (variant, classic): (Vec<_>, Vec<_>) = citation
            .premises
            .iter()
            .map(|&id| self.theory.premise(id))
            .partition(|premise| premise.is_variant());
        let is_cited = |says| classic.iter().any(|premise| premise.says == says);
        let digits = self.puzzle.shape().all_digits();
        let is_full = |house| digits.iter().all(|digit| is_cited(Says::Has(house, digit)));
        for premise in variant.iter().chain(&classic) {
            match premise.says {
                Says::Has(house, _) | Says::NoRepeats(house) if is_full(house) => {
                    let once = if is_cited(Says::NoRepeats(house)) { " once" } else { "" };
                    lines.push(format!("{house} holds each digit{once}"));
                }
                Says::Cell(cell) => cells.push(cell),
                Says::Has(house, digit) => {
                    lines.push(format!("{house} has {}", self.symbols.spell(digit)))
                }
                Says::NoRepeats(house) => lines.push(format!("no digit repeats in {house}")),
                Says::Rule(index) => lines.push(rule(index)),
                Says::Sum(index) => {
                    lines.extend(self.theory.formula.derived_sum(index).sources.iter().map(
                        |&source| match source {
                            Source::House(house) => {
                                format!("{house} adds up to {}", self.puzzle.shape().house_total())
                            }
                            Source::Rule(index) => rule(index),
                        },
                    ));
                    lines.push(format!(
                        "these totals give {}",
                        self.theory.formula.derived_sum(index).equation
                    ));
                }
            }
        }
        let mut seen = HashSet::new();
        lines.retain(|line| seen.insert(line.clone()));
        if !cells.is_empty() {
            let each = if cells.len() > 1 { "each of " } else { "" };
            lines.push(format!("{each}{} holds exactly one digit", listed(cells, "and")));
        }
        lines.extend(self.statements(&citation.facts, "is not"));
        lines
    }
}
