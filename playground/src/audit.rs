//! Audits a formula, and gives each finding the grid that shows it.

use satdoku::{
    Auditor, Dimacs, Encoding, Puzzle, ReadOptions, Shape, Symbols,
    internal::{apply_lines, board, indices},
    report::{Audit, Mark, Remedy},
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    document::Document,
    reply::{Outcome, Reply},
    scene::{digits_of, marks_of},
};

/// Each setting is as it was typed, and empty if it is to be worked out.
#[derive(Deserialize)]
pub struct Request {
    formula: String,
    /// The puzzle that the formula should state. It should state the `rules` in any case.
    document: Option<Document>,
    rules: String,
    numbering: String,
    boxes: String,
}

impl Request {
    pub fn audit(&self) -> Reply {
        if self.formula.trim().is_empty() {
            return Err("the file is empty".into());
        }
        let sheet = self.document.as_ref().map(Document::sheet).transpose()?;
        let auditor = self.auditor(sheet.as_ref().map(|sheet| sheet.puzzle.clone()))?;
        let mut audit = auditor.audit(&self.formula);
        if let Some(sheet) = &sheet {
            audit.qualify(sheet.record());
            if audit.remedy.is_some() {
                self.check_size(sheet.puzzle.shape())?;
            }
        }
        let shown = shown_puzzle(&auditor, &audit);
        Ok(json!({
            "verdict": audit.applied_verdict.unwrap_or(audit.verdict),
            "isPartial": audit.applied_verdict.is_some(),
            "error": audit.error,
            "errorLine": audit.error_line,
            "stop": audit.stop.as_ref().map(ToString::to_string),
            "isUnrecognised":
                matches!(audit.remedy, Some(Remedy::StateShape | Remedy::StateNumberingAndShape)),
            "numberings": audit.numberings,
            "numbering": audit.numbering,
            "warnings": audit.warnings,
            "findings": findings(&audit),
            "profile": audit.profile,
            "board": shown.map(|puzzle| board(&puzzle, &Symbols::NUMBERS)),
        }))
    }

    /// Fails if the formula is one for a board of another size.
    fn check_size(&self, wanted: Shape) -> Outcome<()> {
        let Some(givens) = Auditor::default().audit(&self.formula).puzzle else { return Ok(()) };
        if givens.shape().has_cells_of(wanted) {
            return Ok(());
        }
        let [found, wanted] = [givens.shape(), wanted].map(Shape::noun);
        Err(format!("this is a formula for a {found}, and the puzzle is a {wanted}").into())
    }

    fn auditor(&self, puzzle: Option<Puzzle>) -> Outcome<Auditor> {
        let mut auditor = Auditor::default();
        if let Some(numbering) = stated(&self.numbering) {
            let parsed = numbering.parse().map_err(|error| format!("the numbering: {error}"))?;
            auditor.numbering = Some(parsed);
        }
        let in_rules = |error| format!("further rules: {error}");
        let lines = self.rules.lines().filter_map(stated).map(str::parse);
        let lines = lines.collect::<Result<Vec<_>, _>>().map_err(in_rules)?;
        if let Some(mut puzzle) = puzzle {
            apply_lines(&mut puzzle, &lines).map_err(in_rules)?;
            auditor.puzzle = Some(puzzle);
            return Ok(auditor);
        }
        if let Some(boxes) = stated(&self.boxes) {
            auditor.shape = Some(boxes.parse().map_err(|error| format!("the boxes: {error}"))?);
        }
        auditor.lines = lines;
        Ok(auditor)
    }
}

fn stated(setting: &str) -> Option<&str> {
    Some(setting.trim()).filter(|text| !text.is_empty())
}

/// The file's givens, with the rules that it was held to.
fn shown_puzzle(auditor: &Auditor, audit: &Audit) -> Option<Puzzle> {
    let givens = audit.puzzle.clone()?;
    let mut options = ReadOptions::default();
    options.shape = Some(givens.shape());
    options.lines = auditor.lines.clone();
    let of_lines = || options.empty_puzzle().ok().map(|(puzzle, _)| puzzle);
    let rules = auditor.puzzle.clone().or_else(of_lines);
    let ruled = rules.and_then(|puzzle| puzzle.with_givens(givens.clone()).ok());
    Some(ruled.unwrap_or_else(|| givens.into()))
}

/// The findings. The first that is too weak has the digits of the wrong grid, and the first that is
/// too strong those of the lost solution.
fn findings(audit: &Audit) -> Vec<Value> {
    let mut accepted = audit.accepts.as_ref().map(marks_of);
    let mut rejected = audit
        .rejects
        .as_ref()
        .map(|grid| Vec::from_iter(digits_of(grid).into_iter().map(Vec::from_iter)));
    let mut findings = Vec::new();
    for remark in &audit.findings {
        let witness = match remark.kind {
            Mark::TooWeak => accepted.take(),
            Mark::TooStrong => rejected.take(),
            _ => None,
        };
        let cells =
            audit.puzzle.as_ref().map(|givens| indices(givens.shape(), remark.cells.clone()));
        findings.push(json!({
            "kind": remark.kind,
            "message": remark.message,
            "lines": remark.lines,
            "cells": cells.unwrap_or_default(),
            "rule": remark.rule,
            "witness": witness,
        }));
    }
    findings
}

/// A 4x4 formula with a common slip: the boxes are forgotten.
pub fn faulty_formula() -> Reply {
    let mut dimacs = Dimacs::default();
    dimacs.encoding = Encoding::Efficient;
    let mut clauses = dimacs.clauses(&"1...............".parse()?)?;
    clauses.retain(|clause| !clause.says.starts_with("box"));
    let mut text = format!("c A 4x4 with a slip in it.\np cnf 64 {}\n", clauses.len());
    for clause in &clauses {
        for literal in &clause.literals {
            text += &format!("{literal} ");
        }
        text += "0\n";
    }
    Ok(text.into())
}
