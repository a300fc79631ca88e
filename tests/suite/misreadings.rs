//! Inputs that could pass for another puzzle are read rightly, or refused by name.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::support::{PUZZLE, SOLUTION, Scratch, command, pipe, run, text};

const SMALL: &str = ".124.43..3121..3";
const SMALL_SOLUTION: &str = "3124243143121243";

fn example(name: &str) -> String {
    text(&format!("tests/data/inputs-3/{name}"))
}

fn shown(input: impl AsRef<[u8]>) -> String {
    pipe(input, &["show", "-f", "line"]).exits(0).out.trim().to_owned()
}

#[test]
fn a_samurai_is_never_taken_for_one_large_grid() {
    let square = example("samurai-21x21.txt");
    let rows: Vec<Vec<u32>> = square
        .lines()
        .map(|row| row.chars().map(|c| c.to_digit(10).unwrap_or(0)).collect())
        .collect();
    for input in [
        square.clone(),
        square.replace('.', " "),
        square.replace('0', "."),
        square.replace('\n', ""),
        square.replace(['\n', '.'], ""),
        example("samurai-ragged.txt"),
        json!(rows).to_string(),
    ] {
        assert_eq!(pipe(&input, &["check"]).exits(0).says("samurai").out, "unique\n", "{input}");
    }
    pipe(square.replace('0', "."), &["show", "--box", "3x7"]).exits(0);
}

#[test]
fn other_digits_do_not_turn_small_puzzles_into_a_large_one() {
    let lines = example("sixteen-lines.txt");
    for count in [1, 3, 16] {
        let input: String = lines.split_inclusive('\n').take(count).collect();
        assert_eq!(
            pipe(input, &["count", "--rule", "digits 2-5"]).exits(0).out,
            "1\n".repeat(count)
        );
    }
    let list = json!(lines.lines().collect::<Vec<_>>()).to_string();
    pipe(list, &["count", "--rule", "digits 2-5"]).exits(2).says("each row is a puzzle");
    assert_eq!(
        pipe("first .457.76.76454.76\n", &["count", "--rule", "digits 4-7"]).exits(0).out,
        "1\n"
    );
}

#[test]
fn a_comment_beside_a_row_is_no_part_of_it() {
    for input in [
        ". 1 2 4 // first # of four\n. 4 3 .\n. 3 1 2\n1 . . 3\n",
        "row1: [0, 1, 2, 4] # top\nrow2: [0, 4, 3, 0]\nrow3: [0, 3, 1, 2]\nrow4: [1, 0, 0, 3]\n",
        "[[0, 1, 2, 4], /* ] */\n[0, 4, 3, 0],\n[0, 3, 1, 2],\n[1, 0, 0, 3]]\n",
    ] {
        assert_eq!(shown(input), shown(SMALL), "{input}");
    }
}

#[test]
fn a_puzzle_beyond_the_last_column_makes_no_table() {
    let input = format!("puzzle,solution\na,b,c,{SMALL}\n\"a,b\nc,d\n");
    let checked = pipe(input, &["check"]);
    assert!(checked.out.starts_with("unique"), "{checked:?}");
}

#[test]
fn an_answer_in_words_is_judged() {
    let rows = "3 1 2 4\n2 4 3 1\n4 3 1 2\n1 2 4 3";
    for (answer, is_right) in [
        ("I cannot solve it".to_owned(), Some(false)),
        ("no".to_owned(), Some(false)),
        ("3124".to_owned(), Some(false)),
        (format!("The answer is {SMALL_SOLUTION}, I think"), Some(true)),
        (format!("The answer is {}", SMALL_SOLUTION.replace("31", "13")), Some(false)),
        (format!("Here you are:\n{rows}\nAnything else?"), Some(true)),
        ("Result: [[3,1,2,4],[2,4,3,1],[4,3,1,2],[1,2,4,3]] as requested".to_owned(), Some(true)),
        (format!("The answer is {SMALL_SOLUTION}."), Some(true)),
        (format!("**{SMALL_SOLUTION}**"), Some(true)),
        (format!("So: $\\boxed{{{SMALL_SOLUTION}}}$"), Some(true)),
        (format!("<answer>{rows}</answer>"), Some(true)),
        (format!("Solution: {rows}```"), Some(true)),
        (String::new(), None),
        ("NaN".to_owned(), None),
    ] {
        let object = json!({ "puzzle": SMALL, "answer": answer }).to_string();
        for input in [object, format!("id,puzzle,answer\na,{SMALL},\"{answer}\"\n")] {
            let checked = pipe(&input, &["check", "-f", "json"])
                .exits(i32::from(is_right == Some(false)))
                .json();
            assert_eq!(checked["stated_solution_ok"].as_bool(), is_right, "{input}");
        }
    }
    let counted = pipe(format!("puzzle,solutions\n{SMALL},1\n"), &["check", "-f", "json"]).exits(0);
    assert_eq!(counted.json().get("stated_solution_ok"), None);
}

#[test]
fn a_line_that_was_cut_off_is_no_smaller_puzzle() {
    let sparse = format!("1.....2....3....{}", &PUZZLE[16..]);
    for tail in
        [SMALL.to_owned(), format!("{}\n", &sparse[..16]), format!("{}\n{PUZZLE}\n", &sparse[..16])]
    {
        let checked =
            pipe(format!("{PUZZLE}\n{PUZZLE}\n{tail}"), &["check"]).exits(2).says("cut off");
        assert_eq!(checked.out.lines().nth(2), Some("invalid"), "{tail}");
    }
    pipe(format!("id,puzzle\n1,{PUZZLE}\n2,{SMALL}"), &["check"]).exits(2).says("cut off");
    pipe(format!("{PUZZLE}\n{SMALL}\n"), &["check"]).exits(0);
    pipe(format!("{SMALL}\n{PUZZLE}"), &["check"]).exits(0);
}

#[test]
fn a_chat_holds_its_puzzle_in_the_last_question() {
    let message = |role: &str, content: &str| json!({ "role": role, "content": content });
    let question =
        format!("Solve this, please:\n```\n{}\n```", ". 1 2 4\n. 4 3 .\n. 3 1 2\n1 . . 3");
    let example =
        [message("user", "Solve 1234341221434.2. now"), message("assistant", "1234341221434321")];
    let exchange =
        [message("user", &question), message("assistant", &format!("It is {SMALL_SOLUTION}"))];
    let chats = [
        json!({ "messages": ([&example[..], &exchange[..]].concat()) }),
        json!(exchange),
        json!({ "conversations": [
            { "from": "human", "value": question },
            { "from": "gpt", "value": SMALL_SOLUTION },
        ] }),
        json!({
            "input": [{ "role": "user", "content": [{ "type": "text", "text": question }] }],
            "ideal": [SMALL_SOLUTION],
        }),
        json!({ "prompt": question, "answer": SMALL_SOLUTION }),
    ];
    for chat in chats {
        assert_eq!(shown(chat.to_string()), SMALL, "{chat}");
        assert_eq!(
            pipe(chat.to_string(), &["check", "-f", "json"]).exits(0).json()["stated_solution_ok"],
            true,
            "{chat}"
        );
    }

    let asked = |contents: &[&str]| {
        let messages: Vec<Value> =
            contents.iter().map(|content| message("user", content)).collect();
        pipe(json!({ "messages": messages }).to_string(), &["check"])
    };
    asked(&["Digits on the main diagonals must also differ.", &question]).exits(3);
    asked(&[&format!("{question}\nOr else this:\n1234341221434.2.")])
        .exits(2)
        .says("several grids");
    asked(&["Hello there"]).exits(2).says("no message");
}

#[test]
fn a_prompt_in_a_table_is_the_puzzle_and_its_words_are_kept() {
    let prompts = [
        format!("Solve this sudoku: {SMALL}."),
        "Solve this sudoku:\n0 1 2 4\n0 4 3 0\n0 3 1 2\n1 0 0 3".to_owned(),
    ];
    for (column, prompt) in ["prompt", "question"]
        .into_iter()
        .flat_map(|column| prompts.iter().map(move |prompt| (column, prompt)))
    {
        let table = format!("id,{column},answer\n1,\"{prompt}\",1234341221434321\n");
        let object = json!({ column: prompt, "answer": "1234341221434321" }).to_string();
        for input in [table, object] {
            assert_eq!(shown(&input), SMALL, "{input}");
            let checked = pipe(&input, &["check", "-f", "json"]).exits(1).json();
            assert_eq!(checked["stated_solution_ok"], false, "{input}");
            assert_eq!(checked["columns"][column], **prompt, "{input}");
        }
    }

    let scratch = Scratch::new();
    let file =
        scratch.write("chat", &json!([{ "role": "user", "content": prompts[0] }]).to_string());
    run(&["show", &file, "-f", "json", "-o", &file]).exits(2).says("was not written");
}

#[test]
fn cell_objects_are_read_with_their_places_and_flags() {
    let digit = |grid: &str, index: usize| grid.as_bytes()[index].saturating_sub(b'0');
    let cells = |cell: &dyn Fn(usize) -> Value| -> Vec<Value> { (0..16).map(cell).collect() };
    let plain = cells(&|index| json!({ "value": digit(SMALL, index) }));
    let by_column = cells(&|index| {
        let row = index % 4;
        let column = index / 4;
        json!({ "row": row, "col": column, "digit": digit(SMALL, 4 * row + column) })
    });
    let played = cells(
        &|index| json!({ "val": digit(SMALL_SOLUTION, index), "fixed": digit(SMALL, index) > 0 }),
    );
    for input in [
        json!(plain),
        json!({ "grid": plain.chunks(4).collect::<Vec<_>>() }),
        json!({ "cells": by_column }),
        json!(played),
    ] {
        assert_eq!(shown(input.to_string()), SMALL, "{input}");
    }

    let caged = cells(&|index| json!({ "value": digit(SMALL, index), "cage": index / 2 }));
    assert!(pipe(json!(caged).to_string(), &["check"]).exits(3).out.contains("cage"));
    let rows_as_regions = cells(&|index| json!({ "value": 0, "region": index / 4 }));
    assert_eq!(pipe(json!(rows_as_regions).to_string(), &["count"]).out, "576\n");
    let sized = json!({ "size": 4, "grid": plain.chunks(4).collect::<Vec<_>>() });
    assert!(pipe(sized.to_string(), &["check"]).exits(3).out.contains("not marked"));
    pipe(json!(plain[..15]).to_string(), &["check"]).exits(2).says("15 cell objects");
}

#[test]
fn struck_candidates_restrict_a_puzzle_and_a_lone_number_is_a_count() {
    let counts =
        pipe(format!("{PUZZLE}:1\n{PUZZLE}:811\n{PUZZLE}:511 712\n{PUZZLE}:511 512\n"), &["count"]);
    assert_eq!(counts.out, "1\n1\n0\n1\n");
    pipe(format!("{PUZZLE}:511 012"), &["count"]).exits(2).says("012");
    let played = format!("+8{}:712", &PUZZLE[1..]);
    assert!(pipe(played, &["hint"]).exits(1).out.contains("r1c2"));
}

/// Sends each line and waits for its answer, as a program in lockstep would.
fn converse(arguments: &[&str], lines: &[&str]) -> Vec<String> {
    let mut child = command(arguments).spawn().unwrap();
    let mut questions = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let ask = |line: &&str| {
        writeln!(questions, "{line}").unwrap();
        answers.next().unwrap().unwrap()
    };
    let answered = lines.iter().map(ask).collect();
    drop(questions);
    child.wait().unwrap();
    answered
}

#[test]
fn a_program_in_lockstep_gets_an_answer_to_every_line() {
    let object = json!({ "puzzle": PUZZLE }).to_string();
    let junk = [
        "hello",
        "diagonal",
        "",
        "7",
        "5 0",
        "{\"puzzle\": \"12",
        "[]",
        "a,\"open",
        "https://example.org/play/7",
        "-----",
    ];
    for layout in ["line", "json"] {
        let lines = [&junk[..], &[object.as_str()], &junk[..], &[object.as_str()]].concat();
        let expected = lines.iter().map(|&line| if line == object { SOLUTION } else { "invalid" });
        let answers = converse(&["solve", "--input-format", layout, "-f", "line"], &lines);
        assert_eq!(answers, expected.collect::<Vec<_>>(), "{layout}");
    }

    let scratch = Scratch::new();
    let file = scratch.write("list", &format!("A title\n\n{PUZZLE}\n"));
    assert_eq!(
        run(&["solve", &file, "--input-format", "line", "-f", "line"]).exits(0).out.trim(),
        SOLUTION
    );
    let table = pipe(
        format!("id,puzzle\n7,{PUZZLE}\n"),
        &["check", "--input-format", "line", "-f", "json"],
    );
    assert_eq!(table.exits(0).json()["id"], "7");
}
