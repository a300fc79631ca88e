//! Writes the search of the teaching solver as plain text.
//!
//! The solver's log of events goes in. Each decision, conflict, learned clause and backjump becomes
//! a sentence, followed by the placements that unit propagation then makes. A summary shows only
//! the first few conflicts, the models and the ending.

use super::{
    json::dimacs,
    trace::{Lesson, Searched, stop_as_opening},
};
use crate::{
    draw::{counted, wrapped},
    sat::{
        Lit, Stop,
        search::{Event, Node, Role, Source},
    },
};

/// How many conflicts a summary shows, apart from the one that refutes the formula.
const CONFLICTS: usize = 2;
/// How many placements a summary shows after a step, where it cuts their list short.
const LINKS: usize = 4;

impl Lesson<'_> {
    pub(super) fn tell_search(&self, search: &Searched, is_brief: bool, advice: &str) -> String {
        let mut text = String::new();
        let mut conflicts = 0;
        let mut skipped = 0;
        let is_implied = |event: &Event| matches!(event, Event::Imply { .. });
        // A passage is one step of the search, with the implications that follow from it.
        let passages: Vec<&[Event]> = search.events.chunk_by(|_, next| is_implied(next)).collect();
        let mut is_shown = true;
        for (position, passage) in passages.iter().enumerate() {
            let is_conflict = matches!(passage[0], Event::Conflict { .. });
            let is_last_conflict = matches!(passages.get(position + 1), Some([Event::Refuted]));
            let is_landmark = is_last_conflict
                || matches!(passage[0], Event::Model(_) | Event::Block(_) | Event::Refuted);
            if matches!(passage[0], Event::Conflict { .. } | Event::Decide { .. }) {
                is_shown = !is_brief || conflicts < CONFLICTS;
            }
            conflicts += usize::from(is_conflict);
            if !is_shown && !is_landmark {
                skipped += 1;
                continue;
            }
            if skipped > 0 {
                let more = counted(skipped, "more step");
                text += &wrapped("      ", &format!("... {more} ({advice})"));
                skipped = 0;
            }
            text += &self.step_in_words(&passage[0], conflicts);
            text += &self.implications_in_words(passage, is_brief);
        }
        text + &wrapped("", &self.search_ending(search))
    }

    /// How the search ended, and how much work it took.
    fn search_ending(&self, search: &Searched) -> String {
        let opening = match &search.stop {
            None => "The search took".to_owned(),
            Some(Stop::OutOfEffort) => "The lesson follows it no further, after".to_owned(),
            Some(stop) => format!("{} after", stop_as_opening(stop)),
        };
        let decisions = counted(search.effort.decisions as usize, "decision");
        let conflicts = counted(search.effort.conflicts as usize, "conflict");
        let propagations = counted(search.effort.propagations as usize, "propagation");
        let verdict = self.verdict();
        format!(
            "{opening} {decisions}, {conflicts} and {propagations}. \
             The verdict of the real solver is: {verdict}."
        )
    }

    /// The placements that follow from the first event of a passage.
    fn implications_in_words(&self, passage: &[Event], is_brief: bool) -> String {
        let is_jump = matches!(passage[0], Event::Backjump { .. });
        let mut told = Vec::new();
        for (position, event) in passage[1..].iter().enumerate() {
            let Event::Imply { lit, by } = event else { continue };
            // Only placements are told, with one exception: the first implication after a backjump
            // comes from the learned clause, so it is told even if it only removes a candidate.
            if self.placement(*lit).is_some() || (is_jump && position == 0) {
                told.push((*lit, by));
            }
        }
        let shown = if is_brief && told.len() > LINKS + 1 { LINKS } else { told.len() };
        let mut text = String::new();
        for &(lit, by) in &told[..shown] {
            let link = if matches!(by.source, Source::Formula(_)) { "as" } else { "by" };
            let sentence = format!("{}, {link} {}", self.say(lit), self.source_words(by));
            text += &wrapped("        then ", &sentence);
        }
        if shown < told.len() {
            text += &wrapped("        then ", &counted(told.len() - shown, "more placement"));
        }
        text
    }

    fn step_in_words(&self, event: &Event, conflicts: usize) -> String {
        let with_clause = |text: String, lits: &[Lit]| {
            wrapped("", &text) + &wrapped("        clause   ", &dimacs(lits))
        };
        match event {
            Event::Decide { level, lit } => {
                wrapped("", &format!("Decide {}, at level {level}.", self.say(*lit)))
            }
            Event::Conflict { clause, .. } if clause.lits.is_empty() => wrapped(
                "",
                &format!(
                    "Conflict {conflicts}: {} has no literals, so it is false.",
                    self.source_words(clause)
                ),
            ),
            Event::Conflict { clause, graph } => {
                let text = format!(
                    "Conflict {conflicts}: every literal of \"{}\" is false.",
                    self.source_words(clause)
                );
                with_clause(text, &clause.lits) + &self.cut_in_words(graph)
            }
            Event::Learn(clause) => with_clause(
                format!("Add {}: {}.", self.source_words(clause), self.as_rule(&clause.lits)),
                &clause.lits,
            ),
            Event::Backjump { level } => wrapped("", &format!("Go back to level {level}.")),
            Event::Flip { lit } => {
                wrapped("", &format!("{} has failed, so take {}.", self.say(!*lit), self.say(*lit)))
            }
            Event::Model(lits) => {
                let grid = self.formula.variables().grid(|lit| lits.contains(&lit));
                "Every clause is true. This is a model:\n".to_owned()
                    + &self.puzzle.frame(|cell| grid.spell(cell, self.symbols), |_, text| text)
            }
            Event::Block(clause) => {
                let text = format!(
                    "To look for another, add {}: {}.",
                    self.source_words(clause),
                    self.as_rule(&clause.lits)
                );
                with_clause(text, &clause.lits)
            }
            Event::Refuted => wrapped(
                "",
                "That conflict is at level 0, and rests on no decision. The formula is refuted.",
            ),
            Event::Imply { .. } => String::new(),
        }
    }

    fn cut_in_words(&self, graph: &[Node]) -> String {
        let Some(uip) = graph.iter().find(|node| node.role == Role::Uip) else {
            return String::new();
        };
        let count = |role| graph.iter().filter(|node| node.role == role).count();
        let place = if uip.after.is_empty() { "the decision itself" } else { "after the decision" };
        let text = format!(
            "{}, {} from earlier levels. The first UIP is {}, {place}; \
             the cut leaves {} on the conflict's side.",
            counted(graph.len(), "literal"),
            count(Role::Earlier),
            self.say(uip.lit),
            count(Role::Consequence),
        );
        wrapped("        graph    ", &text)
    }
}
