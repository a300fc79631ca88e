//! The `satdoku` command: arguments, streams and reports around the library.

mod commands;
mod in_order;
mod input;
mod interrupt;
mod options;
mod output;
mod progress;
mod report;
mod session;
mod status;
mod terminal;

use std::{path::Path, process::ExitCode};

use clap::{
    CommandFactory, Parser,
    error::{ContextKind, ContextValue},
};
use satdoku::Reader;

use commands::Command;
use options::Work;
use status::Status;

/// Solve, check, prove and explain Sudoku with a SAT solver
#[derive(Parser)]
#[command(name = "satdoku", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    work: Work,
}

/// The one definition behind parsing, help, completions and the man page.
fn definition() -> clap::Command {
    let cli = Cli::command();
    let overview = commands::overview(cli.clone());
    cli.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{overview}\n{{options}}\n\n{}", status::HELP))
}

/// glibc hands free memory back to the system between jobs, and each page then costs a
/// fault to get again. Once it has seen a large block freed, it keeps that much.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

/// Ends with the help, or with what is wrong in the arguments.
fn explain_usage(error: clap::Error) -> ! {
    let mut error = definition().try_get_matches().err().unwrap_or(error);
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && (Path::new(word).is_file() || Reader::looks_like_puzzle(word))
    {
        let tip = "to solve a puzzle, put 'solve' before it".into();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    error.exit()
}

fn main() -> ExitCode {
    keep_freed_memory();
    // Laying out the help takes as long as solving a puzzle, so it waits until it is needed.
    let cli = Cli::try_parse().unwrap_or_else(|error| explain_usage(error));
    let status = cli.command.run(&cli.work).unwrap_or_else(|error| terminal::fail(&error));
    ExitCode::from(Status::code(status))
}
