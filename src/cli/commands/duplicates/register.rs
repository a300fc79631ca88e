//! The puzzles that `duplicates` has seen so far, shared among its threads.
//!
//! Threads compute fingerprints in parallel, but take turns to enter them in the order of the
//! input, so the same puzzle always counts as the original.

use std::sync::{Arc, Condvar, Mutex};

use satdoku::{
    Batch, Puzzle, Record,
    report::Improper,
    setting::{Fingerprint, Likeness, NoForm, Originals},
};
use serde::Serialize;

use crate::cli::{
    print::Page,
    records::{Chunk, sat_effort},
};

/// Where in the input a puzzle first appeared.
#[derive(Serialize)]
pub struct Original {
    pub file: String,
    pub index: u64,
    pub line: u64,
}

/// A number in six bytes, so that the places of ten million puzzles fit in less memory.
#[derive(Clone, Copy)]
struct Packed([u8; 6]);

impl Packed {
    fn new(number: u64) -> Self {
        Self(std::array::from_fn(|byte| number.to_le_bytes()[byte]))
    }

    fn get(self) -> u64 {
        let mut bytes = [0; 8];
        bytes[..6].copy_from_slice(&self.0);
        u64::from_le_bytes(bytes)
    }
}

#[derive(Clone, Copy)]
struct Place {
    index: Packed,
    line: Packed,
}

#[derive(Default)]
struct Seen {
    originals: Originals<Place>,
    /// The name of each input, with the index at which it starts.
    files: Vec<(u64, Arc<str>)>,
    /// How many records have been entered.
    count: u64,
}

impl Seen {
    fn original_at(&self, place: Place) -> Original {
        let index = place.index.get();
        let files_begun = self.files.partition_point(|&(start, _)| start <= index);
        let (_, file) = &self.files[files_begun - 1];
        Original { file: file.to_string(), index, line: place.line.get() }
    }
}

pub struct Register {
    batch: Batch,
    likeness: Likeness,
    seen: Mutex<Seen>,
    turn: Condvar,
    /// Whether a puzzle that was read in part is neither an original nor a repeat. Its unapplied
    /// rules may set it apart, so it must not be dropped, or have another dropped.
    spares_partial: bool,
    /// Whether puzzles are only looked up, and no longer entered.
    is_closed: bool,
}

impl Register {
    pub fn new(batch: Batch, likeness: Likeness, spares_partial: bool) -> Self {
        Self {
            batch,
            likeness,
            seen: Mutex::default(),
            turn: Condvar::new(),
            spares_partial,
            is_closed: false,
        }
    }

    /// The effort of one fingerprint, where solving a 9x9 in the kernel takes 1.
    pub fn effort(&self, puzzle: &Puzzle) -> usize {
        if self.likeness == Likeness::Puzzle { 4 } else { sat_effort(puzzle) }
    }

    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// Has `print` deal with each puzzle of the chunk and the one that it repeats, if any.
    pub fn each<'a>(
        &self,
        chunk: &'a Chunk,
        page: &mut Page<'a>,
        print: impl Fn(&mut Page<'a>, &Record, &Puzzle, Option<Original>),
    ) {
        let mut found = self.look_up(chunk).into_iter();
        page.each(chunk, |page, record, puzzle| {
            match found.next().expect("there is a result for each puzzle") {
                Ok(original) => print(page, record, puzzle, original),
                Err(NoForm::Improper(Improper::Stopped(stop))) => {
                    page.stopped(&stop, "so the puzzle was compared with no other");
                    print(page, record, puzzle, None);
                }
                Err(error) => page.refuse_record(error),
            }
        });
    }

    /// For each valid record, the earlier puzzle that it repeats, if any.
    fn look_up(&self, chunk: &Chunk) -> Vec<Result<Option<Original>, NoForm>> {
        let fingerprints = Fingerprint::of_each(&self.batch, chunk.puzzles(), self.likeness);
        let records = (chunk.first_index..).zip(&chunk.records);
        let entries = records.filter(|(_, record)| record.puzzle().is_ok()).zip(fingerprints);

        let mut seen = self.seen.lock().expect("entering does not panic");
        if !self.is_closed && !chunk.records.is_empty() {
            let is_early = |seen: &mut Seen| seen.count + 1 < chunk.first_index;
            seen = self.turn.wait_while(seen, is_early).expect("entering does not panic");
            seen.count += chunk.records.len() as u64;
            if seen.files.last().is_none_or(|(_, name)| *name != chunk.source) {
                seen.files.push((chunk.first_index, Arc::clone(&chunk.source)));
            }
            self.turn.notify_all();
        }
        let enter = |((index, record), fingerprint): ((u64, &Record), Result<Fingerprint, _>)| {
            let fingerprint = fingerprint?;
            if self.spares_partial && record.is_partial() {
                return Ok(None);
            }
            let original = if self.is_closed {
                seen.originals.find(&fingerprint)
            } else {
                let place = Place { index: Packed::new(index), line: Packed::new(record.line()) };
                seen.originals.enter(fingerprint, place)
            };
            Ok(original.map(|place| seen.original_at(place)))
        };
        entries.map(enter).collect()
    }
}
