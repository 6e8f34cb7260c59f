//! `cadlag completions`.

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::{Generator, Shell};

use crate::files;

/// Print the script that completes verbs and options in a shell
#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: Command) -> Result<()> {
        program.set_bin_name("cadlag");
        program.build();
        files::write(None, |out| Ok(self.shell.try_generate(&program, out)?))
    }
}
