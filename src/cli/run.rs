//! Carries out a parsed command.
//!
//! For each command, `run` checks that its options go together, opens the input and the output, and
//! calls the library. It returns the status that becomes the program's exit code.

use std::{
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
    slice,
    sync::mpsc,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use clap::CommandFactory;
use satdoku::{
    Certificate, CertificateError, Comments, Comparison, Dimacs, DimacsError, Encoding, Focus,
    Recipe, Record, Stop, Strategy, Symbols, Verdict,
    internal::{Format, Gist, Question, Status, Telling, unapplied_comments},
};

use crate::{
    commands::{Cli, Command},
    driver::{HOW_TO_VOUCH, OnClosedPipe, drive, drive_until, patiently},
    exchange, input, interrupt, manual,
    options::{Destination, Input, Printing, Work},
    output::Output,
    progress::Extent,
    terminal,
};

pub fn run(command: Command, work: &mut Work) -> Result<Status> {
    let _solver_folder = work.prepare_solver()?;
    let work = &*work;
    let ask = |question, input, printing| answer(question, input, printing, work, None, None);
    let write = |to: Destination, text| {
        Output::write_whole(to.path.as_deref(), text).map(|()| Status::Success)
    };
    let unless_zero = |limit: u64| Some(limit).filter(|&limit| limit > 0);
    let has_sat_loop = matches!(
        command,
        Command::Solve { .. }
            | Command::Check { .. }
            | Command::Count { .. }
            | Command::Forced { .. }
            | Command::Diagnose { .. }
            | Command::Minimize { .. }
    );
    if work.solver.is_some() && !has_sat_loop {
        bail!("--solver goes with solve, check, count, forced, diagnose and minimize");
    }
    match command {
        Command::Solve { input, all, limit, clauses, printing } => {
            let question = if all || limit.is_some() {
                Question::SolveAll(limit.and_then(unless_zero))
            } else {
                Question::Solve
            };
            answer(question, input, printing, work, clauses.encoding, None)
        }
        Command::Count { input, limit, clauses, words } => answer(
            Question::Count(unless_zero(limit)),
            input,
            words.printing,
            work,
            clauses.encoding,
            None,
        ),
        Command::Check { input, words } => ask(Question::Check, input, words.printing),
        Command::Forced { input, level, printing } => ask(Question::Forced(level), input, printing),
        Command::Hint { input, all, attempt, format, destination } => {
            let question = if all { Question::HintAll(None) } else { Question::Hint(None) };
            answer(question, input, Printing { format, destination }, work, None, attempt)
        }
        Command::Rate { input, words } => ask(Question::Rate, input, words.printing),
        Command::Show { input, printing } => ask(Question::Show, input, printing),
        Command::Canonical { input, printing } => ask(Question::Canonical, input, printing),
        Command::Duplicates { input: Input { sources, reading }, against, drop, printing } => {
            let known = against
                .as_ref()
                .map(|file| input::open(slice::from_ref(file), &reading))
                .transpose()?;
            let mut printer = work.printer(printing.format, None);
            let inputs = input::open(&sources, &reading)?;
            let output = open_output(&printing.destination, &sources, against.as_ref())?;
            printer.replaces_input = output.replaces(&sources);
            drive(printer, output, Extent::Unknown, |printer, deliver| {
                printer.duplicates(inputs, known, drop, deliver)
            })
        }
        Command::Minimize { input, remove, symmetry, printing } => {
            ask(Question::Minimize(symmetry, remove), input, printing)
        }
        Command::Diagnose { input, attempt, words } => {
            answer(Question::Diagnose(None), input, words.printing, work, None, attempt)
        }
        Command::Generate { count, seed, symmetry, needs, difficulty, killer, frame, printing } => {
            let (empty, symbols) = frame.options().empty_puzzle()?;
            let shape = empty.shape();
            let named = symbols.as_ref().and_then(Symbols::count);
            if let Some(named) = named.filter(|&named| named != shape.size()) {
                bail!("--symbols names {named} digits, and {shape} boxes need {}", shape.size());
            }
            let mut recipe = Recipe::new(empty, seed.unwrap_or_else(random_seed));
            recipe.symmetry = symmetry;
            recipe.needs = needs;
            recipe.difficulty = difficulty;
            recipe.is_killer = killer;
            let output = Output::open(printing.destination.path.as_deref())?;
            drive(
                work.printer(printing.format, None),
                output,
                Extent::Puzzles(count),
                |printer, deliver| {
                    printer.generate(&recipe, count, &symbols.unwrap_or(Symbols::STANDARD), deliver)
                },
            )
        }
        Command::Prove { input, folder } => prove(&input, &folder, work),
        Command::Verify { folder, expect, destination } => {
            verify(folder, expect, destination.path.as_deref(), work.timeout)
        }
        Command::Encode {
            input,
            encoding,
            at_most_one,
            numbering,
            givens_only,
            simplify,
            exclude,
            comments,
            destination,
        } => {
            if let ([_, second], None) = (&input.sources[..], &destination.path)
                && second.extension().is_some_and(|extension| extension == "cnf")
            {
                bail!(
                    "encode takes one puzzle; to write the formula to a file, use -o {}",
                    second.display()
                );
            }
            let (record, puzzle) = input::only(&input.sources, &input.reading, "encode")?;
            let mut dimacs = Dimacs::default();
            dimacs.encoding = encoding;
            dimacs.at_most_one = at_most_one;
            dimacs.numbering = numbering;
            dimacs.givens_only = givens_only;
            dimacs.simplify = simplify;
            dimacs.comments = comments;
            dimacs.timeout = work.timeout;
            for argument in &exclude {
                let excluded =
                    input::positions(argument, &record, &input.reading).context("--exclude")?;
                dimacs.exclude.extend(excluded.iter().map(|solved| solved.givens().clone()));
            }
            let mut output = Output::open_beside(
                destination.path.as_deref(),
                &input::all_read(&input.sources, &exclude),
            )?;
            if comments != Comments::None {
                output.put(unapplied_comments(&record).as_bytes());
            }
            match dimacs.write(&puzzle, &mut output) {
                Err(DimacsError::Stopped(Stop::TimedOut)) => {
                    Ok(out_of_time("the formula was not finished"))
                }
                written => written.map(|()| output.finish())?.map(|()| qualified(&record)),
            }
        }
        Command::Decode { model, puzzle, numbering, reading, printing } => {
            exchange::decode(&model, puzzle, numbering, &reading, printing, work)
        }
        Command::Audit { files, puzzle, numbering, reading, format, destination } => {
            let printing = Printing { format: Some(format), destination };
            exchange::audit(&files, puzzle, numbering, &reading, printing, work)
        }
        Command::Explain {
            input,
            encoding,
            search,
            conflict,
            all,
            cell,
            html,
            format,
            destination,
        } => {
            let (record, puzzle) = input::only(&input.sources, &input.reading, "explain")?;
            let telling = match (format.as_str(), cell) {
                ("json" | "dot", Some(_)) => {
                    bail!("--cell chooses what is told in words; json always has every step")
                }
                ("dot", _) => Telling::Dot(conflict.unwrap_or(1)),
                _ if conflict.is_some() => bail!("--conflict chooses what --format dot draws"),
                (_, Some(cell)) if !puzzle.shape().contains(cell) => {
                    bail!("{cell} is outside the {0}x{0} grid", puzzle.shape().size())
                }
                _ if html.is_some() => Telling::Html,
                ("json", _) => Telling::Json,
                _ => Telling::Text(
                    cell.map_or(if all { Focus::Everything } else { Focus::Summary }, Focus::Cell),
                ),
            };
            let output = Output::open_beside(
                html.as_deref().or(destination.path.as_deref()),
                &input.sources,
            )?;
            if destination
                .path
                .as_ref()
                .and_then(|path| path.extension())
                .is_some_and(|kind| kind == "html")
            {
                terminal::warn("--output writes text; --html FILE writes the page");
            } else if matches!(telling, Telling::Text(_) | Telling::Html) {
                output.warn_of_extension(&["json", "dot"]);
            }
            let name = input
                .sources
                .iter()
                .find(|source| source.is_file())
                .and_then(|file| file.file_stem());
            let name = name.map(|name| name.to_string_lossy());
            let search = search.or((format == "dot").then(Strategy::default));
            drive(
                work.printer(Some(Format::Grid), None),
                output,
                Extent::Unknown,
                |printer, deliver| {
                    printer.explain(&record, name.as_deref(), encoding, search, telling, deliver)
                },
            )
        }
        Command::Compare { input, encoding, at_most_one, search, format, destination } => {
            let encodings = if encoding.is_empty() { Encoding::LADDER } else { &encoding };
            let rows = encodings
                .iter()
                .flat_map(|&each| at_most_one.iter().map(move |&way| Comparison::new(each, way)));
            let rows = rows.flat_map(|row| {
                search.iter().map(move |&strategy| row.clone().searching(strategy))
            });
            let inputs = input::open(&input.sources, &input.reading)?;
            let output = Output::open_beside(destination.path.as_deref(), &input.sources)?;
            output.warn_of_extension(if format == Format::Grid {
                &["csv", "json", "svg"]
            } else {
                &[]
            });
            let extent = input::total_bytes(&input.sources).map_or(Extent::Unknown, Extent::Bytes);
            drive(work.printer(Some(format), None), output, extent, |printer, deliver| {
                Ok(printer.compare(&Vec::from_iter(rows), inputs, deliver))
            })
        }
        Command::Completions { shell, destination } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut manual::with_help(Cli::command()),
                "satdoku",
                &mut script,
            );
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
    attempt: Option<PathBuf>,
) -> Result<Status> {
    let is_live = input::is_live(&sources);
    let has_line_per_result =
        matches!(printing.format, Some(Format::Line | Format::Json | Format::Csv));
    let mut options = reading.options();
    options.lockstep =
        is_live && has_line_per_result && attempt.is_none() && printing.destination.path.is_none();
    let mut inputs = input::open_with(&sources, options)?;
    let mut printer = work.printer(printing.format, encoding);
    let several = printer.check(&question, &mut inputs)?;
    // The attempt is read in the puzzle's shape, so with several there is no way to read it.
    if several && attempt.is_some() {
        bail!("--attempt goes with one puzzle, and the input has several");
    }
    if let Some(argument) = &attempt
        && let Some(record) = inputs.peek(1).pop().filter(|record| record.puzzle().is_ok())
    {
        let positions = input::positions(argument, record, &reading).context("--attempt")?;
        let Ok([position]) = <[_; 1]>::try_from(positions) else {
            bail!("--attempt takes one grid, and its input has several")
        };
        if let Question::Diagnose(attempt) | Question::Hint(attempt) | Question::HintAll(attempt) =
            &mut question
        {
            *attempt = Some(position);
        }
    }
    let extent =
        input::total_bytes(&sources).filter(|_| several).map_or(Extent::Unknown, Extent::Bytes);
    let output = open_output(&printing.destination, &sources, attempt.as_ref())?;
    printer.replaces_input = output.replaces(&sources);
    let on_closed_pipe = match question {
        Question::Check if several && is_live => OnClosedPipe::GiveUp,
        Question::Check => OnClosedPipe::Finish,
        _ => OnClosedPipe::Stop,
    };
    drive_until(on_closed_pipe, printer, output, extent, |printer, deliver| {
        printer.answer(&question, inputs, deliver)
    })
}

/// Opens the output of a command that reads its sources as it writes. The output may replace one of
/// the sources, but never `kept`, the file that an option such as `--attempt` names.
fn open_output(
    destination: &Destination,
    sources: &[PathBuf],
    kept: Option<&PathBuf>,
) -> Result<Output> {
    let output = match kept {
        Some(file) => Output::open_beside(destination.path.as_deref(), slice::from_ref(file))?,
        None => Output::open(destination.path.as_deref())?,
    };
    output.refuse_feedback(sources)?;
    Ok(output)
}

/// The status of a command that has done its work, after saying so if the puzzle was read only in
/// part.
fn qualified(record: &Record) -> Status {
    if !record.is_partial() {
        return Status::Success;
    }
    terminal::note(Gist::Other.sentence(record));
    terminal::note(HOW_TO_VOUCH);
    Status::Incomplete
}

fn out_of_time(consequence: &str) -> Status {
    terminal::warn(format!("incomplete: time ran out, and {consequence}"));
    Status::Incomplete
}

fn random_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    terminal::note(format!("seed: {seed}"));
    seed
}

fn prove(input: &Input, folder: &Path, work: &Work) -> Result<Status> {
    let (record, puzzle) = input::only(&input.sources, &input.reading, "prove")?;
    if record.is_partial() {
        let parts = satdoku::internal::unapplied_with_advice(&record);
        terminal::note(format!(
            "No certificate was written, as it would not be of the whole puzzle. Not applied: {parts}"
        ));
        terminal::note(HOW_TO_VOUCH);
        return Ok(Status::Incomplete);
    }
    let certificate = match patiently(Extent::Unknown, None, || {
        Certificate::prove_without(record.unapplied(), &puzzle, &work.solver())
    }) {
        Ok(certificate) => certificate,
        Err(stop @ Stop::TooLarge) => {
            bail!("the clauses of a certificate were not written: {stop}")
        }
        Err(_) => {
            Output::write_whole(None, "unknown\n")?;
            return Ok(out_of_time("no certificate was written"));
        }
    };
    interrupt::watch();
    let signals_wait = interrupt::drafts();
    certificate.save(folder)?;
    drop(signals_wait);
    let verdict = certificate.claim().verdict;
    Output::write_whole(None, format!("{verdict}\n"))?;
    puzzle.clash().inspect(|clash| {
        terminal::note(format!("no solution: {}", clash.describe(record.symbols())))
    });
    terminal::note(format!("certificate written to {}", folder.display()));
    Ok(Status::unless_unique(verdict))
}

fn verify(
    folder: PathBuf,
    expect: Option<Verdict>,
    destination: Option<&Path>,
    limit: Option<Duration>,
) -> Result<Status> {
    if !folder.is_dir() {
        let fault = if folder.exists() { "this is a file" } else { "no such folder" };
        bail!(
            "{}: {fault}; verify takes a folder that prove wrote, and check tells if a puzzle is unique",
            folder.display()
        );
    }
    let files = ["certificate.json", "formula.cnf", "proof.lrat", "proof.drat"]
        .map(|name| folder.join(name));
    let mut output = Output::open_beside(destination, &files)?;
    // The checker is kept small, and has no time limit of its own. So it runs on a thread that is
    // abandoned when time runs out.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(satdoku::verify(folder)).is_ok());
    let checked = match receiver.recv_timeout(limit.unwrap_or(Duration::MAX)) {
        Err(mpsc::RecvTimeoutError::Timeout) => {
            return Ok(out_of_time("the certificate is neither accepted nor rejected"));
        }
        checked => checked?,
    };
    let claim = match checked {
        Err(rejection @ CertificateError::Rejected { .. }) => {
            terminal::note(format!("the certificate does not hold: {rejection}"));
            return Ok(Status::Negative);
        }
        other => other?,
    };
    let puzzle = &claim.puzzle;
    let symbols = &Symbols::STANDARD;
    let is_plain = !puzzle.is_variant() && puzzle.marks().is_none() && puzzle.shape().has_boxes();
    let is_whole = claim.unapplied.is_empty();
    let drawn =
        if is_plain && is_whole { puzzle.givens().to_framed(symbols) } else { claim.to_rules() };
    let proviso = if is_whole { "" } else { ", without the unapplied parts above" };
    output.put(format!("{drawn}verified: {}{proviso}\n", claim.verdict).as_bytes());
    output.finish()?;
    let Some(expected) = expect.filter(|&expected| expected != claim.verdict) else {
        return Ok(Status::Success);
    };
    terminal::note(format!("the certificate holds, but its verdict is not {expected}"));
    Ok(Status::Negative)
}
