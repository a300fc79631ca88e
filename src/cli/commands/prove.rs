use std::path::PathBuf;

use anyhow::Result;
use satdoku::Certificate;

use crate::{
    input::Single,
    options::{Input, Work},
    output::Output,
    progress::{self, Extent},
    status::Status,
    terminal,
};

/// Write a certificate of the verdict, which others can check
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku prove puzzle.txt -o proof")]
pub struct Prove {
    #[command(flatten)]
    input: Input,
    /// The folder to write: a new or empty one, or an earlier certificate
    #[arg(long = "output", short = 'o', value_name = "DIR")]
    folder: PathBuf,
}

impl Prove {
    pub fn run(self, work: &Work) -> Result<Status> {
        let single = Single::read(&self.input.sources, self.input.reading.options(), "prove")?;
        let (record, puzzle) = (single.record(), single.puzzle());
        let Ok(certificate) = progress::during(Extent::Unknown, None, || Certificate::prove(puzzle, &work.solver()))
        else {
            Output::write_whole(None, "unknown\n")?;
            terminal::warn("incomplete: time ran out, and no certificate was written");
            return Ok(Status::TimedOut);
        };
        certificate.save(&self.folder)?;
        let verdict = certificate.claim().verdict;
        Output::write_whole(None, format!("{verdict}\n"))?;
        puzzle.clash().inspect(|clash| terminal::note(&format!("no solution: {}", clash.describe(record.symbols()))));
        terminal::note(&format!("certificate written to {}", self.folder.display()));
        Ok(Status::unless_unique(verdict))
    }
}
