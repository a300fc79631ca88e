//! Sandwiches and skyscrapers mean in each setter's tool what that tool says, also on unusual
//! digits.

use serde_json::{Value, json};

use crate::support::pipe;

/// Whether a row obeys a clue at its left end, in a custom SudokuMaker puzzle with the digits 0 to
/// 5.
fn sudokumaker_accepts(row: [u8; 4], kind: u64, clue: u64, has_lines: bool) -> bool {
    let cells: Vec<Value> =
        row.iter().map(|value| json!({ "given": true, "value": value })).collect();
    let constraints = json!([
        { "type": 2003, "disabled": !has_lines },
        { "type": kind, "clues": [{ "value": clue, "outerCell": 6 }] },
    ]);
    let constraints: Vec<&Value> =
        constraints.as_array().unwrap().iter().filter(|own| own["disabled"] != true).collect();
    let puzzle = json!({
        "type": "custom", "width": 4, "height": 4, "minDigit": 0, "maxDigit": 5,
        "cells": cells, "constraints": constraints,
    });
    // The first versions of the format have the key `sudoku`.
    let verdict_under = |key: &str| {
        let file = json!({ "formatVersion": "1.5.0", key: puzzle }).to_string();
        pipe(file, &["check"]).exits(1).out
    };
    let verdict = verdict_under("puzzle");
    assert_eq!(verdict, verdict_under("sudoku"));
    verdict == "multiple\n"
}

#[test]
fn a_sudokumaker_sandwich_lies_between_the_lowest_and_the_highest_digit_of_the_puzzle() {
    for has_lines in [true, false] {
        assert!(sudokumaker_accepts([5, 2, 3, 0], 501, 5, has_lines));
        assert!(!sudokumaker_accepts([5, 2, 0, 3], 501, 5, has_lines));
        assert!(!sudokumaker_accepts([4, 2, 3, 0], 501, 5, has_lines));
        assert!(!sudokumaker_accepts([5, 2, 3, 1], 501, 5, has_lines));
    }
    assert!(sudokumaker_accepts([5, 2, 2, 0], 501, 4, false));
}

#[test]
fn only_our_own_skyscraper_sees_a_zero() {
    for (seen, is_ours) in [(4, true), (3, false)] {
        let ours = format!("satdoku 1\ndigits 0-3\n0123............\nskyscraper {seen} r1c1-r1c4");
        let iss = format!(".Shape~4x4~0-3.~R1C1_0~R1C2_1~R1C3_2.Skyscraper~R1~{seen}~");
        assert_eq!(pipe(ours, &["check"]).exits(1).out == "multiple\n", is_ours);
        assert_eq!(pipe(iss, &["check"]).exits(1).out == "multiple\n", !is_ours);
        assert_eq!(sudokumaker_accepts([0, 1, 2, 3], 503, seen, true), !is_ours);
    }
}
