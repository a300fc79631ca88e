//! Finds variant rules in the JSON fields, table columns and YAML lines that stand beside a grid.
//!
//! A data set may say `"diagonal": true`, or have a column `cages`. To ignore that would be to
//! solve the wrong puzzle. So each field that suggests a rule is either applied to the puzzle or
//! reported as unapplied.

mod label;
mod name;
mod stated;
mod suspect;
mod value;
mod yaml;

pub use name::{is_remark, may_state_rules, needs_a_look};
pub use suspect::may_hold_rules;
pub use value::may_be_region_map;
pub use yaml::{is_rule_setting, remark_in, rule_text};
