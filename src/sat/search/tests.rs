//! Tests the teaching solver on small random formulas. Trying every assignment gives the true set
//! of models, against which the solver's models and its learned clauses are checked.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use super::*;
use crate::sat::Cnf;

const VARIABLES: usize = 10;

fn holds(clause: &[Lit], row: u32) -> bool {
    clause.iter().any(|lit| (row >> lit.var().index() & 1 == 1) == lit.is_positive())
}

#[test]
fn models_match_the_truth_table_and_every_learned_clause_follows_from_those_before() {
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    let mut learned = 0;
    for round in 0..300 {
        let mut lit = || {
            let lit = Var::new(dice.next_u32() as usize % VARIABLES).positive();
            if dice.next_u32() % 2 == 0 { lit } else { !lit }
        };
        let clauses: Vec<[Lit; 3]> = (0..20 + round % 30).map(|_| [lit(), lit(), lit()]).collect();
        let mut cnf = Cnf::new(VARIABLES);
        clauses.iter().for_each(|&clause| cnf.add_clause(clause));
        let mut state = Propagator::of(cnf);
        let rows = Vec::from_iter(
            (0..1 << VARIABLES).filter(|&row| clauses.iter().all(|clause| holds(clause, row))),
        );
        let (Ok(()), inputs) = (state.start([]), [VARIABLES, 6][round % 2]) else { continue };

        for &strategy in Strategy::ALL {
            let mut search = Search::new(state.clone(), inputs, strategy);
            search.events = Some(Vec::new());
            let models =
                std::iter::from_fn(|| search.next_model(&Deadline::default(), u64::MAX).unwrap());
            let mut found: Vec<u32> =
                models.map(|model| model.iter().map(|lit| 1 << lit.var().index()).sum()).collect();
            found.sort_unstable();
            assert_eq!(
                found,
                Vec::from_iter(BTreeSet::from_iter(rows.iter().map(|row| row % (1 << inputs))))
            );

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
    }
    assert!(learned > 500, "{learned}");
}
