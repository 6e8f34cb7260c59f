//! Python environments under `target`, and the ONNX Runtime library inside Microsoft's wheel.

use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

const ONNXRUNTIME: &str = "onnxruntime==1.32.0";

/// The interpreter of an environment with the packages of `FOLDER/requirements.txt`.
pub fn environment(shell: &Shell, folder: &str) -> Result<PathBuf> {
    let home = shell.current_dir().join("target/python").join(folder);
    let (python, stamp) = (home.join("bin/python"), home.join("requirements.txt"));
    let wanted = shell.read_file(format!("{folder}/requirements.txt"))?;
    if shell.read_file(&stamp).ok().as_ref() != Some(&wanted) {
        cmd!(shell, "python3 -m venv {home}").run().context("this needs Python 3.11 or later")?;
        // Packages after a blank line are built against those before it.
        for (index, group) in wanted.split("\n\n").enumerate() {
            let packages = group.lines().filter(|line| !line.starts_with('#'));
            let isolation = (index > 0).then_some("--no-build-isolation");
            cmd!(shell, "{python} -m pip install --quiet {isolation...} {packages...}").run()?;
        }
        shell.write_file(stamp, wanted)?;
    }
    Ok(python)
}

pub fn onnxruntime(shell: &Shell) -> Result<PathBuf> {
    let home = shell.current_dir().join("target").join(ONNXRUNTIME.replace("==", "-"));
    let folder = home.join("onnxruntime/capi");
    if !folder.is_dir() {
        let pip = "-m pip install --quiet --no-deps --root-user-action ignore --target".split(' ');
        cmd!(shell, "python3 {pip...} {home} {ONNXRUNTIME}")
            .run()
            .context("this needs Python 3 with pip")?;
    }
    let is_library = |file: &PathBuf| {
        file.file_name().is_some_and(|name| name.to_string_lossy().starts_with("libonnxruntime."))
    };
    shell
        .read_dir(&folder)?
        .into_iter()
        .find(is_library)
        .with_context(|| format!("{} has no libonnxruntime", folder.display()))
}
