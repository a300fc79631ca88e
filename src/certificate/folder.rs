//! Saves a certificate's files to a folder without destroying anything else.
//!
//! The files are written to a temporary folder and moved into place only once all are complete, so
//! a failed write leaves the destination as it was. An existing folder is used only if it is empty
//! or holds nothing but a certificate.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::{CLAIM_FILE, CertificateError, Claim, FILES};
use crate::format::limits;

/// How many symbolic links are followed in a row, since they may form a circle.
const MAX_LINKS: usize = 40;

/// Has `fill` write the files in a new folder, and only then moves them to `path`.
pub fn replace(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> Result<(), CertificateError> {
    let outcome = match path.try_exists() {
        Ok(true) if !is_replaceable(path) => {
            return Err(CertificateError::Occupied(path.to_owned()));
        }
        Ok(true) => refill(path, fill),
        Ok(false) => create(path, fill),
        Err(error) => Err(error),
    };
    outcome.map_err(|cause| CertificateError::Io { path: path.to_owned(), cause })
}

fn create(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    // If the path is a dangling symbolic link, keep the link and create the folder where it points.
    let target = follow_links(path)?;
    let parent = target.parent().unwrap_or(&target);
    fs::create_dir_all(parent)?;
    // A temporary folder is readable only by its owner, so the real one is made inside it, with the
    // usual permissions.
    let staging = tempfile::Builder::new().prefix(".satdoku-").tempdir_in(parent)?;
    let new = staging.path().join("new");
    fs::create_dir(&new)?;
    fill(&new)?;
    fs::rename(&new, &target)
}

/// The absolute path at which a chain of symbolic links ends.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    // Collecting the components drops a final slash, with which a link could not be read.
    let mut target: PathBuf = std::path::absolute(path)?.components().collect();
    for _ in 0..MAX_LINKS {
        let Some(parent) = target.parent() else { break };
        let Ok(next) = target.read_link() else { break };
        target = parent.join(next);
    }
    Ok(target)
}

/// Replaces the files but keeps the folder, so that its permissions survive and a shell inside it
/// is not stranded.
fn refill(folder: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let staging = tempfile::Builder::new().prefix(".satdoku-").tempdir_in(folder)?;
    fill(staging.path())?;
    for name in FILES {
        let new = staging.path().join(name);
        let old = folder.join(name);
        if new.exists() {
            fs::rename(new, old)?;
        } else if old.exists() {
            fs::remove_file(old)?;
        }
    }
    Ok(())
}

/// Whether the path is an empty folder, or holds a certificate and nothing more.
fn is_replaceable(path: &Path) -> bool {
    let Ok(listing) = fs::read_dir(path) else { return false };
    let Ok(entries) = listing.collect::<io::Result<Vec<_>>>() else { return false };
    let is_ours = |entry: &fs::DirEntry| {
        FILES.iter().any(|name| entry.file_name() == *name) && entry.path().is_file()
    };
    entries.is_empty() || (entries.iter().all(is_ours) && is_claim(&path.join(CLAIM_FILE)))
}

/// Whether the file says that it is a certificate's claim, of any version.
fn is_claim(file: &Path) -> bool {
    let is_small = file.metadata().is_ok_and(|data| data.len() <= limits::DOCUMENT as u64);
    if !is_small {
        return false;
    }
    let Ok(text) = fs::read_to_string(file) else { return false };
    matches!(Claim::version_of(&text), Ok(Some(_)))
}
