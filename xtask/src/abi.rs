//! The ABI against its committed baseline, and what the shared library exports and needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::generate::Capi;
use crate::generate::api::{Api, Returns};
use crate::generate::text::prefixed;
use crate::tools;

const BASELINE: &str = "tests/cadlag.abi";
const MOST_BYTES: usize = 5_000_000;
const C_RUNTIME: [&str; 6] = ["libc.", "libm.", "libdl.", "libpthread.", "libgcc_s.", "ld-linux"];

/// Builds a library of empty functions from the header's text. It has the ABI of the real one, and
/// debugging information that holds the constants too, and nothing of Rust's insides.
fn outline(shell: &Shell, api: &Api, header: &str, folder: &Path) -> Result<PathBuf> {
    tools::from_apt(shell, "abidiff", &["abigail-tools"])?;
    // Each constant is an array's length: abidiff overlooks an enumerator that takes another's value.
    let mut source = format!("{header}\nstruct constants {{\n");
    for group in &api.groups {
        source += &prefixed(
            "    ",
            group.members.iter().map(|own| format!("char OF_{0}[1 + {0}];", group.c_name(own))),
        );
    }
    source += "};\nvoid cadlag_constants(struct constants *own) {}\n";
    for function in &api.functions {
        let body = if matches!(function.returns, Returns::Nothing) { "" } else { "return 0;" };
        source += &format!(
            "{} {{ {body} }}\n",
            function.c_declaration(&format!("cadlag_{}", function.name))
        );
    }
    let _inside = shell.push_dir(folder);
    shell.write_file("outline.c", source)?;
    cmd!(shell, "cc -g -shared -fPIC -nostdlib outline.c -o outline.so").quiet().run()?;
    Ok(folder.join("outline.so"))
}

pub fn record(shell: &Shell) -> Result<()> {
    let (Capi { header, api }, scratch) = (Capi::read(shell)?, shell.create_temp_dir()?);
    let library = outline(shell, &api, &header, scratch.path())?;
    let bare =
        "--no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --type-id-style hash"
            .split(' ');
    Ok(cmd!(shell, "abidw {bare...} {library} --out-file {BASELINE}").run()?)
}

/// What abidiff reports, if anything.
fn differences(shell: &Shell, api: &Api, header: &str) -> Result<Option<String>> {
    let scratch = shell.create_temp_dir()?;
    let library = outline(shell, api, header, scratch.path())?;
    let output = cmd!(shell, "abidiff --no-architecture --harmless {BASELINE} {library}")
        .ignore_status()
        .output()?;
    let report = String::from_utf8([output.stdout, output.stderr].concat())?;
    Ok((!output.status.success()).then_some(report))
}

pub fn check(shell: &Shell, Capi { header, api }: &Capi) -> Result<()> {
    if let Some(report) = differences(shell, api, header)? {
        anyhow::bail!(
            "{report}\nThe ABI has changed. If docs/c-api.md allows that, run `cargo xtask abi`"
        );
    }
    for (from, to) in [
        ("CADLAG_ANCHOR_CLOSED 2", "CADLAG_ANCHOR_CLOSED 3"),
        ("uint32_t device;", "uint64_t device;"),
    ] {
        let report = differences(shell, api, &header.replace(from, to))?.unwrap_or_default();
        ensure!(report.contains("changed"), "abidiff does not notice `{to}`: {report}");
    }
    Ok(())
}

/// Checks that a shared library exports the header's functions and no more, that it needs only the
/// C runtime, and that it is small.
pub fn check_library(shell: &Shell, api: &Api, library: &Path) -> Result<()> {
    let symbols = cmd!(shell, "nm --dynamic --defined-only --just-symbols {library}").read()?;
    let found = BTreeSet::from_iter(symbols.lines().map(String::from));
    let declared =
        BTreeSet::from_iter(api.functions.iter().map(|own| format!("cadlag_{}", own.name)));
    let odd = Vec::from_iter(found.symmetric_difference(&declared));
    ensure!(odd.is_empty(), "the header and {} differ in {odd:?}", library.display());

    let dynamic = cmd!(shell, "readelf --dynamic {library}").read()?;
    for line in dynamic.lines().filter(|line| line.contains("(NEEDED)")) {
        ensure!(
            C_RUNTIME.iter().any(|name| line.contains(&format!("[{name}"))),
            "the library needs more than C: {line}"
        );
    }
    let scratch = shell.create_temp_dir()?;
    let stripped = scratch.path().join("stripped.so");
    cmd!(shell, "strip -o {stripped} {library}").run()?;
    let bytes = shell.read_binary_file(stripped)?.len();
    println!("the stripped library has {bytes} bytes");
    ensure!(bytes < MOST_BYTES, "that is not under {MOST_BYTES}");
    Ok(())
}
