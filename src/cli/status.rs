//! Exit status, and the totals of a run.

use satdoku::Verdict;

pub const HELP: &str = "\
Each INPUT is a file, - for standard input (the default), or the puzzle itself.
Exit status: 0 success, 1 the answer is no, 2 bad usage or input, 3 out of time.";

/// Over many puzzles, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success,
    /// The command's question was answered with no.
    Negative,
    TimedOut,
    /// Bad usage, bad input or a failed write.
    Failed,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Failed => 2,
            Self::TimedOut => 3,
        }
    }

    /// The status of a command that wants a unique puzzle.
    #[inline]
    pub fn unless_unique(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique => Self::Success,
            Verdict::Multiple | Verdict::None => Self::Negative,
            Verdict::Unknown => Self::TimedOut,
        }
    }

    /// The status of a command that wants any solution.
    #[inline]
    pub fn unless_solvable(verdict: Verdict) -> Self {
        if verdict == Verdict::Multiple { Self::Success } else { Self::unless_unique(verdict) }
    }
}

const VERDICTS: [Verdict; 4] = [Verdict::Unique, Verdict::Multiple, Verdict::None, Verdict::Unknown];

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub status: Status,
    pub records: u64,
    pub invalid: u64,
    pub stated_solutions: u64,
    pub wrong_solutions: u64,
    /// Whether some input could not be read to its end.
    pub is_cut_short: bool,
    /// Whether the results lack something that a record had: its grid, its rules or its columns.
    pub is_lossy: bool,
    /// Whether later results are to be dropped, so that output does not depend on who was ahead.
    pub is_stopped: bool,
    verdicts: [u64; VERDICTS.len()],
}

impl Totals {
    #[inline]
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    #[inline]
    pub fn count(&mut self, verdict: Verdict) {
        self.verdicts[verdict as usize] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.raise(other.status);
        self.records += other.records;
        self.invalid += other.invalid;
        self.stated_solutions += other.stated_solutions;
        self.wrong_solutions += other.wrong_solutions;
        self.is_cut_short |= other.is_cut_short;
        self.is_lossy |= other.is_lossy;
        self.is_stopped |= other.is_stopped;
        self.verdicts.iter_mut().zip(other.verdicts).for_each(|(mine, theirs)| *mine += theirs);
    }

    /// `3 puzzles: 2 unique, 1 invalid (engine: kernel)`
    pub fn summary(&self, by_kernel: u64) -> String {
        let counts = VERDICTS.map(|verdict| (self.verdicts[verdict as usize], verdict.name()));
        let counts = counts.into_iter().chain([(self.invalid, "invalid")]).filter(|&(count, _)| count > 0);
        let counts: Vec<String> = counts.map(|(count, name)| format!("{count} {name}")).collect();
        let mut text = format!("{} puzzles", self.records);
        if self.is_cut_short {
            text += " before an error";
        }
        if !counts.is_empty() {
            text += &format!(": {}", counts.join(", "));
        }
        if self.stated_solutions > 0 {
            text += &format!("; {} of {} stated solutions wrong", self.wrong_solutions, self.stated_solutions);
        }
        match (by_kernel, self.records - self.invalid - by_kernel) {
            (0, _) => text + " (engine: sat)",
            (_, 0) => text + " (engine: kernel)",
            (kernel, sat) => format!("{text} (engine: kernel for {kernel}, sat for {sat})"),
        }
    }
}
