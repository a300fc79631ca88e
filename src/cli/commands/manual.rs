use anyhow::Result;
use clap_complete::Shell;

use crate::{options::Destination, output::Output, status::Status};

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example: satdoku completions bash -o ~/.local/share/bash-completion/completions/satdoku")]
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
        let cli = crate::definition().long_about(crate::status::HELP);
        let mut page = Vec::new();
        let whole = clap_mangen::Man::new(cli.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_description_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        for command in cli.get_subcommands() {
            let name = command.get_name();
            let part = clap_mangen::Man::new(command.clone().bin_name(format!("satdoku {name}")));
            let mut section = Vec::new();
            part.render_synopsis_section(&mut section)?;
            part.render_description_section(&mut section)?;
            part.render_options_section(&mut section)?;
            part.render_extra_section(&mut section)?;
            page.extend(format!(".SH \"SATDOKU {}\"\n", name.to_uppercase()).bytes());
            let section = String::from_utf8(section)?;
            page.extend(
                section
                    .lines()
                    .map(|line| if line.starts_with(".SH") { ".PP" } else { line })
                    .flat_map(|line| line.bytes().chain([b'\n'])),
            );
        }
        Output::write_whole(self.destination.path.as_deref(), page).map(|()| Status::Success)
    }
}
