//! Samples as tables.

use cadlag::Events;

use crate::support::Folder;

const LABELS: [&str; 6] = ["'=quoted", "+cmd|' /C calc'!A0", "-1", "=1+1", "@sum", "a,\"b\""];

/// A fit and a model of a table in milliseconds, whose labels a spreadsheet would run.
fn trained() -> Folder {
    let folder = Folder::new();
    let rows = (0..3000).map(|row: usize| {
        format!(
            "{},\"{}\"\n",
            row * 700 + row * row % 691,
            LABELS[row * row / 7 % 6].replace('"', "\"\"")
        )
    });
    folder.write("t.csv", format!("time,kind\n{}", String::from_iter(rows)));
    folder.run("fit hawkes t.csv --unit ms --mark kind --out fit.json");
    folder.run("train sigtpp t.csv --unit ms --mark kind --window 1100ms --steps 30 --out m.onnx");
    folder
}

fn assert_alike(found: &Events, expected: &Events) {
    assert_eq!(
        (found.offsets(), found.horizons(), found.unit()),
        (expected.offsets(), expected.horizons(), expected.unit())
    );
    assert_eq!((found.marks(), found.labels()), (expected.marks(), expected.labels()));
    assert!(found.times().iter().zip(expected.times()).all(|(a, b)| (a - b).abs() < 1e-14));
}

#[test]
fn samples_come_back_in_the_tables_labels_and_unit_and_read_back_whole() {
    let folder = trained();
    for verb in ["sample m.onnx", "simulate fit.json --horizon 1.1"] {
        folder.run(&format!("{verb} --out drawn.jsonl"));
        let drawn = folder.events("drawn.jsonl");
        assert!(
            drawn.lengths().any(|len| len == 0) && drawn.labels().unwrap().len() == LABELS.len()
        );
        for name in ["drawn.csv", "drawn.tsv", "drawn.parquet"] {
            folder.run(&format!("{verb} --threads 1 --out {name}"));
            assert_alike(&folder.convert(name).0, &drawn);
            let alone = folder.read(name);
            folder.run(&format!("{verb} --threads 3 --out {name}"));
            assert!(folder.read(name) == alone, "{name}");
        }
        let text = String::from_utf8(folder.read("drawn.csv")).unwrap();
        assert!(
            text.starts_with("sequence,time,label,horizon,unit\n0,")
                && text.ends_with(",1100.0,ms\n")
        );
        assert!(
            [",=", ",@", ",+"].iter().all(|start| !text.contains(start)) && text.contains(",-1,")
        );
        let later = folder.run(&format!("{verb} --first 999 --count 1 --format csv")).0;
        assert!(text.ends_with(later.split_once('\n').unwrap().1));
        assert!(
            folder
                .run(&format!("{verb} --count 1 --format csv --out-unit us"))
                .0
                .ends_with(",1100000.0,us\n")
        );
    }
    folder.run("simulate h3 --count 50 --out h3.csv");
    folder.run("simulate h3 --count 50 --out h3.jsonl");
    assert_alike(&folder.convert("h3.csv").0, &folder.events("h3.jsonl"));
    folder.write("saved.csv", ",sequence,time,mark,horizon,note\n0,0,,,5.0,x\n1,1,2.5,3.0,5.0,y\n");
    assert_alike(
        &folder.convert("saved.csv").0,
        &Events::new(&[2.5], Some(&[3]), &[0, 0, 1], 5.0).unwrap(),
    );
    folder.fails("simulate h3 --out-unit ms", "no known unit");
    folder.fails("simulate h3 --out h3.csv.gz", "pipe it through gzip");
}

#[test]
#[ignore = "needs Python with pandas and PyArrow; `cargo xtask test` runs it"]
fn pandas_reads_the_tables_of_samples() {
    let folder = trained();
    for ending in ["jsonl", "csv", "parquet"] {
        folder.run(&format!("sample m.onnx --out drawn.{ending}"));
    }
    let script = r#"
import json, numpy as np, pandas as pd
lines = [json.loads(line) for line in open("drawn.jsonl")]
events = [(at, time, own["labels"][mark]) for at, own in enumerate(lines) for time, mark in zip(own["times"], own["marks"])]
sequences, times, labels = map(list, zip(*events))
for table in [pd.read_parquet("drawn.parquet"), pd.read_csv("drawn.csv").replace(r"^'", "", regex=True)]:
    full = table.dropna()
    assert list(full.sequence) == sequences and list(full.label) == labels
    assert np.allclose(full.time, np.array(times) * 1000, rtol=1e-12)
    print(table.sequence.nunique())
"#;
    assert_eq!(folder.python(&["-c", script]), "1000\n1000\n");
}
