//! `generate --clues` and `diagnose --clues`.

use std::collections::HashSet;

use satdoku::{
    Clue, Puzzle, Setter, Solver, Verdict,
    report::Finding,
    setting::{ClueKind, Recipe},
};

use crate::support::{pipe, run, sample};

const KINDS: &str = "cage,extra-region,odd,even,minimum,maximum,difference,ratio,x,v,quadruple,\
                     clone,arrow,thermometer,slow-thermometer,palindrome,between,lockout 3,renban,\
                     whispers 3,region-sum,entropic,modular,nabner,double-arrow,zipper,\
                     row-indexer,column-indexer,box-indexer,little-killer,sandwich,x-sum,\
                     skyscraper,pairs 1:2 2:3 3:5 5:1";

fn kinds(list: &str) -> Vec<ClueKind> {
    list.split(',').map(|kind| kind.parse().unwrap()).collect()
}

fn drawn(frame: &str, list: &str, seed: u64) -> Puzzle {
    let mut recipe = Recipe::new(format!("satdoku 1\n{frame}").parse().unwrap(), seed);
    recipe.clues = kinds(list);
    Setter::new(Solver::new()).generate(&recipe, 0).unwrap()
}

#[test]
fn each_kind_makes_a_minimal_puzzle_whose_drawings_are_clear() {
    for kind in KINDS.split(',') {
        let mut used = 0;
        for seed in 1..=3 {
            let puzzle = drawn("size 6", kind, seed);
            assert!(puzzle.rules().iter().all(|rule| kind.starts_with(rule.kind().keyword())));
            used += puzzle.rules().len();
            let diagnosis = Setter::new(Solver::new()).diagnose(&puzzle);
            let Finding::Proper { redundant, .. } = diagnosis.finding else { panic!("{kind}") };
            assert_eq!(redundant, [], "{kind}");
            // The legend names the cells of any drawing that is hidden, or runs into another.
            let picture = puzzle.to_svg(None, &satdoku::Symbols::STANDARD, None);
            let is_spelt_out = picture.contains("#1:") && !kind.starts_with("pairs");
            assert!(!is_spelt_out && !picture.contains("drawings meet"), "{kind} {seed}");
        }
        assert!(used > 0, "{kind}");
    }
}

#[test]
fn lines_and_cages_share_no_cell_and_the_frame_stays() {
    let puzzle = drawn("size 6\nanti-king\nthermometer r1c1-r1c3", "arrow,cage,renban", 1);
    assert_eq!(puzzle.rules()[1].to_string(), "thermometer r1c1 r1c2 r1c3");
    let cells = Vec::from_iter(puzzle.rules().iter().flat_map(|rule| rule.cells()));
    assert_eq!(HashSet::<_>::from_iter(&cells).len(), cells.len());
    assert_eq!(Solver::new().check(&puzzle).verdict(), Verdict::Unique);
}

#[test]
fn the_command_writes_a_rules_file_and_refuses_what_cannot_be_drawn() {
    let made = run(&["generate", "--clues", "thermometer,ratio", "--seed", "1"]).exits(0).out;
    assert!(made.contains("\nthermometer r") && made.contains("\nratio 2 r"), "{made}");
    assert!(!pipe(made, &["check"]).exits(0).err.contains("warning"));
    run(&["generate", "--clues", "anti-knight"]).exits(2).says("cannot be read off");
    run(&["generate", "--clues", "thermo"]).exits(2).says("did you mean \"thermometer\"");
    run(&["generate", "--clues", "renban 4"]).exits(2).says("does not take \"4\"");
    run(&["generate", "--clues", "whispers 9", "--seed", "1"]).exits(2).says("the difference is 9");
}

#[test]
fn each_clue_that_is_offered_leaves_one_solution() {
    let puzzle = sample("ambiguous.txt");
    let solutions = Vec::from_iter(Solver::new().solutions(&puzzle).map(Result::unwrap));
    let setter = Setter::new(Solver::new()).offering(kinds("ratio,cage,arrow,odd,sandwich"));
    let Finding::Ambiguous { clue_fixes: Some(fixes), .. } = setter.diagnose(&puzzle).finding
    else {
        panic!("it has eight solutions");
    };
    let mut keywords = HashSet::new();
    for fix in fixes {
        let Clue::Rule(rule) = fix else { panic!("{fix}") };
        keywords.insert(rule.kind().keyword());
        let mut fixed = puzzle.clone();
        fixed.add_rule(rule).unwrap();
        assert_eq!(solutions.iter().filter(|grid| fixed.judge(grid).is_ok()).count(), 1);
    }
    assert!(keywords.len() >= 4, "{keywords:?}");

    let none = run(&["diagnose", "................", "--clues", "x"]).exits(1).out;
    assert!(none.contains("No single clue"), "{none}");
}
