//! Hard variants, beside the Interactive Sudoku Solver (ISS).

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::{Bench, race::Contender};

/// A run that is stopped after this many seconds counts as taking them.
const LIMIT: f64 = 10.0;

/// The seconds that one verdict took.
#[derive(Clone, Copy)]
struct Times {
    ours: f64,
    iss: Option<f64>,
}

/// Times a verdict and prints a row. `for_iss` is the same puzzle as the ISS driver takes it.
///
/// A run that finishes must give the `expected` verdict, if there is one.
fn time(
    bench: &Bench,
    name: &str,
    input: &str,
    for_iss: &str,
    expected: Option<&str>,
) -> Result<Times> {
    let arguments = ["check", input, "--timeout", &LIMIT.to_string(), "--ignore-unknown"];
    let finish = Contender::ours(&arguments).run(bench)?;
    let verdict = finish.output.trim();
    let is_right = verdict == "unknown" || expected.is_none_or(|expected| verdict == expected);
    ensure!(is_right, "{name} is not {verdict}");
    let by_iss = |driver: &String| -> Result<f64> {
        let output = Contender::new(driver, &[for_iss]).run(bench)?.output;
        Ok(output.trim().parse().map_or(LIMIT, |milliseconds: f64| milliseconds / 1e3))
    };
    let iss = bench.options.iss.as_ref().map(by_iss).transpose()?;
    let times = Times { ours: finish.seconds.min(LIMIT), iss };
    print!("  {name:<38} {:>7.3} s", times.ours);
    println!("{}", iss.map_or(String::new(), |seconds| format!(", ISS {seconds:>7.3} s")));
    Ok(times)
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> f64 {
    let logarithms = Vec::from_iter(ratios.map(f64::ln));
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

/// The means leave out puzzles that take under 0.1 s, where starting the program counts for too
/// much.
fn summarise(label: &str, all: &[Times]) {
    let pairs = Vec::from_iter(all.iter().filter_map(|times| Some((times.ours, times.iss?))));
    if pairs.is_empty() {
        return;
    }
    let slow = pairs.iter().filter(|(_, iss)| *iss >= 0.1);
    let count = |is_counted: fn(f64, f64) -> bool| {
        pairs.iter().filter(|pair| is_counted(pair.0, pair.1)).count()
    };
    println!(
        "  {label}: {:.2} of ISS's time over the {} of {} that take it 0.1 s; \
         over twice its time plus 0.1 s on {}; only ISS finishes {}, only we {}, neither {}",
        geometric_mean(slow.clone().map(|(ours, iss)| ours / iss)),
        slow.count(),
        pairs.len(),
        count(|ours, iss| ours > 2.0 * iss + 0.1),
        count(|ours, iss| ours >= LIMIT && iss < LIMIT),
        count(|ours, iss| ours < LIMIT && iss >= LIMIT),
        count(|ours, iss| ours >= LIMIT && iss >= LIMIT),
    );
}

/// The benchmarks of `variants/hard`, on which the clauses were tuned.
pub fn hard(bench: &Bench) -> Result<()> {
    let Some(folder) = bench.options.corpus.as_ref().map(|corpus| corpus.join("variants/hard"))
    else {
        println!(
            "  killer {:.3} s",
            Contender::ours(&["check", "puzzles/killer.txt"]).run(bench)?.seconds
        );
        return Ok(());
    };
    let mut all = Vec::new();
    for row in fs::read_to_string(folder.join("answers.tsv"))?.lines().skip(1) {
        let row = Vec::from_iter(row.split('\t'));
        let name_in_iss = row[3].split('"').nth(1).context("a credit does not name its puzzle")?;
        let file = folder.join(format!("{}.json", row[0])).display().to_string();
        let expected = if ["none", "multiple"].contains(&row[1]) { row[1] } else { "unique" };
        all.push(time(bench, row[0], &file, name_in_iss, Some(expected))?);
    }
    summarise("all", &all);
    Ok(())
}

/// All of ISS's own puzzles that we can read. Those marked * were set aside during most of the
/// tuning.
pub fn against_iss(bench: &Bench) -> Result<()> {
    let (Some(corpus), Some(_)) = (&bench.options.corpus, &bench.options.iss) else {
        println!("  this section needs --corpus and --iss");
        return Ok(());
    };
    let mut all = Vec::new();
    let mut set_aside = Vec::new();
    for (position, row) in
        fs::read_to_string(corpus.join("variants/iss.tsv"))?.lines().skip(1).enumerate()
    {
        let row = Vec::from_iter(row.split('\t'));
        let is_set_aside = position % 3 == 1;
        if row[2].parse::<satdoku::Puzzle>().is_err() {
            continue;
        }
        let name = format!("{} {}", if is_set_aside { '*' } else { ' ' }, row[0]);
        let times = time(bench, &name, row[2], row[2], None)?;
        all.push(times);
        if is_set_aside {
            set_aside.push(times);
        }
    }
    summarise("all", &all);
    summarise("set aside", &set_aside);
    Ok(())
}
