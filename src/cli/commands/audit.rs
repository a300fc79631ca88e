//! The `audit` command, which checks DIMACS files from other encoders.
//!
//! As text, one file gets a full report and several get a table. JSON and CSV have an entry for
//! each file.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    slice,
};

use anyhow::Result;
use satdoku::{
    Auditor, Shape,
    cnf::{Give, Program},
    report::Audit,
};

use crate::cli::{
    driver::drive,
    input, interrupt,
    numbers::Numbers,
    options::{Destination, PATIENCE, Reading, Work, choice, split_command, words_or},
    output::Output,
    print::{Format, Page},
    progress::Extent,
    results::AuditPrinter,
    status::Status,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A formula in DIMACS CNF, perhaps packed with gzip, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The puzzle whose givens and variant rules each formula should state
    #[arg(long, value_name = "INPUT")]
    puzzle: Option<PathBuf>,
    /// Audit a program in place of files: it gets test puzzles on standard input, or in the file
    /// that {} stands for, and prints DIMACS. It runs with your rights. May be repeated
    #[arg(long = "run", value_name = "COMMAND", conflicts_with = "files")]
    commands: Vec<String>,
    /// How the puzzles are written for --run; rows are spaced numbers
    #[arg(long, value_name = "FORMAT", default_value = "line", requires = "commands")]
    #[arg(value_parser = choice(Give::ALL))]
    give: Give,
    #[command(flatten)]
    numbers: Numbers,
    #[command(flatten)]
    reading: Reading,
    /// A report on one file and a table for several, or data
    #[arg(long, short, help_heading = "Output", default_value = "text")]
    #[arg(value_parser = words_or("text", &[Format::Csv, Format::Json]))]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

enum Submission {
    File(PathBuf),
    Program(Program),
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Arguments { files, puzzle: source, commands, give, numbers, reading, format, destination } =
        arguments;
    let options = reading.options();
    let mut auditor = numbers.auditor(&reading)?;
    auditor.shape = match &options.layout {
        Some(layout) => Some(options.shape.unwrap_or(Shape::CLASSIC).with_layout(layout)?),
        None => options.shape,
    };
    auditor.solver = work.solver().timeout(work.timeout.unwrap_or(PATIENCE));
    let mut wanted = None;
    if let Some(source) = &source {
        let (record, puzzle) = input::only(slice::from_ref(source), &reading, "--puzzle")?;
        auditor.puzzle = Some(puzzle);
        wanted = Some(record);
    } else {
        auditor.lines = options.lines;
    }

    let folder = if commands.is_empty() { None } else { Some(interrupt::temporary_folder()?) };
    let mut sources = [source.as_slice(), numbers.map.as_slice()].concat();
    let mut names = Vec::new();
    let mut submissions = Vec::new();
    if let Some(folder) = &folder {
        for command in commands {
            let (name, arguments) = split_command(&command, "--run")?;
            // The results must not replace a program's source.
            sources.extend(arguments.iter().chain([&name]).map(PathBuf::from));
            let mut program = Program::new(name, arguments, folder.path().to_owned());
            program.give = give;
            program.patience = work.timeout.unwrap_or(program.patience);
            submissions.push(Submission::Program(program));
            names.push(command);
        }
    } else {
        sources.extend(files.iter().cloned());
        names.extend(files.iter().map(|file| file.display().to_string()));
        submissions.extend(files.into_iter().map(Submission::File));
    }
    let output = Output::open_beside(destination.path.as_deref(), &sources)?;
    if format == Format::Grid {
        output.warn_of_extension(&["csv", "json"]);
    }
    let audit_printer = AuditPrinter::new(format, &names, folder.is_some());
    let extent = Extent::Puzzles(names.len() as u64);
    let mut printer = work.printer(Some(format));
    if folder.is_some() {
        // Programs that ran side by side could overwrite each other's files.
        printer.threads.get_or_insert(NonZeroUsize::MIN);
    }
    drive(printer, output, extent, |printer, deliver| {
        let layout = printer.own_layout(names.len() > 1);
        Ok(printer.run(
            submissions.iter().enumerate(),
            &layout,
            deliver,
            |(position, submission), emit| {
                let mut audit = match submission {
                    Submission::File(file) => audit_file(&auditor, file, &reading),
                    Submission::Program(program) => auditor.audit_program(program),
                };
                if let Some(record) = &wanted {
                    audit.qualify(record);
                }
                let mut page = Page::new(&layout, "", emit);
                audit_printer.print(&mut page, position, audit);
                page.send();
            },
        ))
    })
}

/// A file that cannot be read is an invalid one, and does not stop the others.
fn audit_file(auditor: &Auditor, file: &Path, reading: &Reading) -> Audit {
    match input::text(file, reading) {
        Ok((_, text)) => auditor.audit(&text),
        Err(error) => {
            // The file's name is put in front of every problem later.
            let problem = error.root_cause().to_string();
            let name = format!("{}: ", file.display());
            Audit::invalid(problem.strip_prefix(&name).unwrap_or(&problem).to_owned())
        }
    }
}
