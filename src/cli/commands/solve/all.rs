//! `solve --all`: each solution is printed as soon as it is found.

use satdoku::{Grid, Puzzle, Solver, Verdict};

use crate::{
    report::{Entry, Field, Format, Page, Report, Subject},
    status::Status,
};

pub const REPORT: Report = Report {
    command: "solve --all",
    // A picture shows one grid.
    formats: Format::ALL.split_last().unwrap().1,
    results: &["solutions", "verdict", "count", "complete"],
    has_totals: true,
    subject: Subject::Grid,
};

pub fn stream(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, solver: &Solver, limit: u64) {
    let format = page.format();
    let (opening, separator, closing) = match format {
        Format::Json => (",\"solutions\":[", ",", "]"),
        Format::Csv => (",\"", " ", "\""),
        Format::Array => ("[", ",\n\n ", "]\n"),
        Format::Line => ("", "", ""),
        _ => ("", "\n", ""),
    };
    if format.has_fields() {
        page.open_fields(entry, Some(puzzle));
    }
    page.out.extend(opening.bytes());
    let mut count = 0;
    let mut solutions = solver.solutions(puzzle);
    // One more than the limit is sought, to tell whether the limit cut anything off.
    let has_more = loop {
        match solutions.next().transpose() {
            Ok(Some(solution)) if count < limit => {
                page.out.extend(separator.bytes().filter(|_| count > 0));
                write_solution(page, entry, puzzle, &solution);
                page.send();
                count += 1;
            }
            other => break other.map(|next| next.is_some()),
        }
    };
    page.out.extend(closing.bytes());

    let verdict = match (count, has_more) {
        (2.., _) | (_, Ok(true)) => Verdict::Multiple,
        (_, Err(_)) => Verdict::Unknown,
        (1, Ok(false)) => Verdict::Unique,
        (0, Ok(false)) => Verdict::None,
    };
    page.totals.count(verdict);
    page.totals.raise(Status::unless_solvable(verdict));
    match has_more {
        Err(_) => page.time_ran_out(entry, &format!("with {count} found so far")),
        Ok(true) => page.warn(entry, &format!("stopped at --limit {limit}; there are more solutions")),
        Ok(false) if count == 0 => page.note_no_solution(entry, puzzle),
        Ok(false) => {}
    }
    if format.has_fields() {
        let (verdict, complete) = (Field::of(verdict.name()), Field::of(has_more == Ok(false)));
        page.close_fields(
            entry,
            &[("solutions", Field::Pending), ("verdict", verdict), ("count", Field::of(count)), ("complete", complete)],
        );
    } else if count == 0 && format == Format::Array {
        // The empty list stands in for a grid already.
        page.totals.is_lossy = true;
    } else if count == 0 {
        page.no_grid(verdict.name());
    }
}

fn write_solution(page: &mut Page<'_>, entry: Entry<'_>, puzzle: &Puzzle, solution: &Grid) {
    match page.format() {
        Format::Json => page.json(&solution.numbers().into()),
        Format::Csv => solution.write_line(entry.symbols, &mut page.out),
        Format::Array => page.out.extend(solution.to_array().replace('\n', "\n ").bytes()),
        _ => page.grid(entry, puzzle, solution),
    }
}
