//! The header, the C reference and the low layer of each binding, from the declarations in `src/capi`.

pub mod api;
mod coverage;
mod cpp;
mod dynamic;
mod exports;
mod go;
mod julia;
mod r;
mod read;
mod reference;
pub mod text;

use anyhow::{Result, ensure};
use cbindgen::{Bindings, Builder, Config, DocumentationStyle, Language, Style};
use xshell::Shell;

use self::api::Api;
use self::text::{NOTICE, VERSION};

fn parse(source: &std::path::Path) -> Result<Bindings> {
    let preamble = format!(
        "/*
 * cadlag: signatures, distances, point processes and learned generators for event sequences.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 * {NOTICE}
 *
 * A call that can fail returns NULL, or an error that the caller frees. Each handle has a _free
 * that accepts NULL. Matrices are row-major. docs/c-api.md has the rules in full.
 */"
    );
    let config = Config {
        language: Language::C,
        header: Some(preamble),
        include_guard: Some("CADLAG_H".into()),
        no_includes: true,
        sys_includes: vec!["stddef.h".into(), "stdint.h".into()],
        after_includes: Some(format!(
            "\n/**\n * The version of this header, for `cadlag_version_check`.\n */\n#define CADLAG_VERSION {VERSION:?}"
        )),
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::Doxy,
        ..Config::default()
    };
    Ok(Builder::new().with_config(config).with_src(source).generate()?)
}

/// `src/capi`, parsed.
pub struct Capi {
    pub header: String,
    pub api: Api,
}

impl Capi {
    pub fn read(shell: &Shell) -> Result<Self> {
        let bindings = parse(&shell.current_dir().join("src/capi/mod.rs"))?;
        let mut header = Vec::new();
        bindings.write(&mut header);
        Ok(Self { header: String::from_utf8(header)?, api: read::api(&bindings)? })
    }
}

fn files(Capi { header, api }: &Capi) -> [(&'static str, String); 9] {
    [
        ("include/cadlag.h", header.clone()),
        ("include/cadlag/low.hpp", cpp::source(api)),
        ("bindings/julia/src/low.jl", julia::source(api)),
        ("bindings/go/low.go", go::source(api)),
        ("bindings/go/dynamic.h", dynamic::source(api)),
        ("bindings/r/src/low.c", r::source(api)),
        ("bindings/r/src/dynamic.h", dynamic::source(api)),
        ("tests/c/exports.h", exports::source(api)),
        ("docs/c-reference.md", reference::page(api)),
    ]
}

pub fn write(shell: &Shell) -> Result<()> {
    files(&Capi::read(shell)?)
        .into_iter()
        .try_for_each(|(path, text)| Ok(shell.write_file(path, text)?))
}

pub fn check(shell: &Shell, capi: &Capi) -> Result<()> {
    for (path, text) in files(capi) {
        ensure!(shell.read_file(path)? == text, "{path} is stale: run `cargo xtask generate`");
    }
    for (path, line) in [
        ("bindings/julia/Project.toml", format!("version = {VERSION:?}")),
        ("bindings/r/DESCRIPTION", format!("Version: {VERSION}")),
    ] {
        ensure!(shell.read_file(path)?.lines().any(|own| own == line), "{path} must say `{line}`");
    }
    coverage::check(shell, &capi.api)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(source: &str) -> String {
        let shell = Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        let file = folder.path().join("api.rs");
        shell.write_file(&file, source).unwrap();
        format!("{:#}", read::api(&parse(&file).unwrap()).err().expect("a refusal"))
    }

    #[test]
    fn an_undocumented_item_is_refused() {
        let export = "#[unsafe(no_mangle)] pub extern \"C\" fn cadlag_f() {}";
        assert_eq!(problem(export), "cadlag_f: it is not documented");
        assert!(problem("pub const CADLAG_A_B: i32 = 0;").contains("CADLAG_A_B is not documented"));
    }

    #[test]
    fn an_array_without_a_shape_is_refused() {
        let export = "/// F.\n#[unsafe(no_mangle)] pub extern \"C\" fn cadlag_f(x: *const f64) {}";
        assert_eq!(problem(export), "cadlag_f: x has no shape");
    }
}
