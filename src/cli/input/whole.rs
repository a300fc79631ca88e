//! Inputs that are read whole, and in which any fault ends the command.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use satdoku::{Grid, Puzzle, ReadOptions, Record, Shape};

use super::{BadInput, Chunk, Chunks};
use crate::{report::rules_applied, terminal};

/// The sound records of some inputs, each with its input's name. Any fault is an error.
fn records(
    arguments: &[PathBuf],
    options: ReadOptions,
) -> Result<impl Iterator<Item = Result<(Arc<str>, Record)>> + use<>> {
    Ok(Chunks::open(arguments, options)?.flat_map(|Chunk { source, records, error, .. }| {
        let sound = move |record: Record| match record.puzzle() {
            Ok(_) => Ok((Arc::clone(&source), record)),
            Err(error) => Err(BadInput { name: Arc::clone(&source), error: error.clone() }.into()),
        };
        records.into_iter().map(sound).chain(error.map(Err))
    }))
}

/// The input of a command that takes exactly one puzzle.
pub struct Single(Record);

impl Single {
    /// `taker` names what needs it, for the message that refuses several.
    pub fn read(arguments: &[PathBuf], options: ReadOptions, taker: &str) -> Result<Self> {
        let mut records = records(arguments, options)?;
        let (_, record) = records.next().context("no puzzle found")??;
        if let Some((source, second)) = records.next().transpose()? {
            bail!("{source}: {taker} takes one puzzle, and line {} starts a second", second.line());
        }
        record.warnings().iter().for_each(|warning| terminal::warn(warning));
        let single = Self(record);
        rules_applied(single.puzzle()).inspect(|rules| terminal::note(rules));
        Ok(single)
    }

    pub fn record(&self) -> &Record {
        &self.0
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.0.puzzle().expect("only a sound record is kept")
    }
}

/// The grids in an option's argument, read with the shape and symbols of the puzzle that they go with.
pub fn read_grids(argument: &Path, puzzle: &Record) -> Result<Vec<Grid>> {
    let mut options = ReadOptions::default();
    options.shape = puzzle.puzzle().ok().map(Puzzle::shape);
    options.symbols =
        Some(puzzle.symbols().clone()).filter(|symbols| symbols.count() == options.shape.map(Shape::size));
    records(&[argument.to_owned()], options)?.map(|read| Ok(read?.1.into_puzzle()?.givens().clone())).collect()
}
