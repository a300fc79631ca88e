//! What the tests share: running the command, finding fixtures, and seeded dice.

pub mod backtracker;

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use satdoku::{Grid, Puzzle, Shape};
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_satdoku");
/// A unique 9x9, and its solution.
pub const PUZZLE: &str =
    "....913..3...64....6...3.14..9......14...5.986.8......5....9..2..6...8..23......5";
pub const SOLUTION: &str =
    "874591326312764589965823714729148653143675298658932147587319462496257831231486975";

/// A file of the repository.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn text(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).unwrap()
}

pub fn sample(name: &str) -> Puzzle {
    text(&format!("puzzles/{name}")).parse().unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The FNV-1a hash, which unlike the standard library's is the same in every release.
pub fn fingerprint(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[derive(Debug, PartialEq)]
pub struct Run {
    pub out: String,
    pub err: String,
    pub code: i32,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not one JSON value: {self:?}"))
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:?}");
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(self.err.contains(message), "{message:?} is not in {:?}", self.err);
        self
    }
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command
        .args(arguments)
        .current_dir(path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn run(arguments: &[&str]) -> Run {
    pipe("", arguments)
}

pub fn pipe(input: impl AsRef<[u8]>, arguments: &[&str]) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.as_ref();
    let output = std::thread::scope(|scope| {
        // The command may well stop reading before the end.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { out, err, code: output.status.code().expect("the command was killed") }
}

/// A folder that is removed at the end of the test.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: &str) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn shuffled(&mut self, count: usize) -> Vec<usize> {
        let mut items: Vec<usize> = (0..count).collect();
        (1..count).for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    /// A regular pattern with its digits, bands and stacks shuffled, of which `percent` is kept.
    pub fn puzzle(&mut self, shape: Shape, percent: usize, wrong_digits: usize) -> Puzzle {
        let height = shape.box_rows();
        let width = shape.box_columns();
        let size = shape.size();
        let mut order = |inner: usize| -> Vec<usize> {
            let groups = self.shuffled(size / inner);
            groups
                .into_iter()
                .flat_map(|group| self.shuffled(inner).into_iter().map(move |k| group * inner + k))
                .collect()
        };
        let rows = order(height);
        let columns = order(width);
        let digits = order(size);
        let digit = |cell: usize| {
            digits[(rows[cell / size] % height * width
                + rows[cell / size] / height
                + columns[cell % size])
                % size]
        };
        let mut numbers: Vec<u8> = (0..size * size)
            .map(|cell| if self.below(100) < percent { digit(cell) as u8 + 1 } else { 0 })
            .collect();
        for _ in 0..wrong_digits {
            numbers[self.below(size * size)] = self.below(size) as u8 + 1;
        }
        Puzzle::new(Grid::with_shape(shape, &numbers).unwrap())
    }
}

/// Small puzzles of several box shapes and all verdicts, with few enough solutions to list.
pub fn small_puzzles(seed: u64, count: usize) -> Vec<Puzzle> {
    let mut dice = Dice::new(seed);
    let kinds =
        [(2, 2, 25), (2, 3, 40), (3, 2, 45), (1, 5, 45), (2, 4, 50), (3, 3, 50), (4, 2, 55)];
    let puzzle = |index: usize| {
        let (rows, columns, percent) = kinds[index % kinds.len()];
        dice.puzzle(Shape::new(rows, columns).unwrap(), percent, [0, 0, 1, 0, 2][index % 5])
    };
    (0..count).map(puzzle).collect()
}
