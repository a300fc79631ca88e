//! What the command line and the playground need besides the public API. It changes with them, and
//! is no part of the promise to programs.

pub use crate::{
    report::{
        advice::unapplied as unapplied_with_advice,
        answers::Judged,
        gist::{Gist, unapplied_comments},
        inputs::Inputs,
        layout::Format,
        message::{Failure, Message},
        page::Sheet,
        printer::{Deliver, Printer},
        question::Question,
        teaching::Telling,
        totals::{Status, Totals},
    },
    sat::OutsideSolver,
    teach::{
        Experiment, Move,
        page::{PLAYER, SCRIPTS, STYLE, board},
    },
};
