//! Restates rules in older ones, for formats that have no name for them.

use super::{
    Puzzle, Rule, RuleKind,
    rule::{definition::Look, windows::windows},
};

impl Puzzle {
    /// The same puzzle with an `extra-region` for each window, for formats that know only those.
    pub(crate) fn with_windows_spelt_out(&self) -> Self {
        let mut rules = Vec::new();
        for rule in self.rules() {
            let Look::Windows(is_percent) = rule.kind().definition().look else {
                rules.push(rule.clone());
                continue;
            };
            for cells in windows(self.shape(), is_percent) {
                rules.push(Rule::new(RuleKind::ExtraRegion, cells));
            }
            if is_percent {
                rules.push(Rule::new(RuleKind::RisingDiagonal, []));
            }
        }
        let mut puzzle = self.clone();
        if let Some(extras) = &mut puzzle.extras {
            extras.rules = rules;
        }
        puzzle
    }
}
