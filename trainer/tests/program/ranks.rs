//! The program on 2 and on 4 real ranks, beside one process.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use ndarray::Array3;

use crate::support::{Folder, fail, succeed};

const SIGTPP: &str = "train sigtpp events.jsonl --hidden 16";
const MUTATE: &str = "train mutate data/observations.npy --latents 2";

/// A job that takes longer has hung.
const PATIENCE: Duration = Duration::from_secs(240);

fn with_data() -> Folder {
    let folder = Folder::new();
    folder.run("simulate h3 --count 300 --out events.jsonl");
    folder.run("simulate series --latents 2 --channels 4 --trials 8 --steps 200 --out data");
    folder
}

/// Each rank runs a line of the shell, in which `$0` is the program and `$RANK` its number.
fn mpirun_shell(folder: &Folder, ranks: usize, line: &str) -> Command {
    let line = format!("RANK=${{OMPI_COMM_WORLD_RANK:-$PMI_RANK}}; echo $$ > pid$RANK; {line}");
    let mut command = Command::new("timeout");
    command.current_dir(folder.path("")).arg(PATIENCE.as_secs().to_string());
    command.args(["mpirun", "-n", &ranks.to_string(), "sh", "-c", &line]);
    command.arg(env!("CARGO_BIN_EXE_cadlag")).stdin(Stdio::null());
    command
}

fn mpirun(folder: &Folder, ranks: usize, job: &str) -> Command {
    mpirun_shell(folder, ranks, &format!("exec $0 {job}"))
}

fn pid(folder: &Folder, rank: usize) -> String {
    fs::read_to_string(folder.path(&format!("pid{rank}"))).unwrap().trim().into()
}

/// Starts a job with a checkpoint at each step, and waits until `file` has changed a few times.
fn start(folder: &Folder, ranks: usize, job: &str, file: &str) -> Child {
    let mut command = mpirun(folder, ranks, &format!("{job} --out m.onnx --checkpoint-every 0"));
    let state = || fs::read(folder.path(file)).ok();
    let (mut last, mut seen) = (state(), 0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    while seen < 30 {
        assert!(child.try_wait().unwrap().is_none(), "{job}: {:?}", child.wait_with_output());
        std::thread::sleep(Duration::from_millis(1));
        let now = state();
        seen += usize::from(std::mem::replace(&mut last, now.clone()) != now);
    }
    child
}

/// The exit code and the standard error of a job of which one rank is sent a signal.
fn stop(folder: &Folder, child: Child, rank: usize, signal: &str) -> (Option<i32>, String) {
    folder.shell(&format!("kill -{signal} {}", pid(folder, rank)));
    let (sent, output) = (Instant::now(), child.wait_with_output().unwrap());
    assert!(sent.elapsed() < PATIENCE / 2, "the job hung");
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn assert_trains_as_one_process(folder: &Folder, job: &str, sizes: &[usize]) {
    let printed = folder.run(&format!("{job} --out one.onnx")).0;
    for &ranks in sizes {
        let (out, notes) = succeed(&mut mpirun(folder, ranks, &format!("{job} --out m.onnx")));
        assert!(folder.read("m.onnx") == folder.read("one.onnx"), "{job} on {ranks} ranks");
        assert!(out == printed && notes.matches("trained ").count() == 1, "{out}{notes}");
        fs::remove_file(folder.path("m.onnx")).unwrap();
    }
}

#[test]
fn shards_add_up_to_the_bytes_of_one_process() {
    let folder = with_data();
    folder.run(&format!("{SIGTPP} --steps 20 --out m.onnx"));
    for job in ["sample m.onnx --count 1001 --first 17 --seed 3", "simulate h3 --count 3"] {
        let whole = folder.run(job).0;
        for ranks in [4, 2] {
            succeed(&mut mpirun(&folder, ranks, &format!("{job} --out shards")));
            assert!(folder.shell("cat shards/*.jsonl").0 == whole, "{job} on {ranks} ranks");
            assert_eq!(fs::read_dir(folder.path("shards")).unwrap().count(), ranks);
            assert!(!folder.read("shards/part-000001.jsonl").is_empty());
        }
    }
}

#[test]
fn sigtpp_trains_to_the_bytes_of_one_process() {
    let folder = with_data();
    assert_trains_as_one_process(&folder, &format!("{SIGTPP} --steps 60"), &[2, 4]);
    assert_trains_as_one_process(&folder, &format!("{SIGTPP} --batch 40"), &[4]);
    let paper = "--recipe paper --depth 4 --teacher-forcing --steps 30 --threads 2";
    assert_trains_as_one_process(&folder, &format!("{SIGTPP} {paper}"), &[3]);
    let summary = succeed(&mut mpirun(&folder, 2, &format!("{SIGTPP} --steps 3 --json -o m.onnx")));
    let summary: serde_json::Value = serde_json::from_str(&summary.0).unwrap();
    assert!(summary["ranks"] == 2 && summary["traffic_per_step"]["bytes"].as_f64() > Some(1e4));
}

#[test]
fn shares_of_any_kind_of_file_are_the_whole() {
    let folder = with_data();
    // A label comes late, the first share is all empty sequences, and one shard cannot be cut.
    let labelled = |labels: &str, lines: &str, shard: &str| {
        format!(r#"sed -n '{lines}s/}}$/,"labels":[{labels}]}}/p' events.jsonl > shards/{shard}"#)
    };
    fs::create_dir(folder.path("shards")).unwrap();
    folder.write("shards/a.jsonl", "{\"times\":[],\"horizon\":15}\n".repeat(3000));
    folder.shell(&labelled(r#""x","y","z""#, "1,100", "b.jsonl"));
    folder.shell(&labelled(r#""z","w","x""#, "101,200", "c.jsonl"));
    folder.shell(&labelled(r#""v","y","x""#, "201,300", "d.jsonl"));
    folder.shell("gzip shards/c.jsonl");
    folder.run("convert events.jsonl --out events.csv");
    for data in ["shards --valid shards/d.jsonl", "events.csv", "events.jsonl --window 5"] {
        assert_trains_as_one_process(&folder, &format!("train sigtpp {data} --steps 30"), &[4]);
    }
}

#[test]
fn mutate_trains_to_the_bytes_of_one_process() {
    let folder = with_data();
    assert_trains_as_one_process(&folder, &format!("{MUTATE} --steps 150"), &[2, 4]);
    let wide = format!("{MUTATE} --steps 100 --restarts 1 --batch 80");
    assert_trains_as_one_process(&folder, &wide, &[2, 4]);
    let counts = "train mutate events.jsonl --bin 0.5 --steps 100 --restarts 3 --batch 32";
    assert_trains_as_one_process(&folder, counts, &[4]);

    let frames: Array3<f32> = ndarray_npy::read_npy(folder.path("data/observations.npy")).unwrap();
    let by_column = frames.t().permuted_axes([1, 0, 2]).as_standard_layout().mapv(f64::from);
    ndarray_npy::write_npy(folder.path("turned.npy"), &by_column.t()).unwrap();
    let turned = "train mutate turned.npy turned.npy --channels-first --encoder vae --steps 50";
    assert_trains_as_one_process(&folder, turned, &[2]);
}

#[test]
fn each_rank_holds_only_its_share() {
    let folder = Folder::new();
    folder.run("simulate h1 --horizon 100 --count 160000 --out events.jsonl");
    folder.run("simulate series --latents 2 --channels 20 --trials 1 --steps 6000000 --mixing linear --out data");
    for job in [SIGTPP, MUTATE] {
        let peak = |ranks: usize| {
            let child = start(&folder, ranks, &format!("{job} --steps 99999"), "m.onnx.checkpoint");
            let peaks = (0..ranks).map(|rank| {
                let status = format!("grep VmHWM /proc/{}/status", pid(&folder, rank));
                folder.shell(&status).0.split_whitespace().nth(1).unwrap().parse().unwrap()
            });
            let most: u64 = peaks.max().unwrap();
            stop(&folder, child, 0, "KILL");
            folder.shell("rm m.onnx.checkpoint*");
            most
        };
        let (whole, share) = (peak(1), peak(4));
        assert!(2 * share < whole, "{job}: {share} kB on each of 4 ranks, {whole} kB on one");
    }
}

#[test]
fn a_rank_that_dies_ends_the_job_and_any_number_of_ranks_resumes_it() {
    let folder = with_data();
    for (job, watched) in [
        (format!("{SIGTPP} --steps 400"), "m.onnx.checkpoint"),
        (format!("{MUTATE} --steps 3000 --restarts 2 --batch 32"), "m.onnx.checkpoint.rank1"),
    ] {
        folder.run(&format!("{job} --out whole.onnx"));
        for (ranks, victim) in [(4, 3), (2, 0)] {
            let child = start(&folder, ranks, &format!("{job} --resume"), watched);
            let (code, notes) = stop(&folder, child, victim, "KILL");
            assert!(code != Some(0) && notes.contains("resuming") == (ranks == 2), "{notes}");
        }
        assert!(folder.run(&format!("{job} --resume --out m.onnx")).1.contains("resuming after"));
        assert!(folder.read("m.onnx") == folder.read("whole.onnx"), "{job}");
        assert!(!folder.shell("ls").0.contains("checkpoint"));
    }
}

#[test]
fn a_signal_to_one_rank_stops_all_with_the_best_model_saved() {
    let (folder, job) = (with_data(), &format!("{SIGTPP} --steps 600"));
    folder.run(&format!("{job} --out whole.onnx"));
    let (code, notes) = stop(&folder, start(&folder, 2, job, "m.onnx.checkpoint"), 1, "TERM");
    assert!(code == Some(143) && notes.contains("the best model so far is saved"), "{notes}");
    folder.run("sample m.onnx");
    let notes = succeed(&mut mpirun(&folder, 4, &format!("{job} --out m.onnx"))).1;
    assert!(notes.contains("resuming") && folder.read("m.onnx") == folder.read("whole.onnx"));
}

#[test]
fn an_error_on_any_rank_is_said_once_and_ends_the_job() {
    let folder = with_data();
    folder.run("simulate h3 --count 9 --out shards/");
    let old = folder.read("shards/part-000000.jsonl");
    folder.shell("sed '290s/times/tims/' events.jsonl > bad.jsonl");
    folder.shell(r#"sed '290s/"horizon":15.0/"horizon":16/' events.jsonl > uneven.jsonl"#);
    for (job, cause) in [
        ("train sigtpp bad.jsonl --out m.onnx", "bad.jsonl, line 290: "),
        ("train sigtpp uneven.jsonl --out m.onnx", "sequence 289 has 16"),
        (
            &format!("{MUTATE} --restarts 2 --learning-rate 100 --steps 600 -o m.onnx"),
            "diverged by",
        ),
        // Only rank 1 fails, while the others wait for it.
        (
            "simulate $([ $RANK = 1 ] && echo absent || echo h3) --out shards",
            "rank 1: error: absent",
        ),
    ] {
        let output = mpirun(&folder, 4, job).output().unwrap();
        let notes = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && notes.matches(cause).count() == 1, "{notes}");
    }
    assert!(folder.read("shards/part-000000.jsonl") == old && !folder.path("m.onnx").exists());
    let unjoined = "OMPI_COMM_WORLD_SIZE=3 exec $0 simulate h3 --out shards";
    fail(&mut mpirun_shell(&folder, 2, unjoined), "MPI joins 2 of them");
}

#[test]
fn an_evaluation_and_a_job_that_is_not_shared_give_one_result() {
    let folder = with_data();
    folder.run("simulate h3 --count 200 --seed 1 --out other.jsonl");
    for job in [
        "evaluate events.jsonl other.jsonl --replicates 7 --json",
        "fit hawkes events.jsonl --json",
        "simulate h3 --count 5",
    ] {
        for ranks in [2, 4] {
            assert_eq!(succeed(&mut mpirun(&folder, ranks, job)).0, folder.run(job).0, "{job}");
        }
    }
    succeed(&mut mpirun(&folder, 2, "simulate h3 --alone --seed $RANK --count 200 -o $RANK.jsonl"));
    assert!(folder.read("1.jsonl") == folder.read("other.jsonl"));
}
