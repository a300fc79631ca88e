//! Writes a lesson as a single HTML file, with its style, scripts and data embedded, so that it
//! works offline.
//!
//! The puzzle is solved here, under several encodings, and the scripts only play back the recorded
//! traces. They are in `web`, and the playground shares all but `main.js`.

mod assemble;
mod board;
mod data;
mod sayings;

use serde_json::{Value, json};

pub use board::{board, indices};
pub(super) use data::Excerpt;

use super::trace::Lesson;
use crate::{
    draw::{counted, escape},
    encode::Encoding,
    sat::Stop,
};

/// How many events of a search a page keeps.
const EVENT_BUDGET: usize = 5_000;

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        [$((concat!("lesson/", $name), include_str!(concat!("web/", $name)))),*]
    };
}

/// The page's scripts, each under the name by which the others import it.
const MODULES: &[(&str, &str)] = &modules![
    "address-bar.js",
    "board.js",
    "card.js",
    "dom.js",
    "glossary.js",
    "graph.js",
    "main.js",
    "picture.js",
    "player.js",
    "reasons.js",
    "search-story.js",
    "selection.js",
    "story.js",
    "theme.js",
    "typing.js",
    "vocabulary.js",
    "words.js",
];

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
            Some(text) => format!("<p class=\"notice\" role=\"note\">{}</p>", escape(text)),
            None => String::new(),
        };
        let slots = [
            ("title", title.as_str()),
            ("proviso", &proviso),
            ("style", include_str!("web/page.css")),
            ("stage", include_str!("web/stage.html")),
            ("player", include_str!("web/player.html")),
            ("scripts", &assemble::scripts(&data, MODULES, "lesson/main.js")),
        ];
        (assemble::fill(include_str!("web/lesson.html"), &slots), stop)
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
        let mut recordings = Vec::new();
        for lesson in &lessons {
            let mut stronger = lessons.clone();
            stronger.retain(|other| lesson.encoding.stronger().contains(&other.encoding));
            let events = lesson.events();
            let excerpt =
                Excerpt { opening: &[], events: &events[..events.len().min(EVENT_BUDGET)] };
            let candidates = lesson.formula.variables();
            recordings.push(json!({
                "trace": lesson.compact(excerpt, lesson, &stronger),
                "loop": lesson.loop_json(),
                "catalogue": lesson.catalogue(|var| candidates.candidate(var).is_some()),
            }));
        }
        json!({
            "board": board(self.puzzle, self.symbols),
            "start": self.encoding.name(),
            "recordings": recordings,
        })
    }

    fn page_title(&self, title: Option<&str>) -> String {
        let shape = self.puzzle.shape();
        let givens = counted(self.puzzle.givens().filled_count(), "given");
        let kind = if self.puzzle.is_variant() { "variant" } else { "Sudoku" };
        let summary = match shape.layout() {
            Some(_) => format!("A {} with {givens}", shape.noun()),
            None => format!("{}x{} {kind} with {givens}", shape.rows(), shape.columns()),
        };
        // A file's name, such as `4x4`, may say nothing that the summary does not.
        let is_in_summary =
            |title: &str| summary.split(' ').any(|word| word.eq_ignore_ascii_case(title));
        match title {
            Some(title) if !is_in_summary(title) => format!("{title}: {summary}"),
            _ => summary,
        }
    }
}
