//! Decides whether a puzzle cares which number each region of `find-regions` has.
//!
//! Nine regions can be numbered in 9! ways. If every rule asks only whether two cells have the same
//! number, all those ways are equally good, and the encoder may keep just one: reading order. This
//! is *symmetry breaking*. It would lose solutions if a rule could tell the numbers apart, as
//! `one-of 2 a.r1c1` can. In doubt, the answer here is that a rule can.
//!
//! The clauses of a certificate depend on the answer, so it must not change between releases.

use std::collections::BTreeSet;

use super::{Amount, Counted, Rule, RuleKind, StateMachine};
use crate::puzzle::{Cell, Digit, Digits, Layer, Puzzle};

/// How many steps may go into comparing a layer's automata with their renumbered copies.
/// A published 9x9 with 34 such lines needs a third of this.
const MOST_STEPS: usize = 1_000_000;

impl Puzzle {
    /// The layers of `find-regions` rules whose numbers some rule can tell apart.
    pub(crate) fn layers_with_distinct_numbers(&self) -> BTreeSet<char> {
        let parts = self.rules().iter().flat_map(Rule::with_parts);
        let finders = parts.filter(|rule| rule.kind == RuleKind::FindRegions);
        let mut layers: BTreeSet<char> = finders.filter_map(|rule| rule.cells[0].layer()).collect();
        layers.retain(|&name| self.can_tell_numbers_apart(name, self.rules()));
        layers
    }

    /// Whether one of the rules can tell the digits of this layer of the puzzle apart.
    pub(crate) fn can_tell_numbers_apart(&self, name: char, rules: &[Rule]) -> bool {
        let Some(&layer) = self.layers().iter().find(|layer| layer.name() == name) else {
            return false;
        };
        let mut numbers = Numbers { puzzle: self, layer, steps_left: MOST_STEPS };
        !rules.iter().flat_map(Rule::with_parts).all(|rule| numbers.are_alike_to(rule))
    }
}

/// The digits of one layer, as numbers of regions.
struct Numbers<'a> {
    puzzle: &'a Puzzle,
    layer: Layer,
    steps_left: usize,
}

impl Numbers<'_> {
    fn are_in(&self, cell: &Cell) -> bool {
        cell.layer() == Some(self.layer.name())
    }

    /// Whether the rule, apart from those nested in it, holds or fails alike under every
    /// renumbering.
    fn are_alike_to(&mut self, rule: &Rule) -> bool {
        let is_all_numbers = rule.cells.iter().all(|cell| self.are_in(cell));
        let has_no_numbers = !rule.cells.iter().any(|cell| self.are_in(cell));
        match &rule.kind {
            RuleKind::Count(counting) => match (counting.amount, counting.of) {
                (Amount::DigitOf(cell), _) if self.are_in(&cell) => false,
                (_, Counted::SameAs(model)) if self.are_in(&model) => is_all_numbers,
                (_, Counted::Distinct) => is_all_numbers || has_no_numbers,
                _ => has_no_numbers,
            },
            _ if has_no_numbers => true,
            RuleKind::Clone => {
                let (first, second) = rule.cells.split_at(rule.cells.len() / 2);
                first.iter().zip(second).all(|(a, b)| self.are_in(a) == self.are_in(b))
            }
            RuleKind::FindRegions
            | RuleKind::Cage(None)
            | RuleKind::ExtraRegion
            | RuleKind::Palindrome
            | RuleKind::Anagram => is_all_numbers,
            RuleKind::Pairs(allowed) => is_all_numbers && self.are_alike_in_pairs(allowed),
            RuleKind::Automaton(machine) => Renumbering::BOTH
                .into_iter()
                .all(|renumbering| self.are_read_alike(machine, &rule.cells, renumbering)),
            _ => false,
        }
    }

    fn are_alike_in_pairs(&self, allowed: &[(Digit, Digit)]) -> bool {
        let digits = self.layer.digits;
        let possible = allowed.iter().filter(|&&(a, b)| digits.contains(a) && digits.contains(b));
        let possible: BTreeSet<(Digit, Digit)> = possible.copied().collect();
        Renumbering::BOTH.into_iter().all(|renumbering| {
            let renumbered = |digit| renumbering.apply(digits, digit);
            possible.iter().all(|&(a, b)| possible.contains(&(renumbered(a), renumbered(b))))
        })
    }

    /// Runs the automaton on every line and on its renumbered copy side by side, and says whether
    /// the two runs always agree. Each run is in a set of states, as it may be nondeterministic.
    fn are_read_alike(
        &mut self,
        machine: &StateMachine,
        cells: &[Cell],
        renumbering: Renumbering,
    ) -> bool {
        let stepper = machine.stepper();
        let step = |states: &BTreeSet<u32>, digit| -> BTreeSet<u32> {
            states.iter().flat_map(|state| stepper(state, digit)).collect()
        };
        let start = BTreeSet::from([0]);
        let mut runs = BTreeSet::from([[start.clone(), start]]);
        for cell in cells {
            let mut next_runs = BTreeSet::new();
            for [plain, copy] in &runs {
                for digit in self.puzzle.domain().digits_of(*cell) {
                    let other = if self.are_in(cell) {
                        renumbering.apply(self.layer.digits, digit)
                    } else {
                        digit
                    };
                    let next = [step(plain, digit), step(copy, other)];
                    let steps =
                        1 + plain.len() * next[0].len() / 8 + copy.len() * next[1].len() / 8;
                    let Some(left) = self.steps_left.checked_sub(steps) else { return false };
                    self.steps_left = left;
                    next_runs.insert(next);
                }
            }
            runs = next_runs;
        }
        let accepting: BTreeSet<u32> = machine.accepting.iter().copied().collect();
        runs.iter()
            .all(|[plain, copy]| plain.is_disjoint(&accepting) == copy.is_disjoint(&accepting))
    }
}

/// Every permutation is a product of these two, so what neither changes, none does.
#[derive(Clone, Copy)]
enum Renumbering {
    SwapFirstTwo,
    Rotate,
}

impl Renumbering {
    const BOTH: [Self; 2] = [Self::SwapFirstTwo, Self::Rotate];

    /// The image of a digit. `range` has no gaps.
    fn apply(self, range: Digits, digit: Digit) -> Digit {
        let lowest = range.ends()[0].value();
        let position = match (self, digit.value() - lowest) {
            (Self::SwapFirstTwo, position @ (0 | 1)) => 1 - position,
            (Self::SwapFirstTwo, position) => position,
            (Self::Rotate, position) => position + 1,
        };
        Digit::of(lowest + position % range.len() as i64).expect("it is within the range")
    }
}
