//! The `audit` command, which checks DIMACS files from other encoders.
//!
//! As text, one file gets a full report and several get a table. JSON and CSV have an entry for
//! each file.

use std::{
    path::{Path, PathBuf},
    slice,
};

use anyhow::Result;
use satdoku::{Auditor, Numbering, Shape, report::Audit};

use crate::{
    driver::drive,
    input,
    options::{Destination, PATIENCE, Reading, Work, words_or},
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
    /// dense, rcd, or a formula such as 289*r+17*c+d [default: worked out for each file]
    #[arg(long)]
    numbering: Option<Numbering>,
    #[command(flatten)]
    reading: Reading,
    /// A report on one file and a table for several, or data
    #[arg(long, short, help_heading = "Output", default_value = "text")]
    #[arg(value_parser = words_or("text", &[Format::Csv, Format::Json]))]
    format: Format,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(arguments: Arguments, work: &Work) -> Result<Status> {
    let Arguments { files, puzzle: source, numbering, reading, format, destination } = arguments;
    let options = reading.options();
    let mut auditor = Auditor::default();
    auditor.shape = match &options.layout {
        Some(layout) => Some(options.shape.unwrap_or(Shape::CLASSIC).with_layout(layout)?),
        None => options.shape,
    };
    auditor.numbering = numbering;
    auditor.solver = work.solver().timeout(work.timeout.unwrap_or(PATIENCE));
    let mut wanted = None;
    if let Some(source) = &source {
        let (record, puzzle) = input::only(slice::from_ref(source), &reading, "--puzzle")?;
        auditor.puzzle = Some(puzzle);
        wanted = Some(record);
    } else {
        auditor.lines = options.lines;
    }

    let sources = [&files, source.as_slice()].concat();
    let output = Output::open_beside(destination.path.as_deref(), &sources)?;
    if format == Format::Grid {
        output.warn_of_extension(&["csv", "json"]);
    }
    let names: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    let audit_printer = AuditPrinter::new(format, &names);
    let extent = Extent::Puzzles(files.len() as u64);
    drive(work.printer(Some(format)), output, extent, |printer, deliver| {
        let layout = printer.own_layout(files.len() > 1);
        Ok(printer.run(files.iter().enumerate(), &layout, deliver, |(position, file), emit| {
            let mut audit = audit_file(&auditor, file, &reading);
            if let Some(record) = &wanted {
                audit.qualify(record);
            }
            let mut page = Page::new(&layout, "", emit);
            audit_printer.print(&mut page, position, audit);
            page.send();
        }))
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
