use std::collections::BTreeSet;

use super::*;

fn sample(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn experiment<'a>(puzzle: &'a Puzzle, encoding: Encoding, without: &[&str]) -> Experiment<'a> {
    let without = without.iter().map(|&name| name.to_owned()).collect();
    Experiment { puzzle, symbols: &Symbols::STANDARD, encoding, without, solver: Solver::new() }
}

fn clauses(experiment: &Experiment<'_>) -> Vec<Vec<i64>> {
    let mut clauses = Vec::new();
    let formula = experiment.formula(&experiment.reduced()).unwrap();
    formula.cnf().for_each_clause(|clause| {
        clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect());
    });
    clauses
}

#[test]
fn every_switch_in_every_encoding_takes_clauses_away() {
    let puzzles = [
        include_str!("../../../puzzles/4x4.txt"),
        include_str!("../../../puzzles/jigsaw.txt"),
        "satdoku 1\nsize 6\nmarks r6c6 1 2\ncage 15 r1c1-r1c5\nanti-king\nthermometer r2c1-r2c3",
    ];
    for puzzle in puzzles.map(sample) {
        for &encoding in Encoding::ALL {
            let whole = experiment(&puzzle, encoding, &[]);
            let count = clauses(&whole).len();
            let families = whole.propagated(encoding).families();
            assert_eq!(families.iter().map(|family| family.count).sum::<usize>(), count);
            for family in families {
                let left = clauses(&experiment(&puzzle, encoding, &[&family.name])).len();
                assert!(left < count, "{encoding}: {}", family.name);
            }
        }
    }
}

#[test]
fn the_pages_of_a_search_join_up() {
    let puzzle = sample(include_str!("../../../puzzles/hard.txt"));
    let experiment = experiment(&puzzle, Encoding::ExactCell, &[]);
    for &strategy in Strategy::ALL {
        let moves = [Move::Step; 130];
        let outline = experiment.outline(strategy, &moves).unwrap();
        let pages = outline["pages"].as_array().unwrap();
        assert!(pages.len() > 1, "{outline}");

        // The literals of each decision level, as the events so far leave them.
        let mut levels = vec![BTreeSet::new()];
        let mut conflicts = 0;
        for (page, start) in pages.iter().enumerate() {
            let search = &experiment.trace(strategy, &moves, page).unwrap()["search"];
            let opening = search["opening"].as_array().unwrap().iter();
            let told = BTreeSet::from_iter(opening.map(|event| event["lit"].as_i64().unwrap()));
            assert_eq!(told, levels.iter().flatten().copied().collect());
            assert_eq!(start["conflicts"], conflicts);
            for event in search["events"].as_array().unwrap() {
                match event["event"].as_str() {
                    Some("decide") => levels.push(BTreeSet::new()),
                    Some("backjump") => {
                        levels.truncate(event["level"].as_u64().unwrap() as usize + 1)
                    }
                    Some("conflict") => conflicts += 1,
                    _ => {}
                }
                levels.last_mut().unwrap().extend(event["lit"].as_i64());
            }
        }
        assert_eq!(outline["end"]["conflicts"], conflicts);
    }
}

#[test]
fn a_repeated_decision_is_made_once() {
    let puzzle = sample("................");
    let experiment = experiment(&puzzle, Encoding::Extended, &[]);
    let moves = [Move::Decide(1), Move::Decide(1), Move::Decide(9_999)];
    assert_eq!(experiment.outline(Strategy::Cdcl, &moves).unwrap()["end"]["decisions"], 1);
}

#[test]
fn variables_whose_clauses_are_switched_off_are_not_decided() {
    let puzzle = sample(include_str!("../../../puzzles/killer.txt"));
    let experiment = experiment(&puzzle, Encoding::Extended, &["sums derived from several rules"]);
    let outline = experiment.outline(Strategy::Cdcl, &[Move::ToEnd]).unwrap();
    assert_eq!(outline["isRefuted"], true);
    assert_eq!(outline["end"]["models"], 1);
    assert!(outline["end"]["decisions"].as_u64().unwrap() < 50, "{outline}");
}
