//! `include/cadlag.h`, from the declarations in `src/capi`.

use anyhow::{Result, ensure};
use cbindgen::{Builder, Config, DocumentationStyle, Language, Style};
use xshell::Shell;

const PATH: &str = "include/cadlag.h";

const PREAMBLE: &str = "/*
 * cadlag: signatures, distances, point processes and learned generators for event sequences.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * Generated from src/capi by `cargo xtask header`. Do not edit.
 *
 * A call that can fail returns NULL, or an error that the caller frees. Each handle has a _free
 * that accepts NULL. Inputs are copied; an empty array may be NULL; inputs and outputs must not
 * overlap. Matrices are row-major. docs/c-api.md has the rules in full.
 */";

fn generate(shell: &Shell) -> Result<String> {
    let config = Config {
        language: Language::C,
        header: Some(PREAMBLE.into()),
        include_guard: Some("CADLAG_H".into()),
        no_includes: true,
        sys_includes: vec!["stddef.h".into(), "stdint.h".into()],
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::Doxy,
        ..Config::default()
    };
    let mut text = Vec::new();
    Builder::new()
        .with_config(config)
        .with_src(shell.current_dir().join("src/capi/mod.rs"))
        .generate()?
        .write(&mut text);
    Ok(String::from_utf8(text)?)
}

pub fn write(shell: &Shell) -> Result<()> {
    Ok(shell.write_file(PATH, generate(shell)?)?)
}

pub fn check(shell: &Shell) -> Result<()> {
    ensure!(
        shell.read_file(PATH)? == generate(shell)?,
        "{PATH} is stale: run `cargo xtask header`"
    );
    Ok(())
}
