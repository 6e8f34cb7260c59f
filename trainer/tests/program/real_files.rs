//! Public recordings, byte for byte as their makers gave them, with the counts of their README.
//!
//! They are no part of the project. `CADLAG_TEST_DATA` names their folder.

use std::path::PathBuf;

use cadlag::Events;

use crate::support::{Folder, commands};

/// A scratch folder in which the data are `data`.
fn with_data() -> Option<Folder> {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data");
    let data = PathBuf::from(std::env::var_os("CADLAG_TEST_DATA").unwrap_or(usual.into()));
    let Ok(data) = data.join("raw").canonicalize() else {
        eprintln!("skipped: {} is missing", data.display());
        return None;
    };
    let folder = Folder::new();
    std::os::unix::fs::symlink(data.parent().unwrap(), folder.path("data")).unwrap();
    Some(folder)
}

/// The events, their distinct times, and the marks.
fn counts(events: &Events) -> [usize; 3] {
    let times = events.times();
    [times.len(), times.chunk_by(|a, b| a == b).count(), events.distinct_marks().len()]
}

#[test]
fn every_event_file_gives_its_counts_also_as_windows_saves_it() {
    let Some(folder) = with_data() else { return };
    for (name, options, expected) in [
        (
            "markets/AAPL_2012-06-21_34200000_37800000_message_50.csv",
            "--mark 2",
            [91_997, 81_676, 5],
        ),
        ("markets/binance_btcusdt_trades.csv", "--mark side", [9999, 5648, 2]),
        ("markets/arl_mbo.csv", "--mark action", [5886, 4314, 5]),
        ("markets/mtgox_trades.csv", "--mark d.type_str", [5000, 2303, 2]),
        ("quakes/usgs_all_month.csv", "", [11_413, 11_412, 1]),
        ("spikes/songbird_spikes.txt", "--time 2 --mark 1", [3336, 638, 74]),
        ("spikes/grasshopper_spike_times1.txt", "--unit us", [929, 929, 1]),
        ("spikes/neuropixels", "--rate 30000", [379_321, 355_223, 404]),
    ] {
        let path = format!("data/raw/{name}");
        let events = folder.convert(&format!("{path} {options}")).0;
        assert_eq!(counts(&events), expected, "{name}");
        folder.shell(&commands(&folder, &path)[0]);
        assert_eq!(counts(&folder.events("events.jsonl"))[..2], expected[..2], "{name}");
        let Ok(text) = std::fs::read_to_string(folder.path(&path)) else { continue };
        let lines = text.trim_start_matches('\u{feff}').lines();
        let windows =
            format!("\u{feff}{}", String::from_iter(lines.map(|line| format!("{line}\r\n"))));
        for bytes in
            [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()]
        {
            folder.write("saved.txt", bytes);
            assert!(folder.convert(&format!("saved.txt {options}")).0 == events, "{name}");
        }
    }
    for (source, words) in [
        ("raw/markets/binance_btcusdt_trades.csv --mark side", "buy (5267), sell (4732)"),
        ("raw/markets/arl_mbo.csv --mark action", "R (1)"),
        ("raw/quakes/usgs_all_month.csv --where type=earthquake", "left out 149 rows"),
        ("raw/quakes/usgs_all_month.csv --where mag>-9", "left out 1 rows with no number"),
        ("raw/spikes/neuropixels --rate 30000 --where group=good", "marks      140:"),
        ("raw/spikes/neuropixels --rate 30000 --ties merge", "merged 91 events"),
        ("paper/easytpp_layout/taxi_dev.json", "200 sequences, 7404 events"),
    ] {
        let notes = folder.convert(&format!("data/{source}")).1;
        assert!(notes.contains(words), "{source}: {notes}");
    }
}

#[test]
fn every_series_has_its_shape() {
    let Some(folder) = with_data() else { return };
    for (name, leading, channels) in [
        ("netsim/sim3.npy", &[50, 200][..], 15),
        ("netsim/sim6.csv", &[1200], 10),
        ("dream3/ecoli1.npy", &[46, 21], 100),
        ("suite2p", &[864], 21),
        ("suite2p/F.npy", &[864], 23),
        ("bla_events.csv", &[17_987], 39),
        ("fmri_timeseries.csv", &[250], 31),
    ] {
        let command = &commands(&folder, &format!("data/series/{name}"))[0];
        let summary =
            folder.shell(&format!("{command} --latents 2 --steps 5 --restarts 1 --json")).0;
        assert!(summary.contains(&format!("\"channels\":{channels},")), "{name}: {summary}");
        folder.shell(
            &command
                .replace("train mutate", "encode model.onnx")
                .replace("--out model.onnx", "--out z.npy"),
        );
        let latents: ndarray::ArrayD<f32> = ndarray_npy::read_npy(folder.path("z.npy")).unwrap();
        assert_eq!(latents.shape(), [leading, &[2]].concat(), "{name}");
    }
}
