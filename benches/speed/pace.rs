//! The bulk commands besides `solve` and `check`, each beside an earlier build.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

use crate::{
    Bench,
    race::{Contender, race},
};

/// One command line, which gives so many results.
struct Row<'a> {
    label: String,
    arguments: &'a [&'a str],
    count: usize,
    /// Whether an earlier build must print the same. It may make other puzzles of a seed.
    is_stable: bool,
}

/// Prints our time for each result, and how many times as fast we are as each of the others.
fn time(bench: &Bench, row: Row<'_>, mut others: Vec<(String, Contender)>) -> Result<()> {
    if let Some(program) = &bench.options.earlier {
        let arguments = [row.arguments, &["--threads", "1"]].concat();
        others.push(("earlier".to_owned(), Contender::new(program, &arguments)));
    }
    let (names, mut contenders): (Vec<_>, Vec<_>) = others.into_iter().unzip();
    contenders.push(Contender::ours(row.arguments));
    let mut finishes = race(bench, &contenders)?;
    let ours = finishes.pop().expect("we ran last");
    print!("  {:<32} {:>9.2} us each", row.label, 1e6 * ours.seconds / row.count as f64);
    for (name, finish) in names.iter().zip(finishes) {
        let may_differ = name != "earlier" || !row.is_stable;
        ensure!(may_differ || finish.output == ours.output, "{} has changed", row.label);
        print!("   {name} {:.2}x", finish.seconds / ours.seconds);
    }
    println!();
    Ok(())
}

/// Times a command on the first puzzles of a collection.
fn on_file(bench: &Bench, command: &[&str], collection: &str, most: usize) -> Result<()> {
    let (name, file) = bench.classic(&[collection])?.remove(0);
    let file = bench.head(&file, most)?;
    let count = fs::read_to_string(&file)?.lines().count();
    let mut others = Vec::new();
    if command[0] == "forced" {
        others.push(("solve".to_owned(), Contender::ours(&["solve", &file])));
    }
    let label = format!("{} {name}", command.join(" "));
    time(
        bench,
        Row { label, arguments: &[command, &[&file]].concat(), count, is_stable: true },
        others,
    )
}

fn generating(bench: &Bench, options: &[&str], count: usize) -> Result<()> {
    let wanted = count.to_string();
    let mut others = Vec::new();
    for peer in bench.options.peer.iter().filter(|_| options.is_empty()) {
        let trial = Contender::new(peer, &["generate", "1"]).run(bench);
        if trial.is_ok_and(|finish| !finish.output.is_empty()) {
            let name = Path::new(peer).file_name().unwrap_or_default().display().to_string();
            others.push((name, Contender::new(peer, &["generate", &wanted])));
        }
    }
    let arguments = &[&["generate", "--seed", "1", "--count", &wanted], options].concat();
    let label = format!("generate {}", options.join(" "));
    time(bench, Row { label, arguments, count, is_stable: false }, others)
}

pub fn commands(bench: &Bench) -> Result<()> {
    for level in ["naked", "singles", "locked"] {
        for collection in ["kaggle", "17-clue"] {
            on_file(bench, &["forced", "--by", level], collection, 50_000)?;
        }
    }
    generating(bench, &[], 3_000)?;
    generating(bench, &["--difficulty", "hard"], 100)?;
    on_file(bench, &["minimize"], "kaggle", 5_000)?;
    on_file(bench, &["rate"], "kaggle", 5_000)?;
    on_file(bench, &["rate"], "typical", 2_000)?;
    on_file(bench, &["rate"], "top1465", 300)?;

    let puzzles = bench.head(&bench.classic(&["typical"])?[0].1, 1_000)?;
    let grids = bench.write("grids", Contender::ours(&["solve", &puzzles]).run(bench)?.output)?;
    let label = "canonical of full grids".to_owned();
    let arguments = &["canonical", &grids];
    time(bench, Row { label, arguments, count: 1_000, is_stable: true }, Vec::new())
}
