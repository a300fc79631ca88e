//! The `satdoku` command, a front end to the library.
//!
//! [`arguments`] defines the commands, [`run`] picks the one that was asked for, and [`commands`]
//! carries it out: it reads [`records`], calls the library, and has [`print`](mod@print) write the
//! [`results`]. Flags, exit status and threads are known only here.

mod advice;
mod arguments;
mod commands;
mod driver;
mod input;
mod interrupt;
mod manual;
mod message;
mod numbers;
mod options;
mod output;
mod print;
mod progress;
mod records;
mod results;
mod run;
mod status;
mod terminal;

use std::{path::Path, process::ExitCode};

use clap::{
    CommandFactory, Parser,
    error::{ContextKind, ContextValue},
};
use satdoku::Reader;

use arguments::Cli;

/// glibc hands free memory back to the system between jobs, and each page then costs a
/// fault to get again. Once it has seen a large block freed, it keeps that much.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

/// Ends with the help, or with what is wrong in the arguments.
fn explain_usage(error: clap::Error) -> ! {
    let mut error = manual::with_help(Cli::command()).try_get_matches().err().unwrap_or(error);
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
    let mut cli = Cli::try_parse().unwrap_or_else(|error| explain_usage(error));
    let status =
        run::run(cli.command, &mut cli.work).unwrap_or_else(|error| terminal::fail(&error));
    ExitCode::from(status.exit_code())
}
