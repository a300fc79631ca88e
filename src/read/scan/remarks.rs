//! Keeps the titles and comments that could name a variant, and tells which puzzles they are about.
//!
//! The last line of words before a puzzle is its title, and holds until the next such line. A line
//! above a title, or a title over several puzzles, heads a section. It holds for the rest of the
//! input, or until a line announces classic puzzles.

use std::collections::VecDeque;

use crate::{
    format::{Draft, ReadError, prose, quoted},
    puzzle::{GridName, rule::vocabulary::words_of},
};

/// How many suspect lines are kept at a time. One is enough to withhold a verdict.
const MOST_KEPT: usize = 16;

#[derive(Default)]
pub struct Remarks {
    /// The lines that no record has followed yet, each with its number.
    pending: VecDeque<(u64, Remark)>,
    section: Vec<String>,
    title: Option<String>,
    /// How many puzzles have stood under the title.
    under_title: usize,
    /// The numbers of the pending lines that name a grid of a board, as "Top left" does.
    places: VecDeque<(u64, GridName)>,
}

/// What stands above one record.
pub struct Headings {
    /// The lines that could name a variant.
    suspects: Vec<String>,
    /// The grid of a board that its own title names.
    pub place: Option<GridName>,
}

impl Headings {
    pub fn tell(&self, record: &mut Draft) {
        for text in &self.suspects {
            record.weigh_remark(text);
        }
    }

    pub fn speak_of_samurai(&self) -> bool {
        self.suspects.iter().any(|text| prose::speaks_of_samurai(text))
    }
}

enum Remark {
    Suspect(String),
    Classic,
    Other,
}

impl Remarks {
    pub fn add(&mut self, number: u64, line: &str) {
        const LONGEST: usize = 2_000;
        let text = line.trim_matches(|c: char| c.is_whitespace() || "#%/=*".contains(c));
        let text = match text.char_indices().nth(LONGEST) {
            Some((end, _)) => &text[..end],
            None => text,
        };
        let remark = if prose::is_suspect(text) {
            Remark::Suspect(text.to_owned())
        } else if text.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("classic")) {
            Remark::Classic
        } else {
            Remark::Other
        };
        self.pending.push_back((number, remark));
        if text.len() <= 40
            && let Some(place) = GridName::in_title(&words_of(text))
        {
            self.places.push_back((number, place));
        }
    }

    /// Takes back a line that has turned out to be the header of a table.
    pub fn withdraw(&mut self, number: u64) {
        if let Some(position) = self.pending.iter().rposition(|(own, _)| *own == number) {
            self.pending.remove(position);
        }
    }

    /// Takes back the lines since the one with this number.
    pub fn withdraw_after(&mut self, number: u64) {
        self.pending.retain(|(own, _)| *own <= number);
    }

    /// Whether there is nothing to tell any record.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pending.is_empty() && self.section.is_empty() && self.title.is_none()
    }

    /// What stands above the next record of the input, which starts at this line.
    pub fn above(&mut self, line: u64) -> Headings {
        while self.pending.front().is_some_and(|(number, _)| *number < line) {
            self.take_next();
        }
        self.under_title += 1;
        let earlier = self.places.partition_point(|(number, _)| *number < line);
        let place = self.places.drain(..earlier).next_back().map(|(_, place)| place);
        Headings { suspects: self.section.iter().chain(&self.title).cloned().collect(), place }
    }

    fn take_next(&mut self) {
        let Some((_, remark)) = self.pending.pop_front() else { return };
        if let Some(title) = self.title.take()
            && self.under_title != 1
            && self.section.len() < MOST_KEPT
        {
            self.section.push(title);
        }
        self.under_title = 0;
        match remark {
            Remark::Suspect(text) => self.title = Some(text),
            Remark::Classic => self.section.clear(),
            Remark::Other => {}
        }
    }

    /// Tells the only puzzle of an input what stands below it.
    pub fn apply_below(&mut self, record: &mut Draft) {
        for (_, remark) in self.pending.drain(..) {
            if let Remark::Suspect(text) = remark {
                record.weigh_remark(&text);
            }
        }
    }

    /// The error for a suspect line below the last of several puzzles, which have had their
    /// answers.
    pub fn stray(&mut self) -> Option<ReadError> {
        for (number, remark) in self.pending.drain(..) {
            let Remark::Suspect(text) = remark else { continue };
            let problem = format!(
                "{} may state a rule for the puzzles above, which were read without it",
                quoted(&text)
            );
            return Some(ReadError::of_record(number, problem));
        }
        None
    }
}
