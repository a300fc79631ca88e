//! Limits the messages about single records, so that a bad data set does not flood the terminal.

use satdoku::internal::counted;

use crate::cli::message::Message;

/// How many errors are shown, and how many other messages.
const SHOWN: usize = 5;

/// Shows the first few messages, and only counts the rest.
pub struct Ration {
    /// Whether the results repeat the warnings, so that those need not all be shown either.
    has_fields: bool,
    errors: usize,
    remarks: usize,
}

impl Ration {
    pub fn new(has_fields: bool) -> Self {
        Self { has_fields, errors: 0, remarks: 0 }
    }

    /// Removes the messages beyond the limit. If `ends_input`, the last one says why the input
    /// ended early, and stays.
    pub fn thin(&mut self, messages: &mut Vec<Message>, ends_input: bool) {
        let last = if ends_input { messages.pop() } else { None };
        messages.retain(|message| self.admits(message));
        messages.extend(last);
    }

    fn admits(&mut self, message: &Message) -> bool {
        if let Message::Error(_) = message {
            self.errors += 1;
            self.errors <= SHOWN
        } else if self.has_fields {
            self.remarks += 1;
            self.remarks <= SHOWN
        } else {
            true
        }
    }

    /// A note on how many were held back, if any were.
    pub fn count(&self) -> Option<Message> {
        let mut held = Vec::new();
        for (count, what) in [(self.errors, "more error"), (self.remarks, "more remark")] {
            if count > SHOWN {
                held.push(counted(count - SHOWN, what));
            }
        }
        if held.is_empty() {
            return None;
        }
        let held = held.join(" and ");
        let place = if self.has_fields { "the results hold" } else { "--format json lists" };
        Some(Message::Note(format!("{held} not shown; {place} every error and warning")))
    }
}
