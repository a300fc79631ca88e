//! Carries a puzzle's comments over from the text that it came in to a rules file.

use std::collections::HashMap;

use satdoku::{Record, Rule};

use crate::clues::switched_off;

/// The comment that a line is or ends with. A `#` in a link, a quotation or a title starts none.
pub fn comment_in(line: &str) -> Option<&str> {
    let (before, _) = line.split_once('#')?;
    let is_text = ["title", "author", "unapplied"]
        .iter()
        .any(|keyword| before.trim_start().to_lowercase().starts_with(keyword));
    let is_in_word = !before.is_empty() && !before.ends_with(char::is_whitespace);
    let is_in_link = is_in_word && before.contains("://");
    if is_text || is_in_link || before.contains('"') {
        return None;
    }
    Some(line[before.len()..].trim_end())
}

/// The comments that stood above a rule, and beside it.
#[derive(Default)]
struct Remarks<'a> {
    above: Vec<&'a str>,
    beside: Option<&'a str>,
}

/// Adds the comments of the `source` lines to a rules file. Those of a rule that is still there
/// stay with it. The others go under the header, as do the record's further columns.
pub fn annotate(rules_file: &str, source: &[&str], record: &Record) -> String {
    let mut by_rule: HashMap<String, Option<Remarks<'_>>> =
        rules_file.lines().map(|line| (line.to_owned(), None)).collect();
    let mut loose = Vec::new();
    let mut above = Vec::new();
    for line in source {
        let comment = comment_in(line).filter(|comment| switched_off(comment).is_none());
        let content = line.split('#').next().unwrap_or_default();
        if content.trim().is_empty() {
            above.extend(comment);
            continue;
        }
        let remarks = Remarks { above: std::mem::take(&mut above), beside: comment };
        if remarks.above.is_empty() && remarks.beside.is_none() {
            continue;
        }
        let rule = content.parse::<Rule>().ok();
        match rule.and_then(|rule| by_rule.get_mut(&rule.to_string())) {
            Some(place @ None) => *place = Some(remarks),
            _ => loose.extend(remarks.above.into_iter().chain(remarks.beside)),
        }
    }

    let mut lines = rules_file.lines();
    let mut written = Vec::from_iter(lines.next().map(str::to_owned));
    written.extend(loose.into_iter().map(str::to_owned));
    written.extend(columns(record));
    for line in lines {
        let remarks = by_rule.remove(line).flatten().unwrap_or_default();
        written.extend(remarks.above.into_iter().map(str::to_owned));
        written.push(match remarks.beside {
            Some(comment) => format!("{line} {comment}"),
            None => line.to_owned(),
        });
    }
    written.extend(above.into_iter().map(str::to_owned));
    written.join("\n") + "\n"
}

/// The record's columns other than its puzzle, as comments. JSON keeps each on one line.
fn columns(record: &Record) -> Vec<String> {
    let mut columns = record.columns();
    if let Some(index) = record.puzzle_column() {
        columns.remove(index);
    }
    columns.into_iter().map(|(name, value)| format!("# {name:?}: {value}")).collect()
}
