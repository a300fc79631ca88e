//! Tests the teaching solver on small random formulas. Trying every assignment gives the true set
//! of models, against which the solver's models and its learned clauses are checked.

use proptest::{collection::vec, prelude::any, sample::select, strategy::Strategy as _};

use super::*;
use crate::{sat::Cnf, tests::Trials};

const VARIABLES: usize = 10;

fn holds(clause: &[Lit], row: u32) -> bool {
    clause.iter().any(|lit| (row >> lit.var().index() & 1 == 1) == lit.is_positive())
}

#[test]
fn models_match_the_truth_table_and_every_learned_clause_follows_from_those_before() {
    let lit = (0..VARIABLES, any::<bool>()).prop_map(|(index, is_negated)| {
        let lit = Var::new(index).positive();
        if is_negated { !lit } else { lit }
    });
    let formula = vec(vec(lit, 3), 0..50);
    let input_count = select(vec![VARIABLES, 6]);
    let mut learned = 0;
    Trials::seeded(1).run(600, (formula, input_count), |(clauses, inputs)| {
        let mut cnf = Cnf::new(VARIABLES);
        for clause in &clauses {
            cnf.add_clause(clause.iter().copied());
        }
        let is_model = |row: &u32| clauses.iter().all(|clause| holds(clause, *row));
        let rows: Vec<u32> = (0..1 << VARIABLES).filter(is_model).collect();
        let mut state = Propagator::of(cnf);
        if state.start([]).is_err() {
            assert!(rows.is_empty());
            return;
        }
        let expected: BTreeSet<u32> = rows.iter().map(|row| row % (1 << inputs)).collect();

        for &strategy in Strategy::ALL {
            let mut search = Search::new(state.clone(), inputs, strategy);
            search.events = Some(Vec::new());
            let mut found: Vec<u32> = Vec::new();
            while let Some(model) = search.next_model(&Deadline::default(), u64::MAX).unwrap() {
                found.push(model.iter().map(|lit| 1 << lit.var().index()).sum());
            }
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(expected.clone()));

            let mut left = rows.clone();
            for event in search.events.unwrap() {
                match event {
                    Event::Block(clause) => left.retain(|&row| holds(&clause.lits, row)),
                    Event::Learn(clause) => {
                        assert!(left.iter().all(|&row| holds(&clause.lits, row)), "{clause:?}");
                        learned += 1;
                    }
                    Event::Refuted => assert!(left.is_empty()),
                    _ => {}
                }
            }
        }
    });
    assert!(learned > 500, "{learned}");
}
