//! The release archive: a prefix with the program, the library and the bindings' sources.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::generate::text::VERSION;
use crate::tools;

const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/cadlag"),
    ("zsh", "share/zsh/site-functions/_cadlag"),
    ("fish", "share/fish/vendor_completions.d/cadlag.fish"),
];

const SOURCES: [&str; 6] =
    ["bindings", "docs", "examples", "README.md", "CHANGELOG.md", "LICENSE-*"];

/// Packs the program in `built` and the library that is installed in `installed`. Returns the
/// archive's path.
pub fn archive(shell: &Shell, built: &Path, installed: &Path) -> Result<PathBuf> {
    let (name, folder) =
        (format!("cadlag-{VERSION}-{ARCH}-{OS}"), shell.create_dir("target/dist")?);
    let (prefix, program) = (folder.join(&name), built.join("cadlag"));
    shell.remove_path(&prefix)?;
    shell.create_dir(&prefix)?;
    let parts = ["include", "lib", "share"].map(|part| installed.join(part));
    cmd!(shell, "cp --archive {parts...} {prefix}").run()?;
    let (files, shared) = (tools::project_files(shell, &SOURCES)?, prefix.join("share/cadlag"));
    cmd!(shell, "cp --parents --target-directory {shared} {files...}").quiet().run()?;

    let _inside = shell.push_dir(&prefix);
    shell.create_dir("bin")?;
    cmd!(shell, "strip -o bin/cadlag {program}").run()?;
    cmd!(shell, "strip lib/libcadlag.so.{VERSION}").run()?;
    for (kind, path) in COMPLETIONS {
        shell.write_file(path, cmd!(shell, "{program} completions {kind}").read()? + "\n")?;
    }
    // The archive works wherever it is unpacked.
    let settings = shell.read_file("lib/pkgconfig/cadlag.pc")?;
    shell.write_file(
        "lib/pkgconfig/cadlag.pc",
        settings.replace(&*installed.to_string_lossy(), "${pcfiledir}/../.."),
    )?;
    let archive = folder.join(format!("{name}.tar.gz"));
    cmd!(
        shell,
        "tar --create --gzip --owner=0 --group=0 --file {archive} --directory {folder} {name}"
    )
    .run()?;
    Ok(archive)
}
