//! The C tests on a library whose Rust is instrumented too.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::c_programs::{allows_sanitizers, c_tests, compile, run_tests};

pub fn test(shell: &Shell, fixtures: &Path) -> Result<()> {
    let target = cmd!(shell, "rustc --print host-tuple").read()?;
    let rust_libraries = cmd!(shell, "rustc --print target-libdir").read()?;
    shell.set_var(
        "TSAN_OPTIONS",
        format!("suppressions={}", shell.current_dir().join("tests/races.txt").display()),
    );
    for (sanitizer, short) in [("address", "asan"), ("thread", "tsan")] {
        let folder = shell.current_dir().join("target").join(short);
        // Stable Rust ships the runtimes, and keeps the flag behind this variable.
        cmd!(shell, "cargo rustc --release --locked --package cadlag --crate-type staticlib --target {target} --target-dir {folder}")
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
            .env("RUSTFLAGS", format!("-Zsanitizer={sanitizer} -Cunsafe-allow-abi-mismatch=sanitizer"))
            .run()?;
        let runtime = shell
            .read_dir(&rust_libraries)?
            .into_iter()
            .filter(|file| file.to_string_lossy().ends_with(&format!("_rt.{short}.a")));
        let mut flags =
            vec![folder.join(&target).join("release/libcadlag.a").display().to_string()];
        flags.extend(
            runtime
                .map(|file| format!("-Wl,--whole-archive,{},--no-whole-archive", file.display())),
        );
        flags.extend(["-rdynamic", "-ldl"].map(String::from));
        let mut sources = c_tests(shell)?;
        sources.retain(|source| allows_sanitizers(source));
        run_tests(shell, &sources, fixtures, |source| compile(shell, source, &flags, &folder))?;
    }
    Ok(())
}
