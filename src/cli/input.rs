//! From the INPUT arguments to numbered records.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, IsTerminal, Read},
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use anyhow::{Context, Result, bail};
use satdoku::{Grid, Puzzle, ReadError, ReadOptions, Reader, Record, Shape};

use crate::{progress, report::rules_applied, terminal};

/// Records that follow one another in one input.
pub struct Chunk {
    pub source: Arc<str>,
    /// The position of the first record among all inputs, from 1.
    pub first_index: u64,
    pub records: Vec<Record>,
    /// What ended the input early, after these records.
    pub error: Option<anyhow::Error>,
}

impl Chunk {
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.records.iter().filter_map(|record| record.puzzle().ok())
    }
}

/// A fault in a named input, which the terminal shows with its line.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {error}")]
pub struct BadInput {
    pub name: Arc<str>,
    pub error: ReadError,
}

enum Source {
    Stdin,
    File(PathBuf),
    Text(String),
}

impl Source {
    fn of(argument: &Path) -> Result<Self> {
        if argument == Path::new("-") {
            return Ok(Self::Stdin);
        }
        match (argument.metadata(), argument.to_str().filter(|text| Reader::looks_like_puzzle(text))) {
            (Ok(metadata), _) if metadata.is_dir() => bail!("{}: this is a folder, not a file", argument.display()),
            (Ok(_), _) => Ok(Self::File(argument.to_owned())),
            (Err(_), Some(text)) => Ok(Self::Text(text.to_owned())),
            (Err(error), None) => Err(file_error(argument, error)),
        }
    }

    fn name(&self) -> Arc<str> {
        match self {
            Self::Stdin => "standard input".into(),
            Self::File(path) => path.to_string_lossy().into(),
            Self::Text(_) => "the argument".into(),
        }
    }

    fn open(self) -> Result<Box<dyn Read + Send>> {
        Ok(match self {
            Self::File(path) => Box::new(File::open(&path).map_err(|error| file_error(&path, error))?),
            Self::Text(text) => Box::new(io::Cursor::new(text)),
            Self::Stdin => {
                if io::stdin().is_terminal() {
                    terminal::note("waiting for input: type or paste it, then press Ctrl-D on an empty line");
                }
                Box::new(io::stdin())
            }
        })
    }
}

fn file_error(path: &Path, error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => anyhow::anyhow!("{}: no such file", path.display()),
        _ => anyhow::Error::new(error).context(path.display().to_string()),
    }
}

/// Counts what is read, for the progress bar.
struct Metered(Box<dyn Read + Send>);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = progress::BYTES_READ.fetch_add(count as u64, Relaxed))
    }
}

/// The records of all inputs, as they arrive.
pub struct Chunks {
    waiting: VecDeque<Source>,
    current: Option<(Arc<str>, Reader<'static>)>,
    options: ReadOptions,
    next_index: u64,
    peeked: VecDeque<Chunk>,
}

impl Chunks {
    /// Fails at once if a file is missing, before any work is done.
    pub fn open(arguments: &[PathBuf], options: ReadOptions) -> Result<Self> {
        let sources = arguments.iter().map(|argument| Source::of(argument)).collect::<Result<VecDeque<_>>>()?;
        let waiting = if sources.is_empty() { [Source::Stdin].into() } else { sources };
        Ok(Self { waiting, current: None, options, next_index: 1, peeked: VecDeque::new() })
    }

    /// The size of all inputs, if they are all plain files.
    pub fn total_bytes(&self) -> Option<u64> {
        let size = |source: &Source| match source {
            Source::File(path) => {
                path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
            }
            _ => None,
        };
        self.waiting.iter().map(size).sum()
    }

    /// The first records, without using them up. There are fewer than `count` only at the end.
    pub fn peek(&mut self, count: u64) -> Vec<&Record> {
        while self.next_index <= count
            && let Some(chunk) = self.read()
        {
            self.peeked.push_back(chunk);
        }
        self.peeked.iter().flat_map(|chunk| &chunk.records).take(count as usize).collect()
    }

    fn read(&mut self) -> Option<Chunk> {
        loop {
            let first_index = self.next_index;
            let chunk = |source: &Arc<str>, records, error| {
                Some(Chunk { source: Arc::clone(source), first_index, records, error })
            };
            let Some((name, reader)) = &mut self.current else {
                let source = self.waiting.pop_front()?;
                let name = source.name();
                match source.open() {
                    Ok(stream) => self.current = Some((name, Reader::new(Metered(stream), self.options.clone()))),
                    Err(error) => return chunk(&name, Vec::new(), Some(error)),
                }
                continue;
            };
            match reader.next_batch() {
                Ok(records) if records.is_empty() => self.current = None,
                Ok(records) => {
                    self.next_index += records.len() as u64;
                    return chunk(name, records, None);
                }
                Err(error) => return chunk(name, Vec::new(), Some(BadInput { name: Arc::clone(name), error }.into())),
            }
        }
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        self.peeked.pop_front().or_else(|| self.read())
    }
}

/// The sound records of some inputs, each with its input's name. Any fault is an error.
fn records(
    arguments: &[PathBuf],
    options: ReadOptions,
) -> Result<impl Iterator<Item = Result<(Arc<str>, Record)>> + use<>> {
    Ok(Chunks::open(arguments, options)?.flat_map(|Chunk { source, records, error, .. }| {
        let sound = move |record: Record| match record.puzzle() {
            Ok(_) => Ok((Arc::clone(&source), record)),
            Err(error) => Err(BadInput { name: Arc::clone(&source), error: error.clone() }.into()),
        };
        records.into_iter().map(sound).chain(error.map(Err))
    }))
}

/// The input of a command that takes exactly one puzzle.
pub struct Single(Record);

impl Single {
    /// `taker` names what needs it, for the message that refuses several.
    pub fn read(arguments: &[PathBuf], options: ReadOptions, taker: &str) -> Result<Self> {
        let mut records = records(arguments, options)?;
        let (_, record) = records.next().context("no puzzle found")??;
        if let Some((source, second)) = records.next().transpose()? {
            bail!("{source}: {taker} takes one puzzle, and line {} starts a second", second.line());
        }
        record.warnings().iter().for_each(|warning| terminal::warn(warning));
        let single = Self(record);
        rules_applied(single.puzzle()).inspect(|rules| terminal::note(rules));
        Ok(single)
    }

    pub fn record(&self) -> &Record {
        &self.0
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.0.puzzle().expect("only a sound record is kept")
    }
}

/// The whole of a file, or of standard input, as text.
pub fn read_text(argument: &Path) -> Result<String> {
    const LIMIT: u64 = 256 << 20;
    let source = if argument == Path::new("-") { Source::Stdin } else { Source::File(argument.to_owned()) };
    let (name, mut bytes) = (source.name(), Vec::new());
    let mut decoded = encoding_rs_io::DecodeReaderBytes::new(source.open()?).take(LIMIT + 1);
    decoded.read_to_end(&mut bytes).with_context(|| name.to_string())?;
    if bytes.len() as u64 > LIMIT {
        bail!("{name}: larger than the limit of {} MiB", LIMIT >> 20);
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The grids in an option's argument, read with the shape and symbols of the puzzle that they go with.
pub fn read_grids(argument: &Path, puzzle: &Record) -> Result<Vec<Grid>> {
    let mut options = ReadOptions::default();
    options.shape = puzzle.puzzle().ok().map(Puzzle::shape);
    options.symbols =
        Some(puzzle.symbols().clone()).filter(|symbols| symbols.count() == options.shape.map(Shape::size));
    records(&[argument.to_owned()], options)?.map(|read| Ok(read?.1.into_puzzle()?.givens().clone())).collect()
}
