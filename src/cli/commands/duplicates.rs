//! The `duplicates` command, which finds puzzles that are the same up to symmetry and relabelling
//! of the digits.
//!
//! Two puzzles are duplicates if they have the same canonical form. Every form seen is kept in a
//! map, so unlike most commands this one needs more memory as the input grows.

use std::{
    collections::BTreeMap,
    sync::{Arc, Condvar, Mutex},
};

use serde::Serialize;

use super::{
    Deliver, Failure, Format, Inputs, Printer, Sheet, Status, Totals, gist::Gist, inputs::Chunk,
    layout::Subject, message::inert, outcome::Outcome, page::Page,
};
use crate::{
    format::{ReadError, Record},
    puzzle::{Grid, NoCanonicalForm, Puzzle, Symbols},
};

/// A canonical form, packed two cells to a byte, and then its box shape. It is small so that ten
/// million fit in memory.
type Key = [u8; 42];

fn key(form: &Grid) -> Key {
    let mut key = [0; 42];
    form.numbers()
        .iter()
        .enumerate()
        .for_each(|(index, number)| key[index / 2] |= number << (index % 2 * 4));
    key[41] = (form.shape().box_rows() << 4 | form.shape().box_columns()) as u8;
    key
}

/// Where in the input a puzzle first appeared.
#[derive(Serialize)]
struct Original {
    file: String,
    index: u64,
    line: u64,
}

#[derive(Serialize)]
struct Repeat {
    #[serde(skip)]
    place: [u64; 2],
    same_as: Original,
}

#[derive(Default)]
struct Seen {
    /// The index and line of each form's first puzzle, in six bytes each.
    firsts: BTreeMap<Key, [[u8; 6]; 2]>,
    /// The name of each input, with the index at which it starts.
    files: Vec<(u64, Arc<str>)>,
    /// How many records have been entered.
    count: u64,
}

impl Seen {
    fn find(&self, key: &Key) -> Option<Original> {
        let [index, line] = self
            .firsts
            .get(key)?
            .map(|[a, b, c, d, e, f]| u64::from_le_bytes([a, b, c, d, e, f, 0, 0]));
        let file =
            self.files[self.files.partition_point(|&(start, _)| start <= index) - 1].1.to_string();
        Some(Original { file, index, line })
    }
}

/// The forms seen so far. Threads compute forms in parallel, but take turns to enter them in the
/// order of the input, so the same puzzle always counts as the original.
#[derive(Default)]
struct Register {
    seen: Mutex<Seen>,
    turn: Condvar,
    /// Whether a puzzle that was read in part is neither an original nor a repeat. Its unapplied
    /// rules may set it apart, so it must not be dropped, or have another dropped.
    spares_partial: bool,
}

impl Register {
    /// For each valid record, the earlier puzzle that it repeats, if any. New puzzles are entered
    /// unless `is_closed`.
    fn look_up(
        &self,
        chunk: &Chunk,
        is_closed: bool,
    ) -> Vec<Result<Option<Original>, NoCanonicalForm>> {
        let sound = (chunk.first_index..)
            .zip(&chunk.records)
            .filter_map(|(index, record)| Some((index, record, record.puzzle().ok()?)));
        let keys: Vec<_> = sound
            .map(|(index, record, puzzle)| {
                let is_spared = self.spares_partial && record.is_partial();
                (
                    puzzle.canonical().map(|form| (!is_spared).then(|| key(&form))),
                    [index, record.line()],
                )
            })
            .collect();
        let seen = self.seen.lock().expect("entering does not panic");
        let is_early = |seen: &mut Seen| !is_closed && seen.count + 1 < chunk.first_index;
        let mut seen = self.turn.wait_while(seen, is_early).expect("entering does not panic");
        if !is_closed && !chunk.records.is_empty() {
            seen.count += chunk.records.len() as u64;
            if seen.files.last().is_none_or(|(_, name)| *name != chunk.source) {
                seen.files.push((chunk.first_index, Arc::clone(&chunk.source)));
            }
            self.turn.notify_all();
        }
        let enter = |(key, place): (Result<Option<Key>, _>, [u64; 2])| {
            let Some(key) = key? else { return Ok(None) };
            let place = place.map(|number| std::array::from_fn(|byte| number.to_le_bytes()[byte]));
            let original = seen.find(&key);
            if original.is_none() && !is_closed {
                seen.firsts.insert(key, place);
            }
            Ok(original)
        };
        keys.into_iter().map(enter).collect()
    }

    /// Has `print` deal with each puzzle and the one that it repeats, if any.
    fn each<'a>(
        &self,
        chunk: &'a Chunk,
        is_closed: bool,
        page: &mut Page<'a>,
        print: impl Fn(&mut Page<'a>, &Record, &Puzzle, Option<Original>),
    ) {
        let mut found = self.look_up(chunk, is_closed).into_iter();
        page.each(chunk, |page, record, puzzle| {
            match found.next().expect("there is a result for each puzzle") {
                Ok(original) => print(page, record, puzzle, original),
                Err(error) => page.invalid(&ReadError::of_record(record.line(), error)),
            }
        });
    }
}

impl Outcome for Repeat {
    const COLUMNS: &str = "index line same_as_file same_as_index same_as_line";

    fn cells(&self, _: &Symbols) -> Vec<String> {
        let [index, line] = self.place;
        let first = &self.same_as;
        vec![
            index.to_string(),
            line.to_string(),
            first.file.clone(),
            first.index.to_string(),
            first.line.to_string(),
        ]
    }

    fn remark(&self, page: &mut Page<'_>, _: &Puzzle) {
        page.raise(Status::Negative);
    }

    fn text(&self, page: &mut Page<'_>, _: &Puzzle) {
        let Original { file, line, .. } = &self.same_as;
        page.line(&inert(&format!(
            "{}: line {}: the same as {file}, line {line}",
            page.source, self.place[1]
        )));
    }
}

impl Printer {
    /// Prints each puzzle that is equivalent to an earlier one or, given `against`, to one of the
    /// puzzles there.
    ///
    /// With `drops`, it prints all the other puzzles instead, by default in a format that keeps
    /// their columns.
    ///
    /// # Errors
    /// If the format cannot hold the results.
    pub fn duplicates(
        &self,
        mut inputs: Inputs<'_>,
        against: Option<Inputs<'_>>,
        drops: bool,
        deliver: Deliver<'_>,
    ) -> Result<Totals, Failure> {
        let is_unfit = |format: &Format| {
            format.is_picture()
                || !(drops || format.has_fields() || matches!(format, Format::Grid | Format::Line))
        };
        if let Some(format) = self.format.filter(is_unfit) {
            return Err(Failure::new(format!(
                "the result of duplicates cannot be written as {format}"
            )));
        }
        let register = Register { spares_partial: drops, ..Register::default() };
        let is_closed = against.is_some();
        let effort = |_: &Puzzle| 4;
        let loaded = against.map(|known| {
            let layout = Self { format: None, replaces_input: false, ..self.clone() }.layout(
                Subject::Word,
                true,
                None,
                "",
            );
            let only_messages = &mut |sheet: &Sheet, totals: &Totals| {
                deliver(&Sheet { messages: sheet.messages.clone(), ..Sheet::default() }, totals)
            };
            self.run_over(known, &layout, only_messages, effort, |chunk, page| {
                register.each(chunk, false, page, |page, _, _, _| page.qualify(Gist::Other, false))
            })
        });
        // If the known puzzles could not be read to the end, a duplicate could pass for new, so
        // stop.
        if let Some(totals) = loaded.filter(Totals::is_broken) {
            return Ok(totals);
        }

        let model = inputs.peek(2).into_iter().find(|record| record.puzzle().is_ok()).cloned();
        let own = model
            .as_ref()
            .filter(|record| drops && (record.puzzle_column().is_some() || record.is_in_prompt()));
        let format = self
            .format
            .or(own.map(|record| if record.row.is_some() { Format::Csv } else { Format::Json }));
        let (subject, columns) =
            if drops { (Subject::Grid, "") } else { (Subject::Word, Repeat::COLUMNS) };
        let mut layout =
            Self { format, ..self.clone() }.layout(subject, true, model.as_ref(), columns);
        layout.names_inputs = inputs.source_count > 1;
        let mut totals = self.run_over(inputs, &layout, deliver, effort, |chunk, page| {
            register.each(chunk, is_closed, page, |page, record, puzzle, original| {
                page.totals.repeats =
                    Some(page.totals.repeats.unwrap_or(0) + u64::from(original.is_some()));
                match original {
                    Some(same_as) if !drops => {
                        page.print(puzzle, &Repeat { place: [page.index, record.line()], same_as })
                    }
                    None if drops => page.print(puzzle, &()),
                    _ => page.qualify(Gist::Other, false),
                }
            });
        });
        totals.status = totals.status.max(loaded.unwrap_or_default().status);
        totals.is_lossy |= !drops;
        Ok(totals)
    }
}
