use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cadlag::Events;
use cadlag::model::Backend;
use ndarray::{Array2, ShapeBuilder, array};
use ndarray_npy::write_npy;
use serde_json::Value;

/// A scratch folder to run the program in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn events(&self, name: &str) -> Events {
        Events::load(&self.path(name)).unwrap()
    }

    /// The arguments are split at spaces; `~` stands for a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cadlag"));
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace().map(|word| word.replace('~', " ")));
        command
    }

    /// Standard output and standard error of a run that must succeed.
    #[track_caller]
    pub fn run(&self, arguments: &str) -> (String, String) {
        succeed(&mut self.command(arguments))
    }

    /// The events that `convert` makes of a file and its options, and what it says.
    #[track_caller]
    pub fn convert(&self, source: &str) -> (Events, String) {
        let notes = self.run(&format!("convert {source} --out converted.jsonl")).1;
        (self.events("converted.jsonl"), notes)
    }

    /// Runs a line of Bash that must succeed, with the program on its path.
    #[track_caller]
    pub fn shell(&self, line: &str) -> (String, String) {
        let own = Path::new(env!("CARGO_BIN_EXE_cadlag")).with_file_name("");
        let path = format!("{}:{}", own.display(), std::env::var("PATH").unwrap());
        succeed(
            Command::new("bash").current_dir(self.0.path()).env("PATH", path).args(["-c", line]),
        )
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).0).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, arguments: &str, words: &str) {
        fail(&mut self.command(arguments), words);
    }

    /// Runs the Python of the test environment.
    #[track_caller]
    pub fn python(&self, arguments: &[&str]) -> String {
        let python = std::env::var("CADLAG_TEST_PYTHON").expect("`cargo xtask test` sets this");
        succeed(
            Command::new(python)
                .current_dir(self.0.path())
                .env("ORT_DISABLE_TELEMETRY", "1")
                .args(arguments),
        )
        .0
    }
}

fn texts(output: Output) -> (String, String) {
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[track_caller]
pub fn succeed(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", texts(output).1);
    texts(output)
}

#[track_caller]
pub fn fail(command: &mut Command, words: &str) {
    let output = command.output().unwrap();
    let (code, (_, message)) = (output.status.code(), texts(output));
    assert!(
        matches!(code, Some(1 | 2)) && message.contains(words),
        "{command:?}: {code:?}, {message}"
    );
}

/// The back end that is compared with the native one. `scripts/gpu.sh` makes it CUDA.
pub fn runtime_backend() -> Backend {
    if std::env::var_os("CADLAG_TEST_CUDA").is_some() {
        Backend::OnnxCuda
    } else {
        Backend::OnnxCpu
    }
}

/// The events that `convert` makes of a table, and what it says.
#[track_caller]
pub fn convert(table: impl AsRef<[u8]>, options: &str) -> (Events, String) {
    let folder = Folder::new();
    folder.write("t.csv", table);
    folder.convert(&format!("t.csv {options}"))
}

/// The commands that `inspect` prints for a file.
pub fn commands(folder: &Folder, name: &str) -> Vec<String> {
    let text = succeed(folder.command("inspect --").arg(name)).0;
    text.lines()
        .filter(|line| line.starts_with("  cadlag "))
        .map(|line| line.trim().into())
        .collect()
}

/// A folder of Phy with five spikes of the clusters 0, 7 and 454.
pub fn sorting(folder: &Folder) {
    std::fs::create_dir(folder.path("phy")).unwrap();
    let times = Array2::from_shape_vec((5, 1).f(), vec![300u64, 600, 600, 30_000, 60_000]).unwrap();
    write_npy(folder.path("phy/spike_times.npy"), &times).unwrap();
    write_npy(folder.path("phy/spike_clusters.npy"), &array![454, 7, 0, 7, 454]).unwrap();
    folder.write(
        "phy/cluster_group.tsv",
        "cluster_id\tgroup\r\n454\tgood\r\n7\tnoise\r\n9\tgood\r\n",
    );
}

/// The document that a headless browser makes of a page, after it has taken a screenshot.
pub fn open_in_browser(folder: &Folder, page: &str) -> String {
    let mut browser =
        Command::new(std::env::var("CADLAG_TEST_BROWSER").expect("`cargo xtask test` sets this"));
    let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                 --disable-component-update --disable-sync --window-size=1120,1400 --dump-dom";
    let is_root = std::fs::metadata(folder.path(page)).unwrap().uid() == 0;
    browser.args(flags.split_whitespace()).args(is_root.then_some("--no-sandbox"));
    browser.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    browser
        .arg(format!("--screenshot={}", folder.path("page.png").display()))
        .arg(folder.path(page));
    let document = succeed(&mut browser).0;
    // A blank picture of this size takes a fifth of that.
    assert!(folder.read("page.png").len() > 40_000);
    document
}
