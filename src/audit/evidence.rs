//! Gathers what a file's clauses show about the numbering of its variables.
//!
//! Call two variables *linked* if clauses of two literals keep them from both being true, directly
//! or through auxiliary variables, or if they share a clause without negations. In a Sudoku, links
//! join the digits of one cell and the places of one digit in a house. Chains through other
//! candidates are not followed, so that variant rules and slips cannot blur the classic clauses.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    encode::{Numbering, Numbers},
    puzzle::Shape,
    sat::{Deadline, Lit, Renumbering, Stop, Var, listing::Written},
};

/// The lowest number of a candidate, and the step along each of three axes, slowest first. For
/// example, 111 and 100, 10, 1. It leaves open which axis is the row, the column and the digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spacing {
    pub first: i64,
    pub steps: [i64; 3],
}

impl Spacing {
    /// The eight ways to run through the same numbers forwards or backwards on each axis. This
    /// spacing comes first.
    pub fn reversals(self, size: usize) -> Vec<Self> {
        let mut all = vec![self];
        for axis in 0..3 {
            for mut reversed in all.clone() {
                reversed.first += (size as i64 - 1) * self.steps[axis];
                reversed.steps[axis] = -self.steps[axis];
                all.push(reversed);
            }
        }
        all
    }
}

/// A variable's coordinates on the three axes.
pub type Point = [u8; 3];

/// The links among the candidates of one spacing. Each counts once from either end.
#[derive(Default)]
pub struct Links {
    pub count: usize,
    /// How many run along each axis. Those are the links of cells, rows and columns.
    pub along: [usize; 3],
    /// The links whose ends agree on just one axis, as those of a box agree on the digit.
    pub aslant: Vec<[Point; 2]>,
}

/// The file's clauses of 2 to `Shape::MAX_SIZE` literals, over variables in order of first use.
#[derive(Default)]
pub struct Evidence {
    vars: Renumbering,
    /// The file's number for each variable.
    numbers: Vec<i64>,
    /// For each literal, those that it implies by a clause of two.
    implied: Vec<Vec<Lit>>,
    /// For each variable, whether it is in a clause of two negations.
    is_exclusive: Vec<bool>,
    /// The clauses without negations.
    positive: Vec<Vec<Var>>,
    /// For each variable, the positions in `positive` of the clauses that have it.
    positive_with: Vec<Vec<usize>>,
}

impl Evidence {
    pub fn of(clauses: &[Written], deadline: &Deadline) -> Result<Self, Stop> {
        let mut evidence = Self::default();
        let mut lits = Vec::new();
        for (position, clause) in clauses.iter().enumerate() {
            deadline.check_at(position)?;
            if (2..=Shape::MAX_SIZE).contains(&clause.literals.len()) {
                lits.clear();
                lits.extend(clause.literals.iter().map(|&literal| evidence.lit_of(literal)));
                evidence.add(&lits);
            }
        }
        Ok(evidence)
    }

    fn lit_of(&mut self, literal: i64) -> Lit {
        let lit = self.vars.lit(literal);
        let is_new = lit.var().index() == self.numbers.len();
        if is_new {
            self.numbers.push(literal.abs());
            self.implied.extend([Vec::new(), Vec::new()]);
            self.is_exclusive.push(false);
            self.positive_with.push(Vec::new());
        }
        lit
    }

    fn add(&mut self, clause: &[Lit]) {
        if let [a, b] = *clause {
            self.implied[(!a).code()].push(b);
            self.implied[(!b).code()].push(a);
            if !a.is_positive() && !b.is_positive() {
                self.is_exclusive[a.var().index()] = true;
                self.is_exclusive[b.var().index()] = true;
            }
        }
        if clause.iter().all(|lit| lit.is_positive()) {
            for lit in clause {
                self.positive_with[lit.var().index()].push(self.positive.len());
            }
            self.positive.push(clause.iter().map(|lit| lit.var()).collect());
        }
    }

    fn exclusive_numbers(&self) -> BTreeSet<i64> {
        let flagged = self.numbers.iter().zip(&self.is_exclusive);
        flagged.filter(|&(_, &is_exclusive)| is_exclusive).map(|(&number, _)| number).collect()
    }

    /// Likely grid sizes. A grid of size n has n³ candidates, and clauses of n positive literals.
    /// So we take the two commonest lengths of those, and the cube roots of the variable counts.
    pub fn sizes(&self) -> BTreeSet<usize> {
        let mut counts = BTreeMap::<usize, usize>::new();
        for clause in &self.positive {
            *counts.entry(clause.len()).or_default() += 1;
        }
        let mut lengths: Vec<_> =
            counts.range(Shape::MIN_SIZE..).map(|(&length, &count)| (count, length)).collect();
        lengths.sort_unstable();
        let var_counts = [self.exclusive_numbers().len(), self.numbers.len()];
        let roots = var_counts.map(|count| (count as f64).cbrt().round() as usize);
        let sizes = lengths.into_iter().rev().take(2).map(|(_, length)| length).chain(roots);
        sizes.filter(|size| size.pow(3) <= 4 * self.numbers.len()).collect()
    }

    /// Likely spacings for this size, the commonest first.
    pub fn spacings(&self, size: usize) -> Vec<Spacing> {
        let full_clauses = self.positive.iter().filter(|clause| clause.len() == size);
        let in_full_clauses = full_clauses.flatten().map(|var| self.numbers[var.index()]).collect();
        let mut spacings =
            Vec::from(Numbering::stock(size).map(|(first, steps)| Spacing { first, steps }));
        for numbers in [in_full_clauses, self.exclusive_numbers()] {
            let ranked = Vec::from_iter(numbers);
            if ranked.len() <= size * size {
                continue;
            }
            // The steps are read from both ends, since an off-by-one loop may have spoilt one end.
            let last = ranked.len() - 1;
            let ranks = [size * size, size, 1];
            let from_start =
                Spacing { first: ranked[0], steps: ranks.map(|rank| ranked[rank] - ranked[0]) };
            let steps = ranks.map(|rank| ranked[last] - ranked[last - rank]);
            let span = (size as i64 - 1) * steps.iter().sum::<i64>();
            let from_end = Spacing { first: ranked[last] - span, steps };
            for spacing in [from_start, from_end] {
                if !spacings.contains(&spacing) {
                    spacings.push(spacing);
                }
            }
        }
        spacings
    }

    /// The links among the candidates of a numbering, whose row, column and digit are the axes.
    pub fn links(&self, numbers: Numbers, deadline: &Deadline) -> Result<Links, Stop> {
        let size = numbers.variables.shape().size();
        let mut points = vec![None; self.numbers.len()];
        for lit in numbers.variables.all() {
            let index = lit.var().index();
            if let Some(var) = self.vars.get(numbers.of(lit)) {
                let point = [index / size / size, index / size % size, index % size];
                points[var.index()] = Some(point.map(|coordinate| coordinate as u8));
            }
        }
        let mut links = Links::default();
        let mut reached_from = vec![None; self.implied.len()];
        for (index, own) in points.iter().enumerate() {
            let Some(own) = *own else { continue };
            deadline.check()?;
            for other in self.linked_with(Var::new(index), &points, &mut reached_from) {
                links.add(own, other);
            }
        }
        Ok(links)
    }

    /// The candidates that are linked with `start`. `reached_from` tells for each literal which
    /// search last reached it, and so never needs clearing.
    fn linked_with(
        &self,
        start: Var,
        points: &[Option<Point>],
        reached_from: &mut [Option<Var>],
    ) -> Vec<Point> {
        let clauses = self.positive_with[start.index()].iter();
        let mates = clauses
            .flat_map(|&position| &self.positive[position])
            .filter(|var| points[var.index()].is_some());
        let mut waiting = self.implied[start.positive().code()].clone();
        waiting.extend(mates.map(|var| !var.positive()));
        let mut linked = Vec::new();
        while let Some(lit) = waiting.pop() {
            if lit.var() == start || reached_from[lit.code()] == Some(start) {
                continue;
            }
            reached_from[lit.code()] = Some(start);
            match points[lit.var().index()] {
                None => waiting.extend(&self.implied[lit.code()]),
                Some(point) if !lit.is_positive() => linked.push(point),
                Some(_) => {}
            }
        }
        linked
    }
}

impl Links {
    fn add(&mut self, a: Point, b: Point) {
        self.count += 1;
        match [0, 1, 2].map(|axis| a[axis] != b[axis]) {
            [true, false, false] => self.along[0] += 1,
            [false, true, false] => self.along[1] += 1,
            [false, false, true] => self.along[2] += 1,
            [true, true, true] => {}
            _ => self.aslant.push([a, b]),
        }
    }
}
