//! Groups premises as a person counts them: all that is said of one house, one rule, or one derived
//! sum is one *ground*. That a cell holds one digit is none, as it goes without saying.

use std::collections::HashMap;

use super::theory::{PremiseId, Says, Theory};

pub struct Grounds {
    all: Vec<Ground>,
    /// For each premise, the index of its ground.
    indices: Vec<Option<usize>>,
}

struct Ground {
    premises: Vec<PremiseId>,
    /// How many lines it takes to cite. A derived sum comes with its sources.
    lines: usize,
}

/// What a premise has in common with the others of its ground.
pub fn subject_of(says: Says) -> Option<Says> {
    match says {
        Says::Cell(_) => None,
        Says::Has(house, _) => Some(Says::NoRepeats(house)),
        Says::NoRepeats(_) | Says::Rule(_) | Says::Sum(_) => Some(says),
    }
}

impl Grounds {
    /// Those that take the most lines come first, so that shrinking tries to drop them first.
    pub fn of(theory: &Theory) -> Self {
        let mut by_subject = HashMap::new();
        let mut all: Vec<Ground> = Vec::new();
        for (id, premise) in theory.premises() {
            let Some(subject) = subject_of(premise.says) else { continue };
            let index = *by_subject.entry(subject).or_insert(all.len());
            if index == all.len() {
                let sources = match subject {
                    Says::Sum(sum) => theory.formula.derived_sum(sum).sources.len(),
                    _ => 0,
                };
                all.push(Ground { premises: Vec::new(), lines: 1 + sources });
            }
            all[index].premises.push(id);
        }
        all.sort_by_key(|ground| std::cmp::Reverse(ground.lines));
        let mut indices = vec![None; theory.premises().len()];
        for (index, ground) in all.iter().enumerate() {
            for id in &ground.premises {
                indices[id.index()] = Some(index);
            }
        }
        Self { all, indices }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn index_of(&self, id: PremiseId) -> Option<usize> {
        self.indices[id.index()]
    }

    pub fn premises(&self, index: usize) -> &[PremiseId] {
        &self.all[index].premises
    }

    /// How many lines it takes to cite these grounds.
    pub fn lines(&self, indices: &[usize]) -> usize {
        indices.iter().map(|&index| self.all[index].lines).sum()
    }
}
