//! From a command's arguments to calls of the library.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
    slice,
};

use anyhow::{Context, Result, bail};
use clap::CommandFactory;
use satdoku::{
    Certificate, CertificateError, Comparison, Dimacs, Encoding, Focus, Lesson, Recipe, Symbols, Verdict,
    report::{Format, Judged, Question, Status, Telling},
};

use crate::{
    commands::{Cli, Command},
    driver::{drive, patiently},
    input, manual,
    options::{Destination, Input, Printing, Work},
    output::Output,
    progress::Extent,
    terminal,
};

pub fn run(command: Command, work: &Work) -> Result<Status> {
    let ask = |question, input, printing| answer(question, input, printing, work, None, None);
    let write = |to: Destination, text| Output::write_whole(to.path.as_deref(), text).map(|()| Status::Success);
    let unless_zero = |limit: u64| Some(limit).filter(|&limit| limit > 0);
    match command {
        Command::Solve { input, all, limit, clauses, printing } => {
            let question =
                if all || limit.is_some() { Question::SolveAll(limit.and_then(unless_zero)) } else { Question::Solve };
            answer(question, input, printing, work, clauses.encoding, None)
        }
        Command::Count { input, limit, clauses, words } => {
            answer(Question::Count(unless_zero(limit)), input, words.printing, work, clauses.encoding, None)
        }
        Command::Check { input, words } => ask(Question::Check, input, words.printing),
        Command::Forced { input, level, printing } => ask(Question::Forced(level), input, printing),
        Command::Show { input, printing } => ask(Question::Show, input, printing),
        Command::Minimize { input, symmetry, printing } => ask(Question::Minimize(symmetry), input, printing),
        Command::Diagnose { input, attempt, words } => {
            answer(Question::Diagnose(None), input, words.printing, work, None, attempt.as_deref())
        }
        Command::Generate { count, seed, symmetry, needs, frame, printing } => {
            let (empty, symbols) = frame.empty()?;
            let (shape, named) = (empty.shape(), frame.symbols.as_ref().and_then(Symbols::count));
            if let Some(named) = named.filter(|&named| named != shape.size()) {
                bail!("--symbols names {named} digits, and {shape} boxes need {}", shape.size());
            }
            let mut recipe = Recipe::new(empty, seed.unwrap_or_else(random_seed));
            (recipe.symmetry, recipe.needs) = (symmetry, needs);
            let output = Output::open(printing.destination.path.as_deref())?;
            drive(work.printer(printing.format, None), output, Extent::Puzzles(count), |printer, deliver| {
                printer.generate(&recipe, count, &symbols, deliver)
            })
        }
        Command::Prove { input, folder } => prove(&input, &folder, work),
        Command::Verify { folder, expect, destination } => verify(&folder, expect, destination.path.as_deref()),
        Command::Encode { input, encoding, at_most_one, numbering, simplify, exclude, comments, destination } => {
            let (record, puzzle) = input::only(&input.sources, &input.reading, "encode")?;
            let mut dimacs = Dimacs::default();
            (dimacs.encoding, dimacs.at_most_one, dimacs.numbering) = (encoding, at_most_one, numbering);
            (dimacs.simplify, dimacs.comments) = (simplify, comments);
            for argument in &exclude {
                dimacs.exclude.extend(input::grids(argument, &record, &input.reading).context("--exclude")?);
            }
            let mut output = Output::open_beside(destination.path.as_deref(), &input.sources)?;
            dimacs.write(&puzzle, &mut output)?;
            output.finish().map(|()| Status::Success)
        }
        Command::Decode { model, puzzle: source, numbering, reading, printing } => {
            // Without --puzzle, the grid must still obey the houses.
            let read = source.as_ref().map(|source| input::only(slice::from_ref(source), &reading, "--puzzle"));
            let (puzzle, symbols) = match read.transpose()? {
                Some((record, puzzle)) => (puzzle, record.symbols().clone()),
                None => reading.frame.empty()?,
            };
            let (name, text) = input::text(&model, &reading)?;
            let answers = [Judged::new(numbering.decode(&text, puzzle.shape()).context(name)?, &puzzle)];
            let sources = Vec::from_iter(source.into_iter().chain([model]));
            let output = Output::open_beside(printing.destination.path.as_deref(), &sources)?;
            drive(work.printer(printing.format, None), output, Extent::Unknown, |printer, deliver| {
                Ok(printer.judged(&answers, &puzzle, &symbols, deliver))
            })
        }
        Command::Explain { input, encoding, all, cell, html, format, destination } => {
            let (record, puzzle) = input::only(&input.sources, &input.reading, "explain")?;
            let telling = match (format, cell) {
                (Format::Json, Some(_)) => bail!("--cell chooses what is told in words; json always has every step"),
                (_, Some(cell)) if !puzzle.shape().contains(cell) => {
                    bail!("{cell} is outside the {0}x{0} grid", puzzle.shape().size())
                }
                _ if html.is_some() => Telling::Html,
                (Format::Json, _) => Telling::Json,
                _ => Telling::Text(cell.map_or(if all { Focus::Everything } else { Focus::Summary }, Focus::Cell)),
            };
            let output = Output::open_beside(html.as_deref().or(destination.path.as_deref()), &input.sources)?;
            if destination.path.as_ref().and_then(|path| path.extension()).is_some_and(|kind| kind == "html") {
                terminal::warn("--output writes text; --html FILE writes the page");
            } else if format == Format::Grid {
                output.warn_of_extension(&["json"]);
            }
            drive(work.printer(Some(Format::Grid), None), output, Extent::Unknown, |printer, deliver| {
                let lesson = Lesson::new(&puzzle, record.symbols(), encoding, &work.solver());
                Ok(printer.explain(&lesson, &record, telling, deliver))
            })
        }
        Command::Compare { input, encoding, at_most_one, format, destination } => {
            let encodings = if encoding.is_empty() { Encoding::ALL } else { &encoding };
            let rows =
                encodings.iter().flat_map(|&each| at_most_one.iter().map(move |&way| Comparison::new(each, way)));
            let inputs = input::open(&input.sources, &input.reading)?;
            let output = Output::open_beside(destination.path.as_deref(), &input.sources)?;
            output.warn_of_extension(if format == Format::Grid { &["csv", "json"] } else { &[] });
            let extent = input::total_bytes(&input.sources).map_or(Extent::Unknown, Extent::Bytes);
            drive(work.printer(Some(format), None), output, extent, |printer, deliver| {
                Ok(printer.compare(&Vec::from_iter(rows), inputs, deliver))
            })
        }
        Command::Completions { shell, destination } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut manual::with_help(Cli::command()), "satdoku", &mut script);
            write(destination, script)
        }
        Command::Man { destination } => write(destination, manual::man_page(Cli::command())?),
    }
}

fn answer(
    mut question: Question,
    Input { sources, reading }: Input,
    printing: Printing,
    work: &Work,
    encoding: Option<Encoding>,
    attempt: Option<&Path>,
) -> Result<Status> {
    let (mut printer, mut inputs) = (work.printer(printing.format, encoding), input::open(&sources, &reading)?);
    let several = printer.check(&question, &mut inputs)?;
    if several && attempt.is_some() {
        bail!("--attempt goes with one puzzle, and the input has several");
    }
    if let Some((argument, record)) = attempt.zip(inputs.peek(1).pop().filter(|record| record.puzzle().is_ok())) {
        let grids = input::grids(argument, record, &reading).context("--attempt")?;
        let Ok([grid]) = <[_; 1]>::try_from(grids) else {
            bail!("--attempt takes one grid, and its input has several")
        };
        question = Question::Diagnose(Some(grid));
    }
    let extent = input::total_bytes(&sources).filter(|_| several).map_or(Extent::Unknown, Extent::Bytes);
    let output = Output::open(printing.destination.path.as_deref())?;
    printer.replaces_input = output.replaces(&sources);
    drive(printer, output, extent, |printer, deliver| printer.answer(&question, inputs, deliver))
}

fn random_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    terminal::note(format!("seed: {seed}"));
    seed
}

fn prove(input: &Input, folder: &Path, work: &Work) -> Result<Status> {
    let (record, puzzle) = input::only(&input.sources, &input.reading, "prove")?;
    let Ok(certificate) = patiently(Extent::Unknown, None, || Certificate::prove(&puzzle, &work.solver())) else {
        Output::write_whole(None, "unknown\n")?;
        terminal::warn("incomplete: time ran out, and no certificate was written");
        return Ok(Status::TimedOut);
    };
    certificate.save(folder)?;
    let verdict = certificate.claim().verdict;
    Output::write_whole(None, format!("{verdict}\n"))?;
    puzzle.clash().inspect(|clash| terminal::note(format!("no solution: {}", clash.describe(record.symbols()))));
    terminal::note(format!("certificate written to {}", folder.display()));
    Ok(Status::unless_unique(verdict))
}

fn verify(folder: &Path, expect: Option<Verdict>, destination: Option<&Path>) -> Result<Status> {
    let claim = match satdoku::verify(folder) {
        Err(rejection @ CertificateError::Rejected { .. }) => {
            terminal::note(format!("the certificate does not hold: {rejection}"));
            return Ok(Status::Negative);
        }
        other => other?,
    };
    let (puzzle, symbols) = (&claim.puzzle, &Symbols::STANDARD);
    let is_plain = !puzzle.is_variant() && puzzle.marks().is_none() && puzzle.shape().has_boxes();
    let drawn = if is_plain { puzzle.givens().to_framed(symbols) } else { puzzle.to_rules(symbols) };
    Output::write_whole(destination, format!("{drawn}verified: {}\n", claim.verdict))?;
    let Some(expected) = expect.filter(|&expected| expected != claim.verdict) else { return Ok(Status::Success) };
    terminal::note(format!("the certificate holds, but its verdict is not {expected}"));
    Ok(Status::Negative)
}
