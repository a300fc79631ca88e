//! Where results go: standard output, or a file that is replaced whole.

use std::{
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::{interrupt, terminal};

pub const IS_AN_INPUT: &str = "was not written, as it is an input, and the results lack some of what it holds";

pub enum Output {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    Replacing {
        draft: NamedTempFile,
        target: PathBuf,
    },
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else { return Ok(Self::Stdout) };
        Self::open_file(path).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Like [`Output::open`], for results that cannot stand in for their inputs.
    pub fn open_beside(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::open(path)?;
        if let Some(target) = output.target().filter(|_| output.replaces(inputs)) {
            bail!("{} {IS_AN_INPUT}", target.display());
        }
        Ok(output)
    }

    /// Whether the file is one of the INPUT arguments, or behind standard input.
    pub fn replaces(&self, inputs: &[PathBuf]) -> bool {
        let Some(Ok(target)) = self.target().map(Handle::from_path) else { return false };
        let is_target = |handle: io::Result<Handle>| handle.is_ok_and(|handle| handle == target);
        let reads_stdin = inputs.is_empty() || inputs.iter().any(|input| input == Path::new("-"));
        // Opening a named pipe would wait for its writer.
        (reads_stdin && is_target(Handle::stdin()))
            || inputs.iter().any(|input| input.is_file() && is_target(Handle::from_path(input)))
    }

    fn open_file(path: &Path) -> io::Result<Self> {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return File::options().write(true).open(path).map(Self::Stream);
        }
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        // A symbolic link stays, and what it points to is replaced.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        folder.metadata()?;
        let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
        let draft = tempfile::Builder::new().prefix(".satdoku-").make_in(folder, create)?;
        interrupt::remove_on_abort(draft.path());
        if let Some(metadata) = existing {
            fs::set_permissions(draft.path(), metadata.permissions())?;
        }
        Ok(Self::Replacing { draft, target })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout) && io::stdout().is_terminal()
    }

    /// The file that [`Output::finish`] will replace or create.
    pub fn target(&self) -> Option<&Path> {
        if let Self::Replacing { target, .. } = self { Some(target) } else { None }
    }

    /// Warns if the file is named after one of the formats, as only --format chooses one.
    pub fn warn_of_extension(&self, formats: &[&str]) {
        let extension = self.target().and_then(Path::extension).and_then(|extension| extension.to_str());
        if let Some(format) = extension.filter(|extension| formats.contains(extension)) {
            terminal::warn(format!("the file's name does not choose the format; add --format {format} for that"));
        }
    }

    /// Writes, or ends the program: other threads may be deep in work that is now pointless.
    pub fn put(&mut self, bytes: &[u8]) {
        let written = match self {
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Stream(file) => file.write_all(bytes),
            Self::Replacing { draft, .. } => draft.as_file_mut().write_all(bytes),
        };
        match written {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => interrupt::abort(0),
            Err(error) => {
                let name = self.target().map_or("the output".to_owned(), |target| target.display().to_string());
                terminal::fail(&anyhow::anyhow!("cannot write {name}: {error}"));
                interrupt::abort(2)
            }
        }
    }

    /// Puts the file in place. Dropping the output instead leaves the old one as it was.
    pub fn finish(self) -> Result<()> {
        let Self::Replacing { draft, target } = self else { return Ok(()) };
        let replaced = draft.as_file().sync_all().and_then(|()| Ok(draft.persist(&target)?));
        replaced.map(drop).with_context(|| format!("cannot write {}", target.display()))
    }

    /// Writes all of a result at once.
    pub fn write_whole(path: Option<&Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let mut output = Self::open(path)?;
        output.put(content.as_ref());
        output.finish()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.put(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
