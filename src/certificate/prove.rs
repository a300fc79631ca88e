//! Making a certificate.

use std::path::Path;

use super::{CLAIM_FILE, CertificateError, Claim, DRAT_FILE, FORMULA_FILE, LRAT_FILE, folder};
use crate::{
    encode::{Dimacs, Formula},
    puzzle::{Puzzle, Verdict},
    sat::{Refutation, TimedOut, refute},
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
    /// If the solver's time limit runs out. Proofs use plainer clauses than
    /// [`Solver::check`], so on hard variants they take longer.
    pub fn prove(puzzle: &Puzzle, solver: &Solver) -> Result<Self, TimedOut> {
        let solver = solver.started();
        let answer = solver.check(puzzle);
        if answer.verdict() == Verdict::Unknown {
            return Err(TimedOut);
        }
        let solutions = answer.solutions().cloned().collect();
        let claim = Claim { puzzle: puzzle.clone(), verdict: answer.verdict(), solutions }.into_stored();
        let Some(formula) = claim.formula() else { return Ok(Self { claim, proof: None }) };
        let refutation = refute(formula.cnf(), solver.deadline())?.expect("all encodings have the same solutions");
        Ok(Self { claim, proof: Some((formula, refutation)) })
    }

    /// What is proved.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// Writes the certificate as a folder, which appears whole or not at all.
    ///
    /// # Errors
    /// If writing fails, or the path is anything but new, an empty folder or an earlier certificate.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), CertificateError> {
        folder::replace(path.as_ref(), |fresh| {
            std::fs::write(fresh.join(CLAIM_FILE), self.claim.to_json())?;
            let Some((formula, refutation)) = &self.proof else { return Ok(()) };
            let file = std::fs::File::create(fresh.join(FORMULA_FILE))?;
            Dimacs::default().write_formula(formula, &self.claim.puzzle, file)?;
            std::fs::write(fresh.join(LRAT_FILE), refutation.lrat())?;
            std::fs::write(fresh.join(DRAT_FILE), refutation.drat())
        })
    }
}
