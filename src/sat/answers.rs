//! Reads what a SAT solver answers.
//!
//! The SAT competitions ask for a status line such as `s SATISFIABLE`, the model in lines that
//! start with `v`, and a `c` before anything else. Few solvers keep to all of that, so
//! [`read_reports`] accepts the common departures too.

use super::dimacs::DecodeError;

/// What a solver reported.
#[derive(Debug, PartialEq, Eq)]
pub enum Report {
    /// The literals that are true.
    Satisfiable(Vec<i64>),
    Unsatisfiable,
    Unknown,
}

/// Reads one answer, or the models of a solver that lists several. The list is never empty.
///
/// The status line may come before each model, after all the models, or not at all.
pub fn read_reports(text: &str) -> Result<Vec<Report>, DecodeError> {
    match read_unit_clauses(text) {
        Some(model) => Ok(vec![Report::Satisfiable(model)]),
        None => Transcript::read(text)?.finish(text.ends_with('\n')),
    }
}

/// Whether the solver says "satisfiable" and gives no model, as MiniSat does without a result file.
pub fn withholds_model(text: &str) -> bool {
    Transcript::read(text)
        .is_ok_and(|read| read.announced > 0 && read.models.is_empty() && read.lits.is_empty())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines()
}

/// What a status line says. The model of a satisfiable formula is still to come.
fn status(words: &[&str]) -> Option<Report> {
    match words {
        ["s", "SATISFIABLE"] | ["SAT" | "SATISFIABLE" | "sat"] => {
            Some(Report::Satisfiable(Vec::new()))
        }
        ["s", "UNSATISFIABLE"] | ["UNSAT" | "UNSATISFIABLE" | "unsat"] => {
            Some(Report::Unsatisfiable)
        }
        ["s", "UNKNOWN" | "INDETERMINATE"]
        | ["INDET" | "INDETERMINATE" | "UNKNOWN" | "unknown"] => Some(Report::Unknown),
        _ => None,
    }
}

/// A model that is written as a formula, with a unit clause on each line.
fn read_unit_clauses(text: &str) -> Option<Vec<i64>> {
    let mut model = Vec::new();
    for line in lines(text) {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [] | ["c", ..] | ["p", "cnf", ..] => {}
            [literal, "0"] => model.push(literal.parse().ok().filter(|&literal| literal != 0)?),
            _ if model.is_empty() && matches!(status(&words), Some(Report::Satisfiable(_))) => {}
            _ => return None,
        }
    }
    if model.is_empty() { None } else { Some(model) }
}

/// What has been read of a solver's output so far.
#[derive(Default)]
struct Transcript<'a> {
    models: Vec<Vec<i64>>,
    /// The literals of the model that has not reached its closing 0.
    lits: Vec<i64>,
    lines_in_model: usize,
    /// How many lines have said "satisfiable".
    announced: usize,
    /// The answer, if it is one without a model.
    no_model: Option<Report>,
    /// CaDiCaL says that it gave up only in a comment.
    has_unknown_comment: bool,
    /// The first line of talk before the answer that lacks a comment's `c`, with its number.
    chatter: Option<(usize, &'a str)>,
}

impl<'a> Transcript<'a> {
    fn read(text: &'a str) -> Result<Self, DecodeError> {
        let mut transcript = Self::default();
        for (number, line) in (1..).zip(lines(text)) {
            transcript
                .add_line(number, line)
                .map_err(|problem| DecodeError { line: Some(number), problem })?;
        }
        Ok(transcript)
    }

    fn has_begun(&self) -> bool {
        self.no_model.is_some()
            || self.announced > 0
            || !self.models.is_empty()
            || !self.lits.is_empty()
    }

    fn add_line(&mut self, number: usize, line: &'a str) -> Result<(), String> {
        // A list in Python's brackets is a model like any other.
        let spaced = line.replace(['[', ','], " ").replace(']', " 0 ");
        let words: Vec<&str> = spaced.split_whitespace().collect();
        if let Some(status) = status(&words) {
            return self.add_status(status);
        }
        match words[..] {
            ["c", "UNKNOWN"] => self.has_unknown_comment = true,
            [] | ["c", ..] => {}
            ["s", "SOLUTIONS", count] if count != self.models.len().to_string() => {
                return Err(format!(
                    "the solver counts {} solutions, and lists {}",
                    shorten(count),
                    self.models.len()
                ));
            }
            ["s", "SOLUTIONS", "0"] => self.add_status(Report::Unsatisfiable)?,
            ["s", "SOLUTIONS", _] => {}
            ["s", ..] => return Err(no_status(line)),
            ["p", "cnf", ..] => {
                return Err("this is a formula; give it to a SAT solver first".to_owned());
            }
            ["v", ref literals @ ..] => self.add_literals(literals)?,
            // MiniSat prints all its statistics bare, and Glucose a line or two.
            [first, ..] if !self.has_begun() && first.parse::<i64>().is_err() => {
                self.chatter.get_or_insert((number, line));
            }
            _ => self.add_literals(&words)?,
        }
        Ok(())
    }

    fn add_status(&mut self, status: Report) -> Result<(), String> {
        match status {
            Report::Satisfiable(_)
                if self.no_model.is_none() && self.announced <= self.models.len() =>
            {
                self.announced += 1;
            }
            _ if !self.has_begun() => self.no_model = Some(status),
            _ => return Err("a second answer: decode one at a time".to_owned()),
        }
        Ok(())
    }

    fn add_literals(&mut self, words: &[&str]) -> Result<(), String> {
        self.lines_in_model += 1;
        for word in words {
            let literal = word
                .parse()
                .map_err(|_| format!("expected a literal, found {:?}", shorten(word)))?;
            if self.no_model.is_some() {
                return Err("a model, though the solver has none".to_owned());
            }
            if (1..=self.models.len()).contains(&self.announced) {
                return Err("literals after the closing 0".to_owned());
            }
            if literal != 0 {
                self.lits.push(literal);
            } else if !self.lits.is_empty() {
                self.models.push(std::mem::take(&mut self.lits));
                self.lines_in_model = 0;
            }
        }
        Ok(())
    }

    fn finish(self, ends_in_newline: bool) -> Result<Vec<Report>, DecodeError> {
        let bad = |problem: &str| Err(DecodeError { line: None, problem: problem.to_owned() });
        if let Some(report) = self.no_model {
            return Ok(vec![report]);
        }
        if !self.lits.is_empty() {
            // Z3 writes its model on one line, with no closing 0. The final newline shows that it
            // was not cut off.
            let is_whole = self.announced == 1
                && self.models.is_empty()
                && self.lines_in_model == 1
                && ends_in_newline;
            if is_whole {
                return Ok(vec![Report::Satisfiable(self.lits)]);
            }
            return bad("the model is cut off: it does not end in 0");
        }
        if self.announced > self.models.len() {
            return bad(
                "the solver says satisfiable, but gives no model (MiniSat and Glucose write it to \
                 a file: minisat FORMULA RESULT)",
            );
        }
        if !self.models.is_empty() {
            return Ok(self.models.into_iter().map(Report::Satisfiable).collect());
        }
        if self.has_unknown_comment {
            return Ok(vec![Report::Unknown]);
        }
        match self.chatter {
            Some((number, line)) => {
                Err(DecodeError { line: Some(number), problem: no_status(line) })
            }
            None => bad("no answer found: expected a line such as \"s SATISFIABLE\" or \"SAT\""),
        }
    }
}

fn no_status(line: &str) -> String {
    format!("expected \"s SATISFIABLE\" or \"SAT\", found {:?}", shorten(line))
}

fn shorten(text: &str) -> String {
    text.chars().take(30).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_dialect_is_read() {
        for text in [
            "c hi\ns SATISFIABLE\nv 1 -2\nv 3 0\nc bye",
            "SAT\r\n1 -2 3 0\r\n",
            "v 1 -2 3 0\ns SATISFIABLE",
            "sat\n1 -2 3\n",
            "[1, -2,\n 3]",
            "Memory used : 2 MB\nc UNKNOWN\ns SATISFIABLE\nv 1 -2 3 0",
            "p cnf 3 3\n1 0\n-2 0\n3 0\n",
            "1 0\nc why\n-2 0\n3 0",
            "SAT\n1 0\n-2 0\n3 0\n",
        ] {
            assert_eq!(read_reports(text), Ok(vec![Report::Satisfiable(vec![1, -2, 3])]), "{text}");
        }
        for text in [
            "UNSAT\n",
            "Solved by simplification\n\ns UNSATISFIABLE\n",
            "==[ Statistics ]==\nUNSATISFIABLE",
        ] {
            assert_eq!(read_reports(text), Ok(vec![Report::Unsatisfiable]), "{text}");
        }
        for text in [
            "s UNKNOWN\n",
            "c\nc UNKNOWN\nc exit 0\n",
            "INDET\n",
            "restarts : 9\n\nINDETERMINATE\n",
        ] {
            assert_eq!(read_reports(text), Ok(vec![Report::Unknown]), "{text}");
        }
    }

    #[test]
    fn damaged_reports_name_their_line() {
        let line = |text| read_reports(text).unwrap_err().line;
        assert_eq!(line("s SATISFIABLE\nv 1 x 0"), Some(2));
        assert_eq!(line("SAT\n1 0\nUNSAT"), Some(3));
        assert_eq!(line("SAT\n1 0\ns SOLUTIONS 2"), Some(3));
        assert_eq!(line("s UNSATISFIABLE\nv 1 0"), Some(2));
        assert_eq!(line("s SATISFIABLE\nv 1 2"), None);
        assert_eq!(line("c hi\nSegmentation fault\n"), Some(2));
        assert_eq!(line("v 1 2\nKilled\nv 3 0"), Some(2));
        assert_eq!(line("s OPTIMUM FOUND\nv 1 0"), Some(1));
        assert_eq!(line("p cnf 2 2\n1 0\n1 2 0\n"), Some(1));
    }
}
