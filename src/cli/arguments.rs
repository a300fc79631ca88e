//! The commands and their arguments. The doc comments are the help.

use std::path::PathBuf;

use clap::{Parser, Subcommand, builder::PossibleValue};
use satdoku::{
    AtMostOne, Cell, Comments, Difficulty, Encoding, Level, Numbering, Removable, Strategy,
    Symmetry, Verdict, internal::Format,
};

use crate::options::{
    Clauses, Destination, Frame, Input, Printing, Reading, Words, Work, choice, words_or,
};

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
    /// Tell the simplest next deduction, and why it holds
    #[command(after_help = "Example: satdoku hint puzzle.txt --attempt mine.txt")]
    Hint {
        #[command(flatten)]
        input: Input,
        /// Tell every step up to the solution
        #[arg(long)]
        all: bool,
        /// Go on from a player's digits and pencil marks
        #[arg(long, value_name = "GRID")]
        attempt: Option<PathBuf>,
        /// Sentences, data, or a picture of the step [default: text for one puzzle, line for
        /// several]
        #[arg(long, short, help_heading = "Output", value_parser = words_or("text", &[Format::Line, Format::Csv, Format::Json, Format::Svg]))]
        format: Option<Format>,
        #[command(flatten)]
        destination: Destination,
    },
    /// Say how hard each puzzle is for a person
    #[command(after_help = "Example: satdoku rate puzzles.csv --format csv")]
    Rate {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        words: Words,
    },
    /// Print the puzzle as it was read, in any format
    #[command(after_help = "Example: satdoku show puzzle.csv --format svg -o puzzle.svg")]
    Show {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        printing: Printing,
    },
    /// Print the form that a puzzle shares with all its disguises
    #[command(after_help = "Example: satdoku canonical puzzles.txt | sort | uniq -d")]
    Canonical {
        #[command(flatten)]
        input: Input,
        #[command(flatten)]
        printing: Printing,
    },
    /// List the puzzles that are earlier ones in disguise
    #[command(after_help = "Example: satdoku duplicates test.csv --against train.csv")]
    Duplicates {
        #[command(flatten)]
        input: Input,
        /// Look for each puzzle in this file instead
        #[arg(long, value_name = "FILE")]
        against: Option<PathBuf>,
        /// Print the other puzzles instead, with their columns
        #[arg(long)]
        drop: bool,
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
    /// Remove clues while the puzzle stays unique
    #[command(after_help = "Example: satdoku minimize puzzle.txt --symmetry rotate180")]
    Minimize {
        #[command(flatten)]
        input: Input,
        /// Which sorts of clue may go, in this order; totals are those of cages
        #[arg(long, value_name = "CLUES", value_delimiter = ',', default_value = "givens", value_parser = choice(Removable::ALL))]
        remove: Vec<Removable>,
        /// Remove givens only in sets with this symmetry
        #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL))]
        symmetry: Symmetry,
        #[command(flatten)]
        printing: Printing,
    },
    /// Make new puzzles with one solution and no spare given
    #[command(after_help = "Example: satdoku generate --count 10 --difficulty hard --seed 1")]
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
        /// How `rate` is to rate each puzzle; spare givens stay if that is the only way
        #[arg(long, value_name = "WORD", value_parser = choice(Difficulty::ALL))]
        difficulty: Option<Difficulty>,
        /// Cover the grid with cages, in place of givens
        #[arg(long, conflicts_with = "symmetry")]
        killer: bool,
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
        /// How variables are numbered: dense, rcd (111 to 999), or a formula such as 289*r+17*c+d
        #[arg(long, default_value = "dense")]
        numbering: Numbering,
        /// Write only the unit clauses of the givens and pencil marks
        #[arg(long, conflicts_with_all = ["encoding", "at_most_one", "simplify"])]
        givens_only: bool,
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
        /// The numbering that the formula was written in: dense, rcd, or a formula such as
        /// 289*r+17*c+d
        #[arg(long, default_value = "dense")]
        numbering: Numbering,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        printing: Printing,
    },
    /// Say whether each CNF is a correct encoding, and if not, show why
    #[command(after_help = "Example: satdoku audit submissions/*.cnf --format csv")]
    Audit {
        /// A formula in DIMACS CNF, perhaps packed with gzip, or - for standard input
        #[arg(value_name = "FILE", default_value = "-")]
        files: Vec<PathBuf>,
        /// The puzzle whose givens and variant rules each formula should state
        #[arg(long, value_name = "INPUT")]
        puzzle: Option<PathBuf>,
        /// dense, rcd, or a formula such as 289*r+17*c+d [default: worked out for each file]
        #[arg(long)]
        numbering: Option<Numbering>,
        #[command(flatten)]
        reading: Reading,
        /// A report on one file and a table for several, or data
        #[arg(long, short, help_heading = "Output", default_value = "text", value_parser = words_or("text", &[Format::Csv, Format::Json]))]
        format: Format,
        #[command(flatten)]
        destination: Destination,
    },
    /// Tell the solve clause by clause, in Sudoku words
    #[command(after_help = "Example: satdoku explain puzzle.txt --html lesson.html")]
    Explain {
        #[command(flatten)]
        input: Input,
        /// Which clauses state the rules
        #[arg(long, default_value = "extended", value_parser = choice(Encoding::ALL))]
        encoding: Encoding,
        /// Carry on where propagation stops: decisions, conflicts, and with cdcl learned clauses
        #[arg(long, value_name = "STRATEGY", conflicts_with = "cell", value_parser = choice(Strategy::ALL))]
        search: Option<Strategy>,
        /// Which conflict --format dot draws [default: 1]
        #[arg(long, value_name = "N")]
        conflict: Option<usize>,
        /// Tell every placement, failed literal, conflict and round
        #[arg(long, conflicts_with = "cell")]
        all: bool,
        /// Tell only why each candidate of this cell, such as r4c7, stands or falls
        #[arg(long)]
        cell: Option<Cell>,
        /// Write an interactive page that works offline
        #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "cell", "format", "path"])]
        html: Option<PathBuf>,
        /// Words, every step as data, or a conflict's implication graph for Graphviz
        #[arg(long, short, help_heading = "Output", default_value = "text", value_parser = [PossibleValue::new("text").alias("grid"), "json".into(), "dot".into()])]
        format: String,
        #[command(flatten)]
        destination: Destination,
    },
    /// Measure the encodings side by side over a file of puzzles
    #[command(after_help = "Example: satdoku compare puzzles.txt --at-most-one pairwise,binary")]
    Compare {
        #[command(flatten)]
        input: Input,
        /// Which encodings to measure [default: minimal, efficient, extended and triad]
        #[arg(long, value_delimiter = ',', value_parser = choice(Encoding::ALL))]
        encoding: Vec<Encoding>,
        /// How "at most one" becomes clauses; name several to compare them too
        #[arg(long, value_name = "METHOD", value_delimiter = ',', default_value = "pairwise", value_parser = choice(AtMostOne::ALL))]
        at_most_one: Vec<AtMostOne>,
        /// How the teaching solver searches; name both to compare them too
        #[arg(long, value_name = "STRATEGY", value_delimiter = ',', default_value = "cdcl", value_parser = choice(Strategy::ALL))]
        search: Vec<Strategy>,
        /// A table to read, data, or a chart
        #[arg(long, short, help_heading = "Output", default_value = "table", value_parser = words_or("table", &[Format::Csv, Format::Json, Format::Svg]))]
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
