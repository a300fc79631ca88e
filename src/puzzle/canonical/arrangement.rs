//! A symmetry of the grid, as far as the search for a canonical form has chosen it.

pub const MAX_SIZE: usize = 9;

pub type Row = [u8; MAX_SIZE];

/// A partly chosen symmetry: the choices that produced the output rows so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrangement {
    pub is_transposed: bool,
    /// A bit for each row of the original grid that has been used.
    pub taken: u16,
    /// For each output column, the column of the original grid that it shows.
    pub columns: Row,
    /// A bit for each column that has equalled the one before it so far, so that their order is
    /// still open.
    pub ties: u16,
    /// The new name of each digit, or 0 until it appears.
    pub labels: [u8; MAX_SIZE + 1],
    pub last_label: u8,
}

impl Arrangement {
    pub fn naming(mut self, digit: u8) -> Self {
        self.last_label += 1;
        self.labels[usize::from(digit)] = self.last_label;
        self
    }
}
