//! The `satdoku` command: arguments, streams and reports around the library.

mod commands;
mod input;
mod interrupt;
mod options;
mod output;
mod progress;
mod report;
mod session;
mod status;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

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
    let overview = commands::overview(&cli);
    cli.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n{overview}\n{{options}}\n\n{}", status::HELP))
}

fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&definition().get_matches()).unwrap_or_else(|error| error.exit());
    let status = cli.command.run(&cli.work).unwrap_or_else(|error| terminal::fail(&error));
    ExitCode::from(Status::code(status))
}
