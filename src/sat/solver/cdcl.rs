//! Wraps varisat, the built-in SAT solver, which searches by conflict-driven clause learning
//! (CDCL).
//!
//! It is loaded with what unit propagation has left of a formula, and gives a model or says that
//! there is none. varisat has no way to be interrupted, so this module also supplies one.

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use varisat::{ExtendFormula, ProofFormat};

use crate::sat::{Deadline, Lit, Propagator, Stop, Var};

/// When a solver must give up.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub deadline: Deadline,
    /// A limit on work, measured in bytes of proof written. Unlike a time limit, it is reached at
    /// the same point on every run.
    pub effort: Option<usize>,
}

impl From<&Deadline> for Limits {
    fn from(deadline: &Deadline) -> Self {
        Self { deadline: deadline.clone(), ..Self::default() }
    }
}

impl Limits {
    fn are_set(&self) -> bool {
        self.deadline.is_set() || self.effort.is_some()
    }
}

/// Settings of varisat that suit a kind of formula.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The decay factor of the VSIDS branching heuristic. The closer it is to 1, the longer old
    /// conflicts count.
    pub activity_decay: f32,
    /// How many conflicts pass between clear-outs of learnt clauses.
    pub reduce_interval: u64,
    /// Whether a variable is first tried as true.
    pub guess_true: bool,
    /// How many conflicts the shortest run between restarts has.
    pub restart_interval: u64,
    /// Whether the variables are declared in reverse, which reverses the order in which they are
    /// first tried.
    pub is_reversed: bool,
}

/// varisat, loaded with what unit propagation has left of a formula.
///
/// Loading a clause costs varisat more than propagating it costs us, and most
/// of a Sudoku's clauses are satisfied from the start. So it gets only the
/// remaining ones, over the open variables, renumbered without gaps.
pub struct Cdcl<'a> {
    varisat: varisat::Solver<'a>,
    /// What varisat calls the positive literal of each of our variables.
    names: Vec<Name>,
    limits: Limits,
    clause: Vec<varisat::Lit>,
}

#[derive(Clone, Copy)]
enum Name {
    Fixed(bool),
    Open(varisat::Lit),
}

impl<'a> Cdcl<'a> {
    /// Loads the remaining clauses. `state` must be fully propagated, without a conflict.
    pub fn new(state: &Propagator, tuning: Tuning, limits: Limits) -> Result<Self, Stop> {
        Self::load(stopping_at(&limits), state, tuning, limits)
    }

    /// Like [`Cdcl::new`], with a count of the bytes of proof that it may still write. The caller
    /// can top that up between calls.
    pub fn with_allowance(
        state: &Propagator,
        tuning: Tuning,
        deadline: &Deadline,
    ) -> Result<(Self, Arc<AtomicUsize>), Stop> {
        let limits = Limits::from(deadline);
        let writer = Limited::new(io::sink(), &limits);
        let allowance = Arc::clone(&writer.bytes_left);
        let mut varisat = varisat::Solver::new();
        varisat.write_proof(writer, ProofFormat::Varisat);
        Ok((Self::load(varisat, state, tuning, limits)?, allowance))
    }

    fn load(
        mut varisat: varisat::Solver<'a>,
        state: &Propagator,
        tuning: Tuning,
        limits: Limits,
    ) -> Result<Self, Stop> {
        tuning.apply(&mut varisat);
        let name = |var: Var| {
            if state.is_open(var) {
                Name::Open(varisat.new_var().lit(!tuning.guess_true))
            } else {
                Name::Fixed(state.is_true(var.positive()))
            }
        };
        let vars = (0..state.cnf().var_count()).map(Var::new);
        let mut names: Vec<Name> = if tuning.is_reversed {
            vars.rev().map(name).collect()
        } else {
            vars.map(name).collect()
        };
        if tuning.is_reversed {
            names.reverse();
        }
        let mut solver = Self { varisat, names, limits, clause: Vec::new() };
        state.try_for_each_remaining(|id, constraint| {
            if id.index().is_multiple_of(256) {
                solver.limits.deadline.check()?;
            }
            constraint.for_each_clause(|clause| solver.add_clause(clause.iter().copied()));
            Ok::<(), Stop>(())
        })?;
        Ok(solver)
    }

    pub fn add_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        for lit in lits {
            match self.names[lit.var().index()] {
                Name::Open(name) => self.clause.push(if lit.is_positive() { name } else { !name }),
                Name::Fixed(value) if value == lit.is_positive() => return,
                Name::Fixed(_) => {}
            }
        }
        self.varisat.add_clause(&self.clause);
    }

    /// Makes later calls of [`Cdcl::solve`] look only for models in which these open literals are
    /// true.
    pub fn assume(&mut self, assumed: &[Lit]) {
        let names: Vec<_> = assumed.iter().map(|&lit| self.open_name(lit)).collect();
        self.varisat.assume(&names);
    }

    fn open_name(&self, lit: Lit) -> varisat::Lit {
        match self.names[lit.var().index()] {
            Name::Open(name) => name ^ !lit.is_positive(),
            Name::Fixed(_) => unreachable!("only open literals are assumed"),
        }
    }

    /// After a call that found no model: those of the `assumed` literals that varisat blames.
    pub fn blamed(&self, assumed: &[Lit]) -> Vec<Lit> {
        let failed = self.varisat.failed_core().unwrap_or_default();
        assumed.iter().copied().filter(|&lit| failed.contains(&self.open_name(lit))).collect()
    }

    /// The value of each variable in a model of the clauses so far, or `None` if there is none.
    pub fn solve(&mut self) -> Result<Option<Vec<bool>>, Stop> {
        // This also keeps us from calling varisat again after a time-out, which would panic.
        self.limits.deadline.check()?;
        run(&mut self.varisat)?;
        let Some(true_lits) = self.varisat.model() else { return Ok(None) };
        // varisat leaves out variables that no clause mentions; any value will do for those.
        let mut values = vec![false; self.names.len()];
        for lit in &true_lits {
            values[lit.index()] = lit.is_positive();
        }
        let value = |name: &Name| match *name {
            Name::Fixed(value) => value,
            Name::Open(lit) => values[lit.index()] == lit.is_positive(),
        };
        Ok(Some(self.names.iter().map(value).collect()))
    }
}

impl Tuning {
    /// varisat's own settings.
    pub const USUAL: Self = Self {
        activity_decay: 0.95,
        reduce_interval: 15_000,
        guess_true: false,
        restart_interval: 128,
        is_reversed: false,
    };

    fn apply(self, varisat: &mut varisat::Solver<'_>) {
        let mut config = varisat::config::SolverConfigUpdate::new();
        config.vsids_decay = Some(self.activity_decay);
        config.reduce_locals_interval = Some(self.reduce_interval);
        config.reduce_mids_interval = Some(self.reduce_interval * 2 / 3);
        config.luby_restart_interval_scale = Some(self.restart_interval);
        varisat.config(&config).expect("the tuning is within varisat's ranges");
    }
}

/// A solver that gives up at the limits.
///
/// varisat cannot be interrupted, but it stops when its proof cannot be written. So it is given a
/// proof writer that discards the bytes, and fails once a limit is reached. Writing a proof costs
/// up to a fifth of the time, so this is done only if a limit is set.
pub(super) fn stopping_at<'a>(limits: &Limits) -> varisat::Solver<'a> {
    let mut varisat = varisat::Solver::new();
    if limits.are_set() {
        varisat.write_proof(Limited::new(io::sink(), limits), ProofFormat::Varisat);
    }
    varisat
}

/// A writer that fails once a limit is reached.
struct Limited<W> {
    writer: W,
    limits: Limits,
    bytes_left: Arc<AtomicUsize>,
}

impl<W> Limited<W> {
    fn new(writer: W, limits: &Limits) -> Self {
        let bytes_left = Arc::new(limits.effort.unwrap_or(usize::MAX).into());
        Self { writer, limits: limits.clone(), bytes_left }
    }
}

impl<W: io::Write> io::Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let left = self.bytes_left.load(Relaxed).checked_sub(bytes.len());
        self.bytes_left.store(left.ok_or_else(|| io::Error::other(Stop::OutOfEffort))?, Relaxed);
        self.limits.deadline.check().map_err(io::Error::other)?;
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Whether the formula is satisfiable. If a limit ends the search, the writer's error says which.
pub(super) fn run(varisat: &mut varisat::Solver<'_>) -> Result<bool, Stop> {
    varisat.solve().map_err(|error| {
        let stop = match &error {
            varisat::solver::SolverError::ProofIoError { cause } => {
                cause.get_ref().and_then(|inner| inner.downcast_ref())
            }
            _ => None,
        };
        stop.cloned().unwrap_or_else(|| panic!("varisat failed without reaching a limit: {error}"))
    })
}
