//! Set-up, tests and generated files: `cargo xtask COMMAND`.

mod browser;
mod c_programs;
mod header;
mod python;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

const USAGE: &str = "usage: cargo xtask COMMAND
  demo          run the main job on a simulated example
  test          install what the tests need, and run them all
  lint          check formatting, lints, types, docs and the header
  header        write include/cadlag.h
  onnxruntime   fetch ONNX Runtime, and print the path of its library
  bench NAME    run benches/NAME.py, with any further arguments";

fn main() -> Result<()> {
    let shell = &Shell::new()?;
    shell.change_dir(
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a member of the workspace"),
    );
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["demo"] => demo(shell),
        ["test"] => test(shell),
        ["lint"] => lint(shell),
        ["header"] => header::write(shell),
        ["onnxruntime"] => {
            python::onnxruntime(shell).map(|library| println!("{}", library.display()))
        }
        ["bench", name, ref rest @ ..] => {
            build(shell)?;
            let python = python::environment(shell, "benches")?;
            Ok(cmd!(shell, "{python} benches/{name}.py {rest...}").run()?)
        }
        _ => bail!(USAGE),
    }
}

/// Builds the libraries and the program, and returns their folder.
fn build(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "cargo build --release --locked").run()?;
    Ok(shell
        .current_dir()
        .join(shell.var("CARGO_TARGET_DIR").unwrap_or("target".into()))
        .join("release"))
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

fn test(shell: &Shell) -> Result<()> {
    shell.set_var("CADLAG_ONNXRUNTIME", python::onnxruntime(shell)?);
    shell.set_var("CADLAG_TEST_PYTHON", python::environment(shell, "tests")?);
    shell.set_var("CADLAG_TEST_BROWSER", browser::find_or_install(shell)?);
    let built = build(shell)?;
    cmd!(shell, "cargo test --release --locked --no-fail-fast -- --include-ignored").run()?;
    c_programs::test(shell, &built)
}

fn lint(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    cmd!(shell, "cargo doc --no-deps --locked --package cadlag")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    header::check(shell)?;
    let python = python::environment(shell, "tests")?;
    cmd!(shell, "{python} -m ruff check").run()?;
    cmd!(shell, "{python} -m ruff format --check").run()?;
    cmd!(shell, "{python} -m mypy").run()?;
    let shellcheck = python.with_file_name("shellcheck");
    Ok(cmd!(shell, "{shellcheck} .ci/run scripts/gpu.sh").run()?)
}
