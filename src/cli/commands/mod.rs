//! One file per command.

mod check;
mod compare;
mod count;
mod decode;
mod diagnose;
mod encode;
mod explain;
mod forced;
mod generate;
mod manual;
mod minimize;
mod prove;
mod show;
mod solve;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::{options::Work, status::Status};

// Only the chosen command's arguments are defined, as start-up is much of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    Solve(solve::Solve),
    Check(check::Check),
    Count(count::Count),
    Forced(forced::Forced),
    Show(show::Show),
    Diagnose(diagnose::Diagnose),
    Minimize(minimize::Minimize),
    Generate(generate::Generate),
    Prove(prove::Prove),
    Verify(verify::Verify),
    Encode(encode::Encode),
    Decode(decode::Decode),
    Explain(explain::Explain),
    Compare(compare::Compare),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self, work: &Work) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(work),
            Self::Check(command) => command.run(work),
            Self::Count(command) => command.run(work),
            Self::Forced(command) => command.run(work),
            Self::Show(command) => command.run(work),
            Self::Diagnose(command) => command.run(work),
            Self::Minimize(command) => command.run(work),
            Self::Generate(command) => command.run(work),
            Self::Prove(command) => command.run(work),
            Self::Verify(command) => command.run(),
            Self::Encode(command) => command.run(),
            Self::Decode(command) => command.run(),
            Self::Explain(command) => command.run(work),
            Self::Compare(command) => command.run(work),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}

/// Each heading, by the command that it comes before.
const GROUPS: [(&str, &str); 4] = [
    ("solve", "Solving"),
    ("diagnose", "Setting and proving"),
    ("encode", "SAT and teaching"),
    ("completions", "Setting up"),
];

/// The commands in groups, each with its summary and the example from its own help.
pub fn overview(cli: clap::Command) -> String {
    let mut cli = cli.disable_help_subcommand(true);
    cli.build();
    let (header, literal) = (cli.get_styles().get_header(), cli.get_styles().get_literal());
    let mut text = String::new();
    for command in cli.get_subcommands() {
        let name = command.get_name();
        if let Some((_, heading)) = GROUPS.iter().find(|(first, _)| *first == name) {
            text += &format!("\n{header}{heading}:{header:#}\n");
        }
        let [about, example] = [command.get_about(), command.get_after_help()]
            .map(|part| part.map(ToString::to_string).unwrap_or_default());
        text += &format!(
            "  {literal}{name:<12}{literal:#} {about}\n{:17}{}\n",
            "",
            example.trim_start_matches("Example: ")
        );
    }
    format!("{text}\n{header}Options:{header:#}")
}
