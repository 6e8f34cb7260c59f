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

/// Builds the archive from the program in `built`, and returns its path.
pub fn archive(shell: &Shell, built: &Path) -> Result<PathBuf> {
    tools::languages(shell)?;
    let (name, folder) =
        (format!("cadlag-{VERSION}-{ARCH}-{OS}"), shell.create_dir("target/dist")?);
    let (prefix, program) = (folder.join(&name), built.join("cadlag"));
    shell.remove_path(&prefix)?;
    cmd!(
        shell,
        "cargo cinstall --release --locked --package cadlag --prefix {prefix} --libdir lib"
    )
    .run()?;
    let sources =
        "bindings docs examples README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT".split(' ');
    let files =
        cmd!(shell, "git ls-files --cached --others --exclude-standard {sources...}").read()?;
    let (files, shared) = (files.lines(), prefix.join("share/cadlag"));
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
        settings.replace(&*prefix.to_string_lossy(), "${pcfiledir}/../.."),
    )?;
    let archive = folder.join(format!("{name}.tar.gz"));
    cmd!(
        shell,
        "tar --create --gzip --owner=0 --group=0 --file {archive} --directory {folder} {name}"
    )
    .run()?;
    Ok(archive)
}
