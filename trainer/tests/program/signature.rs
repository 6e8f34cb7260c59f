use ndarray::{Array2, ShapeBuilder, array};
use ndarray_npy::{read_npy, write_npy};

use crate::support::Folder;

#[test]
fn an_event_file_gives_named_columns() {
    let folder = Folder::new();
    folder.write("e.jsonl", "{\"times\":[1],\"horizon\":4}\n{\"times\":[],\"horizon\":2}\n");
    let table = |options: &str| folder.run(&format!("signature e.jsonl {options}")).0;
    assert_eq!(
        table("--depth 2"),
        "S(t),S(gap),S(t t),S(t gap),S(gap t),S(gap gap)\n4.0,3.0,8.0,5.5,6.5,4.5\n2.0,2.0,2.0,2.0,2.0,2.0\n"
    );
    assert_eq!(table("--depth 1 --expected --anchor closed"), "S(t),S(gap)\n3.0,0.0\n2.0,0.0\n");
    assert!(table("--log").starts_with("t,gap,[t gap],[t [t gap]],[[t gap] gap]\n4.0,3.0,-0.5,"));
    assert!(
        table("--log words --depth 1 --lead-lag --add-time")
            .starts_with("log(t_lag),log(gap_lag),log(t_lead),log(gap_lead),log(time)\n")
    );
    assert_eq!(table("--prefixes").lines().count(), 1 + 3 + 2);
}

#[test]
fn npy_paths_of_any_type_and_order_give_the_same_signature() {
    let folder = Folder::new();
    let expected = array![[1.0, 1.0, 0.5, 1.0, 0.0, 0.5]];
    write_npy(folder.path("c.npy"), &array![[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]]).unwrap();
    write_npy(
        folder.path("f.npy"),
        &Array2::from_shape_vec((3, 2).f(), vec![0i32, 1, 1, 0, 0, 1]).unwrap(),
    )
    .unwrap();
    write_npy(folder.path("single.npy"), &array![[0f32, 0.0], [1.0, 0.0], [1.0, 1.0]]).unwrap();
    for name in ["c", "f"] {
        folder.run(&format!("signature {name}.npy --depth 2 --out s.npy"));
        assert_eq!(read_npy::<_, Array2<f64>>(folder.path("s.npy")).unwrap(), expected);
    }
    folder.run("signature single.npy --depth 2 --out s.npy");
    assert_eq!(read_npy::<_, Array2<f32>>(folder.path("s.npy")).unwrap().mapv(f64::from), expected);
}

#[test]
fn bad_paths_are_refused_with_their_cause() {
    let folder = Folder::new();
    write_npy(folder.path("nan.npy"), &array![[0.0, 0.0], [1.0, f64::NAN]]).unwrap();
    write_npy(folder.path("huge.npy"), &array![[0f32, 0.0], [1e30, 1.0]]).unwrap();
    write_npy(folder.path("flags.npy"), &array![true]).unwrap();
    folder.write("cut.npy", &folder.read("nan.npy")[..140]);
    folder.fails("signature nan.npy", "points[1][1] is NaN");
    folder.fails("signature huge.npy", "overflows");
    folder.fails("signature huge.npy --depth 30", "past the limit");
    folder.fails("signature flags.npy", "float64, float32 or integers");
    folder.fails("signature cut.npy", "cut.npy");
    folder.fails("signature huge.npy --out s.xlsx", ".npy or .csv");
}
