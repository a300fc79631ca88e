//! Races against other solvers. A ratio above 1 means that satdoku is faster.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    Bench, MANY_SOLUTIONS,
    race::{Contender, race},
};

/// Races our program, which comes first, and prints the others' ratios once their answers agree.
fn compare(
    bench: &Bench,
    label: &str,
    contenders: &[Contender],
    answers: fn(&str) -> Vec<&str>,
) -> Result<()> {
    let finishes = race(bench, contenders)?;
    let ours = finishes[0].seconds;
    let expected = answers(&finishes[0].output);
    print!(
        "  {label:<20} {:>9.1} ms {:>11.2} us each",
        1e3 * ours,
        1e6 * ours / expected.len() as f64
    );
    for (contender, finish) in contenders.iter().zip(&finishes).skip(1) {
        ensure!(answers(&finish.output) == expected, "{} disagrees on {label}", contender.program);
        print!(
            "   {} {:.2}x",
            Path::new(&contender.program).file_name().unwrap_or_default().display(),
            finish.seconds / ours
        );
    }
    println!();
    Ok(())
}

/// Races a task on a file against every peer.
fn on_file(bench: &Bench, task: &str, name: &str, file: &str) -> Result<()> {
    let limit: &[&str] = if task == "count" { &["--limit", "0"] } else { &[] };
    let ours = Contender::ours(&[&[task, file], limit].concat());
    let peers = bench.options.peer.iter().map(|peer| Contender::new(peer, &[task, file]));
    let contenders = Vec::from_iter([ours].into_iter().chain(peers));
    compare(bench, &format!("{task} {name}"), &contenders, |output| {
        output.lines().filter_map(|line| line.split('\t').next()).collect()
    })
}

pub fn bulk(bench: &Bench) -> Result<()> {
    for (name, file) in bench.classic(&["kaggle", "17-clue", "typical", "top1465", "hardest"])? {
        on_file(bench, "solve", &name, &file)?;
    }
    for (name, file) in bench.classic(&["ambiguous"])? {
        on_file(bench, "check", &name, &file)?;
    }
    Ok(())
}

/// The collections that are so short that starting the process takes much of the time, repeated.
pub fn repeated(bench: &Bench) -> Result<()> {
    const COPIES: usize = 20;
    for (task, collection) in [("solve", "kaggle"), ("solve", "top1465"), ("check", "ambiguous")] {
        let (name, file) = bench.classic(&[collection])?.remove(0);
        let file = bench.write("repeated", fs::read(file)?.repeat(COPIES))?;
        on_file(bench, task, &format!("{name} x{COPIES}"), &file)?;
    }
    Ok(())
}

pub fn counting(bench: &Bench) -> Result<()> {
    on_file(bench, "count", "1,040,167", &bench.write("many", format!("{MANY_SOLUTIONS}\n"))?)
}

pub fn sat_path(bench: &Bench) -> Result<()> {
    for (name, file) in bench.classic(&["kaggle", "17-clue", "hardest"])? {
        // qqwing would need ten minutes for all of the hardest.
        let file = bench.head(&file, if name == "hardest" { 500 } else { 10_000 })?;
        let mut contenders = vec![Contender::ours(&["solve", "--engine", "sat", &file])];
        let qqwing = |program: &String| {
            Contender::new(program, &["--solve", "--count-solutions", "--one-line"]).reading(&file)
        };
        contenders.extend(bench.options.qqwing.as_ref().map(qqwing));
        compare(bench, &format!("solve {name}"), &contenders, |output| {
            output.lines().filter(|line| line.len() == 81).collect()
        })?;
    }
    Ok(())
}

/// Has cadical solve a puzzle's extended encoding, checks any model, and gives its time if it
/// finished.
fn by_cadical(bench: &Bench, program: &str, puzzle: &str, limit: &str) -> Result<Option<f64>> {
    let formula = bench.path("formula.cnf");
    Contender::ours(&["encode", puzzle, "-o", &formula]).run(bench)?;
    let finish = Contender::new(program, &["-q", "-t", limit, &formula]).run(bench)?;
    if !finish.output.contains("s SATISFIABLE") {
        return Ok(None);
    }
    let decoded = Contender::ours(&[
        "decode",
        &bench.write("model", finish.output)?,
        "--puzzle",
        puzzle,
        "--format",
        "json",
    ])
    .run(bench)?;
    ensure!(!decoded.output.contains("warnings"), "cadical's model is no solution");
    Ok(Some(finish.seconds))
}

pub fn large_grids(bench: &Bench) -> Result<()> {
    for (name, file) in
        bench.files("large", &["16x16", "25x25-generated"], &["--box", "4x4", "--count", "6"])?
    {
        let ours = Contender::ours(&["solve", &file]).run(bench)?;
        ensure!(!ours.output.contains("none"), "a puzzle of {name} was not solved");
        print!("  solve {name:<16} {:>7.2} s", ours.seconds);
        if let Some(cadical) = &bench.options.cadical {
            let time = |puzzle| {
                by_cadical(bench, cadical, puzzle, "600")?.context("cadical found no solution")
            };
            print!(
                "   cadical {:.2}x",
                fs::read_to_string(&file)?.lines().map(time).sum::<Result<f64>>()? / ours.seconds
            );
        }
        println!();
    }
    Ok(())
}

/// How many of the very hard 25x25 get a solution in 30 seconds.
pub fn slow_grids(bench: &Bench) -> Result<()> {
    let Some(corpus) = &bench.options.corpus else {
        println!("  this section needs --corpus");
        return Ok(());
    };
    for (number, puzzle) in
        (1..).zip(fs::read_to_string(corpus.join("large/25x25-minimal.txt"))?.lines())
    {
        let ours =
            Contender::ours(&["count", puzzle, "--limit", "1", "--timeout", "30"]).run(bench)?;
        let theirs = bench
            .options
            .cadical
            .as_ref()
            .map(|cadical| by_cadical(bench, cadical, puzzle, "30"))
            .transpose()?;
        let shown = |seconds: Option<f64>| {
            seconds.map_or("-".to_owned(), |seconds| format!("{seconds:.1} s"))
        };
        println!(
            "  {number:>2}  satdoku {:>7}  cadical {:>7}",
            shown((ours.output == "1+\n").then_some(ours.seconds)),
            shown(theirs.flatten())
        );
    }
    Ok(())
}
