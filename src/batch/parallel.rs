//! A map on several threads.

use std::{
    num::NonZeroUsize,
    panic::resume_unwind,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

/// The result of each job, in the order of the jobs. Each thread takes the next job as it falls idle.
pub fn map<Job: Sync, T: Send>(jobs: &[Job], threads: NonZeroUsize, work: impl Fn(&Job) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        numbers.map_while(|number| Some((number, work(jobs.get(number)?)))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        // If the system has no more threads to give, those that we have will do.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (1..threads.get().min(jobs.len())).map_while(spawn).collect();
        let mut results = worker();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(number, _)| number);
    results.into_iter().map(|(_, result)| result).collect()
}
