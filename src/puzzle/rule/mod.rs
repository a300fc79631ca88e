//! Variant rules: constraints such as killer cages and thermometers that a puzzle adds to its
//! houses.
//!
//! A [`Rule`] is a kind of rule applied to some cells, and is written as one line, such as
//! `cage 3 r1c1 r1c2`. [`kinds`] defines each kind, using the types in [`definition`], and reduces
//! it to a few [`Primitive`]s for the encoder. [`meaning`] states each kind a second time as a
//! plain test of a grid, so that the two can check each other.

mod argument;
mod automaton;
mod cell_names;
mod counting;
pub mod definition;
mod kinds;
mod machine;
mod matching;
mod meaning;
mod pattern;
mod phrase;
mod primitive;
mod region_numbers;
mod site;
mod size;
mod syntax;
mod validate;
mod versions;
pub mod vocabulary;
pub mod windows;

pub use automaton::Automaton;
pub use counting::{Amount, Counted, Counting};
pub use kinds::{Rule, RuleKind};
pub use machine::StateMachine;
pub(crate) use meaning::is_one_piece;
pub use pattern::Pattern;
pub use primitive::{Equation, Primitive, RegionOrder};
pub use site::{Context, Meanings};
pub(crate) use size::Allowance;

use super::Cell;
use definition::{Cells, Look};
use site::Site;

impl Rule {
    /// The rule of this kind on these cells. It is checked when added to a puzzle.
    pub fn new(kind: RuleKind, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { kind, cells: cells.into_iter().collect() }
    }

    /// What the rule asks.
    pub fn kind(&self) -> &RuleKind {
        &self.kind
    }

    /// The rule's cells, in the order that its kind describes.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rule itself, and every rule nested in it by `either` or `all`.
    pub(crate) fn with_parts(&self) -> impl Iterator<Item = &Rule> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let rule = waiting.pop()?;
            waiting.extend(rule.kind.parts().iter().rev());
            Some(rule)
        })
    }

    /// Every cell that the rule names, including those in nested rules and those that a `count`
    /// refers to.
    pub(crate) fn named_cells(&self) -> impl Iterator<Item = Cell> {
        self.with_parts().flat_map(|part| {
            let terms = if let RuleKind::Count(counting) = &part.kind {
                Some(counting.cells())
            } else {
                None
            };
            terms.into_iter().flatten().chain(part.cells.iter().copied())
        })
    }

    pub(crate) fn has_extra_cells(&self) -> bool {
        self.named_cells().any(|cell| cell.layer().is_some())
    }

    /// The rule as a line of text, or its short name if it is a general rule, such as an automaton,
    /// and too long to read.
    pub fn abridged(&self) -> String {
        let is_long = |rule: &Rule| match &rule.kind {
            RuleKind::Automaton(machine) => machine.transitions.len() > 8,
            _ => false,
        };
        if self.with_parts().any(is_long) {
            return self.short_name();
        }
        let line = self.to_string();
        let is_general = self.kind.definition().version != 1;
        if is_general && line.len() > 200 { self.short_name() } else { line }
    }

    /// Enough of the rule to find it in a picture: `the cage 12 at r1c1`.
    pub fn short_name(&self) -> String {
        let numerals = self.kind.numerals();
        let cells = Vec::from_iter(self.named_cells());
        let keyword = match &self.kind {
            RuleKind::Automaton(machine) if !machine.name.is_empty() => &machine.name,
            RuleKind::Either(_) => "either-or",
            RuleKind::All(_) => "all-of",
            kind => kind.keyword(),
        };
        let number =
            if let [number] = &numerals[..] { format!(" {number}") } else { String::new() };
        // Most lines are named by an adjective.
        let is_line = matches!(
            self.kind.definition().look,
            Look::Stroke(..) | Look::Rings(false) | Look::Diamonds
        );
        let number = if is_line { format!("{number} line") } else { number };
        let is_outlined = self.kind.definition().look == Look::Outline;
        match cells[..] {
            _ if self.kind.is_whole_grid() || cells.is_empty() => {
                format!("the {keyword}{number} rule")
            }
            [first, second] if !is_outlined => {
                format!("the {keyword}{number} on {first} and {second}")
            }
            [first, .., last] if !is_outlined => {
                format!("the {keyword}{number} from {first} to {last}")
            }
            _ => format!("the {keyword}{number} at {}", cells[0]),
        }
    }

    /// Builds a negative rule, such as "no neighbours total 5 or 10", that exempts the pairs which
    /// other rules mark: with an X or V for [`RuleKind::NoXv`], and otherwise with a dot of either
    /// colour.
    pub(crate) fn except_marked<'a>(
        kind: RuleKind,
        others: impl Iterator<Item = &'a Rule>,
    ) -> Self {
        let is_mark = |other: &&Rule| match other.kind {
            RuleKind::X | RuleKind::V => kind == RuleKind::NoXv,
            RuleKind::Difference(_) | RuleKind::Ratio(_) => kind != RuleKind::NoXv,
            _ => false,
        };
        let is_between_neighbours = |other: &&Rule| match other.cells[..] {
            [a, b] => a.is_beside(b) && a.layer().is_none(),
            _ => false,
        };
        let cells = others
            .filter(is_mark)
            .filter(is_between_neighbours)
            .flat_map(|other| other.cells.clone());
        Self { cells: cells.collect(), kind }
    }

    /// What the rule asks, as constraints that the encoder knows. They are unfinished if `spend`
    /// refuses.
    pub(crate) fn primitives(
        &self,
        context: &Context<'_>,
        spend: &dyn Fn(usize) -> bool,
    ) -> Vec<Primitive> {
        self.primitives_in(&Site::new(context, &[], spend))
    }
}

impl RuleKind {
    /// The word that starts this kind's line in a rules file.
    pub fn keyword(&self) -> &'static str {
        self.definition().keyword
    }

    /// Whether the rule covers the whole grid, not cells of its own.
    pub fn is_whole_grid(&self) -> bool {
        matches!(self.definition().cells, Cells::WholeGrid | Cells::Exceptions)
    }

    /// The rules nested directly in an `either` or `all`. Other kinds have none.
    pub(crate) fn parts(&self) -> &[Rule] {
        if let Self::Either(parts) | Self::All(parts) = self { parts } else { &[] }
    }

    /// Whether the rule forbids something between all neighbours but the exempt ones.
    pub(crate) fn is_negative(&self) -> bool {
        self.definition().cells == Cells::Exceptions
    }

    /// Every word that can start a rule.
    pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
        Self::all().map(|kind| kind.keyword())
    }
}
