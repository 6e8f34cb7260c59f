//! `cadlag inspect`, and the commands that it prints.

use ndarray::Array2;
use ndarray_npy::write_npy;

use crate::support::{Folder, commands, sorting};

#[test]
fn the_printed_command_reads_the_file_and_runs_nothing_else() {
    let folder = Folder::new();
    for (name, text) in [
        ("plain.csv", "price,time,side\n9.5,10,buy\n9.1,11,sell\n9.3,12,buy\n"),
        ("-$(touch hit) it's.csv", "Trade time;b `touch hit`, $x\n10,5;buy\n11,5;sell\n12,5;buy\n"),
        (
            "control.csv",
            "when,\"a\u{1b}[2J\ntouch hit\"\n2024-01-01 09:30:01,x\n2024-01-01 09:30:02,y\n2024-01-01 09:30:03,x\n",
        ),
        ("bare.txt", "1.0\t0.5\n2.0\t1.5\n1.0\t2.5\n"),
        (
            "american.csv",
            "Date,Type\n4/20/2013 1:11:04 PM,x\n4/20/2013 1:11:05 PM,y\n4/20/2013 1:11:06 PM,x\n",
        ),
        (
            "rows.jsonl",
            "{\"ts\":1,\"action\":\"A\"}\n{\"ts\":2,\"action\":\"C\"}\n{\"ts\":3,\"action\":\"A\"}\n",
        ),
    ] {
        folder.write(name, text);
        let [command] = &commands(&folder, name)[..] else { panic!("{name}") };
        folder.shell(command);
        let events = folder.events("events.jsonl");
        assert_eq!(
            (events.times(), events.marks()),
            (&[0.0, 1.0, 2.0][..], Some(&[0, 1, 0][..])),
            "{command}"
        );
        assert!(!folder.path("hit").exists() && !command.contains(char::is_control), "{command}");
    }
    let shown = folder.run("inspect plain.csv").0;
    assert!(shown.contains(r#"column 3 ("side"): ["buy", "sell", "buy"]"#), "{shown}");
    assert!(folder.run("inspect plain.csv --mark side").0.contains("2: buy (2), sell (1)"));
    assert!(folder.run("inspect events.jsonl").0.contains("2: A (2), C (1)"));

    sorting(&folder);
    assert_eq!(commands(&folder, "phy"), ["cadlag convert phy --rate 30000 --out events.jsonl"]);
    write_npy(
        folder.path("turned.npy"),
        &Array2::from_shape_fn((5, 300), |(a, b)| ((a + 1) as f64 * b as f64 / 50.0).sin()),
    )
    .unwrap();
    assert_eq!(
        commands(&folder, "turned.npy"),
        ["cadlag train mutate turned.npy --channels-first --out model.onnx"]
    );
}

#[test]
fn an_ambiguous_file_gets_a_command_for_each_meaning() {
    let folder = Folder::new();
    for (text, expected) in [
        ("time\n01/02/2024\n01/03/2024\n", [29.0 * 86_400.0, 86_400.0]),
        ("time;x\n1,000;a\n3,000;a\n", [2000.0, 2.0]),
    ] {
        folder.write("t.csv", text);
        assert!(folder.run("inspect t.csv").0.contains("ambiguous"));
        let horizons = commands(&folder, "t.csv").into_iter().map(|command| {
            folder.shell(&command);
            folder.events("events.jsonl").horizons()[0]
        });
        assert_eq!(Vec::from_iter(horizons), expected);
    }
}
