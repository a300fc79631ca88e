//! Runs a command's work, and passes on what its printer delivers.
//!
//! Results go to the output, messages to standard error, and running totals to the progress bar. At
//! the end, this module decides whether the output file may be replaced, and returns the exit
//! status.

use std::{
    io::{self, IsTerminal},
    sync::atomic::Ordering::Relaxed,
};

use anyhow::Result;
use satdoku::Batch;

use crate::cli::{
    advice::HOW_TO_VOUCH,
    interrupt,
    message::Failure,
    output::{IS_AN_INPUT, Output},
    print::{Deliver, Printer, Totals},
    progress::{self, Extent},
    status::Status,
    terminal,
};

/// Runs work that may take a while, with progress on a terminal.
pub fn patiently<T>(extent: Extent, batch: Option<&Batch>, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    interrupt::watch();
    progress::during(extent, batch, work)
}

/// What to do if the reader of the results goes away while all is well, as in
/// `satdoku check | head`.
#[derive(Clone, Copy, PartialEq)]
pub enum OnClosedPipe {
    /// Nobody wants the rest, so stop with success.
    Stop,
    /// Success would say that every puzzle is unique, so go on in silence until that is known.
    Finish,
    /// The same holds, but the input may never end. So stop without an answer.
    GiveUp,
}

/// Runs `print`, and then replaces the output file, unless there were errors or that would lose
/// data.
pub fn drive(
    printer: Printer,
    output: Output,
    extent: Extent,
    print: impl FnOnce(&Printer, Deliver<'_>) -> Result<Totals, Failure>,
) -> Result<Status> {
    drive_until(OnClosedPipe::Stop, printer, output, extent, print)
}

pub fn drive_until(
    on_closed_pipe: OnClosedPipe,
    mut printer: Printer,
    mut output: Output,
    extent: Extent,
    print: impl FnOnce(&Printer, Deliver<'_>) -> Result<Totals, Failure>,
) -> Result<Status> {
    if printer.format.is_none() {
        output.warn_of_extension(&["json", "csv", "svg", "html"]);
    }
    printer.is_terminal = output.is_terminal();
    printer.has_colour = printer.is_terminal
        && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let totals = patiently(extent, Some(&printer.batch), || {
        print(&printer, &mut |sheet, totals| {
            if printer.is_terminal {
                progress::around(|| output.put(&sheet.out))
            } else {
                output.put(&sheet.out)
            }
            if output.is_closed() {
                end_quietly(totals.status, on_closed_pipe);
                return;
            }
            terminal::write(&sheet.messages);
            progress::PUZZLES_READ.store(totals.read, Relaxed);
            progress::PUZZLES_DONE.store(totals.records, Relaxed);
        })
    })?;

    if output.is_closed() {
        return Ok(totals.status);
    }
    let status = conclude(output, &totals, printer.replaces_input)?;
    if let Some(summary) = totals.summary() {
        terminal::note(summary);
    }
    if totals.partial > 0 {
        terminal::note(HOW_TO_VOUCH);
    }
    Ok(status)
}

/// Puts the output file in place if the results are fit for that, and returns the exit status.
fn conclude(output: Output, totals: &Totals, replaces_input: bool) -> Result<Status> {
    let Some(target) = output.target().map(|target| target.display().to_string()) else {
        return Ok(totals.status);
    };
    if totals.is_stopped {
        return Ok(totals.status);
    }
    if totals.is_broken() {
        terminal::note(format!("{target} was not written, because of the errors above"));
        return Ok(Status::Failed);
    }
    if replaces_input && totals.is_lossy {
        terminal::note(format!("{target} {IS_AN_INPUT}"));
        return Ok(Status::Failed);
    }
    // Keep the old file if a failure left no result. After a success an empty result is a real
    // one, as when a search for duplicates finds none.
    if totals.status != Status::Success && output.would_erase() {
        terminal::note(format!("{target} was left as it is, as there is no result to write"));
    } else {
        output.finish()?;
    }
    Ok(totals.status)
}

/// Ends the program after a closed pipe, with the status of the results so far, unless it must go
/// on.
fn end_quietly(status: Status, on_closed_pipe: OnClosedPipe) {
    match (status, on_closed_pipe) {
        (Status::Success, OnClosedPipe::Finish) => {}
        (Status::Success, OnClosedPipe::GiveUp) => interrupt::abort(Status::Incomplete.exit_code()),
        _ => interrupt::abort(status.exit_code()),
    }
}
