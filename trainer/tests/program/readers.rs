//! Every format of events, against what was put into it.

use std::fmt::Write;

use cadlag::Events;
use ndarray::{Array1, Array2, array};
use ndarray_npy::write_npy;

use crate::support::{Folder, sorting};

#[test]
#[ignore = "needs Python with pandas, PyArrow and PyNWB; `cargo xtask test` runs it"]
fn what_pandas_pyarrow_numpy_and_pynwb_write_reads_to_the_nanosecond() {
    let folder = Folder::new();
    folder.python(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/formats/write_tables.py")]);
    let times = Vec::from_iter((0..10_000u64).map(|at| (at * at * 1000 + at) as f64 / 1e9));
    let marks = Vec::from_iter((0..10_000).map(|at| at % 3));
    let tables = "csv csv.gz csv.bz2 csv.xz csv.zst jsonl.gz json".split(' ').map(String::from);
    let parquets = "pandas local spark epoch float decimal clock"
        .split(' ')
        .map(|own| format!("{own}.parquet"));
    let tables = tables.chain(parquets).map(|ending| format!("table.{ending} --mark kind"));
    for source in
        tables.chain(["swapped.npy --mark 2", "units.nwb", "latest.nwb"].map(String::from))
    {
        let events = folder.convert(&source).0;
        assert!(events.times() == times && events.marks() == Some(&marks), "{source}");
        assert_eq!(events.labels().unwrap(), ["10", "20", "30"], "{source}");
    }
    for dated in ["csv", "pandas.parquet", "spark.parquet", "local.parquet"] {
        let origin = folder.convert(&format!("table.{dated}")).0.sequence(0).origin;
        assert_eq!(origin, Some(1_700_000_000_000_000_000), "{dated}");
    }

    let (trials, notes) = folder
        .convert("units.nwb --where quality=good --where is_stable=false --between units.nwb");
    let within = |start: f64| {
        times.iter().step_by(3).filter(|&&time| (start..start + 2.0).contains(&time)).count()
    };
    assert_eq!(Vec::from_iter(trials.lengths()), [within(1.0), within(4.0)]);
    assert!(trials.horizons() == [2.0; 2] && notes.contains("1 units have no spikes"), "{notes}");

    folder.run("train mutate series.parquet --latents 2 --steps 5 --restarts 1 --out m.onnx");
    assert!(
        folder.run("encode m.onnx series.parquet").0 == folder.run("encode m.onnx series.npy").0
    );
    for (source, cause) in [
        ("gaps.parquet", "row 3, column 1 (\"time\"): the time is empty"),
        ("gaps.parquet --mark 2", "holds lists"),
        ("objects.npy", "not as objects"),
        ("dates.npy", "not as objects, dates"),
        ("other.nwb", "no spike times"),
        ("latest.nwb --between latest.nwb", "no trials"),
    ] {
        folder.fails(&format!("convert {source}"), cause);
    }
    for name in [
        "table.csv.gz",
        "table.csv.zst",
        "table.csv.xz",
        "table.csv.bz2",
        "table.json",
        "table.local.parquet",
        "latest.nwb",
        "swapped.npy",
    ] {
        let bytes = folder.read(name);
        folder.write(name, &bytes[..bytes.len() / 2]);
        folder.fails(&format!("convert {name}"), name);
    }
}

#[test]
fn a_long_table_reads_alike_on_any_threads_and_its_errors_name_their_line() {
    let (folder, mut table, rows) = (Folder::new(), String::from("note,time,side\r\n"), 150_000);
    // Quotes, line ends and separators fall on the borders between the parts that are read apart.
    let notes = ["\"a,\r\n\"\"9,x\"\"\r\n\"", "5\" disk", "\"\"", ""];
    for row in 0..rows {
        write!(table, "{},{row},s{}\r\n", notes[row % 4], (rows - row) / 50_000).unwrap();
    }
    folder.write("t.csv", &table);
    let (events, said) = folder.convert("t.csv --mark side --threads 1");
    assert!(events.times().iter().copied().eq((0..rows).map(|row| row as f64)));
    assert!(
        events
            .marks()
            .unwrap()
            .iter()
            .copied()
            .eq((0..rows).map(|row| ((rows - row) / 50_000) as i32))
    );
    assert!(said.contains("37500 rows span several lines"), "{said}");
    assert!(folder.convert("t.csv --mark side --threads 5").0 == events);
    let line = table.lines().count() + 2;
    folder.write("t.csv", format!("{table}\r\n,soon,s0\r\n"));
    folder.fails("convert t.csv", &format!("line {line}, column 2 (\"time\"): \"soon\""));
    folder.write("t.csv", format!("{table}\r\n\"open,7,s0\r\n,8,s0\r\n"));
    folder.fails("convert t.csv", &format!("line {line}: a quote opens and is never closed"));
}

#[test]
fn memory_follows_the_events_that_are_kept() {
    let folder = Folder::new();
    // 200 MB pass through a pipe, under a cap on the heap of 64 MB.
    let rows = "awk 'BEGIN { print \"time,kind,note\"; for (i = 0; i < 2000000; i++) printf \"%d,%d,%090d\\n\", i, i % 1000, 0 }'";
    let read = "(ulimit -d 65536; cadlag inspect /dev/stdin --where kind=7 --threads 1)";
    let (summary, notes) = folder.shell(&format!("{rows} | {read}"));
    assert!(
        summary.contains("events     2000 ") && notes.contains("left out 1998000 rows"),
        "{summary}{notes}"
    );
}

#[test]
fn json_rows_lose_no_digit_and_easytpp_gets_a_stated_horizon() {
    let folder = Folder::new();
    let rows = [
        r#"{"t": 1700000000.000000001, "side": "b\u00fcy"}"#,
        r#"{"x": [1], "side": 7, "t": "1700000000.0000001"}"#,
    ];
    for text in [rows.join("\r\n\r\n"), format!("[{}]", rows.join(",\n"))] {
        folder.write("rows", text);
        let events = folder.convert("rows --mark side").0;
        assert_eq!(
            (events.times(), events.labels().unwrap().join(" ")),
            (&[0.0, 99e-9][..], "7 büy".into())
        );
    }
    folder.write("rows", format!("{}\n\n{{\"side\": null}}", rows[0]));
    folder.fails("convert rows", "line 3, column 1 (\"t\"): the time is empty");

    folder.write("rows", "{\"t\": NaN}");
    folder.fails("convert rows --time t", "line 1, expected value");

    let records = [
        r#"{"dim_process": 3, "time_since_start": [0.0, 0.5, 4.25], "type_event": [2, 0, 1]}"#,
        r#"{"time_since_start": [], "type_event": []}"#,
    ];
    for text in [records.join("\n"), format!("[{}]", records.join(", "))] {
        folder.write("dev.json", text);
        let (events, notes) = folder.convert("dev.json");
        assert_eq!(
            events,
            Events::new(&[0.0, 0.5, 4.25], Some(&[2, 0, 1]), &[0, 3, 3], 4.25).unwrap()
        );
        assert!(notes.contains("no horizon: assumed 4.25"), "{notes}");
    }
    let (events, notes) = folder.convert("dev.json --unit min --end 2");
    assert_eq!((events.times(), events.horizons()), (&[0.0, 30.0][..], &[120.0; 2][..]));
    assert!(notes.contains("left out 1 events after --end"), "{notes}");
}

#[test]
fn a_spike_sorting_has_its_rate_and_its_grades() {
    let folder = Folder::new();
    sorting(&folder);
    folder.fails("convert phy", "--rate");
    folder.write("phy/params.py", "dat_path = 'C:\\x.bin'\r\nsample_rate = 30000. # Hz\r\n");
    let events = folder.convert("phy --start 0 --end 2").0;
    assert_eq!(events.times(), [0.01, 0.02, 0.02, 1.0, 2.0]);
    assert_eq!(
        (events.marks().unwrap(), events.labels().unwrap().join(" ")),
        (&[2, 1, 0, 1, 2][..], "0 7 454".into())
    );
    let (good, notes) =
        folder.convert("phy --where group=good --no-mark --start 0 --rate 30000.070093457943");
    assert!(
        (good.times()[1] * 30_000.070_093_457_943 - 60_000.0).abs() < 1e-10
            && good.marks().is_none()
    );
    assert!(notes.contains("left out 3 rows"), "{notes}");
    folder.fails("bin phy --width 1 --out phy/spike_clusters.npy", "would replace the input");
    write_npy(folder.path("phy/spike_clusters.npy"), &array![1, 2]).unwrap();
    folder.fails("convert phy", "2 values for 5 times");
}

#[test]
fn a_suite2p_folder_is_a_series_of_its_cells_and_a_list_of_their_spikes() {
    let (folder, plane) = (Folder::new(), |name: &str| format!("suite2p/plane0/{name}.npy"));
    std::fs::create_dir_all(folder.path("suite2p/plane0")).unwrap();
    let [raw, neuropil] = [0.37, 0.11].map(|pace| {
        Array2::from_shape_fn((3, 200), |(cell, frame)| (pace * ((cell + 1) * frame) as f32).sin())
    });
    write_npy(folder.path(&plane("F")), &raw).unwrap();
    write_npy(folder.path(&plane("Fneu")), &neuropil).unwrap();
    write_npy(folder.path(&plane("iscell")), &array![[1.0, 0.0, 1.0], [0.9, 0.2, 0.8]].t())
        .unwrap();
    write_npy(
        folder.path("cells.npy"),
        &(raw - 0.7 * neuropil).select(ndarray::Axis(0), &[0, 2]).t(),
    )
    .unwrap();
    let notes =
        folder.run("train mutate suite2p --latents 2 --steps 5 --restarts 1 --out m.onnx").1;
    assert!(
        notes.contains("left out 1 of 3 regions") && notes.contains("0.7 times the neuropil"),
        "{notes}"
    );
    assert!(folder.run("encode m.onnx .").0 == folder.run("encode m.onnx cells.npy").0);

    folder.fails("convert suite2p --rate 10", "no spks.npy");
    let mut spikes = Array2::<f32>::zeros((3, 200));
    (spikes[[2, 5]], spikes[[1, 6]], spikes[[0, 7]], spikes[[0, 9]]) = (9.0, 9.0, 0.5, 9.0);
    write_npy(folder.path(&plane("spks")), &spikes).unwrap();
    let events = folder.convert("suite2p --rate 10 --start 0 --where amplitude>1").0;
    assert_eq!((events.times(), events.marks().unwrap()), (&[0.5, 0.9][..], &[1, 0][..]));
    assert_eq!(
        folder.convert("suite2p --rate 10 --all-cells").0.labels().unwrap(),
        ["0", "1", "2"]
    );
    std::fs::create_dir(folder.path("suite2p/plane1")).unwrap();
    folder.fails("convert suite2p --rate 10", "several planes");
}

#[test]
fn every_verb_reads_a_table_as_it_reads_the_event_file_made_from_it() {
    let (folder, options) =
        (Folder::new(), "--time ms --unit ms --mark side --where venue=A --window 10s");
    folder.run("simulate --baseline 1,0.5 --branching 0.2 --horizon 400 --count 1 --out one");
    let (one, mut table) = (folder.events("one"), String::from("venue,ms,side\n"));
    for (time, &mark) in one.times().iter().zip(one.marks().unwrap()) {
        writeln!(table, "A,{:.1},{}\nB,0,x", time * 1000.0, ["buy", "sell"][mark as usize])
            .unwrap();
    }
    folder.write("t.csv", table);
    folder.run(&format!("convert t.csv {options} --out e.jsonl"));
    folder.run("train sigtpp e.jsonl --steps 30 --out m.onnx");
    folder.run("sample m.onnx --count 39 --out drawn.csv");
    folder.run("fit hawkes e.jsonl --out fit.json");
    for verb in [
        "bin FILE --width 1 --out out.npy",
        "check fit.json FILE --json",
        "intensity fit.json FILE --at 1,2",
        "signature FILE",
        "forecast m.onnx FILE --span 1 --rolling --count 20",
        "evaluate FILE drawn.csv --train FILE --json",
        "fit hawkes FILE --valid FILE",
        "train sigtpp FILE --valid FILE --steps 30 --out out.onnx",
        "train mutate FILE --bin 0.5 --latents 2 --steps 9 --restarts 1 --out series.onnx",
        "encode series.onnx FILE",
        "train baseline pcl FILE --bin 0.5 --latents 2 --steps 9 --out out.npy",
    ] {
        let [direct, converted] = [("t.csv", options), ("e.jsonl", "")].map(|(file, options)| {
            let printed = folder.run(&format!("{} {options}", verb.replace("FILE", file))).0;
            let drawn =
                verb.contains("out.onnx").then(|| folder.run("sample out.onnx --count 5").0);
            (printed.replace(file, ""), std::fs::read(folder.path("out.npy")).unwrap(), drawn)
        });
        assert!(direct == converted, "{verb}");
    }
    let history = "--time ms --unit ms --mark side --where venue=A";
    folder.run(&format!("convert t.csv {history} --out whole.jsonl"));
    assert!(
        folder.run(&format!("simulate fit.json --history t.csv {history}")).0
            == folder.run("simulate fit.json --history whole.jsonl").0
    );
    write_npy(folder.path("times.npy"), &Array1::from(one.times().to_vec())).unwrap();
    assert_eq!(
        folder.run("signature times.npy --window 100 --start 0 --end 400").0,
        folder.run("signature one --window 100").0
    );
    folder.fails("fit hawkes e.jsonl --where side=buy", "holds whole sequences");
}
