//! Five ways to write "at most one of these literals is true" as clauses.
//!
//! A list of literals goes in, and clauses are added to a formula. The pairwise encoding is the
//! obvious one: for a, b and c it writes (¬a ∨ ¬b), (¬a ∨ ¬c) and (¬b ∨ ¬c). That grows
//! quadratically, so the others bring in auxiliary variables to need fewer clauses on long lists.
//! Under all five, once one literal is true, unit propagation makes the rest false.

use super::{Cnf, Lit};
use crate::named::named;

named! {
    /// How "at most one of these n literals" becomes clauses.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum AtMostOne {
        /// A clause for each pair: n(n−1)/2 clauses and no new variables.
        #[default]
        Pairwise = "pairwise",
        /// The sequential counter: 3n−4 clauses and n−1 new variables. The k-th new variable must
        /// be true if one of the first k literals is, and it then forbids the next literal.
        ///
        /// From Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints" (2005).
        Sequential = "sequential",
        /// A true literal forces ⌈log₂ n⌉ new variables to spell its position in binary, so two
        /// true literals would disagree about some bit. This takes n·⌈log₂ n⌉ clauses.
        ///
        /// Also called the bitwise encoding; see Prestwich, "CNF Encodings", in the Handbook of
        /// Satisfiability.
        Binary = "binary",
        /// The literals are split into groups of three, each encoded pairwise. A new variable, the
        /// group's commander, is true exactly when one of its literals is, and the same encoding is
        /// then applied to the commanders. About 3.5n clauses and n/2 new variables.
        ///
        /// From Klieber and Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects" (2007).
        Commander = "commander",
        /// The literals are laid out in a nearly square table, with a new variable for each row and
        /// column. A true literal makes its row and its column true, and the same encoding then
        /// allows at most one row and one column. About 2n + 4√n clauses and 2√n new variables.
        ///
        /// From Chen, "A New SAT Encoding of the At-Most-One Constraint" (2010).
        Product = "product",
    }
}

impl AtMostOne {
    pub(crate) fn write(self, cnf: &mut Cnf, lits: &[Lit]) {
        match self {
            _ if lits.len() < 2 => {}
            Self::Pairwise => cnf.add_at_most_one(lits),
            Self::Sequential => sequential(cnf, lits),
            Self::Binary => binary(cnf, lits),
            // These two are recursive, and the pairwise encoding is their base case.
            Self::Commander | Self::Product if lits.len() <= 3 => cnf.add_at_most_one(lits),
            Self::Commander => commander(cnf, lits),
            Self::Product => product(cnf, lits),
        }
    }
}

fn sequential(cnf: &mut Cnf, lits: &[Lit]) {
    let mut seen_before: Option<Lit> = None;
    for (position, &lit) in lits.iter().enumerate() {
        if let Some(seen_before) = seen_before {
            cnf.add_clause([!seen_before, !lit]);
        }
        if position + 1 < lits.len() {
            let seen = cnf.fresh();
            cnf.add_clause([!lit, seen]);
            if let Some(seen_before) = seen_before {
                cnf.add_clause([!seen_before, seen]);
            }
            seen_before = Some(seen);
        }
    }
}

fn binary(cnf: &mut Cnf, lits: &[Lit]) {
    for place in 0..lits.len().next_power_of_two().ilog2() {
        let bit = cnf.fresh();
        for (position, &lit) in lits.iter().enumerate() {
            cnf.add_clause([!lit, if position >> place & 1 == 1 { bit } else { !bit }]);
        }
    }
}

fn commander(cnf: &mut Cnf, lits: &[Lit]) {
    let command = |group: &[Lit]| {
        // A lone literal is its own commander.
        if group.len() < 2 {
            return group[0];
        }
        let commander = cnf.fresh();
        cnf.add_at_most_one(group);
        for &lit in group {
            cnf.add_clause([!lit, commander]);
        }
        cnf.add_clause(group.iter().copied().chain([!commander]));
        commander
    };
    let commanders: Vec<Lit> = lits.chunks(3).map(command).collect();
    AtMostOne::Commander.write(cnf, &commanders);
}

fn product(cnf: &mut Cnf, lits: &[Lit]) {
    let width = (lits.len() - 1).isqrt() + 1;
    let height = lits.len().div_ceil(width);
    let rows: Vec<Lit> = (0..height).map(|_| cnf.fresh()).collect();
    let columns: Vec<Lit> = (0..width).map(|_| cnf.fresh()).collect();
    for (position, &lit) in lits.iter().enumerate() {
        cnf.add_clause([!lit, rows[position / width]]);
        cnf.add_clause([!lit, columns[position % width]]);
    }
    AtMostOne::Product.write(cnf, &rows);
    AtMostOne::Product.write(cnf, &columns);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::Var;

    fn encoded(method: AtMostOne, inputs: usize) -> Cnf {
        let mut cnf = Cnf::new(inputs);
        method.write(
            &mut cnf,
            &(0..inputs).map(|index| Var::new(index).positive()).collect::<Vec<_>>(),
        );
        cnf
    }

    fn satisfies(cnf: &Cnf, bits: u32) -> bool {
        let mut all = true;
        let is_true = |lit: &Lit| (bits >> lit.var().index() & 1 == 1) == lit.is_positive();
        cnf.for_each_clause(|clause| all &= clause.iter().any(is_true));
        all
    }

    #[test]
    fn each_method_has_the_truth_table_of_at_most_one() {
        for &method in AtMostOne::ALL {
            for inputs in 0..=9 {
                let cnf = encoded(method, inputs);
                for row in 0..1u32 << inputs {
                    let mut assignments = 0..1u32 << (cnf.var_count() - inputs);
                    let allowed =
                        assignments.any(|auxiliary| satisfies(&cnf, row | auxiliary << inputs));
                    assert_eq!(allowed, row.count_ones() <= 1, "{method:?} on {row:b} of {inputs}");
                }
            }
        }
    }

    #[test]
    fn sizes_are_as_documented() {
        let size = |method| (encoded(method, 9).var_count() - 9, encoded(method, 9).clause_count());
        assert_eq!(size(AtMostOne::Pairwise), (0, 36));
        assert_eq!(size(AtMostOne::Sequential), (8, 23));
        assert_eq!(size(AtMostOne::Binary), (4, 36));
        assert_eq!(size(AtMostOne::Commander), (3, 24));
        assert_eq!(size(AtMostOne::Product), (6, 24));
    }
}
