//! A finite automaton given as a table of transitions, which is what an `automaton` rule holds.
//!
//! The automaton reads the digits along a line of cells, and the rule holds if it can end in an
//! accepting state. A table is either written out by the user or built from a step function by
//! exploring its reachable states. `automaton.rs` unrolls it over particular cells.

use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::{Digit, Digits};

/// How many states [`StateMachine::explore`] may find.
const MAX_STATES: usize = 50_000;

/// An automaton over digits, which starts in state 0. It may be nondeterministic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StateMachine {
    /// What hints and pictures call it: a word in lower case such as `lockout-4`, or nothing.
    pub name: String,
    /// Each is `(from, digits, to)`: reading any of the digits in state `from` can lead to state
    /// `to`.
    pub transitions: Vec<(u32, Digits, u32)>,
    /// The states in which the line may end.
    pub accepting: Vec<u32>,
}

impl StateMachine {
    /// A machine without a name.
    pub fn new(transitions: Vec<(u32, Digits, u32)>, accepting: Vec<u32>) -> Self {
        Self { name: String::new(), transitions, accepting }
    }

    pub(super) fn is_name(word: &str) -> bool {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
    }

    /// Builds the table of all states that `step` can reach from `start`, breadth first. It fails
    /// if there are too many.
    pub(crate) fn explore<State: Ord + Clone, Next: IntoIterator<Item = State>>(
        name: &str,
        digits: Digits,
        start: State,
        accepts: impl Fn(&State) -> bool,
        step: impl Fn(&State, Digit) -> Next,
    ) -> Result<Self, String> {
        let mut numbers = BTreeMap::from([(start.clone(), 0)]);
        let mut states = vec![start];
        let mut machine = Self { name: name.to_owned(), ..Self::default() };
        for from in 0.. {
            let Some(state) = states.get(from as usize).cloned() else { break };
            let mut targets = BTreeMap::<u32, Digits>::new();
            for digit in digits {
                for next in step(&state, digit) {
                    let to = *numbers.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        states.len() as u32 - 1
                    });
                    targets.entry(to).or_default().insert(digit);
                }
            }
            machine.transitions.extend(targets.into_iter().map(|(to, digits)| (from, digits, to)));
            if accepts(&state) {
                machine.accepting.push(from);
            }
            if states.len() > MAX_STATES {
                return Err(format!(
                    "its automaton has more than the limit of {MAX_STATES} states"
                ));
            }
        }
        Ok(machine)
    }

    /// The transition function, which maps a state and a digit to the possible next states.
    pub(crate) fn stepper(&self) -> impl Fn(&u32, Digit) -> BTreeSet<u32> + use<> {
        // Transitions that are listed again are merged, so that a step costs no more than its
        // edges.
        let mut by_state = BTreeMap::<u32, BTreeMap<u32, Digits>>::new();
        for &(from, digits, to) in &self.transitions {
            let known = by_state.entry(from).or_default().entry(to).or_default();
            *known = *known | digits;
        }
        move |state, digit| {
            let leaving = by_state.get(state).into_iter().flatten();
            leaving.filter(|(_, digits)| digits.contains(digit)).map(|(&to, _)| to).collect()
        }
    }
}
