//! The ways in which people write a samurai or another board, and the slips in them.

use std::sync::LazyLock;

use satdoku::{Puzzle, ReadOptions, Reader, Record};
use serde_json::json;

use crate::{
    boards::{NAMES, generated, puzzle_of},
    support::{overlapping::Overlapping, pipe, sample},
};

static SAMURAI: LazyLock<Overlapping> = LazyLock::new(|| {
    let mut board = Overlapping::named("samurai", (3, 3));
    for (cell, &number) in board.cells.values_mut().zip(sample("samurai.txt").givens().numbers()) {
        *cell = number;
    }
    board
});

const PLACES: [&str; 5] = ["Top left", "Top right", "Centre", "Bottom left", "Bottom right"];

fn records(text: &str, layout: Option<&str>, boxes: Option<&str>) -> Vec<Record> {
    let mut options = ReadOptions::default();
    options.layout = layout.map(|layout| layout.parse().unwrap());
    options.shape = boxes.map(|boxes| boxes.parse().unwrap());
    Reader::new(text.as_bytes(), options).map(|record| record.expect(text)).collect()
}

#[track_caller]
fn assert_reads_as(records: Vec<Record>, expected: &Puzzle, count: usize, text: &str) {
    assert_eq!(records.len(), count, "{text}\n{records:?}");
    for record in records {
        assert_eq!(record.puzzle(), Ok(expected), "{text}");
        assert!(!record.is_partial(), "{text}\n{:?}", record.unapplied());
    }
}

/// The board with its grids together, in many spellings.
fn whole_spellings(board: &Overlapping) -> Vec<String> {
    let numbers = |gap| {
        let number = |text: &String| text.parse::<u8>().ok();
        let rows = board.rows("0", gap);
        json!(Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(number)))))
    };
    vec![
        board.text(".", " ", ""),
        board.text("0", " ", " "),
        board.text("0", ".", ""),
        board.text(".", "x", " "),
        board.text(".", ".", ""),
        board.text("0", "0", ","),
        board.text("0", "", ";"),
        board.text("*", "", ""),
        board.text("_", " ", "").replace('\n', "\r\n"),
        board.text(".", "", "").replace('\n', "") + "\n",
        board.text("0", ".", "").replace('\n', "") + "\n",
        format!("{}\n", numbers("")),
        format!("{}\n", json!({ "puzzle": Vec::from_iter(board.text(".", "", "").lines()) })),
    ]
}

fn titled(titles: [&str; 5], order: [usize; 5]) -> String {
    let grids = SAMURAI.grids("\n");
    order.map(|k| format!("{}\n{}\n", titles[k], grids[k])).concat()
}

#[test]
fn a_samurai_needs_no_flag_however_it_is_written() {
    let puzzle = puzzle_of(&SAMURAI);
    let mut spellings = whole_spellings(&SAMURAI);
    spellings.extend([
        SAMURAI.text(".", "#", ""),
        SAMURAI.text("0", "#", " "),
        format!("Samurai Sudoku no. 12\n{}", SAMURAI.text(".", " ", "")),
        format!("satdoku 1\n{}", SAMURAI.text(".", " ", "")),
        titled(PLACES, [0, 1, 2, 3, 4]),
        titled(PLACES, [2, 0, 1, 4, 3]),
        titled(
            ["# NORTH-WEST", "# ne", "# Middle grid", "# SW", "# Lower right:"],
            [0, 1, 3, 4, 2],
        ),
        titled(["Samurai 1", "Samurai 2", "Samurai 3", "Samurai 4", "Samurai 5"], [0, 1, 2, 3, 4]),
        format!("Samurai\n\n{}", SAMURAI.grids("\n").join("\n")),
        format!("# samurai\n{}\n", SAMURAI.grids("").join("\n")),
    ]);
    for text in spellings {
        assert_reads_as(records(&text, None, None), &puzzle, 1, &text);
        assert_reads_as(records(&text, Some("samurai"), None), &puzzle, 1, &text);
        let twice = format!("{text}\n{text}");
        assert_reads_as(records(&twice, None, None), &puzzle, 2, &twice);
    }
}

#[test]
fn any_layout_is_read_whole_or_grid_by_grid() {
    for name in NAMES {
        for (boxes, sides) in [("2x2", (2, 2)), ("2x3", (2, 3))] {
            let board = generated(Overlapping::named(name, sides), 1);
            let puzzle = puzzle_of(&board);
            let mut spellings = whole_spellings(&board);
            spellings.extend([
                board.grids("\n").join("\n"),
                board.grids("\n").concat(),
                board.grids("").join("\n"),
                json!(board.grids("")).to_string(),
            ]);
            for text in spellings {
                assert_reads_as(records(&text, Some(name), Some(boxes)), &puzzle, 1, &text);
            }
            let file =
                format!("satdoku 3\nlayout {name}\nbox {boxes}\n{}", board.grids("\n").join("\n"));
            assert_reads_as(records(&file, None, None), &puzzle, 1, &file);
        }
    }
}

#[test]
fn every_format_that_keeps_rules_keeps_the_board() {
    for file in [
        "layout samurai\ncage 12 r9c9 r9c10",
        "layout twodoku\nbox 3x2\ndigits 0-5\nmarks r9c10 0 1",
        "layout r1c4 r3c1\nsize 5\nanti-king",
        "layout flower\nsize 4\nno-rows-or-columns\nwindoku",
        "size 4x6\nlockout 2 r1c1-r1c3",
        "size 6x4\nlayout twodoku",
        "size 6x12\nbox 2x6",
        "size 4x7",
    ] {
        let file = format!("satdoku 3\n{file}");
        let solved = pipe(&file, &["solve", "-f", "rules"]).out;
        assert!(solved.starts_with("satdoku 3\n"), "{solved}");
        let puzzle: Puzzle = solved.parse().expect(&solved);
        assert_eq!(puzzle.judge(puzzle.givens()), Ok(()), "{solved}");
        assert_eq!(puzzle.shape(), file.parse::<Puzzle>().unwrap().shape());
        for text in [&file, &solved] {
            let json = pipe(text, &["show", "-f", "json"]).exits(0).out;
            let (read_back, puzzle): (Puzzle, Puzzle) =
                (json.parse().unwrap(), text.parse().unwrap());
            assert_eq!(read_back.givens(), puzzle.givens(), "{json}");
            assert_eq!(read_back.rules(), puzzle.rules(), "{json}");
            for cell in puzzle.shape().cells() {
                assert_eq!(read_back.allowed(cell), puzzle.allowed(cell), "{json}");
            }
        }
    }
    let text = SAMURAI.text(".", " ", "");
    for format in ["grid", "line", "array", "csv"] {
        let shown = pipe(&text, &["show", "-f", format]).exits(0);
        assert_eq!(shown.out.parse(), Ok(puzzle_of(&SAMURAI)), "{}", shown.out);
        assert!(!shown.err.contains("drops"), "{shown:?}");
    }
    pipe("satdoku 3\nlayout sohei", &["show", "-f", "line"]).says("drops the shape of the board");
}

#[test]
fn five_grids_stay_five_puzzles_unless_something_joins_them() {
    let grids = SAMURAI.grids("");
    assert_eq!(records(&grids.join("\n"), None, None).len(), 5);
    assert_eq!(
        records(&titled(["A", "B", "Middle", "Top", "E"], [0, 1, 2, 3, 4]), None, None).len(),
        5
    );

    let too_few = records(&format!("Samurai\n{}", grids[..4].join("\n")), None, None);
    assert_eq!(too_few.len(), 4);
    assert!(too_few.iter().all(Record::is_partial));

    for title in ["Samurai X", "Killer samurai", "Windoku samurai"] {
        let joined = records(&format!("{title}\n{}", grids.join("\n")), None, None);
        assert!(joined.len() == 1 && joined[0].is_partial(), "{title}: {joined:?}");
    }
}

#[test]
fn a_board_that_is_not_what_it_should_be_is_named() {
    let spaced = SAMURAI.text(".", " ", "");
    let marked = SAMURAI.text("0", ".", "");
    let with_row = |text: &str, index: usize, row: &str| {
        let mut rows = Vec::from_iter(text.lines());
        rows[index] = row;
        rows.join("\n")
    };
    let mut clashing = SAMURAI.grids("");
    clashing[0].replace_range(60..61, "5");
    clashing[2].replace_range(0..1, "6");
    let mirrored = Overlapping::empty((9, 9), (3, 3), &[(0, 6), (6, 0)]).text(".", " ", "");
    let twodoku = Overlapping::named("twodoku", (3, 3)).text("0", ".", "");
    let small_twodoku = Overlapping::named("twodoku", (2, 2)).text("0", ".", "");
    let sohei = Overlapping::named("sohei", (3, 3)).text("0", ".", "");
    for (text, layout, message) in [
        (with_row(&spaced, 4, "........   ........."), "", "line 5, column 1: this row has 17"),
        (with_row(&spaced, 4, "........   .........."), "", "the spaces are not where row 5"),
        (spaced.lines().take(19).collect::<Vec<_>>().join("\n"), "", "found 19 rows"),
        (with_row(&marked, 0, "000000000.5.000000000"), "", "a samurai with a digit in a gap"),
        (with_row(&marked, 0, "000000000.5.000000000"), "samurai", "r1c11 is a gap in a samurai"),
        (with_row(&marked, 0, "00000000....000000000"), "", "r1c9 is a cell of a samurai, but"),
        (SAMURAI.grids("").concat(), "", "say --layout samurai"),
        (SAMURAI.grids("")[..3].join("\n"), "samurai", "has 5 grids, and only 3"),
        (titled(["Top left"; 5], [0, 1, 2, 3, 4]), "", "the top left grid comes twice"),
        (
            clashing.join("\n"),
            "samurai",
            "two grids clash in r7c7, which they share: it is 5 in row 7, column 7 of the top left \
             grid, but 6 in row 1, column 1 of the centre grid",
        ),
        (mirrored, "twodoku", "the spaces are not where row 1 of a twodoku has gaps"),
        (twodoku.clone(), "", "say --layout twodoku"),
        (small_twodoku, "", "say --layout twodoku"),
        (sohei, "", "say --layout sohei"),
        (twodoku, "flower", "is a gap in a flower"),
        (".Shape~4x4".to_owned(), "samurai", "this is a 4x4 grid, and no samurai"),
        ("satdoku 3\nlayout sohei".to_owned(), "samurai", "a samurai was asked for"),
    ] {
        let arguments =
            if layout.is_empty() { vec!["check"] } else { vec!["check", "--layout", layout] };
        let refused = pipe(&text, &arguments).exits(2).says(message);
        assert_eq!(refused.out, "", "{text}");
    }
}

#[test]
fn a_stated_solution_and_an_attempt_are_read_on_the_board() {
    let line = puzzle_of(&SAMURAI).givens().to_string();
    let solution = pipe(&line, &["solve", "-f", "line"]).exits(0).out;
    let table = |answer: &str| format!("layout,puzzle,solution\nsamurai,{line},{answer}");
    let judged = |answer| pipe(table(answer), &["check", "-f", "json"]).json();
    assert_eq!(judged(&solution)["stated_solution_ok"], true);
    let reversed: String = solution.trim().chars().rev().collect();
    assert_eq!(judged(&reversed)["stated_solution_ok"], false);

    let open = line.find('.').unwrap();
    let mut attempt = line.clone();
    attempt.replace_range(open..=open, if solution[open..].starts_with('1') { "2" } else { "1" });
    let told = pipe(&line, &["diagnose", "--attempt", &attempt, "-f", "json"]).json();
    assert_eq!(told["wrong_entries"].as_array().map(Vec::len), Some(1), "{told}");
}
