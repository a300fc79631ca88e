//! The text that SAT solvers read and write.

use std::io::{self, Write};

/// Writes the line `p cnf VARIABLES CLAUSES`.
pub fn write_header(out: &mut impl Write, variables: i64, clauses: usize) -> io::Result<()> {
    writeln!(out, "p cnf {variables} {clauses}")
}

/// Writes a clause on a line of its own.
pub fn write_clause(out: &mut impl Write, lits: impl IntoIterator<Item = i64>) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for lit in lits {
        out.write_all(digits.format(lit).as_bytes())?;
        out.write_all(b" ")?;
    }
    out.write_all(b"0\n")
}

/// Writes a comment that no solver can take for anything else.
///
/// Some read comments into a short buffer, some search the whole file for
/// `p cnf`, and model counters take `c ind` for a list of variables.
pub fn write_comment(out: &mut impl Write, text: &str) -> io::Result<()> {
    const MAX_LENGTH: usize = 76;
    let printable = text.chars().map(|c| if c.is_ascii_graphic() { c } else { ' ' });
    let mut text = printable.collect::<String>().trim().replace("p cnf", "p_cnf");
    if text.starts_with("ind") {
        text.insert_str(0, "- ");
    }
    if text.len() > MAX_LENGTH {
        text.replace_range(MAX_LENGTH - 3.., "...");
    }
    writeln!(out, "c {text}")
}

/// What a solver reported.
#[derive(Debug, PartialEq, Eq)]
pub enum Report {
    /// The literals that are true.
    Satisfiable(Vec<i64>),
    Unsatisfiable,
    Unknown,
}

/// Why a solver's output does not describe a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{problem}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct DecodeError {
    pub(crate) line: Option<usize>,
    pub(crate) problem: String,
}

impl DecodeError {
    /// The line of the output, from 1, unless the fault is with the whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// Reads competition output (`s` and `v` lines) or MiniSat's result file.
pub fn read_report(text: &str) -> Result<Report, DecodeError> {
    let mut report = None;
    let mut model_ended = false;
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let bad = |problem: String| DecodeError { line: Some(number), problem };
        let words: Vec<&str> = line.split_whitespace().collect();
        let status = match words[..] {
            [] | ["c", ..] => continue,
            ["s", "SATISFIABLE"] | ["SAT" | "SATISFIABLE"] => Some(Report::Satisfiable(Vec::new())),
            ["s", "UNSATISFIABLE"] | ["UNSAT" | "UNSATISFIABLE"] => Some(Report::Unsatisfiable),
            ["s", "UNKNOWN" | "INDETERMINATE"] | ["INDET" | "INDETERMINATE"] => Some(Report::Unknown),
            ["p", "cnf", ..] => return Err(bad("this is a formula; give it to a SAT solver first".to_owned())),
            _ => None,
        };
        match (status, &mut report) {
            (Some(_), Some(_)) => return Err(bad("a second answer: decode one at a time".to_owned())),
            (Some(status), None) => report = Some(status),
            (None, Some(Report::Satisfiable(lits))) => {
                for word in words.strip_prefix(&["v"]).unwrap_or(&words) {
                    match word.parse() {
                        Err(_) => return Err(bad(format!("expected a literal, found {:?}", shorten(word)))),
                        Ok(_) if model_ended => return Err(bad("literals after the closing 0".to_owned())),
                        Ok(0) => model_ended = true,
                        Ok(lit) => lits.push(lit),
                    }
                }
            }
            (None, _) => {
                let hint = "MiniSat writes its model to a file: minisat FORMULA RESULT";
                return Err(bad(format!("expected \"s SATISFIABLE\" or \"SAT\", found {:?} ({hint})", shorten(line))));
            }
        }
    }
    let bad = |problem: &str| Err(DecodeError { line: None, problem: problem.to_owned() });
    match report {
        None => bad("no answer found: expected a line such as \"s SATISFIABLE\" or \"SAT\""),
        Some(Report::Satisfiable(lits)) if lits.is_empty() => bad("the solver says satisfiable, but gives no model"),
        Some(Report::Satisfiable(_)) if !model_ended => bad("the model is cut off: it does not end in 0"),
        Some(report) => Ok(report),
    }
}

fn shorten(text: &str) -> String {
    text.chars().take(30).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_cannot_pass_for_anything_else() {
        let mut out = Vec::new();
        for text in ["ind 1 2", "a\np cnf 1 1", &"é1".repeat(90)] {
            write_comment(&mut out, text).unwrap();
        }
        let out = String::from_utf8(out).unwrap();
        assert_eq!(out.lines().take(2).collect::<Vec<_>>(), ["c - ind 1 2", "c a p_cnf 1 1"]);
        assert_eq!(out.lines().map(str::len).next_back(), Some(78));
    }

    #[test]
    fn both_dialects_are_read() {
        for text in ["c hi\ns SATISFIABLE\nv 1 -2\nv 3 0\nc bye", "SAT\r\n1 -2 3 0\r\n"] {
            assert_eq!(read_report(text), Ok(Report::Satisfiable(vec![1, -2, 3])));
        }
        assert_eq!(read_report("UNSAT\n"), Ok(Report::Unsatisfiable));
        assert_eq!(read_report("s UNKNOWN\n"), Ok(Report::Unknown));
    }

    #[test]
    fn damaged_reports_name_their_line() {
        let line = |text| read_report(text).unwrap_err().line;
        assert_eq!(line("s SATISFIABLE\nv 1 x 0"), Some(2));
        assert_eq!(line("SAT\n1 0\nSAT\n2 0"), Some(3));
        assert_eq!(line("s UNSATISFIABLE\nv 1 0"), Some(2));
        assert_eq!(line("s SATISFIABLE\nv 1 2"), None);
    }
}
