//! Builds the C examples and tests against the release libraries, and runs them.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

const STRICT: [&str; 6] = ["-O1", "-Wall", "-Wextra", "-Werror", "-pedantic", "-Iinclude"];

fn compile(shell: &Shell, source: &Path, link: &[String], folder: &Path) -> Result<PathBuf> {
    let program = folder.join(source.file_stem().unwrap_or_default());
    let is_c = source.extension().is_some_and(|ending| ending == "c");
    let (compiler, standard) = if is_c { ("cc", "-std=c11") } else { ("c++", "-std=c++17") };
    cmd!(shell, "{compiler} {standard} {STRICT...} {source} {link...} -lm -pthread -o {program}")
        .run()?;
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
    compile(shell, Path::new("benches/latency.c"), &shared, folder)?;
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

/// Leaves `mutate.onnx` in the folder, and checks the example against `cadlag encode`.
fn encode_calcium(shell: &Shell, cadlag: &Path, link: &[String], folder: &Path) -> Result<()> {
    const FRAMES: usize = 4000;
    let (series, model) = (folder.join("observations.npy"), folder.join("mutate.onnx"));
    let steps = FRAMES.to_string();
    cmd!(shell, "{cadlag} simulate series --latents 3 --channels 4 --trials 1 --steps {steps} --mixing linear --out {folder}").run()?;
    cmd!(shell, "{cadlag} train mutate {series} --latents 3 --lags 8 --steps 300 --out {model}")
        .ignore_stdout()
        .run()?;
    let example = compile(shell, Path::new("examples/encode_calcium.c"), link, folder)?;
    let file = shell.read_binary_file(&series)?;
    // Few enough frames that the output fits in a pipe while the input is written.
    let frames = &file[file.len() - FRAMES * 16..][..500 * 16];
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
