//! The `satdoku` command, a front end to the library.
//!
//! `arguments` defines the commands, `run` picks the one that was asked for, and `commands` carries
//! it out: it reads `records`, calls the library, and has `print` write the `results`. Flags, exit
//! status and threads are known only here.
//!
//! It names the library `satdoku`, as any other program would, and uses only what that exports.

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

use std::{
    ffi::OsString,
    io::{self, Write},
    path::Path,
};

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
fn explain_usage(error: clap::Error, arguments: &[OsString]) -> ! {
    let mut error =
        manual::with_help(Cli::command()).try_get_matches_from(arguments).err().unwrap_or(error);
    if let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand)
        && (Path::new(word).is_file() || Reader::looks_like_puzzle(word))
    {
        let tip = "to solve a puzzle, put 'solve' before it".into();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
    }
    error.exit()
}

/// Runs a command line, whose first word is the name of the program, and returns its exit status.
/// It may also end the process.
pub fn main(arguments: &[OsString]) -> u8 {
    keep_freed_memory();
    // Laying out the help takes as long as solving a puzzle, so it waits until it is needed.
    let mut cli =
        Cli::try_parse_from(arguments).unwrap_or_else(|error| explain_usage(error, arguments));
    let status =
        run::run(cli.command, &mut cli.work).unwrap_or_else(|error| terminal::fail(&error));
    // Only a Rust program does this by itself as it ends.
    let _ = io::stdout().flush();
    status.exit_code()
}
