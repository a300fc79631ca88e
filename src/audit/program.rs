//! Runs somebody's encoder on one puzzle, and collects the formula that it prints.
//!
//! This is no sandbox: the program has all the rights of its caller. We only limit its time and
//! its output, and end it together with its children.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    process::{Command, ExitStatus, Stdio},
    sync::Arc,
    time::Duration,
};

use crate::{
    format::limits,
    named::named,
    puzzle::{Puzzle, Symbols},
    sat::{Deadline, Stop, run_watched},
};

named! {
    /// How a puzzle is written for a [`Program`].
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Give {
        /// One line, with `.` for an empty cell.
        #[default]
        Line = "line",
        /// One line, with `0` for an empty cell.
        Zeros = "zeros",
        /// A row of spaced numbers on each line, with `0` for an empty cell.
        Rows = "rows",
        /// A framed grid.
        Grid = "grid",
        /// A flat JSON array of numbers.
        Array = "array",
        /// A JSON object, with the rules.
        Json = "json",
        /// A rules file.
        Rules = "rules",
    }
}

impl Give {
    fn text(self, puzzle: &Puzzle) -> String {
        let givens = puzzle.givens();
        let shape = puzzle.shape();
        let row = |number| {
            let value = |cell| givens.get(cell).map_or(0, |digit| digit.get()).to_string();
            Vec::from_iter(shape.cells_in_row(number).into_iter().map(value)).join(" ")
        };
        let text = match self {
            Self::Line => givens.to_line(&Symbols::STANDARD),
            Self::Zeros => givens.to_line(&Symbols::STANDARD).replace('.', "0"),
            Self::Rows => Vec::from_iter((1..=shape.rows()).map(row)).join("\n"),
            Self::Grid => givens.to_framed(&Symbols::STANDARD),
            Self::Array => givens.to_array(),
            Self::Json => serde_json::json!(puzzle).to_string(),
            Self::Rules => puzzle.to_rules(&Symbols::STANDARD),
        };
        format!("{}\n", text.trim_end())
    }
}

/// An encoder, for [`Auditor::audit_program`](crate::Auditor::audit_program).
///
/// No shell reads the command. The program gets a puzzle on standard input, or in a file whose path
/// takes the place of `{}` in an argument. It must print DIMACS CNF, and exit with 0.
#[derive(Clone, Debug)]
pub struct Program {
    body: Body,
    /// How the puzzle is written.
    pub give: Give,
    /// How long one run may take. The default is 10 seconds.
    pub patience: Duration,
}

/// A function that stands in for a [`Program`]. It returns DIMACS CNF for a puzzle, or else a
/// sentence that says how it failed.
pub type Encoder = dyn Fn(&Puzzle) -> Result<String, String> + Send + Sync;

#[derive(Clone)]
enum Body {
    Process(Process),
    Function(Arc<Encoder>),
}

#[derive(Clone, Debug)]
struct Process {
    program: String,
    arguments: Vec<String>,
    folder: PathBuf,
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Process(process) => process.fmt(f),
            Self::Function(_) => f.write_str("Function"),
        }
    }
}

/// Why a run gave no text.
pub(super) enum Mishap {
    /// The program was not started, which is not its author's fault.
    NotRun(io::Error),
    /// It failed, as the sentence says.
    Crash(String),
    /// It went on until it was ended, so that trying again would be costly.
    Runaway(String),
    Stopped(Stop),
}

impl From<io::Error> for Mishap {
    fn from(error: io::Error) -> Self {
        Self::NotRun(error)
    }
}

impl Program {
    /// Takes the program, its arguments, and a folder for temporary files.
    pub fn new(program: String, arguments: Vec<String>, folder: PathBuf) -> Self {
        Self::with_body(Body::Process(Process { program, arguments, folder }))
    }

    /// An encoder in the caller's own process. Nothing can end a call that takes too long.
    pub fn of_function(function: Arc<Encoder>) -> Self {
        Self::with_body(Body::Function(function))
    }

    fn with_body(body: Body) -> Self {
        Self { body, give: Give::default(), patience: Duration::from_secs(10) }
    }

    /// What the program prints for the puzzle. Of `caller`, only a cancellation counts.
    pub(super) fn run(&self, puzzle: &Puzzle, caller: &Deadline) -> Result<String, Mishap> {
        match &self.body {
            Body::Process(process) => process.run(&self.give.text(puzzle), self.patience, caller),
            Body::Function(_) if caller.is_cancelled() => Err(Mishap::Stopped(Stop::Cancelled)),
            Body::Function(function) => function(puzzle).map_err(Mishap::Crash),
        }
    }
}

impl Process {
    fn run(&self, puzzle: &str, patience: Duration, caller: &Deadline) -> Result<String, Mishap> {
        let folder = tempfile::tempdir_in(&self.folder)?;
        let [input, out, err] = ["puzzle.txt", "out", "err"].map(|name| folder.path().join(name));
        fs::write(&input, puzzle)?;
        // Files, unlike pipes, need no reader, and a child that outlives the run cannot block us.
        let outputs = [File::create(&out)?, File::create(&err)?];
        let mut command = self.command(&input)?;
        command.stdout(outputs[0].try_clone()?).stderr(outputs[1].try_clone()?);

        let deadline = Deadline::new(Some(patience), None);
        let check_size = || {
            let size = |file: &File| file.metadata().map_or(0, |data| data.len());
            if outputs.iter().any(|file| size(file) > limits::DIMACS as u64) {
                let limit = limits::DIMACS >> 20;
                return Err(Mishap::Runaway(format!("The program printed more than {limit} MiB.")));
            }
            Ok(())
        };
        let watch = || {
            if caller.is_cancelled() {
                return Err(Mishap::Stopped(Stop::Cancelled));
            }
            if deadline.check().is_err() {
                let seconds = patience.as_secs_f64();
                return Err(Mishap::Runaway(format!(
                    "The program did not end within {seconds} s."
                )));
            }
            check_size()
        };
        let status = run_watched(command, watch)??;
        check_size()?;
        if !status.success() {
            return Err(Mishap::Crash(crash(status, &last_words(&err)?)));
        }
        Ok(String::from_utf8_lossy(&fs::read(out)?).into_owned())
    }

    fn command(&self, input: &Path) -> io::Result<Command> {
        const PLACEHOLDER: &str = "{}";
        let mut command = Command::new(&self.program);
        let path = input.to_string_lossy();
        command.args(self.arguments.iter().map(|word| word.replace(PLACEHOLDER, &path)));
        if self.arguments.iter().any(|word| word.contains(PLACEHOLDER)) {
            command.stdin(Stdio::null());
        } else {
            command.stdin(File::open(input)?);
        }
        Ok(command)
    }
}

fn crash(status: ExitStatus, last_words: &str) -> String {
    let ending = match status.code() {
        Some(code) => format!("exit status {code}"),
        None => status.to_string(),
    };
    if last_words.is_empty() {
        format!("The program failed with {ending}.")
    } else {
        format!("The program failed with {ending}, after it wrote {last_words:?}.")
    }
}

/// The end of the last line of a file, where interpreters name the error.
fn last_words(path: &Path) -> io::Result<String> {
    const MOST_BYTES: u64 = 300;
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MOST_BYTES)))?;
    let mut end = Vec::new();
    file.take(MOST_BYTES).read_to_end(&mut end)?;
    let end = String::from_utf8_lossy(&end);
    Ok(end.trim_end().lines().next_back().unwrap_or_default().trim().to_owned())
}
