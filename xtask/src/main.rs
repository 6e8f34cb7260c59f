//! Set-up, tests and generated files: `cargo xtask COMMAND`.

mod abi;
mod bindings;
mod c_programs;
mod cargo;
mod cli_reference;
mod fixtures;
mod generate;
mod installation;
mod manual;
mod markdown;
mod mpi;
mod package;
mod python;
mod sanitizers;
mod terminal;
mod tools;

use std::path::Path;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use self::cargo::build;

const USAGE: &str = "usage: cargo xtask COMMAND
  demo          run the main job on a simulated example
  test [PART]   install what the tests need, and run them all, or those of one part:
                rust, c, bindings, manual, mpi or installation
  sanitize      run the C tests on a library built with AddressSanitizer, and with ThreadSanitizer
  lint          check formatting, lints, types, docs, the generated files and the ABI
  generate      write the header, the C reference, and each binding's low layer
  reference     write the program's reference from its help
  abi           record the ABI as the new baseline
  dist          build the release archive, in target/dist
  onnxruntime   fetch ONNX Runtime, and print the path of its library
  bench NAME    run benches/NAME, with any further arguments";

const PARTS: [&str; 6] = ["rust", "c", "bindings", "manual", "mpi", "installation"];

fn main() -> Result<()> {
    let shell = &Shell::new()?;
    shell.change_dir(
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a member of the workspace"),
    );
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo"] => demo(shell),
        ["test"] => test(shell, &PARTS),
        ["test", part] if PARTS.contains(&part) => test(shell, &[part]),
        ["sanitize"] => {
            shell.set_var("CADLAG_ONNXRUNTIME", python::onnxruntime(shell)?);
            sanitizers::test(shell, &fixtures::make(shell, &build(shell)?)?)
        }
        ["bench", "growth", ref rest @ ..] => c_programs::growth(shell, &build(shell)?, rest),
        ["bench", "ranks", ref rest @ ..] => {
            mpi::with_program(
                shell,
                || Ok(cmd!(shell, "python3 benches/ranks.py {rest...}").run()?),
            )
        }
        ["reference"] => cli_reference::write(shell, &build(shell)?),
        ["abi"] => abi::record(shell),
        ["dist"] => dist(shell),
        ["lint"] => lint(shell),
        ["generate"] => generate::write(shell).and_then(|()| bindings::write_r_help(shell)),
        ["onnxruntime"] => {
            python::onnxruntime(shell).map(|library| println!("{}", library.display()))
        }
        ["bench", name, ref rest @ ..] => {
            let built = build(shell)?;
            if name == "sweep" {
                // With the program, so that both share one build of the library.
                let packages = "-p cadlag -p cadlag-trainer -p cadlag-timer".split(' ');
                cmd!(shell, "cargo build --release --locked {packages...}").run()?;
                bindings::prepare(shell, &built)?;
            }
            let python = python::environment(shell, "benches")?;
            Ok(cmd!(shell, "{python} benches/{name}.py {rest...}").run()?)
        }
        _ => bail!(USAGE),
    }
}

fn dist(shell: &Shell) -> Result<()> {
    let (built, prefix) = (build(shell)?, shell.create_temp_dir()?);
    installation::library(shell, prefix.path())?;
    println!("{}", package::archive(shell, &built, prefix.path())?.display());
    Ok(())
}

fn demo(shell: &Shell) -> Result<()> {
    let cadlag = build(shell)?.join("cadlag");
    let _folder = shell.push_dir(shell.create_dir("target/demo")?);
    let hawkes = "--baseline 0.4,0.3 --branching 0.5,0.1,0.3,0.2 --decay 3 --horizon 20";
    for step in [
        &format!("simulate {hawkes} --count 2000 --seed 1 --out train.jsonl"),
        &format!("simulate {hawkes} --count 1000 --seed 2 --out test.jsonl"),
        "simulate --baseline 0.94,0.72 --branching 0 --horizon 20 --count 1000 --out poisson.jsonl",
        "train sigtpp train.jsonl --out model.onnx",
        "sample model.onnx --count 1000 --out sigtpp.jsonl",
        "evaluate test.jsonl sigtpp.jsonl poisson.jsonl --report report.html",
    ] {
        eprintln!("\n$ cadlag {step}");
        shell.cmd(&cadlag).args(step.split(' ')).quiet().run()?;
    }
    eprintln!("\nThe files are in target/demo: open report.html.");
    Ok(())
}

fn test(shell: &Shell, parts: &[&str]) -> Result<()> {
    shell.set_var("CADLAG_ONNXRUNTIME", python::onnxruntime(shell)?);
    let built = &build(shell)?;
    let fixtures = &fixtures::make(shell, built)?;
    for &part in parts {
        let started = std::time::Instant::now();
        match part {
            "rust" => rust_tests(shell)?,
            "c" => c_programs::test(shell, built, fixtures)?,
            "bindings" => bindings::test(shell, built, fixtures)?,
            "manual" => manual::test(shell, built)?,
            "mpi" => mpi::test(shell, built)?,
            _ => installation::test(shell, built)?,
        }
        eprintln!("the {part} tests passed in {:.0?}", started.elapsed());
    }
    Ok(())
}

fn rust_tests(shell: &Shell) -> Result<()> {
    shell.set_var("CADLAG_TEST_PYTHON", python::environment(shell, "tests")?);
    shell.set_var("CADLAG_TEST_BROWSER", tools::browser(shell)?);
    cmd!(shell, "cargo test --release --locked --no-fail-fast -- --include-ignored").run()?;
    cmd!(shell, "cargo test --release --locked --package cadlag-benchmark").run()?;
    Ok(cmd!(shell, "cargo test --locked --package xtask --profile dev").run()?)
}

fn lint(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    // This also denies Cargo's own warnings, such as that of an unused dependency.
    let _strict = shell.push_env("CARGO_BUILD_WARNINGS", "deny");
    mpi::install(shell)?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked --features mpi").run()?;
    cmd!(shell, "cargo doc --no-deps --locked --package cadlag").run()?;
    tools::languages(shell)?;
    cmd!(shell, "cargo deny --workspace --all-features --locked check licenses").run()?;
    let capi = &generate::Capi::read(shell)?;
    generate::check(shell, capi)?;
    abi::check(shell, capi)?;
    bindings::lint(shell)?;
    let python = python::environment(shell, "tests")?;
    cmd!(shell, "{python} -m ruff check").run()?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m mypy").run()?;
    let shellcheck = python.with_file_name("shellcheck");
    Ok(cmd!(
        shell,
        "{shellcheck} .ci/run scripts/gpu.sh examples/tutorial/prepare.sh examples/train.slurm"
    )
    .run()?)
}
