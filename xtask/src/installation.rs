//! Installs cadlag as docs/install.md says, from the archive and from a git URL, in empty folders.
//! Then each language's tutorial must print what C's does.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::generate::text::{VERSION, soname};
use crate::{abi, package, tools};

/// Where one way of installing leaves things.
struct Installed {
    prefix: PathBuf,
    /// The folder with `bindings` and `examples`.
    sources: PathBuf,
    /// The argument of Julia's `Pkg.add` or `Pkg.develop`.
    julia: String,
}

pub fn test(shell: &Shell, built: &Path) -> Result<()> {
    tools::languages(shell)?;
    abi::check_library(shell, &built.join("libcadlag.so"))?;
    let scratch = [shell.create_temp_dir()?, shell.create_temp_dir()?];
    let (unpacked, cloned) =
        (user_shell(shell, scratch[0].path())?, user_shell(shell, scratch[1].path())?);
    let from_url = from_git(shell, &cloned)?;
    let second = tutorials(&cloned, &from_url)?;
    // Made in the clone, the archive reuses the dependencies that were just built there.
    cloned.change_dir(&from_url.sources);
    let installed = from_archive(&unpacked, &package::archive(&cloned, built)?)?;
    abi::check_library(shell, &installed.prefix.join("lib/libcadlag.so"))?;
    let first = tutorials(&unpacked, &installed)?;
    wrong_libraries(&unpacked)?;
    ensure!(first == second, "the archive printed\n{first}\nand the clone\n{second}");
    println!("every tutorial printed\n{first}");
    Ok(())
}

/// A shell in an empty folder, whose languages know nothing of the checkout.
fn user_shell(checkout: &Shell, folder: &Path) -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(folder);
    let prefix = folder.join("prefix");
    shell.set_var("PATH", format!("{}:{}", prefix.join("bin").display(), checkout.var("PATH")?));
    for name in ["CC", "CGO_ENABLED"] {
        shell.set_var(name, checkout.var(name)?);
    }
    shell.set_var("CADLAG_LIBRARY", "");
    shell.set_var("LD_LIBRARY_PATH", prefix.join("lib"));
    shell.set_var("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    shell.set_var("R_LIBS", shell.create_dir("r")?);
    // An empty registry keeps Julia from fetching the general one, of which nothing is needed.
    let registry =
        "name = \"Empty\"\nuuid = \"00000000-0000-0000-0000-000000000001\"\n[packages]\n";
    shell.write_file("julia/registries/Empty/Registry.toml", registry)?;
    shell.set_var("JULIA_DEPOT_PATH", format!("{}:", folder.join("julia").display()));
    shell.set_var("JULIA_PKG_OFFLINE", "true");
    Ok(shell)
}

fn from_archive(shell: &Shell, archive: &Path) -> Result<Installed> {
    let prefix = shell.create_dir("prefix")?;
    cmd!(shell, "tar -xf {archive} --strip-components 1 -C {prefix}").run()?;
    let sources = prefix.join("share/cadlag");
    let julia = format!("develop(path={:?})", sources.join("bindings/julia"));
    Ok(Installed { prefix, sources, julia })
}

fn from_git(checkout: &Shell, shell: &Shell) -> Result<Installed> {
    // A repository of its own holds the working tree, with what is not yet committed.
    let (repository, prefix) =
        (shell.current_dir().join("origin.git"), shell.current_dir().join("prefix"));
    let identity = ["-c", "user.name=test", "-c", "user.email=test@invalid"];
    cmd!(shell, "git init --quiet --bare --initial-branch main {repository}").run()?;
    cmd!(checkout, "git --git-dir {repository} --work-tree . add --all").run()?;
    cmd!(
        checkout,
        "git --git-dir {repository} --work-tree . {identity...} commit --quiet --message test"
    )
    .run()?;
    let url = format!("file://{}", repository.display());

    cmd!(shell, "git clone --quiet {url} cadlag").run()?;
    let (sources, target) =
        (shell.current_dir().join("cadlag"), checkout.current_dir().join("target"));
    // Cargo reuses what the checkout has compiled.
    cmd!(
        shell,
        "cargo install --git {url} cadlag-trainer --locked --root {prefix} --target-dir {target}"
    )
    .run()?;
    // That moved the program out of the checkout, and this puts it back.
    crate::build(checkout)?;
    shell.set_var("CARGO_TARGET_DIR", target.join("installation"));
    let _inside = shell.push_dir(&sources);
    cmd!(
        shell,
        "cargo cinstall --release --locked --package cadlag --prefix {prefix} --libdir lib"
    )
    .run()?;
    Ok(Installed { prefix, sources, julia: format!("add(url={url:?}, subdir=\"bindings/julia\")") })
}

/// The commands that run the tutorials which load the library themselves.
fn loaders(shell: &Shell) -> [Cmd<'_>; 3] {
    [
        cmd!(shell, "julia tutorial/tutorial.jl"),
        cmd!(shell, "Rscript tutorial/tutorial.R"),
        cmd!(shell, "tutorial/go/tutorial"),
    ]
}

/// Builds and runs the tutorials, and returns what they all print.
fn tutorials(shell: &Shell, Installed { prefix, sources, julia }: &Installed) -> Result<String> {
    let version = cmd!(shell, "cadlag --version").read()?;
    ensure!(version == format!("cadlag {VERSION}"), "the program is {version}");
    cmd!(shell, "cp -r {sources}/examples/tutorial .").run()?;
    cmd!(shell, "tutorial/prepare.sh").run()?;

    let flags = cmd!(shell, "pkg-config --cflags --libs cadlag").read()?;
    let flags = flags.split_whitespace();
    cmd!(shell, "cc tutorial/tutorial.c {flags...} -o in_c").run()?;
    let needs = cmd!(shell, "readelf --dynamic in_c").read()?;
    ensure!(needs.contains(&format!("[{}]", soname())), "the library has another soname:\n{needs}");
    cmd!(shell, "cmake -S tutorial -B build -DCMAKE_PREFIX_PATH={prefix}").ignore_stdout().run()?;
    cmd!(shell, "cmake --build build").ignore_stdout().run()?;
    let script = format!("using Pkg; Pkg.{julia}");
    cmd!(shell, "julia -e {script}").run()?;
    cmd!(shell, "R CMD INSTALL {sources}/bindings/r").ignore_stdout().run()?;
    cmd!(shell, "go -C tutorial/go mod edit -require cadlag@v{VERSION} -replace cadlag={sources}/bindings/go").run()?;
    cmd!(shell, "go -C tutorial/go build").run()?;

    let wanted = cmd!(shell, "./in_c").read()?;
    ensure!(wanted.lines().count() == 3, "C printed\n{wanted}");
    let linked = [
        cmd!(shell, "build/tutorial"),
        cmd!(shell, "build/tutorial_static").env("LD_LIBRARY_PATH", ""),
    ];
    for command in linked.into_iter().chain(loaders(shell)) {
        let found = command.read()?;
        ensure!(found == wanted, "C printed\n{wanted}\nand `{command}`\n{found}");
    }
    Ok(wanted)
}

/// A library that is missing, is another library, or is of another version is named, with a remedy.
fn wrong_libraries(shell: &Shell) -> Result<()> {
    let mut bytes = shell.read_binary_file("prefix/lib/libcadlag.so")?;
    let places = Vec::from_iter(
        (0..bytes.len()).filter(|&at| bytes[at..].starts_with(format!("{VERSION}\0").as_bytes())),
    );
    places.into_iter().for_each(|at| bytes[at] = b'9');
    let other = shell.create_dir("other")?.join(soname());
    shell.write_file(&other, bytes)?;
    let (other, folder) = (other.to_str().context("a path in UTF-8")?, other.with_file_name(""));
    for (library, cause) in
        [("absent.so", "absent.so"), ("libm.so.6", "libm.so.6"), (other, "is version 9")]
    {
        for command in loaders(shell) {
            ensure_refusal(command.env("CADLAG_LIBRARY", library), &[cause, "Install cadlag"])?;
        }
    }
    for command in [cmd!(shell, "./in_c"), cmd!(shell, "build/tutorial")] {
        ensure_refusal(
            command.env("LD_LIBRARY_PATH", &folder),
            &["is version 9", "from one release"],
        )?;
    }
    Ok(())
}

fn ensure_refusal(command: Cmd, words: &[&str]) -> Result<()> {
    let command = command.ignore_status();
    let output = command.output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    let is_clear = output.status.code() == Some(1) && words.iter().all(|own| said.contains(own));
    ensure!(is_clear, "`{command}` ended with {}, and not with {words:?}: {said}", output.status);
    Ok(())
}
