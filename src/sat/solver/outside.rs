//! Runs an external SAT solver in place of varisat. Any that uses the SAT competitions' input and
//! output will do, and so will MiniSat and Glucose, which write their model to a file.
//!
//! Each call writes the clauses to a DIMACS file, runs the program on it, and reads its answer. A
//! model is checked against every clause. That a formula is unsatisfiable has to be taken on trust.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use super::process;
use crate::sat::{
    Cnf, Deadline, Lit, Stop,
    answers::{self, Report},
    dimacs,
    statistics::Statistics,
};

/// Programs that are known to want a result file. Any other such program is recognised by its first
/// answer, at the cost of one more call.
const WRITE_RESULT_FILES: [&str; 2] = ["minisat", "glucose"];

/// A command that runs a SAT solver, for [`Solver::outside`](crate::Solver::outside).
///
/// No shell reads the command. The path of a DIMACS file is added as the last argument, and the
/// program must print either `s SATISFIABLE` with a model in `v` lines, or `s UNSATISFIABLE`. One
/// that says "satisfiable" and prints no model also gets the path of a result file, as MiniSat
/// expects.
#[derive(Debug)]
pub struct OutsideSolver {
    words: Vec<String>,
    /// Where the files for the program are written.
    folder: PathBuf,
    /// Not every program can be given a result file: PicoSAT refuses a second file, and CaDiCaL
    /// writes a proof to it.
    wants_result_file: AtomicBool,
    /// Once the program has failed, it is not run again.
    fault: OnceLock<Stop>,
}

/// What one run of the program gave.
struct Reply {
    /// What it wrote to the result file, or else what it printed.
    answer: String,
    printed: String,
    time: Duration,
}

pub struct Measured {
    pub is_satisfiable: bool,
    pub statistics: Statistics,
    /// The time of the whole process, which includes reading the formula.
    pub time: Duration,
}

impl OutsideSolver {
    /// Takes the program, the arguments that come before the file, and a folder for temporary
    /// files.
    pub fn new(program: String, arguments: Vec<String>, folder: PathBuf) -> Self {
        let name = Path::new(&program).file_stem().unwrap_or_default();
        let wants_result_file = WRITE_RESULT_FILES.iter().any(|known| name == *known).into();
        Self {
            words: [vec![program], arguments].concat(),
            folder,
            wants_result_file,
            fault: OnceLock::new(),
        }
    }

    /// The program and its arguments, with spaces between them.
    pub fn name(&self) -> String {
        self.words.join(" ")
    }

    /// The value of each variable in a model, or `None` if the program says that there is none.
    pub(super) fn solve(&self, cnf: &Cnf, deadline: &Deadline) -> Result<Option<Vec<bool>>, Stop> {
        self.model_in(&self.reply(cnf, deadline)?.answer, cnf)
    }

    /// Runs the program on the formula, and tells what that took.
    pub(crate) fn measure(&self, cnf: &Cnf, deadline: &Deadline) -> Result<Measured, Stop> {
        let Reply { answer, printed, time } = self.reply(cnf, deadline)?;
        let is_satisfiable = self.model_in(&answer, cnf)?.is_some();
        Ok(Measured { is_satisfiable, statistics: Statistics::read(&printed), time })
    }

    /// Records that the program has failed in this way.
    pub(crate) fn fail(&self, problem: String) -> Stop {
        let fault = Stop::SolverFailed(format!("the solver {:?} {problem}", self.words[0]).into());
        self.fault.get_or_init(|| fault).clone()
    }

    fn reply(&self, cnf: &Cnf, deadline: &Deadline) -> Result<Reply, Stop> {
        if let Some(fault) = self.fault.get() {
            return Err(fault.clone());
        }
        self.ask(cnf, deadline).map_err(|error| self.fail(format!("could not be run: {error}")))?
    }

    fn model_in(&self, answer: &str, cnf: &Cnf) -> Result<Option<Vec<bool>>, Stop> {
        let fail = |problem| self.fail(problem);
        let reports = answers::read_reports(answer)
            .map_err(|error| fail(format!("gave no answer that can be read: {error}")))?;
        let lits = match &reports[0] {
            Report::Satisfiable(lits) => lits,
            Report::Unsatisfiable => return Ok(None),
            Report::Unknown => return Err(Stop::SolverGaveUp),
        };
        let mut values = vec![false; cnf.var_count()];
        for &lit in lits.iter().filter(|&&lit| lit > 0) {
            let Some(value) = values.get_mut(lit as usize - 1) else {
                return Err(fail(format!("named variable {lit}, which the formula lacks")));
            };
            *value = true;
        }
        let mut is_model = true;
        cnf.for_each_clause(|clause| {
            is_model &=
                clause.iter().any(|lit: &Lit| values[lit.var().index()] == lit.is_positive())
        });
        if is_model {
            Ok(Some(values))
        } else {
            Err(fail("gave a model that breaks the rules".to_owned()))
        }
    }

    /// The program's reply, unless it had to be ended at the deadline.
    fn ask(&self, cnf: &Cnf, deadline: &Deadline) -> io::Result<Result<Reply, Stop>> {
        let folder = tempfile::tempdir_in(&self.folder)?;
        let formula = folder.path().join("formula.cnf");
        write_formula(cnf, &formula)?;
        if !self.wants_result_file.load(Relaxed) {
            let reply = self.run(&formula, None, deadline)?;
            if !reply.as_ref().is_ok_and(|reply| answers::withholds_model(&reply.answer)) {
                return Ok(reply);
            }
            self.wants_result_file.store(true, Relaxed);
        }
        self.run(&formula, Some(&formula.with_file_name("result")), deadline)
    }

    /// Runs the program once.
    fn run(
        &self,
        formula: &Path,
        result: Option<&Path>,
        deadline: &Deadline,
    ) -> io::Result<Result<Reply, Stop>> {
        let printed = formula.with_file_name("printed");
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).arg(formula).args(result);
        command.stdin(Stdio::null()).stdout(fs::File::create(&printed)?);
        let began = Instant::now();
        if let Err(stop) = process::run_until(command, deadline)? {
            return Ok(Err(stop));
        }
        let time = began.elapsed();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let printed = text(fs::read(printed)?);
        // Glucose leaves the result file empty when it gives up.
        let answer = match result.map(fs::read) {
            Some(Ok(written)) if !written.is_empty() => text(written),
            _ => printed.clone(),
        };
        Ok(Ok(Reply { answer, printed, time }))
    }
}

fn write_formula(cnf: &Cnf, path: &Path) -> io::Result<()> {
    let mut out = BufWriter::new(fs::File::create(path)?);
    dimacs::write_header(&mut out, cnf.var_count() as i64, cnf.clause_count())?;
    for (_, constraint) in cnf.constraints() {
        constraint.try_for_each_clause(|clause| {
            dimacs::write_clause(&mut out, clause.iter().map(|lit| lit.to_dimacs()))
        })?;
    }
    out.flush()
}
