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

use std::collections::{BTreeMap, btree_map::Entry};

use crate::{
    encode::Formula,
    puzzle::{Digits, rule::Automaton},
    sat::{Lit, Stop},
};

/// The edges that leave one state of a layer.
#[derive(Default)]
struct Exits {
    /// For each edge, the variable that says it is taken.
    taken: Vec<Lit>,
    /// The digits on any of the edges.
    digits: Digits,
    /// The digits on more than one of them.
    shared_digits: Digits,
}

pub(super) fn write(formula: &mut Formula, automaton: &Automaton) -> Result<(), Stop> {
    let start = formula.fresh(|_| "the automaton starts".to_owned());
    formula.clause([start])?;
    // This maps each state that the automaton may be in before the next cell to its variable.
    let mut states = BTreeMap::from([(0, start)]);
    for (cell, edges) in &automaton.layers {
        formula.spend(edges.len())?;
        let mut taken = Vec::with_capacity(edges.len());
        let mut leaving: BTreeMap<usize, Exits> = BTreeMap::new();
        let mut entering: BTreeMap<usize, Vec<Lit>> = BTreeMap::new();
        for edge in edges {
            formula.check_deadline()?;
            let is_taken = formula.fresh(|_| {
                format!("{cell} takes the automaton from state {} to {}", edge.from, edge.to)
            });
            taken.push(is_taken);
            entering.entry(edge.to).or_default().push(is_taken);
            let exits = leaving.entry(edge.from).or_default();
            exits.taken.push(is_taken);
            exits.shared_digits = exits.shared_digits | (exits.digits & edge.digits);
            exits.digits = exits.digits | edge.digits;
        }

        // The automaton leaves its state by some edge, and some edge reads the cell's digit.
        for (id, &state) in &states {
            let exits = leaving.get(id).map_or(&[][..], |exits| &exits.taken);
            formula.implies(state, exits.iter().copied())?;
        }
        for digit in formula.digits() {
            let reading = edges.iter().zip(&taken).filter(|(edge, _)| edge.digits.contains(digit));
            formula.implies(formula.holds(*cell, digit), reading.map(|(_, &lit)| lit))?;
        }

        let mut next_states = BTreeMap::new();
        for (edge, &is_taken) in edges.iter().zip(&taken) {
            let from = states[&edge.from];
            formula.implies(is_taken, [from])?;
            formula.implies(is_taken, formula.options(*cell, edge.digits))?;
            // A state and a digit force an edge only if no other edge leaves that state on that
            // digit.
            for digit in edge.digits - leaving[&edge.from].shared_digits {
                formula.clause([!from, !formula.holds(*cell, digit), is_taken])?;
            }
            if let Entry::Vacant(entry) = next_states.entry(edge.to) {
                let to = formula.any_of(&entering[&edge.to])?;
                formula
                    .meaning(to, |_| format!("after {cell} the automaton is in state {}", edge.to));
                entry.insert(to);
            }
        }
        states = next_states;
    }
    Ok(())
}
