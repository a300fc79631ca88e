//! Iterators over solutions and steps.
//!
//! The library's iterators must stay on one thread, and Python's may go to any. So each has a thread
//! of its own, which works out an item whenever it is asked for one.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};
use satdoku::{Cell, Solver, Stop, report::Step};
use serde_json::json;

use crate::{
    errors::{no_hint, parse_optional, stopped},
    puzzle::{Puzzle, numbers},
    work::{receive_until, time_limit, worker},
};

/// The next item as bytes, or `None` after the last.
type Next = PyResult<Option<Vec<u8>>>;

/// The thread's ends of the two channels.
struct Supplier {
    requests: Receiver<()>,
    items: Sender<Next>,
}

impl Supplier {
    fn supply(self, mut items: impl Iterator<Item = PyResult<Vec<u8>>>) {
        while self.requests.recv().is_ok() && self.items.send(items.next().transpose()).is_ok() {}
    }
}

/// The caller's ends of the two channels. Dropping them ends the thread.
struct Consumer {
    requests: Sender<()>,
    items: Receiver<Next>,
    cancel: Arc<AtomicBool>,
    /// How much longer the caller will wait. Its own time between items does not count.
    time_left: Option<Duration>,
    /// Whether a wait was interrupted, so that its item is still to come.
    has_asked: bool,
}

impl Drop for Consumer {
    fn drop(&mut self) {
        self.cancel.store(true, Relaxed);
    }
}

impl Consumer {
    fn next(&mut self) -> Next {
        if !std::mem::replace(&mut self.has_asked, true) {
            // If the thread is gone, the wait below says so.
            let _ = self.requests.send(());
        }
        let began = Instant::now();
        let deadline = self.time_left.and_then(|time| began.checked_add(time));
        let received = receive_until(&self.items, deadline);
        self.time_left = self.time_left.map(|time| time.saturating_sub(began.elapsed()));
        if self.time_left.is_some_and(|time| time.is_zero()) {
            self.cancel.store(true, Relaxed);
            return Err(stopped(Stop::TimedOut));
        }
        let item = received?.ok_or_else(|| PyRuntimeError::new_err("the search has failed"))?;
        self.has_asked = false;
        item
    }
}

#[pyclass(frozen, module = "satdoku._native")]
pub struct Stream(Mutex<Consumer>);

impl Stream {
    fn start(
        timeout: Option<f64>,
        work: impl FnOnce(Solver, Supplier) + Send + 'static,
    ) -> PyResult<Self> {
        let time_left = time_limit(timeout)?;
        let (ask, requests) = mpsc::channel();
        let (send, items) = mpsc::channel();
        let cancel = Arc::new(AtomicBool::new(false));
        let solver = Solver::new().cancel_on(Arc::clone(&cancel));
        worker().spawn(move || work(solver, Supplier { requests, items: send }))?;
        Ok(Self(Mutex::new(Consumer { requests: ask, items, cancel, time_left, has_asked: false })))
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> Next {
        py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next())
    }
}

#[pyfunction]
pub fn solutions(puzzle: &Puzzle, timeout: Option<f64>) -> PyResult<Stream> {
    let puzzle = puzzle.whole()?.clone();
    Stream::start(timeout, move |solver, supplier| {
        supplier
            .supply(solver.solutions(&puzzle).map(|found| Ok(numbers(&found.map_err(stopped)?))));
    })
}

/// The steps as JSON: all of them, or those that lead to a cell.
#[pyfunction]
pub fn hints(
    puzzle: &Puzzle,
    attempt: Option<&Puzzle>,
    cell: Option<&str>,
    timeout: Option<f64>,
) -> PyResult<Stream> {
    let cell: Option<Cell> = parse_optional("cell", cell)?;
    cell.map(|cell| puzzle.check_cell(cell)).transpose()?;
    let symbols = puzzle.record.symbols().clone();
    let position = attempt.map(Puzzle::applied).or(puzzle.record.position().ok()).cloned();
    let puzzle = puzzle.whole()?.clone();
    Stream::start(timeout, move |solver, supplier| {
        let as_json = |step: Step| json!(step).to_string().into_bytes();
        let mut hints = match solver.hints(&puzzle, position.as_ref(), &symbols) {
            Ok(hints) => hints,
            Err(error) => return supplier.supply([Err(no_hint(error))].into_iter()),
        };
        match cell.map(|cell| hints.leading_to(cell)) {
            None => supplier.supply(hints.map(|step| step.map(as_json).map_err(stopped))),
            Some(Ok(steps)) => supplier.supply(steps.into_iter().map(as_json).map(Ok)),
            Some(Err(stop)) => supplier.supply([Err(stopped(stop))].into_iter()),
        }
    })
}
