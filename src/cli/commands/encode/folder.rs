//! Writes a test set: a folder with one formula for each puzzle, and an index of the answers that a
//! solver should give.
//!
//! The files are written to a temporary folder, and moved only once all are whole. A folder that
//! holds anything but an earlier test set is left alone.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, bail};
use satdoku::{
    Answer, Batch, Dimacs, Record, Stop, Verdict,
    cnf::{Comments, DimacsError},
    internal::counted,
};

use crate::cli::{
    advice, interrupt,
    print::{plain_text, write_row},
    status::Status,
    terminal,
};

const INDEX: &str = "index.csv";
const HEADER: &str = "file,id,puzzle,givens,answer,verdict,solution,unapplied";
/// So many 9x9s take 14 GB.
pub const MOST_PUZZLES: usize = 100_000;

/// Whether the path names a folder, by a final slash or by being one.
pub fn is_meant(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir()
}

/// Every record must be sound.
pub fn write(folder: &Path, records: &[Record], dimacs: &Dimacs, batch: &Batch) -> Result<Status> {
    let cannot_write = || format!("cannot write {}", folder.display());
    let earlier = earlier_files(folder).with_context(cannot_write)?;
    let target = std::path::absolute(folder)?;
    let nearest = target.ancestors().find(|path| path.is_dir()).unwrap_or(&target);
    interrupt::watch();
    let mut drafts = interrupt::drafts();
    let draft = tempfile::Builder::new().prefix(".satdoku-").tempdir_in(nearest);
    let draft = draft.with_context(cannot_write)?;
    drafts.push(draft.path().to_owned());
    drop(drafts);

    let answers = batch.check(records.iter().filter_map(|record| record.puzzle().ok()));
    let width = records.len().to_string().len();
    let names = Vec::from_iter((1..=records.len()).map(|number| format!("{number:0width$}.cnf")));
    let mut index = format!("{HEADER}\n").into_bytes();
    for ((record, answer), name) in records.iter().zip(&answers).zip(&names) {
        match write_formula(&draft.path().join(name), record, dimacs) {
            Err(DimacsError::Stopped(stop @ Stop::TimedOut)) => {
                return Ok(terminal::incomplete(&stop, "the test set was not written"));
            }
            written => written.with_context(|| format!("the puzzle on line {}", record.line()))?,
        }
        write_entry(&mut index, name, record, answer);
    }
    fs::write(draft.path().join(INDEX), index).with_context(cannot_write)?;

    // While the lock is held, a signal waits, so that it cannot leave half a set.
    let lock = interrupt::drafts();
    put_in_place(draft.path(), &names, folder, earlier).with_context(cannot_write)?;
    drop(lock);
    let formulas = counted(names.len(), "formula");
    terminal::note(format!("{formulas} and {INDEX} written to {}", folder.display()));
    Ok(conclude(records, &answers))
}

/// The files of the test set that the folder holds. It is an error if it holds others.
fn earlier_files(folder: &Path) -> Result<HashSet<String>> {
    if !folder.try_exists()? {
        return Ok(HashSet::new());
    }
    let index = fs::read_to_string(folder.join(INDEX)).unwrap_or_default();
    let mut listed = HashSet::new();
    if let Some(rows) = index.strip_prefix(&format!("{HEADER}\n")) {
        let is_numbered = |name: &&str| {
            name.strip_suffix(".cnf").is_some_and(|number| number.parse::<usize>().is_ok())
        };
        let names = rows.lines().filter_map(|row| Some(row.split_once(',')?.0));
        listed.insert(INDEX);
        listed.extend(names.filter(is_numbered));
    }
    let mut present = HashSet::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !listed.contains(name.as_str()) {
            bail!("it holds {name:?}, which is no part of a test set; name a new or empty folder");
        }
        present.insert(name);
    }
    Ok(present)
}

fn write_formula(path: &Path, record: &Record, dimacs: &Dimacs) -> Result<(), DimacsError> {
    let mut file = File::create(path).map_err(DimacsError::Io)?;
    if dimacs.comments != Comments::None {
        let comments = record.unapplied_as_dimacs_comments();
        file.write_all(comments.as_bytes()).map_err(DimacsError::Io)?;
    }
    dimacs.write(record.puzzle().expect("the record is sound"), file)
}

/// Appends a row of the index. Its `answer` is about the formula, and its `verdict` about the whole
/// puzzle.
fn write_entry(index: &mut Vec<u8>, name: &str, record: &Record, answer: &Answer) {
    let givens = record.puzzle().expect("the record is sound").givens();
    let expected = match (answer.solution(), answer.verdict()) {
        (Some(_), _) => "SATISFIABLE",
        (None, Verdict::None) => "UNSATISFIABLE",
        (None, _) => "UNKNOWN",
    };
    let verdict = record.whole_verdict(answer.verdict());
    let solution = answer.solution().filter(|_| verdict == Verdict::Unique);
    let fields = [
        name.to_owned(),
        record.id().as_ref().map(plain_text).unwrap_or_default(),
        givens.to_line(record.symbols()),
        givens.filled_count().to_string(),
        expected.to_owned(),
        verdict.to_string(),
        solution.map(|grid| grid.to_line(record.symbols())).unwrap_or_default(),
        record.unapplied().join("; "),
    ];
    write_row(index, &fields, false);
    index.push(b'\n');
}

fn put_in_place(
    draft: &Path,
    names: &[String],
    folder: &Path,
    mut earlier: HashSet<String>,
) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for name in names.iter().map(String::as_str).chain([INDEX]) {
        fs::rename(draft.join(name), folder.join(name))?;
        earlier.remove(name);
    }
    earlier.into_iter().try_for_each(|stale| fs::remove_file(folder.join(stale)))
}

/// Warns of verdicts that the index leaves open.
fn conclude(records: &[Record], answers: &[Answer]) -> Status {
    let mut status = Status::Success;
    if let Some(stop) = answers.iter().find_map(Answer::stop) {
        status = terminal::incomplete(stop, "some verdicts in the index are unknown");
    }
    let partial = records.iter().filter(|record| record.is_partial()).count();
    if partial > 0 {
        let puzzles = counted(partial, "puzzle");
        terminal::note(format!("the index names what was not applied in {puzzles}"));
        terminal::note(advice::HOW_TO_VOUCH);
        status = Status::Incomplete;
    }
    status
}
