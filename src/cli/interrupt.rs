//! Cleans up when the program ends early, on Ctrl-C, another signal or a failed write.
//!
//! Output files are first written as temporary *drafts*, which are listed here. An early end
//! removes them, so that no partial result or temporary file is left behind.

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use crate::cli::{progress, terminal};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Locks the list of files and folders to remove on an early end. A signal handler waits until the
/// lock is released.
pub fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder that is removed on an early end too.
pub fn temporary_folder() -> std::io::Result<tempfile::TempDir> {
    watch();
    let mut drafts = drafts();
    let folder = tempfile::tempdir()?;
    drafts.push(folder.path().to_owned());
    Ok(folder)
}

/// Installs handlers for the signals that end a program. They need threads of their own, so this is
/// called only when there is something to clean up.
pub fn watch() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // This fails where the caller has chosen to ignore Ctrl-C, as a shell does for a job in the
        // background.
        let _ = ctrlc::try_set_handler(|| {
            progress::hide();
            terminal::note("interrupted: the results are incomplete");
            abort(INTERRUPTED)
        });
        #[cfg(unix)]
        watch_termination();
    });
}

#[cfg(unix)]
fn watch_termination() {
    use signal_hook::{
        consts::{SIGHUP, SIGTERM},
        iterator::Signals,
    };
    // `nohup` ignores SIGHUP, and a handler would undo that. If the system does not say which
    // signals are ignored, only SIGTERM is handled.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded =
        |signal: &i32| ignored.map_or(*signal == SIGTERM, |mask| mask >> (signal - 1) & 1 == 0);
    let Ok(mut signals) = Signals::new([SIGTERM, SIGHUP].into_iter().filter(is_heeded)) else {
        return;
    };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            progress::hide();
            let _held = remove_drafts();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Returns the lock, so that no new draft appears before the program has ended.
fn remove_drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    let drafts = drafts();
    for draft in drafts.iter() {
        let _ = std::fs::remove_file(draft).or_else(|_| std::fs::remove_dir_all(draft));
    }
    drafts
}

pub fn abort(code: u8) -> ! {
    let _held = remove_drafts();
    std::process::exit(code.into())
}
