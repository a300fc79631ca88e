//! An automaton that reads cells in turn, unrolled into one layer of edges per cell.

use std::collections::BTreeMap;

use crate::puzzle::{Cell, Digit, Digits, Shape};

pub struct Automaton {
    pub layers: Vec<(Cell, Vec<Edge>)>,
}

/// From a state of one layer to a state of the next, on any of some digits.
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub digits: Digits,
}

impl Automaton {
    /// Keeps only the edges that lead from `start` to a state that `accepts`.
    pub fn unroll<State: Ord + Clone>(
        shape: Shape,
        cells: &[Cell],
        start: State,
        step: impl Fn(&State, Digit) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
        spend: &dyn Fn(usize) -> bool,
    ) -> Self {
        let mut states = BTreeMap::from([(start, 0)]);
        let mut layers = Vec::new();
        for &cell in cells {
            if !spend(2 * states.len() * shape.size()) {
                return Self { layers: Vec::new() };
            }
            let mut next_states = BTreeMap::new();
            let mut edges: BTreeMap<(usize, usize), Digits> = BTreeMap::new();
            for (state, &from) in &states {
                for (digit, next) in shape.all_digits().iter().filter_map(|digit| Some((digit, step(state, digit)?))) {
                    let unused = next_states.len();
                    edges.entry((from, *next_states.entry(next).or_insert(unused))).or_default().insert(digit);
                }
            }
            let edges = edges.into_iter().map(|((from, to), digits)| Edge { from, to, digits });
            layers.push((cell, edges.collect::<Vec<_>>()));
            states = next_states;
        }

        let mut alive: Vec<usize> = states.iter().filter(|(state, _)| accepts(state)).map(|(_, &id)| id).collect();
        for (_, edges) in layers.iter_mut().rev() {
            alive.sort_unstable();
            edges.retain(|edge| alive.binary_search(&edge.to).is_ok());
            alive = edges.iter().map(|edge| edge.from).collect();
        }
        Self { layers }
    }
}
