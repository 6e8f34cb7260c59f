//! Runs the blocks of the README and the docs as a reader would: each page in a folder of its own,
//! which holds simulated files under the names that the pages use.

mod links;
pub mod output;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, TempDir, cmd};

use crate::markdown::{Block, Page, Purpose};
use crate::tools::ensure_all;
use crate::{bindings, c_programs, cli_reference, python, terminal};

pub const INSTALLING: &str = "docs/install.md";

/// The pages whose blocks are not run here, and why.
const ELSEWHERE: [(&str, &str); 3] = [
    (INSTALLING, "the installation test runs them"),
    ("docs/clusters.md", "the MPI test runs them"),
    ("docs/c-reference.md", "they are the header's declarations, which `lint` compares"),
];

/// The commands that are left out of any block, and why.
const LEFT_OUT: [(&str, &str); 3] = [
    ("cargo xtask test", "this test is part of it"),
    ("cargo xtask lint", "CI runs it"),
    ("cargo xtask bench", "it times for minutes, and needs a quiet machine"),
];

/// Event files and a model, for the pages that do not start from a reader's own table.
const EVENT_FILES: &str = "
    cadlag convert trades.csv --mark side --window 5s --out train.jsonl
    cadlag convert next_day.csv --mark side --window 5s --out held_out.jsonl
    cadlag train sigtpp train.jsonl --steps 100 --out model.onnx
    cadlag sample model.onnx --out drawn.jsonl";

pub fn test(shell: &Shell, built: &Path) -> Result<()> {
    let shell = &shell.clone();
    bindings::prepare(shell, built)?;
    let files = reader_files(shell, built)?;
    let mut pages = shell.read_dir("docs")?;
    pages.retain(|file| file.extension().is_some_and(|ending| ending == "md"));
    let pages = pages.iter().map(|own| Path::new("docs").join(own.file_name().unwrap_or_default()));
    let mut results = vec![cli_reference::check(shell, built)];
    for page in [PathBuf::from("README.md")].into_iter().chain(pages) {
        results.push(links::check(shell, &page));
        match ELSEWHERE.iter().find(|(name, _)| page == Path::new(name)) {
            Some((name, reason)) => println!("{name}: its blocks are not run here: {reason}"),
            None => results.push(run_among(shell, &page, built, files.path())),
        }
    }
    ensure_all(results)
}

/// Runs the blocks of one page, with the program in `built`.
pub fn run_page(shell: &Shell, page: &str, built: &Path) -> Result<()> {
    run_among(shell, Path::new(page), built, reader_files(shell, built)?.path())
}

/// A shell in `folder`, with the program and the tests' Python first on its path.
fn reader_shell(checkout: &Shell, built: &Path, folder: &Path) -> Result<Shell> {
    let (shell, python) = (checkout.clone(), python::environment(checkout, "tests")?);
    let (first, rest) = ([built.into(), python.with_file_name("")], checkout.var("PATH")?);
    shell.set_var(
        "PATH",
        std::env::join_paths(first.into_iter().chain(std::env::split_paths(&rest)))?,
    );
    shell.change_dir(folder);
    Ok(shell)
}

fn reader_files(checkout: &Shell, built: &Path) -> Result<TempDir> {
    let (folder, root) = (checkout.create_temp_dir()?, checkout.current_dir());
    let shell = &reader_shell(checkout, built, folder.path())?;
    cmd!(shell, "cp -r {root}/examples .").quiet().run()?;
    terminal::run(shell, &root, &format!("python examples/simulated_files.py{EVENT_FILES}"))?;
    Ok(folder)
}

fn run_among(checkout: &Shell, page: &Path, built: &Path, files: &Path) -> Result<()> {
    let blocks = Page::read(checkout, page)?.blocks;
    if blocks.is_empty() {
        return Ok(());
    }
    let (folder, started) = (checkout.create_temp_dir()?, Instant::now());
    let shell = &reader_shell(checkout, built, folder.path())?;
    cmd!(shell, "cp -r {files}/. .").quiet().run()?;
    Reader { checkout, shell, built }.follow(&blocks)?;
    println!("{}: passed in {:.1?}", page.display(), started.elapsed());
    Ok(())
}

struct Reader<'a> {
    checkout: &'a Shell,
    /// In the page's folder.
    shell: &'a Shell,
    built: &'a Path,
}

impl Reader<'_> {
    fn follow(&self, blocks: &[Block]) -> Result<()> {
        blocks.iter().enumerate().try_for_each(|(at, block)| {
            self.take(block, &blocks[at + 1..]).with_context(|| block.place.clone())
        })
    }

    fn take(&self, block: &Block, later: &[Block]) -> Result<()> {
        match &block.purpose {
            Purpose::Skip(reason) => println!("{}: not run: {reason}", block.place),
            Purpose::Step(_) => bail!("only {INSTALLING} has steps"),
            Purpose::File(name) => {
                let reads = |own: &Block| own.purpose == Purpose::Run && own.text.contains(name);
                ensure!(later.iter().any(reads), "no later block reads {name}");
                self.shell.write_file(name, &block.text)?;
            }
            Purpose::Run => {
                let root = self.checkout.current_dir();
                let printed = terminal::run(self.shell, &root, &self.commands(block)?)?;
                output::check(block, &printed)?;
            }
        }
        Ok(())
    }

    /// The shell commands that run `block`.
    fn commands(&self, block: &Block) -> Result<String> {
        let (folder, root) = (self.shell.current_dir(), self.checkout.current_dir());
        let (ending, command) = match &*block.language {
            "sh" => return Ok(without_left_out(block)),
            "c" | "cpp" => (&*block.language, "./snippet".into()),
            "go" => ("go", format!("GOWORK={:?} go run snippet.go", root.join("go.work"))),
            "julia" => (
                "jl",
                format!(
                    "julia --compiled-modules=existing --project={:?} snippet.jl",
                    root.join("bindings/julia")
                ),
            ),
            "python" => ("py", "ORT_DISABLE_TELEMETRY=1 python snippet.py".into()),
            "r" => ("R", "Rscript snippet.R".into()),
            // Cargo would compile the library anew for another package.
            "rust" => (
                "rs",
                format!(
                    "rustc --edition 2024 -D warnings snippet.rs --extern cadlag={0:?}/libcadlag.rlib \
                     $(printf -- '-L dependency=%s ' {0:?}/build/*/*/out)\n./snippet",
                    self.built
                ),
            ),
            other => bail!("a block of `{other}` cannot be run: add file=NAME or skip: REASON"),
        };
        let source = folder.join("snippet").with_extension(ending);
        self.shell.write_file(&source, &block.text)?;
        if ["c", "cpp"].contains(&ending) {
            c_programs::compile(
                self.checkout,
                &source,
                &c_programs::link_flags(self.built),
                &folder,
            )?;
        }
        Ok(command)
    }
}

fn without_left_out(block: &Block) -> String {
    let mut kept = String::new();
    for line in block.text.lines() {
        match LEFT_OUT.iter().find(|(start, _)| line.starts_with(start)) {
            Some((start, reason)) => println!("{}: `{start}` is not run: {reason}", block.place),
            None => kept += &format!("{line}\n"),
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(source: &str) -> Result<()> {
        let shell = &Shell::new()?;
        let folder = shell.create_temp_dir()?;
        shell.change_dir(folder.path());
        let blocks = Page::parse("page", &source.replace('~', "```"))?.blocks;
        Reader { checkout: shell, shell, built: folder.path() }.follow(&blocks)
    }

    #[test]
    fn blocks_share_their_files_and_variables() {
        follow("~json file=a\n1\n~\n~sh\nB=2\n~\n~sh\ncat a; echo $B >&2\n~\n~text\n1 2\n~")
            .unwrap();
    }

    #[test]
    fn a_block_that_fails_or_is_not_accounted_for_is_named() {
        for (source, words) in [
            ("\n~sh\nfalse\ntrue\n~", "page:2"),
            ("~sh\nfalse && true\ntrue\n~", "exit status: 1"),
            ("~sh\nfalse | cat\n~", "exit status: 1"),
            ("~sh\necho 1\n~\n~text\n2\n~", "other output"),
            ("~text\n2\n~", "follows no block"),
            ("~json\n{}\n~", "cannot be run"),
            ("    indented", "cannot be run"),
            ("~json file=a.json\n{}\n~", "no later block"),
            ("~sh skip:\nfalse\n~", "skip: REASON"),
        ] {
            let problem = format!("{:#}", follow(source).unwrap_err());
            assert!(problem.contains(words), "{source}: {problem}");
        }
    }

    #[test]
    fn a_link_needs_its_file_and_its_heading() {
        let shell = &Shell::new().unwrap();
        let folder = shell.create_temp_dir().unwrap();
        let page = folder.path().join("a.md");
        for (link, is_there) in [("a.md#is-c-it", true), ("#is-it", false), ("b.md", false)] {
            shell.write_file(&page, format!("# Is `C` it?\n[here]({link})")).unwrap();
            assert_eq!(links::check(shell, &page).is_ok(), is_there, "{link}");
        }
    }
}
