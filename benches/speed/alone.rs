//! How satdoku scales, and how long its commands take.

use std::{fs, io::Write, time::Instant};

use anyhow::{Context, Result, ensure};

use crate::{
    Bench, MANY_SOLUTIONS,
    race::{Contender, SATDOKU, race},
};

pub fn threads(bench: &Bench) -> Result<()> {
    for (name, file) in bench.classic(&["hardest"])? {
        let on = |threads| Contender::new(SATDOKU, &["solve", &file, "--threads", threads]);
        // Two cores are not always worth two: this shows what the machine itself can give.
        let twice = Contender::new(
            "sh",
            &["-c", r#"for _ in 1 2; do "$0" solve --threads 1 "$1" & done; wait"#, SATDOKU, &file],
        );
        let finishes = race(bench, &[on("1"), on("2"), twice])?;
        ensure!(
            finishes[0].output == finishes[1].output
                && on("5").run(bench)?.output == finishes[0].output,
            "threads change the output"
        );
        println!(
            "  solve {name}: two threads are {:.2}x as fast as one",
            finishes[0].seconds / finishes[1].seconds
        );
        println!(
            "  two separate processes get {:.2}x from this machine",
            2.0 * finishes[0].seconds / finishes[2].seconds
        );
    }
    Ok(())
}

/// What JSON and CSV cost, as multiples of a run from lines to lines.
pub fn formats(bench: &Bench) -> Result<()> {
    for (name, file) in bench.classic(&["17-clue", "kaggle"])? {
        let lines = fs::read_to_string(file)?;
        let lines = lines.repeat(200_000 / lines.lines().count());
        let objects = lines
            .lines()
            .zip(1..)
            .map(|(line, id)| format!("{{\"id\": {id}, \"puzzle\": \"{line}\"}}\n"));
        let objects = bench.write("objects", String::from_iter(objects))?;
        let file = bench.write("lines", &lines)?;
        let own = bench
            .write("own", Contender::ours(&["show", &file, "-f", "json"]).run(bench)?.output)?;
        let runs =
            [(&file, "line"), (&objects, "line"), (&own, "line"), (&file, "json"), (&file, "csv")];
        let finishes = race(
            bench,
            &runs.map(|(input, format)| Contender::ours(&["solve", input, "-f", format])),
        )?;
        ensure!(
            finishes[..3].iter().all(|finish| finish.output == finishes[0].output),
            "JSON is read differently"
        );
        let ratio = |run: usize| finishes[run].seconds / finishes[0].seconds;
        println!(
            "  {name:<10} JSON in {:.1}x, as lists {:.1}x; JSON out {:.1}x; CSV out {:.1}x",
            ratio(1),
            ratio(2),
            ratio(3),
            ratio(4)
        );
    }
    Ok(())
}

pub fn listing(bench: &Bench) -> Result<()> {
    let list =
        |limit| Contender::ours(&["solve", MANY_SOLUTIONS, "--limit", limit, "--format", "line"]);
    let finishes = race(bench, &[list("20000"), list("200000")])?;
    ensure!(
        finishes[1].output.lines().collect::<std::collections::HashSet<_>>().len() == 200_000,
        "solutions repeat"
    );
    let few = finishes[0].seconds;
    let many = finishes[1].seconds;
    println!(
        "  20,000 solutions in {few:.2} s, 200,000 in {many:.2} s: {:.1} times as long",
        many / few
    );
    println!("  peak memory for 200,000: {:.1} MB", list("200000").peak_megabytes()?);
    Ok(())
}

pub fn memory(bench: &Bench) -> Result<()> {
    let puzzles = fs::read(bench.head(&bench.classic(&["kaggle"])?[0].1, 5_000)?)?;
    for millions in [1, 10] {
        let path = bench.path("millions");
        let mut file = fs::File::create(&path)?;
        for _ in 0..200 * millions {
            file.write_all(&puzzles)?;
        }
        println!(
            "  check on {millions} million lines: {:.1} MB",
            Contender::new(SATDOKU, &["check", &path]).peak_megabytes()?
        );
    }
    Ok(())
}

pub fn commands(bench: &Bench) -> Result<()> {
    let hard = bench.head(&bench.classic(&["hardest"])?[0].1, 1)?;
    let proof = bench.path("proof");
    let mut diagnose = vec!["diagnose".to_owned(), "tests/data/reported.tsv".to_owned()];
    let samples = fs::read_to_string("tests/data/samples.jsonl")?;
    diagnose.extend(
        samples
            .lines()
            .filter_map(|line| line.split('"').nth(3))
            .map(|name| format!("puzzles/{name}")),
    );
    let commands: [(&str, &[&str]); 6] = [
        ("solve one hard 9x9", &["solve", &hard]),
        ("prove it", &["prove", &hard, "-o", &proof]),
        ("verify that", &["verify", &proof]),
        ("count all of reported.tsv", &["count", "tests/data/reported.tsv"]),
        (
            "diagnose those and all samples",
            &diagnose.iter().map(String::as_str).collect::<Vec<_>>(),
        ),
        ("generate a 16x16", &["generate", "--box", "4x4", "--seed", "1"]),
    ];
    for ((label, _), finish) in commands
        .iter()
        .zip(race(bench, &commands.map(|(_, arguments)| Contender::ours(arguments)))?)
    {
        println!("  {label:<32} {:>9.1} ms", 1e3 * finish.seconds);
    }
    Ok(())
}

/// Generating minimal boards, and checking them, each as a whole process.
pub fn boards(bench: &Bench) -> Result<()> {
    for layout in satdoku::rules::LayoutName::ALL.iter().map(|name| name.name()) {
        let mut generating = Vec::new();
        let mut checking = Vec::new();
        for seed in 1..=9 {
            let recipe = ["generate", "--layout", layout, "--seed", &seed.to_string()];
            let made = Contender::ours(&recipe).run(bench)?;
            generating.push(made.seconds);
            let check =
                Contender::ours(&["check", &bench.write("board", made.output)?]).run(bench)?;
            ensure!(check.output.starts_with("unique"), "a generated {layout} is not unique");
            checking.push(check.seconds);
        }
        let generating = median_and_slowest(generating);
        println!("  {layout:<10} generate: {generating}; check: {}", median_and_slowest(checking));
    }
    Ok(())
}

/// Audits of each encoding: whole, without its last box, which only counting can prove harmless,
/// and without any box.
pub fn audit(bench: &Bench) -> Result<()> {
    for (sides, size) in [(3, 9), (4, 16)] {
        for (encoding, method) in [
            ("minimal", "pairwise"),
            ("exact-cell", "pairwise"),
            ("extended", "sequential"),
            ("triad", "pairwise"),
        ] {
            let mut dimacs = satdoku::Dimacs::default();
            dimacs.encoding = encoding.parse()?;
            dimacs.at_most_one = method.parse()?;
            let clauses =
                dimacs.clauses(&satdoku::Grid::empty(satdoku::Shape::new(sides, sides)?).into())?;
            let mut contenders = Vec::new();
            for (name, omitted) in [
                ("whole", "none".to_owned()),
                ("last", format!("box {size} ")),
                ("boxless", "box ".to_owned()),
            ] {
                let kept = clauses.iter().filter(|clause| !clause.says.starts_with(&omitted));
                let lines = kept.map(|clause| {
                    String::from_iter(clause.literals.iter().map(|lit| format!("{lit} "))) + "0\n"
                });
                contenders.push(Contender::ours(&[
                    "audit",
                    &bench.write(name, String::from_iter(lines))?,
                ]));
            }
            let times = race(bench, &contenders)?
                .into_iter()
                .map(|finish| format!(" {:>9.1} ms", 1e3 * finish.seconds));
            println!(
                "  {:<32}{}",
                format!("{size}x{size} {encoding}, {method}"),
                String::from_iter(times)
            );
        }
    }
    let rule = ["--rule", "non-consecutive"];
    let formula =
        Contender::ours(&[&["encode", &".".repeat(81)], &rule[..]].concat()).run(bench)?;
    let file = bench.write("variant", formula.output)?;
    let finish = Contender::ours(&[&["audit", &file], &rule[..]].concat()).run(bench)?;
    ensure!(finish.output.starts_with("correct"), "our own formula failed its audit");
    println!("  {:<32} {:>9.1} ms", "9x9 non-consecutive", 1e3 * finish.seconds);
    Ok(())
}

pub fn canonical(bench: &Bench) -> Result<()> {
    for (name, file) in bench.classic(&["17-clue", "typical", "kaggle"])? {
        let count = fs::read_to_string(&file)?.lines().count();
        let seconds = race(bench, &[Contender::ours(&["canonical", &file])])?[0].seconds;
        println!("  {name:<32} {:>9.0} a second", count as f64 / seconds);
    }
    Ok(())
}

fn median_and_slowest(mut seconds: Vec<f64>) -> String {
    seconds.sort_by(f64::total_cmp);
    let median = seconds[seconds.len() / 2];
    let slowest = seconds[seconds.len() - 1];
    format!("median {:.2} ms, slowest {:.0} ms", 1e3 * median, 1e3 * slowest)
}

/// The whole path of four setters' puzzles that need steps by search.
fn paths_of_setters(bench: &Bench) -> Result<()> {
    let Some(corpus) = &bench.options.corpus else { return Ok(()) };
    for row in fs::read_to_string(corpus.join("variants/links.tsv"))?.lines() {
        let fields = Vec::from_iter(row.split('\t'));
        let [id @ ("dcl-25" | "dcl-26" | "dcl-28" | "dcl-33"), _, _, _, _, link, ..] = fields[..]
        else {
            continue;
        };
        let mut records = satdoku::Reader::new(link.as_bytes(), Default::default());
        let puzzle = records.next().context("a link holds no puzzle")??.into_puzzle()?;
        let symbols = satdoku::Symbols::STANDARD;
        let began = Instant::now();
        let hints = satdoku::Solver::new().hints(&puzzle, None, &symbols)?;
        let steps = hints.collect::<Result<Vec<_>, _>>()?;
        let seconds = began.elapsed().as_secs_f64();
        let most = steps.iter().map(|step| step.because.len()).max().unwrap_or(0);
        println!(
            "  {id:<10} {} steps in {seconds:.1} s, citing at most {most} things",
            steps.len()
        );
    }
    Ok(())
}

/// Variants of drawn clues, and puzzles for a technique, each from ten seeds.
pub fn made_to_order(bench: &Bench) -> Result<()> {
    let clues = ["thermometer", "difference,ratio", "arrow"].map(|kinds| ["--clues", kinds]);
    let techniques = ["naked-pair", "xy-wing", "x-wing"].map(|name| ["--technique", name]);
    for [option, value] in clues.into_iter().chain(techniques) {
        let mut times = Vec::new();
        for seed in 1..=10 {
            let words = ["generate", option, value, "--seed", &seed.to_string()];
            times.push(Contender::ours(&words).run(bench)?.seconds);
        }
        println!("  {option} {value}: {}", median_and_slowest(times));
    }
    Ok(())
}

/// A first hint as a whole process, and each later step through the library.
pub fn hints(bench: &Bench) -> Result<()> {
    let mut sets = Vec::new();
    for (name, file) in bench.classic(&["euler96", "top95"])? {
        sets.push((
            name,
            Vec::from_iter(fs::read_to_string(file)?.lines().take(100).map(str::to_owned)),
        ));
    }
    if let Some(corpus) = &bench.options.corpus {
        let table = fs::read_to_string(corpus.join("variants/links.tsv"))?;
        sets.push((
            "links".to_owned(),
            table
                .lines()
                .skip(1)
                .filter_map(|row| Some(row.split('\t').nth(5)?.to_owned()))
                .collect(),
        ));
    }
    for (name, puzzles) in sets {
        let mut first = Vec::new();
        let mut later = Vec::new();
        for text in &puzzles {
            first.push(Contender::ours(&["hint", text, "--ignore-unknown"]).run(bench)?.seconds);
            let mut records = satdoku::Reader::new(text.as_bytes(), Default::default());
            let puzzle = records.next().context("a line holds no puzzle")??.into_puzzle()?;
            let symbols = satdoku::Symbols::STANDARD;
            let steps = satdoku::Solver::new().hints(&puzzle, None, &symbols)?;
            let mut began = Instant::now();
            for _step in steps {
                later.push(began.elapsed().as_secs_f64());
                began = Instant::now();
            }
        }
        println!(
            "  {name:<10} hint: {}; each step of the path: {}",
            median_and_slowest(first),
            median_and_slowest(later)
        );
    }
    paths_of_setters(bench)
}
