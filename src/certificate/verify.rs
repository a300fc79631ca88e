//! Checks a certificate without running a SAT solver, and returns the claim that it proves.
//!
//! The claimed solutions are judged against the rules first. Unless the verdict is `multiple`, the
//! puzzle is then encoded again, and `formula.cnf` must hold exactly those clauses. Finally the
//! LRAT proof must refute them, and the DRAT proof must list the same lemmas.
//!
//! The folder may come from anyone. Its files are read a line at a time, with a limit on a line's
//! length, and the counts in the DIMACS header are never used to allocate memory.

use std::{
    fs,
    io::{self, BufRead, Read},
    path::Path,
};

use super::{
    CLAIM_FILE, CertificateError, Claim, DRAT_FILE, FORMULA_FILE, LRAT_FILE, claim::VERSION, lrat,
};
use crate::{
    encode::Meter,
    format::limits,
    puzzle::Verdict,
    sat::{Cnf, Deadline, MAX_LITERALS},
};

/// Checks the certificate in a folder, and returns what it proves.
///
/// The caller must still see that the claim's puzzle is the one meant.
///
/// # Errors
/// If the folder cannot be read, or the certificate is damaged or false.
pub fn verify(folder: impl AsRef<Path>) -> Result<Claim, CertificateError> {
    let folder = folder.as_ref();
    fs::read_dir(folder)
        .map_err(|cause| CertificateError::Io { path: folder.to_owned(), cause })?;
    let open = |name: &str| -> io::Result<Box<dyn BufRead>> {
        let path = folder.join(name);
        // Opening a named pipe would wait for a writer, and a device may never end.
        if !path.metadata()?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        Ok(Box::new(io::BufReader::new(fs::File::open(path)?)))
    };
    check(&Files { folder, open: &open })
}

/// Like [`verify`], for the names and contents of a certificate's files in memory.
///
/// # Errors
/// If the certificate is damaged or false.
pub fn verify_files(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
) -> Result<Claim, CertificateError> {
    let open = |name: &str| -> io::Result<Box<dyn BufRead>> {
        match files.iter().find(|(own_name, _)| own_name.as_ref() == name) {
            Some((_, content)) => Ok(Box::new(content.as_ref())),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    };
    check(&Files { folder: Path::new(""), open: &open })
}

/// A function that opens the file with a given name.
type Open<'a> = &'a dyn Fn(&str) -> io::Result<Box<dyn BufRead + 'a>>;

/// The files of a certificate, on disk or in memory.
struct Files<'a> {
    /// Where they are, for messages.
    folder: &'a Path,
    open: Open<'a>,
}

impl Files<'_> {
    /// Hands each line of a file to `take`, with its number. If `take` finds a problem, the
    /// certificate is rejected.
    fn each_line(
        &self,
        file: &'static str,
        mut take: impl FnMut(&str, usize) -> Result<(), String>,
    ) -> Result<(), CertificateError> {
        let failed = |cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound => rejected(file, "the file is missing"),
            io::ErrorKind::InvalidInput => rejected(file, "this is not a plain file"),
            io::ErrorKind::InvalidData => rejected(file, "the file is not text"),
            _ => CertificateError::Io { path: self.folder.join(file), cause },
        };
        let mut reader = (self.open)(file).map_err(failed)?;
        let mut line = String::new();
        for number in 1.. {
            line.clear();
            let mut limited = reader.by_ref().take(limits::DOCUMENT as u64 + 1);
            let length = limited.read_line(&mut line).map_err(failed)?;
            if length == 0 {
                break;
            }
            if length > limits::DOCUMENT {
                let problem = limits::exceeded(&format!("line {number}"), limits::DOCUMENT);
                return Err(rejected(file, problem));
            }
            let without_line_end = line.lines().next().unwrap_or_default();
            take(without_line_end, number).map_err(|problem| rejected(file, problem))?;
        }
        Ok(())
    }
}

fn rejected(file: &'static str, problem: impl ToString) -> CertificateError {
    CertificateError::Rejected { file, problem: problem.to_string() }
}

fn check(files: &Files<'_>) -> Result<Claim, CertificateError> {
    let (as_written, version) = read_claim(files)?;
    let claim = as_written.spelt_out(version);
    check_solutions(&claim).map_err(|problem| rejected(CLAIM_FILE, problem))?;
    if claim.verdict != Verdict::Multiple {
        let checker = check_formula(files, &as_written, version)?;
        let lemmas = check_lrat(files, checker)?;
        check_drat(files, &lemmas)?;
    }
    Ok(claim)
}

/// The claim as its file has it, and its format version.
fn read_claim(files: &Files<'_>) -> Result<(Claim, u64), CertificateError> {
    let mut text = String::new();
    files.each_line(CLAIM_FILE, |line, _| {
        text.extend([line, "\n"]);
        if text.len() > limits::DOCUMENT {
            return Err(limits::exceeded("the file", limits::DOCUMENT));
        }
        Ok(())
    })?;
    let version = Claim::version_of(&text).map_err(|error| rejected(CLAIM_FILE, error))?;
    let version = match version {
        None | Some(0) => return Err(rejected(CLAIM_FILE, "this is not a satdoku certificate")),
        Some(later) if later > VERSION => return Err(CertificateError::LaterVersion(later)),
        Some(version) => version,
    };
    let claim = Claim::from_json(&text).map_err(|problem| rejected(CLAIM_FILE, problem))?;
    Ok((claim, version))
}

/// Checks that the solutions obey the rules, and are as many as the verdict says.
fn check_solutions(claim: &Claim) -> Result<(), String> {
    for (index, solution) in claim.solutions.iter().enumerate() {
        let extra = claim.extra_digits.get(index).map_or(&[][..], Vec::as_slice);
        if let Err(violation) = claim.puzzle.judge_with(solution, extra) {
            return Err(format!("solution {} is wrong: {violation}", index + 1));
        }
    }
    match (claim.verdict, &claim.solutions[..]) {
        (Verdict::Multiple, [first, second]) if first == second => {
            Err("the two solutions are the same".to_owned())
        }
        (Verdict::None, []) | (Verdict::Unique, [_]) | (Verdict::Multiple, [_, _]) => Ok(()),
        (verdict, solutions) => {
            Err(format!("the verdict {verdict} does not go with {} solutions", solutions.len()))
        }
    }
}

/// Checks that the stored formula is the one that is made afresh from the claim, and returns a
/// proof checker that holds its clauses.
fn check_formula(
    files: &Files<'_>,
    claim: &Claim,
    version: u64,
) -> Result<lrat::Checker, CertificateError> {
    let mut stored = StoredFormula::default();
    files.each_line(FORMULA_FILE, |line, number| stored.add(line, number))?;
    // A formula past the usual limit is allowed if the file really is that large. There is no
    // deadline, so only this limit can stop the encoding.
    let limit = stored.clauses.len().saturating_mul(64).max(MAX_LITERALS);
    let meter = Meter::new(limit, &Deadline::default());
    let Ok(Some(formula)) = claim.formula(version, meter) else {
        return Err(rejected(FORMULA_FILE, "the file is far shorter than this puzzle's formula"));
    };
    stored.compare(formula.cnf()).map_err(|problem| rejected(FORMULA_FILE, problem))?;
    Ok(lrat::Checker::new(formula.cnf().var_count(), stored.clauses))
}

/// Checks that the LRAT proof refutes the checker's formula, and returns its lemmas.
fn check_lrat(
    files: &Files<'_>,
    mut checker: lrat::Checker,
) -> Result<Vec<Vec<i64>>, CertificateError> {
    files.each_line(LRAT_FILE, |line, number| {
        checker.add(line).map_err(|problem| format!("line {number}: {problem}"))
    })?;
    checker.finish().map_err(|problem| rejected(LRAT_FILE, problem))
}

/// Checks that the DRAT proof lists exactly these lemmas.
fn check_drat(files: &Files<'_>, lemmas: &[Vec<i64>]) -> Result<(), CertificateError> {
    let mut lemmas = lemmas.iter();
    files.each_line(DRAT_FILE, |line, number| {
        let Some(lemma) = lemmas.next() else {
            return Err(format!("line {number} is more than the LRAT proof has"));
        };
        if clause_in(line).as_ref() != Some(lemma) {
            return Err(format!("line {number} is not the clause that the LRAT proof has there"));
        }
        Ok(())
    })?;
    if lemmas.next().is_some() {
        return Err(rejected(DRAT_FILE, "the file ends before the LRAT proof does"));
    }
    Ok(())
}

/// The literals of a line that ends in 0.
fn clause_in(line: &str) -> Option<Vec<i64>> {
    let mut numbers: Vec<i64> =
        line.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    match numbers.pop() {
        Some(0) => Some(numbers),
        _ => None,
    }
}

/// `formula.cnf`, which must hold exactly the puzzle's clauses, as outside checkers will read it.
#[derive(Default)]
struct StoredFormula {
    /// The first line that is no comment, and its number.
    header: Option<(String, usize)>,
    clauses: Vec<Vec<i64>>,
}

impl StoredFormula {
    fn add(&mut self, line: &str, number: usize) -> Result<(), String> {
        if self.header.is_some() {
            let clause = clause_in(line).ok_or_else(|| format!("line {number} is not a clause"))?;
            self.clauses.push(clause);
            return Ok(());
        }
        // An outside checker might take a comment that has "p cnf" in it for the header.
        let is_comment = line.starts_with("c ") && !line.contains("p cnf");
        if line.starts_with("p cnf") {
            self.header = Some((line.to_owned(), number));
        } else if !is_comment {
            return Err(format!("line {number} is neither a comment nor the header"));
        }
        Ok(())
    }

    fn compare(&self, cnf: &Cnf) -> Result<(), String> {
        let wanted = format!("p cnf {} {}", cnf.var_count(), cnf.clause_count());
        let header_line = match &self.header {
            Some((header, number)) if *header == wanted => number,
            _ => return Err(format!("expected the header \"{wanted}\" of this puzzle's formula")),
        };
        let mut stored = self.clauses.iter().zip(header_line + 1..);
        for (_, constraint) in cnf.constraints() {
            constraint.try_for_each_clause(|clause| {
                let Some((found, number)) = stored.next() else {
                    return Err("the file ends before this puzzle's formula does".to_owned());
                };
                let expected = clause.iter().map(|lit| lit.to_dimacs());
                if !expected.eq(found.iter().copied()) {
                    return Err(format!(
                        "line {number} is not the clause that this puzzle's formula has there"
                    ));
                }
                Ok(())
            })?;
        }
        if let Some((_, number)) = stored.next() {
            return Err(format!("line {number} is more than this puzzle's formula has"));
        }
        Ok(())
    }
}
