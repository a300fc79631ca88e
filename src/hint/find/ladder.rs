//! The kinds of argument beyond singles, in the order in which they are tried.

use super::{
    chains::{Cost, Filter, NEVER},
    cheapest::Scale,
    pigeonhole::Kind,
    rules::Depth,
};
use crate::hint::{
    rating::Rating,
    theory::{Role, Theory, Topic},
};

#[derive(Clone, Copy)]
pub enum Rung {
    Rule(Depth),
    DerivedSum(Depth),
    /// A subset or a fish of this size.
    Pigeonhole(Kind, u32),
    Chains(Chains),
}

/// A kind of chain.
#[derive(Clone, Copy)]
pub struct Chains {
    /// The constraints that it may use.
    pub allows: Filter,
    /// The extra cost of a branch.
    pub branch: Cost,
    /// The greatest total cost.
    most: Cost,
    /// The most tenths that its cost may add to its rating.
    growth: u8,
    /// Whether a classic puzzle has such a chain only where it has an easier one.
    is_for_variants: bool,
}

impl Chains {
    pub fn scale(self, least: Rating) -> Scale {
        Scale { least: least.0, growth: self.growth, most: self.most }
    }

    /// The same chains, as far as they cost no more than this.
    pub fn up_to(self, most: Cost) -> Self {
        Self { most, ..self }
    }

    pub fn is_long(self) -> bool {
        self.growth > 0
    }
}

/// Short chains, all with one rating.
const fn short(allows: Filter, most: Cost, branch: Cost) -> Rung {
    Rung::Chains(Chains { allows, branch, most, growth: 0, is_for_variants: false })
}

/// Short chains through variant rules.
const fn short_in_variants(allows: Filter, most: Cost) -> Rung {
    Rung::Chains(Chains { allows, branch: 0, most, growth: 0, is_for_variants: true })
}

/// Chains of any length.
const fn long(allows: Filter, branch: Cost, growth: u8) -> Rung {
    Rung::Chains(Chains { allows, branch, most: NEVER - 1, growth, is_for_variants: false })
}

/// The techniques beyond singles, easiest first, each with its lowest rating in tenths. The ratings
/// of named techniques follow Sudoku Explainer.
///
/// Once the singles and the first two rungs find nothing, neither does unit propagation. The chains
/// rely on that.
const LADDER: &[(u8, Rung)] = {
    use {Depth::*, Kind::*, Rung::*};
    let anything: Filter = |_, _| true;
    let boxes: Filter = |topic, role| role == Role::Weak || topic == Topic::InBox;
    let lines: Filter = |topic, _| matches!(topic, Topic::InBox | Topic::InLine | Topic::OnceInBox);
    let cells: Filter = |topic, role| role == Role::Weak || topic == Topic::Cell;
    let rules: Filter = |topic, _| !matches!(topic, Topic::InBox | Topic::InLine);
    let one_digit: Filter = |topic, role| role != Role::Inner && topic != Topic::Cell;
    &[
        (24, Rule(Propagation)),
        (25, DerivedSum(Propagation)),
        (26, short(boxes, 1, 0)),
        (27, Rule(Combinations(3))),
        (28, short(lines, 1, 0)),
        (28, short_in_variants(anything, 1)),
        (29, DerivedSum(Combinations(3))),
        (30, Pigeonhole(Naked, 2)),
        (32, Pigeonhole(Fish, 2)),
        (33, Rule(Combinations(5))),
        (34, Pigeonhole(Hidden, 2)),
        (36, Pigeonhole(Naked, 3)),
        (37, DerivedSum(Combinations(5))),
        (38, Pigeonhole(Fish, 3)),
        (40, Pigeonhole(Hidden, 3)),
        (42, short(cells, 3, NEVER)),
        (44, short(cells, 3, 0)),
        (46, short_in_variants(rules, 2)),
        (48, Rule(Combinations(12))),
        (50, Pigeonhole(Naked, 4)),
        (52, Pigeonhole(Fish, 4)),
        (54, Pigeonhole(Hidden, 4)),
        (60, DerivedSum(Combinations(18))),
        (66, long(one_digit, NEVER, 3)),
        (70, long(anything, NEVER, 5)),
        (76, long(one_digit, 0, 3)),
        (80, long(anything, 2, 19)),
    ]
};

/// The rungs that are worth trying on this theory, each with its lowest rating.
pub fn rungs(theory: &Theory) -> impl DoubleEndedIterator<Item = (Rating, Rung)> + use<> {
    let Theory { is_variant, has_inner, .. } = *theory;
    let is_of_use = move |(_, rung): &&(u8, Rung)| match rung {
        Rung::Rule(_) | Rung::DerivedSum(_) => is_variant,
        Rung::Pigeonhole(..) => true,
        // Where rules do more than make cells differ, search takes the place of the long chains.
        Rung::Chains(chains) if chains.is_long() => !has_inner,
        Rung::Chains(chains) => is_variant || !chains.is_for_variants,
    };
    LADDER.iter().filter(is_of_use).map(|&(least, rung)| (Rating(least), rung))
}
