//! Hands a parsed command to the code that carries it out.

use anyhow::{Result, bail};
use clap::CommandFactory;

use crate::cli::{
    arguments::{Cli, Command},
    commands::{
        Question, Request, audit, compare, decode, duplicates, encode, explain, generate, prove,
        shuffle, verify,
    },
    manual,
    options::{Destination, Printing, Work},
    output::Output,
    results::Reach,
    status::Status,
};

pub fn run(command: Command, work: &mut Work) -> Result<Status> {
    let _solver_folder = work.prepare_solvers()?;
    match (work.outside.len(), &command) {
        (0, _) | (_, Command::Compare(_)) => {}
        (1, command) if takes_outside_solver(command) => {}
        (1, _) => {
            bail!("--solver goes with solve, check, count, forced, diagnose, minimize and compare")
        }
        _ => bail!("only compare takes --solver more than once"),
    }
    let ask = |question, input, printing| Request::new(question, input, printing).run(work);
    match command {
        Command::Solve { input, all, limit, clauses, printing } => {
            let question = if all || limit.is_some() {
                Question::SolveAll(limit.and_then(unless_zero))
            } else {
                Question::Solve
            };
            let request = Request::new(question, input, printing);
            Request { encoding: clauses.encoding, ..request }.run(work)
        }
        Command::Count { input, limit, clauses, words } => {
            let request = Request::new(Question::Count(unless_zero(limit)), input, words.printing);
            Request { encoding: clauses.encoding, ..request }.run(work)
        }
        Command::Hint { input, all, cell, attempt, format, destination } => {
            let question = Question::Hint(match cell {
                Some(cell) => Reach::Cell(cell),
                None if all => Reach::All,
                None => Reach::Next,
            });
            let request = Request::new(question, input, Printing { format, destination });
            Request { attempt, ..request }.run(work)
        }
        Command::Diagnose { input, attempt, clues, words } => {
            let request = Request::new(Question::Diagnose(clues), input, words.printing);
            Request { attempt, ..request }.run(work)
        }
        Command::Check { input, words } => ask(Question::Check, input, words.printing),
        Command::Forced { input, level, printing } => ask(Question::Forced(level), input, printing),
        Command::Rate { input, words } => ask(Question::Rate, input, words.printing),
        Command::Show { input, printing } => ask(Question::Show, input, printing),
        Command::Canonical { input, printing } => ask(Question::Canonical, input, printing),
        Command::Minimize { input, remove, symmetry, printing } => {
            ask(Question::Minimize(symmetry, remove), input, printing)
        }
        Command::Duplicates(arguments) => duplicates::run(arguments, work),
        Command::Grade { input, attempt_field, words } => {
            ask(Question::Grade(attempt_field), input, words.printing)
        }
        Command::Shuffle(arguments) => shuffle::run(arguments, work),
        Command::Generate(arguments) => generate::run(arguments, work),
        Command::Prove(arguments) => prove::run(arguments, work),
        Command::Verify(arguments) => verify::run(arguments, work),
        Command::Encode(arguments) => encode::run(arguments, work),
        Command::Decode(arguments) => decode::run(arguments, work),
        Command::Audit(arguments) => audit::run(arguments, work),
        Command::Explain(arguments) => explain::run(arguments, work),
        Command::Compare(arguments) => compare::run(arguments, work),
        Command::Completions { shell, destination } => {
            let mut cli = manual::with_help(Cli::command());
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut cli, "satdoku", &mut script);
            write(&destination, &script)
        }
        Command::Man { destination } => write(&destination, &manual::man_page(Cli::command())?),
    }
}

/// Whether the command needs nothing of a SAT solver but models, which any solver can give.
fn takes_outside_solver(command: &Command) -> bool {
    matches!(
        command,
        Command::Solve { .. }
            | Command::Check { .. }
            | Command::Count { .. }
            | Command::Forced { .. }
            | Command::Diagnose { .. }
            | Command::Minimize { .. }
    )
}

/// A limit of 0 means that there is none.
fn unless_zero(limit: u64) -> Option<u64> {
    if limit == 0 { None } else { Some(limit) }
}

fn write(destination: &Destination, content: &[u8]) -> Result<Status> {
    Output::write_whole(destination.path.as_deref(), content)?;
    Ok(Status::Success)
}
