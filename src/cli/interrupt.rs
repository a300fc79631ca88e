//! Ending early without leaving anything that looks finished.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use crate::{progress, terminal};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Handles Ctrl-C. That costs a thread, so it is asked for only when there is something to tidy.
pub fn watch() {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        // Without the handler Ctrl-C still ends the program, only less neatly.
        let _ = ctrlc::set_handler(|| {
            progress::hide();
            terminal::note("interrupted: the results are incomplete");
            abort(INTERRUPTED)
        });
    });
}

pub fn remove_on_abort(draft: &Path) {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).push(draft.to_owned());
    watch();
}

pub fn abort(code: u8) -> ! {
    for draft in DRAFTS.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = std::fs::remove_file(draft);
    }
    std::process::exit(code.into())
}
