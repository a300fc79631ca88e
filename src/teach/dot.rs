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
        let mut conflicts = events.iter().enumerate().filter_map(|(position, event)| match event {
            Event::Conflict { clause, graph } => Some((position, clause, graph)),
            _ => None,
        });
        let (position, clause, graph) = conflicts.nth(conflict.checked_sub(1)?)?;
        let mut title = format!("Conflict {conflict}: {}", self.source_words(clause));
        let mut has_cut = false;
        if let Some(Event::Learn(learned)) = events.get(position + 1) {
            title += &format!("\nLearned: {}", self.as_rule(&learned.lits));
            has_cut = true;
        } else if graph.is_empty() {
            title += "\nThere is no graph, as no decision led here. \
                      A weaker encoding needs more search.";
        }
        let mut lines = vec![
            format!("label={} labelloc=t rankdir=LR fontname=Helvetica", quoted(&title)),
            "node [shape=box style=\"rounded,filled\" fillcolor=white fontname=Helvetica]"
                .to_owned(),
            "conflict [fillcolor=\"#b3261e\" fontcolor=white]".to_owned(),
        ];
        // A literal that is not in the graph, such as one of level 0, gets no edge.
        let edge = |from: Lit, to: &str, is_beyond_cut: bool| {
            let source = graph.iter().find(|node| node.lit == from)?;
            let crosses = is_beyond_cut && source.role != Role::Consequence;
            let style = if crosses { " [color=\"#b3261e\" style=dashed]" } else { "" };
            Some(format!("\"{}\" -> {to}{style}", from.to_dimacs()))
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
            for &from in &node.after {
                lines.extend(edge(from, &name, node.role == Role::Consequence));
            }
        }
        for &lit in &clause.lits {
            lines.extend(edge(!lit, "conflict", has_cut));
        }
        Some(format!("digraph conflict {{\n  {}\n}}\n", lines.join("\n  ")))
    }
}

/// The text as a string of the DOT language.
fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("\"{escaped}\"")
}
