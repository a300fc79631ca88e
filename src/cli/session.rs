//! The run of a command over all its puzzles: in parallel, in order, and in bounded memory.

use std::{collections::VecDeque, num::NonZeroUsize, sync::atomic::Ordering::Relaxed};

use anyhow::{Result, bail};
use satdoku::{Batch, Engine, InputFormat, Puzzle};

use crate::{
    in_order::in_order,
    input::{Chunk, Chunks},
    options::{Input, Printing, Work},
    output::{IS_AN_INPUT, Output},
    progress::{self, Extent},
    report::{Format, Layout, Page, Report, Sheet},
    status::{Status, Totals},
    terminal,
};

/// The effort that one job should take, where a 9x9 in the kernel takes 1.
pub const JOB: usize = 1_024;

pub struct Session {
    chunks: Chunks,
    extent: Extent,
    layout: Layout,
    output: Output,
    threads: NonZeroUsize,
}

impl Session {
    pub fn open(input: &Input, printing: &Printing, work: &Work, report: Report) -> Result<Self> {
        report.check(printing.format)?;
        let mut chunks = Chunks::open(&input.sources, input.reading.options())?;
        let total_bytes = chunks.total_bytes();
        // A program that writes one line and waits must not have to send a second first.
        let is_dialogue = input.reading.input_format == Some(InputFormat::Line)
            && matches!(printing.format, Some(Format::Line | Format::Json | Format::Csv));
        let first = chunks.peek(if is_dialogue { 1 } else { 2 });
        let several = is_dialogue || first.len() > 1;
        if several && printing.format == Some(Format::Svg) {
            bail!("svg output takes one puzzle, and the input has several");
        }
        let output = Output::open(printing.destination.path.as_deref())?;
        let model = first.iter().find(|record| record.puzzle().is_ok()).or(first.first()).copied();
        let mut layout = Layout::new(report, printing.format, several, model, &output);
        layout.names_files = input.sources.len() > 1;
        layout.replaces_input = output.replaces(&input.sources);
        Ok(Self {
            chunks,
            extent: total_bytes.filter(|_| several).map_or(Extent::Unknown, Extent::Bytes),
            layout,
            output,
            threads: if several { work.threads() } else { NonZeroUsize::MIN },
        })
    }

    pub fn has_several(&self) -> bool {
        self.layout.several
    }

    /// Runs a command that gives verdicts. A single puzzle goes through SAT, whatever the engine.
    pub fn run_batch(self, batch: Batch, work: impl Fn(&Batch, &Chunk, &mut Page<'_>) + Sync) -> Result<Status> {
        let batch = if self.has_several() { batch } else { batch.engine(Engine::Sat) };
        let effort = |puzzle: &Puzzle| if batch.accelerates(puzzle) { 1 } else { sat_effort(puzzle) };
        self.run(Some(&batch), effort, |chunk, page| work(&batch, chunk, page))
    }

    /// Gives each thread whole chunks, cut so that none holds more than a [`JOB`] of `effort`.
    pub fn run(
        self,
        batch: Option<&Batch>,
        effort: impl Fn(&Puzzle) -> usize + Sync,
        work: impl Fn(&Chunk, &mut Page<'_>) + Sync,
    ) -> Result<Status> {
        let Self { chunks, extent, layout, mut output, threads } = self;
        let jobs = chunks.flat_map(|chunk| cut(chunk, &effort));
        let mut totals = deliver(jobs, threads, &layout, &mut output, (extent, batch), |mut chunk, page| {
            work(&chunk, page);
            chunk.error.take().inspect(|error| page.input_failed(error));
        });

        match output.target().zip(reason_to_keep(&totals, &layout)) {
            Some((target, reason)) => {
                terminal::note(&format!("{} {reason}", target.display()));
                totals.raise(Status::Failed);
            }
            None => output.finish()?,
        }
        if let Some(batch) = batch.filter(|_| totals.records > 1 && layout.report.has_totals) {
            terminal::note(&totals.summary(batch.answered_by_kernel()));
        }
        Ok(totals.status)
    }
}

/// Why the results must not replace the output file, if they must not.
fn reason_to_keep(totals: &Totals, layout: &Layout) -> Option<&'static str> {
    if totals.is_cut_short || totals.invalid == totals.records {
        Some("was not written, because of the errors above")
    } else if layout.replaces_input && (totals.is_lossy || layout.keeps_no_puzzle()) {
        Some(IS_AN_INPUT)
    } else {
        None
    }
}

/// Runs the jobs, and writes the pages that they fill in order.
pub fn deliver<Job>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    layout: &Layout,
    output: &mut Output,
    (extent, batch): (Extent, Option<&Batch>),
    work: impl Fn(Job, &mut Page<'_>) + Sync,
) -> Totals {
    let mut totals = Totals::default();
    let mut header = layout.header();
    let is_terminal = output.is_terminal();
    let fill = |job, emit: &mut dyn FnMut(Sheet, usize)| {
        let mut page = Page::new(layout, emit);
        work(job, &mut page);
        page.send();
    };
    let write = |sheet: Sheet| {
        if totals.is_stopped {
            return;
        }
        if !sheet.out.is_empty() {
            let mut put = || [&std::mem::take(&mut header), &sheet.out].into_iter().for_each(|bytes| output.put(bytes));
            if is_terminal { progress::around(put) } else { put() }
        }
        terminal::write(&sheet.messages);
        totals.add(&sheet.totals);
        progress::PUZZLES_DONE.store(totals.records, Relaxed);
    };
    progress::during(extent, batch, || in_order(jobs, threads, fill, write));
    totals
}

/// Cuts a chunk into jobs.
pub fn cut(mut chunk: Chunk, effort: impl Fn(&Puzzle) -> usize) -> VecDeque<Chunk> {
    progress::PUZZLES_READ.fetch_add(chunk.records.len() as u64, Relaxed);
    let mut jobs = VecDeque::new();
    let mut load = 0;
    for start in (1..chunk.records.len()).rev() {
        load += chunk.records[start].puzzle().map_or(1, &effort);
        if load >= JOB {
            let (source, records) = (chunk.source.clone(), chunk.records.split_off(start));
            jobs.push_front(Chunk { source, first_index: chunk.first_index + start as u64, records, error: None });
            load = 0;
        }
    }
    jobs.push_front(chunk);
    jobs
}

/// The effort of work that may take any time.
pub fn one_per_job(_: &Puzzle) -> usize {
    JOB
}

/// The effort of solving a puzzle through SAT.
pub fn sat_effort(puzzle: &Puzzle) -> usize {
    if puzzle.shape().size() <= 9 && !puzzle.is_variant() { JOB / 32 } else { JOB }
}
