//! The `verify` command, which checks a certificate and shows what it proves.

use std::{path::PathBuf, sync::mpsc, time::Duration};

use anyhow::{Result, bail};
use satdoku::{Stop, Symbols, Verdict, cnf::CertificateError, report::Claim};

use crate::cli::{
    options::{Destination, Work, choice},
    output::Output,
    status::Status,
    terminal,
};

const FILES: [&str; 4] = ["certificate.json", "formula.cnf", "proof.lrat", "proof.drat"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that `prove` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Fail unless this is the verdict
    #[arg(long, value_name = "VERDICT")]
    #[arg(value_parser = choice(&[Verdict::Unique, Verdict::Multiple, Verdict::None]))]
    expect: Option<Verdict>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Arguments { folder, expect, destination }: Arguments, work: &Work) -> Result<Status> {
    if !folder.is_dir() {
        let fault = if folder.exists() { "this is a file" } else { "no such folder" };
        bail!(
            "{}: {fault}; verify takes a folder that prove wrote, \
             and check tells if a puzzle is unique",
            folder.display()
        );
    }
    let files = FILES.map(|name| folder.join(name));
    let mut output = Output::open_beside(destination.path.as_deref(), &files)?;

    // The checker is kept small, and has no time limit of its own. So it runs on a thread that is
    // abandoned when time runs out.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(satdoku::verify(folder)).is_ok());
    let checked = receiver.recv_timeout(work.timeout.unwrap_or(Duration::MAX));
    if let Err(mpsc::RecvTimeoutError::Timeout) = checked {
        let consequence = "the certificate is neither accepted nor rejected";
        return Ok(terminal::incomplete(&Stop::TimedOut, consequence));
    }
    let claim = match checked? {
        Err(rejection @ CertificateError::Rejected { .. }) => {
            terminal::note(format!("the certificate does not hold: {rejection}"));
            return Ok(Status::Negative);
        }
        other => other?,
    };

    output.put(describe(&claim).as_bytes());
    output.finish()?;
    if let Some(expected) = expect
        && expected != claim.verdict
    {
        terminal::note(format!("the certificate holds, but its verdict is not {expected}"));
        return Ok(Status::Negative);
    }
    Ok(Status::Success)
}

/// The puzzle that the certificate is about, and its verdict.
fn describe(claim: &Claim) -> String {
    let puzzle = &claim.puzzle;
    let is_plain = !puzzle.is_variant() && puzzle.marks().is_none() && puzzle.shape().has_boxes();
    let is_whole = claim.unapplied.is_empty();
    let drawn = if is_plain && is_whole {
        puzzle.givens().to_framed(&Symbols::STANDARD)
    } else {
        claim.to_rules()
    };
    let proviso = if is_whole { "" } else { ", without the unapplied parts above" };
    format!("{drawn}verified: {}{proviso}\n", claim.verdict)
}
