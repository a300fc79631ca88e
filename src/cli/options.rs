//! Options that several commands share.

use std::{
    fmt::Display,
    hash::{BuildHasher, RandomState},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use clap::{
    Args,
    builder::{NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser},
};
use satdoku::{
    Batch, Encoding, Layout, ReadOptions, Shape, Solver, Symbols,
    cnf::{Engine, OutsideSolver},
    io::{InputFormat, RuleLine, TextEncoding},
};
use tempfile::TempDir;

use crate::cli::{
    interrupt,
    print::{Format, Printer},
    terminal,
};

/// Without `--timeout`, how long it may take to generate a puzzle, or to audit a file.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// A seed for a command that was given none. It is printed, so that the run can be repeated.
pub fn random_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    terminal::note(format!("seed: {seed}"));
    seed
}

/// Parses one of a library type's values by name, and lists the names in the help.
pub fn choice<T: Copy + Display + Send + Sync>(
    all: &'static [T],
) -> impl TypedValueParser<Value = T> {
    let named = |text: String| {
        *all.iter().find(|value| value.to_string() == text).expect("clap checked the name")
    };
    PossibleValuesParser::new(all.iter().map(T::to_string)).map(named)
}

/// Parses a format for people, which goes by this name or `grid`, or else one of the others.
pub fn words_or(
    name: &'static str,
    others: &[Format],
) -> impl TypedValueParser<Value = Format> + use<> {
    let names = [PossibleValue::new(name).alias("grid")]
        .into_iter()
        .chain(others.iter().map(|other| other.name().into()));
    let named = |name: String| Format::ALL.iter().copied().find(|format| format.name() == name);
    PossibleValuesParser::new(names).map(move |name| named(name).unwrap_or(Format::Grid))
}

#[derive(Args)]
#[command(next_help_heading = "Work")]
pub struct Work {
    /// Give up on a puzzle after this long
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Whether classic 9x9 puzzles may go to the SIMD kernel; the results are the same
    #[arg(long, global = true, default_value = "auto", value_parser = choice(Engine::ALL))]
    engine: Engine,
    /// Run this SAT solver in place of varisat, such as "kissat -q"; compare measures it, and
    /// takes several
    #[arg(long = "solver", global = true, value_name = "COMMAND")]
    pub solver_commands: Vec<String>,
    #[arg(skip)]
    pub outside: Vec<Arc<OutsideSolver>>,
}

impl Work {
    /// Prepares the programs that `--solver` names. Their files go in the returned folder, which
    /// must outlive the work.
    pub fn prepare_solvers(&mut self) -> Result<Option<TempDir>> {
        if self.solver_commands.is_empty() {
            return Ok(None);
        }
        let folder = interrupt::temporary_folder().context("--solver needs a temporary folder")?;
        for command in &self.solver_commands {
            let (program, arguments) = split_command(command, "--solver")?;
            let outside = OutsideSolver::new(program, arguments, folder.path().to_owned());
            self.outside.push(Arc::new(outside));
        }
        Ok(Some(folder))
    }

    pub fn solver(&self) -> Solver {
        let mut solver = Solver::new();
        if let Some(program) = self.outside.first() {
            solver = solver.outside(Arc::clone(program));
        }
        if let Some(limit) = self.timeout {
            solver = solver.timeout(limit);
        }
        solver
    }

    pub fn printer(&self, format: Option<Format>) -> Printer {
        let batch = Batch::new(self.solver()).engine(self.engine);
        let threads = self.threads.and_then(|count| NonZeroUsize::new(count.into()));
        Printer::new(batch, format, threads)
    }
}

/// The program and its arguments, split as a shell would. A file's name needs no quotes.
pub fn split_command(command: &str, flag: &str) -> Result<(String, Vec<String>)> {
    if Path::new(command).is_file() {
        return Ok((command.to_owned(), Vec::new()));
    }
    match shlex::split(command).as_deref() {
        Some([program, arguments @ ..]) => Ok((program.clone(), arguments.to_vec())),
        _ => bail!("{flag} takes a program and its options, with every quote closed"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected a positive number of seconds, such as 0.5";
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Duration::try_from_secs_f64(seconds).or(Err(EXPECTED)),
        _ => Err(EXPECTED),
    }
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
    /// How the text is written, where detection cannot settle it
    #[arg(long, help_heading = "Input", value_name = "FORMAT")]
    #[arg(value_parser = choice(InputFormat::ALL))]
    input_format: Option<InputFormat>,
    /// The text encoding, such as windows-1251 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, help_heading = "Input", value_name = "LABEL")]
    input_encoding: Option<TextEncoding>,
    /// Where the puzzle is: a dotted path in JSON, or a column's name in CSV
    #[arg(long, help_heading = "Input", value_name = "PATH")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    field: Option<String>,
    /// Give the verdict by the rules applied, though rule text, drawings or unknown rules were left
    /// out
    #[arg(long, help_heading = "Input")]
    ignore_unknown: bool,
    #[command(flatten)]
    frame: Frame,
}

// What a puzzle is besides its digits. A doc comment here would become the help of each command.
#[derive(Args)]
pub struct Frame {
    /// The shape of a box, such as 2x3
    #[arg(long = "box", help_heading = "Input", value_name = "ROWSxCOLUMNS")]
    shape: Option<Shape>,
    /// Several overlapping grids: twodoku, samurai, sohei, butterfly, flower, or the top left cell
    /// of each, such as "r1c1 r7c7"
    #[arg(long, help_heading = "Input", value_name = "NAME|CELLS")]
    layout: Option<Layout>,
    /// The digits in order, such as 0123456789ABCDEF
    #[arg(long, help_heading = "Input")]
    symbols: Option<Symbols>,
    /// Add a rule: diagonal, anti-knight, anti-king, disjoint-groups, non-consecutive, or any line
    /// of a rules file
    #[arg(long = "rule", help_heading = "Input", value_name = "RULE")]
    rules: Vec<RuleLine>,
}

impl Frame {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            shape: self.shape,
            layout: self.layout.clone(),
            symbols: self.symbols.clone(),
            lines: self.rules.clone(),
            ..ReadOptions::default()
        }
    }
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let mut options = self.frame.options();
        options.format = self.input_format;
        options.encoding = self.input_encoding.unwrap_or_default();
        options.field = self.field.clone();
        options.ignore_unknown = self.ignore_unknown;
        options
    }
}

#[derive(Args)]
pub struct Printing {
    /// How to print results [default: grid for one puzzle, line for several]
    #[arg(long, short, help_heading = "Output", value_parser = choice(Format::ALL))]
    pub format: Option<Format>,
    #[command(flatten)]
    pub destination: Destination,
}

// The output of a command that has no grid to draw.
#[derive(Args)]
#[command(mut_arg("format", help_without_grid))]
pub struct Words {
    #[command(flatten)]
    pub printing: Printing,
}

/// Lists only the formats that need no grid. The others still parse, to be refused with a reason.
fn help_without_grid(format: clap::Arg) -> clap::Arg {
    let names = Format::names_where(Format::holds_words);
    let help = format.get_help().map(ToString::to_string).unwrap_or_default();
    format.hide_possible_values(true).help(format!("{help} [possible values: {names}]"))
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
    #[arg(long, value_parser = choice(Encoding::ALL))]
    pub encoding: Option<Encoding>,
}
