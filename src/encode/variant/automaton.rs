//! Encodes the *regular* constraint: the digits along a line of cells must be accepted by a finite
//! automaton.
//!
//! The automaton arrives unrolled, with one layer of edges per cell. Each state and each edge gets
//! an auxiliary variable that says the automaton passes through it. If no cell is read twice, unit
//! propagation removes every candidate that lies on no accepting path.
//!
//! The constraint is from Pesant, "A Regular Language Membership Constraint for Finite Sequences of
//! Variables" (2004). For clauses with a variable per transition, see Bacchus, "GAC via Unit
//! Propagation" (2007).

use std::collections::BTreeMap;

use crate::{
    encode::Formula,
    puzzle::{Digits, rule::Automaton},
    sat::{Lit, Stop},
};

pub(super) fn write(formula: &mut Formula, automaton: &Automaton) -> Result<(), Stop> {
    let start = formula.fresh(|_| "the automaton starts".to_owned());
    formula.clause([start]);
    let mut states = BTreeMap::from([(0, start)]);
    for (cell, edges) in &automaton.layers {
        formula.charge(edges.len())?;
        let taken: Vec<Lit> = edges
            .iter()
            .map(|edge| {
                formula.fresh(|_| {
                    format!("{cell} takes the automaton from state {} to {}", edge.from, edge.to)
                })
            })
            .collect();
        let [mut leaving, mut entering] = [(); 2].map(|()| BTreeMap::<usize, Vec<Lit>>::new());
        // For each state: the digits on any edge that leaves it, and the digits on more than one
        // such edge.
        let mut labels = BTreeMap::<usize, (Digits, Digits)>::new();
        for (edge, &is_taken) in edges.iter().zip(&taken) {
            leaving.entry(edge.from).or_default().push(is_taken);
            entering.entry(edge.to).or_default().push(is_taken);
            let (all, shared) = labels.entry(edge.from).or_default();
            (*all, *shared) = (*all | edge.digits, *shared | (*all & edge.digits));
        }
        for (id, &state) in &states {
            formula.implies(state, leaving.remove(id).unwrap_or_default());
        }
        for digit in formula.digits() {
            formula.go_on()?;
            let reading = edges.iter().zip(&taken).filter(|(edge, _)| edge.digits.contains(digit));
            formula.implies(formula.holds(*cell, digit), reading.map(|(_, &lit)| lit));
        }
        let mut next_states = BTreeMap::new();
        for (edge, &is_taken) in edges.iter().zip(&taken) {
            formula.go_on()?;
            formula.implies(is_taken, [states[&edge.from]]);
            formula.implies(is_taken, formula.options(*cell, edge.digits));
            // A state and a digit force an edge only if no other edge leaves that state on that
            // digit.
            for option in formula.options(*cell, edge.digits - labels[&edge.from].1) {
                formula.clause([!states[&edge.from], !option, is_taken]);
            }
            next_states.entry(edge.to).or_insert_with(|| formula.any_of(&entering[&edge.to]));
        }
        for (id, &state) in &next_states {
            formula.meaning(state, |_| format!("after {cell} the automaton is in state {id}"));
        }
        states = next_states;
    }
    Ok(())
}
