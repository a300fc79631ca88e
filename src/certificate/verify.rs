//! Checking a certificate.

use std::{fs, io, path::Path};

use super::{CLAIM_FILE, CertificateError, Claim, DRAT_FILE, FORMULA_FILE, LRAT_FILE, claim::VERSION, lrat};
use crate::puzzle::Verdict;

/// Checks the certificate in a folder, and returns what it proves.
///
/// The caller must still see that the claim's puzzle is the one meant.
///
/// # Errors
/// If the folder cannot be read, or the certificate is damaged or false.
pub fn verify(folder: impl AsRef<Path>) -> Result<Claim, CertificateError> {
    let folder = folder.as_ref();
    fs::read_dir(folder).map_err(|cause| CertificateError::Io { path: folder.to_owned(), cause })?;
    check(folder, |name| fs::read(folder.join(name)))
}

/// Like [`verify`], for the names and contents of a certificate's files in memory.
///
/// # Errors
/// If the certificate is damaged or false.
pub fn verify_files(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Result<Claim, CertificateError> {
    let find = |name: &str| files.iter().find(|file| file.0.as_ref() == name).map(|file| file.1.as_ref().to_vec());
    check(Path::new(""), |name| find(name).ok_or(io::ErrorKind::NotFound.into()))
}

fn check(folder: &Path, load: impl Fn(&str) -> io::Result<Vec<u8>>) -> Result<Claim, CertificateError> {
    let rejected = |file| move |problem| CertificateError::Rejected { file, problem };
    let read = |file| match load(file) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| rejected(file)("the file is not text".to_owned())),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Err(rejected(file)("the file is missing".to_owned())),
        Err(cause) => Err(CertificateError::Io { path: folder.join(file), cause }),
    };

    let text = read(CLAIM_FILE)?;
    let claim = match Claim::version_of(&text).map_err(|error| rejected(CLAIM_FILE)(error.to_string()))? {
        Some(VERSION) => Claim::from_json(&text),
        Some(later) if later > VERSION => return Err(CertificateError::LaterVersion(later)),
        _ => Err("this is not a satdoku certificate".to_owned()),
    };
    let claim = claim.and_then(check_solutions).map_err(rejected(CLAIM_FILE))?;

    // The proof is checked against clauses made afresh from the puzzle, never against the file's.
    let Some(formula) = claim.formula() else { return Ok(claim) };
    let mut clauses: Vec<Vec<i64>> = Vec::new();
    formula.cnf().for_each_clause(|clause| clauses.push(clause.iter().map(|lit| lit.to_dimacs()).collect()));
    let variables = formula.cnf().var_count();
    check_formula(&read(FORMULA_FILE)?, variables, &clauses).map_err(rejected(FORMULA_FILE))?;
    let lemmas = lrat::check(variables, clauses, &read(LRAT_FILE)?).map_err(rejected(LRAT_FILE))?;
    check_lines(read(DRAT_FILE)?.lines().zip(1..), &lemmas, "the LRAT proof").map_err(rejected(DRAT_FILE))?;
    Ok(claim)
}

fn check_solutions(claim: Claim) -> Result<Claim, String> {
    for (number, solution) in (1..).zip(&claim.solutions) {
        claim.puzzle.judge(solution).map_err(|violation| format!("solution {number} is wrong: {violation}"))?;
    }
    match (claim.verdict, &claim.solutions[..]) {
        (Verdict::Multiple, [first, second]) if first == second => Err("the two solutions are the same".to_owned()),
        (Verdict::None, []) | (Verdict::Unique, [_]) | (Verdict::Multiple, [_, _]) => Ok(claim),
        (verdict, solutions) => Err(format!("the verdict {verdict} does not go with {} solutions", solutions.len())),
    }
}

/// The file must hold exactly the puzzle's clauses, as outside checkers will read it.
fn check_formula(text: &str, variables: usize, clauses: &[Vec<i64>]) -> Result<(), String> {
    let mut lines = text.lines().zip(1..).skip_while(|(line, _)| line.starts_with("c ") && !line.contains("p cnf"));
    let header = format!("p cnf {variables} {}", clauses.len());
    if lines.next().is_none_or(|(line, _)| line != header) {
        return Err(format!("expected the header \"{header}\" of this puzzle's formula"));
    }
    check_lines(lines, clauses, "this puzzle's formula")
}

fn check_lines<'a>(
    mut lines: impl Iterator<Item = (&'a str, usize)>,
    clauses: &[Vec<i64>],
    source: &str,
) -> Result<(), String> {
    for clause in clauses {
        let (line, number) = lines.next().ok_or_else(|| format!("the file ends before {source} does"))?;
        if !line.split(' ').map(|word| word.parse().ok()).eq(clause.iter().chain(&[0]).map(|&lit| Some(lit))) {
            return Err(format!("line {number} is not the clause that {source} has there"));
        }
    }
    lines.next().map_or(Ok(()), |(_, number)| Err(format!("line {number} is more than {source} has")))
}
