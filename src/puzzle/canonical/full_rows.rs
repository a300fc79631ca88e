//! Finds the first two rows of the canonical form of a grid in which every line has every digit.
//!
//! There every order of the columns gives the first row 1, 2, 3 and so on, so a search by rows
//! would carry all 23,328 arrangements of a 9x9 on to the second. But each digit is then named by
//! its place in the first row. The second row just says, for each column, where the column stands
//! that has the same digit in the first: its *partner*. To make that row least, each partner goes
//! to the first place that is left for it, and few choices remain.

use super::arrangement::{Arrangement, MAX_SIZE, Row};
use crate::puzzle::Shape;

/// Stands for a place or a column that has not been chosen.
const OPEN: u8 = u8::MAX;

/// The two rows and all arrangements that give them, or `None` if some line lacks a digit. The
/// `views` are the grid's rows and its columns.
pub fn first_two(
    shape: Shape,
    views: &[[Row; MAX_SIZE]; 2],
) -> Option<([Row; 2], Vec<Arrangement>)> {
    let size = shape.size();
    let all_digits = (2u16 << size) - 2;
    let is_full =
        |row: &Row| row[..size].iter().fold(0, |seen, digit| seen | 1 << digit) == all_digits;
    if !shape.has_boxes() || !views.iter().all(|rows| rows[..size].iter().all(is_full)) {
        return None;
    }
    let mut search = Search::new(shape);
    let depth = shape.box_rows();
    let view_count = if depth == shape.box_columns() { 2 } else { 1 };
    for (view, rows) in views[..view_count].iter().enumerate() {
        for first in 0..size {
            let band = first / depth * depth;
            for second in (band..band + depth).filter(|&second| second != first) {
                search.start.is_transposed = view == 1;
                search.start.taken = 1 << first | 1 << second;
                search.try_rows(&rows[first], &rows[second]);
            }
        }
    }
    let first_row = std::array::from_fn(|place| place as u8 + 1);
    Some(([first_row, search.least], search.arrangements))
}

/// The places that have been given to columns so far. The columns of a stack fill one *slot* of
/// places from the left, and the slots are taken from the left too.
#[derive(Clone, Copy)]
struct Order {
    column_at: Row,
    place_of: Row,
    /// For each stack, the place that its next column gets, if it has a slot.
    next_place: Row,
    /// The first place of the first slot that no stack has.
    free_slot: u8,
}

struct Search {
    size: usize,
    stack_width: u8,
    stack_of: Row,
    /// Which two rows are being tried.
    start: Arrangement,
    first_row: Row,
    partners: Row,
    /// The least second row so far, and the arrangements that give it.
    least: Row,
    arrangements: Vec<Arrangement>,
}

impl Search {
    fn new(shape: Shape) -> Self {
        Self {
            size: shape.size(),
            stack_width: shape.box_columns() as u8,
            stack_of: std::array::from_fn(|column| (column / shape.box_columns()) as u8),
            start: Arrangement { last_label: shape.size() as u8, ..Arrangement::default() },
            first_row: Row::default(),
            partners: Row::default(),
            least: [u8::MAX; MAX_SIZE],
            arrangements: Vec::new(),
        }
    }

    fn try_rows(&mut self, first: &Row, second: &Row) {
        let mut column_of = [0; MAX_SIZE + 1];
        for (column, &digit) in first[..self.size].iter().enumerate() {
            column_of[usize::from(digit)] = column as u8;
        }
        self.first_row = *first;
        self.partners = second.map(|digit| column_of[usize::from(digit)]);
        let open = [OPEN; MAX_SIZE];
        self.extend(0, Order { column_at: open, place_of: open, next_place: open, free_slot: 0 });
    }

    /// Completes the order from this place on, in each way that equals or beats the least row.
    fn extend(&mut self, mut place: usize, mut order: Order) {
        while place < self.size {
            let column = order.column_at[place];
            if column == OPEN {
                for column in 0..self.size as u8 {
                    let is_free = order.place_of[usize::from(column)] == OPEN;
                    if is_free && usize::from(self.place_for(column, &order)) == place {
                        let mut chosen = order;
                        self.put(column, &mut chosen);
                        self.extend(place, chosen);
                    }
                }
                return;
            }
            let partner = self.partners[usize::from(column)];
            if order.place_of[usize::from(partner)] == OPEN {
                self.put(partner, &mut order);
            }
            let label = order.place_of[usize::from(partner)] + 1;
            if label > self.least[place] {
                return;
            }
            if label < self.least[place] {
                self.least[place..].fill(u8::MAX);
                self.least[place] = label;
                self.arrangements.clear();
            }
            place += 1;
        }
        let mut arrangement = Arrangement { columns: order.column_at, ..self.start };
        for (&digit, place) in self.first_row[..self.size].iter().zip(order.place_of) {
            arrangement.labels[usize::from(digit)] = place + 1;
        }
        self.arrangements.push(arrangement);
    }

    /// The first place that is left for a column.
    fn place_for(&self, column: u8, order: &Order) -> u8 {
        match order.next_place[usize::from(self.stack_of[usize::from(column)])] {
            OPEN => order.free_slot,
            place => place,
        }
    }

    fn put(&self, column: u8, order: &mut Order) {
        let place = self.place_for(column, order);
        if place == order.free_slot {
            order.free_slot += self.stack_width;
        }
        order.column_at[usize::from(place)] = column;
        order.place_of[usize::from(column)] = place;
        order.next_place[usize::from(self.stack_of[usize::from(column)])] = place + 1;
    }
}
