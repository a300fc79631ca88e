//! Writes a lesson as a single HTML file, with its style, scripts and data embedded, so that it
//! works offline.
//!
//! The puzzle is solved here, under several encodings, and the scripts only play back the recorded
//! traces. The playground uses the same scripts, except for `lesson.js`.

mod data;

use serde_json::{Value, json};

pub use data::board;

use super::trace::Lesson;
use crate::{
    draw::{counted, escape},
    encode::Encoding,
    sat::Stop,
};

/// How many events of a search a page keeps.
const EVENT_BUDGET: usize = 5_000;

/// The style of the board and the step views.
const STYLE: &str = include_str!("page.css");
/// The HTML that the scripts' `Player` fills in and controls.
const PLAYER: &str = include_str!("player.html");
/// The scripts that draw the board and the steps. Each uses only those before it.
const SCRIPTS: &str = concat!(
    include_str!("dom.js"),
    include_str!("board.js"),
    include_str!("frames.js"),
    include_str!("graph.js"),
    include_str!("player.js"),
);

impl Lesson<'_> {
    /// An HTML page that opens on this lesson, and can switch to the other encodings.
    ///
    /// The other encodings are solved here, and share a fresh time limit. Any that is not begun
    /// within it is left out.
    pub fn to_html(&self, title: Option<&str>) -> String {
        let (html, _) = self.page_and_stop(title, None);
        html
    }

    /// Like [`Lesson::to_html`], with a `proviso` to show above the lesson. It also returns why
    /// work stopped early on any part of the page.
    pub fn page_and_stop(
        &self,
        title: Option<&str>,
        proviso: Option<&str>,
    ) -> (String, Option<Stop>) {
        let mut others = Vec::new();
        let added = self.add_other_encodings(&mut others);
        let first_stop = [self].into_iter().chain(&others).find_map(Lesson::stop);
        let stop = first_stop.cloned().or(added.err());

        let data = self.page_data(&others);
        let title = escape(&self.page_title(title));
        let proviso = match proviso {
            Some(text) => format!("<p role=\"note\"><strong>{}</strong></p>\n", escape(text)),
            None => String::new(),
        };
        // The template's slots stand between `@@` marks. They are filled in one pass, so that text
        // from the input can never be mistaken for a slot.
        let fill = |part: &str| match part {
            "title" => title.clone(),
            "proviso" => proviso.clone(),
            "style" => STYLE.to_owned(),
            "player" => PLAYER.to_owned(),
            "script" => [SCRIPTS, include_str!("lesson.js")].concat(),
            "data" => data.to_string().replace('<', "\\u003c"),
            text => text.to_owned(),
        };
        let html = include_str!("lesson.html").split("@@").map(fill).collect();
        (html, stop)
    }

    /// Adds to the list this puzzle's lesson under each other encoding, until work is stopped.
    fn add_other_encodings(&self, lessons: &mut Vec<Self>) -> Result<(), Stop> {
        let solver = self.solver.started();
        let strategy = self.search.as_ref().map(|search| search.strategy);
        for &encoding in Encoding::LADDER.iter().filter(|&&encoding| encoding != self.encoding) {
            solver.deadline().check()?;
            lessons.push(Self::with_search(self.puzzle, self.symbols, encoding, strategy, &solver));
        }
        Ok(())
    }

    /// What the scripts draw: the board, and a trace for this lesson and each of the others.
    fn page_data(&self, others: &[Self]) -> Value {
        let mut lessons = Vec::from_iter(others.iter().chain([self]));
        lessons.sort_by_key(|lesson| {
            Encoding::ALL.iter().position(|&encoding| encoding == lesson.encoding)
        });
        let mut traces = Vec::new();
        for lesson in &lessons {
            let mut stronger = lessons.clone();
            stronger.retain(|other| lesson.encoding.stronger().contains(&other.encoding));
            traces.push(lesson.compact(EVENT_BUDGET, &stronger));
        }
        json!({
            "board": board(self.puzzle, self.symbols),
            "start": self.encoding.name(),
            "traces": traces,
        })
    }

    fn page_title(&self, title: Option<&str>) -> String {
        let shape = self.puzzle.shape();
        let givens = counted(self.puzzle.givens().filled().count(), "given");
        let kind = if self.puzzle.is_variant() { "variant" } else { "Sudoku" };
        let summary = match shape.layout() {
            Some(_) => format!("A {} with {givens}", shape.noun()),
            None => format!("{}x{} {kind} with {givens}", shape.rows(), shape.columns()),
        };
        match title {
            Some(title) => format!("{title}: {summary}"),
            None => summary,
        }
    }
}
