//! Finds the simplest deductions in a position. It tries singles, then each rung of [`LADDER`] from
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
mod pigeonhole;
mod remainder;
mod rules;
mod search;
mod singles;

use super::{
    deduction::{Chain, Deduction},
    position::Position,
    rating::Rating,
    theory::{Role, Says, Theory},
};
use crate::{
    puzzle::{HouseName, Marks},
    sat::{Deadline, Lit, Propagator, Stop},
};
use chains::{Cost, Filter, NEVER, Prover};
use pigeonhole::{Kind, Tables};
use remainder::Remainder;
use rules::{Depth, Rules};
use search::Search;

#[derive(Clone, Copy)]
enum Rung {
    Rule(Depth),
    DerivedSum(Depth),
    /// A subset or a fish of this size.
    Pigeonhole(Kind, u32),
    /// Short chains, all with one rating. The fields are the constraints allowed, the greatest
    /// total cost, and the extra cost of a branch.
    Short(Filter, Cost, Cost),
    /// Chains of any length. The fields are the constraints allowed, the extra cost of a branch,
    /// and the most tenths that a chain's cost may add to its rating.
    Long(Filter, Cost, u8),
}

/// The techniques beyond singles, easiest first, each with its lowest rating in tenths. The ratings
/// of named techniques follow Sudoku Explainer.
///
/// Once the singles and the first two rungs find nothing, neither does unit propagation. The chains
/// rely on that.
const LADDER: &[(u8, Rung)] = {
    use {Depth::*, Kind::*, Rung::*};
    let anything: Filter = |_, _| true;
    let boxes: Filter = |says, role| {
        role == Role::Weak
            || matches!(says, Says::Has(HouseName::Box(..) | HouseName::Region(_), _))
    };
    let lines: Filter = |says, _| {
        matches!(says, Says::Has(..) | Says::NoRepeats(HouseName::Box(..) | HouseName::Region(_)))
    };
    let cells: Filter = |says, role| role == Role::Weak || matches!(says, Says::Cell(_));
    let rules: Filter = |says, _| !matches!(says, Says::Has(..));
    let one_digit: Filter = |says, role| role != Role::Inner && !matches!(says, Says::Cell(_));
    &[
        (24, Rule(Propagation)),
        (25, DerivedSum(Propagation)),
        (26, Short(boxes, 1, 0)),
        (27, Rule(Combinations(3))),
        (28, Short(lines, 1, 0)),
        (28, Short(anything, 1, 0)),
        (29, DerivedSum(Combinations(3))),
        (30, Pigeonhole(Naked, 2)),
        (32, Pigeonhole(Fish, 2)),
        (33, Rule(Combinations(5))),
        (34, Pigeonhole(Hidden, 2)),
        (36, Pigeonhole(Naked, 3)),
        (37, DerivedSum(Combinations(5))),
        (38, Pigeonhole(Fish, 3)),
        (40, Pigeonhole(Hidden, 3)),
        (42, Short(cells, 3, NEVER)),
        (44, Short(cells, 3, 0)),
        (46, Short(rules, 2, 0)),
        (48, Rule(Combinations(12))),
        (50, Pigeonhole(Naked, 4)),
        (52, Pigeonhole(Fish, 4)),
        (54, Pigeonhole(Hidden, 4)),
        (60, DerivedSum(Combinations(18))),
        (66, Long(one_digit, NEVER, 3)),
        (70, Long(anything, NEVER, 5)),
        (76, Long(one_digit, 0, 3)),
        (80, Long(anything, 2, 19)),
    ]
};

pub struct Finder {
    pub theory: Theory,
    pub position: Position,
    /// The candidates worth trying to refute: those of the grid that are in no solution,
    /// followed by all those of extra cells, whose values a solution does not give.
    false_candidates: Vec<Lit>,
    rules: Rules,
    /// This and the next two are built on first use, since an easy puzzle needs none of them.
    tables: Option<Tables>,
    state: Option<Propagator>,
    search: Option<Search>,
    pub deadline: Deadline,
}

impl Finder {
    /// `possible` has the candidates that are in some solution.
    pub fn new(theory: Theory, position: Position, possible: &Marks, deadline: &Deadline) -> Self {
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
            state: None,
            search: None,
            deadline: deadline.clone(),
        }
    }

    /// The deductions of the easiest technique that has any, the simplest first. Those harder than
    /// the first are left out, unless they are rated no higher than `bar`. The list is empty if
    /// only search can make progress.
    pub fn simplest(&mut self, bar: Rating) -> Result<Vec<Deduction>, Stop> {
        let Self { theory, position, deadline, .. } = self;
        let mut best = singles::find(theory, position);
        let mut open = None;
        self.false_candidates.retain(|&lit| position.is_open(lit));
        for &(least, rung) in LADDER {
            deadline.check()?;
            if !best.is_empty() || (matches!(rung, Rung::Long(..)) && self.rules.are_telling()) {
                break;
            }
            let rating = Rating(least);
            let (allows, branch, most, growth) = match rung {
                Rung::Short(allows, most, branch) => (allows, branch, most, 0),
                Rung::Long(allows, branch, growth) => (allows, branch, NEVER - 1, growth),
                Rung::Rule(depth) | Rung::DerivedSum(depth) => {
                    let is_derived = matches!(rung, Rung::DerivedSum(_));
                    best =
                        self.rules.find(theory, position, (is_derived, depth), rating, deadline)?;
                    continue;
                }
                Rung::Pigeonhole(kind, count) => {
                    best = self
                        .tables
                        .get_or_insert_with(|| Tables::of(theory))
                        .find(theory, position, kind, count, rating);
                    continue;
                }
            };
            let state =
                self.state.get_or_insert_with(|| Propagator::of(theory.formula.cnf().clone()));
            let open = open.get_or_insert_with(|| Remainder::of(theory, position, state));
            let scale = Scale { least, growth, most };
            let prover = Prover::new(theory, open, allows, branch);
            let chains = cheapest(prover, &self.false_candidates, scale, bar, deadline)?;
            best = chains
                .into_iter()
                .map(|(cost, chain)| chain.into_deduction(scale.rating(cost), theory))
                .collect();
        }
        let least = best.first().map_or(bar, |first| first.rating.max(bar));
        best.retain(|deduction| deduction.rating <= least);
        Ok(best)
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
        self.rules.are_telling()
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

    /// Finds a step by search. Call it only after `simplest` has found nothing.
    pub fn search(&mut self) -> Result<Deduction, Stop> {
        let beyond_people = self.search_rating();
        let is_by_size = self.rates_search_by_size();
        let false_candidates = self.false_in_grid().to_vec();
        let Self { theory, position, deadline, .. } = self;
        let state = self.state.as_mut().expect("chains have been tried");
        let open = Remainder::of(theory, position, state);
        let search = self.search.get_or_insert_with(|| Search::new(theory, is_by_size));
        let scene = search::Scene {
            theory,
            position,
            open: &open,
            false_candidates: &false_candidates,
            deadline,
        };
        let found = search.find(&scene)?;
        let is_small = is_by_size && found.rating < Rating::SEARCH;
        Ok(if is_small { found } else { Deduction { rating: beyond_people, ..found } })
    }

    pub fn apply(&mut self, deduction: &Deduction) {
        for &fact in &deduction.conclusions {
            self.position.learn(&self.theory, fact);
        }
    }
}

/// Turns a chain's cost into a rating. The rating starts at `least`, and gains a tenth each time
/// the cost grows by about half, up to `growth` tenths.
#[derive(Clone, Copy)]
struct Scale {
    least: u8,
    growth: u8,
    /// The greatest cost that is allowed.
    most: Cost,
}

impl Scale {
    /// The greatest cost at each rating, from the lowest: 2, 3, 4, 6, 9, 13 and so on.
    fn ceilings() -> impl Iterator<Item = Cost> {
        std::iter::successors(Some(2), |&cost: &Cost| cost.checked_add(cost / 2))
    }

    fn rating(self, cost: Cost) -> Rating {
        let ceilings = Self::ceilings().take(self.growth.into());
        let exceeded = ceilings.filter(|&ceiling| cost > ceiling).count();
        Rating(self.least + exceeded as u8)
    }

    /// The greatest cost that is rated no higher than this.
    fn ceiling(self, rating: Rating) -> Cost {
        match rating.0.checked_sub(self.least) {
            Some(tenths) if tenths < self.growth => {
                Self::ceilings().nth(tenths.into()).unwrap_or(self.most)
            }
            Some(_) => self.most,
            None => 0,
        }
    }
}

/// Tries to refute each candidate. Returns the cheapest chains and any others rated no higher than
/// `bar`, in order of cost.
fn cheapest(
    mut prover: Prover<'_>,
    candidates: &[Lit],
    scale: Scale,
    bar: Rating,
    deadline: &Deadline,
) -> Result<Vec<(Cost, Chain)>, Stop> {
    let mut found = Vec::new();
    let mut limit = scale.most;
    for &candidate in candidates {
        deadline.check()?;
        if let Some((cost, chain)) = prover.refute(candidate, limit) {
            limit = cost.max(scale.ceiling(bar));
            found.push((cost, chain));
        }
    }
    found.retain(|&(cost, _)| cost <= limit);
    found.sort_by_key(|&(cost, _)| cost);
    Ok(found)
}
