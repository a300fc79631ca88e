//! Checks that the audited file enforces the puzzle's variant rules, and says which part of a rule
//! it lacks.
//!
//! A [`Demand`](super::demands::Demand) that follows from the file by unit propagation needs no
//! search. For the others, the solver looks for a model that breaks any of them. Sums and other
//! parts that have auxiliary variables are left to [`auxiliary`].

use std::collections::{BTreeMap, BTreeSet};

use super::{
    auxiliary,
    demands::Needs,
    outcome::{Audit, Remark},
    pattern::{self, Checked},
    premise::Premise,
    submission::{Submission, some_of},
};
use crate::{
    encode::{Meter, encode_primitive},
    puzzle::{Cell, Digit, Marks, Puzzle, Rule},
    sat::{Lit, Model, Stop},
};

/// Reports one finding for each kind of rule that is not enforced in full. Every model of `theirs`
/// must already be a solved grid.
pub fn examine(
    file: &Submission,
    rules: &Puzzle,
    theirs: &mut Premise,
    audit: &mut Audit,
) -> Result<(), Stop> {
    let needs = Needs::of(rules, &theirs.deadline)?;
    let mut kinds: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, rule) in rules.rules().iter().enumerate() {
        kinds.entry(rule.kind().keyword()).or_default().push(index);
    }
    for members in kinds.into_values() {
        let kind = Kind { file, rules, needs: &needs, members };
        let mut fault = kind.missing_demands(theirs, audit)?;
        let of_wholes = kind.broken_wholes(theirs);
        match (&mut fault, of_wholes) {
            (Some(fault), Ok(Some(more))) => {
                fault.remark.message += &format!(" {}", more.remark.message)
            }
            (Some(_), _) => {}
            (None, of_wholes) => fault = of_wholes?,
        }
        if let Some(Fault { accepted, remark }) = fault {
            audit.too_weak(accepted, remark);
        }
        theirs.deadline.check()?;
    }
    Ok(())
}

struct Fault {
    accepted: Marks,
    remark: Remark,
}

/// The rules of one keyword. A program writes them in one place, so they make one finding.
struct Kind<'a> {
    file: &'a Submission,
    rules: &'a Puzzle,
    needs: &'a [Needs],
    /// Their indices in `rules` and `needs`.
    members: Vec<usize>,
}

impl Kind<'_> {
    /// The fault, if the file lacks demands that matter. They are then added to `theirs`, so that
    /// they are not blamed on a sum as well. Those that do not matter get a note.
    fn missing_demands(
        &self,
        theirs: &mut Premise,
        audit: &mut Audit,
    ) -> Result<Option<Fault>, Stop> {
        let clause_of = |checked: &Checked| checked.demand.clause(self.file.variables);
        let mut all = Vec::new();
        for &rule in &self.members {
            for &demand in &self.needs[rule].demands {
                theirs.deadline.check_at(all.len())?;
                let is_missing = !theirs.forces(&demand.clause(self.file.variables));
                all.push(Checked { demand, rule, is_missing });
            }
        }
        let missing = Vec::from_iter(all.iter().copied().filter(|checked| checked.is_missing));
        let clauses = Vec::from_iter(missing.iter().map(clause_of));
        let Some(model) = theirs.counterexample_to_any(&clauses)? else {
            // With auxiliary variables, a file may state a demand in a way that propagation misses.
            let is_plain = !self.file.rules.iter().any(|clause| self.file.has_auxiliary(clause));
            if is_plain && missing.len() > 1 {
                let shortfall = self.shortfall(all, missing[0].rule);
                let message = format!("The other clauses imply the rule, though {shortfall}.");
                audit.findings.push(Remark::new(message));
            }
            return Ok(None);
        };
        let is_broken =
            |checked: &&Checked| !clause_of(checked).iter().any(|&lit| model.is_true(lit));
        let example = missing.iter().find(is_broken).expect("the model breaks one of them");
        let accepted = self.confirmed(&model, example.rule);
        let message = format!("{}; {}.", example.demand.lack(), self.shortfall(all, example.rule));
        *theirs = theirs.with(|cnf| clauses.into_iter().for_each(|clause| cnf.add_clause(clause)));
        Ok(Some(Fault { accepted, remark: Remark::at(example.demand.cells(), message) }))
    }

    /// What is missing, and from which rules. `rule` is one of them.
    fn shortfall(&self, mut all: Vec<Checked>, rule: usize) -> String {
        let is_only_one = all.iter().all(|checked| checked.rule == rule || !checked.is_missing);
        let whole = if is_only_one {
            all.retain(|checked| checked.rule == rule);
            self.quoted(rule)
        } else {
            self.name()
        };
        format!("{} from {whole}", pattern::describe(&all, self.rules))
    }

    /// The fault, if some model breaks a part that cannot be broken down.
    fn broken_wholes(&self, theirs: &mut Premise) -> Result<Option<Fault>, Stop> {
        let mut known = auxiliary::Known::of(self.rules);
        let mut fault = None;
        let mut broken = Vec::new();
        for &rule in &self.members {
            match self.broken_whole(rule, theirs, &mut known) {
                Ok(None) => {}
                Ok(Some(found)) => {
                    fault.get_or_insert(found);
                    broken.push(&self.rules.rules()[rule]);
                }
                // The fault that has been found is reported, however little time is left.
                Err(_) if fault.is_some() => break,
                Err(stop) => return Err(stop),
            }
        }
        if let Some(Fault { remark, .. }) = &mut fault
            && broken.len() > 1
        {
            let others = if broken.len() == self.members.len() {
                format!("all of {}", self.name())
            } else {
                some_of(broken[1..].iter().map(|rule| rule.short_name()))
            };
            remark.message += &format!(" It can break {others} too.");
        }
        Ok(fault)
    }

    fn broken_whole(
        &self,
        rule: usize,
        theirs: &mut Premise,
        known: &mut auxiliary::Known,
    ) -> Result<Option<Fault>, Stop> {
        for primitive in &self.needs[rule].wholes {
            let cnf = encode_primitive(self.rules, primitive, Meter::until(&theirs.deadline))?;
            let mut clauses = Vec::new();
            cnf.for_each_clause(|clause| clauses.push(clause.to_vec()));
            let clauses: Vec<&[Lit]> = clauses.iter().map(Vec::as_slice).collect();
            let unmet = auxiliary::unmet(theirs, known, &clauses, self.file.variables)?;
            let Some(unmet) = unmet else { continue };

            let accepted = self.confirmed(&unmet.model, rule);
            let cells = cells_of(primitive.cells(), &self.rules.rules()[rule]);
            let held = |&cell: &Cell| format!("{cell}={}", accepted.get(cell).to_ranges());
            let digits = some_of(cells.iter().map(held));
            let message = format!("Nothing keeps {digits} from breaking {}.", self.quoted(rule));
            return Ok(Some(Fault { accepted, remark: Remark::at(cells, message) }));
        }
        Ok(None)
    }

    /// The model's candidates. As a check, it panics unless they break the rule's plain meaning.
    fn confirmed(&self, model: &Model, rule: usize) -> Marks {
        let accepted = self.file.accepted(model);
        let grid = accepted.singles();
        let digit_at = |cell| grid.get(cell).map_or(0, Digit::value);
        assert!(!self.rules.rules()[rule].holds(self.rules, &digit_at), "a witness does not hold");
        accepted
    }

    fn quoted(&self, rule: usize) -> String {
        format!("\"{}\"", self.rules.rules()[rule].abridged())
    }

    fn name(&self) -> String {
        let keyword = self.rules.rules()[self.members[0]].kind().keyword();
        format!("the {} {keyword} rules", self.members.len())
    }
}

/// The cells of a primitive, each once. An either-or has none of its own, and takes its rule's.
fn cells_of(mut cells: Vec<Cell>, rule: &Rule) -> Vec<Cell> {
    if cells.is_empty() {
        cells.extend(rule.named_cells());
    }
    let mut seen = BTreeSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}
