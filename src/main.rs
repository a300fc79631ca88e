//! The `satdoku` command. Its code is in `cli`, where the Python package can reach it too.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    ExitCode::from(satdoku::cli::main(&Vec::from_iter(env::args_os())))
}
