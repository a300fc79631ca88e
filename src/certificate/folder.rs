//! Putting a certificate's folder in place without harming anything else.

use std::{fs, io, path::Path};

use super::{CLAIM_FILE, CertificateError, Claim, DRAT_FILE, FORMULA_FILE, LRAT_FILE};

/// Fills a new folder beside `path`, and only then moves it there.
pub fn replace(path: &Path, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), CertificateError> {
    let failed = |cause| CertificateError::Io { path: path.to_owned(), cause };
    let exists = path.symlink_metadata().is_ok();
    let target = if exists { path.canonicalize() } else { std::path::absolute(path) }.map_err(failed)?;
    if exists && !is_replaceable(&target) {
        return Err(CertificateError::Occupied(path.to_owned()));
    }
    let swap = || {
        let parent = target.parent().unwrap_or(&target);
        fs::create_dir_all(parent)?;
        let staging = tempfile::Builder::new().prefix(".satdoku-").tempdir_in(parent)?;
        let (new, old) = (staging.path().join("new"), staging.path().join("old"));
        fs::create_dir(&new)?;
        fill(&new)?;
        if exists {
            fs::rename(&target, &old)?;
        }
        fs::rename(&new, &target).inspect_err(|_| _ = fs::rename(&old, &target))
    };
    swap().map_err(failed)
}

/// Whether the path is an empty folder, or holds a certificate and nothing more.
fn is_replaceable(path: &Path) -> bool {
    let Ok(entries) = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>) else { return false };
    let is_ours = |entry: &fs::DirEntry| {
        [CLAIM_FILE, FORMULA_FILE, LRAT_FILE, DRAT_FILE].iter().any(|name| entry.file_name() == *name)
            && entry.path().is_file()
    };
    let version = || Claim::version_of(&fs::read_to_string(path.join(CLAIM_FILE)).ok()?).ok()?;
    entries.is_empty() || (entries.iter().all(is_ours) && version().is_some())
}
