//! Options that several commands share.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use satdoku::{Batch, Encoding, Engine, InputFormat, ReadOptions, Rule, Setter, Shape, Solver, Symbols};

use crate::report::Format;

/// Parses one of a library type's values by name, and lists the names in the help.
pub fn choice<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let named =
        move |text: String| all.iter().copied().find(|&value| name(value) == text).expect("clap checked the name");
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).map(named)
}

#[derive(Args)]
#[command(next_help_heading = "Work")]
pub struct Work {
    /// Give up on a puzzle after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Whether classic 9x9 puzzles may go to the SIMD kernel; the results are the same
    #[arg(long, global = true, default_value = "auto", value_parser = choice(Engine::ALL, Engine::name))]
    engine: Engine,
}

impl Work {
    pub fn solver(&self) -> Solver {
        self.timeout.map_or(Solver::new(), |limit| Solver::new().timeout(limit))
    }

    pub fn batch(&self, solver: Solver) -> Batch {
        Batch::new(solver).engine(self.engine)
    }

    pub fn setter(&self, solver: Solver) -> Setter {
        Setter::new(solver).engine(self.engine)
    }

    pub fn threads(&self) -> NonZeroUsize {
        let asked = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        asked.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text
        .parse()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.ok_or("expected a positive number of seconds, such as 0.5")
}

#[derive(Args)]
pub struct Input {
    /// A file, - for standard input, or the puzzle text or link itself
    #[arg(value_name = "INPUT")]
    pub sources: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Reading {
    /// The layout, where detection cannot settle it
    #[arg(long, help_heading = "Input", value_name = "LAYOUT", value_parser = choice(InputFormat::ALL, InputFormat::name))]
    pub input_format: Option<InputFormat>,
    #[command(flatten)]
    pub frame: Frame,
}

/// What a puzzle is besides its digits.
#[derive(Args)]
pub struct Frame {
    /// The shape of a box, such as 2x3
    #[arg(long = "box", help_heading = "Input", value_name = "ROWSxCOLUMNS")]
    pub shape: Option<Shape>,
    /// The digits in order, such as 0123456789ABCDEF
    #[arg(long, help_heading = "Input")]
    pub symbols: Option<Symbols>,
    /// Add a rule: diagonal, anti-knight, anti-king, disjoint-groups, non-consecutive, or any line of a rules file
    #[arg(long = "rule", help_heading = "Input", value_name = "RULE")]
    pub rules: Vec<Rule>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.input_format;
        options.shape = self.frame.shape;
        options.symbols.clone_from(&self.frame.symbols);
        options.rules.clone_from(&self.frame.rules);
        options
    }
}

#[derive(Args)]
pub struct Printing {
    /// How to print results [default: grid for one puzzle, line for several]
    #[arg(long, short, help_heading = "Output")]
    pub format: Option<Format>,
    #[command(flatten)]
    pub destination: Destination,
}

#[derive(Args)]
pub struct Destination {
    /// Write to this file, which is replaced only once the new content is whole
    #[arg(long = "output", short = 'o', help_heading = "Output", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub struct Clauses {
    /// Run the SAT loop on exactly these clauses
    #[arg(long, value_parser = choice(Encoding::ALL, Encoding::name))]
    encoding: Option<Encoding>,
}

impl Clauses {
    pub fn solver(&self, work: &Work) -> Solver {
        self.encoding.map_or(work.solver(), |encoding| work.solver().encoding(encoding))
    }
}
