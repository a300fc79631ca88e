//! Checks that every hint is sound, using only the reasons that it prints in `because`.
//!
//! Those lines are parsed back into clauses, and a SAT solver confirms that they imply the step.
//! None of the code that found the step is used. Variant rules get the clauses that certificates
//! use, and derived sums are checked by linear algebra.

use std::collections::HashSet;

use super::{Rating, Step};
use crate::{
    encode::{Meter, Origin, Strength, Style, encode_rules},
    puzzle::{
        Cell, Digit, Grid, Puzzle, Rule, RuleKind, Symbols, Verdict,
        rule::{Context, Equation, Meanings, Primitive},
    },
    sat::{Deadline, Models},
    setter::{Recipe, Setter},
    solve::Solver,
};

fn cells_in(text: &str) -> Vec<Cell> {
    text.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
}

fn digits_in(text: &str) -> Vec<Digit> {
    text.split([' ', ',']).filter_map(|word| Digit::new(word.parse().ok()?)).collect()
}

fn equation(text: &str) -> Equation {
    let (terms, total) = text.split_once(" = ").unwrap();
    let term = |term: &str| {
        let (weight, cell) = term
            .split_once('*')
            .unwrap_or_else(|| term.split_at(usize::from(term.starts_with('-'))));
        (cell.parse().unwrap(), weight.parse().unwrap_or(if weight == "-" { -1 } else { 1 }))
    };
    Equation::new(
        terms.replace("+ ", "").replace("- ", "-").split(' ').map(term),
        total.parse().unwrap(),
    )
}

/// Whether the goal is a linear combination of the known equations, by Gaussian elimination.
fn is_combination(mut known: Vec<Equation>, mut goal: Equation) -> bool {
    while let Some(pivot) = known.pop() {
        let Some((cell, weight)) = pivot.terms().next() else { continue };
        for other in known.iter_mut().chain([&mut goal]) {
            if let Some(&own) = other.weights.get(&cell) {
                *other = Equation::default().plus(weight, other).plus(-own, &pivot);
            }
        }
    }
    goal == Equation::default()
}

fn variable(puzzle: &Puzzle, (cell, digit): (Cell, Digit)) -> i64 {
    (puzzle.shape().index(cell) * puzzle.shape().size() + digit.index() + 1) as i64
}

/// Parses what a step cites into the clauses of its rules and the literals of its facts.
fn cited(puzzle: &Puzzle, because: &[String]) -> (Vec<Vec<i64>>, Vec<i64>) {
    let shape = puzzle.shape();
    let houses = puzzle.houses();
    let house =
        |name: &str| &houses.iter().find(|house| house.name.to_string() == name).unwrap().cells;
    let places = |cells: &[Cell], digit| {
        Vec::from_iter(cells.iter().map(|&cell| variable(puzzle, (cell, digit))))
    };
    let pairs = |lits: Vec<i64>| {
        Vec::from_iter(
            (0..lits.len()).flat_map(|j| Vec::from_iter((0..j).map(|i| vec![-lits[i], -lits[j]]))),
        )
    };
    let mut clauses = Vec::new();
    let mut facts = Vec::new();
    let mut totals = Vec::new();
    let mut rules = puzzle.with_clues([]);
    for line in because {
        if let Some(name) = line.strip_prefix("no digit repeats in ") {
            clauses.extend(
                shape.all_digits().iter().flat_map(|digit| pairs(places(house(name), digit))),
            );
        } else if let Some((name, rest)) = line.split_once(" holds each digit") {
            for digit in shape.all_digits() {
                clauses.push(places(house(name), digit));
                if rest == " once" {
                    clauses.extend(pairs(places(house(name), digit)));
                }
            }
        } else if let Some((name, digit)) = line.split_once(" has ") {
            clauses.push(places(house(name), digits_in(digit)[0]));
        } else if line.ends_with("holds exactly one digit") {
            for cell in cells_in(line) {
                let options = Vec::from_iter(
                    shape.all_digits().iter().map(|digit| variable(puzzle, (cell, digit))),
                );
                clauses.extend(pairs(options.clone()).into_iter().chain([options]));
            }
        } else if let Some((cells, digits)) = line.split_once(" is ").or(line.split_once(" are ")) {
            let sign = if digits.starts_with("not") { -1 } else { 1 };
            facts.extend(
                digits_in(digits)
                    .into_iter()
                    .flat_map(|digit| places(&cells_in(cells), digit))
                    .map(|lit| sign * lit),
            );
        } else if let Some((name, total)) = line.split_once(" adds up to ") {
            assert_eq!(total.parse(), Ok(shape.size() * (shape.size() + 1) / 2));
            totals.push(Equation::total_of(house(name), shape.house_total()));
        } else if let Some(sum) = line.strip_prefix("these totals give ").map(equation) {
            assert!(is_combination(totals.clone(), sum.clone()), "{line}");
            let kind = RuleKind::Sum {
                weights: sum.terms().map(|term| term.1 as i32).collect(),
                total: sum.total as i32,
            };
            rules.add_rule(Rule::new(kind, sum.cells())).unwrap();
        } else {
            let rule: Rule = line.parse().unwrap();
            assert!(puzzle.rules().contains(&rule), "{line}");
            totals.extend(
                rule.primitives(&Context::of(puzzle, Meanings::Current), &|_| true)
                    .iter()
                    .filter_map(|primitive| match primitive {
                        Primitive::Different(cells) if cells.len() == shape.size() => {
                            Some(Equation::total_of(cells, shape.house_total()))
                        }
                        other => other.equation(),
                    }),
            );
            rules.add_rule(rule).unwrap();
        }
    }
    let formula = encode_rules(
        &rules,
        Style { strength: Strength::Direct, ..Style::default() },
        Meter::until(&Deadline::default()),
    );
    for (_, constraint) in
        formula.cnf().constraints().filter(|&(id, _)| matches!(formula.origin(id), Origin::Rule(_)))
    {
        constraint.for_each_clause(|clause| {
            clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect())
        });
    }
    (clauses, facts)
}

fn conclusions(puzzle: &Puzzle, step: &Step) -> Vec<i64> {
    let placed = step.places.iter().map(|&candidate| variable(puzzle, candidate));
    placed.chain(step.removes.iter().map(|&candidate| -variable(puzzle, candidate))).collect()
}

fn follows(puzzle: &Puzzle, step: &Step, because: &[String]) -> bool {
    let (mut clauses, facts) = cited(puzzle, because);
    clauses.extend(facts.into_iter().map(|fact| vec![fact]));
    clauses.push(conclusions(puzzle, step).into_iter().map(|lit| -lit).collect());
    Models::new(clauses, 1).unwrap().next().is_none()
}

/// Checks the whole path, and that the rating is that of its hardest step.
fn checked_path(puzzle: &Puzzle) -> Vec<Step> {
    let hints = Solver::new().hints(puzzle, None, const { &Symbols::NUMBERS }).unwrap();
    let steps: Vec<Step> = hints.map(Result::unwrap).collect();
    assert_eq!(puzzle.judge(&checked_steps(puzzle, &steps)), Ok(()));
    let hardest = steps.iter().map(|step| step.rating).fold(Rating::LOWEST, Rating::max);
    assert_eq!(Ok(hardest), Solver::new().rate(puzzle));
    steps
}

/// Checks that each step cites only what is known by then, and follows from it. Returns the grid
/// that they fill.
fn checked_steps(puzzle: &Puzzle, steps: &[Step]) -> Grid {
    let shape = puzzle.shape();
    let mut filled = puzzle.givens().clone();
    let mut groups = Vec::from_iter(puzzle.houses().into_iter().map(|house| house.cells));
    for primitive in puzzle
        .rules()
        .iter()
        .flat_map(|rule| rule.primitives(&Context::of(puzzle, Meanings::Current), &|_| true))
    {
        if let Primitive::Different(cells) = primitive {
            groups.push(cells);
        }
    }
    let candidates = Vec::from_iter(
        shape.cells().flat_map(|cell| shape.all_digits().iter().map(move |digit| (cell, digit))),
    );
    let mut removed = HashSet::<_>::from_iter(
        candidates.iter().copied().filter(|&(cell, digit)| !puzzle.allowed(cell).contains(digit)),
    );
    for step in steps {
        let is_known = |filled: &Grid, fact: i64| {
            let (cell, digit) = candidates[fact.unsigned_abs() as usize - 1];
            let mut peers = groups.iter().filter(|group| group.contains(&cell)).flatten();
            match filled.get(cell) {
                Some(own) => (own == digit) == (fact > 0),
                None => {
                    fact < 0
                        && (removed.contains(&(cell, digit))
                            || peers.any(|&peer| filled.get(peer) == Some(digit)))
                }
            }
        };
        let (_, facts) = cited(puzzle, &step.because);
        assert!(facts.into_iter().all(|fact| is_known(&filled, fact)), "{step:?}");
        let news = conclusions(puzzle, step);
        assert!(!news.is_empty(), "{step:?}");
        assert!(!news.into_iter().any(|fact| is_known(&filled, fact)), "{step:?}");
        assert!(follows(puzzle, step, &step.because), "{step:?}");
        for &(cell, digit) in &step.places {
            filled.put(cell, Some(digit));
        }
        removed.extend(&step.removes);
    }
    filled
}

#[test]
fn each_step_of_the_samples_follows_from_what_it_cites() {
    let mut techniques = HashSet::new();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles")).unwrap() {
        // The folder also has lists of puzzles, and a page about them.
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let Ok(puzzle) = text.parse::<Puzzle>() else { continue };
        if Solver::new().check(&puzzle).verdict() == Verdict::Unique {
            techniques.extend(checked_path(&puzzle).iter().map(|step| step.technique));
        }
    }
    assert!(
        techniques.contains(&Some("innies and outies")) && techniques.contains(&None),
        "{techniques:?}"
    );
}

/// Each puzzle was made by `generate`, and needs the technique beside it.
#[test]
fn named_techniques_hold_and_need_everything_that_they_cite() {
    for (technique, line) in include_str!("../../tests/data/techniques.tsv")
        .lines()
        .filter_map(|row| row.split_once('\t'))
    {
        let puzzle: Puzzle = line.parse().unwrap();
        let steps = checked_path(&puzzle);
        let step = steps
            .iter()
            .find(|step| step.technique.unwrap_or("search") == technique)
            .expect(technique);
        assert!(!follows(&puzzle, step, &[]), "{step:?}");
        // Steps rated above 4.0 are skipped: a chain cites what unit propagation needs, and a full
        // solver may manage with less.
        if step.rating.get() >= 4.1 || technique.ends_with("single") {
            continue;
        }
        for dropped in 0..step.because.len() {
            let mut fewer = step.because.clone();
            fewer.remove(dropped);
            assert!(!follows(&puzzle, step, &fewer), "{dropped} of {step:?}");
        }
    }
}

/// A small variant that is generated from clues of these kinds.
fn drawn(kinds: &[&str], seed: u64) -> Puzzle {
    let mut recipe = Recipe::new("satdoku 1\nsize 6".parse().unwrap(), seed);
    recipe.clues = kinds.iter().map(|kind| kind.parse().unwrap()).collect();
    Setter::new(Solver::new()).generate(&recipe, 0).unwrap()
}

#[test]
fn steps_by_search_need_everything_that_they_cite() {
    let mut searched = 0;
    let mut split = 0;
    for kind in ["entropic", "renban", "region-sum", "arrow", "thermometer"] {
        for puzzle in (1..=3).map(|seed| drawn(&[kind], seed)) {
            for step in checked_path(&puzzle).iter().filter(|step| step.text.starts_with("Take")) {
                searched += 1;
                split += usize::from(step.text.contains(" cases. If "));
                // A derived sum and its sources are cited as one.
                if step.because.iter().any(|line| line.starts_with("these totals")) {
                    continue;
                }
                for dropped in 0..step.because.len() {
                    let mut fewer = step.because.clone();
                    fewer.remove(dropped);
                    assert!(!follows(&puzzle, step, &fewer), "{dropped} of {step:?}");
                }
            }
        }
    }
    assert!(searched > 10 && split > 0, "{searched} {split}");
}

#[test]
fn the_steps_to_a_cell_rest_on_nothing_but_each_other() {
    let hard: Puzzle = include_str!("../../puzzles/hard.txt").parse().unwrap();
    for puzzle in [hard, drawn(&["renban"], 1)] {
        let hints = || Solver::new().hints(&puzzle, None, const { &Symbols::NUMBERS }).unwrap();
        let whole = hints().count();
        let empty = puzzle.shape().cells().filter(|&cell| puzzle.givens().get(cell).is_none());
        for cell in empty.step_by(7) {
            let steps = hints().leading_to(cell).unwrap();
            assert!(checked_steps(&puzzle, &steps).get(cell).is_some(), "{cell}");
            assert!(steps.len() < whole, "{cell}");
        }
    }
}

#[test]
#[ignore = "needs the public collections"]
fn each_step_of_the_corpus_follows_from_what_it_cites() {
    let folder = std::env::var("SATDOKU_CORPUS").expect("SATDOKU_CORPUS names the folder");
    let text = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    let classic = text("classic/euler96.txt") + &text("classic/top95.txt");
    let variants = text("variants/links.tsv");
    let links = variants.lines().skip(1).map(|row| row.split('\t').nth(5).unwrap());
    let lines: Vec<&str> = classic.lines().chain(links).collect();
    assert_eq!(lines.len(), 50 + 95 + 37);
    for line in lines {
        // Rule text beside a link does not matter here, so the record's puzzle is taken as it is.
        let record =
            crate::Reader::new(line.as_bytes(), Default::default()).next().unwrap().unwrap();
        let steps = checked_path(record.puzzle().unwrap());
        if ["159", "Equal Sums", "Entropic Lines 101"].contains(&record.title().unwrap_or("")) {
            assert!(steps.iter().all(|step| step.because.len() <= 20), "{:?}", record.title());
        }
    }
}
