//! Runs the library's work without the GIL, so that Ctrl-C can stop it.
//!
//! Python handles a signal only on its main thread, and only when that thread asks. So long work
//! goes to another thread, while the caller's waits and asks at intervals. On Ctrl-C it raises the
//! flag that cancels the work.

use std::{
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use pyo3::prelude::*;
use satdoku::{Puzzle, Solver, Stop};

use crate::errors::{bad_input, stopped};

const POLL: Duration = Duration::from_millis(20);
/// The stack that the command's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// Without a timeout, how long it may take to generate a puzzle, or to audit a formula.
pub const PATIENCE: f64 = 90.0;

pub fn time_limit(timeout: Option<f64>) -> PyResult<Option<Duration>> {
    match timeout {
        None => Ok(None),
        Some(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).ok()),
        Some(seconds) => Err(bad_input(format!("timeout must be positive, and is {seconds}"))),
    }
}

/// The keyword arguments that say how to work.
#[derive(FromPyObject)]
pub struct Pace {
    threads: Option<NonZeroUsize>,
    pub timeout: Option<f64>,
}

impl Pace {
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.unwrap_or_else(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// The next message, or `None` once its sender is gone or the deadline has passed. It is called
/// without the GIL.
pub fn receive_until<T>(receiver: &Receiver<T>, deadline: Option<Instant>) -> PyResult<Option<T>> {
    while deadline.is_none_or(|deadline| Instant::now() < deadline) {
        match receiver.recv_timeout(POLL) {
            Ok(message) => return Ok(Some(message)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
        }
    }
    Ok(None)
}

fn solver(timeout: Option<f64>) -> PyResult<Solver> {
    Ok(time_limit(timeout)?.into_iter().fold(Solver::new(), Solver::timeout))
}

/// Runs work of any length.
pub fn patiently<T: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce(Solver) -> T + Send,
) -> PyResult<T> {
    serving(py, timeout, |()| Ok(()), |solver, _| work(solver))
}

/// Runs one question about a puzzle. A classic one up to 9x9 takes some milliseconds at most, and
/// mostly less time than a thread takes to start, so it stays on this one.
pub fn briefly<T: Send>(
    py: Python<'_>,
    puzzle: &Puzzle,
    timeout: Option<f64>,
    work: impl FnOnce(Solver) -> T + Send,
) -> PyResult<T> {
    if puzzle.is_variant() || puzzle.marks().is_some() || puzzle.shape().size() > 9 {
        return patiently(py, timeout, work);
    }
    let solver = solver(timeout)?;
    Ok(py.detach(|| work(solver)))
}

/// Runs work that cannot be cancelled, and ends by itself. On Ctrl-C or at the timeout the caller
/// only stops waiting for it.
pub fn abandonably<T: Send + 'static>(
    py: Python<'_>,
    timeout: Option<f64>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let deadline = time_limit(timeout)?.and_then(|limit| Instant::now().checked_add(limit));
    let (sender, results) = mpsc::channel();
    let worker = worker().spawn(move || drop(sender.send(work())))?;
    match py.detach(move || receive_until(&results, deadline))? {
        Some(result) => Ok(result),
        None if deadline.is_some_and(|deadline| Instant::now() >= deadline) => {
            Err(stopped(Stop::TimedOut))
        }
        None => resume_unwind(worker.join().expect_err("only a panic leaves no result")),
    }
}

/// Like [`patiently`], for work that sends requests, which the caller's thread must `serve`.
pub fn serving<T: Send, Request: Send>(
    py: Python<'_>,
    timeout: Option<f64>,
    serve: impl Fn(Request) -> PyResult<()> + Send,
    work: impl FnOnce(Solver, mpsc::Sender<Request>) -> T + Send,
) -> PyResult<T> {
    let cancel = Arc::new(AtomicBool::new(false));
    let solver = solver(timeout)?.cancel_on(Arc::clone(&cancel));
    py.detach(move || {
        thread::scope(|scope| {
            let (sender, requests) = mpsc::channel();
            let worker = worker().spawn_scoped(scope, move || {
                let _until_the_end = sender.clone();
                work(solver, sender)
            })?;
            let serve_all = move || {
                while let Some(request) = receive_until(&requests, None)? {
                    serve(request)?;
                }
                Ok(())
            };
            let served = serve_all();
            cancel.store(true, Relaxed);
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            served.map(|()| result)
        })
    })
}
