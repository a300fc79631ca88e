//! The [`Printer`], which runs a command's work on several threads and delivers its output in the
//! input's order.
//!
//! The work is cut into jobs. Each job writes to its own `Page`, and sends what it has written as
//! [`Sheet`]s, which go to the caller's callback. Few sheets wait at a time, so memory stays
//! bounded however long the input is.

use std::{
    mem,
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::{
    Format, Inputs, Judged, Message, Sheet, Totals, csv,
    inputs::Chunk,
    layout::{Columns, Layout, Subject},
    message::Ration,
    outcome::Outcome,
    page::{Emit, Page},
    players::{FRONT, back_pages},
};
use crate::{
    batch::{Batch, in_order},
    format::Record,
    puzzle::{Puzzle, Symbols},
};

/// Without a time limit, how long it may take to generate a puzzle, or to audit a file.
pub(super) const PATIENCE: Duration = Duration::from_secs(90);
const UNDECODABLE: &str = "some text is not in the input's encoding, and is written with \u{fffd}; \
                           name the encoding, as in --input-encoding windows-1252";

/// Takes each piece of the output in turn, with the totals so far.
pub type Deliver<'a> = &'a mut (dyn FnMut(&Sheet, &Totals) + Send);

/// Does the work of a command, and renders its results as they come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Printer {
    /// The solver and engine that do the work.
    pub batch: Batch,
    /// By default, [`Format::Grid`] for one puzzle and [`Format::Line`] for several.
    pub format: Option<Format>,
    /// By default, as many as there are cores.
    pub threads: Option<NonZeroUsize>,
    /// Whether the output goes to a terminal, so that even CSV must not carry control characters.
    pub is_terminal: bool,
    /// Whether grids may have colours.
    pub has_colour: bool,
    /// Whether the output is to replace an input. Only then does [`Totals::is_lossy`] take columns
    /// into account.
    pub replaces_input: bool,
}

impl Printer {
    /// A printer of plain text in the default format.
    pub fn new(batch: Batch) -> Self {
        Self {
            batch,
            format: None,
            threads: None,
            is_terminal: false,
            has_colour: false,
            replaces_input: false,
        }
    }

    /// Prints an outside solver's answers for a puzzle. `record` is the puzzle's, if it has
    /// unapplied parts.
    pub fn judged(
        &self,
        answers: &[Judged],
        puzzle: &Puzzle,
        record: Option<&Record>,
        symbols: &Symbols,
        deliver: Deliver<'_>,
    ) -> Totals {
        let layout = self.layout(Subject::Grid, answers.len() > 1, record, Judged::COLUMNS);
        self.run((1..).zip(answers), &layout, deliver, |(index, answer), emit| {
            let mut page = Page::new(&layout, "", emit);
            page.begin(index, record, symbols);
            page.print(puzzle, answer);
            page.send();
        })
    }

    /// Fixes the layout of a run. A CSV header has the columns of the record `model`, and then the
    /// result's `names`.
    pub(super) fn layout(
        &self,
        subject: Subject,
        several: bool,
        model: Option<&Record>,
        names: &'static str,
    ) -> Layout {
        let Self { is_terminal, has_colour, replaces_input, .. } = *self;
        let format = self.format.unwrap_or(if several { Format::Line } else { Format::Grid });
        let columns = Columns::new(model.filter(|_| format == Format::Csv), names);
        let solver = self.batch.solver().clone();
        Layout {
            format,
            subject,
            solver,
            several,
            names_inputs: false,
            replaces_input,
            is_terminal,
            has_colour,
            columns,
        }
    }

    /// Runs `work` on the records, in jobs that each hold a similar `effort`.
    pub(super) fn run_over(
        &self,
        inputs: Inputs<'_>,
        layout: &Layout,
        deliver: Deliver<'_>,
        effort: impl Fn(&Puzzle) -> usize + Sync,
        work: impl for<'a> Fn(&'a Chunk, &mut Page<'a>) + Sync,
    ) -> Totals {
        let read = AtomicU64::new(0);
        let chunks = inputs
            .chunks()
            .inspect(|chunk| _ = read.fetch_add(chunk.records.len() as u64, Relaxed));
        let deliver = &mut |sheet: &Sheet, totals: &Totals| {
            deliver(sheet, &Totals { read: read.load(Relaxed), ..*totals })
        };
        self.run(chunks.flat_map(|chunk| chunk.cut(&effort)), layout, deliver, |chunk, emit| {
            let mut page = Page::new(layout, &chunk.source, emit);
            work(&chunk, &mut page);
            page.totals.is_cut_short =
                chunk.error.clone().map(|failure| page.fail(failure)).is_some();
            page.send();
        })
    }

    pub(super) fn threads_for(&self, layout: &Layout) -> NonZeroUsize {
        if layout.several { self.all_threads() } else { NonZeroUsize::MIN }
    }

    pub(super) fn all_threads(&self) -> NonZeroUsize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN)
    }

    /// Runs the jobs, and delivers the pages that they fill in order.
    pub(super) fn run<Job>(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        layout: &Layout,
        deliver: Deliver<'_>,
        work: impl Fn(Job, Emit<'_>) + Sync,
    ) -> Totals {
        let mut totals = Totals::default();
        let mut header = Sheet::default();
        if layout.format == Format::Csv {
            csv::write(&mut header.out, &layout.columns.names(), layout);
            header.out.push(b'\n');
        }
        if layout.format == Format::Html {
            header.out.extend(FRONT.bytes());
        }
        let threads = self.threads_for(layout);
        let mut back = Vec::new();
        let mut ration = Ration::new(layout.format.has_fields());
        in_order(jobs, threads, work, |(mut sheet, mut more): (Sheet, Totals)| {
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
            back.append(&mut sheet.back);
            if !sheet.out.is_empty() && !header.out.is_empty() {
                deliver(&mem::take(&mut header), &totals);
            }
            deliver(&sheet, &totals);
        });
        if layout.format == Format::Html && header.out.is_empty() {
            deliver(&Sheet { out: back_pages(back), ..Sheet::default() }, &totals);
        }
        if let Some(count) = ration.count() {
            deliver(&Sheet { messages: vec![count], ..Sheet::default() }, &totals);
        }
        totals
    }
}
