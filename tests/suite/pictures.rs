//! Different rules draw differently, and clues keep out of each other's way.

use std::collections::HashMap;

use satdoku::{Puzzle, Symbols};

use crate::support::{PUZZLE, pipe, run};

fn picture(rules: &str) -> String {
    let file = format!("satdoku 1\nsize 9\n{}", rules.replace("; ", "\n"));
    file.parse::<Puzzle>().unwrap().to_svg(None, &Symbols::STANDARD, None)
}

/// The sorted elements, so that the order of the rules does not count.
fn elements(rules: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(picture(rules).lines().map(str::to_owned));
    lines.sort();
    lines
}

#[test]
fn different_rules_never_draw_alike() {
    let puzzles = [
        "difference r1c1 r1c4",
        "difference r1c2 r1c3",
        "x r1c1 r1c4",
        "x r1c2 r1c3",
        "whispers 4 r1c1-r1c3; whispers 5 r2c1-r2c3",
        "whispers 5 r1c1-r1c3; whispers 4 r2c1-r2c3",
        "pairs 1:2 r1c1 r1c2",
        "pairs 2:1 r1c1 r1c2",
        "extra-region r1c1 r1c2; extra-region r2c1 r2c2",
        "extra-region r1c1 r2c1; extra-region r1c2 r2c2",
        "clone r1c1 r1c2 = r5c5 r5c6",
        "clone r1c1 r1c2 = r5c6 r5c5",
        "clone r1c1 = r5c5; clone r1c2 = r5c6",
        "cage r1c1 r3c3; cage r5c5 r7c7",
        "cage r1c1 r5c5; cage r3c3 r7c7",
        "quadruple 1 r2c2 r2c3 r3c2 r3c3",
        "quadruple 1 r1c1 r1c4 r4c1 r4c4",
        "difference r1c1 r1c2; non-consecutive except marked",
        "difference r1c1 r1c2; non-consecutive",
        "difference r1c1 r1c2; non-consecutive except r1c1 r1c2 r5c5 r5c6",
        "arrow r1c1 r1c2 = r2c1 r3c1",
        "arrow r1c2 r1c1 = r2c1 r3c1",
        "thermometer r1c1-r1c3; thermometer r1c5-r1c3",
        "thermometer r1c1-r1c4; thermometer r1c5-r1c4",
        "regex 1.* r1c1 r1c2",
        "regex 2.* r1c1 r1c2",
        "digits 0-8",
        "no-rows-or-columns",
        "",
    ];
    let mut seen = HashMap::new();
    for rules in puzzles {
        assert_eq!(seen.insert(elements(rules), rules), None, "{rules}");
    }
    assert!(picture("thermometer r1c1 r1c3").contains("#1: thermometer r1c1 r1c3"));
}

#[test]
fn clues_on_one_spot_stand_apart() {
    for (rules, clues) in [
        ("difference 2 r1c1 r1c2; ratio 3 r1c1 r1c2; v r1c1 r1c2", ["2", "3", "V"]),
        (
            "sandwich 10 r1c1-r1c9; x-sum 20 r1c1-r1c9; little-killer 30 r2c1-r9c8",
            ["10", "20", "30"],
        ),
        (
            "cage 10 r2c2 r2c3; cage 11 r2c2 r3c2; quadruple 7 r1c1 r1c2 r2c1 r2c2",
            ["10", "11", "7"],
        ),
    ] {
        let text = picture(rules);
        let document = roxmltree::Document::parse(&text).unwrap();
        let places = clues.map(|clue| {
            let node = document
                .descendants()
                .find(|node| node.has_tag_name("text") && node.text() == Some(clue))
                .unwrap();
            ["x", "y"].map(|name| node.attribute(name).unwrap().parse::<f64>().unwrap())
        });
        let [first, second, third] = places;
        for (a, b) in [(first, second), (first, third), (second, third)] {
            assert!((a[0] - b[0]).hypot(a[1] - b[1]) > 11.0, "{rules}: {places:?}");
        }
    }
}

#[test]
fn a_picture_says_what_its_drawings_leave_open() {
    for (rules, words) in [
        ("renban r1c1 r1c2; renban r1c2 r2c3", "where drawings meet: renban r1c2 r2c3"),
        ("between r1c1-r1c3; odd r1c1", "where drawings meet: odd r1c1"),
        ("region r1c1-r1c8 r3c3", "one region is in pieces"),
        ("marks r1c1", "allow no digit in r1c1"),
    ] {
        assert!(picture(rules).contains(words), "{rules}");
    }
    let sums = Vec::from_iter((1..=150).map(|total| format!("sum {total} 20*r1c1 r1c2")));
    assert!(picture(&sums.join("; ")).contains("sum 150 "));
}

#[test]
fn a_page_names_the_cells_of_rules_that_its_picture_does_not_show_clearly() {
    for (rules, words) in [
        (
            "quadruple 1 r1c1 r1c2 r2c1 r2c2\nquadruple 3 r1c1 r1c2 r2c1 r2c2",
            "r2c2, the four digits include 3.",
        ),
        ("renban r1c1 r1c2\nrenban r1c2 r2c3", "In r1c2 and r2c3, the digits are different"),
        ("marks r1c1 1 2", "small digits holds one of those"),
    ] {
        let page =
            pipe(format!("satdoku 1\nsize 4\n{rules}\n"), &["show", "-f", "html"]).exits(0).out;
        assert!(page.contains(words), "{page}");
    }
}

#[test]
fn pages_have_the_puzzles_first_and_the_solutions_at_the_back() {
    let hostile =
        run(&["show", PUZZLE, "-f", "fpuzzles"]).out.replacen('{', "{\"title\":\"<script>&\",", 1);
    let input = format!(
        "{hostile}{{\"puzzle\": \"123\"}}\n{}",
        run(&["show", "puzzles/killer.txt", "-f", "json"]).out
    );
    let pages = pipe(input, &["show", "-f", "html"]).exits(2).out;
    let (front, back) = pages.split_once("<h1>Solutions</h1>").unwrap();
    assert_eq!(
        [front, back]
            .map(|part| (part.matches("<figure").count(), part.matches("#1a5fb4").count())),
        [(3, 0), (2, 81 + PUZZLE.matches('.').count())]
    );
    assert!(front.contains("Puzzle 1: &lt;script&gt;&amp;") && !pages.contains("<script"));
    assert!(
        front.contains("add up to that number")
            && back.contains("Puzzle 3")
            && back.ends_with("</html>\n")
    );
    pipe(format!("{PUZZLE}\n").repeat(2001), &["show", "-f", "html"]).exits(2).says("at most 2000");
    pipe(format!("{PUZZLE}\n").repeat(2), &["show", "-f", "svg"]).exits(2).says("html makes pages");
}
