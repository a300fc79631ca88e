//! The position of each box and of its neighbours, and the order in which a sweep visits the boxes.
//!
//! All of it is worked out at compile time, so propagation only looks it up.

/// A box, in reading order. As an index it needs no bounds check, which a number would.
#[derive(Clone, Copy)]
pub enum BoxName {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// A box and the four that it shares lines with.
pub struct Site {
    pub own: BoxName,
    pub in_band: [BoxName; 2],
    pub in_stack: [BoxName; 2],
    /// Its first cell.
    pub corner: u8,
}

/// The order of a sweep. It follows the diagonals, so that a deduction can cross the grid within
/// one sweep. Other orders do not pay.
pub static SWEEP: [Site; 9] = [
    site(0, 0),
    site(1, 1),
    site(2, 2),
    site(0, 1),
    site(1, 2),
    site(2, 0),
    site(0, 2),
    site(1, 0),
    site(2, 1),
];

const fn site(band: usize, stack: usize) -> Site {
    Site {
        own: name(band, stack),
        in_band: [name(band, stack + 1), name(band, stack + 2)],
        in_stack: [name(band + 1, stack), name(band + 2, stack)],
        corner: (27 * band + 3 * stack) as u8,
    }
}

const fn name(band: usize, stack: usize) -> BoxName {
    use BoxName::*;
    let names =
        [[TopLeft, Top, TopRight], [Left, Centre, Right], [BottomLeft, Bottom, BottomRight]];
    names[band % 3][stack % 3]
}
