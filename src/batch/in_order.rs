//! Runs jobs on several threads, and delivers their results in the order of the jobs.
//!
//! It is always the *turn* of the earliest unfinished job, whose results are delivered at once.
//! Results of later jobs wait in a buffer. When the buffer is full, those jobs pause, which keeps
//! memory bounded.

use std::{
    collections::BTreeMap,
    num::NonZeroUsize,
    ops::Range,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
    time::Duration,
};

use web_time::Instant;

/// How many bytes of results may wait for their turn, for each thread.
const BACKLOG: usize = 96 << 10;
/// The larger limit, in bytes, that applies once one job has held the turn for `PATIENCE`.
const LONG_BACKLOG: usize = 32 << 20;
const PATIENCE: Duration = Duration::from_millis(200);

/// Runs `work` on each job, on several threads, and hands what it emits to `deliver` in order.
///
/// `work` emits any number of pieces, each with its size in bytes. Jobs are taken
/// only as threads fall idle, and the pieces that wait for their turn are bounded,
/// so the input may be endless. A slow job does not stop the others until that
/// bound is reached.
pub fn in_order<Job, Piece: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    work: impl Fn(Job, &mut dyn FnMut(Piece, usize)) + Sync,
    deliver: impl FnMut(Piece) + Send,
) {
    let jobs = Mutex::new(jobs.fuse().enumerate());
    let state = State {
        turn: 0,
        turn_began: Instant::now(),
        waiting: BTreeMap::new(),
        bytes: 0,
        backlog: BACKLOG * threads.get(),
        deliver,
    };
    let line = Line { state: Mutex::new(state), moved: Condvar::new() };
    let worker = || {
        loop {
            let Some((number, job)) = lock(&jobs).next() else { return };
            let place = Place { line: &line, number };
            work(job, &mut |piece, bytes| place.emit(piece, bytes));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.get() {
            // If the system has no more threads to give, those that we have will do.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
}

/// Cuts the indices below `count` into parts, runs `work` on each, and delivers the results in
/// order.
pub fn in_parts<T: Send>(
    count: usize,
    threads: NonZeroUsize,
    work: impl Fn(Range<usize>) -> T + Sync,
    deliver: impl FnMut(T) + Send,
) {
    // Small parts keep one slow puzzle from idling the other threads.
    let size = (count / threads.get() / 8).clamp(1, 1_024);
    let parts = (0..count).step_by(size).map(|start| start..count.min(start + size));
    let threads = threads.min(NonZeroUsize::MIN.saturating_add(parts.len()));
    in_order(parts, threads, |part, emit| emit(work(part), 0), deliver);
}

/// The queue in which jobs wait for their turn. `moved` wakes them when the turn passes on.
struct Line<Piece, Deliver> {
    state: Mutex<State<Piece, Deliver>>,
    moved: Condvar,
}

struct State<Piece, Deliver> {
    /// The job whose pieces are delivered at once.
    turn: usize,
    turn_began: Instant,
    waiting: BTreeMap<usize, Waiting<Piece>>,
    bytes: usize,
    backlog: usize,
    deliver: Deliver,
}

struct Waiting<Piece> {
    pieces: Vec<(Piece, usize)>,
    is_finished: bool,
}

/// A job's place in the queue. Dropping it marks the job as finished and passes the turn on, even
/// after a panic.
struct Place<'a, Piece, Deliver: FnMut(Piece)> {
    line: &'a Line<Piece, Deliver>,
    number: usize,
}

impl<Piece, Deliver> State<Piece, Deliver> {
    fn entry(&mut self, number: usize) -> &mut Waiting<Piece> {
        self.waiting
            .entry(number)
            .or_insert_with(|| Waiting { pieces: Vec::new(), is_finished: false })
    }

    fn is_full(&self) -> bool {
        self.bytes > self.backlog
            && (self.bytes > LONG_BACKLOG || self.turn_began.elapsed() < PATIENCE)
    }
}

impl<Piece, Deliver: FnMut(Piece)> Place<'_, Piece, Deliver> {
    fn emit(&self, piece: Piece, bytes: usize) {
        let mut state = lock(&self.line.state);
        while state.turn != self.number && state.is_full() {
            let woken = self.line.moved.wait_timeout(state, PATIENCE / 4);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        if state.turn == self.number {
            (state.deliver)(piece);
            return;
        }
        let bytes = bytes + size_of::<(Piece, usize)>();
        state.bytes += bytes;
        state.entry(self.number).pieces.push((piece, bytes));
    }
}

impl<Piece, Deliver: FnMut(Piece)> Drop for Place<'_, Piece, Deliver> {
    fn drop(&mut self) {
        let state = &mut *lock(&self.line.state);
        state.entry(self.number).is_finished = true;
        let before = state.turn;
        while let Some(waiting) = state.waiting.remove(&state.turn) {
            for (piece, bytes) in waiting.pieces {
                state.bytes -= bytes;
                (state.deliver)(piece);
            }
            if !waiting.is_finished {
                break;
            }
            state.turn += 1;
        }
        if state.turn != before {
            state.turn_began = Instant::now();
            self.line.moved.notify_all();
        }
    }
}

/// Locks the mutex even if it is poisoned. A panic in another thread is reported when that thread
/// is joined.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc;

    #[test]
    fn a_slow_job_does_not_stop_the_others() {
        // Job 0 can end only after job 99 has, and the results between overflow the short backlog.
        let (last_done, wait_for_last) = mpsc::channel();
        let wait_for_last = Mutex::new(wait_for_last);
        let work = |job: usize, emit: &mut dyn FnMut((usize, usize), usize)| {
            emit((job, 0), BACKLOG / 10);
            match job {
                0 => lock(&wait_for_last).recv().unwrap(),
                99 => last_done.send(()).unwrap(),
                _ => {}
            }
            emit((job, 1), 0);
        };
        let mut delivered = Vec::new();
        in_order(0..100, NonZeroUsize::new(2).unwrap(), work, |piece| delivered.push(piece));
        assert_eq!(delivered, (0..100).flat_map(|job| [(job, 0), (job, 1)]).collect::<Vec<_>>());
    }
}
