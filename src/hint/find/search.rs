//! Finds a small set of rules and houses that together rule out a candidate.
//!
//! Finding the smallest would take far too long. So the SAT solver refutes many candidates, each
//! refutation names the *grounds* that it used, and the most promising of these *leads* are shrunk
//! until nothing can go. A lead stays true as the position goes on, so the leads are kept, and new
//! ones are sought only when the best is larger than the steps so far.
//!
//! That much work is wasted where every step is too large for a person. There the search is hasty,
//! until it happens on a small step again.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    chains::{self, NEVER, Prover},
    remainder::Remainder,
};
use crate::{
    hint::{
        bench::{Bench, Draft, Goal, Pace, Part},
        deduction::{Argument, Deduction},
        grounds::Grounds,
        position::Position,
        rating::Rating,
        theory::{Says, Theory},
    },
    sat::{Deadline, Lit, Propagator, Stop},
};

/// A step that cites no more than this is taken without a look for a smaller one.
const SMALL: usize = 7;
/// A step that cites more than this is taken only after a long look.
const LARGE: usize = 15;
/// How many leads are shrunk at a time.
const SHRUNK: usize = 4;
/// How many more batches of them a long look takes.
const FURTHER_BATCHES: usize = 5;
/// Once a step has been found and so many bytes of proof are spent, no smaller one is sought.
const EFFORT_PER_STEP: usize = 1 << 24;
/// How many candidates are refuted in one look for leads.
const MOST_REFUTED: usize = 250;
const REFUTED_IN_HASTE: usize = 4;
/// The effort on each candidate, in bytes of proof, and how many candidates may be too hard for it.
/// The next round is only for when one has found nothing. If the last fails too, we give up.
const ROUNDS: [(usize, usize); 4] = [(1 << 18, 4), (1 << 21, 4), (1 << 24, 3), (1 << 28, 1)];

/// The position in which a step is wanted.
pub struct Scene<'a> {
    pub theory: &'a Theory,
    pub position: &'a Position,
    pub open: &'a Remainder,
    pub false_candidates: &'a [Lit],
    pub deadline: &'a Deadline,
}

/// Some grounds, by their indices, that rule out a candidate.
struct Lead {
    supposed: Lit,
    grounds: Vec<usize>,
    /// Whether it has been shrunk in the present position.
    is_shrunk: bool,
}

/// A lead with the facts that it needs, on a bench that has nothing else.
struct Proof {
    supposed: Lit,
    bench: Bench,
    parts: Vec<Part>,
    needed: Vec<usize>,
    /// How many lines it takes to cite.
    citations: usize,
}

pub struct Search {
    grounds: Grounds,
    leads: Vec<Lead>,
    /// A step that cites no more than this is good enough.
    bar: usize,
    pace: Pace,
    /// Whether a step may be small at all. If not, the pace stays hasty.
    may_be_small: bool,
}

impl Search {
    pub fn new(theory: &Theory, may_be_small: bool) -> Self {
        let pace = if may_be_small { Pace::Thorough } else { Pace::Hasty };
        Self { grounds: Grounds::of(theory), leads: Vec::new(), bar: SMALL, pace, may_be_small }
    }

    /// A step that is rated by its size.
    pub fn find(&mut self, scene: &Scene<'_>) -> Result<Deduction, Stop> {
        self.leads.retain(|lead| scene.position.is_open(lead.supposed));
        for lead in &mut self.leads {
            lead.is_shrunk = false;
        }
        if self.may_be_small {
            self.add_chains(scene)?;
        }
        let mut bench = self.bench_of_position(scene);
        let best = match self.pace {
            Pace::Thorough => self.smallest_proof(&mut bench, scene)?,
            Pace::Hasty => self.first_proof(&mut bench, scene)?,
        };
        let proof = best.ok_or(Stop::OutOfEffort)?;
        self.bar = self.bar.max(proof.citations.min(LARGE));
        if Rating::of_citations(proof.citations) >= Rating::SEARCH {
            self.pace = Pace::Hasty;
        } else if self.may_be_small && proof.citations <= LARGE {
            self.pace = Pace::Thorough;
        }
        proof.into_deduction(scene, self.pace)
    }

    fn smallest_proof(
        &mut self,
        bench: &mut Bench,
        scene: &Scene<'_>,
    ) -> Result<Option<Proof>, Stop> {
        let mut best = None;
        self.improve(&mut best, bench, scene)?;
        let is_above =
            |best: &Option<Proof>, bar| best.as_ref().is_none_or(|own| own.citations > bar);
        if is_above(&best, self.bar) {
            self.add_refutations(bench, scene)?;
            self.improve(&mut best, bench, scene)?;
        }
        for _ in 0..FURTHER_BATCHES {
            if is_above(&best, LARGE) {
                self.improve(&mut best, bench, scene)?;
            }
        }
        Ok(best)
    }

    fn first_proof(&mut self, bench: &mut Bench, scene: &Scene<'_>) -> Result<Option<Proof>, Stop> {
        let mut best = None;
        // A lead from an earlier position says little of how hard its candidate is now.
        self.add_refutations(bench, scene)?;
        self.improve(&mut best, bench, scene)?;
        Ok(best)
    }

    /// A bench with a part for each ground, on which all that is known holds.
    fn bench_of_position(&self, Scene { theory, open, deadline, .. }: &Scene<'_>) -> Bench {
        let mut draft = Draft::new(self.grounds.len());
        for ((_, constraint), &original) in open.cnf.constraints().zip(&open.originals) {
            draft.add(constraint, self.grounds.index_of(theory.owner(original)));
        }
        draft.finish(&[], deadline)
    }

    /// Keeps a lead, unless its candidate has a smaller one.
    fn offer(&mut self, supposed: Lit, grounds: Vec<usize>) {
        let lead = Lead { supposed, grounds, is_shrunk: false };
        match self.leads.iter_mut().find(|own| own.supposed == supposed) {
            Some(own) if self.grounds.lines(&own.grounds) <= self.grounds.lines(&lead.grounds) => {}
            Some(own) => *own = lead,
            None => self.leads.push(lead),
        }
    }

    /// Takes leads from unit propagation, which finds the shortest chains quickly.
    fn add_chains(&mut self, scene: &Scene<'_>) -> Result<(), Stop> {
        let Scene { theory, open, .. } = scene;
        let roles = chains::roles(theory, open, |_, _| true);
        let mut prover = Prover::new(theory, open, &roles, 1);
        for &supposed in scene.false_candidates {
            scene.deadline.check()?;
            if let Some((_, chain)) = prover.refute(supposed, NEVER - 1) {
                let used = chain.implied.iter().map(|&(_, id)| id).chain([chain.broken]);
                let grounds = used.filter_map(|id| self.grounds.index_of(theory.owner(id)));
                self.offer(supposed, Vec::from_iter(BTreeSet::from_iter(grounds)));
            }
        }
        Ok(())
    }

    /// Takes leads from the SAT solver's refutations.
    fn add_refutations(&mut self, bench: &mut Bench, scene: &Scene<'_>) -> Result<(), Stop> {
        let all = Vec::from_iter(0..self.grounds.len());
        let candidates = most_telling(scene.open, scene.false_candidates);
        for (round, (effort, mut patience)) in ROUNDS.into_iter().enumerate() {
            let wanted = match (round, self.pace) {
                (0, Pace::Thorough) => MOST_REFUTED,
                (0, Pace::Hasty) => REFUTED_IN_HASTE,
                _ => 1,
            };
            let mut refuted = 0;
            for &supposed in &candidates {
                match bench.core(Goal::Refute(supposed), &all, effort) {
                    Ok(core) => {
                        let core = core.expect("the candidate is in no solution");
                        let is_sound = matches!(
                            bench.core(Goal::Refute(supposed), &core, effort),
                            Ok(Some(_))
                        );
                        self.offer(supposed, if is_sound { core } else { all.clone() });
                        refuted += 1;
                    }
                    Err(Stop::OutOfEffort) => patience -= 1,
                    Err(stop) => return Err(stop),
                }
                let has_enough =
                    refuted == wanted || (refuted > 0 && bench.spent() > EFFORT_PER_STEP / 2);
                if patience == 0 || has_enough {
                    break;
                }
            }
            if !self.leads.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Shrinks the smallest of the leads that are left, and keeps the best proof.
    fn improve(
        &mut self,
        best: &mut Option<Proof>,
        bench: &mut Bench,
        scene: &Scene<'_>,
    ) -> Result<(), Stop> {
        let &mut Self { ref grounds, ref mut leads, pace, .. } = self;
        leads.sort_by_cached_key(|lead| (grounds.lines(&lead.grounds), lead.supposed));
        // Leads with the same grounds mostly come to the same step.
        let mut seen = BTreeSet::new();
        let fresh =
            leads.iter_mut().filter(|lead| seen.insert(lead.grounds.clone()) && !lead.is_shrunk);
        let batch = if pace == Pace::Thorough { SHRUNK } else { 1 };
        for lead in fresh.take(batch) {
            if best.is_some() && bench.spent() > EFFORT_PER_STEP {
                break;
            }
            lead.is_shrunk = true;
            lead.grounds = bench.shrink(Goal::Refute(lead.supposed), lead.grounds.clone(), pace)?;
            let to_beat = best.as_ref().map_or(usize::MAX, |proof| proof.citations);
            // One line is for the cells, and there is mostly a fact too.
            if grounds.lines(&lead.grounds) + 2 < to_beat {
                let proof = Proof::of(lead, grounds, scene, pace)?;
                if proof.citations < to_beat {
                    *best = Some(proof);
                }
            }
        }
        Ok(())
    }
}

impl Proof {
    /// Finds the cells of which the lead needs to know something.
    fn of(lead: &Lead, grounds: &Grounds, scene: &Scene<'_>, pace: Pace) -> Result<Self, Stop> {
        let Scene { theory, position, deadline, .. } = scene;
        let premises =
            Vec::from_iter(lead.grounds.iter().flat_map(|&index| grounds.premises(index)).copied());
        let cells = BTreeSet::from_iter(premises.iter().flat_map(|&id| &theory.premise(id).cells));
        let mut parts = Vec::new();
        for &&cell in &cells {
            let mut facts = Vec::from_iter(position.facts(theory.candidates().of_cell(cell)));
            if let Some(&placed) = facts.iter().find(|fact| fact.is_positive()) {
                facts = vec![placed];
            }
            if !facts.is_empty() {
                parts.push(Part::of_facts(&facts));
            }
        }
        // The cells of which least is known are the first to go.
        let is_placed = |part: &Part| part.facts[0].is_positive();
        parts.sort_by_key(|part| (is_placed(part), part.facts.len()));
        let cell_parts = parts.len();
        parts.extend(lead.grounds.iter().map(|&index| Part::of_premises(grounds.premises(index))));

        let mut draft = Draft::new(parts.len());
        draft.add_parts(theory, &parts);
        for &cell in cells {
            draft.add_premise(theory, theory.that(Says::Cell(cell)), None);
        }
        let mut bench = draft.finish(&[], deadline);
        let all = Vec::from_iter(0..parts.len());
        let needed = bench.shrink(Goal::Refute(lead.supposed), all, pace)?;

        // Cells that lack the same digits are cited in one line.
        let line_of = |&index: &usize| {
            let Part { facts, .. } = &parts[index];
            let digits = Vec::from_iter(facts.iter().map(|&fact| theory.candidate(fact).1));
            (digits, facts[0].is_positive().then_some(facts[0]))
        };
        let (of_cells, of_grounds) =
            needed.split_at(needed.partition_point(|&index| index < cell_parts));
        let kept_grounds =
            Vec::from_iter(of_grounds.iter().map(|index| lead.grounds[index - cell_parts]));
        let fact_lines = BTreeSet::from_iter(of_cells.iter().map(line_of)).len();
        let citations = grounds.lines(&kept_grounds) + 1 + fact_lines;
        Ok(Self { supposed: lead.supposed, bench, parts, needed, citations })
    }

    /// The step, with every candidate that the same premises and facts rule out.
    fn into_deduction(mut self, scene: &Scene<'_>, pace: Pace) -> Result<Deduction, Stop> {
        let mut conclusions = vec![!self.supposed];
        let others = self.bench.ruled_out(&self.needed, scene.false_candidates, pace)?;
        conclusions.extend(others.into_iter().filter(|&lit| lit != self.supposed).map(|lit| !lit));
        let parts = self.needed.iter().map(|&index| &self.parts[index]);
        Ok(Deduction {
            rating: Rating::of_citations(self.citations),
            conclusions,
            main: parts.clone().flat_map(|part| &part.premises).copied().collect(),
            links: Vec::new(),
            argument: Argument::Search(parts.flat_map(|part| &part.facts).copied().collect()),
        })
    }
}

/// Sorts the candidates by how many literals unit propagation derives from each, the most first.
/// Those tend to be the quickest to refute.
fn most_telling(open: &Remainder, candidates: &[Lit]) -> Vec<Lit> {
    let mut state = Propagator::of(open.cnf.clone());
    let mut reaches = Vec::new();
    for &lit in candidates {
        let reach = state.assume(lit).map_or(usize::MAX, |()| state.trail().len());
        state.undo_to(0);
        reaches.push((Reverse(reach), lit));
    }
    reaches.sort();
    reaches.into_iter().map(|(_, lit)| lit).collect()
}
