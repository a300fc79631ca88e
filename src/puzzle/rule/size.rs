//! Limits how much the rules of a puzzle may hold once their shorthand is written out.
//!
//! `r1c1:r64c64` stands for 4,096 cells, and `.{9999}` for as many states. Reading has no time
//! limit, so a short file could otherwise take minutes and gigabytes before any clause is written.

use super::{Rule, RuleKind};

/// The most that the [sizes](Rule::size) of a puzzle's rules may add up to.
const MAX_SIZE: usize = 4_000_000;
/// The size of a rule without cells.
const RULE_SIZE: usize = 16;

/// What is left of the limit on the size of a puzzle's rules, or of the parts of one rule.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    used: usize,
}

impl Allowance {
    pub fn take(&mut self, size: usize) -> Result<(), String> {
        self.used = self.used.saturating_add(size);
        if self.used > MAX_SIZE {
            let millions = MAX_SIZE / 1_000_000;
            return Err(format!(
                "written out, the rules have more than the limit of {millions} million cells and \
                 steps"
            ));
        }
        Ok(())
    }

    /// Takes the size of the rule, without that of its parts, and hands the rule back.
    pub(super) fn admit(&mut self, rule: Rule) -> Result<Rule, String> {
        self.take(rule.own_size())?;
        Ok(rule)
    }
}

impl Rule {
    /// A measure of the time and memory that the rule and its parts take, in which a cell counts 1.
    pub(crate) fn size(&self) -> usize {
        self.with_parts().map(Rule::own_size).sum()
    }

    fn own_size(&self) -> usize {
        let arguments = match &self.kind {
            RuleKind::Regex(pattern) => pattern.size(),
            RuleKind::Automaton(machine) => machine.transitions.len() + machine.accepting.len(),
            RuleKind::Pairs(allowed) => allowed.len(),
            _ => 0,
        };
        RULE_SIZE + self.cells.len() + arguments
    }
}
