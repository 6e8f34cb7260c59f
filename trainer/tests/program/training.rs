//! Training that is stopped, killed, short of disk or diverging.

use std::io::Read;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, succeed};

const SIGTPP: &str = "train sigtpp events.jsonl --hidden 16";
const MUTATE: &str = "train mutate data/observations.npy --latents 2 --restarts 3";

fn with_data() -> Folder {
    let folder = Folder::new();
    folder.run("simulate h3 --count 200 --out events.jsonl");
    folder.run("simulate series --latents 2 --trials 8 --steps 200 --out data");
    folder
}

/// Starts a job with a checkpoint at each step, and waits until it has written `count` of them.
fn start(folder: &Folder, job: &str, count: usize) -> Child {
    let mut command = folder.command(&format!("{job} --out m.onnx --checkpoint-every 0"));
    let state = || std::fs::read(folder.path("m.onnx.checkpoint")).ok();
    let (mut last, mut seen, started) = (state(), 0, Instant::now());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while seen < count && child.try_wait().unwrap().is_none() {
        assert!(started.elapsed() < Duration::from_secs(120), "{job} makes no progress");
        std::thread::sleep(Duration::from_millis(1));
        let now = state();
        seen += usize::from(std::mem::replace(&mut last, now.clone()) != now);
    }
    child
}

/// The exit code and the standard error of a job that is sent a signal.
fn stop(mut child: Child, signal: &str) -> (Option<i32>, String) {
    succeed(
        std::process::Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]),
    );
    let mut notes = String::new();
    child.stderr.take().unwrap().read_to_string(&mut notes).unwrap();
    (child.wait().unwrap().code(), notes)
}

#[test]
fn after_kills_at_any_moment_resuming_gives_the_bytes_of_an_unbroken_run() {
    let folder = with_data();
    // The last has two stages in each restart.
    let counts = "train mutate events.jsonl --bin 0.5 --latents 2 --restarts 2 --steps 200";
    let mut kills = 0;
    for job in [SIGTPP, &format!("{MUTATE} --steps 150"), counts] {
        folder.run(&format!("{job} --out whole.onnx"));
        folder.write("m.onnx", "old");
        loop {
            let mut child = start(
                &folder,
                &format!("{job} --resume --threads {}", 1 + kills % 3),
                1 + kills * 7 % 60,
            );
            child.kill().unwrap();
            let status = child.wait().unwrap();
            if folder.read("m.onnx") != b"old" {
                break;
            }
            assert_eq!(status.code(), None, "{job}");
            kills += 1;
        }
        assert!(
            kills >= 3 && folder.read("m.onnx") == folder.read("whole.onnx"),
            "{job}: {kills} kills"
        );
        folder.run(&format!("{job} --resume --out m.onnx"));
        assert!(
            folder.read("m.onnx") == folder.read("whole.onnx")
                && !folder.path("m.onnx.checkpoint").exists()
        );
    }
}

#[test]
fn ctrl_c_saves_the_best_model_so_far_and_the_same_command_goes_on() {
    let folder = with_data();
    for (job, signal, code, usage) in [
        (format!("{SIGTPP} --steps 600"), "INT", 130, "sample m.onnx"),
        (format!("{MUTATE} --steps 5000"), "TERM", 143, "encode m.onnx data/observations.npy"),
    ] {
        folder.run(&format!("{job} --out whole.onnx"));
        folder.write("m.onnx", "old");
        let (status, notes) = stop(start(&folder, &job, 40), signal);
        assert!(
            status == Some(code) && notes.contains("the best model so far is saved"),
            "{status:?}: {notes}"
        );
        folder.run(usage);
        assert!(folder.read("m.onnx") != folder.read("whole.onnx"));
        assert!(folder.run(&format!("{job} --out m.onnx")).1.contains("resuming after"));
        assert!(folder.read("m.onnx") == folder.read("whole.onnx"), "{job}");
    }
    let (status, notes) =
        stop(start(&folder, &format!("{MUTATE} --learning-rate 0 --steps 99999"), 2), "INT");
    assert!(status == Some(130) && notes.contains("no model is saved"), "{status:?}: {notes}");
    assert!(folder.read("m.onnx") == folder.read("whole.onnx"));
}

#[test]
fn a_checkpoint_of_another_job_or_a_damaged_one_is_never_resumed() {
    let (folder, job) = (with_data(), &format!("{SIGTPP} --steps 400"));
    stop(start(&folder, job, 2), "KILL");
    let mut checkpoint = folder.read("m.onnx.checkpoint");
    folder.run("simulate h3 --count 200 --seed 1 --out other.jsonl");
    folder.fails(
        &format!("{job} --seed 1 --resume --out m.onnx"),
        "not by \"train sigtpp --hidden 16 --seed 1",
    );
    folder
        .fails(&format!("{} --resume --out m.onnx", job.replace("events", "other")), "other data");
    checkpoint[999] ^= 1;
    folder.write("m.onnx.checkpoint", checkpoint);
    folder.fails(&format!("{job} --resume --out m.onnx"), "damaged");
    assert!(folder.run(&format!("{SIGTPP} --steps 5 --out m.onnx")).1.contains("starting anew"));
    folder.fails(&format!("{job} --checkpoint events.jsonl --out m.onnx"), "is no checkpoint");
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole_and_no_draft() {
    let folder = with_data();
    folder.run(&format!("{SIGTPP} --steps 5 --out m.onnx"));
    let old = folder.read("m.onnx");
    for (job, out) in [
        (&*format!("{SIGTPP} --steps 30 --checkpoint-every 0"), "m.onnx"),
        ("sample m.onnx", "drawn.jsonl"),
        ("sample m.onnx", "drawn.csv"),
        ("sample m.onnx", "drawn.parquet"),
        ("bin events.jsonl --width 1", "counts.npy"),
    ] {
        folder.write(out, &old);
        // Past this size, each write fails as on a full disk.
        let notes = folder
            .shell(&format!("trap '' XFSZ; ulimit -f 4; cadlag {job} --out {out}; test $? = 1"))
            .1;
        assert!(
            notes.contains(&format!("error: {out}: File too large")) && folder.read(out) == old,
            "{notes}"
        );
        assert_eq!(
            notes.matches("the checkpoint cannot be written").count(),
            usize::from(out == "m.onnx")
        );
    }
    assert!(!folder.shell("ls -a").0.contains(".cadlag"));
}

#[test]
fn divergence_is_recovered_from_or_reported_and_never_saved() {
    let folder = with_data();
    let job =
        "train mutate data/observations.npy --latents 2 --restarts 1 --steps 600 --out m.onnx";
    folder.write("m.onnx", "old");
    folder.fails(&format!("{job} --learning-rate 100 --checkpoint-every 0"), "diverged by step");
    assert!(folder.read("m.onnx") == b"old" && !folder.path("m.onnx.checkpoint").exists());
    let [usual, wild] = ["", "--learning-rate 2"]
        .map(|rate| folder.json(&format!("{job} {rate}"))["training"].clone());
    assert!(usual["recoveries"] == 0 && wild["recoveries"] != 0, "{usual} {wild}");
    assert!(
        (wild["validation_loss"].as_f64().unwrap() - usual["validation_loss"].as_f64().unwrap())
            .abs()
            < 0.5,
        "{usual} {wild}"
    );
    assert!(!folder.run("encode m.onnx data/observations.npy").0.contains("NaN"));
}
