//! The Learn view's questions, each about an experiment.

use std::time::Duration;

use satdoku::{
    Solver, Stop,
    internal::{Experiment, Move},
};
use serde::Deserialize;
use serde_json::Value;

use crate::{document::Document, reply::Reply};

/// A trace of a larger grid is more than a page can draw without stalling.
const LARGEST: usize = 25;
const TIME_FOR_A_WRONG_GRID: Duration = Duration::from_secs(20);

#[derive(Deserialize)]
pub struct Setup {
    document: Document,
    encoding: String,
    without: Vec<String>,
}

#[derive(Deserialize)]
pub struct Search {
    setup: Setup,
    strategy: String,
    moves: Vec<Move>,
}

impl Setup {
    fn ask(self, question: impl FnOnce(Experiment<'_>) -> Result<Value, Stop>) -> Reply {
        let sheet = self.document.sheet()?;
        if sheet.puzzle.shape().size() > LARGEST {
            return Err(format!("this view takes grids up to {LARGEST}x{LARGEST}").into());
        }
        Ok(question(Experiment {
            puzzle: &sheet.puzzle,
            symbols: sheet.symbols(),
            encoding: self.encoding.parse()?,
            without: self.without,
            solver: Solver::new(),
        })?)
    }

    pub fn wrong_grid(self) -> Reply {
        let solver = Solver::new().timeout(TIME_FOR_A_WRONG_GRID);
        self.ask(|experiment| Experiment { solver, ..experiment }.wrong_grid())
    }

    pub fn constraints_with(self, variable: usize) -> Reply {
        self.ask(|experiment| experiment.constraints_with(variable))
    }
}

impl Search {
    pub fn outline(self) -> Reply {
        let strategy = self.strategy.parse()?;
        self.setup.ask(|experiment| experiment.outline(strategy, &self.moves))
    }

    pub fn trace(self, page: usize) -> Reply {
        let strategy = self.strategy.parse()?;
        self.setup.ask(|experiment| experiment.trace(strategy, &self.moves, page))
    }
}
