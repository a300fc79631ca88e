//! The [`Printer`], which runs a command's work on several threads and delivers its output in the
//! input's order.
//!
//! The work is cut into jobs. Each job writes to its own [`Page`], and sends what it has written as
//! [`Sheet`]s, which go to the caller's callback. Few sheets wait at a time, so memory stays
//! bounded however long the input is.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use satdoku::{Batch, Puzzle, Record, internal::in_order, io::Book};

use super::{
    Format, Heading, Layout, Page, Sheet, Subject, Totals, layout::Columns, page::Emit,
    ration::Ration, write_row,
};
use crate::cli::{message::Message, records::Chunk};

const UNDECODABLE: &str = "some text is not in the input's encoding, and is written with \u{fffd}; \
                           name the encoding, as in --input-encoding windows-1252";

/// Takes each piece of the output in turn, with the totals so far.
pub type Deliver<'a> = &'a mut (dyn FnMut(&Sheet, &Totals) + Send);

#[derive(Clone)]
pub struct Printer {
    /// The solver and engine that do the work.
    pub batch: Batch,
    /// By default, [`Format::Grid`] for one puzzle and [`Format::Line`] for several.
    pub format: Option<Format>,
    /// By default, as many as there are cores.
    pub threads: Option<NonZeroUsize>,
    /// Whether the output goes to a terminal, so that even CSV must not carry control characters.
    pub is_terminal: bool,
    pub has_colour: bool,
    /// Whether the output is to replace an input. Only then does [`Totals::is_lossy`] take columns
    /// into account.
    pub replaces_input: bool,
}

impl Printer {
    pub fn new(batch: Batch, format: Option<Format>, threads: Option<NonZeroUsize>) -> Self {
        Self {
            batch,
            format,
            threads,
            is_terminal: false,
            has_colour: false,
            replaces_input: false,
        }
    }

    /// Fixes the layout of a run. A CSV header has the columns of the record `model`, and then the
    /// result's.
    pub fn layout(
        &self,
        subject: Subject,
        several: bool,
        model: Option<&Record>,
        heading: Heading,
    ) -> Layout {
        let format = self.format.unwrap_or(if several { Format::Line } else { Format::Grid });
        let model = if format == Format::Csv { model } else { None };
        Layout {
            format,
            subject,
            several,
            names_inputs: false,
            needs_header: false,
            replaces_input: self.replaces_input,
            is_terminal: self.is_terminal,
            has_colour: self.has_colour,
            columns: Columns::new(model, heading),
            solver: self.batch.solver().clone(),
        }
    }

    /// The layout of a command that writes all of its output itself, header included.
    pub fn own_layout(&self, several: bool) -> Layout {
        Layout { format: Format::Grid, ..self.layout(Subject::Word, several, None, Heading::NONE) }
    }

    /// Runs `work` on the records, in jobs that each hold a similar `effort`.
    pub fn run_over(
        &self,
        chunks: impl Iterator<Item = Chunk> + Send,
        layout: &Layout,
        deliver: Deliver<'_>,
        effort: impl Fn(&Puzzle) -> usize + Sync,
        work: impl for<'a> Fn(&'a Chunk, &mut Page<'a>) + Sync,
    ) -> Totals {
        let read = AtomicU64::new(0);
        let jobs = chunks.flat_map(|chunk| {
            read.fetch_add(chunk.records.len() as u64, Relaxed);
            chunk.cut(&effort)
        });
        let deliver = &mut |sheet: &Sheet, totals: &Totals| {
            deliver(sheet, &Totals { read: read.load(Relaxed), ..*totals });
        };
        self.run(jobs, layout, deliver, |chunk, emit| {
            let mut page = Page::new(layout, &chunk.source, emit);
            work(&chunk, &mut page);
            if let Some(failure) = &chunk.error {
                page.fail(failure.clone());
                page.totals.is_cut_short = true;
            }
            page.send();
        })
    }

    pub fn threads_for(&self, layout: &Layout) -> NonZeroUsize {
        if layout.several { self.all_threads() } else { NonZeroUsize::MIN }
    }

    pub fn all_threads(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.threads.unwrap_or_else(cores)
    }

    /// Runs the jobs, and delivers the pages that they fill in order.
    pub fn run<Job>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        layout: &Layout,
        deliver: Deliver<'_>,
        work: impl Fn(Job, Emit<'_>) + Sync,
    ) -> Totals {
        let mut totals = Totals::default();
        // The header waits for the first result, so that a run without results writes nothing.
        let mut header = header(layout);
        let mut back = String::new();
        let mut ration = Ration::new(layout.format.has_fields());
        in_order(jobs, self.threads_for(layout), work, |(mut sheet, mut more): (Sheet, Totals)| {
            if totals.is_stopped {
                return;
            }
            if layout.several {
                ration.thin(&mut sheet.messages, more.is_cut_short);
            }
            if more.has_undecodable_text && !totals.has_undecodable_text {
                sheet.messages.push(Message::Warning(UNDECODABLE.to_owned()));
                more.is_lossy = true;
            }
            totals.add(&more);
            back += &sheet.back;
            let has_rows = !sheet.out.is_empty() || (layout.needs_header && more.records > 0);
            if has_rows && let Some(out) = header.take() {
                deliver(&Sheet { out, ..Sheet::default() }, &totals);
            }
            deliver(&sheet, &totals);
        });
        if layout.format == Format::Html && header.is_none() {
            deliver(&Sheet { out: Book::back(&back).into(), ..Sheet::default() }, &totals);
        }
        if let Some(count) = ration.count() {
            deliver(&Sheet::of_messages(vec![count]), &totals);
        }
        totals
    }
}

/// What the format has before the first result, if anything.
fn header(layout: &Layout) -> Option<Vec<u8>> {
    match layout.format {
        Format::Html => Some(Book::FRONT.into()),
        Format::Csv => {
            let mut header = Vec::new();
            write_row(&mut header, &layout.columns.names(), layout.is_terminal);
            header.push(b'\n');
            Some(header)
        }
        _ => None,
    }
}
