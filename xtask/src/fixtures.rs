//! Small events and models, and what the program makes of them, for the tests of every language.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

const FRAMES: usize = 4000;
const CHANNELS: usize = 4;

const PROCESS: &str =
    r#"{"baseline": [0.4, 0.3], "branching": 0.3, "decay": 1, "labels": ["buy", "sell"]}"#;

/// Fills `target/fixtures`, and returns that folder.
pub fn make(shell: &Shell, built: &Path) -> Result<PathBuf> {
    let folder = shell.create_dir("target/fixtures")?;
    let _inside = shell.push_dir(&folder);
    let cadlag = |line: &str| shell.cmd(built.join("cadlag")).args(line.split(' ')).read();
    shell.write_file("process.json", PROCESS)?;
    let inputs = (0..FRAMES).map(|frame| format!("{}\n", frame * 7 % 11));
    shell.write_file("inputs.csv", "stimulus\n".to_owned() + &String::from_iter(inputs))?;
    let mutate = "train mutate observations.npy --latents 3 --lags 8 --steps 300";
    for line in [
        "simulate process.json --horizon 20 --count 300 --out events.jsonl",
        "train sigtpp events.jsonl --steps 50 --out sigtpp.onnx",
        "sample sigtpp.onnx --count 300 --seed 7 --out sample.jsonl",
        &format!(
            "simulate series --latents 3 --channels {CHANNELS} --trials 1 --steps {FRAMES} --mixing linear --out ."
        ),
        &format!("{mutate} --out mutate.onnx"),
        &format!("{mutate} --inputs inputs.csv --out driven.onnx"),
    ] {
        cadlag(line)?;
    }
    let frames = first_frames(shell, &folder, 50)?;
    let numbers =
        Vec::from_iter(frames.as_chunks().0.iter().map(|&own| f32::from_le_bytes(own).to_string()));
    shell.write_file(
        "frames.txt",
        String::from_iter(numbers.chunks(CHANNELS).map(|row| row.join(" ") + "\n")),
    )?;
    shell
        .write_file("latents.txt", bare(&cadlag("encode driven.onnx observations.npy")?, 50, 2))?;
    shell.write_file("gain.txt", bare(&cadlag("graph driven.onnx")?, 3, 1))?;
    Ok(folder)
}

/// The first rows of a CSV table, without its header and its columns of names.
fn bare(table: &str, rows: usize, names: usize) -> String {
    let numbers = |line: &str| Vec::from_iter(line.split(',').skip(names)).join(" ") + "\n";
    table.lines().skip(1).take(rows).map(numbers).collect()
}

/// The bytes of the recording's first frames, in `f32`.
pub fn first_frames(shell: &Shell, folder: &Path, count: usize) -> Result<Vec<u8>> {
    let (file, frame) = (shell.read_binary_file(folder.join("observations.npy"))?, 4 * CHANNELS);
    Ok(file[file.len() - FRAMES * frame..][..count * frame].into())
}
