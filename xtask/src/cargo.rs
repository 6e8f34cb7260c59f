//! The release build that the other commands work on.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

/// Builds the libraries and the program, and returns their folder.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked").run()?;
    Ok(shell
        .current_dir()
        .join(shell.var("CARGO_TARGET_DIR").unwrap_or("target".into()))
        .join("release"))
}
