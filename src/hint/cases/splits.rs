//! Finds the ways to split an argument into a few cases, the most promising first.
//!
//! One way is by a cell's digit. Digits that the cell's rules treat alike make one case, so that an
//! entropic line splits into low, middle and high without any code for it. The other way is by an
//! auxiliary variable that has a name, such as a bound on the total of part of a line.

use std::collections::{BTreeMap, BTreeSet};

use super::{About, Arguer, Split};
use crate::{puzzle::Cell, sat::Lit};

const MOST_CASES: usize = 4;
/// A variable with a longer meaning is no help to a reader.
const LONGEST_MEANING: usize = 40;

impl Arguer<'_> {
    pub(super) fn splits(&self) -> Vec<Split> {
        let facts = self.all_facts();
        let cells = BTreeSet::from_iter(self.strides.iter().flat_map(|stride| &stride.cells));
        let mut splits =
            Vec::from_iter(cells.into_iter().filter_map(|&cell| self.by_cell(cell, &facts)));
        splits.extend(self.by_variables());

        // The best leaves the least open in its worst case. A cell is easier to think of than a sum.
        let cases = Vec::from_iter(splits.iter().flat_map(|split| &split.cases).map(Vec::as_slice));
        let mut open = self.whole.open_in_cases(&facts, &cases, &self.candidates).into_iter();
        let mut scored = Vec::new();
        for split in splits {
            let own = Vec::from_iter(open.by_ref().take(split.cases.len()));
            let worst = own.iter().copied().max().flatten();
            let total: usize = own.iter().flatten().sum();
            scored.push(((worst, split.cell().is_none(), own.len(), total), split));
        }
        scored.sort_by_key(|(score, _)| *score);
        scored.into_iter().map(|(_, split)| split).collect()
    }

    /// The split by the classes of a cell's digits, or if it has one class, by its digits.
    fn by_cell(&self, cell: Cell, facts: &[Lit]) -> Option<Split> {
        let left = self.left(cell, facts);
        let mut classes = self.classes(cell, &left);
        if classes.len() == 1 {
            classes = left.iter().map(|&lit| vec![lit]).collect();
        }
        if !(2..=MOST_CASES).contains(&classes.len()) {
            return None;
        }
        let digits =
            |class: &Vec<Lit>| class.iter().map(|&lit| self.theory.candidate(lit).1).collect();
        let others = |class: &Vec<Lit>| {
            let all = self.theory.candidates().of_cell(cell);
            all.filter(|lit| !class.contains(lit)).map(|lit| !lit).collect()
        };
        let about = About::Cell(cell, classes.iter().map(digits).collect());
        Some(Split { about, cases: classes.iter().map(others).collect() })
    }

    /// The candidates of a cell, grouped by what each implies in the clauses of its variant rules.
    fn classes(&self, cell: Cell, candidates: &[Lit]) -> Vec<Vec<Lit>> {
        let theory = self.theory;
        let is_rule_here = |stride: &&super::Stride| {
            stride.cells.contains(&cell) && theory.premise(stride.subject).is_variant()
        };
        let mut clauses_of: BTreeMap<Lit, BTreeSet<Vec<Lit>>> = BTreeMap::new();
        for stride in self.strides.iter().filter(is_rule_here) {
            for &id in &theory.premise(stride.subject).constraints {
                let lits = theory.lits(id);
                for &candidate in candidates.iter().filter(|&&lit| lits.contains(&!lit)) {
                    let rest = lits.iter().copied().filter(|&lit| lit != !candidate);
                    clauses_of.entry(candidate).or_default().insert(rest.collect());
                }
            }
        }
        let mut classes: Vec<Vec<Lit>> = Vec::new();
        for &candidate in candidates {
            let is_alike =
                |class: &&mut Vec<Lit>| clauses_of.get(&class[0]) == clauses_of.get(&candidate);
            match classes.iter_mut().find(is_alike) {
                Some(class) => class.push(candidate),
                None => classes.push(vec![candidate]),
            }
        }
        classes
    }

    fn by_variables(&self) -> Vec<Split> {
        let theory = self.theory;
        let constraints =
            self.strides.iter().flat_map(|stride| &theory.premise(stride.subject).constraints);
        let variables =
            BTreeSet::from_iter(constraints.flat_map(|&id| theory.lits(id)).map(|lit| lit.var()));
        let mut splits = Vec::new();
        for var in variables {
            if let Some(meaning) = self.meanings.get(&var)
                && meaning.len() <= LONGEST_MEANING
            {
                let cases = vec![vec![var.positive()], vec![!var.positive()]];
                splits.push(Split { about: About::Statement(meaning.clone()), cases });
            }
        }
        splits
    }
}
