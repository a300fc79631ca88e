//! Joins several input streams into one sequence of records, and cuts that into jobs for the
//! threads.
//!
//! Records are numbered from 1 across all inputs. Each job should be a similar amount of work, so
//! it may hold a thousand easy puzzles or a single hard one.

use std::{
    collections::VecDeque,
    io::{self, Read},
    sync::Arc,
};

use satdoku::{Puzzle, ReadOptions, Reader, Record};

use crate::cli::{
    advice,
    message::{Failure, Message},
};

/// The effort that one job should take, where a 9x9 in the kernel takes 1.
pub const JOB: usize = 1_024;

/// The effort of solving a puzzle through SAT.
pub fn sat_effort(puzzle: &Puzzle) -> usize {
    if puzzle.shape().size() <= 9 && !puzzle.is_variant() { JOB / 32 } else { JOB }
}

/// Records that follow one another in one input.
pub struct Chunk {
    pub source: Arc<str>,
    /// The position of the first record among all inputs, from 1.
    pub first_index: u64,
    pub records: Vec<Record>,
    /// What ended the input early, after these records.
    pub error: Option<Failure>,
    /// Whether the input has had text that no record keeps, such as a comment.
    pub has_skipped_text: bool,
}

impl Chunk {
    /// A chunk of nothing but these records, which count from 1.
    pub fn of(source: Arc<str>, records: Vec<Record>) -> Self {
        Self { source, first_index: 1, records, error: None, has_skipped_text: false }
    }

    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.records.iter().filter_map(|record| record.puzzle().ok())
    }

    /// Cuts the chunk so that no part holds much more than a [`JOB`] of effort.
    pub fn cut(mut self, effort: impl Fn(&Puzzle) -> usize) -> VecDeque<Self> {
        let mut jobs = VecDeque::new();
        let mut load = 0;
        for start in (1..self.records.len()).rev() {
            load += self.records[start].puzzle().map_or(1, &effort);
            if load >= JOB {
                let source = self.source.clone();
                let records = self.records.split_off(start);
                let first_index = self.first_index + start as u64;
                jobs.push_front(Self { first_index, ..Self::of(source, records) });
                load = 0;
            }
        }
        jobs.push_front(self);
        jobs
    }
}

/// Named streams of puzzles, each opened when its turn comes.
pub struct Inputs {
    waiting: Box<dyn Iterator<Item = (String, io::Result<Reader<'static>>)> + Send>,
    current: Option<(Arc<str>, Reader<'static>)>,
    next_index: u64,
    peeked: VecDeque<Chunk>,
    pub source_count: usize,
}

impl Inputs {
    /// Each source comes with the name that messages call it by.
    pub fn new<Stream: Read + Send + 'static>(
        sources: impl ExactSizeIterator<Item = (String, io::Result<Stream>)> + Send + 'static,
        options: ReadOptions,
    ) -> Self {
        let source_count = sources.len();
        let readers = sources.map(move |(name, stream)| {
            (name, stream.map(|stream| Reader::new(stream, options.clone())))
        });
        Self {
            waiting: Box::new(readers),
            current: None,
            next_index: 1,
            peeked: VecDeque::new(),
            source_count,
        }
    }

    /// The first records, without using them up. There are fewer than `count` only at the end.
    pub fn peek(&mut self, count: usize) -> Vec<&Record> {
        while self.next_index <= count as u64
            && let Some(chunk) = self.read()
        {
            self.peeked.push_back(chunk);
        }
        self.peeked.iter().flat_map(|chunk| &chunk.records).take(count).collect()
    }

    /// The input's only record, which is valid, with its warnings and notes. `taker` is the command
    /// or option that the error names if there are several.
    ///
    /// # Errors
    /// If there is any fault in the input, or a second puzzle.
    pub fn only(self, taker: &str) -> Result<(Record, Vec<Message>), Failure> {
        let mut records = self.sound_records();
        let (_, record) = records.next().ok_or(Failure::new("no puzzle found"))??;
        if let Some((source, second)) = records.next().transpose()? {
            let line = second.line();
            return Err(Failure::new(format!(
                "{source}: {taker} takes one puzzle, and line {line} starts a second"
            )));
        }
        let warnings = record.other_warnings().iter().map(advice::warning);
        let mut messages: Vec<Message> = warnings.map(Message::Warning).collect();
        if let Some(note) = record.puzzle().ok().and_then(advice::rules_applied) {
            messages.push(Message::Note(note));
        }
        Ok((record, messages))
    }

    /// Every record, each of which is valid, with the first few of their warnings.
    ///
    /// # Errors
    /// If there is any fault in the input, or it has more than `most` puzzles.
    pub fn all(self, most: usize) -> Result<(Vec<Record>, Vec<Message>), Failure> {
        const MOST_WARNINGS: usize = 5;
        let mut records = Vec::new();
        let mut messages = Vec::new();
        for read in self.sound_records() {
            let (source, record) = read?;
            if records.len() == most {
                return Err(Failure::new(format!(
                    "there are more than the limit of {most} puzzles"
                )));
            }
            for warning in record.other_warnings().iter().take(MOST_WARNINGS - messages.len()) {
                let text =
                    format!("{source}: line {}: {}", record.line(), advice::warning(warning));
                messages.push(Message::Warning(text));
            }
            records.push(record);
        }
        Ok((records, messages))
    }

    /// The position of every record, which for a saved game includes the player's entries. See
    /// [`Record::position`].
    ///
    /// # Errors
    /// If there is any fault in the input.
    pub fn positions(self) -> Result<Vec<Puzzle>, Failure> {
        self.sound_records()
            .map(|read| Ok(read?.1.position().expect("it is sound").clone()))
            .collect()
    }

    fn sound_records(self) -> impl Iterator<Item = Result<(Arc<str>, Record), Failure>> {
        self.chunks().flat_map(|Chunk { source, records, error, .. }| {
            let sound = move |record: Record| match record.puzzle() {
                Ok(_) => Ok((Arc::clone(&source), record)),
                Err(error) => Err(Failure::of_reading(error).in_input(&source)),
            };
            records.into_iter().map(sound).chain(error.map(Err))
        })
    }

    pub fn chunks(mut self) -> impl Iterator<Item = Chunk> + Send {
        std::iter::from_fn(move || self.peeked.pop_front().or_else(|| self.read()))
    }

    /// The next chunk, or `None` after the last input.
    fn read(&mut self) -> Option<Chunk> {
        loop {
            let Some((name, reader)) = &mut self.current else {
                match self.waiting.next()? {
                    (name, Ok(reader)) => self.current = Some((name.into(), reader)),
                    (name, Err(error)) => {
                        return Some(self.failed(name.into(), Failure::new(error.to_string())));
                    }
                }
                continue;
            };
            let source = Arc::clone(name);
            match reader.next_batch() {
                Err(error) => return Some(self.failed(source, Failure::of_reading(&error))),
                Ok(records) if !records.is_empty() => return Some(self.chunk(source, records)),
                Ok(_) => {}
            }
            // This input has ended. A comment may follow its last record, so only now is it known
            // whether text was skipped, and a chunk without records tells of that.
            let has_skipped_text = reader.has_skipped_text();
            self.current = None;
            if has_skipped_text {
                return Some(Chunk { has_skipped_text, ..self.chunk(source, Vec::new()) });
            }
        }
    }

    fn chunk(&mut self, source: Arc<str>, records: Vec<Record>) -> Chunk {
        let first_index = self.next_index;
        self.next_index += records.len() as u64;
        Chunk { first_index, ..Chunk::of(source, records) }
    }

    fn failed(&mut self, source: Arc<str>, failure: Failure) -> Chunk {
        Chunk { error: Some(failure.in_input(&source)), ..self.chunk(source, Vec::new()) }
    }
}
