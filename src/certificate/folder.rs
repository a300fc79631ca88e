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
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let start = std::path::absolute(path)?.components().collect();
    let target = std::iter::successors(Some(start), follow).take(40).last().unwrap_or_default();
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

/// Replaces the files but keeps the folder, so that its permissions survive and a shell inside it
/// is not stranded.
fn refill(folder: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let staging = tempfile::Builder::new().prefix(".satdoku-").tempdir_in(folder)?;
    fill(staging.path())?;
    FILES.iter().try_for_each(|name| match (staging.path().join(name), folder.join(name)) {
        (new, old) if new.exists() => fs::rename(new, old),
        (_, old) if old.exists() => fs::remove_file(old),
        _ => Ok(()),
    })
}

/// Whether the path is an empty folder, or holds a certificate and nothing more.
fn is_replaceable(path: &Path) -> bool {
    let Ok(entries) = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>) else {
        return false;
    };
    let is_ours = |entry: &fs::DirEntry| {
        FILES.iter().any(|name| entry.file_name() == *name) && entry.path().is_file()
    };
    let claim = path.join(CLAIM_FILE);
    let is_small = || claim.metadata().is_ok_and(|file| file.len() <= limits::DOCUMENT as u64);
    let version = || Claim::version_of(&fs::read_to_string(&claim).ok()?).ok()?;
    entries.is_empty() || (entries.iter().all(is_ours) && is_small() && version().is_some())
}
