//! Whole-process timings, alone and beside other solvers. `docs/performance.md` has the method.

mod against_peers;
mod alone;
mod pace;
mod race;
mod variants;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use race::{Contender, SATDOKU};

#[derive(Parser)]
struct Options {
    /// Which sections to run [default: all]
    sections: Vec<String>,
    /// A folder with classic/, large/ and variants/; without it, puzzles are generated
    #[arg(long)]
    corpus: Option<PathBuf>,
    /// A 9x9 solver, run as `PROGRAM solve|check|count FILE`, that prints a solution, verdict or
    /// count per line. It may also take `PROGRAM generate COUNT`, and print minimal puzzles
    #[arg(long, value_name = "PROGRAM")]
    peer: Vec<String>,
    /// An earlier build of satdoku, to compare the bulk commands with
    #[arg(long, value_name = "PROGRAM")]
    earlier: Option<String>,
    /// The qqwing program, to compare with --engine sat [default: the one that is installed]
    #[arg(long, value_name = "PROGRAM")]
    qqwing: Option<String>,
    /// The cadical program, to compare on large grids [default: the one that is installed]
    #[arg(long, value_name = "PROGRAM")]
    cadical: Option<String>,
    /// A driver for ISS, run as `PROGRAM PUZZLE` with a constraint string or a name from ISS's
    /// collections, that prints the milliseconds that its verdict took, or nothing after 10 s
    #[arg(long, value_name = "PROGRAM")]
    iss: Option<String>,
    /// Each race is repeated until it has taken this many seconds
    #[arg(long, default_value_t = 5.0)]
    seconds: f64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

struct Bench {
    options: Options,
    scratch: tempfile::TempDir,
}

type Section = fn(&Bench) -> Result<()>;

const SECTIONS: [(&str, Section); 19] = [
    ("bulk", against_peers::bulk),
    ("repeated", against_peers::repeated),
    ("count", against_peers::counting),
    ("pace", pace::commands),
    ("sat", against_peers::sat_path),
    ("large", against_peers::large_grids),
    ("formats", alone::formats),
    ("variants", variants::hard),
    ("iss", variants::against_iss),
    ("slow", against_peers::slow_grids),
    ("threads", alone::threads),
    ("listing", alone::listing),
    ("memory", alone::memory),
    ("commands", alone::commands),
    ("boards", alone::boards),
    ("audit", alone::audit),
    ("canonical", alone::canonical),
    ("hints", alone::hints),
    ("orders", alone::made_to_order),
];

fn main() -> Result<()> {
    let mut options = Options::parse();
    let installed = |name: &str| {
        std::process::Command::new(name).arg("--version").output().ok().map(|_| name.to_owned())
    };
    options.qqwing = options.qqwing.or_else(|| installed("qqwing"));
    options.cadical = options.cadical.or_else(|| installed("cadical"));
    let bench = Bench { options, scratch: tempfile::tempdir()? };
    // `cargo test --all-targets` runs this program too, unoptimised and without the flag.
    if !bench.options.bench {
        return Ok(());
    }
    let wanted = &bench.options.sections;
    if let Some(unknown) =
        wanted.iter().find(|name| !SECTIONS.iter().any(|section| section.0 == *name))
    {
        anyhow::bail!("no section {unknown}; there are {:?}", SECTIONS.map(|section| section.0));
    }
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            println!("\n{name}");
            section(&bench)?;
        }
    }
    Ok(())
}

impl Bench {
    fn path(&self, name: &str) -> String {
        self.scratch.path().join(name).display().to_string()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<String> {
        std::fs::write(self.path(name), content)?;
        Ok(self.path(name))
    }

    /// Files of the corpus, each with its name; or else one file of generated puzzles.
    fn files(
        &self,
        folder: &str,
        names: &[&str],
        recipe: &[&str],
    ) -> Result<Vec<(String, String)>> {
        if let Some(corpus) = &self.options.corpus {
            let file = |name: &&str| {
                (
                    name.to_string(),
                    corpus.join(format!("{folder}/{name}.txt")).display().to_string(),
                )
            };
            return Ok(names.iter().map(file).collect());
        }
        let path = self.path(folder);
        if !std::fs::exists(&path)? {
            Contender::new(
                SATDOKU,
                &[&["generate", "--seed", "1", "--format", "line", "-o", &path], recipe].concat(),
            )
            .run(self)?;
        }
        Ok(vec![("generated".to_owned(), path)])
    }

    fn classic(&self, names: &[&str]) -> Result<Vec<(String, String)>> {
        self.files("classic", names, &["--count", "5000"])
    }

    /// A file of another's first lines.
    fn head(&self, file: &str, count: usize) -> Result<String> {
        self.write(
            "head",
            std::fs::read_to_string(file)?.split_inclusive('\n').take(count).collect::<String>(),
        )
    }
}

/// It has 1,040,167 solutions.
const MANY_SOLUTIONS: &str =
    "................12....345.......36.7..8.......12.9.............57....4..6........";
