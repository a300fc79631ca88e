//! Runs the two teaching commands, and prints their results.
//!
//! `explain` prints a [`Lesson`] on how one puzzle is solved. `compare` measures encodings over
//! many puzzles, and prints a [`Comparison`] for each combination of settings.

use std::sync::Mutex;

use serde_json::{Map, Value};

use super::{
    Deliver, Failure, Format, Inputs, Printer, Status, Totals, advice, csv,
    gist::Gist,
    inputs::sat_effort,
    json::{self, End, Line},
    layout::{Layout, Subject},
    page::Page,
};
use crate::{
    draw::counted,
    encode::Encoding,
    format::{ReadError, Record},
    sat::{Stop, search::Strategy},
    solve::Solver,
    teach::{Comparison, Focus, Lesson},
};

/// How to see the steps that a summary leaves out.
const ADVICE: &str = "--all tells them";

/// How to print a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Telling {
    /// In words.
    Text(Focus),
    /// As every step in JSON.
    Json,
    /// As a page that works offline.
    Html,
    /// As the implication graph of the conflict with this number, for Graphviz.
    Dot(usize),
}

impl Printer {
    /// Prints the lesson on a record's puzzle. One time limit covers all of it.
    ///
    /// The title of an HTML page is the record's title, or else `name`.
    ///
    /// # Errors
    /// If the record is bad, or the search has no conflict of that number.
    pub fn explain(
        &self,
        record: &Record,
        name: Option<&str>,
        encoding: Encoding,
        search: Option<Strategy>,
        telling: Telling,
        deliver: Deliver<'_>,
    ) -> Result<Totals, Failure> {
        let puzzle = record.puzzle().map_err(|error| Failure::in_input("the input", error))?;
        let lesson = &Lesson::with_search(
            puzzle,
            record.symbols(),
            encoding,
            search,
            &self.batch.solver().started(),
        );
        if let Some(stop @ Stop::TooLarge) = lesson.stop() {
            return Err(Failure::new(stop.to_string()));
        }
        if let Telling::Dot(number) = telling
            && lesson.to_dot(number).is_none()
            && lesson.is_complete()
        {
            let count = (1..number).take_while(|&earlier| lesson.to_dot(earlier).is_some()).count();
            return Err(Failure::new(format!(
                "there is no conflict {number}: the search has {}",
                counted(count, "conflict")
            )));
        }
        let layout = Layout { format: Format::Grid, ..self.layout(Subject::Grid, false, None, "") };
        Ok(self.run([()].into_iter(), &layout, deliver, |(), emit| {
            let mut page = Page::new(&layout, "", emit);
            page.begin(1, Some(record), record.symbols());
            let mut is_complete = lesson.is_complete();
            let gist = Gist::Verdict(lesson.verdict());
            let proviso = record.is_partial().then(|| gist.sentence(record));
            match telling {
                Telling::Text(focus) if record.is_partial() => {
                    page.out = (lesson.to_text_with_advice(focus, ADVICE) + "\n").into();
                    page.write_gist(gist);
                }
                Telling::Text(focus) => page.out = lesson.to_text_with_advice(focus, ADVICE).into(),
                Telling::Dot(number) => page.out = lesson.to_dot(number).unwrap_or_default().into(),
                Telling::Html => {
                    let html;
                    (html, is_complete) = lesson.page(record.title().or(name), proviso.as_deref());
                    page.out = html.into();
                }
                Telling::Json => {
                    let result = if record.is_partial() {
                        gist.fields(lesson).into()
                    } else {
                        serde_json::json!(lesson)
                    };
                    let warnings: Vec<String> =
                        record.warnings().iter().map(advice::warning).collect();
                    let entry = Line {
                        index: 1,
                        file: None,
                        line: Some(record.line()),
                        id: record.id(),
                        title: record.title(),
                        author: record.author(),
                        puzzle: Some(puzzle),
                        unapplied: record.unapplied(),
                        columns: Map::new(),
                        end: End { result, warnings: &warnings },
                    };
                    json::write(&mut page.out, &entry);
                    page.line("");
                }
            }
            page.totals.has_undecodable_text =
                memchr::memmem::find(&page.out, "\u{fffd}".as_bytes()).is_some();
            page.raise(Status::unless_solvable(lesson.verdict()));
            page.qualify(gist, matches!(telling, Telling::Text(_)));
            if !is_complete {
                // A page's other encodings can only have run out of time.
                page.stopped(lesson.stop().unwrap_or(&Stop::TimedOut), "so the lesson stops early");
            }
            page.send();
        }))
    }

    /// Measures every puzzle with the settings of each of `rows`, which must hold no measurements
    /// yet. The sums are printed as JSON, as CSV, as a chart or as a table.
    pub fn compare(&self, rows: &[Comparison], inputs: Inputs<'_>, deliver: Deliver<'_>) -> Totals {
        let layout = Layout { format: Format::Grid, ..self.layout(Subject::Word, true, None, "") };
        let sums = Mutex::new(rows.to_vec());
        let mut totals = self.run_over(inputs, &layout, deliver, sat_effort, |chunk, page| {
            let mut part = rows.to_vec();
            let too_large = measure(&mut part, &chunk.records, self.batch.solver());
            sums.lock()
                .expect("adding does not panic")
                .iter_mut()
                .zip(&part)
                .for_each(|(sum, more)| sum.merge(more));
            for record in chunk.records.iter().filter(|record| !record.unapplied().is_empty()) {
                page.record = Some(record);
                for warning in record.other_warnings() {
                    page.warn(&advice::warning(warning));
                }
                page.qualify(Gist::Other, false);
            }
            let errors =
                chunk.records.iter().filter_map(|record| record.puzzle().err()).chain(&too_large);
            page.totals.invalid = errors
                .map(|error| page.fail(Failure::in_input(&chunk.source, error)))
                .count() as u64;
            page.totals.records = chunk.records.len() as u64;
        });
        let rows = sums.into_inner().expect("adding does not panic");
        totals.is_stopped = totals.is_broken() || rows.is_empty();
        if !totals.is_stopped {
            let last = self.run([rows].into_iter(), &layout, deliver, |rows, emit| {
                print_rows(&mut Page::new(&layout, "", emit), &rows, self.format);
            });
            totals.add(&last);
        }
        totals
    }
}

/// Adds the records' puzzles to each row, and returns an error for each that is too large to
/// measure.
fn measure(rows: &mut [Comparison], records: &[Record], solver: &Solver) -> Vec<ReadError> {
    let mut puzzles: Vec<_> =
        records.iter().filter_map(|record| Some((record.line(), record.puzzle().ok()?))).collect();
    let mut errors = Vec::new();
    let mut is_measured = |line: u64, outcome: Result<(), Stop>| {
        outcome.map_err(|stop| errors.push(ReadError::of_record(line, stop))).is_ok()
    };
    if solver.deadline().is_set() {
        puzzles.retain(|&(line, puzzle)| {
            is_measured(line, Comparison::measure_all(rows, puzzle, solver))
        });
    } else {
        // Taking one row at a time lets all classic puzzles share that row's cached clauses.
        for row in rows {
            puzzles.retain(|&(line, puzzle)| is_measured(line, row.measure(puzzle, solver)));
        }
    }
    errors
}

fn print_rows(page: &mut Page<'_>, rows: &[Comparison], format: Option<Format>) {
    match format {
        Some(Format::Json) => {
            rows.iter().for_each(|row| page.line(&Value::from(fields(row)).to_string()))
        }
        Some(Format::Csv) => {
            page.line(&Vec::from_iter(fields(&rows[0]).keys().cloned()).join(","));
            rows.iter().for_each(|row| {
                page.line(&Vec::from_iter(fields(row).values().map(csv::plain_text)).join(","))
            });
        }
        Some(Format::Svg) => page.out = Comparison::chart(rows).into(),
        _ => {
            print_encodings(page, rows);
            print_searches(page, rows);
        }
    }
    for row in rows.iter().filter(|row| row.timed_out > 0) {
        page.raise(Status::Incomplete);
        page.warn(&format!(
            "incomplete: time ran out on {} under {}",
            counted(row.timed_out as usize, "puzzle"),
            row.encoding
        ));
    }
    page.send();
}

fn fields(row: &Comparison) -> Map<String, Value> {
    serde_json::from_value(serde_json::json!(row)).expect("it is an object")
}

fn print_encodings(page: &mut Page<'_>, rows: &[Comparison]) {
    let line = |[encoding, method, rest @ ..]: [String; 8]| {
        let figures =
            rest.iter().zip([5, 7, 12, 12, 8, 8]).map(|(text, width)| format!(" {text:>width$}"));
        format!("{encoding:<11}{method:<11}{}", figures.collect::<String>())
    };
    let head = [
        "encoding",
        "at most one",
        "vars",
        "clauses",
        "propagation",
        "probing",
        "mean ms",
        "worst ms",
    ];
    page.line(&line(head.map(str::to_owned)));
    for row in rows.iter().filter(|row| row.search == rows[0].search) {
        let share =
            |solved: u64| format!("{solved} {:>5.1}%", 100.0 * solved as f64 / row.puzzles as f64);
        let fields = fields(row);
        let [by_propagation, by_probing] = [row.by_propagation, row.by_probing].map(share);
        let [name, method, vars, clauses] = ["encoding", "at_most_one", "variables", "clauses"]
            .map(|name| csv::plain_text(&fields[name]));
        let [mean, worst] = ["mean_ms", "worst_ms"]
            .map(|name| format!("{:.3}", fields[name].as_f64().unwrap_or(0.0)));
        page.line(&line([name, method, vars, clauses, by_propagation, by_probing, mean, worst]));
    }
}

fn print_searches(page: &mut Page<'_>, rows: &[Comparison]) {
    let line = |[encoding, method, search]: [&str; 3],
                [decisions, conflicts, propagations, unfinished]: [String; 4]| {
        format!(
            "{encoding:<11}{method:<12}{search:<6} {decisions:>11} {conflicts:>11} {propagations:>13} {unfinished:>11}"
        )
    };
    page.line("");
    page.line(&line(
        ["encoding", "at most one", "search"],
        ["decisions", "conflicts", "propagations", "unfinished"].map(str::to_owned),
    ));
    for row in rows {
        let figures = [row.decisions, row.conflicts, row.propagations, row.unfinished]
            .map(|count| count.to_string());
        page.line(&line([row.encoding.name(), row.at_most_one.name(), row.search.name()], figures));
    }
}
