//! The Learn view's questions, each about an experiment.

use satdoku::{
    Solver,
    internal::{Experiment, Move},
};
use serde::Deserialize;

use crate::source::{Reply, Source};

/// A trace of a larger grid is more than a page can draw without stalling.
const LARGEST: usize = 25;

#[derive(Deserialize)]
pub struct Setup {
    source: Source,
    encoding: String,
    without: Vec<String>,
}

impl Setup {
    pub fn with(self, solver: Solver, ask: impl FnOnce(Experiment<'_>) -> Reply) -> Reply {
        let (puzzle, record) = self.source.puzzle()?;
        if puzzle.shape().size() > LARGEST {
            return Err(format!("this view takes grids up to {LARGEST}x{LARGEST}").into());
        }
        let encoding = self.encoding.parse()?;
        let without = self.without;
        ask(Experiment { puzzle: &puzzle, symbols: record.symbols(), encoding, without, solver })
    }

    /// A move is a literal's number, `step` or `run`.
    pub fn trace(self, strategy: &str, moves: &[String]) -> Reply {
        let read = |word: &String| match word.as_str() {
            "step" => Ok(Move::Step),
            "run" => Ok(Move::Run),
            number => {
                number.parse().map(Move::Decide).map_err(|_| format!("{number:?} is not a move"))
            }
        };
        let strategy = strategy.parse()?;
        let moves = moves.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        self.with(Solver::new(), |experiment| {
            let mut trace = experiment.trace(strategy, &moves)?;
            trace["board"] = satdoku::internal::board(experiment.puzzle, experiment.symbols);
            Ok(trace)
        })
    }
}
