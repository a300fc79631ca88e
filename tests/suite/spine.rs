//! `examples/plain.rs` is the product in small, so it must give the product's answers.

#[path = "../../examples/plain.rs"]
#[expect(dead_code, reason = "its `main` is not run here")]
mod plain;

use std::collections::BTreeSet;

use crate::support::{json_lines, sample, text};

#[test]
fn the_plain_example_gives_our_answers_on_the_samples() {
    let as_numbers = |grid: plain::Grid| grid.map(|digit| digit as u8).to_vec();
    for case in json_lines(&text("tests/data/samples.jsonl")) {
        let name = case["file"].as_str().unwrap();
        let numbers = sample(name).givens().numbers().to_vec();
        let clauses = plain::encode(&std::array::from_fn(|cell| numbers[cell].into()));

        let forced = plain::propagate(&clauses).map(as_numbers);
        assert_eq!(forced, satdoku::forced_cells(&numbers).unwrap(), "{name}");

        let mut solutions = Vec::new();
        plain::each_solution(&clauses, |solution| solutions.push(as_numbers(solution)));
        solutions.sort();
        let expected = BTreeSet::from_iter(satdoku::all_solutions(&numbers).unwrap());
        assert_eq!(solutions, Vec::from_iter(expected), "{name}");
    }
}
