//! Reads a DIMACS CNF file that somebody else wrote, so that it can be audited.
//!
//! Text goes in, and the clauses come out as written, each with its line number so that a report
//! can point at it. Small mistakes of format, such as a wrong header, become warnings instead of
//! errors.

use smallvec::SmallVec;

use super::{Deadline, Stop, dimacs::DecodeError};

/// A clause as it stands in a file.
#[derive(Clone, Debug)]
pub struct Written {
    /// The line on which the clause starts, counted from 1.
    pub line: usize,
    /// A large grid has millions of clauses, nearly all of two literals.
    pub literals: SmallVec<[i64; 2]>,
}

/// Why a file was not read.
#[derive(Debug)]
pub enum Unread {
    Damaged(DecodeError),
    /// This line shows that the file is a solver's output, and not a formula.
    SolverOutput {
        line: usize,
    },
    Stopped(Stop),
}

impl From<Stop> for Unread {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

fn damaged(line: usize, problem: impl Into<String>) -> Unread {
    Unread::Damaged(DecodeError { line: Some(line), problem: problem.into() })
}

/// What is noticed while the clauses are read.
#[derive(Default)]
struct Reader {
    clauses: Vec<Written>,
    /// The clause that has not reached its 0.
    open: Option<Written>,
    word_count: usize,
    /// The first line with a number such as `012`.
    glued: Option<usize>,
    lines_with_literals: usize,
    /// The lines that leave a clause open.
    unended: Vec<usize>,
}

impl Reader {
    fn add_line(&mut self, line: usize, content: &str, deadline: &Deadline) -> Result<(), Unread> {
        for word in content.split_whitespace() {
            deadline.check_at(self.word_count)?;
            self.word_count += 1;
            let Ok(literal) = word.parse::<i32>() else {
                let shown: String = word.chars().take(30).collect();
                return Err(damaged(line, format!("expected a literal, found {shown:?}")));
            };
            let clause =
                self.open.get_or_insert_with(|| Written { line, literals: SmallVec::new() });
            if literal == 0 {
                self.clauses.extend(self.open.take());
                continue;
            }
            clause.literals.push(literal.into());
            if word.starts_with('0') {
                self.glued.get_or_insert(line);
            }
        }
        self.lines_with_literals += 1;
        if self.open.is_some() {
            self.unended.push(line);
        }
        Ok(())
    }

    /// Refuses a file in which one clause runs over most lines. Its author left out the 0s, and no
    /// solver would see the clauses that were meant.
    fn refuse_missing_zeros(&self) -> Result<(), Unread> {
        let is_most = |lines: usize| lines > 2 && 2 * lines > self.lines_with_literals;
        if !is_most(self.unended.len()) {
            return Ok(());
        }
        let starts = self.clauses.iter().chain(&self.open).map(|clause| clause.line);
        let ends = starts.clone().skip(1).chain([usize::MAX]);
        let unended_before = |line: usize| self.unended.partition_point(|&unended| unended < line);
        for (start, end) in starts.zip(ends) {
            if is_most(unended_before(end) - unended_before(start)) {
                return Err(damaged(
                    start,
                    "the lines from here on do not end in 0, so they make one clause; \
                     put \" 0\" after each clause",
                ));
            }
        }
        Ok(())
    }
}

#[derive(Debug, Default)]
pub struct Listing {
    pub clauses: Vec<Written>,
    /// Mistakes of format, for which a strict solver might refuse the file.
    pub warnings: Vec<String>,
}

impl Listing {
    /// Parses a file. A clause ends at its 0, so it may span lines or share one. The header is
    /// checked against the clauses, but not relied on.
    pub fn read(text: &str, deadline: &Deadline) -> Result<Self, Unread> {
        let mut reader = Reader::default();
        let mut header = None;
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut lines = (1..).zip(text.split(line_end).map(str::trim));
        for (line, content) in lines.by_ref() {
            deadline.check_at(line)?;
            let mut words = content.split_whitespace();
            match words.next() {
                None => {}
                Some(word) if word.starts_with(['c', 'C']) => {}
                Some("%") if content == "%" => break,
                Some("p" | "P") if header.is_none() => {
                    header = Some((line, Vec::from_iter(words).join(" ")))
                }
                Some("s" | "v" | "SAT" | "UNSAT") => return Err(Unread::SolverOutput { line }),
                Some(_) => reader.add_line(line, content, deadline)?,
            }
        }
        // Files from the SATLIB benchmark collection end with a % and a stray 0, so that much is
        // allowed.
        if let Some((line, _)) = lines.find(|(_, content)| !matches!(*content, "" | "0")) {
            return Err(damaged(line, "there is more after the % that ends the formula"));
        }
        reader.refuse_missing_zeros()?;

        let mut listing = Self { clauses: reader.clauses, warnings: Vec::new() };
        if let Some(line) = reader.glued {
            listing.warnings.push(format!(
                "line {line}: a number starts with 0; was a line end lost after a clause?"
            ));
        }
        // A header that counts a clause for each line shows that none was meant to run on.
        let count = reader.lines_with_literals.to_string();
        let counts_lines =
            header.as_ref().is_some_and(|(_, figures)| figures.split(' ').nth(2) == Some(&count));
        if let Some(line) = reader.unended.first()
            && counts_lines
            && listing.clauses.len() + usize::from(reader.open.is_some())
                < reader.lines_with_literals
        {
            listing.warnings.push(format!(
                "line {line}: there is no 0, so the clause runs on into the next line"
            ));
        }
        if let Some(last) = reader.open {
            listing.warnings.push(format!("line {}: the last clause has no 0", last.line));
            listing.clauses.push(last);
        }
        listing.check_header(header);
        if listing.clauses.is_empty() {
            return Err(Unread::Damaged(DecodeError {
                line: None,
                problem: "there are no clauses".to_owned(),
            }));
        }
        Ok(listing)
    }

    fn check_header(&mut self, header: Option<(usize, String)>) {
        let highest = self
            .clauses
            .iter()
            .flat_map(|clause| &clause.literals)
            .map(|literal| literal.abs())
            .max()
            .unwrap_or(0);
        let right = format!("\"p cnf {highest} {}\"", self.clauses.len());
        let Some((line, figures)) = header else {
            self.warnings.push(format!("the header {right} is missing"));
            return;
        };
        let fits = match figures.split(' ').collect::<Vec<_>>()[..] {
            ["cnf", variables, clauses] => {
                variables.parse().is_ok_and(|count: i64| count >= highest)
                    && clauses.parse() == Ok(self.clauses.len())
            }
            _ => false,
        };
        if !fits {
            self.warnings.push(format!("line {line}: the header should be {right}"));
        }
        // The first variable of a grid that is numbered from 0 ends every clause that it is in.
        let is_cube = |count: i64| (4..=64).any(|size| size * size * size == count);
        if !fits && is_cube(highest + 1) {
            let slip =
                "the variables may be numbered from 0, but 0 only ends a clause: add 1 to each";
            self.warnings.push(slip.to_owned());
        }
    }
}
