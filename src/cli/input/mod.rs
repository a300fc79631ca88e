//! From the INPUT arguments to numbered records.

mod source;
mod whole;

use std::{
    collections::VecDeque,
    io::{self, Read},
    path::PathBuf,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use anyhow::Result;
use satdoku::{Puzzle, ReadError, ReadOptions, Reader, Record};

pub use source::read_text;
pub use whole::{Single, read_grids};

use crate::progress;
use source::Source;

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
