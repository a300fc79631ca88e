//! Hard variants, on one thread and on two, and beside the Interactive Sudoku Solver (ISS).

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::{
    Bench,
    race::{Contender, SATDOKU},
};

/// A run that is stopped after this many seconds counts as taking them.
const LIMIT: f64 = 10.0;

/// The seconds that one verdict took.
#[derive(Clone, Copy)]
struct Times {
    one_thread: f64,
    two_threads: f64,
    iss: Option<f64>,
}

/// Times a verdict and prints a row. `for_iss` is the same puzzle as the ISS driver takes it.
///
/// Every run that finishes must give the same verdict, and the `expected` one if there is one.
fn time(
    bench: &Bench,
    name: &str,
    input: &str,
    for_iss: &str,
    expected: Option<&str>,
) -> Result<Times> {
    let mut expected = expected.map(str::to_owned);
    let mut on = |threads| {
        let arguments = [
            "check",
            input,
            "--timeout",
            &LIMIT.to_string(),
            "--threads",
            threads,
            "--ignore-unknown",
        ];
        let finish = Contender::new(SATDOKU, &arguments).run(bench)?;
        let verdict = finish.output.trim();
        ensure!(
            verdict == "unknown" || verdict == expected.get_or_insert_with(|| verdict.to_owned()),
            "{name} is not {verdict}"
        );
        Ok(finish.seconds.min(LIMIT))
    };
    let by_iss = |driver: &String| -> Result<f64> {
        let output = Contender::new(driver, &[for_iss]).run(bench)?.output;
        Ok(output.trim().parse().map_or(LIMIT, |milliseconds: f64| milliseconds / 1e3))
    };
    let iss = bench.options.iss.as_ref().map(by_iss).transpose()?;
    let times = Times { one_thread: on("1")?, two_threads: on("2")?, iss };
    print!("  {name:<38} {:>7.3} s, on two threads {:>7.3} s", times.one_thread, times.two_threads);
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
    let slow = all.iter().filter(|times| times.one_thread >= 0.1);
    let gain = geometric_mean(slow.clone().map(|times| times.one_thread / times.two_threads));
    println!(
        "  {label}: over the {} that take us 0.1 s, two threads are {gain:.2}x as fast",
        slow.count()
    );
    for (threads, ours) in
        [(1, (|times| times.one_thread) as fn(&Times) -> f64), (2, |times| times.two_threads)]
    {
        let pairs = Vec::from_iter(all.iter().filter_map(|times| Some((ours(times), times.iss?))));
        let slow = pairs.iter().filter(|(_, iss)| *iss >= 0.1);
        let count = |is_counted: fn(f64, f64) -> bool| {
            pairs.iter().filter(|pair| is_counted(pair.0, pair.1)).count()
        };
        if !pairs.is_empty() {
            println!(
                "    {threads} thread(s): {:.2} of ISS's time over the {} that take it 0.1 s; \
                 over twice its time plus 0.1 s on {}; only ISS finishes {}, only we {}",
                geometric_mean(slow.clone().map(|(ours, iss)| ours / iss)),
                slow.count(),
                count(|ours, iss| ours > 2.0 * iss + 0.1),
                count(|ours, iss| ours >= LIMIT && iss < LIMIT),
                count(|ours, iss| ours < LIMIT && iss >= LIMIT),
            );
        }
    }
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
