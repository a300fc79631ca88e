use anyhow::Result;

use crate::{
    options::{Input, Printing, Work},
    report::{Format, Report, Subject},
    session::Session,
    status::Status,
};

/// Print the puzzle as it was read, in any format
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku show puzzle.csv --format svg -o puzzle.svg")]
pub struct Show {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    printing: Printing,
}

const REPORT: Report =
    Report { command: "show", formats: Format::ALL, results: &[], has_totals: false, subject: Subject::Grid };

impl Show {
    pub fn run(self, work: &Work) -> Result<Status> {
        Session::open(&self.input, &self.printing, work, REPORT)?.run(
            None,
            |_| 1,
            |chunk, page| {
                page.each(chunk, |page, entry, puzzle| page.puzzle(entry, puzzle));
            },
        )
    }
}
