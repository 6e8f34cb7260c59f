//! Builds the C examples and tests against the release libraries, and runs them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{fixtures, tools};

const STRICT: [&str; 6] = ["-O1", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Iinclude"];

pub fn compile(shell: &Shell, source: &Path, flags: &[String], folder: &Path) -> Result<PathBuf> {
    let program = folder.join(source.file_stem().unwrap_or_default());
    let is_c = source.extension().is_some_and(|ending| ending == "c");
    let (compiler, standard) = if is_c { ("cc", "-std=c11") } else { ("c++", "-std=c++17") };
    cmd!(shell, "{compiler} {standard} {STRICT...} {source} -Wl,--as-needed {flags...} -lm -pthread -o {program}")
        .run()?;
    Ok(program)
}

/// The linker's flags for the shared library in `built`.
pub fn link_flags(built: &Path) -> [String; 3] {
    [format!("-L{}", built.display()), format!("-Wl,-rpath,{}", built.display()), "-lcadlag".into()]
}

pub fn test(shell: &Shell, built: &Path, folder: &Path) -> Result<()> {
    let (cadlag, shared) = (built.join("cadlag"), link_flags(built));
    let fixed = [built.join("libcadlag.a").display().to_string(), "-ldl".into()];
    let (events, model) = (folder.join("events.jsonl"), folder.join("sigtpp.onnx"));
    compile(shell, Path::new("benches/growth.c"), &shared, folder)?;
    let monitor = compile(shell, Path::new("examples/order_flow_monitor.cpp"), &shared, folder)?;
    let text = cmd!(shell, "{monitor} {model} {events}").read()?;
    ensure!(text.contains("observe and draw: median"), "the monitor printed: {text}");
    encode_calcium(shell, &cadlag, &shared, folder)?;

    for link in [&shared[..], &fixed] {
        let example = compile(shell, Path::new("examples/sample_and_score.c"), link, folder)?;
        let (from_c, from_cli) =
            (folder.join("c.jsonl"), cmd!(shell, "{cadlag} sample {model} --count 300").read()?);
        cmd!(shell, "{example} {model} {events} {from_c}").run()?;
        ensure!(
            shell.read_file(from_c)?.trim_end() == from_cli,
            "C and the program drew different samples"
        );
    }
    run_tests(shell, &c_tests(shell)?, folder, |source| {
        // This finds leaks. To see inside the library, it takes `cargo xtask sanitize`.
        let leaks = allows_sanitizers(source).then(|| "-fsanitize=address".into());
        let flags = Vec::from_iter(shared.iter().cloned().chain(leaks));
        compile(shell, source, &flags, folder)
    })
}

/// Builds and runs every test, also after one has failed.
pub fn run_tests(
    shell: &Shell,
    sources: &[PathBuf],
    folder: &Path,
    build: impl Fn(&Path) -> Result<PathBuf>,
) -> Result<()> {
    tools::ensure_all(sources.iter().map(|source| run_test(shell, &build(source)?, folder)))
}

pub fn growth(shell: &Shell, built: &Path, names: &[&str]) -> Result<()> {
    let folder = fixtures::make(shell, built)?;
    let program = compile(shell, Path::new("benches/growth.c"), &link_flags(built), &folder)?;
    let _inside = shell.push_dir(folder);
    Ok(cmd!(shell, "{program} {names...}").run()?)
}

/// A sanitizer's own memory would not fit under a cap, and it has a `dlopen` of its own.
pub fn allows_sanitizers(test: &Path) -> bool {
    !test.ends_with("memory_cap.c") && !test.ends_with("unload.c")
}

pub fn c_tests(shell: &Shell) -> Result<Vec<PathBuf>> {
    let mut all = [shell.read_dir("tests/c")?, shell.read_dir("tests/cpp")?].concat();
    all.retain(|file| file.extension().is_some_and(|ending| ending != "h"));
    Ok(all)
}

/// Runs a test in the folder of the fixtures. Nothing may reach its standard error.
fn run_test(shell: &Shell, program: &Path, folder: &Path) -> Result<()> {
    let _inside = shell.push_dir(folder);
    // GCC's leak check misreads the thread-local storage of a shared library, and crashes.
    let _storage = shell.push_env("ASAN_OPTIONS", "intercept_tls_get_addr=0");
    let output = cmd!(shell, "{program}").ignore_status().output()?;
    let (said, complained) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    print!("{}: {said}", program.file_name().unwrap_or_default().display());
    ensure!(
        output.status.success(),
        "{} failed, {}: {complained}",
        program.display(),
        output.status
    );
    ensure!(complained.is_empty(), "the library printed: {complained}");
    Ok(())
}

/// Checks the example against `cadlag encode`.
fn encode_calcium(shell: &Shell, cadlag: &Path, link: &[String], folder: &Path) -> Result<()> {
    let (series, model) = (folder.join("observations.npy"), folder.join("mutate.onnx"));
    let example = compile(shell, Path::new("examples/encode_calcium.c"), link, folder)?;
    // Few enough frames that the output fits in a pipe while the input is written.
    let frames = fixtures::first_frames(shell, folder, 500)?;
    let (from_c, from_cli) = (
        cmd!(shell, "{example} {model}").stdin(frames).read()?,
        cmd!(shell, "{cadlag} encode {model} {series}").read()?,
    );
    ensure!(from_c.lines().count() == 500, "the example printed: {from_c}");
    for (own, expected) in from_c.lines().zip(from_cli.lines().skip(1)) {
        for (own, expected) in own.split(' ').zip(expected.split(',').skip(2)) {
            ensure!(
                (own.parse::<f32>()? - expected.parse::<f32>()?).abs() < 1e-4,
                "C encoded {own}, and the program {expected}"
            );
        }
    }
    Ok(())
}
