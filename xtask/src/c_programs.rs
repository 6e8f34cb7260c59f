//! Builds the C examples and tests against the release libraries, and runs them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const STRICT: [&str; 7] =
    ["-std=c11", "-O1", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Iinclude"];

fn compile(shell: &Shell, source: &Path, link: &[String], folder: &Path) -> Result<PathBuf> {
    let program = folder.join(source.file_stem().unwrap_or_default());
    cmd!(shell, "cc {STRICT...} {source} {link...} -lm -pthread -o {program}").run()?;
    Ok(program)
}

pub fn test(shell: &Shell, built: &Path) -> Result<()> {
    let scratch = shell.create_temp_dir()?;
    let (folder, cadlag) = (scratch.path(), built.join("cadlag"));
    let shared = [
        format!("-L{}", built.display()),
        format!("-Wl,-rpath,{}", built.display()),
        "-lcadlag".into(),
    ];
    let fixed = [built.join("libcadlag.a").display().to_string(), "-ldl".into()];
    let (events, model) = (folder.join("events.jsonl"), folder.join("model.onnx"));
    cmd!(shell, "{cadlag} simulate --baseline 0.4,0.3 --branching 0.3 --count 300 --out {events}")
        .run()?;
    cmd!(shell, "{cadlag} train sigtpp {events} --steps 50 --out {model}").run()?;
    cmd!(shell, "c++ -x c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only include/cadlag.h")
        .run()?;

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
    for source in shell
        .read_dir("tests/c")?
        .iter()
        .filter(|file| file.extension().is_some_and(|ending| ending == "c"))
    {
        let program = compile(shell, source, &shared, folder)?;
        let output = cmd!(shell, "{program} {model} {folder}").ignore_status().output()?;
        print!("{}", String::from_utf8_lossy(&output.stdout));
        ensure!(output.status.success(), "{} failed: {}", source.display(), output.status);
        ensure!(
            output.stderr.is_empty(),
            "the library printed: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    Ok(())
}
