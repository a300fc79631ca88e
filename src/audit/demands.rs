//! Breaks each variant rule down into the smallest things that it demands.
//!
//! Most rules only forbid pairs, such as a 4 beside a 5. Each such pair is a [`Demand`]: one clause
//! over candidates, which a file either has or lacks. A sum or an automaton has no such clauses,
//! and stays whole. All of this comes from the rule's primitives, so no rule has code of its own.

use std::collections::HashSet;

use smallvec::{SmallVec, smallvec};

use crate::{
    encode::{Meter, Variables, primitives_by_rule},
    puzzle::{Cell, Digit, Puzzle, rule::Primitive},
    sat::{Deadline, Lit, Stop},
};

pub type Candidate = (Cell, Digit);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Demand {
    /// The candidate is false.
    Bans(Candidate),
    /// The two are not both true. They are in reading order.
    Parts(Candidate, Candidate),
    /// If the first is true, so is the second.
    Brings(Candidate, Candidate),
}

impl Demand {
    fn parting(a: Candidate, b: Candidate) -> Self {
        Self::Parts(a.min(b), a.max(b))
    }

    pub fn candidates(self) -> SmallVec<[Candidate; 2]> {
        match self {
            Self::Bans(only) => smallvec![only],
            Self::Parts(first, second) | Self::Brings(first, second) => smallvec![first, second],
        }
    }

    pub fn cells(self) -> Vec<Cell> {
        self.candidates().iter().map(|&(cell, _)| cell).collect()
    }

    pub fn clause(self, variables: Variables) -> SmallVec<[Lit; 2]> {
        let holds = |(cell, digit): Candidate| variables.holds(cell, digit);
        match self {
            Self::Bans(only) => smallvec![!holds(only)],
            Self::Parts(first, second) => smallvec![!holds(first), !holds(second)],
            Self::Brings(first, second) => smallvec![!holds(first), holds(second)],
        }
    }

    /// What a file that lacks it fails to do, as the start of a sentence.
    pub fn lack(self) -> String {
        let at = |(cell, digit): Candidate| format!("{} at {cell}", with_article(digit));
        match self {
            Self::Bans((cell, digit)) => {
                format!("Nothing keeps {} out of {cell}", with_article(digit))
            }
            Self::Parts(first, second) => {
                format!("Nothing keeps {} from {}", at(first), at(second))
            }
            Self::Brings(first, second) => {
                format!("Nothing makes {} put {}", at(first), at(second))
            }
        }
    }
}

/// `a 4`, or `an 8`.
pub fn with_article(digit: Digit) -> String {
    let article = if [8, 11, 18].contains(&digit.get()) { "an" } else { "a" };
    format!("{article} {}", digit.get())
}

/// All that one rule asks beyond the classic rules.
#[derive(Default)]
pub struct Needs {
    pub demands: Vec<Demand>,
    /// The primitives that cannot be broken down.
    pub wholes: Vec<Primitive>,
}

impl Needs {
    /// The needs of each of the puzzle's rules, in their order.
    pub fn of(puzzle: &Puzzle, deadline: &Deadline) -> Result<Vec<Self>, Stop> {
        let shape = puzzle.shape();
        let mut houses_of = vec![Vec::new(); shape.cell_count()];
        for house in puzzle.houses() {
            for cell in house.cells {
                houses_of[shape.index(cell)].push(house.name);
            }
        }
        let is_classic = |demand: Demand| {
            let Demand::Parts((a, first), (b, second)) = demand else { return false };
            let has_b = |house| houses_of[shape.index(b)].contains(house);
            first == second && houses_of[shape.index(a)].iter().any(has_b)
        };

        let mut all = Vec::new();
        for primitives in primitives_by_rule(puzzle, Meter::until(deadline))? {
            let mut needs = Self::default();
            for primitive in primitives {
                deadline.check()?;
                needs.add(primitive, puzzle);
            }
            let mut seen = HashSet::new();
            needs.demands.retain(|&demand| !is_classic(demand) && seen.insert(demand));
            all.push(needs);
        }
        Ok(all)
    }

    fn add(&mut self, primitive: Primitive, puzzle: &Puzzle) {
        let digits = puzzle.shape().all_digits();
        match primitive {
            Primitive::Allowed(cell, allowed) => {
                let banned = (digits - allowed).iter();
                self.demands.extend(banned.map(|digit| Demand::Bans((cell, digit))));
            }
            // With more cells than digits there is no solution, and the pairs would be too many.
            Primitive::Different(cells) if cells.len() <= digits.len() => {
                for (position, &a) in cells.iter().enumerate() {
                    for &b in &cells[..position] {
                        let pair = |digit| Demand::parting((a, digit), (b, digit));
                        self.demands.extend(digits.iter().map(pair));
                    }
                }
            }
            Primitive::Relation(a, b, supports) => {
                for first in digits {
                    for second in digits - supports[usize::from(first.get())] {
                        self.demands.push(Demand::parting((a, first), (b, second)));
                    }
                }
            }
            Primitive::Together(a, b) if digits.contains(a.1) && digits.contains(b.1) => {
                if a != b {
                    self.demands.extend([Demand::Brings(a, b), Demand::Brings(b, a)]);
                }
            }
            whole => self.wholes.push(whole),
        }
    }
}
