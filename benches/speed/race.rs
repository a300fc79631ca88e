//! Running programs in turn, and timing them.

use std::{
    fs::{self, File},
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};

use crate::Bench;

pub const SATDOKU: &str = env!("CARGO_BIN_EXE_satdoku");

pub struct Contender {
    pub program: String,
    arguments: Vec<String>,
    stdin: Option<String>,
}

pub struct Finish {
    pub seconds: f64,
    pub output: String,
}

impl Contender {
    pub fn new(program: &str, arguments: &[&str]) -> Self {
        Self {
            program: program.to_owned(),
            arguments: arguments.iter().map(ToString::to_string).collect(),
            stdin: None,
        }
    }

    /// Our own program, on one thread.
    pub fn ours(arguments: &[&str]) -> Self {
        Self::new(SATDOKU, &[arguments, &["--threads", "1"]].concat())
    }

    pub fn reading(self, file: &str) -> Self {
        Self { stdin: Some(file.to_owned()), ..self }
    }

    /// From the start of the process to its end, with its output going to a file.
    pub fn run(&self, bench: &Bench) -> Result<Finish> {
        let path = bench.path("output");
        let _ = fs::remove_file(&path);
        let mut command = Command::new(&self.program);
        let stdin =
            self.stdin.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        command
            .args(&self.arguments)
            .stdin(stdin)
            .stdout(File::create(&path)?)
            .stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {}", self.program))?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(
            status.code().is_some_and(|code| code != 2),
            "{} {:?} ended with {status}",
            self.program,
            self.arguments
        );
        Ok(Finish { seconds, output: fs::read_to_string(path)? })
    }

    /// The peak resident memory in megabytes, as GNU time reports it.
    pub fn peak_megabytes(&self) -> Result<f64> {
        let mut timed = Command::new("time");
        timed.args(["-f", "%M", &self.program]).args(&self.arguments).stdout(Stdio::null());
        let report = String::from_utf8(timed.output().context("cannot run GNU time")?.stderr)?;
        Ok(report.lines().last().unwrap_or_default().parse::<f64>()? * 1_024.0 / 1e6)
    }
}

/// Runs the contenders in turn, again and again, and gives each its best time: noise only ever
/// adds.
pub fn race(bench: &Bench, contenders: &[Contender]) -> Result<Vec<Finish>> {
    let start = Instant::now();
    let mut best = vec![f64::INFINITY; contenders.len()];
    loop {
        let mut finishes: Vec<Finish> =
            contenders.iter().map(|contender| contender.run(bench)).collect::<Result<_>>()?;
        for (finish, best) in finishes.iter_mut().zip(&mut best) {
            *best = best.min(finish.seconds);
            finish.seconds = *best;
        }
        if start.elapsed().as_secs_f64() >= bench.options.seconds {
            return Ok(finishes);
        }
    }
}
