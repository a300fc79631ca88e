//! Tests of the library and the command, in one program so that it is linked once.
//!
//! The ignored modules need outside tools or data; `docs/development.md` says how to run them.
#![cfg(feature = "cli")]

mod auditing;
mod board_files;
mod boards;
mod canonical;
mod certificates;
mod command_line;
mod compatibility;
mod corpus;
mod course;
mod data_sets;
mod decoding;
mod dimacs;
mod docs;
mod drawn_clues;
mod fast_lanes;
mod files;
mod general_rules;
mod hinting;
mod interop;
mod layout;
mod library;
mod limits;
mod messages;
mod misreadings;
mod other_programs;
mod outside_clues;
mod outside_solver;
mod pictures;
mod publishing;
mod reading;
mod reading_back;
mod region_numbers;
mod searching;
mod setting;
mod snapshots;
mod solving;
mod spine;
mod streams;
mod support;
mod teaching;
mod unapplied;
mod variants;
