//! Prints the rows of `compare`: as tables to read, as CSV or as JSON.

use satdoku::Comparison;
use serde_json::{Map, Value, json};

use crate::cli::{
    message::inert,
    print::{self, Format, Page, plain_text, write_row},
};

type Fields = Map<String, Value>;

/// A column of a table: its heading, its field, and its least width. Words go on the left, and
/// figures on the right.
enum Column {
    Words(&'static str, &'static str, usize),
    Figures(&'static str, &'static str, usize),
}

use Column::{Figures, Words};

const ENCODING: Column = Words("encoding", "encoding", 10);
const AT_MOST_ONE: Column = Words("at most one", "at_most_one", 11);
const SEARCH: Column = Words("search", "search", 6);
const DECISIONS: Column = Figures("decisions", "decisions", 11);
const CONFLICTS: Column = Figures("conflicts", "conflicts", 11);
const PROPAGATIONS: Column = Figures("propagations", "propagations", 13);
const MEAN: Column = Figures("mean ms", "mean_ms", 8);
const UNFINISHED: Column = Figures("unfinished", "unfinished", 11);

const ENCODINGS: &[Column] = &[
    ENCODING,
    AT_MOST_ONE,
    Figures("vars", "variables", 5),
    Figures("clauses", "clauses", 7),
    Figures("propagation", "by_propagation", 12),
    Figures("probing", "by_probing", 12),
    MEAN,
    Figures("worst ms", "worst_ms", 8),
];
const SEARCHES: &[Column] =
    &[ENCODING, AT_MOST_ONE, SEARCH, DECISIONS, CONFLICTS, PROPAGATIONS, UNFINISHED];
const SOLVERS: &[Column] = &[
    ENCODING,
    AT_MOST_ONE,
    Words("solver", "solver", 6),
    DECISIONS,
    CONFLICTS,
    PROPAGATIONS,
    MEAN,
    UNFINISHED,
];
const EACH: &[Column] = &[
    Figures("index", "index", 5),
    Figures("givens", "givens", 6),
    ENCODING,
    AT_MOST_ONE,
    SEARCH,
    Figures("decisions", "decisions", 9),
    Figures("conflicts", "conflicts", 9),
    Figures("propagations", "propagations", 12),
    Figures("ms", "mean_ms", 8),
    Figures("unfinished", "unfinished", 10),
];

/// Prints the totals over all puzzles.
pub fn print_totals(page: &mut Page<'_>, rows: &[Comparison], format: Format) {
    if format != Format::Grid {
        let rows = Vec::from_iter(rows.iter().map(fields));
        print_header_of_data(page, &rows[0], format);
        print_data(page, &rows, format);
        return;
    }
    let (outside, own): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.solver.is_some());
    // The first table does not depend on the search, so each encoding gets one row there.
    let first_search = own.iter().filter(|row| row.search == rows[0].search);
    let mut lines = table(ENCODINGS, first_search.map(|row| with_shares(row)));
    for (columns, rows) in [(SEARCHES, own), (SOLVERS, outside)] {
        if !rows.is_empty() {
            lines.push(String::new());
            lines.extend(table(columns, rows.into_iter().map(fields)));
        }
    }
    page.line(&lines.join("\n"));
}

pub fn print_header_of_each(page: &mut Page<'_>, rows: &[Comparison], format: Format) {
    let rows = of_puzzle(0, 0, rows, format);
    match format {
        Format::Grid => page.line(&table(EACH, rows)[0]),
        _ => print_header_of_data(page, &rows[0], format),
    }
}

/// Prints the rows of one puzzle.
pub fn print_each(
    page: &mut Page<'_>,
    index: u64,
    givens: usize,
    rows: &[Comparison],
    format: Format,
) {
    let rows = of_puzzle(index, givens, rows, format);
    match format {
        Format::Grid => page.line(&table(EACH, rows)[1..].join("\n")),
        _ => print_data(page, &rows, format),
    }
}

fn of_puzzle(index: u64, givens: usize, rows: &[Comparison], format: Format) -> Vec<Fields> {
    let with_puzzle = |row: &Comparison| {
        let mut all = Fields::new();
        all.insert("index".into(), index.into());
        all.insert("givens".into(), givens.into());
        all.extend(fields(row));
        if format == Format::Grid {
            all["search"] = row.searcher().into();
        }
        all
    };
    rows.iter().map(with_puzzle).collect()
}

fn fields(row: &Comparison) -> Fields {
    serde_json::from_value(json!(row)).expect("it is an object")
}

/// The fields, with a percentage after each count of completed puzzles.
fn with_shares(row: &Comparison) -> Fields {
    let mut fields = fields(row);
    for (name, count) in [("by_propagation", row.by_propagation), ("by_probing", row.by_probing)] {
        let percent = 100.0 * count as f64 / row.puzzles.max(1) as f64;
        fields[name] = format!("{count} {percent:>5.1}%").into();
    }
    fields
}

fn print_header_of_data(page: &mut Page<'_>, row: &Fields, format: Format) {
    if format == Format::Csv {
        page.line(&Vec::from_iter(row.keys().cloned()).join(","));
    }
}

fn print_data(page: &mut Page<'_>, rows: &[Fields], format: Format) {
    for row in rows {
        if format == Format::Csv {
            write_row(
                &mut page.out,
                &Vec::from_iter(row.values().map(plain_text)),
                page.layout.is_terminal,
            );
        } else {
            print::json::write(&mut page.out, row);
        }
        page.write("\n");
    }
}

/// The header, and a line for each row.
fn table(columns: &[Column], rows: impl IntoIterator<Item = Fields>) -> Vec<String> {
    let rows = Vec::from_iter(rows);
    let mut lines = vec![Vec::new(); rows.len() + 1];
    for column in columns {
        let (&Words(heading, field, least) | &Figures(heading, field, least)) = column;
        let mut texts = vec![heading.to_owned()];
        texts.extend(rows.iter().map(|row| in_table(&row[field])));
        let longest = texts.iter().map(|text| text.chars().count()).fold(least, usize::max);
        for (line, text) in lines.iter_mut().zip(texts) {
            line.push(match column {
                Words(..) => format!("{text:<longest$}"),
                Figures(..) => format!("{text:>least$}"),
            });
        }
    }
    lines.into_iter().map(|line| line.join(" ")).collect()
}

fn in_table(value: &Value) -> String {
    match value {
        Value::Null => "-".to_owned(),
        Value::Number(time) if time.is_f64() => format!("{:.3}", time.as_f64().unwrap_or_default()),
        other => inert(&plain_text(other)),
    }
}
