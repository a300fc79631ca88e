use std::path::PathBuf;

use anyhow::{Context, Result};
use satdoku::{AtMostOne, Comments, Dimacs, Encoding, Numbering};

use crate::{
    input::{Single, read_grids},
    options::{Destination, Input, choice},
    output::Output,
    status::Status,
};

/// Write the puzzle as DIMACS CNF
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku encode puzzle.txt --encoding minimal -o puzzle.cnf")]
pub struct Encode {
    #[command(flatten)]
    input: Input,
    /// Which clauses state the rules
    #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL, Encoding::name))]
    encoding: Encoding,
    /// How "at most one" becomes clauses
    #[arg(long, value_name = "METHOD", default_value = "pairwise", value_parser = choice(AtMostOne::ALL, AtMostOne::name))]
    at_most_one: AtMostOne,
    /// How variables are numbered: without gaps, or as row, column and digit (111 to 999)
    #[arg(long, default_value = "dense", value_parser = choice(Numbering::ALL, Numbering::name))]
    numbering: Numbering,
    /// Propagate first, and write the fixed variables and the remaining clauses
    #[arg(long)]
    simplify: bool,
    /// Rule out a complete grid, or each in a file, by a blocking clause; may be repeated
    #[arg(long, value_name = "GRID")]
    exclude: Vec<PathBuf>,
    /// How much to comment; full names each clause's rule
    #[arg(long, default_value = "brief", value_parser = choice(Comments::ALL, Comments::name))]
    comments: Comments,
    #[command(flatten)]
    destination: Destination,
}

impl Encode {
    pub fn run(self) -> Result<Status> {
        let single = Single::read(&self.input.sources, self.input.reading.options(), "encode")?;
        let mut dimacs = Dimacs::default();
        dimacs.encoding = self.encoding;
        dimacs.at_most_one = self.at_most_one;
        dimacs.numbering = self.numbering;
        dimacs.simplify = self.simplify;
        dimacs.comments = self.comments;
        for argument in &self.exclude {
            dimacs.exclude.extend(read_grids(argument, single.record()).context("--exclude")?);
        }
        let mut output = Output::open_beside(self.destination.path.as_deref(), &self.input.sources)?;
        dimacs.write(single.puzzle(), &mut output)?;
        output.finish().map(|()| Status::Success)
    }
}
