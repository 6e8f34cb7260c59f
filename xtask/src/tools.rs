//! The programs beside Rust that the checks need, installed if they are missing.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// Each program, and the packages of conda-forge that bring it and its libraries.
const FROM_CONDA_FORGE: [(&str, &str); 10] = [
    ("julia", "julia=1.12"),
    ("go", "go-nocgo=1.26"),
    ("golangci-lint", "golangci-lint=2.12"),
    ("Rscript", "r-base=4.5 r-lintr=3.3 r-roxygen2=8.1 r-tinytest"),
    ("air", "air=0.8"),
    ("cmake", "cmake"),
    ("clang-tidy", "clang-tools=22"),
    ("clang-format", "clang-format=22"),
    ("cargo-cinstall", "cargo-c"),
    ("cargo-deny", "cargo-deny"),
];

/// Fails with every error of `results`, so that one failure does not hide the next.
pub fn ensure_all(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures = results.into_iter().filter_map(Result::err);
    let failures = Vec::from_iter(failures.map(|cause| format!("{cause:#}")));
    ensure!(failures.is_empty(), "{}", failures.join("\n\n"));
    Ok(())
}

/// The files of the project that match `patterns`, committed or not.
pub fn project_files(shell: &Shell, patterns: &[&str]) -> Result<Vec<PathBuf>> {
    let names =
        cmd!(shell, "git ls-files --cached --others --exclude-standard {patterns...}").read()?;
    Ok(names.lines().map(PathBuf::from).collect())
}

pub fn is_installed(shell: &Shell, program: &str) -> bool {
    let path = shell.var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(program).is_file())
}

/// Puts Julia, R, Go, their linters and the packaging tools on the path. Those that the machine
/// lacks are installed in `target/tools`.
pub fn languages(shell: &Shell) -> Result<()> {
    let home = shell.current_dir().join("target/tools");
    shell.set_var("PATH", format!("{}:{}", shell.var("PATH")?, home.join("bin").display()));
    let missing = FROM_CONDA_FORGE.iter().filter(|(program, _)| !is_installed(shell, program));
    let packages = Vec::from_iter(missing.flat_map(|(_, packages)| packages.split(' ')));
    if !packages.is_empty() {
        let (verb, list) = (if home.is_dir() { "install" } else { "create" }, packages.join(" "));
        cmd!(
            shell,
            "micromamba {verb} --quiet --yes --prefix {home} --channel conda-forge {packages...}"
        )
        .run()
        .with_context(|| format!("install micromamba, or these yourself: {list}"))?;
    }
    // conda-forge's Go has cgo off. Setting CC for all would make Cargo rebuild the crates with C.
    let settings = shell.current_dir().join("target/go.env");
    shell.write_file(&settings, "CGO_ENABLED=1\nCC=cc\n")?;
    shell.set_var("GOENV", settings);
    Ok(())
}

/// Installs Debian's `packages` unless `program` is there.
pub fn from_apt(shell: &Shell, program: &str, packages: &[&str]) -> Result<()> {
    if is_installed(shell, program) {
        return Ok(());
    }
    let _quiet = shell.push_env("DEBIAN_FRONTEND", "noninteractive");
    let install = cmd!(shell, "apt-get install -qq -y --no-install-recommends {packages...}");
    cmd!(shell, "apt-get update -qq")
        .run()
        .and_then(|()| install.ignore_stdout().run())
        .with_context(|| format!("install {program}"))
}

/// The browser that the tests open reports in: `CADLAG_TEST_BROWSER`, or else Chromium.
pub fn browser(shell: &Shell) -> Result<String> {
    shell.var("CADLAG_TEST_BROWSER").or_else(|_| {
        from_apt(shell, "chromium", &["chromium", "fonts-dejavu-core"])
            .context("name a browser like Chromium in CADLAG_TEST_BROWSER")?;
        Ok("chromium".into())
    })
}
