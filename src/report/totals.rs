//! Adds up the results of a run, for the summary line and the exit status.
//!
//! Each job counts in its own [`Totals`], and the printer merges them in the order of the input.

use crate::{draw::counted, puzzle::Verdict};

/// How a command turned out, from best to worst. Over many puzzles, the worst status counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The answer is the one hoped for, such as "unique" from `check`.
    #[default]
    Success,
    /// The answer is negative, such as "no solution".
    Negative,
    /// There is no whole answer: time ran out, or the puzzle was read only in part.
    Incomplete,
    /// There was an error, such as input that could not be read.
    Failed,
}

impl Status {
    /// The number with which the command exits.
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Failed => 2,
            Self::Incomplete => 3,
        }
    }

    /// The status of a question that hopes for a unique puzzle.
    #[inline]
    pub fn unless_unique(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique => Self::Success,
            Verdict::Multiple | Verdict::None => Self::Negative,
            Verdict::Unknown => Self::Incomplete,
        }
    }

    #[inline]
    pub(super) fn unless_solvable(verdict: Verdict) -> Self {
        if verdict == Verdict::Multiple { Self::Success } else { Self::unless_unique(verdict) }
    }
}

/// The totals of a run, or of its part so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    /// The greatest status of any result.
    pub status: Status,
    /// How many records have been answered.
    pub records: u64,
    /// How many records have been read, including those not yet answered.
    pub read: u64,
    /// Whether some input could not be read to its end.
    pub(super) is_cut_short: bool,
    /// Whether the results lack something that the input had, and so cannot stand in for it.
    pub is_lossy: bool,
    /// Whether the run ended at a failure. Later results are dropped, so the output does not depend
    /// on how far other threads had got.
    pub is_stopped: bool,
    pub(super) has_undecodable_text: bool,
    pub(super) invalid: u64,
    /// How many results hold only by the rules that were applied.
    pub partial: u64,
    /// How many of several grids `forced` left unfinished, and whether a higher level exists.
    pub(super) left_open: u64,
    pub(super) could_force_more: bool,
    /// How many puzzles repeat another, if that was the question.
    pub(super) repeats: Option<u64>,
    pub(super) stated_solutions: u64,
    pub(super) wrong_solutions: u64,
    pub(super) verdicts: [u64; Verdict::ALL.len()],
    /// How many puzzles the kernel answered, if the run ends with a summary.
    pub(super) by_kernel: Option<u64>,
}

impl Totals {
    pub(super) fn add(&mut self, other: &Self) {
        self.status = self.status.max(other.status);
        self.records += other.records;
        self.invalid += other.invalid;
        self.partial += other.partial;
        self.left_open += other.left_open;
        self.repeats = other.repeats.map(|more| more + self.repeats.unwrap_or(0)).or(self.repeats);
        self.could_force_more |= other.could_force_more;
        self.stated_solutions += other.stated_solutions;
        self.wrong_solutions += other.wrong_solutions;
        self.is_cut_short |= other.is_cut_short;
        self.is_lossy |= other.is_lossy;
        self.is_stopped |= other.is_stopped;
        self.has_undecodable_text |= other.has_undecodable_text;
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(mine, theirs)| *mine += theirs);
    }

    /// Whether the results are too incomplete to replace an earlier file.
    pub fn is_broken(&self) -> bool {
        self.is_cut_short || self.invalid == self.records
    }

    /// A closing line such as `3 puzzles: 2 unique, 1 invalid (engine: kernel)`. There is one after
    /// `duplicates`, after solving, checking or counting several puzzles, and when `forced` leaves
    /// cells open in a run of several.
    pub fn summary(&self) -> Option<String> {
        if let Some(repeats) = self.repeats {
            return Some(format!(
                "{}: {}",
                counted(self.records as usize, "puzzle"),
                counted(repeats as usize, "duplicate")
            ));
        }
        if self.left_open > 0 {
            let advice = if self.could_force_more {
                "; --by exact goes further"
            } else {
                ", which differ between solutions"
            };
            return Some(format!(
                "{} puzzles: {} with cells left open{advice}",
                self.records, self.left_open
            ));
        }
        let by_kernel = self.by_kernel.filter(|_| self.records > 1)?;
        let counts =
            self.verdicts.into_iter().zip(Verdict::ALL.iter().map(|verdict| verdict.name()));
        let counts = counts.chain([(self.invalid, "invalid")]).filter(|&(count, _)| count > 0);
        let counts: Vec<String> = counts.map(|(count, name)| format!("{count} {name}")).collect();
        let mut text = format!(
            "{} puzzles{}",
            self.records,
            if self.is_cut_short { " before an error" } else { "" }
        );
        if !counts.is_empty() {
            text += &format!(": {}", counts.join(", "));
        }
        if self.stated_solutions > 0 {
            text += &format!(
                "; {} of {} stated solutions wrong",
                self.wrong_solutions, self.stated_solutions
            );
        }
        Some(match (by_kernel, self.records - self.invalid - by_kernel) {
            (0, _) => text + " (engine: sat)",
            (_, 0) => text + " (engine: kernel)",
            (kernel, sat) => format!("{text} (engine: kernel for {kernel}, sat for {sat})"),
        })
    }
}
