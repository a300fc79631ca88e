use std::path::PathBuf;

use anyhow::Result;
use satdoku::{CertificateError, Symbols, Verdict};

use crate::{
    options::{Destination, choice},
    output::Output,
    status::Status,
    terminal,
};

/// Check a certificate, without a SAT solver
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku verify proof --expect unique")]
pub struct Verify {
    /// The folder that `prove` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Fail unless this is the verdict
    #[arg(long, value_name = "VERDICT", value_parser = choice(&[Verdict::Unique, Verdict::Multiple, Verdict::None], Verdict::name))]
    expect: Option<Verdict>,
    #[command(flatten)]
    destination: Destination,
}

impl Verify {
    pub fn run(self) -> Result<Status> {
        let claim = match satdoku::verify(&self.folder) {
            Err(rejection @ CertificateError::Rejected { .. }) => {
                terminal::note(&format!("the certificate does not hold: {rejection}"));
                return Ok(Status::Negative);
            }
            other => other?,
        };
        let (puzzle, symbols) = (&claim.puzzle, &Symbols::STANDARD);
        let is_plain = !puzzle.is_variant() && puzzle.marks().is_none() && puzzle.shape().has_boxes();
        let drawn = if is_plain { puzzle.givens().to_framed(symbols) } else { puzzle.to_rules(symbols) };
        Output::write_whole(self.destination.path.as_deref(), format!("{drawn}verified: {}\n", claim.verdict))?;
        let Some(expected) = self.expect.filter(|&expected| expected != claim.verdict) else {
            return Ok(Status::Success);
        };
        terminal::note(&format!("the certificate holds, but its verdict is not {expected}"));
        Ok(Status::Negative)
    }
}
