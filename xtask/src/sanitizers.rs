//! The C tests on a library whose Rust is instrumented too.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::c_programs::{allows_sanitizers, c_tests, compile, run_tests};

/// The macros of `tests/std_sync.c`, and how their symbols end.
const SLOW_PATHS: [(&str, &str); 3] =
    [("LOCK", "5Mutex14lock_contended"), ("WAIT", "7Condvar4wait"), ("ONCE", "4Once4call")];

fn wrap_slow_paths(shell: &Shell, library: &Path) -> Result<Vec<String>> {
    let symbols =
        cmd!(shell, "nm --undefined-only --just-symbols {library}").ignore_stderr().read()?;
    let mut flags = vec!["tests/std_sync.c".into()];
    for (name, ending) in SLOW_PATHS {
        let symbol = symbols
            .lines()
            .find(|own| own.ends_with(ending))
            .with_context(|| format!("no symbol ends with {ending}"))?;
        flags.extend([format!("-D{name}={symbol:?}"), format!("-Wl,--wrap={symbol}")]);
    }
    Ok(flags)
}

pub fn test(shell: &Shell, fixtures: &Path) -> Result<()> {
    let target = cmd!(shell, "rustc --print host-tuple").read()?;
    let rust_libraries = shell.read_dir(cmd!(shell, "rustc --print target-libdir").read()?)?;
    let mut sources = c_tests(shell)?;
    sources.retain(|source| allows_sanitizers(source));
    for (sanitizer, short) in [("address", "asan"), ("thread", "tsan")] {
        let folder = shell.current_dir().join("target").join(short);
        // Stable Rust ships the runtimes, and keeps the flag behind this variable.
        cmd!(shell, "cargo rustc --release --locked --package cadlag --crate-type staticlib --target {target} --target-dir {folder}")
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
            .env("RUSTFLAGS", format!("-Zsanitizer={sanitizer} -Cunsafe-allow-abi-mismatch=sanitizer"))
            .run()?;
        let library = folder.join(&target).join("release/libcadlag.a");
        let runtime = rust_libraries
            .iter()
            .find(|file| file.to_string_lossy().ends_with(&format!("_rt.{short}.a")));
        let runtime = runtime.with_context(|| format!("this Rust has no {sanitizer} sanitizer"))?;
        let mut flags =
            if sanitizer == "thread" { wrap_slow_paths(shell, &library)? } else { Vec::new() };
        flags.extend([
            library.display().to_string(),
            format!("-Wl,--whole-archive,{},--no-whole-archive", runtime.display()),
            "-rdynamic".into(),
            "-ldl".into(),
        ]);
        run_tests(shell, &sources, fixtures, |source| compile(shell, source, &flags, &folder))?;
    }
    Ok(())
}
