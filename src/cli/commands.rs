//! The commands and their arguments. The doc comments are the help.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use satdoku::{AtMostOne, Cell, Comments, Encoding, Level, Numbering, Symmetry, Verdict, report::Format};

use crate::options::{Clauses, Destination, Frame, Input, Printing, Reading, Words, Work, choice, words_or};

/// Solve, check, prove and explain Sudoku with a SAT solver
#[derive(Parser)]
#[command(name = "satdoku", version, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub work: Work,
}

// Only the chosen command's arguments are defined, as start-up is much of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print a solution, with a warning if there are others
    #[command(after_help = "Example: satdoku solve puzzle.txt")]
    Solve {
        #[command(flatten)]
        input: Input,
        /// Print every solution, each as soon as it is found
        #[arg(long)]
        all: bool,
        /// Stop after this many solutions; implies --all, and 0 means no limit
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
        #[command(flatten)]
        clauses: Clauses,
        #[command(flatten)]
        printing: Printing,
    },
    /// Say whether each puzzle has one solution, several or none
    #[command(after_help = "Example: satdoku check dataset.csv --format csv -o audit.csv")]
    Check {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        words: Words,
    },
    /// Count the solutions
    #[command(after_help = "Example: satdoku count puzzle.txt --limit 0")]
    Count {
        #[command(flatten)]
        input: Input,
        /// Stop at this many, and print it with a +; 0 means no limit
        #[arg(long, value_name = "N", default_value_t = 1_000_000)]
        limit: u64,
        #[command(flatten)]
        clauses: Clauses,
        #[command(flatten)]
        words: Words,
    },
    /// Fill in the cells that inference forces, and no others
    #[command(after_help = "Example: satdoku forced puzzle.txt --by locked --format candidates")]
    Forced {
        #[command(flatten)]
        input: Input,
        /// How hard to look; each level finds all that the one before it finds
        #[arg(long = "by", value_name = "LEVEL", default_value = "singles", value_parser = choice(Level::ALL))]
        level: Level,
        #[command(flatten)]
        printing: Printing,
    },
    /// Print the puzzle as it was read, in any format
    #[command(after_help = "Example: satdoku show puzzle.csv --format svg -o puzzle.svg")]
    Show {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        printing: Printing,
    },
    /// Say why a puzzle is not proper, and what to change
    #[command(after_help = "Example: satdoku diagnose broken.txt")]
    Diagnose {
        #[command(flatten)]
        input: Input,
        /// Also find the wrong entries in a player's grid
        #[arg(long, value_name = "GRID")]
        attempt: Option<PathBuf>,
        #[command(flatten)]
        words: Words,
    },
    /// Remove givens while the puzzle stays unique
    #[command(after_help = "Example: satdoku minimize puzzle.txt --symmetry rotate180")]
    Minimize {
        #[command(flatten)]
        input: Input,
        /// Remove givens only in sets with this symmetry
        #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL))]
        symmetry: Symmetry,
        #[command(flatten)]
        printing: Printing,
    },
    /// Make new puzzles with one solution and no spare given
    #[command(after_help = "Example: satdoku generate --count 10 --needs locked --seed 1")]
    Generate {
        /// How many puzzles to make
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
        count: u64,
        /// The same seed gives the same puzzles [default: a random one, which is printed]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// The pattern of the givens
        #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL))]
        symmetry: Symmetry,
        /// The weakest level that solves each puzzle
        #[arg(long, value_name = "LEVEL", value_parser = choice(Level::ALL))]
        needs: Option<Level>,
        #[command(flatten)]
        frame: Frame,
        #[command(flatten)]
        printing: Printing,
    },
    /// Write a certificate of the verdict, which others can check
    #[command(after_help = "Example: satdoku prove puzzle.txt -o proof")]
    Prove {
        #[command(flatten)]
        input: Input,
        /// The folder to write: a new or empty one, or an earlier certificate
        #[arg(long = "output", short = 'o', value_name = "DIR")]
        folder: PathBuf,
    },
    /// Check a certificate, without a SAT solver
    #[command(after_help = "Example: satdoku verify proof --expect unique")]
    Verify {
        /// The folder that `prove` wrote
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Fail unless this is the verdict
        #[arg(long, value_name = "VERDICT", value_parser = choice(&[Verdict::Unique, Verdict::Multiple, Verdict::None]))]
        expect: Option<Verdict>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Write the puzzle as DIMACS CNF
    #[command(after_help = "Example: satdoku encode puzzle.txt --encoding minimal -o puzzle.cnf")]
    Encode {
        #[command(flatten)]
        input: Input,
        /// Which clauses state the rules
        #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL))]
        encoding: Encoding,
        /// How "at most one" becomes clauses
        #[arg(long, value_name = "METHOD", default_value = "pairwise", value_parser = choice(AtMostOne::ALL))]
        at_most_one: AtMostOne,
        /// How variables are numbered: without gaps, or as row, column and digit (111 to 999)
        #[arg(long, default_value = "dense", value_parser = choice(Numbering::ALL))]
        numbering: Numbering,
        /// Propagate first, and write the fixed variables and the remaining clauses
        #[arg(long)]
        simplify: bool,
        /// Rule out a complete grid, or each in a file, by a blocking clause; may be repeated
        #[arg(long, value_name = "GRID")]
        exclude: Vec<PathBuf>,
        /// How much to comment; full names each clause's rule
        #[arg(long, default_value = "brief", value_parser = choice(Comments::ALL))]
        comments: Comments,
        #[command(flatten)]
        destination: Destination,
    },
    /// Print the grid in a SAT solver's output
    #[command(after_help = "Example: cadical puzzle.cnf | satdoku decode - --puzzle puzzle.txt")]
    Decode {
        /// The solver's output: competition format or MiniSat's result file
        #[arg(default_value = "-")]
        model: PathBuf,
        /// Check the grid against this puzzle, and take its size
        #[arg(long, value_name = "INPUT")]
        puzzle: Option<PathBuf>,
        /// The numbering that the formula was written in
        #[arg(long, default_value = "dense", value_parser = choice(Numbering::ALL))]
        numbering: Numbering,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        printing: Printing,
    },
    /// Tell the solve clause by clause, in Sudoku words
    #[command(after_help = "Example: satdoku explain puzzle.txt --html lesson.html")]
    Explain {
        #[command(flatten)]
        input: Input,
        /// Which clauses state the rules
        #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL))]
        encoding: Encoding,
        /// Tell every placement, failed literal and round
        #[arg(long, conflicts_with = "cell")]
        all: bool,
        /// Tell only why each candidate of this cell, such as r4c7, stands or falls
        #[arg(long)]
        cell: Option<Cell>,
        /// Write an interactive page that works offline
        #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "cell", "format", "path"])]
        html: Option<PathBuf>,
        /// Words, or every step as data
        #[arg(long, short, help_heading = "Output", default_value = "text", value_parser = words_or("text", &[Format::Json]))]
        format: Format,
        #[command(flatten)]
        destination: Destination,
    },
    /// Measure the encodings side by side over a file of puzzles
    #[command(after_help = "Example: satdoku compare puzzles.txt --at-most-one pairwise,binary")]
    Compare {
        #[command(flatten)]
        input: Input,
        /// Which encodings to measure [default: all]
        #[arg(long, value_delimiter = ',', value_parser = choice(Encoding::ALL))]
        encoding: Vec<Encoding>,
        /// How "at most one" becomes clauses; name several to compare them too
        #[arg(long, value_name = "METHOD", value_delimiter = ',', default_value = "pairwise", value_parser = choice(AtMostOne::ALL))]
        at_most_one: Vec<AtMostOne>,
        /// A table to read, or data
        #[arg(long, short, help_heading = "Output", default_value = "table", value_parser = words_or("table", &[Format::Csv, Format::Json]))]
        format: Format,
        #[command(flatten)]
        destination: Destination,
    },
    /// Print a script that completes commands in a shell
    #[command(after_help = "Example: satdoku completions fish | source")]
    Completions {
        shell: clap_complete::Shell,
        #[command(flatten)]
        destination: Destination,
    },
    /// Print the man page
    #[command(after_help = "Example: satdoku man | man -l -")]
    Man {
        #[command(flatten)]
        destination: Destination,
    },
}
