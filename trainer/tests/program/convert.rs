use crate::support::{Folder, convert};

const CLEAN: &str = "time,side\n10.5,buy\n11.25,sell\n12.5,buy\n";

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let expected = convert(CLEAN, "--mark side").0;
    assert_eq!((expected.times(), expected.marks()), (&[0.0, 0.75, 2.0][..], Some(&[0, 1, 0][..])));
    let utf16: Vec<u8> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(convert(utf16, "--mark side").0, expected);
    for table in [
        "\u{feff}time,side\r\n10.5,buy\r\n11.25,sell\r\n12.5,buy\r\n\r\n,\r\n",
        "time\tside\n10.5\tbuy\n11.25\tsell\n12.5\tbuy",
        "sep=;\nTime;Side\n10,5;buy\n11,25;sell\n12,5;buy\n",
        "Trades,\nExported,2024-01-01\n,\n time , side \n\"10.5\",\"buy\"\n11.25 , sell\n1.25e1,buy\n",
        "# a note, with commas, in it\ntime,side\n10.5,buy\n# more\ntime,side\n11.25,sell\n12.5,buy\n",
        "side,time,place\nbuy,12.5,\"Anza, CA\"\nsell,11.25,\nbuy,10.5,x\n",
        "time   side\n 10.5   buy\n11.25  sell\n 12.5   buy\n",
    ] {
        assert_eq!(convert(table, "--mark side").0, expected, "{table:?}");
    }
    assert_eq!(convert("\u{feff}10.5,buy\n11.25,sell\n12.5,buy\n", "--mark 2").0, expected);
    assert_eq!(convert("Trades,\n10.5,buy\n11.25,sell\n12.5,buy\n", "--mark 2").0, expected);
    assert_eq!(
        convert("0,1\n10.5,buy\n11.25,sell\n12.5,buy\n", "--header --time 0 --mark 1").0,
        expected
    );
}

#[test]
fn windows_are_half_open_and_every_event_is_accounted_for() {
    let (events, notes) = convert("0.1\n0.3\n0.4\n0.2\n0.75\n0.8\n0.85\n", "--window 100ms");
    assert_eq!(events.lengths().collect::<Vec<_>>(), [1, 1, 1, 1, 0, 0, 1]);
    assert_eq!(events.times(), [0.0, 0.0, 0.0, 0.0, 0.05]);
    assert!(
        notes.contains("left out 2 events in a last, partial window")
            && notes.contains("sorted by time"),
        "{notes}"
    );
    let (events, notes) = convert("1\n2\n3\n9\n", "--window 2 --start 2 --end 6");
    assert_eq!(events.offsets(), [0, 2, 2]);
    assert!(
        notes.contains("1 events before --start") && notes.contains("1 events after --end"),
        "{notes}"
    );
}

#[test]
fn epochs_and_dates_lose_no_digit() {
    for (table, options, expected) in [
        ("1700000000000000001\n1700000000000000100\n", "", 99e-9),
        ("1700000000000001\n1700000000000100\n", "", 99e-6),
        ("1700000000001\n1700000000100\n", "", 0.099),
        ("1700000000.000000001\n1700000000.0000001\n", "", 99e-9),
        ("1\n100\n", "--unit ms", 0.099),
        ("2025-07-17T07:05:09.000000001Z\n2025-07-17T09:05:09.0000001+02:00\n", "", 99e-9),
        ("2013-04-20 23:59:59\n2013-04-21 00:00:01\n", "", 2.0),
        ("2013/04/20 23:59:59\n2013/04/21 00:00:01\n", "", 2.0),
        ("09:30:00.25\n09:31:00\n", "", 59.75),
        ("01/02/2024 10:00\n02/02/2024 10:00\n", "--date-format %d/%m/%Y~%H:%M", 86_400.0),
        ("t;x\n1,000;a\n1,250.5;b\n", "--decimal point", 250.5),
    ] {
        assert_eq!(convert(table, options).0.times(), [0.0, expected], "{table}");
    }
    assert_eq!(
        convert("1700000000000000001\n1700000000000000100\n", "").0.sequence(0).origin,
        Some(1_700_000_000_000_000_001)
    );
}

#[test]
fn labels_are_the_users_own_and_sequences_follow_their_column() {
    let table = "trial,unit,t\nb,10.0,0.5\na,-1,0.25\nb,2,0.25\na,10,1\n";
    let events = convert(table, "--mark unit --sequence trial --start 0 --end 2").0;
    assert_eq!(events.labels().unwrap(), ["-1", "2", "10"]);
    assert_eq!(
        (events.times(), events.marks().unwrap()),
        (&[0.25, 0.5, 0.25, 1.0][..], &[1, 2, 0, 2][..])
    );
    assert_eq!(events.horizons(), [2.0, 2.0]);
}

#[test]
fn a_bad_or_ambiguous_table_is_refused_with_its_cause_and_the_old_output_stays() {
    let folder = Folder::new();
    folder.write("e.jsonl", "old");
    for (table, options, cause) in [
        (CLEAN, "--time stamp", r#"no column "stamp": the columns are "time", "side""#),
        (CLEAN, "--mark 3", "no column \"3\""),
        (CLEAN, "--window 1h", "less than one window"),
        (CLEAN, "--window 1ns", "past the limit"),
        (CLEAN, "--window 5parsecs", "units"),
        ("time\n1\nnan\n", "", "line 3, column 1 (\"time\"): \"nan\" is not a finite time"),
        ("nan,1\n1.5,1\n2.5,1\n", "", "line 1"),
        ("time,x\n1,a\n,b\n", "", "line 3"),
        ("time,x\n1,a\n2,a,b\n3,a\n", "", "line 3 has 3 fields"),
        ("time;x\n1,234;a\n2,345;b\n", "", "--decimal"),
        ("time\n01/02/2024\n", "", "--date-format"),
        ("time\n1.58233E+15\n1.58233E+15\n", "", "lost its last digits"),
        ("time\n0\n1700000000000\n", "", "only some"),
        ("time\n2024-01-01T00:00:00Z\n2024-01-01T01:00:00\n", "", "without a zone"),
        ("1\t0.5\n2\t0.7\n", "", "--time"),
        (CLEAN, "--where side=hold", "no event is left: left out 3 rows that fail"),
        (CLEAN, "--where side>1", "line 2, column 2 (\"side\"): \"buy\" is not a number"),
        (CLEAN, "--where side", "one of = !="),
        (CLEAN, "--zone Mars/Olympus", "such as Europe/Paris"),
        ("time\n2024-11-03 01:30\n", "--zone America/New_York", "comes twice or never"),
        ("time\n2024-11-03 01:30\n", "--start 01:00", "--hours"),
        ("time,x\n1,a\n2,\n", "--mark x", "line 3, column 2 (\"x\"): the label is empty"),
        ("time\n", "", "no rows"),
        ("", "", "no rows"),
    ] {
        folder.write("t.csv", table);
        folder.fails(&format!("convert t.csv {options} --out e.jsonl"), cause);
    }
    folder.fails("convert t.csv --out ./t.csv", "would replace the input");
    assert_eq!(folder.read("e.jsonl"), b"old");
}

#[test]
fn several_columns_make_one_label_and_filters_count_what_they_leave_out() {
    let table = "t;type;side;mag\n1;4;a|b;2,5\n2;10.0;c;\n3;4;c;-1\n4;5;c;7\n5;4|a;b;2,50\n";
    let events = convert(table, "--mark type,side").0;
    assert_eq!(events.labels().unwrap(), ["4|a\\|b", "4|c", "5|c", "10|c", "4\\|a|b"]);
    assert_eq!(convert(table, "--mark 2 --mark 3").0, events);
    for (conditions, times, words) in [
        ("type=4,10", &[1.0, 2.0, 3.0][..], "left out 2 rows that fail"),
        ("side!=c", &[1.0, 5.0], "left out 3 rows"),
        ("mag>=2.5", &[1.0, 4.0, 5.0], "left out 1 rows with no number"),
        ("mag>2.5", &[4.0], "left out 3 rows"),
        ("mag==2.5", &[1.0, 5.0], "left out 3 rows"),
        ("mag!= --where mag<0", &[3.0], "left out 1 rows that fail --where \"mag!=\""),
    ] {
        let (events, notes) = convert(table, &format!("--start 0 --where {conditions}"));
        assert!(events.times() == times && notes.contains(words), "{conditions}: {notes}");
    }
    let notes = convert(table, "--start 0 --sequence side --where mag<3").1;
    assert!(notes.contains("3 sequences, 3 events"), "{notes}");
    let notes = convert(table, "--start 0 --sequence side --where mag<0").1;
    assert!(notes.contains("left out 2 sequences"), "{notes}");
}

#[test]
fn days_follow_their_zone_across_a_change_of_the_clocks() {
    // New York goes from UTC-5 to UTC-4 on Sunday 10 March.
    let zoned =
        "2024-03-08T14:30:00Z\n2024-03-08T21:00:00Z\n2024-03-11T13:30:01Z\n2024-03-12T03:00:00Z\n";
    let local = "2024-03-08 09:30\n2024-03-08 16:00\n2024-03-11 09:30:01\n2024-03-11 23:00\n";
    for table in [zoned, local] {
        let days = |options: &str| convert(table, &format!("--zone America/New_York {options}"));
        let (whole, notes) = days("--by-day");
        assert_eq!(whole.offsets(), [0, 2, 2, 2, 4]);
        assert_eq!(whole.horizons(), [24.0, 24.0, 23.0, 24.0].map(|hours| hours * 3600.0));
        assert!(whole.times()[3] == 23.0 * 3600.0 && notes.contains("differ in length"), "{notes}");
        let (open, notes) = days("--hours 9:30-16:00 --skip-empty");
        assert_eq!((open.times(), open.horizons()), (&[0.0, 1.0][..], &[23_400.0; 2][..]));
        assert!(
            notes.contains("left out 2 events outside") && notes.contains("left out 2 empty"),
            "{notes}"
        );
        assert_eq!(days("--hours 9:30-16:00 --window 1h").0.count(), 4 * 6);
        assert_eq!(
            days("--hours 22:00-10:00 --skip-empty").0.times(),
            [41_400.0, 41_401.0, 3600.0]
        );
        assert_eq!(days("--by-day --start 2024-03-08T12:00").0.offsets(), [0, 0, 0, 2]);
    }
}

#[test]
fn intervals_from_a_file_become_sequences() {
    let folder = Folder::new();
    folder.write("t.csv", "100\n250\n300\n900\n");
    folder.write("trials.csv", "trial,stop,start\nb,400,200\na,300,100\nc,700,600\n");
    let (events, notes) = folder.convert("t.csv --unit ms --between trials.csv");
    assert_eq!(
        (events.times(), events.horizons()),
        (&[0.05, 0.1, 0.0, 0.15][..], &[0.2, 0.2, 0.1][..])
    );
    assert!(
        notes.contains("left out 1 events outside") && notes.contains("repeated 1 events"),
        "{notes}"
    );
    folder.write("onsets.txt", "100\n850\n");
    assert_eq!(
        folder.convert("t.csv --unit ms --between onsets.txt --length 0.1s").0.times(),
        [0.0, 0.05]
    );
    folder.fails("convert t.csv --between onsets.txt", "--length");
    folder.fails("convert t.csv --between trials.csv --out trials.csv", "would replace the input");
}
