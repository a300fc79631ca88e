use std::io::Write;

use anyhow::Result;
use clap_complete::Shell;

use crate::{options::Destination, output::Output, status::Status};

/// Print a script that completes commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku completions fish | source")]
pub struct Completions {
    shell: Shell,
    #[command(flatten)]
    destination: Destination,
}

impl Completions {
    pub fn run(self) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::definition(), "satdoku", &mut script);
        Output::write_whole(self.destination.path.as_deref(), script).map(|()| Status::Success)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku man | man -l -")]
pub struct Man {
    #[command(flatten)]
    destination: Destination,
}

impl Man {
    /// One page, with a section for each command.
    pub fn run(self) -> Result<Status> {
        let mut cli = crate::definition().long_about(crate::status::HELP).disable_help_subcommand(true);
        cli.build();
        let mut page = Vec::new();
        let whole = clap_mangen::Man::new(cli.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        writeln!(page, ".SH SYNOPSIS\n{}", usage(&mut cli))?;
        whole.render_description_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        for command in cli.get_subcommands_mut() {
            writeln!(page, ".SH \"SATDOKU {}\"\n{}", command.get_name().to_uppercase(), usage(command))?;
            // The options that all commands share stand once, above.
            let own = command.clone().mut_args(|arg| if arg.is_global_set() { arg.hide(true) } else { arg });
            let (part, mut text) = (clap_mangen::Man::new(own), Vec::new());
            part.render_description_section(&mut text)?;
            part.render_options_section(&mut text)?;
            part.render_extra_section(&mut text)?;
            for line in String::from_utf8(text)?.lines() {
                writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
            }
        }
        Output::write_whole(self.destination.path.as_deref(), page).map(|()| Status::Success)
    }
}

fn usage(command: &mut clap::Command) -> String {
    command.render_usage().to_string().trim_start_matches("Usage: ").replace('-', "\\-")
}
