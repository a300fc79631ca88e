//! Writes a command's results to standard output, a stream or a file.
//!
//! A file is replaced atomically. Results go to a temporary *draft* in the same folder, which is
//! renamed over the target at the end, so a run that fails or is interrupted leaves the old file as
//! it was.

#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::{
    fs::{File, Metadata},
    io::{self, IsTerminal, Write},
    iter::successors,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use flate2::{Compression, write::GzEncoder};
use same_file::Handle;
use tempfile::NamedTempFile;

use crate::cli::{interrupt, terminal};

pub const IS_AN_INPUT: &str =
    "was not written, as it is an input, and the results lack some of what it holds";

pub enum Output {
    Stdout,
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    Stream(Box<dyn Write + Send>),
    /// A pipe whose reader has gone. What is written to it is dropped.
    Closed,
    Replacing {
        draft: NamedTempFile,
        target: PathBuf,
        /// Packs what is written to the draft, if the target's name ends in `.gz`.
        packer: Option<Box<GzEncoder<File>>>,
        is_empty: bool,
    },
}

impl Output {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Stdout);
        };
        Self::open_file(path).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Like [`Output::open`], but refuses to replace one of `inputs`, for results that would lose
    /// what the input holds. An empty list means standard input.
    pub fn open_beside(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self> {
        let output = Self::open(path)?;
        if let Some(target) = output.target()
            && output.replaces(inputs)
        {
            bail!("{} {IS_AN_INPUT}", target.display());
        }
        Ok(output)
    }

    /// Opens the output of a command that reads its sources as it writes. The output may replace
    /// one of the sources, but never `kept`, the file that an option such as `--attempt` names.
    pub fn open_while_reading(
        path: Option<&Path>,
        sources: &[PathBuf],
        kept: Option<&PathBuf>,
    ) -> Result<Self> {
        let output = match kept {
            Some(file) => Self::open_beside(path, std::slice::from_ref(file))?,
            None => Self::open(path)?,
        };
        output.refuse_feedback(sources)?;
        Ok(output)
    }

    /// Whether the output would replace one of `inputs`, or the file from which standard input is
    /// redirected.
    pub fn replaces(&self, inputs: &[PathBuf]) -> bool {
        self.target().is_some_and(|target| {
            Handle::from_path(target).is_ok_and(|file| is_among(&file, inputs))
        })
    }

    /// Refuses to append results to a file that is still being read, which would never end.
    fn refuse_feedback(&self, inputs: &[PathBuf]) -> Result<()> {
        let is_file =
            |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        if matches!(self, Self::Stdout)
            && Handle::stdout().is_ok_and(|out| is_file(&out) && is_among(&out, inputs))
        {
            bail!(
                "standard output goes to a file that is also an input; \
                 use --output, or another file"
            );
        }
        Ok(())
    }

    fn open_file(path: &Path) -> io::Result<Self> {
        // A symbolic link stays, and what it points to is replaced, or created.
        let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
        let links: Vec<PathBuf> =
            successors(Some(std::path::absolute(path)?), follow).take(40).collect();
        let existing = if path.try_exists()? { Some(path.metadata()?) } else { None };
        match links.iter().find_map(|link| descriptor(link)) {
            Some(1) => return Ok(Self::Stdout),
            Some(2) => return Ok(Self::Stream(Box::new(io::stderr()))),
            None if existing.as_ref().is_none_or(Metadata::is_file) => {}
            _ => return Ok(Self::Stream(Box::new(File::options().append(true).open(path)?))),
        }
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let last = &links[links.len() - 1];
        let folder = last.parent().unwrap_or(last).canonicalize()?;
        let target = folder.join(last.file_name().ok_or(io::ErrorKind::IsADirectory)?);

        interrupt::watch();
        let mut drafts = interrupt::drafts();
        let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
        let draft = tempfile::Builder::new().prefix(".satdoku-").make_in(folder, create)?;
        drafts.push(draft.path().to_owned());
        if let Some(metadata) = existing {
            // Keep the file's owner if possible. This matters when root runs the program, and may
            // fail for others.
            #[cfg(unix)]
            let _ = std::os::unix::fs::fchown(
                draft.as_file(),
                Some(metadata.uid()),
                Some(metadata.gid()),
            );
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        let is_packed = [path, &target]
            .iter()
            .any(|name| name.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")));
        let packer = if is_packed {
            let file = draft.as_file().try_clone()?;
            Some(Box::new(GzEncoder::new(file, Compression::default())))
        } else {
            None
        };
        Ok(Self::Replacing { draft, target, packer, is_empty: true })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout) && io::stdout().is_terminal()
    }

    pub fn is_closed(&self) -> bool {
        matches!(self, Self::Closed)
    }

    /// The file that [`Output::finish`] will replace or create.
    pub fn target(&self) -> Option<&Path> {
        if let Self::Replacing { target, .. } = self { Some(target) } else { None }
    }

    /// Warns if the file's extension is one of `formats`, because only `--format` chooses the
    /// format.
    pub fn warn_of_extension(&self, formats: &[&str]) {
        let extension =
            self.target().and_then(Path::extension).and_then(|extension| extension.to_str());
        if let Some(format) = extension.filter(|extension| formats.contains(extension)) {
            terminal::warn(format!(
                "the file's name does not choose the format; add --format {format} for that"
            ));
        }
    }

    /// Writes the bytes. On any failure but a closed pipe it ends the program at once, rather than
    /// wait for threads whose results are useless.
    pub fn put(&mut self, bytes: &[u8]) {
        let written = match self {
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Stream(file) => file.write_all(bytes),
            Self::Closed => Ok(()),
            Self::Replacing { draft, packer, is_empty, .. } => {
                *is_empty &= bytes.is_empty();
                match packer {
                    Some(packer) => packer.write_all(bytes),
                    None => draft.as_file_mut().write_all(bytes),
                }
            }
        };
        match written {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => *self = Self::Closed,
            Err(error) => {
                let name = self
                    .target()
                    .map_or("the output".to_owned(), |target| target.display().to_string());
                terminal::fail(&anyhow::anyhow!("cannot write {name}: {error}"));
                interrupt::abort(2)
            }
        }
    }

    /// Whether finishing would put an empty file in the place of another.
    pub fn would_erase(&self) -> bool {
        matches!(self, Self::Replacing { target, is_empty: true, .. } if target.exists())
    }

    /// Puts the file in place. Dropping the output instead leaves the old one as it was.
    pub fn finish(self) -> Result<()> {
        let Self::Replacing { draft, target, packer, .. } = self else { return Ok(()) };
        let replace = || -> io::Result<()> {
            if let Some(packer) = packer {
                packer.finish()?;
            }
            draft.as_file().sync_all()?;
            draft.persist(&target)?;
            Ok(())
        };
        replace().with_context(|| format!("cannot write {}", target.display()))
    }

    /// Writes all of a result at once.
    pub fn write_whole(path: Option<&Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let mut output = Self::open(path)?;
        output.put(content.as_ref());
        output.finish()
    }
}

fn is_among(file: &Handle, inputs: &[PathBuf]) -> bool {
    let is_same = |handle: io::Result<Handle>| handle.is_ok_and(|handle| handle == *file);
    let reads_stdin = inputs.is_empty() || inputs.iter().any(|input| input == Path::new("-"));
    // Opening a named pipe would wait for its writer.
    (reads_stdin && is_same(Handle::stdin()))
        || inputs.iter().any(|input| input.is_file() && is_same(Handle::from_path(input)))
}

/// The file descriptor that a path such as `/dev/fd/1` or `/proc/self/fd/1` names. The file behind
/// it was opened by the caller and may be a log, so it must not be replaced.
fn descriptor(path: &Path) -> Option<u32> {
    let folder = path.parent()?.canonicalize().ok()?;
    let is_listing =
        folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
    if !is_listing {
        return None;
    }
    path.file_name()?.to_str()?.parse().ok()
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
