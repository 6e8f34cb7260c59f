use std::path::Path;

use cadlag::Events;
use cadlag::events::{Anchor, Paths};
use rand::RngExt;

use crate::support::*;

fn read(text: &str) -> cadlag::Result<Events> {
    Events::read(text.as_bytes(), Path::new("f.jsonl"))
}

fn invert(vertices: &[[f64; 2]]) -> cadlag::Result<Events> {
    Events::from_embedding(Paths::new(vertices.as_flattened(), 2, &[0, vertices.len()])?)
}

#[test]
fn the_embedding_matches_the_golden_file_and_has_an_inverse() {
    for case in list(&golden("metrics")["cases"]) {
        let rows: Vec<_> = list(&case["real"]).iter().map(numbers).collect();
        let real = events(&rows, case["horizon"].as_f64().unwrap());
        let (points, offsets) = real.embed(Anchor::Residual).unwrap();
        assert_eq!(points, numbers(&case["embedding"]["real"]));
        assert_eq!(
            Events::from_embedding(Paths::new(&points, 2, &offsets).unwrap()).unwrap(),
            real
        );
    }
}

#[test]
fn the_inverse_is_exact_with_ties_tiny_gaps_and_events_at_both_ends() {
    let mut random = cadlag::random::stream(0, 0);
    for _ in 0..500 {
        let mut time = 0.0;
        let gaps = (0..random.random_range(0..30)).map(|_| {
            random.random::<f64>() * [0.0, 1e-13, 1e-7, 1.0, 1e3][random.random_range(0..5)]
        });
        let times: Vec<f64> = gaps
            .map(|gap| {
                time += gap;
                time
            })
            .collect();
        let sequence =
            events(&[times], if time > 0.0 && random.random() { time } else { time + 1.0 });
        let (points, _) = sequence.embed(Anchor::Residual).unwrap();
        assert_eq!(invert(points.as_chunks().0).unwrap(), sequence);
    }
}

#[test]
fn the_inverse_reads_the_path_and_not_its_vertices() {
    let without_collinear = [[0.0, 0.0], [1.0, 1.0], [5.0, 1.0]];
    assert_eq!(invert(&without_collinear).unwrap().times(), [1.0, 2.0, 3.0, 4.0]);
    let with_midpoints = [[0.0, 0.0], [0.5, 0.5], [1.0, 1.0], [2.0, 1.5], [3.0, 2.0], [10.0, 7.0]];
    assert_eq!(invert(&with_midpoints).unwrap().times(), [1.0, 3.0]);
    assert_fails(invert(&[[0.0, 0.0], [1.0, 1.0], [2.0, 9.0], [3.0, 2.0], [10.0, 7.0]]), "(2, 9)");
    assert_fails(invert(&[[0.0, 0.0], [1.0, 3.0]]), "no sequence");
    assert_fails(invert(&[]), "starts at (0, 0)");
}

#[test]
fn a_file_survives_a_round_trip() {
    let text = concat!(
        r#"{"times":[0.0,0.30000000000000004,10.0],"marks":[1,0,1],"horizon":10.0,"labels":["a","b"],"unit":"s","origin_ns":1700000000000000001}"#,
        "\n",
        r#"{"times":[],"marks":[],"horizon":3.0,"labels":["a","b"],"unit":"s"}"#,
        "\n",
    );
    let mut written = Vec::new();
    read(text).unwrap().write(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), text);
}

#[test]
fn joined_files_are_matched_by_label() {
    let joined = read(concat!(
        r#"{"times":[1,2],"marks":[0,1],"horizon":5,"labels":["buy","sell"]}"#,
        "\r\n\n",
        r#"{"times":[],"horizon":5}"#,
        "\n\u{feff}",
        r#"{"times":[1,2],"marks":[0.0,1.0],"horizon":5,"labels":["sell","cancel"]}"#,
    ))
    .unwrap();
    assert_eq!(joined.labels().unwrap(), ["buy", "sell", "cancel"]);
    assert_eq!(joined.marks().unwrap(), [0, 1, 1, 2]);
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    for (line, cause) in [
        (r#"{"times":[2,1],"horizon":5}"#, "not sorted"),
        (r#"{"times":[10.5],"horizon":10}"#, "outside the window"),
        (r#"{"times":[1]}"#, "horizon"),
        (r#"{"times":[1],"marks":[0,1],"horizon":5}"#, "2 marks for 1 times"),
        (r#"{"times":[1],"marks":[0],"horizon":5}"#, "others have none"),
        (r#"{"times":[1],"horizon":5,"unit":"ms"}"#, "earlier lines have s"),
        (r#"{"times":[1,"#, "EOF"),
    ] {
        let text = format!("{{\"times\":[1],\"horizon\":5,\"unit\":\"s\"}}\n{line}");
        assert_fails(read(&text), "f.jsonl, line 2");
        assert_fails(read(&text), cause);
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    std::fs::write(&path, "old").unwrap();
    let failure = cadlag::output::replace(&path, |file| {
        file.write_all(&[b'x'; 1 << 20]).unwrap();
        Err(cadlag::Error::Cancelled)
    });
    assert_fails(failure, "cancelled");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn rows_are_sorted_by_sequence_and_time_and_ties_keep_their_order() {
    let sequence = |row: i32| [0, 1, 1, 1][row as usize % 4] + 2 * i32::from(row % 9000 == 0);
    let time = |row: i32| f64::from(row * 7919 % 1009);
    let mut marks = Vec::from_iter(0..100_000);
    let (times, sequences) =
        marks.iter().map(|&row| (time(row), sequence(row))).collect::<(Vec<_>, Vec<_>)>();
    let rows = cadlag::events::Rows {
        times: &times,
        marks: Some(&marks),
        sequences: Some(&sequences),
        base: 0,
    };
    let found = Events::from_rows(rows, &[1009.0; 3]).unwrap();
    marks.sort_by_key(|&row| (sequence(row), time(row) as i32));
    assert_eq!(found.marks().unwrap(), marks);
    assert!(found.times().iter().copied().eq(marks.into_iter().map(time)));
}
