//! The result of `solve --all`.
//!
//! There may be too many solutions to hold in memory, so each is printed as it is found. [`Listed`]
//! is only the summary at the end.

use serde::Serialize;

use crate::{
    puzzle::{Grid, Puzzle, Verdict},
    report::{
        Format, Status,
        gist::Gist,
        json::{self, End},
        page::Page,
    },
    sat::Stop,
    solve::Solutions,
};

/// How a list of solutions ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// How many solutions there are.
    pub verdict: Verdict,
    /// How many were listed.
    pub count: u64,
    /// Whether that is all of them.
    pub complete: bool,
    /// Why the list stopped, unless it is complete or reached the limit on solutions.
    #[serde(skip)]
    pub stop: Option<Stop>,
}

impl Listed {
    pub(crate) const COLUMNS: &str = "solutions verdict count complete";

    /// Hands each solution to `take`, up to the limit.
    pub fn new(
        mut solutions: Solutions<'_>,
        limit: Option<u64>,
        mut take: impl FnMut(Grid),
    ) -> Self {
        let mut count = 0;
        // One more than the limit is sought, to tell whether the limit cut anything off.
        let has_more = loop {
            match solutions.next().transpose() {
                Ok(Some(solution)) if Some(count) != limit => take(solution),
                other => break other.map(|next| next.is_some()),
            }
            count += 1;
        };
        let verdict = match (count, &has_more) {
            (2.., _) | (1, Ok(true)) => Verdict::Multiple,
            (1, Ok(false)) => Verdict::Unique,
            (0, Ok(false)) => Verdict::None,
            _ => Verdict::Unknown,
        };
        Self { verdict, count, complete: has_more == Ok(false), stop: has_more.err() }
    }
}

impl Page<'_> {
    /// Prints a puzzle's solutions as they are found. The entry is written in three parts: the
    /// fields before the list, the list itself, and the fields that are known only after it.
    pub fn list(&mut self, puzzle: &Puzzle, solutions: Solutions<'_>, limit: Option<u64>) {
        if solutions.is_too_large() {
            return self.too_large();
        }
        let (opening, separator, closing) = match self.format() {
            Format::Json => {
                self.json(Some(puzzle), serde_json::json!({ "solutions": [] }), &[]);
                self.out.truncate(self.out.len() - "]}".len());
                ("", ",", "]")
            }
            Format::Csv => {
                self.open_row(Some(puzzle));
                (",\"", " ", "\"")
            }
            Format::Array => ("[", ",\n\n ", "]\n"),
            Format::Line | Format::Link | Format::Fpuzzles => ("", "", ""),
            _ => ("", "\n", ""),
        };
        self.out.extend(opening.bytes());
        let mut before = "";
        let stated = self
            .record
            .filter(|record| record.is_partial())
            .and_then(|record| record.stated_solution()?.ok());
        let mut has_stated = false;
        let listed = Listed::new(solutions, limit, |solution| {
            has_stated |= stated.as_ref() == Some(&solution);
            self.out.extend(std::mem::replace(&mut before, separator).bytes());
            match self.format() {
                Format::Json => json::write(&mut self.out, &solution),
                Format::Csv => solution.write_line(self.symbols, &mut self.out),
                Format::Array => self.out.extend(solution.to_array().replace('\n', "\n ").bytes()),
                _ => self.grid(puzzle, &solution),
            }
            self.send();
        });
        self.out.extend(closing.bytes());
        let Listed { verdict, count, complete, .. } = listed;

        self.count_verdict(verdict);
        self.raise(Status::unless_solvable(verdict));
        match (&listed.stop, verdict) {
            (Some(stop), _) => self.stopped(stop, &format!("with {count} found so far")),
            _ if !complete => {
                self.warn(&format!("stopped at --limit {count}; there are more solutions"))
            }
            (_, Verdict::None) => self.note_no_solution(puzzle),
            _ => {}
        }
        let gist = if has_stated && verdict == Verdict::Unique {
            Gist::StatedSolution
        } else {
            Gist::Verdict(verdict)
        };
        self.qualify(gist, false);
        match self.format() {
            Format::Json => {
                // These fields go on in the object that is still open.
                let brace = self.out.len();
                let warnings = &self.warnings;
                if self.is_partial() {
                    json::write(&mut self.out, &End { result: gist.fields(listed), warnings });
                } else {
                    json::write(&mut self.out, &End { result: listed, warnings });
                }
                self.out[brace] = b',';
                self.out.push(b'\n');
            }
            Format::Csv => self.close_row(
                vec![verdict.to_string(), count.to_string(), complete.to_string()],
                1,
                String::new(),
                gist,
            ),
            _ if count > 0 => {}
            // The empty list stands in for a grid already.
            Format::Array => self.totals.is_lossy = true,
            _ => self.no_grid(verdict.name()),
        }
    }
}
