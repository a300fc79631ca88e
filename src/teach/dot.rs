//! Writes the implication graph of one conflict in DOT, the language of Graphviz.
//!
//! Each node is a true literal, labelled with its decision level, and the edges into it come from
//! the literals that forced it. The picture marks the first unique implication point (UIP), and the
//! cut that gives CDCL its learned clause.

use super::trace::Lesson;
use crate::sat::{
    Lit,
    search::{Event, Role},
};

impl Lesson<'_> {
    /// The implication graph of the search's conflict with this number, from 1, in the DOT
    /// language.
    ///
    /// Dashed red edges cross the first-UIP cut. The learned clause says that the literals at which
    /// they start cannot all be true. Returns `None` if there is no such conflict.
    pub fn to_dot(&self, conflict: usize) -> Option<String> {
        let events = self.events();
        let (position, clause, graph) = (0..)
            .zip(events)
            .filter_map(|(position, event)| match event {
                Event::Conflict { clause, graph } => Some((position, clause, graph)),
                _ => None,
            })
            .nth(conflict.checked_sub(1)?)?;
        let quoted = |text: &str| {
            format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
        };
        let learned = match events.get(position + 1) {
            Some(Event::Learn(learned)) => {
                Some(format!("\nLearned: {}", self.as_rule(&learned.lits)))
            }
            _ => None,
        };
        let idle = graph.is_empty().then_some(
            "\nThere is no graph, as no decision led here. A weaker encoding needs more search.",
        );
        let has_cut = learned.is_some();
        let title = format!(
            "Conflict {conflict}: {}{}",
            self.source_words(clause),
            learned.as_deref().or(idle).unwrap_or_default()
        );
        let mut lines = vec![
            format!("label={} labelloc=t rankdir=LR fontname=Helvetica", quoted(&title)),
            "node [shape=box style=\"rounded,filled\" fillcolor=white fontname=Helvetica]"
                .to_owned(),
            "conflict [fillcolor=\"#b3261e\" fontcolor=white]".to_owned(),
        ];
        let edge = |from: Lit, to: String, is_beyond_cut: bool| {
            let crosses = graph.iter().find(|node| node.lit == from)?.role != Role::Consequence
                && is_beyond_cut;
            Some(format!(
                "\"{}\" -> {to}{}",
                from.to_dimacs(),
                if crosses { " [color=\"#b3261e\" style=dashed]" } else { "" }
            ))
        };
        for node in graph {
            let (note, colour) = match node.role {
                Role::Earlier => ("", "#e4e4e4"),
                Role::Reason => ("", "white"),
                Role::Uip => ("\nfirst UIP", "#ffe27a"),
                Role::Consequence => ("", "#fbdcd9"),
            };
            let name = format!("\"{}\"", node.lit.to_dimacs());
            let label = format!("{} @{}{note}", self.say(node.lit), node.level);
            lines.push(format!("{name} [label={} fillcolor=\"{colour}\"]", quoted(&label)));
            lines.extend(
                node.after
                    .iter()
                    .filter_map(|&from| edge(from, name.clone(), node.role == Role::Consequence)),
            );
        }
        lines.extend(
            clause.lits.iter().filter_map(|&lit| edge(!lit, "conflict".to_owned(), has_cut)),
        );
        Some(format!("digraph conflict {{\n  {}\n}}\n", lines.join("\n  ")))
    }
}
