//! Layouts that must be read, and faults that must be named.

use proptest::{
    collection::vec,
    prelude::any,
    sample::{Index, select},
};
use satdoku::{
    ReadError, ReadOptions, Reader, Record, Shape,
    io::{InputFormat, Remedy},
};

use crate::support::{PUZZLE, SOLUTION, Trials, json_lines, path, pipe, run, text};

fn read_with(input: &[u8], options: ReadOptions) -> Vec<Result<Record, ReadError>> {
    Reader::new(input, options).collect()
}

/// Each record as a line of standard symbols, or else its error.
fn read(input: impl AsRef<[u8]>) -> Vec<String> {
    let outcome = |record: Result<Record, ReadError>| {
        record
            .and_then(Record::into_puzzle)
            .map_or_else(|error| format!("! {error}"), |puzzle| puzzle.givens().to_string())
    };
    read_with(input.as_ref(), ReadOptions::default()).into_iter().map(outcome).collect()
}

/// The puzzle with each cell and each row written by a function.
fn laid_out(
    cell: impl Fn(char) -> String,
    separator: &str,
    row: impl Fn(usize, String) -> String,
) -> String {
    let rows = PUZZLE
        .as_bytes()
        .chunks(9)
        .map(|cells| cells.iter().map(|&c| cell(c.into())).collect::<Vec<_>>().join(separator));
    rows.enumerate().map(|(index, cells)| row(index, cells) + "\n").collect()
}

fn blanks_as(blank: &'static str) -> impl Fn(char) -> String {
    move |c| if c == '.' { blank.to_owned() } else { c.to_string() }
}

fn rows(blank: &'static str, separator: &str) -> String {
    laid_out(blanks_as(blank), separator, |_, row| row)
}

#[test]
fn every_example_file_is_read_as_expected() {
    let examples = json_lines(&text("tests/data/inputs/expected.jsonl"));
    assert_eq!(examples.len() + 1, std::fs::read_dir(path("tests/data/inputs")).unwrap().count());
    for expected in examples {
        let name = expected["file"].as_str().unwrap();
        let counted = run(&["count", "--format", "json", &format!("tests/data/inputs/{name}")]);
        let records = json_lines(&counted.out);
        let spell = |number: &serde_json::Value| {
            char::from(b".123456789ABCDEFGHIJKLMNOP"[number.as_u64().unwrap() as usize])
        };
        let puzzles = records.iter().map(|record| {
            record["puzzle"].as_array().map(|cells| cells.iter().map(spell).collect::<String>())
        });
        if let Some(wanted) = expected.get("puzzles") {
            assert_eq!(&puzzles.collect::<serde_json::Value>(), wanted, "{name}");
        }
        if let Some(wanted) = expected.get("counts") {
            let counts = records.iter().map(|record| record["count"].clone());
            assert_eq!(&counts.collect::<serde_json::Value>(), wanted, "{name}");
        }
        if let Some(line) = expected.get("error_line") {
            counted.exits(2).says(name).says(&format!("line {line}, column"));
        } else if expected.get("error").is_some() {
            counted.exits(2).says(name);
        } else {
            assert!(!counted.exits(0).err.contains("warning"), "{name}");
        }
    }
}

#[test]
fn example_files_survive_other_line_ends_encodings_and_titles() {
    for entry in std::fs::read_dir(path("tests/data/inputs")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if name.starts_with("bad") || name == "expected.jsonl" {
            continue;
        }
        let Ok(original) = std::fs::read_to_string(entry.path()) else { continue };
        let expected = read(&original);
        let unix = original.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{unix}").encode_utf16().flat_map(bytes).collect()
        };
        let mut forms: Vec<Vec<u8>> = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        forms.extend(
            ["\r\n", "\r", "\r\r\n", "  \n"].map(|end| unix.replace('\n', end).into_bytes()),
        );
        forms.extend(
            [
                format!("\u{feff}{unix}"),
                format!("\n\n{unix}\n\n\n"),
                unix.trim_end_matches('\n').to_owned(),
            ]
            .map(String::into_bytes),
        );
        if !name.ends_with("opensudoku") {
            forms.push(
                format!("Week 12: our 3 favourites\n# 2024\n\n{unix}\n\nThat's all for 2024.\n")
                    .into_bytes(),
            );
        }
        for (index, form) in forms.iter().enumerate() {
            assert_eq!(read(form), expected, "{name}, form {index}");
        }
    }
}

#[test]
fn other_layouts_of_the_same_kinds_are_read() {
    let zeros = PUZZLE.replace('.', "0");
    let boxed = run(&["show", PUZZLE]).out;
    let layouts = [
        format!("puzzle = \"{PUZZLE}\""),
        format!("https://sudokuexchange.com/play/?s={zeros}&d=3"),
        format!("ID;Quiz;Notes\n7;'{zeros};\"two\nlines; and \"\"more\"\"\"\n"),
        format!("| no | puzzle |\n|---|---|\n| 1 | `{PUZZLE}` |\n"),
        format!("{SOLUTION} {PUZZLE}"),
        format!("49158\n{PUZZLE}"),
        format!("2024-01-15\n{}", rows(".", "")),
        format!("Sudoku, easy\n{}", rows("0", ",")),
        format!("{{'name': 'a', 'Board': '{PUZZLE}'}}"),
        format!("{{\"data\": {{\"puzzles\": [{{\"grid\": \"{zeros}\"}}]}}}}"),
        format!("[\n{}]", laid_out(blanks_as("."), "", |_, row| format!(" \"{row}\","))),
        format!(
            "grid = (\n{})",
            laid_out(blanks_as("None"), ", ", |index, row| format!(" ({row}),  # row {index}"))
        ),
        format!(
            "[{}]",
            laid_out(
                |c| format!("np.int64({})", c.to_digit(10).unwrap_or(0)),
                ", ",
                |_, row| format!("[{row}],")
            )
        ),
        format!(
            "let grid: [[u8; 9]; 9] = [\n{}];",
            laid_out(blanks_as("0"), ", ", |_, row| format!("  [{row}],"))
        ),
        laid_out(blanks_as("0"), ", ", |_, row| format!("[{row}]")),
        laid_out(|c| format!("{}.000000e+00", c.to_digit(10).unwrap_or(0)), " ", |_, row| row),
        laid_out(|c| format!("\"{}\"", blanks_as("")(c)), ";", |_, row| row),
        laid_out(blanks_as("."), " ", |_, row| row + "\n"),
        laid_out(blanks_as("0"), "", |_, row| row).replace('\n', "/"),
        laid_out(blanks_as(""), ",", |_, row| format!(",{row},")),
        format!(",,,,,,,,,\n{}", laid_out(blanks_as(""), ",", |_, row| format!(",{row}"))),
        format!("A,B,C,D,E,F,G,H,I\n{},,,,,,,,\n", rows("", ",")),
        format!(
            "   0  1  2  3  4  5  6  7  8\n{}",
            laid_out(blanks_as("0"), "  ", |index, row| format!("{index}  {row}"))
        ),
        format!(
            "|1|2|3|4|5|6|7|8|9|\n|-|-|-|-|-|-|-|-|-|\n{}",
            laid_out(blanks_as(" "), "|", |_, row| format!("|{row}|"))
        ),
        laid_out(blanks_as(" "), " | ", |index, row| {
            format!("| {row} |{}", if index == 0 { "\n|---|---|---|" } else { "" })
        }),
        laid_out(blanks_as(" "), " | ", |_, row| format!("| {row} |\n{}+", "+---".repeat(9))),
        format!("Puzzle 2: {} easy", rows("0", "").replace('\n', " ")),
        format!("#1 {PUZZLE}"),
        format!("grid,clues\n{SOLUTION},{PUZZLE}"),
        format!(
            "{}\n{}",
            (0..81).map(|k| format!("c{k}")).collect::<Vec<_>>().join(","),
            rows("0", ",").trim().replace('\n', ",")
        ),
        laid_out(blanks_as("."), " ", |index, row| format!("Row {}: {row}", index + 1)),
        laid_out(blanks_as("0"), ", ", |index, row| format!("row{index} = [{row}]")),
        laid_out(
            |c| format!("{}.000000000000000000e+00", c.to_digit(10).unwrap_or(0)),
            ",",
            |_, row| row,
        ),
        rows("x", ""),
        rows("-", ""),
        rows("-", " "),
        rows("_", "\t"),
        rows(".", "").replace("...", "…"),
        boxed.replace('|', "!").replace('-', "="),
        boxed
            .replace(". ", "  ")
            .lines()
            .map(|line| format!("{}\n", line[2..line.len() - 1].trim_end()))
            .collect(),
    ];
    for layout in layouts {
        assert_eq!(read(&layout), [PUZZLE], "\n{layout}");
    }
}

#[test]
fn a_row_of_dashes_is_a_row_where_dashes_are_blanks() {
    let grid = rows("-", "").replace("--9------", "---------");
    assert_eq!(read(grid), [PUZZLE.replace("..9......", ".........")]);
}

#[test]
fn small_grids_are_not_taken_for_something_else() {
    let cases = [
        ("0,1,2,3\n3,,,\n,1,,\n,,2,\n,,,\n", "3....1....2....."),
        (
            "|1|2|3|4|\n|---|---|---|---|\n|3| | | |\n| |1| | |\n| | |2| |\n| | | | |\n",
            "3....1....2.....",
        ),
        (
            "| | | | |\n|---|---|---|---|\n|3|-|-|-|\n|-|-|-|-|\n|-|-|2|-|\n|-|1|-|-|\n",
            "3.........2..1..",
        ),
        ("3   |   1\n    |\n----+----\n  1 | 2\n    |   4\n", "3..1.....12....4"),
        (
            "1.00 0.00 0.00 0.00\n0.00 0.00 1.00 0.00\n0.00 2.00 0.00 0.00\n0.00 0.00 0.00 2.00\n",
            "1.....1..2.....2",
        ),
        (&"1234 1234 1234 1234\n".repeat(4), "................"),
    ];
    for (grid, cells) in cases {
        assert_eq!(read(format!("{grid}\n{grid}")), [cells; 2], "\n{grid}");
    }
    assert!(read("1,2,3,4\n3,,,\n,1,,\n,,2,\n,,,\n")[0].contains("may be labels"));
}

#[test]
fn no_puzzle_is_lost_after_another() {
    let grid = rows(".", "");
    let list = format!("[{}]", rows("0", ",").replace('\n', ","));
    let mut inputs = vec![
        format!("[Puzzle]\n{grid}[State]\n{grid}#A Second\n{grid}"),
        format!("a = {list}; b = {list}"),
        format!(
            "| id | puzzle |\n|---|---|\n| 1 | {PUZZLE} |\n\nAnd one more:\n{}",
            run(&["show", PUZZLE]).out
        ),
    ];
    inputs.extend(
        ["=== 1 ===", "--- 1 ---", "1/50", "9x9 #1", "P-001", "2024-01-15 12:30"]
            .map(|title| format!("{title}\n{grid}").repeat(2)),
    );
    for input in inputs {
        assert_eq!(read(&input), [PUZZLE; 2], "\n{input}");
    }
}

#[test]
fn a_bad_record_is_one_record_and_leaves_its_neighbours() {
    let grid = rows(".", "");
    let array = format!("[{}]\n", rows("0", ",").replace('\n', ",").trim_end_matches(','));
    let line = format!("{PUZZLE}\n");
    let object = format!("{{\"puzzle\": \"{PUZZLE}\"}}\n");
    let row = format!("1,{PUZZLE},{SOLUTION}\n");
    let bands =
        laid_out(blanks_as("."), "", |index, row| if index % 3 == 2 { row + "\n" } else { row });
    let cases = [
        ("", &line, format!("{}\n", &PUZZLE[..40]), "found 40 cells, expected 81"),
        (
            "",
            &line,
            format!("{}\n", &PUZZLE[..64].replace('9', ".")),
            "found 64 cells, expected 81",
        ),
        ("", &line, format!("{} round two\n", &PUZZLE[..50]), "found 50 cells"),
        ("", &line, format!("{PUZZLE}.\n"), "column 82: found 82 cells"),
        ("", &line, "7.09E+80\n".to_owned(), "a spreadsheet has turned"),
        ("", &line, format!("{} easy\n", &PUZZLE[..12]), "found 12 cells"),
        ("", &line, format!("{}\n", PUZZLE.replace('.', "o")), "\"o\" is not a digit"),
        ("puzzle\n", &line, "#NUM!\n".to_owned(), "expected a puzzle"),
        ("id,puzzle,solution\n", &row, "2\n".to_owned(), "found 1 columns"),
        ("", &format!("{grid}\n"), format!("{}\n", grid.replace('.', "o")), "\"o\" is not a digit"),
        ("", &line, "5003\n".to_owned(), "leading zeros"),
        ("", &line, "none\n".to_owned(), "expected a puzzle"),
        ("", &row, format!("2,{},{SOLUTION}\n", &PUZZLE[1..]), "found 80 cells"),
        ("", &row, format!("2,,{SOLUTION}\n"), "column is empty"),
        ("", &row, format!("2,91300300064,{SOLUTION}\n"), "leading zeros"),
        (
            "id,puzzle,solution\n",
            &row,
            format!("{PUZZLE},{SOLUTION}\n"),
            "found 2 columns, expected 3",
        ),
        ("id,puzzle,solution\n", &row, "2,\"oops,x\n".to_owned(), "expected 81"),
        ("id,puzzle,solution\n", &row, "#2,to do,later\n".to_owned(), "expected 81"),
        ("", &object, format!("{{\"puzzle\": \"{}\n", &PUZZLE[..30]), "never closed"),
        ("", &object, "{\"id\": 2,\n".to_owned(), "cut short"),
        ("", &object, "{\"id\": 2}\n".to_owned(), "has no puzzle"),
        ("", &array, format!("{}\n", &array[..60]), "cut short"),
        ("", &array, array.replacen("0,", "", 1), "found 80 cells"),
        ("", &array, array.replacen("9,", "12,", 1), "\"12\" is not a digit"),
        ("", &format!("{grid}\n"), format!("{}\n", &grid[10..]), "found 8 rows"),
        ("", &format!("{grid}\n"), format!("{grid}{}\n", &grid[..10]), "found 10 rows"),
        (
            "",
            &format!("{grid}\n"),
            format!("{}\n", grid.replacen('9', "Q", 1)),
            "\"Q\" is not a digit",
        ),
        ("", &grid, grid.replacen("6.8.", "6.8", 1), "this row has 8 cells"),
        ("", &bands, bands.replacen("6.8......\n", "", 1), "found 8 rows"),
    ];
    for (header, good, bad, fault) in cases {
        let found = read(format!("{header}{good}{bad}{good}"));
        let [before, refusal, after] = &found[..] else { panic!("{bad}\n{found:#?}") };
        assert_eq!([before, after], [PUZZLE; 2], "{bad}");
        assert!(refusal.contains(fault), "{bad}\n{refusal}");
    }
}

#[test]
fn two_readings_that_differ_are_refused() {
    let sheet = rows("", ",").replace("2,3,,,,,,,5", ",,,,,,,,");
    assert!(read(format!(",,,,,,,,\n{sheet}"))[0].contains("either could belong to the grid"));

    let from_zero = run(&["solve", "tests/data/inputs/16x16-0-to-f.txt", "--format", "line"]).out;
    pipe(&from_zero, &["show"])
        .exits(2)
        .says("--symbols 123456789ABCDEFG or --symbols 0123456789ABCDEF");
    assert_eq!(
        pipe(&from_zero, &["check", "--symbols", "0123456789ABCDEF"]).exits(0).out,
        "unique\n"
    );

    let tall = run(&["show", "tests/data/inputs/6x6-tall-boxes.txt", "--format", "line"])
        .says("drops the box shape")
        .out;
    assert!(pipe(&tall, &["check"]).exits(3).out.contains("try --box 3x2"));
    pipe(&tall, &["check", "--box", "3x2"]).exits(0);
}

#[test]
fn sixteen_lines_of_sixteen_are_decided_by_their_symbols() {
    let small = ".124.43..3121..3\n".repeat(16);
    assert_eq!(read(&small), [".124.43..3121..3"; 16]);
    assert_eq!(
        read(small.replacen('4', "5", 1)).iter().filter(|record| record.starts_with('!')).count(),
        1
    );
    assert_eq!(read(text("tests/data/inputs/16x16-lower-case-zero-blanks.txt")).len(), 1);
    let mut options = ReadOptions::default();
    options.format = Some(InputFormat::Grid);
    assert_eq!(
        read_with(small.as_bytes(), options)[0].as_ref().unwrap().puzzle().unwrap().shape(),
        Shape::new(4, 4).unwrap()
    );
}

#[test]
fn long_runs_of_grids_are_read_as_a_stream() {
    for separator in ["", "\n"] {
        assert_eq!(read((rows(".", "") + separator).repeat(700)), [PUZZLE; 700]);
    }
}

#[test]
fn files_that_are_not_text_are_called_by_name() {
    for (start, name) in [
        (&b"PK\x03\x04\x14\0"[..], "workbook"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x1f\x8b\x08", "gzip"),
        (b"1\x002\x003\x00", "UTF-16"),
    ] {
        pipe(start, &["solve"]).exits(2).says(name);
    }
    run(&["solve", "tests/data/inputs/bad-picture.png"])
        .exits(2)
        .says("PNG picture")
        .says("type the puzzle");
}

#[test]
fn input_past_a_limit_is_refused() {
    use std::io::{Read, repeat};
    let endless = |start: &'static str, filler: u8| {
        Reader::new(start.as_bytes().chain(repeat(filler)), ReadOptions::default())
            .next()
            .unwrap()
            .unwrap_err()
            .to_string()
    };
    assert!(endless("", b'1').contains("the line is larger than the limit of 16 MiB"));
    assert!(endless("satdoku 1\n", b'\n').contains("larger than the limit of 32 MiB"));
    let filler = format!("{}\n", " ".repeat(1 << 20)).repeat(33);
    for start in ["[[1, 2, 3, 4],\n", "<?xml version='1.0'?>\n"] {
        assert!(read(format!("{start}{filler}"))[0].contains("larger than the limit of 32 MiB"));
    }
    assert!(read("[".repeat(100_000))[0].contains("nested deeper"));
    assert!(read(format!("<opensudoku>{}", "<a>".repeat(100_000)))[0].contains("nested deeper"));
    assert!(read("0,".repeat(65 * 65))[0].contains("sizes run from 4x4 to 64x64"));
}

fn assert_gives_an_error_or_a_puzzle(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let records = read_with(bytes, ReadOptions::default());
    assert!(!records.is_empty(), "neither a puzzle nor an error: {text:?}");
    for record in records.iter().flatten() {
        let column_count = record.columns().len();
        assert!(record.puzzle_column().is_none_or(|column| column < column_count), "{text:?}");
        assert!(record.stated_solution().is_none() || record.puzzle().is_ok(), "{text:?}");
    }
}

#[test]
fn damaged_text_gives_an_error_or_a_puzzle() {
    let mut files = Vec::new();
    for folder in ["tests/data/inputs", "tests/data/inputs-2", "tests/data/fuzzed", "puzzles"] {
        files.extend(std::fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path()));
    }
    files.retain(|file| file.is_file());
    files.sort();

    let scraps = vec![
        "", "\n", ",", "|", "\"", "[", "]", "{", "}", " ", "\t", "é", "…", "#", ":", "0", "99",
        "-", "+", "x", "\\",
    ];
    // Each edit puts a scrap in place of a few bytes.
    let edits = vec((any::<Index>(), 0..12usize, select(scraps)), 1..=7);
    let mut trials = Trials::seeded(10);
    for file in files {
        let original = std::fs::read(file).unwrap();
        if !(1..3_000).contains(&original.len()) {
            continue;
        }
        assert_gives_an_error_or_a_puzzle(&original);
        trials.run(16, &edits, |edits| {
            let mut bytes = original.clone();
            for (place, length, scrap) in edits {
                let start = place.index(bytes.len() + 1);
                let end = bytes.len().min(start + length);
                bytes.splice(start..end, scrap.bytes());
                assert_gives_an_error_or_a_puzzle(&bytes);
            }
        });
    }
}

#[test]
fn a_failed_stream_is_told_from_bad_text() {
    struct Unplugged;
    impl std::io::Read for Unplugged {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::ErrorKind::ConnectionReset.into())
        }
    }
    let failed = Reader::new(Unplugged, ReadOptions::default()).next().unwrap().unwrap_err();
    assert_eq!(failed.io_kind(), Some(std::io::ErrorKind::ConnectionReset));
    assert_eq!("words".parse::<satdoku::Puzzle>().unwrap_err().io_kind(), None);
}

/// Every file in the folder, and in the folders inside it.
fn files_under(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

#[test]
fn the_library_names_no_flag() {
    let mut remedies: Vec<Remedy> = Vec::new();
    for file in files_under(&path("tests/data")) {
        let input = std::fs::read(&file).unwrap();
        let mut errors = Vec::new();
        let mut messages = Vec::new();
        for read in read_with(&input, ReadOptions::default()) {
            let Ok(record) = read else {
                errors.extend(read.err());
                continue;
            };
            errors.extend(record.puzzle().err().cloned());
            errors.extend(record.stated_solution().and_then(Result::err));
            messages.extend_from_slice(record.unapplied());
            for warning in record.warnings() {
                messages.push(warning.to_string());
                remedies.extend(warning.remedy().cloned());
            }
        }
        for error in errors {
            messages.push(error.to_string());
            remedies.extend(error.remedies().first().cloned());
        }
        // A message may quote its input, and some of the files are transcripts of commands.
        let input = String::from_utf8_lossy(&input);
        for message in messages {
            for (start, _) in message.match_indices(" --") {
                let excerpt: String = message[start..].chars().take(6).collect();
                assert!(input.contains(&excerpt), "{}: {message}", file.display());
            }
        }
    }
    for remedy in [Remedy::NameTheField, Remedy::UseThePosition, Remedy::SolveTheFormula] {
        assert!(remedies.contains(&remedy), "{remedy:?}");
    }
}

#[test]
fn turned_boxes_are_a_remedy() {
    let tall: satdoku::Puzzle = text("tests/data/inputs/6x6-tall-boxes.txt").parse().unwrap();
    let line = tall.givens().to_string();
    let record = read_with(line.as_bytes(), ReadOptions::default()).remove(0).unwrap();
    assert_eq!(record.unapplied(), ["3x2 boxes, which the givens fit; they clash in 2x3 boxes"]);
    assert_eq!(record.warnings()[0].remedy(), Some(&Remedy::TurnTheBoxes(tall.shape())));
}
