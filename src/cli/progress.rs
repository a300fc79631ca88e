//! Shows a progress bar on the terminal once work has taken more than half a second.
//!
//! The work updates the counters in this module, and a separate thread reads them to redraw the
//! bar.

use std::{
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use satdoku::Batch;

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

pub static BYTES_READ: AtomicU64 = AtomicU64::new(0);
pub static PUZZLES_READ: AtomicU64 = AtomicU64::new(0);
pub static PUZZLES_DONE: AtomicU64 = AtomicU64::new(0);

/// The bar, while it is on the screen. Whoever writes to the terminal holds this lock.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How much there is to do.
#[derive(Clone, Copy)]
pub enum Extent {
    Unknown,
    Bytes(u64),
    Puzzles(u64),
}

/// Runs `work`, showing progress if it takes a while.
pub fn during<T>(extent: Extent, batch: Option<&Batch>, work: impl FnOnce() -> T) -> T {
    let (finished, is_finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let start = Instant::now();
            while is_finished.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Timeout) {
                if start.elapsed() >= DELAY {
                    draw(extent, batch.map_or(0, Batch::solutions_counted), start.elapsed());
                }
            }
            hide();
        });
        let _finished = finished;
        work()
    })
}

fn draw(extent: Extent, solutions: u64, elapsed: Duration) {
    const STEPS: u64 = 1_000;
    let done = PUZZLES_DONE.load(Relaxed);
    let fraction = match extent {
        Extent::Unknown => None,
        Extent::Puzzles(total) => Some(done as f64 / total as f64),
        // Reading runs ahead of solving, by a whole file if that is short.
        Extent::Bytes(total) => Some(
            BYTES_READ.load(Relaxed) as f64 / total as f64 * done as f64
                / PUZZLES_READ.load(Relaxed) as f64,
        ),
    };
    let message = match (done, solutions) {
        (0, 0) => "working".to_owned(),
        (_, 0) => format!("{} puzzles so far", HumanCount(done)),
        _ => format!("counting: {} solutions so far", HumanCount(solutions)),
    };
    let mut bar = bar();
    let bar = bar.get_or_insert_with(|| {
        let share = if fraction.is_some() { "[{bar:24}] {percent}%  " } else { "" };
        let template = &["{spinner} ", share, "{msg}  {elapsed}"].concat();
        let style = ProgressStyle::with_template(template)
            .expect("the template is valid")
            .progress_chars("=> ");
        ProgressBar::new(STEPS).with_style(style).with_elapsed(elapsed)
    });
    bar.set_position((fraction.unwrap_or(0.0) * STEPS as f64) as u64);
    bar.set_message(message);
    bar.tick();
}

/// Hides the bar while `write` runs, so that the two do not garble each other on the terminal.
pub fn around(write: impl FnOnce()) {
    match &*bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub fn hide() {
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
}
