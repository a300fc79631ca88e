//! Opens a command's INPUT arguments for reading.
//!
//! An argument is a file, `-` for standard input, or the text of a puzzle if no file has that name.
//! With no argument, standard input is read.

use std::{
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use satdoku::{Puzzle, ReadOptions, Reader, Record, Shape};

use crate::cli::{options::Reading, progress, records::Inputs, terminal};

enum Source {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Source {
    fn of(argument: &Path, may_be_text: bool) -> Result<Self> {
        if argument == Path::new("-") {
            return Ok(Self::Stdin);
        }
        let text = argument.to_str().filter(|text| may_be_text && Reader::looks_like_puzzle(text));
        match (argument.metadata(), text) {
            (Ok(metadata), _) if metadata.is_dir() => {
                bail!("{}: this is a folder, not a file", argument.display())
            }
            (Ok(_), _) => Ok(Self::File(argument.to_owned())),
            (Err(_), Some(text)) => Ok(Self::Text(text.to_owned())),
            (Err(error), None) if error.kind() == io::ErrorKind::NotFound => {
                bail!("{}: no such file", argument.display())
            }
            (Err(error), None) => bail!("{}: {error}", argument.display()),
        }
    }

    /// Its name in messages, and its bytes.
    fn open(self) -> (String, io::Result<Metered>) {
        match self {
            Self::File(path) => {
                (path.display().to_string(), File::open(path).map(|file| Metered(Box::new(file))))
            }
            Self::Text(text) => {
                ("the argument".to_owned(), Ok(Metered(Box::new(io::Cursor::new(text)))))
            }
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    terminal::note(
                        "waiting for input: type or paste it, then press Ctrl-D on an empty line",
                    );
                }
                ("standard input".to_owned(), Ok(Metered(Box::new(io::stdin()))))
            }
        }
    }
}

/// Counts what is read, for the progress bar.
struct Metered(Box<dyn Read + Send>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        progress::BYTES_READ.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

/// Opens the INPUT arguments as one sequence of puzzles. A missing file is reported at once, before
/// any work is done.
pub fn open(arguments: &[PathBuf], reading: &Reading) -> Result<Inputs> {
    open_with(arguments, reading.options())
}

pub fn open_with(arguments: &[PathBuf], options: ReadOptions) -> Result<Inputs> {
    let mut sources =
        arguments.iter().map(|argument| Source::of(argument, true)).collect::<Result<Vec<_>>>()?;
    if sources.is_empty() {
        sources.push(Source::Stdin);
    }
    Ok(Inputs::new(sources.into_iter().map(Source::open), options))
}

/// Whether some input is a pipe or a terminal, so that its writer may be waiting for answers, and
/// may never stop.
pub fn is_live(arguments: &[PathBuf]) -> bool {
    let is_live = |argument: &PathBuf| {
        let metadata = match argument.to_str() {
            Some("-") => Handle::stdin().and_then(|stdin| stdin.as_file().metadata()),
            _ => argument.metadata(),
        };
        metadata.is_ok_and(|metadata| !metadata.is_file())
    };
    all_read(arguments, []).iter().any(is_live)
}

/// Everything that a command reads: its INPUT arguments or standard input, and the files that
/// options name.
pub fn all_read<'a>(
    arguments: &'a [PathBuf],
    others: impl IntoIterator<Item = &'a PathBuf>,
) -> Vec<PathBuf> {
    let mut all: Vec<PathBuf> = arguments.iter().chain(others).cloned().collect();
    if arguments.is_empty() {
        all.push("-".into());
    }
    all
}

/// The size of all inputs, if they are all plain files.
pub fn total_bytes(arguments: &[PathBuf]) -> Option<u64> {
    if arguments.is_empty() {
        return None;
    }
    let size = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        metadata.is_file().then_some(metadata.len())
    };
    arguments.iter().map(size).sum()
}

/// Reads the input of a command that takes exactly one puzzle. `taker` is the command or option
/// that the error message names if there are several.
pub fn only(arguments: &[PathBuf], reading: &Reading, taker: &str) -> Result<(Record, Puzzle)> {
    let (record, messages) = open(arguments, reading)?.only(taker)?;
    terminal::write(&messages);
    Ok((record.clone(), record.into_puzzle()?))
}

/// Reads the grids in an option's argument, such as that of `--attempt`, with the shape and symbols
/// of the puzzle `beside`.
pub fn positions(argument: &Path, beside: &Record, reading: &Reading) -> Result<Vec<Puzzle>> {
    let mut options = ReadOptions {
        shape: beside.puzzle().ok().map(Puzzle::shape),
        encoding: reading.options().encoding,
        ..ReadOptions::default()
    };
    if beside.symbols().count() == options.shape.map(Shape::size) {
        options.symbols = Some(beside.symbols().clone());
    }
    Ok(Inputs::new([Source::of(argument, true)?.open()].into_iter(), options).positions()?)
}

/// The name and the whole text of a file, or of standard input.
pub fn text(argument: &Path, reading: &Reading) -> Result<(String, String)> {
    let (name, stream) = Source::of(argument, false)?.open();
    let stream = stream.context(name.clone())?;
    let text = reading.options().encoding.read_whole(stream).context(name.clone())?;
    Ok((name, text))
}
