//! Folders of shards, in one process.

use std::fs;

use crate::support::Folder;

/// `whole.jsonl`, and its lines in `shards`, as people and other programs leave them.
fn with_shards() -> Folder {
    let folder = Folder::new();
    folder.run("simulate h3 --count 120 --out whole.jsonl");
    let text = String::from_utf8(folder.read("whole.jsonl")).unwrap();
    let lines = Vec::from_iter(text.lines());
    fs::create_dir(folder.path("shards")).unwrap();
    folder.write("shards/c.jsonl", lines[70..].join("\n") + "\n");
    folder.shell("gzip shards/c.jsonl");
    folder.write("shards/a.jsonl", lines[..30].join("\n"));
    folder.write("shards/b.JSONL", format!("\u{feff}{}\r\n", lines[30..70].join("\r\n")));
    folder.write("shards/b2.jsonl", "");
    folder.write("shards/._a.jsonl", [0, 5, 22, 7]);
    folder.write("shards/notes.txt", "seed 0");
    folder
}

#[test]
fn every_verb_reads_a_folder_as_the_file_that_it_adds_up_to() {
    let folder = with_shards();
    folder.run("train sigtpp whole.jsonl --steps 5 --out sigtpp.onnx");
    folder.run("fit hawkes whole.jsonl --out fit.json");
    folder.run("train mutate whole.jsonl --bin 0.5 --latents 2 --steps 20 --out mutate.onnx");
    for job in [
        "convert {}",
        "convert {} --window 5",
        "inspect {} --skip-empty",
        "bin {} --width 1 --out /dev/stdout",
        "signature {} --depth 3 --out /dev/stdout",
        "fit hawkes {} --json",
        "check fit.json {} --json",
        "intensity fit.json {} --at 3",
        "evaluate {} {} --train {} --replicates 2 --permutations 9 --json",
        "forecast sigtpp.onnx {} --span 1 --rolling --count 3 --json",
        "encode mutate.onnx {}",
        "train sigtpp {} --valid {} --steps 5 --out /dev/stdout",
        "train mutate {} --bin 0.5 --latents 2 --steps 20 --out m.onnx",
    ] {
        let [whole, shards] = ["whole.jsonl", "shards"].map(|name| {
            let output = folder.command(&job.replace("{}", name)).output().unwrap();
            assert!(output.status.success(), "{job}: {}", String::from_utf8_lossy(&output.stderr));
            output.stdout
        });
        assert!(!whole.is_empty() && whole == shards, "{job}");
    }
    assert!(folder.run("inspect shards").0.contains("every verb reads it as it is"));
}

#[test]
fn labels_are_matched_across_shards_and_a_bad_line_is_named() {
    let folder = Folder::new();
    fs::create_dir(folder.path("shards")).unwrap();
    folder.fails("convert shards", "holds no shards");
    let line =
        |labels: &str| format!(r#"{{"times":[1,2],"marks":[0,1],"horizon":3,"labels":{labels}}}"#);
    folder.write("shards/1.jsonl", line(r#"["buy","sell"]"#));
    folder.write("shards/2.jsonl", line(r#"["sell","halt"]"#));
    let events = folder.convert("shards").0;
    assert_eq!(events.labels().unwrap(), ["buy", "sell", "halt"]);
    assert_eq!(events.marks().unwrap(), [0, 1, 1, 2]);
    folder.write("shards/3.jsonl", "\n{\"times\":[2,1],\"horizon\":3}");
    folder.fails("convert shards", "shards/3.jsonl, line 2: times are not sorted");
}

#[test]
fn a_folder_is_written_whole_and_never_over_other_events() {
    let folder = with_shards();
    folder.run("simulate h3 --count 120 --out new/");
    assert!(folder.read("new/part-000000.jsonl") == folder.read("whole.jsonl"));
    folder
        .fails("simulate h3 --out shards", "shards/a.jsonl: it would be read as one of the shards");
    folder.fails("simulate h3 --format csv --out new", "shards are event files");
    folder.fails("simulate h3 --out absent/new/", "does not exist");
    for job in ["new --out new", "new/part-000000.jsonl --out new"] {
        folder.fails(&format!("convert {job}"), "would replace the input");
    }
    folder.fails("convert new --out new/all.jsonl", "one of the shards that are read");
    let full_disk = "trap '' XFSZ; ulimit -f 4; cadlag simulate h3 --out new; test $? = 1";
    assert!(folder.shell(full_disk).1.contains("File too large"));
    assert_eq!(folder.shell("ls -A new").0, "part-000000.jsonl\n");
    assert!(folder.read("new/part-000000.jsonl") == folder.read("whole.jsonl"));

    fs::create_dir(folder.path("new/.cadlag-moving")).unwrap();
    folder.fails("convert new", "was stopped while it moved them in");
    folder.run("simulate h3 --count 7 --out new");
    assert_eq!(folder.convert("new").0.count(), 7);
}
