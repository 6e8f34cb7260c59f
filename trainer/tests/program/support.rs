use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cadlag::Events;
use cadlag::model::Backend;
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
