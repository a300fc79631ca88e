//! Certificates: folders that prove a puzzle's verdict to someone who does not trust the solver.
//!
//! Two different solutions prove that a puzzle has several. To prove that it has none, the folder
//! holds its formula and a proof that the formula is unsatisfiable. For a unique solution it does
//! the same, with one more clause that excludes that solution.
//!
//! [`prove`] writes a certificate and [`mod@verify`] checks it. Checking uses neither varisat nor
//! our propagator. It relies only on the plain meaning of the rules, the fixed encoding, and the
//! small proof checker in [`lrat`].

mod claim;
mod folder;
mod lrat;
mod prove;
mod verify;

use std::{io, path::PathBuf};

pub use claim::Claim;
pub use prove::Certificate;
pub use verify::{verify, verify_files};

const CLAIM_FILE: &str = "certificate.json";
const FORMULA_FILE: &str = "formula.cnf";
const LRAT_FILE: &str = "proof.lrat";
const DRAT_FILE: &str = "proof.drat";
const FILES: [&str; 4] = [CLAIM_FILE, FORMULA_FILE, LRAT_FILE, DRAT_FILE];

/// Why a certificate was not saved, or not accepted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// The certificate is damaged or false.
    #[error("{file}: {problem}")]
    #[non_exhaustive]
    Rejected {
        /// The file in which the fault was found.
        file: &'static str,
        /// What is wrong.
        problem: String,
    },
    /// The certificate is in a format from a later release.
    #[error("the certificate has format version {0}, which needs a later release of satdoku")]
    LaterVersion(u64),
    /// The destination holds something that is not a certificate.
    #[error("{} exists and is not a certificate, so it was left alone", .0.display())]
    Occupied(PathBuf),
    /// A file or folder could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}
