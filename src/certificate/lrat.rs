//! A strict checker for LRAT proofs, which show that a formula is unsatisfiable. It uses only the
//! standard library.
//!
//! The format is from Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, "Efficient Certified
//! RAT Verification" (2017). The formula's clauses are numbered from 1, and each line of the proof
//! adds a new clause, called a *lemma*:
//!
//! ```text
//! NUMBER  LITERALS 0  HINTS 0
//! ```
//!
//! A line is checked by *reverse unit propagation*. First assume that all the lemma's literals are
//! false. Each hint is the number of an earlier clause, which must have exactly one literal that is
//! not false; assume that one to be true. The clause of the last hint must instead be entirely
//! false. This conflict shows that the lemma follows from the earlier clauses. The last lemma must
//! be the empty clause, which nothing satisfies.
//!
//! For example, if clauses 1 and 2 are x ∨ y and x ∨ ¬y, the line `5 1 0 1 2 0` derives x as clause
//! 5: with x false, clause 1 forces y, and then clause 2 is false.
//!
//! Full LRAT also has deletions and RAT steps, which add clauses that are not implied. Our proofs
//! need neither, so both are refused.

/// A formula, and the lines of its proof that have been checked so far.
pub struct Checker {
    clauses: Vec<Vec<i64>>,
    /// How many of the clauses are the formula's own.
    original: usize,
    assumed: Assumed,
}

impl Checker {
    pub fn new(variables: usize, clauses: Vec<Vec<i64>>) -> Self {
        let assumed = Assumed { is_true: vec![[false; 2]; variables + 1], lits: Vec::new() };
        Self { original: clauses.len(), clauses, assumed }
    }

    pub fn add(&mut self, line: &str) -> Result<(), String> {
        let lemma = check_line(line, &self.clauses, &mut self.assumed)?;
        self.clauses.push(lemma);
        Ok(())
    }

    /// Returns the clauses that the proof has added, if it refutes the formula.
    pub fn finish(mut self) -> Result<Vec<Vec<i64>>, String> {
        let lemmas = self.clauses.split_off(self.original);
        match lemmas.last() {
            Some(last) if last.is_empty() => Ok(lemmas),
            _ => Err("the proof does not end in the empty clause".to_owned()),
        }
    }
}

/// Checks one line of a proof against the clauses so far, and returns its lemma.
fn check_line(line: &str, clauses: &[Vec<i64>], assumed: &mut Assumed) -> Result<Vec<i64>, String> {
    let numbers: Vec<i64> = line
        .split(' ')
        .map(str::parse)
        .collect::<Result<_, _>>()
        .map_err(|_| "expected only numbers")?;
    let parts: Vec<&[i64]> = numbers.split(|&number| number == 0).collect();
    let [[id, lemma @ ..], [units @ .., last], []] = parts[..] else {
        return Err("expected a number, literals, 0, at least one hint, and 0".to_owned());
    };
    if usize::try_from(*id) != Ok(clauses.len() + 1) {
        return Err(format!("expected clause number {}", clauses.len() + 1));
    }
    if lemma.iter().any(|lit| lit.unsigned_abs() >= assumed.is_true.len() as u64) {
        return Err("a literal is not a variable of the formula".to_owned());
    }
    // This gives the literals of a hint's clause that the assumptions do not make false.
    let not_false = |hint: i64, assumed: &Assumed| -> Result<Vec<i64>, String> {
        let clause = usize::try_from(hint).ok().and_then(|number| clauses.get(number - 1));
        let clause = clause.ok_or_else(|| format!("hint {hint} is not an earlier clause"))?;
        Ok(clause.iter().copied().filter(|lit| !assumed.has(-lit)).collect())
    };

    assumed.clear();
    for lit in lemma {
        assumed.add(-lit);
    }
    for &hint in units {
        match not_false(hint, assumed)?[..] {
            [unit] => assumed.add(unit),
            _ => return Err(format!("hint {hint} is not a unit clause at its turn")),
        }
    }
    if !not_false(*last, assumed)?.is_empty() {
        return Err("the hints end without a conflict".to_owned());
    }
    Ok(lemma.to_vec())
}

/// The literals that are assumed true while one line is checked.
struct Assumed {
    /// For each variable, whether its negative and its positive literal are in the set.
    is_true: Vec<[bool; 2]>,
    lits: Vec<i64>,
}

impl Assumed {
    fn has(&self, lit: i64) -> bool {
        self.is_true[lit.unsigned_abs() as usize][usize::from(lit.is_positive())]
    }

    fn add(&mut self, lit: i64) {
        self.is_true[lit.unsigned_abs() as usize][usize::from(lit.is_positive())] = true;
        self.lits.push(lit);
    }

    fn clear(&mut self) {
        for lit in self.lits.drain(..) {
            self.is_true[lit.unsigned_abs() as usize] = [false; 2];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Checker;

    fn all_four(proof: &str) -> Result<Vec<Vec<i64>>, String> {
        let mut checker = Checker::new(2, vec![vec![1, 2], vec![1, -2], vec![-1, 2], vec![-1, -2]]);
        proof.lines().try_for_each(|line| checker.add(line))?;
        checker.finish()
    }

    #[test]
    fn a_sound_proof_gives_its_lemmas() {
        assert_eq!(all_four("5 1 0 1 2 0\n6 0 5 3 4 0\n"), Ok(vec![vec![1], vec![]]));
    }

    #[test]
    fn each_kind_of_fault_is_named() {
        for (proof, fault) in [
            ("", "does not end in the empty clause"),
            ("5 1 0 1 2 0", "does not end in the empty clause"),
            ("5 0 0", "at least one hint"),
            ("5 1 0 1 2", "at least one hint"),
            ("5 1 0 1 2 0 0", "at least one hint"),
            ("5 d 1 0", "only numbers"),
            ("4 1 0 1 2 0", "expected clause number 5"),
            ("5 3 0 1 2 0", "not a variable"),
            ("5 -9223372036854775808 0 1 0", "not a variable"),
            ("5 1 0 5 2 0", "not an earlier clause"),
            ("5 1 0 -1 2 0", "not an earlier clause"),
            ("5 0 1 2 0", "not a unit clause"),
            ("5 1 0 1 0", "without a conflict"),
            ("5 1 0 1 3 0", "without a conflict"),
            // What one line assumed must not leak into the next.
            ("5 1 0 1 2 0\n6 0 2 0", "without a conflict"),
        ] {
            let problem = all_four(proof).unwrap_err();
            assert!(problem.contains(fault), "{proof:?}: {problem}");
        }
    }
}
