//! From bytes to lines: text encodings, and pipes that deliver the bytes in any pieces.

use std::{fs, io::Read};

use proptest::collection::vec;
use satdoku::{ReadOptions, Reader, io::InputFormat};

use crate::support::{PUZZLE, Scratch, Trials, path, pipe, run};

/// Delivers its bytes in pieces of these sizes, which it takes in rotation.
struct Trickle<'a> {
    bytes: &'a [u8],
    sizes: Vec<usize>,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(self.sizes[0]);
        self.sizes.rotate_left(1);
        self.bytes.read(&mut buffer[..count])
    }
}

/// Everything that can be seen of the records.
fn read(source: impl Read + Send, format: Option<InputFormat>) -> Vec<String> {
    let mut options = ReadOptions::default();
    options.format = format;
    let seen = |record: satdoku::Record| {
        format!(
            "{:?}",
            (
                record.line(),
                record.puzzle(),
                record.columns(),
                record.warnings(),
                record.stated_solution()
            )
        )
    };
    Reader::new(source, options)
        .map(|record| record.map_or_else(|error| format!("! {error:?}"), seen))
        .collect()
}

#[test]
fn what_is_read_does_not_depend_on_how_the_bytes_arrive() {
    let grid = run(&["show", PUZZLE]).out;
    let line = format!("{PUZZLE}\n");
    let object = format!("{{\"puzzle\": \"{PUZZLE}\"}}\n");
    let mut inputs: Vec<Vec<u8>> =
        vec![b"\x89PNG\r\n\x1a\n".to_vec(), format!("{line}{line}{line}\0\n{line}").into()];
    for puzzle in [&grid, &line, &object] {
        for between in ["", "\n", "A title\n"] {
            inputs.extend([1, 2, 3].map(|count| {
                format!("{}diagonal\n", format!("{puzzle}{between}").repeat(count)).into()
            }));
        }
        inputs.extend(
            ["\r\n", "\r", "\r\r\n", "\r\r", "\r\r\r\n"]
                .map(|end| puzzle.repeat(3).replace('\n', end).into()),
        );
    }
    let files = fs::read_dir(path("tests/data/inputs")).unwrap().map(|entry| entry.unwrap().path());
    inputs.extend(
        files.filter(|file| !file.ends_with("expected.jsonl")).map(|file| fs::read(file).unwrap()),
    );
    let mut trials = Trials::seeded(14);
    inputs.sort();
    for input in &inputs {
        let text = String::from_utf8_lossy(input);
        for format in [None, Some(InputFormat::Line)] {
            let at_once = read(&input[..], format);
            for largest in [1, 5, 200usize] {
                trials.run(1, vec(1..=largest, 1..100), |sizes| {
                    assert_eq!(read(Trickle { bytes: input, sizes }, format), at_once, "{text:?}");
                });
            }
        }
    }
}

#[test]
fn a_stray_rule_withdraws_the_only_puzzle_however_late_it_comes() {
    for puzzle in [format!("{PUZZLE}\n"), run(&["show", PUZZLE]).out + "A title\n"] {
        let records = read(puzzle.as_bytes().chain("diagonal\n".as_bytes()), None);
        assert!(records.len() == 1 && records[0].contains("this is a rule"), "{records:?}");
    }
}

#[test]
fn escapes_in_json_strings_are_resolved() {
    let rows: Vec<&str> = (0..9).map(|row| &PUZZLE[9 * row..][..9]).collect();
    let escaped = |text: &str| text.replace('.', "\\u002e");
    for value in [
        format!("\"{}\"", rows.join("\\r\\n")),
        format!("\"{}\"", rows.join("\\t")),
        format!("\"{}\"", escaped(PUZZLE)),
        escaped(&format!("{rows:?}")),
        escaped(&format!("{:?}", PUZZLE.split_inclusive(|_| true).collect::<Vec<_>>())),
    ] {
        for input in [
            format!("{{\"p\\u0075zzle\": {value}}}"),
            format!("{{'puzzle': {value}, 'python': True}}"),
        ] {
            assert_eq!(
                pipe(&input, &["show", "-f", "line"]).exits(0).out.trim(),
                PUZZLE,
                "{input}"
            );
        }
    }
}

/// A table whose names are in Windows-1251.
fn cyrillic_table() -> Vec<u8> {
    [
        &b"id,puzzle\n\xd3\xf2\xf0\xee,"[..],
        PUZZLE.as_bytes(),
        b"\n\xc4\xe5\xed\xfc,",
        PUZZLE.as_bytes(),
    ]
    .concat()
}

#[test]
fn the_named_encoding_is_used_unless_a_byte_order_mark_says_otherwise() {
    let show = ["show", "-f", "csv", "--input-encoding", "windows-1251"];
    let shown = pipe(cyrillic_table(), &show).exits(0);
    assert!(shown.out.contains("\nУтро,") && shown.out.contains("\nДень,") && shown.err.is_empty());
    assert!(pipe(format!("\u{feff}id,puzzle\nУтро,{PUZZLE}"), &show).out.contains("\nУтро,"));
    let unmarked: Vec<u8> = PUZZLE.bytes().flat_map(|byte| [byte, 0]).collect();
    pipe(unmarked, &["check", "--input-encoding", "utf-16le"]).exits(0);
    run(&["show", PUZZLE, "--input-encoding", "klingon"]).exits(2).says("such as utf-8");
}

#[test]
fn undecodable_text_is_passed_on_with_one_warning_and_never_over_the_input() {
    for format in ["csv", "json"] {
        let shown = pipe(cyrillic_table(), &["show", "-f", format]).exits(0);
        assert_eq!(
            (shown.err.matches("--input-encoding").count(), shown.err.lines().count()),
            (1, 1)
        );
        assert!(shown.out.contains("\u{fffd}"));

        let scratch = Scratch::new();
        let file = scratch.path("table.csv");
        fs::write(&file, cyrillic_table()).unwrap();
        run(&["show", &file, "-f", format, "-o", &file]).exits(2).says("was not written");
        assert_eq!(fs::read(&file).unwrap(), cyrillic_table());
    }
    assert_eq!(pipe(cyrillic_table(), &["show", "-f", "line"]).exits(0).err, "");
}

#[test]
fn undecodable_cells_are_an_error_that_names_the_flag() {
    // In Windows-1252, B7 is a middle dot and 85 an ellipsis.
    let bytes = |text: String| text.chars().map(|c| c as u8).collect::<Vec<u8>>();
    let grid = run(&["show", PUZZLE]).out;
    for input in [
        PUZZLE.replace('.', "\u{b7}"),
        grid.replace('.', "\u{b7}"),
        format!("{PUZZLE}\n{}", PUZZLE.replace("...", "\u{85}")),
    ] {
        pipe(bytes(input.clone()), &["check"]).exits(2).says("--input-encoding");
        pipe(bytes(input), &["check", "--input-encoding", "windows-1252"]).exits(0);
    }
}
