//! Says which version of the certificate format a puzzle needs, and what older versions meant.
//!
//! Up to version 2, the clauses of `skyscraper` never counted a 0 as seen, and those of
//! `find-regions` always numbered the regions in reading order. A certificate proves something
//! about its clauses, so its puzzle is shown with those conditions spelt out as rules.

use std::collections::BTreeSet;

use super::{Amount, Context, Counted, Counting, Meanings, Rule, RuleKind, StateMachine};
use crate::puzzle::{Cell, Digit, Digits, Puzzle};

impl<'a> Context<'a> {
    pub fn of(puzzle: &'a Puzzle, meanings: Meanings) -> Self {
        let unordered_layers = match meanings {
            Meanings::Current => puzzle.layers_with_distinct_numbers(),
            Meanings::UpToVersion2 => BTreeSet::new(),
        };
        Self { domain: puzzle.domain(), regions: puzzle.regions(), meanings, unordered_layers }
    }
}

impl Puzzle {
    /// The lowest version of the certificate format that can express the puzzle.
    pub(crate) fn format_version(&self) -> u64 {
        let parts = || self.rules().iter().flat_map(Rule::with_parts);
        let has_skyscraper = parts().any(|rule| matches!(rule.kind, RuleKind::Skyscraper(_)));
        if !self.shape().is_one_square()
            || (has_skyscraper && self.has_digit_zero())
            || !self.layers_with_distinct_numbers().is_empty()
        {
            return 3;
        }
        let of_frame = if self.frame_lines().is_empty() { 1 } else { 2 };
        parts().map(|rule| rule.kind.definition().version).fold(of_frame, u64::max)
    }

    /// The puzzle that has, under the current meanings, the solutions that this one had under
    /// [`Meanings::UpToVersion2`].
    pub(crate) fn with_old_meanings_spelt_out(&self) -> Self {
        let distinct = self.layers_with_distinct_numbers();
        let mut puzzle = self.clone();
        if let Some(extras) = &mut puzzle.extras {
            for rule in &mut extras.rules {
                self.spell_out(rule, &distinct);
            }
        }
        puzzle
    }

    fn has_digit_zero(&self) -> bool {
        self.shape().all_digits().contains(Digit::ZERO)
    }

    fn spell_out(&self, rule: &mut Rule, distinct: &BTreeSet<char>) {
        let is_on_distinct_numbers =
            rule.cells.iter().filter_map(|cell| cell.layer()).any(|name| distinct.contains(&name));
        match &mut rule.kind {
            RuleKind::Either(parts) | RuleKind::All(parts) => {
                for part in parts {
                    self.spell_out(part, distinct);
                }
            }
            &mut RuleKind::Skyscraper(seen) if self.has_digit_zero() => {
                *rule = Rule::skyscraper_without_zero(seen, &rule.cells);
            }
            RuleKind::FindRegions if is_on_distinct_numbers => {
                let order = self.in_reading_order(&rule.cells);
                *rule = Rule::new(RuleKind::All(vec![rule.clone(), order]), []);
            }
            _ => {}
        }
    }

    /// The rule that the regions take the lowest numbers, in the order in which they first appear.
    /// The state of its automaton is how many regions have appeared.
    fn in_reading_order(&self, labels: &[Cell]) -> Rule {
        let region_count = labels.len() / self.shape().digit_count();
        let numbers = self.domain().digits_of(labels[0]).iter().take(region_count);
        let mut machine = StateMachine::new(Vec::new(), vec![region_count as u32]);
        machine.name = "reading-order".to_owned();
        let mut used = Digits::NONE;
        for (state, number) in (0..).zip(numbers) {
            used.insert(number);
            machine.transitions.push((state, Digits::only(number), state + 1));
            machine.transitions.push((state + 1, used, state + 1));
        }
        Rule::new(RuleKind::Automaton(machine), labels.to_vec())
    }
}

impl Rule {
    /// A skyscraper clue for which 0 is an empty lot, and is not counted. Our own rule sees a 0
    /// just when it comes first, and then sees one digit more.
    pub(crate) fn skyscraper_without_zero(seen: u8, line: &[Cell]) -> Self {
        let way = |leading_zeros: u8| {
            let amount = Amount::Between(leading_zeros.into(), leading_zeros.into());
            let counting = Counting::new(amount, Counted::Digits(Digits::only(Digit::ZERO)));
            let first = Self::new(RuleKind::Count(counting), [line[0]]);
            let clue =
                Self::new(RuleKind::Skyscraper(seen.saturating_add(leading_zeros)), line.to_vec());
            Self::new(RuleKind::All(vec![first, clue]), [])
        };
        Self::new(RuleKind::Either(vec![way(0), way(1)]), [])
    }
}
