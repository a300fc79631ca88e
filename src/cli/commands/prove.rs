//! The `prove` command, which writes a certificate of a puzzle's verdict.

use std::path::PathBuf;

use anyhow::{Result, bail};
use satdoku::{Certificate, Stop};

use crate::cli::{
    advice,
    driver::patiently,
    input, interrupt,
    options::{Input, Work},
    output::Output,
    progress::Extent,
    status::Status,
    terminal,
};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The folder to write: a new or empty one, or an earlier certificate
    #[arg(long = "output", short = 'o', value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { input, folder }: Arguments, work: &Work) -> Result<Status> {
    let (record, puzzle) = input::only(&input.sources, &input.reading, "prove")?;
    if record.is_partial() {
        let parts = advice::unapplied(&record);
        terminal::note(format!(
            "No certificate was written, as it would not be of the whole puzzle. \
             Not applied: {parts}"
        ));
        terminal::note(advice::HOW_TO_VOUCH);
        return Ok(Status::Incomplete);
    }
    let prove = || Certificate::prove_without(record.unapplied(), &puzzle, &work.solver());
    let certificate = match patiently(Extent::Unknown, None, prove) {
        Ok(certificate) => certificate,
        Err(stop @ Stop::TooLarge) => {
            bail!("the clauses of a certificate were not written: {stop}")
        }
        Err(stop) => {
            Output::write_whole(None, "unknown\n")?;
            return Ok(terminal::incomplete(&stop, "no certificate was written"));
        }
    };

    // While the lock is held, a signal waits, so that it cannot leave half a certificate.
    interrupt::watch();
    let lock = interrupt::drafts();
    certificate.save(&folder)?;
    drop(lock);

    let verdict = certificate.claim().verdict;
    Output::write_whole(None, format!("{verdict}\n"))?;
    if let Some(clash) = puzzle.clash() {
        terminal::note(format!("no solution: {}", clash.describe(record.symbols())));
    }
    terminal::note(format!("certificate written to {}", folder.display()));
    Ok(Status::unless_unique(verdict))
}
