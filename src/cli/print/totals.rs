//! Adds up the results of a run, for the summary line and the exit status.
//!
//! Each job counts in its own [`Totals`], and the printer merges them in the order of the input.

use satdoku::{Verdict, internal::counted, report::Grade};

use crate::cli::status::Status;

/// The totals of a run, or of its part so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The worst status of any result.
    pub status: Status,
    /// How many records have been answered.
    pub records: u64,
    /// How many records have been read, including those not yet answered.
    pub read: u64,
    /// Whether some input could not be read to its end.
    pub is_cut_short: bool,
    /// Whether the results lack something that the input had, and so cannot stand in for it.
    pub is_lossy: bool,
    /// Whether the run ended at a failure. Later results are dropped, so the output does not depend
    /// on how far other threads had got.
    pub is_stopped: bool,
    pub has_undecodable_text: bool,
    pub invalid: u64,
    /// How many results hold only by the rules that were applied.
    pub partial: u64,
    /// How many of several grids `forced` left unfinished.
    pub left_open: u64,
    /// Whether a higher level of `forced` exists.
    pub could_force_more: bool,
    /// How many puzzles repeat another, if that was the question.
    pub repeats: Option<u64>,
    pub scores: Scores,
    pub stated_solutions: u64,
    pub wrong_solutions: u64,
    pub verdicts: [u64; Verdict::ALL.len()],
    /// How many puzzles the kernel answered, if the run ends with a summary of verdicts.
    pub by_kernel: Option<u64>,
}

impl Totals {
    pub fn add(&mut self, other: &Self) {
        self.status = self.status.max(other.status);
        self.records += other.records;
        self.invalid += other.invalid;
        self.partial += other.partial;
        self.left_open += other.left_open;
        if let Some(more) = other.repeats {
            *self.repeats.get_or_insert(0) += more;
        }
        self.could_force_more |= other.could_force_more;
        self.scores.add(&other.scores);
        self.stated_solutions += other.stated_solutions;
        self.wrong_solutions += other.wrong_solutions;
        self.is_cut_short |= other.is_cut_short;
        self.is_lossy |= other.is_lossy;
        self.is_stopped |= other.is_stopped;
        self.has_undecodable_text |= other.has_undecodable_text;
        for (mine, theirs) in self.verdicts.iter_mut().zip(other.verdicts) {
            *mine += theirs;
        }
    }

    /// Whether the results are too incomplete to replace an earlier file.
    pub fn is_broken(&self) -> bool {
        self.is_cut_short || self.invalid == self.records
    }

    /// The closing line. There is one after `duplicates`, after solving, checking, counting or
    /// grading several puzzles, and when `forced` leaves cells open in a run of several.
    pub fn summary(&self) -> Option<String> {
        if let Some(repeats) = self.repeats {
            let puzzles = counted(self.records as usize, "puzzle");
            return Some(format!("{puzzles}: {}", counted(repeats as usize, "duplicate")));
        }
        if self.scores.attempts > 0 && self.records > 1 {
            return Some(self.scores.summary(self.records));
        }
        if self.left_open > 0 {
            let advice = if self.could_force_more {
                "; --by exact goes further"
            } else {
                ", which differ between solutions"
            };
            let Self { records, left_open, .. } = self;
            return Some(format!("{records} puzzles: {left_open} with cells left open{advice}"));
        }
        match self.by_kernel {
            Some(by_kernel) if self.records > 1 => Some(self.summary_of_verdicts(by_kernel)),
            _ => None,
        }
    }

    /// A line such as `3 puzzles: 2 unique, 1 invalid (engine: kernel)`.
    fn summary_of_verdicts(&self, by_kernel: u64) -> String {
        let mut text = format!("{} puzzles", self.records);
        if self.is_cut_short {
            text += " before an error";
        }
        let names = Verdict::ALL.iter().map(|verdict| verdict.name());
        let counts = self.verdicts.into_iter().zip(names).chain([(self.invalid, "invalid")]);
        let counts: Vec<String> = counts
            .filter(|&(count, _)| count > 0)
            .map(|(count, name)| format!("{count} {name}"))
            .collect();
        if !counts.is_empty() {
            text += &format!(": {}", counts.join(", "));
        }
        if self.stated_solutions > 0 {
            let Self { wrong_solutions, stated_solutions, .. } = self;
            text += &format!("; {wrong_solutions} of {stated_solutions} stated solutions wrong");
        }
        let by_sat = self.records - self.invalid - by_kernel;
        match (by_kernel, by_sat) {
            (0, _) => text + " (engine: sat)",
            (_, 0) => text + " (engine: kernel)",
            _ => format!("{text} (engine: kernel for {by_kernel}, sat for {by_sat})"),
        }
    }
}

/// The sums of the grades of some attempts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scores {
    attempts: u64,
    solved: u64,
    correct: u64,
    wrong: u64,
    empty: u64,
}

impl Scores {
    pub fn add_grade(&mut self, grade: &Grade) {
        self.add(&Self {
            attempts: 1,
            solved: grade.solved.into(),
            correct: grade.correct as u64,
            wrong: grade.wrong as u64,
            empty: grade.empty as u64,
        });
    }

    fn add(&mut self, other: &Self) {
        self.attempts += other.attempts;
        self.solved += other.solved;
        self.correct += other.correct;
        self.wrong += other.wrong;
        self.empty += other.empty;
    }

    fn summary(&self, records: u64) -> String {
        let Self { attempts, solved, correct, wrong, empty } = self;
        let ungraded = match records - attempts {
            0 => String::new(),
            count => format!(", {count} not graded"),
        };
        format!(
            "{records} attempts: {solved} solved{ungraded}; \
             cells: {correct} correct, {wrong} wrong, {empty} empty"
        )
    }
}
