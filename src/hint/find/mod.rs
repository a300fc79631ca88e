//! Finds the simplest deductions in a position. It tries singles, then each rung of the [`ladder`] from
//! easy to hard, and stops at the first that yields something.
//!
//! What a rung finds, and its rating, depends only on the position and not on the order of the
//! cells or rules. Knowing more never makes a step harder. So all ways of solving that always take
//! a simplest step have an equally hard hardest step, and a rotated or relabelled copy of a puzzle
//! gets the same rating.
//!
//! That does not hold for [`search`], which keeps the smallest argument that it happens to find. On
//! a classic puzzle it is the last resort, and is rated by the position alone. Where rules do more
//! than make cells differ, it takes the place of the long chains, and is rated by its size.

mod chains;
mod cheapest;
mod ladder;
mod pigeonhole;
mod remainder;
mod rules;
mod screen;
mod search;
mod singles;

use std::sync::Arc;

pub use singles::place_all as place_singles;

use super::{deduction::Deduction, position::Position, rating::Rating, theory::Theory};
use crate::{
    puzzle::Marks,
    sat::{Deadline, Lit, Propagator, Stop},
};
use chains::NEVER;
use cheapest::Hunt;
use ladder::{Chains, Rung};
use pigeonhole::Tables;
use remainder::Remainder;
use rules::Rules;
use search::Search;

pub struct Finder {
    pub theory: Arc<Theory>,
    pub position: Position,
    /// The candidates worth trying to refute: those of the grid that are in no solution,
    /// followed by all those of extra cells, whose values a solution does not give.
    false_candidates: Vec<Lit>,
    rules: Rules,
    /// The remainder of the last position in which chains were tried, and whether that is this one.
    open: Option<Remainder>,
    is_open_current: bool,
    /// This and the next two are built on first use, since an easy puzzle needs none of them.
    tables: Option<Arc<Tables>>,
    state: Option<Propagator>,
    search: Option<Search>,
    pub deadline: Deadline,
}

impl Finder {
    /// `possible` has the candidates that are in some solution.
    pub fn new(
        theory: Arc<Theory>,
        position: Position,
        possible: &Marks,
        deadline: &Deadline,
    ) -> Self {
        let is_false = |&lit: &Lit| {
            let (cell, digit) = theory.candidate(lit);
            cell.layer().is_some() || !possible.get(cell).contains(digit)
        };
        let false_candidates = theory
            .candidates()
            .all()
            .filter(|&lit| position.is_open(lit))
            .filter(is_false)
            .collect();
        Self {
            rules: Rules::of(&theory),
            theory,
            position,
            false_candidates,
            tables: None,
            open: None,
            is_open_current: false,
            state: None,
            search: None,
            deadline: deadline.clone(),
        }
    }

    /// The deductions of the easiest technique that has any, the simplest first. The list is empty
    /// if only search can make progress.
    pub fn simplest(&mut self) -> Result<Vec<Deduction>, Stop> {
        self.look_again();
        let mut best = singles::find(&self.theory, &self.position);
        for (least, rung) in ladder::rungs(&self.theory) {
            self.deadline.check()?;
            if !best.is_empty() {
                break;
            }
            let Rung::Chains(chains) = rung else {
                best = self.without_chains(least, rung)?;
                continue;
            };
            let found = self.hunt(chains, least).cheapest()?.into_iter();
            let scale = chains.scale(least);
            best.extend(
                found.map(|(cost, chain)| chain.into_deduction(scale.rating(cost), &self.theory)),
            );
        }
        let least = best.first().map(|first| first.rating);
        best.retain(|deduction| Some(deduction.rating) == least);
        Ok(best)
    }

    /// For a rating, makes some progress in a position without singles, by no harder an argument
    /// than it must. Returns the rating of that argument, or the `bar` if that is higher.
    ///
    /// It returns `None` if only search can make progress. Once it is sure that the rating is above
    /// the `ceiling`, it returns some rating above that.
    pub fn advance(&mut self, bar: Rating, ceiling: Rating) -> Result<Option<Rating>, Stop> {
        self.look_again();
        // Below the bar the order does not matter, and long plain chains yield most for their time.
        let within_bar = |(least, rung): (Rating, Rung)| match rung {
            Rung::Chains(chains) if chains.is_long() && chains.branch == NEVER && least <= bar => {
                let most = chains.scale(least).ceiling(bar);
                Some((least, Rung::Chains(chains.up_to(most))))
            }
            _ => None,
        };
        let first_try = ladder::rungs(&self.theory).rev().find_map(within_bar);
        for (least, rung) in first_try.into_iter().chain(ladder::rungs(&self.theory)) {
            self.deadline.check()?;
            // On a variant, search may yet find an easier step than this rung has.
            if least > ceiling && !self.rates_search_by_size() {
                return Ok(Some(least));
            }
            let mut rating = least.max(bar);
            let mut facts = Vec::new();
            if let Rung::Chains(chains) = rung {
                if let Some((found, refuted)) = self.hunt(chains, least).refuted(bar)? {
                    rating = found;
                    facts.extend(refuted.into_iter().map(|candidate| !candidate));
                }
            } else {
                let found = self.without_chains(least, rung)?;
                facts.extend(found.into_iter().flat_map(|deduction| deduction.conclusions));
            }
            if !facts.is_empty() {
                self.learn(&facts);
                return Ok(Some(rating));
            }
        }
        Ok(None)
    }

    /// Forgets what has gone out of date since the last look at the position.
    fn look_again(&mut self) {
        self.false_candidates.retain(|&lit| self.position.is_open(lit));
        self.is_open_current = false;
    }

    fn without_chains(&mut self, rating: Rating, rung: Rung) -> Result<Vec<Deduction>, Stop> {
        let Self { theory, position, deadline, .. } = self;
        match rung {
            Rung::Rule(depth) => {
                self.rules.find(theory, position, (false, depth), rating, deadline)
            }
            Rung::DerivedSum(depth) => {
                self.rules.find(theory, position, (true, depth), rating, deadline)
            }
            Rung::Pigeonhole(kind, count) => {
                let tables = self.tables.get_or_insert_with(|| Tables::of(theory));
                Ok(tables.find(theory, position, kind, count, rating))
            }
            Rung::Chains(_) => Ok(Vec::new()),
        }
    }

    fn hunt(&mut self, chains: Chains, least: Rating) -> Hunt<'_> {
        let Self { theory, position, state, .. } = self;
        if !std::mem::replace(&mut self.is_open_current, true) {
            self.open = Some(Remainder::of(theory, position, self.open.as_ref(), state));
        }
        Hunt {
            theory,
            open: self.open.as_ref().expect("it is current"),
            candidates: &self.false_candidates,
            allows: chains.allows,
            branch: chains.branch,
            scale: chains.scale(least),
            deadline: &self.deadline,
        }
    }

    /// Whether all is known that holds in every solution.
    pub fn is_finished(&self) -> bool {
        let is_refuted = |&lit: &Lit| !self.position.is_open(lit);
        self.position.is_solved()
            || (self.false_in_grid().iter().all(is_refuted)
                && singles::find(&self.theory, &self.position).is_empty())
    }

    /// Whether a step by search can be small enough for a person, and is then rated by its size.
    pub fn rates_search_by_size(&self) -> bool {
        self.theory.has_inner
    }

    /// The rating of a step by search that is beyond people. It adds up to 2.0, in proportion to the
    /// share of all candidates that are false but still open.
    pub fn search_rating(&self) -> Rating {
        let extra = 20 * self.false_in_grid().len() / self.theory.candidates().grid.count();
        Rating(Rating::SEARCH.0 + extra as u8)
    }

    fn false_in_grid(&self) -> &[Lit] {
        let in_grid = self.theory.candidates().grid.count();
        let end = self.false_candidates.partition_point(|lit| lit.var().index() < in_grid);
        &self.false_candidates[..end]
    }

    /// Finds a step by search. Call it only after `simplest` or `advance` has found nothing.
    pub fn search(&mut self) -> Result<Deduction, Stop> {
        let beyond_people = self.search_rating();
        let is_by_size = self.rates_search_by_size();
        let false_candidates = self.false_in_grid().to_vec();
        let Self { theory, position, deadline, .. } = self;
        let open = self.open.as_ref().expect("chains have been tried");
        let search = self.search.get_or_insert_with(|| Search::new(theory, is_by_size));
        let scene =
            search::Scene { theory, position, open, false_candidates: &false_candidates, deadline };
        let found = search.find(&scene)?;
        let is_small = is_by_size && found.rating < Rating::SEARCH;
        Ok(if is_small { found } else { Deduction { rating: beyond_people, ..found } })
    }

    pub fn apply(&mut self, deduction: &Deduction) {
        self.learn(&deduction.conclusions);
    }

    fn learn(&mut self, facts: &[Lit]) {
        for &fact in facts {
            self.position.learn(&self.theory, fact);
        }
    }
}
