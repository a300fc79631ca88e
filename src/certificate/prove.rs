//! Makes a certificate for a puzzle, and writes its files.
//!
//! The solver first finds the verdict and the solutions. Unless there are several, the puzzle is
//! then encoded in the fixed encoding of certificates, with any solution blocked, and that formula
//! is refuted. The refutation is written both as LRAT, which `verify` checks, and as DRAT, for
//! outside checkers.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use super::{
    CLAIM_FILE, CertificateError, Claim, DRAT_FILE, FILES, FORMULA_FILE, LRAT_FILE, folder,
};
use crate::{
    encode::{Dimacs, Formula, Meter},
    puzzle::Puzzle,
    sat::{Deadline, Refutation, Stop, refute},
    solve::Solver,
};

/// A verdict with its proof, ready to be saved.
///
/// ```
/// use satdoku::{Certificate, Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = ".124.43..3121..3".parse()?;
/// # let parent = tempfile::tempdir()?;
/// # let folder = parent.path().join("proof");
/// Certificate::prove(&puzzle, &Solver::new())?.save(&folder)?;
///
/// let claim = satdoku::verify(&folder)?;
/// assert_eq!((claim.puzzle, claim.verdict), (puzzle, Verdict::Unique));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Certificate {
    claim: Claim,
    proof: Option<(Formula, Refutation)>,
}

impl Certificate {
    /// Finds the puzzle's verdict, and proves it.
    ///
    /// # Errors
    /// If the solver gives up, or the formula is too large. Proofs use plainer clauses than
    /// [`Solver::check`], so on hard variants they take longer.
    pub fn prove(puzzle: &Puzzle, solver: &Solver) -> Result<Self, Stop> {
        prove(puzzle, &[], solver)
    }

    /// Like [`Certificate::prove`], for a puzzle that lacks these [parts](crate::Record::unapplied)
    /// of its input. The certificate lists them as left out.
    ///
    /// # Errors
    /// As for [`Certificate::prove`].
    pub fn prove_without(
        unapplied: &[String],
        puzzle: &Puzzle,
        solver: &Solver,
    ) -> Result<Self, Stop> {
        prove(puzzle, unapplied, solver)
    }

    /// What is proved.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// Writes the certificate as a folder. A new folder appears whole or not at all; an existing
    /// one is kept, and its files are replaced.
    ///
    /// # Errors
    /// If writing fails, or the path is anything but new, an empty folder or an earlier
    /// certificate.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CertificateError> {
        folder::replace(path.as_ref(), |fresh| {
            for name in self.file_names() {
                let file = fs::File::create(fresh.join(name))?;
                self.write(name, io::BufWriter::new(file))?;
            }
            Ok(())
        })
    }

    /// The name and content of each file that [`Certificate::save`] writes, for
    /// [`verify_files`](crate::verify_files).
    pub fn files(&self) -> Vec<(&'static str, Vec<u8>)> {
        let mut files = Vec::new();
        for &name in self.file_names() {
            let mut content = Vec::new();
            self.write(name, &mut content).expect("memory can be written to");
            files.push((name, content));
        }
        files
    }

    fn file_names(&self) -> &[&'static str] {
        if self.proof.is_some() { &FILES } else { &[CLAIM_FILE] }
    }

    fn write(&self, name: &str, mut out: impl Write) -> io::Result<()> {
        match (name, &self.proof) {
            (FORMULA_FILE, Some((formula, _))) => {
                let puzzle = &self.claim.puzzle;
                Dimacs::default().write_formula(formula, puzzle, &Deadline::default(), &mut out)?;
            }
            (LRAT_FILE, Some((_, refutation))) => out.write_all(refutation.lrat().as_bytes())?,
            (DRAT_FILE, Some((_, refutation))) => out.write_all(refutation.drat().as_bytes())?,
            _ => self.claim.write_json(&mut out)?,
        }
        out.flush()
    }
}

fn prove(puzzle: &Puzzle, unapplied: &[String], solver: &Solver) -> Result<Certificate, Stop> {
    let solver = solver.started();
    let answer = solver.check(puzzle).known()?;
    let solutions: Vec<_> = answer.solutions().cloned().collect();
    let mut extra_digits = Vec::new();
    if !puzzle.layers().is_empty() {
        for solution in &solutions {
            if let Some(found) = solver.extra_digits(puzzle, solution)? {
                extra_digits.push(found.digits);
            }
        }
    }
    let claim = Claim {
        puzzle: puzzle.clone(),
        verdict: answer.verdict(),
        solutions,
        extra_digits,
        unapplied: unapplied.to_vec(),
    };
    let claim = claim.into_stored();
    let deadline = solver.deadline();
    let Some(formula) = claim.formula(claim.version(), Meter::until(&deadline))? else {
        return Ok(Certificate { claim, proof: None });
    };
    let refutation = refute(formula.cnf(), &deadline)?;
    let refutation = refutation.expect("all encodings have the same solutions");
    Ok(Certificate { claim, proof: Some((formula, refutation)) })
}
