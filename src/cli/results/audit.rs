//! Prints the result of `audit` for one file: as a report, as a row of a table, or as data.

use satdoku::{
    Symbols,
    internal::counted,
    report::{Audit, Mark},
};
use serde::Serialize;

use crate::cli::{
    advice,
    message::{Failure, inert},
    print::{Format, Page, json, write_row},
    status::Status,
};

const COLUMNS: &str =
    "file,size,box,numbering,verdict,complete,puzzle,encoding,findings,error,warnings";

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    audit: &'a Audit,
}

pub struct AuditPrinter<'a> {
    format: Format,
    /// The files, or the commands that run the programs.
    names: &'a [String],
    is_of_programs: bool,
    /// The width of the table's column of names.
    width: usize,
}

impl<'a> AuditPrinter<'a> {
    pub fn new(format: Format, names: &'a [String], is_of_programs: bool) -> Self {
        let lengths = names.iter().map(|name| name.chars().count());
        let width = lengths.fold(heading(is_of_programs).len(), usize::max);
        Self { format, names, is_of_programs, width }
    }

    /// Prints the audit of the file at this position among the names. The first brings the header.
    pub fn print(&self, page: &mut Page<'_>, position: usize, mut audit: Audit) {
        let file = &self.names[position];
        if let Some(error) = &mut audit.error {
            error.push_str(advice::of_audit(audit.remedy));
        }
        for finding in &mut audit.findings {
            if let Some(rule) = &finding.rule {
                finding.message += &format!(" That takes --rule '{rule}'.");
            }
        }
        remark(page, file, &audit);
        match self.format {
            Format::Json => {
                json::write(&mut page.out, &Line { file, audit: &audit });
                page.write("\n");
            }
            Format::Csv => {
                if position == 0 {
                    page.line(COLUMNS);
                }
                write_row(&mut page.out, &cells(file, &audit), page.layout.is_terminal);
                page.write("\n");
            }
            _ if self.names.len() == 1 => {
                for line in audit.to_text(self.is_of_programs).lines() {
                    page.line(&inert(line));
                }
            }
            _ => {
                if position == 0 {
                    let name = heading(self.is_of_programs);
                    self.row(page, [name, "size", "verdict", "first finding, or the encoding"]);
                }
                let size = audit.size.map(|size| format!("{size}x{size}")).unwrap_or_default();
                self.row(page, [file, &size, audit.verdict.name(), &headline(&audit)]);
            }
        }
    }

    fn row(&self, page: &mut Page<'_>, [file, size, verdict, rest]: [&str; 4]) {
        let width = self.width;
        let row = format!("{file:<width$}  {size:<5}  {verdict:<10}  {rest}");
        page.line(inert(&row).trim_end());
    }
}

fn heading(is_of_programs: bool) -> &'static str {
    if is_of_programs { "program" } else { "file" }
}

fn remark(page: &mut Page<'_>, file: &str, audit: &Audit) {
    page.totals.records = 1;
    page.totals.partial += u64::from(audit.applied_verdict.is_some());
    for warning in &audit.warnings {
        page.warn(&format!("{file}: {warning}"));
    }
    if let Some(error) = &audit.error {
        let mut text = format!("{file}: {error}");
        let option = |numbering| format!("--numbering '{numbering}'");
        let options: Vec<String> = audit.numberings.iter().map(option).collect();
        if !options.is_empty() {
            text += &format!(": {}", options.join(" or "));
        }
        page.fail(Failure::new(text));
    }
    if let Some(stop) = &audit.stop {
        page.warn(&format!(
            "{file}: incomplete: {stop}, so there may be faults that were not found"
        ));
    }
    page.raise(match audit.verdict {
        Mark::Correct => Status::Success,
        Mark::Unknown => Status::Incomplete,
        _ => Status::Negative,
    });
}

/// The text of each of the [`COLUMNS`].
fn cells(file: &str, audit: &Audit) -> [String; 11] {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let findings: Vec<&str> = audit.findings.iter().map(|found| found.message.as_str()).collect();
    [
        file.to_owned(),
        text(audit.size),
        text(audit.sides.map(|[rows, columns]| format!("{rows}x{columns}"))),
        text(audit.numbering),
        audit.verdict.to_string(),
        audit.complete.to_string(),
        text(audit.puzzle.as_ref().map(|givens| givens.to_line(&Symbols::STANDARD))),
        text(audit.profile.as_ref().and_then(|profile| profile.encoding)),
        findings.join(" "),
        text(audit.error.as_ref()),
        audit.warnings.join("; "),
    ]
}

/// What the table says of a file: its first fault, or else its encoding, or else its error.
fn headline(audit: &Audit) -> String {
    if let Some(fault) = audit.findings.iter().find(|finding| finding.kind != Mark::Correct) {
        return first_sentence(&fault.message).to_owned();
    }
    if let Some(profile) = &audit.profile {
        let encoding = profile.encoding.map_or("its own", |encoding| encoding.name());
        return match audit.findings.len() {
            0 => encoding.to_owned(),
            count => format!("{encoding}, with {}", counted(count, "note")),
        };
    }
    let error = audit.error.as_deref().unwrap_or_default();
    error.split(';').next().unwrap_or_default().to_owned()
}

/// The text up to its first full stop before a capital. A clause that is cut short has dots too.
fn first_sentence(text: &str) -> &str {
    let mut stops = text.match_indices(". ").map(|(at, _)| at);
    let end = stops.find(|&at| text[at + 2..].starts_with(char::is_uppercase));
    text[..end.unwrap_or(text.len())].trim_end_matches('.')
}
