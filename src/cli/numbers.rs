//! The options that say how somebody else's formula numbers its variables.

use std::path::PathBuf;

use anyhow::{Context, Result};
use satdoku::{Auditor, Numbering};

use crate::cli::{input, options::Reading};

#[derive(clap::Args)]
pub struct Numbers {
    /// How the CNF is numbered: dense, rcd, or a formula such as 289*r+17*c+d [default: worked out]
    #[arg(long, allow_hyphen_values = true)]
    numbering: Option<Numbering>,
    /// Any other numbering, as lines of: row column digit variable
    #[arg(long, value_name = "FILE", conflicts_with = "numbering")]
    pub map: Option<PathBuf>,
}

impl Numbers {
    /// An auditor that knows the numbering.
    pub fn auditor(&self, reading: &Reading) -> Result<Auditor> {
        let mut auditor = Auditor { numbering: self.numbering, ..Auditor::default() };
        if let Some(file) = &self.map {
            let (name, text) = input::text(file, reading)?;
            auditor.map = Some(text.parse().context(name)?);
        }
        Ok(auditor)
    }
}
