//! The list of commands, and the arguments of those that ask one question of each puzzle.
//!
//! The doc comments are the help. The other commands have their arguments in their own files, in
//! structs without a doc comment, as that would replace the one here.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use satdoku::{
    Cell, Level,
    setting::{ClueKind, Removable, Symmetry},
};

use crate::cli::{
    commands::{
        audit, compare, decode, duplicates, encode, explain, generate, prove, shuffle, verify,
    },
    options::{Clauses, Destination, Input, Printing, Words, Work, choice, words_or},
    print::Format,
};

const HINT_FORMATS: [Format; 4] = [Format::Line, Format::Csv, Format::Json, Format::Svg];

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
        #[arg(long = "by", value_name = "LEVEL", default_value = "singles")]
        #[arg(value_parser = choice(Level::ALL))]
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
        /// Tell only the steps that lead to this cell's digit
        #[arg(long, value_name = "CELL", conflicts_with = "all")]
        cell: Option<Cell>,
        /// Go on from a player's digits and pencil marks
        #[arg(long, value_name = "GRID")]
        attempt: Option<PathBuf>,
        /// Sentences, data, or a picture of the step [default: text for one puzzle, line for
        /// several]
        #[arg(long, short, help_heading = "Output")]
        #[arg(value_parser = words_or("text", &HINT_FORMATS))]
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
    Duplicates(duplicates::Arguments),
    /// Print random disguises of each puzzle, and of its stated solution
    #[command(after_help = "Example: satdoku shuffle train.csv --count 8 --seed 1")]
    Shuffle(shuffle::Arguments),
    /// Score the attempt in each record, by cell and by move
    #[command(after_help = "Example: satdoku grade answers.jsonl --attempt-field reply -f csv")]
    Grade {
        #[command(flatten)]
        input: Input,
        /// Where the attempt is, as a grid or as moves such as r1c2=6: a column's name, or a dotted
        /// path in JSON [default: the stated solution]
        #[arg(long, value_name = "PATH")]
        attempt_field: Option<String>,
        #[command(flatten)]
        words: Words,
    },
    /// Say why a puzzle is not proper, and what to change
    #[command(after_help = "Example: satdoku diagnose broken.txt")]
    Diagnose {
        #[command(flatten)]
        input: Input,
        /// Also find the wrong entries in a player's grid
        #[arg(long, value_name = "GRID")]
        attempt: Option<PathBuf>,
        /// Also offer single clues of these kinds that make it unique, such as ratio,cage
        #[arg(long, value_name = "KINDS", value_delimiter = ',')]
        clues: Vec<ClueKind>,
        #[command(flatten)]
        words: Words,
    },
    /// Remove clues while the puzzle stays unique
    #[command(after_help = "Example: satdoku minimize puzzle.txt --symmetry rotate180")]
    Minimize {
        #[command(flatten)]
        input: Input,
        /// Which sorts of clue may go, in this order; totals are those of cages
        #[arg(long, value_name = "CLUES", value_delimiter = ',', default_value = "givens")]
        #[arg(value_parser = choice(Removable::ALL))]
        remove: Vec<Removable>,
        /// Remove givens only in sets with this symmetry
        #[arg(long, default_value = "none", value_parser = choice(Symmetry::ALL))]
        symmetry: Symmetry,
        #[command(flatten)]
        printing: Printing,
    },
    /// Make new puzzles, by default with one solution and no spare given
    #[command(after_help = "Example: satdoku generate --count 10 --difficulty hard --seed 1")]
    Generate(generate::Arguments),
    /// Write a certificate of the verdict, which others can check
    #[command(after_help = "Example: satdoku prove puzzle.txt -o proof")]
    Prove(prove::Arguments),
    /// Check a certificate, without a SAT solver
    #[command(after_help = "Example: satdoku verify proof --expect unique")]
    Verify(verify::Arguments),
    /// Write the puzzle as DIMACS CNF, or with -o DIR/ each of many
    #[command(after_help = "Example: satdoku encode puzzle.txt --encoding minimal -o puzzle.cnf")]
    Encode(encode::Arguments),
    /// Print the grid in a SAT solver's output
    #[command(after_help = "Example: cadical puzzle.cnf | satdoku decode - --puzzle puzzle.txt")]
    Decode(decode::Arguments),
    /// Say whether each CNF or program is a correct encoding, and why
    #[command(after_help = "Example: satdoku audit submissions/*.cnf --format csv")]
    Audit(audit::Arguments),
    /// Tell the solve clause by clause, in Sudoku words
    #[command(after_help = "Example: satdoku explain puzzle.txt --html lesson.html")]
    Explain(explain::Arguments),
    /// Measure the encodings side by side over a file of puzzles
    #[command(after_help = "Example: satdoku compare puzzles.txt --at-most-one pairwise,binary")]
    Compare(compare::Arguments),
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
