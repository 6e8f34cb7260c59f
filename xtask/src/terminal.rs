//! Runs a block's lines in Bash, as if they were typed one after the other.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Runs `lines` up to the first that fails, and returns all that they print. `shell` keeps the
/// variables that they set. `cargo xtask` runs in `checkout`.
pub fn run(shell: &Shell, checkout: &Path, lines: &str) -> Result<String> {
    let scratch = shell.create_temp_dir()?;
    let variables = scratch.path().join("variables");
    let mut script = String::from(
        r#"exec 2>&1
        checkout=$1 variables=$2
        cargo() ( if [ "$1" = xtask ]; then cd "$checkout"; fi; command cargo "$@" )
        set -aeuo pipefail
        "#,
    );
    for line in lines.lines() {
        // `set -e` overlooks a failure on the left of `&&`.
        let is_chain = line.contains("&&") && !line.ends_with(['\\', '&']);
        script += &format!("{line}\n{}", if is_chain { "(exit $?)\n" } else { "" });
    }
    script += r#"env --null > "$variables""#;
    let ended =
        cmd!(shell, "bash -c {script} bash {checkout} {variables}").ignore_status().output()?;
    let printed = String::from_utf8_lossy(&ended.stdout).into_owned();
    ensure!(
        ended.status.success(),
        "{}\nended with {}:\n{printed}",
        lines.trim_end(),
        ended.status
    );
    for (name, value) in
        shell.read_file(variables)?.split('\0').filter_map(|own| own.split_once('='))
    {
        shell.set_var(name, value);
    }
    Ok(printed)
}
