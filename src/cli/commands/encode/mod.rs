//! The `encode` command, which writes a puzzle as DIMACS CNF, or many as a test set.

mod folder;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use satdoku::{
    Dimacs, Encoding, Numbering, Stop,
    cnf::{AtMostOne, Comments, DimacsError},
};

use crate::cli::{
    advice,
    driver::patiently,
    input,
    options::{Destination, Input, Work, choice},
    output::Output,
    print::Gist,
    progress::Extent,
    status::Status,
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Which clauses state the rules
    #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL))]
    encoding: Encoding,
    /// How "at most one" becomes clauses
    #[arg(long, value_name = "METHOD", default_value = "pairwise")]
    #[arg(value_parser = choice(AtMostOne::ALL))]
    at_most_one: AtMostOne,
    /// How variables are numbered: dense, rcd (111 to 999), or a formula such as 289*r+17*c+d
    #[arg(long, default_value = "dense", allow_hyphen_values = true)]
    numbering: Numbering,
    /// Write only the unit clauses of the givens and pencil marks
    #[arg(long, conflicts_with_all = ["encoding", "at_most_one", "simplify"])]
    givens_only: bool,
    /// Propagate first, and write the fixed variables and the remaining clauses
    #[arg(long)]
    simplify: bool,
    /// Rule out a complete grid, or each in a file, by a blocking clause; may be repeated
    #[arg(long, value_name = "GRID")]
    exclude: Vec<PathBuf>,
    /// How much to comment; full names each clause's rule
    #[arg(long, default_value = "brief", value_parser = choice(Comments::ALL))]
    comments: Comments,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Input { sources, reading } = &arguments.input;
    let path = arguments.destination.path.as_deref();
    let mut dimacs = Dimacs {
        encoding: arguments.encoding,
        at_most_one: arguments.at_most_one,
        numbering: arguments.numbering,
        givens_only: arguments.givens_only,
        simplify: arguments.simplify,
        comments: arguments.comments,
        timeout: work.timeout,
        exclude: Vec::new(),
    };
    if let Some(path) = path.filter(|path| folder::is_meant(path)) {
        if arguments.givens_only || !arguments.exclude.is_empty() {
            bail!("--givens-only and --exclude would change a test set's answers, and take a file");
        }
        let (records, messages) = input::open(sources, reading)?.all(folder::MOST_PUZZLES)?;
        terminal::write(&messages);
        let printer = work.printer(None);
        let batch = printer.batch.clone().threads(printer.all_threads());
        return patiently(Extent::Unknown, None, || folder::write(path, &records, &dimacs, &batch));
    }

    if let ([_, second], None) = (&sources[..], path)
        && second.extension().is_some_and(|extension| extension == "cnf")
    {
        let file = second.display();
        bail!("encode takes one puzzle; to write the formula to a file, use -o {file}");
    }
    let (record, puzzle) = input::only(sources, reading, "encode without -o DIR/")?;
    for argument in &arguments.exclude {
        let excluded = input::positions(argument, &record, reading).context("--exclude")?;
        dimacs.exclude.extend(excluded.iter().map(|solved| solved.givens().clone()));
    }

    let mut output = Output::open_beside(path, &input::all_read(sources, &arguments.exclude))?;
    if arguments.comments != Comments::None {
        output.put(record.unapplied_as_dimacs_comments().as_bytes());
    }
    match dimacs.write(&puzzle, &mut output) {
        Err(DimacsError::Stopped(stop @ Stop::TimedOut)) => {
            return Ok(terminal::incomplete(&stop, "the formula was not finished"));
        }
        written => written?,
    }
    output.finish()?;
    if record.is_partial() {
        terminal::note(Gist::Other.sentence(&record));
        terminal::note(advice::HOW_TO_VOUCH);
        return Ok(Status::Incomplete);
    }
    Ok(Status::Success)
}
