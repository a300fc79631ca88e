//! Runs `audit` on DIMACS files from other encoders, and prints what it finds.
//!
//! The checks themselves are in the `audit` module. As text, one file gets a full report and
//! several get a table. JSON and CSV have an entry for each file.

use serde::Serialize;

use super::{
    Deliver, Failure, Format, Printer, Status, Totals, csv, json,
    layout::{Layout, Subject},
    message::inert,
    page::Page,
    printer::PATIENCE,
};
use crate::{
    audit::{Audit, Auditor, Mark, Profile, Remedy, Tally},
    draw::{counted, wrapped},
    format::Record,
    puzzle::Symbols,
};

const COLUMNS: &str =
    "file,size,box,numbering,verdict,complete,puzzle,encoding,findings,error,warnings";

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    audit: &'a Audit,
}

impl Printer {
    /// Audits each named file. `read` returns the text of the file at an index of `names`, and
    /// `record` is that of the auditor's puzzle.
    ///
    /// The time limit is this printer's, or else 90 seconds, for each file.
    pub fn audit(
        &self,
        auditor: &Auditor,
        record: Option<&Record>,
        names: &[String],
        read: impl Fn(usize) -> Result<String, String> + Sync,
        deliver: Deliver<'_>,
    ) -> Totals {
        let layout = Layout {
            format: Format::Grid,
            ..self.layout(Subject::Word, names.len() > 1, None, "")
        };
        let solver = self.batch.solver();
        let auditor = Auditor {
            solver: solver.clone().timeout(solver.timeout.unwrap_or(PATIENCE)),
            ..auditor.clone()
        };
        let width = names.iter().map(|name| name.chars().count()).fold(4, usize::max);
        let row = |[file, size, verdict, rest]: [&str; 4]| {
            format!("{file:<width$}  {size:<5}  {verdict:<10}  {rest}")
        };
        self.run(names.iter().enumerate(), &layout, deliver, |(position, file), emit| {
            let mut audit = read(position).map_or_else(Audit::invalid, |text| auditor.audit(&text));
            add_advice(&mut audit);
            let mut page = Page::new(&layout, "", emit);
            if let Some(record) = record {
                audit.qualify(record);
            }
            page.totals.partial += u64::from(audit.applied_verdict.is_some());
            let audit = &audit;
            page.totals.records = 1;
            remark(&mut page, file, audit);
            match self.format {
                Some(Format::Json) => {
                    json::write(&mut page.out, &Line { file, audit });
                    page.line("");
                }
                Some(Format::Csv) => {
                    if position == 0 {
                        page.line(COLUMNS);
                    }
                    csv::write(&mut page.out, &cells(file, audit), &layout);
                    page.line("");
                }
                _ if layout.several => {
                    if position == 0 {
                        page.line(&row([
                            "file",
                            "size",
                            "verdict",
                            "first finding, or the encoding",
                        ]));
                    }
                    let size = audit.size.map(|size| format!("{size}x{size}")).unwrap_or_default();
                    page.line(
                        inert(&row([file, &size, audit.verdict.name(), &headline(audit)]))
                            .trim_end(),
                    );
                }
                _ => page.out = in_words(audit).into(),
            }
            page.send();
        })
    }
}

/// Ends the audit's error with the flags or the command that may get past it.
fn add_advice(audit: &mut Audit) {
    let advice = match audit.remedy {
        Some(Remedy::StateShape) => "; if it is one, give --box too",
        Some(Remedy::StateNumberingAndShape) => "; if it is one, give --numbering and --box",
        Some(Remedy::Decode) => "; `satdoku decode` reads it",
        _ => return,
    };
    if let Some(error) = &mut audit.error {
        error.push_str(advice);
    }
}

fn remark(page: &mut Page<'_>, file: &str, audit: &Audit) {
    audit.warnings.iter().for_each(|warning| page.warn(&format!("{file}: {warning}")));
    if let Some(error) = &audit.error {
        let options = Vec::from_iter(
            audit.numberings.iter().map(|numbering| format!("--numbering '{numbering}'")),
        );
        let advice =
            if options.is_empty() { String::new() } else { format!(": {}", options.join(" or ")) };
        page.fail(Failure::new(format!("{file}: {error}{advice}")));
    }
    if !audit.complete {
        page.warn(&format!(
            "{file}: incomplete: time ran out, so there may be faults that were not found"
        ));
    }
    page.raise(match audit.verdict {
        Mark::Correct => Status::Success,
        Mark::Unknown => Status::Incomplete,
        _ => Status::Negative,
    });
}

fn cells(file: &str, audit: &Audit) -> [String; 11] {
    let text = |value: Option<String>| value.unwrap_or_default();
    [
        file.to_owned(),
        text(audit.size.map(|size| size.to_string())),
        text(audit.sides.map(|[rows, columns]| format!("{rows}x{columns}"))),
        text(audit.numbering.map(|numbering| numbering.to_string())),
        audit.verdict.to_string(),
        audit.complete.to_string(),
        text(audit.puzzle.as_ref().map(|givens| givens.to_line(&Symbols::STANDARD))),
        text(
            audit
                .profile
                .as_ref()
                .and_then(|profile| profile.encoding)
                .map(|encoding| encoding.to_string()),
        ),
        Vec::from_iter(audit.findings.iter().map(|finding| finding.message.as_str())).join(" "),
        text(audit.error.clone()),
        audit.warnings.join("; "),
    ]
}

fn headline(audit: &Audit) -> String {
    match (&audit.profile, audit.findings.iter().find(|finding| finding.kind != Mark::Correct)) {
        (_, Some(fault)) => {
            fault.message.split(". ").next().unwrap_or_default().trim_end_matches('.').to_owned()
        }
        (Some(profile), None) => {
            let remarks = (!audit.findings.is_empty())
                .then(|| format!(", with {}", counted(audit.findings.len(), "note")));
            profile.encoding.map_or("its own", |encoding| encoding.name()).to_owned()
                + &remarks.unwrap_or_default()
        }
        (None, None) => audit
            .error
            .as_deref()
            .and_then(|error| error.split(';').next())
            .unwrap_or_default()
            .to_owned(),
    }
}

fn in_words(audit: &Audit) -> String {
    let mut text = format!("{}\n", audit.verdict);
    let Some((givens, numbering)) = audit.puzzle.as_ref().zip(audit.numbering) else { return text };
    let shape = givens.shape();
    let count = counted(givens.filled().count(), "given");
    let size = shape.size();
    text += &wrapped(
        "",
        &format!(
            "Read as a {size}x{size} grid with {shape} boxes and {count}, in which row r, column c and digit d are variable {numbering}."
        ),
    );
    let symbols = &Symbols::NUMBERS;
    let mut accepted = audit
        .accepts
        .as_ref()
        .map(|marks| format!("It accepts this:\n{}", marks.to_framed(symbols)));
    let mut rejected = audit
        .rejects
        .as_ref()
        .map(|grid| format!("It rejects this solution:\n{}", grid.to_framed(symbols)));
    for finding in &audit.findings {
        let (label, witness) = match finding.kind {
            Mark::TooWeak => ("Too weak", accepted.take()),
            Mark::TooStrong => ("Too strong", rejected.take()),
            _ => ("Note", None),
        };
        text += &format!(
            "\n{}{}",
            wrapped("", &format!("{label}: {}", finding.message)),
            witness.unwrap_or_default()
        );
    }
    text + &audit.profile.as_ref().map(describe).unwrap_or_default()
}

fn describe(profile: &Profile) -> String {
    let table = |tallies: &[Tally]| {
        String::from_iter(
            tallies.iter().map(|Tally { name, count }| format!("{count:>7}  {name}\n")),
        )
    };
    let name = profile
        .encoding
        .map_or("no textbook encoding".to_owned(), |encoding| format!("the {encoding} encoding"));
    let auxiliary = (profile.auxiliary > 0)
        .then(|| format!(", with {}", counted(profile.auxiliary, "auxiliary variable")));
    let Profile { repeated, redundant, open_cells, .. } = profile;
    let mut text = format!(
        "\nThis is {name}{}. Its clauses:\n{}",
        auxiliary.unwrap_or_default(),
        table(&profile.families)
    );
    text += &format!("Of those, {repeated} are repeats, and {redundant} more are redundant.\n");
    if !profile.propagation.is_empty() {
        text += &format!(
            "\nOf {open_cells} open cells, unit propagation fills:\n{}",
            table(&profile.propagation)
        );
    }
    text
}
