//! The whole command, on little data and with almost no training.

use std::path::Path;
use std::process::{Command, Output};

use cadlag::Context;
use cadlag::process::Process;

fn benchmark(folder: &Path, more: &str) -> Output {
    let common = "--out scores --sets sets --recording long.jsonl --effort 0.01 --seeds 2";
    let mut command = Command::new(env!("CARGO_BIN_EXE_cadlag-benchmark"));
    command.current_dir(folder).args(common.split(' ').chain(more.split(' '))).output().unwrap()
}

#[test]
fn every_model_is_scored_and_a_stopped_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::create_dir_all(folder.join("sets/tiny")).unwrap();
    let process = Process::hawkes_exponential(&[0.5; 2], &[0.25; 4], &[3.0; 4]).unwrap();
    for (name, seed) in
        ["sets/tiny/train", "sets/tiny/valid", "sets/tiny/test", "long"].iter().zip(0..)
    {
        let events = process.simulate(&Context::default(), 4.0, seed, 0, 80).unwrap();
        events.save(&folder.join(format!("{name}.jsonl"))).unwrap();
    }

    assert!(benchmark(folder, "--only tiny --models Gamma,VAE").status.success());
    let stopped = benchmark(folder, "--only tiny,long --seconds 0");
    assert_eq!((stopped.status.code(), stopped.stdout.len()), (Some(3), 0));
    let whole = benchmark(folder, "--only tiny,long");
    let [tables, progress] =
        [whole.stdout, whole.stderr].map(|own| String::from_utf8(own).unwrap());
    assert!(whole.status.success(), "{progress}");
    assert!(progress.contains("Ddpm") && !progress.contains("Vae"), "{progress}");
    assert_eq!(benchmark(folder, "--only tiny,long --seconds 0").stdout, tables.as_bytes());

    let of_set = tables.split_once("### tiny").unwrap().1;
    let rank = |model: &str| -> f64 {
        let row = of_set.lines().find(|line| line.starts_with(&format!("| {model} |"))).unwrap();
        row.split('|').nth(2).unwrap().trim().parse().unwrap()
    };
    let ranks = ["cadlag", "paper", "VAE", "DDPM", "WGAN", "Deter", "Gamma", "Hawkes"].map(rank);
    assert!((ranks.iter().sum::<f64>() - 36.0).abs() < 0.05, "{tables}");
    assert!(rank("Hawkes") < rank("Deter"), "{tables}");
    for row in
        ["| long | Hawkes |", "| long | cadlag |", "| `--depth 8` |", "| `--signature-weight 0` |"]
    {
        assert!(tables.contains(row), "{tables}");
    }

    let synthetic = benchmark(folder, "--only PS --models cadlag,truth").stdout;
    let synthetic = String::from_utf8(synthetic).unwrap();
    let row = synthetic.lines().find(|line| line.starts_with("| PS |")).unwrap();
    let over_truth: f64 = row.split('|').nth(4).unwrap().trim().parse().unwrap();
    assert!((0.98..1.05).contains(&over_truth), "{row}");
    assert!(!benchmark(folder, "--only nothing").status.success());
}

#[cfg(feature = "mpi")]
#[test]
fn ranks_share_the_grid_and_the_seeds() {
    let folder = tempfile::tempdir().unwrap();
    let run = |ranks: &str| {
        let mut command = Command::new("mpirun");
        command.current_dir(&folder).args(["-n", ranks, env!("CARGO_BIN_EXE_cadlag-benchmark")]);
        let job = "--only H1 --models cadlag,Hawkes --effort 0.01 --seeds 2 --on valid --out";
        let output = command.args(job.split(' ')).arg(ranks).output().unwrap();
        let progress = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{progress}");
        assert_eq!(progress.matches("fitted in").count(), 7 + 1 + 2, "{progress}");
        assert_eq!(String::from_utf8(output.stdout).unwrap().matches("### H1").count(), 1);
        let records = folder.path().join(ranks).join("H1").read_dir().unwrap().map(|entry| {
            let (entry, read) = (entry.unwrap(), serde_json::from_slice::<serde_json::Value>);
            let record = read(&std::fs::read(entry.path()).unwrap()).unwrap();
            (entry.file_name(), record["scores"].clone())
        });
        std::collections::BTreeMap::from_iter(records)
    };
    assert_eq!(run("4"), run("1"));
}
