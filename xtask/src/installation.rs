//! Takes the steps of docs/install.md in empty folders, from a git URL and from the archive. Then
//! each language's tutorial must print what C's does.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::generate::Capi;
use crate::generate::text::{VERSION, soname};
use crate::manual::{INSTALLING, output};
use crate::markdown::{Block, Page, Purpose};
use crate::{abi, cargo, package, terminal, tools};

/// The steps of the page, and which of them have been taken.
struct Steps(Vec<(Block, bool)>);

impl Steps {
    fn read(checkout: &Shell) -> Result<Self> {
        let blocks = Page::read(checkout, Path::new(INSTALLING))?.blocks;
        Ok(Self(blocks.into_iter().map(|block| (block, false)).collect()))
    }

    fn block(&mut self, name: &str) -> Result<&Block> {
        let found = self.0.iter_mut().find(|own| own.0.purpose == Purpose::Step(name.into()));
        let (block, is_taken) =
            found.with_context(|| format!("{INSTALLING} has no step {name}"))?;
        *is_taken = true;
        Ok(block)
    }

    fn take(&mut self, shell: &Shell, names: &[&str]) -> Result<()> {
        names.iter().try_for_each(|name| {
            let (block, started) = (self.block(name)?, std::time::Instant::now());
            let printed = terminal::run(shell, &shell.current_dir(), &block.text);
            printed.and_then(|own| output::check(block, &own)).context(block.place.clone())?;
            eprintln!("{}: {name} passed in {:.1?}", block.place, started.elapsed());
            Ok(())
        })
    }
}

/// Installs the checkout's library in `prefix`.
pub fn library(checkout: &Shell, prefix: &Path) -> Result<()> {
    let shell = &checkout.clone();
    tools::languages(shell)?;
    shell.set_var("SOURCES", shell.current_dir());
    shell.set_var("PREFIX", prefix);
    Steps::read(shell)?.take(shell, &["library"])
}

pub fn test(shell: &Shell, built: &Path) -> Result<()> {
    tools::languages(shell)?;
    let (steps, api) = (&mut Steps::read(shell)?, &Capi::read(shell)?.api);
    abi::check_library(shell, api, &built.join("libcadlag.so"))?;

    let folder = shell.create_temp_dir()?;
    let user = &user_shell(shell, folder.path())?;
    from_git(shell, user, steps)?;
    let from_url = tutorials(user, steps, "julia-url")?;
    let archive = package::archive(shell, built, &folder.path().join("prefix"))?;
    // The archive must not lean on the prefix that it was packed from.
    drop(folder);

    let folder = shell.create_temp_dir()?;
    let user = &user_shell(shell, folder.path())?;
    user.copy_file(archive, ".")?;
    steps.take(user, &["archive"])?;
    abi::check_library(shell, api, &folder.path().join("prefix/lib/libcadlag.so"))?;
    let unpacked = tutorials(user, steps, "julia")?;
    wrong_libraries(user, steps.block("tutorials")?)?;

    ensure!(unpacked == from_url, "the archive printed\n{unpacked}\nand the clone\n{from_url}");
    println!("every tutorial printed\n{unpacked}");
    let left = steps.0.iter().filter(|(_, is_taken)| !is_taken).map(|(block, _)| &block.place);
    let left = Vec::from_iter(left);
    ensure!(left.is_empty(), "no test takes {left:?}");
    Ok(())
}

/// A shell in an empty folder, whose languages know nothing of the checkout.
fn user_shell(checkout: &Shell, folder: &Path) -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(folder);
    for name in ["PATH", "GOENV"] {
        shell.set_var(name, checkout.var(name)?);
    }
    shell.set_var("PREFIX", folder.join("prefix"));
    shell.set_var("CADLAG_LIBRARY", "");
    shell.set_var("R_LIBS", shell.create_dir("r")?);
    // An empty registry keeps Julia from fetching the general one, of which nothing is needed.
    let registry =
        "name = \"Empty\"\nuuid = \"00000000-0000-0000-0000-000000000001\"\n[packages]\n";
    shell.write_file("julia/registries/Empty/Registry.toml", registry)?;
    shell.set_var("JULIA_DEPOT_PATH", format!("{}:", folder.join("julia").display()));
    shell.set_var("JULIA_PKG_OFFLINE", "true");
    Ok(shell)
}

fn from_git(checkout: &Shell, user: &Shell, steps: &mut Steps) -> Result<()> {
    // A repository of its own holds the working tree, with what is not yet committed.
    let repository = user.current_dir().join("origin.git");
    let identity = ["-c", "user.name=test", "-c", "user.email=test@invalid"];
    cmd!(user, "git init --quiet --bare --initial-branch main {repository}").run()?;
    cmd!(checkout, "git --git-dir {repository} --work-tree . add --all").run()?;
    cmd!(
        checkout,
        "git --git-dir {repository} --work-tree . {identity...} commit --quiet --message test"
    )
    .run()?;
    user.set_var("URL", format!("file://{}", repository.display()));

    // Cargo reuses what the checkout has compiled.
    let target = checkout.current_dir().join("target");
    user.set_var("CARGO_TARGET_DIR", &target);
    steps.take(user, &["program"])?;
    // That moved the program out of the checkout, and this puts it back.
    cargo::build(checkout)?;
    user.set_var("CARGO_TARGET_DIR", target.join("installation"));
    steps.take(user, &["library"])
}

/// Installs the packages, builds and runs the tutorials, and returns what they all print.
fn tutorials(shell: &Shell, steps: &mut Steps, julia: &str) -> Result<String> {
    steps.take(shell, &["paths", julia, "r", "build"])?;
    let version = cmd!(shell, "cadlag --version").read()?;
    ensure!(version == format!("cadlag {VERSION}"), "the program is {version}");
    let needs = cmd!(shell, "readelf --dynamic in_c").read()?;
    ensure!(needs.contains(&format!("[{}]", soname())), "the library has another soname:\n{needs}");

    let block = steps.block("tutorials")?;
    let wanted = cmd!(shell, "build/tutorial_static").env("LD_LIBRARY_PATH", "").read()?;
    output::check(block, &wanted).context(block.place.clone())?;
    for command in block.text.lines() {
        let found = cmd!(shell, "sh -c {command}").read()?;
        ensure!(found == wanted, "C printed\n{wanted}\nand `{command}`\n{found}");
    }
    Ok(wanted)
}

/// A library that is missing, is another library, or is of another version is named, with a remedy.
fn wrong_libraries(shell: &Shell, tutorials: &Block) -> Result<()> {
    // C and C++ are linked to the library, and the other three load it.
    let commands = Vec::from_iter(tutorials.text.lines());
    let (linked, loaders) = commands.split_at(2);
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
        for command in loaders {
            ensure_refusal(
                cmd!(shell, "sh -c {command}").env("CADLAG_LIBRARY", library),
                &[cause, "Install cadlag"],
            )?;
        }
    }
    for command in linked {
        ensure_refusal(
            cmd!(shell, "sh -c {command}").env("LD_LIBRARY_PATH", &folder),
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
