//! Unrolls a finite automaton over a line of cells into a layered graph.
//!
//! Layer k has an edge for each transition that the automaton can take on reading the k-th cell.
//! Edges that cannot lead to acceptance are removed, so the paths through the graph spell exactly
//! the allowed sequences of digits. This is the graph of the *regular* constraint, and
//! `encode/variant/automaton.rs` turns it into clauses.

use std::collections::{BTreeMap, HashMap};

use crate::puzzle::{Cell, Digit, Digits, Domain};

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
    /// Builds the graph forwards from `start`, then removes the edges that lead to no state that
    /// `accepts`. If `spend` refuses, the result is empty and must not be used.
    pub fn unroll<State: Ord + Clone, Next: IntoIterator<Item = State>>(
        domain: Domain<'_>,
        cells: &[Cell],
        start: State,
        step: impl Fn(&State, Digit) -> Next,
        accepts: impl Fn(&State) -> bool,
        spend: &dyn Fn(usize) -> bool,
    ) -> Self {
        let mut states = BTreeMap::from([(start, 0)]);
        let mut layers = Vec::new();
        for &cell in cells {
            let digits = domain.digits_of(cell);
            let mut next_states = BTreeMap::new();
            let mut edges = Vec::new();
            for (state, &from) in &states {
                let mut targets = BTreeMap::<usize, Digits>::new();
                for digit in digits {
                    for next in step(state, digit) {
                        let unused = next_states.len();
                        let to = *next_states.entry(next).or_insert(unused);
                        targets.entry(to).or_default().insert(digit);
                    }
                }
                // Only a nondeterministic automaton has more edges than digits, and they take the
                // most memory.
                let spare_edges = targets.len().saturating_sub(digits.len());
                if !spend(2 * digits.len() + targets.len() + 3 * spare_edges) {
                    return Self { layers: Vec::new() };
                }
                edges.extend(targets.into_iter().map(|(to, digits)| Edge { from, to, digits }));
            }
            edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
            layers.push((cell, edges));
            states = next_states;
        }

        let mut alive: Vec<usize> =
            states.iter().filter(|(state, _)| accepts(state)).map(|(_, &id)| id).collect();
        for (_, edges) in layers.iter_mut().rev() {
            if !spend(edges.len() / 8) {
                return Self { layers: Vec::new() };
            }
            alive.sort_unstable();
            edges.retain(|edge| alive.binary_search(&edge.to).is_ok());
            alive = edges.iter().map(|edge| edge.from).collect();
        }
        Self { layers }
    }

    /// Merges the states of a layer that have the same outgoing edges, working backwards, and then
    /// renumbers the states by the first digits that reach them.
    ///
    /// For a deterministic automaton, the result depends only on which lines it accepts.
    /// If `spend` refuses, it is empty and must not be used.
    pub fn minimized(mut self, spend: &dyn Fn(usize) -> bool) -> Self {
        let mut classes: Option<BTreeMap<usize, usize>> = None;
        for (_, edges) in self.layers.iter_mut().rev() {
            let mut futures = BTreeMap::<usize, BTreeMap<usize, Digits>>::new();
            for edge in edges.iter() {
                if !spend(0) {
                    return Self { layers: Vec::new() };
                }
                let to = classes.as_ref().map_or(0, |classes| classes[&edge.to]);
                let digits = futures.entry(edge.from).or_default().entry(to).or_default();
                *digits = *digits | edge.digits;
            }
            let mut firsts = HashMap::new();
            let merged = BTreeMap::from_iter(
                futures
                    .iter()
                    .map(|(&state, future)| (state, *firsts.entry(future).or_insert(state))),
            );
            let kept = futures.iter().filter(|&(state, _)| merged[state] == *state);
            *edges = kept
                .flat_map(|(&from, future)| {
                    future.iter().map(move |(&to, &digits)| Edge { from, to, digits })
                })
                .collect();
            classes = Some(merged);
        }
        let mut numbers = HashMap::from([(0, 0)]);
        for (_, edges) in &mut self.layers {
            for edge in edges.iter_mut() {
                edge.from = numbers[&edge.from];
            }
            edges.sort_by_key(|edge| (edge.from, edge.digits.ends()));
            numbers.clear();
            for edge in edges {
                let unused = numbers.len();
                edge.to = *numbers.entry(edge.to).or_insert(unused);
            }
        }
        self
    }
}
