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
    check(folder, &|name| match folder.join(name) {
        // Opening a named pipe would wait for a writer, and a device may never end.
        file if !file.metadata()?.is_file() => Err(io::ErrorKind::InvalidInput.into()),
        file => Ok(Box::new(io::BufReader::new(fs::File::open(file)?))),
    })
}

/// Like [`verify`], for the names and contents of a certificate's files in memory.
///
/// # Errors
/// If the certificate is damaged or false.
pub fn verify_files(
    files: &[(impl AsRef<str>, impl AsRef<[u8]>)],
) -> Result<Claim, CertificateError> {
    check(Path::new(""), &|name| {
        let (_, content) =
            files.iter().find(|file| file.0.as_ref() == name).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(content.as_ref()))
    })
}

type Open<'a> = &'a dyn Fn(&str) -> io::Result<Box<dyn BufRead + 'a>>;

/// Hands each line of a file to `take`, with its number.
fn each_line(
    folder: &Path,
    open: Open<'_>,
    file: &'static str,
    mut take: impl FnMut(&str, usize) -> Result<(), String>,
) -> Result<(), CertificateError> {
    let rejected = |problem: &str| CertificateError::Rejected { file, problem: problem.to_owned() };
    let failed = |cause: io::Error| match cause.kind() {
        io::ErrorKind::NotFound => rejected("the file is missing"),
        io::ErrorKind::InvalidInput => rejected("this is not a plain file"),
        io::ErrorKind::InvalidData => rejected("the file is not text"),
        _ => CertificateError::Io { path: folder.join(file), cause },
    };
    let mut reader = open(file).map_err(failed)?;
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        match reader
            .by_ref()
            .take(limits::DOCUMENT as u64 + 1)
            .read_line(&mut line)
            .map_err(failed)?
        {
            0 => break,
            1..=limits::DOCUMENT => take(line.lines().next().unwrap_or_default(), number),
            _ => Err(limits::exceeded(&format!("line {number}"), limits::DOCUMENT)),
        }
        .map_err(|problem| rejected(&problem))?;
    }
    Ok(())
}

fn check(folder: &Path, open: Open<'_>) -> Result<Claim, CertificateError> {
    let rejected = |file| move |problem| CertificateError::Rejected { file, problem };
    let mut text = String::new();
    each_line(folder, open, CLAIM_FILE, |line, _| {
        text.extend([line, "\n"]);
        if text.len() > limits::DOCUMENT {
            Err(limits::exceeded("the file", limits::DOCUMENT))
        } else {
            Ok(())
        }
    })?;
    let version =
        match Claim::version_of(&text).map_err(|error| rejected(CLAIM_FILE)(error.to_string()))? {
            Some(version @ 1..=VERSION) => version,
            Some(later) if later > VERSION => return Err(CertificateError::LaterVersion(later)),
            _ => return Err(rejected(CLAIM_FILE)("this is not a satdoku certificate".to_owned())),
        };
    let as_written = Claim::from_json(&text).map_err(rejected(CLAIM_FILE))?;
    let claim = check_solutions(as_written.spelt_out(version)).map_err(rejected(CLAIM_FILE))?;
    if claim.verdict == Verdict::Multiple {
        return Ok(claim);
    }

    let mut stored = StoredFormula::default();
    each_line(folder, open, FORMULA_FILE, |line, number| stored.add(line, number))?;
    // A formula past the usual limit is allowed if the file really is that large.
    let meter =
        Meter::new(stored.clauses.len().saturating_mul(64).max(MAX_LITERALS), &Deadline::default());
    let Ok(Some(formula)) = as_written.formula(version, meter) else {
        return Err(rejected(FORMULA_FILE)(
            "the file is far shorter than this puzzle's formula".to_owned(),
        ));
    };
    // From here on, the file's clauses are known to be those that are made afresh from the puzzle.
    stored.compare(formula.cnf()).map_err(rejected(FORMULA_FILE))?;
    let mut checker = lrat::Checker::new(formula.cnf().var_count(), stored.clauses);
    each_line(folder, open, LRAT_FILE, |line, number| {
        checker.add(line).map_err(|problem| format!("line {number}: {problem}"))
    })?;

    let mut lemmas = checker.finish().map_err(rejected(LRAT_FILE))?.into_iter();
    each_line(folder, open, DRAT_FILE, |line, number| match lemmas.next() {
        Some(lemma) if clause_in(line).as_ref() == Some(&lemma) => Ok(()),
        Some(_) => Err(format!("line {number} is not the clause that the LRAT proof has there")),
        None => Err(format!("line {number} is more than the LRAT proof has")),
    })?;
    match lemmas.next() {
        Some(_) => Err(rejected(DRAT_FILE)("the file ends before the LRAT proof does".to_owned())),
        None => Ok(claim),
    }
}

fn check_solutions(claim: Claim) -> Result<Claim, String> {
    for (number, solution) in (1..).zip(&claim.solutions) {
        let extra = claim.extra_digits.get(number - 1).map_or(&[][..], Vec::as_slice);
        claim
            .puzzle
            .judge_with(solution, extra)
            .map_err(|violation| format!("solution {number} is wrong: {violation}"))?;
    }
    match (claim.verdict, &claim.solutions[..]) {
        (Verdict::Multiple, [first, second]) if first == second => {
            Err("the two solutions are the same".to_owned())
        }
        (Verdict::None, []) | (Verdict::Unique, [_]) | (Verdict::Multiple, [_, _]) => Ok(claim),
        (verdict, solutions) => {
            Err(format!("the verdict {verdict} does not go with {} solutions", solutions.len()))
        }
    }
}

/// The literals of a line that ends in 0.
fn clause_in(line: &str) -> Option<Vec<i64>> {
    let mut numbers: Vec<i64> =
        line.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
    (numbers.pop() == Some(0)).then_some(numbers)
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
        match self.header {
            None if line.starts_with("c ") && !line.contains("p cnf") => {}
            None if line.starts_with("p cnf") => self.header = Some((line.to_owned(), number)),
            None => return Err(format!("line {number} is neither a comment nor the header")),
            Some(_) => self
                .clauses
                .push(clause_in(line).ok_or_else(|| format!("line {number} is not a clause"))?),
        }
        Ok(())
    }

    fn compare(&self, cnf: &Cnf) -> Result<(), String> {
        let wanted = format!("p cnf {} {}", cnf.var_count(), cnf.clause_count());
        let Some((_, header_line)) = self.header.as_ref().filter(|(header, _)| *header == wanted)
        else {
            return Err(format!("expected the header \"{wanted}\" of this puzzle's formula"));
        };
        let mut stored = self.clauses.iter().zip(header_line + 1..);
        cnf.constraints().try_for_each(|(_, constraint)| {
            constraint.try_for_each_clause(|clause| match stored.next() {
                Some((found, _))
                    if found.iter().copied().eq(clause.iter().map(|lit| lit.to_dimacs())) =>
                {
                    Ok(())
                }
                Some((_, number)) => Err(format!(
                    "line {number} is not the clause that this puzzle's formula has there"
                )),
                None => Err("the file ends before this puzzle's formula does".to_owned()),
            })
        })?;
        stored.next().map_or(Ok(()), |(_, number)| {
            Err(format!("line {number} is more than this puzzle's formula has"))
        })
    }
}
