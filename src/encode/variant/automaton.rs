//! The clauses of an unrolled automaton.
//!
//! There is a variable for each state of each layer, and for each edge between
//! two. Unit propagation keeps exactly the candidates on some accepting path.

use std::collections::BTreeMap;

use crate::{
    encode::Formula,
    puzzle::rule::{Automaton, Edge},
    sat::Lit,
};

pub(super) fn write(formula: &mut Formula, automaton: &Automaton) {
    let start = formula.fresh();
    formula.clause([start]);
    let mut states = BTreeMap::from([(0, start)]);
    for (cell, edges) in &automaton.layers {
        if !formula.afford(edges.len() * (2 * states.len() + formula.shape().size())) {
            return;
        }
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
