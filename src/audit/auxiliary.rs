//! Checks that clauses with auxiliary variables allow every model of another formula, the premise.
//!
//! The question is whether *for every* model *there exist* auxiliary values that satisfy the
//! clauses, and one SAT call cannot answer that. So the clauses are split into connected
//! components, two clauses being connected if they share an auxiliary variable. A component usually
//! mentions few candidates, whose assignments can be tried one by one.

use std::collections::BTreeMap;

use super::premise::{Premise, TUNING};
use crate::{
    encode::Variables,
    puzzle::Puzzle,
    sat::{
        Cnf, Conflict, Deadline, Lit, Model, Propagator, Reason, Renumbering, SatSolver, Stop, Var,
    },
};

/// How many models of a variant are listed. A variant often has few solved grids, but
/// components that mention too many candidates to try every assignment. Testing each grid is then
/// quicker.
const FEW: usize = 100;

/// A model of the premise that the clauses do not allow.
pub struct Unmet {
    pub model: Model,
    /// The positions of the clauses that together forbid it.
    pub clauses: Vec<usize>,
}

/// Some models of a variant's premise, which differ in their candidates. They are listed only if
/// they are needed, as that can take long.
pub struct Known {
    is_due: bool,
    models: Vec<Model>,
    /// Whether there are no others.
    is_all: bool,
}

impl Known {
    pub fn of(rules: &Puzzle) -> Self {
        Self { is_due: !rules.rules().is_empty(), models: Vec::new(), is_all: false }
    }

    /// Lists up to `FEW` models, once.
    fn fill(&mut self, premise: &Premise, variables: Variables) -> Result<(), Stop> {
        let Some(state) = premise.state.as_ref().filter(|_| self.is_due) else { return Ok(()) };
        self.is_due = false;
        let mut solver = SatSolver::new(state, TUNING, &premise.deadline)?;
        while self.models.len() < FEW {
            let Some(model) = solver.solve()? else {
                self.is_all = true;
                break;
            };
            solver.block(variables.all().filter(|&lit| model.is_true(lit)));
            self.models.push(model);
        }
        Ok(())
    }
}

/// How hard [`Component::explore`] tries.
enum Patience {
    /// It gives up after so many more steps, or as soon as the premise would need a search.
    Steps(usize),
    Endless,
}

impl Patience {
    fn step(&mut self) -> Result<(), Stop> {
        if let Self::Steps(left) = self {
            *left = left.checked_sub(1).ok_or(Stop::OutOfEffort)?;
        }
        Ok(())
    }

    fn search(&self, premise: &Propagator, deadline: &Deadline) -> Result<Option<Model>, Stop> {
        match self {
            Self::Steps(_) => Err(Stop::OutOfEffort),
            Self::Endless => SatSolver::new(premise, TUNING, deadline)?.solve(),
        }
    }
}

/// Looks for a model of the premise whose candidates violate the clauses, whatever values their
/// auxiliary variables take.
///
/// The two formulas share only the candidates. Their auxiliary variables are unrelated, even where
/// the numbers match.
pub fn unmet(
    premise: &mut Premise,
    known: &mut Known,
    clauses: &[&[Lit]],
    variables: Variables,
) -> Result<Option<Unmet>, Stop> {
    let deadline = premise.deadline.clone();
    let mut components = Vec::new();
    for clauses in split(clauses, variables, &deadline)? {
        let mut component = Component::new(&clauses, variables, &deadline)?;
        if !known.is_due || !component.is_plainly_met(premise) {
            components.push(component);
        }
    }
    if components.is_empty() {
        return Ok(None);
    }
    known.fill(premise, variables)?;
    for component in &mut components {
        for model in &known.models {
            deadline.check()?;
            if let Some(clauses) = component.objection(model, &deadline)? {
                return Ok(Some(Unmet { model: model.clone(), clauses }));
            }
        }
    }
    if known.is_all {
        return Ok(None);
    }
    for mut component in components {
        deadline.check()?;
        let found = if let Some(clause) = &component.plain {
            premise.counterexample(clause)?
        } else if component.is_refuted {
            premise.model(&[])?
        } else {
            let explore =
                |source: &mut _| component.explore(source, &mut Patience::Endless, &deadline);
            premise.supposing([], explore).unwrap_or(Ok(None))?
        };
        if let Some(model) = found {
            let clauses =
                component.objection(&model, &deadline)?.expect("the component forbids this model");
            return Ok(Some(Unmet { model, clauses }));
        }
    }
    Ok(None)
}

/// A clause, with its position in the list that was split.
type Placed = (usize, Vec<Lit>);

/// Splits the clauses, each with its index, into connected components by union-find. Auxiliary
/// variables that unit propagation fixes are simplified away first, so that they connect nothing.
fn split(
    clauses: &[&[Lit]],
    variables: Variables,
    deadline: &Deadline,
) -> Result<Vec<Vec<Placed>>, Stop> {
    let count =
        clauses.iter().copied().flatten().map(|lit| lit.var().index() + 1).max().unwrap_or(0);
    let mut cnf = Cnf::new(count);
    for clause in clauses {
        cnf.add_clause(clause.iter().copied());
    }
    deadline.check()?;
    let mut fixed = Propagator::of(cnf);
    // A conflict can be ignored: the values assigned before it still follow from the clauses.
    let _ = fixed.start([]);
    let is_auxiliary = |lit: &Lit| lit.var().index() >= variables.count();
    deadline.check()?;
    let mut left: Vec<Placed> = Vec::new();
    for (position, clause) in clauses.iter().enumerate() {
        let is_satisfied = clause.iter().any(|lit| is_auxiliary(lit) && fixed.is_true(*lit));
        if !is_satisfied {
            let is_kept = |lit: &Lit| !(is_auxiliary(lit) && fixed.is_false(*lit));
            left.push((position, clause.iter().copied().filter(is_kept).collect()));
        }
    }

    let mut sets = UnionFind::new(count);
    for (step, (_, clause)) in left.iter().enumerate() {
        deadline.check_at(step)?;
        let mut auxiliaries = clause.iter().copied().filter(is_auxiliary);
        let Some(first) = auxiliaries.next() else { continue };
        for other in auxiliaries {
            sets.join(first.var(), other.var());
        }
    }
    let mut components: BTreeMap<usize, Vec<Placed>> = BTreeMap::new();
    for (step, (position, clause)) in left.into_iter().enumerate() {
        deadline.check_at(step)?;
        let key = match clause.iter().copied().find(is_auxiliary) {
            Some(lit) => sets.leader(lit.var()),
            // A clause without auxiliary variables is a component by itself.
            None => count + position,
        };
        components.entry(key).or_default().push((position, clause));
    }
    Ok(components.into_values().collect())
}

/// Disjoint sets of variables. Each set is a tree, whose root is its *leader*.
struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    fn new(var_count: usize) -> Self {
        Self { parents: (0..var_count).collect() }
    }

    fn leader(&mut self, var: Var) -> usize {
        let mut index = var.index();
        while self.parents[index] != index {
            // Pointing each variable at its grandparent keeps later paths short.
            self.parents[index] = self.parents[self.parents[index]];
            index = self.parents[index];
        }
        index
    }

    /// Merges the set of `other` into that of `first`.
    fn join(&mut self, first: Var, other: Var) {
        let leader = self.leader(first);
        let other_leader = self.leader(other);
        self.parents[other_leader] = leader;
    }
}

/// One connected component, as a small formula with its variables renumbered.
struct Component {
    state: Propagator,
    /// Whether unit propagation alone shows it to be unsatisfiable.
    is_refuted: bool,
    /// Each candidate that it mentions, paired with the renumbered literal that stands for it here.
    touched: Vec<(Lit, Lit)>,
    /// For each constraint, the index of its clause in the list that was split.
    positions: Vec<usize>,
    /// The clause, if the component is a single one without auxiliary variables.
    plain: Option<Vec<Lit>>,
}

impl Component {
    fn new(clauses: &[Placed], variables: Variables, deadline: &Deadline) -> Result<Self, Stop> {
        let mut cnf = Cnf::new(0);
        let mut renumbering = Renumbering::default();
        let mut positions = Vec::new();
        for (step, (position, clause)) in clauses.iter().enumerate() {
            deadline.check_at(step)?;
            let own = Vec::from_iter(clause.iter().map(|&lit| renumbering.lit_in(&mut cnf, lit)));
            cnf.add_clause(own);
            // A clause that always holds is left out of the formula, and so gets no entry.
            positions.resize(cnf.next_id().index(), *position);
        }
        let mut touched = Vec::new();
        for (number, own) in renumbering.pairs() {
            let lit = Lit::from_dimacs(number);
            if lit.var().index() < variables.count() {
                touched.push((lit, own.positive()));
            }
        }
        touched.sort_unstable();
        let has_auxiliary = touched.len() < renumbering.var_count();
        let plain = if has_auxiliary { None } else { Some(clauses[0].1.clone()) };
        let mut state = Propagator::of(cnf);
        let is_refuted = state.start([]).is_err();
        Ok(Self { state, is_refuted, touched, positions, plain })
    }

    /// Whether a little backtracking shows that it allows every model of the premise.
    fn is_plainly_met(&mut self, premise: &mut Premise) -> bool {
        const STEPS: usize = 5_000;
        if let Some(clause) = &self.plain {
            return premise.forces(clause);
        }
        if self.is_refuted {
            return false;
        }
        let deadline = premise.deadline.clone();
        let before = self.state.trail().len();
        let explore = |source: &mut _| self.explore(source, &mut Patience::Steps(STEPS), &deadline);
        let explored = premise.supposing([], explore);
        self.state.undo_to(before);
        matches!(explored, None | Some(Ok(None)))
    }

    /// The indices of clauses that together reject the model's candidates, or `None` if the
    /// component allows them.
    fn objection(
        &mut self,
        model: &Model,
        deadline: &Deadline,
    ) -> Result<Option<Vec<usize>>, Stop> {
        if self.is_refuted {
            return Ok(Some(self.positions.clone()));
        }
        let before = self.state.trail().len();
        let values = self.touched.iter().map(|&(lit, own)| own.negated_unless(model.is_true(lit)));
        let objection = if let Err(conflict) = self.state.assume_all(values) {
            Some(self.clauses_behind(conflict))
        } else if self.can_finish(deadline)? {
            None
        } else {
            Some(self.positions.clone())
        };
        self.state.undo_to(before);
        Ok(objection)
    }

    /// The indices of the clauses by which propagation has reached the conflict.
    fn clauses_behind(&self, conflict: Conflict) -> Vec<usize> {
        let steps = self.state.causes(conflict);
        let reasons = steps.into_iter().map(|step| self.state.trail()[step].1);
        let mut positions = Vec::new();
        for reason in reasons.chain([conflict.reason]) {
            if let Reason::Clause(id) = reason {
                positions.push(self.positions[id.index()]);
            }
        }
        positions
    }

    /// Whether the auxiliary variables that are still unassigned can be given values that satisfy
    /// the clauses. Making them false usually works, so that is tried before the SAT solver.
    fn can_finish(&mut self, deadline: &Deadline) -> Result<bool, Stop> {
        let before = self.state.trail().len();
        let state = &mut self.state;
        let var_count = state.cnf().var_count();
        let may_be_false = |var: Var| !state.is_open(var) || state.assume(!var.positive()).is_ok();
        let is_easy = before == var_count || (0..var_count).map(Var::new).all(may_be_false);
        state.undo_to(before);
        Ok(is_easy || SatSolver::new(state, TUNING, deadline)?.solve()?.is_some())
    }

    /// Looks for a model of `source`, the premise, that this component rejects. It backtracks over
    /// the assignments of the candidates in `touched`, skipping those that propagation in `source`
    /// refutes.
    fn explore(
        &mut self,
        source: &mut Propagator,
        patience: &mut Patience,
        deadline: &Deadline,
    ) -> Result<Option<Model>, Stop> {
        let source_before = source.trail().len();
        let own_before = self.state.trail().len();
        let found = loop {
            let assigned = self.touched.iter().filter(|(lit, _)| !source.is_open(lit.var()));
            let values = assigned.map(|&(lit, own)| own.negated_unless(source.is_true(lit)));
            // A rejected assignment is a fault only if it extends to a model of the premise.
            if self.state.assume_all(values).is_err() {
                break patience.search(source, deadline)?;
            }
            let mut candidates = self.touched.iter().map(|&(lit, _)| lit);
            let Some(open) = candidates.find(|lit| source.is_open(lit.var())) else {
                if self.can_finish(deadline)? {
                    break None;
                }
                break patience.search(source, deadline)?;
            };
            deadline.check()?;
            patience.step()?;
            let before = source.trail().len();
            let found = if source.assume(open).is_ok() {
                self.explore(source, patience, deadline)?
            } else {
                None
            };
            source.undo_to(before);
            if found.is_some() || source.assume(!open).is_err() {
                break found;
            }
        };
        source.undo_to(source_before);
        self.state.undo_to(own_before);
        Ok(found)
    }
}
