//! An automaton that reads cells in turn, unrolled into one layer per cell.
//!
//! There is a variable for each state of each layer, and for each edge between
//! two. Unit propagation keeps exactly the candidates on some accepting path.

use std::collections::BTreeMap;

use crate::{
    encode::Formula,
    puzzle::{Cell, Digit, Digits, Shape},
    sat::Lit,
};

pub(super) struct Automaton {
    layers: Vec<(Cell, Vec<Edge>)>,
}

/// From a state of one layer to a state of the next, on any of some digits.
struct Edge {
    from: usize,
    to: usize,
    digits: Digits,
}

impl Automaton {
    /// Keeps only the edges that lead from `start` to a state that `accepts`.
    pub fn unroll<State: Ord + Clone>(
        shape: Shape,
        cells: &[Cell],
        start: State,
        step: impl Fn(&State, Digit) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Self {
        let mut states = BTreeMap::from([(start, 0)]);
        let mut layers = Vec::new();
        for &cell in cells {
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

    pub fn write(&self, formula: &mut Formula) {
        let start = formula.fresh();
        formula.clause([start]);
        let mut states = BTreeMap::from([(0, start)]);
        for (cell, edges) in &self.layers {
            let taken: Vec<Lit> = edges.iter().map(|_| formula.fresh()).collect();
            let among = |test: &dyn Fn(&Edge) -> bool| -> Vec<Lit> {
                edges.iter().zip(&taken).filter(|(edge, _)| test(edge)).map(|(_, &lit)| lit).collect()
            };
            for (&id, &state) in &states {
                formula.implies(state, among(&|edge| edge.from == id));
            }
            for digit in formula.digits() {
                formula.implies(formula.holds(*cell, digit), among(&|edge| edge.digits.contains(digit)));
            }
            let mut next_states = BTreeMap::new();
            for (edge, &is_taken) in edges.iter().zip(&taken) {
                let options = formula.options(*cell, edge.digits);
                formula.implies(is_taken, [states[&edge.from]]);
                formula.implies(is_taken, options.iter().copied());
                options.iter().for_each(|&option| formula.clause([!states[&edge.from], !option, is_taken]));
                next_states.entry(edge.to).or_insert_with(|| formula.any_of(&among(&|other| other.to == edge.to)));
            }
            states = next_states;
        }
    }
}
