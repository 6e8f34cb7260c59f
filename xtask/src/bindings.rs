//! Lints and tests the bindings with each language's own tools.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const GO_MODULES: [&str; 3] =
    ["./bindings/go/...", "./examples/tutorial/go/...", "./benches/timers/go/..."];
const R_SOURCES: [&str; 3] =
    ["bindings/r", "examples/tutorial/tutorial.R", "benches/timers/timer.R"];

fn install_r_package(shell: &Shell) -> Result<()> {
    tools::languages(shell)?;
    let library = shell.create_dir("target/r")?;
    shell.set_var("R_LIBS", &library);
    Ok(cmd!(shell, "R CMD INSTALL --preclean --clean bindings/r")
        .ignore_stdout()
        .ignore_stderr()
        .run()?)
}

/// Makes every language find its binding, and the library in `built`.
pub fn prepare(shell: &Shell, built: &Path) -> Result<()> {
    shell.set_var("CADLAG_LIBRARY", built.join("libcadlag.so"));
    install_r_package(shell)
}

pub fn test(shell: &Shell, built: &Path, fixtures: &Path) -> Result<()> {
    tools::languages(shell)?;
    let _library = shell.push_env("CADLAG_LIBRARY", built.join("libcadlag.so"));
    let _fixtures = shell.push_env("CADLAG_FIXTURES", fixtures);
    let strict = ["--depwarn=error", "--warn-overwrite=yes", "--check-bounds=yes", "--threads=4"];
    cmd!(shell, "julia {strict...} --project=bindings/julia bindings/julia/test/runtests.jl")
        .run()?;
    cmd!(shell, "go test -race -count=1 ./bindings/go").env("GOEXPERIMENT", "cgocheck2").run()?;

    let (source, scratch) = (shell.current_dir().join("bindings/r"), shell.create_temp_dir()?);
    let _inside = shell.push_dir(scratch.path());
    cmd!(shell, "R CMD build {source}").ignore_stdout().run()?;
    let archive = shell.read_dir(".")?;
    // No repository is asked: the package depends on none.
    shell.write_file("empty/src/contrib/PACKAGES", "")?;
    shell.write_file(
        "profile",
        format!("options(repos = 'file://{}/empty')", scratch.path().display()) + "\n",
    )?;
    // A job in the background ignores Ctrl-C, which one of the tests presses.
    let check = cmd!(shell, "env --default-signal=INT R CMD check --no-manual {archive...}")
        .env("R_PROFILE_USER", scratch.path().join("profile"));
    let log = check.ignore_status().read()?;
    ensure!(log.contains("Status: OK"), "R CMD check is not clean:\n{log}");
    let results = shell.read_file("cadlag.Rcheck/tests/tinytest.Rout")?;
    println!("R: {}", results.lines().rfind(|line| line.contains("results")).unwrap_or(&results));
    Ok(())
}

fn roxygenise(shell: &Shell, package: &Path) -> Result<()> {
    let script = "roxygen2::roxygenise(commandArgs(TRUE), load_code = 'source')";
    Ok(cmd!(shell, "Rscript -e {script} {package}").ignore_stderr().run()?)
}

pub fn write_r_help(shell: &Shell) -> Result<()> {
    tools::languages(shell)?;
    roxygenise(shell, Path::new("bindings/r"))
}

pub fn lint(shell: &Shell) -> Result<()> {
    install_r_package(shell)?;
    let script = "files <- list.files(commandArgs(TRUE), '[.]R$', recursive = TRUE, full.names = TRUE); \
                  found <- lapply(c(files, commandArgs(TRUE)[-1]), lintr::lint); \
                  for (own in Filter(length, found)) print(own); quit(status = any(lengths(found) > 0))";
    cmd!(shell, "Rscript -e {script} {R_SOURCES...}").run()?;
    cmd!(shell, "air format --check {R_SOURCES...}").run()?;
    let scratch = shell.create_temp_dir()?;
    let copy = scratch.path().join("r");
    cmd!(shell, "cp -r bindings/r {copy}").run()?;
    roxygenise(shell, &copy)?;
    let is_same = cmd!(shell, "diff -r bindings/r {copy}").run().is_ok();
    ensure!(is_same, "R's help pages are stale: run `cargo xtask generate`");

    cmd!(shell, "golangci-lint run {GO_MODULES...}").run()?;

    let written = tools::project_files(shell, &["*.c", "*.h", "*.cpp", "*.hpp"])?;
    let is_generated =
        |file: &PathBuf| shell.read_file(file).is_ok_and(|text| text.contains("DO NOT EDIT"));
    let written = Vec::from_iter(written.iter().filter(|file| !is_generated(file)));
    cmd!(shell, "clang-format --dry-run --Werror {written...}").run()?;
    let sources = tools::project_files(shell, &["*.cpp"])?;
    // clang-tidy comes without the headers of a compiler, such as stddef.h.
    let headers = cmd!(shell, "cc -print-file-name=include").read()?;
    Ok(cmd!(shell, "clang-tidy --quiet {sources...} -- -std=c++17 -Iinclude -idirafter {headers}")
        .run()?)
}
