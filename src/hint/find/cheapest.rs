//! Finds the cheapest chains of one kind, among those from all the false candidates.

use std::ops::RangeInclusive;

use super::{
    chains::{Cost, Filter, NEVER, Prover, roles},
    remainder::Remainder,
    screen::{self, Screen},
};
use crate::{
    hint::{
        deduction::Chain,
        rating::Rating,
        theory::{Role, Theory},
    },
    sat::{Deadline, Lit, Stop},
};

/// Turns a chain's cost into a rating. The rating starts at `least`, and gains a tenth each time
/// the cost grows by about half, up to `growth` tenths.
#[derive(Clone, Copy)]
pub struct Scale {
    pub least: u8,
    pub growth: u8,
    /// The greatest cost that is allowed.
    pub most: Cost,
}

impl Scale {
    /// The greatest cost at each rating, from the lowest: 2, 3, 4, 6, 9, 13 and so on.
    fn ceilings() -> impl Iterator<Item = Cost> {
        std::iter::successors(Some(2), |&cost: &Cost| cost.checked_add(cost / 2))
    }

    pub fn rating(self, cost: Cost) -> Rating {
        let ceilings = Self::ceilings().take(self.growth.into());
        let exceeded = ceilings.filter(|&ceiling| cost > ceiling).count();
        Rating(self.least + exceeded as u8)
    }

    /// The greatest cost that is rated no higher than this.
    pub fn ceiling(self, rating: Rating) -> Cost {
        match rating.0.checked_sub(self.least) {
            Some(tenths) if tenths < self.growth => {
                Self::ceilings().nth(tenths.into()).unwrap_or(self.most)
            }
            Some(_) => self.most,
            None => 0,
        }
    }
}

/// A search for one kind of chain in one position.
pub struct Hunt<'a> {
    pub theory: &'a Theory,
    pub open: &'a Remainder,
    /// The candidates to refute.
    pub candidates: &'a [Lit],
    pub allows: Filter,
    /// The extra cost of a branch.
    pub branch: Cost,
    pub scale: Scale,
    pub deadline: &'a Deadline,
}

impl Hunt<'_> {
    /// Tries to refute each candidate. Returns the cheapest chains, with their cost.
    pub fn cheapest(&self) -> Result<Vec<(Cost, Chain)>, Stop> {
        let roles = roles(self.theory, self.open, self.allows);
        let mut prover = None;
        let mut found = Vec::new();
        let limit = self.each_suspect(&roles, |candidate, _, limit| {
            let prover = prover.get_or_insert_with(|| self.prover(&roles));
            let (cost, chain) = prover.refute(candidate, limit)?;
            found.push((cost, chain));
            Some(cost)
        })?;
        found.retain(|&(cost, _)| cost <= limit);
        found.sort_by_key(|(cost, chain)| (*cost, chain.supposed));
        Ok(found)
    }

    /// Like [`Hunt::cheapest`], without the chains themselves. It returns all candidates that are
    /// refuted within the lowest rating, or within the bar if that is higher, and that rating.
    pub fn refuted(&self, bar: Rating) -> Result<Option<(Rating, Vec<Lit>)>, Stop> {
        let scale = self.scale;
        let roles = roles(self.theory, self.open, self.allows);
        let rating = |cost| scale.rating(cost).max(bar);
        let mut prover = None;
        let mut found = Vec::new();
        let limit = self.each_suspect(&roles, |candidate, costs, limit| {
            let cost = if *costs.end() <= limit && rating(*costs.start()) == rating(*costs.end()) {
                *costs.end()
            } else {
                prover.get_or_insert_with(|| self.prover(&roles)).cost(candidate, limit)?
            };
            found.push((cost, candidate));
            Some(scale.ceiling(rating(cost)).min(scale.most))
        })?;
        found.retain(|&(cost, _)| cost <= limit);
        let Some(&(cost, _)) = found.first() else { return Ok(None) };
        Ok(Some((rating(cost), found.into_iter().map(|(_, candidate)| candidate).collect())))
    }

    fn prover<'a>(&'a self, roles: &'a [Option<Role>]) -> Prover<'a> {
        Prover::new(self.theory, self.open, roles, self.branch)
    }

    /// Visits each candidate that may have a chain within the limit, with the costs that its chain
    /// may have. The limit falls to whatever a visit returns, and the last one is the result.
    fn each_suspect(
        &self,
        roles: &[Option<Role>],
        mut visit: impl FnMut(Lit, RangeInclusive<Cost>, Cost) -> Option<Cost>,
    ) -> Result<Cost, Stop> {
        let Self { candidates, deadline, .. } = *self;
        let mut limit = self.scale.most;
        let mut try_out = |candidate, costs, limit: Cost| {
            deadline.check()?;
            Ok::<Cost, Stop>(visit(candidate, costs, limit).unwrap_or(limit))
        };
        if self.theory.has_inner {
            for &candidate in candidates {
                limit = try_out(candidate, 1..=NEVER, limit)?;
            }
            return Ok(limit);
        }
        let mut screen = Screen::new(self.open, roles, self.branch != NEVER);
        for group in candidates.chunks(screen::WIDTH) {
            screen.suppose(group, self.open.cnf.var_count());
            for costs in (1..).map(|round| self.costs_in(round)) {
                if *costs.start() > limit {
                    break;
                }
                deadline.check()?;
                let Some(mut lanes) = screen.advance() else { break };
                while lanes != 0 {
                    limit = try_out(group[lanes.trailing_zeros() as usize], costs.clone(), limit)?;
                    lanes &= lanes - 1;
                }
            }
        }
        Ok(limit)
    }

    /// What the cheapest chain may cost, if the screen meets its first contradiction in this round.
    fn costs_in(&self, round: Cost) -> RangeInclusive<Cost> {
        match (self.branch, round) {
            // Without branches, a chain is a loop. Propagation runs round it both ways at once, and
            // meets itself in the middle.
            (NEVER, _) => (2 * round - 2).max(1)..=2 * round - 1,
            (0, 1) => 1..=1,
            _ => round..=NEVER,
        }
    }
}
