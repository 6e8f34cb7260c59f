//! The build with the feature `mpi`, and its tests on real ranks.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{cargo, manual, tools};

/// Open MPI 4 and 5 refuse root, and more ranks than cores, without these.
const SETTINGS: [(&str, &str); 4] = [
    ("OMPI_ALLOW_RUN_AS_ROOT", "1"),
    ("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"),
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
];

/// Installs Open MPI unless there is an MPI, and libclang, with which the `mpi` crate reads its header.
pub fn install(shell: &Shell) -> Result<()> {
    tools::from_apt(shell, "mpicc", &["libopenmpi-dev", "openmpi-bin"])?;
    tools::from_apt(shell, "clang", &["clang", "libclang-dev"])?;
    SETTINGS.into_iter().for_each(|(name, value)| shell.set_var(name, value));
    Ok(())
}

/// Runs `job` while the build's folder holds the program with MPI.
pub fn with_program(shell: &Shell, job: impl FnOnce() -> Result<()>) -> Result<()> {
    install(shell)?;
    cmd!(shell, "cargo build --release --locked --features mpi").run()?;
    let outcome = job();
    cargo::build(shell).and(outcome)
}

pub fn test(shell: &Shell, built: &Path) -> Result<()> {
    install(shell)?;
    let plain = cmd!(shell, "mpirun -n 2 {built}/cadlag simulate h1").ignore_status().output()?;
    let said = String::from_utf8_lossy(&plain.stderr);
    ensure!(
        !plain.status.success() && plain.stdout.is_empty() && said.contains("--features mpi"),
        "without MPI, the program did not refuse several ranks: {said}"
    );
    with_program(shell, || {
        let tests = "--test program --test smoke -p cadlag-trainer -p cadlag-benchmark".split(' ');
        cmd!(shell, "cargo test --release --locked --features mpi {tests...} -- ranks_ ranks::")
            .run()?;
        manual::run_page(shell, "docs/clusters.md", built)
    })
}
