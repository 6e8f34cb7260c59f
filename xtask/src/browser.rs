//! The headless browser that the tests open reports in.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// The browser that `CADLAG_TEST_BROWSER` names, or else Chromium, installed with apt if missing.
pub fn find_or_install(shell: &Shell) -> Result<String> {
    if let Ok(browser) = shell.var("CADLAG_TEST_BROWSER") {
        return Ok(browser);
    }
    if cmd!(shell, "chromium --version").ignore_stderr().run().is_err() {
        let _quiet = shell.push_env("DEBIAN_FRONTEND", "noninteractive");
        cmd!(shell, "apt-get update -qq")
            .run()
            .and_then(|()| {
                cmd!(
                    shell,
                    "apt-get install -qq -y --no-install-recommends chromium fonts-dejavu-core"
                )
                .ignore_stdout()
                .run()
            })
            .context("install Chromium, or name a browser like it in CADLAG_TEST_BROWSER")?;
    }
    Ok("chromium".into())
}
