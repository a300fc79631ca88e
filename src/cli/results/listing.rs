//! Prints the result of `solve --all`.
//!
//! There may be too many solutions to hold in memory, so each is printed as it is found. An entry
//! is thus written in three parts: the fields before the list, the list itself, and the fields that
//! are known only after it.

use satdoku::{Grid, Puzzle, Solutions, Stop, Verdict, report::Listed};
use serde_json::json;

use crate::cli::{
    print::{
        Format, Gist, Heading, Page,
        json::{self, End},
    },
    status::Status,
};

pub const LISTING: Heading = Heading::of(&["solutions", "verdict", "count", "complete"]);

/// What stands before a list of solutions, between two of them, and after it.
struct Punctuation {
    opening: &'static str,
    separator: &'static str,
    closing: &'static str,
}

impl Punctuation {
    fn of(format: Format) -> Self {
        let (opening, separator, closing) = match format {
            Format::Json => ("", ",", "]"),
            Format::Csv => (",\"", " ", "\""),
            Format::Array => ("[", ",\n\n ", "]\n"),
            Format::Line | Format::Link | Format::Fpuzzles => ("", "", ""),
            Format::Grid | Format::Candidates | Format::Rules | Format::Svg | Format::Html => {
                ("", "\n", "")
            }
        };
        Self { opening, separator, closing }
    }
}

impl Page<'_> {
    /// Prints a puzzle's solutions as they are found.
    pub fn list(&mut self, puzzle: &Puzzle, solutions: Solutions<'_>, limit: Option<u64>) {
        if solutions.is_too_large() {
            self.refuse_record(Stop::TooLarge);
            return;
        }
        let partial = self.record.filter(|record| record.is_partial());
        let stated = partial.and_then(|record| record.stated_solution()?.ok());
        let mut has_stated = false;

        let punctuation = Punctuation::of(self.format());
        self.open_list(puzzle);
        self.write(punctuation.opening);
        let mut before = "";
        let listed = Listed::new(solutions, limit, |solution| {
            has_stated |= stated.as_ref() == Some(&solution);
            self.write(before);
            before = punctuation.separator;
            self.list_item(puzzle, &solution);
            self.send();
        });
        self.write(punctuation.closing);

        self.remark_on_list(puzzle, &listed);
        let gist = if has_stated && listed.verdict == Verdict::Unique {
            Gist::StatedSolution
        } else {
            Gist::Verdict(listed.verdict)
        };
        self.qualify(gist, false);
        self.close_list(&listed, gist);
    }

    fn open_list(&mut self, puzzle: &Puzzle) {
        if self.format() == Format::Json {
            self.json(Some(puzzle), json!({ "solutions": [] }), &[]);
            self.out.truncate(self.out.len() - "]}".len());
        } else if self.format() == Format::Csv {
            self.open_row(Some(puzzle));
        }
    }

    fn list_item(&mut self, puzzle: &Puzzle, solution: &Grid) {
        match self.format() {
            Format::Json => json::write(&mut self.out, solution),
            Format::Csv => solution.write_line(self.symbols, &mut self.out),
            Format::Array => self.write(&solution.to_array().replace('\n', "\n ")),
            _ => self.grid(puzzle, solution),
        }
    }

    fn remark_on_list(&mut self, puzzle: &Puzzle, listed: &Listed) {
        let count = listed.count;
        self.count_verdict(listed.verdict);
        self.raise(Status::unless_solvable(listed.verdict));
        if let Some(stop) = &listed.stop {
            self.stopped(stop, &format!("with {count} found so far"));
        } else if !listed.complete {
            self.warn(&format!("stopped at --limit {count}; there are more solutions"));
        } else if listed.verdict == Verdict::None {
            self.note_no_solution(puzzle);
        }
    }

    fn close_list(&mut self, listed: &Listed, gist: Gist) {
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
            Format::Csv => {
                let Listed { verdict, count, complete, .. } = listed;
                let cells = vec![verdict.to_string(), count.to_string(), complete.to_string()];
                self.close_row(cells, 1, String::new(), gist);
            }
            // The empty list stands in for a grid already.
            Format::Array if listed.count == 0 => self.totals.is_lossy = true,
            _ if listed.count == 0 => self.no_grid(listed.verdict.name()),
            _ => {}
        }
    }
}
